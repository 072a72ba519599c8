//! What a notebook shows.

use pyo3::prelude::*;
use tilehop::Move;
use tilehop_draw::AnswerSummary;

use crate::invalid;
use crate::question::{Board, Positions};

/// The steps as SVG, or just the start and the goal if the steps are too many.
#[pyfunction]
pub fn draw_solution(
    board: Board,
    positions: Positions,
    moves: Option<Vec<(usize, usize)>>,
    lower_bound: Option<u64>,
) -> PyResult<String> {
    let puzzle = positions.read(&mut board.notation()?).map_err(invalid)?;
    let moves: Option<Vec<Move>> =
        moves.map(|moves| moves.into_iter().map(|(from, to)| Move::new(from, to)).collect());
    puzzle.replay(moves.as_deref().unwrap_or_default()).map_err(invalid)?;
    let summary = AnswerSummary { moves: moves.as_deref(), lower_bound };
    Ok(tilehop_draw::strip(&puzzle, summary)
        .unwrap_or_else(|_| tilehop_draw::ends(&puzzle, &summary.verdict())))
}

#[pyfunction]
pub fn draw_ends(board: Board, positions: Positions, title: &str) -> PyResult<String> {
    Ok(tilehop_draw::ends(&positions.read(&mut board.notation()?).map_err(invalid)?, title))
}

#[pyfunction]
#[pyo3(signature = (board, goal, counts, complete))]
pub fn draw_census(board: Board, goal: Option<&str>, counts: Vec<u64>, complete: bool) -> PyResult<String> {
    Ok(tilehop_draw::chart(board.notation()?.solved(goal).map_err(invalid)?.board(), &counts, complete))
}
