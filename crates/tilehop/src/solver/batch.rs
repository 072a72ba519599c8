//! Puzzles one after another on one thread. A single puzzle is a batch of one.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use num_bigint::BigUint;

use super::components::{self, KnownBounds};
use super::core::SolverCore;
use super::counter::SolvedCounter;
use super::finding::{Finding, Searched, checked, replayed};
use super::options::Method;
use super::other_goals::OtherGoals;
use super::solutions::{self, Exploration};
use super::tasks::TaskSolver;
use crate::error::Error;
use crate::feasibility::Solvability;
use crate::model::{Move, Puzzle};
use crate::outcome::{Answer, Bounds, Count, Outcome, Reason, Shortest, Tally, Verdict};
use crate::runtime::{Deadline, Limit};
use crate::search::ida::Attempt;

type OutcomeVisitor<'a> = &'a mut dyn FnMut(&Outcome) -> ControlFlow<()>;

/// The distance to a goal that is only suggested is searched for up to that of the hardest 8-puzzle, and
/// for no longer than a person would notice.
const SUGGESTED_LENGTHS: RangeInclusive<u64> = 0..=31;
const SUGGESTION_TIME: Duration = Duration::from_millis(50);

/// Solves a stream of puzzles. A table that outlasts one puzzle's time limit goes on being built,
/// until this is dropped.
pub struct Batch {
    pub(super) tasks: TaskSolver,
    other_goals: Option<OtherGoals>,
}

/// A puzzle that has been searched together with others, and its part of their time.
struct TriedPuzzle<P> {
    puzzle: P,
    attempt: Attempt,
    elapsed: Duration,
}

impl Batch {
    pub(super) fn new(core: &SolverCore, is_stream: bool) -> Self {
        Self { tasks: TaskSolver::new(core.clone(), is_stream), other_goals: None }
    }

    /// A batch of positions that are each a few moves from an earlier one, so that its searches go on from each other's.
    pub(super) fn of_neighbours(core: &SolverCore, is_stream: bool) -> Self {
        let mut batch = Self::new(core, is_stream);
        batch.tasks.hands_over = true;
        batch
    }

    /// Says about how many puzzles are still to come, so that tables which will plainly save more time
    /// than they take are built at once.
    pub fn expect(&mut self, puzzles: u64) {
        self.tasks.expected = puzzles;
    }

    /// As [`Solver::solve`](crate::Solver::solve).
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.solve_before(puzzle, &self.tasks.core.deadline())
    }

    /// Each of `puzzles` with what [`Self::solve`] gives for it, in order. Easy puzzles of one board and goal are
    /// searched together, which is faster, so up to a few hundred may be taken before the first of them comes back.
    /// Each of those is given the part of the time that its nodes took.
    pub fn solve_many<P: Borrow<Puzzle>>(
        &mut self,
        puzzles: impl IntoIterator<Item = P>,
    ) -> impl Iterator<Item = (P, Result<Outcome, Error>)> {
        let mut puzzles = puzzles.into_iter().fuse();
        let mut tried = Vec::new().into_iter();
        let mut is_alone = false;
        std::iter::from_fn(move || {
            // Between two groups one puzzle goes alone, and so asks the schedule whether stronger tables are due.
            if std::mem::take(&mut is_alone) && self.tasks.room_together() > 1 {
                tried = self
                    .try_together(puzzles.by_ref().take(self.tasks.room_together()).collect())
                    .into_iter();
            }
            let Some(TriedPuzzle { puzzle, attempt: Attempt { moves, nodes, .. }, elapsed }) = tried.next()
            else {
                is_alone = true;
                let puzzle = puzzles.next()?;
                let outcome = self.solve(puzzle.borrow());
                return Some((puzzle, outcome));
            };
            let outcome = match moves {
                Some(moves) => Finding::Shortest(moves)
                    .into_answer(puzzle.borrow())
                    .map(|answer| Outcome::new(answer, nodes, elapsed)),
                None => self
                    .solve_before(puzzle.borrow(), &self.tasks.core.deadline().having_spent(elapsed))
                    .map(|own| Outcome { nodes: own.nodes + nodes, ..own }),
            };
            Some((puzzle, outcome))
        })
    }

    /// Those of `puzzles` that cannot join the search get empty attempts.
    fn try_together<P: Borrow<Puzzle>>(&mut self, puzzles: Vec<P>) -> Vec<TriedPuzzle<P>> {
        let deadline = self.tasks.core.deadline();
        let joins = |puzzle: &Puzzle| {
            self.tasks.shares_tables(puzzle.task())
                && matches!(self.tasks.core.verdict(puzzle, &deadline), Some(Ok(_)))
        };
        let numbers: Vec<usize> =
            (0..puzzles.len()).filter(|&number| joins(puzzles[number].borrow())).collect();
        let tasks: Vec<_> = numbers.iter().map(|&number| puzzles[number].borrow().task()).collect();
        let attempts = self.tasks.search_together(&tasks, &deadline).unwrap_or_default();
        let elapsed = deadline.elapsed();
        let nodes = attempts.iter().map(|attempt| attempt.nodes).sum::<u64>().max(1);
        let mut tried: Vec<_> = puzzles
            .into_iter()
            .map(|puzzle| TriedPuzzle { puzzle, attempt: Attempt::default(), elapsed: Duration::ZERO })
            .collect();
        for (number, attempt) in numbers.into_iter().zip(attempts) {
            tried[number].elapsed = elapsed.mul_f64(attempt.nodes as f64 / nodes as f64);
            tried[number].attempt = attempt;
        }
        tried
    }

    /// A shortest solution if it costs at most `most`, or `None` if it is proven that there is no
    /// such solution. That can be far quicker than solving. A limit is [`Error::Stopped`].
    pub fn solve_within(&mut self, puzzle: &Puzzle, most: u64) -> Result<Option<Shortest>, Error> {
        self.tasks.core.check_method(puzzle)?;
        let deadline = self.tasks.core.deadline();
        let finding = match self.tasks.look_up(puzzle.task()) {
            Some(moves) => Finding::Shortest(moves),
            None if matches!(self.tasks.core.verdict(puzzle, &deadline), Some(Err(_))) => return Ok(None),
            None => self.tasks.search(puzzle.task(), 0..=most, &deadline)?.result,
        };
        match finding {
            Finding::Shortest(moves) if puzzle.task().cost_of(&moves) <= most => {
                Ok(Some(Shortest(replayed(puzzle, moves)?)))
            }
            Finding::Stopped { limit, .. } => Err(limit.into()),
            _ => Ok(None),
        }
    }

    pub(super) fn check(&mut self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        self.tasks.core.check_method(puzzle)?;
        let deadline = self.tasks.core.deadline();
        Ok(match self.tasks.core.verdict(puzzle, &deadline) {
            Some(Ok(why)) => Verdict::Solvable(why.into()),
            Some(Err(reason)) => Verdict::Unsolvable(self.with_other_goals(reason, puzzle, &deadline)),
            None => match self.decide(puzzle, &deadline)?.answer {
                Answer::Unsolvable(reason) => Verdict::Unsolvable(reason),
                Answer::Bounded(Bounds { best: None, limit, .. }) => Verdict::Unknown(limit),
                _ => Verdict::Solvable(Solvability::Searched.into()),
            },
        })
    }

    /// Solves the puzzle, then counts its shortest solutions and shows each to any `visitor`.
    pub(super) fn tally(&mut self, puzzle: &Puzzle, visitor: Option<OutcomeVisitor>) -> Result<Tally, Error> {
        let task = puzzle.task();
        let deadline = self.tasks.core.deadline();
        let outcome = self.solve_before(puzzle, &deadline)?;
        let mut shortest = outcome.answer.solution().map_or(Vec::new(), |solution| solution.moves().into());
        puzzle.number_as_task(&mut shortest);
        let mut nodes = outcome.nodes;
        let counted = match (&outcome.answer, visitor) {
            (Answer::Unsolvable(_), _) => Ok(BigUint::ZERO),
            (Answer::Bounded(bounds), _) => Err(bounds.limit.into()),
            (Answer::Optimal(_), None) => {
                solutions::count(&mut self.tasks, task, shortest, &deadline, &mut nodes)
            }
            (Answer::Optimal(_), Some(visit)) => {
                let mut show = |moves: &[Move]| {
                    let answer = Finding::Shortest(moves.to_vec()).into_answer(puzzle)?;
                    let flow = visit(&Outcome { answer, elapsed: deadline.elapsed(), ..outcome });
                    flow.continue_value().ok_or(Error::Stopped(Limit::Cancelled))
                };
                let tasks = &mut self.tasks;
                let visitor = Some(&mut show as _);
                Exploration { tasks, task, shortest, deadline: &deadline, nodes: &mut nodes, visitor }.run()
            }
        };
        let solutions = match counted {
            Err(Error::Stopped(limit)) => Err(limit),
            other => Ok(Count(other?)),
        };
        Ok(Tally { outcome: Outcome { nodes, elapsed: deadline.elapsed(), ..outcome }, solutions })
    }

    /// Solves a puzzle, going on from what is `known` of it.
    pub(super) fn solve_knowing(
        &mut self,
        puzzle: &Puzzle,
        known: KnownBounds,
        deadline: &Deadline,
    ) -> Result<Outcome, Error> {
        let KnownBounds { lower_bound, solution } = known;
        let (answer, nodes) = match solution {
            Some(moves) if puzzle.cost_of(&moves) == Ok(lower_bound) => {
                (Answer::Optimal(Shortest(checked(puzzle, moves)?)), 0)
            }
            Some(mut moves) if self.tasks.look_up(puzzle.task()).is_none() => {
                puzzle.number_as_task(&mut moves);
                components::solve(
                    &mut self.tasks,
                    puzzle,
                    KnownBounds { lower_bound, solution: Some(moves) },
                    deadline,
                )?
            }
            _ => return self.solve_before(puzzle, deadline),
        };
        Ok(Outcome::new(answer, nodes, deadline.elapsed()))
    }

    /// As [`Self::solve_knowing`], for one of the positions that `counter` counts.
    pub(super) fn solve_aside(
        &mut self,
        puzzle: &Puzzle,
        known: KnownBounds,
        counter: &SolvedCounter,
        deadline: &Deadline,
    ) -> Result<Outcome, Error> {
        self.expect(counter.left());
        let listener = std::mem::replace(&mut self.tasks.core.listener, counter.listener());
        let outcome = self.solve_knowing(puzzle, known, deadline);
        self.tasks.core.listener = listener;
        outcome
    }

    pub(super) fn solve_before(&mut self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Outcome, Error> {
        if let Some(moves) = self.tasks.look_up(puzzle.task()) {
            let nodes = moves.len() as u64;
            return Ok(Outcome::new(
                Finding::Shortest(moves).into_answer(puzzle)?,
                nodes,
                deadline.elapsed(),
            ));
        }
        self.tasks.core.check_method(puzzle)?;
        let is_auto = self.tasks.core.method == Method::Auto;
        let (answer, nodes) = match self.tasks.core.verdict(puzzle, deadline) {
            Some(Err(reason)) => (Answer::Unsolvable(self.with_other_goals(reason, puzzle, deadline)), 0),
            Some(Ok(_)) if is_auto => {
                components::solve(&mut self.tasks, puzzle, KnownBounds::default(), deadline)?
            }
            _ => return self.decide(puzzle, deadline),
        };
        let none = (!is_auto).then_some(0);
        Ok(Outcome { expanded: none, stored: none, ..Outcome::new(answer, nodes, deadline.elapsed()) })
    }

    /// The `reason` why `puzzle` is unsolvable, with any other usual goal that it can reach. A stream of
    /// puzzles spends no search on how far that is.
    fn with_other_goals(&mut self, mut reason: Reason, puzzle: &Puzzle, deadline: &Deadline) -> Reason {
        let distance = |other: &Puzzle| {
            let mut tasks =
                TaskSolver::new(SolverCore { method: Method::Auto, ..self.tasks.core.clone() }, false);
            let deadline = deadline.slice(SUGGESTION_TIME);
            tasks.distance(other.task(), SUGGESTED_LENGTHS, &deadline).ok().flatten()
        };
        // The distances to those goals are in single moves.
        let is_single = !self.tasks.batch.is_stream && !puzzle.has_cost();
        OtherGoals::advise(
            &mut self.other_goals,
            puzzle,
            &mut reason,
            deadline,
            is_single.then_some(&distance),
        );
        reason
    }

    /// The outcome of a search alone: that of a textbook method, or where nothing else can tell whether there is a solution.
    fn decide(&mut self, puzzle: &Puzzle, deadline: &Deadline) -> Result<Outcome, Error> {
        let Searched { result, nodes, counts } = self.tasks.search(puzzle.task(), 0..=u64::MAX, deadline)?;
        let expanded = counts.map(|counts| counts.expanded);
        let stored = counts.map(|counts| counts.stored);
        Ok(Outcome {
            expanded,
            stored,
            ..Outcome::new(result.into_answer(puzzle)?, nodes, deadline.elapsed())
        })
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("solver", &self.tasks.core).finish_non_exhaustive()
    }
}
