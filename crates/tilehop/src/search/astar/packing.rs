//! Positions that store only the cells of the rarer colours. Every other cell holds the *background*, which may be the blank.

use std::ops::Range;

use crate::model::{ANY, BLANK, Colour, Move, Task, legal_moves};
use crate::search::heuristics::CellWrite;

/// With more slots a position has so many moves that A* could store only a few layers. Among blanks the limit is
/// lower, since the bound by groups does better there.
const MAX_SLOTS: usize = 32;
const MAX_SLOTS_AMONG_BLANKS: usize = 12;

/// A packed position is a cell for each *slot*. The slots are in order of colour, and those of one colour in order of cell.
pub(crate) struct SparsePacking<'a> {
    pub(super) task: Task<'a>,
    pub(super) background: Colour,
    /// The colour of each slot.
    colours: Vec<Colour>,
    /// The slots of each colour. The background has none.
    slots: Vec<Range<usize>>,
    /// How many cells want one of the slots' colours.
    wanted: usize,
}

impl<'a> SparsePacking<'a> {
    /// `None` unless one colour covers most of the board, few cells are left, and each move is a single step.
    pub fn of_open_board(task: Task<'a>) -> Option<Self> {
        let background = task.commonest_colour();
        let slots = task.start.iter().filter(|&&colour| colour != background).count();
        let most = if background == BLANK { MAX_SLOTS_AMONG_BLANKS } else { MAX_SLOTS };
        let is_open = slots <= most && 2 * slots < task.cells() && !task.cost.is_slides();
        is_open.then(|| Self::new(task, background))
    }

    pub fn new(task: Task<'a>, background: Colour) -> Self {
        let mut colours = Vec::new();
        let mut slots = Vec::new();
        for (count, colour) in task.counts().into_iter().zip(0..) {
            let first = colours.len();
            if colour != background {
                colours.resize(first + count as usize, colour);
            }
            slots.push(first..colours.len());
        }
        let wanted = task.goal.iter().filter(|&&wants| wants != background && wants != ANY).count();
        Self { task, background, colours, slots, wanted }
    }

    pub(super) fn slot_count(&self) -> usize {
        self.colours.len()
    }

    pub(super) fn start(&self) -> Vec<u16> {
        let start = self.task.start;
        let mut cells: Vec<usize> = (0..start.len()).filter(|&cell| start[cell] != self.background).collect();
        cells.sort_by_key(|&cell| start[cell]);
        cells.into_iter().map(|cell| cell as u16).collect()
    }

    pub(super) fn is_goal(&self, packed: &[u16]) -> bool {
        let mut placed = 0;
        for (&cell, &colour) in packed.iter().zip(&self.colours) {
            match self.task.goal[usize::from(cell)] {
                ANY => {}
                wants if wants == colour => placed += 1,
                _ => return false,
            }
        }
        placed == self.wanted
    }

    /// Makes `position`, which is `old` unpacked, into `new` unpacked, and lists the `writes`.
    pub(super) fn unpack(
        &self,
        old: &[u16],
        new: &[u16],
        position: &mut [Colour],
        writes: &mut Vec<CellWrite>,
    ) {
        let mut write = |cell: u16, colour: Colour| {
            let cell = usize::from(cell);
            writes.push(CellWrite { cell, old: position[cell], new: colour });
            position[cell] = colour;
        };
        let changed = (0..old.len()).filter(|&slot| old[slot] != new[slot]);
        for slot in changed.clone() {
            write(old[slot], self.background);
        }
        for slot in changed {
            write(new[slot], self.colours[slot]);
        }
    }

    /// Lists the `moves` of a position, which is given both ways.
    pub(super) fn list_moves(&self, packed: &[u16], position: &[Colour], moves: &mut Vec<Move>) {
        let movers =
            if self.background == BLANK { packed } else { &packed[self.slots[BLANK as usize].clone()] };
        let movers = movers.iter().map(|&cell| usize::from(cell));
        for first in legal_moves(self.task.graph, movers, |cell| position[cell] == BLANK) {
            moves.extend(self.task.moves_from_step(first, position));
        }
    }

    /// Makes a move on `packed`. The `position` is the one before it.
    #[inline]
    pub(super) fn play(&self, packed: &mut [u16], position: &[Colour], next: Move) {
        if self.task.cost.is_slides() {
            for step in self.task.steps_of(next) {
                self.shift(packed, position[step.from()], step.from(), step.to());
            }
        } else {
            self.shift(packed, position[next.from()], next.from(), next.to());
        }
        self.shift(packed, BLANK, next.to(), next.from());
    }

    /// Gives the slot of `colour` that has the cell `from` the cell `to`, and restores the order within that colour.
    #[inline(always)]
    fn shift(&self, packed: &mut [u16], colour: Colour, from: usize, to: usize) {
        let cells = &mut packed[self.slots[colour as usize].clone()];
        let Ok(mut at) = cells.binary_search(&(from as u16)) else { return };
        let to = to as u16;
        while at > 0 && cells[at - 1] > to {
            cells[at] = cells[at - 1];
            at -= 1;
        }
        while at + 1 < cells.len() && cells[at + 1] < to {
            cells[at] = cells[at + 1];
            at += 1;
        }
        cells[at] = to;
    }
}
