//! Solutions, and the replay of moves. The replay shares no code with any search, so it can check them all.

use std::borrow::Borrow;
use std::fmt;

use tilehop_base::words::{Coded, Message};

use super::metric::{CostRule, is_same_slide};
use super::{Content, Move, Position, Puzzle};
use crate::error::{Illegality, InputError, MoveFault};

/// Moves that have been replayed from a puzzle's start, and seen to reach its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
    cost: u64,
}

impl Solution {
    /// Replays `moves` from the start of `puzzle`. The error says why they are no solution.
    pub fn new(puzzle: &Puzzle, moves: Vec<Move>) -> Result<Self, InputError> {
        let mut cells: Vec<&Content> = puzzle.start().cells().iter().collect();
        let cost = puzzle.play_all(&mut cells, &moves).map_err(|IllegalMove { index, reason }| {
            InputError::new(MoveFault::Illegal { number: index + 1, reason })
        })?;
        if puzzle.is_reached_by(&cells) {
            Ok(Self { moves, cost })
        } else {
            Err(InputError::new(MoveFault::NotReached))
        }
    }

    /// The single steps, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The number of single steps.
    pub fn length(&self) -> usize {
        self.moves.len()
    }

    /// What the solver minimises: the length, or the slides of the multi-tile metric, or the sum of the weights moved.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}

/// A move that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many legal moves came before it.
    pub index: usize,
    /// Why not, for a person.
    pub reason: Message,
}

impl From<IllegalMove> for Message {
    fn from(IllegalMove { index, reason }: IllegalMove) -> Self {
        MoveFault::Illegal { number: index + 1, reason }.with_code("illegal-move")
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Message::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for IllegalMove {}

impl Puzzle {
    /// The position that `moves` lead to from the start.
    pub fn replay(&self, moves: &[Move]) -> Result<Position, IllegalMove> {
        let mut position = self.start().clone();
        self.play_all(position.cells_mut(), moves).map(|_| position)
    }

    /// The puzzle that is left after `moves`.
    pub fn after(&self, moves: &[Move]) -> Result<Self, IllegalMove> {
        self.replay(moves).map(|start| self.moved(start, moves))
    }

    /// What `moves` cost from the start, whether or not they reach the goal.
    pub fn cost_of(&self, moves: &[Move]) -> Result<u64, IllegalMove> {
        self.play_all(&mut Vec::from_iter(self.start().cells()), moves)
    }

    /// What a `step` that has just led to `position` adds to the cost of the moves from there, which begin with `next`.
    pub(crate) fn added_cost(&self, position: &Position, step: Move, next: Option<Move>) -> u64 {
        match self.cost.as_ref().map(|cost| &*cost.rule) {
            None => 1,
            Some(CostRule::Slides) => u64::from(!next.is_some_and(|next| is_same_slide(step, next))),
            Some(weights) => weights.charge(position.cells(), None, step),
        }
    }

    /// Returns the cost.
    #[inline]
    fn play_all<'m>(
        &self,
        cells: &mut [impl Borrow<Content>],
        moves: impl IntoIterator<Item = &'m Move>,
    ) -> Result<u64, IllegalMove> {
        let rule = self.cost.as_ref().map(|cost| &*cost.rule);
        let mut cost = 0u64;
        let mut last = None;
        for (index, &step) in moves.into_iter().enumerate() {
            self.play(cells, step).map_err(|reason| IllegalMove { index, reason })?;
            cost = cost.saturating_add(rule.map_or(1, |rule| rule.charge(cells, last.replace(step), step)));
        }
        Ok(cost)
    }

    /// Makes one move, or says why it cannot be made.
    #[inline(always)]
    pub(crate) fn play(&self, cells: &mut [impl Borrow<Content>], step: Move) -> Result<(), Message> {
        let from = step.from();
        let to = step.to();
        match (cells.get(from).map(Borrow::borrow), cells.get(to).map(Borrow::borrow)) {
            (Some(Content::Token(_)), Some(Content::Blank)) if self.board().joins(from, to) => {
                cells.swap(from, to);
                Ok(())
            }
            contents => Err(self.why_not(contents, step)),
        }
    }

    #[cold]
    fn why_not(&self, contents: (Option<&Content>, Option<&Content>), step: Move) -> Message {
        let [from, to] = [step.from(), step.to()].map(|cell| self.board().describe_cell(cell));
        let illegality = match contents {
            (Some(Content::Token(_)), Some(Content::Blank)) => Illegality::NoEdge { from, to },
            (Some(Content::Token(_)), Some(_)) => Illegality::NoBlank { to },
            (Some(_), Some(_)) => Illegality::NoToken { from },
            _ => Illegality::OffBoard { last: self.board().cells() - 1 },
        };
        illegality.into()
    }
}
