//! Parts of a text, and its lines.

use std::ops::{Deref, Range};

use super::lexer::{MAX_DEPTH, is_bar, is_line_end};
use crate::error::{Fault, InputError, TextFault, Word};

/// Some bytes of a text, which can be used as a `str`. Errors point into the whole text.
#[derive(Clone, Debug, Default)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    pub range: Range<usize>,
}

impl<'a> Excerpt<'a> {
    pub fn whole(text: &'a str) -> Self {
        Self { text, range: 0..text.len() }
    }

    /// Other bytes of the same text.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self { text: self.text, range }
    }

    /// The excerpt of `piece`, which is a slice of the text.
    pub fn of(&self, piece: &str) -> Self {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        self.part(start..start + piece.len())
    }

    /// What is left from the text's byte `start` on.
    pub fn from(&self, start: usize) -> Self {
        self.part(start..self.range.end)
    }

    /// The first `bytes` of the excerpt.
    pub fn head(&self, bytes: usize) -> Self {
        self.part(self.range.start..self.range.start + bytes)
    }

    pub fn as_str(&self) -> &'a str {
        &self.text[self.range.clone()]
    }

    pub fn trimmed(&self) -> Self {
        self.of(self.as_str().trim())
    }

    pub fn error(&self, fault: impl Into<Fault>) -> InputError {
        InputError::new(fault).placed(self.text, self.range.clone())
    }

    /// The excerpt as a message shows it. A spreadsheet's padding is left out.
    pub fn shown(&self) -> Word {
        Word::new(self.trim().trim_end_matches([',', ';']))
    }

    /// The error for a bracket that is one too many.
    pub fn too_deep(&self) -> InputError {
        self.error(TextFault::TooDeep { limit: MAX_DEPTH })
    }

    /// The error for a bracket or a quote that has no partner.
    pub fn never_closed(&self) -> InputError {
        self.error(TextFault::NeverClosed { mark: Word::new(self.as_str()) })
    }

    /// Where the line ends on which this excerpt ends, after any comment.
    pub fn end_of_line(&self) -> usize {
        self.text[self.range.end..].find(is_line_end).map_or(self.text.len(), |at| self.range.end + at)
    }

    /// The ranges between the characters that `splits` picks.
    #[inline]
    pub fn pieces<F: Fn(char) -> bool>(
        &self,
        splits: F,
    ) -> impl DoubleEndedIterator<Item = Self> + use<'a, F> {
        let whole = self.clone();
        self.as_str().split(splits).map(move |piece| whole.of(piece))
    }

    /// The [`Self::pieces`] that are not empty.
    pub fn words<F: Fn(char) -> bool>(&self, splits: F) -> impl Iterator<Item = Self> + use<'a, F> {
        self.pieces(splits).filter(|word| !word.is_empty())
    }

    /// The place of each `mark` in the excerpt.
    pub fn places_of(&self, mark: char) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let whole = self.clone();
        self.as_str().matches(mark).map(move |found| whole.of(found).range)
    }

    /// The lines that say anything, without their comments. A Markdown fence says nothing, nor does the
    /// `sep=;` that tells a spreadsheet its separator.
    pub fn content_lines(&self) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let lines = self.pieces(is_line_end).filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(|line| line.head(line.find('#').unwrap_or(line.len()))).filter(|line| {
            !matches!(line.trim().trim_matches('"'), "" | "sep=" | "sep=," | "sep=;" | "sep=|")
                && !line.trim().starts_with("```")
        })
    }

    /// The [`Self::content_lines`] that are neither a table's rules nor a spreadsheet's empty rows.
    pub fn filled_lines(&self) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let is_empty = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
        self.content_lines().filter(move |line| !is_empty(line) && !is_rule(line))
    }
}

impl Deref for Excerpt<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

/// Gives an error its place.
pub trait At<T> {
    fn at(self, place: &Excerpt) -> Result<T, InputError>;
}

impl<T> At<T> for Result<T, InputError> {
    fn at(self, place: &Excerpt) -> Result<T, InputError> {
        self.map_err(|error| error.placed(place.text, place.range.clone()))
    }
}

/// Whether `line` is a horizontal rule of a Markdown or box-drawn table.
pub fn is_rule(line: &str) -> bool {
    let is_drawn = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    line.chars().all(|c| c.is_whitespace() || is_drawn(c) || "-=+:|".contains(c))
        && (line.contains("--")
            || line.contains("==")
            || line.contains("+-+")
            || line.contains(|c| is_drawn(c) && !is_bar(c))
            || line.contains('|') && line.contains('-'))
}
