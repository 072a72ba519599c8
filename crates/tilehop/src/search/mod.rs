//! The exact searches. Each takes a [`Task`](crate::model::Task) and returns moves on its cells. The solver's
//! schedule chooses among them.
//!
//! - [`bfs`]: the textbook breadth-first search, against which the others are tested.
//! - [`bidirectional`]: breadth-first search from both ends, on packed positions in sorted [`layer`]s.
//! - [`ida`]: IDA*, with or without pattern tables.
//! - [`open`]: the matching, one load, A* and a bound by groups, for boards on which most cells hold the same.

pub(crate) mod bfs;
pub(crate) mod bidirectional;
pub(crate) mod ida;
pub(crate) mod layer;
pub(crate) mod open;
#[cfg(test)]
mod tests;

pub(crate) use bfs::{Layered, Step};
