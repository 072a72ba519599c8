//! On a shuffled board most tokens must move inwards, so the score favours moving the blank outwards, and on a
//! large board leaves it in a corner. That is no progress, since the blank must come back. The *drift* is a penalty
//! for a blank on each cell that cancels this bias. It is estimated from one position.

use super::incremental::{Basis, Score};
use crate::approximate::beam::subtask::{ByteMap, NO_TOKEN, Subtask};

/// The drift need only be rough, so its four equations get only this many Gauss-Seidel iterations.
const DRIFT_ITERATIONS: usize = 4;

/// Fits a sum of the basis functions, by least squares, whose differences along the edges match what those
/// steps add to the penalties of the tokens there.
pub fn drift<const N: usize>(
    subtask: &Subtask,
    score: &impl Score<N>,
    token_on: &ByteMap<N>,
) -> ByteMap<N, f32> {
    let basis = score.basis();
    let cells = subtask.cells.len() as u8;
    let mut products = [[0.0; 4]; 4];
    let mut matches = [0.0; 4];
    for cell in (0..cells).filter(|&cell| token_on[cell] != NO_TOKEN) {
        let token = token_on[cell];
        let here = score.penalty(token, cell);
        for &next in subtask.adjacent(cell) {
            let penalty = (score.penalty(token, next) - here) as f32;
            let steps: Basis = std::array::from_fn(|at| basis[next][at] - basis[cell][at]);
            for (at, step) in steps.into_iter().enumerate() {
                matches[at] += step * penalty;
                for (product, other) in products[at].iter_mut().zip(steps) {
                    *product += step * other;
                }
            }
        }
    }
    let dot = |a: Basis, b: Basis| (0..4).map(|at| a[at] * b[at]).sum::<f32>();
    let mut factors = [0.0; 4];
    for at in (0..DRIFT_ITERATIONS).flat_map(|_| 0..4).filter(|&at| products[at][at] > 0.0) {
        factors[at] += (matches[at] - dot(products[at], factors)) / products[at][at];
    }
    ByteMap::new((0..cells).map(|cell| dot(basis[cell], factors)), 0.0)
}
