//! A solution in the making: the moves so far, and where they have left everything.

use crate::model::{ANY, BLANK, Colour, Graph, Move, Task};
use crate::runtime::{Budget, Limit, MAX_MOVES, Reservation};

/// The clock is read each time that this much effort has been spent. The first look comes later,
/// so that a small board is finished whatever the time.
const EFFORT_A_LOOK: u64 = 1 << 16;
const FIRST_LOOK: u64 = 1 << 19;

/// Why play ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// The last move reached the goal, perhaps sooner than was planned.
    Solved,
    Limit(Limit),
    /// The plan did not work out. For construction on a solvable task, that is a bug.
    Stuck,
}

impl From<Limit> for End {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Tokens and blanks are named by the cells on which they start.
pub(super) struct Play<'a> {
    pub task: Task<'a>,
    pub graph: &'a Graph,
    pub budget: Budget<'a>,
    pub colours: Vec<Colour>,
    pub token_on: Vec<u32>,
    pub cell_of: Vec<u32>,
    /// The cell of the blank that moved last.
    pub blank: usize,
    /// The cells that are finished, or belong to another stage.
    pub is_locked: Vec<bool>,
    pub moves: Vec<Move>,
    /// Play ends with [`Limit::Length`] rather than make more moves.
    pub most_moves: usize,
    /// The moves made and the cells looked at.
    effort: u64,
    next_look: u64,
    wrong_cells: usize,
    reserved: Reservation,
}

impl<'a> Play<'a> {
    pub fn new(task: Task<'a>, budget: Budget<'a>) -> Self {
        let names: Vec<u32> = (0..task.cells() as u32).collect();
        Self {
            task,
            graph: task.graph,
            budget,
            colours: task.start.to_vec(),
            token_on: names.clone(),
            cell_of: names,
            blank: task.blanks().next().unwrap_or(0),
            is_locked: vec![false; task.cells()],
            moves: Vec::new(),
            most_moves: MAX_MOVES,
            effort: 0,
            next_look: FIRST_LOOK,
            wrong_cells: task
                .start
                .iter()
                .zip(task.goal)
                .filter(|&(&has, &wants)| is_wrong(has, wants))
                .count(),
            reserved: budget.memory.reservation(),
        }
    }

    #[inline]
    pub fn is_blank(&self, cell: usize) -> bool {
        self.colours[cell] == BLANK
    }

    pub fn lock(&mut self, cells: &[usize], is_locked: bool) {
        cells.iter().for_each(|&cell| self.is_locked[cell] = is_locked);
    }

    #[inline]
    pub fn spend(&mut self, effort: usize) -> Result<(), Limit> {
        self.effort += effort as u64;
        if self.effort < self.next_look {
            return Ok(());
        }
        self.next_look = self.effort + EFFORT_A_LOOK;
        self.budget.deadline.check()
    }

    #[inline]
    pub fn slide(&mut self, from: usize, to: usize) -> Result<(), End> {
        debug_assert!(!self.is_blank(from) && self.is_blank(to) && self.graph.joins(from, to));
        if self.moves.len() >= self.most_moves {
            return Err(Limit::Length.into());
        }
        self.reserved.make_room(&mut self.moves, 1)?;
        self.moves.push(Move::new(from, to));
        self.exchange(from, to);
        if self.wrong_cells == 0 { Err(End::Solved) } else { Ok(self.spend(1)?) }
    }

    pub fn make(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), End> {
        moves.into_iter().try_for_each(|step| self.slide(step.from(), step.to()))
    }

    /// Makes the moves that undo `moves`.
    pub fn unmake(&mut self, moves: &[Move]) -> Result<(), End> {
        self.make(moves.iter().rev().map(|step| step.reversed()))
    }

    /// Takes the blank on the first cell of `path` to its last. Any other blanks on the way are
    /// left where they were.
    pub fn lead_blank(&mut self, path: &[usize]) -> Result<(), End> {
        let mut free = 0;
        for at in 1..path.len() {
            if !self.is_blank(path[at]) {
                (free..at).rev().try_for_each(|step| self.slide(path[step + 1], path[step]))?;
                free = at;
            }
        }
        Ok(())
    }

    /// Takes back every move after the first `kept`, and returns them.
    pub fn rewind(&mut self, kept: usize) -> Vec<Move> {
        let taken = self.moves.split_off(kept);
        taken.iter().rev().for_each(|step| self.exchange(step.to(), step.from()));
        taken
    }

    /// The moves, less those that the next one undoes.
    pub fn finish(mut self) -> Result<Moves, Limit> {
        let mut kept = 0;
        for at in 0..self.moves.len() {
            if kept > 0 && self.moves[kept - 1] == self.moves[at].reversed() {
                kept -= 1;
            } else {
                self.moves[kept] = self.moves[at];
                kept += 1;
            }
        }
        self.moves.truncate(kept);
        self.reserved.grow(size_of_val(&self.moves[..]))?;
        Ok(Moves { list: self.moves, _reserved: self.reserved })
    }

    #[inline]
    fn exchange(&mut self, from: usize, to: usize) {
        let (colour, wants) = (self.colours[from], [self.task.goal[from], self.task.goal[to]]);
        let wrong = |on_from, on_to| {
            usize::from(is_wrong(on_from, wants[0])) + usize::from(is_wrong(on_to, wants[1]))
        };
        self.wrong_cells = self.wrong_cells + wrong(BLANK, colour) - wrong(colour, BLANK);
        self.colours.swap(from, to);
        self.token_on.swap(from, to);
        self.cell_of[self.token_on[from] as usize] = from as u32;
        self.cell_of[self.token_on[to] as usize] = to as u32;
        self.blank = from;
    }
}

#[inline(always)]
pub(super) fn is_wrong(has: Colour, wants: Colour) -> bool {
    (has != wants) & (wants != ANY)
}

/// A solution, and the memory for it and for the copy that is replayed.
pub(super) struct Moves {
    pub list: Vec<Move>,
    _reserved: Reservation,
}

impl Moves {
    /// A solution that is in memory already, so that there is no point in refusing it.
    pub fn of(list: Vec<Move>, budget: Budget) -> Self {
        let reserved =
            budget.memory.reserve(2 * size_of_val(&list[..])).unwrap_or_else(|_| budget.memory.reservation());
        Self { list, _reserved: reserved }
    }
}
