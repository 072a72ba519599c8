//! Positions at one exact distance.

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use tilehop_base::words::{Grouped, Noun};
use tilehop_base::{message, phrase};

use super::list::PositionList;
use super::published::{self, Farthest};
use super::walk::RandomWalk;
use crate::census::{self, CensusRequest, Layers};
use crate::error::Error;
use crate::feasibility::orbit;
use crate::model::{Colour, Task};
use crate::runtime::{Budget, MAX_MOVES, SeededRng};

/// Every position at the distance is listed if the nearer ones have at most this many cells, counted once
/// for each move that they may have. That covers all of 3x3.
const MAX_LISTED_CELLS: u64 = 1 << 25;
/// With more positions than 4x4 has, only the distances of an outward walk can be expected to be proven in time.
const MAX_SOLVED_SIZE: f64 = (1u64 << 44) as f64;
/// On a board of at most this size, whose census fits in memory, a walk that keeps failing gives way to one.
const MAX_COUNTED_SIZE: f64 = (1u64 << 30) as f64;
const FAILURES_BEFORE_CENSUS: usize = 40;
/// A layer of a census is drawn from if it has at most this many cells, which take 16 MiB.
const MAX_KEPT_CELLS: usize = 1 << 22;
/// A walk first tries this often to cover all the missing distance, in at most so many moves for each cell.
const DIRECT_ATTEMPTS: usize = 3;
const DIRECT_MOVES_PER_CELL: usize = 8;
/// On a board too large to solve, those attempts strongly favour outward moves, whose distance is easy to prove.
const LARGE_BOARD_BIAS: usize = 64;
/// Later attempts must leave a local maximum. Their lengths are drawn from a range that doubles up to a limit.
const ESCAPE_RANGE: usize = 4;
const MAX_ESCAPE_DOUBLINGS: usize = 12;
const ESCAPE_BIAS: usize = 4;

/// The distance of a position from the goal, if it is in the range, which begins with a lower bound.
pub(crate) type Oracle<'a> = dyn FnMut(&[Colour], RangeInclusive<u64>) -> Result<Option<u64>, Error> + 'a;

/// Draws positions at one distance from one goal.
#[derive(Debug)]
pub(crate) struct DistanceSampler {
    distance: u64,
    /// The number of positions that can reach the goal.
    size: f64,
    /// Every position at the distance, ascending, once that is known.
    layer: Option<PositionList>,
    /// Whether the layer was near enough to the goal to be listed from the start.
    is_near: bool,
    is_counted: bool,
}

impl DistanceSampler {
    /// `task` starts at its goal.
    pub fn new(task: Task, distance: u64, budget: Budget) -> Result<Self, Error> {
        if let Some(farthest @ (Farthest::Exactly(most) | Farthest::AtMost(most))) = published::farthest(task)
            && distance > most
        {
            return Err(impossible(distance, farthest));
        }
        let size = orbit::size(task.graph, task.goal);
        if size == 1.0 && distance > 0 {
            return Err(impossible(distance, Farthest::Exactly(0)));
        }
        let layer = near_layer(task, distance, budget)?;
        let mut sampler = Self { distance, size, is_near: layer.is_some(), layer, is_counted: false };
        if distance > MAX_MOVES as u64 {
            sampler.count(task, budget)?;
            let maximum = Grouped::Exact(MAX_MOVES as u64);
            return Err(Error::Refused(message!(
                "impossible",
                [maximum],
                "a distance can be at most {maximum} moves",
                "距离最多是 {maximum} 步"
            )));
        }
        Ok(sampler)
    }

    /// Whether every position at the distance is as likely as another.
    pub fn is_uniform(&self) -> bool {
        self.is_near
    }

    pub fn draw(
        &mut self,
        task: Task,
        rng: SeededRng,
        oracle: &mut Oracle,
        budget: Budget,
    ) -> Result<Vec<Colour>, Error> {
        let mut walk = RandomWalk::new(task, rng, budget)?;
        if self.size > MAX_SOLVED_SIZE && !self.is_near {
            walk.outwards(self.distance)?;
        }
        let mut reached = walk.length() as u64;
        let mut failures = 0;
        loop {
            if failures == FAILURES_BEFORE_CENSUS {
                self.count(task, budget)?;
            }
            if let Some(layer) =
                self.layer.as_ref().filter(|_| self.is_near || failures == FAILURES_BEFORE_CENSUS)
            {
                return Ok(layer.get(walk.rng.below(layer.len())));
            } else if reached == self.distance {
                return Ok(walk.position);
            }
            match self.extend(&mut walk, reached, failures, oracle)? {
                Some(farther) => {
                    reached = farther;
                    failures = 0;
                }
                None => failures += 1,
            }
        }
    }

    /// Tries to extend the walk, which has `reached` a distance. The new moves are kept only if they lead farther.
    /// With each of the `failures` before, the attempt is longer or favours outward moves more.
    fn extend(
        &self,
        walk: &mut RandomWalk,
        reached: u64,
        failures: usize,
        oracle: &mut Oracle,
    ) -> Result<Option<u64>, Error> {
        let base = walk.length();
        let missing = (self.distance - reached) as usize;
        if failures < DIRECT_ATTEMPTS {
            let bias = if self.size > MAX_SOLVED_SIZE { LARGE_BOARD_BIAS } else { 1 + failures };
            walk.step_randomly(missing.min(DIRECT_MOVES_PER_CELL * walk.position.len()), bias)?;
        } else {
            let steps = 2 + walk.rng.below(ESCAPE_RANGE << failures.min(MAX_ESCAPE_DOUBLINGS));
            let peak = walk.step_randomly(steps, ESCAPE_BIAS)?;
            walk.back_to(peak);
        }
        loop {
            // A move changes the distance by at most 1, so walking back cannot miss the one wanted.
            let steps = (walk.length() - base) as u64;
            let distance = oracle(&walk.position, reached.saturating_sub(steps)..=reached + steps - 1)?;
            match distance.unwrap_or(reached + steps) {
                distance if distance <= reached => {
                    walk.back_to(base);
                    return Ok(None);
                }
                distance if distance <= self.distance => return Ok(Some(distance)),
                distance => walk.back_to(walk.length() - (distance - self.distance) as usize),
            }
        }
    }

    /// The number of positions at the distance, if they were listed from the start.
    pub fn near_size(&self) -> Option<u64> {
        self.layer.as_ref().filter(|_| self.is_near).map(|layer| layer.len() as u64)
    }

    /// Any of the positions at the distance with equal chance, if a census can list them.
    pub fn draw_listed(
        &mut self,
        task: Task,
        mut rng: SeededRng,
        budget: Budget,
    ) -> Result<Option<Vec<Colour>>, Error> {
        if self.layer.is_none() {
            self.count(task, budget)?;
        }
        Ok(self.layer.as_ref().map(|layer| layer.get(rng.below(layer.len()))))
    }

    /// Takes a census, once. That refuses the distance, or may list it.
    fn count(&mut self, task: Task, budget: Budget) -> Result<(), Error> {
        if !self.is_counted
            && let Some(layers) = self.census(task, MAX_KEPT_CELLS / task.cells(), budget)?
            && layers.counts.last() == Some(&(layers.deepest.len() as u64))
        {
            self.layer = Some(PositionList::new(
                task,
                layers.deepest.len(),
                layers.deepest.into_iter(),
                budget.memory,
            )?);
        }
        self.is_counted = true;
        Ok(())
    }

    /// The layers up to the distance, with so many positions of the last to `keep`, if the board is small enough.
    pub(super) fn census(&self, task: Task, keep: usize, budget: Budget) -> Result<Option<Layers>, Error> {
        if self.size > MAX_COUNTED_SIZE {
            return Ok(None);
        }
        let max_depth = Some(self.distance);
        let request = CensusRequest {
            max_depth,
            keep,
            keeps_every_layer: false,
            is_plain: false,
            progress: &|_, _| (),
        };
        let _permit = budget.threads.permit();
        let layers = census::take(task, &request, budget)?;
        layers.limit.map_or(Ok(()), |limit| Err(Error::Stopped(limit)))?;
        if (layers.depth() as u64) < self.distance {
            return Err(impossible(self.distance, Farthest::Exactly(layers.depth() as u64)));
        }
        Ok(Some(layers))
    }
}

/// Returns every position at `distance`, ascending, unless too many are nearer.
fn near_layer(task: Task, distance: u64, budget: Budget) -> Result<Option<PositionList>, Error> {
    let most = MAX_LISTED_CELLS / (task.cells() * task.max_branching()) as u64;
    let mut search = census::listed_bfs(task, budget.memory);
    let mut total = 1;
    let _permit = budget.threads.permit();
    let mut last = 1;
    for depth in 0..distance {
        if total > most {
            return Ok(None);
        }
        match search.step(0, budget)? {
            0 => return Err(impossible(distance, Farthest::Exactly(depth))),
            count => {
                total += count;
                last = count;
            }
        }
    }
    Ok(Some(PositionList::new(task, last as usize, search.last_layer(), budget.memory)?))
}

fn impossible(distance: u64, farthest: Farthest) -> Error {
    let limit = match farthest {
        Farthest::Exactly(most) => phrase!([most], "the maximum is {most}", "最大距离是 {most}"),
        Farthest::AtMost(most) => phrase!(
            [most],
            "the maximum is not known, but is at most {most}",
            "最大距离未知，但不超过 {most}"
        ),
    };
    Error::Refused(message!(
        "impossible",
        [moves = Noun::Move.count(distance), limit],
        "no position is {moves} from this goal; {limit}",
        "没有局面距这个目标 {moves}；{limit}"
    ))
}
