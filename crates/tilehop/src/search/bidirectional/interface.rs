//! What the solver asks of the bidirectional search.

use super::growth::LevelGrowth;
use crate::model::{Move, Task};
use crate::runtime::{Budget, Limit};
use crate::search::Step;

/// The search, on positions of whichever size.
pub(crate) trait BidirectionalSearch {
    /// Goes on until the keys of one side rise, or for about so many `nodes`. It looks for a solution that costs at `most` so much,
    /// which never grows from one call to the next. After an error only the lower bound is of use.
    fn extend(&mut self, nodes: u64, most: u64) -> Result<Step, Limit>;
    /// No solution costs less.
    fn lower_bound(&self) -> u64;
    /// The cheapest solution so far, which may not be a shortest one.
    fn best(&self) -> Option<&[Move]>;
    /// The positions generated so far.
    fn nodes(&self) -> u64;
    /// The effort of one of them, and about the bytes that it adds.
    fn node_effort(&self) -> f64;
    fn node_bytes(&self) -> f64;
    fn growth(&self) -> &LevelGrowth;
    /// What it has done from the goal, which must be for use [`Again`](GoalUse::Again). The start is known to be at least this `distance` away.
    fn into_goal_side(self: Box<Self>, distance: u64) -> Box<dyn GoalSide>;
}

/// Whether the goal's side will serve other starts. It then keeps the nodes that are of no use to this one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GoalUse {
    Once,
    Again,
}

/// The goal's side of a search that has ended, with its estimates.
pub(crate) trait GoalSide: Send + Sync {
    /// A search of another `task` with this board and goal, for a solution that costs at `most` so much. It is `None` if a new search would do better.
    fn resume<'a>(
        self: Box<Self>,
        task: Task<'a>,
        most: u64,
        budget: Budget<'a>,
    ) -> Result<Option<Box<dyn BidirectionalSearch + 'a>>, Limit>;
}
