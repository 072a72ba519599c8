//! Searching one stored subtree in lanes. No fringe is kept.

use super::rounds::{Cutoffs, StackSearch, Worker};
use super::tree::LaneTree;
use crate::model::{Move, Task};
use crate::pruning::TablePruner;
use crate::search::heuristics::PatternHeuristic;
use crate::search::ida::engine::{Branch, SubtreeSearcher};
use crate::search::ida::meter::{Halt, Meter};
use crate::search::ida::plain::DepthFirst;

pub(super) struct LaneSubtreeSearcher<'a> {
    tree: &'a LaneTree<'a>,
    /// The plain form finds the root of a subtree.
    plain: DepthFirst<'a, PatternHeuristic<'a>, TablePruner<'a>>,
    worker: Worker<'a>,
    search: StackSearch,
}

impl<'a> LaneSubtreeSearcher<'a> {
    pub fn new(tree: &'a LaneTree<'a>, bound: u64) -> Self {
        let search = StackSearch::new(Cutoffs::of(bound));
        Self { tree, plain: tree.plain.depth_first(bound), worker: Worker::new(&tree.plan), search }
    }
}

impl SubtreeSearcher for LaneSubtreeSearcher<'_> {
    fn branches(&mut self, subtree: &[Move], meter: &Meter) -> Result<Vec<Branch>, Halt> {
        self.plain.branches(subtree, meter)
    }

    fn search(&mut self, subtree: &[Move], meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let plan = &self.tree.plan;
        let plain = &mut self.plain;
        let search = &mut self.search;
        search.deepest = 0;
        if !plain.go_to(subtree)? {
            return Ok(None);
        }
        let task = Task { start: &plain.position, ..self.tree.plain.task };
        let left = search.cutoffs.bound as usize - subtree.len();
        if left == 0 {
            return Ok(task.is_goal(task.start).then(|| subtree.to_vec()));
        }
        let history = plain.history();
        self.worker.start_at(
            &plan.node(task.start, &plain.heuristic.lookups, history, subtree.len() as u32),
            search,
        );
        let trail = self.worker.finish(search, self.tree.plain.budget, meter, |_| ())?;
        Ok(trail.map(|trail| [subtree, &plan.moves_of(&trail, left, history.last.from())].concat()))
    }

    fn deepest(&self) -> u32 {
        self.search.deepest
    }
}
