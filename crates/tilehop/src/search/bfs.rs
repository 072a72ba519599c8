//! The interface of breadth-first searches, and the plain one: slow and obvious, to check the others against.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::model::{BLANK, Colour, Move, Task, legal_moves};
use crate::runtime::{Budget, Limit, MemoryBudget, Reservation};

/// The set of seen positions is split, so that growing it never stalls past a time limit.
const SEEN_SHARDS: usize = 64;
/// A hash table's bytes for one position, at worst.
const SLOT_BYTES: usize = 24;

/// What one more step of a breadth-first search has shown.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A shortest solution.
    Found(Vec<Move>),
    /// No solution exists: these are all the positions that can be reached from one end.
    Exhausted { positions: u64, from_start: bool },
    /// Nothing yet.
    Deeper,
}

/// A breadth-first search that can be taken a layer at a time.
pub(crate) trait Layered {
    /// Adds a layer. After an error or a final step the search must not be stepped again.
    fn step(&mut self, budget: Budget) -> Result<Step, Limit>;
    /// No solution is shorter than this.
    fn lower_bound(&self) -> u64;
    /// The positions generated so far.
    fn nodes(&self) -> u64;
}

pub(crate) struct Bfs<'a> {
    task: Task<'a>,
    /// Every position seen, end to end, in the order of discovery.
    positions: Vec<Colour>,
    /// For each position, the one that it came from and the move between.
    parents: Vec<(usize, Move)>,
    seen: Vec<HashTable<usize>>,
    /// The first position of the deepest layer, and its depth.
    layer: usize,
    depth: u64,
    nodes: u64,
    reserved: Reservation,
}

impl<'a> Bfs<'a> {
    pub fn new(task: Task<'a>, memory: &MemoryBudget) -> Self {
        let (seen, reserved) = (vec![HashTable::new(); SEEN_SHARDS], memory.reservation());
        Self { task, positions: vec![], parents: vec![], seen, layer: 0, depth: 0, nodes: 0, reserved }
    }

    /// Records `position` unless it has been seen. Returns whether it is new.
    fn discover(&mut self, position: &[Colour], parent: (usize, Move)) -> Result<bool, Limit> {
        let (cells, hash) = (position.len(), FxBuildHasher.hash_one(position));
        let seen = &mut self.seen[(hash >> 40) as usize % SEEN_SHARDS];
        if seen.find(hash, |&index| self.positions[index * cells..][..cells] == *position).is_some() {
            return Ok(false);
        }
        self.reserved.grow(SLOT_BYTES)?;
        self.reserved.make_room(&mut self.positions, cells)?;
        self.reserved.make_room(&mut self.parents, 1)?;
        self.positions.extend(position);
        let rehash = |&index: &usize| FxBuildHasher.hash_one(&self.positions[index * cells..][..cells]);
        seen.insert_unique(hash, self.parents.len(), rehash);
        self.parents.push(parent);
        Ok(true)
    }

    /// Every position seen, in the order of discovery.
    pub fn seen(&self) -> std::slice::Chunks<'_, Colour> {
        self.positions.chunks(self.task.cells())
    }

    fn path_to_last(&self) -> Vec<Move> {
        let (mut index, mut moves) = (self.parents.len() - 1, Vec::new());
        while index != 0 {
            let (parent, step) = self.parents[index];
            moves.push(step);
            index = parent;
        }
        moves.reverse();
        moves
    }
}

impl Layered for Bfs<'_> {
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        let (task, cells) = (self.task, self.task.cells());
        if self.parents.is_empty() {
            self.discover(task.start, (0, Move::new(0, 0)))?;
            return Ok(if task.is_goal(task.start) { Step::Found(Vec::new()) } else { Step::Deeper });
        }
        let end = self.parents.len();
        for index in self.layer..end {
            let parent = self.positions[index * cells..][..cells].to_vec();
            let (mut child, is_blank) = (parent.clone(), |cell: usize| parent[cell] == BLANK);
            for step in legal_moves(task.graph, (0..cells).filter(|&cell| is_blank(cell)), is_blank) {
                self.nodes += 1;
                if self.nodes.is_multiple_of(1 + 16_384 / cells as u64) {
                    budget.deadline.check()?;
                }
                child.swap(step.from(), step.to());
                if self.discover(&child, (index, step))? && task.is_goal(&child) {
                    return Ok(Step::Found(self.path_to_last()));
                }
                child.swap(step.from(), step.to());
            }
        }
        (self.layer, self.depth) = (end, self.depth + 1);
        Ok(if self.parents.len() == end {
            Step::Exhausted { positions: end as u64, from_start: true }
        } else {
            Step::Deeper
        })
    }

    fn lower_bound(&self) -> u64 {
        if self.parents.is_empty() { 0 } else { self.depth + 1 }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
