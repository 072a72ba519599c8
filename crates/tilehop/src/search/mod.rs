//! The exact searches. Each takes a [`Task`](crate::model::Task) and returns moves on its cells. The solver's
//! schedule chooses among them.
//!
//! - [`textbook`]: BFS, against which the others are tested, and the other methods as a student meets them.
//! - [`bidirectional`]: breadth-first search from both ends, on packed positions in sorted [`layer`]s.
//! - [`ida`]: IDA*, with or without pattern tables.
//! - [`open`]: the matching, one load, A* and a bound by groups, for boards on which most cells hold the same.

pub(crate) mod bidirectional;
pub(crate) mod ida;
pub(crate) mod layer;
mod layered;
pub(crate) mod open;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;

pub(crate) use layered::{Layered, Step};
