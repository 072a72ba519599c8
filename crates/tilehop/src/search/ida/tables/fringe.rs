//! What one iteration of IDA* leaves for the next: its fringe, the nodes that had a move cut.
//!
//! Everything new in the next iteration lies below a fringe node, and a solution most likely lies below a
//! deep one, whose estimate is small. Searching from the deepest first ends the last iteration after a few
//! percent of it. Where there is no room for all, the deepest are kept.

use crate::runtime::{MemoryBudget, Reservation};

/// A fringe with room for more nodes than this gets all its memory at once, since growing would copy them.
const MAX_GROWN_NODES: usize = 1 << 15;

pub(super) struct Fringe<T> {
    nodes: Vec<T>,
    depths: Vec<u32>,
    /// Every node at this depth or deeper is here.
    shallowest: u32,
    room: usize,
    reserved: Reservation,
}

impl<T> Fringe<T> {
    /// A fringe with no room until it is reset.
    pub fn new(memory: &MemoryBudget) -> Self {
        let reserved = memory.reservation();
        Self { nodes: Vec::new(), depths: Vec::new(), shallowest: u32::MAX, room: 0, reserved }
    }

    pub fn shallowest(&self) -> u32 {
        self.shallowest
    }

    /// Empties it to hold at most `room` nodes of another iteration, keeping its memory.
    pub fn reset(&mut self, room: usize) {
        self.nodes.clear();
        self.depths.clear();
        (self.shallowest, self.room) = (if room == 0 { u32::MAX } else { 0 }, room);
        if room > self.nodes.capacity().max(MAX_GROWN_NODES) {
            // If this much cannot be had, `add` makes do with less.
            (self.nodes, self.depths) = Default::default();
            self.reserved.release();
            self.has_room_for(room);
        }
    }

    /// Takes those of `found` that are deep enough.
    pub fn add(&mut self, found: &mut Vec<T>, depth: impl Fn(&T) -> u32) {
        while !self.has_room_for(found.len()) {
            if self.nodes.is_empty() {
                self.shallowest = u32::MAX;
                return found.clear();
            }
            self.drop_shallow_half();
        }
        found.retain(|node| depth(node) >= self.shallowest);
        self.depths.extend(found.iter().map(depth));
        self.nodes.append(found);
    }

    /// The nodes' numbers, deepest first.
    pub fn order(&self) -> Vec<u32> {
        let deepest = self.depths.iter().copied().max().unwrap_or(0);
        let rise = |depth: u32| (deepest - depth) as usize;
        let mut starts = vec![0; self.depths.iter().map(|&depth| rise(depth) + 2).max().unwrap_or(0)];
        self.depths.iter().for_each(|&depth| starts[rise(depth) + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut order = vec![0; self.depths.len()];
        for (&depth, number) in self.depths.iter().zip(0..) {
            order[starts[rise(depth)]] = number;
            starts[rise(depth)] += 1;
        }
        order
    }

    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<T>()
    }

    pub fn nodes(&self) -> &[T] {
        &self.nodes
    }

    fn has_room_for(&mut self, extra: usize) -> bool {
        self.nodes.len() + extra <= self.room
            && self.reserved.make_room(&mut self.nodes, extra).is_ok()
            && self.reserved.make_room(&mut self.depths, extra).is_ok()
    }

    fn drop_shallow_half(&mut self) {
        let middle = self.depths.len() / 2;
        self.shallowest = *self.depths.clone().select_nth_unstable(middle).1 + 1;
        let mut depths = self.depths.iter();
        self.nodes.retain(|_| depths.next().is_some_and(|&depth| depth >= self.shallowest));
        self.depths.retain(|&depth| depth >= self.shallowest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_node_that_is_deep_enough_is_kept() {
        let all: Vec<u32> = (0..1000).map(|node| node * node % 61).collect();
        for (room, memory) in [(2000, 1 << 20), (300, 1 << 20), (2000, 1000), (5, 1 << 20), (0, 0)] {
            let mut fringe = Fringe::new(&MemoryBudget::new(memory));
            fringe.reset(room);
            all.chunks(10).for_each(|found| fringe.add(&mut found.to_vec(), |&depth| depth));
            let mut expected: Vec<u32> =
                all.iter().copied().filter(|&depth| depth >= fringe.shallowest()).collect();
            expected.sort_unstable_by(|a, b| b.cmp(a));
            assert_eq!(
                fringe.order().iter().map(|&number| fringe.nodes()[number as usize]).collect::<Vec<_>>(),
                expected
            );
            assert_eq!(expected.is_empty(), room < 10);
        }
    }
}
