//! A block as a cycle and *ears*: paths whose ends, and only they, lie on what came before. Without
//! its last ear a block is still a block, so ears can be filled and locked, last first.
//!
//! Short ears near the root come first. On a rectangle that makes rows and columns in turn.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Builder;
use crate::approximate::cell_bfs::CellBfs;
use crate::approximate::play::{End, Play};
use crate::model::FAR;

/// Wilson's exception has this many cells. A core of this size takes another ear, to be safe.
const HEXAGON: usize = 7;

pub(super) struct Ears {
    /// Of odd length if any cycle is, so that it can change the parity of the order.
    pub cycle: Vec<usize>,
    /// Each with its ends. Only the first may have no other cells.
    pub ears: Vec<Vec<usize>>,
    /// How many of them make the core, with the cycle.
    pub in_core: usize,
}

impl Ears {
    /// The unlocked cells must be a block that is not a cycle.
    pub fn new(play: &mut Play, cell_bfs: &mut CellBfs, root: usize) -> Result<Self, End> {
        let graph = play.graph;
        cell_bfs.spread(graph, root, |cell| !play.is_locked[cell]);
        let cycle = first_cycle(play, cell_bfs).ok_or(End::Stuck)?;
        cell_bfs.find(graph, cycle.iter().copied(), FAR, |cell| !play.is_locked[cell], |_| false);
        let order = cell_bfs.reached.clone();
        let rank: FxHashMap<usize, usize> = order.iter().copied().zip(0..).collect();
        let mut ears = Vec::from_iter(chord(play, &cycle));

        // Cells are locked as they are taken. For the others: the first neighbour that was taken,
        // and if there is a second, an ear of that one cell.
        let (mut first_taken, mut short) = (vec![None; order.len()], BinaryHeap::new());
        let (mut taken, mut next) = (cycle.clone(), 0);
        loop {
            play.lock(&taken, true);
            for &cell in &taken {
                for other in graph.neighbours(cell).filter(|&other| !play.is_locked[other]) {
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
            next += order[next..].iter().take_while(|&&cell| play.is_locked[cell]).count();
            let ear = match std::iter::from_fn(|| short.pop())
                .find(|(Reverse(at), ..)| !play.is_locked[order[*at]])
            {
                Some((Reverse(at), a, b)) => vec![a, order[at], b],
                None if next == order.len() => break,
                None => {
                    let (from, _) = first_taken[next].ok_or(End::Stuck)?;
                    let landing =
                        |cell: usize| first_taken[rank[&cell]].map(|(to, _)| to).filter(|&to| to != from);
                    let last = cell_bfs.find(
                        graph,
                        [order[next]],
                        FAR,
                        |cell| !play.is_locked[cell],
                        |cell| landing(cell).is_some(),
                    );
                    let last = last.ok_or(End::Stuck)?;
                    landing(last).into_iter().chain(cell_bfs.way_back(last)).chain([from]).collect()
                }
            };
            play.spend(std::mem::take(&mut cell_bfs.effort))?;
            taken = ear[1..ear.len() - 1].to_vec();
            ears.push(ear);
        }
        play.lock(&order, false);
        let in_core = if cycle.len() + ears[0].len() - 2 == HEXAGON { ears.len().min(2) } else { 1 };
        Ok(Self { cycle, ears, in_core })
    }

    pub fn core(&self) -> Vec<usize> {
        self.cycle.iter().copied().chain(inner_cells(&self.ears[..self.in_core])).collect()
    }

    /// Where the first ear meets the cycle.
    pub fn corner(&self) -> usize {
        self.ears[0][0]
    }

    pub fn outer(&self) -> &[Vec<usize>] {
        &self.ears[self.in_core..]
    }

    pub fn outer_cells(&self) -> impl Iterator<Item = usize> {
        inner_cells(self.outer())
    }
}

fn inner_cells(ears: &[Vec<usize>]) -> impl Iterator<Item = usize> {
    ears.iter().flat_map(|ear| &ear[1..ear.len() - 1]).copied()
}

/// The cycle that the first edge outside the scout's tree closes, or the first such edge within a layer.
fn first_cycle(play: &Play, cell_bfs: &CellBfs) -> Option<Vec<usize>> {
    let edges = || {
        let from = |&cell: &usize| play.graph.neighbours(cell).map(move |other| (cell, other));
        cell_bfs
            .reached
            .iter()
            .flat_map(from)
            .filter(|&(a, b)| cell_bfs.depth(b) <= cell_bfs.depth(a) && cell_bfs.parent(a) != b)
    };
    let (a, b) = edges().find(|&(a, b)| cell_bfs.depth(a) == cell_bfs.depth(b)).or_else(|| edges().next())?;
    Some(cell_bfs.way_between(a, b))
}

fn chord(play: &Play, cycle: &[usize]) -> Option<Vec<usize>> {
    let on_cycle: FxHashSet<usize> = cycle.iter().copied().collect();
    (0..cycle.len()).find_map(|at| {
        let beside = [1, cycle.len() - 1].map(|step| cycle[(at + step) % cycle.len()]);
        let other = play
            .graph
            .neighbours(cycle[at])
            .find(|other| on_cycle.contains(other) && !beside.contains(other))?;
        Some(vec![cycle[at], other])
    })
}

/// Which token an ear is to get.
#[derive(Clone, Copy)]
pub(super) enum Want {
    Kind(u32),
    Token(u32),
}

impl Builder<'_, '_> {
    /// Gives the inner cells of `ear` what they want, and locks them.
    pub(super) fn fill(&mut self, ear: &[usize]) -> Result<(), End> {
        let inner = &ear[1..ear.len() - 1];
        match *inner {
            _ if self.are_right(inner) => {}
            [cell] => self.supply(cell)?,
            _ => {
                self.load(ear, &inner.iter().map(|&cell| Want::Kind(self.wanted[cell])).collect::<Vec<_>>())?
            }
        }
        self.play.lock(inner, true);
        Ok(())
    }

    /// Puts `wants` on the first inner cells of `ear`, which it locks. An ear is a queue: a token
    /// that is pushed in at one end pushes another out of the other.
    pub(super) fn load(&mut self, ear: &[usize], wants: &[Want]) -> Result<(), End> {
        let (inner, backwards) = (&ear[1..ear.len() - 1], ear.iter().rev().copied().collect::<Vec<_>>());
        if let Some(at) = ear.iter().position(|&cell| cell == self.play.blank).filter(|&at| at > 0) {
            self.play.lead_blank(&ear[at..])?;
        }
        self.play.lock(inner, true);
        for (loaded, &want) in wants.iter().rev().enumerate() {
            let token = self.fetch(ear, &backwards, loaded, want)?;
            self.bring(token, ear[0])?;
            self.push(&backwards, None)?;
        }
        Ok(())
    }

    /// A token that is wanted, outside the ear. It may have to come from behind those `loaded`.
    pub(super) fn fetch(
        &mut self,
        ear: &[usize],
        backwards: &[usize],
        loaded: usize,
        want: Want,
    ) -> Result<u32, End> {
        let outside = match want {
            Want::Kind(kind) => self.nearest(kind, ear[0]),
            Want::Token(token) => {
                Some(token).filter(|&token| !self.play.is_locked[self.play.cell_of[token as usize] as usize])
            }
        };
        if let Some(token) = outside {
            return Ok(token);
        }
        let is_wanted = |&at: &usize| match want {
            Want::Kind(kind) => self.kind_on(backwards[at]) == kind,
            Want::Token(token) => self.play.token_on[backwards[at]] == token,
        };
        let depth = (1..ear.len() - 1 - loaded).find(is_wanted).ok_or(End::Stuck)?;
        let token = self.play.token_on[backwards[depth]];
        (0..depth).try_for_each(|_| self.push(backwards, None))?;
        (0..if loaded > 0 { depth } else { 0 }).try_for_each(|_| self.push(ear, Some(token)))?;
        Ok(token)
    }

    /// Pushes the token on the last cell of `ear` into it, or another if that is the one to be `kept` out.
    fn push(&mut self, ear: &[usize], kept: Option<u32>) -> Result<(), End> {
        let (exit, entry) = (ear[0], ear[ear.len() - 1]);
        self.clear(exit, if self.play.blank == entry { usize::MAX } else { entry })?;
        if Some(self.play.token_on[entry]) == kept {
            let is_other = |&cell: &usize| !self.play.is_locked[cell] && !self.play.is_blank(cell);
            let other = self.play.graph.neighbours(entry).find(is_other).ok_or(End::Stuck)?;
            self.bring(self.play.token_on[other], entry)?;
            self.clear(exit, entry)?;
        }
        self.play.lead_blank(ear)
    }
}
