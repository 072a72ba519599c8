//! Positions that store only the cells of the rarer colours. Every other cell holds the *background*, the commonest
//! colour, which may be the blank.

use std::ops::Range;

use crate::model::{ANY, BLANK, Colour, Move, Task};

/// With more slots a position has so many moves that A* could store only a few layers. Among blanks the limit is
/// lower, since the bound by groups does better there.
const MAX_SLOTS: usize = 32;
const MAX_SLOTS_AMONG_BLANKS: usize = 12;

/// A position is a cell for each *slot*. The slots are in order of colour, and those of one colour in order of cell.
pub(crate) struct SparsePacking<'a> {
    task: Task<'a>,
    pub(super) colours: Vec<Colour>,
    /// The slots of the blanks. There are none if the blank is the background.
    pub(super) blanks: Range<usize>,
    /// How many cells want one of the slots' colours.
    wanted: usize,
}

impl<'a> SparsePacking<'a> {
    /// `None` unless the background covers most of the board, and few cells are left.
    pub fn of_open_board(task: Task<'a>) -> Option<Self> {
        let (count, background) = task.counts().into_iter().zip(0..).max()?;
        let (slots, most) = (
            task.cells() - count as usize,
            if background == BLANK { MAX_SLOTS_AMONG_BLANKS } else { MAX_SLOTS },
        );
        (slots <= most && slots < count as usize).then(|| Self::new(task, background))
    }

    pub(super) fn new(task: Task<'a>, background: Colour) -> Self {
        let mut colours: Vec<Colour> = task.start.iter().copied().filter(|&has| has != background).collect();
        colours.sort_unstable();
        let wanted = task.goal.iter().filter(|&&wants| wants != background && wants != ANY).count();
        Self { task, blanks: 0..colours.partition_point(|&colour| colour == BLANK), colours, wanted }
    }

    pub(super) fn task(&self) -> Task<'a> {
        self.task
    }

    pub(super) fn start(&self) -> Vec<u16> {
        let has_slot = |&cell: &usize| self.colours.binary_search(&self.task.start[cell]).is_ok();
        let mut cells: Vec<usize> = (0..self.task.cells()).filter(has_slot).collect();
        cells.sort_by_key(|&cell| self.task.start[cell]);
        cells.into_iter().map(|cell| cell as u16).collect()
    }

    pub(super) fn is_goal(&self, position: &[u16]) -> bool {
        let wants = position.iter().map(|&cell| self.task.goal[usize::from(cell)]);
        let mut fixed = wants.zip(&self.colours).filter(|&(wants, _)| wants != ANY);
        fixed.try_fold(0, |right, (wants, &has)| (wants == has).then_some(right + 1)) == Some(self.wanted)
    }

    /// Lists each move from `position` in `moves`, and the position that it leads to in `children`.
    pub(super) fn expand(&self, position: &[u16], moves: &mut Vec<Move>, children: &mut Vec<u16>) {
        let is_among_blanks = self.blanks.is_empty();
        for slot in if is_among_blanks { 0..position.len() } else { self.blanks.clone() } {
            let cell = position[slot];
            for &next in self.task.graph.adjacent(cell.into()) {
                let other = position.iter().position(|&taken| taken == next);
                if other.is_some_and(|other| is_among_blanks || self.blanks.contains(&other)) {
                    continue;
                }
                let step = Move::new(cell.into(), next.into());
                moves.push(if is_among_blanks { step } else { step.reversed() });
                let first = children.len();
                children.extend_from_slice(position);
                self.put(&mut children[first..], slot, next);
                other.inspect(|&other| self.put(&mut children[first..], other, cell));
            }
        }
    }

    /// Gives `slot` another cell, and restores the order within its colour.
    #[inline]
    fn put(&self, position: &mut [u16], mut slot: usize, cell: u16) {
        let colour = self.colours[slot];
        while slot > 0 && self.colours[slot - 1] == colour && position[slot - 1] > cell {
            (position[slot], slot) = (position[slot - 1], slot - 1);
        }
        while self.colours.get(slot + 1) == Some(&colour) && position[slot + 1] < cell {
            (position[slot], slot) = (position[slot + 1], slot + 1);
        }
        position[slot] = cell;
    }
}
