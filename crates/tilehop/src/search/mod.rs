//! The exact searches. Each takes a [`Task`](crate::model::Task) and returns moves on its cells. None decides when it
//! runs: the solver's provers wrap them, and its schedule chooses among those.
//!
//! - [`textbook`]: BFS, against which the others are tested, and the other methods as a student meets them.
//! - [`ida`]: IDA*, with or without tables.
//! - [`astar`]: A* on packed positions.
//! - [`heuristics`]: the estimates that guide those.
//! - [`bidirectional`]: best-first search from both ends, on packed positions.
//! - [`open`]: methods for boards on which most cells hold the same thing. They rest on a [`matching`].

pub(crate) mod astar;
pub(crate) mod bidirectional;
mod forecast;
pub(crate) mod heuristics;
pub(crate) mod ida;
mod layered;
mod matching;
pub(crate) mod open;
#[cfg(test)]
mod tests;
pub(crate) mod textbook;

pub(crate) use forecast::Forecast;
pub(crate) use layered::{Layered, Step};
