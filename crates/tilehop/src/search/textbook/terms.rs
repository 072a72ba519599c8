//! The estimates that add up one term for each token: misplaced tokens, and Manhattan distance. A move changes only the term
//! of the token that moves.

use std::sync::Arc;

use super::homes::{GoalHomes, Homes};
use crate::model::{BLANK, Colour, Move, Task};
use crate::runtime::Limit;
use crate::search::heuristics::{CellWrite, IncrementalHeuristic, Successor};

/// The terms of a board of up to this many cells fit the processor's first cache.
const MAX_TABULATED_CELLS: usize = 64;
/// No schedule plans by the effort of a textbook method's node.
pub(super) const UNPLANNED_EFFORT: f64 = 1.0;

pub(super) trait Terms: Clone + Sync {
    /// What a token of `colour` on `cell` adds to the estimate.
    fn term(&self, colour: Colour, cell: usize) -> u64;

    fn sum(&self, position: &[Colour]) -> u64 {
        position.iter().enumerate().map(|(cell, &colour)| self.term(colour, cell)).sum()
    }
}

/// A token's distance from the nearest cell on which it may end, up to a `most`, times its weight.
#[derive(Clone)]
pub(super) struct DistanceTerms {
    pub goal: Arc<GoalHomes>,
    pub most: u64,
}

impl Terms for DistanceTerms {
    #[inline(always)]
    fn term(&self, colour: Colour, cell: usize) -> u64 {
        let distance = match &self.goal.homes[colour as usize] {
            _ if colour == BLANK => 0,
            Homes::At(home) => self.goal.places[cell].distance(*home).into(),
            Homes::Distances(distances) => distances[cell].into(),
        };
        self.most.min(distance) * self.goal.weights[colour as usize]
    }
}

/// The terms of a small board, worked out beforehand for each colour and cell.
#[derive(Clone)]
pub(super) struct TabulatedTerms(Vec<[u64; MAX_TABULATED_CELLS]>);

impl TabulatedTerms {
    pub fn of(terms: &DistanceTerms, task: Task) -> Option<Self> {
        let term =
            |colour: Colour, cell: usize| if cell < task.cells() { terms.term(colour, cell) } else { 0 };
        let of_colour = |colour: Colour| std::array::from_fn(|cell| term(colour, cell));
        let colours = 0..terms.goal.homes.len() as Colour;
        (task.cells() <= MAX_TABULATED_CELLS).then(|| Self(colours.map(of_colour).collect()))
    }
}

impl Terms for TabulatedTerms {
    #[inline(always)]
    fn term(&self, colour: Colour, cell: usize) -> u64 {
        self.0[colour as usize][cell % MAX_TABULATED_CELLS]
    }
}

#[derive(Clone)]
pub(super) struct TermSum<T> {
    terms: T,
    estimate: u64,
}

impl<T: Terms> TermSum<T> {
    pub fn new(terms: T, position: &[Colour]) -> Self {
        Self { estimate: terms.sum(position), terms }
    }
}

impl<T: Terms> IncrementalHeuristic for TermSum<T> {
    /// The new estimate.
    type Change = u64;

    fn node_effort(&self) -> f64 {
        UNPLANNED_EFFORT
    }

    fn estimate(&self) -> u64 {
        self.estimate
    }

    #[inline(always)]
    fn after(&mut self, position: &mut [Colour], step: Move) -> Result<Successor<u64>, Limit> {
        let colour = position[step.from()];
        let estimate =
            self.estimate + self.terms.term(colour, step.to()) - self.terms.term(colour, step.from());
        Ok(Successor { estimate, change: estimate })
    }

    #[inline(always)]
    fn apply(&mut self, estimate: u64) -> u64 {
        std::mem::replace(&mut self.estimate, estimate)
    }

    fn jump(&mut self, _: &[Colour], writes: &[CellWrite]) -> Result<(), Limit> {
        for write in writes {
            self.estimate += self.terms.term(write.new, write.cell);
            self.estimate -= self.terms.term(write.old, write.cell);
        }
        Ok(())
    }
}
