//! The tree of one task, as the lanes search it.

use super::plan::LanePlan;
use super::rounds::{StackSearch, Worker};
use crate::model::Move;
use crate::pruning::{Pruner, TablePruner};
use crate::search::ida::meter::{Halt, Meter};
use crate::search::ida::patterns::PatternHeuristic;
use crate::search::ida::plain::PlainTree;

/// A fringe always has this much room, which holds the whole fringe of an easy puzzle.
const MIN_FRINGE_BYTES: f64 = 4e6;

pub(crate) struct LaneTree<'a> {
    /// The same tree in the plain form, which follows single paths more cheaply.
    pub(super) plain: PlainTree<'a, PatternHeuristic<'a>, TablePruner<'a>>,
    pub(super) plan: LanePlan<'a>,
    /// Tests lower it, to overflow the fringe on a small board.
    pub(super) min_fringe_bytes: f64,
}

impl<'a> LaneTree<'a> {
    pub(in crate::search::ida) fn new(plain: PlainTree<'a, PatternHeuristic<'a>, TablePruner<'a>>, plan: LanePlan<'a>) -> Self {
        Self { plain, plan, min_fringe_bytes: MIN_FRINGE_BYTES }
    }

    /// The words of the start's node.
    pub(super) fn root(&self) -> Vec<u32> {
        let PlainTree { task, heuristic, pruner, .. } = &self.plain;
        self.plan.node(task.start, &heuristic.lookups, pruner.start(*task), 0)
    }

    /// The moves from the start that a `trail` of `bound` moves holds.
    pub(super) fn solution(&self, trail: &[u32], bound: u64) -> Vec<Move> {
        self.plan.moves_of(trail, bound as usize, self.plain.task.blanks().next().unwrap_or(0))
    }

    /// Runs `search` to its end, and returns the trail of any goal. `between_rounds` may empty its list of cut moves.
    pub(super) fn finish(
        &self,
        worker: &mut Worker,
        search: &mut StackSearch,
        meter: &Meter,
        mut between_rounds: impl FnMut(&mut StackSearch),
    ) -> Result<Option<Vec<u32>>, Halt> {
        // The stacks of all threads take an eighth of the free memory, from 1 MiB to 1 GiB.
        let (budget, width) = (self.plain.budget, search.width);
        let stack_bytes = (budget.memory.free() / 8).clamp(1 << 20, 1 << 30) as usize / budget.threads.count();
        let max_stack = search.stack.len() + stack_bytes / (4 * self.plan.columns(search.cutoffs.bound));
        while !search.is_over() {
            // Taking one move at a time stacks far fewer.
            search.width = if search.stack.len() > max_stack { 1 } else { width };
            worker.round(std::slice::from_mut(search));
            between_rounds(search);
            if search.nodes >= 4 * Meter::STRIDE {
                meter.add(std::mem::take(&mut search.nodes))?;
            }
        }
        search.width = width;
        meter.count(std::mem::take(&mut search.nodes));
        Ok(search.goal.take())
    }
}
