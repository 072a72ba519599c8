//! Checks, hints and reviews, and the letters and positions of a result.

use pyo3::prelude::*;
use tilehop::{NextMove, Solution};
use tilehop_common::games::Game;
use tilehop_common::lists::Spelling;
use tilehop_common::status::{self, Finding};

use crate::engine::{Engine, MethodName, Time, timed};
use crate::invalid;
use crate::question::{self, Board, Notes, Positions};
use crate::rows::{self, Pairs, Row, pairs, row};

/// The status, the reason, how many moves were legal, where they end, and what they cost.
type CheckRow = (&'static str, String, Option<u64>, Option<String>, Option<u64>);
type NextMoveRow = ([usize; 2], Option<bool>, Option<u64>, u64, Option<u64>, Pairs);
/// The distances, the wasted moves, the lower bound, the best solution, and the moves that were reviewed.
type ReviewRow = (Vec<Option<u64>>, Vec<usize>, Option<u64>, Option<Pairs>, Pairs);

fn check_row(finding: Finding) -> CheckRow {
    (
        finding.status,
        finding.reason,
        finding.length,
        finding.end.map(|end| end.to_string()),
        finding.cost.or(finding.length),
    )
}

fn in_moves(error: impl std::fmt::Display) -> PyErr {
    invalid(format!("--moves: {error}"))
}

#[pyfunction]
#[pyo3(signature = (engine, question, moves, letters, time))]
pub fn check(
    py: Python,
    engine: &Engine,
    question: (Board, Positions),
    moves: Option<&str>,
    letters: &str,
    time: Option<Time>,
) -> PyResult<(CheckRow, Notes)> {
    let (((puzzle, notes), time), letters) =
        (timed(time, || question.0.puzzle(py, &question.1))?, question::letters(letters)?);
    let finding = match moves {
        Some(moves) => py.detach(|| Finding::of_moves(&puzzle, moves, letters, |_| ())).map_err(in_moves)?,
        None => Finding::of_verdict(
            engine.repeatable(py, time, MethodName::default(), |solver| solver.check(&puzzle))?,
        ),
    };
    Ok((check_row(finding), notes))
}

#[pyfunction]
#[pyo3(signature = (engine, question, time, method))]
pub fn hint(
    py: Python,
    engine: &Engine,
    question: (Board, Positions),
    time: Option<Time>,
    method: MethodName,
) -> PyResult<(Row, Notes, Vec<NextMoveRow>)> {
    let ((puzzle, notes), time) = timed(time, || question.0.puzzle(py, &question.1))?;
    let hint = engine.repeatable(py, time, method, |solver| solver.hint(&puzzle))?;
    let mut row = row(&hint.outcome);
    row.6 = status::of_hint(&hint).1;
    let next = |&NextMove { step, best, length, lower_bound, cost, .. }| {
        ([step.from(), step.to()], best, length, lower_bound, cost, pairs(&puzzle.steps_of(step)))
    };
    Ok((row, notes, hint.next.iter().map(next).collect()))
}

#[pyfunction]
#[pyo3(signature = (engine, question, moves, time, method))]
pub fn review(
    py: Python,
    engine: &Engine,
    question: (Board, Positions),
    moves: (String, String),
    time: Option<Time>,
    method: MethodName,
) -> PyResult<(CheckRow, ReviewRow, Notes)> {
    let (((puzzle, notes), time), letters) =
        (timed(time, || question.0.puzzle(py, &question.1))?, question::letters(&moves.1)?);
    let game = py.detach(|| Game::read(&puzzle, &moves.0, letters)).map_err(in_moves)?;
    let review = engine.repeatable(py, time, method, |solver| solver.review(&puzzle, &game.moves))?;
    let (finding, answer) =
        (Finding { reason: game.reason(&review), ..game.finding }, &review.outcome.answer);
    let best = answer.solution().map(Solution::moves).map(pairs);
    Ok((
        check_row(finding),
        (review.distances, review.wasted, answer.lower_bound(), best, pairs(&game.moves)),
        notes,
    ))
}

/// The meaning of the letters, and whether they have runs.
pub fn spelling((letters, has_runs): (String, bool)) -> PyResult<Spelling> {
    Ok(Spelling { letters: question::letters(&letters)?, has_runs })
}

/// The letters of `moves`, if they are unambiguous.
#[pyfunction]
pub fn spell(question: (Board, Positions), moves: Pairs, style: (String, bool)) -> PyResult<Option<String>> {
    let (puzzle, moves) = (question.0.quietly(&question.1)?, rows::moves(&moves));
    puzzle.replay(&moves).map_err(invalid)?;
    Ok(spelling(style)?.of(&puzzle, &moves))
}

/// The start, and the position after each of `moves`.
#[pyfunction]
pub fn positions(py: Python, question: (Board, Positions), moves: Pairs) -> PyResult<Vec<String>> {
    let mut puzzle = question.0.quietly(&question.1)?;
    let mut positions = vec![puzzle.start().to_string()];
    for step in rows::moves(&moves) {
        py.check_signals()?;
        puzzle = puzzle.after(&[step]).map_err(invalid)?;
        positions.push(puzzle.start().to_string());
    }
    Ok(positions)
}
