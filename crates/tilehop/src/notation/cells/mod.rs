//! The cells and rows of a position, exactly as it is written: every word is a cell.

pub mod blanks;
mod layout;
pub mod list;
pub mod table;
mod values;

use self::blanks::{Hints, ZERO, blank_rank};
pub use self::layout::CellLayout;
pub use self::values::{CellList, Written};
use crate::error::{Doubt, InputError, PositionFault, Remedy, Setting};
use crate::model::MAX_AREA;
use crate::notation::text::Excerpt;

/// Room is made for the cells of a 5x5 board at once, so that the lines of a batch allocate little.
const USUAL_CELLS: usize = 32;

/// Finds the cells of a position that has nothing above, below or beside it.
pub fn find(excerpt: &Excerpt, hints: Hints) -> Result<CellLayout, InputError> {
    let mut layout = CellLayout::with_capacity(USUAL_CELLS);
    if !find_simple_words(&mut layout, excerpt) {
        layout = CellLayout::with_capacity(USUAL_CELLS);
        let may_be_compact = match list::find(excerpt) {
            Some(list) => list::read(&list, &mut layout)?,
            None => table::read(excerpt, hints, &mut layout).map(|()| true)?,
        };
        if !may_be_compact {
            return Ok(layout);
        }
    }
    if layout.cells.is_empty() {
        let fault = if excerpt.contains('#') { PositionFault::OnlyComments } else { PositionFault::Empty };
        return Err(InputError::new(fault).advising(Remedy::FollowExample));
    }
    if is_one_character_a_cell(&layout, excerpt.text, hints)? {
        layout.split_words(excerpt.text)?;
    }
    Ok(layout)
}

/// A fast path for the canonical and one-character forms that batches use. Returns false for any other.
fn find_simple_words(layout: &mut CellLayout, excerpt: &Excerpt) -> bool {
    let mut start = excerpt.range.start;
    for (byte, at) in excerpt.bytes().chain([b' ']).zip(start..) {
        match byte {
            b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'.' | b'_' | b'*' | b'?' | b'@' => continue,
            b' ' | b'/' if layout.cells.len() < MAX_AREA => {
                layout.cells.extend((start < at).then_some(start..at))
            }
            _ => return false,
        }
        if byte == b'/' {
            layout.has_marked_rows = true;
            layout.end_row();
        }
        start = at + 1;
    }
    layout.end_row();
    true
}

/// Whether each word is a row of one-character cells, as in `12345678.` and `123/456/780`.
fn is_one_character_a_cell(layout: &CellLayout, text: &str, hints: Hints) -> Result<bool, InputError> {
    let words = || layout.words(text);
    let count = layout.cells.len();
    if count == 1 || hints.cells == Some(count) {
        return Ok(hints.cells != Some(count) && !layout.cells[0].is_empty());
    }
    // `00` is the blank among padded numbers, but `00000` may as well be a row.
    let is_padded = |word: &str| word.len() > 1 && blank_rank(word) == Some(ZERO);
    let are_numbers = || {
        let tokens = || words().filter(|word| !is_padded(word));
        is_one_to_n(tokens(), tokens().count())
            || layout.rows() < count
                && words().any(is_padded)
                && !words().any(|word| word.contains(['.', '_', '*']))
    };
    if words().any(|word| hints.is_blank(word) && !is_padded(word) || matches!(word, "" | "?" | "@"))
        || are_numbers()
    {
        return Ok(false);
    }
    if layout.rows() == count {
        return Ok(true);
    }
    let width = words().next().map_or(0, |word| word.chars().count());
    let holds_blank = |word| hints.holds_blank(word);
    let are_rows =
        layout.rows() == 1 && words().all(|word| word.chars().count() == width) && words().any(holds_blank);
    if are_rows && count == 2 && width > 2 && hints.cells != Some(2 * width) && words().all(holds_blank) {
        let second = Excerpt { text, range: layout.cells[1].clone() };
        let doubt = second.error(Doubt::GoalOrRow { word: second.shown() });
        return Err(doubt.advising(Remedy::WriteArrow).advising(Setting::size(2, width)));
    }
    Ok(are_rows)
}

/// Whether the `count` words are the numbers from 1 to `count`, in any order.
pub fn is_one_to_n<'a>(mut words: impl Iterator<Item = &'a str>, count: usize) -> bool {
    let mut seen = vec![false; count];
    let mut is_new = |number: usize| {
        seen.get_mut(number.wrapping_sub(1)).is_some_and(|seen| !std::mem::replace(seen, true))
    };
    count > 0 && words.all(|word| word.parse().is_ok_and(&mut is_new))
}
