//! How the time is shared between proving the lower bound and improving the best solution.

use std::ops::ControlFlow::{self, Break, Continue};

use super::constants::*;
use super::situation::{Action, ImproverEstimate, RunProgress};
use crate::runtime::{Limit, MAX_MOVES};

/// The step that the proof would take next.
#[derive(Clone, Copy)]
pub struct NextStep {
    pub effort: f64,
    /// The factor by which each further move of the bound multiplies that.
    pub growth: f64,
    /// Whether stronger tables may make the later steps far cheaper than this one suggests.
    pub tables_may_help: bool,
    /// Whether a prover that cannot tell its gain is likeliest to end the run.
    pub has_favourite: bool,
}

/// `Break` is what the improver should do before the `next` step. `Continue` is the effort up to which that step may
/// overrun before improving is due.
pub fn improve_before(now: &RunProgress, next: NextStep) -> ControlFlow<Action, f64> {
    let early_time = now
        .time
        .map_or(f64::INFINITY, |time| HEAD_START_TIME_SHARE * (time.elapsed + time.left) - time.elapsed);
    let gap = now.upper_bound.map_or(0, |upper| upper.saturating_sub(now.lower_bound));
    match now.improver {
        ImproverEstimate::Absent => Continue(f64::INFINITY),
        _ if now.proving + next.effort < HEAD_START && next.effort < early_time => {
            Continue(HEAD_START.min(early_time))
        }
        ImproverEstimate::Unstarted => Break(Action::Construct),
        _ if now.lower_bound > MAX_MOVES as u64 => Break(Action::Stop(Limit::Length)),
        ImproverEstimate::Ready { spent, next_round, is_accurate } if gap > 0 => {
            let gap = if is_accurate { gap } else { gap.div_ceil(GAP_PER_EXPECTED_MOVE) };
            ImprovingShare { now, next, gap, spent, next_round }.decide()
        }
        _ => Continue(f64::INFINITY),
    }
}

/// An improver that could take a round, while the lower bound is about a `gap` of moves below a shortest solution.
struct ImprovingShare<'a> {
    now: &'a RunProgress,
    next: NextStep,
    gap: u64,
    /// The effort of its rounds so far, and of the next.
    spent: f64,
    next_round: f64,
}

impl ImprovingShare<'_> {
    fn decide(&self) -> ControlFlow<Action, f64> {
        let Self { now, next, spent, .. } = *self;
        let round = Break(Action::Improve { has_the_rest: false });
        // A favourite's effort says little about how far off its proof is.
        if next.has_favourite {
            let is_due = spent < SHARE_BESIDE_FAVOURITE * (now.proving + next.effort);
            return if is_due { round } else { Continue(0.0) };
        }
        // With a journal the proof goes on after this run, so it must get its part of each run.
        let left = now.effort_left().filter(|_| !now.has_journal);
        let step = if now.has_journal { next.effort.min(now.proving + HEAD_START) } else { next.effort };

        let reach =
            left.map_or(REACH_OF_EFFORT_SO_FAR * (now.proving + step), |left| REACH_OF_TIME_LEFT * left);
        let excess = self.proof_effort(step, reach) / reach;
        if excess > 1.0 {
            let share = (DOUBTFUL_SHARE * excess.sqrt()).min(HOPELESS_SHARE);
            let due = share * (now.proving.min(MAX_STEPS_OF_PROVING * step) + step);
            let has_the_rest = left.is_some_and(|left| (due - spent).max(0.0) + step > left);
            return if has_the_rest || spent + self.next_round / 2.0 < due {
                Break(Action::Improve { has_the_rest })
            } else {
                Continue(0.0)
            };
        }
        let last_chance = left.map_or(0.0, |left| LAST_SHARE * left * (step / left).min(1.0).powi(2));
        if spent + self.next_round > HOPEFUL_SHARE * now.proving + last_chance {
            return Continue(left.map_or(f64::INFINITY, |left| LAST_SHARE * left));
        }
        round
    }

    /// The proof is expected to need every step up to the cost of the best solution. The first takes this `effort`, and there is
    /// so much within `reach`, part of which may go into tables.
    fn proof_effort(&self, effort: f64, reach: f64) -> f64 {
        let later_moves = self.gap.saturating_sub(MOVES_PER_USUAL_GROWTH).min(MAX_COUNTED_ITERATIONS);
        let mut gain = 1.0;
        if self.next.tables_may_help {
            gain = (reach / self.now.proving.max(HEAD_START)).max(1.0).powf(FUTURE_TABLES_EXPONENT);
            gain *= if self.now.has_tables { 1.0 } else { FIRST_TABLES_GAIN };
        }
        effort * self.next.growth.powi(later_moves as i32) / gain
    }
}
