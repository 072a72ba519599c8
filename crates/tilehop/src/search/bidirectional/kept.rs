//! The goal's side of one search, kept for the next. Hints, reviews and counts ask about many positions that are a few moves apart.

use super::growth::LevelGrowth;
use super::interface::{BidirectionalSearch, GoalSide};
use super::search::{Bidirectional, GoalHalf};
use super::successors::PackedNode;
use crate::model::{End, Task};
use crate::runtime::{Budget, Limit};

/// The estimates lead from the goal to the first start. They also serve a start if a way from that one through it is at most this many moves longer.
const MAX_DETOUR_MOVES: u64 = 4;

pub(super) struct KeptHalf<const WORDS: usize> {
    pub half: GoalHalf<WORDS>,
    pub first: FirstStart,
}

/// What is known of the start that the estimates are for.
pub(super) struct FirstStart {
    /// A lower bound.
    pub distance: u64,
    pub growth: LevelGrowth,
}

impl<const WORDS: usize> GoalSide for KeptHalf<WORDS> {
    fn resume<'a>(
        self: Box<Self>,
        task: Task<'a>,
        most: u64,
        budget: Budget<'a>,
    ) -> Result<Option<Box<dyn BidirectionalSearch + 'a>>, Limit> {
        let Some(packing) = super::packing(task) else { return Ok(None) };
        let root = PackedNode::<WORDS>::root(packing.pack(task.start.iter().copied()));
        let from_first_start = self.half.potential.of(root).ahead_of(End::Goal).max(0) as u64;
        let through = most.saturating_add(from_first_start);
        if through > self.first.distance + MAX_DETOUR_MOVES * task.mean_weight() {
            return Ok(None);
        }
        // The new start's side grows steeply at first, but only until it has caught up with the goal's.
        let mut growth = LevelGrowth::new(task, 1);
        growth.max_nodes = self.first.growth.nodes_to_pass(through);
        Ok(Some(Box::new(Bidirectional::resumed(task, packing, *self, growth, most, budget)?)))
    }
}
