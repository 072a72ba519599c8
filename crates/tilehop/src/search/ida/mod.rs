//! IDA*, one iteration at a time: is there a solution of exactly `bound` moves, given that none is shorter?
//!
//! An iteration is a depth-first search that cuts a move when the moves made plus the heuristic's estimate
//! exceed the bound. What is left over is a node's *slack*. The loop that raises the bound is in `solver/run.rs`,
//! since other methods take turns with it.
//!
//! - [`plain`] is the textbook form, on any board and any [`IncrementalHeuristic`]. Read it first.
//! - Its heuristics are [`distance`], which is Manhattan distance made general, and [`patterns`], which reads tables.
//! - [`lanes`] is the fast form, for boards of up to 32 cells that have tables.
//! - [`subtrees`] splits an iteration of either form among threads, runs or machines.
//! - [`approach`] decides on the end to search from and the [`choice`] of sums, by a [`sample`] and its [`forecast`].
//!
//! docs/architecture.md says how to add a heuristic.

mod approach;
mod choice;
mod distance;
mod engine;
mod forecast;
mod heuristic;
mod lanes;
mod meter;
mod patterns;
mod plain;
mod sample;
pub(crate) mod subtrees;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use self::approach::{Approach, Sampling};
pub(crate) use self::distance::DistanceHeuristic;
pub(crate) use self::engine::{IdaSearch, SearchTree, SubtreeSearcher, Unsplit};
pub(crate) use self::forecast::Forecast;
pub(crate) use self::heuristic::IncrementalHeuristic;
pub(crate) use self::lanes::{Attempt, MAX_LANE_CELLS, SpareSearches, search_together};
use self::lanes::{LanePlan, LaneTree};
pub(crate) use self::meter::{Halt, Meter};
use self::patterns::PatternHeuristic;
use self::plain::PlainTree;
use crate::model::Task;
use crate::pruning::PlainPruner;
use crate::runtime::lanes::LaneForm;
use crate::runtime::{Budget, Limit};
use crate::tables::TableSet;

/// Why there is no tree to search.
#[derive(Debug)]
pub(crate) enum NoTree {
    /// A limit stopped the set-up of the heuristic, which had already proven this lower bound.
    Stopped(Limit, u64),
    /// A table shows that its pattern cannot reach the goal.
    Unsolvable,
}

/// The tree that IDA* searches for `task`. Every IDA* search gets its heuristic and its form here.
pub(crate) fn tree<'a>(
    task: Task<'a>,
    tables: Option<&'a TableSet>,
    budget: Budget<'a>,
) -> Result<Box<dyn SearchTree + 'a>, NoTree> {
    Ok(match tables {
        Some(tables) => {
            let heuristic = PatternHeuristic::new(tables, task).ok_or(NoTree::Unsolvable)?;
            let plain = PlainTree::new(task, heuristic, tables.pruner(task.graph), budget);
            match LanePlan::new(tables, task, LaneForm::fastest()) {
                Some(plan) => Box::new(LaneTree::new(plain, plan)),
                None => Box::new(plain),
            }
        }
        None => {
            let heuristic = DistanceHeuristic::new(task, budget);
            let heuristic = heuristic.map_err(|(limit, bound)| NoTree::Stopped(limit, bound))?;
            Box::new(PlainTree::new(task, heuristic, PlainPruner, budget))
        }
    })
}
