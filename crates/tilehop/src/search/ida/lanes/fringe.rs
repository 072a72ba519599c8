//! What one iteration of IDA* leaves for the next: its fringe, the moves that were cut.
//!
//! Everything new in the next iteration lies below the fringe, and a solution most likely lies below a
//! deep move, whose estimate is small. Searching from the deepest first ends the last iteration after a few
//! percent of it. Where there is no room for all, the deepest are kept.

use super::nodes::Nodes;
use super::plan::LanePlan;
use crate::runtime::{MemoryBudget, Reservation};

pub(super) struct Fringe {
    pub moves: Nodes,
    /// Every cut move that starts at this depth or deeper is here.
    pub shallowest: u32,
    room: usize,
    /// The column of the depth.
    depth: usize,
    _reserved: Option<Reservation>,
}

impl Fringe {
    /// An empty fringe for at most `room` moves of so many `columns`. If the memory cannot be had, it keeps nothing.
    pub fn new(plan: &LanePlan, room: usize, columns: usize, memory: &MemoryBudget) -> Self {
        // Its arrays grow by doubling.
        let reserved = memory.reserve(2 * room * 4 * columns).ok().filter(|_| room > 0);
        let shallowest = if reserved.is_some() { 0 } else { u32::MAX };
        Self { moves: Nodes::default(), shallowest, room, depth: plan.depth, _reserved: reserved }
    }

    /// Takes those of `cut` that are deep enough, and empties that. None of them starts above the depth `least`.
    pub fn add(&mut self, cut: &mut Nodes, least: u32) {
        match least >= self.shallowest {
            true => self.moves.append(cut),
            false => self.moves.insert(self.moves.len(), cut, &self.deep_enough(cut)),
        }
        cut.set_len(0);
        while self.moves.len() > self.room {
            let mut depths = self.moves.column(self.depth)[..self.moves.len()].to_vec();
            self.shallowest = *depths.select_nth_unstable(self.moves.len() / 2).1 + 1;
            self.moves.keep(&self.deep_enough(&self.moves));
        }
    }

    fn deep_enough(&self, moves: &Nodes) -> Vec<u32> {
        let depths = moves.column(self.depth)[..moves.len()].iter().zip(0..);
        depths.filter(|&(&depth, _)| depth >= self.shallowest).map(|(_, number)| number).collect()
    }
}

/// The numbers of `moves`, with the deepest last, as a stack wants them.
pub(super) fn by_depth(plan: &LanePlan, moves: &Nodes) -> Vec<u32> {
    if moves.is_empty() {
        return Vec::new();
    }
    let depths = &moves.column(plan.depth)[..moves.len()];
    let mut starts = vec![0; depths.iter().max().map_or(0, |&deepest| deepest as usize + 2)];
    depths.iter().for_each(|&depth| starts[depth as usize + 1] += 1);
    (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
    let mut order = vec![0; depths.len()];
    for (&depth, number) in depths.iter().zip(0..) {
        order[starts[depth as usize]] = number;
        starts[depth as usize] += 1;
    }
    order
}
