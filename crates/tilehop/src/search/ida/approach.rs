//! How to search for one task's proof: from which end or from both, and with which sums. Samples of the trees decide.

use std::ops::RangeInclusive;

use super::choice::{SumChoice, node_cost};
use super::engine::IdaSearch;
use super::forecast::{Forecast, IterationForecast};
use super::lanes::{BothEnds, MAX_LANE_CELLS};
use super::meter::{Halt, Meter};
use super::sample::MAX_SAMPLED_BOUND;
use crate::error::Error;
use crate::model::{End, Move, Task};
use crate::pruning::mirrored_first_moves;
use crate::runtime::lanes::LaneForm;
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::tables::{BuildEvent, Store, TableSet};

/// About the nanoseconds that the key and the filter add to a node of a search from both ends.
const MEETING_COST: f64 = 10.0;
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
    /// Whether iterations are searched whole. Only those may go from both ends, or leave out mirrored first moves.
    pub is_whole: bool,
    /// The end and the tables of a search that could go on.
    pub present: Option<(End, &'a TableSet)>,
    /// The bounds of the iterations to come. The choice is for the last.
    pub bounds: RangeInclusive<u64>,
    /// About the nanoseconds to spend on samples, and at most as many on further tables.
    pub effort: f64,
    /// What is told anything that the user should know about those tables.
    pub note: &'a (dyn Fn(&str) + Sync),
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
    /// The end that an iteration from one end begins at, and its tables.
    pub end: End,
    pub tables: TableSet,
    /// Whether those are the present ones, so that their search goes on.
    pub is_present: bool,
    /// The tables for the start and for the goal, if an iteration may go from both.
    both: Option<[TableSet; 2]>,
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
        let (both, meetings) = match &choices {
            [Some(start), Some(goal)]
                if is_whole && task.cells() <= MAX_LANE_CELLS && task.blanks().count() == 1 =>
            {
                let (tables, iterations) = from_both_ends(task, [start, goal], &bounds, budget.memory);
                (Some(tables), iterations)
            }
            _ => (None, Vec::new()),
        };
        let forecast = |end: End, choice: Option<SumChoice>, is_present: bool| {
            let SumChoice { tables, sample, costs, .. } = choice?;
            let node_cost = node_cost(task, tables.plan.sums.len(), tables.plan.lookups.len());
            let share = if is_whole { searched_share(end.task(task), &tables) } else { 1.0 };
            let iteration = |&bound: &u64| IterationForecast {
                bound,
                nodes: share * sample.nodes(&costs, bound as u16),
                node_cost,
                split: None,
            };
            let forecast = Forecast::new(&Vec::from_iter(bounds.iter().map(iteration)), &meetings);
            Some(Self { end, tables, is_present, both: None, estimate, forecast })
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
            approach.forecast.weighed_cost() / if approach.is_present { MIN_SWITCHING_GAIN } else { 1.0 }
        };
        let cheapest = approaches.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)));
        Ok(cheapest.map(|approach| Self { both, ..approach }))
    }

    /// An iteration of `task`, as [`IdaSearch::iterate`]. It goes from both ends if the forecast says so, and otherwise by
    /// the `search` of this approach's end and tables. A solution begins at the start.
    pub fn iterate(
        &self,
        (task, search): (Task, &mut dyn IdaSearch),
        bound: u64,
        expected: f64,
        budget: Budget,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        if let (Some(tables), Some(split)) = (&self.both, self.forecast.at(bound).split)
            && let Some(both) = BothEnds::new(task, tables.each_ref(), LaneForm::fastest(), budget)
        {
            return both.iterate(bound, split, expected, meter);
        }
        Ok(search.iterate(bound, expected, meter)?.map(|moves| self.end.solution(moves)))
    }
}

/// The share of the first moves that whole iterations search.
fn searched_share(task: Task, tables: &TableSet) -> f64 {
    let moves: usize = task.blanks().map(|blank| task.graph.neighbours(blank).count()).sum();
    let mirrored =
        if task.cells() <= MAX_LANE_CELLS { mirrored_first_moves(task, &tables.symmetries).len() } else { 0 };
    1.0 - mirrored as f64 / moves.max(1) as f64
}

/// The tables of a search from both ends, and its iterations. The first sum of each end is in the key: they are the
/// pair that leaves the fewest nodes at the last bound.
fn from_both_ends(
    task: Task,
    choices: [&SumChoice; 2],
    bounds: &[u64],
    memory: &MemoryBudget,
) -> ([TableSet; 2], Vec<IterationForecast>) {
    let plans = choices.map(|choice| &choice.tables.plan);
    let cost = |own: usize| {
        node_cost(task, plans[own].sums.len() + 1, plans[own].lookups.len() + plans[1 - own].sums[0].len())
    };
    let node_cost = cost(0).midpoint(cost(1)) + MEETING_COST;
    // For the sample of each end: the sums of each end's tables, at each node.
    let sums = [End::Start, End::Goal]
        .map(|end| choices.map(|other| choices[end as usize].sample.sums(end.task(task), &other.tables)));
    let iteration = |pair: [usize; 2], bound: u64| {
        let [start, goal] = [0, 1].map(|own| {
            let (ahead, behind) = (&sums[own][own][pair[own]], &sums[own][1 - own][pair[1 - own]]);
            nodes_by_key(choices[own], (ahead, behind), bound)
        });
        IterationForecast::from_both_ends(bound, [&start, &goal], node_cost, memory)
    };
    let pairs =
        (0..plans[0].sums.len()).flat_map(|start| (0..plans[1].sums.len()).map(move |goal| [start, goal]));
    let weighed = pairs.map(|pair| (iteration(pair, bounds[bounds.len() - 1]).nodes, pair));
    let pair = weighed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0, 0], |(_, pair)| pair);
    let tables = [0, 1].map(|own| {
        let mut order = Vec::from_iter(0..plans[own].sums.len());
        order[..=pair[own]].rotate_right(1);
        choices[own].tables.with_sums(&order)
    });
    (tables, bounds.iter().map(|&bound| iteration(pair, bound)).collect())
}

/// For each key up to twice the `bound`, the nodes of a search that expands up to that key.
fn nodes_by_key(
    SumChoice { sample, costs, .. }: &SumChoice,
    (ahead, behind): (&[u16], &[u16]),
    bound: u64,
) -> Vec<f64> {
    let mut nodes = vec![0.0; 2 * bound as usize + 1];
    for node in (0..costs.len()).filter(|&node| u64::from(costs[node]) <= bound) {
        let key = (2 * sample.depths[node] + ahead[node]).saturating_sub(behind[node]);
        nodes[usize::from(key)] += f64::from(sample.children[node]);
    }
    (1..nodes.len()).for_each(|key| nodes[key] += nodes[key - 1]);
    nodes
}
