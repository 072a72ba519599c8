//! The moves from packed positions, under any cost.

use crate::index::packing::{Packed, PackedStep, Packing};
use crate::model::{BLANK, Move, Task};

/// A move in four bytes, or none.
#[derive(Clone, Copy, Default)]
pub(super) struct ShortMove {
    from: u16,
    to: u16,
}

impl ShortMove {
    #[inline(always)]
    pub fn made(self) -> Option<Move> {
        (self.from != self.to).then(|| Move::new(self.from.into(), self.to.into()))
    }
}

impl From<Move> for ShortMove {
    #[inline(always)]
    fn from(made: Move) -> Self {
        Self { from: made.from() as u16, to: made.to() as u16 }
    }
}

/// A position, and the cost and the last move of a way to it.
#[derive(Clone, Copy)]
pub(super) struct PackedNode<const WORDS: usize> {
    pub position: Packed<WORDS>,
    pub cost: u32,
    pub last: ShortMove,
}

impl<const WORDS: usize> PackedNode<WORDS> {
    /// Where a search begins.
    pub fn root(position: Packed<WORDS>) -> Self {
        Self { position, cost: 0, last: ShortMove::default() }
    }
}

pub(super) struct PackedMoves<'a> {
    pub task: Task<'a>,
    pub packing: Packing<'a>,
    /// With slides, the cells in each direction from each cell, nearest first.
    lines: Vec<Vec<Vec<u16>>>,
}

impl<'a> PackedMoves<'a> {
    pub fn new(task: Task<'a>, packing: Packing<'a>) -> Self {
        let mut lines = Vec::new();
        if task.cost.is_slides() {
            let full = vec![BLANK + 1; task.cells()];
            let line =
                |first: Move| task.moves_from_step(first, &full).map(|slide| slide.from() as u16).collect();
            let lines_of =
                |cell: usize| task.graph.neighbours(cell).map(|next| line(Move::new(next, cell))).collect();
            lines.extend((0..task.cells()).map(lines_of));
        }
        Self { task, packing, lines }
    }

    /// Adds the `children` of `parent`, but for those whose move [merges](crate::model::Cost::merges) with its last.
    #[inline(always)]
    pub fn expand<const WORDS: usize>(
        &self,
        parent: &PackedNode<WORDS>,
        children: &mut Vec<PackedNode<WORDS>>,
    ) {
        self.packing.for_each_blank(
            &parent.position,
            #[inline(always)]
            |blank| match self.lines.get(blank) {
                Some(lines) => {
                    for line in lines {
                        self.slide(parent, blank, line, children);
                    }
                }
                None => {
                    for neighbour in self.task.graph.adjacent(blank).chunks_exact(1) {
                        self.slide(parent, blank, neighbour, children);
                    }
                }
            },
        );
    }

    /// Adds a child for each cell of `line` up to which the tokens can slide towards `blank`.
    #[inline(always)]
    fn slide<const WORDS: usize>(
        &self,
        parent: &PackedNode<WORDS>,
        blank: usize,
        line: &[u16],
        children: &mut Vec<PackedNode<WORDS>>,
    ) {
        let first = Move::new(line[0].into(), blank);
        if parent.last.made().is_some_and(|last| self.task.cost.merges(last, first)) {
            return;
        }
        let mut position = parent.position;
        let mut free = blank;
        for &from in line {
            let PackedStep { after, token } = self.packing.step(position, Move::new(from.into(), free));
            if token == BLANK {
                return;
            }
            position = after;
            free = from.into();
            let cost = parent.cost + self.task.cost.weight(token) as u32;
            children.push(PackedNode { position, cost, last: ShortMove { from, to: blank as u16 } });
        }
    }

    /// The child of `parent` whose `last` move is this legal one.
    #[inline(always)]
    pub fn child<const WORDS: usize>(
        &self,
        parent: &PackedNode<WORDS>,
        last: ShortMove,
    ) -> PackedNode<WORDS> {
        let mut child = PackedNode { last, ..*parent };
        for step in self.task.steps_of(Move::new(last.from.into(), last.to.into())) {
            let PackedStep { after, token } = self.packing.step(child.position, step);
            child.position = after;
            child.cost = parent.cost + self.task.cost.weight(token) as u32;
        }
        child
    }
}
