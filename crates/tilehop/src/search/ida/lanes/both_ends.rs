//! An iteration from both ends: BAE* (Sadhukhan) made depth first.
//!
//! A node's *key* is `2 * depth + ahead - behind`, where `ahead` is a sum for the far end and `behind` one for the
//! root. Both ends use the same two sums. Sums are consistent, so the key never falls along a path, and on a solution
//! of `bound` moves a position's two keys add up to `2 * bound`. So for any *split*:
//!
//! 1. the *storing* side searches while the key is below the split, and puts the nodes that first reach it in a filter;
//! 2. the *probing* side searches while the key is at most `2 * bound - split`, and looks its nodes up.
//!
//! If there is a solution, the storing side stores a position of one, since its pruning keeps a shortest path to every
//! position. For the same reason the probing side reaches that position. So a false hit costs only time, and no hit
//! is a proof. Both sides also cut by the bound, with all their sums.

use super::filter::Filter;
use super::meeting::{Meeting, Side};
use super::plan::LanePlan;
use super::rounds::{Cutoffs, StackSearch, Worker};
use super::rows::NodeRows;
use crate::model::{End, Move, Task};
use crate::runtime::Budget;
use crate::runtime::lanes::LaneForm;
use crate::search::ida::forecast::{KeySplit, filter_room};
use crate::search::ida::meter::{Halt, Meter};
use crate::search::ida::subtrees::{self, search_in_parallel};
use crate::tables::TableSet;

/// A filter gets this many bytes for each node that it should hold, where there is room.
const FILTER_BYTES_PER_NODE: f64 = 4.0;
/// Threads take groups of moves with about this many nodes below them.
const SIDE_GROUP_NODES: f64 = 100_000.0;
/// The subtrees of moves differ widely in size, so a group is this many moves from all over the tree.
const MOVES_PER_GROUP: usize = 4;

/// The search from one end.
struct Half<'a> {
    task: Task<'a>,
    plan: LanePlan<'a>,
    root: Vec<u32>,
    /// The root's key, which is its estimate by the first sum.
    root_key: u32,
}

pub(crate) struct BothEnds<'a> {
    /// From the start, and from the goal.
    halves: [Half<'a>; 2],
    budget: Budget<'a>,
}

impl<'a> BothEnds<'a> {
    /// The `tables` are for the search from each end. It is `None` unless there is one blank and they fit lanes.
    pub fn new(
        task: Task<'a>,
        tables: [&'a TableSet; 2],
        form: LaneForm,
        budget: Budget<'a>,
    ) -> Option<Self> {
        let half = |end: End| {
            let (task, ahead, behind) = (end.task(task), tables[end as usize], tables[end.other() as usize]);
            let plan =
                LanePlan::new(ahead, Some(behind), task, form).filter(|_| task.blanks().count() == 1)?;
            let (root, sums) = plan.root(task)?;
            Some(Half { task, plan, root, root_key: sums[0] })
        };
        Some(Self { halves: [half(End::Start)?, half(End::Goal)?], budget })
    }

    /// A solution of `bound` moves, if there is one. None is shorter.
    pub fn iterate(
        &self,
        bound: u64,
        split: KeySplit,
        expected: f64,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let KeySplit { storing, key, stored } = split;
        let bytes = (stored * FILTER_BYTES_PER_NODE).min(filter_room(self.budget.memory));
        let filter = Filter::new(bytes as usize / 8, self.budget.memory)?;
        // The root is never stored, so the split must lie above its key.
        let (bound, split) = (bound as u32, key.max(self.halves[storing as usize].root_key + 1));
        let meeting = |side: Side, last_key: u32| Meeting { side, bound, last_key, filter: filter.words() };
        if let Some(moves) = self.search(storing, meeting(Side::Storing, split - 1), expected, meter)? {
            return Ok(Some(moves));
        }
        self.search(
            storing.other(),
            meeting(Side::Probing, (2 * bound).saturating_sub(split)),
            expected,
            meter,
        )
    }

    /// Searches one side of `expected` nodes, and returns any solution.
    fn search(
        &self,
        end: End,
        meeting: Meeting,
        expected: f64,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let (Half { task, plan, root, .. }, budget) = (&self.halves[end as usize], self.budget);
        let scratch =
            || (Worker::new(plan, Some(meeting)), StackSearch::new(Cutoffs::of(meeting.bound.into())));
        let groups = subtrees::wanted(expected, SIDE_GROUP_NODES, budget.threads).max(1);
        let trail = match split_by_depth(plan, root, scratch(), groups * MOVES_PER_GROUP, meter)? {
            Err(trail) => Some(trail),
            Ok(moves) => {
                search_in_parallel(budget.threads, meter, 0..groups, scratch, |(worker, search), group| {
                    search.start_with(
                        plan,
                        &moves,
                        &Vec::from_iter((group as u32..moves.len() as u32).step_by(groups)),
                    );
                    worker.finish(search, (budget, meter), |_| ())
                })?
            }
        };
        Ok(trail.map(|trail| end.solution(plan.solution(*task, &trail, meeting.bound))))
    }
}

/// The moves at the first depth that has as many as are `wanted`, or else the trail of a goal above it.
fn split_by_depth(
    plan: &LanePlan,
    root: &[u32],
    (mut worker, mut search): (Worker, StackSearch),
    wanted: usize,
    meter: &Meter,
) -> Result<Result<NodeRows, Vec<u32>>, Halt> {
    worker.start_at(root, &mut search);
    let mut moves = NodeRows::of(plan, &search.stack);
    while (1..wanted).contains(&moves.len()) {
        let mut deeper = NodeRows::default();
        for numbers in Vec::from_iter(0..moves.len() as u32).chunks(search.width) {
            search.start_with(plan, &moves, numbers);
            worker.round(std::slice::from_mut(&mut search));
            if let Some(trail) = search.goal.take() {
                return Ok(Err(trail));
            }
            deeper.take_all(&mut NodeRows::of(plan, &search.stack));
        }
        meter.add(std::mem::take(&mut search.nodes))?;
        moves = deeper;
    }
    Ok(Ok(moves))
}
