//! Why a text is no list of moves, or a list no solution.

use tilehop_base::messages;
use tilehop_base::words::{Coded, Message, Word};

use crate::error::words::CellPlace;

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum MoveFault {
        TooMany { limit: usize } =>
            "there are more moves than the limit of {limit}",
            "步数超过了上限 {limit}";
        NoneInResult => "this result has no moves", "这个结果里没有走法";
        NotToken { word: Word } => "{word} is not a token of this puzzle", "{word} 不是这道题的棋子";
        NotLetter { word: Word } => "{word} is not U, D, L or R", "{word} 不是 U、D、L 或 R";
        NotPair =>
            "a move in brackets is two cell numbers: [from,to]",
            "括号里的一步应是两个格子的编号：[起,止]";
        NotCells => "these are not two cells of this board", "这不是这个棋盘上的两个格子";
        TokensOrLetters => "these moves could be tokens or directions", "这些走法可能是棋子，也可能是方向";
        CountOrMove =>
            "the first line may count the moves, or be one of them; delete it, or put all the moves on one \
             line",
            "第一行可能是步数，也可能是其中一步；请删掉它，或把所有走法写在一行";
        WrongCount { line: Word, moves: u64 } =>
            "the first line, {line}, is no move, and does not count the {moves} below it",
            "第一行 {line} 不是走法，也不是下面的步数 {moves}";
        TwoWays { number: usize } => "move {number} could be made in two ways", "第 {number} 步有两种走法";
        Illegal { number: usize, reason: Message } =>
            "move {number} is illegal: {reason}",
            "第 {number} 步不合法：{reason}";
        NotReached => "the moves do not reach the goal", "这些走法没有到达目标";
    }
}

messages! {
    /// Why one move cannot be made.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Illegality {
        NoEdge { from: CellPlace, to: CellPlace } => "no edge leads from {from} to {to}", "从{from} 到{to} 没有边";
        NoBlank { to: CellPlace } => "there is no blank at {to}", "{to} 不是空格";
        NoToken { from: CellPlace } => "there is no token at {from}", "{from} 没有棋子";
        OffBoard { last: usize } => "the board's cells are 0 to {last}", "棋盘的格子编号是 0 到 {last}";
        NothingSlides { way: Way } => "no token can slide {way}", "没有棋子可以向{way}滑动";
        BlankIsStuck { way: Way } => "the blank cannot go {way}", "空格不能向{way}移动";
        Unpushable { token: Word } =>
            "the token {token} cannot be pushed towards a blank",
            "棋子 {token} 不能推向空格";
    }
}

messages! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum Way {
        Up => "up", "上";
        Down => "down", "下";
        Left => "left", "左";
        Right => "right", "右";
    }
}

impl From<Illegality> for Message {
    fn from(illegality: Illegality) -> Self {
        illegality.with_code("illegal-move")
    }
}
