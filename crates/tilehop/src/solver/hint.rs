//! Hints: the distance that each legal move leaves.
//!
//! A move changes the distance by at most its cost. So once the start is proven, each move has both bounds, and its
//! search need only look for a solution that is shorter than taking the move back. That is one iteration of
//! IDA* where all solutions have one parity, and the iterations of all the moves add up to one of the start.

use rustc_hash::{FxHashMap, FxHashSet};

use super::batch::Batch;
use super::counter::SolvedCounter;
use crate::error::Error;
use crate::model::{Move, Movers, Puzzle};
use crate::outcome::{Answer, Hint, NextMove, Outcome};
use crate::runtime::{Deadline, Limit};

/// The moves from the start, with their bounds so far.
struct NextMoves {
    moves: Vec<NextMove>,
    /// Each move's place in that list, and its own cost.
    places: FxHashMap<Move, (usize, u64)>,
}

pub(super) fn hint(batch: &mut Batch, puzzle: &Puzzle) -> Result<Hint, Error> {
    let deadline = batch.tasks.core.deadline();
    let mut outcome = batch.solve_before(puzzle, &deadline)?;
    let Some(lower_bound) = outcome.answer.lower_bound() else {
        return Ok(Hint { outcome, next: Vec::new(), limit: None });
    };
    let (cost, mut next) = (outcome.answer.cost(), NextMoves::new(puzzle, &outcome.answer));
    let limit = match outcome.answer {
        Answer::Optimal(_) => next.prove(batch, puzzle, &mut outcome, &deadline)?,
        _ => outcome.answer.limit(),
    };
    let NextMoves { mut moves, places } = next;
    let with_own = |next: &NextMove, after: u64| places[&next.step].1 + after;
    for next in &mut moves {
        let is_best = next.cost.is_some_and(|after| with_own(next, after) <= lower_bound);
        let is_worse = cost.is_some_and(|before| with_own(next, next.lower_bound) > before);
        next.best = (is_best || is_worse).then_some(is_best);
    }
    let first = outcome
        .answer
        .solution()
        .and_then(|solution| puzzle.slides(solution.moves()).next())
        .map(Move::made_of);
    moves.sort_by_key(|next| {
        (
            Some(next.step) != first,
            next.cost.map(|after| with_own(next, after)),
            with_own(next, next.lower_bound),
        )
    });
    Ok(Hint { outcome: Outcome::new(outcome.answer, outcome.nodes, deadline.elapsed()), next: moves, limit })
}

impl NextMove {
    /// Takes note of a solution after this move, which has this cost and length.
    fn learn(&mut self, cost: u64, length: usize) {
        if self.cost.is_none_or(|known| cost < known) {
            (self.cost, self.length) = (Some(cost), Some(length as u64));
        }
    }
}

impl NextMoves {
    /// What the `answer` for the start shows of each move.
    fn new(puzzle: &Puzzle, answer: &Answer) -> Self {
        let (task, lower_bound) = (puzzle.task(), answer.lower_bound().unwrap_or(0));
        let blanks = Movers { cells: task.blanks().collect(), are_blanks: true };
        let mut legal: Vec<Move> = task.legal_moves(&blanks, task.start).collect();
        let costs: Vec<u64> = legal.iter().map(|next| task.cost.weight(task.start[next.from()])).collect();
        puzzle.number_as_board(&mut legal);
        let unsearched = |(&step, &own): (&Move, &u64)| {
            let mut next = NextMove {
                step,
                best: None,
                length: None,
                cost: None,
                lower_bound: lower_bound.saturating_sub(own),
            };
            answer.solution().inspect(|known| {
                next.learn(known.cost() + own, known.length() + puzzle.steps_of(step).len())
            });
            next
        };
        let moves = legal.iter().zip(&costs).map(unsearched).collect();
        let mut next = Self { moves, places: legal.into_iter().zip(costs.into_iter().enumerate()).collect() };
        answer.solution().inspect(|solution| next.learn_from(puzzle, solution.moves(), solution.cost()));
        next
    }

    /// A move of a `solution` from the start could as well come first, if no earlier one touches its cells.
    fn learn_from(&mut self, puzzle: &Puzzle, solution: &[Move], cost: u64) {
        let mut touched = FxHashSet::default();
        for steps in puzzle.slides(solution) {
            let cells = steps.iter().map(|step| step.from()).chain([steps[0].to()]);
            let is_untouched = cells.filter(|&cell| !touched.insert(cell)).count() == 0;
            if let Some(&(place, own)) = self.places.get(&Move::made_of(steps)).filter(|_| is_untouched) {
                self.moves[place].learn(cost - own, solution.len() - steps.len());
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
        let is_open = |next: &NextMove| next.cost != Some(next.lower_bound);
        let (counter, mut limit) = (SolvedCounter::new(&batch.tasks.core.listener, self.moves.len()), None);
        let shortest = outcome.answer.solution().map_or(&[][..], |solution| solution.moves());
        let rounds = if deadline.remaining().is_some() { &[true, false][..] } else { &[false] };
        for &is_shared in rounds {
            for at in 0..self.moves.len() {
                if is_open(&self.moves[at]) && deadline.check().is_ok() {
                    let NextMove { step, lower_bound, .. } = self.moves[at];
                    let turns = if is_shared {
                        self.moves[at..].iter().filter(|next| is_open(next)).count()
                    } else {
                        1
                    };
                    let steps = puzzle.steps_of(step);
                    let after =
                        puzzle.after(&steps).map_err(|illegal| Error::Internal(illegal.to_string()))?;
                    let known = (lower_bound, Some([&after.steps_of(step.reversed()), shortest].concat()));
                    let own =
                        batch.solve_aside(&after, known, &counter, &deadline.share(1.0 / turns as f64))?;
                    (outcome.nodes, limit) = (outcome.nodes + own.nodes, own.answer.limit().or(limit));
                    self.moves[at].lower_bound = own.answer.lower_bound().unwrap_or(lower_bound);
                    if let Some(rest) = own.answer.solution() {
                        self.moves[at].learn(rest.cost(), rest.length());
                        let all = [&steps, rest.moves()].concat();
                        puzzle.cost_of(&all).into_iter().for_each(|cost| self.learn_from(puzzle, &all, cost));
                    }
                }
                counter.add(u64::from(is_shared == rounds[0]));
            }
        }
        Ok(deadline.check().err().or(limit).filter(|_| self.moves.iter().any(is_open)))
    }
}
