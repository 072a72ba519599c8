//! One blank (Wilson, 1974). Seen from the blank's goal, a token never leaves its block, and each
//! block allows one of five sets of orders.

use std::cell::LazyCell;

use super::DfsTree;
use super::obstacle::{Failure, Obstacle};
use super::orders::GoalFiller;
use super::solvability::Solvability;
use crate::model::{BLANK, Colour, Graph};

/// A kind of block, by the orders that it allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlockKind {
    /// The block's one token never changes.
    Bridge,
    /// The tokens can be rotated.
    Cycle,
    /// The tokens on these cells can take the [`hexagon_orders`].
    Hexagon([usize; 6]),
    /// The tokens can take any even permutation.
    Bipartite,
    /// The tokens can take any order.
    Free,
}

impl BlockKind {
    /// `cells` is one of the tree's blocks.
    pub fn of(graph: &Graph, tree: &DfsTree, cells: &[usize]) -> Self {
        let edges = tree.edges(graph, cells).count();
        if edges == 1 {
            Self::Bridge
        } else if edges == cells.len() + 1 {
            Self::Cycle
        } else if let Some(ring) =
            (cells.len() == 6 && edges == 8).then(|| hexagon(graph, tree, cells)).flatten()
        {
            Self::Hexagon(ring)
        } else if tree.edges(graph, cells).any(|(a, b)| tree.depth[a] % 2 == tree.depth[b] % 2) {
            Self::Free
        } else {
            Self::Bipartite
        }
    }
}

pub(super) fn blank_of(position: &[Colour]) -> usize {
    position.iter().position(|&colour| colour == BLANK).unwrap_or(0)
}

pub(super) fn reach(filler: &mut GoalFiller, effort: &mut usize) -> Result<Solvability, Failure> {
    let graph = &**filler.task.graph;
    let tree = DfsTree::new(graph, blank_of(&filler.goal));
    // Which token is on each cell once the blank has walked to its goal.
    let mut token_on: Vec<usize> = (0..graph.cells()).collect();
    let path = tree.path_to_root(blank_of(filler.task.start));
    for step in path.windows(2) {
        token_on.swap(step[0], step[1]);
    }
    let blocks = tree.blocks();
    let hexagon_orders = LazyCell::new(hexagon_orders);
    let mut why = Solvability::Solved;
    for cells in &blocks {
        let tokens: Vec<usize> = cells.iter().map(|&cell| token_on[cell]).collect();
        why = match BlockKind::of(graph, &tree, cells) {
            BlockKind::Bridge => {
                filler.fill_in_any_order(&tokens, cells)?;
                Solvability::SameOrder
            }
            BlockKind::Cycle => {
                filler.fill_by_rotation(&tokens, cells, effort)?;
                Solvability::SameCyclicOrder
            }
            BlockKind::Hexagon(ring) => {
                if !filler.fill_by_one_of(ring.map(|cell| token_on[cell]), ring, &hexagon_orders) {
                    filler.fill_in_any_order(&tokens, cells)?;
                    return Err(Obstacle::Hexagon { cells: tree.with_head(cells) }.into());
                }
                Solvability::Hexagon
            }
            BlockKind::Free => {
                filler.fill_in_any_order(&tokens, cells)?;
                Solvability::OddCycle
            }
            BlockKind::Bipartite if filler.fill_evenly(&tokens, cells)? => Solvability::SameParity,
            BlockKind::Bipartite => Solvability::EitherParity,
        };
    }
    Ok(if blocks.len() > 1 { Solvability::EachBlock } else { why })
}

/// If a block of 7 cells and 8 edges is a hexagon whose centre joins two opposite corners, this returns the
/// cells whose tokens stand around the hexagon, from such a corner on, once the blank has gone from
/// the block's head to the centre.
fn hexagon(graph: &Graph, tree: &DfsTree, cells: &[usize]) -> Option<[usize; 6]> {
    let all = tree.with_head(cells);
    let place = |cell: usize| all.iter().position(|&other| other == cell).unwrap_or(0);
    let block = Graph::new(7, tree.edges(graph, cells).map(|(a, b)| (place(a), place(b))));
    let centre = (0..7).find(|&cell| {
        block.degree(cell) == 2 && block.neighbours(cell).all(|other| block.degree(other) == 3)
    })?;
    let mut ring = vec![block.neighbours(centre).next()?];
    while let Some(next) =
        block.neighbours(ring[ring.len() - 1]).find(|cell| *cell != centre && !ring.contains(cell))
    {
        ring.push(next);
    }
    let ring = <[usize; 6]>::try_from(ring)
        .ok()
        .filter(|ring| block.joins(ring[3], centre) && block.joins(ring[5], ring[0]))?;
    let distance = block.distances([centre]);
    let mut source = all;
    let mut blank = 0;
    while let Some(next) = block.neighbours(blank).find(|&next| distance[next] < distance[blank]) {
        source.swap(blank, next);
        blank = next;
    }
    Some(ring.map(|place| source[place]))
}

/// Returns the 120 orders that come of sending the blank from the centre round either half of the hexagon.
pub(super) fn hexagon_orders() -> Vec<[usize; 6]> {
    let mut orders = vec![[0, 1, 2, 3, 4, 5]];
    let mut next = 0;
    while let Some(&order) = orders.get(next) {
        next += 1;
        for round in [[1, 2, 3, 0, 4, 5], [5, 1, 2, 0, 3, 4]] {
            let turned = round.map(|place| order[place]);
            if !orders.contains(&turned) {
                orders.push(turned);
            }
        }
    }
    orders
}
