//! The nodes that one side has expanded, in a hash table.
//!
//! Nearly every lookup misses the cache, and most find nothing. So the table is our own: it lies on huge pages, its slots can be
//! prefetched, and a slot holds enough of the hash that a miss seldom reads a node. With `hashbrown` the lookups take about three times as long.
//!
//! ```text
//! hash = | shard | the slot to begin at | unused | tag |
//! slot = | tag | 1 + the number of the node in its shard |, or 0 if it is free
//! ```

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::successors::PackedNode;
use crate::index::packing::Packed;
use crate::model::Task;
use crate::runtime::cpu::prefetch;
use crate::runtime::{Budget, Limit, MemoryBudget, Reservation, Words};

/// A side's nodes are split into shards by hash, up to this many, which threads can share evenly.
const MAX_SIDE_SHARDS: usize = 64;
/// There is one for each so many arrangements of the tokens. Keeping many would double the time of a small search.
const ARRANGEMENTS_PER_SHARD: f64 = 1e6;
/// A slot has this many bits for a node's number, so a side holds up to a billion.
const NUMBER_BITS: u32 = 24;
const NUMBER_MASK: u32 = (1 << NUMBER_BITS) - 1;
/// The table begins with this many slots, which fill a few pages. No shard ever has more than half of its own filled.
const MIN_SLOTS: usize = 1 << 13;
/// With fewer slots than this in a shard, filling a larger table is over before a thread has started.
const MIN_PARALLEL_SLOTS: usize = 1 << 11;
/// A slot is prefetched this many lookups ahead.
const LOOKAHEAD: usize = 32;

/// The shards of each side of a search of `task`, which are a power of two.
pub(super) fn shard_count(task: Task) -> usize {
    let wanted = (task.arrangements() / ARRANGEMENTS_PER_SHARD).min(MAX_SIDE_SHARDS as f64);
    (wanted as usize).next_power_of_two()
}

#[derive(Clone, Copy)]
pub(super) struct PositionHash(u64);

impl PositionHash {
    #[inline(always)]
    pub fn of<const WORDS: usize>(position: &Packed<WORDS>) -> Self {
        // After a multiplication the first bits are the best mixed, so the tag is taken from before it.
        let hash = FxBuildHasher.hash_one(position);
        Self(hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> u32::BITS << u32::BITS | hash & u64::from(u32::MAX))
    }

    #[inline(always)]
    pub fn shard(self, shards: usize) -> usize {
        (self.0 >> (u64::BITS - MAX_SIDE_SHARDS.ilog2())) as usize & (shards - 1)
    }

    /// The first place to look among so many `slots` of its shard.
    #[inline(always)]
    fn home(self, slots: usize) -> usize {
        (self.0 << MAX_SIDE_SHARDS.ilog2() >> (u64::BITS - slots.trailing_zeros())) as usize
    }

    /// The slot of the node with this hash and `number`.
    #[inline(always)]
    fn slot(self, number: usize) -> u32 {
        (self.0 as u32) << NUMBER_BITS | (number as u32 + 1)
    }

    /// The number in a filled `slot`, if that has this hash's tag.
    #[inline(always)]
    fn number_in(self, slot: u32) -> Option<usize> {
        (slot >> NUMBER_BITS == u32::from(self.0 as u8))
            .then_some((slot & NUMBER_MASK).saturating_sub(1) as usize)
    }
}

/// The number of the node that has `position`, or else the free slot that it would get.
#[inline(always)]
fn probe<const WORDS: usize>(
    slots: &[u32],
    nodes: &[PackedNode<WORDS>],
    position: &Packed<WORDS>,
    hash: PositionHash,
) -> Result<usize, usize> {
    let mut at = hash.home(slots.len());
    while slots[at] != 0 {
        if let Some(number) = hash.number_in(slots[at])
            && nodes[number].position == *position
        {
            return Ok(number);
        }
        at = (at + 1) & (slots.len() - 1);
    }
    Err(at)
}

struct ShardNodes<const WORDS: usize> {
    list: Vec<PackedNode<WORDS>>,
    reserved: Reservation,
}

pub(super) struct ClosedSet<const WORDS: usize> {
    /// Those of all the shards, two to a word.
    slots: Words,
    nodes: Vec<ShardNodes<WORDS>>,
}

/// One shard, for the thread that closes its nodes.
pub(super) struct ClosedShard<'s, const WORDS: usize> {
    slots: &'s mut [u32],
    nodes: &'s mut ShardNodes<WORDS>,
}

impl<const WORDS: usize> ClosedSet<WORDS> {
    pub fn new(shards: usize, memory: &MemoryBudget) -> Result<Self, Limit> {
        let nodes = (0..shards).map(|_| ShardNodes { list: Vec::new(), reserved: memory.reservation() });
        Ok(Self { slots: free_slots(shards, MIN_SLOTS / shards, memory)?, nodes: nodes.collect() })
    }

    pub fn len(&self) -> usize {
        self.nodes.iter().map(|nodes| nodes.list.len()).sum()
    }

    /// The slots of each shard, which are a power of two.
    fn shard_slots(&self) -> usize {
        2 * self.slots.len() / self.nodes.len()
    }

    /// The nodes of a shard, by their numbers.
    pub fn nodes_of(&self, shard: usize) -> &[PackedNode<WORDS>] {
        &self.nodes[shard].list
    }

    /// Makes room for so many `more` nodes in each shard. After an error the set is of no use.
    pub fn make_room(&mut self, more: usize, budget: Budget) -> Result<(), Limit> {
        let needed = self.nodes.iter().map(|nodes| nodes.list.len()).max().unwrap_or(0) + more;
        if needed > NUMBER_MASK as usize {
            return Err(Limit::Memory);
        }
        let count = (2 * needed).next_power_of_two();
        if count <= self.shard_slots() {
            return Ok(());
        }
        // The new slots are filled from the nodes, so the old ones can go first.
        self.slots = free_slots(1, MIN_SLOTS, budget.memory)?;
        self.slots = free_slots(self.nodes.len(), count, budget.memory)?;
        budget.threads.only_if(count >= MIN_PARALLEL_SLOTS).for_each(
            self.shards(),
            |ClosedShard { slots, nodes }| {
                for (number, node) in nodes.list.iter().enumerate() {
                    let hash = PositionHash::of(&node.position);
                    let mut at = hash.home(count);
                    while slots[at] != 0 {
                        at = (at + 1) & (count - 1);
                    }
                    slots[at] = hash.slot(number);
                }
                budget.deadline.check()
            },
        )
    }

    pub fn shards(&mut self) -> impl Iterator<Item = ClosedShard<'_, WORDS>> + Send {
        let count = self.shard_slots();
        let slots: &mut [u32] = bytemuck::cast_slice_mut(&mut self.slots);
        slots.chunks_mut(count).zip(&mut self.nodes).map(|(slots, nodes)| ClosedShard { slots, nodes })
    }

    pub fn find(&self, position: &Packed<WORDS>) -> Option<PackedNode<WORDS>> {
        let mut found = None;
        self.find_each(&[PackedNode::root(*position)], &[PositionHash::of(position)], |_, closed| {
            found = Some(*closed)
        });
        found
    }

    /// Shows `visit` each of the `nodes` whose position is closed, with the node that it has here. They have these `hashes`.
    #[inline(always)]
    pub fn find_each(
        &self,
        nodes: &[PackedNode<WORDS>],
        hashes: &[PositionHash],
        mut visit: impl FnMut(&PackedNode<WORDS>, &PackedNode<WORDS>),
    ) {
        let slots: &[u32] = bytemuck::cast_slice(&self.slots);
        let shards = self.nodes.len();
        let count = self.shard_slots();
        for (at, (node, &hash)) in nodes.iter().zip(hashes).enumerate() {
            if let Some(later) = hashes.get(at + LOOKAHEAD) {
                prefetch(slots, later.shard(shards) * count + later.home(count));
            }
            let closed = self.nodes_of(hash.shard(shards));
            if let Ok(number) =
                probe(&slots[hash.shard(shards) * count..][..count], closed, &node.position, hash)
            {
                visit(node, &closed[number]);
            }
        }
    }
}

impl<const WORDS: usize> ClosedShard<'_, WORDS> {
    /// Closes the `nodes`, which have these `hashes`. It lists the `numbers` of those whose position has not been closed as cheaply before.
    #[inline(always)]
    pub fn close(
        &mut self,
        nodes: &[PackedNode<WORDS>],
        hashes: &[PositionHash],
        numbers: &mut Vec<u32>,
    ) -> Result<(), Limit> {
        let ShardNodes { list, reserved } = &mut *self.nodes;
        let slots = &mut *self.slots;
        reserved.make_room(list, nodes.len())?;
        numbers.clear();
        for (at, (node, &hash)) in nodes.iter().zip(hashes).enumerate() {
            if let Some(later) = hashes.get(at + LOOKAHEAD) {
                prefetch(slots, later.home(slots.len()));
            }
            // By now that slot has come. If the position is closed, this is most likely its node.
            if let Some(later) = hashes.get(at + LOOKAHEAD / 2) {
                prefetch(list, later.number_in(slots[later.home(slots.len())]).unwrap_or(0));
            }
            match probe(slots, list, &node.position, hash) {
                Ok(number) if list[number].cost <= node.cost => {}
                Ok(number) => {
                    list[number] = *node;
                    numbers.push(number as u32);
                }
                Err(free) => {
                    slots[free] = hash.slot(list.len());
                    numbers.push(list.len() as u32);
                    list.push(*node);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn node(&self, number: u32) -> &PackedNode<WORDS> {
        &self.nodes.list[number as usize]
    }
}

/// A table of so many `shards`, each with this `count` of slots.
fn free_slots(shards: usize, count: usize, memory: &MemoryBudget) -> Result<Words, Limit> {
    Words::zeroed((count / 2).checked_mul(shards).ok_or(Limit::Memory)?, memory)
}
