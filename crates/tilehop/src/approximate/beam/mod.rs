//! Beam search, and whole solutions made of beam searches. From the bottom up:
//!
//! - [`targets`] assigns each token a cell of the goal, and a [`subtask`] is the piece of the board to search.
//! - [`score`] ranks positions, by weights that `fit` learns, by any tables that see more, and by a [`surcharge`] for what their moves cost.
//! - [`search`] is the beam search itself, as wide as its [`quota`] allows.
//! - [`stages`] solves a board of any size by a series of searches, and a [`portfolio`] does so on each thread.

#[cfg(feature = "unstable-fit")]
pub mod fit;
mod frontier;
mod move_tree;
mod portfolio;
mod quota;
mod score;
mod search;
mod selection;
mod stages;
mod subtask;
mod surcharge;
mod targets;

pub use portfolio::{Portfolio, low_discrepancy};
pub use quota::{NODE_EFFORT, NodeQuota};
pub use score::{ScoreWeights, Scorer};
pub use search::{Beam, BeamLimits};
pub use subtask::MAX_SUBTASK_CELLS;
pub use targets::Targets;
#[cfg(test)]
pub use {score::Score, score::WEIGHT_COUNT, subtask::NO_TOKEN, subtask::Subtask};
