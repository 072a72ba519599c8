//! The distances of an array of positions. An array crosses as the bytes of its 32-bit numbers.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use tilehop::{Answer, Error, Outcome, Position};
use tilehop_base::message;
use tilehop_base::words::Word;
use tilehop_common::failure::Result;

use crate::calls::Caller;
use crate::engine::Engine;
use crate::entries::Entry;
use crate::exceptions::{OrRaise, raised};
use crate::request::Request;
use crate::sets;

/// What stands in an array for a puzzle that has no solution, and for one whose distance is not proven.
const UNSOLVABLE: i32 = -1;
const UNPROVEN: i32 = -2;

/// The distance of each position in `bytes`, which has so many `cells`. The `first` is also given as values, which shows
/// what each number stands for. The caller has checked that every position has its numbers.
#[pyfunction]
#[pyo3(signature = (engine, request, watcher, first, bytes, cells))]
pub fn distances<'py>(
    py: Python<'py>,
    engine: &Engine,
    request: &Request,
    watcher: Option<Py<PyAny>>,
    first: Py<Entry>,
    bytes: &[u8],
    cells: usize,
) -> PyResult<Bound<'py, PyByteArray>> {
    let job = &request.job;
    let mut members = sets::read(py, job, &[first])?;
    sets::warn_of(py, &members)?;
    let first = members.remove(0).puzzle.or_raise(py, job.wording)?;
    if first.board().cells() != cells {
        let reason = message!(
            "bad-position",
            [cells, start = Word::of_position(first.start())],
            "array: a position has {cells} numbers, but was read as {start}",
            "array：每个局面有 {cells} 个数，却被读成了 {start}"
        );
        return Err(raised(py, reason, job.wording));
    }
    let numbers = bytes.as_chunks::<4>().0;
    let meanings: HashMap<_, _> = numbers.iter().zip(first.start().cells()).collect();
    let puzzle = |index: usize| {
        let contents = numbers[index * cells..][..cells].iter().map(|number| meanings[number].clone());
        first.with_start(Position::new(contents.collect())).expect("every row has the numbers of the first")
    };
    let caller = Caller { wording: job.wording, watcher: watcher.as_ref() };
    let distances = caller.patiently(py, |attempt| {
        let distances = engine.solver(job, attempt).solve_each(numbers.len() / cells, puzzle, distance);
        distances.into_iter().collect::<Result<Vec<i32>>>()
    })?;
    let bytes: Vec<u8> =
        distances.or_raise(py, job.wording)?.into_iter().flat_map(i32::to_ne_bytes).collect();
    Ok(PyByteArray::new(py, &bytes))
}

fn distance(outcome: Result<Outcome, Error>) -> Result<i32> {
    match outcome?.answer {
        Answer::Optimal(shortest) => i32::try_from(shortest.solution().cost()).map_err(|_| {
            let reason = message!(
                "too-large",
                "weights: a cost overflows the 32 bits of an array; use solve_many",
                "weights：有代价超出了数组的 32 位；请改用 solve_many"
            );
            reason.into()
        }),
        Answer::Unsolvable(_) => Ok(UNSOLVABLE),
        Answer::Bounded(_) => Ok(UNPROVEN),
    }
}
