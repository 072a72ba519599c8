//! Puzzles one after another on one thread. A single puzzle is a batch of one.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;

use super::attempt::{Attempt, News, Quest};
use super::bracket::bracket;
use super::family::Family;
use super::finding::{Finding, Searched, replayed};
use super::job::Job;
use super::other_goals::OtherGoals;
use super::solutions::{self, Visitor};
use super::{Event, Method, Solver};
use crate::error::Error;
use crate::model::{Move, Puzzle, Task};
use crate::outcome::{Answer, Count, Outcome, Reason, Shortest, Tally};
use crate::proof::Journal;
use crate::runtime::{Limit, Watch};
use crate::search::Kit;

const ANY_LENGTH: RangeInclusive<u64> = 0..=u64::MAX;
/// The distance to a goal that is only suggested is searched for up to that of the hardest 8-puzzle, and
/// for no longer than a person would notice.
const SUGGESTED_LENGTHS: RangeInclusive<u64> = 0..=31;
const SUGGESTION_TIME: Duration = Duration::from_millis(50);

/// Solves a stream of puzzles. A table that outlasts one puzzle's time limit goes on being built,
/// until this is dropped.
pub struct Batch {
    solver: Solver,
    /// The last puzzle's family, and its complete table if it has one.
    last: Option<(Arc<Family>, Option<Arc<Kit>>)>,
    /// How many puzzles in a row have been of that family.
    run: u64,
    expected: u64,
    jobs: Vec<Arc<Job>>,
    /// Whether later puzzles can gain from a build that this one will not live to see.
    goes_on: bool,
    journal: Option<Arc<Journal>>,
    other_goals: Option<OtherGoals>,
}

impl Batch {
    pub(super) fn new(solver: &Solver, goes_on: bool) -> Self {
        Self {
            solver: solver.clone(),
            last: None,
            run: 0,
            expected: 0,
            jobs: Vec::new(),
            goes_on,
            journal: None,
            other_goals: None,
        }
    }

    pub(super) fn keeping(self, journal: Arc<Journal>) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// Says about how many puzzles are still to come, so that tables which will plainly pay for
    /// themselves are built at once.
    pub fn expect(&mut self, puzzles: u64) {
        self.expected = puzzles;
    }

    /// As [`Solver::solve`].
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        let watch = self.solver.watch();
        self.solve_watching(puzzle, &watch)
    }

    /// A shortest solution if it has at most `most` moves, or `None` if it is proven that there is no
    /// such solution. That can be far quicker than solving. A limit is [`Error::Stopped`].
    pub fn solve_within(&mut self, puzzle: &Puzzle, most: u64) -> Result<Option<Shortest>, Error> {
        let watch = self.solver.watch();
        let finding = match self.look_up(puzzle.task()) {
            Some(moves) => Finding::Shortest(moves),
            None if matches!(self.solver.verdict(puzzle, &watch), Some(Err(_))) => return Ok(None),
            None => self.search(puzzle.task(), 0..=most, &watch).result,
        };
        match finding {
            Finding::Shortest(moves) if moves.len() as u64 <= most => {
                Ok(Some(Shortest(replayed(puzzle, moves)?)))
            }
            Finding::Stopped { limit, .. } => Err(Error::Stopped(limit)),
            _ => Ok(None),
        }
    }

    /// A shortest solution from the last puzzle's complete table, if that serves this task.
    #[inline]
    fn look_up(&self, task: Task) -> Option<Vec<Move>> {
        let (family, kit) = self.last.as_ref()?;
        kit.as_ref().filter(|_| family.setting.covers(task))?.look_up(task)
    }

    /// Solves the puzzle, then counts its shortest solutions and shows each to any `visitor`.
    pub(super) fn tally(
        &mut self,
        puzzle: &Puzzle,
        visitor: Option<&mut Visitor<Outcome>>,
    ) -> Result<Tally, Error> {
        let watch = self.solver.watch();
        let mut outcome = self.solve_watching(puzzle, &watch)?;
        let (mut nodes, mut failure) = (outcome.nodes, None);
        let solutions = match (&outcome.answer, visitor) {
            (Answer::Unsolvable(_), _) => Ok(BigUint::ZERO),
            (Answer::Bounded(bounds), _) => Err(bounds.limit),
            (Answer::Optimal(shortest), None) => {
                self.count(puzzle.task(), shortest.0.length() as u64, &watch, &mut nodes)
            }
            (Answer::Optimal(shortest), Some(visit)) => {
                let mut show = |moves: &[Move]| match replayed(puzzle, moves.to_vec()) {
                    Ok(solution) => visit(&Outcome {
                        answer: Answer::Optimal(Shortest(solution)),
                        nodes: outcome.nodes,
                        elapsed: watch.elapsed(),
                    }),
                    Err(error) => {
                        failure = Some(error);
                        ControlFlow::Break(())
                    }
                };
                self.explore(puzzle.task(), shortest.0.length() as u64, &watch, &mut nodes, Some(&mut show))
            }
        };
        (outcome.nodes, outcome.elapsed) = (nodes, watch.elapsed());
        failure.map_or(Ok(Tally { outcome, solutions: solutions.map(Count) }), Err)
    }

    fn solve_watching(&mut self, puzzle: &Puzzle, watch: &Watch) -> Result<Outcome, Error> {
        let (answer, nodes) = if let Some(moves) = self.look_up(puzzle.task()) {
            let nodes = moves.len() as u64;
            (Finding::Shortest(moves).into_answer(puzzle)?, nodes)
        } else {
            match self.solver.verdict(puzzle, watch) {
                Some(Err(reason)) => (Answer::Unsolvable(self.with_other_goals(reason, puzzle, watch)), 0),
                Some(Ok(_)) => bracket(self, puzzle, watch)?,
                None => self.decide(puzzle, watch)?,
            }
        };
        Ok(Outcome { answer, nodes, elapsed: watch.elapsed() })
    }

    /// The `reason` why `puzzle` is unsolvable, with any other usual goal that it can reach. A stream of
    /// puzzles spends no search on how far that is.
    pub(super) fn with_other_goals(&mut self, mut reason: Reason, puzzle: &Puzzle, watch: &Watch) -> Reason {
        let distance = |other: &Puzzle| {
            let watch = watch.slice(SUGGESTION_TIME);
            Self::new(&self.solver, false)
                .distance(other.task(), SUGGESTED_LENGTHS, &watch, &mut 0)
                .ok()
                .flatten()
        };
        OtherGoals::advise(
            &mut self.other_goals,
            puzzle,
            &mut reason,
            watch,
            (!self.goes_on).then_some(&distance),
        );
        reason
    }

    /// The answer and its nodes, where only a search can tell whether there is a solution.
    pub(super) fn decide(&mut self, puzzle: &Puzzle, watch: &Watch) -> Result<(Answer, u64), Error> {
        let Searched { result, nodes } = self.search(puzzle.task(), ANY_LENGTH, watch);
        Ok((result.into_answer(puzzle)?, nodes))
    }

    /// Separate parts of a board are solved one by one. `lengths` begins with a known lower bound.
    fn search(&mut self, task: Task, lengths: RangeInclusive<u64>, watch: &Watch) -> Searched {
        if task.graph.is_connected() || self.solver.method == Method::Bfs {
            return self.search_exactly(task, lengths, watch);
        }
        let (mut moves, mut nodes, mut parts) = (Vec::new(), 0, task.unsolved_parts());
        while let Some(part) = parts.next() {
            let searched =
                self.search_exactly(part.task(), 0..=lengths.end().saturating_sub(moves.len() as u64), watch);
            nodes += searched.nodes;
            let result = match searched.result {
                Finding::Shortest(found) => {
                    moves.extend(found.into_iter().map(|step| part.lift_move(step)));
                    continue;
                }
                Finding::Nothing(why) => Finding::Nothing(why),
                Finding::Stopped { lower_bound, limit } => Finding::Stopped {
                    lower_bound: lower_bound + (moves.len() + parts.count()) as u64,
                    limit,
                },
            };
            return Searched { result, nodes };
        }
        Searched { result: Finding::Shortest(moves), nodes }
    }

    fn search_exactly(&mut self, task: Task, lengths: RangeInclusive<u64>, watch: &Watch) -> Searched {
        let listener = self.solver.listener.clone();
        let tell = |news: News| {
            if let News::Searching { lower_bound, upper_bound, nodes } = news {
                listener(Event::Searching { lower_bound, upper_bound, nodes });
            }
        };
        self.search_whole(task, Quest { lengths, improver: None, tell: &tell }, watch)
    }

    pub(super) fn solver(&self) -> &Solver {
        &self.solver
    }

    pub(super) fn search_whole(&mut self, task: Task, quest: Quest, watch: &Watch) -> Searched {
        let resources = &self.solver.resources;
        let (family, complete) = match &mut self.last {
            Some(last) if last.0.setting.covers(task) => last,
            last => {
                self.run = 0;
                last.insert((resources.families.of(task), None))
            }
        };
        self.run += 1;
        // A mixed batch says little about what is to come, so a guess grows with the run.
        let expected = self.expected.min(self.run.saturating_mul(self.run).saturating_mul(16));
        let page = self.journal.as_ref().map(|journal| journal.page(task));
        let searched = Attempt::new(&self.solver, family, task, quest, page, self.solver.budget(watch)).run(
            expected,
            self.goes_on,
            &mut self.jobs,
        );
        *complete = family.kit().filter(|kit| kit.is_complete() && self.solver.method == Method::Auto);
        searched
    }

    /// The solutions of separate parts combine in any order.
    fn count(&mut self, task: Task, length: u64, watch: &Watch, nodes: &mut u64) -> Result<BigUint, Limit> {
        if task.graph.is_connected() || self.solver.method == Method::Bfs {
            return self.explore(task, length, watch, nodes, None);
        }
        let (mut count, mut so_far) = (BigUint::from(1u8), 0);
        for part in task.unsolved_parts() {
            let length = self.distance(part.task(), 0..=length, watch, nodes)?.unwrap_or(0);
            count *= self.explore(part.task(), length, watch, nodes, None)?
                * solutions::interleavings(so_far, length);
            so_far += length;
        }
        Ok(count)
    }

    fn explore(
        &mut self,
        task: Task,
        length: u64,
        watch: &Watch,
        nodes: &mut u64,
        visitor: Option<&mut Visitor<[Move]>>,
    ) -> Result<BigUint, Limit> {
        let solver = self.solver.clone();
        let budget = solver.budget(watch);
        let mut oracle = |start: &[u32], left: u64| {
            Ok(self.distance(Task { start, ..task }, left..=left, watch, nodes)?.is_some())
        };
        solutions::explore(task, length, budget, &mut oracle, visitor)
    }

    /// The length of a shortest solution, if it is among `lengths`.
    pub(super) fn distance(
        &mut self,
        task: Task,
        lengths: RangeInclusive<u64>,
        watch: &Watch,
        nodes: &mut u64,
    ) -> Result<Option<u64>, Limit> {
        let searched = self.search(task, lengths.clone(), watch);
        *nodes += searched.nodes;
        match searched.result {
            Finding::Shortest(moves) => {
                Ok(Some(moves.len() as u64).filter(|length| lengths.contains(length)))
            }
            Finding::Nothing(_) => Ok(None),
            Finding::Stopped { limit, .. } => Err(limit),
        }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch").field("solver", &self.solver).finish_non_exhaustive()
    }
}
