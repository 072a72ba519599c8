//! Where an iteration got deepest. A solution most likely lies there, so the next iteration looks there
//! first, and the last one ends early. No proof rests on it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::stored::{StoredMoves, steps};
use crate::search::ida::subtrees::Subtree;

/// This many subtrees are remembered, and up to twice as many. That keeps a checkpoint small.
const KEPT_SUBTREES: usize = 4096;

/// Finished subtrees, each with the depth that its search reached.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct DeepestSubtrees(Vec<(StoredMoves, u32)>);

impl DeepestSubtrees {
    pub fn add(&mut self, subtree: StoredMoves, depth: u32) {
        if self.0.len() == 2 * KEPT_SUBTREES {
            self.0.sort_unstable_by(|(a, a_depth), (b, b_depth)| b_depth.cmp(a_depth).then_with(|| a.cmp(b)));
            self.0.truncate(KEPT_SUBTREES);
        }
        self.0.push((subtree, depth));
    }

    /// Puts first the `subtrees` that lie in or around the deepest of these.
    pub fn order(&self, subtrees: &mut [Subtree]) {
        // For each path: the depth of its own subtree, and of the deepest subtree below it.
        let mut depths = FxHashMap::<&[(u16, u16)], (u32, u32)>::default();
        for (known, depth) in &self.0 {
            for end in 0..=known.len() {
                let (own, below) = depths.entry(&known[..end]).or_default();
                *own = if end == known.len() { *depth } else { *own };
                *below = *depth.max(below);
            }
        }
        subtrees.sort_by_cached_key(|subtree| {
            let subtree = steps(subtree);
            let above = (0..subtree.len()).map_while(|end| depths.get(&subtree[..end])).map(|&(own, _)| own);
            Reverse(above.chain(depths.get(&subtree[..]).map(|&(_, below)| below)).max())
        });
    }
}
