//! What the plain form of IDA* asks of a heuristic.

use crate::model::{Colour, Move};
use crate::runtime::Limit;

/// A lower bound on the moves to the goal, kept up as one position changes. Each thread has its own clone.
///
/// It must be admissible, never exceeding the moves still needed, or a longer solution would pass for proven.
/// Checkpoints do not record it, so any admissible heuristic can go on with another's.
pub(crate) trait Heuristic: Clone + Sync {
    /// What one move does to the heuristic's state.
    type Change: Copy;

    /// The bound for the present position.
    fn estimate(&self) -> i64;
    /// What `step` from the present `position` would change, and how much the estimate would rise.
    fn change(&self, position: &[Colour], step: Move) -> Result<(Self::Change, i64), Limit>;
    /// Applies a change, and returns the one that undoes it.
    fn apply(&mut self, change: Self::Change) -> Self::Change;
}
