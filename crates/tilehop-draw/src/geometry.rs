//! Points, and the paths along which tokens move between them. The unit is an SVG pixel.

use std::fmt::{self, Write};
use std::ops::{Add, Mul, Sub};

/// The distance from one cell of a grid to the next.
pub const CELL: f64 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// One unit away from the origin, clockwise from straight up.
    pub fn towards(angle: f64) -> Self {
        Self::new(angle.sin(), -angle.cos())
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// A quarter turn anticlockwise, as the screen shows it.
    pub fn turned(self) -> Self {
        Self::new(self.y, -self.x)
    }

    pub fn between(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// How far this point is from the straight line between `a` and `b`.
    pub fn off(self, a: Self, b: Self) -> f64 {
        let share = (self - a).dot(b - a) / (b - a).dot(b - a).max(1e-9);
        (self - a.between(b, share.clamp(0.0, 1.0))).length()
    }

    /// The corners of the least rectangle around `points`.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let nothing = (Self::new(f64::MAX, f64::MAX), Self::new(f64::MIN, f64::MIN));
        points.into_iter().fold(nothing, |(low, high), Self { x, y }| {
            (Self::new(low.x.min(x), low.y.min(y)), Self::new(high.x.max(x), high.y.max(y)))
        })
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Rounds to a tenth, so that the number prints with few digits. Adding zero turns -0 into 0.
pub fn short(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.x), short(self.y))
    }
}

/// A quadratic curve: its start, its control point and its end.
pub type Leg = [Point; 3];

/// The path along one edge. It has two legs where the edge leaves a torus and comes back on the other side.
pub struct EdgePath(pub Vec<Leg>);

pub fn along([start, control, end]: Leg, share: f64) -> Point {
    start.between(control, share).between(control.between(end, share), share)
}

impl EdgePath {
    /// The curve that passes through `middle`.
    pub fn through(start: Point, middle: Point, end: Point) -> Self {
        Self(vec![[start, start.between(end, 0.5).between(middle, 2.0), end]])
    }

    pub fn at(&self, share: f64) -> Point {
        let place = share * self.0.len() as f64;
        let leg = (place as usize).min(self.0.len() - 1);
        along(self.0[leg], place - leg as f64)
    }

    /// SVG path data.
    pub fn path(&self) -> String {
        self.0.iter().map(|[start, control, end]| format!("M{start}Q{control} {end}")).collect()
    }

    /// SVG path data for an arrow along the path, from the token's rim into the blank.
    pub fn arrow(&self) -> String {
        /// A curve is drawn as this many straight pieces, so that the piece under the token can be left out.
        const STEPS: usize = 24;
        let mut path = String::new();
        let start = self.at(0.0);
        let [_, control, end] = self.0[self.0.len() - 1];
        for &leg in &self.0 {
            let points = (0..=STEPS).map(|step| along(leg, step as f64 / STEPS as f64));
            // Past the side of a torus there is only the margin.
            let is_inside = |point: &Point| {
                self.0.len() == 1 || (*point - start).length().min((*point - end).length()) < 0.8 * CELL
            };
            let mut points: Vec<Point> =
                points.filter(|&point| (point - start).length() > 0.56 * CELL).filter(is_inside).collect();
            if leg[1].off(leg[0], leg[2]) < 0.1 && points.len() > 2 {
                points.drain(1..points.len() - 1);
            }
            for (index, point) in points.iter().enumerate() {
                let _ = write!(path, "{}{point}", if index == 0 { 'M' } else { 'L' });
            }
        }
        let back = (control - end).unit() * 9.0;
        path + &format!("M{}L{end}L{}", end + back + back.turned(), end + back - back.turned())
    }
}
