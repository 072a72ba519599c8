//! Several blanks (Kornhauser, Miller and Spirakis, 1984). Unless the board is one cycle, tokens
//! fall into *classes*, within which any order can be reached.
//!
//! A *hub* is a cell on a cycle or with three neighbours: there tokens can pass each other. The
//! rest of the board is *corridors*. A token k steps from a hub can use it if more than k blanks
//! are on that side of it, and its steps along the corridor do not change that.

use super::DfsTree;
use super::obstacle::Failure;
use super::orders::GoalFiller;
use super::solvability::Solvability;
use crate::model::{BLANK, Colour, Graph};

/// What no move changes about a token.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    /// The token can use the group of hubs that this cell represents.
    Mixing(usize),
    /// The token can use no hub. The fields are the lower end of its corridor, and its place in the order there.
    Queued(usize, isize),
}

/// Returns the cells of the tokens, in order around a board that is one cycle.
pub(super) fn around(graph: &Graph, position: &[Colour]) -> Vec<usize> {
    DfsTree::new(graph, 0).order.into_iter().filter(|&cell| position[cell] != BLANK).collect()
}

pub(super) fn reach(filler: &mut GoalFiller, effort: &mut usize) -> Result<Solvability, Failure> {
    let task = filler.task;
    let graph = &**filler.task.graph;
    if graph.is_cycle() {
        filler.fill_by_rotation(&around(graph, task.start), &around(graph, &filler.goal), effort)?;
        return Ok(Solvability::SameCyclicOrder);
    }
    let hubs = Hubs::new(graph, task.blanks().count());
    let classes = hubs.classes(task.start);
    for (tokens, cells) in classes.iter().zip(hubs.classes(&filler.goal)) {
        filler.fill_in_any_order(tokens, &cells)?;
    }
    Ok(if classes.len() <= 1 { Solvability::EnoughBlanks } else { Solvability::EachClass })
}

/// The hubs and corridors of a board. The tree's root is a hub or the end of a path, so no corridor bends at it.
pub(crate) struct Hubs<'a> {
    graph: &'a Graph,
    tree: DfsTree,
    blanks: usize,
    /// For each hub, the representative of its group: the hubs that are near enough to share their tokens.
    group: Vec<Option<usize>>,
    /// The ends of the corridor that holds the edge above each cell.
    ends: Vec<CorridorEnds>,
}

#[derive(Clone, Copy)]
struct CorridorEnds {
    top: usize,
    bottom: usize,
}

impl<'a> Hubs<'a> {
    /// `graph` is connected, and not a cycle.
    pub fn new(graph: &'a Graph, blanks: usize) -> Self {
        let root = (0..graph.cells())
            .max_by_key(|&cell| (graph.degree(cell) > 2, graph.degree(cell) < 2))
            .unwrap_or(0);
        let tree = DfsTree::new(graph, root);
        let is_hub = |cell: usize| graph.degree(cell) > 2 || cell != root && !tree.is_below_bridge(cell);
        let mut group = vec![None; graph.cells()];
        let mut ends = vec![CorridorEnds { top: root, bottom: root }; graph.cells()];
        for &cell in &tree.order {
            let parent = tree.parent[cell];
            let top = if is_hub(parent) { parent } else { ends[parent].top };
            let is_near = !tree.is_below_bridge(cell) || tree.depth[cell] - tree.depth[top] + 2 <= blanks;
            group[cell] = is_hub(cell).then(|| group[top].filter(|_| is_near).unwrap_or(cell));
            ends[cell] = CorridorEnds { top, bottom: cell };
        }
        for &cell in tree.order[1..].iter().rev().filter(|&&cell| !is_hub(tree.parent[cell])) {
            ends[tree.parent[cell]].bottom = ends[cell].bottom;
        }
        Self { graph, tree, blanks, group, ends }
    }

    /// Returns the cells of each class of tokens. The classes come in the same order for every position.
    pub fn classes(&self, colours: &[Colour]) -> Vec<Vec<usize>> {
        let mut below: Vec<usize> = colours.iter().map(|&colour| usize::from(colour == BLANK)).collect();
        for &cell in self.tree.order[1..].iter().rev() {
            below[self.tree.parent[cell]] += below[cell];
        }
        let tokens = (0..colours.len()).filter(|&cell| colours[cell] != BLANK);
        let mut classes: Vec<_> = tokens.map(|cell| (self.class(cell, &below), cell)).collect();
        classes.sort_unstable();
        let cells_of = |tokens: &[(Class, usize)]| tokens.iter().map(|&(_, cell)| cell).collect();
        classes.chunk_by(|(a, _), (b, _)| a == b).map(cells_of).collect()
    }

    /// `below` counts the blanks in each subtree.
    fn class(&self, cell: usize, below: &[usize]) -> Class {
        let tree = &self.tree;
        let holds_every_blank = |&child: &usize| {
            tree.parent[child] == cell && tree.is_below_bridge(child) && below[child] == self.blanks
        };
        // A token on a hub is at the end of a corridor if all the blanks are down that corridor.
        let CorridorEnds { top, bottom } =
            match (self.group[cell], self.graph.neighbours(cell).find(holds_every_blank)) {
                (Some(_), Some(child)) => self.ends[child],
                (Some(group), None) if below[cell] > 0 || !tree.is_below_bridge(cell) => {
                    return Class::Mixing(group);
                }
                _ => self.ends[cell],
            };
        let spare_above =
            (self.blanks - below[cell]) as isize - (tree.depth[cell] - tree.depth[top]) as isize;
        match (self.group[top], self.group[bottom]) {
            (Some(group), _) if spare_above > 0 => Class::Mixing(group),
            (_, Some(group)) if below[cell] > tree.depth[bottom] - tree.depth[cell] => Class::Mixing(group),
            _ => Class::Queued(bottom, spare_above),
        }
    }
}
