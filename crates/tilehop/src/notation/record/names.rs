//! What the name of a column says that it holds.

use super::series::{self, Series};
use super::settings::SettingName;
use crate::notation::text::roles::Role;

/// The names of a column of moves, the likeliest first.
const MOVES: [&str; 8] = ["moves", "solution", "path", "answer", "步骤", "走法", "解法", "答案"];
/// The names of a column that stands for `id` in a table of games, the likeliest first.
const PLAYERS: [&str; 7] = ["student id", "student", "name", "player", "学号", "姓名", "学生"];
/// What pandas and R call the index that they put in the first column.
const INDEX_NAMES: [&str; 3] = ["", "unnamed: 0", "index"];
/// The names of a column that would give a whole board.
const GRAPHS: [&str; 3] = ["edges", "graph", "map"];

/// Where there may be several columns of a kind, the one of the lowest rank is the likeliest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Id,
    Index,
    Player {
        rank: usize,
    },
    /// The name is `start` or `goal` if it `is_exact`, and otherwise another of the usual words.
    Position {
        role: Role,
        is_exact: bool,
    },
    Moves {
        rank: usize,
    },
    Setting(SettingName),
    Graph,
    Unknown,
}

/// How a column is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// By another of the usual words.
    Loose,
    /// By the very word `start` or `moves`.
    Exact,
}

/// The header of a table, or the keys of an object.
#[derive(Debug)]
pub struct Names {
    names: Vec<String>,
    pub(super) meanings: Vec<Meaning>,
    pub(super) series: Vec<Series>,
    /// Whether any name is more than a number.
    pub(super) has_words: bool,
}

impl Meaning {
    fn of(name: &str, is_first: bool) -> Self {
        let name = name.to_lowercase();
        let rank_in = |words: &[&str]| words.iter().position(|word| *word == name);
        match name.as_str() {
            "id" => Self::Id,
            name if is_first && INDEX_NAMES.contains(&name) => Self::Index,
            name if GRAPHS.contains(&name) => Self::Graph,
            _ if let Some(rank) = rank_in(&PLAYERS) => Self::Player { rank },
            _ if let Some(rank) = rank_in(&MOVES) => Self::Moves { rank },
            name if let Some(setting) = SettingName::of(name) => Self::Setting(setting),
            name if let Some(role) = Role::of(name) => {
                Self::Position { role, is_exact: matches!(name, "start" | "goal") }
            }
            _ => Self::Unknown,
        }
    }
}

impl Names {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<String> = names.map(|name| bare(name).into()).collect();
        let meanings: Vec<Meaning> =
            names.iter().enumerate().map(|(column, name)| Meaning::of(name, column == 0)).collect();
        let unknown = (0..names.len()).filter(|&column| meanings[column] == Meaning::Unknown);
        let has_words = names.iter().any(|name| name.parse::<f64>().is_err());
        Self { series: series::find(&names, unknown), names, meanings, has_words }
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn name(&self, column: usize) -> &str {
        &self.names[column]
    }

    /// Whether `fields` are these names again, in any case.
    pub fn are<'a>(&self, fields: impl ExactSizeIterator<Item = &'a str>) -> bool {
        fields.len() == self.len()
            && fields.zip(&self.names).all(|(field, name)| bare(field).eq_ignore_ascii_case(name))
    }

    /// The columns whose meaning `is_wanted`.
    pub(super) fn columns(&self, is_wanted: impl Fn(Meaning) -> bool) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(move |&column| is_wanted(self.meanings[column]))
    }

    /// Whether the name in `column` is that of a position, a board or a cost.
    pub fn bears_on_puzzles(&self, column: usize) -> bool {
        matches!(self.meanings[column], Meaning::Position { .. } | Meaning::Setting(_) | Meaning::Graph)
    }

    /// How many of the names mean something.
    pub fn known(&self) -> usize {
        self.columns(|meaning| !matches!(meaning, Meaning::Unknown | Meaning::Index)).count()
    }

    /// How a name says where the starts are, or in a table that `has_games` the moves, if one does.
    pub fn needed_column(&self, has_games: bool) -> Option<Naming> {
        let naming = |meaning: &Meaning| match *meaning {
            Meaning::Moves { rank: 0 } if has_games => Some(Naming::Exact),
            Meaning::Moves { .. } if has_games => Some(Naming::Loose),
            Meaning::Position { role: Role::Start, is_exact: true } if !has_games => Some(Naming::Exact),
            Meaning::Position { role: Role::Start | Role::Position, .. } if !has_games => Some(Naming::Loose),
            _ => None,
        };
        self.meanings.iter().filter_map(naming).max()
    }

    pub(super) fn id_column(&self, has_games: bool) -> Option<usize> {
        let rank = |column: usize| match self.meanings[column] {
            Meaning::Id => Some(0),
            Meaning::Player { rank } if has_games => Some(1 + rank),
            Meaning::Index => Some(1 + PLAYERS.len()),
            _ => None,
        };
        (0..self.len()).filter(|&column| rank(column).is_some()).min_by_key(|&column| rank(column))
    }

    /// The id among `fields`, which is known even if they make no puzzle.
    pub fn id<'a>(&self, fields: &[&'a str], has_games: bool) -> Option<&'a str> {
        id_in(fields, self.id_column(has_games)?)
    }
}

/// The id in `column`, unless that is empty.
#[inline]
pub(super) fn id_in<'a>(fields: &[&'a str], column: usize) -> Option<&'a str> {
    fields.get(column).map(|id| id.trim()).filter(|id| !id.is_empty())
}

/// A name without the marks that Markdown or a quotation puts around it.
fn bare(field: &str) -> &str {
    field.trim_matches(|c: char| c.is_whitespace() || matches!(c, '*' | '`' | '\''))
}
