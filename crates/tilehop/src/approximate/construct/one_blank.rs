//! Construction with one blank. Seen from the blank's goal a token never leaves its block (a biconnected
//! component), so the blank visits each block and solves it alone.

use rustc_hash::FxHashMap;

use super::Constructor;
use super::ears::{Ears, interior};
use crate::approximate::state::{Stop, inverse};
use crate::feasibility::DfsTree;
use crate::model::{BLANK, CellBfs, Component, Cost};
use crate::runtime::{Budget, Deadline, ThreadBudget};
use crate::search::bidirectional::{self, GoalUse};

/// A core of up to this many cells is solved by search. It has at most 9! positions, as 3x3 does.
const MAX_SEARCHED_CORE: usize = 9;
/// A node of that search is taken to cost as much as looking at this many cells.
const EFFORT_PER_NODE: usize = 8;

impl Constructor<'_, '_> {
    pub(super) fn solve_blocks(&mut self) -> Result<(), Stop> {
        let graph = self.state.graph;
        let root = self.wanted.iter().position(|&kind| kind == BLANK).ok_or(Stop::Stuck)?;
        let dfs = DfsTree::new(graph, root);
        let mut bfs = CellBfs::new(graph);
        bfs.spread([root], |_| true);
        let blocks = dfs.blocks();
        let mut block_of: Vec<&[usize]> = vec![&[]; graph.cells()];
        for cells in blocks.iter() {
            for &cell in cells.iter() {
                block_of[cell] = cells;
            }
        }
        if blocks.len() > 1 {
            (self.hook)(&mut self.state)?;
        }
        self.state.is_locked.fill(true);
        while self.state.blank != root {
            self.solve_block(&dfs, block_of[self.state.blank])?;
        }
        // Walking along a tree and back leaves the blocks on the way as they were.
        let unsolved: Vec<_> = blocks.iter().filter(|cells| !self.are_right(cells)).collect();
        for cells in unsolved {
            self.state.move_blank(&bfs.path_between(self.state.blank, dfs.parent[cells[0]]))?;
            self.solve_block(&dfs, cells)?;
        }
        self.state.move_blank(&bfs.path_between(self.state.blank, root))
    }

    /// Solves `cells`, and leaves the blank, which is among them or on their head, on their head.
    fn solve_block(&mut self, dfs: &DfsTree, cells: &[usize]) -> Result<(), Stop> {
        let head = dfs.parent[cells[0]];
        let all = dfs.with_head(cells);
        let edges = dfs.edges(self.state.graph, cells).count();
        let wanted_on_head = std::mem::replace(&mut self.wanted[head], BLANK);
        let wanted: Vec<u32> = all.iter().map(|&cell| self.wanted[cell]).collect();
        match edges {
            1 => self.state.move_blank(&[cells[0], head])?,
            _ if edges == all.len() => self.rotate_cycle(&all)?,
            _ => self.solve_by_ears(&all)?,
        }
        // From now on these cells and their tokens agree, whatever kinds they were given meanwhile.
        for (&cell, wanted) in all.iter().zip(wanted) {
            self.wanted[cell] = wanted;
            self.kind[self.state.token_on[cell] as usize] = wanted;
        }
        self.wanted[head] = wanted_on_head;
        Ok(())
    }

    /// `cells` begin with the blank's goal.
    fn solve_by_ears(&mut self, cells: &[usize]) -> Result<(), Stop> {
        self.state.lock(cells, false);
        let ears = Ears::new(&mut self.state, &mut self.cell_bfs, cells[0])?;
        let core = ears.core();
        let mut detour = Vec::new();
        let is_end =
            |cell| if core.len() <= MAX_SEARCHED_CORE { core.contains(&cell) } else { cell == ears.corner() };
        let end = self.cell_bfs.find([cells[0]], self.state.unlocked(), is_end);
        self.move_wanted_blank(&self.cell_bfs.path_between(cells[0], end.ok_or(Stop::Stuck)?), &mut detour);
        if !self.fill_all(&ears, true)? {
            self.state.lock(cells, false);
            self.split_like_tokens(&ears)?;
            self.fill_all(&ears, false)?.then_some(()).ok_or(Stop::Stuck)?;
        }
        self.state.lock(cells, true);
        self.state.make(inverse(&detour))
    }

    /// Fills the outer ears and then the core. Returns whether the core could be solved, which depends on how like
    /// tokens were placed.
    fn fill_all(&mut self, ears: &Ears, calls_hook: bool) -> Result<bool, Stop> {
        self.list_tokens(ears.cells.iter().copied());
        for ear in ears.ears[ears.in_core..].iter().rev() {
            if calls_hook && !self.are_right(interior(ear)) {
                (self.hook)(&mut self.state)?;
            }
            self.fill(ear)?;
        }
        if calls_hook {
            (self.hook)(&mut self.state)?;
        }
        if ears.core().len() <= MAX_SEARCHED_CORE {
            self.search_core(ears.core())
        } else {
            self.sort_core(ears)
        }
    }

    fn search_core(&mut self, core: &[usize]) -> Result<bool, Stop> {
        let (start, goal): (Vec<_>, Vec<_>) =
            core.iter().map(|&cell| (self.kind_on(cell), self.wanted[cell])).unzip();
        let component = Component::new(self.state.graph, &Cost::Unit, core.to_vec(), &start, &goal);
        let deadline = Deadline::never();
        let threads = ThreadBudget::new(1);
        let budget = Budget { deadline: &deadline, threads: &threads, ..self.state.budget };
        let task = component.task();
        let mut search = bidirectional::search(task, None, GoalUse::Once, budget)?.ok_or(Stop::Stuck)?;
        let shortest = bidirectional::finish(&mut *search)?;
        self.state.spend(EFFORT_PER_NODE * search.nodes() as usize)?;
        let Some(moves) = shortest else { return Ok(false) };
        self.state.make(moves.into_iter().map(|step| component.lift_move(step))).map(|()| true)
    }

    /// Mends the parity when all but the core is solved. Every token gets a kind of its own, and the two like tokens
    /// nearest the core swap targets.
    fn split_like_tokens(&mut self, ears: &Ears) -> Result<(), Stop> {
        let cells = &ears.cells;
        let core = ears.core();
        let mut first_with = FxHashMap::default();
        let like = cells.iter().find_map(|&cell| Some((first_with.insert(self.wanted[cell], cell)?, cell)));
        let (a, b) = like.ok_or(Stop::Stuck)?;
        let core_target: FxHashMap<u32, usize> = core.iter().map(|&cell| (self.wanted[cell], cell)).collect();
        for (at, &cell) in cells.iter().enumerate() {
            let target = if at < core.len() { core_target[&self.kind_on(cell)] } else { cell };
            if !self.state.is_blank(cell) {
                self.kind[self.state.token_on[cell] as usize] = target as u32 + 1;
            }
            if self.wanted[cell] != BLANK {
                self.wanted[cell] = cell as u32 + 1;
            }
        }
        self.wanted.swap(a, b);
        Ok(())
    }
}
