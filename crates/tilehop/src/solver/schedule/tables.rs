//! When to get stronger tables: once the searches, with the next step, cost as much as building would. That is at
//! most about twice the cost of knowing beforehand which tables a puzzle needs.

use super::estimates::{Offer, TableEstimate};
use crate::index::MAX_SET_CELLS;
use crate::solver::costs::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upgrade {
    Plan,
    Build(Offer),
    /// Go on with the present tables, and ask again after this much more cost.
    Continue(f64),
}

/// Whether to get stronger tables before a step that costs `next`. No build may cost more than `max_cost`.
pub fn upgrade(tables: &TableEstimate, next: f64, max_cost: f64) -> Upgrade {
    let &TableEstimate { spent, puzzles, to_come, cells, .. } = tables;
    let Some(offers) = &tables.offers else {
        // Planning has a cost too, which an easy puzzle is spared.
        let planning = PLANNING_COST + PLANNING_PER_CUBED_CELL * (cells as f64).powi(3);
        let planning = if cells > MAX_SET_CELLS { f64::INFINITY } else { planning };
        return if spent + next < planning { Upgrade::Continue(planning - spent) } else { Upgrade::Plan };
    };
    let offers = || offers.iter().filter(|offer| offer.cost <= max_cost);
    let cheapest = offers().map(|offer| offer.cost).fold(f64::INFINITY, f64::min);
    let saving = if puzzles < MIN_SAMPLE_PUZZLES { 0.0 } else { BATCH_SAVING * spent / puzzles as f64 };
    // Stronger tables change what puzzles cost, so the rest of a batch justifies only one upgrade at a time.
    let worth = (spent + next).max((spent + saving * to_come as f64).min(2.0 * cheapest));
    let strongest = offers().rfind(|offer| offer.cost <= worth);
    strongest.map_or(Upgrade::Continue(cheapest - spent), |&offer| Upgrade::Build(offer))
}
