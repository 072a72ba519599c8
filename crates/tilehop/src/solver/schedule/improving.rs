//! How the time is shared between proving the lower bound and improving the best solution.

use std::ops::ControlFlow::{self, Break, Continue};

use super::estimates::{Action, ImproverEstimate, RunProgress};
use crate::runtime::{Limit, MAX_MOVES};
use crate::solver::costs::*;

/// `Break` is what the improver should do before a step of the proof that costs `next`. `Continue` is the cost
/// up to which that step may overrun before improving is due. Stronger tables `may_help` the proof later.
pub fn improve_before(now: &RunProgress, next: f64, may_help: bool) -> ControlFlow<Action, f64> {
    let is_early = now.time.is_none_or(|(elapsed, left)| left > HEAD_START_TIME_RATIO * elapsed);
    let gap = now.upper_bound.map_or(0, |upper| upper.saturating_sub(now.lower_bound));
    let (improving, next_round) = match now.improver {
        ImproverEstimate::Absent => return Continue(f64::INFINITY),
        _ if now.proving + next < HEAD_START && is_early => return Continue(HEAD_START),
        ImproverEstimate::Unstarted => return Break(Action::Construct),
        _ if now.lower_bound > MAX_MOVES as u64 => return Break(Action::Stop(Limit::Length)),
        ImproverEstimate::Ready { spent, next_round } if gap > 0 => (spent, next_round),
        _ => return Continue(f64::INFINITY),
    };
    // The cost of a method for open boards says little about how far off its proof is.
    if now.is_open() {
        let is_due = improving < IMPROVING_SHARE_WHEN_OPEN * (now.proving + next);
        return if is_due { Break(Action::Improve { has_the_rest: false }) } else { Continue(0.0) };
    }
    // With a journal the proof goes on after this run, so it must get its part of each run.
    let left = now.effort_left().filter(|_| !now.has_journal);
    let next = if now.has_journal { next.min(now.proving + HEAD_START) } else { next };

    // The proof is expected to need every iteration up to the length of the best solution.
    let later_iterations = ((gap - 1) / now.bound_step).min(MAX_COUNTED_ITERATIONS) as i32;
    let proof = next * USUAL_GROWTH.powi(later_iterations) / if may_help { FUTURE_TABLES_GAIN } else { 1.0 };
    let excess =
        proof / left.map_or(REACH_OF_COST_SO_FAR * (now.proving + next), |left| REACH_OF_TIME_LEFT * left);
    if excess > 1.0 {
        let due =
            if excess > HOPELESS_EXCESS { HOPELESS_SHARE } else { DOUBTFUL_SHARE } * (now.proving + next);
        let has_the_rest = left.is_some_and(|left| due + next > left);
        return if has_the_rest || improving < due {
            Break(Action::Improve { has_the_rest })
        } else {
            Continue(0.0)
        };
    }
    let last = left.map_or(0.0, |left| LAST_SHARE * left * (next / left).min(1.0).powi(2));
    if improving + next_round > HOPEFUL_SHARE * now.proving + last {
        return Continue(left.map_or(f64::INFINITY, |left| LAST_SHARE * left));
    }
    Break(Action::Improve { has_the_rest: false })
}
