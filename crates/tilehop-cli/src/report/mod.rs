//! Results in the three formats.

pub mod census;
pub mod drawing;
pub mod explanation;
pub mod hint;
pub mod json;
pub mod judge;
pub mod review;
pub mod steps;
pub mod text;

use std::io::Write;

use anyhow::Result;
use serde_json::json;
use tilehop::{Answer, Outcome, Puzzle};
use tilehop_common::lists::Spelling;
use tilehop_common::results::ResultJson;
use tilehop_common::status;

pub use self::json::Solutions;
use crate::args::{Command, Format, RunArgs};
use crate::console::Console;
use crate::escaping::printable;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub format: Format,
    pub spelling: Spelling,
}

/// Which puzzle of a batch a result is for.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub line: u64,
    pub id: Option<&'a str>,
    pub notes: &'a [String],
}

impl Style {
    pub fn of(run: &RunArgs) -> Self {
        Self { format: run.format, spelling: Spelling { letters: run.letters.into(), has_runs: run.runs } }
    }

    /// The other goals that an unsolvable puzzle can reach, if this format leaves out the reason that names
    /// them.
    pub fn hidden_advice(self, answer: &Answer) -> Option<String> {
        let (Format::Length, Answer::Unsolvable(reason)) = (self.format, answer) else { return None };
        status::goal_advice(&reason.to_string())
    }

    /// The result of the only puzzle.
    pub fn page(self, puzzle: &Puzzle, outcome: &Outcome, notes: &[String], solutions: Solutions) -> Vec<u8> {
        let mut out = Vec::new();
        match self.format {
            Format::Text => {
                return text::page(puzzle, outcome, solutions, self.spelling).into_bytes();
            }
            Format::Length => length(&mut out, &outcome.answer),
            Format::Json => json::outcome(&mut out, puzzle, outcome, None, notes, solutions),
        }
        out
    }

    /// The shortest solution of this `number`, from 1.
    pub fn one_of_all(
        self,
        out: &mut Vec<u8>,
        number: u64,
        puzzle: &Puzzle,
        outcome: &Outcome,
        notes: &[String],
        solutions: Solutions,
    ) {
        match self.format {
            Format::Text => text::one_of_all(out, number, puzzle, &outcome.answer, solutions, self.spelling),
            Format::Length => length(out, &outcome.answer),
            Format::Json => json::outcome(out, puzzle, outcome, None, notes, solutions),
        }
    }

    /// Prints `page`, with the colours that are wanted.
    pub fn print(self, page: &[u8], console: &Console) -> Result<()> {
        if self.format == Format::Text { console.print_coloured(page) } else { console.print(page) }
    }

    /// One line for a puzzle of a batch.
    pub fn line(self, out: &mut Vec<u8>, tag: Tag, puzzle: &Puzzle, outcome: &Outcome) {
        match self.format {
            Format::Text => {
                tag.write(out);
                text::line(out, puzzle, &outcome.answer, self.spelling);
            }
            Format::Length => length(out, &outcome.answer),
            Format::Json => json::outcome(out, puzzle, outcome, tag.id, tag.notes, None),
        }
    }

    /// One line for a line of a batch that is no puzzle.
    pub fn invalid_line(self, out: &mut Vec<u8>, tag: Tag, reason: &str) {
        match self.format {
            Format::Text => {
                tag.write(out);
                let _ = writeln!(out, "invalid: {}", printable(reason));
            }
            Format::Length => out.extend(b"error\n"),
            Format::Json => json::invalid(out, &format!("line {}: {reason}", tag.line), tag.id, tag.notes),
        }
    }
}

impl Tag<'_> {
    fn write(self, out: &mut Vec<u8>) {
        let _ = match self.id {
            Some(id) => write!(out, "{}: ", printable(id)),
            None => write!(out, "line {}: ", self.line),
        };
    }
}

/// What standard output gets when a whole command fails.
pub fn failure(error: &anyhow::Error, notes: &[String], format: Format) -> Vec<u8> {
    let mut out = Vec::new();
    if format == Format::Json {
        json::invalid(&mut out, &format!("{error:#}"), None, notes);
    }
    out
}

/// What standard output gets when a limit stops a `command` before it has its puzzle.
pub fn nothing_known(command: &Command, reason: &str, format: Format) -> Vec<u8> {
    match (command, format) {
        (Command::Solve(_) | Command::Hint(_) | Command::Explain(_), Format::Json) => {
            json::line(&ResultJson::unread(reason))
        }
        (Command::Solve(_) | Command::Hint(_) | Command::Explain(_), Format::Length) => b"0..\n".into(),
        (Command::Check(_) | Command::Review(_), Format::Json) => {
            json::line(&json!({"status": "unknown", "reason": reason}))
        }
        (Command::Check(_) | Command::Review(_), Format::Length) => b"unknown\n".into(),
        (Command::Census(_), Format::Json) => json::line(
            &json!({"counts": [1], "total": 1, "complete": false, "hardest": [], "reason": reason}),
        ),
        (Command::Census(_), Format::Length) => b"1\n".into(),
        _ => Vec::new(),
    }
}

fn length(out: &mut Vec<u8>, answer: &Answer) {
    let _ = match answer {
        Answer::Optimal(shortest) => {
            out.extend(itoa::Buffer::new().format(shortest.solution().cost()).bytes().chain([b'\n']));
            Ok(())
        }
        Answer::Unsolvable(_) => writeln!(out, "-1"),
        Answer::Bounded(bounds) => match &bounds.best {
            Some(best) => writeln!(out, "{}..{}", bounds.lower, best.cost()),
            None => writeln!(out, "{}..", bounds.lower),
        },
    };
}
