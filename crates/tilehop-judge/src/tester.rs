//! Judging a contestant's program on one input.

use std::time::Duration;

use tilehop::{Batch, Message, Puzzle};
use tilehop_base::words::{Coded, Phrase, Setting};
use tilehop_base::{message, messages, phrase};
use tilehop_common::failure::Result;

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

messages! {
    /// How a program failed.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[allow(missing_docs, reason = "their words explain them")]
    pub enum Verdict {
        WrongAnswer => "wrong answer", "答案错误";
        Crash => "crash", "运行错误";
        Timeout => "timeout", "运行超时";
        Flood => "flood", "输出超限";
    }
}

/// An input on which the program failed.
pub struct FailedCase {
    /// What kind of failure it is.
    pub verdict: Verdict,
    /// What went wrong. Its code is the status of the result.
    pub reason: Message,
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
        let input = self.problem.input(&puzzles);
        let answers = self.problem.answers(&puzzles, &mut self.batch)?;
        let run = self.program.run(&input)?;
        self.slowest = self.slowest.max(run.time);
        let mistake = self.mistake(&puzzles, &answers, &run.output);
        let first_wrong = mistake.as_ref().map_or(0, |&(first_wrong, _)| first_wrong);
        let (verdict, reason) = match (run.termination, mistake) {
            (Termination::OutputLimitExceeded, _) => {
                let most = MAX_STDOUT_BYTES >> 20;
                (
                    Verdict::Flood,
                    message!(
                        "flood",
                        [most],
                        "the program printed more than {most} MiB",
                        "程序的输出超过了 {most} MiB"
                    ),
                )
            }
            (Termination::TimedOut, _) => {
                let limit =
                    humantime::format_duration(self.program.time_limit.unwrap_or_default()).to_string();
                let reason = message!(
                    "timeout",
                    [limit, option = Setting::named("time-limit")],
                    "the program was still running after {limit}, the {option} for each case",
                    "程序在 {limit} 后仍在运行，这是每组数据的 {option}"
                );
                (Verdict::Timeout, reason)
            }
            (Termination::Exited(status), _) if !status.success() => {
                let reason = match status.code() {
                    Some(code) => message!(
                        "crash",
                        [code = i64::from(code)],
                        "the program ended with exit status: {code}",
                        "程序以退出码 {code} 结束"
                    ),
                    None => message!(
                        "crash",
                        [status = status.to_string()],
                        "the program ended with {status}",
                        "程序被信号终止（{status}）"
                    ),
                };
                (Verdict::Crash, reason)
            }
            (_, Some((_, mistake))) => (Verdict::WrongAnswer, mistake.with_code("wrong-answer")),
            (_, None) => return Ok(None),
        };
        Ok(Some(FailedCase {
            verdict,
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
    fn mistake(&self, puzzles: &[Puzzle], answers: &[String], output: &str) -> Option<(usize, Phrase)> {
        let mut lines = output.trim_end().lines().map(str::trim_end);
        let mut number = 0usize;
        for (index, (puzzle, answer)) in puzzles.iter().zip(answers).enumerate() {
            for expected in answer.lines() {
                number += 1;
                let line = lines.next();
                if let Some(mistake) =
                    self.problem.answer_format.mistake(puzzle, line.unwrap_or(""), expected)
                {
                    let mistake = if line.is_some() { mistake } else { phrase!("is missing", "缺失") };
                    return Some((
                        index,
                        phrase!(
                            [number, mistake],
                            "line {number} of the output {mistake}",
                            "输出的第 {number} 行{mistake}"
                        ),
                    ));
                }
            }
        }
        lines.next().map(|_| {
            (
                puzzles.len() - 1,
                phrase!(
                    [number],
                    "the output should end after line {number}",
                    "输出应在第 {number} 行之后结束"
                ),
            )
        })
    }
}
