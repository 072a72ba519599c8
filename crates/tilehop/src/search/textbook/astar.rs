//! A*. It always expands the position with the least f = g + h, where g is the moves made and h is the estimate of
//! those to come. No estimate is too high, so when the goal is taken from the queue, no shorter way to it is left.
//!
//! Among positions of equal f the one with the least h goes first, and then the one that was seen first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristics::Estimator;
use super::visited::{Counts, Parent, Textbook, Visited, moves_from};
use crate::model::{Colour, Task};
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::search::{Layered, Step};

/// f, h, and the number of a position.
type QueueEntry = Reverse<(u64, u64, usize)>;

pub(crate) struct PlainAStar<'a> {
    task: Task<'a>,
    estimator: Estimator,
    visited: Visited,
    /// The least g that is known for each visited position.
    depths: Vec<u64>,
    queue: BinaryHeap<QueueEntry>,
    /// The f that is being expanded. No solution is shorter.
    bound: u64,
    counts: Counts,
}

impl<'a> PlainAStar<'a> {
    pub fn new(task: Task<'a>, mut estimator: Estimator, memory: &MemoryBudget) -> Result<Self, Limit> {
        let (bound, visited) = (estimator.estimate(task.start), Visited::new(task.cells(), memory));
        let (depths, queue, counts) = Default::default();
        let mut search = Self { task, estimator, visited, depths, queue, bound, counts };
        search.reach(task.start, None, 0, bound)?;
        Ok(search)
    }

    /// Queues `position`, unless a way to it is known that is no longer. Seeing it is not enough: the first
    /// way that A* finds to a position need not be the shortest.
    fn reach(&mut self, position: &[Colour], parent: Parent, g: u64, h: u64) -> Result<(), Limit> {
        let number = match self.visited.find(position) {
            Some(number) if self.depths[number] <= g => return Ok(()),
            Some(number) => number,
            None => self.visited.add(position, parent)?,
        };
        // A list that grows by doubling may take twice the room of its items.
        self.visited.reserved.grow(2 * size_of::<(QueueEntry, u64)>())?;
        self.depths.resize(self.visited.len(), g);
        (self.depths[number], self.visited.parents[number]) = (g, parent);
        self.queue.push(Reverse((g + h, h, number)));
        Ok(())
    }
}

impl Layered for PlainAStar<'_> {
    /// Expands the positions of one f.
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        while let Some(&Reverse((f, h, number))) = self.queue.peek() {
            if f > self.bound {
                self.bound = f;
                return Ok(Step::Deeper);
            }
            self.queue.pop();
            let (g, parent) = (f - h, self.visited.get(number).to_vec());
            if g > self.depths[number] {
                // A shorter way to this position was found after it had been queued.
                continue;
            } else if self.task.is_goal(&parent) {
                return Ok(Step::Found(self.visited.path_to(number)));
            }
            let mut child = parent.clone();
            self.counts.expanded += 1;
            for step in moves_from(self.task, &parent) {
                self.counts.generate(child.len(), budget)?;
                let child_h = self.estimator.after(&parent, h, step);
                child.swap(step.from(), step.to());
                self.reach(&child, Some((number, step)), g + 1, child_h)?;
                child.swap(step.from(), step.to());
            }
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

impl Textbook for PlainAStar<'_> {
    fn counts(&self) -> Counts {
        Counts { stored: self.visited.len() as u64, ..self.counts }
    }
}
