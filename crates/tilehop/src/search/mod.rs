//! The exact searches. Each takes a [`Task`] and returns moves on its cells. The solver's
//! schedule chooses among them.
//!
//! - [`textbook`]: BFS, against which the others are tested, and the other methods as a student meets them.
//! - [`bidirectional`]: breadth-first search from both ends, on packed positions in sorted [`layer`]s.
//! - [`ida`]: IDA*, with or without pattern tables.
//! - [`costed`]: A* and IDA* for weights and for slides.
//! - [`open`]: the matching, one load, A* and a bound by groups, for boards on which most cells hold the same.

pub(crate) mod bidirectional;
pub(crate) mod costed;
pub(crate) mod ida;
pub(crate) mod layer;
mod layered;
pub(crate) mod open;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;

pub(crate) use layered::{Layered, Step};

use self::ida::{NoTree, SearchTree};
use crate::model::Task;
use crate::runtime::Budget;
use crate::tables::TableSet;

/// The tree that IDA* searches for the cost of `task`.
pub(crate) fn tree<'a>(
    task: Task<'a>,
    tables: Option<&'a TableSet>,
    budget: Budget<'a>,
) -> Result<Box<dyn SearchTree + 'a>, NoTree> {
    if task.cost.is_unit() { ida::tree(task, tables, budget) } else { costed::tree(task, tables, budget) }
}
