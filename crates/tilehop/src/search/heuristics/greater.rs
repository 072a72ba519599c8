//! A pair of heuristics is a heuristic, whose estimate is the greater of theirs.

use super::interface::{CellWrite, IncrementalHeuristic, Successor};
use crate::model::{Colour, Move};
use crate::runtime::Limit;

impl<A: IncrementalHeuristic, B: IncrementalHeuristic> IncrementalHeuristic for (A, B) {
    type Change = (A::Change, B::Change);

    fn node_effort(&self) -> f64 {
        self.0.node_effort() + self.1.node_effort()
    }

    fn estimate(&self) -> u64 {
        self.0.estimate().max(self.1.estimate())
    }

    fn after(&mut self, position: &mut [Colour], next: Move) -> Result<Successor<Self::Change>, Limit> {
        let first = self.0.after(position, next)?;
        let second = self.1.after(position, next)?;
        Ok(Successor { estimate: first.estimate.max(second.estimate), change: (first.change, second.change) })
    }

    fn apply(&mut self, (first, second): Self::Change) -> Self::Change {
        (self.0.apply(first), self.1.apply(second))
    }

    fn jump(&mut self, position: &[Colour], writes: &[CellWrite]) -> Result<(), Limit> {
        self.0.jump(position, writes)?;
        self.1.jump(position, writes)
    }
}
