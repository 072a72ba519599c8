//! How to search for one task's proof: from which end or from both, and with which sums. Samples of the trees decide.

use std::ops::RangeInclusive;

use super::choice::{SumChoice, node_cost};
use super::engine::{IdaSearch, SearchTree};
use super::forecast::{Forecast, IterationForecast};
use super::lanes::{BothEnds, MAX_LANE_CELLS};
use super::meter::{Halt, Meter};
use super::sample::MAX_SAMPLED_BOUND;
use crate::error::Error;
use crate::model::{End, Move, Task};
use crate::runtime::lanes::LaneForm;
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::tables::{Store, TableSet};

/// About the nanoseconds that the key and the filter add to a node of a search from both ends.
const MEETING_COST: f64 = 4.0;
/// Both ends must be this many times cheaper than one. They order nothing, so an iteration that has a solution costs
/// them half of its whole, where one end finds the solution much sooner.
const MIN_BOTH_ENDS_GAIN: f64 = 1.3;
/// Samples get no more nanoseconds than this, after which their counts are good enough. The rest is for tables.
const MAX_SAMPLING_COST: f64 = 2e9;

/// What to choose among, and what for.
pub(crate) struct Sampling<'a> {
    /// The ends that may be searched from, and whether both may be at once.
    pub ends: &'a [End],
    pub may_meet: bool,
    /// The bounds of the iterations to come. The choice is for the last.
    pub bounds: RangeInclusive<u64>,
    /// About the nanoseconds to spend on samples, and as many on further tables.
    pub effort: f64,
}

pub(crate) struct Approach {
    /// The end of the tree that `tables` are for.
    pub end: End,
    pub tables: TableSet,
    /// The tables for the other end, if the search goes from both.
    other: Option<TableSet>,
    /// A lower bound, from every sum that was measured.
    pub estimate: u64,
    pub forecast: Forecast,
    /// About what one node costs, in nanoseconds.
    pub node_cost: f64,
}

impl Approach {
    /// The cheapest approach that the catalogues of `tables` allow, which are not complete. It is `None` if they allow
    /// none, or do not fit the memory.
    pub fn choose(task: Task, tables: &TableSet, sampling: Sampling, store: &Store, budget: Budget) -> Result<Option<Self>, Error> {
        let (Sampling { ends, may_meet, bounds, effort }, step) = (sampling, task.bound_step());
        let (horizon, effort) = (*bounds.end(), effort / ends.len() as f64);
        if horizon > MAX_SAMPLED_BOUND {
            return Ok(None);
        }
        let mut choices = [None, None];
        let wanted = [End::Start, End::Goal].into_iter().zip(&mut choices).filter(|(end, _)| ends.contains(end));
        budget.threads.for_each(wanted, |(end, choice)| {
            let t0 = budget.deadline.elapsed();
            let catalogue = match tables.catalogue(task, end, effort * crate::knob("AL", 1.0), store, budget) {
                Err(Error::Stopped(Limit::Memory)) => return Ok(()),
                catalogue => catalogue?,
            };
            let t1 = budget.deadline.elapsed();
            let effort = effort.min(MAX_SAMPLING_COST / 2.0);
            *choice = SumChoice::new(end.task(task), &catalogue, horizon, effort, budget.deadline)?;
            if crate::knob("V", 0.0) > 0.0 { eprintln!("{:8.3}s {end:?} effort {:.3} catalogue {:?} ({} sums {} lookups {} tables) choice {:?} {:?}", budget.deadline.elapsed().as_secs_f64(), effort / 1e9, t1 - t0, catalogue.plan.sums.len(), catalogue.plan.lookups.len(), catalogue.plan.patterns.len(), budget.deadline.elapsed() - t1, choice.as_ref().map(|c| (c.estimate, c.tables.plan.sums.len(), c.tables.plan.lookups.len(), c.sample.nodes(&c.costs, horizon as u16) / 1e6))); }
            Ok::<_, Error>(())
        })?;

        // The iteration before the first is there to give a rate of growth.
        let bounds: Vec<u64> = (bounds.start().checked_sub(step).unwrap_or(*bounds.start())..=horizon).step_by(step as usize).collect();
        let estimate = choices.iter().flatten().map(|choice| choice.estimate).max().unwrap_or(0);
        let both = match &choices {
            [Some(start), Some(goal)] if may_meet && task.cells() <= MAX_LANE_CELLS && task.blanks().count() == 1 => {
                Some(Self::from_both_ends(task, [start, goal], &bounds, budget.memory))
            }
            _ => None,
        };
        let one = |(end, choice): (End, Option<SumChoice>)| Some(Self::from_one_end(task, end, choice?, &bounds));
        let cost = |approach: &Self| {
            let handicap = if approach.is_from_both_ends() { crate::knob("BG", MIN_BOTH_ENDS_GAIN) } else { 1.0 };
            if crate::knob("V", 0.0) > 0.0 { eprint!(" [{horizon}: {:.1}M x {}]", approach.forecast.nodes(horizon) / 1e6, approach.node_cost); }
            approach.forecast.nodes(horizon) * approach.node_cost * handicap
        };
        let approaches = [End::Start, End::Goal].into_iter().zip(choices).filter_map(one).chain(both);
        Ok(approaches.min_by(|a, b| cost(a).total_cmp(&cost(b))).map(|approach| Self { estimate, ..approach }))
    }

    fn from_one_end(task: Task, end: End, SumChoice { tables, estimate, sample, costs }: SumChoice, bounds: &[u64]) -> Self {
        let iteration = |&bound: &u64| IterationForecast { bound, nodes: sample.nodes(&costs, bound as u16), split: None };
        let node_cost = node_cost(task, tables.plan.sums.len(), tables.plan.lookups.len());
        Self { end, tables, other: None, estimate, forecast: Forecast(bounds.iter().map(iteration).collect()), node_cost }
    }

    /// The key gets the pair of sums, one from each end's choice, that leaves the fewest nodes at the last bound.
    fn from_both_ends(task: Task, choices: [&SumChoice; 2], bounds: &[u64], memory: &MemoryBudget) -> Self {
        // For the sample of each end: the sums of each end's tables, at each node.
        let sums = [End::Start, End::Goal].map(|end| choices.map(|other| choices[end as usize].sample.sums(end.task(task), &other.tables)));
        let iteration = |pair: [usize; 2], bound: u64| {
            let [start, goal] = [0, 1].map(|own| {
                let (ahead, behind) = (&sums[own][own][pair[own]], &sums[own][1 - own][pair[1 - own]]);
                nodes_by_key(choices[own], (ahead, behind), bound)
            });
            IterationForecast::from_both_ends(bound, [&start, &goal], memory)
        };
        let [counts, lookups] = [choices.map(|choice| choice.tables.plan.sums.len()), choices.map(|choice| choice.tables.plan.lookups.len())];
        let pairs = (0..counts[0]).flat_map(|start| (0..counts[1]).map(move |goal| [start, goal]));
        let weighed = pairs.map(|pair| (iteration(pair, bounds[bounds.len() - 1]).nodes, pair));
        let pair = weighed.min_by(|a, b| a.0.total_cmp(&b.0)).map_or([0, 0], |(_, pair)| pair);

        let [tables, other] = [0, 1].map(|own| {
            let mut order = Vec::from_iter(0..counts[own]);
            order[..=pair[own]].rotate_right(1);
            choices[own].tables.with_sums(&order)
        });
        let cost = |own: usize| node_cost(task, counts[own] + 1, lookups[own] + tables.plan.sums[0].len());
        let node_cost = cost(0).midpoint(cost(1)) + MEETING_COST;
        let forecast = Forecast(bounds.iter().map(|&bound| iteration(pair, bound)).collect());
        Self { end: End::Start, tables, other: Some(other), estimate: choices[0].estimate, forecast, node_cost }
    }

    pub fn is_from_both_ends(&self) -> bool {
        self.other.is_some()
    }

    /// Whole iterations for `task`, given the `tree` of this approach's end and tables. Solutions begin at the start.
    pub fn iterations<'a>(&'a self, task: Task<'a>, tree: &'a dyn SearchTree, budget: Budget<'a>) -> Box<dyn IdaSearch + 'a> {
        let both = |other| BothEnds::new(task, [&self.tables, other], (&self.forecast, LaneForm::fastest()), budget);
        match self.other.as_ref().and_then(both) {
            Some(search) => Box::new(search),
            None => Box::new(FromEnd(self.end, tree.iterations())),
        }
    }
}

/// For each key up to twice the `bound`, the nodes of a search that expands up to that key.
fn nodes_by_key(SumChoice { sample, costs, .. }: &SumChoice, (ahead, behind): (&[u16], &[u16]), bound: u64) -> Vec<f64> {
    let mut nodes = vec![0.0; 2 * bound as usize + 1];
    for node in (0..costs.len()).filter(|&node| u64::from(costs[node]) <= bound) {
        let key = (2 * sample.depths[node] + ahead[node]).saturating_sub(behind[node]);
        nodes[usize::from(key)] += f64::from(sample.children[node]);
    }
    (1..nodes.len()).for_each(|key| nodes[key] += nodes[key - 1]);
    nodes
}

/// A search from an end, whose solutions are turned to begin at the start.
struct FromEnd<'a>(End, Box<dyn IdaSearch + 'a>);

impl IdaSearch for FromEnd<'_> {
    fn iterate(&mut self, bound: u64, expected: f64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        Ok(self.1.iterate(bound, expected, meter)?.map(|moves| self.0.solution(moves)))
    }

    fn end_with_next(&mut self) {
        self.1.end_with_next();
    }
}
