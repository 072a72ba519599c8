//! The results of `scramble` and `census`.

use serde::Serialize;
use tilehop::{Census, Message};

use super::context::Context;

/// A random position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Scramble"))]
pub struct ScrambleReport<'a> {
    pub(crate) position: String,
    /// The length of its shortest solution, if a `distance` was given.
    pub(crate) distance: Option<u64>,
    /// The seed that gives this set again.
    #[cfg_attr(test, ts(type = "number | bigint"))]
    pub(crate) seed: u64,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub(crate) notes: &'a [String],
}

/// How many positions lie at each distance from a goal.
#[derive(Serialize)]
pub struct CensusReport<'a> {
    counts: &'a [u64],
    total: u64,
    complete: bool,
    hardest: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl<'a> CensusReport<'a> {
    pub(super) fn new(census: &'a Census, context: Context<'a>) -> Self {
        let reason = census.limit.map(Message::from);
        Self {
            counts: &census.counts,
            total: census.total(),
            complete: census.complete,
            hardest: census.hardest.iter().map(ToString::to_string).collect(),
            reason: reason.as_ref().map(|reason| context.wording.text(reason)),
            code: reason.as_ref().map(Message::code),
            notes: context.notes,
        }
    }

    /// Whatever the goal is, it is one position.
    pub(super) fn unread(reason: &Message, context: Context<'a>) -> Self {
        Self {
            counts: &[1],
            total: 1,
            complete: false,
            hardest: Vec::new(),
            reason: Some(context.wording.text(reason)),
            code: Some(reason.code()),
            notes: context.notes,
        }
    }
}
