//! `--format json`: one object a line.

use serde::{Serialize, Serializer};
use tilehop::{Count, Hint, Limit, Metric, NextMove, Outcome, Puzzle, Solution};
use tilehop_common::status;

/// The count of shortest solutions or what stopped it, if one was asked for.
pub type Solutions<'a> = Option<&'a Result<Count, Limit>>;

#[derive(Default, Serialize)]
struct ResultJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    status: &'static str,
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<u64>>,
    lower_bound: Option<u64>,
    moves: Option<MovesJson<'a>>,
    nodes: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    expanded: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stored: Option<u64>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<Vec<NextMoveJson>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

#[derive(Serialize)]
struct NextMoveJson {
    r#move: [usize; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<[usize; 2]>>,
    best: Option<bool>,
    length: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Option<u64>>,
    lower_bound: u64,
}

pub struct MovesJson<'a>(pub &'a Solution);

impl Serialize for MovesJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.moves().iter().map(|step| [step.from(), step.to()]))
    }
}

impl<'a> ResultJson<'a> {
    fn of(puzzle: &Puzzle, outcome: &'a Outcome, notes: &'a [String]) -> Self {
        let ((status, reason), solution) = (status::of_answer(&outcome.answer), outcome.answer.solution());
        Self {
            status,
            length: solution.map(Solution::length),
            cost: puzzle.has_cost().then(|| solution.map(Solution::cost)),
            lower_bound: outcome.answer.lower_bound(),
            moves: solution.map(MovesJson),
            nodes: outcome.nodes,
            expanded: outcome.expanded,
            stored: outcome.stored,
            seconds: outcome.elapsed.as_micros() as f64 / 1e6,
            reason,
            proof_seconds: status::proof_seconds(&outcome.answer),
            notes,
            ..Self::default()
        }
    }
}

pub fn outcome(
    out: &mut Vec<u8>,
    puzzle: &Puzzle,
    outcome: &Outcome,
    id: Option<&str>,
    notes: &[String],
    solutions: Solutions,
) {
    let mut row = ResultJson { id, ..ResultJson::of(puzzle, outcome, notes) };
    row.reason = row.reason.or_else(|| solutions?.as_ref().err().copied().map(status::of_stopped_count));
    row.solutions = solutions.map(|count| count.as_ref().ok().map(ToString::to_string));
    append(out, &row);
}

pub fn hint(puzzle: &Puzzle, hint: &Hint, notes: &[String]) -> Vec<u8> {
    let next = hint.next.iter().map(|&NextMove { step, best, length, cost, lower_bound, .. }| NextMoveJson {
        r#move: [step.from(), step.to()],
        moves: (puzzle.metric() == Metric::Multi)
            .then(|| puzzle.steps_of(step).iter().map(|step| [step.from(), step.to()]).collect()),
        best,
        length,
        cost: puzzle.has_cost().then_some(cost),
        lower_bound,
    });
    line(&ResultJson {
        next: Some(next.collect()),
        reason: status::of_hint(hint).1,
        ..ResultJson::of(puzzle, &hint.outcome, notes)
    })
}

pub fn invalid(out: &mut Vec<u8>, reason: &str, id: Option<&str>, notes: &[String]) {
    append(
        out,
        &ResultJson { id, status: "invalid", reason: Some(reason.into()), notes, ..ResultJson::default() },
    );
}

/// The result of a puzzle that a limit stopped before it was read.
pub fn unread(reason: &str) -> Vec<u8> {
    line(&ResultJson {
        status: "bounded",
        lower_bound: Some(0),
        reason: Some(reason.into()),
        ..ResultJson::default()
    })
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
