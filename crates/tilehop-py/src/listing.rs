//! Every shortest solution, as a Python iterator. A thread of its own finds them, and waits while they are not taken.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use tilehop::{Cancel, Error};

use crate::calls::Mailbox;
use crate::engine::{Engine, MethodName, Time, timed};
use crate::question::{Board, Notes, Positions};
use crate::raised;
use crate::rows::{Row, row};

/// The thread may be this many solutions ahead, so that it seldom has to be woken for one.
const SOLUTIONS_AHEAD: usize = 64;

#[pyclass(frozen, module = "tilehop._core")]
pub struct Listing {
    rows: Mutex<Receiver<Result<Row, Error>>>,
    mailbox: Mailbox,
    watcher: Option<Py<PyAny>>,
    cancel: Cancel,
    #[pyo3(get)]
    notes: Notes,
}

#[pymethods]
impl Listing {
    #[new]
    #[pyo3(signature = (engine, question, time, method))]
    fn new(
        py: Python,
        engine: &Engine,
        question: (Board, Positions),
        time: Option<Time>,
        method: MethodName,
    ) -> PyResult<Self> {
        let (((puzzle, notes), time), cancel) =
            (timed(time, || question.0.puzzle(py, &question.1))?, Cancel::new());
        let (solver, mailbox) = Mailbox::attach(&engine.solver(time, method), &cancel);
        let (sender, rows) = sync_channel(SOLUTIONS_AHEAD);
        std::thread::Builder::new().spawn(move || {
            let tally = solver.for_each_shortest(&puzzle, |outcome| match sender.send(Ok(row(outcome))) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            if let Err(error) = tally.and_then(|tally| Ok(tally.solutions?)) {
                let _ = sender.send(Err(error));
            }
        })?;
        let watcher = engine.watcher.as_ref().map(|watcher| watcher.clone_ref(py));
        Ok(Self { rows: Mutex::new(rows), mailbox, watcher, cancel, notes })
    }

    /// The next solution, or `None` after the last.
    fn take(&self, py: Python) -> PyResult<Option<Row>> {
        let wait = || {
            self.mailbox
                .wait_for(&self.rows.lock().unwrap_or_else(PoisonError::into_inner), self.watcher.as_ref())
        };
        let row = py.detach(wait)?;
        self.mailbox.deliver(py, None)?;
        row.transpose().map_err(raised)
    }

    fn close(&self) {
        self.cancel.cancel();
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.close();
    }
}
