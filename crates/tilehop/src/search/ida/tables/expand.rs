//! The hot loop: from a batch of nodes to their children that the tables do not cut.
//!
//! One node at a time would wait for memory at every table and mispredict at every cut. So the
//! work is done in passes over the whole batch, each a short loop without branches:
//!
//! 1. List the moves that are not duplicates.
//! 2. For each move, pick one table that holds the moved token, if possible from a sum that has
//!    no slack to lose. Find the new placement, and prefetch its row of the index.
//! 3. Find each entry, and prefetch it.
//! 4. Read the entries, and drop the moves that are cut. Repeat from 2 with the tables left, so
//!    that a move that is cut early costs no further reads.
//! 5. Write out a child for each move that is left.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::flat::{FlatLookup, FlatPlan, SumBytes, each};
use super::node::{CellSet, Cutoffs, Node, narrow, widen};
use crate::index::{MAX_SET_CELLS, members, set_of};
use crate::model::BLANK;
use crate::pruning::REFUSED;
use crate::runtime::cpu::{prefetch, signs};
use crate::tables::{MAX_SUMS, Placement};

/// The parents that are expanded together. That is enough for their reads to overlap, and 64 measured no faster.
pub(super) const BATCH_NODES: usize = 32;
/// Pass 3 runs this many moves behind pass 2, so that one computes while the other waits for memory.
const ROW_LEAD: usize = 8;
/// A node with no slack left has a small subtree, which a sum with this much would hardly ever cut.
/// Such sums are dropped below it, and their lookups with them. [`Node::live`] says why that is safe.
const LOOSE_SLACK: i8 = 4;

/// A move that has not been cut so far.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Candidate {
    slack: SumBytes,
    history: u64,
    /// The sums that it has yet to be looked up for.
    unread: u16,
    live: u16,
    /// Its child's place among the new ones, if it has one.
    child: u32,
    depth: u32,
    choice: u16,
    parent: u16,
    from: u8,
    to: u8,
    colour: u8,
}

/// One candidate's lookup in one table.
#[derive(Clone, Copy)]
struct PendingRead<'a, Set> {
    table: &'a FlatLookup<'a>,
    /// The row of the index, and later the entry.
    address: usize,
    placement: Placement<Set>,
    candidate: u32,
    blank: u32,
}

impl<Set> PendingRead<'_, Set> {
    #[inline(always)]
    fn find_entry(&mut self) {
        self.address = self.table.reader.entry(self.address, self.blank as usize, self.placement.order);
    }
}

/// One thread's scratch space.
pub(super) struct Expander<'a, Set> {
    plan: &'a FlatPlan<'a>,
    /// Each move's parent and choice.
    moves: Vec<(u16, u16)>,
    candidates: Vec<Candidate>,
    reads: Vec<PendingRead<'a, Set>>,
    /// The candidates that have tables left to read, and in the end those that passed them all.
    pending: Vec<u32>,
}

impl<'a, Set: CellSet> Expander<'a, Set> {
    pub fn new(plan: &'a FlatPlan<'a>) -> Self {
        let most = BATCH_NODES * plan.max_branching + 1;
        let read = PendingRead {
            table: &plan.lookups[0],
            address: 0,
            placement: Placement::default(),
            candidate: 0,
            blank: 0,
        };
        Self {
            plan,
            moves: vec![(0, 0); most],
            candidates: vec![Candidate::default(); most],
            reads: vec![read; most * plan.max_reads],
            pending: vec![0; most],
        }
    }

    /// Replaces `children` with those of up to [`BATCH_NODES`] `parents`. Returns how many moves it
    /// tried, and for each parent the choices that were cut, mod 16.
    #[inline(always)]
    pub fn expand<const CELLS: usize, const LOOKUPS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, LOOKUPS>],
        &Cutoffs { bound, ignored, done, exact_from }: &Cutoffs,
        children: &mut Vec<Node<Set, CELLS, LOOKUPS>>,
    ) -> (u64, [u16; BATCH_NODES]) {
        let mut cut = [0; BATCH_NODES];
        let moves = self.list_moves(parents, bound, &mut cut);
        let (mut waiting, mut read_count) = (self.make_candidates(parents, moves, (ignored, exact_from)), 0);
        while waiting > 0 {
            let range = read_count..read_count + waiting;
            read_count = range.end;
            self.find_entries(parents, range.clone());
            waiting = self.read_entries(range);
        }
        let (survivors, mut survived) = (&mut self.pending[..], 0);
        for (candidate, index) in self.candidates[..moves].iter_mut().zip(0..) {
            let is_cut = signs(candidate.slack) != 0;
            let is_done = (tight(candidate.slack, done.slack) == 0) & (candidate.depth >= done.depth);
            debug_assert!(
                is_cut || !is_done || candidate.live == parents[usize::from(candidate.parent)].live,
                "a node that drops a sum passes for searched"
            );
            cut[usize::from(candidate.parent) % BATCH_NODES] |= u16::from(is_cut) << (candidate.choice % 16);
            candidate.child = select_unpredictable(is_cut | is_done, u32::MAX, survived as u32);
            survivors[survived] = index;
            survived += usize::from(!is_cut & !is_done);
        }
        self.write_children(parents, (survived, read_count), children);
        (moves as u64, cut)
    }

    /// Pass 1. Returns how many moves there are. A parent at the bound has all its moves cut.
    #[inline(always)]
    fn list_moves<const CELLS: usize, const LOOKUPS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, LOOKUPS>],
        bound: u32,
        cut: &mut [u16; BATCH_NODES],
    ) -> usize {
        let (plan, moves, mut count) = (self.plan, &mut self.moves[..], 0);
        for (node, parent) in parents.iter().zip(0..) {
            if node.depth == bound {
                cut[usize::from(parent)] = u16::MAX;
            } else if plan.width > 0 {
                let row = &plan.automaton[node.history as usize * plan.width..][..plan.width];
                for (&state, choice) in row.iter().zip(0..) {
                    moves[count] = (parent, choice);
                    count += usize::from((state != REFUSED) & (node.open >> (choice % 16) & 1 == 1));
                }
            } else {
                let blanks =
                    set_of((0..plan.moves_into.len()).filter(|&cell| node.colours[cell] == BLANK as u8));
                for choice in members(blanks).flat_map(|to| plan.moves_into[to].clone()) {
                    let edge = &plan.edge_moves[usize::from(choice)];
                    let is_duplicate =
                        (node.history & edge.own != 0) | ((edge.from, edge.to) == (node.to, node.from));
                    moves[count] = (parent, choice);
                    count += usize::from(
                        !is_duplicate
                            & (blanks >> edge.from & 1 == 0)
                            & (node.open >> (choice % 16) & 1 == 1),
                    );
                }
            }
        }
        count
    }

    /// The rest of pass 1. Returns how many candidates are pending.
    #[inline(always)]
    fn make_candidates<const CELLS: usize, const LOOKUPS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, LOOKUPS>],
        moves: usize,
        (ignored, exact_from): (SumBytes, u32),
    ) -> usize {
        let (plan, pending, mut waiting) = (self.plan, &mut self.pending[..], 0);
        for ((candidate, &(parent, choice)), index) in
            self.candidates.iter_mut().zip(&self.moves[..moves]).zip(0..)
        {
            let node = &parents[usize::from(parent)];
            let (from, to, history) = if plan.width > 0 {
                let slot = |row: usize| row * plan.width + usize::from(choice);
                (
                    plan.neighbours[slot(node.from.into())],
                    node.from,
                    plan.automaton[slot(node.history as usize)].into(),
                )
            } else {
                let edge = &plan.edge_moves[usize::from(choice)];
                (edge.from, edge.to, node.history & edge.keeps | edge.bars)
            };
            let colour = node.colours[usize::from(from) % CELLS];
            let route = &plan.routes[usize::from(colour) % MAX_SET_CELLS];
            let slack = each(each(node.slack, ignored, |a, b| a | b), route.idle, i8::wrapping_sub);
            let has_no_slack = (tight(slack, 1) != 0) & (node.depth < exact_from);
            let live = node.live & select_unpredictable(has_no_slack, tight(slack, LOOSE_SLACK), u16::MAX);
            let (unread, depth) = (route.sums & live, node.depth + 1);
            *candidate =
                Candidate { slack, history, unread, live, child: 0, depth, choice, parent, from, to, colour };
            pending[waiting] = index;
            waiting += usize::from(unread != 0);
        }
        waiting
    }

    /// Passes 2 and 3, which fill a `range` of the reads from the pending candidates.
    #[inline(always)]
    fn find_entries<const CELLS: usize, const LOOKUPS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, LOOKUPS>],
        range: Range<usize>,
    ) {
        let (plan, candidates, range) = (self.plan, &self.candidates[..], &mut self.reads[range]);
        let lookups = &plan.lookups[..];
        for (at, &index) in self.pending[..range.len()].iter().enumerate() {
            let candidate = &candidates[index as usize];
            let risky = candidate.unread & tight(candidate.slack, 2);
            let sum = select_unpredictable(risky == 0, candidate.unread, risky).trailing_zeros() as usize;
            let lookup = plan.routes[usize::from(candidate.colour) % MAX_SET_CELLS].lookups[sum % MAX_SUMS];
            let (table, parent) = (&lookups[usize::from(lookup)], &parents[usize::from(candidate.parent)]);
            let from = table.frame[usize::from(candidate.from) % MAX_SET_CELLS];
            let to = table.frame[usize::from(candidate.to) % MAX_SET_CELLS];
            let (new, row) =
                table.reader.step(widen(parent.placements[usize::from(lookup)]), from.into(), to.into());
            range[at] = PendingRead {
                table,
                address: row,
                placement: narrow(new),
                candidate: index,
                blank: from.into(),
            };
            if let Some(earlier) = range.get_mut(at.wrapping_sub(ROW_LEAD)) {
                earlier.find_entry();
            }
        }
        for read in range.rchunks_mut(ROW_LEAD).next().unwrap_or_default() {
            read.find_entry();
        }
    }

    /// Pass 4. Returns how many candidates are still pending.
    #[inline(always)]
    fn read_entries(&mut self, range: Range<usize>) -> usize {
        let (candidates, pending, mut waiting) = (&mut self.candidates[..], &mut self.pending[..], 0);
        for read in &mut self.reads[range] {
            let (table, candidate) = (read.table, &mut candidates[read.candidate as usize]);
            let cost = table.reader.read_change(&mut read.placement.phase, read.address);
            candidate.slack = each(candidate.slack, table.costs[usize::from(cost)], i8::wrapping_sub);
            candidate.unread &= !table.sums;
            pending[waiting] = read.candidate;
            waiting += usize::from((signs(candidate.slack) == 0) & (candidate.unread != 0));
        }
        waiting
    }

    /// Pass 5.
    #[inline(always)]
    fn write_children<const CELLS: usize, const LOOKUPS: usize>(
        &self,
        parents: &[Node<Set, CELLS, LOOKUPS>],
        (survived, read_count): (usize, usize),
        children: &mut Vec<Node<Set, CELLS, LOOKUPS>>,
    ) {
        let (plan, candidates) = (self.plan, &self.candidates[..]);
        children.clear();
        for &index in &self.pending[..survived] {
            let candidate = &candidates[index as usize];
            let parent = &parents[usize::from(candidate.parent)];
            let child = children.push_mut(*parent);
            prefetch(plan.automaton, (candidate.history as usize).wrapping_mul(plan.width));
            child.colours[usize::from(candidate.to) % CELLS] = candidate.colour;
            child.colours[usize::from(candidate.from) % CELLS] = BLANK as u8;
            (child.slack, child.history, child.open) = (candidate.slack, candidate.history, u16::MAX);
            (child.from, child.to, child.depth) = (candidate.from, candidate.to, candidate.depth);
            child.live = candidate.live;
            if parent.choices.leading_zeros() >= plan.choice_bits {
                child.choices = parent.choices << plan.choice_bits | u128::from(candidate.choice);
            }
        }
        // One more node takes the placements of the moves that have no child.
        if let Some(&any) = parents.first() {
            children.push(any);
            let children = &mut children[..=survived];
            for read in &self.reads[..read_count] {
                let place = survived.min(candidates[read.candidate as usize].child as usize);
                children[place].placements[read.table.index] = read.placement;
            }
        }
        children.truncate(survived);
    }
}

/// The set of the sums with less slack than `enough`.
#[inline(always)]
fn tight(slack: SumBytes, enough: i8) -> u16 {
    signs(each(slack, [enough; MAX_SUMS], i8::wrapping_sub))
}
