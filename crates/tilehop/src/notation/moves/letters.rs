//! The four directions of a grid or torus, and their letters.

use crate::model::{Board, Move, Shape};
use crate::notation::text::lexer::starts_ignoring_case;

/// The letters of the four directions. Opposite directions have indexes that differ in the lowest bit.
const LETTERS: [char; 4] = ['U', 'D', 'L', 'R'];
/// The other names of those directions. Where one begins with another, the longer comes first.
const DIRECTIONS: [[&str; 4]; 4] =
    [["up", "down", "left", "right"], ["u", "d", "l", "r"], ["上", "下", "左", "右"], ["↑", "↓", "←", "→"]];

/// Whose direction the letters U, D, L and R name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// The token's.
    #[default]
    Tile,
    /// The blank's, which is the opposite.
    Blank,
}

impl Letters {
    /// The letter for `step`, on a grid or torus.
    #[inline]
    pub fn of(self, board: &Board, step: Move) -> Option<char> {
        let (from, to) = if self == Self::Tile { (step.from(), step.to()) } else { (step.to(), step.from()) };
        let (Shape::Grid { columns, .. } | Shape::Torus { columns, .. }) = board.shape() else { return None };
        // Steps within the rectangle first: on a torus two cells wide, both ways lead to the same cell.
        let direction = match to.abs_diff(from) {
            gap if gap == columns => usize::from(to > from),
            1 => 2 + usize::from(to > from),
            gap if gap < columns => 2 + usize::from(to < from),
            _ => usize::from(to < from),
        };
        Some(LETTERS[direction])
    }
}

/// The cell beside `cell` in one of the directions of [`LETTERS`].
pub(super) fn beside(board: &Board, cell: usize, direction: usize) -> Option<usize> {
    let (rows, columns) = board.shape().rectangle()?;
    let row = cell / columns;
    let column = cell % columns;
    let (down, right) = [(rows - 1, 0), (1, 0), (0, columns - 1), (0, 1)][direction];
    let is_at_edge = [row == 0, row == rows - 1, column == 0, column == columns - 1][direction];
    (!is_at_edge || matches!(board.shape(), Shape::Torus { .. }))
        .then_some((row + down) % rows * columns + (column + right) % columns)
}

pub(super) fn has_directions(board: &Board) -> bool {
    matches!(board.shape(), Shape::Grid { .. } | Shape::Torus { .. })
}

/// The direction whose name begins `text`, and the length of the name.
pub(super) fn direction(text: &str) -> Option<(usize, usize)> {
    let mut names = DIRECTIONS.iter().flat_map(|names| names.iter().enumerate());
    names.find(|(_, name)| starts_ignoring_case(text, name)).map(|(direction, name)| (direction, name.len()))
}
