//! Where the cells and rows of a position are in its text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::error::{InputError, PositionFault};
use crate::model::MAX_AREA;
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::is_digits;

/// Where each cell is written.
#[derive(Clone, Debug, Default)]
pub struct CellLayout {
    /// An empty range is an empty cell of a table.
    pub cells: Vec<Range<usize>>,
    /// How many cells there are up to the end of each row.
    row_ends: Vec<usize>,
    /// Whether a `/` or a bracket ended a row. Other row ends may just be separators in a flat list.
    pub has_marked_rows: bool,
    /// Whether the cells are single characters that are run together, as in `12345678.`.
    pub is_compact: bool,
    /// Whether each row is a list of its own.
    pub is_nested: bool,
    /// Whether some cell is a string in which a backslash escapes what follows it.
    pub has_escapes: bool,
}

impl CellLayout {
    pub fn with_capacity(cells: usize) -> Self {
        Self { cells: Vec::with_capacity(cells), ..Self::default() }
    }

    pub fn words<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().map(|cell| &text[cell.clone()])
    }

    /// The bytes from the first cell to the last.
    pub fn span(&self) -> Range<usize> {
        self.cells.first().map_or(0, |cell| cell.start)..self.cells.last().map_or(0, |cell| cell.end)
    }

    pub fn add_cell(&mut self, word: Excerpt) -> Result<(), InputError> {
        check_room(self.cells.len(), &word)?;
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

    /// The words of each row.
    pub fn row_words<'a>(
        &self,
        text: &'a str,
    ) -> impl Iterator<Item = impl Iterator<Item = &'a str> + Clone> {
        let starts = [0].iter().chain(&self.row_ends);
        starts
            .zip(&self.row_ends)
            .map(move |(&start, &end)| self.cells[start..end].iter().map(|cell| &text[cell.clone()]))
    }

    pub fn first_row_length(&self) -> usize {
        self.row_ends.first().copied().unwrap_or(0)
    }

    /// Makes each word a row, and each of its characters a cell.
    pub fn split_words(&mut self, text: &str) -> Result<(), InputError> {
        let words = self.cells.len();
        self.row_ends.clear();
        self.has_marked_rows = true;
        self.is_compact = true;
        let mut cells = std::mem::take(&mut self.cells);
        for index in 0..words {
            let word = cells[index].clone();
            if text[word.clone()].is_ascii() {
                cells.extend(word.take(MAX_AREA + 1).map(|at| at..at + 1));
            } else {
                let characters = text[word.clone()].grapheme_indices(true).take(MAX_AREA + 1);
                let word = Excerpt { text, range: word };
                cells.extend(characters.map(|(_, character)| word.of(character).range));
            }
            if let Some(extra) = cells.get(words + MAX_AREA) {
                return Err(too_many(&Excerpt { text, range: extra.clone() }));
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
        } else if self.has_even_rows() {
            return Ok(Some((rows, self.row_ends[0])));
        }
        let starts = [0].iter().chain(&self.row_ends);
        let cells: Vec<_> =
            starts.zip(&self.row_ends).map(|(&start, &end)| &self.cells[start..end]).collect();
        // The odd row is the first that differs from the median length.
        let mut lengths: Vec<usize> = cells.iter().map(|row| row.len()).collect();
        let (_, &mut usual, _) = lengths.select_nth_unstable(rows / 2);
        let first = |is_usual| cells.iter().position(|row| (row.len() == usual) == is_usual).unwrap_or(0);
        let odd = cells[first(false)];
        let fault = PositionFault::UnevenRows {
            row: first(false) + 1,
            cells: odd.len(),
            usual_row: first(true) + 1,
            usual_cells: usual,
        };
        Err(InputError::new(fault).placed(text, odd[0].start..odd[odd.len() - 1].end))
    }
}

/// An error if the limit leaves no room for `cell` after `count` others.
pub fn check_room(count: usize, cell: &Excerpt) -> Result<(), InputError> {
    if count == MAX_AREA { Err(too_many(cell)) } else { Ok(()) }
}

fn too_many(cell: &Excerpt) -> InputError {
    cell.error(PositionFault::TooManyCells { limit: MAX_AREA })
}

/// How long `word` is without the `.0` of a whole number that was written as a fraction, if it is one.
pub fn whole_part(word: &str) -> Option<usize> {
    let (whole, zeros) = word.split_once('.')?;
    let is_whole =
        is_digits(whole.strip_prefix('-').unwrap_or(whole)) && zeros.bytes().all(|byte| byte == b'0');
    is_whole.then_some(whole.len())
}
