//! Hints: the distance that each legal move leaves.
//!
//! A move changes the distance by at most its cost. So once the start is proven, each move has both bounds, and its
//! search need only look for a solution that is shorter than taking the move back. That is one iteration of
//! IDA* where all solutions have one parity, and the iterations of all the moves add up to one of the start.

use rustc_hash::FxHashMap;

use super::batch::Batch;
use super::components::KnownBounds;
use super::counter::SolvedCounter;
use crate::error::Error;
use crate::model::{Move, Movers, Puzzle, leading_moves};
use crate::outcome::{Answer, Hint, NextMove, Outcome};
use crate::runtime::{Deadline, Limit};

/// The moves from the start, with their bounds so far.
struct NextMoves {
    moves: Vec<NextMove>,
    places: FxHashMap<Move, ListedMove>,
}

/// A move's place in that list, and its own cost.
#[derive(Clone, Copy)]
struct ListedMove {
    place: usize,
    cost: u64,
}

pub(super) fn hint(batch: &mut Batch, puzzle: &Puzzle) -> Result<Hint, Error> {
    let deadline = batch.tasks.core.deadline();
    let mut outcome = batch.solve_before(puzzle, &deadline)?;
    let Some(lower_bound) = outcome.answer.lower_bound() else {
        return Ok(Hint { outcome, next: Vec::new(), limit: None });
    };
    let cost = outcome.answer.cost();
    let mut next = NextMoves::new(puzzle, &outcome.answer);
    let limit = match outcome.answer {
        Answer::Optimal(_) => next.prove(batch, puzzle, &mut outcome, &deadline)?,
        _ => outcome.answer.limit(),
    };
    let NextMoves { mut moves, places } = next;
    let with_own = |next: &NextMove, after: u64| places[&next.step].cost + after;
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
            self.cost = Some(cost);
            self.length = Some(length as u64);
        }
    }
}

impl NextMoves {
    /// What the `answer` for the start shows of each move.
    fn new(puzzle: &Puzzle, answer: &Answer) -> Self {
        let task = puzzle.task();
        let lower_bound = answer.lower_bound().unwrap_or(0);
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
            if let Some(known) = answer.solution() {
                next.learn(known.cost() + own, known.length() + puzzle.steps_of(step).len())
            }
            next
        };
        let moves = legal.iter().zip(&costs).map(unsearched).collect();
        let listed = costs.into_iter().enumerate().map(|(place, cost)| ListedMove { place, cost });
        let mut next = Self { moves, places: legal.into_iter().zip(listed).collect() };
        if let Some(solution) = answer.solution() {
            next.learn_from(puzzle, solution.moves(), solution.cost());
        }
        next
    }

    /// Takes note of a `solution` from the start, for each move that it could begin with.
    fn learn_from(&mut self, puzzle: &Puzzle, solution: &[Move], cost: u64) {
        for steps in leading_moves(puzzle.slides(solution)).map(|steps| &solution[steps]) {
            if let Some(&ListedMove { place, cost: own }) = self.places.get(&Move::made_of(steps)) {
                self.moves[place].learn(cost - own, solution.len() - steps.len());
            }
        }
    }

    /// Takes note of the `answer` for the position after the move `at`.
    fn learn_answer(&mut self, at: usize, puzzle: &Puzzle, answer: &Answer) {
        let next = &mut self.moves[at];
        next.lower_bound = answer.lower_bound().unwrap_or(next.lower_bound);
        let Some(rest) = answer.solution() else { return };
        next.learn(rest.cost(), rest.length());
        let all = [&puzzle.steps_of(next.step), rest.moves()].concat();
        if let Ok(cost) = puzzle.cost_of(&all) {
            self.learn_from(puzzle, &all, cost);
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
        let is_unproven = |next: &NextMove| next.cost != Some(next.lower_bound);
        let counter = SolvedCounter::new(&batch.tasks.core.listener, self.moves.len());
        let mut limit = None;
        let shortest = outcome.answer.solution().map_or(&[][..], |solution| solution.moves());
        let rounds = if deadline.remaining().is_some() { &[true, false][..] } else { &[false] };
        for &is_shared in rounds {
            for at in 0..self.moves.len() {
                if is_unproven(&self.moves[at]) && deadline.check().is_ok() {
                    let waiting = self.moves[at..].iter().filter(|next| is_unproven(next));
                    let turns = if is_shared { waiting.count() } else { 1 };
                    let NextMove { step, lower_bound, .. } = self.moves[at];
                    let steps = puzzle.steps_of(step);
                    let after =
                        puzzle.after(&steps).map_err(|illegal| Error::Internal(illegal.to_string()))?;
                    let solution = Some([&after.steps_of(step.reversed()), shortest].concat());
                    let known = KnownBounds { lower_bound, solution };
                    let own =
                        batch.solve_aside(&after, known, &counter, &deadline.share(1.0 / turns as f64))?;
                    outcome.nodes += own.nodes;
                    limit = own.answer.limit().or(limit);
                    self.learn_answer(at, puzzle, &own.answer);
                }
                counter.add(u64::from(is_shared == rounds[0]));
            }
        }
        Ok(deadline.check().err().or(limit).filter(|_| self.moves.iter().any(is_unproven)))
    }
}
