//! What the plain form of IDA* asks of a heuristic.

use crate::model::{Colour, Move};
use crate::runtime::Limit;

/// A lower bound on the moves to the goal, kept up as one position changes. Each thread has its own clone.
///
/// It must be admissible, never exceeding the moves still needed, or a longer solution would pass for proven.
/// A checkpoint stays valid under any admissible heuristic, whichever one wrote it.
pub(crate) trait IncrementalHeuristic: Clone + Sync {
    /// What one move does to the heuristic's state.
    type Change: Copy;

    /// About what a node costs with this heuristic, in nanoseconds. The schedule plans by it.
    fn node_cost(&self) -> f64;
    /// The bound for the present position.
    fn estimate(&self) -> i64;
    /// What `step` from the present `position` would change, and what applying that adds to the estimate.
    fn change(&self, position: &[Colour], step: Move) -> Result<(Self::Change, i64), Limit>;
    /// Applies a change, and returns the one that undoes it.
    fn apply(&mut self, change: Self::Change) -> Self::Change;
}
