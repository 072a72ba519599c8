//! Several blanks (Kornhauser, Miller and Spirakis, 1984). Unless the board is one cycle, tokens
//! fall into *classes*, within which any order can be reached.
//!
//! A *hub* is a cell on a cycle or with three neighbours: there tokens can pass each other. The
//! rest of the board is *corridors*. A token k steps from a hub can use it if more than k blanks
//! are on that side of it, and its steps along the corridor do not change that.

use super::obstacle::Obstacle;
use super::orders::Target;
use super::{Failure, Forest};
use crate::model::{BLANK, Colour, Graph};

/// What no move changes about a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Class {
    /// It can use the hubs that this cell leads.
    Mixing(usize),
    /// It can use no hub: the lower end of its corridor, and its place in the queue there.
    Queued(usize, isize),
}

pub(super) fn reach(target: &mut Target, effort: &mut usize) -> Result<&'static str, Failure> {
    let (task, graph) = (target.task, &**target.task.graph);
    if graph.is_cycle() {
        let around = Forest::new(graph, 0).order;
        let [tokens, cells] = [task.start, &target.goal]
            .map(|colours| around.iter().copied().filter(|&cell| colours[cell] != BLANK).collect::<Vec<_>>());
        return target
            .filled_by_rotation(&tokens, &cells, effort)
            .map(|()| "the tokens are in the goal's order around the cycle");
    }
    let hubs = Hubs::new(graph, task.blanks().count());
    let (tokens, cells) = (hubs.classes(task.start), hubs.classes(&target.goal));
    let same_class = |a: &(Class, usize), b: &(Class, usize)| a.0 == b.0;
    let cells_of = |class: &[(Class, usize)]| class.iter().map(|&(_, cell)| cell).collect::<Vec<_>>();
    for (tokens, cells) in tokens.chunk_by(same_class).zip(cells.chunk_by(same_class)) {
        target.filled_in_any_order(&cells_of(tokens), &cells_of(cells)).map_err(Obstacle::Confined)?;
    }
    Ok(if tokens.chunk_by(same_class).count() <= 1 {
        "there are blanks enough for any two tokens to trade places"
    } else {
        "each token is among those that can trade places where the goal wants it"
    })
}

/// The tree's root is a hub or the end of a path, so every corridor runs straight down.
pub(crate) struct Hubs<'a> {
    graph: &'a Graph,
    forest: Forest,
    blanks: usize,
    /// For each hub, the first of the hubs that are near enough to share their tokens.
    leader: Vec<Option<usize>>,
    /// The ends of the corridor that holds the edge above each cell.
    ends: Vec<(usize, usize)>,
}

impl<'a> Hubs<'a> {
    /// `graph` is connected, and not a cycle.
    pub fn new(graph: &'a Graph, blanks: usize) -> Self {
        let root = (0..graph.cells())
            .max_by_key(|&cell| (graph.degree(cell) > 2, graph.degree(cell) < 2))
            .unwrap_or(0);
        let forest = Forest::new(graph, root);
        let is_hub = |cell: usize| graph.degree(cell) > 2 || cell != root && !forest.hangs_on_bridge(cell);
        let (mut leader, mut ends) = (vec![None; graph.cells()], vec![(root, root); graph.cells()]);
        for &cell in &forest.order {
            let parent = forest.parent[cell];
            let top = if is_hub(parent) { parent } else { ends[parent].0 };
            let is_near =
                !forest.hangs_on_bridge(cell) || forest.depth[cell] - forest.depth[top] + 2 <= blanks;
            leader[cell] = is_hub(cell).then(|| leader[top].filter(|_| is_near).unwrap_or(cell));
            ends[cell] = (top, cell);
        }
        for &cell in forest.order[1..].iter().rev().filter(|&&cell| !is_hub(forest.parent[cell])) {
            ends[forest.parent[cell]].1 = ends[cell].1;
        }
        Self { graph, forest, blanks, leader, ends }
    }

    /// Each token's class and cell, sorted.
    pub fn classes(&self, colours: &[Colour]) -> Vec<(Class, usize)> {
        let mut below: Vec<usize> = colours.iter().map(|&colour| usize::from(colour == BLANK)).collect();
        self.forest.order[1..].iter().rev().for_each(|&cell| below[self.forest.parent[cell]] += below[cell]);
        let tokens = (0..colours.len()).filter(|&cell| colours[cell] != BLANK);
        let mut classes: Vec<_> = tokens.map(|cell| (self.class(cell, &below), cell)).collect();
        classes.sort_unstable();
        classes
    }

    /// `below` counts the blanks in each subtree.
    fn class(&self, cell: usize, below: &[usize]) -> Class {
        let forest = &self.forest;
        let holds_every_blank = |&child: &usize| {
            forest.parent[child] == cell && forest.hangs_on_bridge(child) && below[child] == self.blanks
        };
        // A token on a hub is at the end of a corridor if all the blanks are down that corridor.
        let (top, bottom) = match (self.leader[cell], self.graph.neighbours(cell).find(holds_every_blank)) {
            (Some(_), Some(child)) => self.ends[child],
            (Some(leader), None) if below[cell] > 0 || !forest.hangs_on_bridge(cell) => {
                return Class::Mixing(leader);
            }
            _ => self.ends[cell],
        };
        let spare_above =
            (self.blanks - below[cell]) as isize - (forest.depth[cell] - forest.depth[top]) as isize;
        match (self.leader[top], self.leader[bottom]) {
            (Some(leader), _) if spare_above > 0 => Class::Mixing(leader),
            (_, Some(leader)) if below[cell] > forest.depth[bottom] - forest.depth[cell] => {
                Class::Mixing(leader)
            }
            _ => Class::Queued(bottom, spare_above),
        }
    }
}
