//! Sets of scrambles, and their answers.

use std::ops::RangeInclusive;

use tilehop::{Answer, Error, Limit, Position, Puzzle, Scrambles, Solver};

/// The options of `scramble`.
#[allow(missing_docs, reason = "they are the command's")]
pub struct ScrambleSet {
    pub count: u64,
    pub seed: u64,
    pub distances: Option<RangeInclusive<u64>>,
    pub is_unique: bool,
}

impl ScrambleSet {
    /// The stream whose first positions are the set.
    pub fn scrambles(&self, solver: &Solver, goal: &Puzzle) -> Result<Scrambles, Error> {
        let scrambles = match &self.distances {
            Some(distances) => solver.scrambles_between(goal, self.seed, distances.clone()),
            None => solver.scrambles(goal, self.seed, None),
        }?;
        if self.is_unique { scrambles.unique(self.count) } else { Ok(scrambles) }
    }
}

/// What to add to the news that a `limit` stopped a set. A distance `is_in_doubt` until one position has been found at it.
pub fn advice(limit: Limit, is_in_doubt: bool) -> &'static str {
    match limit {
        Limit::Time if is_in_doubt => {
            "; give a longer --time-limit, or a smaller --distance: there may be no position so far away"
        }
        Limit::Time => "; give a longer --time-limit",
        Limit::Memory => "; give more --memory",
        _ => "",
    }
}

/// The puzzle of each of `starts` with its answer, unless the work is cancelled.
pub fn solved(solver: &Solver, goal: &Puzzle, starts: Vec<Position>) -> Result<Vec<(Puzzle, Answer)>, Error> {
    let puzzles = starts
        .into_iter()
        .map(|start| goal.with_start(start).map_err(|error| Error::Internal(error.to_string())));
    let puzzles: Vec<Puzzle> = puzzles.collect::<Result<_, _>>()?;
    let outcomes = solver.solve_many(&puzzles).into_iter().map(|outcome| match outcome?.answer {
        Answer::Bounded(bounds) if bounds.limit == Limit::Cancelled => Err(bounds.limit.into()),
        answer => Ok(answer),
    });
    Ok(puzzles.into_iter().zip(outcomes.collect::<Result<Vec<_>, Error>>()?).collect())
}
