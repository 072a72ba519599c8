//! On a shuffled board most tokens want to move inwards, so a score pulls the blank outwards, and on
//! a large board traps it in a corner. That pull is no progress: the blank must come back. The
//! *drift* is a cost for a blank on each cell that cancels it, estimated from one position.

use super::Score;
use crate::approximate::patch::{BLANK, Bytes, Layout, Patch};

/// Smooth functions of the cells, of which the drift is a weighted sum.
pub(in crate::approximate) type Shapes = [f32; 4];

/// The sum of `shapes` whose steps along the edges best match what those steps cost the tokens there.
pub(in crate::approximate) fn drift<const N: usize>(
    patch: &Patch,
    score: &impl Score<N>,
    layout: &Layout<N>,
) -> Bytes<N, f32> {
    let (shapes, cells) = (score.shapes(), patch.cells.len() as u8);
    let (mut products, mut matches) = ([[0.0; 4]; 4], [0.0; 4]);
    for (cell, token) in
        (0..cells).map(|cell| (cell, layout.token_on[cell])).filter(|&(_, token)| token != BLANK)
    {
        let here = score.cost(token, cell);
        for &next in patch.adjacent(cell) {
            let (cost, steps): (_, Shapes) = (
                (score.cost(token, next) - here) as f32,
                std::array::from_fn(|at| shapes[next][at] - shapes[cell][at]),
            );
            for (at, step) in steps.into_iter().enumerate() {
                matches[at] += step * cost;
                products[at].iter_mut().zip(steps).for_each(|(product, other)| *product += step * other);
            }
        }
    }
    // Least squares, one factor at a time.
    let (mut factors, dot): (Shapes, _) =
        ([0.0; 4], |a: Shapes, b: Shapes| (0..4).map(|at| a[at] * b[at]).sum::<f32>());
    for at in (0..16).map(|turn| turn % 4).filter(|&at| products[at][at] > 0.0) {
        factors[at] += (matches[at] - dot(products[at], factors)) / products[at][at];
    }
    Bytes::new((0..cells).map(|cell| dot(shapes[cell], factors)), 0.0)
}
