//! When to choose an [`Approach`]: the end to search from, and the tables. It is done again as the search grows.

use std::sync::Arc;

use tilehop_base::words::Message;

use super::tree::OwnedSearch;
use crate::error::Error;
use crate::model::{End, Task};
use crate::pruning::Pruning;
use crate::search::ida::{Approach, ApproachChoice, Sampling};
use crate::solver::options::Event;
use crate::solver::state::{Job, RunState};
use crate::tables::{TableSet, suits_tailoring};

/// The choice gets this share of the iterations' effort so far and of the next. It usually divides the effort
/// of that iteration, and of all later ones, by more than two.
pub const APPROACH_SHARE: f64 = 0.3;
/// It gets no more than this share of the time left, since most must be left for the search that it plans.
const APPROACH_SHARE_OF_TIME_LEFT: f64 = 0.25;
/// Partitions that are made for the tree get these shares besides. They take the place of stronger tables, and gain as much.
const TAILORING_SHARE: f64 = 0.8;
const TAILORING_SHARE_OF_TIME_LEFT: f64 = 0.7;
/// The choice waits until it can have this effort, which is about what listing a catalogue takes.
pub const MIN_APPROACH_EFFORT: f64 = 2e7;
/// With slides it waits for this instead. The two ends then differ too little for a rough sample to choose between them.
const MIN_SLIDES_APPROACH_EFFORT: f64 = 20.0 * MIN_APPROACH_EFFORT;
/// It is done again once it can have this many times as much, so that all the earlier ones take little.
pub const APPROACH_GROWTH: f64 = 12.0;
/// Beyond this effort the samples grow no more, so it is done more often. Each time adds partitions to those of the last.
const LONG_APPROACH_EFFORT: f64 = 8e9;
const LONG_APPROACH_GROWTH: f64 = 3.0;
/// While the patterns can still grow, it is also done again once tailoring can have this many times its last effort.
const TAILORING_GROWTH: f64 = 3.0;
/// If larger patterns need up to this many times that effort, it waits for them instead, since they gain more than further partitions.
const MAX_GROWTH_FOR_LARGER: f64 = 2.0 * TAILORING_GROWTH;
/// A sample reaches at most this many moves beyond the lower bound. It then still counts the next iteration well.
const SAMPLED_MOVES: u64 = 8;

#[derive(Default)]
pub(super) struct ApproachChooser {
    /// The last choice with the present tables.
    last: Option<PastChoice>,
    /// The ends and the tables that the next choice should compare too: those of the last one's runner-up, and its own if the goal
    /// has got stronger tables since.
    earlier: Vec<(End, Arc<TableSet>)>,
}

#[derive(Clone, Copy)]
struct PastChoice {
    effort: f64,
    /// The effort of tailoring that is worth another choice. It is infinite if the patterns cannot grow.
    next_tailoring: f64,
    /// The highest lower bound that it serves.
    last_bound: u64,
}

/// What a choice may take.
#[derive(Clone, Copy)]
pub(super) struct ChoiceEffort {
    pub sampling: f64,
    tailoring: f64,
}

impl ApproachChooser {
    /// The effort that a choice may take, if one is due. The search is from `end`, and with its next iteration will have `spent` so much.
    pub fn due_effort(&self, state: &RunState, end: End, spent: f64) -> Option<ChoiceEffort> {
        state.tables.as_ref()?;
        let left = state.job.budget.effort_left().unwrap_or(f64::INFINITY);
        let sampling = (APPROACH_SHARE * spent).min(APPROACH_SHARE_OF_TIME_LEFT * left);
        let tailoring = (tailoring_share(state.job.task) * spent).min(max_tailoring(state));
        let least =
            if state.job.task.cost.is_slides() { MIN_SLIDES_APPROACH_EFFORT } else { MIN_APPROACH_EFFORT };
        let is_due = match self.last {
            // Saved subtrees can go on only with an approach from their end.
            None => sampling >= least || state.job.saved_split().is_some_and(|saved| saved.end != end),
            Some(last) => {
                let growth =
                    if last.effort > LONG_APPROACH_EFFORT { LONG_APPROACH_GROWTH } else { APPROACH_GROWTH };
                sampling >= growth * last.effort
                    || tailoring >= last.next_tailoring
                    || state.lower_bound() > last.last_bound
            }
        };
        is_due.then_some(ChoiceEffort { sampling: sampling.max(MIN_APPROACH_EFFORT), tailoring })
    }

    /// Whether a later choice could make larger patterns.
    pub fn can_tailor(&self) -> bool {
        self.last.is_some_and(|last| last.next_tailoring.is_finite())
    }

    /// Whether there is time for a later choice to make larger patterns.
    pub fn expects_larger(&self, state: &RunState) -> bool {
        self.can_tailor() && self.last.is_some_and(|last| last.next_tailoring <= max_tailoring(state))
    }

    /// The goal gets stronger tables, and the `search` ends.
    pub fn begin_again(&mut self, search: Option<&OwnedSearch>) {
        if self.last.take().is_some() {
            self.earlier.extend(search.and_then(|search| Some((search.end(), search.tables()?.clone()))));
        }
    }

    /// The tables that have been chosen for a search from the start, if any: those of the present `search`, or of its runner-up.
    pub fn choice_from_start(&self, search: &OwnedSearch) -> Option<Arc<TableSet>> {
        self.last?;
        let runner_up = || self.earlier.iter().find(|(end, _)| *end == End::Start).map(|(_, tables)| tables);
        if search.end() == End::Start { search.tables() } else { runner_up() }.cloned()
    }

    /// Returns whether it has held any tables.
    pub fn release_memory(&mut self) -> bool {
        !std::mem::take(&mut self.earlier).is_empty()
    }

    /// The best approach that `effort` finds, if any. It may be to go on with the `present` search.
    pub fn choose(
        &mut self,
        state: &mut RunState,
        present: &OwnedSearch,
        effort: ChoiceEffort,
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
        let earlier = std::mem::take(&mut self.earlier);
        let sampling = Sampling {
            task,
            tables,
            rank: upgrader.rank(),
            ends,
            is_whole: journal.is_none(),
            present: present.tables().map(|tables| (present.end(), tables)),
            earlier: &earlier,
            bounds: lower..=horizon,
            effort: effort.sampling,
            tailoring_effort: effort.tailoring,
            store: &core.resources.store,
            budget,
            note: &|text: &Message| (core.listener)(Event::Note(text)),
        };
        let approach = sampling.choose(&mut state.proving)?.map(|ApproachChoice { best, runner_up }| {
            self.earlier.extend(runner_up.map(|other| (other.end, other.tables)));
            best
        });
        let last_bound = match saved {
            Some(saved) => saved.bound,
            None if approach.is_some() => horizon,
            None => u64::MAX,
        };
        let tailored = approach.as_ref().filter(|_| suits_tailoring(task.cells()));
        let for_larger = tailored.map(|approach| approach.effort_for_larger(task));
        let next_tailoring = next_tailoring(effort.tailoring, for_larger.unwrap_or(f64::INFINITY));
        self.last = Some(PastChoice { effort: effort.sampling, next_tailoring, last_bound });
        Ok(approach)
    }
}

/// The share of the iterations' effort that tailoring gets on the board of `task`.
pub fn tailoring_share(task: Task) -> f64 {
    if suits_tailoring(task.cells()) { TAILORING_SHARE } else { 0.0 }
}

/// The most effort of tailoring that there is time for.
fn max_tailoring(state: &RunState) -> f64 {
    TAILORING_SHARE_OF_TIME_LEFT * state.job.budget.effort_left().unwrap_or(f64::INFINITY)
}

/// The effort of tailoring that is worth a choice after one that had the `last`, if so much is needed `for_larger` patterns.
fn next_tailoring(last: f64, for_larger: f64) -> f64 {
    let is_near = for_larger > last && for_larger <= MAX_GROWTH_FOR_LARGER * last;
    if is_near || for_larger.is_infinite() { for_larger } else { TAILORING_GROWTH * last }
}
