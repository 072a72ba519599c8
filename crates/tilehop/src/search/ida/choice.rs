//! Choosing the sums for one start.
//!
//! The nodes of one tree have much in common with its start, so a few sums of a catalogue cut far more of them than
//! the others do. Each sum also makes a node cost more. The choice is greedy, on a [`TreeSample`].

use std::cell::OnceCell;

use super::lanes::{MAX_LANE_CELLS, lane_node_cost};
use super::patterns::plain_node_cost;
use super::sample::TreeSample;
use crate::model::Task;
use crate::runtime::{Deadline, Limit};
use crate::tables::{MAX_LOOKUPS, MAX_SUMS, TableSet};

/// About the nanoseconds that it takes to draw one node of a sample, and to measure and weigh one lookup on it.
const DRAWING_COST: f64 = 300.0;
const MEASURING_COST: f64 = 10.0;
/// The least and the most nodes of each depth in a sample. With the most, its counts are good to about a tenth.
const QUOTAS: (usize, usize) = (32, 4000);
/// A choice among few sums needs less: each adds this many nodes of each depth to the most.
const QUOTA_PER_SUM: usize = 150;
/// The first sample chooses up to this many sums, and keeps this many candidates for the second.
const FIRST_SUMS: usize = 3;
const SHORTLIST: usize = 40;
/// Another sum must bring the cost below this share. The best of many looks a little better on a sample than it is.
const MIN_SAVING: f64 = 0.97;

/// About what a node of `task` costs with so many sums and lookups, in nanoseconds.
pub(super) fn node_cost(task: Task, sums: usize, lookups: usize) -> f64 {
    if task.cells() <= MAX_LANE_CELLS { lane_node_cost(sums, lookups) } else { plain_node_cost(sums) }
}

/// The sums for one start, and a sample of the tree that they leave.
pub(super) struct SumChoice {
    pub tables: TableSet,
    /// The greatest of all the catalogue's sums at the start.
    pub estimate: u64,
    pub sample: TreeSample,
    /// For each node of the sample, its depth plus its estimate.
    pub costs: Vec<u16>,
}

impl SumChoice {
    /// Spends about `effort` nanoseconds on the iteration for `bound`. It is `None` if the catalogue is empty, or a
    /// pattern cannot reach its goal.
    pub fn new(
        task: Task,
        catalogue: &TableSet,
        bound: u64,
        effort: f64,
        deadline: &Deadline,
    ) -> Result<Option<Self>, Limit> {
        let Some((first, estimate)) = greatest_sum(task, catalogue) else { return Ok(None) };
        let (mut sums, mut candidates) = (vec![first], Vec::from_iter(0..catalogue.plan.sums.len()));
        let mut choose_up_to = |most: usize| {
            let quota = quota(catalogue, &candidates, bound, effort / 2.0);
            let mut weighing = Weighing::new(task, catalogue, &sums, (bound, quota), deadline)?;
            weighing.extend(&mut sums, &mut candidates, most, deadline)?;
            candidates.truncate(SHORTLIST);
            Ok::<_, Limit>(weighing)
        };
        // The nodes that one sum leaves are mostly cut by the next few, so the later sums need a sample of their own.
        if catalogue.plan.sums.len() > FIRST_SUMS {
            choose_up_to(FIRST_SUMS)?;
        }
        let Weighing { sample, costs, .. } = choose_up_to(MAX_SUMS)?;
        Ok(Some(Self { tables: catalogue.with_sums(&sums), estimate, sample, costs }))
    }

    /// As [`Self::new`], but the choice is all the sums of `tables`.
    pub fn of_all(
        task: Task,
        tables: &TableSet,
        bound: u64,
        effort: f64,
        deadline: &Deadline,
    ) -> Result<Option<Self>, Limit> {
        let Some((_, estimate)) = greatest_sum(task, tables) else { return Ok(None) };
        let sums = Vec::from_iter(0..tables.plan.sums.len());
        let quota = quota(tables, &sums, bound, effort);
        let Weighing { sample, costs, .. } = Weighing::new(task, tables, &sums, (bound, quota), deadline)?;
        Ok(Some(Self { tables: tables.with_sums(&sums), estimate, sample, costs }))
    }
}

/// The first of the sums of `tables` that are greatest at the start, and its value there.
fn greatest_sum(task: Task, tables: &TableSet) -> Option<(usize, u64)> {
    let roots = tables.plan.lookups.iter().map(|lookup| Some(u64::from(tables.measure(lookup, task)?.1)));
    let roots = roots.collect::<Option<Vec<_>>>()?;
    let estimates = tables.plan.sums.iter().map(|sum| sum.iter().map(|&lookup| roots[lookup]).sum());
    estimates.enumerate().rev().max_by_key(|&(_, estimate)| estimate)
}

/// The nodes of each depth in a sample on which some `sums` are weighed with so much `effort`.
fn quota(tables: &TableSet, sums: &[usize], bound: u64, effort: f64) -> usize {
    let node = DRAWING_COST + MEASURING_COST * tables.plan.lookups_of(sums).len() as f64;
    ((effort / node / bound as f64) as usize).min(QUOTA_PER_SUM * sums.len()).clamp(QUOTAS.0, QUOTAS.1)
}

/// A sample on which the sums of a catalogue are compared.
struct Weighing<'a> {
    task: Task<'a>,
    catalogue: &'a TableSet,
    sample: TreeSample,
    bound: u16,
    /// For each lookup, its distance at each node. It is measured when it is first needed.
    distances: Vec<OnceCell<Vec<u16>>>,
    /// For each node, its depth plus the greatest of the sums that are chosen so far.
    costs: Vec<u16>,
}

impl<'a> Weighing<'a> {
    /// Draws a sample of the tree that `sums` leave, and cuts by them.
    fn new(
        task: Task<'a>,
        catalogue: &'a TableSet,
        sums: &[usize],
        (bound, quota): (u64, usize),
        deadline: &Deadline,
    ) -> Result<Self, Limit> {
        let sample = TreeSample::draw(task, &catalogue.with_sums(sums), bound, quota, deadline)?;
        let (distances, costs) = (vec![OnceCell::new(); catalogue.plan.lookups.len()], sample.depths.clone());
        let mut weighing = Self { task, catalogue, sample, bound: bound as u16, distances, costs };
        sums.iter().for_each(|&sum| weighing.cut_by(sum));
        Ok(weighing)
    }

    /// What the `costs` would be if `sum` were chosen too.
    fn costs_with(&self, sum: usize) -> Vec<u16> {
        let (plan, mut costs) = (&self.catalogue.plan, self.sample.depths.clone());
        for &lookup in &plan.sums[sum] {
            let measure = || self.sample.distances(self.task, self.catalogue, &plan.lookups[lookup]);
            costs
                .iter_mut()
                .zip(self.distances[lookup].get_or_init(measure))
                .for_each(|(cost, distance)| *cost += distance);
        }
        costs.iter_mut().zip(&self.costs).for_each(|(cost, &known)| *cost = known.max(*cost));
        costs
    }

    fn cut_by(&mut self, sum: usize) {
        self.costs = self.costs_with(sum);
    }

    /// The nanoseconds of the iteration with `sums`, which give these `costs`.
    fn time(&self, sums: &[usize], costs: &[u16]) -> f64 {
        match self.catalogue.plan.lookups_of(sums).len() {
            lookups if lookups > MAX_LOOKUPS => f64::INFINITY,
            lookups => self.sample.nodes(costs, self.bound) * node_cost(self.task, sums.len(), lookups),
        }
    }

    /// Adds the best of the `candidates` to `sums` while that saves time, up to the `most`. It leaves the best of the
    /// other candidates first.
    fn extend(
        &mut self,
        sums: &mut Vec<usize>,
        candidates: &mut Vec<usize>,
        most: usize,
        deadline: &Deadline,
    ) -> Result<(), Limit> {
        while sums.len() < most {
            let timed = candidates.iter().filter(|sum| !sums.contains(sum)).map(|&sum| {
                deadline
                    .check()
                    .map(|()| (self.time(&[&sums[..], &[sum]].concat(), &self.costs_with(sum)), sum))
            });
            let mut timed = timed.collect::<Result<Vec<_>, _>>()?;
            timed.sort_by(|a, b| a.0.total_cmp(&b.0));
            *candidates = timed.iter().map(|&(_, sum)| sum).collect();
            match timed.first() {
                Some(&(time, sum)) if time < MIN_SAVING * self.time(sums, &self.costs) => {
                    sums.push(sum);
                    self.cut_by(sum);
                }
                _ => break,
            }
        }
        Ok(())
    }
}
