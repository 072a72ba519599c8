//! What the solver asks of a form of IDA*.

use super::meter::{Halt, Meter};
use crate::model::Move;
use crate::pruning::Pruning;

/// A subtree in the form that can be stored and sent: the moves that lead to its root.
pub(crate) type Subtree = Vec<Move>;

/// The moves from one start, with a heuristic that never overestimates.
pub(crate) trait SearchTree: Sync {
    /// The heuristic's estimate at the start.
    fn estimate(&self) -> u64;
    /// The effort of one node.
    fn node_effort(&self) -> f64;
    fn pruning(&self) -> Pruning;
    /// A search of whole iterations.
    fn iterations(&self) -> Box<dyn IdaSearch + '_>;
    /// Whether that uses all the threads of the tree's budget. If not, only subtrees can share the work out.
    fn has_parallel_iterations(&self) -> bool {
        false
    }
    /// A search of single subtrees of the iteration for `bound`, on one thread.
    fn subtree_searcher(&self, bound: u64) -> Box<dyn SubtreeSearcher + '_>;
}

/// Iterations of rising bounds. One may keep what it learns for the next.
pub(crate) trait IdaSearch {
    /// A solution that costs at most `bound`, if there is one. The bound is at least the estimate, and above that of any
    /// iteration that has finished. Except with weights, no solution may cost less. The search is `expected` to take
    /// about so many nodes.
    fn iterate(&mut self, bound: u64, expected: f64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt>;
    /// Says that no iteration will have a higher bound than the next, which then need keep nothing.
    fn end_with_next(&mut self) {}
}

/// Iterations that are each one subtree, on one thread.
pub(super) struct Unsplit<'a>(pub &'a dyn SearchTree);

impl IdaSearch for Unsplit<'_> {
    fn iterate(&mut self, bound: u64, _: f64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        self.0.subtree_searcher(bound).search(&[], meter)
    }
}

/// A subtree whose root is not cut.
pub(crate) struct Branch {
    pub subtree: Subtree,
    pub slack: u64,
}

/// Each `subtree` is the moves that lead to its root. It was split off for the same task, pruning and bound.
pub(crate) trait SubtreeSearcher {
    /// The subtrees one move longer that are not cut; or `subtree` itself, if it cannot be split. The `meter`
    /// counts the children that were generated.
    fn branches(&mut self, subtree: &[Move], meter: &Meter) -> Result<Vec<Branch>, Halt>;
    /// A solution within the bound that begins with `subtree`.
    fn search(&mut self, subtree: &[Move], meter: &Meter) -> Result<Option<Vec<Move>>, Halt>;
    /// The greatest depth that the last search reached.
    fn deepest(&self) -> u32;
}
