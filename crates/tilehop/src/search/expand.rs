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

use super::automaton::REFUSED;
use super::rules::{Rules, Sums};
use crate::model::BLANK;
use crate::runtime::hardware::{prefetch, signs};
use crate::tables::{MOST_CELLS, MOST_SUMS, Placement, members, set_of};

/// The parents that are expanded together.
pub(super) const BATCH: usize = 32;

/// How a node stores a set of cells.
pub(super) trait Cells: Copy + Default + Into<u64> + Send + Sync + 'static {
    fn narrow(set: u64) -> Self;
}

impl Cells for u32 {
    #[inline(always)]
    fn narrow(set: u64) -> Self {
        set as u32
    }
}

impl Cells for u64 {
    #[inline(always)]
    fn narrow(set: u64) -> Self {
        set
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node<Set, const CELLS: usize, const PARTS: usize> {
    /// The bound, less the moves made, less each sum of distances. None is negative.
    pub slack: Sums,
    pub parts: [Placement<Set>; PARTS],
    pub colours: [u8; CELLS],
    /// With one blank, the automaton's state. With several, the edges on which a move is a duplicate.
    pub history: u64,
    /// A 1, and below it the choices made since some earlier node, for as long as they fit.
    pub trail: u64,
    pub moves_left: u32,
    /// The last move. A blank is now on `from`.
    pub from: u8,
    pub to: u8,
}

/// A move that has not been cut so far.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct Candidate {
    slack: Sums,
    history: u64,
    /// The sums that it has yet to be looked up for.
    unread: u32,
    /// Its child's place among the new ones, or 0 while it has none.
    child: u32,
    choice: u16,
    parent: u8,
    from: u8,
    to: u8,
    colour: u8,
}

/// One candidate's visit to one table.
#[derive(Clone, Copy, Default)]
struct Lookup<Set> {
    /// The row of the index, and later the entry.
    address: usize,
    placement: Placement<Set>,
    candidate: u32,
    lane: u8,
    blank: u8,
}

/// One thread's scratch space.
pub(super) struct Expander<'a, Set> {
    rules: &'a Rules<'a>,
    /// 127 for each sum whose slack at the start does not fit a byte. Such a sum never cuts.
    pub ignored: Sums,
    candidates: Vec<Candidate>,
    lookups: Vec<Lookup<Set>>,
    /// The candidates that have tables left to read, and those that have passed them all.
    pending: Vec<u32>,
    survivors: Vec<u32>,
}

impl<'a, Set: Cells> Expander<'a, Set> {
    pub fn new(rules: &'a Rules<'a>) -> Self {
        let most = BATCH * rules.most_moves + 1;
        Self {
            rules,
            ignored: [0; MOST_SUMS],
            candidates: vec![Candidate::default(); most],
            lookups: vec![Lookup::default(); most * rules.most_lookups],
            pending: vec![0; most],
            survivors: vec![0; most],
        }
    }

    /// Appends to `children` those of up to [`BATCH`] `parents`. Returns how many moves it tried.
    #[inline(always)]
    pub fn expand<const CELLS: usize, const PARTS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, PARTS>],
        children: &mut Vec<Node<Set, CELLS, PARTS>>,
    ) -> u64 {
        let moves = self.list_moves(parents);
        let (rules, lanes) = (self.rules, &self.rules.lanes[..]);
        let (candidates, lookups) = (&mut self.candidates[..moves], &mut self.lookups[..]);
        let (pending, survivors) = (&mut self.pending[..], &mut self.survivors[..]);
        let (mut waiting, mut survived, mut looked_up) = (0, 0, 0);
        for (candidate, index) in candidates.iter().zip(0..) {
            let (is_uncut, is_done) = (signs(candidate.slack) == 0, candidate.unread == 0);
            (pending[waiting], survivors[survived]) = (index, index);
            waiting += usize::from(is_uncut & !is_done);
            survived += usize::from(is_uncut & is_done);
        }

        while waiting > 0 {
            let round = &mut lookups[looked_up..looked_up + waiting];
            looked_up += std::mem::take(&mut waiting);
            for (lookup, &index) in round.iter_mut().zip(&*pending) {
                let candidate = &candidates[index as usize];
                let tight =
                    candidate.unread & signs(std::array::from_fn(|sum| candidate.slack[sum].wrapping_sub(2)));
                let sum = select_unpredictable(tight == 0, candidate.unread, tight).trailing_zeros() as usize;
                let part = rules.routes[usize::from(candidate.colour) % MOST_CELLS].lanes[sum % MOST_SUMS];
                let (lane, parent) = (&lanes[usize::from(part)], &parents[usize::from(candidate.parent)]);
                let from = lane.frame[usize::from(candidate.from) % MOST_CELLS];
                let to = lane.frame[usize::from(candidate.to) % MOST_CELLS];
                let (new, row) =
                    lane.reader.step(widen(parent.parts[usize::from(part)]), from.into(), to.into());
                *lookup = Lookup {
                    address: row,
                    placement: narrow(new),
                    candidate: index,
                    lane: part,
                    blank: from,
                };
            }
            for lookup in &mut *round {
                let reader = &lanes[usize::from(lookup.lane)].reader;
                lookup.address = reader.entry(lookup.address, lookup.blank.into(), lookup.placement.order);
            }
            for lookup in round {
                let (lane, candidate) =
                    (&lanes[usize::from(lookup.lane)], &mut candidates[lookup.candidate as usize]);
                let cost = lane.reader.settle(&mut lookup.placement.phase, lookup.address) as i8;
                candidate.slack =
                    std::array::from_fn(|sum| candidate.slack[sum].wrapping_sub(cost & lane.within[sum]));
                candidate.unread &= !lane.sums;
                let (is_uncut, is_done) = (signs(candidate.slack) == 0, candidate.unread == 0);
                (pending[waiting], survivors[survived]) = (lookup.candidate, lookup.candidate);
                waiting += usize::from(is_uncut & !is_done);
                survived += usize::from(is_uncut & is_done);
            }
        }
        self.write_children(parents, (survived, looked_up), children);
        moves as u64
    }

    #[inline(always)]
    fn write_children<const CELLS: usize, const PARTS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, PARTS>],
        (survived, looked_up): (usize, usize),
        children: &mut Vec<Node<Set, CELLS, PARTS>>,
    ) {
        let (rules, candidates, survivors) =
            (self.rules, &mut self.candidates[..], &self.survivors[..survived]);
        let first = children.len();
        children
            .extend(survivors.iter().map(|&index| parents[usize::from(candidates[index as usize].parent)]));
        // One more, to take the placements of the moves that were cut.
        children.extend(parents.first());
        let new = &mut children[first..];
        for ((child, &index), place) in new.iter_mut().zip(survivors).zip(1..) {
            let candidate = &mut candidates[index as usize];
            candidate.child = place;
            prefetch(rules.automaton, (candidate.history as usize).wrapping_mul(rules.width));
            child.colours[usize::from(candidate.to) % CELLS] = candidate.colour;
            child.colours[usize::from(candidate.from) % CELLS] = BLANK as u8;
            (child.slack, child.history) = (candidate.slack, candidate.history);
            (child.from, child.to, child.moves_left) = (candidate.from, candidate.to, child.moves_left - 1);
            if child.trail.leading_zeros() >= rules.choice_bits {
                child.trail = child.trail << rules.choice_bits | u64::from(candidate.choice);
            }
        }
        for lookup in &self.lookups[..looked_up] {
            let place = (candidates[lookup.candidate as usize].child as usize).wrapping_sub(1).min(survived);
            new[place].parts[usize::from(lookup.lane)] = lookup.placement;
        }
        children.truncate(first + survived);
    }

    /// Fills `candidates`, and returns how many there are.
    #[inline(always)]
    fn list_moves<const CELLS: usize, const PARTS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, PARTS>],
    ) -> usize {
        let (rules, ignored, candidates, mut count) = (self.rules, self.ignored, &mut self.candidates[..], 0);
        for (node, parent) in parents.iter().zip(0..).filter(|(node, _)| node.moves_left > 0) {
            if rules.width > 0 {
                let row = &rules.automaton[node.history as usize * rules.width..][..rules.width];
                let neighbours = &rules.neighbours[usize::from(node.from) * rules.width..][..rules.width];
                for ((&state, &from), choice) in row.iter().zip(neighbours).zip(0..) {
                    let candidate = &mut candidates[count];
                    (candidate.history, candidate.choice, candidate.parent) = (state.into(), choice, parent);
                    (candidate.from, candidate.to) = (from, node.from);
                    count += usize::from(state != REFUSED);
                }
                continue;
            }
            for to in
                members(set_of((0..rules.edges.len()).filter(|&cell| node.colours[cell] == BLANK as u8)))
            {
                for edge in &rules.edges[to] {
                    let candidate = &mut candidates[count];
                    (candidate.history, candidate.choice) =
                        (node.history & edge.keeps | edge.bars, edge.number);
                    (candidate.parent, candidate.from, candidate.to) = (parent, edge.from, to as u8);
                    let is_duplicate =
                        (node.history & edge.own != 0) | ((edge.from, to as u8) == (node.to, node.from));
                    count += usize::from(
                        !is_duplicate & (node.colours[usize::from(edge.from) % CELLS] != BLANK as u8),
                    );
                }
            }
        }
        for candidate in &mut candidates[..count] {
            let node = &parents[usize::from(candidate.parent)];
            candidate.colour = node.colours[usize::from(candidate.from) % CELLS];
            let route = &rules.routes[usize::from(candidate.colour) % MOST_CELLS];
            candidate.slack =
                std::array::from_fn(|sum| (node.slack[sum] | ignored[sum]).wrapping_sub(route.idle[sum]));
            (candidate.unread, candidate.child) = (route.sums, 0);
        }
        count
    }
}

#[inline(always)]
fn widen<Set: Cells>(Placement { occupied, order, phase }: Placement<Set>) -> Placement {
    Placement { occupied: occupied.into(), order, phase }
}

#[inline(always)]
pub(super) fn narrow<Set: Cells>(Placement { occupied, order, phase }: Placement) -> Placement<Set> {
    Placement { occupied: Set::narrow(occupied), order, phase }
}
