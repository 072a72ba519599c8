//! The methods as the textbooks have them: on one thread, with no tables, and with the same counts in every run.
//! Each is short enough to learn from, and docs/guide.md goes through them in this order.
//!
//! - [`bfs`], with the [`visited`] set that it shares with the next two.
//! - [`bidirectional`]: BFS from both ends.
//! - [`astar`] and [`idastar`], which are guided by one of the [`heuristics`].
//!
//! All try moves in one order: blank by blank, and each blank's neighbours from the lowest cell up.

mod astar;
mod bfs;
mod bidirectional;
mod heuristics;
mod idastar;
#[cfg(test)]
mod tests;
mod visited;

pub(crate) use self::astar::PlainAStar;
pub(crate) use self::bfs::Bfs;
pub(crate) use self::bidirectional::TwoSidedBfs;
pub(crate) use self::heuristics::Estimator;
pub use self::heuristics::Heuristic;
pub(crate) use self::idastar::PlainIdaStar;
pub(crate) use self::visited::{Counts, Textbook, Visited};
