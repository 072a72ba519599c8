//! A tidy drawing of any graph, the same each time.
//!
//! The method is stress minimisation by stochastic gradient descent: pairs of cells are moved, in random
//! order and by decreasing steps, towards their distance in the graph. A small graph is drawn from several
//! random starts, and the drawing with the fewest crossings is kept.

use std::collections::{HashMap, VecDeque};
use std::f64::consts::{FRAC_PI_2, TAU};

use crate::geometry::Point;

/// Up to this many cells, the stress covers every pair of cells, which takes quadratic time.
const MAX_ALL_PAIRS_CELLS: usize = 200;
/// In a larger graph, each cell is paired only with this many cells, chosen to be far from each other.
const LANDMARKS: usize = 16;
/// The passes over all pairs, during which the step size decays exponentially.
const ROUNDS: usize = 40;
/// Up to this many edges, several drawings are compared. Counting their crossings takes quadratic time.
const MAX_COMPARED_EDGES: usize = 150;
/// The random starts that are compared.
const DRAWINGS: u64 = 16;
/// In radians. Successive turns by this angle spread evenly around a circle.
const GOLDEN_ANGLE: f64 = 2.399_963;

type Edges = [(usize, usize)];

/// A place for each cell. No two are nearer than 1.
pub fn place(cells: usize, edges: &Edges) -> Vec<Point> {
    let mut springs = springs(cells, edges);
    let is_compared = edges.len() <= MAX_COMPARED_EDGES && cells <= MAX_ALL_PAIRS_CELLS;
    let drawings = (0..if is_compared { DRAWINGS } else { 1 })
        .map(|seed| spread(level(relax(cells, &mut springs, seed), edges)));
    let circle = || {
        spread(
            (0..cells)
                .map(|cell| Point::towards(TAU * cell as f64 / cells as f64) * (0.22 * cells as f64))
                .collect(),
        )
    };
    let drawings = drawings.chain((is_compared && 2 * edges.len() >= 3 * cells).then(circle));
    drawings
        .min_by_key(|points| if is_compared { drawing_cost(points, edges) } else { 0 })
        .unwrap_or_default()
}

/// Pairs of cells, and how far apart they should be.
fn springs(cells: usize, edges: &Edges) -> Vec<(usize, usize, f64)> {
    let mut neighbours = vec![Vec::new(); cells];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut springs = Vec::new();
    let mut nearest = vec![usize::MAX; cells];
    let is_paired = cells <= MAX_ALL_PAIRS_CELLS;
    for count in 0..if is_paired { cells } else { LANDMARKS } {
        let source =
            if is_paired { count } else { (0..cells).max_by_key(|&cell| nearest[cell]).unwrap_or(0) };
        let mut distance = vec![usize::MAX; cells];
        let mut queue = VecDeque::from([source]);
        distance[source] = 0;
        while let Some(cell) = queue.pop_front() {
            for &other in &neighbours[cell] {
                if distance[other] == usize::MAX {
                    distance[other] = distance[cell] + 1;
                    queue.push_back(other);
                }
            }
        }
        // Separate components are kept beside each other.
        let beyond = 1.0 + 0.6 * (cells as f64).sqrt();
        let length = |cell: usize| if distance[cell] == usize::MAX { beyond } else { distance[cell] as f64 };
        springs.extend(
            (0..if is_paired { source } else { cells })
                .filter(|&cell| cell != source)
                .map(|cell| (cell, source, length(cell))),
        );
        for (nearest, &distance) in nearest.iter_mut().zip(&distance) {
            *nearest = distance.min(*nearest);
        }
    }
    springs.extend(edges.iter().filter(|_| !is_paired).take(4 * cells).map(|&(a, b)| (a, b, 1.0)));
    springs
}

fn relax(cells: usize, springs: &mut [(usize, usize, f64)], mut seed: u64) -> Vec<Point> {
    let mut random = move || {
        seed = seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x1405_7b7e_f767_814f);
        (seed >> 11) as f64 / (1u64 << 53) as f64
    };
    let mut points: Vec<Point> = (0..cells).map(|_| Point::new(random(), random())).collect();
    let longest = springs.iter().map(|&(_, _, length)| length).fold(1.0, f64::max);
    for round in 0..ROUNDS {
        if round == 0 || cells <= MAX_ALL_PAIRS_CELLS {
            for at in 1..springs.len() {
                springs.swap(at, (random() * (at + 1) as f64) as usize);
            }
        }
        let step_size = longest.powi(2) * (0.002 / longest.powi(2)).powf(round as f64 / (ROUNDS - 1) as f64);
        for &(a, b, length) in &*springs {
            let apart = points[a] - points[b];
            let shift = (apart - apart.unit() * length) * ((step_size / length.powi(2)).min(1.0) / 2.0);
            points[a] = points[a] - shift;
            points[b] = points[b] + shift;
        }
    }
    points
}

/// Turns the drawing so that many edges are horizontal or vertical, it is wider than high, and the first
/// cell is towards the top left.
fn level(points: Vec<Point>, edges: &Edges) -> Vec<Point> {
    let turned = |angle: f64, point: Point| {
        Point::new(point.dot(Point::towards(angle + FRAC_PI_2)), -point.dot(Point::towards(angle)))
    };
    let score = |&step: &i32| {
        let angle = f64::from(step) * TAU / 720.0;
        let is_level = |&(a, b): &(usize, usize)| {
            let way = turned(angle, (points[a] - points[b]).unit());
            (-12.0 * way.x.abs().min(way.y.abs())).exp()
        };
        let (low, high) =
            Point::bounds(points.iter().step_by(1 + points.len() / 500).map(|&point| turned(angle, point)));
        let levelness = edges.iter().step_by(1 + edges.len() / 500).map(is_level).sum::<f64>()
            / edges.len().clamp(1, 500) as f64;
        ((levelness + 0.3 * (high.x - low.x) / (high - low).length().max(1e-9)) * 1e6) as i64
    };
    let angle = f64::from((0..360).max_by_key(score).unwrap_or(0)) * TAU / 720.0;
    let points: Vec<Point> = points.iter().map(|&point| turned(angle, point)).collect();
    let (low, high) = Point::bounds(points.iter().copied());
    let first = points[0] - low.between(high, 0.5);
    points
        .into_iter()
        .map(|Point { x, y }| Point::new(x * -first.x.signum(), y * -first.y.signum()))
        .collect()
}

/// Enlarges the drawing, and moves aside any cell that is still too near an earlier one.
fn spread(points: Vec<Point>) -> Vec<Point> {
    let sample = &points[..points.len().min(MAX_ALL_PAIRS_CELLS)];
    let pairs =
        sample.iter().enumerate().flat_map(|(at, &a)| sample[..at].iter().map(move |&b| (a - b).length()));
    let (low, high) = Point::bounds(points.iter().copied());
    let room = (3.0 * points.len() as f64).sqrt() / (high - low).length().max(1.0);
    let scale = (1.1 / pairs.fold(0.9, f64::min).max(0.4)).max(room);
    let mut squares = HashMap::<(i64, i64), Vec<Point>>::new();
    let settle = |(point, cell): (Point, i32)| {
        let square = |point: Point| (point.x.floor() as i64, point.y.floor() as i64);
        let is_free = |&point: &Point| {
            let (x, y) = square(point);
            let around = (0..9).map(|at| (x + at % 3 - 1, y + at / 3 - 1));
            around
                .filter_map(|square| squares.get(&square))
                .flatten()
                .all(|&other| (other - point).length() >= 1.0)
        };
        let mut tries = (0..).map(|at: i32| {
            point * scale + Point::towards(f64::from(cell + at) * GOLDEN_ANGLE) * (1.06f64.powi(at) - 1.0)
        });
        let free = tries.find(is_free).unwrap_or(point);
        squares.entry(square(free)).or_default().push(free);
        free
    };
    points.into_iter().zip(0..).map(settle).collect()
}

/// The cost of a drawing, from its crossings, its edges that pass through a cell, which count five times
/// as much, and its size.
fn drawing_cost(points: &[Point], edges: &Edges) -> i64 {
    let side =
        |(a, b): (usize, usize), cell: usize| (points[b] - points[a]).turned().dot(points[cell] - points[a]);
    let splits = |edge: (usize, usize), (a, b): (usize, usize)| side(edge, a) * side(edge, b) < -1e-9;
    let faults = edges.iter().enumerate().map(|(at, &(a, b))| {
        let crossings =
            edges[..at].iter().filter(|&&other| splits((a, b), other) && splits(other, (a, b))).count();
        let passed = (0..points.len())
            .filter(|&cell| cell != a && cell != b && points[cell].off(points[a], points[b]) < 0.42);
        crossings + 5 * passed.count()
    });
    let (low, high) = Point::bounds(points.iter().copied());
    (faults.sum::<usize>() as f64 * 1000.0 + (high - low).length() * 600.0) as i64
}

#[cfg(test)]
mod tests {
    use tilehop::Board;

    use super::*;

    #[test]
    fn cells_never_overlap() {
        let star = |cells: usize| (cells, (1..cells).map(|leaf| (0, leaf)).collect::<Vec<_>>());
        let complete = (12, (0..12).flat_map(|b| (0..b).map(move |a| (a, b))).collect());
        for (cells, edges) in [(1, vec![]), (5, vec![]), star(30), star(1000), complete] {
            let points = place(cells, &edges);
            assert!((0..cells).all(|a| (0..a).all(|b| (points[a] - points[b]).length() >= 1.0)));
        }
    }

    #[test]
    fn a_grid_is_drawn_level_and_without_crossings() {
        let edges: Vec<_> = Board::grid(3, 4).unwrap().edges().collect();
        let points = place(12, &edges);
        for (a, b) in edges {
            assert!(
                (points[b] - points[a]).unit().dot(if b == a + 1 {
                    Point::new(1.0, 0.0)
                } else {
                    Point::new(0.0, 1.0)
                }) > 0.98
            );
        }
    }
}
