//! When to choose an [`Approach`]: the end to search from, and the tables. It is done again as the search grows.

use tilehop_base::words::Message;

use super::tree::OwnedSearch;
use crate::error::Error;
use crate::model::End;
use crate::pruning::Pruning;
use crate::search::ida::{Approach, Sampling};
use crate::solver::options::Event;
use crate::solver::state::{Job, RunState};

/// The choice gets this share of the iterations' effort so far and of the next. It usually divides the effort
/// of that iteration, and of all later ones, by more than two.
pub const APPROACH_SHARE: f64 = 0.3;
/// It gets no more than this share of the time left, since most must be left for the search that it plans.
const APPROACH_SHARE_OF_TIME_LEFT: f64 = 0.25;
/// It waits until it can have this effort, which is about what listing a catalogue takes.
pub const MIN_APPROACH_EFFORT: f64 = 2e7;
/// With slides it waits for this instead. The two ends then differ too little for a rough sample to choose between them.
const MIN_SLIDES_APPROACH_EFFORT: f64 = 20.0 * MIN_APPROACH_EFFORT;
/// It is done again once it can have this many times as much, so that all the earlier ones take little.
pub const APPROACH_GROWTH: f64 = 12.0;
/// A sample reaches at most this many moves beyond the lower bound. It then still counts the next iteration well.
const SAMPLED_MOVES: u64 = 8;

#[derive(Default)]
pub(super) struct ApproachChooser {
    /// The last choice with the present tables.
    last: Option<PastChoice>,
}

#[derive(Clone, Copy)]
struct PastChoice {
    effort: f64,
    /// The highest lower bound that it serves.
    last_bound: u64,
}

impl ApproachChooser {
    /// The effort that a choice may take, if one is due. The search is from `end`, and with its next iteration will have `spent` so much.
    pub fn due_effort(&self, state: &RunState, end: End, spent: f64) -> Option<f64> {
        state.tables.as_ref()?;
        let left = state.job.budget.effort_left().unwrap_or(f64::INFINITY);
        let effort = (APPROACH_SHARE * spent).min(APPROACH_SHARE_OF_TIME_LEFT * left);
        let least =
            if state.job.task.cost.is_slides() { MIN_SLIDES_APPROACH_EFFORT } else { MIN_APPROACH_EFFORT };
        let is_due = match self.last {
            // Saved subtrees can go on only with an approach from their end.
            None => effort >= least || state.job.saved_split().is_some_and(|saved| saved.end != end),
            Some(last) => effort >= APPROACH_GROWTH * last.effort || state.lower_bound() > last.last_bound,
        };
        is_due.then_some(effort.max(MIN_APPROACH_EFFORT))
    }

    /// The best approach that `effort` finds, if any. It may be to go on with the `present` search.
    pub fn choose(
        &mut self,
        state: &mut RunState,
        present: &OwnedSearch,
        effort: f64,
    ) -> Result<Option<Approach>, Error> {
        let Job { task, core, upgrader, budget, journal, .. } = state.job;
        let Some(tables) = &state.tables else { return Ok(None) };
        let saved = state.job.saved_split();
        let ends = match &saved {
            Some(saved) if saved.pruning != Pruning::Plain => std::slice::from_ref(&saved.end),
            _ if task.is_partial() => &[End::Start],
            _ => &[End::Start, End::Goal],
        };
        let lower = state.lower_bound();
        let step = state.bound_step();
        let reach = (SAMPLED_MOVES * task.mean_weight()).min(state.most().saturating_sub(lower));
        let horizon = lower + reach / step * step;
        let sampling = Sampling {
            task,
            tables,
            rank: upgrader.rank(),
            ends,
            is_whole: journal.is_none(),
            present: present.tables().map(|tables| (present.end(), tables)),
            bounds: lower..=horizon,
            effort,
            store: &core.resources.store,
            budget,
            note: &|text: &Message| (core.listener)(Event::Note(text)),
        };
        let spent = sampling.expected_effort();
        let approach = sampling.choose()?;
        let last_bound = match saved {
            Some(saved) => saved.bound,
            None if approach.is_some() => horizon,
            None => u64::MAX,
        };
        self.last = Some(PastChoice { effort, last_bound });
        state.proving += spent;
        Ok(approach)
    }
}
