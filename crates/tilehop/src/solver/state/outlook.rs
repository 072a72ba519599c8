//! How long the rest of a proof would take. It is only reported: no decision rests on it, so it may read the clock.

use std::sync::Arc;
use std::time::Duration;

use crate::search::Forecast;
use crate::solver::schedule::{MAX_COUNTED_ITERATIONS, Offer};

/// An iteration that outruns its forecast is taken to have this share of its nodes so far still to come.
const OVERRUN_SHARE: f64 = 0.1;
/// Tables of n times the bytes, or of n times the effort, divide the nodes by n to this power. On 5x5, tables of 6 tokens have 20 times
/// the bytes of those of 5, and leave a tenth of the nodes. The next ones are as much larger again, and leave a quarter.
const GAIN_PER_BYTES_EXPONENT: f64 = 0.6;
/// Partitions that are made for one search stop growing at about this effort.
const FULL_TAILORING_EFFORT: f64 = 3e10;
/// An estimate of effort is trusted as much as timing this much of it, which is about a tenth of a second.
const UNTIMED_EFFORT: f64 = 1e8;
/// The schedule gets to the best tables by way of weaker ones, so a proof takes this many times as long as with those alone.
const SCHEDULE_OVERHEAD: f64 = 2.0;
/// An estimate is only a guess if it counts on tables that are yet to be made for a greater gain than this.
const MAX_UNTRIED_GAIN: f64 = 16.0;
/// While the best solution may still get shorter, a shortest one is on average this share of the gap below it.
const SPARED_SHARE_OF_GAP: f64 = 0.3;
/// That share is anything from none to twice as much. So an estimate is only a guess if it divides the later iterations by more than this.
const MAX_SPARING: f64 = 3.0;
/// So is any estimate before the proof has taken this effort. Until then its tables, and the search that leads, change too often.
const MIN_FORECAST_EFFORT: f64 = 5e8;
/// A guess of more than a month still shows that waiting is of no use, even if it is a hundred times too long.
const FAR_OFF: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct Outlook {
    forecast: Forecast,
    /// How many costs, from the lower bound on, one iteration rules out.
    pub rise: u64,
    /// The threads that search, here or on workers.
    pub threads: usize,
    /// The stronger tables that the proof could get.
    pub offers: Option<Arc<[Offer]>>,
    /// The effort of the proof so far, if it can still make larger patterns of its own.
    pub tailored_effort: Option<f64>,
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
    /// Whether the best solution, which costs just more than the last, is most likely a shortest one or the next best.
    pub is_settled: bool,
    /// The effort of the proof so far.
    pub proving: f64,
}

impl Outlook {
    pub fn new(forecast: Forecast, threads: usize) -> Self {
        Self {
            forecast,
            rise: 1,
            threads,
            offers: None,
            tailored_effort: None,
            timed: Work::default(),
            unfinished: 0,
        }
    }

    /// Counts some `work` on an iteration. If that `is_kept`, the iteration is unfinished and will go on from there.
    pub fn add(&mut self, work: Work, is_kept: bool) {
        self.timed.nodes += work.nodes;
        self.timed.time += work.time;
        self.unfinished = if is_kept { self.unfinished + work.nodes } else { 0 };
    }

    /// The time of the iterations that are `left`, given the work that is under way on the first, unless that is only a guess.
    /// What does not depend on the work is worked out once.
    pub fn time_left(&self, left: IterationBounds) -> impl Fn(Work) -> Option<Duration> + Sync + '_ {
        let first = (left.lower + self.rise - 1).min(left.last);
        let stride = self.rise.max(left.step);
        let count = (left.last - first).div_ceil(stride).min(MAX_COUNTED_ITERATIONS);
        let later_bounds = (1..=count).map(|number| (first + number * stride).min(left.last));
        let later_nodes: f64 = later_bounds.map(|bound| self.forecast.nodes(bound)).sum();
        let first_nodes = self.forecast.nodes(first);
        let unsettled_gap =
            if left.is_settled || count == 0 { 0 } else { left.last + left.step - left.lower };
        let sparing = self.forecast.growth.powf(SPARED_SHARE_OF_GAP * unsettled_gap as f64);
        let later_nodes = later_nodes / sparing.min(MAX_SPARING);
        move |work| {
            let done = (self.unfinished + work.nodes) as f64;
            let nodes = (first_nodes - done).max(OVERRUN_SHARE * done) + later_nodes;
            let present = nodes * self.forecast.node_effort;
            let effort = self.with_best_tables(present);
            let time =
                Duration::try_from_secs_f64(effort * self.seconds_per_effort(work)).unwrap_or(Duration::MAX);
            let is_guess = left.proving + done * self.forecast.node_effort < MIN_FORECAST_EFFORT
                || present > MAX_UNTRIED_GAIN * effort
                || sparing > MAX_SPARING;
            (!is_guess || time >= FAR_OFF).then_some(time)
        }
    }

    /// What would be left of an `effort`, with whichever tables make it least.
    fn with_best_tables(&self, effort: f64) -> f64 {
        let with = |build: f64, growth: f64| {
            SCHEDULE_OVERHEAD * (build + effort / growth.max(1.0).powf(GAIN_PER_BYTES_EXPONENT))
        };
        let offered =
            self.offers.iter().flat_map(|offers| offers.iter()).map(|offer| with(offer.effort, offer.growth));
        let tailored = self.tailored_effort.into_iter().flat_map(|spent| {
            let builds = std::iter::successors(Some(spent.max(UNTIMED_EFFORT)), |build| Some(2.0 * build));
            builds
                .take_while(|&build| build <= FULL_TAILORING_EFFORT)
                .map(move |build| with(build, 1.0 + build / spent))
        });
        offered.chain(tailored).fold(effort, f64::min)
    }

    fn seconds_per_effort(&self, under_way: Work) -> f64 {
        let effort = (self.timed.nodes + under_way.nodes) as f64 * self.forecast.node_effort;
        let seconds = (self.timed.time + under_way.time).as_secs_f64();
        let untimed_seconds = UNTIMED_EFFORT * 1e-9 / self.threads as f64;
        (seconds + untimed_seconds) / (effort + UNTIMED_EFFORT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds up to the `last` bound on one thread, where the iteration for 50 takes one, and each later one six times as long.
    fn seconds(last: u64, is_settled: bool, change: impl FnOnce(&mut Outlook)) -> Option<u64> {
        let mut outlook =
            Outlook::new(Forecast::new(&[50, 52], |bound| if bound == 50 { 1e8 } else { 6e8 }, 10.0), 1);
        change(&mut outlook);
        let left = IterationBounds { lower: 50, last, step: 2, is_settled, proving: 1e9 };
        outlook.time_left(left)(Work::default()).map(|time| time.as_secs_f64().round() as u64)
    }

    #[test]
    fn the_time_is_that_of_the_iterations_below_the_best_solution() {
        assert_eq!(seconds(50, false, |_| ()), Some(1));
        assert_eq!(seconds(54, true, |_| ()), Some(1 + 6 + 36));
    }

    #[test]
    fn a_solution_that_may_get_shorter_spares_part_of_the_later_iterations() {
        assert_eq!(seconds(52, true, |_| ()), Some(7));
        assert_eq!(seconds(52, false, |_| ()), Some(3));
    }

    #[test]
    fn a_guess_is_not_given_unless_it_is_far_off() {
        let tailoring = |outlook: &mut Outlook| outlook.tailored_effort = Some(1e8);
        assert_eq!(seconds(54, false, |_| ()), None);
        assert_eq!(seconds(62, true, |outlook| outlook.tailored_effort = Some(1e7)), None);
        assert!(seconds(80, false, tailoring) >= Some(FAR_OFF.as_secs()));
    }
}
