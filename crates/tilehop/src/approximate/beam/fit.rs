//! Fits the weights of the score, by self-play on random puzzles.
//!
//! A narrow beam solves a puzzle. In each layer one position led to the solution: the *positive* example. A few
//! of the others are drawn as *negative* ones. Gradient descent makes the positive the likeliest under a softmax
//! of the scores. Better weights give better solutions, which in turn give better examples.
//!
//! The numbers in this file are those with which `weights.bin` was fitted. Other choices might do as well.

use std::sync::Mutex;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use super::move_tree::BeamStep;
use super::quota::{NODE_EFFORT, NodeQuota};
use super::score::{DRIFT_WEIGHT, GRID_WEIGHTS, ScoreWeights, Scorer, UNIT, WEIGHT_COUNT};
use super::search::{Beam, BeamLimits};
use super::stages::MAX_STAGE_STALL;
use super::subtask::NO_TOKEN;
use super::targets::Targets;
use crate::approximate::construct::construct;
use crate::approximate::state::SolveState;
use crate::feasibility::{filled_goal, verdict};
use crate::model::{Board, Content, Position, Puzzle, legal_moves};
use crate::runtime::{Budget, Deadline, MemoryBudget, ThreadBudget, lock};

/// A step of descent averages over this many puzzles, so that it sees several kinds of board.
const PUZZLES_PER_STEP: u64 = 24;
/// The beam is narrow, so that a step is quick and the score decides the result.
const NODES_PER_LAYER: f64 = 1000.0;
/// A sampled layer gives this many negatives. It must be far larger, so that few of them equal the positive.
const NEGATIVES: usize = 5;
const MIN_TRAINING_LAYER: usize = 10 * NEGATIVES;
/// Neighbouring layers are much alike, so only one in this many is sampled.
const LAYERS_PER_SAMPLE: usize = 3;
/// AdaGrad's rate falls linearly from the first of these, to the second as a share of it.
const LEARNING_RATE: f32 = 0.1;
const MIN_RATE_SHARE: f32 = 0.05;
/// Each weight's sum of squared gradients starts here, which keeps the first steps of a rare term small.
const INITIAL_SQUARES: f32 = 2000.0;
/// A guess at the first weights for distances, which is good enough to solve some puzzles. Pairs start at 0.
const INITIAL_WEIGHTS: [f32; 4] = [0.8, 0.3, 0.7, 1.0];
/// Progress is reported this many times.
const FIT_REPORTS: u64 = 10;

/// What one solved puzzle contributes.
struct Episode {
    gradient: Vec<f32>,
    /// The length of the solution, and the sum of the tokens' distances at its start.
    moves: usize,
    distance: f64,
}

/// Returns the contents of `weights.bin` after so many `steps`. They do not depend on the threads. Now and then
/// `report` is called with the step, the moves for each unit of distance, and the share of failures.
pub fn fit_weights(steps: u64, mut report: impl FnMut(u64, f64, f64)) -> Vec<u8> {
    let deadline = Deadline::never();
    let threads = ThreadBudget::new(ThreadBudget::cores());
    let budget = Budget { deadline: &deadline, threads: &threads, memory: &MemoryBudget::new(u64::MAX) };
    let _permit = threads.permit();
    let mut weights = vec![0.0; WEIGHT_COUNT];
    let mut squares = vec![INITIAL_SQUARES; WEIGHT_COUNT];
    for first in [0, GRID_WEIGHTS] {
        weights[first..][..INITIAL_WEIGHTS.len()].copy_from_slice(&INITIAL_WEIGHTS);
        weights[first + DRIFT_WEIGHT] = 1.0;
    }
    let mut moves = 0;
    let mut distance = 0.0;
    let mut failures = 0;
    let period = (steps / FIT_REPORTS).max(1);
    for step in 0..steps {
        let current = ScoreWeights::new(rounded(&weights).collect());
        let all = Mutex::new(Vec::new());
        let _ = threads.for_each(step * PUZZLES_PER_STEP..(step + 1) * PUZZLES_PER_STEP, |seed| {
            let episode = episode(&mut Random::seed_from_u64(seed), &current, budget);
            lock(&all).extend(episode.map(|episode| (seed, episode)));
            Ok::<(), ()>(())
        });
        let mut all = std::mem::take(&mut *lock(&all));
        all.sort_by_key(|&(seed, _)| seed);
        let rate = LEARNING_RATE * (1.0 - step as f32 / steps as f32).max(MIN_RATE_SHARE);
        for (at, (weight, square)) in weights.iter_mut().zip(&mut squares).enumerate() {
            let gradient: f32 = all.iter().map(|(_, episode)| episode.gradient[at]).sum();
            *square += gradient * gradient;
            *weight -= rate * gradient / square.sqrt();
        }
        failures += PUZZLES_PER_STEP - all.len() as u64;
        for (_, episode) in &all {
            moves += episode.moves;
            distance += episode.distance;
        }
        if (step + 1) % period == 0 {
            report(step + 1, moves as f64 / distance, failures as f64 / (period * PUZZLES_PER_STEP) as f64);
            moves = 0;
            distance = 0.0;
            failures = 0;
        }
    }
    rounded(&weights).flat_map(i16::to_le_bytes).collect()
}

fn rounded(weights: &[f32]) -> impl Iterator<Item = i16> {
    weights.iter().map(|weight| (weight * UNIT).round() as i16)
}

/// Solves a random puzzle, and computes the gradient of the loss. Returns `None` if the search fails.
fn episode(random: &mut Random, weights: &ScoreWeights, budget: Budget) -> Option<Episode> {
    let puzzle = std::iter::repeat_with(|| puzzle(random)).flatten().next()?;
    let task = puzzle.task();
    let goal = filled_goal(task, budget.deadline)?;
    let first = construct(SolveState::new(task, budget), &goal, &mut |_| Ok(())).ok()?;
    let mut targets = Targets::after(task, first.list.iter().copied());
    let scorer = &Scorer::new(task, weights, 1.0, budget).ok()??;
    let subtask = &targets.whole_task(task, scorer, budget);
    let mut layers = Vec::new();
    let mut observer = |size: usize, position: &dyn Fn(usize) -> Vec<u8>, drift: &[f32]| {
        let is_used = size > MIN_TRAINING_LAYER && random.random_range(0..LAYERS_PER_SAMPLE) == 0;
        let negatives =
            (0..if is_used { NEGATIVES } else { 0 }).map(|_| position(random.random_range(0..size)));
        layers.push((negatives.collect::<Vec<_>>(), drift.to_vec()));
    };
    let max_moves = first.list.len();
    let limits = BeamLimits { before: 0, max_moves, max_stall: MAX_STAGE_STALL, min_gain: Some(0.0) };
    let quota = &mut NodeQuota::new(budget.deadline, NODES_PER_LAYER * NODE_EFFORT, 1.0, Duration::ZERO);
    let path =
        Beam { subtask, scorer, tables: None, limits, quota, budget, observer: Some(&mut observer) }.search();
    let path = path.ok().filter(|path| path.is_solution)?;

    let mut gradient = vec![0.0; WEIGHT_COUNT];
    let mut positive = subtask.start.clone();
    for (&BeamStep { from, to }, (negatives, drift)) in path.moves.iter().zip(&layers) {
        positive.swap(from.into(), to.into());
        if negatives.is_empty() {
            continue;
        }
        let terms = |position: &Vec<u8>| {
            let blanks = position.iter().zip(drift).filter(|&(&token, _)| token == NO_TOKEN);
            [scorer.terms(subtask, position), blanks.map(|(_, &drift)| scorer.drift_term(drift)).collect()]
                .concat()
        };
        let terms: Vec<_> = [&positive].into_iter().chain(negatives).map(terms).collect();
        let scores: Vec<f32> = terms.iter().map(|terms| weights.sum(terms.iter().copied()) / UNIT).collect();
        let lowest = scores.iter().copied().fold(f32::INFINITY, f32::min);
        let total: f32 = scores.iter().map(|score| (lowest - score).exp()).sum();
        for (at, (terms, score)) in terms.iter().zip(&scores).enumerate() {
            let error = f32::from(at == 0) - (lowest - score).exp() / total;
            for &(weight, factor) in terms.iter() {
                gradient[weight] += error * factor;
            }
        }
    }
    let distance = scorer.total_distance(0..task.cells(), &subtask.targets) as f64;
    Some(Episode { gradient, moves: path.moves.len(), distance })
}

/// Makes a training puzzle, or returns `None` if it is disconnected or unsolvable. Most are rectangles with one
/// blank and distinct tokens. The probabilities only serve to include some of every other kind that is scored.
fn puzzle(random: &mut Random) -> Option<Puzzle> {
    let rows = random.random_range(4..=8);
    let columns = random.random_range(5..=8);
    let (board, wall_share) = match random.random_range(0..16) {
        0 => (Board::torus(rows.min(6), columns.min(6)), 0.0),
        1 => (Board::knight(rows.min(5), columns.min(6)), 0.0),
        2 => (Board::ring(rows + 2 * columns, random.random_range(2..=3)), 0.0),
        3 | 4 => (Board::grid(rows.min(6), columns.min(6)), 0.1),
        5 => (Board::grid(random.random_range(2..=3), columns + 2), 0.0),
        6 | 7 => (Board::grid(rows + 4, columns + 4), 0.0),
        _ => (Board::grid(rows, columns), 0.0),
    };
    let board = board.ok()?;
    let cells = board.cells();
    let mut goal = Position::from_numbers(&(0..cells as u32).collect::<Vec<_>>()).cells().to_vec();
    for _ in 0..if random.random_bool(0.1) { random.random_range(1..5) } else { 0 } {
        goal[random.random_range(1..cells)] = Content::Blank;
    }
    if random.random_bool(0.4) {
        goal.swap(0, random.random_range(0..cells));
    }
    for content in
        goal.iter_mut().filter(|content| content.label().is_some() && random.random_bool(wall_share))
    {
        *content = Content::Wall;
    }
    let mut start = goal.clone();
    let free: Vec<usize> = (0..cells).filter(|&cell| goal[cell] != Content::Wall).collect();
    if random.random_bool(0.6) {
        for at in 1..free.len() {
            start.swap(free[at], free[random.random_range(0..=at)]);
        }
    } else {
        let mut blank = start.iter().position(|content| *content == Content::Blank)?;
        for _ in 0..random.random_range(5 * cells..100 * cells) {
            // One blank does all the moving. It swaps with other blanks as with tokens, and never with a wall.
            let is_fixed = |cell: usize| cell == blank || goal[cell] == Content::Wall;
            let steps: Vec<_> = legal_moves(board.graph(), [blank], is_fixed).collect();
            let step = steps.get(random.random_range(0..steps.len().max(1)))?;
            start.swap(step.from(), step.to());
            blank = step.from();
        }
    }
    if random.random_bool(0.05) {
        let first = random.random_range(1..cells / 2);
        for content in goal.iter_mut().take(cells - first).filter(|content| **content != Content::Wall) {
            *content = Content::Any;
        }
    }
    let puzzle = Puzzle::new(board, Position::new(start), Position::new(goal)).ok()?;
    (puzzle.task().graph.is_connected() && verdict(&puzzle, &Deadline::never())?.is_ok()).then_some(puzzle)
}
