//! What can go wrong, as opposed to what a search can find out.

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

/// A failure of the [`Solver`](crate::Solver). An unsolvable puzzle or a spent limit is an
/// [`Answer`](crate::Answer), not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cache folder could not be read or written, in an operation whose purpose is the cache.
    #[error("cannot use {}: {cause}", path.display())]
    #[non_exhaustive]
    Cache {
        /// The file or folder at fault.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A checkpoint is damaged, is for another puzzle, or cannot be read or written.
    #[error("cannot use the checkpoint {}: {cause}", path.display())]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The [`Workers`](crate::Workers) failed, or what passed between them and the proof is unusable.
    #[error("the workers failed: {0}")]
    Workers(String),
    /// The request cannot be met on this board or within these limits.
    #[error("{0}")]
    Refused(String),
    /// A limit cut short work that has no partial result.
    #[error("{0}")]
    Stopped(crate::Limit),
    /// A result failed its own check. This is a bug in tilehop; no answer is given in its place.
    #[error("internal error, please report it with the puzzle: {0}")]
    Internal(String),
}

impl From<crate::Limit> for Error {
    fn from(limit: crate::Limit) -> Self {
        Self::Stopped(limit)
    }
}

/// Input that does not describe a board, a position or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    message: String,
    place: Option<Box<Place>>,
    /// Whether the text has more than one line, so that a place needs its line.
    has_lines: bool,
}

/// Where in a text an [`InputError`] lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The line, or the part of a long line around the fault, with control characters replaced.
    pub excerpt: String,
    /// The bytes of `excerpt` that are at fault.
    pub span: Range<usize>,
}

/// How many characters of a line are kept on either side of a fault.
const CONTEXT: usize = 40;

impl InputError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), place: None, has_lines: false }
    }

    /// An error that points at the characters that hold the bytes `span` of `text`.
    pub(crate) fn at(message: impl Into<String>, text: &str, span: Range<usize>) -> Self {
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let line_start = text[..span.start].rfind(['\r', '\n']).map_or(0, |at| at + 1);
        let line_end = text[span.start..].find(['\r', '\n']).map_or(text.len(), |at| span.start + at);
        let fault_end = span.end.clamp(span.start, line_end);
        let before = &text[line_start..span.start];
        let column = before.chars().count() + 1;
        let mut excerpt: String =
            before.chars().skip(column.saturating_sub(CONTEXT + 1)).map(visible).collect();
        let start = excerpt.len();
        excerpt.extend(text[span.start..fault_end].chars().take(CONTEXT).map(visible));
        let end = excerpt.len();
        if text[span.start..fault_end].chars().nth(CONTEXT).is_none() {
            excerpt.extend(text[fault_end..line_end].chars().take(CONTEXT).map(visible));
        }
        let above = &text[..line_start];
        let line = above.matches(['\r', '\n']).count() - above.matches("\r\n").count() + 1;
        Self {
            message: message.into(),
            place: Some(Box::new(Place { line, column, excerpt, span: start..end })),
            has_lines: line > 1 || !text[line_end..].trim_start().is_empty(),
        }
    }

    /// Names the thing that was being read, such as "the goal".
    pub(crate) fn within(mut self, subject: &str) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    /// Adds what the user might do about it.
    pub(crate) fn advising(mut self, advice: &str) -> Self {
        self.message = format!("{}; {advice}", self.message);
        self
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place, where the fault has one.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_deref()
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place() {
            Some(Place { column, .. }) if !self.has_lines => write!(f, "{} (column {column})", self.message),
            Some(Place { line, column, .. }) => write!(f, "{} (line {line}, column {column})", self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for InputError {}

/// Whether `c` could give a terminal a command, or reorder the text around it: a C0, C1 or bidirectional control.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn visible(c: char) -> char {
    match c {
        '\t' => ' ',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// A user's word as it appears in a message: in backticks, short, and harmless to a terminal.
pub(crate) fn quoted(word: impl fmt::Display) -> String {
    let word = word.to_string();
    let shown: String = word.chars().take(CONTEXT).map(visible).collect();
    format!("`{shown}{}`", if word.chars().nth(CONTEXT).is_some() { "..." } else { "" })
}

/// "1 cell", "2 cells".
pub(crate) fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}

/// "181,440", or "about 7.8e24" for a count that is too large to be exact.
pub(crate) fn grouped(count: f64) -> String {
    if count >= 1e15 {
        return if count.is_finite() { format!("about {count:.1e}") } else { "more than 1e300".into() };
    }
    let digits = format!("{count:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "5.2 GiB", with the tenths rounded by `round`.
pub(crate) fn in_bytes(bytes: f64, round: fn(f64) -> f64) -> String {
    let mut units = ["KiB", "MiB", "GiB", "TiB"]
        .into_iter()
        .zip(1..)
        .map(|(unit, power)| (unit, bytes / 1024f64.powi(power)));
    match units.find(|&(unit, amount)| amount < if unit == "TiB" { 1e3 } else { 1024.0 }) {
        Some((unit, amount)) => format!("{:.1} {unit}", round(amount * 10.0) / 10.0),
        None => format!("{} bytes", grouped(bytes)),
    }
}
