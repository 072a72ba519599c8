//! Why a board, a start and a goal make no puzzle.

use tilehop_base::messages;
use tilehop_base::words::{Noun, Word};

use crate::error::words::{CellPlace, Subject};

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum PuzzleFault {
        CellCount { subject: Subject, has: usize, other: Subject, needs: usize }
            [has = Noun::Cell.count(*has)] =>
            "{subject} has {has}, but {other} has {needs}",
            "{subject}有 {has}，{other}却有 {needs} 个";
        OtherShape { subject: Subject, rows: usize, columns: usize, board_rows: usize, board_columns: usize } =>
            "{subject} is {rows}x{columns}, but the board is {board_rows}x{board_columns} (rows x columns)",
            "{subject}是 {rows}x{columns}，棋盘却是 {board_rows}x{board_columns}（行 x 列）";
        Shapeless { subject: Subject, cells: usize } =>
            "{subject} has {cells} cells and no rows, and {cells} is not a square",
            "{subject}有 {cells} 个格子，没有分行，而 {cells} 不是平方数";
        TooManyCells { cells: usize, limit: usize } =>
            "the board has {cells} cells that are not walls; the limit is {limit}",
            "棋盘上不是墙的格子有 {cells} 个，上限是 {limit}";
        BlankCount { has: usize, wants: usize } [has = Noun::Blank.count(*has)] =>
            "the start has {has}, but the goal has {wants}",
            "初始局面有 {has}，目标却有 {wants} 个";
        OnlyInStart { token: Word } =>
            "the start has the token {token}, which the goal lacks",
            "初始局面有棋子 {token}，目标里却没有";
        OnlyInGoal { token: Word } =>
            "the goal has the token {token}, which the start lacks",
            "目标有棋子 {token}，初始局面里却没有";
        TokenCount { token: Word, has: usize, wants: usize } =>
            "the start has {has} of the token {token}, but the goal has {wants}",
            "棋子 {token} 在初始局面里有 {has} 个，在目标里却有 {wants} 个";
        LoneWall { subject: Subject, place: CellPlace } =>
            "only {subject} has a wall at {place}; walls do not move",
            "只有{subject}在{place} 有墙，而墙不能移动";
        AnyInStart { place: CellPlace } =>
            "the start has `?` at {place}; only a goal may have wildcards",
            "初始局面的{place} 是 `?`；只有目标可以不指定格子的内容";
        TokenOnWall { subject: Subject, place: CellPlace } =>
            "{subject} has a token at {place}, where the map has a wall",
            "{subject}在{place} 有棋子，地图上那里却是墙";
        AnyWithoutStart =>
            "with no start, the goal must show every token; in place of `?`, give one label to those that \
             do not matter",
            "没有初始局面时，目标必须写出每个棋子；请不用 `?`，而给无关紧要的棋子起同一个名字";
        TwoGoals =>
            "the input holds a goal, and the options give another; drop one of them",
            "输入里有目标，选项又给出了一个；请去掉其中一个";
        MoreThanPosition =>
            "the object holds more than a position, where one position is wanted",
            "这里只需要一个局面，对象里却还有别的内容";
        GoalIsSize => "the goal looks like a size", "这个目标看起来是尺寸";
        UnknownGoal { text: Word } =>
            "the goal {text} is neither a position with a blank nor one of blank-last, blank-first, spiral \
             and in-place",
            "目标 {text} 既不是带空格的局面，也不是 blank-last、blank-first、spiral、in-place 之一";
        Unordered { token: Word } =>
            "only labels of digits and Latin letters have an order, and {token} is not one",
            "只有由数字和拉丁字母组成的名字才能排序，而 {token} 不是";
        SpiralWithoutRows => "a spiral needs a board with rows and columns", "螺旋需要有行有列的棋盘";
        NoCellOfNumber { token: Word } =>
            "in-place puts each token on the cell of its number, and no free cell has the number {token}",
            "in-place 把每个棋子放到编号相同的格子上，而没有可用的格子编号为 {token}";
    }
}
