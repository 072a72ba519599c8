//! A table set and a board's moves as flat arrays, for the hot loop of [`expand`](super::expand).

use std::ops::Range;

use crate::index::MAX_SET_CELLS;
use crate::model::{Move, Task};
use crate::pruning::commuting::{EdgeMove, edge_moves};
use crate::tables::{MAX_SUMS, TableReader, TableSet};

/// A byte for each of the plan's sums, so that one vector instruction updates them all.
pub(super) type SumBytes = [i8; MAX_SUMS];

/// Combines two sets of sums, byte by byte. Unlike `array::map` it is always inlined.
#[inline(always)]
pub(super) fn each(mut a: SumBytes, b: SumBytes, combine: impl Fn(i8, i8) -> i8) -> SumBytes {
    for sum in 0..MAX_SUMS {
        a[sum] = combine(a[sum], b[sum]);
    }
    a
}

/// One lookup of the plan.
#[repr(align(64))]
pub(super) struct FlatLookup<'a> {
    pub reader: TableReader<'a>,
    pub frame: [u8; MAX_SET_CELLS],
    /// Its place in the plan, and in a node's placements.
    pub index: usize,
    /// The set of the sums that it is in, and what a move that costs it 0, 1 or 2 takes from each sum's slack.
    pub sums: u16,
    pub costs: [SumBytes; 4],
}

/// What a move of one colour affects.
#[derive(Clone, Copy, Default)]
pub(super) struct ColourRoute {
    /// 1 for each sum that does not hold the colour, whose slack the move lowers by 1.
    pub idle: SumBytes,
    /// The other sums, and the lookup in which each holds the colour.
    pub sums: u16,
    pub lookups: [u8; MAX_SUMS],
}

pub(super) struct FlatPlan<'a> {
    pub lookups: Vec<FlatLookup<'a>>,
    pub routes: [ColourRoute; MAX_SET_CELLS],
    /// The most tables that one move is looked up in.
    pub max_reads: usize,
    /// With one blank: the automaton's rows, and each cell's neighbours in rows of the same width.
    pub automaton: &'a [u32],
    pub neighbours: Vec<u8>,
    pub width: usize,
    /// With several blanks: every move, and which of them lead into each cell.
    pub edge_moves: Vec<EdgeMove>,
    pub moves_into: Vec<Range<u16>>,
    pub choice_bits: u32,
    pub max_branching: usize,
}

impl<'a> FlatPlan<'a> {
    pub fn new(tables: &'a TableSet, task: Task) -> Self {
        let (plan, graph) = (&tables.plan, task.graph);
        let idle = std::array::from_fn(|sum| i8::from(sum < plan.sums.len()));
        let (mut lookups, mut routes) =
            (Vec::new(), [ColourRoute { idle, ..ColourRoute::default() }; MAX_SET_CELLS]);
        let mut reads = [0; MAX_SET_CELLS];
        for (index, lookup) in plan.lookups.iter().enumerate() {
            let mut table = FlatLookup {
                reader: tables.table(lookup).reader(),
                frame: lookup.frame,
                index,
                costs: Default::default(),
                sums: 0,
            };
            for sum in (0..plan.sums.len()).filter(|&sum| plan.sums[sum].contains(&index)) {
                (table.costs[1][sum], table.costs[2][sum], table.sums) = (1, 2, table.sums | 1 << sum);
                for &colour in &lookup.colours {
                    let route = &mut routes[colour as usize];
                    (route.idle[sum], route.lookups[sum], route.sums) =
                        (0, index as u8, route.sums | 1 << sum);
                }
            }
            lookup.colours.iter().for_each(|&colour| reads[colour as usize] += 1);
            lookups.push(table);
        }
        let (automaton, width) =
            tables.automaton.as_ref().map_or((&[][..], 0), |rows| (rows.slots(), rows.width));
        let neighbour =
            |slot: usize| graph.adjacent(slot / width).get(slot % width).map_or(0, |&cell| cell as u8);
        let choices = if width > 0 { width } else { 2 * graph.edge_count() };
        let max_branching =
            if width > 0 { width } else { choices.min(task.blanks().count() * graph.max_degree()) };
        let (edge_moves, moves_into) = if width > 0 { Default::default() } else { edge_moves(task) };
        Self {
            max_reads: reads.into_iter().max().unwrap_or(0),
            neighbours: (0..graph.cells() * width).map(neighbour).collect(),
            edge_moves,
            moves_into,
            choice_bits: choices.next_power_of_two().ilog2().max(1),
            lookups,
            routes,
            automaton,
            width,
            max_branching,
        }
    }

    /// The move that `choice` stands for, when the last move left a blank on `blank`.
    pub fn chosen(&self, blank: usize, choice: usize) -> Move {
        match self.edge_moves.get(choice) {
            Some(edge) => Move::new(edge.from.into(), edge.to.into()),
            None => Move::new(self.neighbours[blank * self.width + choice].into(), blank),
        }
    }
}
