//! The solver: the only place that chooses a method and spends the budget.

mod attempt;
mod family;
mod job;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use self::attempt::Attempt;
use self::family::{Families, Family};
use self::job::{Job, Progress};
use crate::error::Error;
use crate::feasibility;
use crate::model::{Move, Puzzle, Solution};
use crate::outcome::{Answer, Bounds, Outcome, Reason, Shortest, Verdict};
use crate::runtime::{Budget, Cancel, Crew, Ledger, Limit, Watch};
use crate::search::{Kit, Recipe, Step};
use crate::tables::{Cache, MOST_CELLS, Setting, Store};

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
        /// The positions generated so far.
        nodes: u64,
    },
    /// Tables are being built or loaded.
    #[non_exhaustive]
    Building {
        /// The share that is done, from 0 to 1.
        done: f64,
        /// An estimate of the time still needed.
        remaining: Duration,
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

    /// Finds a shortest solution, or that there is none, or what can be proven within the limits.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.batch().solve_alone(puzzle)
    }

    /// Says whether the puzzle has a solution. It searches only where nothing else can tell.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        if let Some(verdict) = feasibility::verdict(puzzle).filter(|_| self.method == Method::Auto) {
            return Ok(verdict.map_or_else(Verdict::Unsolvable, |why| Verdict::Solvable(why.into())));
        }
        Ok(match self.solve(puzzle)?.answer {
            Answer::Unsolvable(reason) => Verdict::Unsolvable(reason),
            Answer::Bounded(Bounds { best: None, limit, .. }) => Verdict::Unknown(limit),
            _ => Verdict::Solvable("a search found a solution".into()),
        })
    }

    /// A handle for solving many puzzles on one thread. Several threads may each have one.
    pub fn batch(&self) -> Batch {
        Batch { solver: self.clone(), last: None, run: 0, expected: 0, jobs: Vec::new(), goes_on: true }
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
        let budget = Budget { watch: &watch, crew, ledger };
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

    fn watch(&self) -> Watch {
        Watch::new(self.time_limit, self.cancel.clone())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("time_limit", &self.time_limit)
            .field("method", &self.method)
            .finish_non_exhaustive()
    }
}

/// Solves a stream of puzzles. A table that outlasts one puzzle's time limit goes on being built,
/// until this is dropped.
pub struct Batch {
    solver: Solver,
    /// The last puzzle's family, and its complete table if it has one.
    last: Option<(Arc<Family>, Option<Arc<Kit>>)>,
    /// How many puzzles in a row have been of that family.
    run: u64,
    expected: u64,
    jobs: Vec<Arc<Job>>,
    /// Whether later puzzles can gain from a build that this one will not live to see.
    goes_on: bool,
}

impl Batch {
    /// Says about how many puzzles are still to come, so that tables which will plainly pay for
    /// themselves are built at once.
    pub fn expect(&mut self, puzzles: u64) {
        self.expected = puzzles;
    }

    /// As [`Solver::solve`].
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        let watch = self.solver.watch();
        if let Some((family, Some(kit))) = &self.last
            && family.setting.covers(puzzle.task())
            && let Some(moves) = kit.look_up(puzzle.task())
        {
            let nodes = moves.len() as u64;
            return Ok(Outcome {
                answer: answer(puzzle, Finding::Shortest(moves), true)?,
                nodes,
                elapsed: watch.elapsed(),
            });
        }
        let verdict = feasibility::verdict(puzzle).filter(|_| self.solver.method == Method::Auto);
        let (answer, nodes) = match verdict {
            Some(Err(reason)) => (Answer::Unsolvable(reason), 0),
            _ => {
                let found = self.search(puzzle, &watch);
                (answer(puzzle, found.result, verdict.is_some())?, found.nodes)
            }
        };
        Ok(Outcome { answer, nodes, elapsed: watch.elapsed() })
    }

    fn solve_alone(mut self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.goes_on = false;
        self.solve(puzzle)
    }

    fn search(&mut self, puzzle: &Puzzle, watch: &Watch) -> Searched {
        let (task, resources) = (puzzle.task(), &self.solver.resources);
        let (family, complete) = match &mut self.last {
            Some(last) if last.0.setting.covers(task) => last,
            last => {
                self.run = 0;
                last.insert((resources.families.of(task), None))
            }
        };
        self.run += 1;
        let budget = Budget { watch, crew: &resources.crew, ledger: &resources.ledger };
        // A mixed batch says little about what is to come, so a guess grows with the run.
        let expected = self.expected.min(self.run.saturating_mul(self.run).saturating_mul(16));
        let searched =
            Attempt::new(&self.solver, family, task, budget).run(expected, self.goes_on, &mut self.jobs);
        *complete = family.kit().filter(|kit| kit.is_complete() && self.solver.method == Method::Auto);
        searched
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("solver", &self.solver).finish_non_exhaustive()
    }
}

/// How a search of a task ended.
struct Searched {
    result: Finding,
    nodes: u64,
}

enum Finding {
    Shortest(Vec<Move>),
    /// No solution, and how that was seen.
    Nothing(String),
    Stopped {
        lower_bound: u64,
        limit: Limit,
    },
}

impl Searched {
    fn looked_up(kit: &Kit, task: crate::model::Task) -> Self {
        match kit.look_up(task) {
            Some(moves) => Self { nodes: moves.len() as u64, result: Finding::Shortest(moves) },
            None => Self { nodes: 0, result: Finding::not_in_table() },
        }
    }
}

impl Finding {
    fn not_in_table() -> Self {
        Self::Nothing("a table of every way to bring some of the tokens home has none from this start".into())
    }

    fn of_step(step: Step) -> Option<Self> {
        match step {
            Step::Deeper => None,
            Step::Found(moves) => Some(Self::Shortest(moves)),
            Step::Exhausted { positions, from_start } => {
                let (end, other) = if from_start { ("start", "goal") } else { ("goal", "start") };
                let positions = crate::error::counted(positions as usize, "position");
                Some(Self::Nothing(format!(
                    "a search from the {end} reaches {positions}, and never the {other}"
                )))
            }
        }
    }
}

/// Checks a finding against the puzzle itself, and against what is known without search.
fn answer(puzzle: &Puzzle, finding: Finding, is_solvable: bool) -> Result<Answer, Error> {
    match finding {
        Finding::Shortest(mut moves) => {
            moves.iter_mut().for_each(|step| {
                *step = Move::new(puzzle.board_cell(step.from()), puzzle.board_cell(step.to()))
            });
            Ok(Answer::Optimal(Shortest(Solution::checked(puzzle, moves).map_err(Error::Internal)?)))
        }
        Finding::Nothing(why) if is_solvable => {
            Err(Error::Internal(format!("the puzzle is solvable, but {why}")))
        }
        Finding::Nothing(why) => Ok(Answer::Unsolvable(Reason(why))),
        Finding::Stopped { lower_bound, limit } => {
            Ok(Answer::Bounded(Bounds { lower: lower_bound, best: None, limit }))
        }
    }
}
