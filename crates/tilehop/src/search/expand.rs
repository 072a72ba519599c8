//! The hot loop: from a batch of nodes to their children that the tables do not cut.
//!
//! One node at a time would wait for memory at every table and mispredict at every cut. So the
//! work is done in passes over the whole batch, each a short loop without branches:
//!
//! 1. List the moves that are not duplicates.
//! 2. For each move, find its entry in one table that holds the moved token, and prefetch it.
//! 3. Read the entries, and drop the moves that are cut. Repeat from 2 with the token's next table,
//!    so that a move that is cut early costs no further reads.
//! 4. Write out a child for each move that is left.

use super::automaton::REFUSED;
use super::kit::Kit;
use crate::model::{BLANK, Task};
use crate::runtime::hardware::prefetch;
use crate::tables::{MOST_CELLS, MOST_PARTS, MOST_SUMS, Placement, Reader, members, set_of};

/// The parents that are expanded together.
pub(super) const BATCH: usize = 32;

/// A byte for each of the plan's sums, so that one vector instruction updates them all.
pub(super) type Sums = [i8; MOST_SUMS];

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

/// One part of the plan.
struct Lane<'a> {
    reader: Reader<'a>,
    frame: [u8; MOST_CELLS],
    /// -1 for each sum that the part is in.
    within: Sums,
}

/// What a move of one colour affects.
#[derive(Clone)]
struct Route {
    /// 1 for each sum that does not hold the colour, which the move costs 1 for nothing.
    idle: Sums,
    lanes: [u8; MOST_PARTS],
    count: u8,
}

/// An edge of a board with several blanks. Moves that share no cell can be made in either order, so
/// only one order is allowed: a move bars the edges numbered up to its own, until a later move
/// touches them. The first 64 edges are tracked.
#[derive(Clone, Copy)]
struct Edge {
    from: u8,
    number: u16,
    own: u64,
    /// The barred edges that a move on this one leaves barred, and those that it adds.
    keeps: u64,
    bars: u64,
}

/// What expanding reads and never changes.
pub(super) struct Rules<'a> {
    lanes: Vec<Lane<'a>>,
    routes: Vec<Route>,
    rounds: usize,
    has_untracked_tokens: bool,
    /// With one blank: the automaton's rows, and each cell's neighbours in rows of the same width.
    automaton: &'a [u32],
    neighbours: Vec<u8>,
    width: usize,
    /// With several blanks: the edges into each cell.
    edges: Vec<Vec<Edge>>,
    pub choice_bits: u32,
    most_moves: usize,
}

impl<'a> Rules<'a> {
    pub fn new(kit: &'a Kit, task: Task) -> Self {
        let (plan, graph) = (&kit.plan, task.graph);
        let lane = |(index, part)| {
            let within = std::array::from_fn(|sum| {
                -i8::from(plan.sums.get(sum).is_some_and(|sum| sum.contains(&index)))
            });
            Lane { reader: kit.table(part).reader(), frame: part.frame, within }
        };
        let lanes: Vec<Lane> = plan.parts.iter().enumerate().map(lane).collect();
        let idle = std::array::from_fn(|sum| i8::from(sum < plan.sums.len()));
        let mut routes = vec![Route { idle, lanes: [0; MOST_PARTS], count: 0 }; task.counts().len()];
        for (index, part) in plan.parts.iter().enumerate() {
            for &colour in &part.colours {
                let route = &mut routes[colour as usize];
                route.idle = std::array::from_fn(|sum| route.idle[sum] & !lanes[index].within[sum]);
                route.lanes[usize::from(route.count)] = index as u8;
                route.count += 1;
            }
        }
        let (automaton, width) =
            kit.automaton.as_ref().map_or((&[][..], 0), |rows| (rows.slots(), rows.width));
        let neighbour =
            |slot: usize| graph.adjacent(slot / width).get(slot % width).map_or(0, |&cell| cell as u8);
        let most_moves = if width > 0 { width } else { graph.edge_count() };
        Self {
            rounds: routes.iter().map(|route| route.count.into()).max().unwrap_or(0),
            has_untracked_tokens: routes[1..].iter().any(|route| route.count == 0),
            neighbours: (0..graph.cells() * width).map(neighbour).collect(),
            edges: if width > 0 { Vec::new() } else { edges(task) },
            choice_bits: most_moves.next_power_of_two().ilog2().max(1),
            lanes,
            routes,
            automaton,
            width,
            most_moves,
        }
    }
}

fn edges(task: Task) -> Vec<Vec<Edge>> {
    let all: Vec<(usize, usize)> = task.graph.edges().collect();
    let touching =
        |cell| set_of((0..all.len().min(64)).filter(|&edge| all[edge].0 == cell || all[edge].1 == cell));
    let touching: Vec<u64> = (0..task.cells()).map(touching).collect();
    let mut edges = vec![Vec::new(); task.cells()];
    for (number, &(a, b)) in all.iter().enumerate() {
        let (own, keeps) = (1u64.unbounded_shl(number as u32), !(touching[a] | touching[b]));
        let edge = |from: usize| Edge {
            from: from as u8,
            number: number as u16,
            own,
            keeps,
            bars: own.wrapping_sub(1) & keeps | own,
        };
        edges[a].push(edge(b));
        edges[b].push(edge(a));
    }
    edges
}

/// A move that has not been cut so far.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Candidate {
    slack: Sums,
    history: u64,
    choice: u16,
    parent: u8,
    from: u8,
    to: u8,
    colour: u8,
}

/// One thread's scratch space.
pub(super) struct Expander<'a, Set> {
    rules: &'a Rules<'a>,
    /// 127 for each sum whose slack at the start does not fit a byte. Such a sum never cuts.
    pub ignored: Sums,
    candidates: Vec<Candidate>,
    /// Each candidate's new placement in each round.
    placements: Vec<Placement<Set>>,
    /// The candidates that have tables left to read, with the entry that each is waiting for.
    pending: Vec<(u32, usize)>,
    survivors: Vec<u32>,
}

impl<'a, Set: Cells> Expander<'a, Set> {
    pub fn new(rules: &'a Rules<'a>) -> Self {
        let most = BATCH * rules.most_moves + 1;
        Self {
            rules,
            ignored: [0; MOST_SUMS],
            candidates: vec![Candidate::default(); most],
            placements: vec![Placement::default(); most * rules.rounds],
            pending: vec![(0, 0); most],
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
        let Rules { lanes, routes, rounds, .. } = self.rules;
        let moves = self.list_moves(parents);
        let (candidates, placements) = (&mut self.candidates[..], &mut self.placements[..]);
        let (pending, survivors) = (&mut self.pending[..], &mut self.survivors[..]);
        let (mut waiting, mut survived) = (0, 0);
        for (candidate, index) in candidates[..moves].iter().zip(0..) {
            pending[waiting].0 = index;
            if self.rules.has_untracked_tokens && routes[usize::from(candidate.colour)].count == 0 {
                survivors[survived] = index;
                survived += usize::from(holds(candidate.slack));
            } else {
                waiting += 1;
            }
        }

        for round in 0..*rounds {
            for (index, entry) in &mut pending[..waiting] {
                let candidate = &candidates[*index as usize];
                let part = usize::from(routes[usize::from(candidate.colour)].lanes[round]);
                let (lane, old) = (&lanes[part], parents[usize::from(candidate.parent)].parts[part]);
                let cell = |cell: u8| usize::from(lane.frame[usize::from(cell) % MOST_CELLS]);
                let new;
                (new, *entry) = lane.reader.step(widen(old), cell(candidate.from), cell(candidate.to));
                lane.reader.prefetch(*entry);
                placements[*index as usize * rounds + round] = narrow(new);
            }
            for at in 0..std::mem::take(&mut waiting) {
                let (index, entry) = pending[at];
                let candidate = &mut candidates[index as usize];
                let route = &routes[usize::from(candidate.colour)];
                let lane = &lanes[usize::from(route.lanes[round])];
                let cost =
                    lane.reader.settle(&mut placements[index as usize * rounds + round].phase, entry) as i8;
                candidate.slack =
                    std::array::from_fn(|sum| candidate.slack[sum].wrapping_sub(cost & lane.within[sum]));
                let (is_uncut, is_last) = (holds(candidate.slack), round + 1 == usize::from(route.count));
                (pending[waiting].0, survivors[survived]) = (index, index);
                waiting += usize::from(is_uncut & !is_last);
                survived += usize::from(is_uncut & is_last);
            }
        }

        let first = children.len();
        children.extend(
            survivors[..survived]
                .iter()
                .map(|&index| parents[usize::from(candidates[index as usize].parent)]),
        );
        for (child, &index) in children[first..].iter_mut().zip(&*survivors) {
            let candidate = &candidates[index as usize];
            let route = &routes[usize::from(candidate.colour)];
            prefetch(self.rules.automaton, (candidate.history as usize).wrapping_mul(self.rules.width));
            for (&part, &new) in
                route.lanes[..route.count.into()].iter().zip(&placements[index as usize * rounds..])
            {
                child.parts[usize::from(part)] = new;
            }
            child.colours[usize::from(candidate.to) % CELLS] = candidate.colour;
            child.colours[usize::from(candidate.from) % CELLS] = BLANK as u8;
            (child.slack, child.history) = (candidate.slack, candidate.history);
            (child.from, child.to, child.moves_left) = (candidate.from, candidate.to, child.moves_left - 1);
            if child.trail.leading_zeros() >= self.rules.choice_bits {
                child.trail = child.trail << self.rules.choice_bits | u64::from(candidate.choice);
            }
        }
        moves as u64
    }

    /// Fills `candidates`, and returns how many there are.
    #[inline(always)]
    fn list_moves<const CELLS: usize, const PARTS: usize>(
        &mut self,
        parents: &[Node<Set, CELLS, PARTS>],
    ) -> usize {
        let (rules, ignored, mut count) = (self.rules, self.ignored, 0);
        for (node, parent) in parents.iter().zip(0..).filter(|(node, _)| node.moves_left > 0) {
            let slack: Sums = std::array::from_fn(|sum| node.slack[sum] | ignored[sum]);
            let mut offer = |from: u8, to: u8, choice: u16, history: u64, is_allowed: bool| {
                let colour = node.colours[usize::from(from) % CELLS];
                let idle = &rules.routes[usize::from(colour)].idle;
                let slack = std::array::from_fn(|sum| slack[sum].wrapping_sub(idle[sum]));
                self.candidates[count] = Candidate { slack, history, choice, parent, from, to, colour };
                count += usize::from(is_allowed & (colour != BLANK as u8));
            };
            if rules.width > 0 {
                let row = &rules.automaton[node.history as usize * rules.width..][..rules.width];
                let neighbours = &rules.neighbours[usize::from(node.from) * rules.width..][..rules.width];
                for ((&state, &from), choice) in row.iter().zip(neighbours).zip(0..) {
                    offer(from, node.from, choice, state.into(), state != REFUSED);
                }
            } else {
                for to in
                    members(set_of((0..rules.edges.len()).filter(|&cell| node.colours[cell] == BLANK as u8)))
                {
                    for edge in &rules.edges[to] {
                        let is_duplicate =
                            (node.history & edge.own != 0) | ((edge.from, to as u8) == (node.to, node.from));
                        offer(
                            edge.from,
                            to as u8,
                            edge.number,
                            node.history & edge.keeps | edge.bars,
                            !is_duplicate,
                        );
                    }
                }
            }
        }
        count
    }
}

#[inline(always)]
fn holds(slack: Sums) -> bool {
    slack.iter().fold(0, |signs, slack| signs | slack) >= 0
}

#[inline(always)]
fn widen<Set: Cells>(Placement { occupied, order, phase }: Placement<Set>) -> Placement {
    Placement { occupied: occupied.into(), order, phase }
}

#[inline(always)]
pub(super) fn narrow<Set: Cells>(Placement { occupied, order, phase }: Placement) -> Placement<Set> {
    Placement { occupied: Set::narrow(occupied), order, phase }
}
