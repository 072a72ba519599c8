//! The cells on which one beam works: few enough for a byte to name each.

use super::homes::Homes;
use super::play::{Play, is_wrong};
use crate::model::{self, Colour, Move};

pub(super) const MOST_CELLS: usize = 254;
/// What a cell holds in place of a token, and the name of every cell and token outside the patch.
/// An array of any power of two in length has them last, when it is indexed modulo its length.
pub(super) const BLANK: u8 = 254;
pub(super) const OUTSIDE: u8 = 255;

/// Tokens are named by the cells of the patch on which they start.
pub(super) struct Patch {
    /// The task's name for each cell, ascending.
    pub cells: Vec<usize>,
    first_neighbour: Vec<u16>,
    neighbours: Vec<u8>,
    pub start: Vec<u8>,
    /// Each token's colour and its home, as the task names it.
    pub colours: Vec<Colour>,
    pub homes: Vec<Option<u16>>,
    pub wants: Vec<Colour>,
}

impl Patch {
    pub fn new(play: &Play, homes: &Homes, mut cells: Vec<usize>) -> Self {
        cells.sort_unstable();
        let mut patch = Self {
            start: cells
                .iter()
                .zip(0..)
                .map(|(&cell, own)| if play.is_blank(cell) { BLANK } else { own })
                .collect(),
            colours: cells.iter().map(|&cell| play.colours[cell]).collect(),
            homes: cells.iter().map(|&cell| homes.of[play.token_on[cell] as usize]).collect(),
            wants: cells.iter().map(|&cell| play.task.goal[cell]).collect(),
            first_neighbour: vec![0],
            neighbours: Vec::new(),
            cells,
        };
        for at in 0..patch.cells.len() {
            for other in play.graph.neighbours(patch.cells[at]) {
                patch.neighbours.extend(patch.cells.binary_search(&other).map(|other| other as u8));
            }
            patch.first_neighbour.push(patch.neighbours.len() as u16);
        }
        patch
    }

    #[inline(always)]
    pub fn adjacent(&self, cell: u8) -> &[u8] {
        let ends = &self.first_neighbour[usize::from(cell)..][..2];
        &self.neighbours[usize::from(ends[0])..usize::from(ends[1])]
    }

    pub fn blanks(&self) -> impl Iterator<Item = u8> {
        self.start.iter().zip(0..).filter(|&(&token, _)| token == BLANK).map(|(_, cell)| cell)
    }

    pub fn wrong_cells(&self) -> i16 {
        self.colours.iter().zip(&self.wants).filter(|&(&has, &wants)| is_wrong(has, wants)).count() as i16
    }

    /// How many more cells are wrong once `token` has moved.
    #[inline(always)]
    pub fn more_wrong(&self, token: u8, from: u8, to: u8) -> i16 {
        let gap = |cell: u8| {
            let wants = self.wants[usize::from(cell)];
            i16::from(is_wrong(self.colours[usize::from(token)], wants))
                - i16::from(is_wrong(model::BLANK, wants))
        };
        gap(to) - gap(from)
    }

    /// A move as the task names it.
    pub fn lift(&self, (from, to): (u8, u8)) -> Move {
        Move::new(self.cells[usize::from(from)], self.cells[usize::from(to)])
    }
}

/// A position on a patch of at most `N - 2` cells, with the symbols that a score keeps for it.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Layout<const N: usize> {
    pub token_on: Bytes<N>,
    pub of_cell: Bytes<N>,
    pub of_token: Bytes<N>,
}

/// An array that any byte may index, with no check.
#[derive(Clone, Copy)]
pub(super) struct Bytes<const N: usize, T = u8>(pub [T; N]);

impl<const N: usize, T> std::ops::Index<u8> for Bytes<N, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: u8) -> &T {
        &self.0[usize::from(at) % N]
    }
}

impl<const N: usize, T> std::ops::IndexMut<u8> for Bytes<N, T> {
    #[inline(always)]
    fn index_mut(&mut self, at: u8) -> &mut T {
        &mut self.0[usize::from(at) % N]
    }
}

impl<const N: usize, T: Copy> Bytes<N, T> {
    /// `items`, and then `rest`.
    pub fn new(items: impl IntoIterator<Item = T>, rest: T) -> Self {
        let mut array = [rest; N];
        array.iter_mut().zip(items).for_each(|(slot, item)| *slot = item);
        Self(array)
    }
}
