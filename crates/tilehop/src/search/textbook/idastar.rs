//! IDA*: depth-first searches that each turn back where f = g + h passes a bound. The first bound is the start's
//! estimate, and each later one is the least f that passed the last. So the first solution found is a shortest one.
//!
//! It keeps only one position, which it changes in place, and the path to it. With no visited set it meets
//! positions many times, and avoids only taking the last move back.

use super::heuristics::Estimator;
use super::visited::{Counts, Textbook};
use crate::model::{BLANK, Colour, Move, Task};
use crate::runtime::{Budget, Limit};
use crate::search::{Layered, Step};

pub(crate) struct PlainIdaStar<'a> {
    task: Task<'a>,
    estimator: Estimator,
    bound: u64,
    counts: Counts,
}

/// A position that is changed in place, and the moves that have led to it.
struct Walker {
    position: Vec<Colour>,
    blanks: Vec<usize>,
    path: Vec<Move>,
}

impl Walker {
    #[inline]
    fn slide(&mut self, step: Move) {
        self.position.swap(step.from(), step.to());
        self.blanks
            .iter_mut()
            .filter(|blank| **blank == step.to())
            .take(1)
            .for_each(|blank| *blank = step.from());
    }
}

impl<'a> PlainIdaStar<'a> {
    pub fn new(task: Task<'a>, mut estimator: Estimator) -> Self {
        Self { task, bound: estimator.estimate(task.start), estimator, counts: Counts::default() }
    }
}

impl Layered for PlainIdaStar<'_> {
    /// One depth-first search. A solution can be too long for recursion, so the moves still to be tried wait on a
    /// stack, each with the g before it and the h after it.
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        let (task, mut next_bound, mut reserved) = (self.task, u64::MAX, budget.memory.reservation());
        let mut here =
            Walker { position: task.start.to_vec(), blanks: task.blanks().collect(), path: Vec::new() };
        let expanded_before = self.counts.expanded;
        let (mut h, mut stack) = (self.estimator.estimate(task.start), Vec::new());
        loop {
            let (g, back) = (here.path.len(), here.path.last().map(|last| last.reversed()));
            self.counts.stored = self.counts.stored.max(g as u64 + 1);
            if h == 0 && task.is_goal(&here.position) {
                return Ok(Step::Found(here.path));
            }
            self.counts.expanded += 1;
            // The moves are stacked last first, so that they are made in their order.
            for &blank in here.blanks.iter().rev() {
                for &cell in task.graph.adjacent(blank).iter().rev() {
                    let step = Move::new(cell.into(), blank);
                    if Some(step) == back || here.position[step.from()] == BLANK {
                        continue;
                    }
                    self.counts.generate(task.cells(), budget)?;
                    let child_h = self.estimator.after(&here.position, h, step);
                    let f = g as u64 + 1 + child_h;
                    if f <= self.bound {
                        reserved.make_room(&mut stack, 1)?;
                        stack.push((g, step, child_h));
                    } else {
                        next_bound = next_bound.min(f);
                    }
                }
            }
            let Some((g, step, child_h)) = stack.pop() else { break };
            while here.path.len() > g
                && let Some(last) = here.path.pop()
            {
                here.slide(last.reversed());
            }
            here.slide(step);
            here.path.push(step);
            h = child_h;
        }
        if next_bound == u64::MAX {
            // No move was cut, so every path has come to a dead end, and each position was met once.
            return Ok(Step::Exhausted {
                positions: self.counts.expanded - expanded_before,
                from_start: true,
            });
        }
        self.bound = next_bound;
        Ok(Step::Deeper)
    }

    fn lower_bound(&self) -> u64 {
        self.bound
    }

    fn nodes(&self) -> u64 {
        self.counts.generated
    }
}

impl Textbook for PlainIdaStar<'_> {
    fn counts(&self) -> Counts {
        self.counts
    }
}
