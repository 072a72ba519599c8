//! One round of a side: each shard expands the nodes that have arrived at it. The other side stands still meanwhile, so any thread
//! can look a child up in its closed set.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::closed::{ClosedSet, ClosedShard, PositionHash};
use super::keys::Keys;
use super::open::{OpenNode, OpenShard};
use super::potential::{Potential, PotentialScratch};
use super::side::FarEnd;
use super::successors::{PackedMoves, PackedNode};
use crate::model::End;
use crate::runtime::{Budget, Limit, lock};

/// A way from a side's own end to the far one: a node of its own, and the other side's at that position unless it is the end.
#[derive(Clone, Copy)]
pub(super) struct Meeting<const WORDS: usize> {
    pub cost: i64,
    pub own: PackedNode<WORDS>,
    pub other: Option<PackedNode<WORDS>>,
}

impl<const WORDS: usize> Meeting<WORDS> {
    pub fn of(own: PackedNode<WORDS>, other: Option<PackedNode<WORDS>>) -> Self {
        Self { cost: i64::from(own.cost) + other.map_or(0, |other| i64::from(other.cost)), own, other }
    }
}

/// What all the threads of a round share.
pub(super) struct Round<'r, const WORDS: usize> {
    pub successors: &'r PackedMoves<'r>,
    pub potential: &'r Potential,
    pub keys: Keys,
    pub budget: Budget<'r>,
    /// These are of the side whose turn it is.
    pub end: End,
    pub far_end: FarEnd<WORDS>,
    pub level: i64,
    /// The other side's closed set, and its least key.
    pub other: &'r ClosedSet<WORDS>,
    pub other_key: i64,
    /// The greatest cost that is of interest.
    pub most: i64,
    /// Whether even the nodes that are of no interest are opened, for the sake of later searches.
    pub opens_all: bool,
    /// The nodes that the round has generated, and its cheapest meeting.
    pub nodes: AtomicU64,
    pub meeting: Mutex<Option<Meeting<WORDS>>>,
}

/// One thread's scratch space.
#[derive(Default)]
pub(super) struct RoundScratch<const WORDS: usize> {
    hashes: Vec<PositionHash>,
    /// The numbers of the nodes that are expanded.
    expanded: Vec<u32>,
    children: Vec<PackedNode<WORDS>>,
    /// The number of each child's parent.
    parents: Vec<u32>,
    potential: PotentialScratch,
}

impl<const WORDS: usize> Round<'_, WORDS> {
    /// Expands a `batch` of nodes, whose shard has these `closed` and `open` ones. Each step is done for all of them before the
    /// next, so that their reads of memory overlap.
    #[inline(always)]
    pub fn expand(
        &self,
        batch: &[PackedNode<WORDS>],
        closed: &mut ClosedShard<WORDS>,
        open: &mut OpenShard,
        scratch: &mut RoundScratch<WORDS>,
    ) -> Result<(), Limit> {
        let RoundScratch { hashes, expanded, children, parents, potential } = scratch;

        // 1. Close those that are new.
        hash_each(batch, hashes);
        closed.close(batch, hashes, expanded)?;

        // 2. Generate their children.
        children.clear();
        parents.clear();
        for &number in expanded.iter() {
            let parent = closed.node(number);
            if self.far_end.is(&parent.position) {
                self.meet(*parent, None);
            }
            self.successors.expand(parent, children);
            parents.resize(children.len(), number);
        }
        self.nodes.fetch_add(children.len() as u64, Relaxed);

        // 3. Look for each child on the other side.
        hash_each(children, hashes);
        self.other.find_each(children, hashes, |child, other| self.meet(*child, Some(*other)));

        // 4. Open those that may lie on a solution of interest which has not been met.
        let estimates = self.potential.estimate(children, potential);
        for ((child, &parent), &estimates) in children.iter().zip(parents.iter()).zip(estimates) {
            let key = self.keys.of(self.end, child.cost, estimates);
            let is_cut = i64::from(child.cost) + estimates.ahead_of(self.end) > self.most;
            if self.opens_all || !is_cut && key + self.other_key <= 2 * self.most {
                let rise = self.keys.level_of(key) - self.level;
                debug_assert!(rise >= 0, "the estimates are consistent");
                open.add(OpenNode { parent, last: child.last }, rise as usize, self.budget.memory)?;
            }
        }
        self.budget.deadline.check()
    }

    #[cold]
    fn meet(&self, own: PackedNode<WORDS>, other: Option<PackedNode<WORDS>>) {
        let meeting = Meeting::of(own, other);
        if meeting.cost <= self.most {
            let mut cheapest = lock(&self.meeting);
            if cheapest.is_none_or(|cheapest| meeting.cost < cheapest.cost) {
                *cheapest = Some(meeting);
            }
        }
    }
}

#[inline(always)]
fn hash_each<const WORDS: usize>(nodes: &[PackedNode<WORDS>], hashes: &mut Vec<PositionHash>) {
    hashes.clear();
    hashes.extend(nodes.iter().map(|node| PositionHash::of(&node.position)));
}
