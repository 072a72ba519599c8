//! Scrambles, as text or as the bytes of an array of 32-bit numbers.

use std::collections::HashMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilehop::{Content, Puzzle};
use tilehop_base::message;
use tilehop_base::words::{Setting, Word};
use tilehop_common::failure::{Result, Within};
use tilehop_common::report::Stage;
use tilehop_common::scrambles::{self, ScrambleSet};
use tilehop_draw::PictureFormat;

use crate::calls::Caller;
use crate::engine::{Asked, Engine};
use crate::exceptions::{OrRaise, warn};
use crate::pictures;
use crate::request::Request;

/// The positions as text, or as the bytes of an array with the shape of one position.
#[derive(IntoPyObject)]
pub enum Drawn<'py> {
    Texts(Vec<String>),
    Array(Bound<'py, PyByteArray>, Vec<usize>),
}

/// The positions that were made, and any exception that stopped the rest or their `sheet`.
#[pyfunction]
#[pyo3(signature = (engine, request, watcher, sheet, as_array))]
pub fn scramble<'py>(
    py: Python<'py>,
    engine: &Engine,
    request: &Request,
    watcher: Option<Py<PyAny>>,
    sheet: Option<PathBuf>,
    as_array: bool,
) -> PyResult<(Drawn<'py>, Option<PyErr>)> {
    let job = &request.job;
    let wording = job.wording;
    let goal = match Asked::of(py, job)?.question.or_raise(py, wording) {
        Ok(question) => question.puzzle,
        Err(stopped) if as_array => {
            return Ok((Drawn::Array(PyByteArray::new(py, &[]), Vec::new()), Some(stopped)));
        }
        Err(stopped) => return Ok((Drawn::Texts(Vec::new()), Some(stopped))),
    };
    let numbers = as_array.then(|| numbers_of(&goal)).transpose().or_raise(py, wording)?;
    if let Some(path) = &sheet {
        let export = || Setting::named("export");
        PictureFormat::for_sheet(path).within(export).or_raise(py, wording)?;
        tilehop_draw::check_sheet(goal.board(), job.count.unwrap_or(1))
            .within(export)
            .or_raise(py, wording)?;
    }
    let mut texts = Vec::new();
    let mut bytes = Vec::new();
    let caller = Caller { wording, watcher: watcher.as_ref() };
    let drawing = caller.patiently(py, |attempt| -> Result<_> {
        let solver = engine.solver(job, attempt);
        let mut set = ScrambleSet::new(job, &solver, &goal)?;
        let mut starts = Vec::new();
        let mut done = 0;
        while let Some(position) = set.draw()? {
            match &numbers {
                Some(numbers) => {
                    bytes.extend(position.cells().iter().flat_map(|content| numbers[content].to_ne_bytes()))
                }
                None => texts.push(position.to_string()),
            }
            starts.extend(sheet.as_ref().map(|_| position));
            done += 1;
            attempt.mailbox.post(|progress| progress.counted(Stage::Scrambling, done, set.count));
        }
        let solved = sheet.as_ref().map(|_| scrambles::solved(&solver, &goal, starts)).transpose()?;
        Ok((set.note(), solved.map(|puzzles| tilehop_draw::sheet(&goal, &puzzles, job.spelling(), set.seed))))
    });
    let finish = || {
        let (note, page) = drawing?.or_raise(py, wording)?;
        warn(py, note.map(|note| wording.text(&note)))?;
        let Some((page, path)) = page.zip(sheet) else { return Ok(()) };
        pictures::save(py, job, PictureFormat::Html.document(page, pictures::memory(job)), &path)
    };
    let failure = finish().err();
    let board = goal.board();
    let shape = board.shape().rectangle().map_or(vec![board.cells()], |(rows, columns)| vec![rows, columns]);
    let drawn =
        if as_array { Drawn::Array(PyByteArray::new(py, &bytes), shape) } else { Drawn::Texts(texts) };
    Ok((drawn, failure))
}

/// The number in an array for each thing that the `goal` holds.
fn numbers_of(goal: &Puzzle) -> Result<HashMap<Content, i32>> {
    let number = |content: &Content| match content {
        Content::Blank => Ok((content.clone(), 0)),
        _ if let Ok(number @ 1..) = content.to_string().parse() => Ok((content.clone(), number)),
        _ => Err(message!(
            "unsupported",
            [content = Word::new(content)],
            "as_array: an array holds 0 for a blank and tokens from 1 up, and the goal has {content}",
            "as_array：数组用 0 表示空格，用从 1 起的数表示棋子，而目标里有 {content}"
        )
        .into()),
    };
    goal.goal().cells().iter().map(number).collect()
}
