//! What the reader says of a text that it accepts. A note reports only what is certain, such as a header that was left
//! out. Whatever may be wrong is a [`Fault`](super::Fault).

use std::fmt;

use tilehop_base::words::{Coded, Listed, Message, Noun, Phrase, Say, Tool, Word, Wording};
use tilehop_base::{messages, phrase};

use super::remedy::{Remedies, Remedy};

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Note {
        Departures { departures: Vec<Departure>, remedy: Option<Remedy> }
            [clauses = clauses(departures), remedy = Remedies(remedy.as_slice())] =>
            "{clauses}{remedy}",
            "{clauses}{remedy}";
        LastNumberIsBlank { number: u32 } =>
            "no cell is marked blank, so {number} is taken as the blank",
            "没有格子标为空格，所以把 {number} 当作空格";
        MarkIsBlank { mark: Word } =>
            "no cell is marked blank, so {mark} is taken as the blank",
            "没有格子标为空格，所以把 {mark} 当作空格";
        SideBySide =>
            "the text is taken as two boards side by side, a start and a goal",
            "这段文字被当作并排的两个棋盘，即初始局面和目标";
        GoalFirst { heading: Word } =>
            "the goal is taken to come first, because of {heading}",
            "根据 {heading}，把前一个局面当作目标";
        OfGoal(note: Box<Note>) => "the goal: {note}", "目标：{note}";

        TitleLine { line: u64, text: Word } =>
            "line {line}, {text}, is taken as a title and left out",
            "第 {line} 行（{text}）被当作标题，已略去";
        HeaderLine { line: u64, text: Word } =>
            "line {line}, {text}, is taken as a header and left out",
            "第 {line} 行（{text}）被当作表头，已略去";
        CountLine { line: u64, text: Word } =>
            "line {line}, {text}, is taken to count the puzzles or to give their size",
            "第 {line} 行（{text}）被当作题目的个数或尺寸";
        Miscount { announced: u64, found: u64 } [announced = Noun::Puzzle.count(*announced)] =>
            "the first line counts {announced}, but the batch has {found}",
            "第一行说有 {announced}，实际却有 {found} 道";
        NumberedLines =>
            "the number that begins each line is taken as its puzzle's id",
            "每行开头的数字被当作题目的编号";
        Blocks => "each block of lines is taken as one board", "每一段被当作一个棋盘";
        BlocksOfRows { rows: usize } =>
            "every {rows} rows are taken as one board",
            "每 {rows} 行被当作一个棋盘";
        ColumnHolds { name: Word, role: ColumnUse } =>
            "the column {name} is taken to hold the {role}",
            "{name} 列被当作{role}";
        ColumnsHoldCells { first: Word, last: Word, role: ColumnUse } =>
            "the columns {first} to {last} are taken to hold the cells of the {role}",
            "{first} 到 {last} 各列被当作{role}的格子";
        ColumnsLeftOut { names: Vec<Word> } => "these columns are left out: {names}", "已略去这些列：{names}";
        KeysLeftOut { names: Vec<Word> } => "these keys are left out: {names}", "已略去这些键：{names}";
        MovesLeftOut { name: Word } [review = Tool::Review] =>
            "the column {name} is left out; the moves were not checked, as {review} would",
            "已略去 {name} 列；走法没有检查，要检查请用 {review}";

        GraphHeading { line: Word } =>
            "the line {line} is taken as a heading and left out",
            "{line} 这一行被当作标题，已略去";
        EdgeColumns { first: Word, second: Word } =>
            "the edges are read from the columns {first} and {second}",
            "边取自 {first} 和 {second} 两列";
        LoneEnd { line: Word } =>
            "the line {line} has one end only, so it names a cell and is no edge",
            "{line} 这一行只有一个端点，所以它是一个格子，而不是一条边";
        CellCount { cells: usize } =>
            "the first line, `{cells}`, is taken to count the cells",
            "第一行 `{cells}` 被当作格子数";
        CellAndEdgeCounts { cells: usize, edges: usize } =>
            "the first numbers, {cells} and {edges}, are taken to count the cells and the edges",
            "开头的 {cells} 和 {edges} 被当作格子数和边数";
        CellsWithoutEdges => "some of the cells that are counted have no edge", "所数的格子里有一些没有边";
        LeadingZeros { name: Word } =>
            "a number such as {name} is read without its leading zeros; put names in quotes to keep them",
            "{name} 这样的数被去掉了开头的 0；要保留请给名字加上引号";
        ThirdNumberIsWeight =>
            "the third number of each line is taken as a weight",
            "每行的第三个数被当作边权";
        Matrix => "the lines are taken as an adjacency matrix", "这些行被当作邻接矩阵";
    }
}

impl From<Note> for Message {
    fn from(note: Note) -> Self {
        note.with_code("reading")
    }
}

impl Note {
    /// Whether this says what `other` does, whatever each advises.
    pub fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Departures { departures, .. }, Self::Departures { departures: others, .. }) => {
                departures == others
            }
            _ => self == other,
        }
    }
}

messages! {
    /// What a column is read as.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) enum ColumnUse {
        Start => "starts", "初始局面";
        Goal => "goals", "目标";
        Moves => "moves", "走法";
    }
}

/// A way in which a reading departs from the text as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Departure {
    Size {
        line: Word,
    },
    Title {
        line: Word,
    },
    Header {
        line: Word,
    },
    Footer {
        line: Word,
    },
    Label {
        word: Word,
    },
    /// `fields` are the first few of the column.
    RowLabels {
        fields: Vec<Word>,
    },
    Remarks {
        fields: Vec<Word>,
    },
    Code {
        before: Word,
    },
    Separator {
        mark: Word,
    },
    Hexadecimal {
        first: Word,
    },
    Integers {
        first: Word,
    },
    Gap,
}

messages! {
    /// The part of a text that a [`Departure`] is about.
    pub(super) enum TextPart {
        Word(word: Word) => "{word}", "{word}";
        Line(line: Word) => "the line {line}", "{line} 这一行";
        FirstColumn(fields: Vec<Word>) => "the first column ({fields})", "第一列（{fields}）";
        LastColumn(fields: Vec<Word>) => "the last column ({fields})", "最后一列（{fields}）";
        Numbers(first: Word) => "a number such as {first}", "{first} 这样的数";
        Gap => "the gap between the cells", "格子之间的空隙";
    }
}

messages! {
    /// What that part is taken for.
    pub(super) enum TakenFor {
        Size => "the size", "尺寸";
        Title => "a title", "标题";
        Header => "a header row", "表头";
        Footer => "a footer", "表尾";
        Label => "a label", "标签";
        RowLabels => "row labels", "行号";
        Remarks => "remarks", "备注";
        Code => "code around the position", "局面周围的代码";
        Separator => "a separator between cells", "格子之间的分隔符";
        Hexadecimal => "hexadecimal", "十六进制";
        Integer => "an integer", "整数";
        Blank => "the blank", "空格";
    }
}

/// A departure is named by the part of the text that it is about.
impl Say for Departure {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.part().say(wording, f)
    }
}

impl Departure {
    pub(super) fn part(&self) -> TextPart {
        match self.clone() {
            Self::Size { line: word }
            | Self::Title { line: word }
            | Self::Label { word }
            | Self::Code { before: word }
            | Self::Separator { mark: word }
            | Self::Hexadecimal { first: word } => TextPart::Word(word),
            Self::Header { line } | Self::Footer { line } => TextPart::Line(line),
            Self::RowLabels { fields } => TextPart::FirstColumn(fields),
            Self::Remarks { fields } => TextPart::LastColumn(fields),
            Self::Integers { first } => TextPart::Numbers(first),
            Self::Gap => TextPart::Gap,
        }
    }

    pub(super) fn meaning(&self) -> TakenFor {
        match self {
            Self::Size { .. } => TakenFor::Size,
            Self::Title { .. } => TakenFor::Title,
            Self::Header { .. } => TakenFor::Header,
            Self::Footer { .. } => TakenFor::Footer,
            Self::Label { .. } => TakenFor::Label,
            Self::RowLabels { .. } => TakenFor::RowLabels,
            Self::Remarks { .. } => TakenFor::Remarks,
            Self::Code { .. } => TakenFor::Code,
            Self::Separator { .. } => TakenFor::Separator,
            Self::Hexadecimal { .. } => TakenFor::Hexadecimal,
            Self::Integers { .. } => TakenFor::Integer,
            Self::Gap => TakenFor::Blank,
        }
    }

    fn leaves_out(&self) -> bool {
        use Departure::{Gap, Hexadecimal, Integers, Separator, Size};
        !matches!(self, Size { .. } | Separator { .. } | Hexadecimal { .. } | Integers { .. } | Gap)
    }
}

fn clauses(departures: &[Departure]) -> Listed<Phrase> {
    let clause = |departure: &Departure| {
        let part = departure.part();
        let meaning = departure.meaning();
        if departure.leaves_out() {
            phrase!(
                [part, meaning],
                "{part} is taken as {meaning} and left out",
                "{part} 被当作{meaning}，已略去"
            )
        } else {
            phrase!([part, meaning], "{part} is taken as {meaning}", "{part} 被当作{meaning}")
        }
    };
    Listed::parted_by(departures.iter().map(clause), "; ", "；")
}
