//! The nodes of one round: making their moves, and looking the children up in the tables.

use std::ops::Range;

use super::nodes::Nodes;
use super::plan::{HISTORY, LaneLookup, LanePlan, MOVE};
use crate::pruning::TablePruner;
use crate::runtime::cpu::prefetch;
use crate::runtime::lanes::*;
use crate::tables::{DISTANCE_MASK, MAX_LOOKUPS, TableReads};

/// The most nodes in a round. That is enough for their reads to overlap, and few enough to stay in the cache.
pub(super) const MAX_ROUND_NODES: usize = 1024;
/// A sum with this much slack is *loose*. It would hardly ever cut the small subtree of a node that has none.
const LOOSE_SLACK: u32 = 4;

pub(super) struct RoundNodes {
    pub nodes: Nodes,
    /// For each node: the bound of its search, its depth plus its estimate, and the set of its loose sums.
    pub bounds: AlignedWords,
    pub costs: AlignedWords,
    pub loose: AlignedWords,
    reads: TableReads,
    /// For each lookup and each vector of nodes, the lanes that have a read.
    readers: Vec<u16>,
}

impl RoundNodes {
    pub fn new(plan: &LanePlan) -> Self {
        let [bounds, costs, loose] = [(); 3].map(|()| AlignedWords::zeroed(MAX_ROUND_NODES + 2 * MAX_LANES));
        let room = plan.stages.iter().map(|stage| stage.sums.len() * MAX_ROUND_NODES + (stage.lookups.len() + 1) * MAX_LANES);
        let reads = TableReads::with_room(room.max().unwrap_or(0));
        Self { nodes: Nodes::default(), bounds, costs, loose, reads, readers: Vec::new() }
    }

    /// Adds a `range` of the nodes of a search for `bound`.
    #[inline(always)]
    pub fn add<L: Lanes>(&mut self, lanes: L, nodes: &Nodes, range: Range<usize>, bound: u32) {
        let first = self.nodes.len();
        self.nodes.extend_from_range(lanes, nodes, range);
        for at in (first..self.nodes.len()).step_by(L::COUNT) {
            lanes.store(&mut self.bounds, at, lanes.splat(bound));
        }
    }

    /// Turns each node into the child that its move leads to. A child that is cut has no live sums, and its other
    /// words mean nothing.
    #[inline(always)]
    pub fn evaluate<L: Lanes>(&mut self, lanes: L, plan: &LanePlan) {
        self.make_moves(lanes, plan);
        let vectors = self.nodes.len().div_ceil(L::COUNT);
        self.readers.resize(self.readers.len().max(plan.lookups.len() * vectors), 0);
        // A node that one stage cuts costs no reads in the next.
        for stage in &plan.stages {
            let (lookups, mut ranges, mut end) = (&plan.lookups[stage.lookups.clone()], [(0, 0); MAX_LOOKUPS], 0);
            for (index, (lookup, range)) in lookups.iter().zip(&mut ranges).enumerate() {
                *range = (end, self.list_reads(lanes, plan, lookup, index * vectors, end));
                end = range.1.next_multiple_of(L::COUNT);
                lookup.reader.move_tokens(lanes, &mut self.reads, range.0..range.1);
            }
            for (lookup, range) in lookups.iter().zip(&ranges) {
                lookup.reader.find_entries(lanes, &mut self.reads, range.0..range.1);
            }
            for (index, (lookup, range)) in lookups.iter().zip(&ranges).enumerate() {
                lookup.reader.read_entries(lanes, &mut self.reads, range.0..range.1);
                self.take_reads(lanes, lookup, index * vectors, range.0);
            }
            for sum in stage.sums.clone() {
                self.cut_by_sum(lanes, plan, sum);
            }
        }
    }

    /// Updates the words that need no table.
    #[inline(always)]
    fn make_moves<L: Lanes>(&mut self, lanes: L, plan: &LanePlan) {
        let (len, nodes) = (self.nodes.len(), &mut self.nodes);
        // The lanes after the last node count as cut.
        lanes.store(nodes.column_mut(plan.live), len, lanes.splat(0));
        if let TablePruner::OneBlank(automaton) = plan.pruner {
            let states = &nodes.column(HISTORY)[..len];
            states.iter().for_each(|&state| prefetch(automaton.slots(), state as usize * automaton.width));
        }
        for at in (0..len).step_by(L::COUNT) {
            let (step, depth) = (nodes.load(lanes, MOVE, at), nodes.load(lanes, plan.depth, at) + 1);
            lanes.store(nodes.column_mut(plan.depth), at, depth);
            lanes.store(&mut self.costs, at, depth);
            lanes.store(&mut self.loose, at, lanes.splat(0));
            for column in plan.first_untracked..plan.first_trail {
                let (occupied, from, to) = (nodes.load(lanes, column, at), step & 31, step >> 8 & 31);
                let moved = occupied >> from & 1;
                lanes.store(nodes.column_mut(column), at, occupied ^ moved << from ^ moved << to);
            }
            let mut carried = step >> 16;
            for column in plan.first_trail..nodes.columns() {
                let trail = nodes.load(lanes, column, at);
                lanes.store(nodes.column_mut(column), at, trail << plan.choice_bits | carried);
                carried = trail >> (32 - plan.choice_bits);
            }
        }
    }

    /// Lists a read, from `end` on, for each node that moves a token of `lookup` and has a live sum of it. Returns the
    /// new end.
    #[inline(always)]
    fn list_reads<L: Lanes>(&mut self, lanes: L, plan: &LanePlan, lookup: &LaneLookup, first_vector: usize, mut end: usize) -> usize {
        let (nodes, reads) = (&self.nodes, &mut self.reads);
        for (at, readers) in (0..nodes.len()).step_by(L::COUNT).zip(&mut self.readers[first_vector..]) {
            let (step, occupied) = (lanes.translate(&lookup.frame, nodes.load(lanes, MOVE, at)), nodes.load(lanes, lookup.column, at));
            let mask = (occupied >> (step & 31) & 1).simd_ne(0) & (nodes.load(lanes, plan.live, at) & lookup.sums).simd_ne(0);
            lanes.store(&mut reads.occupied, end, lanes.compress(occupied, mask));
            lanes.store(&mut reads.states, end, lanes.compress(nodes.load(lanes, lookup.column + 1, at), mask));
            lanes.store(&mut reads.moves, end, lanes.compress(step, mask));
            *readers = mask.to_bitmask() as u16;
            end += lanes.count(mask);
        }
        end
    }

    /// Puts the new placements, from `next` on, into the nodes that they were listed for.
    #[inline(always)]
    fn take_reads<L: Lanes>(&mut self, lanes: L, lookup: &LaneLookup, first_vector: usize, mut next: usize) {
        let len = self.nodes.len();
        let [occupied, states] = self.nodes.columns_mut([lookup.column, lookup.column + 1]);
        for (at, &readers) in (0..len).step_by(L::COUNT).zip(&self.readers[first_vector..]) {
            let mask = Mask::<L>::from_bitmask(lanes, readers.into());
            lanes.store(occupied, at, lanes.expand(lanes.load(&self.reads.occupied, next), mask, lanes.load(occupied, at)));
            lanes.store(states, at, lanes.expand(lanes.load(&self.reads.states, next), mask, lanes.load(states, at)));
            next += readers.count_ones() as usize;
        }
    }

    /// Cuts the nodes whose depth plus `sum` exceeds their bound.
    #[inline(always)]
    fn cut_by_sum<L: Lanes>(&mut self, lanes: L, plan: &LanePlan, sum: usize) {
        let (nodes, zero, own) = (&mut self.nodes, lanes.splat(0), lanes.splat(1 << sum));
        for at in (0..nodes.len()).step_by(L::COUNT) {
            let mut states = zero;
            for &column in &plan.sums[sum] {
                states += nodes.load(lanes, column, at);
            }
            let (live, bound) = (nodes.load(lanes, plan.live, at), lanes.load(&self.bounds, at));
            let cost = (live & own).simd_ne(0).select(nodes.load(lanes, plan.depth, at) + (states & DISTANCE_MASK), zero);
            lanes.store(nodes.column_mut(plan.live), at, cost.simd_gt(bound).select(zero, live));
            let (greatest, loose) = (lanes.load(&self.costs, at), lanes.load(&self.loose, at));
            lanes.store(&mut self.costs, at, greatest.max(cost));
            lanes.store(&mut self.loose, at, (cost + LOOSE_SLACK).simd_le(bound).select(loose | own, loose));
        }
    }
}
