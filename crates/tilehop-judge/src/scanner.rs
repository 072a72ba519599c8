//! Reading a judge's input by words, characters or lines.

use std::ops::RangeInclusive;

use tilehop_base::words::{Phrase, Setting, Word};
use tilehop_base::{message, messages, phrase};
use tilehop_common::failure::{Failure, Result};

messages! {
    /// What the input should have next.
    #[derive(Clone)]
    pub enum Wanted {
        End => "the end of the input", "输入的结尾";
        Line(width: usize) => "a line of {width} characters", "一行 {width} 个字符";
        Boards => "the number of boards", "棋盘的个数";
        Rows => "the number of rows", "行数";
        Columns => "the number of columns", "列数";
        Queries => "the number of queries", "询问的个数";
        Edges => "the number of edges, from 0 to 36", "边数（0 到 36）";
        Vertex => "a vertex from 1 to 9", "顶点（1 到 9）";
        Cell => "a cell", "一个格子";
        Bit => "0 or 1 for a cell", "表示格子的 0 或 1";
        Cup => "`W`, `B` or `*`", " `W`、`B` 或 `*`";
        Cups(cups: usize) => "a goal of {cups} cups", "有 {cups} 个杯子的目标";
        OneOf(words: Vec<Word>) => "one of {words}", " {words} 之一";
        Thing(thing: Thing) => "{thing}", "{thing}";
        Cells { cells: usize, thing: Thing } => "the {cells} cells of {thing}", "{thing}的 {cells} 个格子";
        Row { thing: Thing, rows: usize } => "the row of {thing}, from 1 to {rows}", "{thing}所在的行（1 到 {rows}）";
        Column { thing: Thing, columns: usize } =>
            "the column of {thing}, from 1 to {columns}",
            "{thing}所在的列（1 到 {columns}）";
        TokenOfGoal(blank: Word) [goal = Setting::named("goal")] =>
            "a token of {goal}, or the blank {blank}",
            " {goal} 里的棋子，或空格 {blank}";
    }
}

messages! {
    /// A part of a puzzle.
    #[derive(Clone, Copy)]
    pub enum Thing {
        Start => "the start", "初始局面";
        Goal => "the goal", "目标";
        Blank => "the blank", "空格";
        MarkedToken => "the marked token", "指定的棋子";
        Target => "the target", "目标位置";
    }
}

pub struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

/// An array's brackets and commas only separate its words, and old files end with Ctrl-Z.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '[' | ']' | ',' | '\u{1a}')
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.chars().all(is_gap)
    }

    /// Where the next word begins.
    pub fn place(&self) -> &'a str {
        self.rest.trim_start_matches(is_gap)
    }

    pub fn word(&mut self, wanted: &Wanted) -> Result<&'a str> {
        self.skip(is_gap, wanted)?;
        Ok(self.take(self.rest.find(is_gap).unwrap_or(self.rest.len())))
    }

    pub fn character(&mut self, wanted: &Wanted) -> Result<&'a str> {
        self.skip(is_gap, wanted)?;
        Ok(self.take(self.rest.ceil_char_boundary(1)))
    }

    /// The next line that is not empty, without the spaces around it.
    pub fn line(&mut self, wanted: &Wanted) -> Result<&'a str> {
        self.skip(char::is_whitespace, wanted)?;
        Ok(self.take(self.rest.find(['\n', '\r', '\u{1a}']).unwrap_or(self.rest.len())).trim_end())
    }

    pub fn number(&mut self, wanted: &Wanted, range: RangeInclusive<usize>) -> Result<usize> {
        let word = self.word(wanted)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| self.unexpected(word, wanted))
    }

    /// The `width` characters of the next line that has any. Spaces count, and an empty slice stands
    /// for one that an editor has trimmed from the end.
    pub fn row(&mut self, width: usize) -> Result<Vec<&'a str>> {
        let wanted = Wanted::Line(width);
        let rest = self.rest;
        self.skip(char::is_whitespace, &wanted)?;
        let skipped = &rest[..rest.len() - self.rest.len()];
        self.rest = &rest[skipped.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let line = self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())).trim_end();
        if !(width - 1..=width).contains(&line.chars().count()) {
            return Err(self.unexpected(line, &wanted));
        }
        Ok(line.matches(|_| true).chain([&line[line.len()..]]).take(width).collect())
    }

    pub fn finish(mut self) -> Result<()> {
        let wanted = &Wanted::End;
        if self.is_at_end() {
            Ok(())
        } else {
            self.word(wanted).and_then(|word| Err(self.unexpected(word, wanted)))
        }
    }

    pub fn unexpected(&self, found: &str, wanted: &Wanted) -> Failure {
        let why = phrase!(
            [wanted = wanted.clone(), found = Word::new(found)],
            "expected {wanted}, not {found}",
            "这里应是{wanted}，而不是 {found}"
        );
        self.error(found, why)
    }

    /// An error about `place`, which is a slice of the input.
    pub fn error(&self, place: &str, why: Phrase) -> Failure {
        let before = &self.text[..place.as_ptr().addr() - self.text.as_ptr().addr()];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        let line = before.matches('\n').count() + 1;
        message!(
            "bad-input",
            [why, line, column],
            "{why} (line {line}, column {column})",
            "{why}（第 {line} 行，第 {column} 个字符）"
        )
        .into()
    }

    fn skip(&mut self, is_skipped: fn(char) -> bool, wanted: &Wanted) -> Result<()> {
        let end = self.rest;
        let rest = self.rest.trim_start_matches(is_skipped);
        self.rest = rest;
        if rest.is_empty() {
            Err(self.error(
                end,
                phrase!(
                    [wanted = wanted.clone()],
                    "expected {wanted}, but the input ends",
                    "这里应是{wanted}，输入却结束了"
                ),
            ))
        } else {
            Ok(())
        }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        taken
    }
}
