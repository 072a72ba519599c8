//! Judging a contestant's program on one input.

use std::time::Duration;

use anyhow::Result;
use tilehop::{Batch, Puzzle};

use crate::problem::Problem;
use crate::program::{MAX_STDOUT_BYTES, Program, ProgramRun, Termination};

/// Tests one program on inputs of one problem.
pub struct Tester<'a> {
    pub(crate) problem: &'a Problem<'a>,
    program: Program,
    pub(crate) batch: Batch,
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
}
