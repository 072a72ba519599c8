//! The [bound by groups](crate::search::open::GroupBound), on a board that is mostly blank. It finds no solution
//! itself: the run ends when it meets the improver's.

use super::prover::{Prover, Slices, open_share};
use crate::error::Error;
use crate::search::open::GroupBound;
use crate::solver::finding::Finding;
use crate::solver::schedule::{Agenda, Turn};
use crate::solver::state::RunState;

pub struct GroupProver<'a> {
    is_suitable: bool,
    slices: Slices,
    groups: Option<GroupBound<'a>>,
}

impl GroupProver<'_> {
    pub fn new(state: &RunState) -> Self {
        let task = state.job.task;
        let is_suitable = state.has_improver() && !task.cost.is_slides() && task.is_mostly_blank();
        Self { is_suitable, slices: Slices::default(), groups: None }
    }
}

impl<'a> Prover<'a> for GroupProver<'a> {
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        let exhausted_for = self.groups.as_ref().and_then(|groups| groups.exhausted_for);
        let is_exhausted = exhausted_for.is_some() && exhausted_for == state.upper_bound();
        if self.is_suitable && !is_exhausted {
            self.slices.propose(agenda, open_share(state.job.task), true);
        }
        Ok(())
    }

    fn step(&mut self, state: &mut RunState<'a>, turn: Turn) -> Result<Option<Finding>, Error> {
        self.slices.spend(state, turn);
        // The groups grow from the detours of the best solution, so they wait for one.
        let Some(best) = state.best() else { return Ok(None) };
        let groups = match &mut self.groups {
            Some(groups) => groups,
            none => none.insert(GroupBound::new(state.job.task, state.job.budget)?),
        };
        let before = groups.nodes;
        let raised = groups.raise(best, turn.effort);
        state.nodes += groups.nodes - before;
        state.raise(groups.lower_bound);
        state.notify_bounds();
        raised?;
        Ok(None)
    }
}
