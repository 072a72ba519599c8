//! The set of positions that a search has seen, with the way to each; and what every search counts.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::model::{BLANK, Colour, Move, Task, legal_moves};
use crate::runtime::{Budget, Limit, MemoryBudget, Reservation};
use crate::search::Layered;

/// The hash table is split, so that growing it never stalls past a time limit.
const SEEN_SHARDS: usize = 64;
/// A hash table's bytes for one position, at worst.
const SLOT_BYTES: usize = 24;
/// The clock is read after about this many cells have been copied or compared, which takes well under a millisecond.
const CELLS_PER_CHECK: u64 = 1 << 16;

/// The work of a search so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    /// The positions that moves have led to, whether or not they were new.
    pub generated: u64,
    /// The positions whose moves have been tried.
    pub expanded: u64,
    /// The most positions that were held at once.
    pub stored: u64,
}

pub(crate) trait Textbook: Layered {
    fn counts(&self) -> Counts;
}

impl Counts {
    /// Counts a generated position of so many `cells`, and now and then checks the limits.
    #[inline]
    pub fn generate(&mut self, cells: usize, budget: Budget) -> Result<(), Limit> {
        self.generated += 1;
        let is_due = self.generated * cells as u64 % CELLS_PER_CHECK < cells as u64;
        if is_due { budget.deadline.check() } else { Ok(()) }
    }
}

/// The legal steps of `position`.
pub(super) fn moves_from<'a>(task: Task<'a>, position: &'a [Colour]) -> impl Iterator<Item = Move> + 'a {
    let is_blank = move |cell: usize| position[cell] == BLANK;
    legal_moves(task.graph, (0..position.len()).filter(move |&cell| is_blank(cell)), is_blank)
}

/// The number of a position that was seen earlier, and the move from it. The first positions have none.
pub(crate) type Parent = Option<(usize, Move)>;

/// Positions are numbered from 0 in the order in which they were first seen.
pub(crate) struct Visited {
    cells: usize,
    /// Every position, end to end.
    positions: Vec<Colour>,
    pub parents: Vec<Parent>,
    numbers: Vec<HashTable<usize>>,
    pub reserved: Reservation,
}

impl Visited {
    pub fn new(cells: usize, memory: &MemoryBudget) -> Self {
        let numbers = vec![HashTable::new(); SEEN_SHARDS];
        let reserved = memory.reservation();
        Self { cells, positions: Vec::new(), parents: Vec::new(), numbers, reserved }
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    pub fn get(&self, number: usize) -> &[Colour] {
        &self.positions[number * self.cells..][..self.cells]
    }

    pub fn iter(&self) -> std::slice::Chunks<'_, Colour> {
        self.positions.chunks(self.cells)
    }

    pub fn find(&self, position: &[Colour]) -> Option<usize> {
        let hash = FxBuildHasher.hash_one(position);
        self.numbers[shard(hash)].find(hash, |&number| self.get(number) == position).copied()
    }

    /// Adds a position that has not been seen, and returns its number.
    pub fn add(&mut self, position: &[Colour], parent: Parent) -> Result<usize, Limit> {
        let cells = self.cells;
        let number = self.len();
        let hash = FxBuildHasher.hash_one(position);
        self.reserved.grow(SLOT_BYTES)?;
        self.reserved.make_room(&mut self.positions, cells)?;
        self.reserved.make_room(&mut self.parents, 1)?;
        self.positions.extend(position);
        self.parents.push(parent);
        let rehash = |&other: &usize| FxBuildHasher.hash_one(&self.positions[other * cells..][..cells]);
        self.numbers[shard(hash)].insert_unique(hash, number, rehash);
        Ok(number)
    }

    /// The moves that lead to the position of this `number`.
    pub fn path_to(&self, number: usize) -> Vec<Move> {
        let parents = std::iter::successors(self.parents[number], |&(parent, _)| self.parents[parent]);
        let mut moves: Vec<Move> = parents.map(|(_, step)| step).collect();
        moves.reverse();
        moves
    }
}

/// A hash table uses the lowest and the highest bits of a hash, so these are from between them.
fn shard(hash: u64) -> usize {
    (hash >> 24) as usize % SEEN_SHARDS
}
