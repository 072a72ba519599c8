//! Reading a table for many moves at once, one in each lane. It does what [`TableReader`] does for one.
//!
//! A placement is two words: its occupied cells, and its *state*.
//!
//! ```text
//! state = order (16 bits) | phase (2 bits) | distance (14 bits)
//! ```
//!
//! A read misses the cache twice, for the row of the index and for the entry. So it is three passes over a list of
//! reads, and each pass prefetches what the next will want.

use std::ops::Range;

use super::table::{Placement, Table, TableReader};
use crate::index::orders::Orders;
use crate::runtime::cpu::prefetch;
use crate::runtime::lanes::*;

/// The bits of a state that hold the distance. If the states of a sum are added up, they hold the sum.
pub(crate) const DISTANCE_MASK: u32 = (1 << PHASE_SHIFT) - 1;
const PHASE_SHIFT: u32 = 14;
const ORDER_SHIFT: u32 = 16;

/// Placements, each with a move of one of its tokens. The passes of a [`LaneReader`] make the moves.
pub(crate) struct TableReads {
    pub occupied: AlignedWords,
    pub states: AlignedWords,
    /// The cell that the token leaves, and in the next byte the one that it enters, in the table's frame.
    pub moves: AlignedWords,
    /// The row of the index, and later the 32-bit word that holds the entry.
    addresses: AlignedWords,
}

impl TableReads {
    pub fn with_room(reads: usize) -> Self {
        let [occupied, states, moves, addresses] = [(); 4].map(|()| AlignedWords::zeroed(reads));
        Self { occupied, states, moves, addresses }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct LaneReader<'a> {
    reader: TableReader<'a>,
    orders: &'a Orders,
    /// Two bits for each (old phase, entry): the new phase, and 1 plus the change in distance.
    phases: u32,
    costs: u32,
}

impl<'a> LaneReader<'a> {
    /// It is `None` if the table's words cannot be numbered in a lane, or are not in the order of their bits.
    pub fn new(table: &'a Table) -> Option<Self> {
        let reader = table.reader();
        let field = |shift: u32| (0..16).map(|case| ((reader.changes >> (4 * case + shift)) as u32 & 3) << (2 * case)).sum();
        let fits = 2 * reader.words.len() <= i32::MAX as usize && cfg!(target_endian = "little");
        fits.then(|| Self { reader, orders: &table.layout.orders, phases: field(0), costs: field(2) })
    }

    /// The two words of a placement at `distance`.
    pub fn words(Placement { occupied, order, phase }: Placement, distance: u32) -> [u32; 2] {
        [occupied as u32, u32::from(order) << ORDER_SHIFT | u32::from(phase) << PHASE_SHIFT | distance]
    }

    /// The first pass moves the tokens, and finds the rows of the index.
    #[inline(always)]
    pub fn move_tokens<L: Lanes>(&self, lanes: L, reads: &mut TableReads, range: Range<usize>) {
        let TableReads { occupied, states, moves, addresses } = reads;
        for at in range.clone().step_by(L::COUNT) {
            let (before, state, step) = (lanes.load(occupied, at), lanes.load(states, at), lanes.load(moves, at));
            let (from, to) = (lanes.splat(1) << (step & 31), lanes.splat(1) << (step >> 8 & 31));
            let after = before ^ from ^ to;
            let (i, j) = ((before & (from - 1)).count_ones(), (after & (to - 1)).count_ones());
            let order = self.orders.shift_lanes(lanes, state >> ORDER_SHIFT, i, j);
            lanes.store(occupied, at, after);
            lanes.store(states, at, order << ORDER_SHIFT | state & ((1 << ORDER_SHIFT) - 1));
            lanes.store(addresses, at, self.reader.blocks.row_lanes(lanes, after));
        }
        addresses[range].iter().for_each(|&row| self.reader.blocks.prefetch_row(row as usize));
    }

    /// The second pass finds the entries.
    #[inline(always)]
    pub fn find_entries<L: Lanes>(&self, lanes: L, reads: &mut TableReads, range: Range<usize>) {
        let (TableReads { states, moves, addresses, .. }, reader) = (reads, &self.reader);
        for at in range.clone().step_by(L::COUNT) {
            let block = reader.blocks.block_in_lanes(lanes, lanes.load(addresses, at), lanes.load(moves, at) & 31);
            let word = self.bit_in_block::<L>(lanes.load(states, at)) >> 5;
            lanes.store(addresses, at, block * (reader.block_bits / 32) as u32 + word);
        }
        let words: &[u32] = bytemuck::cast_slice(reader.words);
        addresses[range].iter().for_each(|&word| prefetch(words, word as usize));
    }

    /// The third pass reads the entries, and updates the phases and the distances.
    #[inline(always)]
    pub fn read_entries<L: Lanes>(&self, lanes: L, reads: &mut TableReads, range: Range<usize>) {
        for at in range.step_by(L::COUNT) {
            let state = lanes.load(&reads.states, at);
            let word = lanes.gather::<4>(bytemuck::cast_slice(self.reader.words), lanes.load(&reads.addresses, at));
            let code = word >> (self.bit_in_block::<L>(state) & 31) & self.reader.code_mask;
            let case = (state >> (PHASE_SHIFT - 3) & 24) + code + code;
            let (phase, cost) = (lanes.splat(self.phases) >> case & 3, lanes.splat(self.costs) >> case & 3);
            lanes.store(&mut reads.states, at, (state & !(3 << PHASE_SHIFT) | phase << PHASE_SHIFT) + cost - 1);
        }
    }

    #[inline(always)]
    fn bit_in_block<L: Lanes>(&self, state: Vector<L>) -> Vector<L> {
        state >> ORDER_SHIFT << (self.reader.entry_bits as u32 - 1)
    }
}
