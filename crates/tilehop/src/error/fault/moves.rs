//! Why a text is no list of moves, or a list no solution.

use derive_more::Display;

use crate::error::words::Word;

#[derive(Clone, Debug, PartialEq, Eq, Display)]
pub(crate) enum MoveFault {
    #[display("there are more moves than the limit of {limit}")]
    TooMany { limit: usize },
    #[display("this result has no moves")]
    NoneInResult,
    #[display("{word} is not a token of this puzzle")]
    NotToken { word: Word },
    #[display("{word} is not U, D, L or R")]
    NotLetter { word: Word },
    #[display("a move in brackets is two cell numbers: [from,to]")]
    NotPair,
    #[display("these are not two cells of this board")]
    NotCells,
    #[display("these moves could be tokens or directions")]
    TokensOrLetters,
    #[display(
        "the first line may count the moves, or be one of them; delete it, or put all the moves on one line"
    )]
    CountOrMove,
    #[display("the first line, {line}, is no move, and does not count the {moves} below it")]
    WrongCount { line: Word, moves: u64 },
    #[display("move {number} could be made in two ways")]
    TwoWays { number: usize },
    #[display("move {number} is illegal: {reason}")]
    Illegal { number: usize, reason: String },
    #[display("the moves do not reach the goal")]
    NotReached,
}
