//! The heuristic for sparse positions. It is the greatest of the tokens' distances added up, the blanks' distances
//! added up, and for each token a bound that knows that it needs a blank ahead of it.
//!
//! Call a cell's distance from that token's goal its *level*. To reach each lower level the token uses a blank there,
//! and leaves it one level up. So that blank must fall two levels before it is of use again, and a level costs three
//! moves. Only a blank's first use can be cheaper.

use super::distances::CellDistances;
use super::sparse::SparsePacking;
use crate::model::{ANY, FAR, Graph};
use crate::runtime::{Budget, Limit, Reservation};

/// The moves for each level: the token's, and two of a blank.
pub(super) const MOVES_PER_LEVEL: u32 = 3;

/// How many of its two moves a blank on level `blank` can save at its first use by a token on level `token`.
#[inline]
pub(super) fn saving(blank: u32, token: u32) -> u32 {
    u32::from(blank <= token) + u32::from(blank < token)
}

pub(super) struct SparseHeuristic<'a> {
    graph: &'a Graph,
    /// The number of slots, which come first, that hold blanks.
    blanks: usize,
    /// For each slot, every cell's distance from the nearest on which that slot's colour may end.
    levels: Vec<Vec<u32>>,
    distances: CellDistances<'a>,
    _reserved: Reservation,
}

impl<'a> SparseHeuristic<'a> {
    pub fn new(packing: &SparsePacking<'a>, budget: Budget<'a>) -> Result<Self, Limit> {
        let (task, mut levels) = (packing.task(), Vec::new());
        let _reserved = budget.memory.reserve(packing.colours.len() * task.cells() * size_of::<u32>())?;
        for alike in packing.colours.chunk_by(|a, b| a == b) {
            let has_spare = task.goal.iter().filter(|&&wants| wants == alike[0]).count() < alike.len();
            let may_end = |&cell: &usize| task.goal[cell] == alike[0] || has_spare && task.goal[cell] == ANY;
            let mut own = task.graph.distances((0..task.cells()).filter(may_end));
            // Where a colour cannot end anywhere there is no solution, and any estimate is admissible.
            own.iter_mut().filter(|level| **level == FAR).for_each(|level| *level = 0);
            levels.extend(std::iter::repeat_n(own, alike.len()));
        }
        let (blanks, distances) = (packing.blanks.end, CellDistances::new(task.graph, budget));
        Ok(Self { graph: task.graph, blanks, levels, distances, _reserved })
    }

    pub fn estimate(&mut self, position: &[u16]) -> Result<u32, Limit> {
        let level = |slot: usize| self.levels[slot][usize::from(position[slot])];
        let (blanks, tokens) = (0..self.blanks, self.blanks..position.len());
        let mut estimate = blanks.map(level).sum::<u32>().max(tokens.clone().map(level).sum());
        if self.blanks > 0 {
            for slot in tokens {
                estimate = estimate.max(self.with_blanks_ahead(position, slot)?);
            }
        }
        Ok(estimate)
    }

    /// The least, over each cell that the token of `slot` may go to first and each blank that may meet it there, of the
    /// moves up to then and of those for the levels that are left.
    fn with_blanks_ahead(&mut self, position: &[u16], slot: usize) -> Result<u32, Limit> {
        let (levels, cell, mut least) = (&self.levels[slot], usize::from(position[slot]), FAR);
        let blanks = position[..self.blanks].iter().map(|&blank| usize::from(blank));
        if levels[cell] == 0 {
            return Ok(0);
        }
        for next in self.graph.neighbours(cell) {
            let (left, distance) = (levels[next], self.distances.to(next)?);
            let savings: u32 = blanks.clone().chain([cell]).map(|blank| saving(levels[blank], left)).sum();
            for blank in blanks.clone() {
                let later = (MOVES_PER_LEVEL * left).saturating_sub(savings - saving(levels[blank], left));
                least = least.min(distance(blank) + 1 + later.max(left));
            }
        }
        Ok(least)
    }
}
