//! One puzzle of a set, as its values were when it was given.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use serde_json::Value;
use tilehop::{Message, Notation, Puzzle, Written};
use tilehop_common::failure::Result;
use tilehop_common::question::read_pair;
use tilehop_common::request::{Job, PositionValue};

use crate::values::value_of;

/// A start and perhaps a goal. The start may be a record, which has its own goal, board and id.
#[pyclass(frozen, module = "tilehop._core")]
pub struct Entry {
    start: Value,
    goal: Value,
}

/// What an [`Entry`] was read as.
pub struct Reading {
    pub puzzle: Result<Puzzle>,
    pub id: Option<String>,
    pub notes: Vec<Message>,
}

#[pymethods]
impl Entry {
    /// `plain` is as for a request.
    #[new]
    fn new(start: &Bound<PyAny>, goal: &Bound<PyAny>, plain: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self { start: value_of(start, plain)?, goal: value_of(goal, plain)? })
    }

    #[classmethod]
    fn restored(_: &Bound<PyType>, json: &str) -> PyResult<Self> {
        let (start, goal) =
            serde_json::from_str(json).map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(Self { start, goal })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let json = Value::from([self.start.clone(), self.goal.clone()]).to_string();
        Ok((py.get_type::<Self>().getattr("restored")?, (json,)))
    }
}

impl Entry {
    /// `notation` is that of the `job`, with its goal.
    pub fn read(&self, job: &Job, notation: &mut Notation) -> Reading {
        let mut id = None;
        let mut notes = Vec::new();
        let mut read = || {
            let start = PositionValue::of(self.start.clone(), "start")?;
            let goal =
                (!self.goal.is_null()).then(|| PositionValue::of(self.goal.clone(), "goal")).transpose()?;
            Ok(match (start.written(), &goal) {
                // A goal of its own takes the place of the set's.
                (Written::Text(line), None) if job.goal.is_some() || !line.contains('\n') => {
                    let (puzzle, own_id) = notation.line_with_id(line);
                    id = own_id;
                    notes.extend(notation.take_notes());
                    puzzle?
                }
                _ => read_pair(notation, &start, goal.as_ref(), &mut notes)?,
            })
        };
        Reading { puzzle: read(), id, notes }
    }
}
