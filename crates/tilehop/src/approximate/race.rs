//! Whole solutions, one on each thread, from the start and from the goal in turn. Two beams that
//! differ do better than one of twice the width, and need not wait for each other.

use std::sync::Mutex;
use std::time::Duration;

use super::homes::Homes;
use super::pace::Pace;
use super::play::{End, Moves, Play};
use super::score::{Terrain, Weights};
use super::stages;
use crate::model::{Colour, Move, Task};
use crate::runtime::{Budget, lock};

/// A race of less effort than this, in nanoseconds, has one run.
const SHARED_FROM: f64 = 2e6;

pub(super) struct Race<'a> {
    pub task: Task<'a>,
    /// The goal with its open cells filled, and the solution to beat.
    pub goal: &'a [Colour],
    pub best: &'a [Move],
    /// How many races came before.
    pub round: u32,
    /// As for [`Pace::new`]. The runs share the effort.
    pub effort: f64,
    pub expected: f64,
    pub spared: Duration,
}

impl Race<'_> {
    /// A shorter solution, if any run finds one, and the nodes that they took.
    pub fn run(&self, weights: &Weights, budget: Budget) -> (Option<Moves>, u64) {
        let runs = if self.effort < SHARED_FROM { 1 } else { budget.threads.count() as u32 };
        let found = Mutex::new((None::<Moves>, 0));
        let _ = budget.threads.for_each(0..runs, |run| {
            let mut pace =
                Pace::new(budget.deadline, self.effort / f64::from(runs), self.expected, self.spared);
            let solved = self.solve(run, weights, &mut pace, budget).ok();
            let (shortest, nodes) = &mut *lock(&found);
            *nodes += pace.nodes;
            *shortest = shortest.take().into_iter().chain(solved).min_by_key(|moves| moves.list.len());
            budget.deadline.check()
        });
        std::mem::take(&mut *lock(&found))
    }

    fn solve(&self, run: u32, weights: &Weights, pace: &mut Pace, budget: Budget) -> Result<Moves, End> {
        // A goal with open cells is no place to start from.
        let ways = if self.task.is_partial() { 1 } else { 2 };
        let is_backwards = (run + self.round) % ways == 1;
        let (task, goal, homes) = if is_backwards {
            let task = Task { start: self.task.goal, goal: self.task.start, ..self.task };
            (task, task.goal, Homes::after(task, self.best.iter().rev().map(|step| step.reversed())))
        } else {
            (self.task, self.goal, Homes::after(self.task, self.best.iter().copied()))
        };
        let terrain =
            Terrain::new(task, weights, 0.5 + scattered(run / ways) as f32, budget)?.ok_or(End::Stuck)?;
        pace.restart();
        let mut play = Play::new(task, budget);
        play.most_moves = self.best.len() - 1;
        let mut moves = stages::solve(play, goal, homes, &terrain, pace)?;
        if is_backwards {
            moves.list.reverse();
            moves.list.iter_mut().for_each(|step| *step = step.reversed());
        }
        Ok(moves)
    }
}

/// A number from 0 to 1 that is far from those of the counts before it.
pub(super) fn scattered(count: u32) -> f64 {
    (0.5 + f64::from(count) * 0.618_034).fract()
}
