//! How far a long call has got.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use tilehop::Event;
use tilehop_base::words::{Grouped, Say, Wording};
use tilehop_base::write_in;

use crate::words::Roughly;

/// `building` is of tables, and `solving` of the many positions of a hint, a review or a set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "they are the events of these names")]
pub enum Stage {
    #[default]
    Searching,
    Building,
    Solving,
    #[cfg_attr(test, ts(skip))]
    Counting,
    #[cfg_attr(test, ts(skip))]
    Scrambling,
}

/// How far a long call has got.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    /// What is being done.
    pub stage: Stage,
    /// No solution is shorter than this.
    pub lower_bound: Option<u64>,
    /// The length, or the cost, of the best solution so far.
    pub upper_bound: Option<u64>,
    /// The positions generated so far.
    pub nodes: u64,
    /// The share of the building or the solving that is done, from 0 to 1.
    pub done: Option<f64>,
    /// An estimate of how much longer a proof would take.
    pub proof_seconds: Option<f64>,
    /// How many positions are done, and how many there are.
    #[serde(skip)]
    pub counts: Option<[u64; 2]>,
    /// An estimate of the time that the tables still need.
    #[serde(skip)]
    pub building_time: Option<Duration>,
}

impl Progress {
    /// What is known once `event` has come.
    #[must_use]
    pub fn after(self, event: Event) -> Self {
        let searching = |lower_bound: u64, upper_bound: Option<u64>| Self {
            lower_bound: Some(lower_bound),
            upper_bound,
            ..self.at(Stage::Searching, None)
        };
        match event {
            Event::Searching { lower_bound, upper_bound, nodes, proof_time, .. } => Self {
                nodes,
                proof_seconds: proof_time.map(|time| time.as_secs_f64().ceil()),
                ..searching(lower_bound, upper_bound)
            },
            Event::Improved { solution, lower_bound, .. } => searching(lower_bound, Some(solution.cost())),
            Event::Building { done, remaining, .. } => {
                Self { building_time: Some(remaining), ..self.at(Stage::Building, Some(done)) }
            }
            Event::Counting { done, .. } => self.at(Stage::Counting, Some(done)),
            Event::Solving { done, total, .. } => self.counted(Stage::Solving, done, total),
            _ => self,
        }
    }

    /// What is known once so many of a `total` of positions are `done`.
    #[must_use]
    pub fn counted(self, stage: Stage, done: u64, total: u64) -> Self {
        Self { counts: Some([done, total]), ..self.at(stage, Some(done as f64 / total.max(1) as f64)) }
    }

    fn at(self, stage: Stage, done: Option<f64>) -> Self {
        Self { stage, done, counts: None, building_time: None, ..self }
    }
}

/// One line for a person.
impl Say for Progress {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.stage, self.lower_bound, self.upper_bound) {
            (Stage::Solving | Stage::Scrambling, ..) | (_, None, _) => {}
            (_, Some(lower), Some(upper)) => write_in!(
                f,
                wording,
                [lower, upper],
                "{lower} to {upper} moves; ",
                "{lower} 到 {upper} 步；"
            )?,
            (_, Some(lower), None) => {
                write_in!(f, wording, [lower], "at least {lower} moves; ", "至少 {lower} 步；")?
            }
        }
        let percent = (100.0 * self.done.unwrap_or(0.0)) as u64;
        let [done, total] = self.counts.unwrap_or_default().map(Grouped::Exact);
        match (self.stage, self.proof_seconds) {
            (Stage::Searching, Some(seconds)) => {
                let time = Roughly(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
                write_in!(f, wording, [time], "a proof would take {time}", "证明需要{time}")
            }
            (Stage::Searching, None) => {
                write_in!(
                    f,
                    wording,
                    [nodes = Grouped::Exact(self.nodes)],
                    "searching, {nodes} nodes",
                    "正在搜索，{nodes} 个节点"
                )
            }
            (Stage::Building, _) => write_in!(
                f,
                wording,
                [percent, time = Roughly(self.building_time.unwrap_or_default())],
                "preparing tables: {percent}%, {time} left",
                "正在建表：{percent}%，还需{time}"
            ),
            (Stage::Counting, _) => write_in!(
                f,
                wording,
                [percent],
                "{percent}% of the positions counted",
                "已数完 {percent}% 的局面"
            ),
            (Stage::Solving, _) => write_in!(
                f,
                wording,
                [done, total],
                "{done} of {total} positions solved",
                "{total} 个局面已解 {done} 个"
            ),
            (Stage::Scrambling, _) => write_in!(
                f,
                wording,
                [done, total],
                "{done} of {total} positions made",
                "{total} 个局面已生成 {done} 个"
            ),
        }
    }
}
