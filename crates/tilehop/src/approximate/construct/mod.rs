//! A solution by construction: cells are filled and locked from the outside in, in an order that
//! keeps the rest solvable. docs/methods.md gives the reasons.

mod blanks;
mod cycle;
mod ears;
mod one_blank;
mod routes;
mod several_blanks;
mod sidestep;
mod swap;
#[cfg(test)]
mod tests;
mod theta;

use rustc_hash::FxHashMap;

use super::state::{ReservedMoves, SolveState, Stop};
use crate::model::GridPlace;
use crate::model::{CellBfs, Colour, Move};

/// This is called before each step that has work to do. It may make any moves among the unlocked cells.
pub(super) type StepHook<'h> = dyn FnMut(&mut SolveState) -> Result<(), Stop> + 'h;

/// Makes moves until a connected task is solved. `goal` has no wildcards, and can be reached.
pub(super) fn construct(
    state: SolveState,
    goal: &[Colour],
    hook: &mut StepHook,
) -> Result<ReservedMoves, Stop> {
    let mut constructor = Constructor {
        kind: state.task.start.to_vec(),
        wanted: goal.to_vec(),
        tokens_of: FxHashMap::default(),
        target_of: vec![0; goal.len() + 1],
        coordinates: state.graph.coordinates(),
        cell_bfs: CellBfs::new(state.graph),
        token_bfs: CellBfs::new(state.graph),
        back_bfs: CellBfs::new(state.graph),
        blanks: state.task.blanks().map(|cell| cell as u32).collect(),
        buffer: Vec::new(),
        state,
        hook,
    };
    match constructor.solve() {
        Err(Stop::Solved) => Ok(constructor.state.finish()?),
        Err(stop) => Err(stop),
        Ok(()) => Err(Stop::Stuck),
    }
}

struct Constructor<'a, 'h> {
    state: SolveState<'a>,
    hook: &'h mut StepHook<'h>,
    /// Each token's kind, and the kind that each cell is to get. A kind is a colour, or some of the
    /// tokens of a colour. Blanks are of kind 0.
    kind: Vec<u32>,
    wanted: Vec<u32>,
    /// The tokens of each kind that remain to be placed.
    tokens_of: FxHashMap<u32, Vec<u32>>,
    /// A cell that wants each kind.
    target_of: Vec<u32>,
    /// Each cell's row and column, on a whole grid.
    coordinates: Vec<GridPlace>,
    cell_bfs: CellBfs<'a>,
    /// The search from the cell to which a token is being brought.
    token_bfs: CellBfs<'a>,
    /// The other side of a search that goes from both ends.
    back_bfs: CellBfs<'a>,
    /// The blanks, named as tokens are.
    blanks: Vec<u32>,
    /// Scratch space for a blank's path.
    buffer: Vec<usize>,
}

impl Constructor<'_, '_> {
    fn solve(&mut self) -> Result<(), Stop> {
        let task = self.state.task;
        let graph = self.state.graph;
        if task.is_goal(task.start) {
            return Err(Stop::Solved);
        }
        if graph.is_cycle() {
            return self.rotate_cycle(&crate::feasibility::DfsTree::new(graph, 0).order);
        }
        if task.blanks().count() == 1 { self.solve_blocks() } else { self.push_and_swap() }
    }

    fn kind_on(&self, cell: usize) -> u32 {
        self.kind[self.state.token_on[cell] as usize]
    }

    fn are_right(&self, cells: &[usize]) -> bool {
        cells.iter().all(|&cell| self.kind_on(cell) == self.wanted[cell])
    }

    fn list_tokens(&mut self, cells: impl Iterator<Item = usize>) {
        self.tokens_of.clear();
        for cell in cells {
            self.tokens_of.entry(self.kind_on(cell)).or_default().push(self.state.token_on[cell]);
            self.target_of[self.wanted[cell] as usize] = cell as u32;
        }
    }

    /// Changes the goal as if its blank on the first cell of `path` went to the last, past no other
    /// blank. The moves are added to `detour`, and must be undone in the end.
    fn move_wanted_blank(&mut self, path: &[usize], detour: &mut Vec<Move>) {
        for step in path.windows(2) {
            self.wanted.swap(step[0], step[1]);
            detour.push(Move::new(step[1], step[0]));
        }
    }
}
