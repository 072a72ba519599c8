//! A board as the board view in `page/board.js` wants it, for the exported page and for the site.

use serde::Serialize;
use tilehop::{Content, Letters, Move, Position, Puzzle};

use crate::geometry::{CELL, Point, short};
use crate::svg::Painter;

/// A board that is wider than this many cells, or than twice its height, has no room for its goal beside the heading.
const MAX_SMALL_BOARD: f64 = 6.5;

/// The drawings of a start and its goal. Users' text in their markup is escaped.
#[derive(Serialize)]
pub struct Scene {
    /// The `viewBox` of both.
    pub(crate) view: String,
    /// `small` or `large`, and the variables that `page/player.css` sizes the drawings by.
    pub(crate) shape: &'static str,
    pub(crate) sizes: String,
    /// The contents of the two `svg` elements.
    pub(crate) start: String,
    pub(crate) goal: String,
    pub(crate) places: Places,
    /// Every step along an edge, if tokens may go anywhere.
    steps: Vec<StepPath>,
}

/// Where the cells are, and what they are called.
#[derive(Serialize)]
pub(crate) struct Places {
    centres: Vec<[f64; 2]>,
    /// The cells of a rectangle go by row and column, and any others by name.
    columns: Option<usize>,
    names: Vec<String>,
    walls: Vec<usize>,
}

/// How one token travels to a neighbouring cell.
#[derive(Serialize)]
pub(crate) struct StepPath {
    from: usize,
    to: usize,
    /// U, D, L or R, on a board that has directions.
    letter: Option<char>,
    /// Quadratic curves, each as its start, its control point and its end.
    legs: Vec<[[f64; 2]; 3]>,
    arrow: String,
}

impl Scene {
    /// A scene with every step. The board, the walls and the colours are those of `puzzle`, so `start` and `goal` need
    /// not fit each other, as while they are being entered.
    pub fn with_every_step(puzzle: &Puzzle, start: &Position, goal: &Position) -> Self {
        let painter = Painter::new(puzzle);
        let both_ways = puzzle.board().edges().flat_map(|(a, b)| [Move::new(a, b), Move::new(b, a)]);
        let steps = both_ways.map(|step| StepPath::of(&painter, step)).collect();
        Self { steps, ..Self::of(&painter, start, goal) }
    }

    pub(crate) fn of(painter: &Painter, start: &Position, goal: &Position) -> Self {
        let layout = &painter.layout;
        let backdrop = painter.backdrop();
        let board = layout.board;
        let Point { x: width, y: height } = layout.size;
        let columns = board.shape().rectangle().map(|(_, columns)| columns);
        let cells = || 0..board.cells();
        Self {
            view: format!("{} {}", layout.corner, layout.size),
            shape: if width > (MAX_SMALL_BOARD * CELL).min(2.0 * height) { "large" } else { "small" },
            sizes: format!("--cells: {:.1}; --aspect: {:.4}", width / CELL, width / height),
            start: format!(
                r#"{backdrop}<g id="tokens">{}</g><g id="hint" visibility="hidden"><g id="halo">{}</g><g id="arrow">{}</g></g>"#,
                painter.pieces(start),
                painter.outline(),
                Painter::arrow("")
            ),
            goal: backdrop + &painter.pieces(goal),
            places: Places {
                centres: layout.centres.iter().copied().map(pair).collect(),
                columns,
                names: cells().filter(|_| columns.is_none()).map(|cell| board.cell_name(cell)).collect(),
                walls: cells().filter(|&cell| start.cells()[cell] == Content::Wall).collect(),
            },
            steps: Vec::new(),
        }
    }
}

impl StepPath {
    pub fn of(painter: &Painter, step: Move) -> Self {
        let from = step.from();
        let to = step.to();
        let route = painter.layout.route(from, to);
        let letter = Letters::Tile.of(painter.layout.board, step);
        Self {
            from,
            to,
            letter,
            legs: route.0.iter().map(|leg| leg.map(pair)).collect(),
            arrow: route.arrow(),
        }
    }
}

fn pair(point: Point) -> [f64; 2] {
    [short(point.x), short(point.y)]
}
