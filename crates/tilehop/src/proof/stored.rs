//! Moves and tasks as checkpoints and parcels hold them.

use xxhash_rust::xxh3::xxh3_128;

use crate::model::{Cost, End, Move, Task};
use crate::pruning::Pruning;

/// Moves as (from, to), on the cells of a task.
pub(super) type StoredMoves = Vec<(u16, u16)>;

pub(super) fn steps(moves: &[Move]) -> StoredMoves {
    moves.iter().map(|step| (step.from() as u16, step.to() as u16)).collect()
}

pub(super) fn moves(steps: &[(u16, u16)]) -> Vec<Move> {
    steps.iter().map(|&(from, to)| Move::new(from.into(), to.into())).collect()
}

/// A hash of the board's edges, the start and the goal, and of any cost but the unit one.
pub(super) fn key(task: Task) -> u128 {
    let edges = task.graph.edges().flat_map(|(a, b)| [a as u32, b as u32]);
    let numbers =
        [task.cells() as u32].into_iter().chain(task.start.iter().chain(task.goal).copied()).chain(edges);
    // No cell has either of the two highest numbers, so they tell a cost from more edges.
    let cost: Vec<u32> = match task.cost {
        Cost::Unit => Vec::new(),
        Cost::Weights(weights) => [u32::MAX].into_iter().chain(weights.iter().copied()).collect(),
        Cost::Slides(places) => [u32::MAX - 1]
            .into_iter()
            .chain(places.iter().flat_map(|place| [place.row.into(), place.column.into()]))
            .collect(),
    };
    xxh3_128(&numbers.chain(cost).flat_map(u32::to_le_bytes).collect::<Vec<u8>>())
}

/// What a run must keep to, if it is to go on with the saved subtrees of an iteration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SavedSplit {
    pub end: End,
    pub pruning: Pruning,
    pub bound: u64,
}
