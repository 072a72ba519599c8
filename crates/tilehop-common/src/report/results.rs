//! The results of `solve` and `hint`.

use std::time::Duration;

use serde::{Serialize, Serializer};
use tilehop::{Answer, Hint, Message, Metric, Move, NextMove, Outcome, Puzzle, Solution};

use super::context::Context;
use crate::answer::{Solutions, stopped_count};
use crate::games::unproven_distances;

/// Only `optimal` is proven shortest. `bounded` means that a limit or an interruption stopped the work first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "docs/commands.md explains them")]
pub enum Status {
    Optimal,
    #[default]
    Bounded,
    Unsolvable,
    #[cfg_attr(test, ts(skip))]
    Invalid,
}

impl Status {
    /// The status of an answer, and its reason.
    pub fn of(answer: &Answer) -> (Self, Option<Message>) {
        match answer {
            Answer::Optimal(_) => (Self::Optimal, None),
            Answer::Unsolvable(reason) => (Self::Unsolvable, Some(reason.message())),
            Answer::Bounded(bounds) => (Self::Bounded, Some(bounds.limit.into())),
        }
    }
}

/// What is known about a puzzle.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Result"))]
pub struct ResultReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    pub(super) id: Option<&'a str>,
    pub(super) status: Status,
    /// The number of `moves`.
    pub(super) length: Option<usize>,
    /// With a metric or weights: what the moves cost. The bounds are then costs too.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) cost: Option<Option<u64>>,
    /// No solution is shorter than this.
    pub(super) lower_bound: Option<u64>,
    /// The best solution found, as single steps.
    #[cfg_attr(test, ts(type = "Move[] | null"))]
    pub(super) moves: Option<MovesReport<'a>>,
    /// The positions that the searches generated.
    pub(super) nodes: u64,
    /// With a textbook method: the positions expanded.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) expanded: Option<u64>,
    /// With a textbook method: the most positions held at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) stored: Option<u64>,
    pub(super) seconds: f64,
    /// Why there is no solution, or what stopped the work.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) reason: Option<String>,
    /// The kind of `reason`, as a stable word such as `parity` or `time-limit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) code: Option<&'static str>,
    /// An estimate of how much longer a proof would take.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) proof_seconds: Option<f64>,
    /// With `count`: the number of shortest solutions, in decimal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) solutions: Option<Option<String>>,
    /// In a hint: every legal move, best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) next: Option<Vec<NextMoveReport>>,
    /// What was left out or taken for something else in reading the puzzle.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub(super) notes: &'a [String],
}

/// A legal move, and what is known of the distance after it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "NextMove"))]
pub struct NextMoveReport {
    /// With the metric `multi`, this goes from the token to tap to the blank.
    #[cfg_attr(test, ts(type = "Move"))]
    r#move: Pair,
    /// With that metric: its single steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "Move[]", optional))]
    moves: Option<Vec<Pair>>,
    /// Whether a shortest solution begins with it, or null if that is not proven either way.
    best: Option<bool>,
    /// The length of the best solution found after it.
    length: Option<u64>,
    /// With a metric or weights: the cost of that solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    cost: Option<Option<u64>>,
    lower_bound: u64,
}

/// A solution's moves, each as `[from, to]`.
pub struct MovesReport<'a>(pub &'a Solution);

impl Serialize for MovesReport<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.moves().iter().map(|&step| Pair(step)))
    }
}

/// An array of fixed length would be a tuple in Python.
pub(super) struct Pair(pub Move);

impl Serialize for Pair {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([self.0.from(), self.0.to()])
    }
}

/// A time to the microsecond.
pub(super) fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

impl<'a> ResultReport<'a> {
    /// The result of `puzzle`, with its count of shortest `solutions` if that was asked for.
    pub fn new(
        puzzle: &Puzzle,
        outcome: &'a Outcome,
        solutions: Option<&Solutions>,
        context: Context<'a>,
    ) -> Self {
        let (status, reason) = Status::of(&outcome.answer);
        let reason = reason.or_else(|| solutions?.as_ref().err().copied().map(stopped_count));
        let solution = outcome.answer.solution();
        let proof_time = match &outcome.answer {
            Answer::Bounded(bounds) => bounds.proof_time,
            _ => None,
        };
        Self {
            length: solution.map(Solution::length),
            cost: puzzle.has_cost().then(|| solution.map(Solution::cost)),
            lower_bound: outcome.answer.lower_bound(),
            moves: solution.map(MovesReport),
            nodes: outcome.nodes,
            expanded: outcome.expanded,
            stored: outcome.stored,
            seconds: seconds(outcome.elapsed),
            proof_seconds: proof_time.map(|time| time.as_secs_f64().ceil()),
            solutions: solutions.map(|count| count.as_ref().ok().map(ToString::to_string)),
            ..Self::empty(status, reason.as_ref(), context)
        }
    }

    pub(super) fn of_hint(puzzle: &Puzzle, hint: &'a Hint, context: Context<'a>) -> Self {
        let next = |&NextMove { step, best, length, cost, lower_bound, .. }| NextMoveReport {
            r#move: Pair(step),
            moves: (puzzle.metric() == Metric::Multi)
                .then(|| puzzle.steps_of(step).into_iter().map(Pair).collect()),
            best,
            length,
            cost: puzzle.has_cost().then_some(cost),
            lower_bound,
        };
        let mut report = Self::new(puzzle, &hint.outcome, None, context);
        if let (None, Some(limit)) = (report.code, hint.limit) {
            let reason = unproven_distances(limit);
            report.reason = Some(context.wording.text(&reason));
            report.code = Some(reason.code());
        }
        Self { next: Some(hint.next.iter().map(next).collect()), ..report }
    }

    /// The result of what is no puzzle.
    pub fn invalid(reason: &Message, context: Context<'a>) -> Self {
        Self::empty(Status::Invalid, Some(reason), context)
    }

    /// The result of a puzzle on which no search was begun.
    pub fn unsolved(reason: &Message, context: Context<'a>) -> Self {
        Self { lower_bound: Some(0), ..Self::empty(Status::Bounded, Some(reason), context) }
    }

    fn empty(status: Status, reason: Option<&Message>, context: Context<'a>) -> Self {
        Self {
            id: context.id,
            status,
            reason: reason.map(|reason| context.wording.text(reason)),
            code: reason.map(Message::code),
            notes: context.notes,
            ..Self::default()
        }
    }
}
