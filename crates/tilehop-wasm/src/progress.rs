//! The solver's events, gathered into reports that come no more often than a page can show them.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tilehop::Event;
use tilehop_common::report::{Progress, Stage};
use web_time::Instant;

use crate::host;
use crate::reply::to_json;

/// Unless the stage or a bound has changed, reports are this far apart.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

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
    move |done| reporter.update(reporter.known.counted(Stage::Solving, done, count))
}

impl Reporter {
    fn new() -> Self {
        Self { known: Progress::default(), reported: Instant::now() }
    }

    fn update(&mut self, now: Progress) {
        let headline = |progress: Progress| (progress.stage, progress.lower_bound, progress.upper_bound);
        let before = std::mem::replace(&mut self.known, now);
        if headline(now) != headline(before) || self.reported.elapsed() >= REPORT_INTERVAL {
            self.reported = Instant::now();
            host::report(&to_json(&now));
        }
    }
}
