//! Tables for the costs other than the unit one. docs/costs.md has the methods, and docs/tables.md the formats.
//!
//! - With [`weights`], patterns add up as they do for the unit cost.
//! - With slides they do not, since one slide moves tokens of several. So a table is for a [`colouring`] of all the
//!   tokens, and has an entry for each class of positions that [`lines`] describes. The estimate is the greatest.

mod colouring;
mod lines;
mod plan;
mod slide_build;
mod slide_plans;
mod weight_plans;
mod weights;

pub(crate) use self::colouring::SlideTable;
pub(crate) use self::lines::{CROSSINGS, Lines, MAX_LINED_CELLS};
pub(crate) use self::plan::CostTables;
pub(super) use self::plan::{CostPattern, CostPlan};
use super::plan::TableKey;
use crate::model::Cost;

/// The plans for `key`, weakest first.
pub(super) fn cost_plans(key: &TableKey) -> Vec<CostPlan> {
    match &key.cost {
        Cost::Unit => Vec::new(),
        Cost::Weights(_) => weight_plans::plans(key),
        Cost::Slides(places) => slide_plans::plans(key, places),
    }
}
