//! Breadth-first search from both ends. It wins where there are few positions or no good estimate, as on a ring.

use super::prover::{Prover, add_layer};
use crate::error::Error;
use crate::model::Task;
use crate::search::bidirectional::{self, BidirectionalSearch};
use crate::solver::finding::Finding;
use crate::solver::schedule::{Agenda, FIRST_SLICE, Gain, Turn};
use crate::solver::state::RunState;

/// The effort of storing one position, which is about one cache miss; and the children that are generated for it,
/// which are the moves of a blank on a grid.
const POSITION_EFFORT: f64 = 70.0;
const CHILDREN_PER_POSITION: f64 = 3.0;
/// The search waits for as long as the provers that get a share do. That wait doubles with each puzzle in a row that it
/// has not solved, up to this many times. A batch then stops paying for it, but a puzzle that takes 0.2 s still tries it.
const MAX_WAIT_DOUBLINGS: u32 = 10;
/// Its first layers are made just to learn how fast they grow, while each takes at most this share of the lead's effort and
/// holds at most this many positions. That is too little to notice where the lead wins.
const TRIAL_SHARE: f64 = 0.03;
const MAX_TRIAL_LAYER: f64 = 1e5;
/// Those layers may generate as many nodes in all as a few of the largest have.
const MAX_TRIAL_NODES: f64 = 4.0 * MAX_TRIAL_LAYER;

pub struct BidirectionalProver<'a> {
    /// Layers count steps, so they suit only the unit cost. The positions must also be small enough to pack.
    is_suitable: bool,
    /// No search can store more positions than this.
    arrangements: f64,
    search: Option<Box<dyn BidirectionalSearch + 'a>>,
}

impl BidirectionalProver<'_> {
    pub fn new(task: Task) -> Self {
        Self { is_suitable: task.cost.is_unit(), arrangements: task.arrangements(), search: None }
    }

    /// The effort to pass the lower bound, or 0 if a step is due anyway. It is `None` if the layers would not fit.
    fn effort(&self, state: &RunState, pace: f64) -> Option<f64> {
        let Some(search) = &self.search else {
            let doublings = state.job.upgrader.bidirectional_losses().min(MAX_WAIT_DOUBLINGS);
            let wait = FIRST_SLICE.min(self.arrangements * POSITION_EFFORT) * f64::from(1 << doublings);
            return Some(if pace < wait { 2.0 * wait } else { 0.0 });
        };
        let next_layer = search.forecast(search.lower_bound()).positions;
        let is_small = next_layer <= MAX_TRIAL_LAYER.min(TRIAL_SHARE * pace / POSITION_EFFORT);
        if is_small && (search.nodes() as f64) < MAX_TRIAL_NODES {
            return Some(0.0);
        }
        let all = search.forecast(state.lower_bound());
        let share = (self.arrangements / all.positions).min(1.0);
        let fits = all.bytes * share <= state.job.budget.memory.free() as f64;
        fits.then_some(all.positions * share * POSITION_EFFORT)
    }
}

impl<'a> Prover<'a> for BidirectionalProver<'a> {
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        if !self.is_suitable {
            return Ok(());
        }
        // Layers are not saved, so with a journal those that this run cannot finish are of no use.
        let left = state.job.journal.and_then(|_| state.job.budget.effort_left());
        if let Some(effort) = self.effort(state, agenda.pace())
            && left.is_none_or(|left| effort <= left)
        {
            agenda.propose(effort, Gain::Bound { spent: 0.0, is_guess: false });
        }
        Ok(())
    }

    fn step(&mut self, state: &mut RunState<'a>, _: Turn) -> Result<Option<Finding>, Error> {
        let job = state.job;
        let Some(search) = &mut self.search else {
            // The puzzle counts as a loss until the search has solved it.
            job.upgrader.count_bidirectional(false);
            self.search = bidirectional::start(job.task, job.budget.memory);
            self.is_suitable = self.search.is_some();
            return Ok(None);
        };
        let before = state.nodes;
        let found = add_layer(&mut **search, state);
        state.spend((state.nodes - before) as f64 * POSITION_EFFORT / CHILDREN_PER_POSITION);
        if let Ok(Some(_)) = found {
            job.upgrader.count_bidirectional(true);
        }
        Ok(found?)
    }

    fn release_memory(&mut self) -> bool {
        self.search.take().is_some()
    }
}
