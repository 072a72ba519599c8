//! An obstacle as cells of the start, for an editor to mark, with a swap that removes it.

use super::obstacle::Obstacle;
use super::parity;
use crate::model::{Content, Puzzle};
use crate::outcome::Reason;

/// Trying out swaps may look at about this many cells, which is every swap on a board of 50.
const MAX_SWAP_EFFORT: usize = 62_500;
/// A verdict on a goal with wildcards can itself be a short wait, so only this many swaps are tried on one.
const MAX_SWAPS_WITH_WILDCARDS: usize = 8;

/// Where an unsolvable puzzle goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The cells that the reason is about.
    pub cells: Vec<usize>,
    /// Two cells of the start whose contents can be swapped to make the puzzle solvable, if any were found.
    pub swap: Option<[usize; 2]>,
    /// The reason that the solver gives.
    pub reason: Reason,
}

impl Diagnosis {
    /// `board_cell` gives the board's number for each of the obstacle's cells.
    pub(super) fn of(
        obstacle: &Obstacle,
        puzzle: &Puzzle,
        board_cell: &dyn Fn(usize) -> usize,
        is_solvable: impl Fn(&Puzzle) -> bool,
    ) -> Self {
        let cells: Vec<usize> = cells_of(obstacle).into_iter().map(board_cell).collect();
        let mends = |&[a, b]: &[usize; 2]| {
            let mut start = puzzle.start().clone();
            start.cells_mut().swap(a, b);
            puzzle.with_start(start).is_ok_and(|swapped| is_solvable(&swapped))
        };
        let tries = match puzzle.task().is_partial() {
            true => MAX_SWAPS_WITH_WILDCARDS,
            false => (MAX_SWAP_EFFORT / puzzle.board().cells()).max(1),
        };
        let swap = swaps(puzzle.start().cells(), &cells).take(tries).find(mends);
        Self { cells, swap, reason: obstacle.reason(puzzle, board_cell) }
    }
}

fn cells_of(obstacle: &Obstacle) -> Vec<usize> {
    match obstacle {
        Obstacle::CutOff(shortage) => shortage.cells.clone(),
        Obstacle::Confined(shortage) => shortage.tokens.clone(),
        Obstacle::NoBlank(cell) => vec![*cell],
        Obstacle::Parity(tokens) => parity::swap(tokens).into(),
        Obstacle::CyclicOrder { tokens, .. } => tokens.clone(),
        Obstacle::Hexagon { cells } => cells.clone(),
        Obstacle::WhereverBlanksEnd(_, obstacle) => cells_of(obstacle),
    }
}

/// Each swap that changes `start` on one of the `cells`, beginning with those between two of them.
fn swaps<'a>(start: &'a [Content], cells: &'a [usize]) -> impl Iterator<Item = [usize; 2]> + 'a {
    let within =
        (0..cells.len()).flat_map(move |at| cells[at + 1..].iter().map(move |&other| [cells[at], other]));
    let outside = (0..start.len()).filter(|other| !cells.contains(other));
    let across = outside.flat_map(|other| cells.iter().map(move |&cell| [cell, other]));
    within.chain(across).filter(|&[a, b]| start[a] != start[b] && start[b] != Content::Wall)
}
