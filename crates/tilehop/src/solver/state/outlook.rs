//! How long the rest of a proof would take. It is only reported: no decision rests on it, so it may read the clock.

use std::sync::Arc;
use std::time::Duration;

use crate::search::ida::Forecast;
use crate::solver::schedule::{MAX_COUNTED_ITERATIONS, Offer};

/// An iteration that outruns its forecast is taken to have this share of its nodes so far still to come.
const OVERRUN_SHARE: f64 = 0.1;
/// Tables of n times the bytes divide the nodes by n to this power. The 5x5 tables for 8 GiB have some 20 times the
/// bytes of those of 6 tokens, and leave a third of the nodes or fewer.
const GAIN_PER_BYTES_EXPONENT: f64 = 0.4;
/// An estimate of effort is trusted as much as timing this much of it, which is about a tenth of a second.
const UNTIMED_EFFORT: f64 = 1e8;

pub struct Outlook {
    pub forecast: Forecast,
    /// How many costs, from the lower bound on, one iteration rules out.
    pub rise: u64,
    /// The threads that search, here or on workers.
    pub threads: usize,
    /// The stronger tables that the proof could get.
    pub offers: Option<Arc<[Offer]>>,
    /// The work on all the iterations with this forecast, and on the last one that is not finished.
    timed: Work,
    unfinished: u64,
}

/// Some nodes, and the time that they took.
#[derive(Clone, Copy, Default)]
pub struct Work {
    pub nodes: u64,
    pub time: Duration,
}

/// The costs that are still to be ruled out: from the `lower` bound to the `last`, a `step` apart.
#[derive(Clone, Copy)]
pub struct IterationBounds {
    pub lower: u64,
    pub last: u64,
    pub step: u64,
}

impl Outlook {
    pub fn new(forecast: Forecast, threads: usize) -> Self {
        Self { forecast, rise: 1, threads, offers: None, timed: Work::default(), unfinished: 0 }
    }

    /// Counts some `work` on an iteration. If that `is_kept`, the iteration is unfinished and will go on from there.
    pub fn add(&mut self, work: Work, is_kept: bool) {
        self.timed.nodes += work.nodes;
        self.timed.time += work.time;
        self.unfinished = if is_kept { self.unfinished + work.nodes } else { 0 };
    }

    /// The time of the iterations that are `left`, given the work that is under way on the first. What does not depend
    /// on that is worked out once.
    pub fn time_left(&self, left: IterationBounds) -> impl Fn(Work) -> Duration + Sync + '_ {
        let first = (left.lower + self.rise - 1).min(left.last);
        let stride = self.rise.max(left.step);
        let count = (left.last - first).div_ceil(stride).min(MAX_COUNTED_ITERATIONS);
        let later_bounds = (1..=count).map(|number| (first + number * stride).min(left.last));
        let later_nodes: f64 = later_bounds.map(|bound| self.forecast.nodes(bound)).sum();
        let first_nodes = self.forecast.nodes(first);
        move |work| {
            let done = (self.unfinished + work.nodes) as f64;
            let nodes = (first_nodes - done).max(OVERRUN_SHARE * done) + later_nodes;
            let effort = self.with_best_tables(nodes * self.forecast.node_effort);
            Duration::try_from_secs_f64(effort * self.seconds_per_effort(work)).unwrap_or(Duration::MAX)
        }
    }

    /// What would be left of an `effort`, with whichever tables make it least.
    fn with_best_tables(&self, effort: f64) -> f64 {
        let with =
            |offer: &Offer| offer.effort + effort / offer.growth.max(1.0).powf(GAIN_PER_BYTES_EXPONENT);
        self.offers.iter().flat_map(|offers| offers.iter()).map(with).fold(effort, f64::min)
    }

    fn seconds_per_effort(&self, under_way: Work) -> f64 {
        let effort = (self.timed.nodes + under_way.nodes) as f64 * self.forecast.node_effort;
        let seconds = (self.timed.time + under_way.time).as_secs_f64();
        let untimed_seconds = UNTIMED_EFFORT * 1e-9 / self.threads as f64;
        (seconds + untimed_seconds) / (effort + UNTIMED_EFFORT)
    }
}
