//! Moves, and the move generator. The hot loops of IDA*, of packed positions and of the beam have their own.

use super::{BLANK, Colour, Graph};

/// One token sliding along one edge into a blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    from: u32,
    to: u32,
}

impl Move {
    /// The move of the token on cell `from` to cell `to`.
    #[inline]
    pub fn new(from: usize, to: usize) -> Self {
        let narrow = |cell| u32::try_from(cell).unwrap_or(u32::MAX);
        Self { from: narrow(from), to: narrow(to) }
    }

    /// The cell that the token leaves.
    #[inline]
    pub fn from(self) -> usize {
        self.from as usize
    }

    /// The cell that the token enters.
    #[inline]
    pub fn to(self) -> usize {
        self.to as usize
    }

    /// The move that undoes this one.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// Every legal move that touches one of `cells`, which are all blanks or all tokens. The moves come in the order of
/// `cells`, and then of each one's neighbours. Seeded scrambles depend on that order.
#[inline]
pub(crate) fn legal_moves(
    graph: &Graph,
    cells: impl IntoIterator<Item = usize>,
    is_blank: impl Fn(usize) -> bool + Copy,
) -> impl Iterator<Item = Move> {
    cells.into_iter().flat_map(move |cell| {
        let enters = is_blank(cell);
        let others = graph.neighbours(cell).filter(move |&other| is_blank(other) != enters);
        others.map(move |other| if enters { Move::new(other, cell) } else { Move::new(cell, other) })
    })
}

/// The cells from which moves are found soonest: those of the blanks, or of the tokens if they are fewer.
#[derive(Clone, Debug)]
pub(crate) struct Movers {
    /// They are in ascending order.
    pub cells: Vec<usize>,
    pub are_blanks: bool,
}

impl Movers {
    pub fn of(position: &[Colour]) -> Self {
        let are_blanks = position.iter().filter(|&&colour| colour == BLANK).count() * 2 <= position.len();
        let cells = (0..position.len()).filter(|&cell| (position[cell] == BLANK) == are_blanks).collect();
        Self { cells, are_blanks }
    }

    /// The legal moves of `position`, whose movers these are.
    pub fn moves(&self, graph: &Graph, position: &[Colour]) -> impl Iterator<Item = Move> {
        legal_moves(graph, self.cells.iter().copied(), |cell| position[cell] == BLANK)
    }

    /// Makes a legal move on `position`, and follows it.
    pub fn play(&mut self, position: &mut [Colour], step: Move) {
        position.swap(step.from(), step.to());
        let own = if self.are_blanks { step.reversed() } else { step };
        let [old, new] = [own.from(), own.to()].map(|end| self.cells.partition_point(|&cell| cell < end));
        self.cells[old] = own.to();
        if old < new { self.cells[old..new].rotate_left(1) } else { self.cells[new..=old].rotate_right(1) }
    }
}
