//! The results of `solve`, `hint`, `review`, `check` and `scramble`, under the keys of their JSON.
#![allow(missing_docs, reason = "docs/commands.md and docs/hints.md explain the keys")]

use serde::{Serialize, Serializer};
use tilehop::{Count, Hint, Limit, Metric, NextMove, Outcome, Puzzle, Review, Solution};

use crate::games::Game;
use crate::status::{self, Finding};

#[derive(Default, Serialize)]
pub struct ResultJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a str>,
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
    pub fn of(puzzle: &Puzzle, outcome: &'a Outcome, notes: &'a [String]) -> Self {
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

    /// This result with the count of shortest solutions or what stopped it, if one was asked for.
    pub fn with_solutions(mut self, solutions: Option<&Result<Count, Limit>>) -> Self {
        self.reason =
            self.reason.or_else(|| solutions?.as_ref().err().copied().map(status::of_stopped_count));
        Self { solutions: solutions.map(|count| count.as_ref().ok().map(ToString::to_string)), ..self }
    }

    pub fn of_hint(puzzle: &Puzzle, hint: &'a Hint, notes: &'a [String]) -> Self {
        let next =
            hint.next.iter().map(|&NextMove { step, best, length, cost, lower_bound, .. }| NextMoveJson {
                r#move: [step.from(), step.to()],
                moves: (puzzle.metric() == Metric::Multi)
                    .then(|| puzzle.steps_of(step).iter().map(|step| [step.from(), step.to()]).collect()),
                best,
                length,
                cost: puzzle.has_cost().then_some(cost),
                lower_bound,
            });
        Self {
            next: Some(next.collect()),
            reason: status::of_hint(hint).1,
            ..Self::of(puzzle, &hint.outcome, notes)
        }
    }

    pub fn invalid(reason: &str, id: Option<&'a str>, notes: &'a [String]) -> Self {
        Self { id, status: "invalid", reason: Some(reason.into()), notes, ..Self::default() }
    }

    /// The result of a puzzle that a limit stopped before it was read.
    pub fn unread(reason: &str) -> Self {
        Self { status: "bounded", lower_bound: Some(0), reason: Some(reason.into()), ..Self::default() }
    }
}

#[derive(Serialize)]
pub struct ReviewJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    status: &'a str,
    reason: String,
    length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    position: Option<String>,
    distances: &'a [Option<u64>],
    wasted: &'a [usize],
    shortest: Option<u64>,
    lower_bound: Option<u64>,
    moves: Option<MovesJson<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl<'a> ReviewJson<'a> {
    pub fn of(game: &Game, review: &'a Review, id: Option<&'a str>, notes: &'a [String]) -> Self {
        let answer = &review.outcome.answer;
        Self {
            id,
            status: game.finding.status,
            reason: game.reason(review),
            length: game.moves.len(),
            cost: game.finding.cost,
            position: game.finding.end.as_ref().map(ToString::to_string),
            distances: &review.distances,
            wasted: &review.wasted,
            shortest: review.distances[0],
            lower_bound: answer.lower_bound(),
            moves: answer.solution().map(MovesJson),
            notes,
        }
    }
}

#[derive(Serialize)]
pub struct CheckJson<'a> {
    status: &'a str,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl<'a> CheckJson<'a> {
    pub fn of(Finding { status, reason, length, cost, end, .. }: &'a Finding, notes: &'a [String]) -> Self {
        Self {
            status,
            reason,
            length: *length,
            cost: *cost,
            position: end.as_ref().map(ToString::to_string),
            notes,
        }
    }
}

#[derive(Serialize)]
pub struct ScrambleJson<'a> {
    pub position: String,
    pub distance: Option<u64>,
    pub seed: u64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub notes: &'a [String],
}
