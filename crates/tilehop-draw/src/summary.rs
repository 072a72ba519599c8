//! The parts of an answer or a review that a picture shows.

use tilehop::{Answer, Move, Puzzle, Review, Solution};
use tilehop_base::words::Say;
use tilehop_common::costs::{CostUnit, Extent};

use crate::{DrawError, PictureKind};

/// An answer as plain data, which may have been stored. Its moves are legal.
#[derive(Clone, Copy)]
pub struct AnswerSummary<'a> {
    /// The best solution, or in a review the user's own moves.
    pub moves: Option<&'a [Move]>,
    /// No solution is shorter. The bound is `None` if there is no solution at all.
    pub lower_bound: Option<u64>,
    /// What a review found of the moves.
    pub review: Option<ReviewMarks<'a>>,
}

/// The fields of a [`Review`] that are marked on its moves.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "they are the review's")]
pub struct ReviewMarks<'a> {
    pub distances: &'a [Option<u64>],
    pub wasted: &'a [usize],
}

impl<'a> From<&'a Answer> for AnswerSummary<'a> {
    fn from(answer: &'a Answer) -> Self {
        Self {
            moves: answer.solution().map(Solution::moves),
            lower_bound: answer.lower_bound(),
            review: None,
        }
    }
}

impl<'a> AnswerSummary<'a> {
    /// The `review` of `moves`.
    pub fn of_review(moves: &'a [Move], review: &'a Review) -> Self {
        let marks = ReviewMarks { distances: &review.distances, wasted: &review.wasted };
        Self { moves: Some(moves), lower_bound: review.outcome.answer.lower_bound(), review: Some(marks) }
    }

    /// Whether the moves are a shortest solution.
    pub(crate) fn is_proven(self, puzzle: &Puzzle) -> bool {
        self.moves.is_some_and(|moves| Some(cost(puzzle, moves)) == self.lower_bound)
            && self.review.is_none_or(|review| review.distances.last() == Some(&Some(0)))
    }

    /// What is known, in one short line.
    pub fn verdict(self, puzzle: &Puzzle) -> String {
        let unit = CostUnit::of(puzzle);
        let moves =
            self.moves.map(|moves| Extent::new(puzzle, cost(puzzle, moves), moves.len()).in_english());
        let best = unit.best().in_english();
        let best_has = unit.the_best_has().in_english();
        match (moves, self.lower_bound, self.review) {
            (_, None, _) => "unsolvable".into(),
            (Some(moves), ..) if self.is_proven(puzzle) => format!("{moves}, proven {best}"),
            (Some(moves), Some(lower), None) => {
                format!("{moves}, not proven {best}; {best_has} at least {lower}")
            }
            (Some(moves), Some(lower), Some(ReviewMarks { distances, wasted })) => {
                let at_least = |is_unproven: bool| if is_unproven { "at least " } else { "" };
                let some = at_least(distances.contains(&None));
                let first = at_least(distances.first() == Some(&None));
                format!("{moves}, {some}{} wasted; {best_has} {first}{lower}", wasted.len())
            }
            (None, Some(lower), _) => format!("not solved; at least {}", unit.amount(lower).in_english()),
        }
    }

    /// What is added to the caption of the move with this `number`, from 1.
    pub(crate) fn mark(self, number: usize) -> &'static str {
        if self.review.is_some_and(|review| review.wasted.binary_search(&number).is_ok()) {
            ", wasted"
        } else {
            ""
        }
    }

    /// The caption of the last position.
    pub(crate) fn ending(self, puzzle: &Puzzle) -> &'static str {
        if self.reaches_goal(puzzle) { "Goal" } else { "Not the goal" }
    }

    /// Only the moves of a review may end elsewhere.
    pub(crate) fn reaches_goal(self, puzzle: &Puzzle) -> bool {
        self.review.is_none()
            || puzzle.replay(self.moves.unwrap_or_default()).is_ok_and(|end| puzzle.is_goal(&end))
    }

    /// The moves to show in `what`, each as its steps, if they are no more than `max_moves`.
    pub(crate) fn moves_for(
        self,
        puzzle: &Puzzle,
        what: PictureKind,
        max_moves: usize,
    ) -> Result<impl Iterator<Item = &'a [Move]>, DrawError> {
        let slides = || puzzle.slides(self.moves.unwrap_or_default());
        match slides().count() {
            moves if moves > max_moves => Err(DrawError::TooLong { what, max_moves, moves }),
            _ => Ok(slides()),
        }
    }
}

fn cost(puzzle: &Puzzle, moves: &[Move]) -> u64 {
    puzzle.has_cost().then(|| puzzle.cost_of(moves).ok()).flatten().unwrap_or(moves.len() as u64)
}
