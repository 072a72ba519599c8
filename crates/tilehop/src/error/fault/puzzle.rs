//! Why a board, a start and a goal make no puzzle.

use derive_more::Display;

use crate::error::words::{CellPlace, Subject, Word, counted};

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum PuzzleFault {
    #[display("{subject} has {}, but {other} has {needs}", counted(*has, "cell"))]
    CellCount { subject: Subject, has: usize, other: Subject, needs: usize },
    #[display(
        "{subject} is {rows}x{columns}, but the board is {board_rows}x{board_columns} (rows x columns)"
    )]
    OtherShape { subject: Subject, rows: usize, columns: usize, board_rows: usize, board_columns: usize },
    #[display("{subject} has {cells} cells and no rows, and {cells} is not a square")]
    Shapeless { subject: Subject, cells: usize },
    #[display("the board has {cells} cells that are not walls; the limit is {limit}")]
    TooManyCells { cells: usize, limit: usize },
    #[display("the start has {}, but the goal has {wants}", counted(*has, "blank"))]
    BlankCount { has: usize, wants: usize },
    #[display("the start has the token {token}, which the goal lacks")]
    OnlyInStart { token: Word },
    #[display("the goal has the token {token}, which the start lacks")]
    OnlyInGoal { token: Word },
    #[display("the start has {has} of the token {token}, but the goal has {wants}")]
    TokenCount { token: Word, has: usize, wants: usize },
    #[display("only {subject} has a wall at {place}; walls do not move")]
    LoneWall { subject: Subject, place: CellPlace },
    #[display("the start has `?` at {place}; only a goal may leave a cell open")]
    AnyInStart { place: CellPlace },
    #[display("{subject} has a token at {place}, where the map has a wall")]
    TokenOnWall { subject: Subject, place: CellPlace },
    #[display(
        "with no start, the goal must show every token; in place of `?`, give one label to those that do not matter"
    )]
    AnyWithoutStart,
    #[display("the input holds a goal, and the options give another; drop one of them")]
    TwoGoals,
    #[display("the object holds more than a position, where one position is wanted")]
    MoreThanPosition,
    #[display("the goal looks like a size")]
    GoalIsSize,
    #[display(
        "the goal {text} is neither a position with a blank nor one of blank-last, blank-first, spiral and in-place"
    )]
    UnknownGoal { text: Word },
    #[display("only labels of digits and Latin letters have an order, and {token} is not one")]
    Unordered { token: Word },
    #[display("a spiral needs a board with rows and columns")]
    SpiralWithoutRows,
    #[display("in-place puts each token on the cell of its number, and no free cell has the number {token}")]
    NoCellOfNumber { token: Word },
}
