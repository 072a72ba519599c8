//! The interface of searches that go by steps, each of which raises a lower bound.

use crate::model::Move;
use crate::runtime::{Budget, Limit};

/// What one more step of a search has shown.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A shortest solution.
    Found(Vec<Move>),
    /// No solution exists: these are all the positions that can be reached from one end.
    Exhausted { positions: u64, from_start: bool },
    /// Nothing yet.
    Deeper,
}

/// A search that can be taken a layer at a time: one of equal depth, or of equal depth and estimate together.
pub(crate) trait Layered {
    /// Adds a layer. After an error or a final step the search must not be stepped again.
    fn step(&mut self, budget: Budget) -> Result<Step, Limit>;
    /// No solution is shorter than this.
    fn lower_bound(&self) -> u64;
    /// The positions generated so far.
    fn nodes(&self) -> u64;
}
