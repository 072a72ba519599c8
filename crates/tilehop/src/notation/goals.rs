//! The goals that have names.

use super::position::plainness::{is_plain, tokens};
use crate::error::{InputError, quoted};
use crate::model::{Board, Content, Label, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedGoal {
    BlankLast,
    BlankFirst,
    Spiral,
}

impl NamedGoal {
    /// The name of the goal that is assumed when none is given.
    pub const DEFAULT: &str = "blank-last";
    /// The usual goals besides the default, and their names.
    pub const OTHERS: [(&str, Self); 2] = [("blank-first", Self::BlankFirst), ("spiral", Self::Spiral)];

    pub fn of(text: &str) -> Option<Self> {
        let text = text.split('#').next().unwrap_or(text);
        let mut names =
            [(Self::DEFAULT, Self::BlankLast), ("snail", Self::Spiral)].into_iter().chain(Self::OTHERS);
        names.find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|(_, goal)| goal)
    }

    /// The tokens of `start` in ascending order, around its walls.
    pub fn arrange(self, start: &Position, board: &Board) -> Result<Position, InputError> {
        let mut labels: Vec<&Label> = tokens(start).collect();
        let is_unordered = |word: &&str| !word.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if let Some(word) = labels.iter().filter_map(|label| label.word()).find(is_unordered) {
            return Err(InputError::new(format!(
                "only labels of digits and Latin letters have an order, and {} is not one; give the goal as a position",
                quoted(word)
            )));
        }
        labels.sort_unstable();
        let mut order: Vec<usize> = match (self, board.shape().rectangle()) {
            (Self::Spiral, Some((rows, columns))) => spiral(rows, columns),
            (Self::Spiral, None) => {
                return Err(InputError::new("a spiral needs a board with rows and columns"));
            }
            _ => (0..board.cells()).collect(),
        };
        order.retain(|&cell| start.cells()[cell] != Content::Wall);
        let skipped = if self == Self::BlankFirst { order.len() - labels.len() } else { 0 };
        let mut cells = start.cells().to_vec();
        order.iter().for_each(|&cell| cells[cell] = Content::Blank);
        for (&cell, label) in order[skipped..].iter().zip(labels) {
            cells[cell] = Content::Token(label.clone());
        }
        Ok(Position::new(cells))
    }
}

/// The cells clockwise from the top left, and inwards.
fn spiral(rows: usize, columns: usize) -> Vec<usize> {
    let mut cells: Vec<usize> = (0..rows * columns).collect();
    cells.sort_by_cached_key(|cell| {
        let (row, column) = (cell / columns, cell % columns);
        let (top, right, bottom, left) = (row, columns - 1 - column, rows - 1 - row, column);
        [(top, 0, left), (right, 1, top), (bottom, 2, right), (left, 3, bottom)].into_iter().min()
    });
    cells
}

/// A warning if the tokens are nearly the numbers from 1 up, as when one was mistyped, or are those numbers
/// several times over.
pub(super) fn typo_warning(start: &Position) -> Option<String> {
    if is_plain(start) {
        return None;
    }
    let labels: Vec<&Label> = tokens(start).collect();
    let blanks = start.cells().iter().filter(|&content| *content == Content::Blank).count();
    // A second blank may be a mistyped token too.
    let mut counts = vec![0; labels.len() + 1 + usize::from(blanks == 2)];
    for number in labels.iter().filter_map(|label| label.number()) {
        counts.get_mut(number as usize).into_iter().for_each(|count| *count += 1);
    }
    let copies = counts.get(1).copied().unwrap_or(0);
    let copied = counts.iter().skip(1).filter(|&&count| count == copies).count();
    // At least four fifths of the tokens must be repeated equally often.
    if (2..=blanks).contains(&copies) && copied > 2 && 5 * copied * copies >= 4 * labels.len() {
        return Some(format!(
            "the start has {blanks} blanks and {copies} of each token, and is solved as one board; if it is a start \
             and a goal, put an empty line or `->` between them"
        ));
    }
    let missing: Vec<usize> = (1..counts.len()).filter(|&number| counts[number] == 0).collect();
    // With more than a quarter of the numbers missing, the labels were not meant as a run.
    let first =
        missing.first().filter(|&&first| first <= labels.len() && missing.len() * 4 <= labels.len())?;
    let repeated = counts.iter().position(|&count| count > 1);
    let surplus =
        repeated.map_or(String::new(), |number| format!("{} of the token {number} and ", counts[number]));
    Some(format!(
        "the start has {surplus}no {first}; if that is a slip, correct it, since it is being solved as it is written"
    ))
}

/// `error`, or a better one if the goal looks like a name that we do not have.
pub(super) fn suggest_name(goal: &str, error: InputError) -> InputError {
    let goal = goal.trim();
    if goal.len() > 3 && goal.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        || goal.starts_with("blank")
    {
        return InputError::new(format!(
            "the goal {} is neither a position with a blank nor one of blank-last, blank-first and spiral",
            quoted(goal)
        ));
    }
    error
}
