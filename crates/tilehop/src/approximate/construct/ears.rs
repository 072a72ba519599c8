//! A block as a cycle and *ears*: paths whose ends, and only they, lie on what came before. Without
//! its last ear a block is still a block, so ears can be filled and locked, last first.
//!
//! Short ears near the root come first. On a rectangle that makes rows and columns in turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Constructor;
use crate::approximate::state::{SolveState, Stop};
use crate::model::CellBfs;

/// The one graph on which Wilson's theorem fails has this many cells. A core of this size takes another ear.
const HEXAGON_CELLS: usize = 7;

pub(super) struct Ears {
    /// The cycle has odd length if any cycle does, so that it can change the parity of the order.
    pub cycle: Vec<usize>,
    /// Each ear includes its ends. Only the first may have no other cells.
    pub ears: Vec<Vec<usize>>,
    /// How many of the ears make up the *core* with the cycle. The core is solved last, and as a whole.
    pub in_core: usize,
    /// The cells of the cycle and then of each ear, and how many of them are in the core.
    pub cells: Vec<usize>,
    core_size: usize,
}

impl Ears {
    /// The unlocked cells must be a block that is not a cycle.
    pub fn new(state: &mut SolveState, cell_bfs: &mut CellBfs, root: usize) -> Result<Self, Stop> {
        let graph = state.graph;
        cell_bfs.spread([root], state.unlocked());
        let cycle = first_cycle(state, cell_bfs).ok_or(Stop::Stuck)?;
        cell_bfs.spread(cycle.iter().copied(), state.unlocked());
        let order = cell_bfs.reached.clone();
        let rank: FxHashMap<usize, usize> = order.iter().copied().zip(0..).collect();
        let mut ears = Vec::from_iter(chord(state, &cycle));

        // Cells are locked as they are taken. Each other cell records its first neighbour that was taken,
        // and a second one makes the cell an ear by itself.
        let mut first_taken = vec![None; order.len()];
        let mut short = BinaryHeap::new();
        let mut taken = cycle.clone();
        let mut next = 0;
        loop {
            state.lock(&taken, true);
            for &cell in &taken {
                for other in graph.neighbours(cell).filter(|&other| !state.is_locked[other]) {
                    match &mut first_taken[rank[&other]] {
                        Some((first, is_short @ false)) => {
                            short.push((Reverse(rank[&other]), *first, cell));
                            *is_short = true;
                        }
                        Some(_) => {}
                        none => *none = Some((cell, false)),
                    }
                }
            }
            next += order[next..].iter().take_while(|&&cell| state.is_locked[cell]).count();
            let is_free = |&(Reverse(at), ..): &(Reverse<usize>, _, _)| !state.is_locked[order[at]];
            let ear = match std::iter::from_fn(|| short.pop()).find(is_free) {
                Some((Reverse(at), a, b)) => vec![a, order[at], b],
                None if next == order.len() => break,
                None => {
                    let (from, _) = first_taken[next].ok_or(Stop::Stuck)?;
                    let other_end =
                        |cell: usize| first_taken[rank[&cell]].map(|(to, _)| to).filter(|&to| to != from);
                    let is_last = |cell| other_end(cell).is_some();
                    let last = cell_bfs.find([order[next]], state.unlocked(), is_last).ok_or(Stop::Stuck)?;
                    other_end(last).into_iter().chain(cell_bfs.path_back(last)).chain([from]).collect()
                }
            };
            state.spend(std::mem::take(&mut cell_bfs.visited_edges))?;
            taken = interior(&ear).to_vec();
            ears.push(ear);
        }
        state.lock(&order, false);
        let in_core = if cycle.len() + ears[0].len() - 2 == HEXAGON_CELLS { ears.len().min(2) } else { 1 };
        let cells = cycle.iter().chain(ears.iter().flat_map(|ear| interior(ear))).copied().collect();
        let core_size = cycle.len() + ears[..in_core].iter().map(|ear| interior(ear).len()).sum::<usize>();
        Ok(Self { cycle, ears, in_core, cells, core_size })
    }

    pub fn core(&self) -> &[usize] {
        &self.cells[..self.core_size]
    }

    /// Returns a cell where the first ear meets the cycle.
    pub fn corner(&self) -> usize {
        self.ears[0][0]
    }
}

/// Returns the cells of `ear` without its ends.
pub fn interior(ear: &[usize]) -> &[usize] {
    &ear[1..ear.len() - 1]
}

pub fn reversed(path: &[usize]) -> Vec<usize> {
    path.iter().rev().copied().collect()
}

/// Returns a cycle that an edge outside the tree of `cell_bfs` closes. An edge within a layer is preferred, since
/// its cycle is odd.
fn first_cycle(state: &SolveState, cell_bfs: &CellBfs) -> Option<Vec<usize>> {
    let from = |&cell: &usize| state.graph.neighbours(cell).map(move |other| (cell, other));
    let closes = |&(a, b): &(usize, usize)| cell_bfs.depth(b) <= cell_bfs.depth(a) && cell_bfs.parent(a) != b;
    let edges = || cell_bfs.reached.iter().flat_map(from).filter(closes);
    let (a, b) = edges().find(|&(a, b)| cell_bfs.depth(a) == cell_bfs.depth(b)).or_else(|| edges().next())?;
    Some(cell_bfs.path_between(a, b))
}

fn chord(state: &SolveState, cycle: &[usize]) -> Option<Vec<usize>> {
    let on_cycle: FxHashSet<usize> = cycle.iter().copied().collect();
    (0..cycle.len()).find_map(|at| {
        let beside = [1, cycle.len() - 1].map(|step| cycle[(at + step) % cycle.len()]);
        let is_chord = |other: &usize| on_cycle.contains(other) && !beside.contains(other);
        Some(vec![cycle[at], state.graph.neighbours(cycle[at]).find(is_chord)?])
    })
}

/// Which token an ear is to get.
#[derive(Clone, Copy)]
pub(super) enum Want {
    Kind(u32),
    Token(u32),
}

impl Constructor<'_, '_> {
    /// Gives the inner cells of `ear` what they want, and locks them.
    pub(super) fn fill(&mut self, ear: &[usize]) -> Result<(), Stop> {
        let inner = interior(ear);
        match *inner {
            _ if self.are_right(inner) => {}
            [cell] => self.fill_cell(cell)?,
            _ => self.load(ear, &Vec::from_iter(inner.iter().map(|&cell| Want::Kind(self.wanted[cell]))))?,
        }
        self.state.lock(inner, true);
        Ok(())
    }

    /// Puts `wants` on the first inner cells of `ear`, which it locks. An ear is a queue: a token
    /// that is pushed in at one end pushes another out of the other.
    pub(super) fn load(&mut self, ear: &[usize], wants: &[Want]) -> Result<(), Stop> {
        let inner = interior(ear);
        let backwards = reversed(ear);
        if let Some(at) = ear.iter().position(|&cell| cell == self.state.blank).filter(|&at| at > 0) {
            self.state.move_blank(&ear[at..])?;
        }
        self.state.lock(inner, true);
        for (loaded, &want) in wants.iter().rev().enumerate() {
            let token = self.fetch(ear, loaded, want)?;
            self.bring(token, ear[0])?;
            self.push(&backwards, None)?;
        }
        Ok(())
    }

    /// Returns a wanted token that is outside the ear. It may have to be pushed out from behind those `loaded`.
    pub(super) fn fetch(&mut self, ear: &[usize], loaded: usize, want: Want) -> Result<u32, Stop> {
        let outside = match want {
            Want::Kind(kind) => self.nearest(kind, ear[0]),
            Want::Token(token) => Some(token).filter(|&token| !self.state.is_locked[self.state.cell(token)]),
        };
        if let Some(token) = outside {
            return Ok(token);
        }
        let backwards = &reversed(ear);
        let is_wanted = |&at: &usize| match want {
            Want::Kind(kind) => self.kind_on(backwards[at]) == kind,
            Want::Token(token) => self.state.token_on[backwards[at]] == token,
        };
        let depth = (1..ear.len() - 1 - loaded).find(is_wanted).ok_or(Stop::Stuck)?;
        let token = self.state.token_on[backwards[depth]];
        (0..depth).try_for_each(|_| self.push(backwards, None))?;
        (0..if loaded > 0 { depth } else { 0 }).try_for_each(|_| self.push(ear, Some(token)))?;
        Ok(token)
    }

    /// Pushes the token on the last cell of `ear` into it, or another if that is the one to be `kept` out.
    fn push(&mut self, ear: &[usize], kept: Option<u32>) -> Result<(), Stop> {
        let exit = ear[0];
        let entry = ear[ear.len() - 1];
        self.clear(exit, (self.state.blank != entry).then_some(entry))?;
        if Some(self.state.token_on[entry]) == kept {
            let is_other = |&cell: &usize| !self.state.is_locked[cell] && !self.state.is_blank(cell);
            let other = self.state.graph.neighbours(entry).find(is_other).ok_or(Stop::Stuck)?;
            self.bring(self.state.token_on[other], entry)?;
            self.clear(exit, Some(entry))?;
        }
        self.state.move_blank(ear)
    }
}
