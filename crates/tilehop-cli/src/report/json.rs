//! `--format json`: one object a line.

use serde::Serialize;
use tilehop::{Count, Hint, Limit, Outcome, Puzzle};
use tilehop_common::results::ResultJson;

/// The count of shortest solutions or what stopped it, if one was asked for.
pub type Solutions<'a> = Option<&'a Result<Count, Limit>>;

pub fn outcome(
    out: &mut Vec<u8>,
    puzzle: &Puzzle,
    outcome: &Outcome,
    id: Option<&str>,
    notes: &[String],
    solutions: Solutions,
) {
    let mut row = ResultJson::of(puzzle, outcome, notes).with_solutions(solutions);
    row.id = id;
    append(out, &row);
}

pub fn hint(puzzle: &Puzzle, hint: &Hint, notes: &[String]) -> Vec<u8> {
    line(&ResultJson::of_hint(puzzle, hint, notes))
}

pub fn invalid(out: &mut Vec<u8>, reason: &str, id: Option<&str>, notes: &[String]) {
    append(out, &ResultJson::invalid(reason, id, notes));
}

pub fn line(value: &impl Serialize) -> Vec<u8> {
    let mut out = Vec::new();
    append(&mut out, value);
    out
}

fn append(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *out, value).expect("our objects have only string keys");
    out.push(b'\n');
}
