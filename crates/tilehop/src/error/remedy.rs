//! What the user can do about a refusal. Whatever names an option or a command is here, and not in the words of a
//! fault, since each front end has its own way to give one.

use std::fmt;

use derive_more::{Display, From};

use super::words::Word;

/// An option, with the value that it should have.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum Setting {
    #[display("--size {rows}x{columns}")]
    Size { rows: usize, columns: usize },
    /// The size of a ring or line.
    #[display("--size {_0}")]
    Cells(usize),
    #[display("--board {_0}")]
    Board(&'static str),
    #[display("--blank {}", _0.as_argument())]
    Blank(Word),
    #[display("--goal {_0}")]
    Goal(&'static str),
    #[display("--header {}", if *_0 { "yes" } else { "no" })]
    Header(bool),
    #[display("--graph-format {_0}")]
    GraphFormat(&'static str),
    #[display("--unweighted")]
    Unweighted,
    /// The option of this name, with a value that only the user knows.
    #[display("--{_0}")]
    Any(&'static str),
}

/// What a [`Setting`] would settle.
#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum Purpose {
    #[display("to read the text as written")]
    AsWritten,
    #[display("if that is right")]
    Confirm,
    #[display("if it is one position")]
    OnePosition,
    #[display("if they are two puzzles")]
    TwoPuzzles,
    #[display("to leave it out")]
    LeaveOut,
    #[display("to keep it")]
    Keep,
    #[display("if it is the blank")]
    IsBlank,
    #[display("if both are blanks")]
    BothAreBlanks,
    #[display("if {_0} is a token")]
    IsToken(Word),
    #[display("to put each number on the cell of that number")]
    InPlace,
    #[display("to put the numbers in ascending order")]
    Ascending,
    #[display("to count every move as one")]
    IgnoreWeights,
    #[display("for a cell and its neighbours")]
    Neighbours,
    #[display("for an edge and its weight")]
    WeightedEdge,
    #[display("for a row of a matrix")]
    Matrix,
}

#[derive(Clone, Debug, PartialEq, Eq, Display, From)]
pub(crate) enum Remedy {
    #[from]
    #[display("give {_0}")]
    Give(Setting),
    #[display("give {_0} {_1}")]
    GiveFor(Setting, Purpose),
    #[display("give the shape, such as {_0}")]
    GiveShape(Setting),
    #[display("give the goal as a position")]
    GiveGoal,
    #[display("correct it")]
    Correct,
    #[display("delete it")]
    Delete,
    #[display("delete what is no part of the board")]
    DeleteMargins,
    #[display("if {_0} is no part of the board, delete it")]
    DeleteMargin(Word),
    #[display("write the blank as `0` or `.`")]
    WriteBlank,
    #[display("if a cell is left empty for the blank, write the blank as `0` or `.`")]
    SpellBlank,
    #[display("write a wall as `@`")]
    WriteWall,
    #[display("write `@` in place of {_0} if it is a wall")]
    WriteWallFor(Word),
    #[display("write `@` for each cell that is no part of the board")]
    WriteWallsAround,
    #[display("if {_0} stands for any token, write `?` in its place")]
    WriteAnyFor(Word),
    #[display("write the position in that form if it is right")]
    WriteCanonical,
    #[display("write `START -> GOAL`")]
    WriteArrow,
    #[display("end each row with `/`")]
    EndRows,
    #[display("put a space before the comment")]
    SpaceComment,
    #[display("if the second half is the goal, put an empty line before it")]
    SeparateGoal,
    #[display("a spreadsheet may have dropped a leading 0; if so, put it back and store the column as text")]
    RestoreZero,
    #[display("write it as rows of tokens, such as `1 2 3/4 5 6/7 8 0`")]
    FollowExample,
    #[display("solve several puzzles with `tilehop batch`")]
    UseBatch,
    #[display("solve one puzzle with `tilehop solve --file`")]
    UseSolve,
    #[display("save the graph as a list of edges, DOT or GraphML")]
    SaveGraph,
    #[display("if it is a header, write `source,target`")]
    NameEnds,
    #[display("if it is a title or a header, begin it with `#`")]
    CommentOut,
    #[display("if it counts cells and edges, list each cell that has no edge")]
    ListLoneCells,
    #[display("put a name that holds spaces in double quotes")]
    QuoteName,
    #[display("write the moves as cells: [[7,8],[4,7]]")]
    WriteMovesAsCells,
    #[display("begin the table with a header such as `{_0}`")]
    AddHeader(&'static str),
    #[display("call one `{_0}`")]
    CallOne(&'static str),
    #[display("if it holds the goals, call it `goal`")]
    CallGoal,
    #[display("if it holds something else, rename it")]
    RenameColumn,
    #[display("rename the one that does not")]
    RenameOther,
    #[display("put a field that holds the delimiter in double quotes")]
    QuoteField,
    #[display("write an object with `start` and `goal`")]
    WriteObject,
}

/// Displays the end of a sentence, which offers each of some remedies.
pub(super) struct Remedies<'a>(pub &'a [Remedy]);

impl fmt::Display for Remedies<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut last = None;
        for remedy in self.0 {
            match (last, remedy) {
                (None, _) => write!(f, "; {remedy}")?,
                (Some(&Remedy::Give(_) | &Remedy::GiveShape(_)), Remedy::Give(setting)) => {
                    write!(f, " or {setting}")?
                }
                _ => write!(f, ", or {remedy}")?,
            }
            last = Some(remedy);
        }
        Ok(())
    }
}
