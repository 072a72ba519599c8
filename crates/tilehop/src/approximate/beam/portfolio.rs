//! A portfolio of whole solutions, one on each thread, from the start and from the goal in turn. Two beams that
//! differ do better than one of twice the width, and need not wait for each other.

use std::sync::Mutex;
use std::time::Duration;

use super::quota::NodeQuota;
use super::score::{ScoreWeights, Scorer};
use super::stages::Stages;
use super::targets::Targets;
use crate::approximate::construct::construct;
use crate::approximate::state::{ReservedMoves, SolveState, Stop, inverse, steps_to_beat};
use crate::model::{Colour, Move, Task};
use crate::runtime::{Budget, lock};
use crate::tables::AdditiveTables;

/// With less effort than this there is only one run, since threads would not repay their start.
const MIN_PORTFOLIO_EFFORT: f64 = 2e6;
/// The runs' emphasis on remote targets ranges from this to one more, around the 1 at which the weights are fitted.
const MIN_EMPHASIS: f32 = 0.5;

pub struct Portfolio<'a> {
    pub task: Task<'a>,
    pub weights: &'a ScoreWeights,
    /// Those of the goal, for the runs from the start.
    pub tables: Option<&'a AdditiveTables>,
    pub budget: Budget<'a>,
    /// The goal with its wildcards filled.
    pub goal: &'a [Colour],
    /// How many portfolios came before.
    pub round: u32,
    /// These are as for [`NodeQuota::new`]. The runs share the effort.
    pub effort: f64,
    pub expected: f64,
    pub margin: Duration,
}

impl Portfolio<'_> {
    /// The cheapest solution of the runs that might beat the `best`, and the nodes that all of them took.
    pub fn run(&self, best: &[Move]) -> (Option<ReservedMoves>, u64) {
        let budget = self.budget;
        let runs = if self.effort < MIN_PORTFOLIO_EFFORT { 1 } else { budget.threads.count() as u32 };
        let effort = self.effort / f64::from(runs);
        let found = Mutex::new((None::<ReservedMoves>, 0));
        let _ = budget.threads.for_each(0..runs, |run| {
            let mut quota = NodeQuota::new(budget.deadline, effort, self.expected, self.margin);
            let solved = self.solve(run, best, &mut quota).ok();
            let (shortest, nodes) = &mut *lock(&found);
            *nodes += quota.nodes;
            *shortest =
                shortest.take().into_iter().chain(solved).min_by_key(|moves| self.task.cost_of(&moves.list));
            budget.deadline.check()
        });
        std::mem::take(&mut *lock(&found))
    }

    fn solve(&self, run: u32, best: &[Move], quota: &mut NodeQuota) -> Result<ReservedMoves, Stop> {
        // A search cannot start from a goal with wildcards.
        let directions = if self.task.is_partial() { 1 } else { 2 };
        let is_backwards = (run + self.round) % directions == 1;
        let (task, goal, targets) = if is_backwards {
            let task = Task { start: self.task.goal, goal: self.task.start, ..self.task };
            (task, task.goal, Targets::after(task, inverse(best)))
        } else {
            (self.task, self.goal, Targets::after(self.task, best.iter().copied()))
        };
        let emphasis = MIN_EMPHASIS + low_discrepancy(run / directions) as f32;
        let scorer = if is_backwards && targets.keep_neighbours(task) {
            Scorer::cohesive(task, self.weights, self.budget)?
        } else {
            Scorer::new(task, self.weights, emphasis, self.budget)?
        };
        let scorer = scorer.ok_or(Stop::Stuck)?;
        quota.restart();
        let mut state = SolveState::new(task, self.budget);
        state.max_moves = steps_to_beat(task, best.len()).min(state.max_moves);
        let tables = self.tables.filter(|_| !is_backwards);
        let mut stages = Stages::new(task.graph, targets, &scorer, tables, quota);
        let mut moves = construct(state, goal, &mut |state| stages.run(state))?;
        if is_backwards {
            moves.list.reverse();
            for step in moves.list.iter_mut() {
                *step = step.reversed();
            }
        }
        Ok(moves)
    }
}

/// Returns a term of the golden-ratio sequence: a number from 0 to 1 that is far from the terms before it.
pub fn low_discrepancy(index: u32) -> f64 {
    (0.5 + f64::from(index) * 0.618_034).fract()
}
