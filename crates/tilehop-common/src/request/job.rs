//! What follows from a job's options: the checks that need their values, the defaults, and its solver.

use std::time::Duration;

use tilehop::{Method, Metric, Solver};
use tilehop_base::message;
use tilehop_base::words::Setting;

use super::options::{Command, Job};
use crate::failure::Result;
use crate::lists::Spelling;

/// The time that a puzzle gets unless the request says otherwise.
const PUZZLE_TIME: Duration = Duration::from_secs(30);

impl Job {
    pub(super) fn check(&self) -> Result<()> {
        let has_estimate = matches!(self.method, Some(Method::AStar | Method::IdaStar));
        if self.heuristic.is_some() && !has_estimate && self.command != Command::Estimate {
            let [astar, idastar] = ["astar", "idastar"].map(|name| Setting::new("method", name));
            let heuristic = Setting::named("heuristic");
            let reason = message!(
                "conflict",
                [heuristic, astar, idastar],
                "{heuristic} is for {astar} and {idastar}",
                "{heuristic} 只用于 {astar} 和 {idastar}"
            );
            return Err(reason.into());
        }
        let cost = match self.metric {
            Some(Metric::Multi) => Some(Setting::new("metric", "multi")),
            _ => self.weights.as_ref().map(|_| Setting::named("weights")),
        };
        let command = match self.command {
            Command::Explain => "explain",
            Command::Judge => "judge",
            _ => return Ok(()),
        };
        let refusal = |cost| {
            message!(
                "unsupported",
                [command, cost],
                "{command} counts single moves, so it does not take {cost}",
                "{command} 只数单步，所以不接受 {cost}"
            )
        };
        cost.map_or(Ok(()), |cost| Err(refusal(cost).into()))
    }

    /// The time limit. Work that has no use until it is finished has none by default.
    pub fn time(&self) -> Option<Duration> {
        let is_all_or_nothing = matches!(
            self.command,
            Command::Census | Command::Judge | Command::BuildTables | Command::Estimate
        );
        self.time_limit.map_or((!is_all_or_nothing).then_some(PUZZLE_TIME), |limit| limit.0)
    }

    /// How letters are read and written.
    pub fn spelling(&self) -> Spelling {
        Spelling { letters: self.letters.unwrap_or_default(), has_runs: self.runs.is_some() }
    }

    /// `solver` with this job's method and time limit.
    pub fn configure(&self, solver: Solver) -> Solver {
        solver
            .with_method(self.method.unwrap_or_default())
            .with_heuristic(self.heuristic.unwrap_or_default())
            .with_time_limit(self.time())
    }
}
