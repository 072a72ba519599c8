//! The ways in which a candidate reading departs from the text, and how sure each is.

use std::fmt;

use crate::error::quoted;
use crate::notation::text::Excerpt;

#[derive(Clone, Debug)]
pub enum TextChange<'a> {
    /// A line above the position that cannot be a row is left out.
    Title(Excerpt<'a>),
    /// Another line above the position is left out, or read as its size.
    Header(Excerpt<'a>),
    /// A line below the position is left out.
    Footer(Excerpt<'a>),
    /// The first or the last field of each line is left out.
    Column { fields: Vec<Excerpt<'a>>, is_first: bool },
    /// Code around a list or a string is left out. `before` is the code that precedes the position.
    Code { before: String, is_list: bool },
    /// This character separates the cells.
    Separator(char),
    /// Numbers are read as integers. `first` is one as written, and is evident if only a program writes so.
    Numbers { first: String, is_evident: bool },
    /// A gap among aligned cells is the blank.
    Gap,
}

/// How sure it is that a change leaves the board itself alone. The surest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// The text shows that the change is right, so it is made even if the result is not plain.
    Evident,
    /// What the change leaves out is unlike the board's cells.
    Likely,
    /// What the change leaves out has a few cells like the board's, or numbers the rows or columns.
    Possible,
    /// What the change leaves out looks like more of the board. Only the user can tell.
    Doubtful,
}

/// A note shows this many of a column's fields, which is enough to recognise the column.
const SHOWN_FIELDS: usize = 3;

impl<'a> TextChange<'a> {
    /// The line that the change leaves out, if that is above the position.
    pub fn line_above(&self) -> Option<&Excerpt<'a>> {
        if let Self::Title(line) | Self::Header(line) = self { Some(line) } else { None }
    }

    /// Where the change leaves out what could be cells.
    pub fn place(&self) -> Option<Excerpt<'a>> {
        match self {
            Self::Title(line) | Self::Header(line) | Self::Footer(line) => Some(line.trimmed()),
            Self::Column { fields, .. } => fields.first().cloned(),
            _ => None,
        }
    }

    /// The part of the text that the change is about, and what that part is taken for.
    pub fn subject_and_meaning(&self) -> (String, &'static str) {
        let line = |line: &Excerpt| quoted(line.trim().trim_end_matches([',', ';']));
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

/// Writes the clause of a note that tells the user of the change.
impl fmt::Display for TextChange<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (subject, meaning) = self.subject_and_meaning();
        let is_left_out = self.place().is_some() || matches!(self, Self::Code { .. });
        write!(f, "{subject} is taken as {meaning}{}", if is_left_out { " and left out" } else { "" })
    }
}
