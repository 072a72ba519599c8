//! Sets of scrambles, and their answers.

use std::hash::{BuildHasher, RandomState};

use tilehop::{Answer, Error, Limit, Message, Position, Puzzle, Scrambles, Solver};
use tilehop_base::words::Setting;
use tilehop_base::{message, phrase};

use crate::failure::{Cause, Failure, Result};
use crate::games::code_of;
use crate::report::ScrambleReport;
use crate::request::Job;

/// The scrambles that a job asks for. After a failure there are no more.
pub struct ScrambleSet<'a> {
    job: &'a Job,
    scrambles: Scrambles,
    made: u64,
    /// The seed that was given or chosen.
    pub seed: u64,
    /// How many are wanted.
    pub count: u64,
}

impl<'a> ScrambleSet<'a> {
    /// The set for the puzzle that starts at its `goal`.
    pub fn new(job: &'a Job, solver: &Solver, goal: &Puzzle) -> Result<Self> {
        // A seed of 53 bits stays exact in readers that parse JSON numbers as doubles.
        let seed = job.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
        let count = job.count.unwrap_or(1);
        let scrambles = match &job.distance {
            Some(distances) => solver.scrambles_between(goal, seed, distances.clone()),
            None => solver.scrambles(goal, seed, None),
        };
        let scrambles =
            if job.unique.is_some() { scrambles.and_then(|all| all.unique(count)) } else { scrambles };
        Ok(Self { job, scrambles: scrambles.map_err(|error| stopped(error, job, 0))?, made: 0, seed, count })
    }

    /// The next position, or `None` after the last.
    pub fn draw(&mut self) -> Result<Option<Position>> {
        if self.made == self.count {
            return Ok(None);
        }
        let position = self.scrambles.draw().map_err(|error| stopped(error, self.job, self.made))?;
        self.made += 1;
        Ok(Some(position))
    }

    /// What to say if some positions are likelier than others. Each of those takes a search.
    pub fn note(&self) -> Option<Message> {
        (!self.scrambles.is_uniform()).then(|| {
            message!(
                "uneven",
                "the distance is exact, but the positions come from random walks, so some are likelier than others",
                "距离是精确的，但局面来自随机游走，所以有些局面更容易出现"
            )
        })
    }

    /// The report of the `position` that was drawn last.
    pub fn report<'n>(&self, position: &Position, notes: &'n [String]) -> ScrambleReport<'n> {
        ScrambleReport {
            position: position.to_string(),
            distance: self.scrambles.distance(),
            seed: self.seed,
            notes,
        }
    }
}

/// The failure of a set of which so many were `made`.
fn stopped(error: Error, job: &Job, made: u64) -> Failure {
    let Error::Stopped(limit) = error else { return error.into() };
    let time = Setting::named("time-limit");
    let advice = match limit {
        // A distance is in doubt until one position has been found at it.
        Limit::Time if job.distance.is_some() && made == 0 => Some(phrase!(
            [time, distance = Setting::named("distance")],
            "; give a longer {time}, or a smaller {distance}: there may be no position so far away",
            "；请加大 {time}，或减小 {distance}：可能没有这么远的局面"
        )),
        Limit::Time => Some(phrase!([time], "; give a longer {time}", "；请加大 {time}")),
        Limit::Memory => {
            Some(phrase!([memory = Setting::named("memory")], "; give more {memory}", "；请加大 {memory}"))
        }
        _ => None,
    };
    let reason = message!(
        code_of(limit),
        [made, count = job.count.unwrap_or(1), limit, advice],
        "{made} of {count} made, as {limit}{advice}",
        "{limit}，{count} 个局面只生成了 {made} 个{advice}"
    );
    Failure::new(Cause::Stopped(limit), reason)
}

/// The puzzle of each of `starts` with its answer, unless the work is cancelled.
pub fn solved(solver: &Solver, goal: &Puzzle, starts: Vec<Position>) -> Result<Vec<(Puzzle, Answer)>> {
    let puzzles = starts.into_iter().map(|start| goal.with_start(start)).collect::<Result<Vec<_>, _>>()?;
    let answers = solver.solve_many(&puzzles).into_iter().map(|outcome| match outcome?.answer {
        Answer::Bounded(bounds) if bounds.limit == Limit::Cancelled => Err(bounds.limit.into()),
        answer => Ok(answer),
    });
    let answers = answers.collect::<Result<Vec<_>>>()?;
    Ok(puzzles.into_iter().zip(answers).collect())
}
