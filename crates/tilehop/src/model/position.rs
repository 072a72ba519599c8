//! A position: what stands on each cell.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::Label;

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
/// It displays in the canonical form, `1 2 3/4 5 6/7 8 0`, and parses from that or any other that the notation has.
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

    /// The way back from [`Self::from_numbers`], if every cell is a blank or a token whose label is a number from 1 up.
    ///
    /// ```
    /// let position: tilehop::Position = "1 2/. 3".parse()?;
    /// assert_eq!(position.to_numbers(), Some(vec![1, 2, 0, 3]));
    /// # Ok::<(), tilehop::InputError>(())
    /// ```
    pub fn to_numbers(&self) -> Option<Vec<u32>> {
        let number = |content: &Content| match content {
            Content::Blank => Some(0),
            _ => content.label()?.number().filter(|&number| number > 0),
        };
        self.cells.iter().map(number).collect()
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

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cells.hash(state);
    }
}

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
    fn a_token_spelled_like_a_blank_makes_the_blank_a_dot() {
        let token = |word| Content::Token(Label::new(word).unwrap());
        assert_eq!(Position::new(vec![token("x"), Content::Blank]).to_string(), "x .");
        assert_eq!(Position::from_numbers(&[1, 2, 3, 0]).in_rows_of(Some(2)).to_string(), "1 2/3 0");
    }
}
