//! Positions at an exact distance from the goal. docs/census.md has the method.
//!
//! What is drawn depends only on the dice and on true distances, never on how those were found.
//! So tables, threads and limits cannot change a scramble; a limit can only leave it unfinished.
//! Every number in this module is part of what a seed means.

mod dice;
mod published;
#[cfg(test)]
mod tests;
mod walk;

use std::ops::RangeInclusive;

pub(crate) use self::dice::Dice;
use self::published::Farthest;
use self::walk::Walk;
use crate::census::{self, CensusRequest};
use crate::error::{Error, counted, grouped};
use crate::feasibility::orbit;
use crate::model::{Colour, Task};
use crate::runtime::{Budget, MAX_MOVES};

/// Every position at the distance is listed if the nearer ones have at most so many cells, counted
/// once for each move that they may have.
const MOST_LISTED_CELLS: u64 = 1 << 25;
/// With more positions than this, only those of an outward walk can be expected to be proven in time.
const MOST_SOLVED: f64 = (1u64 << 44) as f64;
/// With no more than this, a climb that fails so many times in a row turns to a census.
const MOST_COUNTED: f64 = (1u64 << 30) as f64;
const FAILURES_BEFORE_CENSUS: usize = 40;
/// From a census, a layer of at most so many cells is drawn from.
const MOST_KEPT_CELLS: usize = 1 << 22;

/// The distance of a position from the goal, if it is in the range, which begins with a lower bound.
pub(crate) type Oracle<'a> = dyn FnMut(&[Colour], RangeInclusive<u64>) -> Result<Option<u64>, Error> + 'a;

/// Draws positions at one distance from one goal.
#[derive(Debug)]
pub(crate) struct Drawer {
    distance: u64,
    /// The positions that can reach the goal.
    size: f64,
    /// Every position at the distance, ascending, once that is known.
    layer: Option<Vec<Vec<Colour>>>,
    is_near: bool,
    is_counted: bool,
}

impl Drawer {
    /// `task` starts at its goal.
    pub fn new(task: Task, distance: u64, budget: Budget) -> Result<Self, Error> {
        match published::farthest(task) {
            Some(farthest @ (Farthest::Exactly(most) | Farthest::AtMost(most))) if distance > most => {
                return Err(impossible(distance, farthest));
            }
            _ => {}
        }
        let size = orbit::size(task.graph, task.goal);
        if size == 1.0 && distance > 0 {
            return Err(impossible(distance, Farthest::Exactly(0)));
        }
        let layer = near_layer(task, distance, budget)?;
        let mut drawer = Self { distance, size, is_near: layer.is_some(), layer, is_counted: false };
        if distance > MAX_MOVES as u64 {
            drawer.count(task, budget)?;
            return Err(Error::Refused(format!(
                "a distance can be at most {} moves",
                grouped(MAX_MOVES as f64)
            )));
        }
        Ok(drawer)
    }

    /// Whether every position at the distance is as likely as another.
    pub fn is_uniform(&self) -> bool {
        self.is_near
    }

    pub fn draw(
        &mut self,
        task: Task,
        dice: Dice,
        oracle: &mut Oracle,
        budget: Budget,
    ) -> Result<Vec<Colour>, Error> {
        let mut walk = Walk::new(task, dice, budget)?;
        if self.size > MOST_SOLVED && !self.is_near {
            walk.outwards(self.distance)?;
        }
        let (mut reached, mut failures) = (walk.length() as u64, 0);
        loop {
            if failures == FAILURES_BEFORE_CENSUS {
                self.count(task, budget)?;
            }
            if let Some(layer) =
                self.layer.as_ref().filter(|_| self.is_near || failures == FAILURES_BEFORE_CENSUS)
            {
                return Ok(layer[walk.dice.below(layer.len())].clone());
            } else if reached == self.distance {
                return Ok(walk.position);
            }
            match self.climb(&mut walk, reached, failures, oracle)? {
                Some(farther) => (reached, failures) = (farther, 0),
                None => failures += 1,
            }
        }
    }

    /// Tries one more stretch of the walk, which has `reached` a distance. The stretch is kept only if
    /// it leads farther. With each of the `failures` before it, it is longer and leans more outwards.
    fn climb(
        &self,
        walk: &mut Walk,
        reached: u64,
        failures: usize,
        oracle: &mut Oracle,
    ) -> Result<Option<u64>, Error> {
        let (base, missing) = (walk.length(), (self.distance - reached) as usize);
        if failures < 3 {
            let bias = if self.size > MOST_SOLVED { 64 } else { 1 + failures };
            walk.wander(missing.min(8 * walk.position.len()), bias)?;
        } else {
            let steps = 2 + walk.dice.below(4 << failures.min(12));
            let peak = walk.wander(steps, 4)?;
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

    /// Takes a census, once, if the board is small enough. That refuses the distance, or may list it.
    fn count(&mut self, task: Task, budget: Budget) -> Result<(), Error> {
        if self.size > MOST_COUNTED || self.is_counted {
            return Ok(());
        }
        let (max_depth, keep) = (Some(self.distance), MOST_KEPT_CELLS / task.cells());
        let request = CensusRequest {
            max_depth,
            keep,
            keeps_every_layer: false,
            is_plain: false,
            progress: &|_, _| (),
        };
        let _permit = budget.threads.permit();
        let mut layers = census::take(task, &request, budget)?;
        layers.limit.map_or(Ok(()), |limit| Err(Error::Stopped(limit)))?;
        if (layers.depth() as u64) < self.distance {
            return Err(impossible(self.distance, Farthest::Exactly(layers.depth() as u64)));
        }
        layers.deepest.sort_unstable();
        self.layer = (layers.counts.last() == Some(&(layers.deepest.len() as u64))).then_some(layers.deepest);
        self.is_counted = true;
        Ok(())
    }
}

/// Every position at `distance`, ascending, unless too many are nearer.
fn near_layer(task: Task, distance: u64, budget: Budget) -> Result<Option<Vec<Vec<Colour>>>, Error> {
    let most = MOST_LISTED_CELLS / (task.cells() * task.max_branching()) as u64;
    let (mut sweep, mut total, _permit) = (census::nearby(task, budget), 1, budget.threads.permit());
    for depth in 0..distance {
        if total > most {
            return Ok(None);
        }
        match sweep.step(0, budget)? {
            0 => return Err(impossible(distance, Farthest::Exactly(depth))),
            count => total += count,
        }
    }
    let mut layer = sweep.last_layer(usize::MAX);
    layer.sort_unstable();
    Ok(Some(layer))
}

fn impossible(distance: u64, farthest: Farthest) -> Error {
    let limit = match farthest {
        Farthest::Exactly(most) => format!("the maximum is {most}"),
        Farthest::AtMost(most) => format!("the maximum is not known, but is at most {most}"),
    };
    Error::Refused(format!("no position is {} from this goal; {limit}", counted(distance as usize, "move")))
}
