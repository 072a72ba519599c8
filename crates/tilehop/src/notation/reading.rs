//! What the cells of a position's text hold: which words are cells, and which one is the blank.

use super::Excerpt;
use super::layout::Layout;
use super::shape::BoardChoice;
use crate::error::{InputError, quoted};
use crate::model::{Content, Label, Position};

/// The spellings of a blank. The first that occurs is the blank, and the others are tokens.
const BLANKS: [&str; 7] = [".", "_", "*", "-1", "x", "X", "0"];
const LOWER_X: usize = 4;
const UPPER_X: usize = 5;
const ZERO: usize = 6;

/// A position, and where it was written.
pub(super) struct Reading<'a> {
    text: &'a str,
    pub layout: Layout,
    pub position: Position,
    /// The rows and columns, if the text shows them and the board has any.
    pub shape: Option<(usize, usize)>,
    pub note: Option<String>,
}

/// The place of `word` in [`BLANKS`].
#[inline]
fn blank_rank(word: &str) -> Option<usize> {
    match word.as_bytes() {
        [b'1'..=b'9', ..] | [] => None,
        [b'0', rest @ ..] => rest.iter().all(|&digit| digit == b'0').then_some(ZERO),
        _ => BLANKS.iter().position(|&blank| blank == word),
    }
}

impl<'a> Reading<'a> {
    /// `start` is given when this is its goal: what is a token there is no blank here.
    pub fn new(
        excerpt: Excerpt<'a>,
        mut layout: Layout,
        boards: &BoardChoice,
        blank: Option<&str>,
        start: Option<&Position>,
    ) -> Result<Self, InputError> {
        let text = excerpt.text;
        let is_blank = |word: &str| blank_rank(word).is_some() || Some(word) == blank;
        layout.find_words(&excerpt, is_blank)?;
        if layout.cells.is_empty() {
            return Err(InputError::new("there is no position; one looks like `1 2 3/4 5 6/7 8 0`"));
        }
        if is_one_character_a_cell(text, &layout, boards.cells(), is_blank)? {
            layout.split_words(text)?;
        }
        let shape = if boards.has_rows() { layout.shape(text)? } else { None };
        let mut reading = Self { text, layout, position: Position::new(Vec::new()), shape, note: None };
        let blank = reading.find_blank(blank, start)?;
        let mut cells = Vec::with_capacity(reading.layout.cells.len());
        for (cell, word) in reading.words().enumerate() {
            let label = match word.as_bytes() {
                &[digit @ b'0'..=b'9'] => Label::from(u32::from(digit - b'0')),
                b"" | b"." | b"@" | b"?" => {
                    cells.push(if word == "@" {
                        Content::Wall
                    } else if word == "?" {
                        Content::Any
                    } else {
                        Content::Blank
                    });
                    continue;
                }
                _ => Label::new(word).map_err(|error| reading.error_at(cell, error.message()))?,
            };
            cells.push(if Some(&label) == blank.as_ref() { Content::Blank } else { Content::Token(label) });
        }
        reading.position = Position::new(cells);
        Ok(reading)
    }

    pub fn error_at(&self, cell: usize, message: impl Into<String>) -> InputError {
        InputError::at(message, self.text, self.layout.cells[cell].clone())
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + Clone + '_ {
        self.layout.cells.iter().map(|cell| &self.text[cell.clone()])
    }

    /// The label that stands for a blank, besides `.` and an empty cell.
    fn find_blank(
        &mut self,
        given: Option<&str>,
        start: Option<&Position>,
    ) -> Result<Option<Label>, InputError> {
        let label = |word: &str| Label::new(word).ok();
        if let Some(given) = given.and_then(label)
            && self.words().any(|word| label(word).as_ref() == Some(&given))
        {
            return Ok(Some(given));
        }
        let mut present = self.words().fold(0u8, |present, word| {
            present | if word.is_empty() { 1 } else { blank_rank(word).map_or(0, |rank| 1 << rank) }
        });
        if let Some(start) = start {
            for (rank, spelling) in BLANKS.iter().enumerate() {
                if present >> rank & 1 == 1
                    && label(spelling).is_some_and(|token| start.cells().contains(&Content::Token(token)))
                {
                    present &= !(1 << rank);
                }
            }
        }
        // An empty cell beside a `0` is more likely a second blank than a reason to make 0 a token.
        if present & 1 == 1 && present != 1 && !self.words().any(|word| word == ".") {
            present &= !1;
        }
        match present.trailing_zeros() as usize {
            rank @ (LOWER_X | UPPER_X) if present >> ZERO == 1 => {
                let cell = self.words().position(|word| word == BLANKS[rank]).unwrap_or(0);
                let x = BLANKS[rank];
                Err(self.error_at(
                    cell,
                    format!(
                        "either `{x}` or `0` could be the blank; say which with --blank {x} or --blank 0"
                    ),
                ))
            }
            ZERO => Ok(Some(Label::from(0))),
            rank if rank < ZERO => Ok(label(BLANKS[rank])),
            _ if given.is_some() || self.words().any(|word| word == "?") => Ok(None),
            _ => {
                let count = self.words().filter(|&word| word != "@").count();
                if !is_one_to_n(self.words().filter(|&word| word != "@"), count) {
                    return Err(InputError::new(
                        "no cell is blank; write the blank as `0` or `.`, or name it with --blank",
                    ));
                }
                self.note = Some(format!("no cell is marked blank, so {count} is taken as the blank"));
                Ok(Some(Label::from(count as u32)))
            }
        }
    }
}

/// Whether the `count` words are the numbers from 1 to `count`, in any order.
fn is_one_to_n<'a>(mut words: impl Iterator<Item = &'a str>, count: usize) -> bool {
    let mut seen = vec![false; count];
    let mut is_new = |number: usize| {
        seen.get_mut(number.wrapping_sub(1)).is_some_and(|seen| !std::mem::replace(seen, true))
    };
    count > 0 && words.all(|word| word.parse().is_ok_and(&mut is_new))
}

/// Whether each word is a row of one-character cells, as in `12345678.` and `123/456/780`.
fn is_one_character_a_cell(
    text: &str,
    layout: &Layout,
    cells: Option<usize>,
    is_blank: impl Fn(&str) -> bool,
) -> Result<bool, InputError> {
    let words = || layout.cells.iter().map(|cell| &text[cell.clone()]);
    let count = layout.cells.len();
    if count == 1 || cells == Some(count) {
        return Ok(cells != Some(count));
    }
    if words().any(|word| is_blank(word) || matches!(word, "" | "?" | "@")) || is_one_to_n(words(), count) {
        return Ok(false);
    }
    if layout.rows() == count {
        return Ok(true);
    }
    let width = words().next().map_or(0, |word| word.chars().count());
    let holds_blank =
        |word: &str| word.matches(|_| true).any(|character| is_blank(character) || character == "?");
    let are_rows =
        layout.rows() == 1 && words().all(|word| word.chars().count() == width) && words().any(holds_blank);
    if are_rows && count == 2 && width > 2 && cells != Some(2 * width) && words().all(holds_blank) {
        let message = format!(
            "{} may be a goal or a second row; write `START -> GOAL`, or give --size 2x{width}",
            quoted(&text[layout.cells[1].clone()])
        );
        return Err(InputError::at(message, text, layout.cells[1].clone()));
    }
    Ok(are_rows)
}
