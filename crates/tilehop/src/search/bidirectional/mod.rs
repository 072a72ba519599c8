//! A best-first search from both ends, for any cost. It is BAE* (Sadhukhan).
//!
//! Each end is a [`side`], which has [`closed`] and [`open`] nodes, and takes the latter in order of their [`keys`]:
//!
//! ```text
//! key = 2 × cost so far + estimate to the far end − estimate back to its own end
//! ```
//!
//! The two estimates make a [`potential`]. They are consistent, so no move lowers a key. At any position of a solution, the two
//! sides' keys add up to twice its cost. So once the least keys that are left add up to more than that, the sides have met on it.
//! A* gains only from the estimate ahead of a node; here a node also waits if the estimate behind it has proved too low.
//!
//! [`search`] is the loop, and a [`round`] its step. [`successors`] makes the moves, and [`growth`] foresees how long a bound will take.
//! The bound holds whichever start the estimates are for, so the goal's side can be [`kept`] for a start nearby.

mod closed;
mod growth;
mod interface;
mod kept;
mod keys;
mod open;
mod potential;
mod round;
mod search;
mod side;
mod successors;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use self::interface::{BidirectionalSearch, GoalSide, GoalUse};
pub(crate) use self::potential::Abstractions;
use self::potential::Potential;
use self::search::{Bidirectional, NewGoalSide};
use super::Step;
use crate::index::packing::{MAX_PACKED_WORDS, Packing};
use crate::model::{Move, Task};
use crate::runtime::{Budget, Limit};

/// Costs and estimates are held in 32 bits. Each token's distance, times its weight, adds up to less than this.
const MAX_WEIGHTED_DISTANCES: f64 = (1 << 28) as f64;
/// The heaviest token weighs at most this many times the lightest, since a move has a level for each key that it could add.
const MAX_WEIGHT_RATIO: u64 = 256;

/// Whether the positions and the costs of `task` are small enough for this search.
pub(crate) fn suits(task: Task) -> bool {
    packing(task).is_some()
}

fn packing(task: Task) -> Option<Packing> {
    let packing = Packing::new(task)?;
    let weights = || task.tokens().map(|cell| task.cost.weight(task.start[cell]));
    let fits = weights().sum::<u64>() as f64 * task.cells() as f64 <= MAX_WEIGHTED_DISTANCES;
    let is_even = weights().max().unwrap_or(1) <= MAX_WEIGHT_RATIO * task.lightest_weight();
    (fits && is_even).then_some(packing)
}

/// A search of `task`, with the tables of any `abstractions`. There is none unless this search [`suits`] the task.
pub(crate) fn search<'a>(
    task: Task<'a>,
    abstractions: Option<&Abstractions>,
    goal_use: GoalUse,
    budget: Budget<'a>,
) -> Result<Option<Box<dyn BidirectionalSearch + 'a>>, Limit> {
    let Some(packing) = packing(task) else { return Ok(None) };
    let goals = task.goal_positions();
    let first_goal = goals.as_ref().map(|goals| &goals[0][..]);
    let potential = Potential::new(task, first_goal, &packing, abstractions, budget)?;
    let goal = NewGoalSide { potential, goals, goal_use };
    Ok(Some(match packing.words() {
        1 => Box::new(Bidirectional::<1>::new(task, packing, goal, budget)?),
        2 => Box::new(Bidirectional::<2>::new(task, packing, goal, budget)?),
        3..=4 => Box::new(Bidirectional::<4>::new(task, packing, goal, budget)?),
        5..=8 => Box::new(Bidirectional::<8>::new(task, packing, goal, budget)?),
        _ => Box::new(Bidirectional::<MAX_PACKED_WORDS>::new(task, packing, goal, budget)?),
    }))
}

/// Takes a search to its end: a shortest solution, or `None` if there is no solution.
pub(crate) fn finish(search: &mut dyn BidirectionalSearch) -> Result<Option<Vec<Move>>, Limit> {
    loop {
        match search.extend(u64::MAX, u64::MAX)? {
            Step::Found(moves) => return Ok(Some(moves)),
            Step::Exhausted { .. } => return Ok(None),
            Step::Deeper => {}
        }
    }
}
