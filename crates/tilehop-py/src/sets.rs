//! Sets of positions: scrambles, and the distances of an array. An array crosses as the bytes of its 32-bit numbers.

use std::collections::HashMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilehop::unstable::solve_each;
use tilehop::{Answer, Content, Error, Outcome, Position, Puzzle};
use tilehop_common::sets::{self, ScrambleSet};
use tilehop_common::{status, units};
use tilehop_draw::PictureFormat;

use crate::calls::ProgressRow;
use crate::engine::{Engine, MethodName, Time, duration};
use crate::question::{Board, Positions, warn};
use crate::{games, invalid, pictures};

/// What stands in an array for a puzzle that has no solution, and for one whose distance is not proven.
const UNSOLVABLE: i32 = -1;
const UNPROVEN: i32 = -2;

/// The count, the seed, what `--distance` takes, and whether the positions must differ.
#[derive(FromPyObject)]
pub struct Draws(u64, u64, Option<String>, bool);

/// The file of a sheet, and the spelling of its answers.
type SheetFile = (PathBuf, (String, bool));

/// The positions as text, or as the bytes of an array with the shape of one position.
#[derive(IntoPyObject)]
pub enum Drawn<'py> {
    Texts(Vec<String>),
    Array(Bound<'py, PyByteArray>, Vec<usize>),
}

/// The positions that were made, and any exception that stopped the rest or their sheet.
#[pyfunction]
#[pyo3(signature = (engine, question, draws, sheet, as_array, time))]
pub fn scramble<'py>(
    py: Python<'py>,
    engine: &Engine,
    question: (Board, Option<String>),
    draws: Draws,
    sheet: Option<SheetFile>,
    as_array: bool,
    time: Option<Time>,
) -> PyResult<(Drawn<'py>, Option<PyErr>)> {
    let (Draws(count, seed, distances, is_unique), (goal, _)) =
        (draws, question.0.solved(py, question.1.as_deref())?);
    let distances = distances
        .as_deref()
        .map(units::distances)
        .transpose()
        .map_err(|why| invalid(format!("distance: {why}")))?;
    let (set, solver) = (
        ScrambleSet { count, seed, distances, is_unique },
        engine.solver(duration(time)?, MethodName::default()),
    );
    let numbers = as_array.then(|| numbers_of(&goal)).transpose()?;
    if let Some((path, _)) = &sheet {
        PictureFormat::for_sheet(path).map_err(pictures::in_export)?;
        tilehop_draw::check_sheet(goal.board(), count).map_err(pictures::in_export)?;
    }
    let (mut texts, mut bytes, mut kept) = (Vec::new(), Vec::new(), Vec::new());
    let drawing = engine.patiently(py, &solver, |solver, mailbox| {
        let mut scrambles = set.scrambles(solver, &goal)?;
        for done in 1..=count {
            let position = scrambles.draw()?;
            match &numbers {
                Some(numbers) => {
                    bytes.extend(position.cells().iter().flat_map(|content| numbers[content].to_ne_bytes()))
                }
                None => texts.push(position.to_string()),
            }
            kept.extend(sheet.as_ref().map(|_| position));
            mailbox.post(ProgressRow::part("scrambling", done as f64, count as f64));
        }
        Ok(scrambles.is_uniform())
    });
    let finish = || {
        warn(py, (!drawing?).then(|| status::UNEVEN_SCRAMBLES.into()).into_iter().collect())?;
        let Some((path, spelling)) = sheet else { return Ok(()) };
        let puzzles = engine.patiently(py, &solver, |solver, _| sets::solved(solver, &goal, kept))?;
        let page = tilehop_draw::sheet(&goal, &puzzles, games::spelling(spelling)?, seed);
        pictures::save(
            py,
            PictureFormat::Html.document(page, pictures::memory()).map_err(pictures::in_export)?,
            &path,
        )
    };
    let failure = finish().err();
    let shape = goal
        .board()
        .shape()
        .rectangle()
        .map_or(vec![goal.board().cells()], |(rows, columns)| vec![rows, columns]);
    let drawn =
        if as_array { Drawn::Array(PyByteArray::new(py, &bytes), shape) } else { Drawn::Texts(texts) };
    Ok((drawn, failure))
}

/// The number in an array for each thing that the `goal` holds.
fn numbers_of(goal: &Puzzle) -> PyResult<HashMap<Content, i32>> {
    let number = |content: &Content| match content {
        Content::Blank => Ok((content.clone(), 0)),
        _ if let Ok(number @ 1..) = content.to_string().parse() => Ok((content.clone(), number)),
        _ => Err(invalid(format!(
            "as_array: an array holds 0 for a blank and tokens from 1 up, and the goal has `{content}`"
        ))),
    };
    goal.goal().cells().iter().map(number).collect()
}

/// The distance of each position in `bytes`. The first is also given as the `question`, which shows what each
/// number stands for. The caller has checked that every position has the numbers of the first.
#[pyfunction]
#[pyo3(signature = (engine, question, bytes, cells, time))]
pub fn distances<'py>(
    py: Python<'py>,
    engine: &Engine,
    question: (Board, Positions),
    bytes: &[u8],
    cells: usize,
    time: Option<Time>,
) -> PyResult<Bound<'py, PyByteArray>> {
    let ((first, _), numbers) = (question.0.puzzle(py, &question.1)?, bytes.as_chunks::<4>().0);
    if first.board().cells() != cells {
        return Err(invalid(format!(
            "array: a position has {cells} numbers, but was read as {}",
            first.start()
        )));
    }
    let meanings: HashMap<_, _> = numbers.iter().zip(first.start().cells()).collect();
    let puzzle = |index: usize| {
        let contents = numbers[index * cells..][..cells].iter().map(|number| meanings[number].clone());
        first.with_start(Position::new(contents.collect())).expect("every row has the numbers of the first")
    };
    let distance = |outcome: Result<Outcome, Error>| match outcome?.answer {
        Answer::Optimal(shortest) => i32::try_from(shortest.solution().cost()).map_err(|_| {
            Error::Refused("weights: a cost overflows the 32 bits of an array; use solve_many".into())
        }),
        Answer::Unsolvable(_) => Ok(UNSOLVABLE),
        Answer::Bounded(_) => Ok(UNPROVEN),
    };
    let distances =
        engine.patiently(py, &engine.solver(duration(time)?, MethodName::default()), |solver, _| {
            solve_each(solver, numbers.len() / cells, puzzle, distance)
                .into_iter()
                .collect::<Result<Vec<i32>, Error>>()
        })?;
    Ok(PyByteArray::new(py, &distances.into_iter().flat_map(i32::to_ne_bytes).collect::<Vec<u8>>()))
}
