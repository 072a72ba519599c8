//! Exact methods for *open* boards, on which most cells hold the same thing. There IDA* drowns in duplicates, since
//! moves in different places can come in any order. They take weights, but not slides. docs/methods.md gives the reasons for each.
//!
//! - [`alike`] tokens need no search: it plays the flow of their cheapest matching.
//! - One [`load`] among alike tokens is a shortest path over the cells of the load and the [`turns`] of its blank.
//! - [`groups`] of a few tokens are solved by A* alone, and their detours add up to a lower bound.

pub(crate) mod alike;
mod groups;
mod load;
#[cfg(test)]
mod tests;
mod turns;

pub(crate) use self::groups::GroupBound;
pub(crate) use self::load::Load;
pub(crate) use self::turns::TurnCache;
