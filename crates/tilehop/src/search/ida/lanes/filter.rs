//! A Bloom filter that threads fill together. All the bits of a member are in one word, so that it takes one read.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::runtime::cpu::prefetch;
use crate::runtime::{Limit, MemoryBudget, SharedWords};

/// With these many bits set for each member, a filter of 32 bits a member is wrong about once in 2,000 times, and
/// one of 12 bits once in 90.
const BITS_SET: u32 = 5;

pub(super) struct Filter(SharedWords);

impl Filter {
    /// An empty filter of at most so many `words`. A smaller one only gives more false hits.
    pub fn new(mut words: usize, memory: &MemoryBudget) -> Result<Self, Limit> {
        loop {
            match SharedWords::zeroed(words.max(1), memory) {
                Err(_) if words > 1 => words /= 2,
                made => return made.map(Self),
            }
        }
    }

    pub fn words(&self) -> FilterWords<'_> {
        FilterWords(self.0.words())
    }
}

#[derive(Clone, Copy)]
pub(super) struct FilterWords<'a>(&'a [AtomicU64]);

impl FilterWords<'_> {
    /// The high bits of a hash choose its word.
    #[inline(always)]
    fn place(self, hash: u64) -> usize {
        ((u128::from(hash) * self.0.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        prefetch(self.0, self.place(hash));
    }

    #[inline(always)]
    pub fn insert(self, hash: u64) {
        self.0[self.place(hash)].fetch_or(bits(hash), Relaxed);
    }

    /// It is true of every hash that was inserted, and of a few others.
    #[inline(always)]
    pub fn may_contain(self, hash: u64) -> bool {
        bits(hash) & !self.0[self.place(hash)].load(Relaxed) == 0
    }
}

/// The low bits of a hash choose its bits in the word.
#[inline(always)]
fn bits(hash: u64) -> u64 {
    (0..BITS_SET).fold(0, |bits, bit| bits | 1 << (hash >> (6 * bit) & 63))
}
