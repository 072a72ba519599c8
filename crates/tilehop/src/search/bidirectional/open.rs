//! The nodes that wait to be expanded, on one side.
//!
//! Most are never taken, and getting fresh memory takes as long as the search itself. So each is only a move from a closed node. They
//! are not looked up either, so a position may wait several times.

use std::collections::VecDeque;

use super::successors::ShortMove;
use crate::runtime::{Limit, MemoryBudget, Reservation};

#[derive(Clone, Copy)]
pub(super) struct OpenNode {
    /// The number of a closed node of the same shard.
    pub parent: u32,
    pub last: ShortMove,
}

/// The nodes of one shard and level.
struct OpenStack {
    nodes: Vec<OpenNode>,
    reserved: Reservation,
}

/// The children of one shard's closed nodes: a stack for each level, from the lowest on.
#[derive(Default)]
pub(super) struct OpenShard(VecDeque<OpenStack>);

impl OpenShard {
    /// The `node` is to wait so many levels above the lowest.
    #[inline(always)]
    pub fn add(&mut self, node: OpenNode, rise: usize, memory: &MemoryBudget) -> Result<(), Limit> {
        if rise >= self.0.len() {
            self.0.resize_with(rise + 1, || OpenStack { nodes: Vec::new(), reserved: memory.reservation() });
        }
        let stack = &mut self.0[rise];
        stack.reserved.make_room(&mut stack.nodes, 1)?;
        stack.nodes.push(node);
        Ok(())
    }

    /// The nodes on the lowest level.
    pub fn waiting(&self) -> usize {
        self.0.front().map_or(0, |stack| stack.nodes.len())
    }

    /// Takes the newest of those, up to `count` of them.
    pub fn take(&mut self, count: usize) -> Option<std::vec::Drain<'_, OpenNode>> {
        let nodes = &mut self.0.front_mut()?.nodes;
        Some(nodes.drain(nodes.len().saturating_sub(count)..))
    }
}

/// The open nodes of a side, in *levels* of about equal keys.
pub(super) struct OpenList {
    pub shards: Vec<OpenShard>,
    /// The number of the lowest level.
    pub lowest: i64,
}

impl OpenList {
    pub fn new(shards: usize, lowest: i64) -> Self {
        Self { shards: (0..shards).map(|_| OpenShard::default()).collect(), lowest }
    }

    /// Drops the levels below the first that has a node. Returns whether there is one.
    pub fn rise(&mut self) -> bool {
        let first_filled = |shard: &OpenShard| shard.0.iter().position(|stack| !stack.nodes.is_empty());
        let Some(empty) = self.shards.iter().filter_map(first_filled).min() else { return false };
        for OpenShard(stacks) in &mut self.shards {
            stacks.drain(..empty.min(stacks.len()));
        }
        self.lowest += empty as i64;
        true
    }
}
