//! The loop of A*. It runs in slices, so that other methods can take turns with it.
//!
//! A node's *bound* is its cost so far plus its estimate, or its parent's bound if that is greater. The heuristic need not be
//! consistent: a position that is reached again more cheaply is queued again.

use std::collections::BTreeMap;

use super::packing::SparsePacking;
use super::reached::{Reached, Way, WaySlot};
use crate::model::{Colour, Move};
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::Step;
use crate::search::heuristics::{CellWrite, IncrementalHeuristic};

/// The effort of one node apart from its estimate, most of which is waiting for the set of positions; and what each slot
/// adds to that.
const STORED_NODE_EFFORT: f64 = 60.0;
const STORED_SLOT_EFFORT: f64 = 2.0;
/// The clock is read after this much effort.
const EFFORT_PER_CLOCK_READ: f64 = 4e5;
/// About what a bound takes in the queue, apart from its nodes.
const BYTES_PER_QUEUED_BOUND: usize = 64;

/// A* with whichever heuristic.
pub(crate) trait BestFirst {
    /// Goes on for about `effort`, in search of a solution that costs at most `most`, which never grows from one call to
    /// the next. After an error only the lower bound is of use.
    fn extend(&mut self, effort: f64, most: u64) -> Result<Step, Limit>;
    /// No solution costs less.
    fn lower_bound(&self) -> u64;
    /// The positions generated so far.
    fn nodes(&self) -> u64;
    fn node_effort(&self) -> f64;
}

/// A position, and its parent when it was queued. If it has another by now, it has been queued again since.
#[derive(Clone, Copy)]
struct QueuedNode {
    number: u32,
    parent: u32,
}

pub(super) struct AStar<'a, H> {
    packing: SparsePacking<'a>,
    budget: Budget<'a>,
    reached: Reached,
    /// A stack of nodes for each bound.
    queue: BTreeMap<u64, Vec<QueuedNode>>,
    /// The bound of the last node that was taken from the queue.
    bound: u64,
    /// The least bound among the nodes that were left out for being of no interest.
    least_cut: Option<u64>,
    /// The last node that was expanded, packed and unpacked, and the heuristic there.
    packed: Vec<u16>,
    position: Vec<Colour>,
    heuristic: H,
    /// Scratch space for one expansion.
    writes: Vec<CellWrite>,
    moves: Vec<Move>,
    child: Vec<u16>,
    nodes: u64,
    /// The nodes that are left until the clock is read.
    until_check: u64,
    reserved: Reservation,
}

impl<'a, H: IncrementalHeuristic> AStar<'a, H> {
    pub fn new(packing: SparsePacking<'a>, heuristic: H, budget: Budget<'a>) -> Result<Self, Limit> {
        let packed = packing.start();
        let mut search = Self {
            budget,
            reached: Reached::new(packing.slot_count(), budget.memory),
            queue: BTreeMap::new(),
            bound: heuristic.estimate(),
            least_cut: None,
            child: packed.clone(),
            packed,
            position: packing.task.start.to_vec(),
            heuristic,
            packing,
            writes: Vec::new(),
            moves: Vec::new(),
            nodes: 0,
            until_check: 0,
            reserved: budget.memory.reservation(),
        };
        search.until_check = search.nodes_per_check();
        if let Some(slot) = search.reached.slot_for(&search.child, 0) {
            search.queue_child(slot, Way::AT_START, search.bound)?;
        }
        Ok(search)
    }

    fn nodes_per_check(&self) -> u64 {
        (EFFORT_PER_CLOCK_READ / self.node_effort()).ceil() as u64
    }

    /// Takes the newest of the nodes with the least bound, unless that is above `most`.
    fn next_node(&mut self, most: u64) -> Option<u32> {
        loop {
            let mut first = self.queue.first_entry()?;
            self.bound = *first.key();
            if self.bound > most {
                return None;
            }
            match first.get_mut().pop() {
                Some(node) if self.reached.way(node.number).parent == node.parent => {
                    return Some(node.number);
                }
                Some(_) => {}
                None => drop(first.remove()),
            }
        }
    }

    /// Queues each child of a node, unless its bound is above `most` or it has been reached as cheaply.
    fn expand(&mut self, parent: u32, most: u64) -> Result<(), Limit> {
        let cost = self.packing.task.cost;
        let way = self.reached.way(parent);
        self.go_to(parent)?;
        self.moves.clear();
        self.packing.list_moves(&self.packed, &self.position, &mut self.moves);
        for index in 0..self.moves.len() {
            let next = self.moves[index];
            if way.last_move().is_some_and(|last| cost.merges(last, next)) {
                continue;
            }
            let spent = way.cost + cost.weight(self.position[next.from()]);
            self.child.copy_from_slice(&self.packed);
            self.packing.play(&mut self.child, &self.position, next);
            // Most children have been reached before, and need no estimate.
            if let Some(slot) = self.reached.slot_for(&self.child, spent) {
                let estimate = self.heuristic.after(&mut self.position, next)?.estimate;
                let bound = self.bound.max(spent + estimate);
                if bound > most {
                    self.least_cut = Some(self.least_cut.map_or(bound, |least| least.min(bound)));
                } else {
                    self.queue_child(slot, Way::new(spent, parent, next), bound)?;
                }
            }
            self.count_node()?;
        }
        Ok(())
    }

    fn go_to(&mut self, number: u32) -> Result<(), Limit> {
        let packed = self.reached.position(number);
        self.writes.clear();
        self.packing.unpack(&self.packed, packed, &mut self.position, &mut self.writes);
        self.packed.copy_from_slice(packed);
        self.heuristic.jump(&self.position, &self.writes)
    }

    fn queue_child(&mut self, slot: WaySlot, way: Way, bound: u64) -> Result<(), Limit> {
        let number = self.reached.keep(slot, &self.child, way)?;
        let stack = self.queue.entry(bound).or_default();
        if stack.capacity() == 0 {
            self.reserved.grow(BYTES_PER_QUEUED_BOUND)?;
        }
        self.reserved.make_room(stack, 1)?;
        stack.push(QueuedNode { number, parent: way.parent });
        Ok(())
    }

    fn count_node(&mut self) -> Result<(), Limit> {
        self.nodes += 1;
        self.until_check -= 1;
        if self.until_check == 0 {
            self.until_check = self.nodes_per_check();
            self.budget.deadline.check()?;
        }
        Ok(())
    }
}

impl<H: IncrementalHeuristic> BestFirst for AStar<'_, H> {
    fn extend(&mut self, effort: f64, most: u64) -> Result<Step, Limit> {
        let last = self.nodes.saturating_add((effort / self.node_effort()) as u64);
        while self.nodes <= last
            && let Some(number) = self.next_node(most)
        {
            if self.packing.is_goal(self.reached.position(number)) {
                let task = self.packing.task;
                let moves = self.reached.moves_to(number);
                return Ok(Step::Found(moves.into_iter().flat_map(|made| task.steps_of(made)).collect()));
            }
            self.expand(number, most)?;
        }
        if self.queue.is_empty() && self.least_cut.is_none() {
            return Ok(Step::Exhausted { positions: self.reached.len() as u64, from_start: true });
        }
        Ok(Step::Deeper)
    }

    fn lower_bound(&self) -> u64 {
        let queued = (!self.queue.is_empty()).then_some(self.bound);
        queued.into_iter().chain(self.least_cut).min().unwrap_or(self.bound)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn node_effort(&self) -> f64 {
        STORED_NODE_EFFORT + STORED_SLOT_EFFORT * self.packed.len() as f64 + self.heuristic.node_effort()
    }
}
