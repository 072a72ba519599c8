//! A node of the search with tables, and what decides whether one is searched.

use super::flat::SumBytes;
use crate::model::Move;
use crate::tables::Placement;

/// How a node stores a set of cells.
pub(super) trait CellSet: Copy + Default + Into<u64> + Send + Sync + 'static {
    fn narrow(set: u64) -> Self;
}

impl CellSet for u32 {
    #[inline(always)]
    fn narrow(set: u64) -> Self {
        set as u32
    }
}

impl CellSet for u64 {
    #[inline(always)]
    fn narrow(set: u64) -> Self {
        set
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Node<Set, const CELLS: usize, const LOOKUPS: usize> {
    /// For each sum: the bound, less the moves made, less the sum. None is negative.
    pub slack: SumBytes,
    /// A 1, and below it the choices made since some earlier node, for as long as they fit.
    pub choices: u128,
    /// Where the pattern of each lookup stands.
    pub placements: [Placement<Set>; LOOKUPS],
    pub colours: [u8; CELLS],
    /// With one blank, the automaton's state. With several, the edges on which a move is a duplicate.
    pub history: u64,
    pub depth: u32,
    /// The set of the choices, mod 16, that may lead to something new. A fringe node has only those that were cut.
    pub open: u16,
    /// The set of the sums that are still kept up. Dropping the others is safe by this invariant:
    ///
    /// 1. A live sum's slack is exact, and a dropped sum's is never too low, since a lookup that is skipped could
    ///    only have lowered it. A dropped sum is never read again. So no move is cut wrongly.
    /// 2. A sum is dropped only where another has no slack, and slack never rises along a path. So for the rest of
    ///    the iteration, a slack that is too high cannot make a node pass for [`AlreadySearched`].
    pub live: u16,
    /// The last move. A blank is now on `from`.
    pub from: u8,
    pub to: u8,
}

impl<Set, const CELLS: usize, const LOOKUPS: usize> Node<Set, CELLS, LOOKUPS> {
    pub fn last_move(&self) -> Move {
        Move::new(self.from.into(), self.to.into())
    }

    pub fn least_slack(&self) -> u64 {
        self.slack.into_iter().min().unwrap_or(0) as u64
    }
}

/// What shapes one iteration's tree.
#[derive(Clone, Copy)]
pub(super) struct Cutoffs {
    pub bound: u32,
    /// 127 for each sum whose slack at the start does not fit a byte. Such a sum never cuts.
    pub ignored: SumBytes,
    pub done: AlreadySearched,
    /// Nodes this deep may join the fringe, where later iterations gain from every sum, so they drop none.
    pub exact_from: u32,
}

/// The nodes that the last iteration searched and its fringe covers: those at least `depth` deep whose every
/// slack is at least `slack`, by which the bound has risen.
#[derive(Clone, Copy)]
pub(super) struct AlreadySearched {
    pub slack: i8,
    pub depth: u32,
}

impl AlreadySearched {
    pub const NOTHING: Self = Self { slack: 0, depth: u32::MAX };
}

#[inline(always)]
pub(super) fn widen<Set: CellSet>(Placement { occupied, order, phase }: Placement<Set>) -> Placement {
    Placement { occupied: occupied.into(), order, phase }
}

#[inline(always)]
pub(super) fn narrow<Set: CellSet>(Placement { occupied, order, phase }: Placement) -> Placement<Set> {
    Placement { occupied: Set::narrow(occupied), order, phase }
}
