//! What one iteration of IDA* leaves for the next: its fringe, the moves that were cut.
//!
//! Everything new in the next iteration lies below the fringe, and a solution most likely lies below a
//! deep move, whose estimate is small. Searching from the deepest first ends the last iteration after a few
//! percent of it. Where there is no room for all, the deepest are kept.

use super::rows::NodeRows;
use crate::runtime::{MemoryBudget, Reservation};

pub(super) struct Fringe {
    pub moves: NodeRows,
    /// Every cut move that starts at this depth or deeper is here.
    pub shallowest: u32,
    room: usize,
    _reserved: Option<Reservation>,
}

impl Fringe {
    /// An empty fringe for at most `room` moves of so many `columns`. If the memory cannot be had, it keeps nothing.
    pub fn new(room: usize, columns: usize, memory: &MemoryBudget) -> Self {
        // Its arrays grow by doubling.
        let reserved = memory.reserve(2 * room * 4 * (columns + 1)).ok().filter(|_| room > 0);
        let shallowest = if reserved.is_some() { 0 } else { u32::MAX };
        Self { moves: NodeRows::default(), shallowest, room, _reserved: reserved }
    }

    /// Takes those of `cut` that are deep enough, and empties that.
    pub fn add(&mut self, cut: &mut NodeRows) {
        cut.keep_from(self.shallowest);
        self.moves.take_all(cut);
        while self.moves.len() > self.room {
            self.shallowest = self.moves.median_depth() + 1;
            self.moves.keep_from(self.shallowest);
        }
    }
}
