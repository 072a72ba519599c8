//! Whether a puzzle is solvable, and why, without search. docs/methods.md gives the rules.
//!
//! Blanks can be brought anywhere in their connected component of the board. So the question is which
//! tokens can trade places once the blanks stand as in the goal, and in which orders.

mod dfs_tree;
mod diagnosis;
mod obstacle;
mod one_blank;
pub(crate) mod orbit;
mod orders;
mod parity;
mod several_blanks;
mod solvability;
#[cfg(test)]
mod tests;

pub(crate) use self::dfs_tree::DfsTree;
pub use self::diagnosis::Diagnosis;
use self::obstacle::{Failure, Obstacle};
use self::orders::GoalFiller;
pub(crate) use self::several_blanks::Hubs;
pub(crate) use self::solvability::Solvability;
use crate::model::{ANY, BLANK, CellBfs, Colour, Puzzle, Task};
use crate::outcome::Reason;
use crate::runtime::Deadline;

/// Trying out ways to fill a goal's wildcards may look at about this many cells, which is a short wait.
const MAX_FILL_EFFORT: usize = 10_000_000;
/// This much effort is spent before the clock is read, so that small boards get a verdict under any time limit.
const MIN_FILL_EFFORT: usize = 100_000;
/// A rough allowance for the allocations of one attempt, counted in cells.
const ATTEMPT_EFFORT: usize = 50;

/// A goal without wildcards that the start can reach, and why it can.
struct Reachable {
    goal: Vec<Colour>,
    why: Solvability,
}

/// Returns why the puzzle is solvable or is not. Only a goal with wildcards can leave that to a search.
pub(crate) fn verdict(puzzle: &Puzzle, deadline: &Deadline) -> Option<Result<Solvability, Reason>> {
    examine(puzzle, deadline, |obstacle, board_cell| obstacle.reason(puzzle, board_cell))
}

impl Puzzle {
    /// Where this puzzle goes wrong, if it is unsolvable and that can be seen without search.
    pub fn diagnose(&self) -> Option<Diagnosis> {
        let deadline = Deadline::never();
        let is_solvable = |puzzle: &Puzzle| matches!(examine(puzzle, &deadline, |_, _| ()), Some(Ok(_)));
        let of = |obstacle: &Obstacle, board_cell: &dyn Fn(usize) -> usize| {
            Diagnosis::of(obstacle, self, board_cell, is_solvable)
        };
        examine(self, &deadline, of)?.err()
    }
}

/// As [`verdict`], with what `describe` makes of an obstacle and of the board's number for each of its cells.
fn examine<T>(
    puzzle: &Puzzle,
    deadline: &Deadline,
    describe: impl Fn(&Obstacle, &dyn Fn(usize) -> usize) -> T,
) -> Option<Result<Solvability, T>> {
    let task = puzzle.task();
    let mut effort = MAX_FILL_EFFORT;
    let explain = |obstacle: Obstacle, cells: Option<&[usize]>| {
        let board_cell = |cell: usize| puzzle.board_cell(cells.map_or(cell, |cells| cells[cell]));
        Some(Err(describe(&obstacle, &board_cell)))
    };
    if task.graph.is_connected() {
        return match connected(task, &mut effort, deadline) {
            Ok(reachable) => Some(Ok(reachable.why)),
            Err(Failure::Never(obstacle)) => explain(obstacle, None),
            Err(Failure::Unknown) => None,
        };
    }
    let mut is_known = true;
    for component in task.unsolved_components() {
        match connected(component.task(), &mut effort, deadline) {
            Ok(_) => {}
            Err(Failure::Never(obstacle)) => return explain(obstacle, Some(&component.cells)),
            Err(Failure::Unknown) => is_known = false,
        }
    }
    is_known.then_some(Ok(Solvability::EachComponent))
}

/// Returns the goal of a solvable, connected task, with its wildcards filled so that it stays solvable.
pub(crate) fn filled_goal(task: Task, deadline: &Deadline) -> Option<Vec<Colour>> {
    if task.is_partial() {
        connected(task, &mut { MAX_FILL_EFFORT }, deadline).ok().map(|reachable| reachable.goal)
    } else {
        Some(task.goal.to_vec())
    }
}

fn connected(task: Task, effort: &mut usize, deadline: &Deadline) -> Result<Reachable, Failure> {
    let everywhere: Vec<usize> = (0..task.cells()).collect();
    let filled = GoalFiller::new(task).fill_in_any_order(&everywhere, &everywhere);
    if let Err(Obstacle::Confined(shortage)) = filled {
        return Err(Obstacle::CutOff(shortage).into());
    }
    let blanks = task.blanks().count();
    let unplaced = blanks - task.goal.iter().filter(|&&colour| colour == BLANK).count();
    let wildcards = places_for_blanks(task, unplaced);
    // This runs through each way to put the unplaced blanks on wildcards, as indices into `wildcards`.
    let mut chosen: Vec<usize> = (0..unplaced).collect();
    let size = task.cells() + task.graph.edge_count();
    let mut first_obstacle = None;
    loop {
        let mut filler = GoalFiller::new(task);
        for &place in chosen.iter() {
            filler.goal[wildcards[place]] = BLANK;
        }
        let why = match blanks {
            0 => filler.unmoved(),
            1 => one_blank::reach(&mut filler, effort),
            _ => several_blanks::reach(&mut filler, effort),
        };
        let obstacle = match why {
            Ok(why) => return Ok(Reachable { goal: filler.goal, why }),
            Err(Failure::Never(obstacle)) if unplaced > 0 => first_obstacle.take().unwrap_or(obstacle),
            Err(failure) => return Err(failure),
        };
        let Some(last) = (0..unplaced).rfind(|&at| chosen[at] + unplaced - at < wildcards.len()) else {
            return Err(
                Obstacle::WhereverBlanksEnd(wildcards[..unplaced].to_vec(), Box::new(obstacle)).into()
            );
        };
        first_obstacle = Some(obstacle);
        chosen[last] += 1;
        for at in last + 1..unplaced {
            chosen[at] = chosen[at - 1] + 1;
        }
        *effort = effort.checked_sub(ATTEMPT_EFFORT + size).ok_or(Failure::Unknown)?;
        if *effort < MAX_FILL_EFFORT - MIN_FILL_EFFORT {
            deadline.check().map_err(|_| Failure::Unknown)?;
        }
    }
}

/// The wildcards on which to try the `unplaced` blanks, with those on which blanks start first. A move between
/// wildcards keeps a goal a goal, so a connected region of them needs no more cells than there are blanks.
fn places_for_blanks(task: Task, unplaced: usize) -> Vec<usize> {
    let mut wildcards: Vec<usize> =
        (0..task.cells()).filter(|&cell| task.goal[cell] == ANY && unplaced > 0).collect();
    if !wildcards.is_empty() {
        wildcards.sort_by_key(|&cell| task.start[cell] != BLANK);
        let mut bfs = CellBfs::new(task.graph);
        let mut region_of = vec![None; task.cells()];
        let mut taken = vec![0; task.cells()];
        wildcards.retain(|&cell| {
            if region_of[cell].is_none() {
                bfs.spread([cell], |other| task.goal[other] == ANY);
                for &other in bfs.reached.iter() {
                    region_of[other] = Some(cell);
                }
            }
            let region = region_of[cell].unwrap_or(cell);
            taken[region] += 1;
            taken[region] <= unplaced
        });
    }
    wildcards
}
