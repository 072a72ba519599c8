//! A* with a visited set, on sparse positions. It runs in slices, so that other methods can take turns with it.
//!
//! A node's *bound* is its depth plus its estimate, or its parent's bound if that is greater. The heuristic need not be
//! consistent: a position that is reached again by fewer moves is opened again.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::estimate::SparseHeuristic;
use super::sparse::SparsePacking;
use crate::model::Move;
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::Step;

/// About what generating one position costs, in nanoseconds. Most of that is waiting for the visited set.
pub(crate) const CHILD_COST: f64 = 100.0;
/// The visited set is this many hash tables, so that no growth of one holds the search up for long.
const VISITED_SHARDS: usize = 64;
/// An entry of those tables takes at most this many bytes, just after its table has doubled.
const VISITED_BYTES: usize = 12;
/// The clock is read after this many positions, which take about half a millisecond.
const CHILDREN_PER_CHECK: u64 = 4096;

struct StoredNode {
    parent: u32,
    depth: u32,
    /// The cells of the move from the parent.
    step: [u16; 2],
}

pub(crate) struct AStar<'a> {
    packing: SparsePacking<'a>,
    heuristic: SparseHeuristic<'a>,
    budget: Budget<'a>,
    nodes: Vec<StoredNode>,
    /// The nodes' positions, one after another.
    positions: Vec<u16>,
    visited: Vec<HashTable<u32>>,
    /// The open nodes with the depths at which they were opened, in a stack for each bound from `bound` up.
    open: VecDeque<Vec<(u32, u32)>>,
    bound: u64,
    /// The least bound among the nodes that were left out for being of no interest.
    least_cut: Option<u64>,
    /// The positions generated so far.
    pub generated: u64,
    reserved: Reservation,
    max_nodes: usize,
}

impl<'a> AStar<'a> {
    /// The task is connected. The search leaves about half of the free memory to others.
    pub fn new(packing: SparsePacking<'a>, budget: Budget<'a>) -> Result<Self, Limit> {
        let (mut heuristic, start) = (SparseHeuristic::new(&packing, budget)?, packing.start());
        let node_bytes = size_of::<(StoredNode, (u32, u32))>() + size_of_val(&start[..]) + VISITED_BYTES;
        let mut search = Self {
            bound: heuristic.estimate(&start)?.into(),
            packing,
            heuristic,
            budget,
            nodes: Vec::new(),
            positions: Vec::new(),
            visited: vec![HashTable::new(); VISITED_SHARDS],
            open: VecDeque::new(),
            least_cut: None,
            generated: 0,
            reserved: budget.memory.reservation(),
            max_nodes: (budget.memory.free() / 2 / node_bytes as u64).min(u32::MAX.into()) as usize,
        };
        search.reach(&start, StoredNode { parent: 0, depth: 0, step: [0; 2] }, search.bound)?;
        Ok(search)
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> u64 {
        let open = Some(self.bound).filter(|_| !self.open.is_empty());
        open.into_iter().chain(self.least_cut).min().unwrap_or(self.bound)
    }

    /// Generates about so many more `positions`, in search of a solution of at most `longest` moves, which never grows
    /// from one call to the next. After an error only the lower bound is of use.
    pub fn extend(&mut self, positions: u64, longest: u64) -> Result<Step, Limit> {
        let (end, slots) = (self.generated.saturating_add(positions), self.packing.colours.len());
        let (mut moves, mut children, mut next_check) =
            (Vec::new(), Vec::new(), self.generated + CHILDREN_PER_CHECK);
        while self.generated < end && self.bound <= longest {
            // 1. Take the newest of the open nodes with the least bound.
            let Some(stack) = self.open.front_mut() else { break };
            let Some((parent, depth)) = stack.pop() else {
                self.open.pop_front();
                self.bound += 1;
                continue;
            };
            let (node, position) =
                (&self.nodes[parent as usize], &self.positions[parent as usize * slots..][..slots]);
            if node.depth < depth {
                continue;
            } else if self.packing.is_goal(position) {
                return Ok(Step::Found(self.moves_to(parent)));
            }

            // 2. Open each child that is of interest, unless it has been reached in as few moves.
            let undoing = Move::new(node.step[1].into(), node.step[0].into());
            children.clear();
            self.packing.expand(position, &mut moves, &mut children);
            for (step, child) in
                moves.drain(..).zip(children.chunks(slots.max(1))).filter(|&(step, _)| step != undoing)
            {
                let bound = self.bound.max(u64::from(depth + 1 + self.heuristic.estimate(child)?));
                self.generated += 1;
                if bound > longest {
                    self.least_cut = Some(self.least_cut.map_or(bound, |least| least.min(bound)));
                } else {
                    let step = [step.from() as u16, step.to() as u16];
                    self.reach(child, StoredNode { parent, depth: depth + 1, step }, bound)?;
                }
            }
            if self.generated >= next_check {
                self.budget.deadline.check()?;
                next_check = self.generated + CHILDREN_PER_CHECK;
            }
        }
        let is_exhausted = self.open.is_empty() && self.least_cut.is_none();
        let positions = self.nodes.len() as u64;
        Ok(if is_exhausted { Step::Exhausted { positions, from_start: true } } else { Step::Deeper })
    }

    fn reach(&mut self, position: &[u16], node: StoredNode, bound: u64) -> Result<(), Limit> {
        let Self { nodes, positions, reserved, .. } = self;
        let (hash, depth) = (FxBuildHasher.hash_one(position), node.depth);
        // The tables themselves use the lowest and the highest bits.
        let visited = &mut self.visited[(hash >> 32) as usize % VISITED_SHARDS];
        let stored = |&index: &u32| &positions[index as usize * position.len()..][..position.len()];
        let index = match visited.find(hash, |index| stored(index) == position) {
            Some(&index) if nodes[index as usize].depth <= depth => return Ok(()),
            Some(&index) => {
                nodes[index as usize] = node;
                index
            }
            None if nodes.len() >= self.max_nodes => return Err(Limit::Memory),
            None => {
                let (index, capacity) = (nodes.len() as u32, visited.capacity());
                let rehash = |index: &u32| FxBuildHasher.hash_one(stored(index));
                if visited.len() == capacity {
                    reserved.grow(capacity * VISITED_BYTES / 2)?;
                    visited.try_reserve(1, rehash).map_err(|_| Limit::Memory)?;
                }
                visited.insert_unique(hash, index, rehash);
                reserved.make_room(nodes, 1)?;
                reserved.make_room(positions, position.len())?;
                nodes.push(node);
                positions.extend_from_slice(position);
                index
            }
        };
        let above = (bound - self.bound) as usize;
        if above >= self.open.len() {
            self.open.resize(above + 1, Vec::new());
        }
        reserved.make_room(&mut self.open[above], 1)?;
        self.open[above].push((index, depth));
        Ok(())
    }

    fn moves_to(&self, index: u32) -> Vec<Move> {
        let ancestors = std::iter::successors(Some(&self.nodes[index as usize]), |node| {
            Some(&self.nodes[node.parent as usize])
        });
        let steps = ancestors.take_while(|node| node.depth > 0).map(|node| node.step);
        let mut moves: Vec<Move> = steps.map(|[from, to]| Move::new(from.into(), to.into())).collect();
        moves.reverse();
        moves
    }
}
