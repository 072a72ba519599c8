//! When to get stronger tables: once the searches, with the next step, take as much effort as building would. That is at
//! most about twice the effort of knowing beforehand which tables a puzzle needs.

use std::sync::Arc;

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

impl TableEstimate {
    /// The effort of searching that justifies an `offer`.
    fn threshold(&self, offer: &Offer) -> f64 {
        let delay = if offer.is_saved { 1.0 } else { UNSAVED_DELAY };
        let threshold = delay * offer.effort / offer.saving;
        match self.own_table_bytes.filter(|_| offer.effort > MAX_ONE_OFF_EFFORT) {
            None => threshold,
            // The search has made stronger ones by now.
            Some(bytes) if offer.peak_bytes <= bytes && offer.effort < self.spent => f64::INFINITY,
            Some(_) => ONE_OFF_DELAY * threshold,
        }
    }

    /// This estimate without the offers that the cache would not keep.
    pub fn of_saved_tables(self) -> Self {
        let saved = |offers: Arc<[Offer]>| offers.iter().copied().filter(|offer| offer.is_saved).collect();
        Self { offers: self.offers.map(saved), ..self }
    }

    /// The least effort that justifies any stronger tables that take at most `max_effort`. It is infinite if none are known.
    pub(super) fn least_threshold(&self, max_effort: f64) -> f64 {
        let offers =
            self.offers.iter().flat_map(|offers| offers.iter()).filter(|offer| offer.effort <= max_effort);
        offers.map(|offer| self.threshold(offer)).fold(f64::INFINITY, f64::min)
    }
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
    let mut offers = offers.iter().filter(|offer| offer.effort <= max_effort);
    let cheapest = tables.least_threshold(max_effort);
    // The puzzles to come are likely to take what those so far have, and stronger tables would save most of that.
    let foresight = (1.0 + to_come as f64 / (puzzles + 1) as f64).min(MAX_FORESIGHT);
    let foresight = if tables.own_table_bytes.is_some() { 1.0 } else { foresight };
    let strongest = offers.rfind(|offer| tables.threshold(offer) <= foresight * spent + next);
    strongest.map_or(Upgrade::Continue(cheapest / foresight - spent), |&offer| Upgrade::Build(offer))
}
