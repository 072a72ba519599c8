//! Why a text that can be read as a puzzle may not mean that puzzle. A field `read` has the cells as they were read, in
//! the canonical form.

use std::fmt;

use tilehop_base::words::{Listed, Phrase, Say, Word, Wording};
use tilehop_base::{messages, phrase, write_in};

use crate::error::note::Departure;

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Doubt {
        Unconfirmed { read: Word } =>
            "this is read as {read}, which is no plain board, and nothing else confirms it",
            "读到的是 {read}，它不是普通的棋盘，也没有别的依据可以确认";
        Misnumbered { read: Word, repeated: Vec<Repeat>, missing: Vec<usize> }
            [slips = slips(repeated, missing)] =>
            "this is read as {read}, which has {slips}, and no goal is given",
            "读到的是 {read}，其中{slips}，又没有给出目标";
        EmptyAndSpelledBlank { read: Word, word: Word } =>
            "this is read as {read}, in which both {word} and the empty cell could be the blank",
            "读到的是 {read}，其中 {word} 和留空的格子都可能是空格";
        XOrZero { x: Word } => "either {x} or `0` could be the blank", "{x} 和 `0` 都可能是空格";
        TwoBlanks { read: Word, first: Word, second: Word } =>
            "this is read as {read}, but either {first} or {second} could be the blank",
            "读到的是 {read}，但 {first} 和 {second} 都可能是空格";
        Stray { read: Word, word: Word, among_numbers: bool }
            [among = if *among_numbers { Among::Numbers } else { Among::Letters }] =>
            "this is read as {read}, in which {word} stands among {among}",
            "读到的是 {read}，其中 {word} 夹在{among}中间";
        Numbering { read: Word, is_row: bool }
            [how = if *is_row { CountsUp::Row } else { CountsUp::Column }] =>
            "this is read as {read}, whose first {how}",
            "读到的是 {read}，它的{how}";
        CountOrToken { read: Word } =>
            "this is read as {read}, but its first line may count the cells",
            "读到的是 {read}，但第一行可能是格子的个数";
        LostZero { read: Word } =>
            "this is read as {read}, but no cell is marked blank",
            "读到的是 {read}，但没有格子标为空格";
        MarginOrCells { departure: Departure } [meaning = departure.meaning()] =>
            "{departure} may be {meaning} or part of the board",
            "{departure} 可能是{meaning}，也可能是棋盘的一部分";
        TwoReadings { either: Vec<Departure>, or: Vec<Departure> }
            [either = supposing(either), or = supposing(or)] =>
            "this can be read in two ways: either {either}, or {or}",
            "有两种读法：要么 {either}，要么 {or}";
        EmptyColumn =>
            "a column is empty, and may be blanks or padding",
            "有一列是空的，它可能是空格，也可能只是填充";
        GoalOrRow { word: Word } =>
            "{word} may be a goal or a second row",
            "{word} 可能是目标，也可能是第二行";
        CommentOrCell =>
            "`#` begins a comment, but this one looks like a cell",
            "`#` 是注释的开头，但这一个看起来像格子";
        HeaderOrStart => "this line may be a header or the start", "这一行可能是表头，也可能是初始局面";
        RepeatedHalf => "the second half has the tokens of the first", "后一半的棋子与前一半相同";
        SameHeading =>
            "both positions have the same heading; head one `start` and the other `goal`",
            "两个局面的标题相同；请把一个标为 `start`，另一个标为 `goal`";
        GoalFirst =>
            "this may say that the goal comes first; head one position `start` and the other `goal`",
            "这可能是说目标在前；请把一个局面标为 `start`，另一个标为 `goal`";
        SeveralPuzzles => "this looks like several puzzles", "这看起来是好几道题";
    }
}

messages! {
    enum Among {
        Numbers => "numbers", "数字";
        Letters => "letters", "字母";
    }
}

messages! {
    enum CountsUp {
        Row => "row counts up as a header does", "第一行像表头那样递增";
        Column => "column counts up as row labels do", "第一列像行号那样递增";
    }
}

/// A number that stands on several cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Repeat {
    pub number: usize,
    pub times: usize,
}

impl Say for Repeat {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { number, times: 2 } => write_in!(f, wording, [number], "two {number}s", "有两个 {number}"),
            Self { number, times } => {
                write_in!(f, wording, [number, times], "{times} {number}s", "有 {times} 个 {number}")
            }
        }
    }
}

fn slips(repeated: &[Repeat], missing: &[usize]) -> Phrase {
    let missing =
        Listed::new(missing.iter().map(|&number| phrase!([number], "no {number}", "没有 {number}")));
    match repeated {
        [] => phrase!([missing], "{missing}", "{missing}"),
        _ => phrase!(
            [repeated = repeated.to_vec(), missing],
            "{repeated} and {missing}",
            "{repeated}，{missing}"
        ),
    }
}

fn supposing(departures: &[Departure]) -> Listed<Phrase> {
    let clause = |departure: &Departure| {
        phrase!(
            [part = departure.part(), meaning = departure.meaning()],
            "{part} is {meaning}",
            "{part} 是{meaning}"
        )
    };
    Listed::parted_by(departures.iter().map(clause), " and ", "且 ")
}
