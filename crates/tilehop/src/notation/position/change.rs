//! The ways in which a candidate reading departs from the text, and how sure each is.

use std::fmt;

use crate::error::quoted;
use crate::notation::text::Excerpt;

#[derive(Clone, Debug)]
pub enum Change<'a> {
    /// A line above the position that cannot be a row is left out.
    Title(Excerpt<'a>),
    /// Another line above the position is left out, or read as its size.
    Header(Excerpt<'a>),
    /// A line below the position is left out.
    Footer(Excerpt<'a>),
    /// The first or the last field of each line is left out.
    Column { fields: Vec<Excerpt<'a>>, is_first: bool },
    /// Code around a list or a string is left out. This is its beginning.
    Code { before: String, is_list: bool },
    /// This character separates the cells.
    Separator(char),
    /// Numbers are read as integers. This is the first, and whether it can only be a program's output.
    Numbers { first: String, is_evident: bool },
    /// A gap among aligned cells is the blank.
    Gap,
}

/// How sure it is that a change leaves the board itself alone. The surest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The text shows it, so the change is made even if the result is not plain.
    Evident,
    /// What it leaves out is unlike the board's cells.
    Likely,
    /// What it leaves out has a few cells like the board's, or numbers the rows or columns.
    Possible,
    /// What it leaves out looks like more of the board. Only the user can tell.
    Doubtful,
}

/// So many of a column's fields are shown in a note.
const SHOWN_FIELDS: usize = 3;

impl<'a> Change<'a> {
    /// Where it leaves out what could be cells.
    pub fn place(&self) -> Option<Excerpt<'a>> {
        match self {
            Self::Title(line) | Self::Header(line) | Self::Footer(line) => Some(line.trimmed()),
            Self::Column { fields, .. } => fields.first().cloned(),
            _ => None,
        }
    }

    /// The part of the text that it is about, and what it takes that for.
    pub fn subject_and_meaning(&self) -> (String, &'static str) {
        let line = |line: &Excerpt| quoted(line.as_str().trim().trim_end_matches([',', ';']));
        match self {
            Self::Title(title) => (line(title), "a title"),
            Self::Header(header) => (format!("the line {}", line(header)), "a header row"),
            Self::Footer(footer) => (format!("the line {}", line(footer)), "a footer"),
            Self::Column { fields, is_first } => {
                let shown: Vec<String> = fields.iter().take(SHOWN_FIELDS).map(line).collect();
                let more = if fields.len() > SHOWN_FIELDS { "..." } else { "" };
                match (&shown[..], is_first) {
                    ([only], _) => (only.clone(), "a label"),
                    (_, true) => (format!("the first column ({}{more})", shown.join(", ")), "row labels"),
                    (_, false) => (format!("the last column ({}{more})", shown.join(", ")), "remarks"),
                }
            }
            Self::Code { before, .. } => (quoted(before), "code around the position"),
            Self::Separator(mark) => (quoted(mark), "a separator between cells"),
            Self::Numbers { first, .. } if first.starts_with("0x") => (quoted(first), "hexadecimal"),
            Self::Numbers { first, .. } => (format!("a number such as {}", quoted(first)), "an integer"),
            Self::Gap => ("the gap between the cells".into(), "the blank"),
        }
    }
}

/// The clause of a note that tells the user of it.
impl fmt::Display for Change<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (subject, meaning) = self.subject_and_meaning();
        let is_left_out = self.place().is_some() || matches!(self, Self::Code { .. });
        write!(f, "{subject} is taken as {meaning}{}", if is_left_out { " and left out" } else { "" })
    }
}
