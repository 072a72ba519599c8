//! The solver: from a puzzle to a checked answer, within the limits. A puzzle passes through:
//!
//! 1. [`batch`], which asks `feasibility` whether it is solvable, and replays the solution at the end;
//! 2. [`components`] and [`tasks`], which take each connected component of the board apart;
//! 3. [`run`], whose loop asks the [`provers`] what they could do and the [`schedule`] which of that to do. They all
//!    work on one [`state`].
//!
//! An [`upgrader`] holds the tables of each board and goal, and [`building`] gets stronger ones. A [`hint`] and a
//! [`review`] solve many positions that are a move apart, and [`chunks`] shares many puzzles among the threads.

mod batch;
mod building;
mod chunks;
mod components;
mod core;
mod counter;
mod explanation;
mod finding;
mod hint;
mod options;
mod other_goals;
mod provers;
mod proving;
mod review;
mod run;
mod schedule;
mod scrambles;
#[cfg(any(target_family = "wasm", test))]
mod self_check;
mod solutions;
mod state;
mod tasks;
#[cfg(test)]
mod tests;
mod upgrader;

use std::borrow::Borrow;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;
use std::time::Duration;

pub use self::batch::Batch;
use self::core::SolverCore;
pub use self::explanation::{Explanation, Trial};
pub use self::options::{Event, Method, Options};
pub use self::scrambles::Scrambles;
use crate::census::{self, CensusRequest};
use crate::error::Error;
use crate::model::{Move, Puzzle};
use crate::outcome::{Census, Hint, Outcome, Review, Tally, Verdict};
use crate::runtime::Cancel;
use crate::search::textbook::Heuristic;

/// The most positions in [`Census::hardest`], as its docs promise.
const MAX_HARDEST: usize = 100;
/// Each cell of those positions takes about this many bytes, as colours, as labels and as text. On a large board
/// there are only so many as fit this share of the memory limit.
const HARDEST_BYTES_PER_CELL: usize = 64;
const HARDEST_MEMORY_SHARE: f64 = 0.25;

/// Solves puzzles, keeping its tables from one to the next.
///
/// It may be used from many threads at once. Clones share the tables, threads and memory, and each
/// has its own time limit, method, cancel flag and listener.
#[derive(Clone, Debug)]
pub struct Solver(SolverCore);

impl Solver {
    /// A solver with no time limit.
    pub fn new(options: Options) -> Self {
        Self(SolverCore::new(options))
    }

    /// Limits the time for each puzzle, table building included.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Option<Duration>) -> Self {
        Self(SolverCore { time_limit, ..self.0 })
    }

    /// Chooses the method.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self(SolverCore { method, ..self.0 })
    }

    /// Chooses the heuristic of [`Method::AStar`], [`Method::IdaStar`] and [`Self::estimate`].
    #[must_use]
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        Self(SolverCore { heuristic, ..self.0 })
    }

    /// Stops work when `cancel` is set.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self(SolverCore { cancel, ..self.0 })
    }

    /// Tells `listener` how long work is going. It should return quickly.
    #[must_use]
    pub fn with_listener(self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self(SolverCore { listener: Arc::new(listener), ..self.0 })
    }

    /// Finds a shortest solution, or that there is none, or the best solution and lower bound
    /// that the limits allow.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        Batch::new(&self.0, false).solve(puzzle)
    }

    /// What [`Self::solve`] gives for each of `puzzles`, in order, using all the threads. After a cancellation,
    /// those that were not begun are [`Error::Stopped`].
    pub fn solve_many(&self, puzzles: &[Puzzle]) -> Vec<Result<Outcome, Error>> {
        self.solve_each(puzzles.len(), |index| &puzzles[index], |outcome| outcome)
    }

    /// As [`Self::solve_many`], for more puzzles than could all be held. It makes the `puzzle` of each index below `count`
    /// when it is due, and returns what is to `keep` of each result.
    pub fn solve_each<P: Borrow<Puzzle>, R: Send>(
        &self,
        count: usize,
        puzzle: impl Fn(usize) -> P + Sync,
        keep: impl Fn(Result<Outcome, Error>) -> R + Sync,
    ) -> Vec<R> {
        chunks::each(&self.0, count, puzzle, keep)
    }

    /// Solves a stream of puzzles on all the threads, until it ends or the solver is cancelled.
    ///
    /// `next_chunk` is told how many puzzles are wanted. It returns a chunk, and about how many puzzles come after it.
    /// `new_worker` makes, once on each thread, the function that solves a chunk.
    pub fn solve_in_chunks<Chunk, Worker: FnMut(&mut Batch, Chunk)>(
        &self,
        next_chunk: impl FnMut(usize) -> Option<(Chunk, u64)> + Send,
        new_worker: impl Fn() -> Worker + Sync,
    ) {
        chunks::in_chunks(&self.0, usize::MAX, next_chunk, new_worker);
    }

    /// Solves the puzzle, and finds the distance that each legal move leaves, within one time limit.
    ///
    /// ```
    /// # use tilehop::{Move, Notation, Options, Solver};
    /// let puzzle = Notation::new().puzzle("12345678.", Some("123.46758"))?;
    /// let hint = Solver::new(Options::default()).hint(&puzzle)?;
    /// let next: Vec<_> = hint.next.iter().map(|next| (next.step, next.length)).collect();
    /// assert_eq!(next, [(Move::new(7, 8), Some(2)), (Move::new(5, 8), Some(4))]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, Error> {
        hint::hint(&mut Batch::of_neighbours(&self.0, false), puzzle)
    }

    /// Finds the distance before and after each of `moves`, and a solution that is no longer than they are if they
    /// reach the goal, within one time limit. An illegal move is [refused](Error::Refused).
    ///
    /// ```
    /// # use tilehop::{Move, Notation, Options, Solver};
    /// let puzzle = Notation::new().puzzle("12345678.", Some("123.46758"))?;
    /// let moves = [(5, 8), (8, 5), (7, 8), (4, 7), (3, 4)].map(|(from, to)| Move::new(from, to));
    /// let review = Solver::new(Options::default()).review(&puzzle, &moves)?;
    /// assert_eq!((review.distances, review.wasted), ([3, 4, 3, 2, 1, 0].map(Some).into(), vec![1]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<Review, Error> {
        review::review(&mut Batch::of_neighbours(&self.0, true), puzzle, moves)
    }

    /// Solves the puzzle and counts its shortest solutions, within one time limit. Solutions differ
    /// if their moves do, even in order alone.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Tally, Error> {
        Batch::of_neighbours(&self.0, false).tally(puzzle, None)
    }

    /// As [`Self::count`], showing `visit` each shortest solution as soon as it is found. If `visit`
    /// breaks, the count is [`Limit::Cancelled`](crate::Limit::Cancelled).
    pub fn for_each_shortest(
        &self,
        puzzle: &Puzzle,
        mut visit: impl FnMut(&Outcome) -> ControlFlow<()>,
    ) -> Result<Tally, Error> {
        Batch::of_neighbours(&self.0, false).tally(puzzle, Some(&mut visit))
    }

    /// Says whether the puzzle has a solution. It searches only where nothing else can tell.
    pub fn check(&self, puzzle: &Puzzle) -> Result<Verdict, Error> {
        Batch::new(&self.0, false).check(puzzle)
    }

    /// The value of the solver's heuristic at the start. A board that it does not suit is [refused](Error::Refused).
    ///
    /// ```
    /// # use tilehop::{Heuristic, Notation, Options, Solver};
    /// let solver = Solver::new(Options::default()).with_heuristic(Heuristic::LinearConflict);
    /// assert_eq!(solver.estimate(&Notation::new().puzzle("31245678.", None)?)?, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<u64, Error> {
        explanation::estimate(&self.0, self.0.heuristic, puzzle, &self.0.deadline())
    }

    /// Counts the layers around the start, and runs every textbook method. They share one time limit.
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Explanation, Error> {
        explanation::explain(&self.0, puzzle)
    }

    /// A handle for solving many puzzles on one thread. Several threads may each have one.
    pub fn batch(&self) -> Batch {
        Batch::new(&self.0, true)
    }

    /// Counts the positions at each distance from the goal of `puzzle`, up to any `max_depth`.
    ///
    /// A whole census that cannot fit the memory limit is [refused](Error::Refused) before it starts.
    /// So is a goal with wildcards.
    ///
    /// ```
    /// # use tilehop::{Notation, Options, Solver};
    /// let puzzle = Notation::new().solved(Some("12345678."))?;
    /// let census = Solver::new(Options::default()).census(&puzzle, None)?;
    /// assert_eq!((census.total(), census.counts[31]), (181_440, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, puzzle: &Puzzle, max_depth: Option<u64>) -> Result<Census, Error> {
        let deadline = self.0.deadline();
        let _permit = self.0.resources.threads.permit();
        let memory = &self.0.resources.memory;
        let position_bytes = HARDEST_BYTES_PER_CELL * puzzle.board().cells();
        let keep = (HARDEST_MEMORY_SHARE * memory.limit() as f64) as usize / position_bytes;
        let request = CensusRequest {
            max_depth,
            keep: keep.clamp(1, MAX_HARDEST),
            keeps_every_layer: true,
            is_plain: self.0.method == Method::Bfs,
            progress: &|depth, done| (self.0.listener)(Event::Counting { depth, done }),
        };
        let mut layers = census::take(puzzle.solved_task()?, &request, self.0.budget(&deadline))?;
        layers.deepest.sort_unstable();
        let _reserved = memory.reserve(layers.deepest.len() * position_bytes);
        let hardest = layers.deepest.iter().map(|colours| puzzle.position_of(colours)).collect();
        Ok(Census { counts: layers.counts, hardest, complete: layers.is_complete, limit: layers.limit })
    }

    /// Random positions that can reach the goal of `puzzle`, which has no wildcards. With a
    /// `distance`, each one's shortest solution is proven to have exactly so many moves; a distance
    /// that turns out to be impossible is [refused](Error::Refused), here or at the first position.
    ///
    /// A `seed` gives the same positions on every platform, with any options, and in every release.
    /// The time limit is for each position.
    ///
    /// ```
    /// # use tilehop::{Notation, Options, Solver};
    /// let puzzle = Notation::new().solved(Some("12345678."))?;
    /// for position in Solver::new(Options::default()).scrambles(&puzzle, 7, Some(20))?.take(3) {
    ///     println!("{}", position?);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scrambles(&self, puzzle: &Puzzle, seed: u64, distance: Option<u64>) -> Result<Scrambles, Error> {
        Scrambles::new(&self.0, puzzle, seed, distance.map(|distance| distance..=distance))
    }

    /// As [`Self::scrambles`], spread evenly over `distances`: each comes once, in a random order, before any comes again.
    pub fn scrambles_between(
        &self,
        puzzle: &Puzzle,
        seed: u64,
        distances: RangeInclusive<u64>,
    ) -> Result<Scrambles, Error> {
        Scrambles::new(&self.0, puzzle, seed, Some(distances))
    }

    /// Builds and caches the strongest tables that fit the memory limit, for the board and goal of
    /// `puzzle`. Tables that are finished when a limit stops it are kept.
    pub fn build_tables(&self, puzzle: &Puzzle) -> Result<(), Error> {
        building::build_strongest(&self.0, puzzle.task())
    }
}
