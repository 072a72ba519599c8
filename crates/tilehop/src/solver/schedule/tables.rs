//! When to get stronger tables: once the searches, with the next step, take as much effort as building would. That is at
//! most about twice the effort of knowing beforehand which tables a puzzle needs.

use super::constants::*;
use super::situation::{Offer, TableEstimate};
use crate::index::MAX_SET_CELLS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upgrade {
    Plan,
    Build(Offer),
    /// Go on with the present tables, and ask again after this much more effort.
    Continue(f64),
}

/// Whether to get stronger tables before a step of effort `next`. No build may take more than `max_effort`.
pub fn upgrade(tables: &TableEstimate, next: f64, max_effort: f64) -> Upgrade {
    let &TableEstimate { spent, puzzles, to_come, cells, .. } = tables;
    let Some(offers) = &tables.offers else {
        // Planning takes effort too, which an easy puzzle is spared.
        let planning = PLANNING_EFFORT + PLANNING_PER_CUBED_CELL * (cells as f64).powi(3);
        let planning = if cells > MAX_SET_CELLS { f64::INFINITY } else { planning };
        return if spent + next < planning { Upgrade::Continue(planning - spent) } else { Upgrade::Plan };
    };
    let offers = || offers.iter().filter(|offer| offer.effort <= max_effort);
    let cheapest = offers().map(|offer| offer.effort).fold(f64::INFINITY, f64::min);
    // The puzzles to come are likely to take what those so far have, and stronger tables would save most of that.
    let foresight = (1.0 + to_come as f64 / (puzzles + 1) as f64).min(MAX_FORESIGHT);
    let strongest = offers().rfind(|offer| offer.effort <= foresight * spent + next);
    strongest.map_or(Upgrade::Continue(cheapest / foresight - spent), |&offer| Upgrade::Build(offer))
}
