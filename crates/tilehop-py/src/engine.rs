//! A solver that Python keeps between calls, and with it the tables.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tilehop::{Batch, Cancel, Error, Letters, Limit, Method, Outcome, Puzzle, Solver, Workers};
use tilehop_common::batch::solve_in_chunks;
use tilehop_common::status::{self, Finding};
use tilehop_common::{defaults, units};

use crate::calls::{MOMENT, attended, briefly, patiently};
use crate::cluster::{Flag, Remote};
use crate::question::{Board, Notes, Positions, warn};
use crate::{invalid, raised};

/// The JSON keys of a result, from `status` to `reason`, and then `proof_seconds`.
type Row = (
    &'static str,
    Option<usize>,
    Option<u64>,
    Option<Vec<[usize; 2]>>,
    u64,
    f64,
    Option<String>,
    Option<f64>,
);

/// A puzzle, and its result once it has been solved.
type Slot<'a> = (&'a Puzzle, Option<Result<Row, Error>>);

fn row(outcome: &Outcome) -> Row {
    let ((status, reason), solution) = (status::of_answer(&outcome.answer), outcome.answer.solution());
    let moves = solution
        .map(|solution| solution.moves().iter().map(|step| [step.from(), step.to()]).collect::<Vec<_>>());
    (
        status,
        moves.as_ref().map(Vec::len),
        outcome.answer.lower_bound(),
        moves,
        outcome.nodes,
        outcome.elapsed.as_secs_f64(),
        reason,
        status::proof_seconds(&outcome.answer),
    )
}

/// Seconds, or what `--time-limit` takes.
#[derive(FromPyObject)]
pub enum Time {
    Seconds(f64),
    Text(String),
}

fn duration(time: Option<Time>) -> PyResult<Option<Duration>> {
    match time {
        None | Some(Time::Seconds(f64::INFINITY)) => Ok(None),
        Some(Time::Seconds(seconds)) => Duration::try_from_secs_f64(seconds)
            .map(Some)
            .map_err(|_| invalid(format!("time_limit: {seconds} is not a number of seconds"))),
        Some(Time::Text(text)) => units::time(&text).map_err(|why| invalid(format!("time_limit: {why}"))),
    }
}

/// What `read` gives, and what it leaves of the `time`. A large graph takes up to a second or two.
fn timed<R>(time: Option<Time>, read: impl FnOnce() -> PyResult<R>) -> PyResult<(R, Option<Duration>)> {
    let (time, started) = (duration(time)?, Instant::now());
    Ok((read()?, time.map(|time| time.saturating_sub(started.elapsed()))))
}

#[pyclass(frozen, module = "tilehop._core")]
pub struct Engine {
    solver: Solver,
    threads: usize,
}

impl Engine {
    fn solver(&self, time: Option<Duration>, method: &str) -> PyResult<Solver> {
        let method = match method {
            "auto" => Method::Auto,
            "bfs" => Method::Bfs,
            _ => return Err(invalid(format!("method: `{method}` is neither auto nor bfs"))),
        };
        Ok(self.solver.clone().with_time_limit(time).with_method(method))
    }

    /// Runs `work`, which must be safe to repeat: first for a [`MOMENT`] on this thread, and if that is too short,
    /// from the beginning on a thread of its own.
    fn repeatable<R: Send>(
        &self,
        py: Python,
        time: Option<Duration>,
        method: &str,
        work: impl Fn(&Solver) -> Result<R, Error> + Sync,
    ) -> PyResult<R> {
        let solver = self.solver(time, method)?;
        let time_left = match time {
            // A first try that is thrown away would use up too much of so short a limit.
            Some(time) if time < 10 * MOMENT && time > MOMENT / 2 => Some(time),
            _ => match briefly(py, &solver, &work)? {
                Some(result) => return result.map_err(raised),
                None => time.map(|time| time.saturating_sub(MOMENT)),
            },
        };
        patiently(py, &solver.with_time_limit(time_left), |solver, _| work(solver))?.map_err(raised)
    }

    /// Solves `puzzles` in parallel. Returns their results in order, or the first error in that order.
    fn solve_all(&self, solver: &Solver, puzzles: &[Puzzle], cancel: &Cancel) -> Result<Vec<Row>, Error> {
        let threads = self.threads.min(puzzles.len());
        let mut slots: Vec<Slot> = puzzles.iter().map(|puzzle| (puzzle, None)).collect();
        let mut rest = &mut slots[..];
        let next_chunk = |wanted: usize| {
            // Near the end a thread takes only its part of what is left, so that the others have work too.
            let size = wanted.min(rest.len().checked_div(threads)?).max(1);
            Some((rest.split_off_mut(..size)?, rest.len() as u64))
        };
        let solve_chunk = |batch: &mut Batch, chunk: &mut [Slot]| {
            let puzzles: Vec<&Puzzle> = chunk.iter().map(|&(puzzle, _)| puzzle).collect();
            let slots = chunk.iter_mut().take_while(|_| !cancel.is_cancelled());
            for ((_, result), (_, outcome)) in slots.zip(batch.solve_many(puzzles)) {
                *result = Some(outcome.map(|outcome| row(&outcome)));
            }
        };
        solve_in_chunks(solver, threads, cancel, next_chunk, || solve_chunk);
        slots.into_iter().filter_map(|(_, result)| result).collect()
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
        Ok(Self { threads: options.threads, solver: Solver::new(options) })
    }

    #[pyo3(signature = (board, positions, time, method))]
    fn solve(
        &self,
        py: Python,
        board: Board,
        positions: Positions,
        time: Option<Time>,
        method: &str,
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
        method: &str,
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
        method: &str,
        checkpoint: Option<PathBuf>,
        workers: Option<Py<PyAny>>,
    ) -> PyResult<(Row, Notes)> {
        let ((puzzle, notes), time) = timed(time, || question.0.puzzle(py, &question.1))?;
        let remote = workers.map(|workers| Arc::new(Remote::new(workers)));
        let workers = remote.clone().map(|remote| remote as Arc<dyn Workers>);
        let outcome = patiently(py, &self.solver(time, method)?, |solver, _| {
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

    #[pyo3(signature = (board, puzzles, time, method))]
    fn solve_many(
        &self,
        py: Python,
        board: Board,
        puzzles: Vec<Positions>,
        time: Option<Time>,
        method: &str,
    ) -> PyResult<(Vec<Row>, Vec<Notes>)> {
        let ((puzzles, notes), solver) =
            (board.puzzles(py, &puzzles)?, self.solver(duration(time)?, method)?);
        let rows = patiently(py, &solver, |solver, cancel| self.solve_all(solver, &puzzles, cancel))?;
        Ok((rows.map_err(raised)?, notes))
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
        options: (Option<Time>, String),
        flag: &Flag,
    ) -> PyResult<Vec<Row>> {
        let (mut notation, (solver, notes)) =
            (board.notation()?, attended(&self.solver(duration(options.0)?, &options.1)?, &flag.0));
        let mut batch = solver.batch();
        let solve = |(index, positions): (usize, &Positions)| {
            let puzzle = positions.read(&mut notation).map_err(invalid)?;
            let outcome = match checkpoints.as_ref().and_then(|files| files.get(index)) {
                _ if flag.0.is_cancelled() => Err(Error::Stopped(Limit::Cancelled)),
                Some(file) => solver.prove(&puzzle, Some(file), None),
                None => batch.solve(&puzzle),
            };
            Python::attach(|py| warn(py, notes()))?;
            outcome.map(|outcome| row(&outcome)).map_err(raised)
        };
        py.detach(|| puzzles.iter().enumerate().map(solve).collect())
    }

    /// The status and the reason; and, if moves are given, how many of them were legal.
    #[pyo3(signature = (board, positions, moves, letters, time))]
    fn check(
        &self,
        py: Python,
        board: Board,
        positions: Positions,
        moves: Option<&str>,
        letters: &str,
        time: Option<Time>,
    ) -> PyResult<(CheckRow, Notes)> {
        let ((puzzle, notes), time) = timed(time, || board.puzzle(py, &positions))?;
        let letters = match letters {
            "tile" => Letters::Tile,
            "blank" => Letters::Blank,
            _ => return Err(invalid(format!("letters: `{letters}` is neither tile nor blank"))),
        };
        let finding = match moves {
            Some(moves) => py
                .detach(|| Finding::of_moves(&puzzle, moves, letters))
                .map_err(|error| invalid(format!("--moves: {error}")))?,
            None => Finding::of_verdict(self.repeatable(py, time, "auto", |solver| solver.check(&puzzle))?),
        };
        Ok(((finding.status, finding.reason, finding.length), notes))
    }

    #[pyo3(signature = (board, goal, draws, distance, time))]
    fn scramble(
        &self,
        py: Python,
        board: Board,
        goal: Option<&str>,
        draws: (usize, u64),
        distance: Option<u64>,
        time: Option<Time>,
    ) -> PyResult<Vec<String>> {
        let ((puzzle, _), (count, seed)) = (board.solved(py, goal)?, draws);
        let (is_uniform, positions) = patiently(py, &self.solver(duration(time)?, "auto")?, |solver, _| {
            let scrambles = solver.scrambles(&puzzle, seed, distance)?;
            Ok((
                scrambles.is_uniform(),
                scrambles
                    .take(count)
                    .map(|position| Ok(position?.to_string()))
                    .collect::<Result<_, Error>>()?,
            ))
        })?
        .map_err(raised)?;
        warn(py, (!is_uniform).then(|| status::UNEVEN_SCRAMBLES.into()).into_iter().collect())
            .and(Ok(positions))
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
        method: &str,
    ) -> PyResult<(CensusRow, Notes)> {
        let ((puzzle, notes), time) = timed(time, || board.solved(py, goal))?;
        let census =
            patiently(py, &self.solver(time, method)?, |solver, _| solver.census(&puzzle, max_depth))?
                .map_err(raised)?;
        let (total, hardest) = (census.total(), census.hardest.iter().map(ToString::to_string).collect());
        Ok((
            (census.counts, total, census.complete, hardest, census.limit.map(|limit| limit.to_string())),
            notes,
        ))
    }
}

type CheckRow = (&'static str, String, Option<u64>);
type CensusRow = (Vec<u64>, u64, bool, Vec<String>, Option<String>);
