//! The solver: the only place that chooses a method and spends the budget.

mod attempt;
mod batch;
mod bracket;
mod family;
mod finding;
mod job;
mod other_goals;
mod proving;
mod scrambles;
mod share;
mod solutions;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use self::batch::Batch;
use self::family::Families;
use self::job::Progress;
pub use self::other_goals::GOAL_ADVICE;
pub use self::scrambles::Scrambles;
use crate::approximate::Weights;
use crate::census::{self, Request};
use crate::error::Error;
use crate::feasibility;
use crate::model::{Puzzle, Solution, Task};
use crate::outcome::{Answer, Bounds, Census, Outcome, Reason, Tally, Verdict};
use crate::runtime::{Budget, Cancel, Crew, Ledger, Limit, Watch};
use crate::search::Recipe;
use crate::tables::{Cache, MOST_CELLS, Setting, Store};

/// The most positions in [`Census::hardest`].
const MOST_HARDEST: usize = 100;

/// The resources of a [`Solver`], which its clones share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most threads that work at once. The default is one for each core.
    pub threads: usize,
    /// The most bytes that tables and searches hold at once. The default is 2 GiB.
    pub memory: u64,
    /// Where tables are kept between runs. The default is nowhere.
    pub cache: Option<Cache>,
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: Crew::cores(), memory: 2 << 30, cache: None }
    }
}

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whatever is fastest.
    #[default]
    Auto,
    /// Plain breadth-first search and nothing else, for comparison.
    Bfs,
}

/// News of long work. It may come often, and from any thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A search is under way.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter than this.
        lower_bound: u64,
        /// The length of the best solution so far.
        upper_bound: Option<u64>,
        /// The positions generated so far.
        nodes: u64,
    },
    /// A solution has been found that is shorter than any before. A puzzle that is proven quickly
    /// has no such news, and the answer may be shorter still.
    #[non_exhaustive]
    Improved {
        /// The solution, which is not proven shortest.
        solution: &'a Solution,
        /// No solution is shorter than this.
        lower_bound: u64,
    },
    /// Tables are being built or loaded.
    #[non_exhaustive]
    Building {
        /// The share that is done, from 0 to 1.
        done: f64,
        /// An estimate of the time still needed.
        remaining: Duration,
    },
    /// A census has finished a layer.
    #[non_exhaustive]
    Counting {
        /// That layer's distance from the goal.
        depth: u64,
        /// The share of the positions that are counted, from 0 to 1. Under a greatest depth it is an estimate.
        done: f64,
    },
    /// Something that the user should hear once, such as that a damaged table is being rebuilt.
    Note(&'a str),
}

type Listener = Arc<dyn Fn(Event) + Send + Sync>;

/// What all the clones of a solver share.
#[derive(Debug)]
struct Resources {
    crew: Crew,
    ledger: Ledger,
    store: Store,
    families: Families,
    weights: OnceLock<Weights>,
}

/// Solves puzzles, keeping its tables from one to the next.
///
/// It may be used from many threads at once. Clones share the tables, threads and memory, and each
/// has its own time limit, method, cancel flag and listener.
#[derive(Clone)]
pub struct Solver {
    resources: Arc<Resources>,
    time_limit: Option<Duration>,
    method: Method,
    cancel: Cancel,
    listener: Listener,
}

impl Solver {
    /// A solver with no time limit.
    pub fn new(options: Options) -> Self {
        let resources = Resources {
            crew: Crew::new(options.threads),
            ledger: Ledger::new(options.memory),
            store: Store::new(options.cache),
            families: Families::default(),
            weights: OnceLock::new(),
        };
        let (cancel, listener) = (Cancel::new(), Arc::new(|_: Event| ()));
        Self { resources: Arc::new(resources), time_limit: None, method: Method::Auto, cancel, listener }
    }

    /// Limits the time for each puzzle, table building included.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Chooses the method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Stops work when `cancel` is set.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Tells `listener` how long work is going. It should return quickly.
    #[must_use]
    pub fn with_listener(self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { listener: Arc::new(listener), ..self }
    }

    /// Finds a shortest solution, or that there is none, or the best solution and lower bound
    /// that the limits allow.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        Batch::new(self, false).solve(puzzle)
    }

    /// Solves the puzzle and counts its shortest solutions, within one time limit. Solutions differ
    /// if their moves do, even in order alone.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Tally, Error> {
        Batch::new(self, false).tally(puzzle, None)
    }

    /// As [`Self::count`], showing `visit` each shortest solution as soon as it is found. If `visit`
    /// breaks, the count is [`Limit::Cancelled`].
    pub fn for_each_shortest(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(&Outcome) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        Batch::new(self, false).tally(puzzle, Some(&mut visit))
    }

    /// Says whether the puzzle has a solution. It searches only where nothing else can tell.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        let watch = self.watch();
        if let Some(verdict) = self.verdict(puzzle, &watch) {
            let unsolvable = |reason| {
                Verdict::Unsolvable(Batch::new(self, false).with_other_goals(reason, puzzle, &watch))
            };
            return Ok(verdict.map_or_else(unsolvable, |why| Verdict::Solvable(why.into())));
        }
        Ok(match Batch::new(self, false).decide(puzzle, &watch)?.0 {
            Answer::Unsolvable(reason) => Verdict::Unsolvable(reason),
            Answer::Bounded(Bounds { best: None, limit, .. }) => Verdict::Unknown(limit),
            _ => Verdict::Solvable("a search found a solution".into()),
        })
    }

    /// A handle for solving many puzzles on one thread. Several threads may each have one.
    pub fn batch(&self) -> Batch {
        Batch::new(self, true)
    }

    /// Counts the positions at each distance from the goal of `puzzle`, up to any `max_depth`.
    ///
    /// A whole census that cannot fit the memory limit is [refused](Error::Refused) before it starts.
    /// So is a goal with open cells.
    ///
    /// ```
    /// # use tilehop::{Notation, Options, Solver};
    /// let puzzle = Notation::new().solved(Some("12345678."))?;
    /// let census = Solver::new(Options::default()).census(&puzzle, None)?;
    /// assert_eq!((census.total(), census.counts[31]), (181_440, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, puzzle: &Puzzle, max_depth: Option<u64>) -> Result<Census, Error> {
        let (watch, _seat) = (self.watch(), self.resources.crew.sit());
        let request = Request {
            max_depth,
            keep: MOST_HARDEST,
            keeps_every_layer: true,
            is_plain: self.method == Method::Bfs,
            progress: &|depth, done| (self.listener)(Event::Counting { depth, done }),
        };
        let mut layers = census::take(solved_task(puzzle)?, &request, self.budget(&watch))?;
        layers.deepest.sort_unstable();
        let hardest = layers.deepest.iter().map(|colours| puzzle.position_of(colours)).collect();
        Ok(Census { counts: layers.counts, hardest, complete: layers.is_complete, limit: layers.limit })
    }

    /// Random positions that can reach the goal of `puzzle`, which has no open cells. With a
    /// `distance`, each one's shortest solution is proven to have exactly so many moves; a distance
    /// that turns out to be impossible is [refused](Error::Refused), here or at the first position.
    ///
    /// A `seed` gives the same positions on every platform, with any options, and in every release.
    /// The time limit is for each position.
    ///
    /// ```
    /// # use tilehop::{Notation, Options, Solver};
    /// let puzzle = Notation::new().solved(Some("12345678."))?;
    /// for position in Solver::new(Options::default()).scrambles(&puzzle, 7, Some(20))?.take(3) {
    ///     println!("{}", position?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambles(&self, puzzle: &Puzzle, seed: u64, distance: Option<u64>) -> Result<Scrambles, Error> {
        Scrambles::new(self, puzzle, seed, distance)
    }

    /// Builds and caches the strongest tables that fit the memory limit, for the board and goal of
    /// `puzzle`. Tables that are finished when a limit stops it are kept.
    pub fn build_tables(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let Resources { crew, ledger, store, .. } = &*self.resources;
        if store.cache().is_none() {
            return Err(Error::Refused("there is no cache folder to build tables in".into()));
        }
        let setting = Setting::of(puzzle.task());
        let recipes = Recipe::all(&setting);
        if recipes.is_empty() {
            let why = format!(
                "tables need a board of at most {MOST_CELLS} cells, with a blank and a token to place"
            );
            return Err(Error::Refused(why));
        }
        let (watch, _seat) = (self.watch(), crew.sit());
        let budget = self.budget(&watch);
        for recipe in
            recipes.iter().rev().filter(|recipe| recipe.peak_bytes(&setting, store) <= ledger.free() as f64)
        {
            let progress = Progress::insisting(
                self.listener.clone(),
                recipe.price(&setting, store) / crew.size() as f64,
            );
            match (recipe.assemble(&setting, store, true, budget, &progress), progress.failure()) {
                (_, Some(error)) => return Err(error),
                (Err(Limit::Memory), _) => {}
                (assembled, _) => return assembled.map(drop).map_err(Error::Stopped),
            }
        }
        Err(Error::Refused("not even the smallest tables fit the memory limit".into()))
    }

    /// What is known without search. The plain method is told nothing.
    fn verdict(&self, puzzle: &Puzzle, watch: &Watch) -> Option<Result<&'static str, Reason>> {
        (self.method == Method::Auto).then(|| feasibility::verdict(puzzle, watch)).flatten()
    }

    fn budget<'a>(&'a self, watch: &'a Watch) -> Budget<'a> {
        Budget { watch, crew: &self.resources.crew, ledger: &self.resources.ledger }
    }

    fn watch(&self) -> Watch {
        Watch::new(self.time_limit, self.cancel.clone())
    }
}

fn solved_task(puzzle: &Puzzle) -> Result<Task<'_>, Error> {
    puzzle.solved_task().ok_or_else(|| {
        Error::Refused(
            "the goal must show every token; in place of `?`, give one label to those that do not matter"
                .into(),
        )
    })
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("time_limit", &self.time_limit)
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}
