//! What the user can do about a refusal. Whatever names an option or a command is here, and not in the words of a
//! fault, since each front end has its own way to give one.

use std::fmt;

use tilehop_base::messages;
use tilehop_base::words::{Coded, Interface, Offer, Say, Setting, Tool, Word, Wording};

messages! {
    /// What a [`Setting`] would settle.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Purpose {
        AsWritten => "to read the text as written", "若要照原样读取";
        Confirm => "if that is right", "若这样读是对的";
        OnePosition => "if it is one position", "若这是一个局面";
        TwoPuzzles => "if they are two puzzles", "若这是两道题";
        LeaveOut => "to leave it out", "若要略去它";
        Keep => "to keep it", "若要保留它";
        IsBlank => "if it is the blank", "若它是空格";
        BothAreBlanks => "if both are blanks", "若两个都是空格";
        IsToken(word: Word) => "if {word} is a token", "若 {word} 是棋子";
        InPlace => "to put each number on the cell of that number", "若每个数字应放到同号的格子上";
        Ascending => "to put the numbers in ascending order", "若数字应从小到大排列";
        IgnoreWeights => "to count every move as one", "若每一步都只算一步";
        Neighbours => "for a cell and its neighbours", "若每行是格子和它的邻居";
        WeightedEdge => "for an edge and its weight", "若每行是一条边和它的权";
        Matrix => "for a row of a matrix", "若每行是矩阵的一行";
    }
}

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum Remedy {
        Give(setting: Setting) => "give {setting}", "请指定 {setting}";
        GiveFor(setting: Setting, purpose: Purpose) =>
            "give {setting} {purpose}",
            "{purpose}，请指定 {setting}";
        GiveShape(setting: Setting) => "give the shape, such as {setting}", "请给出形状，如 {setting}";
        GiveGoal => "give the goal as a position", "请把目标写成局面";
        Correct => "correct it", "请改正它";
        Delete => "delete it", "请删掉它";
        DeleteMargins => "delete what is no part of the board", "请删掉不属于棋盘的内容";
        DeleteMargin(margin: Word) =>
            "if {margin} is no part of the board, delete it",
            "若 {margin} 不属于棋盘，请删掉它";
        WriteBlank => "write the blank as `0` or `.`", "请把空格写成 `0` 或 `.`";
        SpellBlank =>
            "if a cell is left empty for the blank, write the blank as `0` or `.`",
            "若留空的格子是空格，请把它写成 `0` 或 `.`";
        WriteWall => "write a wall as `@`", "请把墙写成 `@`";
        WriteWallFor(word: Word) =>
            "write `@` in place of {word} if it is a wall",
            "若 {word} 是墙，请改写成 `@`";
        WriteWallsAround =>
            "write `@` for each cell that is no part of the board",
            "请把不属于棋盘的格子都写成 `@`";
        WriteAnyFor(word: Word) =>
            "if {word} stands for any token, write `?` in its place",
            "若 {word} 表示任意棋子，请改写成 `?`";
        WriteCanonical =>
            "write the position in that form if it is right",
            "若读得没错，请照这个形式写出局面";
        WriteArrow => "write `START -> GOAL`", "请写成 `初始局面 -> 目标`";
        EndRows => "end each row with `/`", "请用 `/` 结束每一行";
        SpaceComment => "put a space before the comment", "请在注释前加一个空白";
        SeparateGoal =>
            "if the second half is the goal, put an empty line before it",
            "若后一半是目标，请在它前面空一行";
        RestoreZero =>
            "a spreadsheet may have dropped a leading 0; if so, put it back and store the column as text",
            "电子表格可能丢了开头的 0；若是如此，请补上它，并把这一列存为文本";
        FollowExample =>
            "write it as rows of tokens, such as `1 2 3/4 5 6/7 8 0`",
            "请逐行写出棋子，如 `1 2 3/4 5 6/7 8 0`";
        UseBatch [tool = Tool::Batch] => "solve several puzzles with {tool}", "多道题请用 {tool} 求解";
        UseSolve [tool = Tool::SolveFile] => "solve one puzzle with {tool}", "一道题请用 {tool} 求解";
        SaveGraph => "save the graph as a list of edges, DOT or GraphML", "请把图存为边表、DOT 或 GraphML";
        NameEnds => "if it is a header, write `source,target`", "若它是表头，请写成 `source,target`";
        CommentOut => "if it is a title or a header, begin it with `#`", "若它是标题或表头，请以 `#` 开头";
        ListLoneCells =>
            "if it counts cells and edges, list each cell that has no edge",
            "若它是格子数和边数，请列出每个没有边的格子";
        QuoteName => "put a name that holds spaces in double quotes", "含有空白的名字请加上双引号";
        WriteMovesAsCells => "write the moves as cells: [[7,8],[4,7]]", "请用格子写出走法：[[7,8],[4,7]]";
        AddHeader(header: &'static str) =>
            "begin the table with a header such as `{header}`",
            "请在表格开头加上 `{header}` 这样的表头";
        CallOne(name: &'static str) => "call one `{name}`", "请把其中一列命名为 `{name}`";
        CallGoal => "if it holds the goals, call it `goal`", "若它是目标，请把它命名为 `goal`";
        RenameColumn => "if it holds something else, rename it", "若它是别的内容，请给它改名";
        RenameOther => "rename the one that does not", "请给不是的那一列改名";
        QuoteField => "put a field that holds the delimiter in double quotes", "含有分隔符的字段请加上双引号";
        WriteObject => "write an object with `start` and `goal`", "请写成带有 `start` 和 `goal` 的对象";
    }
}

impl From<Setting> for Remedy {
    fn from(setting: Setting) -> Self {
        Self::Give(setting)
    }
}

impl Remedy {
    /// The option, if giving it is all that this remedy is.
    pub fn offer(&self) -> Option<Offer> {
        match self.clone() {
            Self::Give(setting) | Self::GiveShape(setting) => Some(Offer { setting, purpose: None }),
            Self::GiveFor(setting, purpose) => {
                Some(Offer { setting, purpose: Some(purpose.with_code("remedy")) })
            }
            _ => None,
        }
    }
}

/// The end of a sentence, which offers each of some remedies.
pub(super) struct Remedies<'a>(pub &'a [Remedy]);

impl Say for Remedies<'_> {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_in_words = |remedy: &&Remedy| wording.interface != Interface::Site || remedy.offer().is_none();
        let mut last = None;
        for remedy in self.0.iter().filter(is_in_words) {
            let (joint, words): (&str, &dyn Say) = match (last, remedy) {
                (None, _) => (wording.pick("; ", "；"), remedy),
                (Some(&Remedy::Give(_) | &Remedy::GiveShape(_)), Remedy::Give(setting)) => {
                    (wording.pick(" or ", " 或 "), setting)
                }
                _ => (wording.pick(", or ", "；或者，"), remedy),
            };
            f.write_str(joint)?;
            words.say(wording, f)?;
            last = Some(remedy);
        }
        Ok(())
    }
}
