//! Shortens a solution by solving *windows* of it again. A window is a run of consecutive moves, and the
//! positions at its ends make a small puzzle. [`split`] cuts the windows out, [`ending`] solves the last
//! one by IDA*, and a [`pass`] solves all of them by beam search.

mod ending;
mod pass;
mod split;

use std::time::Duration;

use self::pass::WindowPass;
use super::beam::{NODE_COST, Weights, low_discrepancy};
use crate::model::{Move, Task};
use crate::runtime::Budget;

/// IDA* gets this share of the effort. Its cost grows exponentially with the length, so more would add little.
const ENDING_SHARE: f64 = 0.02;
/// The moves in the windows of each pass. Short windows are solved better, and long ones can save more.
const WINDOW_LENGTHS: [usize; 3] = [60, 120, 240];
/// A window has at most this share of the moves, since a longer one would repeat the search for a whole solution.
const MAX_WINDOW_SHARE: f64 = 0.75;

/// Shortens `moves` with about `effort` nanoseconds of work, leaving `margin` before the deadline, and returns
/// the nodes that it took. Each `round` cuts the windows at other places.
pub fn shorten(
    task: Task,
    moves: &mut Vec<Move>,
    round: u32,
    effort: f64,
    margin: Duration,
    weights: &Weights,
    budget: Budget,
) -> u64 {
    let mut nodes = ending::shorten(task, moves, (ENDING_SHARE * effort / NODE_COST) as u64, budget);
    let passes = WINDOW_LENGTHS.len() as u32;
    for (length, pass) in WINDOW_LENGTHS.into_iter().zip(passes * round..) {
        let length = length.min((MAX_WINDOW_SHARE * moves.len() as f64) as usize + 1);
        let first_length = 1 + (low_discrepancy(pass) * length as f64) as usize;
        let effort_per_move = effort / f64::from(passes) / moves.len().max(1) as f64;
        nodes +=
            WindowPass { first_length, length, effort_per_move, margin }.run(task, moves, weights, budget);
    }
    nodes
}
