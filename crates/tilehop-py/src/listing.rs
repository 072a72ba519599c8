//! Every shortest solution, as a Python iterator. A thread of its own finds them, and waits while they are not taken.

use std::ops::ControlFlow;
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pythonize::pythonize;
use tilehop::{Error, Outcome, Puzzle};
use tilehop_base::words::Wording;
use tilehop_common::report::{Context, ResultReport};

use crate::calls::{Attempt, Caller};
use crate::engine::{Asked, Engine};
use crate::exceptions::OrRaise;
use crate::request::Request;

/// The thread may be this many solutions ahead, so that it seldom has to be woken for one.
const SOLUTIONS_AHEAD: usize = 64;

#[pyclass(frozen, module = "tilehop._core")]
pub struct Listing {
    outcomes: Mutex<Receiver<Result<Outcome, Error>>>,
    attempt: Attempt,
    puzzle: Puzzle,
    notes: Vec<String>,
    wording: Wording,
}

#[pymethods]
impl Listing {
    #[new]
    fn new(py: Python, engine: &Engine, request: &Request) -> PyResult<Self> {
        let job = &request.job;
        let Asked { question, notes } = Asked::of(py, job)?;
        let question = question.or_raise(py, job.wording)?;
        let attempt = Attempt::default();
        let solver = engine.solver(job, &attempt).with_time_limit(question.time_left);
        let puzzle = question.puzzle.clone();
        let (sender, outcomes) = sync_channel(SOLUTIONS_AHEAD);
        std::thread::Builder::new().spawn(move || {
            let tally = solver.for_each_shortest(&puzzle, |outcome| match sender.send(Ok(outcome.clone())) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            });
            if let Err(error) = tally.and_then(|tally| Ok(tally.solutions?)) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self {
            outcomes: Mutex::new(outcomes),
            attempt,
            puzzle: question.puzzle,
            notes,
            wording: job.wording,
        })
    }

    /// The report of the next solution, or `None` after the last.
    #[pyo3(signature = (watcher))]
    fn take<'py>(&self, py: Python<'py>, watcher: Option<Py<PyAny>>) -> PyResult<Bound<'py, PyAny>> {
        let caller = Caller { wording: self.wording, watcher: watcher.as_ref() };
        let mailbox = &self.attempt.mailbox;
        let outcome = py.detach(|| {
            caller.wait_for(&self.outcomes.lock().unwrap_or_else(PoisonError::into_inner), mailbox)
        })?;
        caller.unwatched().deliver(py, mailbox)?;
        let outcome = outcome.transpose().or_raise(py, self.wording)?;
        let context = Context::new(self.wording, &self.notes);
        Ok(pythonize(
            py,
            &outcome.as_ref().map(|outcome| ResultReport::new(&self.puzzle, outcome, None, context)),
        )?)
    }

    fn close(&self) {
        self.attempt.cancel.cancel();
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.close();
    }
}
