//! Why a text is no position.

use tilehop_base::messages;
use tilehop_base::words::{Noun, Word};

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum PositionFault {
        Empty => "there is no position", "没有局面";
        OnlyComments =>
            "there is no position, only comments that begin with `#`",
            "没有局面，只有以 `#` 开头的注释";
        TooManyCells { limit: usize } =>
            "there are more cells than the limit of {limit}",
            "格子数超过了上限 {limit}";
        UnevenRows { row: usize, cells: usize, usual_row: usize, usual_cells: usize }
            [cells = Noun::Cell.count(*cells)] =>
            "row {row} has {cells}, but row {usual_row} has {usual_cells}",
            "第 {row} 行有 {cells}，第 {usual_row} 行却有 {usual_cells} 个";
        Wrapped { first: Word, last: Word } =>
            "the first line, {first}, and the last line, {last}, are no rows of a board",
            "第一行 {first} 和最后一行 {last} 都不是棋盘的行";
        WrongSizeLine { line: Word, cells: usize } [cells = Noun::Cell.count(*cells)] =>
            "the first line gives the size as {line}, but the position has {cells}",
            "第一行给出的尺寸是 {line}，局面却有 {cells}";
        BadLabel { word: Word, why: LabelFault } =>
            "{word} cannot be a token's label: {why}",
            "{word} 不能作棋子的名字：{why}";
        NoBlank => "no cell is blank", "没有空格";
        BlankIsToken { word: Word } =>
            "{word} is a token of the start, so write the blank as the start does",
            "{word} 是初始局面里的棋子，请按初始局面的写法写空格";
        ZeroInWord { word: Word } =>
            "{word} is read as one token, so its 0 is no blank; put a space or a comma between cells, and \
             nothing else",
            "{word} 被读成了一个棋子，其中的 0 不是空格；格子之间请只用空白或逗号分开";
        MadeNumber { value: i64 } =>
            "a spreadsheet has made the position a number, {value}, and may have rounded it or dropped a \
             leading 0; store the column as text",
            "电子表格把局面变成了数 {value}，可能做了舍入，或丢了开头的 0；请把这一列存为文本";
        MoreAfterList => "there is more after the position's last bracket", "局面的最后一个括号之后还有内容";
        Ellipsis => "the list was printed with cells left out", "这个列表在打印时省略了一些格子";
        CallArguments =>
            "a call can hold one list or one cell, and settings such as `dtype=int`",
            "函数调用里只能有一个列表或一个格子，以及 `dtype=int` 这样的设置";
        ObjectInList =>
            "an object cannot be part of a list, or have a title above it",
            "对象不能放在列表里，上面也不能有标题";
        SecondList =>
            "a position is one list of rows, and this is another",
            "一个局面只有一个由行组成的列表，而这是第二个";
        MixedList => "a list holds cells or rows, not both", "列表里要么都是格子，要么都是行，不能混用";
        EmptyList => "this list is empty", "这个列表是空的";
        UnknownCell { name: Word } => "the graph has no cell {name}", "图里没有格子 {name}";
        CellGivenTwice { name: Word } => "the cell {name} is given twice", "格子 {name} 出现了两次";
        CellLeftOut { name: Word, blank: Word } =>
            "the cell {name} is left out, although {blank} marks a blank; give every cell, or leave out \
             all the blanks",
            "已经用 {blank} 表示空格，却没有写格子 {name}；请写出所有格子，或省略所有空格";
    }
}

messages! {
    /// Why a word cannot be a label.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum LabelFault {
        Reserved => "it has a meaning of its own", "它有专门的含义";
        Control => "it has a control character", "它含有控制字符";
        Separator => "it would end the cell", "它含有分隔格子的符号";
        Quote => "it opens a quotation that is not closed", "它的引号没有闭合";
        Bracket =>
            "a bracket opens a list, and a list must hold the whole position",
            "括号是列表的开头，而列表必须包含整个局面";
        OpenBracket => "it opens a bracket that it does not close", "它的括号没有闭合";
        Name =>
            "a word and a colon name a position, and come before it",
            "词后面加冒号是局面的标题，应写在局面之前";
    }
}
