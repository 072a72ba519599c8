//! The ways to write a blank.

/// The spellings of a blank. The first that occurs is the blank, and the others are tokens.
pub const BLANKS: [&str; 8] = [".", "_", "*", "-1", "x", "X", "0", "空"];
/// These are the indexes of `x`, `X` and `0` in [`BLANKS`].
pub const LOWER_X: usize = 4;
pub const UPPER_X: usize = 5;
pub const ZERO: usize = 6;

/// What the options say about a position's text.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    /// The number of cells.
    pub cells: Option<usize>,
    pub blank: Option<&'a str>,
}

/// The place of `word` in [`BLANKS`].
#[inline]
pub fn blank_rank(word: &str) -> Option<usize> {
    match word.as_bytes() {
        [b'1'..=b'9', ..] | [] => None,
        [b'0', rest @ ..] => rest.iter().all(|&digit| digit == b'0').then_some(ZERO),
        _ => BLANKS.iter().position(|&blank| blank == word),
    }
}

impl Hints<'_> {
    /// Whether `word` could stand for a blank.
    #[inline]
    pub fn is_blank(self, word: &str) -> bool {
        blank_rank(word).is_some() || Some(word) == self.blank
    }

    /// Whether one of the characters of `word` could stand for a blank, or is a goal's `?`.
    pub fn holds_blank(self, word: &str) -> bool {
        word.matches(|_| true).any(|character| self.is_blank(character) || character == "?")
    }
}
