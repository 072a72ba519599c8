//! The searches for costs other than the unit one. docs/costs.md has the methods.
//!
//! - [`best_first`] is A* with a visited set, or with no heuristic the plain uniform-cost search.
//! - [`depth_first`] is an iteration of IDA* on any board. Its bound need not be the lower bound, so it asks only
//!   whether some solution costs no more.
//! - Both take a [`heuristic`]: by [`crossings`] for slides, and by distances or [`patterns`] for weights.
//! - [`classes`] is the fast iteration for slides, on the boards that have tables for them.

mod best_first;
mod classes;
mod crossings;
mod depth_first;
mod heuristic;
mod patterns;
#[cfg(test)]
mod tests;

pub(crate) use self::best_first::BestFirst;
use self::classes::ClassTree;
pub(crate) use self::crossings::CrossingBound;
use self::depth_first::CostTree;
pub(crate) use self::heuristic::CostHeuristic;
use self::heuristic::WeightedDistance;
use self::patterns::WeightedPatterns;
use super::ida::{NoTree, SearchTree};
use crate::model::Task;
use crate::runtime::{Budget, Limit};
use crate::tables::TableSet;

/// The tree that IDA* searches for a connected `task` that has a cost.
pub(crate) fn tree<'a>(
    task: Task<'a>,
    tables: Option<&'a TableSet>,
    budget: Budget<'a>,
) -> Result<Box<dyn SearchTree + 'a>, NoTree> {
    Ok(match (tables.map(|tables| &*tables.costed), task.cost.is_slides()) {
        (Some(tables), true) => Box::new(ClassTree::new(task, tables, budget).ok_or(NoTree::Unsolvable)?),
        (Some(tables), false) => Box::new(CostTree::new(task, WeightedPatterns::new(task, tables), budget)),
        (None, true) => Box::new(CostTree::new(task, CrossingBound::new(task), budget)),
        (None, false) => {
            let heuristic = WeightedDistance::new(task, budget)
                .map_err(|(limit, bound)| NoTree::Stopped(limit, bound))?;
            Box::new(CostTree::new(task, heuristic, budget))
        }
    })
}

/// The heuristic for `task` that needs no tables.
pub(crate) fn plain_heuristic<'a>(
    task: Task<'a>,
    budget: Budget<'a>,
) -> Result<Box<dyn CostHeuristic + 'a>, Limit> {
    Ok(match task.cost.is_slides() {
        true => Box::new(CrossingBound::new(task)),
        false => Box::new(WeightedDistance::new(task, budget).map_err(|(limit, _)| limit)?),
    })
}
