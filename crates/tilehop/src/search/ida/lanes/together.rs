//! Several easy tasks of one board and goal, searched together.
//!
//! A narrow search finds a solution in fewer nodes than a wide one, since it keeps closer to the order of its fringe.
//! But alone it leaves lanes idle, and its reads do not overlap. So here each task has a narrow search, and a round
//! takes moves from all of them. Each keeps its whole fringe. A task whose fringe outgrows its room is given up.

use super::fringe::by_depth;
use super::plan::LanePlan;
use super::rounds::{Cutoffs, FULL_WIDTH, StackSearch, Worker};
use crate::model::{Move, Task};
use crate::runtime::Budget;
use crate::runtime::lanes::{LaneForm, MAX_LANES};
use crate::tables::TableSet;

/// At most this many tasks are under way. Their stacks stay in the second-level cache.
const MAX_TASKS_UNDER_WAY: usize = 24;
/// A search is one move wider for each this many nodes that it has had, so its width wastes a small share of them.
const NODES_PER_WIDTH: u64 = 512;
/// The room for one task's fringe. A task with a larger one fills the lanes by itself.
const MAX_TASK_FRINGE_BYTES: usize = 2 << 20;

/// What became of one task.
#[derive(Clone, Default)]
pub(crate) struct Attempt {
    /// A shortest solution, unless the task was given up.
    pub moves: Option<Vec<Move>>,
    pub nodes: u64,
}

/// Searches solvable `tasks` with the `tables` of their goal, until the deadline. Returns each one's attempt and the
/// cost of a node, or `None` if the tables do not fit lanes or the fringes do not fit the memory.
pub(crate) fn search_together(tasks: &[Task], tables: &TableSet, form: LaneForm, budget: Budget) -> Option<(Vec<Attempt>, f64)> {
    let plan = &LanePlan::new(tables, None, *tasks.first()?, form)?;
    // A fringe and a stack grow by doubling, so each task may hold four times its room.
    let room = MAX_TASK_FRINGE_BYTES.min(budget.memory.free() as usize / (16 * MAX_TASKS_UNDER_WAY));
    let _reserved = budget.memory.reserve(4 * room * MAX_TASKS_UNDER_WAY).ok()?;
    let (mut worker, mut attempts) = (Worker::new(plan, None), vec![Attempt::default(); tasks.len()]);
    // The searches under way and the numbers of their tasks, and the searches whose arrays can be used again.
    let (mut searches, mut numbers, mut spare) = (Vec::<StackSearch>::new(), Vec::new(), Vec::new());
    let mut waiting = tasks.iter().enumerate();
    while budget.deadline.check().is_ok() {
        let moves: usize = searches.iter().map(|search| search.width.min(search.stack.len())).sum();
        if moves < crate::knob("TW", FULL_WIDTH as f64) as usize
            && searches.len() < MAX_TASKS_UNDER_WAY
            && let Some((number, &task)) = waiting.next()
        {
            let mut search = spare.pop().unwrap_or_else(|| StackSearch::new(Cutoffs::of(0)));
            if begin(plan, task, &mut worker, &mut search).is_some() {
                searches.push(search);
                numbers.push(number);
            }
            continue;
        } else if searches.is_empty() {
            break;
        }
        // Once no task is waiting, those that are left share the whole width.
        let least_width = if waiting.len() == 0 { FULL_WIDTH / 2 / searches.len() } else { 0 };
        worker.round(&mut searches);
        for at in (0..searches.len()).rev() {
            let (search, task) = (&mut searches[at], tasks[numbers[at]]);
            let width = (search.nodes / crate::knob("NW", NODES_PER_WIDTH as f64) as u64) as usize;
            search.width = (width.max(least_width) / MAX_LANES * MAX_LANES).clamp(crate::knob("MW", 16.0) as usize, FULL_WIDTH);
            if 4 * search.cut.len() * search.cut.columns() > room {
                search.cutoffs.fringe_depth = u32::MAX;
            }
            if search.is_over() && !deepen(plan, task, search) {
                let moves = search.goal.take().map(|trail| plan.solution(task, &trail, search.cutoffs.bound));
                attempts[numbers.swap_remove(at)] = Attempt { moves, nodes: search.nodes };
                spare.push(searches.swap_remove(at));
            }
        }
    }
    Some((attempts, plan.node_cost()))
}

/// Makes `search` the first iteration of `task`.
fn begin(plan: &LanePlan, task: Task, worker: &mut Worker, search: &mut StackSearch) -> Option<()> {
    let (root, sums) = plan.root(task).filter(|_| !task.is_goal(task.start))?;
    let estimate = u64::from(sums.into_iter().max()?.max(1));
    let bound = estimate + u64::from(task.parity().is_some_and(|is_odd| is_odd != (estimate % 2 == 1)));
    search.cutoffs = Cutoffs { fringe_depth: 0, ..Cutoffs::of(bound) };
    (search.width, search.nodes, search.deepest) = (MAX_LANES, 0, 0);
    search.cut.set_len(0);
    worker.start_at(&root, search);
    Some(())
}

/// Begins the next iteration of a search that is over, unless it has a solution or lacks its fringe.
fn deepen(plan: &LanePlan, task: Task, search: &mut StackSearch) -> bool {
    let goes_on = search.goal.is_none() && search.cutoffs.fringe_depth == 0 && !search.cut.is_empty();
    if goes_on {
        let mut fringe = std::mem::take(&mut search.cut);
        search.cutoffs.bound += task.bound_step() as u32;
        search.start_with(plan, &fringe, &by_depth(plan, &fringe));
        fringe.set_len(0);
        search.cut = fringe;
    }
    goes_on
}
