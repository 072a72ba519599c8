//! What `explain` finds, under the keys of its JSON.
#![allow(missing_docs, reason = "docs/textbook.md explains the keys")]

use serde::ser::{Serialize, Serializer};
use tilehop::{Error, Expansion, Explanation, Position, Puzzle, Solution, Trial};

use crate::methods::{HEURISTICS, METHODS, name_of};
use crate::status;

/// A trace holds at most this many cells in all, which take about 100 MB as positions and as text.
const MAX_TRACED_CELLS: usize = 1_000_000;
/// The codes of a larger board would have thousands of digits.
const MAX_TRACED_BOARD: usize = 400;

/// The first `steps` of BFS, unless they are too much to show.
pub fn trace(puzzle: &Puzzle, steps: usize) -> Result<Vec<Expansion>, Error> {
    let (cells, mut kept, mut trace) = (puzzle.board().cells(), 0, Vec::new());
    if steps > 0 && cells > MAX_TRACED_BOARD {
        return Err(Error::Refused(format!("--trace is for boards of up to {MAX_TRACED_BOARD} cells")));
    }
    for step in puzzle.trace().take(steps) {
        kept += cells * (1 + step.children.len());
        if kept > MAX_TRACED_CELLS {
            return Err(Error::Refused(format!(
                "--trace can show up to {} steps of this puzzle",
                trace.len()
            )));
        }
        trace.push(step);
    }
    Ok(trace)
}

#[derive(serde::Serialize)]
pub struct ExplanationJson<'a> {
    status: &'static str,
    length: Option<usize>,
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    layers: &'a [u64],
    complete: bool,
    #[serde(serialize_with = "as_object")]
    estimates: Vec<(&'static str, u64)>,
    methods: Vec<TrialJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    trace: Vec<ExpansionJson>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

#[derive(serde::Serialize)]
pub struct TrialJson {
    pub method: &'static str,
    pub heuristic: Option<&'static str>,
    pub status: &'static str,
    pub length: Option<usize>,
    pub lower_bound: Option<u64>,
    pub nodes: u64,
    pub expanded: Option<u64>,
    pub stored: Option<u64>,
    pub seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(serde::Serialize)]
struct ExpansionJson {
    #[serde(flatten)]
    taken: CodeJson,
    depth: u64,
    children: Vec<ChildJson>,
    queued: usize,
}

#[derive(serde::Serialize)]
struct ChildJson {
    r#move: [usize; 2],
    #[serde(flatten)]
    reached: CodeJson,
    seen: bool,
}

#[derive(serde::Serialize)]
struct CodeJson {
    position: String,
    digits: Vec<u32>,
    base: u32,
    code: String,
    rank: String,
}

impl<'a> ExplanationJson<'a> {
    pub fn of(explanation: &'a Explanation, trace: &[Expansion], notes: &'a [String]) -> Self {
        let ((status, reason), answer) =
            (status::of_answer(&explanation.outcome.answer), &explanation.outcome.answer);
        let step = |step: &Expansion| ExpansionJson {
            taken: CodeJson::of(&step.position),
            depth: step.depth,
            children: (step.children.iter())
                .map(|child| ChildJson {
                    r#move: [child.step.from(), child.step.to()],
                    reached: CodeJson::of(&child.position),
                    seen: child.is_seen,
                })
                .collect(),
            queued: step.queued,
        };
        Self {
            status,
            length: answer.solution().map(Solution::length),
            lower_bound: answer.lower_bound(),
            reason,
            layers: &explanation.layers,
            complete: explanation.layers_limit.is_none() && status != "bounded",
            estimates: explanation
                .estimates
                .iter()
                .map(|&(heuristic, value)| (name_of(&HEURISTICS, heuristic), value))
                .collect(),
            methods: explanation.methods.iter().map(TrialJson::of).collect(),
            trace: trace.iter().map(step).collect(),
            notes,
        }
    }
}

impl TrialJson {
    pub fn of(Trial { method, heuristic, outcome, .. }: &Trial) -> Self {
        let (status, reason) = status::of_answer(&outcome.answer);
        Self {
            method: name_of(&METHODS, *method),
            heuristic: heuristic.map(|heuristic| name_of(&HEURISTICS, heuristic)),
            status,
            length: outcome.answer.solution().map(Solution::length),
            lower_bound: outcome.answer.lower_bound(),
            nodes: outcome.nodes,
            expanded: outcome.expanded,
            stored: outcome.stored,
            seconds: outcome.elapsed.as_micros() as f64 / 1e6,
            reason,
        }
    }
}

impl CodeJson {
    fn of(position: &Position) -> Self {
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
