//! Several blanks. Cells are filled from the farthest to a root. A token pushes others out of its
//! way, and where none can give way it [swaps](super::swap) with the one in front.
//!
//! That swap is possible if the token is of the class that can end on the cell, and some blank is
//! unlocked. So the goal is first changed to have two blanks at the root.

use rustc_hash::FxHashMap;

use super::Builder;
use crate::approximate::play::End;
use crate::feasibility::Hubs;
use crate::model::{BLANK, FAR};

impl Builder<'_, '_> {
    pub(super) fn push_and_swap(&mut self) -> Result<(), End> {
        let (graph, mut detour) = (self.play.graph, Vec::new());
        let blanks: Vec<usize> = (0..graph.cells()).filter(|&cell| self.wanted[cell] == BLANK).collect();
        let hub = self.cell_bfs.find(
            graph,
            blanks.iter().rev().copied(),
            FAR,
            |_| true,
            |cell| graph.degree(cell) > 2,
        );
        if let Some(hub) = hub {
            // The nearest goes to the hub. The next stops beside it.
            for stop in [0, 1] {
                let is_end = |cell: usize| self.wanted[cell] == BLANK && (stop == 0 || cell != hub);
                let blank = self.cell_bfs.find(graph, [hub], FAR, |_| true, is_end).ok_or(End::Stuck)?;
                let way: Vec<usize> = self.cell_bfs.way_back(blank).collect();
                self.lead_wanted_blank(&way[..way.len() - stop], &mut detour);
            }
        }
        self.split_kinds_by_class(blanks.len());
        self.list_tokens(0..graph.cells());
        let last_blank = detour.last().map(|step| step.from());
        let root = hub.or(blanks.last().copied()).ok_or(End::Stuck)?;
        self.cell_bfs.find(
            graph,
            [root].into_iter().chain(last_blank.filter(|&cell| cell != root)),
            FAR,
            |_| true,
            |_| false,
        );
        for cell in self.cell_bfs.reached.clone().into_iter().rev() {
            if !self.are_right(&[cell]) {
                (self.helper)(&mut self.play)?;
            }
            if self.wanted[cell] == BLANK {
                self.clear(cell, usize::MAX)?;
            } else if !self.are_right(&[cell]) {
                self.supply(cell)?;
            }
            self.play.is_locked[cell] = true;
        }
        self.play.unmake(&detour)
    }

    fn split_kinds_by_class(&mut self, blanks: usize) {
        let (hubs, mut kinds) = (Hubs::new(self.play.graph, blanks), FxHashMap::default());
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
