//! What `judge --test` found, in the three formats.

use std::time::Duration;

use serde::Serialize;
use tilehop::{Answer, Letters, Outcome};
use tilehop_base::words::{Noun, printable};
use tilehop_base::{phrase, say};
use tilehop_common::lists::Spelling;
use tilehop_common::report::MovesReport;
use tilehop_judge::{CaseKind, FailedCase};

use super::{Style, json_line};
use crate::args::Format;

/// How much of a program's output is shown, so that the report fits on a screen.
const MAX_EXCERPT_LINES: usize = 12;
const MAX_EXCERPT_LINE_BYTES: usize = 200;

#[derive(Serialize)]
struct TestJson<'a> {
    status: &'static str,
    passed: usize,
    #[serde(flatten)]
    failure: Option<FailedCaseJson<'a>>,
}

#[derive(Serialize)]
struct FailedCaseJson<'a> {
    reason: String,
    code: &'static str,
    input: &'a str,
    expected: &'a str,
    output: &'a str,
    moves: Option<MovesReport<'a>>,
}

/// The first case on which a program failed.
#[derive(Clone, Copy)]
pub struct Failed<'a> {
    pub case: &'a FailedCase,
    pub kind: CaseKind,
    /// How many cases came before it.
    pub passed: usize,
    /// That of the first puzzle that the program got wrong.
    pub outcome: &'a Outcome,
}

impl<'a> Failed<'a> {
    fn proven(self) -> Option<&'a Outcome> {
        Some(self.outcome).filter(|outcome| !matches!(outcome.answer, Answer::Bounded(_)))
    }
}

impl Style {
    pub fn passed(self, passed: usize, slowest: Duration) -> Vec<u8> {
        match self.format {
            Format::Text => say!(
                self.wording,
                [cases = Noun::Case.count(passed), seconds = format!("{:.2}", slowest.as_secs_f64())],
                "passed {cases}; the slowest took {seconds} s\n",
                "通过了 {cases}；最慢的一组用时 {seconds} 秒\n"
            )
            .into_bytes(),
            Format::Length => b"passed\n".into(),
            Format::Json => json_line(&TestJson { status: "passed", passed, failure: None }),
        }
    }

    pub fn failed(self, failed: Failed) -> Vec<u8> {
        let FailedCase { reason, input, expected, run, .. } = failed.case;
        let status = reason.code();
        match self.format {
            Format::Text => self.failure_page(failed).into_bytes(),
            Format::Length => format!("{status}\n").into_bytes(),
            Format::Json => {
                let moves = failed.proven().and_then(|outcome| outcome.answer.solution()).map(MovesReport);
                let output =
                    &run.output[..run.output.floor_char_boundary(MAX_EXCERPT_LINES * MAX_EXCERPT_LINE_BYTES)];
                let failure = FailedCaseJson {
                    reason: self.wording.text(reason),
                    code: status,
                    input,
                    expected,
                    output,
                    moves,
                };
                json_line(&TestJson { status, passed: failed.passed, failure: Some(failure) })
            }
        }
    }

    fn failure_page(self, failed: Failed) -> String {
        let wording = self.wording;
        let FailedCase { verdict, reason, input, expected, run, .. } = failed.case;
        let shrunk = failed.case.is_shrunk.then(|| phrase!(", then made smaller", "，已缩小"));
        let mut page = say!(
            wording,
            [
                verdict,
                number = failed.passed + 1,
                kind = failed.kind,
                shrunk,
                reason = printable(&wording.text(reason))
            ],
            "{verdict} in case {number} ({kind}{shrunk}): {reason}\n",
            "第 {number} 组数据（{kind}{shrunk}）{verdict}：{reason}\n"
        );
        let or_none =
            |text: String| if text.is_empty() { say!(wording, "(none)\n", "（无）\n") } else { text };
        // The input is shown whole and as it is, so that it can be copied.
        page += &say!(
            wording,
            [input = or_none(input.clone()), expected, output = or_none(excerpt(&run.output))],
            "\nInput:\n{input}\nRight answer:\n{expected}\nThe program's output:\n{output}",
            "\n输入：\n{input}\n正确答案：\n{expected}\n程序的输出：\n{output}"
        );
        if !run.errors.trim().is_empty() {
            let skipped = run.errors.lines().count().saturating_sub(MAX_EXCERPT_LINES);
            let end = excerpt(&run.errors.lines().skip(skipped).collect::<Vec<_>>().join("\n"));
            page += &say!(
                wording,
                [end],
                "\nThe end of its standard error:\n{end}",
                "\n它的标准错误输出的末尾：\n{end}"
            );
        }
        if let Some(outcome) = failed.proven() {
            let style = Self { spelling: Spelling { letters: Letters::Blank, has_runs: false }, ..self };
            page += &format!(
                "\n{}",
                style.solve_page(&failed.case.puzzles[failed.case.first_wrong], outcome, None)
            );
        }
        page
    }
}

fn excerpt(output: &str) -> String {
    let shown = |line: &str| {
        let (kept, cut) = line.split_at(line.floor_char_boundary(MAX_EXCERPT_LINE_BYTES));
        printable(&kept.replace('\t', " ")) + if cut.is_empty() { "\n" } else { "...\n" }
    };
    let more = output.lines().nth(MAX_EXCERPT_LINES).map_or("", |_| "...\n");
    output.lines().take(MAX_EXCERPT_LINES).map(shown).collect::<String>() + more
}
