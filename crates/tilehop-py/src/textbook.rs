//! Explanations, and the values of heuristics.

use pyo3::prelude::*;
use tilehop_common::explanation::{self, ExplanationJson};
use tilehop_common::methods::{self, HEURISTICS};

use crate::engine::{Engine, MethodName, Time, timed};
use crate::question::{Board, Notes, Positions};
use crate::{invalid, raised};

/// The command's JSON, and the notes.
#[pyfunction]
#[pyo3(signature = (engine, question, steps, time))]
pub fn explain(
    py: Python,
    engine: &Engine,
    question: (Board, Positions),
    steps: usize,
    time: Option<Time>,
) -> PyResult<(String, Notes)> {
    let ((puzzle, notes), time) = timed(time, || question.0.puzzle(py, &question.1))?;
    let trace = py.detach(|| explanation::trace(&puzzle, steps)).map_err(raised)?;
    let found = engine
        .patiently(py, &engine.solver(time, MethodName::default()), |solver, _| solver.explain(&puzzle))?;
    Ok((serde_json::to_string(&ExplanationJson::of(&found, &trace, &[])).map_err(invalid)?, notes))
}

#[pyfunction]
pub fn estimate(py: Python, engine: &Engine, question: (Board, Positions), heuristic: &str) -> PyResult<u64> {
    let heuristic = methods::named("heuristic", &HEURISTICS, heuristic).map_err(invalid)?;
    let (puzzle, _) = question.0.puzzle(py, &question.1)?;
    engine.repeatable(py, None, MethodName::default(), |solver| {
        solver.clone().with_heuristic(heuristic).estimate(&puzzle)
    })
}
