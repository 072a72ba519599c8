//! What `judge --test` found, in the three formats.

use std::fmt::Write;
use std::time::Duration;

use serde::Serialize;
use tilehop::{Answer, Letters, Outcome};
use tilehop_common::lists::Spelling;
use tilehop_common::results::MovesJson;
use tilehop_judge::{CaseKind, FailedCase};

use super::{json, text};
use crate::args::Format;
use crate::escaping::printable;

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
    reason: &'a str,
    input: &'a str,
    expected: &'a str,
    output: &'a str,
    moves: Option<MovesJson<'a>>,
}

pub fn success(passed: usize, slowest: Duration, format: Format) -> Vec<u8> {
    let cases = text::counted(passed as u64, "case");
    match format {
        Format::Text => {
            format!("passed {cases}; the slowest took {:.2} s\n", slowest.as_secs_f64()).into_bytes()
        }
        Format::Length => b"passed\n".into(),
        Format::Json => json::line(&TestJson { status: "passed", passed, failure: None }),
    }
}

/// `outcome` is that of the first puzzle that the program got wrong. `passed` counts the earlier cases, and
/// `kind` is that of the failed case.
pub fn failure(
    failure: &FailedCase,
    outcome: &Outcome,
    (passed, kind): (usize, CaseKind),
    format: Format,
) -> Vec<u8> {
    let FailedCase { status, reason, input, expected, run, .. } = failure;
    let outcome = Some(outcome).filter(|outcome| !matches!(outcome.answer, Answer::Bounded(_)));
    match format {
        Format::Length => format!("{status}\n").into_bytes(),
        Format::Json => {
            let moves = outcome.and_then(|outcome| outcome.answer.solution()).map(MovesJson);
            let output =
                &run.output[..run.output.floor_char_boundary(MAX_EXCERPT_LINES * MAX_EXCERPT_LINE_BYTES)];
            json::line(&TestJson {
                status,
                passed,
                failure: Some(FailedCaseJson { reason, input, expected, output, moves }),
            })
        }
        Format::Text => {
            let mut page = format!(
                "{} in case {} ({}{}): {}\n",
                status.replace('-', " "),
                passed + 1,
                kind.name(),
                if failure.is_shrunk { ", then made smaller" } else { "" },
                printable(reason)
            );
            // The input is shown whole and as it is, so that it can be copied.
            let _ = write!(page, "\nInput:\n{}", if input.is_empty() { "(none)\n" } else { input });
            let _ =
                write!(page, "\nRight answer:\n{expected}\nThe program's output:\n{}", excerpt(&run.output));
            if !run.errors.trim().is_empty() {
                let skipped = run.errors.lines().count().saturating_sub(MAX_EXCERPT_LINES);
                let end: Vec<&str> = run.errors.lines().skip(skipped).collect();
                let _ = write!(page, "\nThe end of its standard error:\n{}", excerpt(&end.join("\n")));
            }
            if let Some(outcome) = outcome {
                let spelling = Spelling { letters: Letters::Blank, has_runs: false };
                let _ = write!(
                    page,
                    "\n{}",
                    text::page(&failure.puzzles[failure.first_wrong], outcome, None, spelling)
                );
            }
            page.into_bytes()
        }
    }
}

fn excerpt(output: &str) -> String {
    let shown = |line: &str| {
        let (kept, cut) = line.split_at(line.floor_char_boundary(MAX_EXCERPT_LINE_BYTES));
        printable(&kept.replace('\t', " ")) + if cut.is_empty() { "\n" } else { "...\n" }
    };
    let more = output.lines().nth(MAX_EXCERPT_LINES).map_or("", |_| "...\n");
    if output.is_empty() {
        "(none)\n".into()
    } else {
        output.lines().take(MAX_EXCERPT_LINES).map(shown).collect::<String>() + more
    }
}
