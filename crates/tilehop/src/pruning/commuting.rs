//! Two moves that share no cell commute: either order gives the same position. A search tries only one order.

use std::ops::Range;

use crate::index::set_of;
use crate::model::{Move, Task};

/// Whether `step` undoes the `last` move, or could as well have come before it. Each comes with the number of
/// its mover, and moves that commute are made only in the order of their movers.
#[inline(always)]
pub(crate) fn is_redundant((last_mover, last): (u32, Move), (mover, step): (u32, Move)) -> bool {
    let (takes_last_token, fills_last_gap) = (step.from() == last.to(), step.to() == last.from());
    if takes_last_token || fills_last_gap { takes_last_token && fills_last_gap } else { mover < last_mover }
}

/// One direction of an edge, on a board with several blanks. A move bars the edges numbered up to its own,
/// until a later move touches them. A set of edges is one word, so edges after the first 64 are never barred.
#[derive(Clone, Copy)]
pub(crate) struct EdgeMove {
    pub from: u8,
    pub to: u8,
    /// The set that holds only this edge.
    pub own: u64,
    /// The barred edges that stay barred after this move.
    pub keeps: u64,
    /// The edges that this move bars.
    pub bars: u64,
}

/// Every move of a board of at most 64 cells, and for each cell the range of the moves that lead into it.
pub(crate) fn edge_moves(task: Task) -> (Vec<EdgeMove>, Vec<Range<u16>>) {
    let edges: Vec<(usize, usize)> = task.graph.edges().collect();
    let touching = |cell| {
        set_of((0..edges.len().min(64)).filter(|&edge| edges[edge].0 == cell || edges[edge].1 == cell))
    };
    let touching: Vec<u64> = (0..task.cells()).map(touching).collect();
    let (mut moves, mut moves_into) = (Vec::new(), Vec::new());
    for to in 0..task.cells() {
        let first = moves.len() as u16;
        moves.extend(task.graph.neighbours(to).map(|from| {
            let number = edges.partition_point(|&edge| edge < (from.min(to), from.max(to)));
            let (own, keeps) = (1u64.unbounded_shl(number as u32), !(touching[from] | touching[to]));
            EdgeMove { from: from as u8, to: to as u8, own, keeps, bars: own.wrapping_sub(1) & keeps | own }
        }));
        moves_into.push(first..moves.len() as u16);
    }
    (moves, moves_into)
}
