//! A*. It always expands the position with the least f = g + h, where g is the cost so far and h is the estimate of
//! the cost to come. No estimate is too high, so when the goal is taken from the queue, no cheaper way to it is left.
//!
//! Among positions of equal f the one with the least h goes first, and then the one that was seen first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::visited::{Counts, Parent, Textbook, Visited, moves_from};
use crate::model::{Colour, Task};
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::search::heuristics::{CellWrite, IncrementalHeuristic};
use crate::search::{Layered, Step};

/// The fields are in the order in which they decide what is expanded first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct QueueEntry {
    f: u64,
    h: u64,
    /// The number of its position.
    number: usize,
}

pub(crate) struct PlainAStar<'a, H> {
    task: Task<'a>,
    /// The last position that was expanded, the heuristic there, and how it differs from the one before.
    position: Vec<Colour>,
    heuristic: H,
    writes: Vec<CellWrite>,
    visited: Visited,
    /// The least g that is known for each visited position.
    least: Vec<u64>,
    queue: BinaryHeap<Reverse<QueueEntry>>,
    /// The f that is being expanded. No solution costs less.
    bound: u64,
    counts: Counts,
}

impl<'a, H: IncrementalHeuristic> PlainAStar<'a, H> {
    pub fn new(task: Task<'a>, heuristic: H, memory: &MemoryBudget) -> Result<Self, Limit> {
        let mut search = Self {
            task,
            position: task.start.to_vec(),
            bound: heuristic.estimate(),
            heuristic,
            writes: Vec::new(),
            visited: Visited::new(task.cells(), memory),
            least: Vec::new(),
            queue: BinaryHeap::new(),
            counts: Counts::default(),
        };
        search.reach(task.start, None, 0, search.bound)?;
        Ok(search)
    }

    /// Queues `position`, unless a way to it is known that costs no more. Seeing it is not enough: the first
    /// way that A* finds to a position need not be the cheapest.
    fn reach(&mut self, position: &[Colour], parent: Parent, g: u64, h: u64) -> Result<(), Limit> {
        let number = match self.visited.find(position) {
            Some(number) if self.least[number] <= g => return Ok(()),
            Some(number) => number,
            None => self.visited.add(position, parent)?,
        };
        // A list that grows by doubling may take twice the room of its items.
        self.visited.reserved.grow(2 * size_of::<(QueueEntry, u64)>())?;
        self.least.resize(self.visited.len(), g);
        self.least[number] = g;
        self.visited.parents[number] = parent;
        self.queue.push(Reverse(QueueEntry { f: g + h, h, number }));
        Ok(())
    }

    /// Makes the position of this `number` the present one.
    fn go_to(&mut self, number: usize) -> Result<(), Limit> {
        self.writes.clear();
        for (cell, (own, &new)) in self.position.iter_mut().zip(self.visited.get(number)).enumerate() {
            if *own != new {
                self.writes.push(CellWrite { cell, old: *own, new });
                *own = new;
            }
        }
        self.heuristic.jump(&self.position, &self.writes)
    }

    fn expand(&mut self, number: usize, g: u64, budget: Budget) -> Result<(), Limit> {
        let task = self.task;
        self.go_to(number)?;
        self.counts.expanded += 1;
        let parent = self.position.clone();
        let mut child = parent.clone();
        for next in moves_from(task, &parent).flat_map(|first| task.moves_from_step(first, &parent)) {
            self.counts.generate(child.len(), budget)?;
            let child_g = g + task.cost.weight(parent[next.from()]);
            let child_h = self.heuristic.after(&mut child, next)?.estimate;
            task.play(&mut child, next);
            self.reach(&child, Some((number, next)), child_g, child_h)?;
            task.play(&mut child, next.reversed());
        }
        Ok(())
    }
}

impl<H: IncrementalHeuristic> Layered for PlainAStar<'_, H> {
    /// Expands the positions of one f.
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        while let Some(&Reverse(QueueEntry { f, h, number })) = self.queue.peek() {
            if f > self.bound {
                self.bound = f;
                return Ok(Step::Deeper);
            }
            self.queue.pop();
            let g = f - h;
            if g > self.least[number] {
                // A cheaper way to this position was found after it had been queued.
                continue;
            } else if self.task.is_goal(self.visited.get(number)) {
                let moves = self.visited.path_to(number).into_iter();
                return Ok(Step::Found(moves.flat_map(|made| self.task.steps_of(made)).collect()));
            }
            self.expand(number, g, budget)?;
        }
        Ok(Step::Exhausted { positions: self.visited.len() as u64, from_start: true })
    }

    fn lower_bound(&self) -> u64 {
        self.bound
    }

    fn nodes(&self) -> u64 {
        self.counts.generated
    }
}

impl<H: IncrementalHeuristic> Textbook for PlainAStar<'_, H> {
    fn counts(&self) -> Counts {
        Counts { stored: self.visited.len() as u64, ..self.counts }
    }
}
