//! One pass over a solution, in which beam search solves every window again, on all threads.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::split::WindowSplitter;
use crate::approximate::beam::{Beam, BeamLimits, NodeQuota, Scorer, Targets, Weights};
use crate::model::{Component, Move, Task};
use crate::runtime::{Budget, Limit, lock};

/// See [`BeamLimits::max_stall`]. It is generous, since a search that gives up on a window gains nothing.
const MAX_WINDOW_STALL: usize = 100;

pub struct WindowPass {
    /// The moves in the first window, and in each later one.
    pub first_length: usize,
    pub length: usize,
    /// The effort is in nanoseconds. See [`NodeQuota::new`].
    pub effort_per_move: f64,
    pub margin: Duration,
}

impl WindowPass {
    /// Applies the savings that are found before any limit stops the pass, and returns the nodes that it took.
    pub fn run(&self, task: Task, moves: &mut Vec<Move>, weights: &Weights, budget: Budget) -> u64 {
        let (mut splitter, found) = (WindowSplitter::new(task, moves), Mutex::new((Vec::new(), 0)));
        let lengths = [self.first_length].into_iter().chain(std::iter::repeat(self.length));
        let _ =
            budget.threads.for_each(lengths.map_while(|length| splitter.cut(length)), |(range, window)| {
                let length = range.len() as f64;
                let mut quota =
                    NodeQuota::new(budget.deadline, self.effort_per_move * length, length, self.margin);
                if quota.is_late() {
                    return Err(Limit::Time);
                }
                let shorter = solve_again(&window, &moves[range.clone()], weights, &mut quota, budget);
                let (shortcuts, nodes) = &mut *lock(&found);
                *nodes += quota.nodes;
                shortcuts.extend(shorter?.map(|shorter| (range, shorter)));
                Ok(())
            });
        let (shortcuts, nodes) = std::mem::take(&mut *lock(&found));
        splice(moves, shortcuts);
        nodes
    }
}

/// Looks for a solution of `window` that is shorter than `moves`. Both name cells as the whole task does.
fn solve_again(
    window: &Component,
    moves: &[Move],
    weights: &Weights,
    quota: &mut NodeQuota,
    budget: Budget,
) -> Result<Option<Vec<Move>>, Limit> {
    let task = window.task();
    let Some(scorer) = &Scorer::new(task, weights, 1.0, budget)? else { return Ok(None) };
    let own = |cell: usize| window.cells.partition_point(|&other| other < cell);
    let own_moves = moves.iter().map(|step| Move::new(own(step.from()), own(step.to())));
    let subtask = &Targets::after(task, own_moves).whole_task(task, scorer, budget);
    let max_moves = moves.len().saturating_sub(1 + usize::from(task.parity().is_some()));
    let limits = BeamLimits { before: 0, max_moves, max_stall: MAX_WINDOW_STALL, min_gain: None };
    let path = Beam { subtask, scorer, limits, quota, budget, observer: None }.search()?;
    Ok(path
        .is_solution
        .then(|| path.moves.iter().map(|&step| window.lift_move(subtask.lift(step))).collect()))
}

/// Replaces ranges of `moves` by shorter sequences, in place.
fn splice(moves: &mut Vec<Move>, mut shortcuts: Vec<(Range<usize>, Vec<Move>)>) {
    shortcuts.sort_unstable_by_key(|(range, _)| range.start);
    let (mut read, mut written) = (0, 0);
    for (range, shorter) in shortcuts.into_iter().chain([(moves.len()..moves.len(), Vec::new())]) {
        moves.copy_within(read..range.start, written);
        written += range.start - read;
        moves[written..][..shorter.len()].copy_from_slice(&shorter);
        (read, written) = (range.end, written + shorter.len());
    }
    moves.truncate(written);
}
