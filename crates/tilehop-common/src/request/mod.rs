//! A request as a front end gives it, and its one validation.
//!
//! A front end only gathers options. Each is text, as on a command line, or a value, as a program has it. [`Request::validate`]
//! turns them into a [`Job`], and refuses the same things in the same words for every front end.

mod given;
mod graphs;
mod job;
mod names;
mod options;
mod positions;
mod units;
mod values;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tilehop_base::words::{Interface, Language, Listed, Setting, Word, Wording};
use tilehop_base::{message, phrase};

use self::given::Given;
pub use self::given::{Document, DocumentName};
pub use self::graphs::GraphValue;
pub use self::names::{Named, name_of};
use self::options::{CONFLICTS, REQUIREMENTS, Reach};
pub use self::options::{Command, Job, OPTIONS, OptionInfo};
pub use self::positions::{MovesValue, PositionValue};
pub use self::units::TimeLimit;
use crate::failure::{Cause, Failure, Result};

/// What reads a file that an option names, in any encoding that has been named.
pub type Loader<'a> = &'a dyn Fn(&Path, Option<&str>) -> Result<Document>;

/// A command and its options, not yet checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    command: Command,
    /// Each has its name as the front end spells it.
    options: Vec<(String, Given)>,
}

impl Request {
    /// A request with no options yet.
    pub fn new(command: Command) -> Self {
        Self { command, options: Vec::new() }
    }

    /// What is asked.
    pub fn command(&self) -> Command {
        self.command
    }

    /// Gives an option, in place of any that has this `name`.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.give(name, Given::Value(value.into()));
    }

    /// Gives an option whose value is a file or a folder.
    pub fn set_path(&mut self, name: &str, path: impl Into<PathBuf>) {
        self.give(name, Given::Path(path.into()));
    }

    fn give(&mut self, name: &str, given: Given) {
        self.options.retain(|(own, _)| own != name);
        self.options.push((name.into(), given));
    }

    /// How to word what is said of this request, even if it is refused. The language is the `usual` one unless it is given.
    pub fn wording(&self, interface: Interface, usual: impl FnOnce() -> Language) -> Wording {
        let given = self.options.iter().find(|(name, _)| name == "lang");
        let language = given.and_then(|(_, given)| names::language(given.text()?));
        Wording { language: language.unwrap_or_else(usual), interface }
    }

    /// Checks every option, and only then has `load` read the files that some name. Their texts stay in the request, so
    /// that it means the same later and elsewhere.
    pub fn validate(&mut self, wording: Wording, load: Loader) -> Result<Job> {
        let mut job = Job::new(self.command, wording);
        let mut options = Vec::with_capacity(self.options.len());
        for (name, given) in &mut self.options {
            let option = find(name, self.command, wording.interface)?;
            if option.is_given(given) {
                options.push((option, given));
            }
        }
        check_together(|name| options.iter().any(|(option, _)| option.name == name))?;

        let (files, values): (Vec<_>, Vec<_>) = options
            .into_iter()
            .partition(|(option, given)| option.is_text && matches!(given, Given::Path(_)));
        for (option, given) in values {
            option.set(&mut job, given)?;
        }
        job.check()?;
        for (option, given) in files {
            if let Given::Path(path) = given {
                *given = Given::Document(load(path, job.encoding.as_deref())?);
            }
            option.set(&mut job, given)?;
        }
        Ok(job)
    }
}

/// The option of `command` that a front end spells as `name`.
fn find(name: &str, command: Command, interface: Interface) -> Result<&'static OptionInfo> {
    let accepted = || OPTIONS.iter().filter(move |option| option.is_accepted(command, interface));
    // Every spelling keeps the first letter, which is quicker to compare.
    let candidates = OPTIONS.iter().filter(|option| option.name.bytes().next() == name.bytes().next());
    let mut spelled = candidates.filter(|option| option.is_spelled(name, interface));
    spelled.find(|option| option.is_accepted(command, interface)).ok_or_else(|| {
        let is_of_use = |option: &&OptionInfo| {
            let is_board_in_python = option.name == "graph" && interface == Interface::Python;
            option.commands.contains(&command) && option.reach != Reach::Site && !is_board_in_python
        };
        let known = Listed::new(accepted().filter(is_of_use).map(|option| Setting::named(option.name)));
        let reason = message!(
            "bad-option",
            [name = Word::new(name), known],
            "there is no option {name} here; there are {known}",
            "这里没有选项 {name}；可用的有 {known}"
        );
        Failure::new(Cause::Usage, reason)
    })
}

/// Refuses options that do not go together.
fn check_together(is_given: impl Fn(&str) -> bool) -> Result<()> {
    let conflict = CONFLICTS.iter().filter(|(name, _)| is_given(name)).find_map(|&(name, others)| {
        let other = others.iter().find(|other| is_given(other))?;
        Some(match (name, *other) {
            // Python gives a graph as its `board`, so that neither name would be clear there.
            ("map", "graph") => phrase!("a graph cannot be used with a map", "图和地图不能同时使用"),
            _ => phrase!(
                [first = Setting::named(name), second = Setting::named(other)],
                "{first} cannot be used with {second}",
                "{first} 和 {second} 不能同时使用"
            ),
        })
    });
    let lack = || {
        let &(name, needed) =
            REQUIREMENTS.iter().find(|(name, needed)| is_given(name) && !is_given(needed))?;
        let option = Setting::named(name);
        Some(match needed {
            "graph" => phrase!([option], "{option} needs a graph", "{option} 需要同时给出图"),
            _ => phrase!(
                [option, needed = Setting::named(needed)],
                "{option} needs {needed}",
                "{option} 需要同时给出 {needed}"
            ),
        })
    };
    conflict.or_else(lack).map_or(Ok(()), |why| Err(message!("conflict", [why], "{why}", "{why}").into()))
}
