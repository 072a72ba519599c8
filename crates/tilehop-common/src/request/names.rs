//! Options whose values have names.

use tilehop::{Heuristic, Language, Letters, Method};
use tilehop_base::phrase;
use tilehop_base::words::{Listed, Phrase};

use super::given::Given;
use super::values::{OptionValue, shown};

/// A type with a name for each value.
pub trait Named: Copy + PartialEq + 'static {
    /// The names and their values.
    const NAMES: &[(&str, Self)];
}

impl Named for Method {
    const NAMES: &[(&str, Self)] = &[
        ("auto", Self::Auto),
        ("bfs", Self::Bfs),
        ("bidirectional", Self::Bidirectional),
        ("astar", Self::AStar),
        ("idastar", Self::IdaStar),
    ];
}

impl Named for Heuristic {
    const NAMES: &[(&str, Self)] = &[
        ("misplaced", Self::Misplaced),
        ("manhattan", Self::Manhattan),
        ("linear-conflict", Self::LinearConflict),
    ];
}

impl Named for Letters {
    const NAMES: &[(&str, Self)] = &[("tile", Self::Tile), ("blank", Self::Blank)];
}

impl Named for Language {
    const NAMES: &[(&str, Self)] = &[("en", Self::English), ("zh", Self::Chinese)];
}

/// The name of `value`.
pub fn name_of<T: Named>(value: T) -> &'static str {
    T::NAMES.iter().find(|(_, own)| *own == value).map_or("", |&(name, _)| name)
}

fn named<T: Named>(name: &str) -> Option<T> {
    T::NAMES.iter().find(|&&(own, _)| own == name).map(|&(_, value)| value)
}

pub fn language(name: &str) -> Option<Language> {
    named(name)
}

impl<T: Named> OptionValue for T {
    fn read(given: &Given, _: &str) -> Result<Self, Phrase> {
        given.text().and_then(named).ok_or_else(|| {
            let names = Listed::new(T::NAMES.iter().map(|&(name, _)| name));
            phrase!(
                [text = shown(given), names],
                "{text} is none of {names}",
                "{text} 不是 {names} 中的任何一种"
            )
        })
    }
}
