//! Where a board's cells are, and how tokens travel between them.

use std::f64::consts::{PI, TAU};

use tilehop::{Board, Shape};

use crate::geometry::{CELL, EdgePath, Point, along};
use crate::graph_drawing;
use crate::text_size::name_width;

/// The distance between neighbouring cells of a ring or line, and the least between two cells of a graph.
const SPACING: f64 = 1.3 * CELL;
/// With more edges than this the lines would fill the picture, so a ring or line is drawn without its jumps.
const MAX_DRAWN_EDGES: usize = 20_000;
/// On a graph of up to this many cells, edges bend around the cells in their way. That compares every edge
/// with every cell.
const MAX_CELLS_WITH_BENT_EDGES: usize = 200;

pub struct BoardLayout<'a> {
    pub board: &'a Board,
    pub centres: Vec<Point>,
    /// The top left corner of the picture.
    pub corner: Point,
    pub size: Point,
}

impl<'a> BoardLayout<'a> {
    pub fn new(board: &'a Board) -> Self {
        let cells = 0..board.cells();
        let centres = match (board.shape(), board.shape().rectangle()) {
            (_, Some((_, columns))) => cells
                .map(|cell| Point::new((cell % columns) as f64, (cell / columns) as f64) * CELL)
                .collect(),
            (Shape::Ring { cells: count, .. }, _) => {
                cells.map(|cell| Point::towards(TAU * cell as f64 / count as f64) * radius(count)).collect()
            }
            (Shape::Line { .. }, _) => cells.map(|cell| Point::new(cell as f64 * SPACING, 0.0)).collect(),
            _ => graph_drawing::place(board.cells(), &board.edges().collect::<Vec<_>>())
                .into_iter()
                .map(|point| point * SPACING)
                .collect(),
        };
        let mut layout = Self { board, centres, corner: Point::default(), size: Point::default() };
        let margin = if matches!(board.shape(), Shape::Torus { .. }) { 0.85 } else { 0.6 } * CELL;
        let around = |point: Point, reach: Point| [point - reach, point + reach];
        let discs = layout.centres.iter().flat_map(|&centre| around(centre, Point::new(margin, margin)));
        let arcs = layout
            .drawn_edges()
            .into_iter()
            .flat_map(|(a, b)| around(layout.route(a, b).at(0.5), Point::new(6.0, 6.0)));
        let names =
            layout.name_places().into_iter().zip(0..).flat_map(|(place, cell)| {
                around(place, Point::new(6.0 + name_width(board, cell) / 2.0, 12.0))
            });
        let (low, high) = Point::bounds(discs.chain(arcs).chain(names));
        layout.corner = low;
        layout.size = high - low;
        layout
    }

    /// The edges that are drawn as lines. The edges of a rectangle are not drawn.
    pub fn drawn_edges(&self) -> Vec<(usize, usize)> {
        let is_crowded = self.board.edges().nth(MAX_DRAWN_EDGES).is_some();
        let is_drawn = |&(a, b): &(usize, usize)| match self.board.shape() {
            Shape::Ring { cells, .. } | Shape::Line { cells, .. } => {
                !is_crowded || b - a == 1 || b - a == cells - 1
            }
            shape => shape.rectangle().is_none(),
        };
        self.board.edges().filter(is_drawn).take(10 * MAX_DRAWN_EDGES).collect()
    }

    /// Where each cell's name is written, unless the board is a rectangle.
    pub fn name_places(&self) -> Vec<Point> {
        let ways: Vec<Point> = match self.board.shape() {
            Shape::Ring { .. } => self.centres.iter().map(|centre| centre.unit()).collect(),
            Shape::Line { .. } => vec![Point::new(0.0, 1.0); self.centres.len()],
            shape if shape.rectangle().is_some() => Vec::new(),
            _ => self.widest_openings(),
        };
        let reach =
            |cell: usize, way: Point| 0.66 * CELL + way.x.abs() * (name_width(self.board, cell) / 2.0 - 4.0);
        ways.into_iter().enumerate().map(|(cell, way)| self.centres[cell] + way * reach(cell, way)).collect()
    }

    /// For each cell, the direction that is farthest from any of its edges.
    fn widest_openings(&self) -> Vec<Point> {
        let mut angles = vec![Vec::new(); self.centres.len()];
        for (from, to) in self.drawn_edges().into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            let way = self.route(from, to).0[0][1] - self.centres[from];
            angles[from].push(way.x.atan2(-way.y));
        }
        let widest = |mut angles: Vec<f64>| {
            angles.sort_by(f64::total_cmp);
            angles.extend(angles.first().map(|first| first + TAU));
            let gap = angles.windows(2).max_by_key(|pair| ((pair[1] - pair[0]) * 10.0).round() as i32);
            Point::towards(gap.map_or(PI, |pair| pair[0].midpoint(pair[1])))
        };
        angles.into_iter().map(widest).collect()
    }

    pub fn route(&self, from: usize, to: usize) -> EdgePath {
        let start = self.centres[from];
        let end = self.centres[to];
        let apart = from.abs_diff(to);
        let middle = start.between(end, 0.5);
        let length = (end - start).length();
        let middle = match self.board.shape() {
            Shape::Torus { .. } if length > 1.5 * CELL => {
                let out = (start - end).unit() * (1.3 * CELL);
                let leg = |start: Point, end: Point| [start, start.between(end, 0.5), end];
                return EdgePath(vec![leg(start, start + out), leg(end - out, end)]);
            }
            Shape::Ring { cells, .. } => match apart.min(cells - apart) {
                1 => middle.unit() * radius(cells),
                hops => {
                    middle.unit() * (middle.length() - 0.2 * CELL).min(radius(cells) - rise(hops)).max(0.0)
                }
            },
            Shape::Line { .. } if apart > 1 => middle - Point::new(0.0, rise(apart)),
            shape if shape.rectangle().is_some() || self.centres.len() > MAX_CELLS_WITH_BENT_EDGES => middle,
            _ => self.clear_middle(from.min(to), from.max(to)),
        };
        EdgePath::through(start, middle, end)
    }

    /// The middle of the least bent curve between two cells that passes no other.
    fn clear_middle(&self, a: usize, b: usize) -> Point {
        let start = self.centres[a];
        let end = self.centres[b];
        let others = || {
            self.centres
                .iter()
                .enumerate()
                .filter(|&(cell, _)| cell != a && cell != b)
                .map(|(_, &centre)| centre)
        };
        let is_clear = |&middle: &Point| {
            let leg = EdgePath::through(start, middle, end).0[0];
            let piece = |at: i32| (along(leg, f64::from(at) / 8.0), along(leg, f64::from(at + 1) / 8.0));
            (0..8).map(piece).all(|(from, to)| others().all(|centre| centre.off(from, to) > 0.55 * CELL))
        };
        let straight = start.between(end, 0.5);
        let aside = (end - start).unit().turned() * CELL;
        [0.0, 0.35, -0.35, 0.7, -0.7, 1.0, -1.0]
            .into_iter()
            .map(|bend| straight + aside * bend)
            .find(is_clear)
            .unwrap_or(straight)
    }
}

fn radius(cells: usize) -> f64 {
    SPACING / 2.0 / (PI / cells.max(5) as f64).sin()
}

/// How far a jump's arc stands from the cells that it passes.
fn rise(hops: usize) -> f64 {
    (0.5 * hops as f64 - 0.05).min(1.0 + (hops as f64).sqrt()) * CELL
}
