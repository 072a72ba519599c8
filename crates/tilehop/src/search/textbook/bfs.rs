//! Breadth-first search. It tries every position one move from the start, then every one two moves from it, and so
//! on. So the first time that it meets the goal, no shorter way exists.
//!
//! Positions are expanded in the order in which they were first seen, so the visited list is also the queue.

use super::visited::{Counts, Textbook, Visited, moves_from};
use crate::model::{Colour, Task};
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::search::{Layered, Step};

pub(crate) struct Bfs<'a> {
    task: Task<'a>,
    visited: Visited,
    /// The number of the position at the front of the queue.
    front: usize,
    /// How many layers are complete. The first is the start alone.
    layers: u64,
    counts: Counts,
}

impl<'a> Bfs<'a> {
    pub fn new(task: Task<'a>, memory: &MemoryBudget) -> Self {
        Self {
            task,
            visited: Visited::new(task.cells(), memory),
            front: 0,
            layers: 0,
            counts: Counts::default(),
        }
    }

    /// Every position seen, in the order of discovery.
    pub fn seen(&self) -> std::slice::Chunks<'_, Colour> {
        self.visited.iter()
    }
}

impl Layered for Bfs<'_> {
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        let task = self.task;
        let end_of_layer = self.visited.len();
        if self.layers == 0 {
            self.visited.add(task.start, None)?;
            if task.is_goal(task.start) {
                return Ok(Step::Found(Vec::new()));
            }
        }
        while self.front < end_of_layer {
            let parent = self.visited.get(self.front).to_vec();
            let mut child = parent.clone();
            self.counts.expanded += 1;
            for step in moves_from(task, &parent) {
                self.counts.generate(task.cells(), budget)?;
                child.swap(step.from(), step.to());
                if self.visited.find(&child).is_none() {
                    let number = self.visited.add(&child, Some((self.front, step)))?;
                    if task.is_goal(&child) {
                        return Ok(Step::Found(self.visited.path_to(number)));
                    }
                }
                child.swap(step.from(), step.to());
            }
            self.front += 1;
        }
        if self.visited.len() == end_of_layer {
            return Ok(Step::Exhausted { positions: end_of_layer as u64, from_start: true });
        }
        self.layers += 1;
        Ok(Step::Deeper)
    }

    fn lower_bound(&self) -> u64 {
        self.layers
    }

    fn nodes(&self) -> u64 {
        self.counts.generated
    }
}

impl Textbook for Bfs<'_> {
    fn counts(&self) -> Counts {
        Counts { stored: self.visited.len() as u64, ..self.counts }
    }
}
