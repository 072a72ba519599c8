//! What one iteration of IDA* leaves for the next: its *seeds*, the nodes that had a move cut.
//!
//! Everything new in the next iteration lies below a seed, and a solution most likely lies below a
//! deep one, whose estimate is small. Searching from the deepest seeds first ends the last
//! iteration after a few percent of it. Where there is no room for all, the deepest are kept.

use std::any::Any;
use std::sync::Mutex;

use crate::runtime::{Ledger, Reservation, lock};

/// A larger fringe gets all its memory at once.
const GROWN_UP_TO: usize = 1 << 15;

/// Fringes that are not in use. Fresh memory costs more than the nodes that would fill it.
#[derive(Debug, Default)]
pub(super) struct Spares(Mutex<Vec<Box<dyn Any + Send>>>);

impl Spares {
    pub fn take<T: 'static>(&self, ledger: &Ledger) -> Fringe<T> {
        let spare = lock(&self.0).pop().and_then(|spare| spare.downcast().ok());
        spare.map_or_else(|| Fringe::new(ledger), |spare| *spare)
    }

    pub fn put<T: Send + 'static>(&self, fringe: Fringe<T>) {
        lock(&self.0).push(Box::new(fringe));
    }
}

pub(super) struct Fringe<T> {
    seeds: Vec<T>,
    depths: Vec<u32>,
    /// Every seed at this depth or deeper is here.
    shallowest: u32,
    room: usize,
    paid: Reservation,
}

impl<T> Fringe<T> {
    /// A fringe with no room until it is reset.
    pub fn new(ledger: &Ledger) -> Self {
        Self { seeds: Vec::new(), depths: Vec::new(), shallowest: u32::MAX, room: 0, paid: ledger.empty() }
    }

    pub fn shallowest(&self) -> u32 {
        self.shallowest
    }

    /// Empties it to hold at most `room` seeds of another iteration, keeping its memory.
    pub fn reset(&mut self, room: usize) {
        self.seeds.clear();
        self.depths.clear();
        (self.shallowest, self.room) = (if room == 0 { u32::MAX } else { 0 }, room);
        if room > self.seeds.capacity().max(GROWN_UP_TO) {
            // Growing would copy. If this much cannot be had, `add` makes do with less.
            (self.seeds, self.depths) = Default::default();
            self.paid.release();
            self.has_room_for(room);
        }
    }

    /// Takes those of `found` that are deep enough.
    pub fn add(&mut self, found: &mut Vec<T>, depth: impl Fn(&T) -> u32) {
        while !self.has_room_for(found.len()) {
            if self.seeds.is_empty() {
                self.shallowest = u32::MAX;
                return found.clear();
            }
            self.drop_shallow_half();
        }
        found.retain(|seed| depth(seed) >= self.shallowest);
        self.depths.extend(found.iter().map(depth));
        self.seeds.append(found);
    }

    /// The seeds' numbers, deepest first.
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
        self.seeds.capacity() * size_of::<T>()
    }

    pub fn seeds(&self) -> &[T] {
        &self.seeds
    }

    fn has_room_for(&mut self, extra: usize) -> bool {
        self.seeds.len() + extra <= self.room
            && self.paid.make_room(&mut self.seeds, extra).is_ok()
            && self.paid.make_room(&mut self.depths, extra).is_ok()
    }

    fn drop_shallow_half(&mut self) {
        let middle = self.depths.len() / 2;
        self.shallowest = *self.depths.clone().select_nth_unstable(middle).1 + 1;
        let mut depths = self.depths.iter();
        self.seeds.retain(|_| depths.next().is_some_and(|&depth| depth >= self.shallowest));
        self.depths.retain(|&depth| depth >= self.shallowest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_seed_that_is_deep_enough_is_kept() {
        let all: Vec<u32> = (0..1000).map(|seed| seed * seed % 61).collect();
        for (room, memory) in [(2000, 1 << 20), (300, 1 << 20), (2000, 1000), (5, 1 << 20), (0, 0)] {
            let mut fringe = Fringe::new(&Ledger::new(memory));
            fringe.reset(room);
            all.chunks(10).for_each(|found| fringe.add(&mut found.to_vec(), |&depth| depth));
            let mut expected: Vec<u32> =
                all.iter().copied().filter(|&depth| depth >= fringe.shallowest()).collect();
            expected.sort_unstable_by(|a, b| b.cmp(a));
            assert_eq!(
                fringe.order().iter().map(|&number| fringe.seeds()[number as usize]).collect::<Vec<_>>(),
                expected
            );
            assert_eq!(expected.is_empty(), room < 10);
        }
    }
}
