//! Parts of a text, and its lines.

use std::ops::Range;

use super::lexer::{MAX_DEPTH, is_bar};
use crate::error::InputError;

/// Some bytes of a text. Errors point into the whole text.
#[derive(Clone, Debug)]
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

    pub fn as_str(&self) -> &'a str {
        &self.text[self.range.clone()]
    }

    pub fn trimmed(&self) -> Self {
        self.of(self.as_str().trim())
    }

    pub fn error(&self, message: impl Into<String>) -> InputError {
        InputError::at(message, self.text, self.range.clone())
    }

    /// The error for a bracket that is one too many.
    pub fn too_deep(&self) -> InputError {
        self.error(format!("brackets are nested deeper than the limit of {MAX_DEPTH}"))
    }

    /// Where the line ends on which this excerpt ends, after any comment.
    pub fn end_of_line(&self) -> usize {
        self.text[self.range.end..].find(['\n', '\r']).map_or(self.text.len(), |at| self.range.end + at)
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

    /// The lines that say anything, without their comments. A Markdown fence says nothing, nor does the
    /// `sep=;` that tells a spreadsheet its separator.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let lines = self
            .pieces(|c| c == '\n' || c == '\r')
            .filter(|line| !line.range.is_empty() && !line.as_str().starts_with('#'));
        lines.map(|line| line.of(line.as_str().split('#').next().unwrap_or(line.as_str()))).filter(|line| {
            let text = line.as_str().trim();
            !matches!(text.trim_matches('"'), "" | "sep=" | "sep=," | "sep=;" | "sep=|")
                && !text.starts_with("```")
        })
    }

    /// Those of [`Self::lines`] that are neither a table's rules nor a spreadsheet's empty rows.
    pub fn filled_lines(&self) -> impl DoubleEndedIterator<Item = Self> + use<'a> {
        let is_empty = |line: &str| line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
        self.lines().filter(move |line| !is_empty(line.as_str()) && !is_rule(line.as_str()))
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
