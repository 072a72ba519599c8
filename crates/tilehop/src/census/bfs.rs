//! The interface of a census's breadth-first searches, and the plain one against which the others are tested.

use std::ops::Range;

use crate::model::{Colour, Task};
use crate::runtime::{Budget, Limit};
use crate::search::Layered;
use crate::search::textbook::Bfs;

/// A breadth-first search from the goal of a task that starts there.
pub(crate) trait GoalBfs {
    /// Adds a layer, and returns its size. After an error the last finished layer is still there.
    fn step(&mut self, keep: usize, budget: Budget) -> Result<u64, Limit>;
    /// The positions of the last layer, or perhaps no more than the `keep` of its step.
    fn last_layer(&self) -> Box<dyn Iterator<Item = Vec<Colour>> + '_>;
}

pub(super) struct PlainBfs<'a> {
    search: Bfs<'a>,
    /// Where the last layer lies among the positions seen.
    layer: Range<usize>,
}

impl<'a> PlainBfs<'a> {
    /// `task` has a goal that no position reaches.
    pub fn new(task: Task<'a>, budget: Budget) -> Result<Self, Limit> {
        let mut search = Bfs::new(task, budget.memory);
        search.step(budget)?;
        Ok(Self { search, layer: 0..1 })
    }
}

impl GoalBfs for PlainBfs<'_> {
    fn step(&mut self, _: usize, budget: Budget) -> Result<u64, Limit> {
        self.search.step(budget)?;
        self.layer = self.layer.end..self.search.seen().len();
        Ok(self.layer.len() as u64)
    }

    fn last_layer(&self) -> Box<dyn Iterator<Item = Vec<Colour>> + '_> {
        let layer = self.search.seen().take(self.layer.end).skip(self.layer.start);
        Box::new(layer.map(<[Colour]>::to_vec))
    }
}
