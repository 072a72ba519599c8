//! What every search, but the vector kernels, asks of a heuristic.

use crate::model::{Colour, Move};
use crate::runtime::Limit;

/// A lower bound on the cost to the goal, kept up as one position changes. Each thread has its own clone.
///
/// It must be admissible, never exceeding the cost that is left, or a dearer solution would pass for proven. It need not be
/// consistent. A checkpoint stays valid under any admissible heuristic, whichever one wrote it.
pub(crate) trait IncrementalHeuristic: Clone + Sync {
    /// What one move does to the heuristic's state.
    type Change: Copy;

    /// The effort of one node with this heuristic. The schedule plans by it.
    fn node_effort(&self) -> f64;
    /// The bound for the present position.
    fn estimate(&self) -> u64;
    /// What the move `next` from the present `position` would bring. That is left as it was.
    fn after(&mut self, position: &mut [Colour], next: Move) -> Result<Successor<Self::Change>, Limit>;
    /// Applies a change, and returns the one that undoes it.
    fn apply(&mut self, change: Self::Change) -> Self::Change;
    /// Goes to any other `position`, which the `writes` have made of the present one.
    fn jump(&mut self, position: &[Colour], writes: &[CellWrite]) -> Result<(), Limit>;
}

/// The estimate after a move, and the change that leads there.
#[derive(Clone, Copy)]
pub(crate) struct Successor<Change> {
    pub estimate: u64,
    pub change: Change,
}

/// One cell getting another colour. In a list of these, a cell may come several times.
#[derive(Clone, Copy)]
pub(crate) struct CellWrite {
    pub cell: usize,
    pub old: Colour,
    pub new: Colour,
}

/// A limit that stopped some work, and what that had proven.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unfinished {
    pub limit: Limit,
    pub lower_bound: u64,
}

impl From<Limit> for Unfinished {
    fn from(limit: Limit) -> Self {
        Self { limit, lower_bound: 0 }
    }
}

impl From<Unfinished> for Limit {
    fn from(unfinished: Unfinished) -> Self {
        unfinished.limit
    }
}
