//! The goals that have names.

use super::position::plainness::tokens;
use crate::error::{InputError, PuzzleFault, Remedy, Word};
use crate::model::{Board, Content, Label, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedGoal {
    BlankLast,
    BlankFirst,
    Spiral,
    /// Each number is on the cell of that number, as the pieces of a picture are.
    InPlace,
}

impl NamedGoal {
    /// The name of the goal that is assumed when none is given.
    pub const DEFAULT: &str = "blank-last";
    /// The usual goals besides the default, and their names.
    pub const OTHERS: [(&str, Self); 2] = [("blank-first", Self::BlankFirst), ("spiral", Self::Spiral)];

    pub fn of(text: &str) -> Option<Self> {
        let text = text.split('#').next().unwrap_or(text);
        let mut names =
            [(Self::DEFAULT, Self::BlankLast), ("snail", Self::Spiral), ("in-place", Self::InPlace)]
                .into_iter()
                .chain(Self::OTHERS);
        names.find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|(_, goal)| goal)
    }

    /// The tokens of `start` in this order, around its walls.
    pub fn arrange(self, start: &Position, board: &Board) -> Result<Position, InputError> {
        if self == Self::InPlace {
            return in_place(start);
        }
        let mut labels: Vec<&Label> = tokens(start).collect();
        let is_unordered = |word: &&str| !word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if let Some(word) = labels.iter().filter_map(|label| label.word()).find(is_unordered) {
            return Err(
                InputError::new(PuzzleFault::Unordered { token: Word::new(word) }).advising(Remedy::GiveGoal)
            );
        }
        labels.sort_unstable();
        let mut order: Vec<usize> = match (self, board.shape().rectangle()) {
            (Self::Spiral, Some((rows, columns))) => spiral(rows, columns),
            (Self::Spiral, None) => {
                return Err(InputError::new(PuzzleFault::SpiralWithoutRows));
            }
            _ => (0..board.cells()).collect(),
        };
        order.retain(|&cell| start.cells()[cell] != Content::Wall);
        let skipped = if self == Self::BlankFirst { order.len() - labels.len() } else { 0 };
        let mut cells = start.cells().to_vec();
        for &cell in order.iter() {
            cells[cell] = Content::Blank;
        }
        for (&cell, label) in order[skipped..].iter().zip(labels) {
            cells[cell] = Content::Token(label.clone());
        }
        Ok(Position::new(cells))
    }
}

fn in_place(start: &Position) -> Result<Position, InputError> {
    let emptied = |content: &Content| if *content == Content::Wall { Content::Wall } else { Content::Blank };
    let mut cells: Vec<Content> = start.cells().iter().map(emptied).collect();
    for token in tokens(start) {
        let cell = token.number().and_then(|number| cells.get_mut((number as usize).checked_sub(1)?));
        let Some(cell @ Content::Blank) = cell else {
            return Err(InputError::new(PuzzleFault::NoCellOfNumber { token: Word::new(token) }));
        };
        *cell = Content::Token(token.clone());
    }
    Ok(Position::new(cells))
}

/// The cells clockwise from the top left, and inwards.
fn spiral(rows: usize, columns: usize) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..rows * columns).collect();
    cells.sort_by_cached_key(|cell| {
        let row = cell / columns;
        let column = cell % columns;
        let top = row;
        let right = columns - 1 - column;
        let bottom = rows - 1 - row;
        let left = column;
        [(top, 0, left), (right, 1, top), (bottom, 2, right), (left, 3, bottom)].into_iter().min()
    });
    cells
}

/// `error`, or a better one if the goal looks like a name that we do not have.
pub(super) fn suggest_name(goal: &str, error: InputError) -> InputError {
    let goal = goal.trim();
    if goal.len() > 3 && goal.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        || goal.starts_with("blank")
    {
        return InputError::new(PuzzleFault::UnknownGoal { text: Word::new(goal) });
    }
    error
}
