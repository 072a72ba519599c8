//! A heuristic that works each estimate out afresh, by a plain function of the position.

use super::interface::{CellWrite, IncrementalHeuristic, Successor};
use crate::model::{Colour, Move, Task};
use crate::runtime::Limit;

#[derive(Clone)]
pub(crate) struct Afresh<'a, F> {
    task: Task<'a>,
    node_effort: f64,
    estimate_of: F,
    estimate: u64,
}

impl<'a, F: FnMut(&[Colour]) -> u64> Afresh<'a, F> {
    /// One call of `estimate_of` takes about `node_effort` nanoseconds. It must never overestimate.
    ///
    /// A position has `BLANK` among its colours, and the task's goal may have `ANY` too. Neither is a token, so neither may be charged for.
    pub fn new(task: Task<'a>, node_effort: f64, mut estimate_of: F) -> Self {
        let estimate = estimate_of(task.start);
        Self { task, node_effort, estimate_of, estimate }
    }
}

impl<F: FnMut(&[Colour]) -> u64 + Clone + Sync> IncrementalHeuristic for Afresh<'_, F> {
    /// The new estimate.
    type Change = u64;

    fn node_effort(&self) -> f64 {
        self.node_effort
    }

    fn estimate(&self) -> u64 {
        self.estimate
    }

    fn after(&mut self, position: &mut [Colour], next: Move) -> Result<Successor<u64>, Limit> {
        self.task.play(position, next);
        let estimate = (self.estimate_of)(position);
        self.task.play(position, next.reversed());
        Ok(Successor { estimate, change: estimate })
    }

    fn apply(&mut self, estimate: u64) -> u64 {
        std::mem::replace(&mut self.estimate, estimate)
    }

    fn jump(&mut self, position: &[Colour], _: &[CellWrite]) -> Result<(), Limit> {
        self.estimate = (self.estimate_of)(position);
        Ok(())
    }
}
