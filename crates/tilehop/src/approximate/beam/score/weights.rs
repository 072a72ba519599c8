//! The fitted weights, and their order in `weights.bin`: for whole grids those of distances and of pairs,
//! and then the same for other boards.

use std::sync::OnceLock;

use super::pairs::{GRID_PAIR_WEIGHTS, PairTable};

/// Weights are stored in multiples of one over this, which keeps them within 16 bits. A position that scores
/// this much lower is e times as likely to lead to the solution.
pub const UNIT: f32 = 256.0;

/// The weights for distances are five coefficients, and three tables of 64 corrections.
pub const PENALTY_WEIGHTS: usize = 5 + 3 * 64;
/// No distance needs the last correction, so that weight holds the share of the drift to count.
pub const DRIFT_WEIGHT: usize = PENALTY_WEIGHTS - 1;
pub const GRID_WEIGHTS: usize = PENALTY_WEIGHTS + GRID_PAIR_WEIGHTS;
/// On other boards, pairs have a table of 16 by 16 symbols for each of this many distances between their targets.
pub const TARGET_DISTANCES: usize = 5;
pub const WEIGHT_COUNT: usize = GRID_WEIGHTS + PENALTY_WEIGHTS + TARGET_DISTANCES * 16 * 16;

/// A weight's index, and the factor by which the weight is multiplied.
pub type Term = (usize, f32);

#[derive(Debug)]
pub struct ScoreWeights {
    pub(super) all: Vec<i16>,
    pairs: OnceLock<PairTable>,
}

impl ScoreWeights {
    /// Returns the weights that `examples/fit.rs` wrote.
    pub fn fitted() -> Self {
        let stored: &[u8; 2 * WEIGHT_COUNT] = include_bytes!("weights.bin");
        Self::new(stored.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
    }

    pub fn new(all: Vec<i16>) -> Self {
        Self { all, pairs: OnceLock::new() }
    }

    pub fn sum(&self, terms: impl IntoIterator<Item = Term>) -> f32 {
        terms.into_iter().map(|(weight, factor)| f32::from(self.all[weight]) * factor).sum()
    }

    pub(super) fn pairs(&self) -> &PairTable {
        self.pairs.get_or_init(|| PairTable::new(&self.all[PENALTY_WEIGHTS..]))
    }
}
