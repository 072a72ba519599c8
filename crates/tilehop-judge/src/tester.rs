//! Judging a contestant's program on one input, and making an input on which it fails smaller.

use std::time::Duration;

use anyhow::Result;
use tilehop::{Batch, Board, Puzzle, Shape};

use crate::problem::Problem;
use crate::program::{MAX_STDOUT_BYTES, Program, ProgramRun, Termination};

/// An input of several puzzles is tried without each of at most this many parts, so that a long one shrinks quickly.
const MAX_DROPPED_PARTS: usize = 4;

/// Tests one program on inputs of one problem.
pub struct Tester<'a> {
    problem: &'a Problem,
    program: Program,
    batch: Batch,
    /// The longest time that the program has taken on one input.
    pub slowest: Duration,
}

/// An input on which the program failed.
pub struct FailedCase {
    /// `wrong-answer`, `crash`, `timeout` or `flood`.
    pub status: &'static str,
    /// What went wrong, for a person.
    pub reason: String,
    /// The puzzles of the input.
    pub puzzles: Vec<Puzzle>,
    /// The index of the first puzzle that was not answered rightly.
    pub first_wrong: usize,
    /// The text that the program was given.
    pub input: String,
    /// A right answer.
    pub expected: String,
    /// What the program did.
    pub run: ProgramRun,
    /// Whether the input was made from a larger one.
    pub is_shrunk: bool,
}

impl<'a> Tester<'a> {
    /// `batch` finds the right answers.
    pub fn new(problem: &'a Problem, program: Program, batch: Batch) -> Self {
        Self { problem, program, batch, slowest: Duration::ZERO }
    }

    /// Runs the program on the input that holds `puzzles`. Returns `None` if the program passes.
    pub fn judge(&mut self, puzzles: Vec<Puzzle>) -> Result<Option<FailedCase>> {
        let (input, answers) =
            (self.problem.input(&puzzles), self.problem.answers(&puzzles, &mut self.batch)?);
        let run = self.program.run(&input)?;
        self.slowest = self.slowest.max(run.time);
        let mistake = self.mistake(&puzzles, &answers, &run.output);
        let first_wrong = mistake.as_ref().map_or(0, |&(first_wrong, _)| first_wrong);
        let (status, reason) = match (run.termination, mistake) {
            (Termination::OutputLimitExceeded, _) => {
                ("flood", format!("the program printed more than {} MiB", MAX_STDOUT_BYTES >> 20))
            }
            (Termination::TimedOut, _) => {
                let limit = humantime::format_duration(self.program.time_limit.unwrap_or_default());
                (
                    "timeout",
                    format!("the program was still running after {limit}, the --time-limit for each case"),
                )
            }
            (Termination::Exited(status), _) if !status.success() => {
                ("crash", format!("the program ended with {status}"))
            }
            (_, Some((_, mistake))) => ("wrong-answer", mistake),
            (_, None) => return Ok(None),
        };
        Ok(Some(FailedCase {
            status,
            reason,
            puzzles,
            first_wrong,
            input,
            expected: answers.concat(),
            run,
            is_shrunk: false,
        }))
    }

    /// The first puzzle that `output` answers wrongly, and how. Spaces at the end of a line, and empty
    /// lines at the end of the output, do not count.
    fn mistake(&self, puzzles: &[Puzzle], answers: &[String], output: &str) -> Option<(usize, String)> {
        let (mut lines, mut number) = (output.trim_end().lines().map(str::trim_end), 0);
        for (index, (puzzle, answer)) in puzzles.iter().zip(answers).enumerate() {
            for expected in answer.lines() {
                number += 1;
                let line = lines.next();
                if let Some(mistake) =
                    self.problem.answer_format.mistake(puzzle, line.unwrap_or(""), expected)
                {
                    let mistake = if line.is_some() { &mistake } else { "is missing" };
                    return Some((index, format!("line {number} of the output {mistake}")));
                }
            }
        }
        lines.next().map(|_| (puzzles.len() - 1, format!("the output should end after line {number}")))
    }

    /// Replaces `failure` by a smaller failing case until none is found. After an error, `failure` is still a
    /// case on which the program fails.
    pub fn shrink(&mut self, failure: &mut FailedCase) -> Result<()> {
        // Every try that fails would take the whole time limit.
        'smaller: while failure.run.termination != Termination::TimedOut {
            for puzzles in self.smaller(failure)? {
                if let Some(smaller) = self.judge(puzzles)? {
                    *failure = FailedCase { is_shrunk: true, ..smaller };
                    continue 'smaller;
                }
            }
            break;
        }
        Ok(())
    }

    /// Legal inputs with fewer puzzles, or with a start nearer the goal, or with fewer edges.
    fn smaller(&mut self, failure: &FailedCase) -> Result<Vec<Vec<Puzzle>>> {
        let [puzzle] = &failure.puzzles[..] else {
            let all = &failure.puzzles;
            let part = all.len().div_ceil(MAX_DROPPED_PARTS);
            let without = |first: usize| [&all[..first], &all[all.len().min(first + part)..]].concat();
            let alone = vec![all[failure.first_wrong].clone()];
            return Ok([alone].into_iter().chain((0..all.len()).step_by(part).map(without)).collect());
        };
        let moves = self.problem.answer_format.solve(puzzle, &mut self.batch)?.unwrap_or_default();
        let nearer = (1..=moves.len()).rev().map(|made| anyhow::Ok(puzzle.after(&moves[..made])?));
        let mut smaller = nearer.collect::<Result<Vec<_>>>()?;
        if puzzle.board().shape() == Shape::Graph {
            for dropped in puzzle.board().edges() {
                let edges: Vec<_> = puzzle.board().edges().filter(|&edge| edge != dropped).collect();
                let board = Board::from_edges(puzzle.board().cells(), &edges)?;
                smaller.push(Puzzle::new(board, puzzle.start().clone(), puzzle.goal().clone())?);
            }
        }
        Ok(smaller
            .into_iter()
            .filter(|puzzle| self.can_be_written(puzzle))
            .map(|puzzle| vec![puzzle])
            .collect())
    }

    /// In some problems the start decides the goal, so another start would be another puzzle.
    fn can_be_written(&self, puzzle: &Puzzle) -> bool {
        let mut is_same = false;
        let compare = |_, read: Puzzle| {
            is_same = read.start() == puzzle.start() && read.goal() == puzzle.goal();
            Ok(())
        };
        self.problem.read(&self.problem.input(std::slice::from_ref(puzzle)), compare).is_ok() && is_same
    }
}
