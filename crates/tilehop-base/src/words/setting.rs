//! Options and commands, as each front end names them.

use std::fmt::{self, Display, Formatter};

use super::message::Message;
use super::user_text::Word;
use super::wording::{Interface, Say, Wording};

/// An option that a message names, and perhaps the value that it should have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    /// The command's flag, without its dashes.
    pub name: &'static str,
    value: SettingValue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum SettingValue {
    /// Only the user knows it.
    Unknown,
    On,
    Number(u64),
    Text(Word),
}

impl Setting {
    /// The option alone: `--memory`.
    pub const fn named(name: &'static str) -> Self {
        Self { name, value: SettingValue::Unknown }
    }

    /// An option that takes no value in the command, and is true elsewhere.
    pub const fn on(name: &'static str) -> Self {
        Self { name, value: SettingValue::On }
    }

    /// The option with some text: `--goal spiral`.
    pub fn new(name: &'static str, value: impl Display) -> Self {
        Self::with_word(name, Word::new(value))
    }

    /// The same, with a word of the user's.
    pub fn with_word(name: &'static str, value: Word) -> Self {
        Self { name, value: SettingValue::Text(value) }
    }

    /// The size of a rectangle.
    pub fn size(rows: usize, columns: usize) -> Self {
        Self::new("size", format_args!("{rows}x{columns}"))
    }

    /// The size of a ring or line.
    pub fn cells(cells: usize) -> Self {
        Self { name: "size", value: SettingValue::Number(cells as u64) }
    }

    /// The value as text, if it has one.
    pub fn value(&self) -> Option<String> {
        match &self.value {
            SettingValue::Unknown => None,
            SettingValue::On => Some("true".into()),
            SettingValue::Number(number) => Some(number.to_string()),
            SettingValue::Text(word) => Some(word.as_str().into()),
        }
    }

    /// The name as a key of JavaScript: `timeLimit`.
    pub fn key(&self) -> String {
        match self.name.split_once('-') {
            Some((first, second)) => format!("{first}{}{}", second[..1].to_uppercase(), &second[1..]),
            None => self.name.into(),
        }
    }

    /// The name as a keyword of Python, which takes a graph as its `board`.
    fn keyword(&self) -> String {
        if self.name == "graph" { "board".into() } else { self.name.replace('-', "_") }
    }

    fn as_flag(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name)?;
        match &self.value {
            SettingValue::Unknown | SettingValue::On => Ok(()),
            SettingValue::Number(number) => write!(f, " {number}"),
            SettingValue::Text(word) => write!(f, " {}", word.as_argument()),
        }
    }

    fn as_code(&self, name: &str, assignment: &str, truth: &str, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.value {
            SettingValue::Unknown => write!(f, "`{name}`"),
            SettingValue::On => write!(f, "{name}{assignment}{truth}"),
            SettingValue::Number(number) => write!(f, "{name}{assignment}{number}"),
            SettingValue::Text(word) => write!(f, "{name}{assignment}{}", word.as_string_literal()),
        }
    }

    fn as_words(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        let (english, chinese) = match self.name {
            "board" => ("board", "棋盘"),
            "size" => ("size", "尺寸"),
            "reach" => ("reach", "跨度"),
            "graph" | "map" => ("graph", "图"),
            "graph-format" => ("kind of list", "列表类型"),
            "unweighted" => ("no weights", "忽略边权"),
            "goal" => ("goal", "目标"),
            "blank" => ("blank", "空格"),
            "metric" => ("way to count moves", "计步方式"),
            "weights" => ("weights", "权重"),
            "letters" => ("meaning of letters", "字母含义"),
            "after" | "moves" => ("moves", "走法"),
            "distance" => ("number of moves", "步数"),
            "time-limit" => ("time limit", "时限"),
            "memory" => ("memory", "内存"),
            name => (name, name),
        };
        f.write_str(wording.pick(english, chinese))?;
        match &self.value {
            SettingValue::Unknown | SettingValue::On => Ok(()),
            SettingValue::Number(number) => write!(f, " {number}"),
            SettingValue::Text(word) => write!(f, " {}", word.as_str()),
        }
    }
}

impl Say for Setting {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        match wording.interface {
            Interface::Command => self.as_flag(f),
            Interface::Python => self.as_code(&self.keyword(), "=", "True", f),
            Interface::JavaScript => self.as_code(&self.key(), ": ", "true", f),
            Interface::Site => self.as_words(wording, f),
        }
    }
}

/// A remedy that is only a matter of giving an option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// The option.
    pub setting: Setting,
    /// What it would settle, such as "if it is the blank".
    pub purpose: Option<Message>,
}

/// A refusal that may have such remedies. The site makes buttons of them.
pub trait Offering {
    /// Those remedies.
    fn offers(&self) -> Vec<Offer>;
}

/// A command that a message recommends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// What solves several puzzles.
    Batch,
    /// What solves the one puzzle of a file.
    SolveFile,
    /// What checks the moves of a row.
    Review,
    /// What saves tables for good.
    BuildTables,
}

impl Say for Tool {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match (self, wording.interface) {
            (Self::Batch, Interface::Command) => "`tilehop batch`",
            (Self::Batch, Interface::Python) => "`solve_many`",
            (Self::Batch, Interface::JavaScript) => wording.pick("one call for each", "多次调用"),
            (Self::Batch, Interface::Site) => wording.pick("one paste for each", "多次粘贴"),
            (Self::SolveFile, Interface::Command) => "`tilehop solve --file`",
            (Self::SolveFile, _) => "`solve`",
            (Self::Review, Interface::Command) => "`tilehop review --batch`",
            (Self::Review, Interface::Site) => wording.pick("a review", "复盘"),
            (Self::Review, _) => "`review`",
            (Self::BuildTables, Interface::Python) => "`build_tables`",
            (Self::BuildTables, _) => "`tilehop tables build`",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_end_has_its_own_form() {
        let interfaces = [Interface::Command, Interface::Python, Interface::JavaScript, Interface::Site];
        let forms = |setting: Setting| {
            interfaces.map(|interface| Wording { interface, ..Wording::default() }.text(&setting))
        };
        assert_eq!(forms(Setting::size(1, 7)), ["--size 1x7", "size=\"1x7\"", "size: \"1x7\"", "size 1x7"]);
        assert_eq!(
            forms(Setting::named("time-limit")),
            ["--time-limit", "`time_limit`", "`timeLimit`", "time limit"]
        );
        assert_eq!(
            forms(Setting::on("unweighted"))[..3],
            ["--unweighted", "unweighted=True", "unweighted: true"]
        );
        assert_eq!(forms(Setting::new("blank", "$\""))[..2], ["--blank '$\"'", "blank=\"$\\\"\""]);
    }
}
