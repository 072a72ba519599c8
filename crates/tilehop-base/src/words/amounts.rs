//! Numbers as messages show them: with a noun, in groups of digits, or as bytes.

use std::fmt::{self, Formatter};

use super::wording::{Say, Wording};
use crate::write_in;

/// From here on a float no longer has every whole number.
const MAX_EXACT_COUNT: f64 = 1e15;

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the nouns")]
pub enum Noun {
    Agent,
    Blank,
    Case,
    Cell,
    Column,
    Edge,
    Field,
    Inversion,
    Move,
    Position,
    Puzzle,
    Row,
    SingleMove,
    Slide,
    Table,
    Token,
    Second,
    Minute,
    Hour,
    Day,
    Year,
}

impl Noun {
    /// "1 cell", "2000 cells".
    pub fn count(self, count: impl TryInto<u64>) -> Counted {
        Counted { count: count.try_into().unwrap_or(u64::MAX), noun: self, is_grouped: false }
    }

    /// "1 position", "181,440 positions".
    pub fn grouped(self, count: u64) -> Counted {
        Counted { count, noun: self, is_grouped: true }
    }

    /// The English singular, and the Chinese with its measure word.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Agent => ("agent", "个机器人"),
            Self::Blank => ("blank", "个空格"),
            Self::Case => ("case", "组数据"),
            Self::Cell => ("cell", "个格子"),
            Self::Column => ("column", "列"),
            Self::Edge => ("edge", "条边"),
            Self::Field => ("field", "个字段"),
            Self::Inversion => ("inversion", "个逆序对"),
            Self::Move => ("move", "步"),
            Self::Position => ("position", "个局面"),
            Self::Puzzle => ("puzzle", "道题"),
            Self::Row => ("row", "行"),
            Self::SingleMove => ("single move", "个单步"),
            Self::Slide => ("slide", "次滑动"),
            Self::Table => ("table", "张表"),
            Self::Token => ("token", "个棋子"),
            Self::Second => ("second", "秒"),
            Self::Minute => ("minute", "分钟"),
            Self::Hour => ("hour", "小时"),
            Self::Day => ("day", "天"),
            Self::Year => ("year", "年"),
        }
    }
}

/// A number with its noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counted {
    count: u64,
    noun: Noun,
    is_grouped: bool,
}

impl Say for Counted {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_grouped {
            Grouped::Exact(self.count).say(wording, f)
        } else {
            self.count.say(wording, f)
        }?;
        let (english, chinese) = self.noun.words();
        f.write_str(" ")?;
        f.write_str(wording.pick(english, chinese))?;
        f.write_str(wording.pick(if self.count == 1 { "" } else { "s" }, ""))
    }
}

/// A number in groups of three digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grouped {
    /// "181,440".
    Exact(u64),
    /// The same, or "about 7.8e24" if it is too large to be exact.
    Float(f64),
}

impl Say for Grouped {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        let digits = match *self {
            Self::Exact(count) => count.to_string(),
            Self::Float(count @ ..MAX_EXACT_COUNT) => format!("{count:.0}"),
            Self::Float(f64::INFINITY) => return write_in!(f, wording, [], "more than 1e300", "超过 1e300"),
            Self::Float(count) => {
                return write_in!(
                    f,
                    wording,
                    [count = format!("{count:.1e}")],
                    "about {count}",
                    "约 {count}"
                );
            }
        };
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        f.write_str(&groups.join(","))
    }
}

/// An amount of memory: "5.2 GiB".
#[derive(Clone, Copy, Debug)]
pub struct Bytes {
    bytes: f64,
    /// What rounds the tenths.
    round: fn(f64) -> f64,
}

impl Bytes {
    /// To the nearest tenth of its unit.
    pub fn about(bytes: u64) -> Self {
        Self { bytes: bytes as f64, round: f64::round }
    }

    /// Rounded up, so that so much would be enough.
    pub fn needed(bytes: f64) -> Self {
        Self { bytes, round: f64::ceil }
    }

    /// Rounded down, so that it never looks like enough.
    pub fn available(bytes: f64) -> Self {
        Self { bytes, round: f64::floor }
    }
}

impl Say for Bytes {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        let mut amount = self.bytes;
        for (unit, too_many) in [("KiB", 1024.0), ("MiB", 1024.0), ("GiB", 1024.0), ("TiB", 1000.0)] {
            amount /= 1024.0;
            if amount < too_many {
                return write!(f, "{:.1} {unit}", (self.round)(amount * 10.0) / 10.0);
            }
        }
        write_in!(f, wording, [bytes = Grouped::Float(self.bytes)], "{bytes} bytes", "{bytes} 字节")
    }
}
