//! The tree of one task, as the lanes search it.

use super::plan::LanePlan;
use crate::pruning::{Pruner, TablePruner};
use crate::search::heuristics::PatternHeuristic;
use crate::search::ida::plain::PlainTree;

/// A fringe always has this much room, which holds the whole fringe of an easy puzzle.
pub(super) const MIN_FRINGE_BYTES: f64 = 4e6;

pub(crate) struct LaneTree<'a> {
    /// The same tree in the plain form, which follows single paths more cheaply.
    pub(super) plain: PlainTree<'a, PatternHeuristic<'a>, TablePruner<'a>>,
    pub(super) plan: LanePlan<'a>,
    /// Tests lower it, to overflow the fringe on a small board.
    pub(super) min_fringe_bytes: f64,
}

impl LaneTree<'_> {
    /// The words of the start's node.
    pub(super) fn root(&self) -> Vec<u32> {
        let PlainTree { task, heuristic, pruner, .. } = &self.plain;
        self.plan.node(task.start, &heuristic.lookups, pruner.start(*task), 0)
    }
}
