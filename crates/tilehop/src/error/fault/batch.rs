//! Why a file is no batch, or a record no puzzle.

use tilehop_base::messages;
use tilehop_base::words::{Noun, Word};

use crate::error::note::ColumnUse;

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum BatchFault {
        HeaderOrPuzzle { line: u64, text: Word } =>
            "line {line}, {text}, may be a header or a puzzle",
            "第 {line} 行（{text}）可能是表头，也可能是一道题";
        NoHeader { line: u64, text: Word } =>
            "line {line}, {text}, holds more than a puzzle, and no header says what the rest is",
            "第 {line} 行（{text}）除了题目还有别的内容，却没有表头说明那是什么";
        NoMovesHeader => "no header names a column `moves`", "表头里没有名为 `moves` 的列";
        SizeLine { line: u64, text: Word } =>
            "line {line}, {text}, may give the size of the boards below it",
            "第 {line} 行（{text}）可能是下面各棋盘的尺寸";
        HeadedGoal => "a board is headed as a goal", "有一个棋盘的标题说它是目标";
        JsonEntry =>
            "this is part of a JSON text, which is read only where nothing but comments is above it",
            "这是一段 JSON 的一部分，而 JSON 的上面只能有注释";
        RowsOrCounts { text: Word } =>
            "{text} may be the rows of a board, or counts",
            "{text} 可能是棋盘的各行，也可能是个数";
        PairsOrPuzzles =>
            "two boards in one list may be two puzzles, or a start and a goal",
            "同一个列表里的两个棋盘可能是两道题，也可能是初始局面和目标";
        SecondTable =>
            "this is a second table, and one of the two has settings for all its rows; keep each in a file \
             of its own",
            "这是第二张表，而其中一张带有适用于所有行的设置；请把它们分别存成文件";
        LongLine { mebibytes: usize } =>
            "the line is over the limit of {mebibytes} MiB",
            "这一行超过了 {mebibytes} MiB 的上限";
        Undecoded => "some of its bytes could not be decoded", "其中有些字节无法解码";
        FieldCount { has: usize, needs: usize } [needs = Noun::Field.count(*needs)] =>
            "the header has {needs}, but this row has {has}",
            "表头有 {needs}，这一行却有 {has} 个";
        NoStartColumn =>
            "there is no column `start`, and no names such as `c1` to `c9` for the cells",
            "没有 `start` 列，也没有 `c1` 到 `c9` 这样表示各格子的列名";
        NoStartForGames =>
            "there is no column `start`; add one, or give the START that all the rows share",
            "没有 `start` 列；请添加这一列，或给出各行共用的初始局面";
        NoStartKey =>
            "the object has no key `start`; to give the token on each named cell, give a graph too",
            "这个对象没有 `start` 键；若要按格子的名字给出棋子，请同时给出图";

        TwoColumns { first: Word, second: Word, role: ColumnUse } =>
            "the columns {first} and {second} could both hold the {role}",
            "{first} 和 {second} 两列都可能是{role}";
        UnreadGoal { name: Word } =>
            "the column {name} holds a position with the tokens of the start",
            "{name} 列是一个局面，棋子与初始局面相同";
        NamesArePuzzle { first: Word } =>
            "the names of the columns, from {first} on, look like a puzzle; if they are one, read the \
             table without a header",
            "从 {first} 起的列名看起来是一道题；如果是，请按没有表头的表格读取";
        GraphColumn { name: Word } =>
            "the column {name} describes a board, but a graph is read only from the options",
            "{name} 列描述的是棋盘，但图只能由选项给出";
        GivenTwice { name: Word } =>
            "the column {name} describes a puzzle, and the arguments give one too; drop one of them",
            "{name} 列描述了题目，参数也给出了题目；请去掉其中一个";
        TwoBoards =>
            "the row has a board of its own, and the options give a graph or a map; drop one of them",
            "这一行自带棋盘，选项又给出了图或地图；请去掉其中一个";
        RepeatedColumn { name: Word } => "the column {name} is given twice", "{name} 列出现了两次";
        OtherSize { name: &'static str, stated: usize, rows: usize, columns: usize } =>
            "its {name} is given as {stated}, but the position is {rows}x{columns} (rows x columns)",
            "它的 {name} 写的是 {stated}，局面却是 {rows}x{columns}（行 x 列）";
    }
}
