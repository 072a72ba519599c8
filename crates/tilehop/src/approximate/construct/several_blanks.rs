//! Push and swap, for several blanks. Cells are filled from the farthest to a root. A token pushes others out
//! of its way, and where none can give way it [swaps](super::swap) with the one in front.
//!
//! That swap is possible if the token is of the class that can end on the cell, and some blank is
//! unlocked. So the goal is first changed to have two blanks at the root, or off a grid as many as may
//! [escort](super::sidestep) a token.

use rustc_hash::FxHashMap;

use super::Constructor;
use super::sidestep::MAX_ESCORT;
use crate::approximate::state::{Stop, inverse};
use crate::feasibility::Hubs;
use crate::model::BLANK;

impl Constructor<'_, '_> {
    pub(super) fn push_and_swap(&mut self) -> Result<(), Stop> {
        let graph = self.state.graph;
        let mut detour = Vec::new();
        let blanks: Vec<usize> = (0..graph.cells()).filter(|&cell| self.wanted[cell] == BLANK).collect();
        let hub = self.cell_bfs.find(blanks.iter().rev().copied(), |_| true, |cell| graph.degree(cell) > 2);
        let mut roots = vec![hub.or(blanks.last().copied()).ok_or(Stop::Stuck)?];
        if let Some(hub) = hub {
            // The goal's nearest blank goes to the hub, and each of the next stops beside those before it.
            roots.clear();
            while roots.len() < blanks.len().min(if self.coordinates.is_empty() { MAX_ESCORT } else { 2 }) {
                let is_end = |cell: usize| self.wanted[cell] == BLANK && !roots.contains(&cell);
                let blank = self.cell_bfs.find([hub], |_| true, is_end).ok_or(Stop::Stuck)?;
                let path: Vec<usize> =
                    self.cell_bfs.path_back(blank).take_while(|cell| !roots.contains(cell)).collect();
                self.move_wanted_blank(&path, &mut detour);
                roots.extend(path.last());
            }
        }
        self.split_kinds_by_class(blanks.len());
        self.list_tokens(0..graph.cells());
        self.cell_bfs.spread(roots, |_| true);
        for cell in self.cell_bfs.reached.clone().into_iter().rev() {
            if !self.are_right(&[cell]) {
                (self.hook)(&mut self.state)?;
            }
            if self.wanted[cell] == BLANK {
                self.clear(cell, None)?;
            } else if !self.are_right(&[cell]) {
                self.fill_cell(cell)?;
            }
            self.state.is_locked[cell] = true;
        }
        self.state.make(inverse(&detour))
    }

    fn split_kinds_by_class(&mut self, blanks: usize) {
        let hubs = Hubs::new(self.state.graph, blanks);
        let mut kinds = FxHashMap::default();
        for colours in [&mut self.kind, &mut self.wanted] {
            for (class, cells) in hubs.classes(colours).into_iter().enumerate() {
                for cell in cells {
                    let unused = kinds.len() as u32 + 1;
                    colours[cell] = *kinds.entry((class, colours[cell])).or_insert(unused);
                }
            }
        }
    }
}
