//! IDA*, one iteration at a time: is there a solution that costs no more than `bound`?
//!
//! An iteration is a depth-first search that cuts a move when the cost so far plus the heuristic's estimate
//! exceeds the bound. What is left over is a node's *slack*. The bound is raised in `solver/provers/ida`,
//! since other provers take turns with this one.
//!
//! An iteration has four *forms*, behind the traits of [`engine`]. [`tree`] chooses among them.
//!
//! | Form | Cost | Board |
//! |---|---|---|
//! | [`plain`]. Read it first | Unit | Any |
//! | [`lanes`], in vectors | Unit | With tables |
//! | [`costed`] | Weights, slides | Any |
//! | [`classes`], in batches | Slides | With tables |
//!
//! [`subtrees`] splits an iteration among threads, runs or machines. [`sampling`] foresees its size.

mod classes;
mod costed;
mod engine;
mod lanes;
mod meter;
mod plain;
mod sampling;
pub(crate) mod subtrees;
#[cfg(test)]
pub(crate) mod tests;

use self::classes::ClassTree;
use self::costed::CostTree;
pub(crate) use self::engine::{IdaSearch, SearchTree};
pub(crate) use self::lanes::{Attempt, SpareSearches, search_together};
use self::lanes::{LanePlan, LaneTree};
pub(crate) use self::meter::{Halt, Meter};
use self::plain::PlainTree;
pub(crate) use self::sampling::{Approach, ApproachChoice, Sampling};
use super::heuristics::{self, Guided, IncrementalHeuristic, PatternHeuristic, Unfinished, WeightedPatterns};
use crate::model::Task;
use crate::pruning::PlainPruner;
use crate::runtime::Budget;
use crate::runtime::lanes::LaneForm;
use crate::tables::{AdditiveTables, TableSet};

/// The tree that IDA* searches for a connected `task`. It is `None` if a table shows that there is no solution.
///
/// A complete table needs no search, and gives the tree that no tables would.
pub(crate) fn tree<'a>(
    task: Task<'a>,
    tables: Option<&'a TableSet>,
    budget: Budget<'a>,
) -> Result<Option<Box<dyn SearchTree + 'a>>, Unfinished> {
    let unguided = UnguidedTree { task, budget };
    Ok(match tables {
        None | Some(TableSet::Complete(_)) => Some(heuristics::without_tables(task, budget, unguided)?),
        Some(TableSet::Additive(tables)) => additive_tree(task, tables, budget),
        Some(TableSet::Weighted(tables)) => Some(unguided.by(WeightedPatterns::new(task, tables))),
        Some(TableSet::Slides(tables)) => {
            ClassTree::new(task, tables, budget).map(|tree| Box::new(tree) as _)
        }
    })
}

fn additive_tree<'a>(
    task: Task<'a>,
    tables: &'a AdditiveTables,
    budget: Budget<'a>,
) -> Option<Box<dyn SearchTree + 'a>> {
    let heuristic = PatternHeuristic::new(tables, task)?;
    let plain = PlainTree::new(task, heuristic, tables.pruner(task), budget);
    Some(match LanePlan::new(tables, task, LaneForm::fastest()) {
        Some(plan) => Box::new(LaneTree::new(plain, plan)),
        None => Box::new(plain),
    })
}

/// The forms that take any heuristic.
struct UnguidedTree<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
}

impl<'a> Guided<'a> for UnguidedTree<'a> {
    type Search = Box<dyn SearchTree + 'a>;

    fn by<H: IncrementalHeuristic + 'a>(self, heuristic: H) -> Self::Search {
        if self.task.cost.is_unit() {
            Box::new(PlainTree::new(self.task, heuristic, PlainPruner, self.budget))
        } else {
            Box::new(CostTree::new(self.task, heuristic, self.budget))
        }
    }
}
