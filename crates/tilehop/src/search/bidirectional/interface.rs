//! What the solver asks of the bidirectional search.

use super::growth::LevelGrowth;
use crate::model::Move;
use crate::runtime::Limit;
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
}
