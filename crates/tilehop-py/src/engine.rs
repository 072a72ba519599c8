//! A solver that Python keeps between calls, and with it the tables.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use pythonize::pythonize;
use tilehop::{Solver, Workers};
use tilehop_base::words::Wording;
use tilehop_common::defaults;
use tilehop_common::failure::{Cause, Result};
use tilehop_common::question::Question;
use tilehop_common::report::{Context, Report, worded};
use tilehop_common::request::{Command, Job};

use crate::calls::{Attempt, Caller};
use crate::cluster::{Flag, Remote};
use crate::exceptions::{OrRaise, raised, raised_with_notes, warn};
use crate::request::Request;

#[pyclass(frozen, module = "tilehop._core")]
pub struct Engine {
    solver: Solver,
}

/// A job's question, or the limit that came before it was read.
pub struct Asked {
    pub question: Result<Question>,
    pub notes: Vec<String>,
}

impl Asked {
    /// Reads the question, and warns of its notes. It raises if the question is wrong.
    pub fn of(py: Python, job: &Job) -> PyResult<Self> {
        let caller = Caller { wording: job.wording, watcher: None };
        let asked = caller.repeatably(py, job.time(), |attempt, time| {
            let mut notes = Vec::new();
            let question = job.ask(time, &attempt.cancel, &mut notes);
            Self { question, notes: worded(&notes, job.wording) }
        })?;
        match &asked.question {
            Err(failure) if !matches!(failure.cause, Cause::Stopped(_)) => {
                Err(raised_with_notes(py, failure, job.wording, &asked.notes))
            }
            _ => warn(py, &asked.notes).and(Ok(asked)),
        }
    }
}

impl Engine {
    /// The solver for one attempt at a job.
    pub fn solver(&self, job: &Job, attempt: &Attempt) -> Solver {
        attempt.attach(job.configure(self.solver.clone()))
    }
}

#[pymethods]
impl Engine {
    /// An engine with the threads, the memory and the cache of a `request`.
    #[new]
    fn new(py: Python, request: &Request) -> PyResult<Self> {
        defaults::prepare_process();
        let options = defaults::options(&request.job);
        warn(py, defaults::note_on_memory(&request.job, &options).map(|note| request.wording().text(&note)))?;
        Ok(Self { solver: Solver::new(options) })
    }

    /// The report of a request that has one. Any `workers` share its proof.
    #[pyo3(signature = (request, watcher, workers=None))]
    fn answer<'py>(
        &self,
        py: Python<'py>,
        request: &Request,
        watcher: Option<Py<PyAny>>,
        workers: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let job = &request.job;
        let Asked { question, notes } = Asked::of(py, job)?;
        let context = Context::new(job.wording, &notes);
        let question = match question {
            Ok(question) => question,
            Err(failure) => {
                let report = Report::unread(job.command, &failure.reason, context).ok_or(failure);
                return Ok(pythonize(py, &report.or_raise(py, job.wording)?)?);
            }
        };
        let remote = workers.map(|workers| Arc::new(Remote::new(workers)));
        let answer = |attempt: &Attempt, time| {
            let solver = self.solver(job, attempt).with_time_limit(time);
            job.answer(&question, &solver, remote.clone().map(|remote| remote as Arc<dyn Workers>))
        };
        let caller = Caller { wording: job.wording, watcher: watcher.as_ref() };
        let is_slow = matches!(job.command, Command::Explain | Command::Census | Command::BuildTables);
        let answered = if is_slow || job.checkpoint.is_some() || remote.is_some() {
            caller.patiently(py, |attempt| answer(attempt, question.time_left))?
        } else {
            caller.repeatably(py, question.time_left, answer)?
        };
        let answered = answered.map_err(|failure| {
            remote.and_then(|remote| remote.failure()).unwrap_or_else(|| raised(py, failure, job.wording))
        })?;
        Ok(pythonize(py, &Report::new(&question, &answered, context))?)
    }

    /// Searches one parcel of a proof on a cluster worker's thread. That gets no signals, so `flag` stops it.
    fn search<'py>(&self, py: Python<'py>, parcel: &[u8], flag: &Flag) -> PyResult<Bound<'py, PyBytes>> {
        let solver = self.solver.clone().with_cancel(flag.0.clone());
        Ok(PyBytes::new(py, &py.detach(|| solver.search_parcel(parcel)).or_raise(py, Wording::default())?))
    }
}
