//! What a run knows so far. The provers and the improver all read it and add to it.

mod bounds;
mod handover;
mod outlook;

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use self::bounds::RunBounds;
pub use self::handover::{Handover, KeptGoalSide};
pub use self::outlook::{IterationBounds, Outlook, Work};
use super::core::SolverCore;
use super::finding::Finding;
use super::options::Method;
use super::schedule::{ImproverEstimate, RunProgress, RunTime};
use super::upgrader::TableUpgrader;
use crate::approximate::{Guides, Improver, ScoreWeights};
use crate::model::{Move, Task};
use crate::proof::{JournalEntry, SavedSplit};
use crate::runtime::{Budget, Limit};
use crate::search::heuristics::Unfinished;
use crate::search::textbook::Counts;
use crate::tables::TableSet;

/// What a run works on, and with. None of it changes.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub task: Task<'a>,
    pub core: &'a SolverCore,
    pub upgrader: &'a Arc<TableUpgrader>,
    pub budget: Budget<'a>,
    /// There is one if the proof is saved, or has workers.
    pub journal: Option<JournalEntry<'a>>,
    pub notify: &'a (dyn Fn(RunEvent) + Sync),
}

impl Job<'_> {
    /// The iteration that the journal has subtrees of.
    pub fn saved_split(&self) -> Option<SavedSplit> {
        self.journal?.saved_split()
    }
}

/// What a run is to find out, and whom it tells on the way.
pub struct Question<'a> {
    /// It begins with a known lower bound. Solutions that cost more are of no interest.
    pub costs: RangeInclusive<u64>,
    /// There is one if the task is known to be solvable, and any solution is better than none.
    pub improver: Option<&'a mut Improver>,
    pub notify: &'a (dyn Fn(RunEvent) + Sync),
}

/// As [`Event`](crate::Event), for one task.
pub enum RunEvent<'a> {
    Searching { lower_bound: u64, upper_bound: Option<u64>, nodes: u64, proof_time: Option<Duration> },
    Improved { moves: &'a [Move], lower_bound: u64 },
}

pub struct RunState<'a> {
    pub job: Job<'a>,
    /// The strongest tables that there are for the task's goal.
    pub tables: Option<Arc<TableSet>>,
    /// The positions that have been generated.
    pub nodes: u64,
    /// The effort so far of every kind of proving, tables included.
    pub proving: f64,
    /// How long the rest of the proof would take, once a prover can tell.
    pub outlook: Option<Outlook>,
    /// Those of a textbook method.
    pub counts: Option<Counts>,
    /// There is one if runs for positions nearby come before this one, or after it.
    pub handover: Option<&'a mut Handover>,
    bounds: RunBounds<'a>,
    /// Whether this run has tried to construct a first solution.
    has_constructed: bool,
}

impl<'a> RunState<'a> {
    pub fn new(job: Job<'a>, costs: RangeInclusive<u64>, improver: Option<&'a mut Improver>) -> Self {
        // A textbook method shows only what it has found out by itself.
        let is_textbook = job.core.method != Method::Auto;
        let mut state = Self {
            job,
            tables: job.upgrader.tables(),
            nodes: 0,
            proving: 0.0,
            outlook: None,
            counts: None,
            handover: None,
            bounds: RunBounds::new(job.task, costs, improver, !is_textbook),
            has_constructed: false,
        };
        if !is_textbook {
            state.raise(job.task.trivial_bound());
        }
        state
    }

    /// No solution costs less.
    pub fn lower_bound(&self) -> u64 {
        self.bounds.lower
    }

    /// The cost of the best solution so far.
    pub fn upper_bound(&self) -> Option<u64> {
        self.bounds.upper()
    }

    /// The steps of that solution.
    pub fn best(&self) -> Option<&[Move]> {
        self.bounds.best()
    }

    /// The most that a solution may cost to be of interest: it must be better than the best.
    pub fn most(&self) -> u64 {
        self.bounds.most()
    }

    /// As [`Task::bound_step`].
    pub fn bound_step(&self) -> u64 {
        self.bounds.step()
    }

    /// Whether a solution is of use even if it is not proven shortest.
    pub fn has_improver(&self) -> bool {
        self.bounds.improver.is_some()
    }

    /// Whether the lead has lost to its rival on a start nearby.
    pub fn favours_rival(&self) -> bool {
        self.handover.as_ref().is_some_and(|handover| handover.favours_rival)
    }

    /// Takes a proof that no solution costs less than `bound`.
    pub fn raise(&mut self, bound: u64) {
        self.bounds.raise(bound);
        if let Some(journal) = self.job.journal {
            journal.record(self.bounds.lower, None);
        }
    }

    /// Takes what some work had proven when a limit stopped it, and returns that limit.
    pub fn keep_bound(&mut self, unfinished: Unfinished) -> Limit {
        self.raise(unfinished.lower_bound);
        unfinished.limit
    }

    /// Takes a solution that may not be a shortest one.
    pub fn offer(&mut self, moves: Vec<Move>) {
        let former = self.upper_bound();
        self.bounds.offer(self.job.task, moves, self.job.budget);
        self.notify_improvement(former);
    }

    /// Counts the effort of a search, towards both the improver's share and stronger tables.
    pub fn spend(&mut self, effort: f64) {
        self.proving += effort;
        self.job.upgrader.charge(self.tables.as_ref(), effort, 0);
    }

    /// The result, if the bounds have met or have passed the costs that are of interest.
    pub fn conclusion(&mut self) -> Option<Finding> {
        self.bounds.conclusion()
    }

    /// Constructs a first solution, unless there is no use for one or that has been done.
    pub fn construct(&mut self) {
        self.has_constructed = true;
        let fewest_moves = self.bounds.fewest_moves();
        if let Some(improver) = self.bounds.improver.as_mut().filter(|improver| !improver.has_begun()) {
            improver.begin(self.job.task, fewest_moves, self.job.budget);
            self.notify_improvement(None);
        }
    }

    /// Gives the improver a round.
    pub fn improve(&mut self, has_the_rest: bool) {
        let Job { task, core, budget, .. } = self.job;
        let former = self.upper_bound();
        let weights = core.resources.weights.get_or_init(ScoreWeights::fitted);
        let guides = Guides { weights, tables: self.tables.as_deref().and_then(TableSet::as_additive) };
        let fewest_moves = self.bounds.fewest_moves();
        if let Some(improver) = &mut self.bounds.improver {
            self.nodes += improver.improve(task, fewest_moves, has_the_rest, guides, budget);
        }
        self.notify_improvement(former);
        self.notify_bounds();
    }

    /// What the schedule needs to know of this.
    pub fn progress(&self) -> RunProgress {
        let Budget { deadline, threads, .. } = self.job.budget;
        let lower_bound = self.bounds.fewest_moves();
        let improver = match &self.bounds.improver {
            None => ImproverEstimate::Absent,
            Some(improver) if !improver.has_begun() && !self.has_constructed => ImproverEstimate::Unstarted,
            Some(improver) if !improver.has_time(deadline) => ImproverEstimate::Idle,
            Some(improver) => ImproverEstimate::Ready {
                spent: improver.spent,
                next_round: improver.next_effort(lower_bound),
                is_accurate: improver.is_accurate,
            },
        };
        let time = deadline.remaining().map(|left| RunTime {
            elapsed: deadline.elapsed().as_nanos() as f64,
            left: left.as_nanos() as f64,
        });
        RunProgress {
            lower_bound,
            upper_bound: self.bounds.best_moves(),
            proving: self.proving,
            improver,
            time,
            threads: threads.count(),
            has_tables: self.tables.is_some(),
            favours_rival: self.favours_rival(),
            has_journal: self.job.journal.is_some(),
        }
    }

    /// The iterations that would prove the best solution shortest, if there is one and it is not yet proven.
    pub fn iterations_left(&self) -> Option<IterationBounds> {
        let upper = self.upper_bound().filter(|&upper| upper > self.lower_bound())?;
        let step = self.bound_step();
        let is_settled = self.bounds.improver.as_ref().is_some_and(|improver| improver.is_settled());
        Some(IterationBounds {
            lower: self.lower_bound(),
            last: upper.saturating_sub(step),
            step,
            is_settled,
            proving: self.proving,
        })
    }

    pub fn proof_time(&self) -> Option<Duration> {
        self.outlook.as_ref()?.time_left(self.iterations_left()?)(Work::default())
    }

    pub fn notify_bounds(&self) {
        (self.job.notify)(RunEvent::Searching {
            lower_bound: self.lower_bound(),
            upper_bound: self.upper_bound(),
            nodes: self.nodes,
            proof_time: self.proof_time(),
        });
    }

    /// Records and reports the best solution, unless it still has the `former` cost.
    fn notify_improvement(&self, former: Option<u64>) {
        self.record();
        if let Some(moves) = self.best().filter(|_| self.upper_bound() != former) {
            (self.job.notify)(RunEvent::Improved { moves, lower_bound: self.lower_bound() });
        }
    }

    /// Goes on from the journal. Returns a solution, if the journal has proven it shortest.
    pub fn resume(&mut self) -> Option<Vec<Move>> {
        let Job { task, budget, journal, .. } = self.job;
        let journal = journal?;
        let efforts = journal.efforts();
        self.raise(journal.lower_bound());
        self.proving = efforts.proving;
        let best = journal.best()?;
        if task.cost_of(&best) == self.lower_bound() {
            return Some(best);
        }
        let improver = self.bounds.improver.as_mut()?;
        improver.spent = improver.spent.max(efforts.improving);
        improver.rounds = improver.rounds.max(efforts.rounds);
        improver.adopt(task, best, budget);
        self.notify_improvement(None);
        None
    }

    /// Brings the journal up to date.
    pub fn record(&self) {
        let Some(journal) = self.job.journal else { return };
        journal.record(self.lower_bound(), self.best());
        journal.record_efforts(|efforts| {
            efforts.proving = self.proving;
            if let Some(improver) = &self.bounds.improver {
                efforts.improving = improver.spent;
                efforts.rounds = improver.rounds;
            }
        });
    }

    pub fn record_shortest(&self, moves: &[Move]) {
        if let Some(journal) = self.job.journal {
            journal.record(self.job.task.cost_of(moves), Some(moves));
        }
    }
}
