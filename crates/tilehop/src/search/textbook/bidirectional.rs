//! Breadth-first search from the start and from the goal, until a position is seen from both. Each side then goes
//! only half as deep, and holds about the square root of the positions.
//!
//! A side expands a whole layer at a time. So when the two first meet, every shorter solution has been ruled out.

use super::visited::{Counts, Textbook, Visited, moves_from};
use crate::model::{Move, Task};
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::search::{Layered, Step};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

pub(crate) struct TwoSidedBfs<'a> {
    task: Task<'a>,
    /// What each side has seen. The backward side stays empty if wildcards allow too many goals to list.
    sides: [Visited; 2],
    /// The number of the position at the front of each side's queue.
    fronts: [usize; 2],
    /// No solution is shorter: it is 1 more than the depths of the two sides together.
    lower_bound: u64,
    counts: Counts,
}

impl<'a> TwoSidedBfs<'a> {
    pub fn new(task: Task<'a>, memory: &MemoryBudget) -> Self {
        let sides = [(); 2].map(|()| Visited::new(task.cells(), memory));
        Self { task, sides, fronts: [0; 2], lower_bound: 0, counts: Counts::default() }
    }

    fn begin(&mut self) -> Result<Step, Limit> {
        self.sides[FORWARD].add(self.task.start, None)?;
        for goal in self.task.goal_positions().unwrap_or_default() {
            self.sides[BACKWARD].add(&goal, None)?;
        }
        Ok(self.solution_through(FORWARD, 0).map_or(Step::Deeper, Step::Found))
    }

    /// Expands the last layer of the side whose queue is shorter.
    fn add_layer(&mut self, budget: Budget) -> Result<Step, Limit> {
        let queued = |side: usize| self.sides[side].len() - self.fronts[side];
        let side = if (1..queued(FORWARD)).contains(&queued(BACKWARD)) { BACKWARD } else { FORWARD };
        let end_of_layer = self.sides[side].len();
        for front in std::mem::replace(&mut self.fronts[side], end_of_layer)..end_of_layer {
            let parent = self.sides[side].get(front).to_vec();
            let mut child = parent.clone();
            self.counts.expanded += 1;
            for step in moves_from(self.task, &parent) {
                self.counts.generate(child.len(), budget)?;
                child.swap(step.from(), step.to());
                if self.sides[side].find(&child).is_none() {
                    let number = self.sides[side].add(&child, Some((front, step)))?;
                    if let Some(moves) = self.solution_through(side, number) {
                        return Ok(Step::Found(moves));
                    }
                }
                child.swap(step.from(), step.to());
            }
        }
        let exhausted = Step::Exhausted { positions: end_of_layer as u64, from_start: side == FORWARD };
        Ok(if self.sides[side].len() == end_of_layer { exhausted } else { Step::Deeper })
    }

    /// The solution through a position of one side, if the other has seen it too.
    fn solution_through(&self, side: usize, number: usize) -> Option<Vec<Move>> {
        let [forward, backward] = &self.sides;
        let position = self.sides[side].get(number);
        if side == FORWARD && self.task.is_goal(position) {
            return Some(forward.path_to(number));
        }
        let there = forward.find(position)?;
        let back = backward.find(position)?;
        let rest = backward.path_to(back).into_iter().rev().map(Move::reversed);
        Some(forward.path_to(there).into_iter().chain(rest).collect())
    }
}

impl Layered for TwoSidedBfs<'_> {
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        let step = if self.lower_bound == 0 { self.begin() } else { self.add_layer(budget) }?;
        self.lower_bound += 1;
        Ok(step)
    }

    fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    fn nodes(&self) -> u64 {
        self.counts.generated
    }
}

impl Textbook for TwoSidedBfs<'_> {
    fn counts(&self) -> Counts {
        Counts { stored: self.sides.iter().map(|side| side.len() as u64).sum(), ..self.counts }
    }
}
