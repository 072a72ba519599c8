//! Fits the weights of the score, by self-play on random puzzles.
//!
//! A narrow beam solves a puzzle. In each layer one position led to the solution, and a few of the
//! others are drawn as its rivals. The weights move so as to make the winner the likeliest of them,
//! by a softmax of the scores. Better weights make better beams, which teach better weights.

use std::sync::Mutex;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use super::beam::{Aim, Beam};
use super::construct::construct;
use super::homes::Homes;
use super::pace::{NODE_COST, Pace};
use super::patch::{BLANK, Patch};
use super::play::Play;
use super::score::{Terrain, UNIT, Weights};
use crate::feasibility::{filled_goal, verdict};
use crate::model::{Board, Content, Position, Puzzle};
use crate::runtime::{Budget, Deadline, MemoryBudget, ThreadBudget, lock};

const PUZZLES_A_STEP: u64 = 24;
const NODES_A_LAYER: f64 = 1000.0;
const RIVALS: usize = 5;
/// Neighbouring layers teach much the same, so only one in this many is used.
const LAYERS_A_LESSON: usize = 5;
/// AdaGrad's rate at the first step, and the squared gradient with which each weight starts.
const RATE: f32 = 0.1;
const INERTIA: f32 = 2000.0;

/// What solving some puzzles taught.
struct Lessons {
    gradient: Vec<f32>,
    /// The moves and the tokens' distances of those that were solved, and how many were not.
    moves: usize,
    distance: u32,
    failures: usize,
}

/// The contents of `weights.bin` after so many `steps`. They do not depend on the threads. Now and
/// then `report` hears the step, the moves for each unit of distance, and the share of failures.
pub fn fit_weights(steps: u64, mut report: impl FnMut(u64, f64, f64)) -> Vec<u8> {
    let (deadline, threads, memory) =
        (Deadline::never(), ThreadBudget::new(ThreadBudget::cores()), MemoryBudget::new(u64::MAX));
    let (budget, _permit) =
        (Budget { deadline: &deadline, threads: &threads, memory: &memory }, threads.permit());
    let (mut weights, mut squares) = (Weights::guessed(), vec![INERTIA; Weights::COUNT]);
    let (mut moves, mut distance, mut failures, period) = (0, 0, 0, (steps / 10).max(1));
    for step in 0..steps {
        let (current, all) = (Weights::rounded(&weights), Mutex::new(Vec::new()));
        let _ = threads.for_each(step * PUZZLES_A_STEP..(step + 1) * PUZZLES_A_STEP, |seed| {
            let lessons = learn(&mut Random::seed_from_u64(seed), &current, budget);
            lock(&all).push((seed, lessons));
            Ok::<(), ()>(())
        });
        let mut all = std::mem::take(&mut *lock(&all));
        all.sort_by_key(|&(seed, _)| seed);
        let rate = RATE * (1.0 - step as f32 / steps as f32).max(0.05);
        for (at, (weight, square)) in weights.iter_mut().zip(&mut squares).enumerate() {
            let gradient: f32 = all.iter().map(|(_, lessons)| lessons.gradient[at]).sum();
            *square += gradient * gradient;
            *weight -= rate * gradient / square.sqrt();
        }
        for (_, lessons) in &all {
            (moves, distance, failures) =
                (moves + lessons.moves, distance + lessons.distance, failures + lessons.failures);
        }
        if (step + 1) % period == 0 {
            report(
                step + 1,
                moves as f64 / f64::from(distance),
                failures as f64 / (period * PUZZLES_A_STEP) as f64,
            );
            (moves, distance, failures) = (0, 0, 0);
        }
    }
    Weights::rounded(&weights).bytes()
}

fn learn(random: &mut Random, weights: &Weights, budget: Budget) -> Lessons {
    let mut lessons = Lessons { gradient: vec![0.0; Weights::COUNT], moves: 0, distance: 0, failures: 1 };
    let puzzle = std::iter::repeat_with(|| puzzle(random)).flatten().next();
    puzzle.and_then(|puzzle| study(&puzzle, random, weights, budget, &mut lessons));
    lessons
}

fn study(
    puzzle: &Puzzle,
    random: &mut Random,
    weights: &Weights,
    budget: Budget,
    lessons: &mut Lessons,
) -> Option<()> {
    let task = puzzle.task();
    let first =
        construct(Play::new(task, budget), &filled_goal(task, budget.deadline)?, &mut |_| Ok(())).ok()?;
    let (mut homes, terrain) =
        (Homes::after(task, first.list.iter().copied()), Terrain::new(task, weights, 1.0, budget).ok()??);
    let (play, cells): (_, Vec<usize>) = (Play::new(task, budget), (0..task.cells()).collect());
    homes.settle(&play, &cells, &terrain);
    let (patch, mut layers) = (&Patch::new(&play, &homes, cells), Vec::new());
    let mut witness = |size: usize, position: &dyn Fn(usize) -> Vec<u8>, drift: &[f32]| {
        let is_used = size > 10 * RIVALS && random.random_range(0..LAYERS_A_LESSON) == 0;
        let rivals = (0..if is_used { RIVALS } else { 0 }).map(|_| position(random.random_range(0..size)));
        layers.push((rivals.collect::<Vec<_>>(), drift.to_vec()));
    };
    let (aim, pace) = (
        Aim { before: 0, most_moves: first.list.len(), patience: 60, price: Some(0.0) },
        &mut Pace::new(budget.deadline, NODES_A_LAYER * NODE_COST, 1.0, Duration::ZERO),
    );
    let way = Beam { patch, terrain: &terrain, aim, pace, budget, witness: Some(&mut witness) }
        .search()
        .ok()
        .filter(|way| way.is_solution)?;
    let distance =
        |(cell, home): (usize, &Option<u16>)| home.map_or(0, |home| terrain.distance(cell, home.into()));
    (lessons.moves, lessons.distance, lessons.failures) =
        (way.moves.len(), homes.of.iter().enumerate().map(distance).sum(), 0);

    let mut winner = patch.start.clone();
    for (&(from, to), (rivals, drift)) in way.moves.iter().zip(&layers) {
        winner.swap(from.into(), to.into());
        if rivals.is_empty() {
            continue;
        }
        let terms = |position: &Vec<u8>| {
            let blanks = position.iter().zip(drift).filter(|&(&token, _)| token == BLANK);
            [terrain.terms(patch, position), blanks.map(|(_, &drift)| terrain.drift_term(drift)).collect()]
                .concat()
        };
        let terms: Vec<_> = [&winner].into_iter().chain(rivals).map(terms).collect();
        let scores: Vec<f32> = terms.iter().map(|terms| weights.sum(terms.iter().copied()) / UNIT).collect();
        let lowest = scores.iter().copied().fold(f32::INFINITY, f32::min);
        let total: f32 = scores.iter().map(|score| (lowest - score).exp()).sum();
        for (at, (terms, score)) in terms.iter().zip(&scores).enumerate() {
            let error = f32::from(at == 0) - (lowest - score).exp() / total;
            terms.iter().for_each(|&(weight, factor)| lessons.gradient[weight] += error * factor);
        }
    }
    Some(())
}

/// Mostly rectangles with one blank and distinct tokens, shuffled wholly or by a random walk.
/// `None` if it is of no use.
fn puzzle(random: &mut Random) -> Option<Puzzle> {
    let (rows, columns) = (random.random_range(4..=8), random.random_range(5..=8));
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
    goal.iter_mut()
        .filter(|content| content.label().is_some() && random.random_bool(wall_share))
        .for_each(|content| *content = Content::Wall);
    let mut start = goal.clone();
    let open: Vec<usize> = (0..cells).filter(|&cell| goal[cell] != Content::Wall).collect();
    if random.random_bool(0.6) {
        (1..open.len()).for_each(|at| start.swap(open[at], open[random.random_range(0..=at)]));
    } else {
        let (edges, mut blank): (Vec<_>, _) =
            (board.edges().collect(), start.iter().position(|content| *content == Content::Blank)?);
        for _ in 0..random.random_range(5 * cells..100 * cells) {
            let steps: Vec<_> = edges
                .iter()
                .filter(|&&(a, b)| (a == blank || b == blank) && goal[a ^ b ^ blank] != Content::Wall)
                .collect();
            let &&(a, b) = steps.get(random.random_range(0..steps.len().max(1)))?;
            start.swap(a, b);
            blank ^= a ^ b;
        }
    }
    if random.random_bool(0.05) {
        let first = random.random_range(1..cells / 2);
        goal.iter_mut()
            .take(cells - first)
            .filter(|content| **content != Content::Wall)
            .for_each(|content| *content = Content::Any);
    }
    let puzzle = Puzzle::new(board, Position::new(start), Position::new(goal)).ok()?;
    (puzzle.task().graph.is_connected() && verdict(&puzzle, &Deadline::never())?.is_ok()).then_some(puzzle)
}
