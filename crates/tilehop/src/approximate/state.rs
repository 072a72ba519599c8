//! A solution under construction: the moves so far, and the position that they lead to.

use crate::model::{ANY, BLANK, Colour, Graph, Move, Task};
use crate::runtime::{Budget, Limit, MAX_MOVES, Reservation};

/// The clock is read each time that this much effort has been spent, so that reading it costs next to nothing.
const EFFORT_PER_CHECK: u64 = 1 << 16;
/// The first reading comes later, so that a small board is solved under any time limit.
const FIRST_CHECK: u64 = 1 << 19;

/// Why no more moves are made. Success is among the reasons, so that `?` stops at the first move to reach the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The last move reached the goal, perhaps sooner than was planned.
    Solved,
    Limit(Limit),
    /// The method found no way on. For construction on a solvable task, that is a bug.
    Stuck,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Tokens and blanks are named by the cells on which they start.
pub struct SolveState<'a> {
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
    /// A move beyond this many fails with [`Limit::Length`].
    pub max_moves: usize,
    /// The number of moves made and cells looked at.
    effort: u64,
    next_check: u64,
    wrong_cells: usize,
    reserved: Reservation,
}

impl<'a> SolveState<'a> {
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
            max_moves: MAX_MOVES,
            effort: 0,
            next_check: FIRST_CHECK,
            wrong_cells: count_wrong(task.start, task.goal),
            reserved: budget.memory.reservation(),
        }
    }

    #[inline]
    pub fn is_blank(&self, cell: usize) -> bool {
        self.colours[cell] == BLANK
    }

    #[inline]
    pub fn cell(&self, token: u32) -> usize {
        self.cell_of[token as usize] as usize
    }

    /// Returns a test for the cells that moves may use.
    #[inline]
    pub fn unlocked(&self) -> impl Fn(usize) -> bool + Copy {
        |cell| !self.is_locked[cell]
    }

    pub fn lock(&mut self, cells: &[usize], is_locked: bool) {
        for &cell in cells.iter() {
            self.is_locked[cell] = is_locked;
        }
    }

    #[inline]
    pub fn spend(&mut self, effort: usize) -> Result<(), Limit> {
        self.effort += effort as u64;
        if self.effort < self.next_check {
            return Ok(());
        }
        self.next_check = self.effort + EFFORT_PER_CHECK;
        self.budget.deadline.check()
    }

    #[inline]
    pub fn slide(&mut self, from: usize, to: usize) -> Result<(), Stop> {
        debug_assert!(!self.is_blank(from) && self.is_blank(to) && self.graph.joins(from, to));
        if self.moves.len() >= self.max_moves {
            return Err(Limit::Length.into());
        }
        self.reserved.make_room(&mut self.moves, 1)?;
        self.moves.push(Move::new(from, to));
        self.exchange(from, to);
        if self.wrong_cells == 0 { Err(Stop::Solved) } else { Ok(self.spend(1)?) }
    }

    pub fn make(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), Stop> {
        moves.into_iter().try_for_each(|step| self.slide(step.from(), step.to()))
    }

    /// Takes the blank on the first cell of `path` to its last. Any other blanks on the way are
    /// left where they were.
    pub fn move_blank(&mut self, path: &[usize]) -> Result<(), Stop> {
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
        for step in taken.iter().rev() {
            self.exchange(step.to(), step.from());
        }
        taken
    }

    /// Returns the moves, without the pairs in which one undoes the other.
    pub fn finish(mut self) -> Result<ReservedMoves, Limit> {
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
        Ok(ReservedMoves { list: self.moves, _reserved: self.reserved })
    }

    #[inline]
    fn exchange(&mut self, from: usize, to: usize) {
        let more = more_wrong(self.colours[from], self.task.goal[from], self.task.goal[to]);
        self.wrong_cells = self.wrong_cells.wrapping_add_signed(more.into());
        self.colours.swap(from, to);
        self.token_on.swap(from, to);
        self.cell_of[self.token_on[from] as usize] = from as u32;
        self.cell_of[self.token_on[to] as usize] = to as u32;
        self.blank = from;
    }
}

#[inline(always)]
fn is_wrong(has: Colour, wants: Colour) -> bool {
    (has != wants) & (wants != ANY)
}

/// Counts the cells of `position` that are not as `goal` wants them.
pub fn count_wrong(position: &[Colour], goal: &[Colour]) -> usize {
    position.iter().zip(goal).filter(|&(&has, &wants)| is_wrong(has, wants)).count()
}

/// Returns how many more cells are wrong after a token of `colour` moves between cells that want these colours.
#[inline(always)]
pub fn more_wrong(colour: Colour, from_wants: Colour, to_wants: Colour) -> i16 {
    let gap = |wants| i16::from(is_wrong(colour, wants)) - i16::from(is_wrong(BLANK, wants));
    gap(to_wants) - gap(from_wants)
}

/// The most steps that are worth trying in place of a solution of so many `steps`. With a cost other than the unit one,
/// a cheaper solution may be somewhat longer.
pub fn steps_to_beat(task: Task, steps: usize) -> usize {
    if task.cost.is_unit() { steps.saturating_sub(1) } else { steps + steps / 2 }
}

/// Returns the moves that undo `moves`.
pub fn inverse(moves: &[Move]) -> impl Iterator<Item = Move> {
    moves.iter().rev().map(|step| step.reversed())
}

/// A solution, with memory reserved for it and for the copy that is replayed as a check.
pub struct ReservedMoves {
    pub list: Vec<Move>,
    _reserved: Reservation,
}

impl ReservedMoves {
    /// Wraps a solution that is in memory already, so it is accepted even if the reservation fails.
    pub fn of(list: Vec<Move>, budget: Budget) -> Self {
        let reserved = budget.memory.reserve(2 * size_of_val(&list[..]));
        Self { list, _reserved: reserved.unwrap_or_else(|_| budget.memory.reservation()) }
    }
}
