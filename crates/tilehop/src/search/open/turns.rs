//! The moves that one blank takes to go round a token, from one of its neighbours to each of the others.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::feasibility::DfsTree;
use crate::model::{CellBfs, Graph};

/// No more distances than this are kept. They take a few megabytes, and cover every turn on a grid of 64x64.
const MAX_KEPT_TURNS: usize = 1 << 16;

/// The distances are kept for the next puzzle on the same board, since each may take a search along a long cycle.
#[derive(Default)]
pub(crate) struct TurnCache(Option<BoardTurns>);

pub(super) struct BoardTurns {
    graph: Arc<Graph>,
    /// A depth-first tree, and the block of the edges above each cell.
    tree: DfsTree,
    block_of: Vec<usize>,
    /// Where in `distances` those begin for a token's cell and the blank's.
    first: FxHashMap<[u16; 2], u32>,
    distances: Vec<u32>,
}

impl TurnCache {
    /// Those of `graph`, which is connected.
    pub(super) fn on(&mut self, graph: &Arc<Graph>) -> &mut BoardTurns {
        self.0.take_if(|turns| turns.graph != *graph);
        self.0.get_or_insert_with(|| {
            let tree = DfsTree::new(graph, 0);
            let first = FxHashMap::default();
            BoardTurns { graph: graph.clone(), block_of: tree.block_of(), tree, first, distances: Vec::new() }
        })
    }
}

impl BoardTurns {
    /// The distance from `blank` to each neighbour of `cell`, by a way that does not pass `cell`, or `FAR`.
    pub fn around(&mut self, cell: usize, blank: usize, bfs: &mut CellBfs) -> &[u32] {
        let Self { graph, tree, block_of, first, distances } = self;
        if distances.len() > MAX_KEPT_TURNS {
            first.clear();
            distances.clear();
        }
        let first = *first.entry([cell as u16, blank as u16]).or_insert_with(|| {
            // From beside the token the blank reaches only the neighbours in one block, so the search can stop at those.
            let block =
                |other: usize| block_of[if tree.depth[other] > tree.depth[cell] { other } else { cell }];
            let is_beside = graph.joins(cell, blank);
            let mut missing =
                graph.neighbours(cell).filter(|&other| !is_beside || block(other) == block(blank)).count();
            let is_last = |other: usize| {
                missing -= usize::from(graph.joins(cell, other));
                missing == 0
            };
            bfs.find([blank], |other| other != cell, is_last);
            distances.extend(graph.neighbours(cell).map(|next| bfs.depth(next)));
            (distances.len() - graph.degree(cell)) as u32
        });
        &distances[first as usize..][..graph.degree(cell)]
    }
}
