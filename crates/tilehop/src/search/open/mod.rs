//! Exact methods for *open* boards, on which most cells hold the same thing. There IDA* drowns in duplicates, since
//! moves in different places can come in any order. docs/open-boards.md gives the reasons for each.
//!
//! - [`alike`] tokens need no search: it plays the flow of their cheapest [`matching`].
//! - One [`load`] among alike tokens is a shortest path over the cells of the load and the [`turns`] of its blank.
//! - [`astar`] searches [`sparse`] positions with a visited set, guided by an [`estimate`].
//! - [`groups`] of a few tokens are solved by A* alone, and their detours add up to a lower bound.

pub(crate) mod alike;
mod astar;
mod distances;
mod estimate;
mod groups;
mod load;
mod matching;
mod sparse;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use self::astar::{AStar, CHILD_COST};
pub(crate) use self::distances::CellDistances;
pub(crate) use self::groups::GroupBound;
pub(crate) use self::load::Load;
pub(crate) use self::matching::Matching;
pub(crate) use self::sparse::SparsePacking;
pub(crate) use self::turns::TurnCosts;
