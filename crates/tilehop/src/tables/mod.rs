//! Pattern tables, which the literature calls additive pattern databases: choosing, building, reading and
//! caching them. docs/architecture.md has the file format.
//!
//! A *pattern* is some of the tokens. Its table holds, for each placement of those tokens, the fewest moves
//! *of those tokens* that bring them to their goal cells. No move counts in two disjoint patterns, so their
//! distances add up to a lower bound, which is called a *sum*. The heuristic is the greatest of several sums.
//!
//! ```text
//! placement = (occupied cells, the blank's region among the other cells, the tokens' order)
//!              '------------------------ block ------------------------'  '---- order ----'
//! entry     = block * stride + order
//! ```
//!
//! The [`planner`] chooses the patterns for a goal, [`build`] fills a table and [`table`] reads one. Those make the [`additive`] and the
//! [`complete`] tables, beside which a pattern may have one that counts [`every_move`]. One search may add sums from the
//! [`catalogue`] or [`tailored`] ones, and may use the tables of its [`other_ends`].
//! [`weighted`] tokens and [`slides`] have [`kinds`] of their own. For every kind, the [`loader`] has the
//! [`store`] fetch each file from memory, the [`cache`] or a build.

mod additive;
mod blocks;
mod build;
mod cache;
mod catalogue;
mod complete;
mod descent;
mod every_move;
mod key;
mod kinds;
mod known;
mod lanes;
mod loader;
mod memo;
mod needs;
mod other_ends;
mod partition;
mod pattern;
mod plan;
mod planner;
mod pruner_file;
mod slides;
mod store;
mod table;
mod tailored;
#[cfg(test)]
mod tests;
mod weighted;

pub(crate) use additive::{AdditiveTables, Measured};
pub use cache::{Cache, CachedTable};
#[cfg(test)]
pub(crate) use every_move::tests::with_every_move;
pub(crate) use every_move::{
    Counted, EntryAddress, EveryMoveLanes, EveryMoveReader, EveryMoveReads, Totals, estimate_with_detours,
};
pub(crate) use key::TableKey;
pub(crate) use kinds::{TableSet, TableSetSpec};
pub(crate) use lanes::{DISTANCE_MASK, LaneReader, TableReads};
pub(crate) use loader::{Loader, Purpose, room_aside};
pub(crate) use other_ends::{OtherEnd, OtherEnds};
pub(crate) use plan::{MAX_LOOKUPS, MAX_SUMS, NodeReads, PatternLookup};
#[cfg(any(target_family = "wasm", test))]
pub(crate) use planner::plans_of_size;
pub(crate) use slides::{CROSSINGS, Lines, MAX_LINED_CELLS, SlideTable, SlideTables, colours_by_strips};
pub(crate) use store::{BuildEvent, MAX_UNASKED_BYTES, Store};
pub(crate) use table::{Placement, TableReader};
pub(crate) use tailored::{
    MEASURED_POSITIONS, Tailor, TailoredTokens, TailoringPlan, prefers_tailoring, suits_tailoring,
};
pub(crate) use weighted::WeightedTables;
