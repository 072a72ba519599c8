//! The solver's events, gathered into reports that come no more often than a page can show them.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;
use tilehop::Event;
use web_time::Instant;

use crate::host;

/// Unless the stage or a bound has changed, reports are this far apart.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// `Progress` in `web/package/types.ts` explains the keys.
#[derive(Clone, Copy, Default, Serialize)]
struct Progress {
    stage: &'static str,
    lower_bound: Option<u64>,
    upper_bound: Option<u64>,
    nodes: u64,
    done: Option<f64>,
    proof_seconds: Option<f64>,
}

/// What is known of one request, and when it was last reported.
struct Reporter {
    known: Progress,
    reported: Instant,
}

/// A listener for one request.
pub fn listener() -> impl Fn(Event) + Send + Sync {
    let reporter = Mutex::new(Reporter::new());
    move |event| {
        let reporter = &mut *reporter.lock().unwrap_or_else(PoisonError::into_inner);
        reporter.update(reporter.known.after(event));
    }
}

/// What to call with the number of scrambles that are made, in a set of `count`.
pub fn of_set(count: u64) -> impl FnMut(u64) {
    let mut reporter = Reporter::new();
    move |done| reporter.update(reporter.known.solving(done, count))
}

impl Reporter {
    fn new() -> Self {
        Self { known: Progress { stage: "searching", ..Progress::default() }, reported: Instant::now() }
    }

    fn update(&mut self, now: Progress) {
        let headline = |progress: Progress| (progress.stage, progress.lower_bound, progress.upper_bound);
        let before = std::mem::replace(&mut self.known, now);
        if headline(now) != headline(before) || self.reported.elapsed() >= REPORT_INTERVAL {
            self.reported = Instant::now();
            host::report(&serde_json::json!(now).to_string());
        }
    }
}

impl Progress {
    fn after(self, event: Event) -> Self {
        let searching = |lower_bound: u64, upper_bound: Option<u64>| Self {
            stage: "searching",
            lower_bound: Some(lower_bound),
            upper_bound,
            done: None,
            ..self
        };
        match event {
            Event::Searching { lower_bound, upper_bound, nodes, proof_time, .. } => Self {
                nodes,
                proof_seconds: proof_time.map(|time| time.as_secs_f64().ceil()),
                ..searching(lower_bound, upper_bound)
            },
            Event::Improved { solution, lower_bound, .. } => searching(lower_bound, Some(solution.cost())),
            Event::Building { done, .. } => Self { stage: "building", done: Some(done), ..self },
            Event::Solving { done, total, .. } => self.solving(done, total),
            _ => self,
        }
    }

    fn solving(self, done: u64, total: u64) -> Self {
        Self { stage: "solving", done: Some(done as f64 / total.max(1) as f64), ..self }
    }
}
