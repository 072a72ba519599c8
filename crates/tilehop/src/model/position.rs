//! A position: what stands on each cell.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use crate::error::{InputError, quoted};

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
    /// The label spelled `word`. Leading zeros do not count: `07` is `7`.
    ///
    /// A label cannot be `.`, `@` or `?`, nor hold anything that separates cells.
    pub fn new(word: &str) -> Result<Self, InputError> {
        if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
            let spelled = |_| Self(Spelling::Word(word.trim_start_matches('0').into()));
            return Ok(word.parse::<u32>().map_or_else(spelled, Self::from));
        }
        if matches!(word, "" | "." | "@" | "?") || word.contains(|c: char| c.is_control() || is_separator(c))
        {
            return Err(InputError::new(format!("{} cannot be a token's label", quoted(word))));
        }
        Ok(Self(Spelling::Word(word.into())))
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
    fn looks_blank(&self) -> bool {
        self.number() == Some(0) || matches!(self.word(), Some("_" | "*" | "-1" | "x" | "X"))
    }
}

/// Whether `c` ends a cell in a position's text.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '/' | '|' | '\u{2500}'..='\u{257f}')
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
        let (a, b) = (self.to_string(), other.to_string());
        natural_key(&a).cmp(natural_key(&b)).then_with(|| a.cmp(&b))
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Runs of digits, ordered by value, before runs of anything else, ordered without case.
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

/// What stands on one cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// An empty cell.
    Blank,
    /// A token.
    Token(Label),
    /// A cell that takes no part, written `@`.
    Wall,
    /// In a goal, any token or a blank, written `?`.
    Any,
}

impl Content {
    /// The token's label, if this is a token.
    #[inline]
    pub fn label(&self) -> Option<&Label> {
        match self {
            Self::Token(label) => Some(label),
            _ => None,
        }
    }
}

/// Writes a blank as `.`.
impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Blank => f.pad("."),
            Self::Token(label) => label.fmt(f),
            Self::Wall => f.pad("@"),
            Self::Any => f.pad("?"),
        }
    }
}

/// The contents of a board's cells, in the order of the cells.
///
/// It displays in the canonical form, `1 2 3/4 5 6/7 8 0`.
#[derive(Clone, Debug)]
pub struct Position {
    cells: Vec<Content>,
    /// Where rows end in the canonical form. It is no part of the position's identity.
    columns: Option<usize>,
}

impl Position {
    /// A position with these contents.
    pub fn new(cells: Vec<Content>) -> Self {
        Self { cells, columns: None }
    }

    /// A position of numbered tokens, in which 0 is a blank.
    pub fn from_numbers(numbers: &[u32]) -> Self {
        Self::new(
            numbers.iter().map(|&n| if n == 0 { Content::Blank } else { Content::Token(n.into()) }).collect(),
        )
    }

    /// What stands on each cell.
    pub fn cells(&self) -> &[Content] {
        &self.cells
    }

    pub(crate) fn in_rows_of(self, columns: Option<usize>) -> Self {
        Self { columns, ..self }
    }

    #[inline]
    pub(crate) fn cells_mut(&mut self) -> &mut [Content] {
        &mut self.cells
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.cells == other.cells
    }
}

impl Eq for Position {}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dotted = self.cells.iter().filter_map(Content::label).any(Label::looks_blank);
        for (cell, content) in self.cells.iter().enumerate() {
            if cell > 0 {
                f.write_str(if self.columns.is_some_and(|columns| cell % columns == 0) { "/" } else { " " })?;
            }
            match content {
                Content::Blank if !dotted => f.write_str("0")?,
                _ => write!(f, "{content}")?,
            }
        }
        Ok(())
    }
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

    #[test]
    fn a_token_spelled_like_a_blank_makes_the_blank_a_dot() {
        let token = |word| Content::Token(Label::new(word).unwrap());
        assert_eq!(Position::new(vec![token("x"), Content::Blank]).to_string(), "x .");
        assert_eq!(Position::from_numbers(&[1, 2, 3, 0]).in_rows_of(Some(2)).to_string(), "1 2/3 0");
    }
}
