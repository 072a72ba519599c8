//! What the searches for costs ask of a heuristic, and the one for weights that needs no tables.

use crate::model::{Colour, Cost, Move, Task};
use crate::runtime::{Budget, Limit};
use crate::search::ida::{DistanceHeuristic, IncrementalHeuristic};

/// A lower bound on the cost to the goal, kept up as one position changes. It must never overestimate.
pub(crate) trait CostHeuristic: Sync {
    /// About what one call of [`Self::after`] takes, in nanoseconds.
    fn node_cost(&self) -> f64;
    /// The bound for the present `position`.
    fn estimate(&mut self, position: &[Colour]) -> u64;
    /// The bound after the move `next` from the present `position`, which is left as it was.
    fn after(&mut self, position: &mut [Colour], next: Move) -> Result<u64, Limit>;
    /// Follows a move that is about to be made on `position`.
    fn follow(&mut self, position: &[Colour], next: Move) -> Result<(), Limit>;
    /// Goes from the `present` position to any `other`.
    fn jump(&mut self, present: &[Colour], other: &[Colour]) -> Result<(), Limit>;
}

/// The [`DistanceHeuristic`], with each colour's part times its weight.
#[derive(Clone)]
pub(super) struct WeightedDistance<'a> {
    cost: &'a Cost,
    distances: DistanceHeuristic<'a>,
    estimate: i64,
}

impl<'a> WeightedDistance<'a> {
    /// If a limit stops it, the error has a lower bound.
    pub fn new(task: Task<'a>, budget: Budget<'a>) -> Result<Self, (Limit, u64)> {
        let mut heuristic =
            Self { cost: task.cost, distances: DistanceHeuristic::new(task, budget)?, estimate: 0 };
        heuristic.add_up();
        Ok(heuristic)
    }

    fn add_up(&mut self) {
        let parts = self.distances.parts().zip(0..);
        self.estimate = parts.map(|(part, colour)| part * self.cost.weight(colour) as i64).sum();
    }
}

impl CostHeuristic for WeightedDistance<'_> {
    fn node_cost(&self) -> f64 {
        2.0 * self.distances.node_cost()
    }

    fn estimate(&mut self, _: &[Colour]) -> u64 {
        self.estimate as u64
    }

    #[inline(always)]
    fn after(&mut self, position: &mut [Colour], step: Move) -> Result<u64, Limit> {
        let (_, rise) = self.distances.change(position, step)?;
        Ok((self.estimate + rise * self.cost.weight(position[step.from()]) as i64) as u64)
    }

    #[inline(always)]
    fn follow(&mut self, position: &[Colour], step: Move) -> Result<(), Limit> {
        let (change, rise) = self.distances.change(position, step)?;
        self.distances.apply(change);
        self.estimate += rise * self.cost.weight(position[step.from()]) as i64;
        Ok(())
    }

    fn jump(&mut self, present: &[Colour], other: &[Colour]) -> Result<(), Limit> {
        self.distances.jump(present, other)?;
        self.add_up();
        Ok(())
    }
}
