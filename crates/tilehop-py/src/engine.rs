//! A solver that Python keeps between calls, and with it the tables.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tilehop::unstable::solve_each;
use tilehop::{Error, Limit, Puzzle, Solver, Workers};
use tilehop_common::methods::MethodChoice;
use tilehop_common::status;
use tilehop_common::{defaults, units};

use crate::calls::{MOMENT, Mailbox, briefly, patiently};
use crate::cluster::{Flag, Remote};
use crate::question::{Board, Notes, Positions, Puzzles, warn};
use crate::rows::{Row, invalid_row, row};
use crate::{invalid, raised};

/// The row, the notes and the id of each puzzle of a set.
type SolvedSet = (Vec<Row>, Vec<Notes>, Vec<Option<String>>);

/// Seconds, or what `--time-limit` takes.
#[derive(FromPyObject)]
pub enum Time {
    Seconds(f64),
    Text(String),
}

pub fn duration(time: Option<Time>) -> PyResult<Option<Duration>> {
    match time {
        None | Some(Time::Seconds(f64::INFINITY)) => Ok(None),
        Some(Time::Seconds(seconds)) => Duration::try_from_secs_f64(seconds)
            .map(Some)
            .map_err(|_| invalid(format!("time_limit: {seconds} is not a number of seconds"))),
        Some(Time::Text(text)) => units::time(&text).map_err(|why| invalid(format!("time_limit: {why}"))),
    }
}

/// What `read` gives, and what it leaves of the `time`. A large graph takes up to a second or two.
pub fn timed<R>(time: Option<Time>, read: impl FnOnce() -> PyResult<R>) -> PyResult<(R, Option<Duration>)> {
    let (time, started) = (duration(time)?, Instant::now());
    Ok((read()?, time.map(|time| time.saturating_sub(started.elapsed()))))
}

/// The names of a method and perhaps of its heuristic.
#[derive(Clone, Copy, Default)]
pub struct MethodName(MethodChoice);

impl<'py> FromPyObject<'_, 'py> for MethodName {
    type Error = PyErr;

    fn extract(names: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (method, heuristic): (String, Option<String>) = names.extract()?;
        MethodChoice::named(&method, heuristic.as_deref()).map(Self).map_err(invalid)
    }
}

#[pyclass(frozen, module = "tilehop._core")]
pub struct Engine {
    solver: Solver,
    /// It is shown the progress of long calls.
    pub watcher: Option<Py<PyAny>>,
}

impl Engine {
    pub fn solver(&self, time: Option<Duration>, method: MethodName) -> Solver {
        method.0.of(self.solver.clone().with_time_limit(time))
    }

    /// Runs `work`, which must be safe to repeat: first for a [`MOMENT`] on this thread, and if that is too short,
    /// from the beginning on a thread of its own.
    pub fn repeatable<R: Send>(
        &self,
        py: Python,
        time: Option<Duration>,
        method: MethodName,
        work: impl Fn(&Solver) -> Result<R, Error> + Sync,
    ) -> PyResult<R> {
        let solver = self.solver(time, method);
        let time_left = match time {
            // A first try that is thrown away would use up too much of so short a limit.
            Some(time) if time < 10 * MOMENT && time > MOMENT / 2 => Some(time),
            _ => match briefly(py, &solver, &work)? {
                Some(result) => return result.map_err(raised),
                None => time.map(|time| time.saturating_sub(MOMENT)),
            },
        };
        self.patiently(py, &solver.with_time_limit(time_left), |solver, _| work(solver))
    }

    /// Runs `work` on a thread of its own.
    pub fn patiently<R: Send>(
        &self,
        py: Python,
        solver: &Solver,
        work: impl FnOnce(&Solver, &Mailbox) -> Result<R, Error> + Send,
    ) -> PyResult<R> {
        patiently(py, (solver, self.watcher.as_ref()), work)?.map_err(raised)
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (threads, memory, cache_dir))]
    fn new(
        py: Python,
        threads: Option<i64>,
        memory: Option<&str>,
        cache_dir: Option<PathBuf>,
    ) -> PyResult<Self> {
        let threads = match threads {
            Some(threads @ 1..=4096) => Some(threads as usize),
            Some(threads) => return Err(invalid(format!("threads: {threads} is not from 1 to 4096"))),
            None => None,
        };
        let memory =
            memory.map(units::memory).transpose().map_err(|why| invalid(format!("memory: {why}")))?;
        defaults::prepare_process();
        let options = defaults::options(threads, memory, cache_dir);
        if memory.is_some_and(|given| given > options.memory) {
            warn(py, vec![format!("ulimit leaves room for only {} bytes of `memory`", options.memory)])?;
        }
        Ok(Self { solver: Solver::new(options), watcher: None })
    }

    /// An engine with the same tables, whose progress goes to `watcher`.
    fn watched(&self, watcher: Py<PyAny>) -> Self {
        Self { solver: self.solver.clone(), watcher: Some(watcher) }
    }

    #[pyo3(signature = (board, positions, time, method))]
    fn solve(
        &self,
        py: Python,
        board: Board,
        positions: Positions,
        time: Option<Time>,
        method: MethodName,
    ) -> PyResult<(Row, Notes)> {
        let ((puzzle, notes), time) = timed(time, || board.puzzle(py, &positions))?;
        Ok((row(&self.repeatable(py, time, method, |solver| solver.solve(&puzzle))?), notes))
    }

    /// The result, and the number of shortest solutions if the count was finished.
    #[pyo3(signature = (board, positions, time, method))]
    fn count(
        &self,
        py: Python,
        board: Board,
        positions: Positions,
        time: Option<Time>,
        method: MethodName,
    ) -> PyResult<(Row, Notes, Option<String>)> {
        let ((puzzle, notes), time) = timed(time, || board.puzzle(py, &positions))?;
        let tally = self.repeatable(py, time, method, |solver| solver.count(&puzzle))?;
        let mut row = row(&tally.outcome);
        row.6 = row.6.or_else(|| tally.solutions.as_ref().err().copied().map(status::of_stopped_count));
        Ok((row, notes, tally.solutions.ok().map(|count| count.to_string())))
    }

    #[pyo3(signature = (question, time, method, checkpoint, workers))]
    fn prove(
        &self,
        py: Python,
        question: (Board, Positions),
        time: Option<Time>,
        method: MethodName,
        checkpoint: Option<PathBuf>,
        workers: Option<Py<PyAny>>,
    ) -> PyResult<(Row, Notes)> {
        let ((puzzle, notes), time) = timed(time, || question.0.puzzle(py, &question.1))?;
        let remote = workers.map(|workers| Arc::new(Remote::new(workers)));
        let workers = remote.clone().map(|remote| remote as Arc<dyn Workers>);
        let outcome = patiently(py, (&self.solver(time, method), self.watcher.as_ref()), |solver, _| {
            solver.prove(&puzzle, checkpoint.as_deref(), workers)
        })?;
        outcome
            .map(|outcome| (row(&outcome), notes))
            .map_err(|error| remote.and_then(|remote| remote.failure()).unwrap_or_else(|| raised(error)))
    }

    /// Searches one parcel of a proof on a cluster worker's thread. That gets no signals, so `flag` stops it.
    fn search<'py>(&self, py: Python<'py>, parcel: &[u8], flag: &Flag) -> PyResult<Bound<'py, PyBytes>> {
        let solver = self.solver.clone().with_cancel(flag.0.clone());
        Ok(PyBytes::new(py, &py.detach(|| solver.search_parcel(parcel)).map_err(raised)?))
    }

    /// If it `reports_invalid`, what is no puzzle gets a row. Otherwise it raises, before any is solved.
    #[pyo3(signature = (board, puzzles, time, method, reports_invalid))]
    fn solve_many(
        &self,
        py: Python,
        board: Board,
        puzzles: Vec<Positions>,
        time: Option<Time>,
        method: MethodName,
        reports_invalid: bool,
    ) -> PyResult<SolvedSet> {
        let Puzzles { read, notes, ids } = board.puzzles(py, &puzzles, reports_invalid)?;
        let solver = self.solver(duration(time)?, method);
        let puzzles: Vec<&Puzzle> = read.iter().flatten().collect();
        let solve = |solver: &Solver, _: &Mailbox| {
            let rows =
                solve_each(solver, puzzles.len(), |index| puzzles[index], |outcome| Ok(row(&outcome?)));
            rows.into_iter().collect::<Result<Vec<Row>, Error>>()
        };
        let mut solved = self.patiently(py, &solver, solve)?.into_iter();
        let rows = read.iter().filter_map(|puzzle| match puzzle {
            Ok(_) => solved.next(),
            Err(reason) => Some(invalid_row(reason.clone())),
        });
        Ok((rows.collect(), notes, ids))
    }

    /// Solves some puzzles of a set one after another, on a cluster worker's thread. The client has already given
    /// the notes on how they were read.
    #[pyo3(signature = (board, puzzles, checkpoints, options, flag))]
    fn solve_piece(
        &self,
        py: Python,
        board: Board,
        puzzles: Vec<Positions>,
        checkpoints: Option<Vec<PathBuf>>,
        options: (Option<Time>, MethodName),
        flag: &Flag,
    ) -> PyResult<Vec<Row>> {
        let (mut notation, (solver, mailbox)) =
            (board.notation()?, Mailbox::attach(&self.solver(duration(options.0)?, options.1), &flag.0));
        let mut batch = solver.batch();
        let solve = |(index, positions): (usize, &Positions)| {
            let puzzle = positions.read(&board, &mut notation).map_err(invalid)?;
            let outcome = match checkpoints.as_ref().and_then(|files| files.get(index)) {
                _ if flag.0.is_cancelled() => Err(Error::Stopped(Limit::Cancelled)),
                Some(file) => solver.prove(&puzzle, Some(file), None),
                None => batch.solve(&puzzle),
            };
            Python::attach(|py| mailbox.deliver(py, None))?;
            outcome.map(|outcome| row(&outcome)).map_err(raised)
        };
        py.detach(|| puzzles.iter().enumerate().map(solve).collect())
    }

    #[pyo3(signature = (board, goal, time))]
    fn build_tables(&self, py: Python, board: Board, goal: Option<&str>, time: Option<Time>) -> PyResult<()> {
        let ((puzzle, _), time) = timed(time, || board.solved(py, goal))?;
        self.patiently(py, &self.solver(time, MethodName::default()), |solver, _| {
            solver.build_tables(&puzzle)
        })
    }

    /// The JSON keys of a census.
    #[pyo3(signature = (board, goal, max_depth, time, method))]
    fn census(
        &self,
        py: Python,
        board: Board,
        goal: Option<&str>,
        max_depth: Option<u64>,
        time: Option<Time>,
        method: MethodName,
    ) -> PyResult<(CensusRow, Notes)> {
        let ((puzzle, notes), time) = timed(time, || board.solved(py, goal))?;
        let census =
            self.patiently(py, &self.solver(time, method), |solver, _| solver.census(&puzzle, max_depth))?;
        let (total, hardest) = (census.total(), census.hardest.iter().map(ToString::to_string).collect());
        Ok((
            (census.counts, total, census.complete, hardest, census.limit.map(|limit| limit.to_string())),
            notes,
        ))
    }
}

type CensusRow = (Vec<u64>, u64, bool, Vec<String>, Option<String>);
