//! Users' own words, made harmless to a terminal and short enough for a message.

use std::fmt::{self, Display, Formatter};

use super::wording::{Say, Wording};

/// How many characters are kept of a word, and of a line on either side of a fault.
pub const CONTEXT: usize = 40;
/// The canonical form of a 7x7 board has fewer characters than this, and that of a larger one would fill a screen.
const MAX_SHOWN_POSITION: usize = 160;

/// Whether `c` could give a terminal a command, or reorder the text around it: a C0, C1 or bidirectional control.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text with its control characters replaced.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

/// What stands for `c` in an excerpt, where each character must keep its column.
pub fn visible(c: char) -> char {
    match c {
        '\t' => ' ',
        _ if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// Some of the user's text, of which only the beginning is kept. A message shows it in backticks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word(String);

impl Word {
    /// The beginning of `text`.
    pub fn new(text: impl Display) -> Self {
        Self::of_length(&text.to_string(), CONTEXT)
    }

    /// A position in the canonical form, of which more is kept than of a word.
    pub fn of_position(position: impl Display) -> Self {
        Self::of_length(&position.to_string(), MAX_SHOWN_POSITION)
    }

    fn of_length(text: &str, length: usize) -> Self {
        let mut shown: String = text.chars().take(length).map(visible).collect();
        if text.chars().nth(length).is_some() {
            shown.push_str("...");
        }
        Self(shown)
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// The word as an argument that a shell passes on unchanged.
    pub(super) fn as_argument(&self) -> String {
        if self.0.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) {
            self.0.clone()
        } else if self.0.contains(['"', '$', '`', '\\', '!']) {
            format!("'{}'", self.0.replace('\'', "'\\''"))
        } else {
            format!("\"{}\"", self.0)
        }
    }

    /// The word as a string of Python or JavaScript.
    pub(super) fn as_string_literal(&self) -> String {
        format!("\"{}\"", self.0.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

impl Say for Word {
    fn say(&self, _: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.0)
    }
}
