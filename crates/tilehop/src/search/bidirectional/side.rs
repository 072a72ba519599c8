//! The search from one end.

use std::sync::Mutex;

use super::closed::{ClosedSet, PositionHash};
use super::open::{OpenList, OpenShard};
use super::successors::{PackedMoves, PackedNode};
use crate::index::packing::{Packed, Packing};
use crate::model::{Colour, End, Move};
use crate::runtime::cpu::{Instructions, prefetch};
use crate::runtime::{Limit, MemoryBudget, ThreadBudget, lock};

/// The parent of an open node is prefetched this many nodes ahead.
const PARENT_LOOKAHEAD: usize = 16;

/// The end that a side is heading for: the fields that it fixes, and what they hold.
#[derive(Clone, Copy)]
pub(super) struct FarEnd<const WORDS: usize> {
    fixed: Packed<WORDS>,
    wanted: Packed<WORDS>,
}

impl<const WORDS: usize> FarEnd<WORDS> {
    pub fn new(colours: &[Colour], packing: &Packing) -> Self {
        Self { fixed: packing.fixed(colours), wanted: packing.pack(colours.iter().copied()) }
    }

    #[inline(always)]
    pub fn is(&self, position: &Packed<WORDS>) -> bool {
        (0..WORDS).all(|word| position[word] & self.fixed[word] == self.wanted[word])
    }
}

pub(super) struct Side<const WORDS: usize> {
    pub end: End,
    pub far_end: FarEnd<WORDS>,
    pub closed: ClosedSet<WORDS>,
    pub open: OpenList,
    /// The nodes that have been taken from the lowest level, by the shards that are to close them.
    pub arrivals: Vec<Mutex<Vec<PackedNode<WORDS>>>>,
}

impl<const WORDS: usize> Side<WORDS> {
    /// A side that has only its `roots`, of which the lowest is on this `level`.
    pub fn new(
        end: End,
        far_end: FarEnd<WORDS>,
        roots: &[PackedNode<WORDS>],
        level: i64,
        shards: usize,
        memory: &MemoryBudget,
    ) -> Result<Self, Limit> {
        let arrivals = Vec::from_iter((0..shards).map(|_| Mutex::new(Vec::new())));
        for root in roots {
            lock(&arrivals[PositionHash::of(&root.position).shard(shards)]).push(*root);
        }
        Ok(Self {
            end,
            far_end,
            closed: ClosedSet::new(shards, memory)?,
            open: OpenList::new(shards, level),
            arrivals,
        })
    }

    pub fn shards(&self) -> usize {
        self.arrivals.len()
    }

    /// The most nodes that a shard has on the lowest level.
    pub fn most_waiting(&self) -> usize {
        self.open.shards.iter().map(OpenShard::waiting).max().unwrap_or(0)
    }

    /// The most that have arrived at one.
    pub fn most_arrivals(&self) -> usize {
        self.arrivals.iter().map(|nodes| lock(nodes).len()).max().unwrap_or(0)
    }

    /// Takes up to `count` nodes of the lowest level from each shard, and hands each to the shard of its own position.
    pub fn send(&mut self, count: usize, successors: &PackedMoves, threads: &ThreadBudget) {
        let Self { closed, open, arrivals, .. } = self;
        let instructions = Instructions::detect();
        let shards = open.shards.iter_mut().enumerate().filter(|(_, open)| open.waiting() > 0);
        let scratch = || vec![Vec::new(); arrivals.len()];
        let Ok(()) = threads.for_each_with(shards, scratch, |sent, (shard, open)| {
            let parents = closed.nodes_of(shard);
            let taken = open.take(count);
            let taken = taken.as_ref().map_or(&[][..], |taken| taken.as_slice());
            instructions.run(
                #[inline(always)]
                || {
                    for (at, node) in taken.iter().enumerate() {
                        if let Some(later) = taken.get(at + PARENT_LOOKAHEAD) {
                            prefetch(parents, later.parent as usize);
                        }
                        let child = successors.child(&parents[node.parent as usize], node.last);
                        sent[PositionHash::of(&child.position).shard(arrivals.len())].push(child);
                    }
                },
            );
            for (sent, arrivals) in sent.iter_mut().zip(arrivals.iter()).filter(|(sent, _)| !sent.is_empty())
            {
                lock(arrivals).append(sent);
            }
            Ok::<_, std::convert::Infallible>(())
        });
    }

    /// The steps from a `node` back to this side's end.
    pub fn steps_back(&self, mut node: PackedNode<WORDS>, successors: &PackedMoves) -> Vec<Move> {
        let mut steps = Vec::new();
        while let Some(back) = node.last.made().map(Move::reversed) {
            steps.extend(successors.task.steps_of(back));
            let parent = successors.child(&node, back.into());
            node = self.closed.find(&parent.position).expect("a node's parent is closed");
        }
        steps
    }
}
