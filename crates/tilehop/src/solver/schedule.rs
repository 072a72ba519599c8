//! Where the method is chosen. [`next`] is a pure function from [`Estimates`] to an [`Action`].
//!
//! As a rule it takes the cheapest way to raise the lower bound: an iteration of IDA*, a layer of the bidirectional search,
//! or first stronger [`tables`] or a better approach to them. Before each, the best solution gets its share of [`improving`]. When the two bounds
//! meet, the run is over.
//!
//! Some [`open`] boards need no search at all, and on others A* and the bound by groups get most of the time.
//! Weights and slides have a [`costed`] schedule of their own, from the same parts.

mod costed;
mod estimates;
mod improving;
mod open;
mod tables;
#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break};

pub use self::costed::{next_by_cost, next_rise};
pub use self::estimates::*;
use self::improving::improve_before;
pub use self::open::{Direct, constructs_before_direct, direct};
pub use self::tables::{Upgrade, upgrade};
use super::costs::*;
use crate::pruning::Pruning;
use crate::runtime::Limit;

/// What to do next, while the bounds have not met.
pub fn next(now: &Estimates) -> Action {
    let Break(action) = choose(now);
    action
}

/// The first rule that applies gives the action, as a `Break`. So a `?` here is a decision, never an error.
fn choose(now: &Estimates) -> ControlFlow<Action, Infallible> {
    let Estimates { progress, ida, .. } = now;
    let iteration = ida.nodes * ida.shared_node_cost;
    // With a journal, no more nodes than this may be searched without being recorded.
    let unrecorded =
        if progress.has_journal { (2.0 * LONG_ITERATION / ida.node_cost) as u64 } else { u64::MAX };
    let probe =
        Action::Probe { max_nodes: ((PROBE_SHARE * ida.spent / ida.node_cost) as u64).min(unrecorded) };

    // 1. On an open board, its own methods get their shares.
    open::slice_before(now, iteration)?;

    // 2. Without tables, probe each large iteration first. With them, a probe would use up the saved fringe.
    if !ida.has_tables {
        if ida.has_just_probed {
            improve_before(progress, 0.0, true)?;
        }
        if iteration > BIDIRECTIONAL_SETUP && ida.probed_bound != Some(progress.lower_bound) {
            return Break(probe);
        }
    }

    // 3. Find the cost of the cheaper search.
    let bidirectional = bidirectional_cost(now, iteration)?;
    let search = iteration.min(bidirectional);

    // 4. Get stronger tables if they are worth it, unless a probe shows that they are not needed.
    let until_tables = match upgrade(&now.tables, search, max_build_cost(now)) {
        Upgrade::Plan => return Break(Action::PlanTables),
        Upgrade::Build(_) if ida.has_tables && !ida.has_just_probed => {
            return Break(probe);
        }
        Upgrade::Build(offer) => {
            improve_before(progress, offer.cost, true)?;
            return Break(Action::Build(offer));
        }
        Upgrade::Continue(cost) => cost,
    };

    // 5. Choose how to search with these tables, once an iteration is long enough to pay for that.
    if let Some(effort) = approach_effort(now, iteration).filter(|_| iteration <= bidirectional) {
        return Break(Action::ChooseApproach { effort });
    }

    // 6. Give the improver its share.
    let until_improving = improve_before(progress, search, ida.tables_may_help(until_tables))?;

    // 7. Search. The bidirectional search also gets its turn once IDA* has cost twice as much as it would.
    if bidirectional <= iteration.max(ida.spent / 2.0) {
        return Break(Action::ExtendBidirectional);
    }
    let until_slice = if progress.is_open() { 0.0 } else { f64::INFINITY };
    let allowed =
        until_tables.min(bidirectional).min(until_improving).min(until_slice).max(MAX_OVERRUN * iteration);
    let by_subtrees = match now.saved_pruning {
        // The saved subtrees need tables, and this run has none yet. Keep them, unless it never will have.
        Some(Pruning::Tables) if !ida.has_tables => until_tables.is_infinite() && progress.time.is_none(),
        Some(_) => true,
        None => progress.has_journal && ida.nodes * ida.node_cost > LONG_ITERATION,
    };
    let max_nodes =
        ((allowed / ida.shared_node_cost) as u64).min(if by_subtrees { u64::MAX } else { unrecorded });
    let is_last =
        progress.upper_bound.is_some_and(|upper| upper <= progress.lower_bound + progress.bound_step);
    Break(Action::Iterate { max_nodes, by_subtrees, is_last })
}

/// What choosing an approach may cost, if that is due before an `iteration` of this cost.
fn approach_effort(now: &Estimates, iteration: f64) -> Option<f64> {
    let left = now.progress.effort_left().map_or(f64::INFINITY, |left| APPROACH_SHARE_OF_TIME_LEFT * left);
    let effort = (APPROACH_SHARE * (now.ida.spent + iteration)).min(left);
    let is_due = match now.ida.approach {
        // Saved subtrees can go on only with an approach from their end.
        None => effort >= MIN_APPROACH_COST || now.is_saved_at_other_end,
        Some((last, bound)) => {
            effort >= APPROACH_GROWTH * last.max(MIN_APPROACH_COST) || now.progress.lower_bound > bound
        }
    };
    (now.ida.has_tables && is_due).then_some(effort.max(MIN_APPROACH_COST))
}

/// What the bidirectional search would cost to pass the lower bound, or 0 if a layer of it is due anyway.
/// It gives the action of starting that search once IDA* has cost as much as starting would.
fn bidirectional_cost(now: &Estimates, iteration: f64) -> ControlFlow<Action, f64> {
    let ida_cost = now.ida.spent + iteration;
    let cost = match now.bidirectional {
        BidirectionalEstimate::Unstarted { arrangements, losses } => {
            let doublings = f64::from(1 << losses.min(MAX_SETUP_DOUBLINGS));
            let setup = BIDIRECTIONAL_SETUP.min(arrangements * POSITION_COST) * doublings;
            if ida_cost < setup { 2.0 * setup } else { return Break(Action::StartBidirectional) }
        }
        BidirectionalEstimate::Running { nodes, next_layer, positions } => {
            let is_small = next_layer <= MAX_SAMPLED_LAYER.min(SAMPLING_SHARE * ida_cost / POSITION_COST);
            let whole = positions.map_or(f64::INFINITY, |positions| positions * POSITION_COST);
            if is_small && (nodes as f64) < MAX_SAMPLED_NODES { 0.0 } else { whole }
        }
        BidirectionalEstimate::Over => f64::INFINITY,
    };
    // Layers are not saved, so with a journal those that this run cannot finish are of no use.
    let is_useless = now.progress.has_journal && now.progress.effort_left().is_some_and(|left| cost > left);
    ControlFlow::Continue(if is_useless { f64::INFINITY } else { cost })
}

/// The highest cost of a build that is worth waiting for. A build that cannot end in time only helps later puzzles,
/// so it waits until this one has had half of its time.
fn max_build_cost(Estimates { progress, is_stream, .. }: &Estimates) -> f64 {
    let helps_only_later = *is_stream && progress.time.is_some_and(|(elapsed, left)| left <= elapsed);
    progress.effort_left().filter(|_| !helps_only_later).map_or(f64::INFINITY, |left| MAX_BUILD_SHARE * left)
}

/// What to do once the proof has run out of memory. Any time that is left is the improver's.
pub fn after_memory_limit(progress: &RunProgress) -> Action {
    let next = progress.time.map_or(COST_AFTER_MEMORY_LIMIT, |_| f64::INFINITY);
    improve_before(progress, next, false).break_value().unwrap_or(Action::Stop(Limit::Memory))
}

/// Whether to construct a solution before setting up a heuristic of this cost, which a limit might interrupt.
pub fn constructs_before(setup_cost: f64) -> bool {
    setup_cost > 2.0 * HEAD_START
}

/// The nodes of the iteration after one of `nodes`, given those of the one `before` with the same tables.
pub fn next_iteration_nodes(nodes: f64, before: Option<f64>) -> f64 {
    nodes * before.map_or(USUAL_GROWTH, |before| (nodes / before).clamp(1.0, MAX_GROWTH))
}
