//! The goal's side of one search, kept for the next. Hints, reviews and counts ask about many positions that are a few moves apart.

use super::growth::LevelGrowth;
use super::keys::Keys;
use super::potential::Potential;
use super::side::Side;
use super::successors::PackedNode;
use crate::model::{End, Task};

/// The estimates lead from the goal to the first start. They also serve a start if a way from that one through it is at most this many moves longer.
const MAX_DETOUR_MOVES: u64 = 4;

/// All of a search that can serve another start.
pub(super) struct GoalHalf<const WORDS: usize> {
    pub potential: Potential,
    pub keys: Keys,
    pub side: Side<WORDS>,
    /// The nodes that the sides of earlier starts have closed. The goal's side grows with all of them together.
    pub closed_from_starts: usize,
}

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

impl<const WORDS: usize> KeptHalf<WORDS> {
    /// How a search would grow that goes on with this from the `root` of `task`, for a solution that costs at `most` so much. It is `None` if
    /// that start has strayed too far.
    pub fn growth_from(&self, root: PackedNode<WORDS>, task: Task, most: u64) -> Option<LevelGrowth> {
        let from_first_start = self.half.potential.of(root).ahead_of(End::Goal).max(0) as u64;
        let through = most.saturating_add(from_first_start);
        if through > self.first.distance + MAX_DETOUR_MOVES * task.mean_weight() {
            return None;
        }
        // The new start's side grows steeply at first, but only until it has caught up with the goal's.
        let mut growth = LevelGrowth::new(task, 1);
        growth.max_nodes = self.first.growth.nodes_to_pass(through);
        Some(growth)
    }
}
