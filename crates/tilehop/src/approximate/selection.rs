//! Which of a layer's candidates a beam keeps: the best, if they have not been seen.

use crate::runtime::cpu::prefetch;

/// Slots in the table of positions seen, for each position of a layer.
const SEEN_A_POSITION: usize = 8;
/// In a beam narrower than this a few repeats would fill every place, so they are weeded out first.
const NARROW: usize = 64;
/// A slot is fetched this many candidates ahead.
const LEAD: usize = 16;

/// A move from a position of the last layer, and where it leads.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub hash: u64,
    pub score: i32,
    pub parent: u32,
    pub from: u8,
    pub to: u8,
    /// As in [`Change`](super::score::Change).
    pub symbol: u8,
    pub farther: i8,
}

pub(super) struct Selection {
    pub candidates: Vec<Candidate>,
    scores: Vec<i32>,
    /// Each slot remembers only its last position, so an old one may pass for new.
    seen: Vec<u32>,
}

impl Selection {
    /// The bytes for each position of a layer, if it has so many `moves`.
    pub fn bytes(moves: usize) -> usize {
        2 * SEEN_A_POSITION * size_of::<u32>() + moves * (size_of::<Candidate>() + size_of::<i32>())
    }

    pub fn new(width: usize, start: u64) -> Self {
        let seen = vec![0; (SEEN_A_POSITION * width).next_power_of_two().max(1024)];
        let mut selection = Self { candidates: Vec::new(), scores: Vec::new(), seen };
        is_new(&mut selection.seen, start);
        selection
    }

    /// Leaves at most `width` candidates, in their order.
    #[inline(always)]
    pub fn keep_best(&mut self, width: usize) {
        let Self { candidates, scores, seen } = self;
        let mut kept = 0;
        if width < NARROW {
            candidates.retain(|candidate| seen[slot(seen, candidate.hash)] != candidate.hash as u32);
        }
        if candidates.len() > width {
            scores.clear();
            scores.extend(candidates.iter().map(|candidate| candidate.score));
            let (better, &mut worst, _) = scores.select_nth_unstable(width - 1);
            let mut ties = 1 + better.iter().filter(|&&score| score == worst).count();
            for at in 0..candidates.len() {
                let candidate = candidates[at];
                let is_tie = (candidate.score == worst) & (ties > 0);
                candidates[kept] = candidate;
                ties -= usize::from(is_tie);
                kept += usize::from((candidate.score < worst) | is_tie);
            }
            candidates.truncate(std::mem::take(&mut kept));
        }
        for at in 0..candidates.len() {
            candidates.get(at + LEAD).inspect(|later| prefetch(seen, slot(seen, later.hash)));
            candidates[kept] = candidates[at];
            kept += usize::from(is_new(seen, candidates[at].hash));
        }
        candidates.truncate(kept);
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
