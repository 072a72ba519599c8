//! What a notebook shows, and what `export` saves.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use tilehop::{Cancel, Puzzle};
use tilehop_draw::{AnswerSummary, Picture, PictureFormat, ReviewMarks};

use crate::calls::interruptibly;
use crate::invalid;
use crate::question::{Board, Positions, warn};
use crate::rows::{self, Pairs};

/// A question, some moves, the lower bound, and for a review its distances and wasted moves.
#[derive(FromPyObject)]
pub struct Shown((Board, Positions), Option<Pairs>, Option<u64>, Option<(Vec<Option<u64>>, Vec<usize>)>);

impl Shown {
    fn draw<R>(&self, draw: impl FnOnce(&Puzzle, AnswerSummary) -> R) -> PyResult<R> {
        let Self((board, positions), moves, lower_bound, review) = self;
        let (puzzle, moves) = (board.quietly(positions)?, moves.as_deref().map(rows::moves));
        puzzle.replay(moves.as_deref().unwrap_or_default()).map_err(invalid)?;
        let review = review.as_ref().map(|(distances, wasted)| ReviewMarks { distances, wasted });
        Ok(draw(&puzzle, AnswerSummary { moves: moves.as_deref(), lower_bound: *lower_bound, review }))
    }
}

/// The steps as SVG, or just the start and the goal if the steps are too many.
#[pyfunction]
pub fn draw_moves(shown: Shown) -> PyResult<String> {
    shown.draw(|puzzle, summary| {
        tilehop_draw::strip(puzzle, summary)
            .unwrap_or_else(|_| tilehop_draw::ends(puzzle, &summary.verdict(puzzle)))
    })
}

#[pyfunction]
pub fn draw_ends(board: Board, positions: Positions, title: &str) -> PyResult<String> {
    Ok(tilehop_draw::ends(&board.quietly(&positions)?, title))
}

#[pyfunction]
#[pyo3(signature = (board, goal, counts, complete))]
pub fn draw_census(board: Board, goal: Option<&str>, counts: Vec<u64>, complete: bool) -> PyResult<String> {
    Ok(tilehop_draw::chart(board.notation()?.solved(goal).map_err(invalid)?.board(), &counts, complete))
}

#[pyfunction]
pub fn draw_tree(board: Board, positions: Positions) -> PyResult<String> {
    tilehop_draw::tree(&board.quietly(&positions)?).map_err(invalid)
}

#[pyfunction]
pub fn export_moves(py: Python, shown: Shown, path: PathBuf) -> PyResult<()> {
    let (format, cancel) = (PictureFormat::for_moves(&path).map_err(in_export)?, Cancel::new());
    shown.1.as_ref().ok_or_else(|| in_export("there is no solution to show"))?;
    let draw = || shown.draw(|puzzle, summary| format.moves(puzzle, summary, memory(), &cancel));
    let picture = interruptibly(py, &cancel, draw)??.map_err(|error| in_export(format.explain(&error)))?;
    save(py, picture, &path)
}

#[pyfunction]
pub fn export_drawing(py: Python, svg: String, path: PathBuf) -> PyResult<()> {
    save(
        py,
        PictureFormat::for_drawing(&path).map_err(in_export)?.document(svg, memory()).map_err(in_export)?,
        &path,
    )
}

/// A result does not keep its limits, so its picture has the default one.
pub fn memory() -> u64 {
    tilehop_common::defaults::options(None, None, None).memory
}

pub fn save(py: Python, picture: Picture, path: &Path) -> PyResult<()> {
    warn(py, picture.note().into_iter().collect())?;
    Ok(picture.save(path).map_err(|error| {
        std::io::Error::new(error.kind(), format!("{} is not written: {error}", path.display()))
    })?)
}

pub fn in_export(cause: impl std::fmt::Display) -> PyErr {
    invalid(format!("export: {cause}"))
}
