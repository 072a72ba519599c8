//! The packed positions that A* has reached, each with the cheapest way to it so far.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::model::Move;
use crate::runtime::{Limit, MemoryBudget, Reservation};

/// The set is this many hash tables, so that no growth of one holds the search up for long.
const REACHED_SHARDS: usize = 64;
/// An entry of those tables takes at most this many bytes, just after its table has doubled.
const HASHED_BYTES: usize = 12;
/// A position also takes about this many bytes in the queue.
const QUEUED_BYTES: usize = 8;

/// The last move of a way from the start, and the cost of all of it.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub cost: u64,
    /// The number of the position before that move.
    pub parent: u32,
    from: u16,
    to: u16,
}

impl Way {
    pub const AT_START: Self = Self { cost: 0, parent: 0, from: 0, to: 0 };

    pub fn new(cost: u64, parent: u32, last: Move) -> Self {
        Self { cost, parent, from: last.from() as u16, to: last.to() as u16 }
    }

    /// The start has none.
    pub fn last_move(self) -> Option<Move> {
        (self.cost > 0).then(|| Move::new(self.from.into(), self.to.into()))
    }
}

/// The place for a way to a position that has a number, or to one that has not been reached.
#[derive(Clone, Copy)]
pub(super) enum WaySlot {
    Known(u32),
    New { hash: u64 },
}

/// Positions are numbered in the order in which they were first reached.
pub(super) struct Reached {
    slots: usize,
    /// Every position, end to end.
    positions: Vec<u16>,
    ways: Vec<Way>,
    numbers: Vec<HashTable<u32>>,
    max_positions: usize,
    reserved: Reservation,
}

impl Reached {
    /// It leaves about half of the free memory to others.
    pub fn new(slots: usize, memory: &MemoryBudget) -> Self {
        let bytes = slots * size_of::<u16>() + size_of::<Way>() + HASHED_BYTES + QUEUED_BYTES;
        Self {
            slots,
            positions: Vec::new(),
            ways: Vec::new(),
            numbers: vec![HashTable::new(); REACHED_SHARDS],
            max_positions: (memory.free() / 2 / bytes as u64).min(u32::MAX.into()) as usize,
            reserved: memory.reservation(),
        }
    }

    pub fn len(&self) -> usize {
        self.ways.len()
    }

    pub fn position(&self, number: u32) -> &[u16] {
        &self.positions[number as usize * self.slots..][..self.slots]
    }

    pub fn way(&self, number: u32) -> Way {
        self.ways[number as usize]
    }

    /// Where a way to `position` would go, unless one is known that costs no more than this `cost`.
    #[inline]
    pub fn slot_for(&self, position: &[u16], cost: u64) -> Option<WaySlot> {
        let hash = FxBuildHasher.hash_one(position);
        match self.numbers[shard(hash)].find(hash, |&number| self.position(number) == position) {
            Some(&number) => (cost < self.way(number).cost).then_some(WaySlot::Known(number)),
            None => Some(WaySlot::New { hash }),
        }
    }

    /// Keeps a `way` to the `position` of this `slot`, and returns that one's number.
    pub fn keep(&mut self, slot: WaySlot, position: &[u16], way: Way) -> Result<u32, Limit> {
        match slot {
            WaySlot::Known(number) => {
                self.ways[number as usize] = way;
                Ok(number)
            }
            WaySlot::New { hash } => self.add(hash, position, way),
        }
    }

    fn add(&mut self, hash: u64, position: &[u16], way: Way) -> Result<u32, Limit> {
        let shard = &mut self.numbers[shard(hash)];
        let stored = |&number: &u32| &self.positions[number as usize * self.slots..][..self.slots];
        if self.ways.len() >= self.max_positions {
            return Err(Limit::Memory);
        }
        let number = self.ways.len() as u32;
        let rehash = |number: &u32| FxBuildHasher.hash_one(stored(number));
        if shard.len() == shard.capacity() {
            self.reserved.grow(shard.capacity() * HASHED_BYTES / 2)?;
            shard.try_reserve(1, rehash).map_err(|_| Limit::Memory)?;
        }
        shard.insert_unique(hash, number, rehash);
        self.reserved.make_room(&mut self.ways, 1)?;
        self.reserved.make_room(&mut self.positions, self.slots)?;
        self.ways.push(way);
        self.positions.extend_from_slice(position);
        Ok(number)
    }

    /// The moves from the start to the position of this `number`.
    pub fn moves_to(&self, number: u32) -> Vec<Move> {
        let ways = std::iter::successors(Some(self.way(number)), |way| Some(self.way(way.parent)));
        let mut moves: Vec<Move> = ways.map_while(Way::last_move).collect();
        moves.reverse();
        moves
    }
}

/// A hash table uses the lowest and the highest bits of a hash, so these are from between them.
fn shard(hash: u64) -> usize {
    (hash >> 32) as usize % REACHED_SHARDS
}
