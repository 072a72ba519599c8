//! IDA* as a prover: the outer loop of the textbook's IDA*, one step at a time.
//!
//! It first sets up a [`tree`] for the present tables. Its main step is an [`iteration`], whose bound the [`rise`] gives.
//! It may also propose a *probe*, which is the beginning of an iteration, a trial of the [`other_end`], and the choice of an
//! [`approach`].

mod approach;
mod iteration;
mod other_end;
mod rise;
mod tree;

use std::sync::Arc;

pub use self::approach::{APPROACH_GROWTH, APPROACH_SHARE, MIN_APPROACH_EFFORT, tailoring_share};
use self::approach::{ApproachChooser, ChoiceEffort};
use self::iteration::{Iterations, PastIteration};
use self::other_end::{CheaperEnd, MIN_TRIAL_EFFORT, try_other_end};
use self::tree::OwnedSearch;
use super::prover::{Prover, RunEnding};
use crate::error::Error;
use crate::model::End;
use crate::search::heuristics::DistanceHeuristic;
use crate::search::ida::Approach;
use crate::solver::finding::Finding;
use crate::solver::schedule::{Agenda, FIRST_SLICE, Gain, Turn};
use crate::solver::state::{Handover, RunState};
use crate::tables::TableSet;

/// The effort, for each cell, of setting up a tree. It is counted so that a batch of easy puzzles still gets tables.
pub const TREE_SETUP_PER_CELL: f64 = 200.0;
/// A probe gets this share of the iterations' effort so far. The last iteration often ends that early.
const PROBE_SHARE: f64 = 0.35;

pub struct IdaProver<'a> {
    /// There is none until it is set up for the present tables.
    search: Option<OwnedSearch<'a>>,
    iterations: Iterations,
    chooser: ApproachChooser,
    /// The last probe with the present tree.
    probe: Option<PastProbe>,
    /// Whether the two ends have been compared with the present tables.
    has_compared_ends: bool,
}

/// The lower bound when a probe began, and the effort of the iterations up to then.
#[derive(Clone, Copy)]
struct PastProbe {
    bound: u64,
    spent: f64,
}

impl<'a> IdaProver<'a> {
    pub fn new(state: &RunState) -> Self {
        Self {
            search: None,
            iterations: Iterations::new(state),
            chooser: ApproachChooser::default(),
            probe: None,
            has_compared_ends: false,
        }
    }

    /// Makes the tree from `end` with `tables`. It is a finding if they show that there is no solution.
    fn set_up(
        &mut self,
        state: &mut RunState<'a>,
        end: End,
        tables: Option<Arc<TableSet>>,
    ) -> Result<Option<Finding>, Error> {
        let job = state.job;
        self.search = None;
        let made =
            OwnedSearch::of(job.task, end, tables, job.budget).map_err(|stop| state.keep_bound(stop))?;
        let Some(search) = made else { return Ok(Some(Finding::not_in_table())) };
        state.raise(search.tree().estimate());
        job.upgrader.charge(state.tables.as_ref(), TREE_SETUP_PER_CELL * job.task.cells() as f64, 0);
        self.iterations.begin_tree(state, search.tree());
        self.search = Some(search);
        self.probe = None;
        Ok(None)
    }

    fn is_probe_due(&self, state: &RunState) -> bool {
        // Only with the unit cost does an iteration try the likeliest nodes first, and end at its first solution.
        if !state.job.task.cost.is_unit() {
            false
        } else if state.tables.is_some() {
            // A probe uses up the saved fringe, so the schedule takes this one only before a build.
            self.probe.is_none_or(|probe| probe.spent < self.iterations.spent)
        } else {
            let is_probed = self.probe.is_some_and(|probe| probe.bound == state.lower_bound());
            self.iterations.next_effort() > FIRST_SLICE && !is_probed
        }
    }

    /// The iteration that a trial of the other end would repeat, if one is due. Saved subtrees keep a search to their end.
    fn due_trial(&self, state: &RunState) -> Option<PastIteration> {
        let last =
            self.iterations.last.filter(|last| last.effort >= MIN_TRIAL_EFFORT && !self.has_compared_ends)?;
        state.tables.as_ref()?.as_additive()?;
        state.job.saved_split().is_none().then_some(last)
    }

    fn due_choice(&self, state: &RunState, search: &OwnedSearch) -> Option<ChoiceEffort> {
        self.chooser.due_effort(state, search.end(), self.iterations.pace(state))
    }

    /// Looks for a cheaper tree: by a trial if that is due, and otherwise by samples.
    fn speed_up(&mut self, state: &mut RunState<'a>) -> Result<Option<Finding>, Error> {
        let Some(present) = &self.search else { return Ok(None) };
        let trial = self.due_trial(state);
        self.has_compared_ends = true;
        if let Some(last) = trial {
            if let Some(CheaperEnd { search, nodes }) = try_other_end(state, last) {
                state.raise(search.tree().estimate());
                self.iterations.change_tree(search.tree(), nodes);
                self.search = Some(search);
            }
            return Ok(None);
        }
        let Some(effort) = self.due_choice(state, present) else { return Ok(None) };
        match self.chooser.choose(state, present, effort)? {
            Some(approach) => self.adopt(state, approach),
            None => Ok(None),
        }
    }

    fn adopt(&mut self, state: &mut RunState<'a>, approach: Approach) -> Result<Option<Finding>, Error> {
        if !approach.is_present
            && let Some(finding) = self.set_up(state, approach.end, Some(approach.tables))?
        {
            return Ok(Some(finding));
        }
        state.raise(approach.estimate);
        self.iterations.follow(approach.forecast, state);
        Ok(None)
    }
}

impl<'a> Prover<'a> for IdaProver<'a> {
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        let Some(search) = &self.search else {
            let effort =
                if state.tables.is_some() { 0.0 } else { DistanceHeuristic::setup_effort(state.job.task) };
            agenda.propose(effort, Gain::Setup);
            return Ok(());
        };
        self.iterations.update(state, self.chooser.can_tailor())?;
        let spent = self.iterations.spent;
        let is_guess =
            state.tables.is_some() && self.iterations.is_guess() || self.chooser.expects_larger(state);
        let growth = self.iterations.growth_per_move(state);
        agenda.propose(self.iterations.next_effort(), Gain::Bound { spent, is_guess, growth });
        if self.is_probe_due(state) {
            agenda.propose(PROBE_SHARE * spent, Gain::Chance);
        }
        if let Some(last) = self.due_trial(state) {
            agenda.propose(last.effort, Gain::Speed);
        } else if let Some(effort) = self.due_choice(state, search) {
            agenda.propose(effort.sampling, Gain::Speed);
        }
        Ok(())
    }

    fn step(&mut self, state: &mut RunState<'a>, turn: Turn) -> Result<Option<Finding>, Error> {
        let Some(search) = &mut self.search else {
            let inherited = state.handover.as_ref().and_then(|handover| handover.tables.clone());
            let tables = state.tables.clone().map(|own| inherited.unwrap_or(own));
            return self.set_up(state, End::Start, tables);
        };
        match turn.gain {
            Gain::Chance => {
                self.probe = Some(PastProbe { bound: state.lower_bound(), spent: self.iterations.spent });
                Ok(self.iterations.probe(search, state, turn.effort))
            }
            Gain::Speed => self.speed_up(state),
            _ => self.iterations.iterate(search, state, turn),
        }
    }

    fn release_tables(&mut self) {
        self.chooser.begin_again(self.search.as_ref());
        self.search = None;
        self.has_compared_ends = false;
    }

    fn release_memory(&mut self) -> bool {
        self.chooser.release_memory()
    }

    fn hand_over(self: Box<Self>, handover: &mut Handover, _ending: RunEnding) {
        if let Some(tables) = self.search.and_then(|search| self.chooser.choice_from_start(&search)) {
            handover.tables = Some(tables);
        }
    }
}
