//! A layer of a breadth-first search: a sorted list of positions, split into shards by hash.
//!
//! Making the next one is sorting and merging, which reads memory in order, stores nothing but the
//! positions, and gives each thread whole shards. Moves can be undone, so a new position can only
//! repeat one from the last two layers.

use std::hint::select_unpredictable;
use std::sync::Mutex;

use crate::model::Task;
use crate::runtime::{Budget, Limit, MemoryBudget, Reservation, lock};

/// Once a layer may have this many children, it is worth starting threads, and every layer is split into shards.
const SHARDED_FROM: usize = 1 << 16;
/// This many shards keep each sort short, so that threads share them evenly and can stop between them.
const SHARDS: usize = 256;
/// The words of children that a thread makes between checks of the deadline.
const WORDS_PER_JOB: usize = 1 << 16;

/// A position in a form that a layer can hold.
pub(super) trait Stored: Ord + Send + Sync {
    /// Equal positions have equal words.
    fn words(&self) -> impl Iterator<Item = u64>;
    /// The bytes that it holds on the heap.
    fn heap_bytes(&self) -> usize;
}

impl<const WORDS: usize> Stored for [u64; WORDS] {
    #[inline(always)]
    fn words(&self) -> impl Iterator<Item = u64> {
        self.iter().copied()
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

/// What a layer needs to know of the moves from its positions.
#[derive(Clone, Copy)]
pub(super) struct Branching {
    /// No position has more.
    pub most: usize,
    /// Whether all ways to a position have one parity, so that no move stays within a layer.
    has_parity: bool,
}

impl Branching {
    pub fn of(task: Task) -> Self {
        Self { most: task.max_branching(), has_parity: task.bound_step() == 2 }
    }
}

pub(super) struct Layer<P> {
    shards: Vec<Vec<P>>,
    pub size: usize,
    _reserved: Reservation,
}

/// Positions that are not yet sorted, in their shards.
pub(super) struct Children<P>(Vec<Vec<P>>);

impl<P: Stored> Children<P> {
    fn new(shards: usize) -> Self {
        Self((0..shards).map(|_| Vec::new()).collect())
    }

    #[inline(always)]
    pub fn push(&mut self, position: P) {
        let shard = shard(&position, self.0.len());
        self.0[shard].push(position);
    }
}

impl<P: Stored> Layer<P> {
    /// The layer of a few different `positions`.
    pub fn first(mut positions: Vec<P>, memory: &MemoryBudget) -> Self {
        positions.sort_unstable();
        Self { size: positions.len(), shards: vec![positions], _reserved: memory.reservation() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &P> {
        self.shards.iter().flatten()
    }

    /// Whether it is time to [split](Self::split) every layer.
    pub fn is_crowded(&self, branching: Branching) -> bool {
        self.shards.len() == 1 && self.size * branching.most >= SHARDED_FROM
    }

    pub fn split(&mut self) {
        let mut split = Children::new(SHARDS);
        for position in self.shards.drain(..).flatten() {
            split.push(position);
        }
        self.shards = split.0;
    }

    /// The layer after `layers`, which are not empty.
    pub fn after(
        layers: &[Self],
        branching: Branching,
        expand: impl Fn(&P, &mut Children<P>) -> Result<(), Limit> + Sync,
        budget: Budget,
    ) -> Result<Self, Limit> {
        let last = &layers[layers.len() - 1];
        let before = layers.len().checked_sub(2).map(|before| &layers[before]);
        let threads = budget.threads.only_if(last.size * branching.most >= SHARDED_FROM);
        let position_bytes = size_of::<P>() + last.iter().next().map_or(0, P::heap_bytes);
        let job_size = (8 * WORDS_PER_JOB / branching.most / position_bytes).max(1);
        let new_shard =
            |_| Mutex::new(NewShard { positions: Vec::new(), reserved: budget.memory.reservation() });
        let shards: Vec<_> = last.shards.iter().map(new_shard).collect();
        threads.for_each_with(
            last.shards.iter().flat_map(|shard| shard.chunks(job_size)),
            || Children::new(shards.len()),
            |children, parents| {
                parents.iter().try_for_each(|parent| expand(parent, children))?;
                for (children, shard) in children.0.iter_mut().zip(&shards) {
                    lock(shard).take(children)?;
                }
                budget.deadline.check()
            },
        )?;
        threads.for_each(shards.iter().enumerate(), |(index, shard)| {
            let positions = &mut lock(shard).positions;
            positions.sort_unstable();
            // Most repeats are moves back, so once those are gone the branches of `dedup` are easy to predict.
            for old in before.into_iter().chain((!branching.has_parity).then_some(last)) {
                remove_all(positions, &old.shards[index]);
            }
            positions.dedup();
            positions.shrink_to_fit();
            budget.deadline.check()
        })?;
        let shards: Vec<_> =
            shards.into_iter().map(|shard| std::mem::take(&mut lock(&shard).positions)).collect();
        let bytes = |shard: &Vec<P>| size_of::<Vec<P>>() + size_of_val(&shard[..]) + heap_bytes(shard);
        let reserved = budget.memory.reserve(shards.iter().map(bytes).sum::<usize>() + size_of::<Self>())?;
        Ok(Self { size: shards.iter().map(Vec::len).sum(), shards, _reserved: reserved })
    }
}

/// A shard of the layer that is being made.
struct NewShard<P> {
    positions: Vec<P>,
    reserved: Reservation,
}

impl<P: Stored> NewShard<P> {
    /// Leaves `children` empty. The first are not copied, which for a small layer is all of them.
    fn take(&mut self, children: &mut Vec<P>) -> Result<(), Limit> {
        self.reserved.grow(heap_bytes(children))?;
        if self.positions.capacity() == 0 {
            self.reserved.grow(children.capacity() * size_of::<P>())?;
            self.positions = std::mem::take(children);
        } else {
            self.reserved.make_room(&mut self.positions, children.len())?;
            self.positions.append(children);
        }
        Ok(())
    }
}

fn heap_bytes<P: Stored>(positions: &[P]) -> usize {
    positions.iter().map(P::heap_bytes).sum()
}

/// Removes from `positions` each that is `old`. Both lists are sorted, and no branch depends on how they interleave.
fn remove_all<P: Ord>(positions: &mut Vec<P>, old: &[P]) {
    let mut kept = 0;
    let mut next = 0;
    let mut other = 0;
    while next < positions.len() && other < old.len() {
        let is_new = positions[next] < old[other];
        let is_past = old[other] < positions[next];
        positions.swap(select_unpredictable(is_new, kept, next), next);
        kept += usize::from(is_new);
        next += usize::from(!is_past);
        other += usize::from(is_past);
    }
    positions.drain(kept..next);
}

#[inline(always)]
fn shard(position: &impl Stored, shards: usize) -> usize {
    let hash = position
        .words()
        .fold(0u64, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (hash >> 56) as usize & (shards - 1)
}
