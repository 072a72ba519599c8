//! Finding the cells and rows in a position's text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Excerpt;
use crate::error::{InputError, counted};
use crate::model::MAX_CELLS;

/// Where each cell is written.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// An empty range is an empty cell of a table.
    pub cells: Vec<Range<usize>>,
    /// How many cells there are up to the end of each row.
    row_ends: Vec<usize>,
    /// Whether a `/` ended a row. Other row ends may just be separators in a flat list.
    has_slash: bool,
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Whether `line` is a horizontal rule of a Markdown or box-drawn table.
fn is_rule(line: &str) -> bool {
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(|c| c.is_whitespace() || is_drawn(c) || "-=+:|".contains(c))
        && (line.contains("--")
            || line.contains("==")
            || line.contains("+-+")
            || line.contains(|c| is_drawn(c) && !is_bar(c))
            || line.contains('|') && line.contains('-'))
}

/// The ranges of `excerpt` between the characters that `splits` picks.
#[inline]
pub(super) fn pieces<'a, F: Fn(char) -> bool>(
    excerpt: &Excerpt<'a>,
    splits: F,
) -> impl Iterator<Item = Excerpt<'a>> + use<'a, F> {
    let text = excerpt.text;
    excerpt.as_str().split(splits).map(move |piece| {
        let start = piece.as_ptr().addr() - text.as_ptr().addr();
        Excerpt { text, range: start..start + piece.len() }
    })
}

impl Layout {
    /// Finds the words. `is_blank` knows the spellings of a blank.
    pub fn find_words(
        &mut self,
        excerpt: &Excerpt,
        is_blank: impl Fn(&str) -> bool,
    ) -> Result<(), InputError> {
        self.cells.clear();
        self.row_ends.clear();
        self.has_slash = false;
        if self.find_plain_words(excerpt) {
            return Ok(());
        }
        self.cells.clear();
        self.row_ends.clear();
        self.has_slash = excerpt.as_str().contains('/');
        // Where the blank is spelled out, stray tabs and a comma that ends a row are not cells.
        let is_spelled = excerpt.as_str().split(crate::model::is_separator).any(is_blank);
        let lines =
            pieces(excerpt, |c| c == '\n' || c == '\r').filter(|line| !line.as_str().trim().is_empty());
        let mut lines = lines.enumerate().peekable();
        while let Some((number, line)) = lines.next() {
            let is_empty_header = number == 0
                && line.as_str().chars().all(|c| c == '|' || c.is_whitespace())
                && lines.peek().is_some_and(|(_, next)| is_rule(next.as_str()));
            if !is_rule(line.as_str()) && !is_empty_header {
                pieces(&line, |c| c == '/' || c == ';').try_for_each(|row| self.add_row(&row, is_spelled))?;
            }
        }
        Ok(())
    }

    /// The quick way through the canonical and one-character forms, which batches are made of.
    fn find_plain_words(&mut self, excerpt: &Excerpt) -> bool {
        let mut start = excerpt.range.start;
        for (byte, at) in excerpt.as_str().bytes().chain([b' ']).zip(start..) {
            match byte {
                b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'.' | b'_' | b'*' | b'?' | b'@' => continue,
                b' ' | b'/' if self.cells.len() < MAX_CELLS => {
                    self.cells.extend((start < at).then_some(start..at))
                }
                _ => return false,
            }
            if byte == b'/' {
                self.has_slash = true;
                self.end_row();
            }
            start = at + 1;
        }
        self.end_row();
        true
    }

    fn add_row(&mut self, row: &Excerpt, is_spelled: bool) -> Result<(), InputError> {
        let text = row.as_str().trim();
        let has_many_words = |piece: &str| {
            piece
                .split(|c: char| c.is_whitespace() || c == ',')
                .filter(|word| !word.is_empty())
                .nth(1)
                .is_some()
        };
        if !text.starts_with(is_bar) && text.contains(is_bar) && text.split(is_bar).any(has_many_words) {
            return pieces(row, is_bar).try_for_each(|row| self.add_row(&row, is_spelled));
        }
        let is_border = move |c: char| c == ',' || is_bar(c) || c == '\t' && !is_spelled;
        let is_table = row.as_str().contains(is_border) && !text.is_empty();
        let mut fields = pieces(row, is_border).enumerate().peekable();
        while let Some((index, field)) = fields.next() {
            let before = self.cells.len();
            for word in pieces(&field, char::is_whitespace).filter(|word| !word.range.is_empty()) {
                self.add_cell(word)?;
            }
            let is_outside = index == 0 && text.starts_with(is_bar)
                || fields.peek().is_none() && (text.ends_with(is_bar) || is_spelled);
            if self.cells.len() == before && is_table && !is_outside {
                self.add_cell(field.part(field.range.start..field.range.start))?;
            }
        }
        self.end_row();
        Ok(())
    }

    fn add_cell(&mut self, word: Excerpt) -> Result<(), InputError> {
        if self.cells.len() == MAX_CELLS {
            return Err(InputError::at(
                format!("there are more cells than the limit of {MAX_CELLS}"),
                word.text,
                word.range,
            ));
        }
        self.cells.push(word.range);
        Ok(())
    }

    fn end_row(&mut self) {
        if self.cells.len() > self.row_ends.last().copied().unwrap_or(0) {
            self.row_ends.push(self.cells.len());
        }
    }

    pub fn rows(&self) -> usize {
        self.row_ends.len()
    }

    /// Makes each word a row, and each of its characters a cell.
    pub fn split_words(&mut self, text: &str) -> Result<(), InputError> {
        let words = self.cells.len();
        self.row_ends.clear();
        self.has_slash = true;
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
                return Err(InputError::at(
                    format!("there are more cells than the limit of {MAX_CELLS}"),
                    text,
                    extra.clone(),
                ));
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
        if rows < 2 || rows == self.cells.len() && !self.has_slash {
            return Ok(None);
        }
        let cells_of =
            |row: usize| row.checked_sub(1).map_or(0, |above| self.row_ends[above])..self.row_ends[row];
        if (1..rows).all(|row| cells_of(row).len() == self.row_ends[0]) {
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
