//! The plain breadth-first search as a sweep, for comparison.

use std::ops::Range;

use super::Sweep;
use crate::model::{Colour, Task};
use crate::runtime::{Budget, Limit};
use crate::search::Layered;
use crate::search::bfs::Bfs;

pub(super) struct Plain<'a> {
    search: Bfs<'a>,
    /// The last layer, among the positions seen.
    layer: Range<usize>,
}

impl<'a> Plain<'a> {
    /// `task` has a goal that no position reaches.
    pub fn new(task: Task<'a>, budget: Budget) -> Result<Self, Limit> {
        let mut search = Bfs::new(task, budget.memory);
        search.step(budget)?;
        Ok(Self { search, layer: 0..1 })
    }
}

impl Sweep for Plain<'_> {
    fn step(&mut self, _: usize, budget: Budget) -> Result<u64, Limit> {
        self.search.step(budget)?;
        self.layer = self.layer.end..self.search.seen().len();
        Ok(self.layer.len() as u64)
    }

    fn last_layer(&self, most: usize) -> Vec<Vec<Colour>> {
        self.search
            .seen()
            .take(self.layer.end)
            .skip(self.layer.start)
            .take(most)
            .map(<[Colour]>::to_vec)
            .collect()
    }
}
