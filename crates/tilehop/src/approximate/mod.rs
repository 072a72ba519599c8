//! Finds a first solution quickly, and then shorter ones. Nothing here proves a bound.
//!
//! - [`construct`] always finds a solution, by filling cells from the outside in.
//! - [`beam`] finds short solutions by beam search, and falls back on construction where that stalls.
//! - [`routing`] gives each token a route of its own, where there are many blanks.
//! - [`windows`] shortens a solution by solving stretches of it again.
//! - [`improver`] runs them in turn, with growing effort.
//!
//! The tuning constants in these modules affect only speed and length, never validity. Each comment gives
//! the reasoning for a value. No measurement is on record that shows it to be the best.

mod beam;
mod construct;
mod improver;
mod routing;
mod state;
#[cfg(test)]
mod tests;
mod windows;

pub(crate) use beam::ScoreWeights;
#[cfg(feature = "unstable-fit")]
pub use beam::fit::fit_weights;
pub(crate) use improver::{Guides, Improver};
