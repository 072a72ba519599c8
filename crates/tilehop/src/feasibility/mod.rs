//! Whether a puzzle is solvable, and why, without search. docs/solvability.md gives the rules.
//!
//! Blanks can be brought anywhere in their connected part of the board. So the question is which
//! tokens can trade places once the blanks stand as in the goal, and in which orders.

mod forest;
mod obstacle;
mod one_blank;
pub(crate) mod orbit;
mod orders;
mod several_blanks;
#[cfg(test)]
mod tests;

pub(crate) use self::forest::Forest;
use self::obstacle::Obstacle;
use self::orders::Target;
pub(crate) use self::several_blanks::Hubs;
use crate::model::{ANY, BLANK, Colour, Puzzle, Task};
use crate::outcome::Reason;
use crate::runtime::Deadline;

/// About how many cells may be looked at in trying out ways to fill a goal's open cells.
const EFFORT: usize = 10_000_000;
/// So much of it is spent whatever the time.
const SURE_EFFORT: usize = 100_000;

/// Why no goal was found.
enum Failure {
    Never(Obstacle),
    /// The effort or the time ran out.
    Unknown,
}

impl From<Obstacle> for Failure {
    fn from(obstacle: Obstacle) -> Self {
        Self::Never(obstacle)
    }
}

/// A goal without open cells that the start can reach, and why it can.
struct Reachable {
    goal: Vec<Colour>,
    why: &'static str,
}

/// Why the puzzle is solvable or is not. Only a goal with open cells can leave that to a search.
pub(crate) fn verdict(puzzle: &Puzzle, deadline: &Deadline) -> Option<Result<&'static str, Reason>> {
    let (task, mut effort) = (puzzle.task(), EFFORT);
    let explain = |obstacle: Obstacle, cells: Option<&[usize]>| {
        let board_cell = |cell: usize| puzzle.board_cell(cells.map_or(cell, |cells| cells[cell]));
        Some(Err(Reason(obstacle.explain(puzzle, &board_cell))))
    };
    if task.graph.is_connected() {
        return match connected(task, &mut effort, deadline) {
            Ok(reachable) => Some(Ok(reachable.why)),
            Err(Failure::Never(obstacle)) => explain(obstacle, None),
            Err(Failure::Unknown) => None,
        };
    }
    let mut is_known = true;
    for part in task.unsolved_components() {
        match connected(part.task(), &mut effort, deadline) {
            Ok(_) => {}
            Err(Failure::Never(obstacle)) => return explain(obstacle, Some(&part.cells)),
            Err(Failure::Unknown) => is_known = false,
        }
    }
    is_known.then_some(Ok("each separate part of the board can be solved"))
}

/// The goal of a solvable, connected task, with its open cells filled so that it stays solvable.
pub(crate) fn filled_goal(task: Task, deadline: &Deadline) -> Option<Vec<Colour>> {
    if task.is_partial() {
        connected(task, &mut { EFFORT }, deadline).ok().map(|reachable| reachable.goal)
    } else {
        Some(task.goal.to_vec())
    }
}

fn connected(task: Task, effort: &mut usize, deadline: &Deadline) -> Result<Reachable, Failure> {
    let everywhere: Vec<usize> = (0..task.cells()).collect();
    let filled = Target::new(task, task.goal.to_vec()).filled_in_any_order(&everywhere, &everywhere);
    filled.map_err(Obstacle::CutOff)?;
    let blanks = task.blanks().count();
    let unplaced = blanks - task.goal.iter().filter(|&&colour| colour == BLANK).count();
    let mut open: Vec<usize> = everywhere.into_iter().filter(|&cell| task.goal[cell] == ANY).collect();
    open.sort_by_key(|&cell| task.start[cell] != BLANK);
    // Each way to put the unplaced blanks on open cells, as places in `open`.
    let mut chosen: Vec<usize> = (0..unplaced).collect();
    let mut first_obstacle = None;
    loop {
        let mut target = Target::new(task, task.goal.to_vec());
        chosen.iter().for_each(|&place| target.goal[open[place]] = BLANK);
        let why = match blanks {
            0 => target.unmoved(),
            1 => one_blank::reach(&mut target, effort),
            _ => several_blanks::reach(&mut target, effort),
        };
        let obstacle = match why {
            Ok(why) => return Ok(Reachable { goal: target.goal, why }),
            Err(Failure::Never(obstacle)) if unplaced > 0 => first_obstacle.take().unwrap_or(obstacle),
            Err(failure) => return Err(failure),
        };
        let Some(last) = (0..unplaced).rfind(|&at| chosen[at] + unplaced - at < open.len()) else {
            return Err(Obstacle::WhereverBlanksEnd(open[..unplaced].to_vec(), Box::new(obstacle)).into());
        };
        first_obstacle = Some(obstacle);
        chosen[last] += 1;
        (last + 1..unplaced).for_each(|at| chosen[at] = chosen[at - 1] + 1);
        *effort = effort.checked_sub(50 + task.cells() + task.graph.edge_count()).ok_or(Failure::Unknown)?;
        if *effort < EFFORT - SURE_EFFORT {
            deadline.check().map_err(|_| Failure::Unknown)?;
        }
    }
}
