//! The step of a round that only a search from [both ends](super::both_ends) has: cutting by the key, and storing or
//! probing the nodes at the split.

use super::children::{RoundNodes, sum_of};
use super::filter::FilterWords;
use super::plan::{HISTORY, LanePlan, MOVE};
use crate::runtime::lanes::*;

/// One move raises a key by at most this: 2 for the depth, and 1 for each estimate.
const MAX_KEY_STEP: u32 = 4;
/// An odd number with well-mixed bits, 2^64 over the golden ratio.
const HASH_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Storing,
    Probing,
}

#[derive(Clone, Copy)]
pub(super) struct Meeting<'a> {
    pub side: Side,
    pub bound: u32,
    /// The greatest key that this side expands.
    pub last_key: u32,
    pub filter: FilterWords<'a>,
}

/// The places of the nodes that are stored or probed, and their hashes.
pub(super) struct MeetingScratch(Column, [u64; COLUMN_WORDS]);

impl Default for MeetingScratch {
    fn default() -> Self {
        Self(Column::default(), [0; _])
    }
}

impl Meeting<'_> {
    /// Cuts the children beyond the last key, which the storing side stores. The probing side looks up those that the
    /// other may have stored. A hit loses its sum behind and its automaton's state, and so goes on as the root of an
    /// ordinary search, which finds a solution if any passes through it.
    #[inline(always)]
    pub fn cut_by_key<L: Lanes>(
        self,
        lanes: L,
        plan: &LanePlan,
        round: &mut RoundNodes,
        scratch: &mut MeetingScratch,
    ) {
        let (MeetingScratch(places, hashes), columns) = (scratch, &mut round.columns[..]);
        let (behind_sum, depths, lives, mut count) = (plan.sums.len() - 1, plan.depth, plan.live, 0);
        let (ahead, behind) = (&plan.sums[0][..], &plan.sums[behind_sum][..]);
        for at in (0..round.len).step_by(L::COUNT) {
            let (depth, live) = (columns[depths].load(lanes, at), columns[lives].load(lanes, at));
            let key = depth + depth + sum_of(lanes, columns, ahead, at) - sum_of(lanes, columns, behind, at);
            // A node at the bound is left to the goal test.
            let has_key = (live & 1 << behind_sum).simd_ne(0) & depth.simd_lt(self.bound);
            let is_beyond = has_key & key.simd_gt(self.last_key);
            let is_listed = match self.side {
                Side::Storing => is_beyond,
                Side::Probing => has_key & !is_beyond & (key + MAX_KEY_STEP).simd_gt(self.last_key),
            };
            columns[lives].store(lanes, at, is_beyond.select(lanes.splat(0), live));
            places.store(lanes, count, lanes.compress(lanes.counting_from(at), is_listed));
            count += lanes.count(is_listed);
        }

        let (places, hashes) = (&places.0[..count], &mut hashes[..count]);
        self.hash(plan, columns, places, hashes);
        hashes.iter().for_each(|&hash| self.filter.prefetch(hash));
        if self.side == Side::Storing {
            return hashes.iter().for_each(|&hash| self.filter.insert(hash));
        }
        for (&hash, &place) in hashes.iter().zip(places) {
            if self.filter.may_contain(hash) {
                let place = place as usize;
                columns[lives].0[place] &= !(1 << behind_sum);
                columns[HISTORY].0[place] = columns[MOVE].0[place] & 31;
            }
        }
    }

    /// Both sides hash the same words: the moves from the storing end, and the placements of its first sum.
    #[inline(always)]
    fn hash(self, plan: &LanePlan, columns: &[Column], places: &[u32], hashes: &mut [u64]) {
        let word = |column: &Column, place: u32| u64::from(column.0[place as usize % COLUMN_WORDS]);
        let (is_storing, depths) = (self.side == Side::Storing, &columns[plan.depth]);
        for (hash, &place) in hashes.iter_mut().zip(places) {
            let depth = word(depths, place);
            *hash =
                if is_storing { depth } else { u64::from(self.bound) - depth }.wrapping_mul(HASH_MULTIPLIER);
        }
        for &column in &plan.sums[if is_storing { 0 } else { plan.sums.len() - 1 }] {
            let (cells, states) = (&columns[column - 1], &columns[column]);
            for (hash, &place) in hashes.iter_mut().zip(places) {
                let mixed = *hash ^ (word(cells, place) << 32 | word(states, place));
                let product = u128::from(mixed) * u128::from(HASH_MULTIPLIER);
                *hash = product as u64 ^ (product >> 64) as u64;
            }
        }
    }
}
