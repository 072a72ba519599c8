//! Whether a puzzle is solvable, and why, without search. docs/solvability.md gives the rules.
//!
//! Blanks can be brought anywhere in their connected part of the board. So the question is which
//! tokens can trade places once the blanks stand as in the goal, and in which orders.

mod forest;
mod obstacle;
mod one_blank;
mod orders;
mod several_blanks;
#[cfg(test)]
mod tests;

use self::forest::Forest;
use self::obstacle::Obstacle;
use self::orders::Target;
use crate::model::{ANY, BLANK, Colour, Puzzle, Task};
use crate::outcome::Reason;

/// About how many cells may be looked at in trying out ways to fill a goal's open cells.
const EFFORT: usize = 10_000_000;

/// Why no goal was found.
enum Failure {
    Never(Obstacle),
    /// The effort ran out.
    Unknown,
}

impl From<Obstacle> for Failure {
    fn from(obstacle: Obstacle) -> Self {
        Self::Never(obstacle)
    }
}

/// A goal without open cells that the start can reach, and why it can.
pub(crate) struct Reachable {
    pub goal: Vec<Colour>,
    pub why: &'static str,
}

/// Why the puzzle is solvable or is not. Only a goal with open cells can leave that to a search.
pub(crate) fn verdict(puzzle: &Puzzle) -> Option<Result<Reachable, Reason>> {
    let (task, mut effort) = (puzzle.task(), EFFORT);
    let explain = |obstacle: Obstacle, cells: Option<&[usize]>| {
        let board_cell = |cell: usize| puzzle.board_cell(cells.map_or(cell, |cells| cells[cell]));
        Some(Err(Reason(obstacle.explain(puzzle, &board_cell))))
    };
    if task.graph.is_connected() {
        return match connected(task, &mut effort) {
            Ok(reachable) => Some(Ok(reachable)),
            Err(Failure::Never(obstacle)) => explain(obstacle, None),
            Err(Failure::Unknown) => None,
        };
    }
    let (mut goal, mut is_known) = (task.start.to_vec(), true);
    for part in task.unsolved_parts() {
        match connected(part.task(), &mut effort) {
            Ok(reachable) => part.lift(&reachable.goal, &mut goal),
            Err(Failure::Never(obstacle)) => return explain(obstacle, Some(&part.cells)),
            Err(Failure::Unknown) => is_known = false,
        }
    }
    is_known.then_some(Ok(Reachable { goal, why: "each separate part of the board can be solved" }))
}

fn connected(task: Task, effort: &mut usize) -> Result<Reachable, Failure> {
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
    }
}
