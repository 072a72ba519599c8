//! The census of one connected part of a board: which sweep takes it, and the sweep's run.

use super::plain::Plain;
use super::pool::Pool;
use super::ranked::{self, Ranked};
use super::{CensusRequest, Layers, Sweep, listed};
use crate::error::Error;
use crate::feasibility::orbit;
use crate::model::{Colour, Task, WALL};
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Limit};

/// Listing one position takes about as long as touching so many bytes of fresh memory.
const BYTES_A_LISTING: f64 = 200.0;

pub(super) struct Plan<'a> {
    task: Task<'a>,
    /// The positions that can reach the goal.
    pub size: f64,
    pool: Pool,
    ranked_bytes: f64,
    /// What a list of every position would take.
    listed_bytes: f64,
}

impl<'a> Plan<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let size = orbit::size(task.graph, task.goal);
        let pool = Pool::new(task, size);
        let listed_bytes = size * listed::position_bytes(pool.task(task)) as f64;
        Self { task, size, ranked_bytes: ranked::bytes(pool.task(task)), listed_bytes, pool }
    }

    /// The memory in which every layer can be counted.
    pub fn bytes(&self) -> f64 {
        self.ranked_bytes.min(self.listed_bytes)
    }

    pub fn run(&self, request: &CensusRequest, budget: Budget) -> Result<Layers, Error> {
        if request.is_plain {
            let nowhere = vec![WALL; self.task.cells()];
            return match Plain::new(Task { goal: &nowhere, ..self.task }, budget) {
                Ok(mut sweep) => self.sweep(&mut sweep, f64::INFINITY, request, budget),
                Err(limit) => Ok(Layers::of_goal(self.task.goal, Some(limit))),
            };
        }
        let task = self.pool.task(self.task);
        let can_rank = self.ranked_bytes <= self.listed_bytes.min(budget.memory.free() as f64);
        // A few layers are quicker to list, but only trying shows whether they are few.
        let patience = match request.max_depth {
            _ if !can_rank => f64::INFINITY,
            Some(_) => self.ranked_bytes / BYTES_A_LISTING,
            None => 0.0,
        };
        let mut layers = self.sweep(&mut *listed::start(task, budget.memory), patience, request, budget)?;
        if can_rank && layers.limit == Some(Limit::Memory) {
            match Ranked::new(task, Instructions::detect(), budget.memory) {
                Ok(mut sweep) => {
                    let again = self.sweep(&mut sweep, f64::INFINITY, request, budget)?;
                    layers.limit = again.limit;
                    layers = if again.counts.len() < layers.counts.len() { layers } else { again };
                }
                Err(limit) => layers.limit = Some(limit),
            }
        }
        let restore = |position: &Vec<Colour>| self.pool.restore(position, self.task);
        let deepest = layers.deepest.iter().map(restore).collect::<Option<_>>();
        let deepest =
            deepest.ok_or_else(|| Error::Internal("a counted position cannot reach the goal".into()))?;
        Ok(Layers { deepest, ..layers })
    }

    /// Steps `sweep` to the end. Once it has counted more than `patience` it stops as if out of memory.
    fn sweep(
        &self,
        sweep: &mut dyn Sweep,
        patience: f64,
        request: &CensusRequest,
        budget: Budget,
    ) -> Result<Layers, Error> {
        let (mut counts, mut total, mut limit, mut reserved) =
            (vec![1], 1, None, budget.memory.reservation());
        let max_depth = request.max_depth.unwrap_or(u64::MAX);
        while (total as f64) < self.size && counts.len() as u64 <= max_depth {
            let keep =
                if request.keeps_every_layer || counts.len() as u64 == max_depth { request.keep } else { 1 };
            let room =
                if total as f64 > patience { Err(Limit::Memory) } else { reserved.make_room(&mut counts, 1) };
            match room.and_then(|()| budget.deadline.check()).and_then(|()| sweep.step(keep, budget)) {
                Ok(count) if count == 0 || (total + count) as f64 > self.size => {
                    let (found, size) = (total + count, self.size);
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
            (request.progress)(
                depth,
                total as f64 / self.size.min(outlook(&counts, total, max_depth - depth)),
            );
        }
        Ok(Layers {
            is_complete: total as f64 == self.size,
            counts,
            deepest: sweep.last_layer(request.keep),
            limit,
        })
    }
}

/// What `total` would come to in `more` layers, if they grew as the last two did.
fn outlook(counts: &[u64], total: u64, more: u64) -> f64 {
    let (earlier, last) = (counts[counts.len().saturating_sub(3)] as f64, counts[counts.len() - 1] as f64);
    let growth = (last / earlier).sqrt().max(1.000_001);
    total as f64 + last * growth * (growth.powf(more as f64) - 1.0) / (growth - 1.0)
}
