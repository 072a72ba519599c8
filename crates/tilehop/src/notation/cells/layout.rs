//! Where the cells and rows of a position are in its text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::error::{InputError, counted};
use crate::model::MAX_CELLS;
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::is_digits;

/// Where each cell is written.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// An empty range is an empty cell of a table.
    pub cells: Vec<Range<usize>>,
    /// How many cells there are up to the end of each row.
    row_ends: Vec<usize>,
    /// Whether a `/` or a bracket ended a row. Other row ends may just be separators in a flat list.
    pub has_marked_rows: bool,
    /// Whether the cells are single characters that are run together, as in `12345678.`.
    pub is_compact: bool,
}

impl Layout {
    pub fn with_capacity(cells: usize) -> Self {
        Self { cells: Vec::with_capacity(cells), ..Self::default() }
    }

    pub fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().map(|cell| &text[cell.clone()])
    }

    /// From the first cell to the last.
    pub fn span(&self) -> Range<usize> {
        self.cells.first().map_or(0, |cell| cell.start)..self.cells.last().map_or(0, |cell| cell.end)
    }

    pub fn add_cell(&mut self, word: Excerpt) -> Result<(), InputError> {
        if self.cells.len() == MAX_CELLS {
            return Err(too_many(word));
        }
        self.cells.push(word.range);
        Ok(())
    }

    pub fn end_row(&mut self) {
        if self.cells.len() > self.row_ends.last().copied().unwrap_or(0) {
            self.row_ends.push(self.cells.len());
        }
    }

    /// Makes all the cells one flat list.
    pub fn forget_rows(&mut self) {
        self.row_ends.clear();
        self.end_row();
    }

    pub fn rows(&self) -> usize {
        self.row_ends.len()
    }

    pub fn has_even_rows(&self) -> bool {
        self.row_ends.iter().zip(1..).all(|(&end, rows)| end == rows * self.row_ends[0])
    }

    pub fn first_row_length(&self) -> usize {
        self.row_ends.first().copied().unwrap_or(0)
    }

    /// Makes each word a row, and each of its characters a cell.
    pub fn split_words(&mut self, text: &str) -> Result<(), InputError> {
        let words = self.cells.len();
        self.row_ends.clear();
        (self.has_marked_rows, self.is_compact) = (true, true);
        let mut cells = std::mem::take(&mut self.cells);
        for index in 0..words {
            let word = cells[index].clone();
            if text[word.clone()].is_ascii() {
                cells.extend(word.take(MAX_CELLS + 1).map(|at| at..at + 1));
            } else {
                let characters = text[word.clone()].grapheme_indices(true).take(MAX_CELLS + 1);
                cells.extend(
                    characters.map(|(at, character)| word.start + at..word.start + at + character.len()),
                );
            }
            if let Some(extra) = cells.get(words + MAX_CELLS) {
                return Err(too_many(Excerpt { text, range: extra.clone() }));
            }
            self.row_ends.push(cells.len() - words);
        }
        cells.drain(..words);
        self.cells = cells;
        Ok(())
    }

    /// The rows and columns, if the text shows them.
    pub fn shape(&self, text: &str) -> Result<Option<(usize, usize)>, InputError> {
        let rows = self.rows();
        if rows < 2 || rows == self.cells.len() && !self.has_marked_rows {
            return Ok(None);
        }
        let cells_of =
            |row: usize| row.checked_sub(1).map_or(0, |above| self.row_ends[above])..self.row_ends[row];
        if self.has_even_rows() {
            return Ok(Some((rows, self.row_ends[0])));
        }
        // The odd row is the one that differs from the middle length.
        let mut by_length: Vec<usize> = (0..rows).collect();
        by_length.sort_by_key(|&row| cells_of(row).len());
        let usual = cells_of(by_length[rows / 2]).len();
        let first_row =
            |is_usual: bool| (0..rows).find(|&row| (cells_of(row).len() == usual) == is_usual).unwrap_or(0);
        let (odd, cells) = (first_row(false), cells_of(first_row(false)));
        let message = format!(
            "row {} has {}, but row {} has {usual}",
            odd + 1,
            counted(cells.len(), "cell"),
            first_row(true) + 1
        );
        Err(InputError::at(message, text, self.cells[cells.start].start..self.cells[cells.end - 1].end))
    }
}

pub fn too_many(cell: Excerpt) -> InputError {
    cell.error(format!("there are more cells than the limit of {MAX_CELLS}"))
}

/// How long `word` is without the `.0` of a whole number that was written as a fraction, if it is one.
pub fn whole_part(word: &str) -> Option<usize> {
    let (whole, zeros) = word.split_once('.')?;
    let is_whole =
        is_digits(whole.strip_prefix('-').unwrap_or(whole)) && zeros.bytes().all(|byte| byte == b'0');
    is_whole.then_some(whole.len())
}
