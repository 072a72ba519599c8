//! How to search for one task's proof: from which end, and with which sums. Samples of the trees decide.

use std::ops::RangeInclusive;

use tilehop_base::words::Message;

use super::choice::{SumChoice, node_cost};
use super::forecast::Forecast;
use super::lanes::MAX_LANE_CELLS;
use super::sample::MAX_SAMPLED_BOUND;
use crate::error::Error;
use crate::model::{End, Task};
use crate::pruning::mirrored_first_moves;
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::tables::{BuildEvent, Store, TableSet};

/// Samples of one end get no more nanoseconds than this, after which their counts are good enough.
const MAX_SAMPLING_COST: f64 = 1e9;
/// Samples hold about this many bytes for each nanosecond that they get, and at most this share of the free memory.
const SAMPLE_BYTES_PER_COST: f64 = 0.15;
const SAMPLE_MEMORY_SHARE: f64 = 0.25;
/// The further tables of one end get the whole effort up to this cost, which builds the small ones, and this share of
/// the rest. A large table adds only a few sums to a catalogue of many.
const SMALL_TABLES_COST: f64 = 3e8;
const LARGE_TABLES_SHARE: f64 = 0.05;
/// Saved subtrees need a sum for their end, so its tables may have this many times their allowance, in turn.
const NEEDED_TABLES_FACTORS: [f64; 6] = [1.0, 8.0, 64.0, 512.0, 4096.0, f64::INFINITY];
/// A new tree must be this many times cheaper than the present one, since it repeats the last iteration for its fringe.
const MIN_SWITCHING_GAIN: f64 = 1.5;
/// The sample of the present tree gets this share of what those of one end get, since it chooses nothing.
const PRESENT_SAMPLE_SHARE: f64 = 0.25;

/// What to choose among, and what for.
pub(crate) struct Sampling<'a> {
    /// The ends that may be searched from.
    pub ends: &'a [End],
    /// Whether iterations are searched whole. Only those may leave out mirrored first moves.
    pub is_whole: bool,
    /// The end and the tables of a search that could go on.
    pub present: Option<(End, &'a TableSet)>,
    /// The bounds of the iterations to come. The choice is for the last.
    pub bounds: RangeInclusive<u64>,
    /// About the nanoseconds to spend on samples, and at most as many on further tables.
    pub effort: f64,
    /// What is told anything that the user should know about those tables.
    pub note: &'a (dyn Fn(&Message) + Sync),
}

impl Sampling<'_> {
    /// The nanoseconds that each end gets for its samples, and for its further tables.
    fn allowances(&self, memory: &MemoryBudget) -> (f64, f64) {
        let ends = self.ends.len() as f64;
        let (effort, room) = (self.effort / ends, SAMPLE_MEMORY_SHARE * memory.free() as f64 / ends);
        (
            effort.min(MAX_SAMPLING_COST).min(room / SAMPLE_BYTES_PER_COST),
            effort.min(SMALL_TABLES_COST + LARGE_TABLES_SHARE * effort),
        )
    }

    /// About the nanoseconds that the choice takes. Most of a large effort finds no use.
    pub fn cost(&self, memory: &MemoryBudget) -> f64 {
        let (samples, tables) = self.allowances(memory);
        self.effort.min(self.ends.len() as f64 * (samples + tables))
    }
}

pub(crate) struct Approach {
    /// The end that an iteration begins at, and its tables.
    pub end: End,
    pub tables: TableSet,
    /// Whether those are the present ones, so that their search goes on.
    pub is_present: bool,
    /// A lower bound, from every sum that was measured.
    pub estimate: u64,
    pub forecast: Forecast,
}

impl Approach {
    /// The cheapest approach that the catalogues of `tables` allow, which are not complete. It is `None` if they allow
    /// none, or do not fit the memory.
    pub fn choose(
        task: Task,
        tables: &TableSet,
        sampling: Sampling,
        store: &Store,
        budget: Budget,
    ) -> Result<Option<Self>, Error> {
        let (sampling_effort, allowance) = sampling.allowances(budget.memory);
        let Sampling { ends, is_whole, present, bounds, note, .. } = sampling;
        let (horizon, step, mut choices) = (*bounds.end(), task.bound_step(), [None, None]);
        if horizon > MAX_SAMPLED_BOUND {
            return Ok(None);
        }
        let _samples = budget.memory.reserve((SAMPLE_BYTES_PER_COST * sampling_effort) as usize * ends.len());
        let report = |event| {
            if let BuildEvent::Note(text) = event {
                note(&text);
            }
        };
        let factors = if ends == [End::Goal] { &NEEDED_TABLES_FACTORS[..] } else { &[1.0] };
        let wanted =
            [End::Start, End::Goal].into_iter().zip(&mut choices).filter(|(end, _)| ends.contains(end));
        budget.threads.for_each(wanted, |(end, choice)| {
            for factor in factors {
                let catalogue = match tables.catalogue(task, end, factor * allowance, store, budget, &report)
                {
                    Err(Error::Stopped(Limit::Memory)) => break,
                    catalogue => catalogue?,
                };
                *choice =
                    SumChoice::new(end.task(task), &catalogue, horizon, sampling_effort, budget.deadline)?;
                if choice.is_some() {
                    break;
                }
            }
            Ok::<_, Error>(())
        })?;

        // The iteration before the first is there to give a rate of growth.
        let bounds: Vec<u64> = (bounds.start().checked_sub(step).unwrap_or(*bounds.start())..=horizon)
            .step_by(step as usize)
            .collect();
        let estimate = choices.iter().flatten().map(|choice| choice.estimate).max().unwrap_or(0);
        let forecast = |end: End, choice: Option<SumChoice>, is_present: bool| {
            let SumChoice { tables, sample, costs, .. } = choice?;
            let node_cost = node_cost(task, tables.plan.sums.len(), tables.plan.lookups.len());
            let share = if is_whole { searched_share(end.task(task), &tables) } else { 1.0 };
            let nodes = bounds.iter().map(|&bound| (bound, share * sample.nodes(&costs, bound as u16)));
            Some(Self {
                end,
                tables,
                is_present,
                estimate,
                forecast: Forecast::new(nodes.collect(), node_cost),
            })
        };
        let mut approaches = Vec::from_iter(
            [End::Start, End::Goal]
                .into_iter()
                .zip(choices)
                .filter_map(|(end, choice)| forecast(end, choice, false)),
        );
        if let Some((end, tables)) = present.filter(|(end, _)| ends.contains(end)) {
            let effort = PRESENT_SAMPLE_SHARE * sampling_effort;
            approaches.extend(forecast(
                end,
                SumChoice::of_all(end.task(task), tables, horizon, effort, budget.deadline)?,
                true,
            ));
        }
        let cost = |approach: &Self| {
            approach.forecast.cost() / if approach.is_present { MIN_SWITCHING_GAIN } else { 1.0 }
        };
        Ok(approaches.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))))
    }
}

/// The share of the first moves that whole iterations search.
fn searched_share(task: Task, tables: &TableSet) -> f64 {
    let moves: usize = task.blanks().map(|blank| task.graph.neighbours(blank).count()).sum();
    let mirrored =
        if task.cells() <= MAX_LANE_CELLS { mirrored_first_moves(task, &tables.symmetries).len() } else { 0 };
    1.0 - mirrored as f64 / moves.max(1) as f64
}
