//! Hints: the distance that each legal move leaves.
//!
//! A move changes the distance by at most 1. So once the start is proven, each move has both bounds, and its
//! search need only look for a solution that is shorter than taking the move back. That is one iteration of
//! IDA* where all solutions have one parity, and the iterations of all the moves add up to one of the start.

use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::Batch;
use super::counter::SolvedCounter;
use crate::error::Error;
use crate::model::{Move, Puzzle};
use crate::outcome::{Answer, Hint, NextMove, Outcome};
use crate::runtime::{Deadline, Limit};

/// The moves from the start, with their bounds so far.
struct NextMoves {
    moves: Vec<NextMove>,
    places: FxHashMap<Move, usize>,
}

pub(super) fn hint(batch: &mut Batch, puzzle: &Puzzle) -> Result<Hint, Error> {
    let deadline = batch.tasks.core.deadline();
    let mut outcome = batch.solve_before(puzzle, &deadline)?;
    let Some(lower_bound) = outcome.answer.lower_bound() else {
        return Ok(Hint { outcome, next: Vec::new(), limit: None });
    };
    let (length, mut next) = (outcome.answer.length(), NextMoves::new(puzzle, &outcome.answer));
    let limit = match outcome.answer {
        Answer::Optimal(_) => next.prove(batch, puzzle, &mut outcome, &deadline)?,
        _ => outcome.answer.limit(),
    };
    for next in &mut next.moves {
        let is_nearer = next.length.is_some_and(|after| after < lower_bound);
        let is_no_nearer = length.is_some_and(|before| next.lower_bound >= before);
        next.best = (is_nearer || is_no_nearer).then_some(is_nearer);
    }
    let first = outcome.answer.solution().and_then(|solution| solution.moves().first().copied());
    next.moves.sort_by_key(|next| (Some(next.step) != first, next.length, next.lower_bound));
    Ok(Hint {
        outcome: Outcome::new(outcome.answer, outcome.nodes, deadline.elapsed()),
        next: next.moves,
        limit,
    })
}

impl NextMoves {
    /// What the `answer` for the start shows of each move.
    fn new(puzzle: &Puzzle, answer: &Answer) -> Self {
        let (lower_bound, length) = (answer.lower_bound().unwrap_or(0).saturating_sub(1), answer.length());
        let unsearched =
            |step| NextMove { step, best: None, length: length.map(|length| length + 1), lower_bound };
        let moves: Vec<NextMove> = puzzle.legal_moves().into_iter().map(unsearched).collect();
        let mut next = Self { places: moves.iter().map(|next| next.step).zip(0..).collect(), moves };
        answer.solution().inspect(|solution| next.learn_from(solution.moves()));
        next
    }

    /// A move of a `solution` from the start could as well come first, if no earlier one touches its cells.
    fn learn_from(&mut self, solution: &[Move]) {
        let mut touched = FxHashSet::default();
        for step in solution {
            let is_untouched = [touched.insert(step.from()), touched.insert(step.to())] == [true; 2];
            if let Some(&place) = self.places.get(step).filter(|_| is_untouched) {
                let length = &mut self.moves[place].length;
                *length = (*length).min(Some(solution.len() as u64 - 1));
            }
        }
    }

    /// Proves the distance after each move, given the start's `outcome`, to which it adds the nodes. Returns
    /// the limit that leaves some unproven. Each move first gets an equal share of the time, so that a hard one
    /// does not keep the others from their turns.
    fn prove(
        &mut self,
        batch: &mut Batch,
        puzzle: &Puzzle,
        outcome: &mut Outcome,
        deadline: &Deadline,
    ) -> Result<Option<Limit>, Error> {
        let is_open = |next: &NextMove| next.length != Some(next.lower_bound);
        let (counter, mut limit) = (SolvedCounter::new(&batch.tasks.core.listener, self.moves.len()), None);
        let shortest = outcome.answer.solution().map_or(&[][..], |solution| solution.moves());
        let rounds = if deadline.remaining().is_some() { &[true, false][..] } else { &[false] };
        for &is_shared in rounds {
            for at in 0..self.moves.len() {
                if is_open(&self.moves[at]) && deadline.check().is_ok() {
                    let NextMove { step, lower_bound, length, .. } = self.moves[at];
                    let turns = if is_shared {
                        self.moves[at..].iter().filter(|next| is_open(next)).count()
                    } else {
                        1
                    };
                    let after =
                        puzzle.after(&[step]).map_err(|illegal| Error::Internal(illegal.to_string()))?;
                    let known = (lower_bound, Some([&[step.reversed()], shortest].concat()));
                    let own =
                        batch.solve_aside(&after, known, &counter, &deadline.share(1.0 / turns as f64))?;
                    (outcome.nodes, limit) = (outcome.nodes + own.nodes, own.answer.limit().or(limit));
                    self.moves[at].lower_bound = own.answer.lower_bound().unwrap_or(lower_bound);
                    self.moves[at].length = length.into_iter().chain(own.answer.length()).min();
                    own.answer.solution().inspect(|rest| self.learn_from(&[&[step], rest.moves()].concat()));
                }
                counter.add(u64::from(is_shared == rounds[0]));
            }
        }
        Ok(deadline.check().err().or(limit).filter(|_| self.moves.iter().any(is_open)))
    }
}
