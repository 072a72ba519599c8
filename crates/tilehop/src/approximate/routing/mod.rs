//! Short solutions on boards with many blanks, by giving each token a route of its own.
//!
//! A [`timeline`] says when each cell is taken, and the search for a [`path`] fits one token between the others. A
//! [`router`] routes all tokens one after another, and then again and again a few that are in each other's way. A
//! [`round`] has one on each thread.

mod path;
mod round;
mod router;
#[cfg(test)]
mod tests;
mod timeline;

pub use round::{ARRIVAL_EFFORT, RoutingRound};
