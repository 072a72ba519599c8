//! A layer of a breadth-first search: a sorted list of positions, split into shards by hash.
//!
//! Making the next one is sorting and merging, which reads memory in order, stores nothing but the
//! positions, and gives each thread whole shards. Moves can be undone, so a new position can only
//! repeat one from the last two layers.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::runtime::{Budget, Limit, MemoryBudget, Reservation, lock};

/// Once a layer may have this many children, it is worth starting threads, and every layer is split into shards.
const SHARDED_FROM: usize = 1 << 16;
/// This many shards keep each sort short, so that threads share them evenly and can stop between them.
const SHARDS: usize = 256;
/// The words of children that a thread makes between checks of the deadline.
const WORDS_PER_JOB: usize = 1 << 16;

/// A position in a form that a layer can hold.
pub(crate) trait Stored: Ord + Send + Sync {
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

pub(crate) struct Layer<P> {
    shards: Vec<Vec<P>>,
    pub size: usize,
    _reserved: Reservation,
}

/// Positions that are not yet sorted, in their shards.
pub(crate) struct Children<P>(Vec<Vec<P>>);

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

    pub fn contains(&self, position: &P) -> bool {
        self.shards[shard(position, self.shards.len())].binary_search(position).is_ok()
    }

    /// A position that is in both layers, which are split alike.
    pub fn common(&self, other: &Self) -> Option<&P> {
        self.shards.iter().zip(&other.shards).find_map(|(ours, theirs)| {
            let mut is_theirs = member_of(theirs);
            ours.iter().find(|position| is_theirs(position))
        })
    }

    /// Whether it is time to [split](Self::split) every layer. No position has more than `max_branching`.
    pub fn is_crowded(&self, max_branching: usize) -> bool {
        self.shards.len() == 1 && self.size * max_branching >= SHARDED_FROM
    }

    pub fn split(&mut self) {
        let mut split = Children::new(SHARDS);
        self.shards.drain(..).flatten().for_each(|position| split.push(position));
        self.shards = split.0;
    }

    /// The layer after `layers`, which are not empty. `nodes` counts the children that `expand` makes.
    pub fn after(
        layers: &[Self],
        max_branching: usize,
        expand: impl Fn(&P, &mut Children<P>) -> Result<(), Limit> + Sync,
        nodes: &mut u64,
        budget: Budget,
    ) -> Result<Self, Limit> {
        let (recent, last) = (&layers[layers.len().saturating_sub(2)..], &layers[layers.len() - 1]);
        let (count, threads) =
            (last.shards.len(), budget.threads.only_if(last.size * max_branching >= SHARDED_FROM));
        let heap_bytes = |positions: &[P]| positions.iter().map(P::heap_bytes).sum::<usize>();
        let job_size = 8 * WORDS_PER_JOB
            / max_branching
            / (size_of::<P>() + last.iter().next().map_or(0, P::heap_bytes));
        let shards: Vec<_> =
            (0..count).map(|_| Mutex::new((Vec::new(), budget.memory.reservation()))).collect();
        let made = AtomicU64::new(0);
        let expanded = threads.for_each_with(
            last.shards.iter().flat_map(|shard| shard.chunks(job_size.max(1))),
            || Children::new(count),
            |children, parents| {
                parents.iter().try_for_each(|parent| expand(parent, children))?;
                for (children, shard) in children.0.iter_mut().zip(&shards) {
                    let (positions, reserved) = &mut *lock(shard);
                    made.fetch_add(children.len() as u64, Relaxed);
                    reserved.make_room(positions, children.len())?;
                    reserved.grow(heap_bytes(children))?;
                    positions.append(children);
                }
                budget.deadline.check()
            },
        );
        *nodes += made.into_inner();
        expanded?;
        threads.for_each(shards.iter().enumerate(), |(index, shard)| {
            let positions = &mut lock(shard).0;
            positions.sort_unstable();
            positions.dedup();
            for layer in recent {
                let mut is_old = member_of(&layer.shards[index]);
                positions.retain(|position| !is_old(position));
            }
            positions.shrink_to_fit();
            budget.deadline.check()
        })?;
        let shards: Vec<_> = shards.into_iter().map(|shard| std::mem::take(&mut lock(&shard).0)).collect();
        let bytes = |shard: &Vec<P>| size_of::<Vec<P>>() + size_of_val(&shard[..]) + heap_bytes(shard);
        let reserved = budget.memory.reserve(shards.iter().map(bytes).sum::<usize>() + size_of::<Self>())?;
        Ok(Self { size: shards.iter().map(Vec::len).sum(), shards, _reserved: reserved })
    }
}

#[inline(always)]
fn shard(position: &impl Stored, shards: usize) -> usize {
    let hash = position
        .words()
        .fold(0u64, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    (hash >> 56) as usize & (shards - 1)
}

/// A test for membership of `sorted`, to be asked about ascending positions.
fn member_of<T: Ord>(mut sorted: &[T]) -> impl FnMut(&T) -> bool {
    move |position| {
        while let [first, rest @ ..] = sorted
            && first < position
        {
            sorted = rest;
        }
        sorted.first() == Some(position)
    }
}
