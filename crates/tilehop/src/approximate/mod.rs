//! A first solution at once, then shorter ones. Nothing here proves anything.
//!
//! - [`construct`] always finds a solution, by filling cells from the outside in.
//! - [`beam`] finds short ways on a [`patch`] of the board, guided by a fitted [`score`].
//! - [`stages`] solves a board of any size by beams, and by construction wherever they stall.
//!   A [`race`] does so on every thread.
//! - [`windows`] solves stretches of a solution again, and [`finish`] solves its end exactly.
//! - [`improver`] takes them in turn, with ever more effort.

mod beam;
mod cell_bfs;
mod construct;
mod finish;
#[cfg(feature = "unstable-fit")]
pub(crate) mod fit;
mod front;
mod homes;
mod improver;
mod lineage;
mod pace;
mod patch;
mod play;
mod race;
mod score;
mod selection;
mod stages;
#[cfg(test)]
mod tests;
mod windows;

pub(crate) use improver::Improver;
pub(crate) use score::Weights;
