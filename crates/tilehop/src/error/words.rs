//! The user's words, and numbers, as messages show them.

use std::fmt;

use derive_more::Display;

/// How many characters are kept of a word, and of a line on either side of a fault.
pub(super) const CONTEXT: usize = 40;
/// The canonical form of a 7x7 board has fewer characters than this, and that of a larger one would fill a screen.
const MAX_SHOWN_POSITION: usize = 160;

/// Whether `c` could give a terminal a command, or reorder the text around it: a C0, C1 or bidirectional control.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(super) fn visible(c: char) -> char {
    match c {
        '\t' => ' ',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// Some of the user's text, of which only the beginning is kept. It displays in backticks, and is harmless to a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Display)]
#[display("`{_0}`")]
pub(crate) struct Word(String);

impl Word {
    pub fn new(text: impl fmt::Display) -> Self {
        Self::of_length(&text.to_string(), CONTEXT)
    }

    /// A position in the canonical form, of which more is kept than of a word.
    pub fn of_position(position: impl fmt::Display) -> Self {
        Self::of_length(&position.to_string(), MAX_SHOWN_POSITION)
    }

    fn of_length(text: &str, length: usize) -> Self {
        let mut shown: String = text.chars().take(length).map(visible).collect();
        if text.chars().nth(length).is_some() {
            shown.push_str("...");
        }
        Self(shown)
    }

    /// The word as an argument that a shell passes on unchanged.
    pub fn as_argument(&self) -> String {
        if self.0.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) {
            self.0.clone()
        } else if self.0.contains(['"', '$', '`', '\\', '!']) {
            format!("'{}'", self.0.replace('\'', "'\\''"))
        } else {
            format!("\"{}\"", self.0)
        }
    }
}

/// A user's word as it appears in a message.
pub(crate) fn quoted(word: impl fmt::Display) -> String {
    Word::new(word).to_string()
}

/// `items` with commas between them.
pub(super) fn listed(items: &[impl fmt::Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

/// A part of the input.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum Subject {
    #[display("the start")]
    Start,
    #[display("the goal")]
    Goal,
    #[display("the board")]
    Board,
    #[display("as a start and a goal")]
    Pair,
    #[display("the first position")]
    FirstPosition,
    #[display("the left board")]
    LeftBoard,
    #[display("the right board")]
    RightBoard,
    #[display("the column {_0}")]
    Column(Word),
}

/// A cell as the user knows it. Rows and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum CellPlace {
    #[display("row {row}, column {column}")]
    InRows { row: usize, column: usize },
    #[display("cell {name}")]
    Named { name: String },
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
