//! The results of `check` and `review`.

use serde::Serialize;
use tilehop::{Message, Review};

use super::context::Context;
use super::results::MovesReport;
use crate::games::{CheckStatus, Finding, Game};

/// Whether a puzzle is solvable, or whether some moves solve it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Check"))]
pub struct CheckReport<'a> {
    status: CheckStatus,
    reason: String,
    /// The kind of `reason`, as a stable word.
    code: &'static str,
    /// With `moves`: how many were legal.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    length: Option<u64>,
    /// With a metric or weights: what they cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    cost: Option<u64>,
    /// Where they end.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    position: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    notes: &'a [String],
}

impl<'a> CheckReport<'a> {
    pub(super) fn new(finding: &Finding, context: Context<'a>) -> Self {
        Self {
            status: finding.status,
            reason: context.wording.text(&finding.reason),
            code: finding.reason.code(),
            length: finding.length,
            cost: finding.cost,
            position: finding.end.as_ref().map(ToString::to_string),
            notes: context.notes,
        }
    }
}

/// Where some moves were wasted.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Review"))]
pub struct ReviewReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    id: Option<&'a str>,
    #[cfg_attr(test, ts(type = r#"Exclude<CheckStatus, "solvable" | "unsolvable">"#))]
    status: CheckStatus,
    reason: String,
    /// The kind of `reason`, as a stable word.
    code: &'static str,
    /// How many of the moves were legal.
    length: usize,
    /// With a metric or weights: what they cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    cost: Option<u64>,
    /// Where they end. It is empty if the status is `unknown`.
    position: String,
    /// The distance of the start and of the position after each move, or null where that is not proven.
    distances: &'a [Option<u64>],
    /// The numbers, from 1, of the moves that are proven to bring the goal no nearer.
    wasted: &'a [usize],
    /// The distance of the start, if it is proven.
    shortest: Option<u64>,
    lower_bound: Option<u64>,
    /// The shortest solution found from the start.
    #[cfg_attr(test, ts(type = "Move[] | null"))]
    moves: Option<MovesReport<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    notes: &'a [String],
}

impl<'a> ReviewReport<'a> {
    /// The `review` of a `game`.
    pub fn new(game: &Game, review: &'a Review, context: Context<'a>) -> Self {
        let answer = &review.outcome.answer;
        Self {
            status: game.finding.status,
            length: game.moves.len(),
            cost: game.finding.cost,
            position: game.finding.end.as_ref().map(ToString::to_string).unwrap_or_default(),
            distances: &review.distances,
            wasted: &review.wasted,
            shortest: review.distances[0],
            lower_bound: answer.lower_bound(),
            moves: answer.solution().map(MovesReport),
            ..Self::unread(&game.reason(review), context)
        }
    }

    pub(super) fn unread(reason: &Message, context: Context<'a>) -> Self {
        Self {
            id: context.id,
            status: CheckStatus::Unknown,
            reason: context.wording.text(reason),
            code: reason.code(),
            length: 0,
            cost: None,
            position: String::new(),
            distances: &[None],
            wasted: &[],
            shortest: None,
            lower_bound: Some(0),
            moves: None,
            notes: context.notes,
        }
    }
}
