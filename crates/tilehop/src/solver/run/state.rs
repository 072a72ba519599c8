//! What a run knows so far: its bounds, and how they are reported and recorded.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::outlook::{Outlook, Work};
use crate::approximate::Improver;
use crate::model::{Move, Task};
use crate::proof::JournalEntry;
use crate::runtime::Budget;
use crate::search::bidirectional::BidirectionalSearch;
use crate::search::open::{AStar, GroupBound};
use crate::solver::core::SolverCore;
use crate::solver::finding::{Absence, Finding};
use crate::solver::schedule::{BidirectionalEstimate, IdaEstimate, ImproverEstimate, RunProgress};
use crate::solver::upgrader::TableUpgrader;

/// What a run is to find out, and whom it tells on the way.
pub struct Request<'a> {
    /// It begins with a known lower bound. Longer solutions are of no interest.
    pub lengths: RangeInclusive<u64>,
    /// There is one if the task is known to be solvable, and any solution is better than none.
    pub improver: Option<&'a mut Improver>,
    pub notify: &'a (dyn Fn(RunEvent) + Sync),
}

/// As [`Event`](crate::Event), for one task.
pub enum RunEvent<'a> {
    Searching { lower_bound: u64, upper_bound: Option<u64>, nodes: u64, proof_time: Option<Duration> },
    Improved { moves: &'a [Move], lower_bound: u64 },
}

pub struct Run<'a, 'r> {
    pub(super) core: &'a SolverCore,
    pub(super) upgrader: &'a Arc<TableUpgrader>,
    pub(super) task: Task<'a>,
    pub(super) budget: Budget<'a>,
    pub(super) request: Request<'r>,
    pub(super) journal: Option<JournalEntry<'a>>,
    /// Whether every solution's length is odd, if all have one parity.
    pub(super) parity: Option<bool>,
    mean_weight: u64,
    pub(super) lower_bound: u64,
    pub(super) nodes: u64,
    /// The cost so far of every kind of proving, tables included.
    pub(super) proving: f64,
    pub(super) ida: IdaEstimate,
    /// The nodes of the last iteration that finished with the present tables.
    pub(super) last_iteration: Option<f64>,
    /// There is one once an approach has been chosen.
    pub(super) outlook: Option<Outlook>,
    pub(super) bidirectional: BidirectionalState<'a>,
    pub(super) astar: Sliced<AStar<'a>>,
    pub(super) groups: Sliced<GroupBound<'a>>,
    /// Whether this run has tried to construct a first solution.
    pub(super) has_constructed: bool,
}

pub(super) enum BidirectionalState<'a> {
    Unstarted,
    Running(Box<dyn BidirectionalSearch + 'a>),
    Over,
}

/// A method for open boards, which is set up at its first slice.
pub(super) struct Sliced<T> {
    /// Its cost so far. It is `None` if the method does not suit the task, or has run out of memory.
    pub spent: Option<f64>,
    pub search: Option<T>,
}

impl<'a, 'r> Run<'a, 'r> {
    pub fn new(
        (core, upgrader): (&'a SolverCore, &'a Arc<TableUpgrader>),
        task: Task<'a>,
        request: Request<'r>,
        journal: Option<JournalEntry<'a>>,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            core,
            upgrader,
            task,
            budget,
            journal,
            parity: task.cost.is_unit().then(|| task.parity()).flatten(),
            mean_weight: task.mean_weight(),
            lower_bound: *request.lengths.start(),
            request,
            nodes: 0,
            proving: 0.0,
            ida: IdaEstimate::default(),
            last_iteration: None,
            outlook: None,
            bidirectional: BidirectionalState::Unstarted,
            astar: Sliced { spent: None, search: None },
            groups: Sliced { spent: None, search: None },
            has_constructed: false,
        }
    }

    /// Raises the lower bound to `bound`, or past it if that has the wrong parity.
    pub(super) fn raise(&mut self, bound: u64) {
        let bound = bound + u64::from(self.parity.is_some_and(|is_odd| is_odd != (bound % 2 == 1)));
        self.lower_bound = self.lower_bound.max(bound);
        self.journal.inspect(|journal| journal.record(self.lower_bound, None));
    }

    fn best(&self) -> Option<&[Move]> {
        self.request.improver.as_ref()?.best()
    }

    pub(super) fn upper_bound(&self) -> Option<u64> {
        self.request.improver.as_ref()?.best_cost()
    }

    /// The lower bound as a rough number of moves.
    pub(super) fn fewest_moves(&self) -> u64 {
        self.lower_bound / self.mean_weight
    }

    pub(super) fn bound_step(&self) -> u64 {
        1 + u64::from(self.parity.is_some())
    }

    /// The time that it would take to prove the best solution shortest, given the work on the next iteration.
    pub(super) fn time_left(&self) -> Option<impl Fn(Work) -> Duration + Sync + use<'_>> {
        let upper = self.upper_bound().filter(|&upper| upper > self.lower_bound)?;
        Some(self.outlook.as_ref()?.time_left((self.lower_bound, upper, self.bound_step())))
    }

    pub(super) fn proof_time(&self) -> Option<Duration> {
        self.time_left().map(|time_left| time_left(Work::default()))
    }

    /// The result, if the bounds have met or have passed the lengths that are of interest.
    pub(super) fn conclusion(&mut self) -> Option<Finding> {
        let (longest, has_met) = (*self.request.lengths.end(), self.upper_bound() == Some(self.lower_bound));
        if self.lower_bound > longest {
            return Some(Finding::Nothing(Absence::Beyond { longest }));
        }
        self.request.improver.as_mut().filter(|_| has_met)?.take_best().map(Finding::Shortest)
    }

    pub(super) fn progress(&self) -> RunProgress {
        let deadline = self.budget.deadline;
        let improver = match &self.request.improver {
            None => ImproverEstimate::Absent,
            Some(improver) if !improver.has_begun() && !self.has_constructed => ImproverEstimate::Unstarted,
            Some(improver) if !improver.has_time(deadline) => ImproverEstimate::Idle,
            Some(improver) => ImproverEstimate::Ready {
                spent: improver.spent,
                next_round: improver.next_effort(self.fewest_moves()),
            },
        };
        let exhausted_for = self.groups.search.as_ref().and_then(|groups| groups.exhausted_for);
        RunProgress {
            lower_bound: self.fewest_moves(),
            upper_bound: self.upper_bound().map(|upper| upper.div_ceil(self.mean_weight)),
            // With any other cost, a tree grows about as much in two moves as it does with the unit cost on a grid.
            bound_step: if self.task.cost.is_unit() { self.bound_step() } else { 2 },
            proving: self.proving,
            improver,
            time: deadline
                .remaining()
                .map(|left| (deadline.elapsed().as_nanos() as f64, left.as_nanos() as f64)),
            threads: self.budget.threads.count(),
            has_journal: self.journal.is_some(),
            groups: self
                .groups
                .spent
                .filter(|_| self.upper_bound().is_none_or(|upper| Some(upper) != exhausted_for)),
            astar: self.astar.spent,
        }
    }

    /// No search can store more positions than the `arrangements` of the tokens.
    pub(super) fn bidirectional_estimate(&self, arrangements: f64) -> BidirectionalEstimate {
        match &self.bidirectional {
            BidirectionalState::Unstarted => BidirectionalEstimate::Unstarted {
                arrangements,
                losses: self.upgrader.bidirectional_losses(),
            },
            BidirectionalState::Running(search) => {
                let ((next_layer, _), (positions, bytes)) =
                    (search.forecast(search.lower_bound()), search.forecast(self.lower_bound));
                let share = (arrangements / positions).min(1.0);
                let positions =
                    (bytes * share <= self.budget.memory.free() as f64).then_some(positions * share);
                BidirectionalEstimate::Running { nodes: search.nodes(), next_layer, positions }
            }
            BidirectionalState::Over => BidirectionalEstimate::Over,
        }
    }

    /// Goes on from the journal. Returns a solution, if the journal has proven it shortest.
    pub(super) fn resume(&mut self) -> Option<Vec<Move>> {
        let (journal, efforts) = (self.journal?, self.journal?.efforts());
        self.raise(journal.lower_bound());
        self.proving = efforts.proving;
        let best = journal.best()?;
        if self.task.cost_of(&best) == self.lower_bound {
            return Some(best);
        }
        self.request.improver.as_mut()?.adopt(
            self.task,
            best,
            (efforts.improving, efforts.rounds),
            self.budget,
        );
        self.notify_improvement(None);
        None
    }

    /// Brings the journal up to date.
    pub(super) fn record(&self) {
        let Some(journal) = self.journal else { return };
        journal.record(self.lower_bound, self.best());
        journal.record_efforts(|efforts| {
            efforts.proving = self.proving;
            if let Some(improver) = &self.request.improver {
                (efforts.improving, efforts.rounds) = (improver.spent, improver.rounds);
            }
        });
    }

    /// Records and reports the best solution, unless it still has the `former` cost.
    pub(super) fn notify_improvement(&self, former: Option<u64>) {
        self.record();
        if let Some(moves) = self.best().filter(|_| self.upper_bound() != former) {
            (self.request.notify)(RunEvent::Improved { moves, lower_bound: self.lower_bound });
        }
    }

    pub(super) fn notify_bounds(&self) {
        let Self { lower_bound, nodes, .. } = *self;
        (self.request.notify)(RunEvent::Searching {
            lower_bound,
            upper_bound: self.upper_bound(),
            nodes,
            proof_time: self.proof_time(),
        });
    }
}
