//! The lines of a small grid with one blank, and the classes of positions that they make.
//!
//! A *line* is a run of cells in a row or a column. Slides along a row do not change the order in which the tokens
//! read row by row, and likewise for columns. So the blank's line and that order name a *class* of positions, each
//! one slide from the others. A solution goes from class to class, along rows and columns in turn.
//!
//! An order is held as a *word*, with two bits for each token's group and the first token lowest.

use crate::model::Graph;
use crate::model::GridPlace;
use crate::runtime::zeroed_array;

/// The groups of the most cells fill 32 bits.
pub(crate) const MAX_LINED_CELLS: usize = 16;
/// The number of a [`Crossing`] is below this.
pub(crate) const CROSSINGS: usize = 2 * MAX_LINED_CELLS;

/// A cell as the way from one of its lines into the other. Its number is twice the cell, plus the axis that it
/// leads into: 0 for rows, and 1 for columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Crossing {
    /// The bits of the cells before this one, as the old axis reads them and as the new one does.
    old_before: u32,
    new_before: u32,
    axis: u8,
    /// The line that it leads into.
    pub line: u8,
}

#[derive(Debug)]
pub(crate) struct Lines {
    /// The cells in the reading order of each axis.
    orders: [Vec<usize>; 2],
    /// The lines of the rows are numbered first.
    pub count: usize,
    pub crossings: [Crossing; CROSSINGS],
    /// For each crossing, those at the other cells of its new line, which lead out of that.
    pub onward: [Vec<u8>; CROSSINGS],
    /// For each axis, where the groups in each byte of a word of all the cells go when it is read along that one.
    turns: [[[u32; 256]; 4]; 2],
    /// The rank of each low half of a word, among those that have the same groups.
    pub(super) low_ranks: Box<[u16; 1 << 16]>,
}

/// The low half of a word holds up to this many tokens.
pub(super) const LOW_TOKENS: usize = 8;

/// How many of each group the first `tokens` of `word` have, as a byte for each.
pub(super) fn group_counts(word: u32, tokens: usize) -> u32 {
    (0..tokens).map(|token| 1 << (8 * (word >> (2 * token) & 3))).sum()
}

impl Lines {
    /// `places` are the rows and columns of the cells of `graph`.
    pub(super) fn new(graph: &Graph, places: &[GridPlace]) -> Self {
        let mut orders = [(); 2].map(|()| Vec::from_iter(0..places.len()));
        orders[1].sort_by_key(|&cell| places[cell].column);
        let place =
            |axis: usize, cell: usize| orders[axis].iter().take_while(|&&other| other != cell).count();
        let before = |axis: usize, cell: usize| (1 << (2 * place(axis, cell))) - 1;
        let mut count = 0;
        let mut crossings = [Crossing::default(); CROSSINGS];
        let mut onward = <[Vec<u8>; CROSSINGS]>::default();
        for (axis, order) in orders.iter().enumerate() {
            let is_in_line =
                |&a: &usize, &b: &usize| graph.joins(a, b) && (places[a].row == places[b].row) == (axis == 0);
            for line in order.chunk_by(is_in_line) {
                for &cell in line {
                    let old_before = before(1 - axis, cell);
                    let new_before = before(axis, cell);
                    crossings[2 * cell + axis] =
                        Crossing { old_before, new_before, axis: axis as u8, line: count };
                    let others = line.iter().filter(|&&other| other != cell);
                    onward[2 * cell + axis] = others.map(|&other| (2 * other + 1 - axis) as u8).collect();
                }
                count += 1;
            }
        }
        let turn = |axis: usize, byte: usize, groups: usize| {
            let cells = orders[1 - axis].iter().skip(4 * byte).take(4).enumerate();
            cells.map(|(at, &cell)| (groups as u32 >> (2 * at) & 3) << (2 * place(axis, cell))).sum()
        };
        let turns = [0, 1]
            .map(|axis| [0, 1, 2, 3].map(|byte| std::array::from_fn(|groups| turn(axis, byte, groups))));
        let tokens = LOW_TOKENS.min(places.len() - 1);
        let mut ranked = rustc_hash::FxHashMap::<u32, u16>::default();
        let mut low_ranks: Box<[u16; 1 << 16]> = zeroed_array();
        for (word, rank) in (0..1 << (2 * tokens)).zip(low_ranks.iter_mut()) {
            let alike = ranked.entry(group_counts(word, tokens)).or_default();
            *rank = std::mem::replace(alike, *alike + 1);
        }
        Self { orders, count: count.into(), crossings, onward, turns, low_ranks }
    }

    pub(super) fn tokens(&self) -> usize {
        self.orders[0].len() - 1
    }

    /// The word of a position along `axis`, given the group on each cell but the blank's.
    pub fn word(&self, axis: usize, group_on: impl Fn(usize) -> Option<u8>) -> u32 {
        let groups = self.orders[axis].iter().rev().filter_map(|&cell| group_on(cell));
        groups.fold(0, |word, group| word << 2 | u32::from(group))
    }

    /// What `word` becomes when the blank stands on `crossing`, and the tokens are read along its new axis.
    #[inline(always)]
    pub fn turn(&self, word: u32, crossing: Crossing) -> u32 {
        let earlier = word & crossing.old_before;
        let turns = &self.turns[usize::from(crossing.axis & 1)];
        let [a, b, c, d] = ((word ^ earlier) << 2 | earlier).to_le_bytes().map(usize::from);
        let cells = turns[0][a] | turns[1][b] | turns[2][c] | turns[3][d];
        let earlier = cells & crossing.new_before;
        (cells ^ earlier) >> 2 | earlier
    }
}
