//! A depth-first tree of a connected board, and its *blocks*: the largest subgraphs that no one cell
//! cuts in two. Blocks meet at cut cells, and a block of one edge is a *bridge*.

use crate::model::Graph;

const UNSEEN: usize = usize::MAX;

pub(crate) struct DfsTree {
    /// The cells, each after its parent. The root is its own parent.
    pub order: Vec<usize>,
    pub parent: Vec<usize>,
    pub depth: Vec<usize>,
    /// The least depth that an edge from a cell's subtree reaches, the edge to its parent aside.
    low: Vec<usize>,
}

impl DfsTree {
    pub fn new(graph: &Graph, root: usize) -> Self {
        let cells = graph.cells();
        let mut parent = vec![root; cells];
        let mut depth = vec![UNSEEN; cells];
        let mut low = vec![0; cells];
        let mut order = vec![root];
        let mut tried = vec![0u16; cells];
        let mut cell = root;
        depth[root] = 0;
        loop {
            let Some(other) = graph.adjacent(cell).get(usize::from(tried[cell])).copied().map(usize::from)
            else {
                if cell == root {
                    return Self { order, parent, depth, low };
                }
                low[parent[cell]] = low[parent[cell]].min(low[cell]);
                cell = parent[cell];
                continue;
            };
            tried[cell] += 1;
            if depth[other] == UNSEEN {
                parent[other] = cell;
                low[other] = depth[cell] + 1;
                depth[other] = depth[cell] + 1;
                order.push(other);
                cell = other;
            } else if other != parent[cell] {
                low[cell] = low[cell].min(depth[other]);
            }
        }
    }

    /// Whether the edge from `cell` to its parent is a bridge.
    pub fn is_below_bridge(&self, cell: usize) -> bool {
        self.depth[cell] > 0 && self.low[cell] == self.depth[cell]
    }

    /// Returns the cells of each block in depth-first order, without its *head*: the cell nearest the
    /// root, which is the parent of the first.
    pub fn blocks(&self) -> Vec<Vec<usize>> {
        let mut blocks = Vec::<Vec<usize>>::new();
        let block_of = self.block_of();
        for &cell in &self.order[1..] {
            blocks.resize(blocks.len().max(block_of[cell] + 1), Vec::new());
            blocks[block_of[cell]].push(cell);
        }
        blocks
    }

    /// For each cell but the root, the index among [`Self::blocks`] of the block that holds its edges to cells above it.
    pub fn block_of(&self) -> Vec<usize> {
        let mut count = 0;
        let mut block_of = vec![0; self.order.len()];
        for &cell in &self.order[1..] {
            block_of[cell] = block_of[self.parent[cell]];
            if self.low[cell] + 1 >= self.depth[cell] {
                block_of[cell] = count;
                count += 1;
            }
        }
        block_of
    }

    /// Returns the head of the block of `cells`, followed by `cells`.
    pub fn with_head(&self, cells: &[usize]) -> Vec<usize> {
        [&[self.parent[cells[0]]], cells].concat()
    }

    /// Returns the path from `cell` up to the root.
    pub fn path_to_root(&self, cell: usize) -> Vec<usize> {
        std::iter::successors(Some(cell), |&cell| (self.depth[cell] > 0).then(|| self.parent[cell])).collect()
    }

    /// Returns the edges of the block of `cells`.
    pub fn edges<'a>(&'a self, graph: &'a Graph, cells: &'a [usize]) -> impl Iterator<Item = (usize, usize)> {
        let edges = cells.iter().flat_map(|&cell| graph.neighbours(cell).map(move |other| (cell, other)));
        edges.filter(|&(cell, other)| self.depth[other] < self.depth[cell])
    }
}
