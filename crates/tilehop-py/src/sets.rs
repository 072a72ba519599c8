//! Sets of puzzles on one board, here or on a cluster's workers.

use std::collections::HashSet;
use std::path::PathBuf;

use pyo3::prelude::*;
use pythonize::pythonize;
use tilehop::{Error, Limit, Message, Outcome, Puzzle};
use tilehop_common::failure::Result;
use tilehop_common::report::{Context, ResultReport, worded};
use tilehop_common::request::Job;

use crate::calls::{Attempt, Caller};
use crate::cluster::Flag;
use crate::engine::Engine;
use crate::entries::Entry;
use crate::exceptions::{OrRaise, raised, warn};
use crate::request::Request;

/// One puzzle of a set, once it is read.
pub struct Member {
    pub puzzle: Result<Puzzle>,
    id: Option<String>,
    notes: Vec<String>,
}

impl Member {
    fn context(&self, job: &Job) -> Context<'_> {
        Context { wording: job.wording, notes: &self.notes, id: self.id.as_deref() }
    }

    fn report<'py>(
        &self,
        py: Python<'py>,
        job: &Job,
        outcome: Option<&Outcome>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let context = self.context(job);
        let report = match (&self.puzzle, outcome) {
            (Ok(puzzle), Some(outcome)) => ResultReport::new(puzzle, outcome, None, context),
            (Ok(_), None) => ResultReport::unsolved(&Limit::Cancelled.into(), context),
            (Err(failure), _) => ResultReport::invalid(&failure.reason, context),
        };
        Ok(pythonize(py, &report)?)
    }
}

/// Reads `entries` on the board of a `job`.
pub fn read(py: Python, job: &Job, entries: &[Py<Entry>]) -> PyResult<Vec<Member>> {
    let caller = Caller { wording: job.wording, watcher: None };
    let (notation, shared) = caller.repeatably(py, None, |attempt, _| {
        let mut notes: Vec<Message> = Vec::new();
        (job.notation_with_goal(&attempt.cancel, &mut notes), worded(&notes, job.wording))
    })?;
    let mut notation = notation.or_raise(py, job.wording)?;
    let member = |entry: &Py<Entry>| {
        py.check_signals()?;
        let reading = entry.get().read(job, &mut notation);
        let notes = [shared.clone(), worded(&reading.notes, job.wording)].concat();
        Ok(Member { puzzle: reading.puzzle, id: reading.id, notes })
    };
    entries.iter().map(member).collect()
}

/// Raises the first refusal, with its place in the list.
fn accepted(py: Python, job: &Job, mut members: Vec<Member>) -> PyResult<Vec<Member>> {
    let Some(index) = members.iter().position(|member| member.puzzle.is_err()) else { return Ok(members) };
    let failure = members.swap_remove(index).puzzle.expect_err("it was refused");
    Err(raised(py, failure.within(format!("puzzles[{index}]")), job.wording))
}

/// Each different note is a warning once.
pub fn warn_of(py: Python, members: &[Member]) -> PyResult<()> {
    let mut warned = HashSet::new();
    warn(py, members.iter().flat_map(|member| &member.notes).filter(|&note| warned.insert(note)))
}

/// If it `reports_invalid`, what is no puzzle gets a report. Otherwise it raises, before any is solved.
#[pyfunction]
#[pyo3(signature = (engine, request, watcher, entries, reports_invalid))]
pub fn solve_many<'py>(
    py: Python<'py>,
    engine: &Engine,
    request: &Request,
    watcher: Option<Py<PyAny>>,
    entries: Vec<Py<Entry>>,
    reports_invalid: bool,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let job = &request.job;
    let members = read(py, job, &entries)?;
    let members = if reports_invalid { members } else { accepted(py, job, members)? };
    warn_of(py, &members)?;
    let puzzles: Vec<&Puzzle> = members.iter().flat_map(|member| &member.puzzle).collect();
    let caller = Caller { wording: job.wording, watcher: watcher.as_ref() };
    let outcomes = caller.patiently(py, |attempt| {
        engine.solver(job, attempt).solve_each(puzzles.len(), |index| puzzles[index], |outcome| outcome)
    })?;
    let mut outcomes = outcomes.into_iter();
    let report = |member: &Member| {
        let outcome = member.puzzle.as_ref().ok().and_then(|_| outcomes.next());
        member.report(py, job, outcome.transpose().or_raise(py, job.wording)?.as_ref())
    };
    members.iter().map(report).collect()
}

/// The report that each puzzle has until a worker solves it, if all can be read.
#[pyfunction]
pub fn unsolved<'py>(
    py: Python<'py>,
    request: &Request,
    entries: Vec<Py<Entry>>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let job = &request.job;
    let members = accepted(py, job, read(py, job, &entries)?)?;
    warn_of(py, &members)?;
    members.iter().map(|member| member.report(py, job, None)).collect()
}

/// Solves some puzzles of a set one after another, on a cluster worker's thread. The client has already warned of how
/// they were read.
#[pyfunction]
#[pyo3(signature = (engine, request, entries, checkpoints, flag))]
pub fn solve_piece<'py>(
    py: Python<'py>,
    engine: &Engine,
    request: &Request,
    entries: Vec<Py<Entry>>,
    checkpoints: Option<Vec<PathBuf>>,
    flag: &Flag,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let job = &request.job;
    let members = accepted(py, job, read(py, job, &entries)?)?;
    let attempt = Attempt { cancel: flag.0.clone(), ..Attempt::default() };
    let solver = engine.solver(job, &attempt);
    let outcomes = py.detach(|| {
        let mut batch = solver.batch();
        let solve = |(index, puzzle)| match checkpoints.as_ref().and_then(|files| files.get(index)) {
            _ if attempt.cancel.is_cancelled() => Err(Error::Stopped(Limit::Cancelled)),
            Some(file) => solver.prove(puzzle, Some(PathBuf::as_path(file)), None),
            None => batch.solve(puzzle),
        };
        members.iter().flat_map(|member| &member.puzzle).enumerate().map(solve).collect::<Result<Vec<_>, _>>()
    });
    Caller { wording: job.wording, watcher: None }.deliver(py, &attempt.mailbox)?;
    let outcomes = outcomes.or_raise(py, job.wording)?;
    members.iter().zip(&outcomes).map(|(member, outcome)| member.report(py, job, Some(outcome))).collect()
}
