//! The solutions that have already been read from a small complete table, on a board with one blank.
//! Each is one word, so a position that comes again costs one read where [`descend`](super::table::Table::descend)
//! costs dozens.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::model::{Graph, Move};
use crate::pruning::choice_bits;
use crate::runtime::{MemoryBudget, Reservation};

/// In a larger table positions seldom come again, and the memo would take over 32 MiB.
const MAX_MEMO_ENTRIES: usize = 1 << 22;

#[derive(Debug)]
pub(super) struct SolutionMemo {
    /// For each entry 0, or a 1 and below it the neighbours that the blank chooses, the first lowest.
    /// On a bipartite board with distinct tokens only one of two neighbouring entries can reach the goal.
    /// So on any bipartite board they share a word, whose lowest bit says which.
    ways: Vec<AtomicU64>,
    shared: u32,
    bits: u32,
    _reserved: Reservation,
}

impl SolutionMemo {
    pub fn new(entries: usize, graph: &Graph, memory: &MemoryBudget) -> Option<Self> {
        let shared = u32::from(graph.sides().is_some());
        let reserved =
            memory.reserve(8 * (entries >> shared)).ok().filter(|_| entries <= MAX_MEMO_ENTRIES)?;
        let ways = bytemuck::try_zeroed_vec(entries >> shared).ok()?;
        Some(Self { ways, shared, bits: choice_bits(graph), _reserved: reserved })
    }

    #[inline(always)]
    pub fn way(&self, entry: usize) -> Option<u64> {
        let word = self.ways[entry >> self.shared].load(Relaxed);
        (word != 0 && word & 1 == entry as u64 & 1).then_some(word >> 1)
    }

    /// Adds to `moves` a `way` that starts with the blank on `blank`.
    #[inline(always)]
    pub fn follow(&self, mut way: u64, mut blank: usize, graph: &Graph, moves: &mut Vec<Move>) {
        while way > 1 {
            let from = graph.adjacent(blank)[way as usize & ((1 << self.bits) - 1)].into();
            moves.push(Move::new(from, blank));
            way >>= self.bits;
            blank = from;
        }
    }

    /// `moves` lead to the goal, and the first of them start from `entries`.
    pub fn remember(&self, entries: &[usize], moves: &[Move], graph: &Graph) {
        let mut way = 1u64;
        for (at, step) in moves.iter().enumerate().rev().take((62 / self.bits) as usize) {
            way = way << self.bits
                | graph.neighbours(step.to()).take_while(|&cell| cell != step.from()).count() as u64;
            if let Some(&entry) = entries.get(at) {
                self.ways[entry >> self.shared].store(way << 1 | entry as u64 & 1, Relaxed)
            }
        }
    }
}
