//! The textbook methods side by side on one puzzle, and the layers that BFS goes through.

use tilehop_base::phrase;

use super::batch::Batch;
use super::core::{SolverCore, textbook_refusal};
use super::counter::SolvedCounter;
use super::options::Method;
use crate::census::{self, CensusRequest};
use crate::error::Error;
use crate::model::Puzzle;
use crate::outcome::Outcome;
use crate::runtime::{Deadline, Limit};
use crate::search::textbook::Heuristic;

/// How the textbook methods fare on a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// What the solver's own methods find.
    pub outcome: Outcome,
    /// How many positions lie at each depth from the start, up to that of the goal. If there is no solution they
    /// go as far as moves lead, and if none is proven shortest, up to the lower bound.
    pub layers: Vec<u64>,
    /// What cut the layers short.
    pub layers_limit: Option<Limit>,
    /// The value at the start of each heuristic that suits the board, and could be had within the limits.
    pub estimates: Vec<(Heuristic, u64)>,
    /// Each method, with each of the heuristics that suit the board if it takes one.
    pub methods: Vec<Trial>,
}

/// One textbook method's run, within its share of the time.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The method.
    pub method: Method,
    /// Its heuristic, if it takes one.
    pub heuristic: Option<Heuristic>,
    /// What it found, with its counts.
    pub outcome: Outcome,
}

pub(super) fn estimate(
    core: &SolverCore,
    heuristic: Heuristic,
    puzzle: &Puzzle,
    deadline: &Deadline,
) -> Result<u64, Error> {
    heuristic.check(puzzle)?;
    Ok(heuristic.at_start(puzzle.task(), core.budget(deadline))?)
}

/// Each job gets an equal share of the time that is left. The quickest go first, so that the others gain what they leave.
pub(super) fn explain(core: &SolverCore, puzzle: &Puzzle) -> Result<Explanation, Error> {
    if puzzle.has_cost() {
        return Err(textbook_refusal(phrase!("explain", "讲解")));
    }
    let deadline = core.deadline();
    let mut heuristics = vec![Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
    heuristics.retain(|heuristic| heuristic.check(puzzle).is_ok());
    let guided = |method| heuristics.iter().map(move |&heuristic| (method, Some(heuristic)));
    let blind = [(Method::Bfs, None), (Method::Bidirectional, None)];
    let choices: Vec<_> =
        blind.into_iter().chain(guided(Method::AStar)).chain(guided(Method::IdaStar)).collect();
    let counter = SolvedCounter::new(&core.listener, choices.len() + 2);
    let share = || deadline.share(1.0 / counter.left() as f64);
    let solve = |method: Method, heuristic: Option<Heuristic>| {
        let own = SolverCore {
            method,
            heuristic: heuristic.unwrap_or_default(),
            listener: counter.listener(),
            ..core.clone()
        };
        Batch::new(&own, false).solve_before(puzzle, &share()).inspect(|_| counter.add(1))
    };

    let value = |&heuristic: &Heuristic| Some((heuristic, estimate(core, heuristic, puzzle, &share()).ok()?));
    let estimates = heuristics.iter().filter_map(value).collect();
    let outcome = solve(Method::Auto, None)?;
    let (layers, layers_limit) = layers(core, puzzle, outcome.answer.lower_bound(), &share())?;
    counter.add(1);
    let mut order: Vec<usize> = (0..choices.len()).collect();
    let strength = |(_, heuristic): (Method, Option<Heuristic>)| heuristic.map(|heuristic| heuristic as u8);
    order.sort_by_key(|&at| std::cmp::Reverse((strength(choices[at]), at)));
    let trial = |at: usize| {
        let (method, heuristic) = choices[at];
        Ok((at, Trial { method, heuristic, outcome: solve(method, heuristic)? }))
    };
    let trials: std::collections::BTreeMap<usize, Trial> =
        order.into_iter().map(trial).collect::<Result<_, Error>>()?;
    Ok(Explanation { outcome, layers, layers_limit, estimates, methods: trials.into_values().collect() })
}

/// Moves can be undone, so the layers from the start are those of a census that has the start as its goal.
fn layers(
    core: &SolverCore,
    puzzle: &Puzzle,
    depth: Option<u64>,
    deadline: &Deadline,
) -> Result<(Vec<u64>, Option<Limit>), Error> {
    let around = Puzzle::new(puzzle.board().clone(), puzzle.start().clone(), puzzle.start().clone());
    let around = around.map_err(|error| Error::Internal(error.to_string()))?;
    let max_depth = Some(depth.unwrap_or(u32::MAX.into()));
    let request =
        CensusRequest { max_depth, keep: 1, keeps_every_layer: false, is_plain: false, progress: &|_, _| () };
    let _permit = core.resources.threads.permit();
    match census::take(around.task(), &request, core.budget(deadline)) {
        // Separate parts of a board can multiply to more positions than a count holds.
        Err(Error::Refused(_)) => Ok((vec![1], Some(Limit::Memory))),
        counted => counted.map(|layers| (layers.counts, layers.limit)),
    }
}
