//! What a run does next. [`next`] is a pure function from a [`Situation`] to an [`Action`]. It knows the provers only by
//! their proposals on the [`Agenda`], and so is the same for every cost.
//!
//! As a rule it takes the step that raises the lower bound with the least effort, or first gets stronger [`tables`].
//! Before each step the best solution gets its share of [`improving`].
//!
//! An *effort* is an estimate in nanoseconds of one core, never a reading of the clock. So a run on one thread with no
//! time limit does the same thing every time.

mod agenda;
mod constants;
mod improving;
mod situation;
mod tables;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use self::agenda::Proposal;
pub use self::agenda::{Agenda, Gain, Turn};
use self::constants::*;
pub use self::constants::{FIRST_SLICE, MAX_COUNTED_ITERATIONS, MAX_OVERRUN, USUAL_GROWTH};
use self::improving::{NextStep, improve_before};
pub use self::situation::{Action, ImproverEstimate, Offer, RunProgress, RunTime, Situation, TableEstimate};
pub use self::tables::{Upgrade, upgrade};
use crate::runtime::Limit;

/// What to do next, while the bounds have not met.
pub fn next(now: &Situation) -> Action {
    let Break(action) = choose(now);
    action
}

/// The first rule that applies gives the action, as a `Break`. So a `?` here is a decision, never an error.
fn choose(now: &Situation) -> ControlFlow<Action, Infallible> {
    let Situation { progress, agenda, .. } = now;
    let take = |proposal: Proposal| Break(Action::Take(proposal.turn()));

    // 1. Take a step that needs no weighing.
    take_if_certain(now)?;
    let Some(steps) = BoundSteps::of(agenda, progress.favours_rival) else {
        return Break(Action::Stop(Limit::Memory));
    };
    let least_effort = steps.lead.effort.min(steps.rival_effort());
    let has_favourite = agenda.has_favourite();
    let improve_first = |effort: f64, tables_may_help: bool| {
        improve_before(progress, NextStep { effort, growth: steps.growth(), tables_may_help, has_favourite })
    };
    let upgrade = upgrade_before(now, &steps);

    // 2. Let a prover that cannot tell its gain catch up with its share, of what is spent and the step that is really next.
    let next_effort = match upgrade {
        Upgrade::Build(offer) => least_effort.min(offer.effort),
        _ => least_effort,
    };
    if let Some(slice) = furthest_behind(now, steps.spent + next_effort) {
        improve_first(slice.effort, true)?;
        return take(slice);
    }

    // 3. Without tables, take every chance.
    let chance = agenda.first(Gain::Chance);
    if let Some(chance) = chance.filter(|_| !progress.has_tables) {
        improve_first(0.0, true)?;
        return take(chance);
    }

    // 4. Get stronger tables if they are worth it, unless a chance shows that they are not needed.
    let until_tables = match upgrade {
        Upgrade::Plan => return Break(Action::PlanTables),
        Upgrade::Build(offer) => {
            chance.map_or(Continue(()), |chance| Break(Action::Take(chance.turn())))?;
            improve_first(offer.effort, true)?;
            return Break(Action::Build(offer));
        }
        Upgrade::Continue(effort) => effort,
    };

    // 5. Speed the lead up, unless a rival's step takes less than both that and the lead's.
    let is_worth_it = |speed: &Proposal| steps.lead.effort.min(speed.effort) <= least_effort;
    if let Some(speed) = agenda.first(Gain::Speed).filter(is_worth_it) {
        improve_first(speed.effort.min(least_effort), true)?;
        return take(speed);
    }

    // 6. Give the improver its share.
    let until_improving = improve_first(least_effort, until_tables.is_finite() || steps.is_guess)?;

    // 7. Raise the bound. A rival also gets its turn once the lead has spent twice what that would take.
    if let Some(rival) = steps.rival.filter(|rival| rival.effort <= steps.lead.effort.max(steps.spent / 2.0))
    {
        return take(rival);
    }
    let has_slices = agenda.iter().any(|proposal| matches!(proposal.gain, Gain::Unknown { .. }));
    let until_other =
        if has_slices { 0.0 } else { until_tables.min(until_improving).min(steps.rival_effort()) };
    let allowance = until_other.max(MAX_OVERRUN * steps.lead.effort);
    let expects_tables = until_tables.is_finite() || progress.time.is_some();
    Break(Action::Take(Turn { allowance, expects_tables, ..steps.lead.turn() }))
}

/// A step that gives the answer or sets a prover up comes first. If a limit may interrupt it, a solution is constructed
/// before it, so that there is one to give.
fn take_if_certain(now: &Situation) -> ControlFlow<Action> {
    let Situation { progress, agenda, .. } = now;
    let Some(step) = agenda.first(Gain::Answer).or(agenda.first(Gain::Setup)) else { return Continue(()) };
    let is_long = match step.gain {
        Gain::Answer => progress.time.is_some_and(|time| step.effort > time.left),
        _ => step.effort > LONG_SETUP,
    };
    let constructs_first = is_long && progress.improver == ImproverEstimate::Unstarted;
    Break(if constructs_first { Action::Construct } else { Action::Take(step.turn()) })
}

/// The steps that would raise the bound: the first that was proposed, and the cheapest of the others.
struct BoundSteps {
    lead: Proposal,
    /// Those of the lead's [`Gain::Bound`].
    spent: f64,
    is_guess: bool,
    rival: Option<Proposal>,
}

impl BoundSteps {
    /// If the run `favours_rival`, the lead's step counts as too long to take, for as long as there is a rival.
    fn of(agenda: &Agenda, favours_rival: bool) -> Option<Self> {
        let mut steps = agenda.iter().filter(|proposal| matches!(proposal.gain, Gain::Bound { .. }));
        let mut lead = steps.next()?;
        let Gain::Bound { spent, is_guess, .. } = lead.gain else { return None };
        let rival = steps.min_by(|a, b| a.effort.total_cmp(&b.effort));
        if favours_rival && rival.is_some() {
            lead.effort = f64::INFINITY;
        }
        Some(Self { lead, spent, is_guess, rival })
    }

    /// That of the cheaper step.
    fn growth(&self) -> f64 {
        let cheaper = self.rival.filter(|rival| rival.effort < self.lead.effort).unwrap_or(self.lead);
        if let Gain::Bound { growth, .. } = cheaper.gain { growth } else { 1.0 }
    }

    fn rival_effort(&self) -> f64 {
        self.rival.map_or(f64::INFINITY, |rival| rival.effort)
    }
}

/// Of the provers that have had less than their shares of the lead's `pace`, the one that has had least.
fn furthest_behind(now: &Situation, pace: f64) -> Option<Proposal> {
    // Only the lead saves its work in a journal, so the others leave it part of each run.
    let time = now.progress.time.filter(|_| now.progress.has_journal);
    let most = time.map_or(f64::INFINITY, |time| MAX_SHARE_OF_SAVED_RUN * (time.elapsed + time.left));
    let spent_if_behind = |proposal: Proposal| match proposal.gain {
        Gain::Unknown { spent, share, .. } if spent < most.min(share * pace) => Some((spent, proposal)),
        _ => None,
    };
    let behind = now.agenda.iter().filter(|_| pace >= FIRST_SLICE).filter_map(spent_if_behind);
    behind.min_by(|(spent, _), (other, _)| spent.total_cmp(other)).map(|(_, proposal)| proposal)
}

/// Whether to get stronger tables before the cheaper of these `steps`. However long that is, the next tables may make it short, so
/// it justifies only those, or a leap that is in proportion to the effort so far.
fn upgrade_before(now: &Situation, steps: &BoundSteps) -> Upgrade {
    let max_effort = max_build_effort(now);
    let leap = now.tables.least_threshold(max_effort).max(MAX_LEAP * now.progress.proving);
    let next = steps.lead.effort.min(steps.rival_effort()).min(leap);
    // A rival's trial is proposed as taking no effort, so its step counts as at least the run's effort so far.
    let rival_effort = steps.rival_effort().max(now.progress.proving).max(FIRST_SLICE);
    let is_compared = now.progress.has_tables || now.progress.favours_rival;
    let lag = if is_compared { steps.lead.effort / rival_effort } else { 1.0 };
    let delay = (lag / USUAL_TABLES_GAIN).clamp(1.0, MAX_DELAY_BESIDE_RIVAL);
    upgrade(
        &TableEstimate { spent: now.tables.spent / delay, ..now.tables.clone() },
        next / delay,
        max_effort,
    )
}

/// The greatest effort of a build that is worth waiting for. A build that cannot end in time only helps later puzzles,
/// so it waits until this one has had half of its time.
fn max_build_effort(now: &Situation) -> f64 {
    let helps_only_later = now.is_stream && now.progress.time.is_some_and(|time| time.left <= time.elapsed);
    let left = now.progress.effort_left().filter(|_| !helps_only_later);
    left.map_or(f64::INFINITY, |left| MAX_BUILD_SHARE * left)
}

/// What to do once the proof has run out of memory. Any time that is left is the improver's.
pub fn after_memory_limit(progress: &RunProgress) -> Action {
    let effort = progress.time.map_or(EFFORT_AFTER_MEMORY_LIMIT, |_| f64::INFINITY);
    let next = NextStep { effort, growth: USUAL_GROWTH.sqrt(), tables_may_help: false, has_favourite: false };
    improve_before(progress, next).break_value().unwrap_or(Action::Stop(Limit::Memory))
}
