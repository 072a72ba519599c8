//! What the reader says of a text that it accepts. A note reports only what is certain, such as a header that was left
//! out. Whatever may be wrong is a [`Fault`](super::Fault).

use derive_more::Display;

use super::remedy::{Remedies, Remedy};
use super::words::{Word, counted, listed};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum Note {
    #[display("{}{}", clauses(departures), Remedies(remedy.as_slice()))]
    Departures { departures: Vec<Departure>, remedy: Option<Remedy> },
    #[display("no cell is marked blank, so {number} is taken as the blank")]
    LastNumberIsBlank { number: u32 },
    #[display("no cell is marked blank, so {mark} is taken as the blank")]
    MarkIsBlank { mark: Word },
    #[display("the text is taken as two boards side by side, a start and a goal")]
    SideBySide,
    #[display("the goal is taken to come first, because of {heading}")]
    GoalFirst { heading: Word },
    #[display("the goal: {_0}")]
    OfGoal(Box<Note>),

    #[display("line {line}, {text}, is taken as a title and left out")]
    TitleLine { line: u64, text: Word },
    #[display("line {line}, {text}, is taken as a header and left out")]
    HeaderLine { line: u64, text: Word },
    #[display("line {line}, {text}, is taken to count the puzzles or to give their size")]
    CountLine { line: u64, text: Word },
    #[display("the first line counts {}, but the batch has {found}", counted(*announced, "puzzle"))]
    Miscount { announced: u64, found: u64 },
    #[display("the number that begins each line is taken as its puzzle's id")]
    NumberedLines,
    #[display("each block of lines is taken as one board")]
    Blocks,
    #[display("every {rows} rows are taken as one board")]
    BlocksOfRows { rows: usize },
    #[display("the column {name} is taken to hold the {role}")]
    ColumnHolds { name: Word, role: ColumnUse },
    #[display("the columns {first} to {last} are taken to hold the cells of the {role}")]
    ColumnsHoldCells { first: Word, last: Word, role: ColumnUse },
    #[display("these columns are left out: {}", listed(names))]
    ColumnsLeftOut { names: Vec<Word> },
    #[display("these keys are left out: {}", listed(names))]
    KeysLeftOut { names: Vec<Word> },
    #[display("the column {name} is left out; the moves were not checked, as `tilehop review --batch` would")]
    MovesLeftOut { name: Word },

    #[display("the line {line} is taken as a heading and left out")]
    GraphHeading { line: Word },
    #[display("the edges are read from the columns {first} and {second}")]
    EdgeColumns { first: Word, second: Word },
    #[display("the line {line} has one end only, so it names a cell and is no edge")]
    LoneEnd { line: Word },
    #[display("the first line, `{cells}`, is taken to count the cells")]
    CellCount { cells: usize },
    #[display("the first numbers, {cells} and {edges}, are taken to count the cells and the edges")]
    CellAndEdgeCounts { cells: usize, edges: usize },
    #[display("some of the cells that are counted have no edge")]
    CellsWithoutEdges,
    #[display("a number such as {name} is read without its leading zeros; put names in quotes to keep them")]
    LeadingZeros { name: Word },
    #[display("the third number of each line is taken as a weight")]
    ThirdNumberIsWeight,
    #[display("the lines are taken as an adjacency matrix")]
    Matrix,
}

impl Note {
    /// Whether this says what `other` does, whatever each advises.
    pub fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Departures { departures, .. }, Self::Departures { departures: others, .. }) => {
                departures == others
            }
            _ => self == other,
        }
    }
}

/// What a column is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub(crate) enum ColumnUse {
    #[display("starts")]
    Start,
    #[display("goals")]
    Goal,
    #[display("moves")]
    Moves,
}

/// A way in which a reading departs from the text as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    Size {
        line: Word,
    },
    Title {
        line: Word,
    },
    Header {
        line: Word,
    },
    Footer {
        line: Word,
    },
    Label {
        word: Word,
    },
    /// `fields` are the first few of the column.
    RowLabels {
        fields: Vec<Word>,
    },
    Remarks {
        fields: Vec<Word>,
    },
    Code {
        before: Word,
    },
    Separator {
        mark: Word,
    },
    Hexadecimal {
        first: Word,
    },
    Integers {
        first: Word,
    },
    Gap,
}

impl Departure {
    /// The part of the text that it is about.
    pub(super) fn subject(&self) -> String {
        match self {
            Self::Size { line: word }
            | Self::Title { line: word }
            | Self::Label { word }
            | Self::Code { before: word }
            | Self::Separator { mark: word }
            | Self::Hexadecimal { first: word } => word.to_string(),
            Self::Header { line } | Self::Footer { line } => format!("the line {line}"),
            Self::RowLabels { fields } => format!("the first column ({})", listed(fields)),
            Self::Remarks { fields } => format!("the last column ({})", listed(fields)),
            Self::Integers { first } => format!("a number such as {first}"),
            Self::Gap => "the gap between the cells".into(),
        }
    }

    /// What that part is taken for.
    pub(super) fn meaning(&self) -> &'static str {
        match self {
            Self::Size { .. } => "the size",
            Self::Title { .. } => "a title",
            Self::Header { .. } => "a header row",
            Self::Footer { .. } => "a footer",
            Self::Label { .. } => "a label",
            Self::RowLabels { .. } => "row labels",
            Self::Remarks { .. } => "remarks",
            Self::Code { .. } => "code around the position",
            Self::Separator { .. } => "a separator between cells",
            Self::Hexadecimal { .. } => "hexadecimal",
            Self::Integers { .. } => "an integer",
            Self::Gap => "the blank",
        }
    }

    fn leaves_out(&self) -> bool {
        use Departure::{Gap, Hexadecimal, Integers, Separator, Size};
        !matches!(self, Size { .. } | Separator { .. } | Hexadecimal { .. } | Integers { .. } | Gap)
    }
}

fn clauses(departures: &[Departure]) -> String {
    let clause = |departure: &Departure| {
        let ending = if departure.leaves_out() { " and left out" } else { "" };
        format!("{} is taken as {}{ending}", departure.subject(), departure.meaning())
    };
    departures.iter().map(clause).collect::<Vec<_>>().join("; ")
}
