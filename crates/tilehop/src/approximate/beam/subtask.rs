//! The piece of a task on which one beam search works. It has few enough cells for a byte to name each.

use super::move_tree::BeamStep;
use super::surcharge::Surcharge;
use crate::approximate::state::{SolveState, count_wrong, more_wrong};
use crate::model::{Colour, Move};

/// Two values of a byte are reserved, and the others name cells.
pub const MAX_SUBTASK_CELLS: usize = 254;
/// A blank cell holds `NO_TOKEN`, and `OUTSIDE` names every cell and token outside the subtask. In a
/// [`ByteMap`] of any length they index the last two entries.
pub const NO_TOKEN: u8 = 254;
pub const OUTSIDE: u8 = 255;

/// Tokens are named by the cells of the subtask on which they start.
pub struct Subtask {
    /// The task's name for each cell, ascending.
    pub cells: Vec<usize>,
    first_neighbour: Vec<u16>,
    neighbours: Vec<u8>,
    pub start: Vec<u8>,
    /// Each token's colour and target cell, as the task names them.
    pub colours: Vec<Colour>,
    pub targets: Vec<Option<u16>>,
    /// The colour that the goal wants on each cell.
    pub wants: Vec<Colour>,
    pub surcharge: Surcharge,
}

impl Subtask {
    pub fn new(state: &SolveState, targets: &[Option<u16>], mut cells: Vec<usize>) -> Self {
        cells.sort_unstable();
        let token = |(&cell, own): (&usize, u8)| if state.is_blank(cell) { NO_TOKEN } else { own };
        let colours: Vec<Colour> = cells.iter().map(|&cell| state.colours[cell]).collect();
        let mut subtask = Self {
            start: cells.iter().zip(0..).map(token).collect(),
            surcharge: Surcharge::new(state.task, &cells, &colours),
            colours,
            targets: cells.iter().map(|&cell| targets[state.token_on[cell] as usize]).collect(),
            wants: cells.iter().map(|&cell| state.task.goal[cell]).collect(),
            first_neighbour: vec![0],
            neighbours: Vec::new(),
            cells,
        };
        for at in 0..subtask.cells.len() {
            for other in state.graph.neighbours(subtask.cells[at]) {
                subtask.neighbours.extend(subtask.cells.binary_search(&other).map(|other| other as u8));
            }
            subtask.first_neighbour.push(subtask.neighbours.len() as u16);
        }
        subtask
    }

    #[inline(always)]
    pub fn adjacent(&self, cell: u8) -> &[u8] {
        let ends = &self.first_neighbour[usize::from(cell)..][..2];
        &self.neighbours[usize::from(ends[0])..usize::from(ends[1])]
    }

    pub fn blanks(&self) -> impl Iterator<Item = u8> {
        self.start.iter().zip(0..).filter(|&(&token, _)| token == NO_TOKEN).map(|(_, cell)| cell)
    }

    pub fn wrong_cells(&self) -> i16 {
        count_wrong(&self.colours, &self.wants) as i16
    }

    /// Returns how many more cells are wrong once `token` has moved.
    #[inline(always)]
    pub fn more_wrong(&self, token: u8, from: u8, to: u8) -> i16 {
        let wants = |cell: u8| self.wants[usize::from(cell)];
        more_wrong(self.colours[usize::from(token)], wants(from), wants(to))
    }

    /// Tabulates a function of the task's cells for each cell of the subtask.
    pub fn by_cell<const N: usize, T: Copy + Default>(&self, value: impl Fn(usize) -> T) -> ByteMap<N, T> {
        ByteMap::new(self.cells.iter().copied().map(value), T::default())
    }

    /// Tabulates a function of the task's cells for each token's target. Other entries have the default value.
    pub fn by_target<const N: usize, T: Copy + Default>(&self, value: impl Fn(usize) -> T) -> ByteMap<N, T> {
        let value = |target: &Option<u16>| target.map_or(T::default(), |target| value(target.into()));
        ByteMap::new(self.targets.iter().map(value), T::default())
    }

    /// Returns a move with its cells named as in the task.
    pub fn lift(&self, step: BeamStep) -> Move {
        Move::new(self.cells[usize::from(step.from)], self.cells[usize::from(step.to)])
    }
}

/// An array that any byte may index with no bounds check. The index is taken modulo `N`, a power of two.
#[derive(Clone, Copy)]
pub struct ByteMap<const N: usize, T = u8>(pub [T; N]);

impl<const N: usize, T> std::ops::Index<u8> for ByteMap<N, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: u8) -> &T {
        &self.0[usize::from(at) % N]
    }
}

impl<const N: usize, T> std::ops::IndexMut<u8> for ByteMap<N, T> {
    #[inline(always)]
    fn index_mut(&mut self, at: u8) -> &mut T {
        &mut self.0[usize::from(at) % N]
    }
}

impl<const N: usize, T: Copy> ByteMap<N, T> {
    /// Fills the array with `items`, and any entries after those with `rest`.
    pub fn new(items: impl IntoIterator<Item = T>, rest: T) -> Self {
        let mut array = [rest; N];
        for (slot, item) in array.iter_mut().zip(items) {
            *slot = item;
        }
        Self(array)
    }
}
