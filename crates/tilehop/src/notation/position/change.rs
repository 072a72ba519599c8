//! The ways in which a candidate reading departs from the text, and how sure each is.

use crate::error::{Departure, Word};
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

    /// The change as the user is told of it.
    pub fn departure(&self) -> Departure {
        match self {
            Self::Title(line) => Departure::Title { line: line.shown() },
            Self::Header(line) => Departure::Header { line: line.shown() },
            Self::Footer(line) => Departure::Footer { line: line.shown() },
            Self::Column { fields, .. } if fields.len() == 1 => Departure::Label { word: fields[0].shown() },
            Self::Column { fields, is_first } => {
                let fields = fields.iter().take(SHOWN_FIELDS).map(Excerpt::shown).collect();
                if *is_first { Departure::RowLabels { fields } } else { Departure::Remarks { fields } }
            }
            Self::Code { before, .. } => Departure::Code { before: Word::new(before) },
            Self::Separator(mark) => Departure::Separator { mark: Word::new(mark) },
            Self::Numbers { first, .. } if first.starts_with("0x") => {
                Departure::Hexadecimal { first: Word::new(first) }
            }
            Self::Numbers { first, .. } => Departure::Integers { first: Word::new(first) },
            Self::Gap => Departure::Gap,
        }
    }
}
