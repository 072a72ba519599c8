//! The parts of an answer that a picture shows.

use tilehop::{Answer, Move, Solution};
use tilehop_common::words::counted;

use crate::DrawError;

/// An answer as plain data, which may have been stored. Its moves are legal.
#[derive(Clone, Copy)]
pub struct AnswerSummary<'a> {
    /// The best solution.
    pub moves: Option<&'a [Move]>,
    /// No solution is shorter. The bound is `None` if there is no solution at all.
    pub lower_bound: Option<u64>,
}

impl<'a> From<&'a Answer> for AnswerSummary<'a> {
    fn from(answer: &'a Answer) -> Self {
        Self { moves: answer.solution().map(Solution::moves), lower_bound: answer.lower_bound() }
    }
}

impl<'a> AnswerSummary<'a> {
    pub(crate) fn is_proven(self) -> bool {
        self.moves.is_some_and(|moves| Some(moves.len() as u64) == self.lower_bound)
    }

    /// What is known, in one short line.
    pub fn verdict(self) -> String {
        match (self.moves.map(|moves| counted(moves.len() as u64, "move")), self.lower_bound) {
            (Some(moves), _) if self.is_proven() => format!("{moves}, proven shortest"),
            (Some(moves), Some(lower)) => format!("{moves}; the shortest has at least {lower}"),
            (None, Some(lower)) => format!("not solved; at least {}", counted(lower, "move")),
            (_, None) => "unsolvable".into(),
        }
    }

    /// The moves to show in `what`, if they are no more than `max_moves`.
    pub(crate) fn moves_for(self, what: &'static str, max_moves: usize) -> Result<&'a [Move], DrawError> {
        let moves = self.moves.unwrap_or_default();
        if moves.len() > max_moves {
            Err(DrawError::TooLong { what, max_moves, moves: moves.len() })
        } else {
            Ok(moves)
        }
    }
}
