//! One blank. Seen from the blank's goal a token never leaves its block, so the blank visits each
//! block and solves it alone.

use rustc_hash::FxHashMap;

use super::Builder;
use super::ears::Ears;
use crate::approximate::cell_bfs::CellBfs;
use crate::approximate::play::End;
use crate::feasibility::DfsTree;
use crate::model::{BLANK, Component, FAR};
use crate::runtime::{Budget, Deadline, ThreadBudget};
use crate::search::{Step, bidirectional};

/// A core of up to this many cells is solved by search.
const MOST_SEARCHED: usize = 9;

impl Builder<'_, '_> {
    pub(super) fn solve_blocks(&mut self) -> Result<(), End> {
        let graph = self.play.graph;
        let root = self.wanted.iter().position(|&kind| kind == BLANK).ok_or(End::Stuck)?;
        let (forest, mut tree) = (DfsTree::new(graph, root), CellBfs::new(graph.cells()));
        tree.spread(graph, root, |_| true);
        let blocks = forest.blocks();
        let mut block_of: Vec<&[usize]> = vec![&[]; graph.cells()];
        blocks.iter().for_each(|cells| cells.iter().for_each(|&cell| block_of[cell] = cells));
        if blocks.len() > 1 {
            (self.helper)(&mut self.play)?;
        }
        self.play.is_locked.fill(true);
        while self.play.blank != root {
            self.solve_block(&forest, block_of[self.play.blank])?;
        }
        // Walking along a tree and back leaves the blocks on the way as they were.
        let unsolved: Vec<_> = blocks.iter().filter(|cells| !self.are_right(cells)).collect();
        for cells in unsolved {
            self.play.lead_blank(&tree.way_between(self.play.blank, forest.parent[cells[0]]))?;
            self.solve_block(&forest, cells)?;
        }
        self.play.lead_blank(&tree.way_between(self.play.blank, root))
    }

    /// Solves `cells`, and leaves the blank, which is among them or on their head, on their head.
    fn solve_block(&mut self, forest: &DfsTree, cells: &[usize]) -> Result<(), End> {
        let head = forest.parent[cells[0]];
        let (all, edges) = ([&[head], cells].concat(), forest.edges(self.play.graph, cells).count());
        let wanted_on_head = std::mem::replace(&mut self.wanted[head], BLANK);
        let wanted: Vec<u32> = all.iter().map(|&cell| self.wanted[cell]).collect();
        match edges {
            1 => self.play.lead_blank(&[cells[0], head])?,
            _ if edges == all.len() => self.turn_ring(&all)?,
            _ => self.solve_by_ears(&all)?,
        }
        // From now on these cells and their tokens agree, whatever kinds they were given meanwhile.
        for (&cell, wanted) in all.iter().zip(wanted) {
            (self.wanted[cell], self.kind[self.play.token_on[cell] as usize]) = (wanted, wanted);
        }
        self.wanted[head] = wanted_on_head;
        Ok(())
    }

    /// `cells` begin with the blank's goal.
    fn solve_by_ears(&mut self, cells: &[usize]) -> Result<(), End> {
        self.play.lock(cells, false);
        let ears = Ears::new(&mut self.play, &mut self.cell_bfs, cells[0])?;
        let (core, mut detour) = (ears.core(), Vec::new());
        let is_end =
            |cell| if core.len() <= MOST_SEARCHED { core.contains(&cell) } else { cell == ears.corner() };
        let end =
            self.cell_bfs.find(self.play.graph, [cells[0]], FAR, |cell| !self.play.is_locked[cell], is_end);
        self.lead_wanted_blank(&self.cell_bfs.way_between(cells[0], end.ok_or(End::Stuck)?), &mut detour);
        if !self.peel(&ears, &core, true)? {
            self.play.lock(cells, false);
            self.tell_twins_apart(&ears, &core)?;
            self.peel(&ears, &core, false)?.then_some(()).ok_or(End::Stuck)?;
        }
        self.play.lock(cells, true);
        self.play.unmake(&detour)
    }

    /// Returns whether the core could be solved, which depends on how like tokens were placed.
    fn peel(&mut self, ears: &Ears, core: &[usize], is_helped: bool) -> Result<bool, End> {
        self.list_tokens(core.iter().copied().chain(ears.outer_cells()));
        for ear in ears.outer().iter().rev() {
            let inner = &ear[1..ear.len() - 1];
            if is_helped && !self.are_right(inner) {
                (self.helper)(&mut self.play)?;
            }
            self.fill(ear)?;
        }
        if is_helped {
            (self.helper)(&mut self.play)?;
        }
        if core.len() <= MOST_SEARCHED { self.search_core(core) } else { self.sort_core(ears, core) }
    }

    fn search_core(&mut self, core: &[usize]) -> Result<bool, End> {
        let (start, goal): (Vec<_>, Vec<_>) =
            core.iter().map(|&cell| (self.kind_on(cell), self.wanted[cell])).unzip();
        let part = Component::new(self.play.graph, core.to_vec(), &start, &goal);
        let (deadline, threads) = (Deadline::never(), ThreadBudget::new(1));
        let budget = Budget { deadline: &deadline, threads: &threads, ..self.play.budget };
        let mut search = bidirectional::start(part.task(), budget.memory).ok_or(End::Stuck)?;
        let step = std::iter::repeat_with(|| search.step(budget)).find(|step| *step != Ok(Step::Deeper));
        self.play.spend(8 * search.nodes() as usize)?;
        let Some(Step::Found(moves)) = step.transpose()? else { return Ok(false) };
        self.play.make(moves.into_iter().map(|step| part.lift_move(step))).map(|()| true)
    }

    /// With all but the core solved and its parity wrong: gives every token a kind of its own, and
    /// has the two like tokens nearest the core trade homes.
    fn tell_twins_apart(&mut self, ears: &Ears, core: &[usize]) -> Result<(), End> {
        let cells: Vec<usize> = core.iter().copied().chain(ears.outer_cells()).collect();
        let mut first_home = FxHashMap::default();
        let twins = cells.iter().find_map(|&cell| Some((first_home.insert(self.wanted[cell], cell)?, cell)));
        let (a, b) = twins.ok_or(End::Stuck)?;
        let core_home: FxHashMap<u32, usize> = core.iter().map(|&cell| (self.wanted[cell], cell)).collect();
        for (at, &cell) in cells.iter().enumerate() {
            let home = if at < core.len() { core_home[&self.kind_on(cell)] } else { cell };
            if !self.play.is_blank(cell) {
                self.kind[self.play.token_on[cell] as usize] = home as u32 + 1;
            }
        }
        cells.iter().for_each(|&cell| {
            self.wanted[cell] = if self.wanted[cell] == BLANK { BLANK } else { cell as u32 + 1 }
        });
        self.wanted.swap(a, b);
        Ok(())
    }
}
