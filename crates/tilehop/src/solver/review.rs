//! Reviews: the distance of each position of a game.
//!
//! A move changes the distance by at most its cost. So a *sweep* goes along the game, and gives each position both bounds
//! from the last one: that distance less the cost, and the solution that begins by going there. The search then has
//! one iteration to do, or two where solutions may have either parity.
//!
//! The first sweep goes back from the end, where the distances are usually small. The start is solved next, from
//! the game's own moves and the best ending found, so on a large board the improver shortens those. If the start
//! is proven, the sweeps close the gap from both sides.

use std::collections::VecDeque;
use std::time::Duration;

use tilehop_base::message;
use tilehop_base::words::Noun;

use super::batch::Batch;
use super::components::KnownBounds;
use super::counter::SolvedCounter;
use crate::error::Error;
use crate::model::{Move, Position, Puzzle};
use crate::outcome::{Answer, Outcome, Review};
use crate::runtime::{Deadline, Limit};

/// The share of the time that the first sweep may take. Most is left for the start, whose solution the user wants.
const FIRST_SWEEP_SHARE: f64 = 0.25;
/// It never takes longer than this, so that without a time limit the start still gets its turn.
const MAX_FIRST_SWEEP: Duration = Duration::from_secs(10);
/// Once the start is proven, the sweep from the end goes on for this share of what is left.
const SECOND_SWEEP_SHARE: f64 = 0.5;
/// What a move takes: its bounds and cost, its distance and number in the result, and its place in three solutions.
const BYTES_PER_REVIEWED_MOVE: usize = 80;
/// The upper bound of a position that has no known solution.
const UNSOLVED: u64 = u64::MAX;

struct Game<'a> {
    batch: &'a mut Batch,
    puzzle: &'a Puzzle,
    steps: &'a [Move],
    /// Both have an entry for the start, and for the position after each move.
    ends: Vec<MoveEnd>,
    bounds: Vec<DistanceBounds>,
    counter: SolvedCounter,
    nodes: u64,
    /// What last kept a position from being proven.
    limit: Option<Limit>,
}

/// The steps of the game up to a position, and their cost.
#[derive(Clone, Copy, Default)]
struct MoveEnd {
    steps: usize,
    cost: u64,
}

#[derive(Clone, Copy)]
struct DistanceBounds {
    lower: u64,
    upper: u64,
}

/// A position of the game, and the best solution from it.
struct Sweep {
    /// How many of the game's moves lead to it.
    made: usize,
    position: Position,
    solution: Option<VecDeque<Move>>,
    /// What that solution costs. It is kept up step by step, since pricing it at every position would be quadratic.
    cost: u64,
}

impl Sweep {
    /// Makes `step`. The solution loses it, if it begins so, and otherwise gains the step back.
    fn make(&mut self, step: Move, puzzle: &Puzzle) {
        let Some(solution) = &mut self.solution else {
            return self.position.cells_mut().swap(step.from(), step.to());
        };
        if solution.pop_front_if(|first| *first == step).is_some() {
            self.position.cells_mut().swap(step.from(), step.to());
            self.cost -= puzzle.added_cost(&self.position, step, solution.front().copied());
        } else {
            self.cost += puzzle.added_cost(&self.position, step.reversed(), solution.front().copied());
            self.position.cells_mut().swap(step.from(), step.to());
            solution.push_front(step.reversed());
        }
    }
}

pub(super) fn review(batch: &mut Batch, puzzle: &Puzzle, moves: &[Move]) -> Result<Review, Error> {
    batch.tasks.core.check_method(puzzle)?;
    let deadline = batch.tasks.core.deadline();
    let position = puzzle.replay(moves).map_err(|illegal| Error::Refused(illegal.into()))?;
    let _reserved =
        batch.tasks.core.resources.memory.reserve(BYTES_PER_REVIEWED_MOVE * moves.len()).map_err(|_| {
            Error::Refused(message!(
                "too-large",
                [moves = Noun::Move.grouped(moves.len() as u64)],
                "a review of {moves} does not fit the memory limit",
                "复盘 {moves}超出了内存上限"
            ))
        })?;
    let ends = ends(puzzle, moves);
    let made = ends.len() - 1;
    let counter = SolvedCounter::new(&batch.tasks.core.listener, made);
    let bounds = vec![DistanceBounds { lower: 0, upper: UNSOLVED }; made + 1];
    let mut game = Game { batch, puzzle, steps: moves, ends, bounds, counter, nodes: 0, limit: None };
    let mut back = Sweep { made, solution: puzzle.is_goal(&position).then(VecDeque::new), position, cost: 0 };

    game.sweep_back(&mut back, &deadline.share(FIRST_SWEEP_SHARE).slice(MAX_FIRST_SWEEP))?;
    game.spread();
    let through = back
        .solution
        .as_ref()
        .map(|ending| moves[..game.ends[back.made].steps].iter().chain(ending).copied().collect());
    let outcome = game.batch.solve_knowing(
        puzzle,
        KnownBounds { lower_bound: game.bounds[0].lower, solution: through },
        &deadline,
    )?;
    game.record(0, &outcome);
    game.spread();
    if let Answer::Optimal(shortest) = &outcome.answer {
        game.sweep_back(&mut back, &deadline.share(SECOND_SWEEP_SHARE))?;
        let solution = Some(shortest.solution().moves().iter().copied().collect());
        game.sweep_on(
            Sweep { made: 0, position: puzzle.start().clone(), solution, cost: shortest.solution().cost() },
            back.made,
            &deadline,
        )?;
        game.spread();
    }

    let Game { ends, bounds, nodes, limit, .. } = game;
    let distances: Vec<_> =
        bounds.iter().map(|&DistanceBounds { lower, upper }| (lower == upper).then_some(lower)).collect();
    let is_wasted =
        |&made: &usize| bounds[made].lower + (ends[made].cost - ends[made - 1].cost) > bounds[made - 1].upper;
    let wasted = (1..bounds.len()).filter(is_wasted).collect();
    let is_unfinished = distances.contains(&None) && outcome.answer.lower_bound().is_some();
    let limit = outcome.answer.limit().or(deadline.check().err()).or(limit).filter(|_| is_unfinished);
    Ok(Review { outcome: Outcome::new(outcome.answer, nodes, deadline.elapsed()), distances, wasted, limit })
}

/// [`Game::ends`] for legal `steps`.
fn ends(puzzle: &Puzzle, steps: &[Move]) -> Vec<MoveEnd> {
    let task = puzzle.task();
    let mut ends = vec![MoveEnd::default()];
    let mut position = puzzle.task().start.to_vec();
    for slide in puzzle.slides(steps) {
        let mut own = slide.to_vec();
        let MoveEnd { steps: made, cost } = ends[ends.len() - 1];
        puzzle.number_as_task(&mut own);
        ends.push(MoveEnd {
            steps: made + own.len(),
            cost: cost + task.cost.weight(position[own[0].from()]),
        });
        for step in own.iter() {
            position.swap(step.from(), step.to());
        }
    }
    ends
}

impl Game<'_> {
    /// Goes back until a position cannot be proven, or the start is reached.
    fn sweep_back(&mut self, sweep: &mut Sweep, deadline: &Deadline) -> Result<(), Error> {
        while sweep.made > 0 && self.prove(sweep, deadline)? {
            self.cross(sweep, sweep.made - 1);
        }
        Ok(())
    }

    /// Goes on from a proven position until one cannot be proven, or that after `last` moves is.
    fn sweep_on(&mut self, mut sweep: Sweep, last: usize, deadline: &Deadline) -> Result<(), Error> {
        for made in 1..=last {
            self.cross(&mut sweep, made);
            if !self.prove(&mut sweep, deadline)? {
                break;
            }
        }
        Ok(())
    }

    /// Takes `sweep` from a proven position to the neighbouring one, to which `made` moves lead.
    fn cross(&mut self, sweep: &mut Sweep, made: usize) {
        let here = self.ends[sweep.made].steps;
        let there = self.ends[made].steps;
        let back = self.steps[there.min(here)..here].iter().rev().map(|step| step.reversed());
        for step in self.steps[here..there.max(here)].iter().copied().chain(back) {
            sweep.make(step, self.puzzle);
        }
        self.bound_by_neighbour(made, sweep.made);
        sweep.made = made;
    }

    /// Returns whether the solution of `sweep` is proven shortest by the deadline.
    fn prove(&mut self, sweep: &mut Sweep, deadline: &Deadline) -> Result<bool, Error> {
        let DistanceBounds { lower, upper } = &mut self.bounds[sweep.made];
        let cost = if sweep.solution.is_some() { sweep.cost } else { UNSOLVED };
        *upper = cost.min(*upper);
        if cost != *lower {
            if deadline.check().is_err() {
                return Ok(false);
            }
            let here = self
                .puzzle
                .with_start(sweep.position.clone())
                .map_err(|error| Error::Internal(error.to_string()))?;
            let known = KnownBounds { lower_bound: *lower, solution: sweep.solution.clone().map(Vec::from) };
            let outcome = self.batch.solve_aside(&here, known, &self.counter, deadline)?;
            self.record(sweep.made, &outcome);
            if let Some(solution) = outcome.answer.solution() {
                sweep.solution = Some(solution.moves().iter().copied().collect());
                sweep.cost = solution.cost();
            }
            if !matches!(outcome.answer, Answer::Optimal(_)) {
                return Ok(false);
            }
        }
        self.counter.add(1);
        Ok(true)
    }

    fn record(&mut self, made: usize, outcome: &Outcome) {
        let DistanceBounds { lower, upper } = &mut self.bounds[made];
        *lower = outcome.answer.lower_bound().unwrap_or(0).max(*lower);
        *upper = outcome.answer.cost().unwrap_or(UNSOLVED).min(*upper);
        self.nodes += outcome.nodes;
        self.limit = outcome.answer.limit().or(self.limit);
    }

    /// Carries every bound along the whole game.
    fn spread(&mut self) {
        for made in 1..self.bounds.len() {
            self.bound_by_neighbour(made, made - 1);
        }
        for made in (1..self.bounds.len()).rev() {
            self.bound_by_neighbour(made - 1, made);
        }
    }

    fn bound_by_neighbour(&mut self, made: usize, neighbour: usize) {
        let near = self.bounds[neighbour];
        let cost = self.ends[made].cost.abs_diff(self.ends[neighbour].cost);
        let own = &mut self.bounds[made];
        own.lower = own.lower.max(near.lower.saturating_sub(cost));
        own.upper = own.upper.min(near.upper.saturating_add(cost));
    }
}
