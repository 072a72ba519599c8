//! A kit's plan and a board's moves, laid out for the hot loop of [`expand`](super::expand).

use std::ops::Range;

use super::kit::Kit;
use crate::model::{Move, Task};
use crate::tables::{MOST_CELLS, MOST_SUMS, Reader, set_of};

/// A byte for each of the plan's sums, so that one vector instruction updates them all.
pub(super) type Sums = [i8; MOST_SUMS];

/// Combines two sets of sums, byte by byte. Unlike `array::map` it is always inlined.
#[inline(always)]
pub(super) fn each(mut a: Sums, b: Sums, combine: impl Fn(i8, i8) -> i8) -> Sums {
    for sum in 0..MOST_SUMS {
        a[sum] = combine(a[sum], b[sum]);
    }
    a
}

/// One part of the plan.
#[repr(align(64))]
pub(super) struct Lane<'a> {
    pub reader: Reader<'a>,
    pub frame: [u8; MOST_CELLS],
    pub part: usize,
    /// The set of the sums that the part is in, and what each cost of a move takes from every sum.
    pub sums: u16,
    pub costs: [Sums; 4],
}

/// What a move of one colour affects.
#[derive(Clone, Copy, Default)]
pub(super) struct Route {
    /// 1 for each sum that does not hold the colour, which the move costs 1 for nothing.
    pub idle: Sums,
    /// The other sums, and the lane in which each holds the colour.
    pub sums: u16,
    pub lanes: [u8; MOST_SUMS],
}

/// One way along an edge of a board with several blanks. Moves that share no cell can be made in either order, so
/// only one order is allowed: a move bars the edges numbered up to its own, until a later move
/// touches them. The first 64 edges are tracked.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: u8,
    pub to: u8,
    pub own: u64,
    /// The barred edges that a move on this one leaves barred, and those that it adds.
    pub keeps: u64,
    pub bars: u64,
}

pub(super) struct Rules<'a> {
    pub lanes: Vec<Lane<'a>>,
    pub routes: [Route; MOST_CELLS],
    /// The most tables that one move is looked up in.
    pub most_lookups: usize,
    /// With one blank: the automaton's rows, and each cell's neighbours in rows of the same width.
    pub automaton: &'a [u32],
    pub neighbours: Vec<u8>,
    pub width: usize,
    /// With several blanks: every move, and which of them lead into each cell.
    pub arcs: Vec<Arc>,
    pub arcs_into: Vec<Range<u16>>,
    pub choice_bits: u32,
    pub most_moves: usize,
}

impl<'a> Rules<'a> {
    pub fn new(kit: &'a Kit, task: Task) -> Self {
        let (plan, graph) = (&kit.plan, task.graph);
        let idle = std::array::from_fn(|sum| i8::from(sum < plan.sums.len()));
        let (mut lanes, mut routes) = (Vec::new(), [Route { idle, ..Route::default() }; MOST_CELLS]);
        let mut lookups = [0; MOST_CELLS];
        for (index, part) in plan.parts.iter().enumerate() {
            let mut lane = Lane {
                reader: kit.table(part).reader(),
                frame: part.frame,
                part: index,
                costs: Default::default(),
                sums: 0,
            };
            for sum in (0..plan.sums.len()).filter(|&sum| plan.sums[sum].contains(&index)) {
                (lane.costs[1][sum], lane.costs[2][sum], lane.sums) = (1, 2, lane.sums | 1 << sum);
                for &colour in &part.colours {
                    let route = &mut routes[colour as usize];
                    (route.idle[sum], route.lanes[sum], route.sums) = (0, index as u8, route.sums | 1 << sum);
                }
            }
            part.colours.iter().for_each(|&colour| lookups[colour as usize] += 1);
            lanes.push(lane);
        }
        let (automaton, width) =
            kit.automaton.as_ref().map_or((&[][..], 0), |rows| (rows.slots(), rows.width));
        let neighbour =
            |slot: usize| graph.adjacent(slot / width).get(slot % width).map_or(0, |&cell| cell as u8);
        let choices = if width > 0 { width } else { 2 * graph.edge_count() };
        let most_moves =
            if width > 0 { width } else { choices.min(task.blanks().count() * graph.max_degree()) };
        let (arcs, arcs_into) = if width > 0 { Default::default() } else { arcs(task) };
        Self {
            most_lookups: lookups.into_iter().max().unwrap_or(0),
            neighbours: (0..graph.cells() * width).map(neighbour).collect(),
            arcs,
            arcs_into,
            choice_bits: choices.next_power_of_two().ilog2().max(1),
            lanes,
            routes,
            automaton,
            width,
            most_moves,
        }
    }

    /// The move that `choice` stands for, when the last move left a blank on `blank`.
    pub fn chosen(&self, blank: usize, choice: usize) -> Move {
        match self.arcs.get(choice) {
            Some(arc) => Move::new(arc.from.into(), arc.to.into()),
            None => Move::new(self.neighbours[blank * self.width + choice].into(), blank),
        }
    }
}

fn arcs(task: Task) -> (Vec<Arc>, Vec<Range<u16>>) {
    let edges: Vec<(usize, usize)> = task.graph.edges().collect();
    let touching = |cell| {
        set_of((0..edges.len().min(64)).filter(|&edge| edges[edge].0 == cell || edges[edge].1 == cell))
    };
    let touching: Vec<u64> = (0..task.cells()).map(touching).collect();
    let (mut arcs, mut arcs_into) = (Vec::new(), Vec::new());
    for to in 0..task.cells() {
        let first = arcs.len() as u16;
        arcs.extend(task.graph.neighbours(to).map(|from| {
            let number = edges.partition_point(|&edge| edge < (from.min(to), from.max(to)));
            let (own, keeps) = (1u64.unbounded_shl(number as u32), !(touching[from] | touching[to]));
            Arc { from: from as u8, to: to as u8, own, keeps, bars: own.wrapping_sub(1) & keeps | own }
        }));
        arcs_into.push(first..arcs.len() as u16);
    }
    (arcs, arcs_into)
}
