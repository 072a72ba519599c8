//! Why a file is no batch, or a record no puzzle.

use derive_more::Display;

use crate::error::note::ColumnUse;
use crate::error::words::{Word, counted};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum BatchFault {
    #[display("line {line}, {text}, may be a header or a puzzle")]
    HeaderOrPuzzle { line: u64, text: Word },
    #[display("line {line}, {text}, holds more than a puzzle, and no header says what the rest is")]
    NoHeader { line: u64, text: Word },
    #[display("no header names a column `moves`")]
    NoMovesHeader,
    #[display("line {line}, {text}, may give the size of the boards below it")]
    SizeLine { line: u64, text: Word },
    #[display("a board is headed as a goal")]
    HeadedGoal,
    #[display("this is part of a JSON text, which is read only where nothing but comments is above it")]
    JsonEntry,
    #[display("{text} may be the rows of a board, or counts")]
    RowsOrCounts { text: Word },
    #[display("two boards in one list may be two puzzles, or a start and a goal")]
    PairsOrPuzzles,
    #[display(
        "this is a second table, and one of the two has settings for all its rows; keep each in a file of its own"
    )]
    SecondTable,
    #[display("the line is over the limit of {mebibytes} MiB")]
    LongLine { mebibytes: usize },
    #[display("some of its bytes could not be decoded")]
    Undecoded,
    #[display("the header has {}, but this row has {has}", counted(*needs, "field"))]
    FieldCount { has: usize, needs: usize },
    #[display("there is no column `start`, and no names such as `c1` to `c9` for the cells")]
    NoStartColumn,
    #[display("there is no column `start`; add one, or give the START that all the rows share")]
    NoStartForGames,
    #[display("the object has no key `start`; to give the token on each named cell, give a graph too")]
    NoStartKey,

    #[display("the columns {first} and {second} could both hold the {role}")]
    TwoColumns { first: Word, second: Word, role: ColumnUse },
    #[display("the column {name} holds a position with the tokens of the start")]
    UnreadGoal { name: Word },
    #[display(
        "the names of the columns, from {first} on, look like a puzzle; if they are one, read the table without a header"
    )]
    NamesArePuzzle { first: Word },
    #[display("the column {name} describes a board, but a graph is read only from the options")]
    GraphColumn { name: Word },
    #[display("the column {name} describes a puzzle, and the arguments give one too; drop one of them")]
    GivenTwice { name: Word },
    #[display("the row has a board of its own, and the options give a graph or a map; drop one of them")]
    TwoBoards,
    #[display("the column {name} is given twice")]
    RepeatedColumn { name: Word },
    #[display("its {name} is given as {stated}, but the position is {rows}x{columns} (rows x columns)")]
    OtherSize { name: &'static str, stated: usize, rows: usize, columns: usize },
}
