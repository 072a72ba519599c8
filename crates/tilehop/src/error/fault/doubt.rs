//! Why a text that can be read as a puzzle may not mean that puzzle. A field `read` has the cells as they were read, in
//! the canonical form.

use derive_more::Display;

use crate::error::note::Departure;
use crate::error::words::{Word, listed};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum Doubt {
    #[display("this is read as {read}, which is no plain board, and nothing else confirms it")]
    Unconfirmed { read: Word },
    #[display("this is read as {read}, which has {}, and no goal is given", slips(repeated, missing))]
    Misnumbered { read: Word, repeated: Vec<Repeat>, missing: Vec<usize> },
    #[display("this is read as {read}, in which both {word} and the empty cell could be the blank")]
    EmptyAndSpelledBlank { read: Word, word: Word },
    #[display("either {x} or `0` could be the blank")]
    XOrZero { x: Word },
    #[display("this is read as {read}, but either {first} or {second} could be the blank")]
    TwoBlanks { read: Word, first: Word, second: Word },
    #[display("this is read as {read}, in which {word} stands among {}", if *among_numbers { "numbers" } else { "letters" })]
    Stray { read: Word, word: Word, among_numbers: bool },
    #[display("this is read as {read}, whose first {} counts up as {}", if *is_row { "row" } else { "column" }, if *is_row { "a header does" } else { "row labels do" })]
    Numbering { read: Word, is_row: bool },
    #[display("this is read as {read}, but its first line may count the cells")]
    CountOrToken { read: Word },
    #[display("this is read as {read}, but no cell is marked blank")]
    LostZero { read: Word },
    #[display("{} may be {} or part of the board", departure.subject(), departure.meaning())]
    MarginOrCells { departure: Departure },
    #[display("this can be read in two ways: either {}, or {}", supposing(either), supposing(or))]
    TwoReadings { either: Vec<Departure>, or: Vec<Departure> },
    #[display("a column is empty, and may be blanks or padding")]
    EmptyColumn,
    #[display("{word} may be a goal or a second row")]
    GoalOrRow { word: Word },
    #[display("`#` begins a comment, but this one looks like a cell")]
    CommentOrCell,
    #[display("this line may be a header or the start")]
    HeaderOrStart,
    #[display("the second half has the tokens of the first")]
    RepeatedHalf,
    #[display("both positions have the same heading; head one `start` and the other `goal`")]
    SameHeading,
    #[display("this may say that the goal comes first; head one position `start` and the other `goal`")]
    GoalFirst,
    #[display("this looks like several puzzles")]
    SeveralPuzzles,
}

/// A number that stands on several cells.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
#[display("{} {number}s", if *times == 2 { "two".into() } else { times.to_string() })]
pub(crate) struct Repeat {
    pub number: usize,
    pub times: usize,
}

fn slips(repeated: &[Repeat], missing: &[usize]) -> String {
    let missing: Vec<String> = missing.iter().map(|number| format!("no {number}")).collect();
    match repeated {
        [] => listed(&missing),
        _ => format!("{} and {}", listed(repeated), listed(&missing)),
    }
}

fn supposing(departures: &[Departure]) -> String {
    let clause = |departure: &Departure| format!("{} is {}", departure.subject(), departure.meaning());
    departures.iter().map(clause).collect::<Vec<_>>().join(" and ")
}
