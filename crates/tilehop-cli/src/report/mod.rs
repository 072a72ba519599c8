//! Results in the three formats.

mod census;
pub mod drawing;
mod explanation;
mod hint;
pub mod judge;
mod length;
mod review;
pub mod steps;
mod text;

use std::fmt;
use std::io::Write;

use serde::Serialize;
use tilehop::{Answer, Message, Outcome, Puzzle};
use tilehop_base::words::{Phrase, Say, Wording, printable};
use tilehop_base::{phrase, say, write_in};
use tilehop_common::answer::{Answered, Solutions, stopped_count};
use tilehop_common::failure::about;
use tilehop_common::lists::Spelling;
use tilehop_common::question::Question;
use tilehop_common::report::{Context, Report, ResultReport};
use tilehop_common::request::Command;

use crate::args::Format;

/// How results are written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub format: Format,
    pub spelling: Spelling,
    pub wording: Wording,
}

/// Which puzzle of a batch a result is for.
#[derive(Clone, Copy, Debug)]
pub struct Tag<'a> {
    pub line: u64,
    pub context: Context<'a>,
}

impl Style {
    /// The only result.
    pub fn page(self, question: &Question, answered: &Answered, context: Context) -> Vec<u8> {
        match self.format {
            Format::Text => self.text_page(question, answered).into_bytes(),
            Format::Length => length::page(question, answered),
            Format::Json => json_line(&Report::new(question, answered, context)),
        }
    }

    fn text_page(self, question: &Question, answered: &Answered) -> String {
        let puzzle = &question.puzzle;
        match answered {
            Answered::Solve { outcome, solutions } => self.solve_page(puzzle, outcome, solutions.as_ref()),
            Answered::Hint(hint) => self.hint_page(puzzle, hint),
            Answered::Review(review) => self.review_page(puzzle, question.reviewed(), review),
            Answered::Check(finding) => self.finding_page(puzzle, finding, &finding.reason),
            Answered::Explain { explanation, trace } => self.explanation_page(puzzle, explanation, trace),
            Answered::Census(census) => self.census_page(puzzle, census),
            Answered::Estimate(estimate) => format!("{estimate}\n"),
            Answered::Built => String::new(),
        }
    }

    /// What this format has no room for, though the user should know it.
    pub fn left_out(self, answered: &Answered) -> Vec<Box<dyn Say>> {
        let mut notes: Vec<Box<dyn Say>> = Vec::new();
        if self.format != Format::Length {
            return notes;
        }
        match answered {
            Answered::Solve { solutions: Some(Ok(count)), .. } => {
                notes.push(Box::new(phrase!(
                    [count = count.to_string()],
                    "shortest solutions: {count}",
                    "最短解的个数：{count}"
                )));
            }
            Answered::Solve { solutions: Some(Err(limit)), .. } => {
                notes.push(Box::new(stopped_count(*limit)))
            }
            Answered::Census(census) if let Some(limit) = census.limit => {
                notes.push(Box::new(phrase!(
                    [limit],
                    "the census is incomplete: {limit}",
                    "统计不完整：{limit}"
                )));
            }
            _ => {}
        }
        let other_goals = match answered {
            Answered::Solve { outcome, .. } => self.other_goals(&outcome.answer),
            Answered::Hint(hint) => self.other_goals(&hint.outcome.answer),
            Answered::Review(review) => self.other_goals(&review.outcome.answer),
            Answered::Check(finding) => finding.other_goals.as_ref().map(unsolvable_but),
            _ => None,
        };
        notes.extend(other_goals.map(|note| Box::new(note) as Box<dyn Say>));
        notes
    }

    /// The other goals that an unsolvable puzzle can reach, if this format leaves out the reason that names them.
    pub fn other_goals(self, answer: &Answer) -> Option<Phrase> {
        let (Format::Length, Answer::Unsolvable(reason)) = (self.format, answer) else { return None };
        reason.other_goals().map(unsolvable_but)
    }

    /// The shortest solution of this `number`, from 1.
    pub fn one_of_all(
        self,
        out: &mut Vec<u8>,
        number: u64,
        puzzle: &Puzzle,
        outcome: &Outcome,
        solutions: Option<&Solutions>,
        context: Context,
    ) {
        match self.format {
            Format::Text => self.text_of_one(out, number, puzzle, &outcome.answer, solutions),
            Format::Length => length::line(out, &outcome.answer),
            Format::Json => append_json(out, &ResultReport::new(puzzle, outcome, solutions, context)),
        }
    }

    /// One line for a puzzle of a batch.
    pub fn line(self, out: &mut Vec<u8>, tag: Tag, puzzle: &Puzzle, outcome: &Outcome) {
        match self.format {
            Format::Text => {
                tag.write(out);
                self.text_line(out, puzzle, &outcome.answer);
            }
            Format::Length => length::line(out, &outcome.answer),
            Format::Json => append_json(out, &ResultReport::new(puzzle, outcome, None, tag.context)),
        }
    }

    /// One line for a line of a batch that is no puzzle.
    pub fn invalid_line(self, out: &mut Vec<u8>, tag: Tag, reason: &Message) {
        match self.format {
            Format::Text => {
                tag.write(out);
                let _ = writeln!(
                    out,
                    "{}",
                    printable(&say!(self.wording, [reason], "invalid: {reason}", "输入有误：{reason}"))
                );
            }
            Format::Length => out.extend(b"error\n"),
            Format::Json => append_json(out, &ResultReport::invalid(&tag.at_line(reason), tag.context)),
        }
    }
}

impl Tag<'_> {
    /// `reason`, after the number of this line.
    pub fn at_line(self, reason: &Message) -> Message {
        about(phrase!([line = self.line], "line {line}", "第 {line} 行"), reason.clone())
    }

    fn write(self, out: &mut Vec<u8>) {
        let _ = match self.context.id {
            Some(id) => write!(out, "{}: ", printable(id)),
            None => {
                let name = fmt::from_fn(|f| {
                    write_in!(f, self.context.wording, [line = self.line], "line {line}", "第 {line} 行")
                });
                write!(out, "{name}: ")
            }
        };
    }
}

fn unsolvable_but(other_goals: &Message) -> Phrase {
    phrase!(
        [other_goals = other_goals.clone()],
        "the puzzle is unsolvable, but {other_goals}",
        "这道题无解，但{other_goals}"
    )
}

/// What standard output gets when a whole command is refused.
pub fn refusal(reason: &Message, context: Context, format: Format) -> Vec<u8> {
    if format == Format::Json { json_line(&ResultReport::invalid(reason, context)) } else { Vec::new() }
}

/// What standard output gets when a limit stops a `command` before it has a result.
pub fn nothing_known(command: Command, reason: &Message, context: Context, format: Format) -> Vec<u8> {
    match (format, command) {
        (Format::Json, _) => {
            Report::unread(command, reason, context).map(|report| json_line(&report)).unwrap_or_default()
        }
        (Format::Length, Command::Solve | Command::Hint | Command::Explain) => b"0..\n".into(),
        (Format::Length, Command::Check | Command::Review) => b"unknown\n".into(),
        (Format::Length, Command::Census) => b"1\n".into(),
        _ => Vec::new(),
    }
}

/// `--format json` has one object a line.
pub fn append_json(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("our objects have only string keys");
    out.push(b'\n');
}

pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut out = Vec::new();
    append_json(&mut out, value);
    out
}
