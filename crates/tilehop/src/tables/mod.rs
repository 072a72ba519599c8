//! Pattern tables, which the literature calls additive pattern databases: choosing, building, reading and
//! caching them. docs/tables.md has the file format.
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
//! [`plan`] chooses the patterns for a goal, [`build`] fills a table, [`table`] reads one, and a [`set`] is
//! all the tables of one plan, fetched by the [`store`] from memory, the [`cache`] or a build. Weights and slides
//! have [`costed`] tables of their own.

mod blocks;
mod build;
mod cache;
mod catalogue;
mod costed;
mod known;
mod lanes;
mod memo;
mod partition;
mod pattern;
mod plan;
mod set;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub use cache::{Cache, CachedTable};
pub(crate) use costed::{CROSSINGS, CostTables, Lines, MAX_LINED_CELLS, SlideTable};
pub(crate) use lanes::{DISTANCE_MASK, LaneReader, TableReads};
#[cfg(any(target_family = "wasm", test))]
pub(crate) use plan::plans_of_size;
pub(crate) use plan::{MAX_LOOKUPS, MAX_SUMS, PatternLookup, TableKey};
pub(crate) use set::{TableSet, TableSetSpec};
pub(crate) use store::{BuildEvent, MAX_UNASKED_BYTES, Store};
pub(crate) use table::{Measured, TableReader};
