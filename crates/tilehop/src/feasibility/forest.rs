//! A depth-first tree of a connected board, and its *blocks*: the largest parts that no one cell
//! cuts in two. Blocks meet at cut cells, and a block of one edge is a *bridge*.

use crate::model::Graph;

const UNSEEN: usize = usize::MAX;

pub(crate) struct Forest {
    /// The cells, each after its parent. The root is its own parent.
    pub order: Vec<usize>,
    pub parent: Vec<usize>,
    pub depth: Vec<usize>,
    /// The least depth that an edge from a cell's subtree reaches, the edge to its parent aside.
    low: Vec<usize>,
}

impl Forest {
    pub fn new(graph: &Graph, root: usize) -> Self {
        let cells = graph.cells();
        let (mut parent, mut depth, mut low) = (vec![root; cells], vec![UNSEEN; cells], vec![0; cells]);
        let (mut order, mut tried, mut cell) = (vec![root], vec![0u16; cells], root);
        depth[root] = 0;
        loop {
            let Some(other) =
                graph.adjacent(cell).get(usize::from(tried[cell])).map(|&other| usize::from(other))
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
                (parent[other], depth[other], low[other]) = (cell, depth[cell] + 1, depth[cell] + 1);
                order.push(other);
                cell = other;
            } else if other != parent[cell] {
                low[cell] = low[cell].min(depth[other]);
            }
        }
    }

    /// Whether the edge from `cell` to its parent is a bridge.
    pub fn hangs_on_bridge(&self, cell: usize) -> bool {
        self.depth[cell] > 0 && self.low[cell] == self.depth[cell]
    }

    /// The cells of each block in depth-first order, without its *head*: the cell nearest the
    /// root, which is the parent of the first.
    pub fn blocks(&self) -> Vec<Vec<usize>> {
        let (mut blocks, mut block_of) = (Vec::<Vec<usize>>::new(), vec![0; self.order.len()]);
        for &cell in &self.order[1..] {
            block_of[cell] = block_of[self.parent[cell]];
            if self.low[cell] + 1 >= self.depth[cell] {
                block_of[cell] = blocks.len();
                blocks.push(Vec::new());
            }
            blocks[block_of[cell]].push(cell);
        }
        blocks
    }

    /// The edges of the block of `cells`.
    pub fn edges<'a>(&'a self, graph: &'a Graph, cells: &'a [usize]) -> impl Iterator<Item = (usize, usize)> {
        cells.iter().flat_map(move |&cell| {
            graph
                .neighbours(cell)
                .filter(move |&other| self.depth[other] < self.depth[cell])
                .map(move |other| (cell, other))
        })
    }
}
