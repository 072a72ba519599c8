//! The parts of an input and the cells of a board, as refusals name them.

use tilehop_base::messages;
use tilehop_base::words::Word;

messages! {
    /// A part of the input.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Subject {
        Start => "the start", "初始局面";
        Goal => "the goal", "目标";
        Board => "the board", "棋盘";
        Pair => "as a start and a goal", "当作初始局面和目标";
        FirstPosition => "the first position", "第一个局面";
        LeftBoard => "the left board", "左边的棋盘";
        RightBoard => "the right board", "右边的棋盘";
        Column(name: Word) => "the column {name}", "{name} 列";
    }
}

messages! {
    /// A cell as the user knows it. Rows and columns count from 1.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum CellPlace {
        InRows { row: usize, column: usize } => "row {row}, column {column}", "第 {row} 行第 {column} 列";
        Named { name: String } => "cell {name}", "格子 {name}";
    }
}
