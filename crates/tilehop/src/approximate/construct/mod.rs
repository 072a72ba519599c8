//! A solution by construction: cells are filled and locked from the outside in, in an order that
//! keeps the rest solvable. docs/approximate.md gives the reasons.

mod ears;
mod one_blank;
mod ring;
mod routes;
mod several_blanks;
mod swap;
#[cfg(test)]
mod tests;
mod theta;

use rustc_hash::FxHashMap;

use super::cell_bfs::CellBfs;
use super::play::{End, Moves, Play};
use crate::model::{Colour, Move};

/// Called before each step that has work to do. It may make any moves among the unlocked cells.
pub(super) type Helper<'h> = dyn FnMut(&mut Play) -> Result<(), End> + 'h;

/// Plays on to the goal of a connected task. `goal` has no open cells, and can be reached.
pub(super) fn construct(play: Play, goal: &[Colour], helper: &mut Helper) -> Result<Moves, End> {
    let cells = goal.len();
    let mut builder = Builder {
        kind: play.task.start.to_vec(),
        wanted: goal.to_vec(),
        tokens_of: FxHashMap::default(),
        home_of: vec![0; cells + 1],
        coordinates: play.graph.coordinates(),
        cell_bfs: CellBfs::new(cells),
        field: CellBfs::new(cells),
        play,
        helper,
    };
    match builder.solve() {
        Err(End::Solved) => Ok(builder.play.finish()?),
        Err(end) => Err(end),
        Ok(()) => Err(End::Stuck),
    }
}

struct Builder<'a, 'h> {
    play: Play<'a>,
    helper: &'h mut Helper<'h>,
    /// Each token's kind, and the kind that each cell is to get. A kind is a colour, or some of the
    /// tokens of a colour. Blanks are of kind 0.
    kind: Vec<u32>,
    wanted: Vec<u32>,
    /// The tokens of each kind that is in play, where there are coordinates to choose by.
    tokens_of: FxHashMap<u32, Vec<u32>>,
    /// Likewise a cell that wants each kind.
    home_of: Vec<u32>,
    /// Each cell's row and column, on a whole grid.
    coordinates: Vec<(u16, u16)>,
    cell_bfs: CellBfs,
    /// The search from the cell to which a token is being brought.
    field: CellBfs,
}

impl Builder<'_, '_> {
    fn solve(&mut self) -> Result<(), End> {
        let (task, graph) = (self.play.task, self.play.graph);
        if task.is_goal(task.start) {
            return Err(End::Solved);
        }
        if graph.is_cycle() {
            return self.turn_ring(&crate::feasibility::DfsTree::new(graph, 0).order);
        }
        if task.blanks().count() == 1 { self.solve_blocks() } else { self.push_and_swap() }
    }

    fn kind_on(&self, cell: usize) -> u32 {
        self.kind[self.play.token_on[cell] as usize]
    }

    fn are_right(&self, cells: &[usize]) -> bool {
        cells.iter().all(|&cell| self.kind_on(cell) == self.wanted[cell])
    }

    fn list_tokens(&mut self, cells: impl Iterator<Item = usize>) {
        self.tokens_of.clear();
        for cell in cells.filter(|_| !self.coordinates.is_empty()) {
            self.tokens_of.entry(self.kind_on(cell)).or_default().push(self.play.token_on[cell]);
            self.home_of[self.wanted[cell] as usize] = cell as u32;
        }
    }

    /// Changes the goal as if its blank on the first cell of `path` went to the last, past no other
    /// blank. The moves, added to `detour`, must be undone in the end.
    fn lead_wanted_blank(&mut self, path: &[usize], detour: &mut Vec<Move>) {
        for step in path.windows(2) {
            self.wanted.swap(step[0], step[1]);
            detour.push(Move::new(step[1], step[0]));
        }
    }
}
