//! Chooses the successors that a beam keeps: those that score best, unless they have been seen before.

use super::score::UNIT;
use crate::runtime::cpu::prefetch;

/// The table of positions seen has this many slots for each position of a layer, so it recalls several layers.
const SEEN_PER_POSITION: usize = 8;
/// A narrow beam goes round in circles most easily, and a table of this many slots costs little.
const MIN_SEEN_SLOTS: usize = 1024;
/// In a beam narrower than this a few repeats would fill every place, so they are removed before the selection.
const NARROW_WIDTH: usize = 64;
/// Positions with the blank on one cell are often near copies, whose scores are wrong together. So in a beam that is not narrow, each
/// factor of e in their number counts this much against them. On 7x7 that gains as much as a third more width, and twice as much loses.
const CROWDING_PENALTY: f32 = 1.75 * UNIT;
/// A slot is prefetched this many successors ahead, to hide the latency of memory.
const PREFETCH_AHEAD: usize = 16;
/// A byte names a cell.
const CELL_NAMES: usize = 1 << u8::BITS;

/// A move from a position of the last layer, and where it leads.
#[derive(Clone, Copy)]
pub struct ScoredMove {
    pub hash: u64,
    pub score: i32,
    pub parent: u32,
    pub from: u8,
    pub to: u8,
    /// As in [`MoveDelta`](super::score::MoveDelta).
    pub symbol: u8,
    pub farther: i8,
}

pub struct Selection {
    pub successors: Vec<ScoredMove>,
    scores: Vec<i32>,
    /// The penalty for a blank on each cell.
    crowding: [i32; CELL_NAMES],
    /// Each slot remembers only its last position, so an old one may pass for new.
    seen: Vec<u32>,
}

impl Selection {
    /// Returns the bytes for each position of a layer, if a position has so many `moves`.
    pub fn bytes(moves: usize) -> usize {
        2 * SEEN_PER_POSITION * size_of::<u32>() + moves * (size_of::<ScoredMove>() + size_of::<i32>())
    }

    pub fn new(width: usize, start: u64) -> Self {
        let seen = vec![0; (SEEN_PER_POSITION * width).next_power_of_two().max(MIN_SEEN_SLOTS)];
        let mut selection =
            Self { successors: Vec::new(), scores: Vec::new(), crowding: [0; CELL_NAMES], seen };
        is_new(&mut selection.seen, start);
        selection
    }

    /// Leaves at most `width` successors, in their order.
    #[inline(always)]
    pub fn keep_best(&mut self, width: usize) {
        let Self { successors, scores, crowding, seen } = self;
        let mut kept = 0;
        if width < NARROW_WIDTH {
            successors.retain(|successor| seen[slot(seen, successor.hash)] != successor.hash as u32);
        }
        if successors.len() > width {
            if width >= NARROW_WIDTH {
                penalise_crowding(successors, crowding);
            }
            let rank = |successor: &ScoredMove| {
                successor.score.saturating_add(crowding[usize::from(successor.from)])
            };
            scores.clear();
            scores.extend(successors.iter().map(rank));
            let (better, &mut worst, _) = scores.select_nth_unstable(width - 1);
            let mut ties = 1 + better.iter().filter(|&&score| score == worst).count();
            for at in 0..successors.len() {
                let successor = successors[at];
                let is_tie = (rank(&successor) == worst) & (ties > 0);
                successors[kept] = successor;
                ties -= usize::from(is_tie);
                kept += usize::from((rank(&successor) < worst) | is_tie);
            }
            successors.truncate(std::mem::take(&mut kept));
        }
        for at in 0..successors.len() {
            if let Some(later) = successors.get(at + PREFETCH_AHEAD) {
                prefetch(seen, slot(seen, later.hash));
            }
            successors[kept] = successors[at];
            kept += usize::from(is_new(seen, successors[at].hash));
        }
        successors.truncate(kept);
    }
}

fn penalise_crowding(successors: &[ScoredMove], penalties: &mut [i32; CELL_NAMES]) {
    penalties.fill(0);
    for successor in successors {
        penalties[usize::from(successor.from)] += 1;
    }
    for count in penalties.iter_mut().filter(|count| **count > 0) {
        *count = (CROWDING_PENALTY * (*count as f32).ln()) as i32;
    }
}

#[inline(always)]
fn slot(seen: &[u32], hash: u64) -> usize {
    (hash >> 32) as usize & (seen.len() - 1)
}

#[inline(always)]
fn is_new(seen: &mut [u32], hash: u64) -> bool {
    std::mem::replace(&mut seen[slot(seen, hash)], hash as u32) != hash as u32
}
