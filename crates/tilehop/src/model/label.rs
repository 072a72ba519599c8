//! A token's name. `Label::new` is in the notation's lexer, which knows what a name cannot hold.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// A token's name. Tokens with equal labels are interchangeable.
///
/// Labels sort naturally: numbers by value, and `t2` before `t10`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label(Spelling);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Spelling {
    Number(u32),
    Word(Arc<str>),
}

impl Label {
    /// The caller has checked that `word` is no `u32`, and that the notation allows it as a label.
    pub(crate) fn of_word(word: &str) -> Self {
        Self(Spelling::Word(word.into()))
    }

    #[inline]
    pub(crate) fn number(&self) -> Option<u32> {
        match self.0 {
            Spelling::Number(number) => Some(number),
            Spelling::Word(_) => None,
        }
    }

    #[inline]
    pub(crate) fn word(&self) -> Option<&str> {
        match &self.0 {
            Spelling::Number(_) => None,
            Spelling::Word(word) => Some(word),
        }
    }

    /// Whether a reader could take this token for a blank, unless the blank is written `.`.
    pub(super) fn looks_blank(&self) -> bool {
        self.number() == Some(0) || matches!(self.word(), Some("_" | "*" | "-1" | "x" | "X"))
    }
}

impl From<u32> for Label {
    #[inline]
    fn from(number: u32) -> Self {
        Self(Spelling::Number(number))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Spelling::Number(number) => number.fmt(f),
            Spelling::Word(word) => word.fmt(f),
        }
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some(a), Some(b)) = (self.number(), other.number()) {
            return a.cmp(&b);
        }
        let a = self.to_string();
        let b = other.to_string();
        natural_key(&a).cmp(natural_key(&b)).then_with(|| a.cmp(&b))
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The sort key of `word`. Runs of digits sort by value, and before other runs, which sort without case.
fn natural_key(word: &str) -> impl Iterator<Item = (bool, usize, Vec<u8>)> + '_ {
    word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|run| {
        if run[0].is_ascii_digit() {
            let digits: Vec<u8> = run.iter().copied().skip_while(|&digit| digit == b'0').collect();
            (false, digits.len(), digits)
        } else {
            (true, 0, run.to_ascii_lowercase())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_sort_naturally() {
        let words = ["2", "10", "99999999999", "a", "B", "t2", "t10", "t10b"];
        let labels: Vec<Label> = words.iter().map(|word| Label::new(word).unwrap()).collect();
        assert!(labels.is_sorted_by(|a, b| a < b));
        assert_eq!(Label::new("007").unwrap(), Label::from(7));
    }
}
