//! A position that a program holds as a list, so that its cells and rows need not be found.

use super::blanks::Hints;
use super::layout::CellLayout;
use crate::error::{InputError, PositionFault};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::normalised;

/// A start or a goal.
#[derive(Clone, Copy, Debug)]
pub enum Written<'a> {
    /// Text in any notation, or the name of a goal.
    Text(&'a str),
    /// Its cells.
    Cells(&'a CellList),
}

/// The cells of a position, row by row. Each is a word as the notation has it, such as `7`, `@` or `?`.
/// None is taken for a header, a comment or a separator.
#[derive(Clone, Debug, Default)]
pub struct CellList {
    /// The words, with a comma after each, and a slash after each row. The layout points into it.
    text: String,
    layout: CellLayout,
    has_strings: bool,
}

impl CellList {
    /// A list with no cells yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a token that is a number.
    pub fn push_number(&mut self, number: i64) {
        self.push(itoa::Buffer::new().format(number));
    }

    /// Adds a blank.
    pub fn push_blank(&mut self) {
        self.push("");
    }

    /// Adds a cell. If no word is a blank, each may be a whole row, as in `123`, `456` and `78.`.
    pub fn push_word(&mut self, word: &str) {
        self.has_strings = true;
        self.push(normalised(word).trim());
    }

    /// Ends a row. A list with no such end shows no shape.
    pub fn end_row(&mut self) {
        self.text.push('/');
        self.layout.end_row();
        self.layout.has_marked_rows = self.layout.rows() > 1;
        self.layout.is_nested = true;
    }

    fn push(&mut self, word: &str) {
        self.layout.cells.push(self.text.len()..self.text.len() + word.len());
        self.text.extend([word, ","]);
    }

    /// What the ranges of its layout are in.
    pub(in crate::notation) fn excerpt(&self) -> Excerpt<'_> {
        Excerpt::whole(&self.text)
    }

    pub(in crate::notation) fn layout(&self, hints: Hints) -> Result<CellLayout, InputError> {
        let mut layout = self.layout.clone();
        layout.end_row();
        if layout.cells.is_empty() {
            return Err(InputError::new(PositionFault::EmptyList));
        }
        if self.has_strings && super::is_one_character_a_cell(&layout, &self.text, hints)? {
            layout.split_words(&self.text)?;
        }
        Ok(layout)
    }
}
