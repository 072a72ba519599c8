//! The state of a solver, which the rest of this folder works with.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tilehop_base::words::{Phrase, Setting};
use tilehop_base::{message, phrase};

use super::options::{Event, Method, Options};
use super::upgrader::Upgraders;
use crate::approximate::ScoreWeights;
use crate::error::Error;
use crate::feasibility::{self, Solvability};
use crate::model::Puzzle;
use crate::outcome::Reason;
use crate::runtime::{Budget, Cancel, Deadline, MemoryBudget, ThreadBudget};
use crate::search::textbook::Heuristic;
use crate::tables::Store;

pub(super) type Listener = Arc<dyn Fn(Event) + Send + Sync>;

/// What all the clones of a solver share.
#[derive(Debug)]
pub(super) struct Resources {
    pub threads: ThreadBudget,
    pub memory: MemoryBudget,
    pub store: Store,
    pub upgraders: Upgraders,
    pub weights: OnceLock<ScoreWeights>,
}

#[derive(Clone)]
pub(super) struct SolverCore {
    pub resources: Arc<Resources>,
    pub time_limit: Option<Duration>,
    pub method: Method,
    pub heuristic: Heuristic,
    pub cancel: Cancel,
    pub listener: Listener,
}

impl SolverCore {
    pub fn new(options: Options) -> Self {
        let resources = Arc::new(Resources {
            threads: ThreadBudget::new(options.threads),
            memory: MemoryBudget::new(options.memory),
            store: Store::new(options.cache),
            upgraders: Upgraders::default(),
            weights: OnceLock::new(),
        });
        let listener = Arc::new(|_: Event| ());
        Self {
            resources,
            time_limit: None,
            method: Method::Auto,
            heuristic: Heuristic::default(),
            cancel: Cancel::new(),
            listener,
        }
    }

    /// Whether the puzzle is solvable, if that is known without search. [`Method::Bfs`] always searches.
    pub fn verdict(&self, puzzle: &Puzzle, deadline: &Deadline) -> Option<Result<Solvability, Reason>> {
        (self.method != Method::Bfs).then(|| feasibility::verdict(puzzle, deadline)).flatten()
    }

    /// Refuses a puzzle that the method does not suit.
    pub fn check_method(&self, puzzle: &Puzzle) -> Result<(), Error> {
        if puzzle.has_cost() && self.method == Method::Bidirectional {
            let subject =
                phrase!([method = Setting::new("method", "bidirectional")], "{method}", "{method} ");
            return Err(textbook_refusal(subject));
        }
        if self.method.has_heuristic() { self.heuristic.check(puzzle) } else { Ok(()) }
    }

    pub fn budget<'a>(&'a self, deadline: &'a Deadline) -> Budget<'a> {
        Budget { deadline, threads: &self.resources.threads, memory: &self.resources.memory }
    }

    /// A deadline whose time limit starts now.
    pub fn deadline(&self) -> Deadline {
        Deadline::new(self.time_limit, self.cancel.clone())
    }
}

/// Refuses a puzzle with a cost.
pub(super) fn textbook_refusal(subject: Phrase) -> Error {
    Error::Refused(message!(
        "unsupported",
        [subject, multi = Setting::new("metric", "multi"), weights = Setting::named("weights")],
        "{subject} counts single moves as the textbooks do, so neither {multi} nor {weights} can be given",
        "{subject}像教科书那样只数单步，所以不能指定 {multi} 或 {weights}"
    ))
}

impl std::fmt::Debug for SolverCore {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { time_limit, method, .. } = self;
        f.debug_struct("SolverCore")
            .field("time_limit", time_limit)
            .field("method", method)
            .finish_non_exhaustive()
    }
}
