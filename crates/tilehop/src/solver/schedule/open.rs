//! The methods for open boards: which tasks need no search, and what share of the time A* and the groups get.

use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Duration;

use super::estimates::{Action, Estimates, OpenMethod};
use super::improving::improve_before;
use crate::index::MAX_SET_CELLS;
use crate::model::{Colour, Task};
use crate::search::open::{Load, alike};
use crate::solver::costs::*;

/// A method that gives a shortest solution in polynomial time.
pub enum Direct<'a> {
    Alike(Colour),
    Load(Load<'a>),
}

pub fn direct(task: Task<'_>) -> Option<Direct<'_>> {
    let load = || Load::of(task).filter(|load| load.has_one_blank).map(Direct::Load);
    alike::only_colour(task).map(Direct::Alike).or_else(load)
}

/// Whether to construct a solution first, since the time that is `left` may be too short for a direct method.
pub fn constructs_before_direct(task: Task, left: Option<Duration>) -> bool {
    let cost = DIRECT_COST * (task.cells() + task.graph.edge_count()) as f64 * (task.cells() as f64).sqrt();
    left.is_some_and(|left| cost > left.as_nanos() as f64)
}

/// `Break` is the slice, or the improving before it, that is due before an `iteration` of IDA* of this cost.
pub fn slice_before(now: &Estimates, iteration: f64) -> ControlFlow<Action> {
    let Estimates { progress, ida, .. } = now;
    let share = if now.tables.cells > MAX_SET_CELLS { OPEN_SHARE } else { OPEN_SHARE_BESIDE_TABLES };
    let due = if ida.spent + iteration < OPEN_SETUP { 0.0 } else { share * (ida.spent + iteration) };
    // These methods save nothing in a journal, so they leave part of each run to the one that does.
    let time = progress.time.filter(|_| progress.has_journal);
    let due = time.map_or(due, |(elapsed, left)| due.min(OPEN_SHARE_OF_SAVED_RUN * (elapsed + left)));
    let methods = [(progress.groups, OpenMethod::Groups), (progress.astar, OpenMethod::AStar)];
    let behind =
        methods.into_iter().filter_map(|(spent, method)| Some((spent.filter(|&spent| spent < due)?, method)));
    let Some((spent, method)) = behind.min_by(|a, b| a.0.total_cmp(&b.0)) else { return Continue(()) };
    let effort = spent.max(OPEN_SETUP);
    improve_before(progress, effort, true)?;
    Break(Action::Slice { method, effort })
}
