//! Two moves that share no cell commute: either order gives the same position. A search tries only one order.

use std::ops::Range;

use crate::index::set_of;
use crate::model::{Graph, Move};

/// A step, and the number of its mover.
#[derive(Clone, Copy)]
pub(crate) struct MoverStep {
    pub mover: u32,
    pub step: Move,
}

/// Whether the `next` step undoes the `last`, or could as well have come before it. Steps that commute are made only in
/// the order of their movers.
#[inline(always)]
pub(crate) fn is_redundant(last: MoverStep, next: MoverStep) -> bool {
    let takes_last_token = next.step.from() == last.step.to();
    let fills_last_gap = next.step.to() == last.step.from();
    if takes_last_token || fills_last_gap {
        takes_last_token && fills_last_gap
    } else {
        next.mover < last.mover
    }
}

/// One direction of an edge, on a board with several blanks. A move bars the edges numbered up to its own,
/// until a later move touches them. A set of edges is one word, so edges after the first 64 are never barred.
#[derive(Clone, Copy)]
pub(crate) struct EdgeMove {
    pub step: Move,
    /// The set that holds only this edge.
    own: u64,
    /// The barred edges that stay barred after this move.
    keeps: u64,
    /// The edges that this move bars.
    bars: u64,
}

impl EdgeMove {
    /// The edges that are barred after this move, unless it is `barred` itself or undoes the `last`.
    #[inline(always)]
    pub fn after(&self, barred: u64, last: Move) -> Option<u64> {
        ((barred & self.own == 0) & (self.step != last.reversed())).then_some(barred & self.keeps | self.bars)
    }
}

/// Every move of a board of at most 64 cells.
#[derive(Clone)]
pub(crate) struct EdgeMoves {
    pub moves: Vec<EdgeMove>,
    /// For each cell, the range of the moves that lead into it.
    pub into: Vec<Range<usize>>,
}

impl EdgeMoves {
    pub fn of(graph: &Graph) -> Self {
        let edges: Vec<(usize, usize)> = graph.edges().collect();
        let touching = |cell| {
            set_of((0..edges.len().min(64)).filter(|&edge| <[usize; 2]>::from(edges[edge]).contains(&cell)))
        };
        let touching: Vec<u64> = (0..graph.cells()).map(touching).collect();
        let mut moves = Vec::new();
        let mut into = Vec::new();
        for to in 0..graph.cells() {
            let first = moves.len();
            moves.extend(graph.neighbours(to).map(|from| {
                let number = edges.partition_point(|&edge| edge < (from.min(to), from.max(to)));
                let own = 1u64.unbounded_shl(number as u32);
                let keeps = !(touching[from] | touching[to]);
                EdgeMove { step: Move::new(from, to), own, keeps, bars: own.wrapping_sub(1) & keeps | own }
            }));
            into.push(first..moves.len());
        }
        Self { moves, into }
    }

    pub fn find(&self, step: Move) -> Option<&EdgeMove> {
        self.moves[self.into[step.to()].clone()].iter().find(|edge| edge.step == step)
    }
}
