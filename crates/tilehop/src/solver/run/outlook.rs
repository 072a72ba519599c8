//! How long the rest of a proof would take. It is only reported: no decision rests on it, so it may read the clock.

use std::sync::Arc;
use std::time::Duration;

use crate::search::ida::{Approach, Forecast};
use crate::solver::costs::{GAIN_PER_BYTES_EXPONENT, MAX_COUNTED_ITERATIONS, UNTIMED_COST};
use crate::solver::schedule::Offer;

/// An iteration that outruns its forecast is taken to have this share of its nodes so far still to come.
const OVERRUN_SHARE: f64 = 0.1;

pub struct Outlook {
    forecast: Forecast,
    /// The threads that search, here or on workers.
    pub threads: usize,
    /// The stronger tables that the proof could get.
    pub offers: Option<Arc<[Offer]>>,
    /// The cost and the time of the iterations with this forecast.
    timed: (f64, Duration),
    /// The nodes that the iteration for some bound had when a limit stopped it.
    stopped: Option<(u64, f64)>,
}

/// Some nodes, and the time that they took.
pub type Work = (u64, Duration);

impl Outlook {
    pub fn new(approach: &Approach, threads: usize) -> Self {
        Self {
            forecast: approach.forecast.clone(),
            threads,
            offers: None,
            timed: Default::default(),
            stopped: None,
        }
    }

    /// Counts the `work` on the iteration for `bound`.
    pub fn add(&mut self, bound: u64, (nodes, time): Work) {
        let cost = nodes as f64 * self.forecast.node_cost;
        (self.timed, self.stopped) =
            ((self.timed.0 + cost, self.timed.1 + time), Some((bound, nodes as f64)));
    }

    /// The time of the iterations from the `lower` bound on, a `step` apart, that prove a solution of `upper` moves
    /// shortest. The first has had some `work`. What the bounds fix is worked out once, for many amounts of that.
    pub fn time_left(&self, (lower, upper, step): (u64, u64, u64)) -> impl Fn(Work) -> Duration + Sync + '_ {
        let later = (lower + step..upper).step_by(step as usize).take(MAX_COUNTED_ITERATIONS as usize);
        let Forecast { node_cost, .. } = self.forecast;
        let (first, later) =
            (self.forecast.nodes(lower), later.map(|bound| self.forecast.nodes(bound)).sum::<f64>());
        move |(nodes, time)| {
            let stopped = self.stopped.filter(|&(bound, _)| bound == lower && nodes == 0);
            let done = stopped.map_or(nodes as f64, |(_, done)| done);
            let cost = ((first - done).max(OVERRUN_SHARE * done) + later) * node_cost;
            let upgraded =
                |offer: &Offer| offer.cost + cost / offer.growth.max(1.0).powf(GAIN_PER_BYTES_EXPONENT);
            let cost = self.offers.iter().flat_map(|offers| offers.iter()).map(upgraded).fold(cost, f64::min);
            let timed_cost = self.timed.0 + nodes as f64 * node_cost + UNTIMED_COST;
            let timed_seconds =
                (self.timed.1 + time).as_secs_f64() + UNTIMED_COST * 1e-9 / self.threads as f64;
            Duration::try_from_secs_f64(cost * timed_seconds / timed_cost).unwrap_or(Duration::MAX)
        }
    }
}
