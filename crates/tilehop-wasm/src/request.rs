//! A request: a command, and its options as the command line would have them.
//!
//! Every value is text, as on the command line, so that each is read by the same code and fails with the same words.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;

const BOARD_OPTIONS: &[&str] = &[
    "goal",
    "board",
    "size",
    "reach",
    "graph",
    "graphFormat",
    "unweighted",
    "map",
    "blank",
    "metric",
    "weights",
];
/// The site gives this for a graph that it has drawn before. It is no option of the package.
const SITE_OPTION: &str = "seen";
const START_OPTIONS: &[&str] = &["start", "scenario", "agents", "after", "letters"];
const LIMIT_OPTIONS: &[&str] = &["timeLimit", "memory", "method", "heuristic"];

/// Each option, and those that cannot be given with it.
const CONFLICTS: [(&str, &[&str]); 3] = [
    ("graph", &["board", "size", "reach"]),
    ("map", &["board", "size", "reach", "graph"]),
    ("scenario", &["start", "goal", "blank"]),
];
/// Each option, and one that it needs.
const REQUIREMENTS: [(&str, &str); 3] =
    [("graphFormat", "graph"), ("scenario", "map"), ("agents", "scenario")];

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Solve,
    Hint,
    Review,
    Check,
    Scramble,
    Explain,
    Read,
    Draw,
}

#[derive(Deserialize)]
pub struct Request {
    pub command: Command,
    options: BTreeMap<String, String>,
}

impl Command {
    fn options(self) -> Vec<&'static str> {
        let (start, own): (_, &[&str]) = match self {
            Self::Solve => (START_OPTIONS, &["count"]),
            Self::Review | Self::Check => (START_OPTIONS, &["moves"]),
            Self::Scramble => (&[], &["count", "seed", "distance", "unique"]),
            Self::Hint | Self::Explain | Self::Read | Self::Draw => (START_OPTIONS, &[]),
        };
        [own, start, BOARD_OPTIONS, LIMIT_OPTIONS].concat()
    }
}

impl Request {
    /// Refuses options that the command lacks, or that do not go together.
    pub fn read(json: &str) -> Result<Self> {
        let request: Self = serde_json::from_str(json).context("an option is not valid text")?;
        let (known, has) = (request.command.options(), |name: &str| request.options.contains_key(name));
        if let Some(name) =
            request.options.keys().find(|name| !known.contains(&name.as_str()) && *name != SITE_OPTION)
        {
            bail!("there is no option `{name}` here; there are {}", known.join(", "));
        }
        for (name, others) in CONFLICTS.into_iter().filter(|(name, _)| has(name)) {
            if let Some(other) = others.iter().find(|other| has(other)) {
                bail!("{name} cannot be used with {other}");
            }
        }
        if let Some((name, needed)) =
            REQUIREMENTS.into_iter().find(|(name, needed)| has(name) && !has(needed))
        {
            bail!("{name} needs {needed}");
        }
        Ok(request)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.options.get(name).map(String::as_str)
    }

    /// What `read` makes of an option, if it is given. An error names the option and its value.
    pub fn value<T, E: Display>(&self, name: &str, read: impl Fn(&str) -> Result<T, E>) -> Result<Option<T>> {
        let invalid = |text: &str, why: E| anyhow!("invalid value '{text}' for {name}: {why}");
        self.text(name).map(|text| read(text).map_err(|why| invalid(text, why))).transpose()
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.value(name, str::parse)
    }

    /// An option that is `true` or `false`.
    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.parsed(name)?.unwrap_or(false))
    }
}
