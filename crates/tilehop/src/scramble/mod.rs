//! Positions at exact distances from the goal. docs/census.md has the method.
//!
//! What is drawn depends only on the seed and on true distances, never on how those were found.
//! So tables, threads and limits cannot change a scramble; a limit can only leave it unfinished.
//! Every constant in this module decides what a seed gives, so none may change, even where another would do as well.

mod distance;
mod list;
mod published;
mod spread;
mod walk;

pub(crate) use self::spread::DistanceSpread;
