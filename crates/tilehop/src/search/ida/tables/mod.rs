//! IDA* with pattern tables. The tables' reads miss the cache, so it expands a batch of nodes at a time.
//!
//! - [`start`] looks the start up, and makes the root [`node`].
//! - [`iterations`] runs whole iterations, each from the [`fringe`] of the last. [`subtrees`] searches stored ones.
//! - [`batched`] is one thread's depth-first search, and [`expand`] its hot loop, which reads a [`flat`] plan.

mod batched;
mod expand;
mod flat;
mod fringe;
mod iterations;
mod node;
mod start;
mod subtrees;
#[cfg(test)]
mod tests;

use self::iterations::TableSearch;
pub(super) use self::start::TableTree;
use self::subtrees::TableSubtreeSearcher;
use super::engine::{IdaSearch, SearchTree, SubtreeSearcher};
use crate::index::MAX_SET_CELLS;
use crate::pruning::Pruning;
use crate::tables::MAX_LOOKUPS;

/// About what one node costs in nanoseconds, and what each sum adds to that.
const TABLE_NODE_COST: f64 = 25.0;
const SUM_COST: f64 = 10.0;

/// Nodes are copied, so they come in a few sizes. This boxes a `$kind` for the least that fits the `$tree`.
macro_rules! sized {
    ($tree:expr, $kind:ident, $($argument:expr),*) => {
        match ($tree.task.cells(), $tree.placements.len()) {
            (..=16, ..=7) => Box::new($kind::<u32, 16, 7>::new($($argument),*)),
            (..=32, ..=21) => Box::new($kind::<u32, 32, 21>::new($($argument),*)),
            (..=32, ..=29) => Box::new($kind::<u32, 32, 29>::new($($argument),*)),
            (..=32, _) => Box::new($kind::<u32, 32, MAX_LOOKUPS>::new($($argument),*)),
            _ => Box::new($kind::<u64, MAX_SET_CELLS, MAX_LOOKUPS>::new($($argument),*)),
        }
    };
}

impl SearchTree for TableTree<'_> {
    fn estimate(&self) -> u64 {
        self.sums.iter().copied().max().unwrap_or(0)
    }

    fn node_cost(&self) -> f64 {
        TABLE_NODE_COST + SUM_COST * self.sums.len() as f64
    }

    fn pruning(&self) -> Pruning {
        Pruning::Tables
    }

    fn iterations(&self) -> Box<dyn IdaSearch + '_> {
        sized!(self, TableSearch, self)
    }

    fn subtree_searcher(&self, bound: u64) -> Box<dyn SubtreeSearcher + '_> {
        sized!(self, TableSubtreeSearcher, self, bound)
    }
}
