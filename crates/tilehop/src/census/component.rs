//! The census of one connected component: choosing a breadth-first search for it, and running that search.

use super::bfs::{GoalBfs, PlainBfs};
use super::listed;
use super::merged::MergedColours;
use super::ranked::{self, RankedBfs};
use crate::error::Error;
use crate::feasibility::orbit;
use crate::model::{Colour, Task, WALL};
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Limit};

/// Listing one position is estimated to take as long as touching this many bytes of fresh memory.
const BYTES_PER_LISTING: f64 = 200.0;
/// A growth factor of exactly 1 would divide by zero in the sum of a geometric series.
const MIN_LAYER_GROWTH: f64 = 1.000_001;

#[derive(Clone, Copy)]
pub(crate) struct CensusRequest<'a> {
    pub max_depth: Option<u64>,
    /// How many positions of the last layer are wanted, and whether that may be any layer or only
    /// that of `max_depth`.
    pub keep: usize,
    pub keeps_every_layer: bool,
    /// Whether to use the plain search alone.
    pub is_plain: bool,
    /// This is called with each depth that is finished, and the share of the positions that are counted.
    pub progress: &'a dyn Fn(u64, f64),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Layers {
    pub counts: Vec<u64>,
    /// Some positions of the last layer that was counted.
    pub deepest: Vec<Vec<Colour>>,
    pub is_complete: bool,
    pub limit: Option<Limit>,
}

impl Layers {
    pub(super) fn of_goal(goal: &[Colour], limit: Option<Limit>) -> Self {
        Self { counts: vec![1], deepest: vec![goal.to_vec()], is_complete: limit.is_none(), limit }
    }

    pub fn depth(&self) -> usize {
        self.counts.len() - 1
    }
}

pub(super) struct ComponentCensus<'a> {
    task: Task<'a>,
    /// The number of positions that can reach the goal.
    pub size: f64,
    merged: MergedColours,
    ranked_bytes: f64,
    /// The memory that a list of every position would take.
    listed_bytes: f64,
}

impl<'a> ComponentCensus<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let size = orbit::size(task.graph, task.goal);
        let merged = MergedColours::new(task, size);
        let listed_bytes = size * listed::position_bytes(merged.task(task)) as f64;
        Self { task, size, ranked_bytes: ranked::bytes(merged.task(task)), listed_bytes, merged }
    }

    /// Returns the memory that suffices to count every layer.
    pub fn bytes(&self) -> f64 {
        self.ranked_bytes.min(self.listed_bytes)
    }

    pub fn run(&self, request: &CensusRequest, budget: Budget) -> Result<Layers, Error> {
        if request.is_plain && self.task.cost.is_unit() {
            let nowhere = vec![WALL; self.task.cells()];
            return match PlainBfs::new(Task { goal: &nowhere, ..self.task }, budget) {
                Ok(mut search) => self.count(&mut search, f64::INFINITY, request, budget),
                Err(limit) => Ok(Layers::of_goal(self.task.goal, Some(limit))),
            };
        }
        let task = self.merged.task(self.task);
        let can_rank =
            !request.is_plain && self.ranked_bytes <= self.listed_bytes.min(budget.memory.free() as f64);
        // A few layers are quicker to list, but only trying shows whether they are few.
        let max_total = match request.max_depth {
            _ if !can_rank => f64::INFINITY,
            Some(_) => self.ranked_bytes / BYTES_PER_LISTING,
            None => 0.0,
        };
        let mut layers = self.count(&mut *listed::start(task, budget.memory), max_total, request, budget)?;
        if can_rank && layers.limit == Some(Limit::Memory) {
            match RankedBfs::new(task, Instructions::detect(), budget.memory) {
                Ok(mut search) => {
                    let again = self.count(&mut search, f64::INFINITY, request, budget)?;
                    layers.limit = again.limit;
                    layers = if again.counts.len() < layers.counts.len() { layers } else { again };
                }
                Err(limit) => layers.limit = Some(limit),
            }
        }
        let restore = |position: &Vec<Colour>| self.merged.restore(position, self.task);
        let deepest = layers.deepest.iter().map(restore).collect::<Option<_>>();
        let deepest =
            deepest.ok_or_else(|| Error::Internal("a counted position cannot reach the goal".into()))?;
        Ok(Layers { deepest, ..layers })
    }

    /// Runs `search` to the end. Once it has counted more than `max_total` it stops as if out of memory.
    fn count(
        &self,
        search: &mut dyn GoalBfs,
        max_total: f64,
        request: &CensusRequest,
        budget: Budget,
    ) -> Result<Layers, Error> {
        let mut counts = vec![1];
        let mut total = 1;
        let mut limit = None;
        let mut reserved = budget.memory.reservation();
        let max_depth = request.max_depth.unwrap_or(u64::MAX);
        while (total as f64) < self.size && counts.len() as u64 <= max_depth {
            let keep =
                if request.keeps_every_layer || counts.len() as u64 == max_depth { request.keep } else { 1 };
            let room = if total as f64 > max_total {
                Err(Limit::Memory)
            } else {
                reserved.make_room(&mut counts, 1)
            };
            match room.and_then(|()| budget.deadline.check()).and_then(|()| search.step(keep, budget)) {
                Ok(count) if count == 0 || (total + count) as f64 > self.size => {
                    let found = total + count;
                    let size = self.size;
                    return Err(Error::Internal(format!(
                        "{found} positions were counted, where there are {size}"
                    )));
                }
                Ok(count) => total += *counts.push_mut(count),
                Err(stop) => {
                    limit = Some(stop);
                    break;
                }
            }
            let depth = counts.len() as u64 - 1;
            let expected = self.size.min(extrapolated(&counts, total, max_depth - depth));
            (request.progress)(depth, total as f64 / expected);
        }
        let deepest = search.last_layer().take(request.keep).collect();
        Ok(Layers { counts, deepest, is_complete: total as f64 == self.size, limit })
    }
}

/// Returns what `total` would be after `more` layers, if they grew as the last two did.
fn extrapolated(counts: &[u64], total: u64, more: u64) -> f64 {
    let earlier = counts[counts.len().saturating_sub(3)] as f64;
    let last = counts[counts.len() - 1] as f64;
    let growth = (last / earlier).sqrt().max(MIN_LAYER_GROWTH);
    total as f64 + last * growth * (growth.powf(more as f64) - 1.0) / (growth - 1.0)
}
