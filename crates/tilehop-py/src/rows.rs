//! Results and moves as Python's plain values.

use tilehop::{Move, Outcome, Solution};
use tilehop_common::status;

pub type Pairs = Vec<[usize; 2]>;

/// The JSON keys of a result, from `status` to `reason`, and then those that few results have.
pub type Row = (&'static str, Option<usize>, Option<u64>, Option<Pairs>, u64, f64, Option<String>, RowExtras);

/// `proof_seconds`, `expanded`, `stored` and `cost`.
type RowExtras = (Option<f64>, Option<u64>, Option<u64>, Option<u64>);

pub fn row(outcome: &Outcome) -> Row {
    let ((status, reason), solution) = (status::of_answer(&outcome.answer), outcome.answer.solution());
    let moves = solution.map(Solution::moves).map(pairs);
    (
        status,
        moves.as_ref().map(Vec::len),
        outcome.answer.lower_bound(),
        moves,
        outcome.nodes,
        outcome.elapsed.as_secs_f64(),
        reason,
        (
            status::proof_seconds(&outcome.answer),
            outcome.expanded,
            outcome.stored,
            solution.map(Solution::cost),
        ),
    )
}

/// The row of what is no puzzle.
pub fn invalid_row(reason: String) -> Row {
    ("invalid", None, None, None, 0, 0.0, Some(reason), RowExtras::default())
}

pub fn pairs(moves: &[Move]) -> Pairs {
    moves.iter().map(|step| [step.from(), step.to()]).collect()
}

pub fn moves(pairs: &[[usize; 2]]) -> Vec<Move> {
    pairs.iter().map(|&[from, to]| Move::new(from, to)).collect()
}
