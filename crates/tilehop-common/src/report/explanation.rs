//! The result of `explain`. docs/commands.md explains the keys.

use serde::{Serialize, Serializer};
use tilehop::{Child, Expansion, Explanation, Message, Position, Solution, Trial};
use tilehop_base::words::Wording;

use super::context::Context;
use super::results::{Pair, Status, seconds};
use crate::request::name_of;

/// How BFS solves a puzzle, and every textbook method side by side.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Explanation"))]
pub struct ExplanationReport<'a> {
    status: Status,
    length: Option<usize>,
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    code: Option<&'static str>,
    /// The positions at each depth from the start.
    layers: &'a [u64],
    /// Whether those go as far as the goal's.
    complete: bool,
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, ts(type = r#"Partial<Record<NonNullable<Trial["heuristic"]>, number>>"#))]
    estimates: Vec<(&'static str, u64)>,
    methods: Vec<TrialReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(skip))]
    trace: Vec<ExpansionReport>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    notes: &'a [String],
}

/// One textbook method's run, within its share of the time.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Trial"))]
pub struct TrialReport {
    #[cfg_attr(test, ts(type = r#"NonNullable<RunSettings["method"]>"#))]
    method: &'static str,
    #[cfg_attr(test, ts(type = r#"NonNullable<RunSettings["heuristic"]> | null"#))]
    heuristic: Option<&'static str>,
    status: Status,
    length: Option<usize>,
    lower_bound: Option<u64>,
    nodes: u64,
    expanded: Option<u64>,
    stored: Option<u64>,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    code: Option<&'static str>,
}

#[derive(Serialize)]
struct ExpansionReport {
    #[serde(flatten)]
    taken: CodeReport,
    depth: u64,
    children: Vec<ChildReport>,
    queued: usize,
}

#[derive(Serialize)]
struct ChildReport {
    r#move: Pair,
    #[serde(flatten)]
    reached: CodeReport,
    seen: bool,
}

#[derive(Serialize)]
struct CodeReport {
    position: String,
    digits: Vec<u32>,
    base: u32,
    code: String,
    rank: String,
}

impl<'a> ExplanationReport<'a> {
    pub(super) fn new(explanation: &'a Explanation, trace: &[Expansion], context: Context<'a>) -> Self {
        let answer = &explanation.outcome.answer;
        let (status, reason) = Status::of(answer);
        let child = |child: &Child| ChildReport {
            r#move: Pair(child.step),
            reached: CodeReport::new(&child.position),
            seen: child.is_seen,
        };
        let step = |step: &Expansion| ExpansionReport {
            taken: CodeReport::new(&step.position),
            depth: step.depth,
            children: step.children.iter().map(child).collect(),
            queued: step.queued,
        };
        Self {
            status,
            length: answer.solution().map(Solution::length),
            lower_bound: answer.lower_bound(),
            reason: reason.as_ref().map(|reason| context.wording.text(reason)),
            code: reason.as_ref().map(Message::code),
            layers: &explanation.layers,
            complete: explanation.layers_limit.is_none() && status != Status::Bounded,
            estimates: explanation
                .estimates
                .iter()
                .map(|&(heuristic, value)| (name_of(heuristic), value))
                .collect(),
            methods: explanation
                .methods
                .iter()
                .map(|trial| TrialReport::new(trial, context.wording))
                .collect(),
            trace: trace.iter().map(step).collect(),
            notes: context.notes,
        }
    }

    pub(super) fn unread(reason: &Message, context: Context<'a>) -> Self {
        Self {
            lower_bound: Some(0),
            reason: Some(context.wording.text(reason)),
            code: Some(reason.code()),
            layers: &[1],
            notes: context.notes,
            ..Self::default()
        }
    }
}

impl TrialReport {
    fn new(Trial { method, heuristic, outcome, .. }: &Trial, wording: Wording) -> Self {
        let (status, reason) = Status::of(&outcome.answer);
        Self {
            method: name_of(*method),
            heuristic: heuristic.map(name_of),
            status,
            length: outcome.answer.solution().map(Solution::length),
            lower_bound: outcome.answer.lower_bound(),
            nodes: outcome.nodes,
            expanded: outcome.expanded,
            stored: outcome.stored,
            seconds: seconds(outcome.elapsed),
            reason: reason.as_ref().map(|reason| wording.text(reason)),
            code: reason.as_ref().map(Message::code),
        }
    }
}

impl CodeReport {
    fn new(position: &Position) -> Self {
        let code = position.code();
        Self {
            position: position.to_string(),
            digits: code.digits,
            base: code.base,
            code: code.number.to_string(),
            rank: code.rank.to_string(),
        }
    }
}

fn as_object<S: Serializer>(entries: &[(&str, impl Serialize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, value)| (name, value)))
}
