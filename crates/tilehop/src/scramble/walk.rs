//! Random walks away from the goal.

use crate::model::{Colour, Move, Movers, Task};
use crate::runtime::{Budget, Limit, SeededRng};
use crate::search::heuristics::{CrossingBound, DistanceHeuristic};

/// The search for an outward walk gives up after this many dead ends without a longer walk, which bounds its time.
const MAX_DEAD_ENDS: usize = 30_000;
/// At a dead end at least this many moves are taken back, since the last move may have been forced.
const MIN_BACKTRACK: usize = 2;

pub(super) struct RandomWalk<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
    heuristic: DistanceHeuristic<'a>,
    /// There is one in the multi-tile metric.
    crossings: Option<CrossingBound<'a>>,
    pub rng: SeededRng,
    pub position: Vec<Colour>,
    movers: Movers,
    /// The moves from the goal.
    path: Vec<Move>,
    /// The moves that were last listed, each with its *gain*: how much farther it takes its token from
    /// the nearest cell that wants it, or what a slide adds to the crossings' bound.
    moves: Vec<(Move, i64)>,
}

impl<'a> RandomWalk<'a> {
    pub fn new(task: Task<'a>, rng: SeededRng, budget: Budget<'a>) -> Result<Self, Limit> {
        let heuristic = DistanceHeuristic::new(task, budget)?;
        let position = task.goal.to_vec();
        let movers = Movers::of(task.goal);
        let crossings = task.cost.is_slides().then(|| CrossingBound::new(task));
        Ok(Self { task, budget, heuristic, crossings, rng, position, movers, path: vec![], moves: vec![] })
    }

    pub fn length(&self) -> usize {
        self.path.len()
    }

    pub fn back_to(&mut self, length: usize) {
        while self.path.len() > length
            && let Some(step) = self.path.pop()
        {
            self.play(step.reversed());
        }
    }

    /// From the goal, looks for `wanted` moves that all gain, and makes as many as it finds. No solution
    /// is shorter than the sum of the gains, so the position is exactly that far away.
    pub fn outwards(&mut self, wanted: u64) -> Result<(), Limit> {
        // The longest walk so far is the first `shared` moves of this one, and then `undone` from its end.
        let mut shared = 0;
        let mut undone = Vec::new();
        let mut dead_ends = 0usize;
        let mut reserved = self.budget.memory.reservation();
        while (self.length() as u64) < wanted && dead_ends < MAX_DEAD_ENDS {
            self.list_moves()?;
            self.moves.retain(|&(_, gain)| gain > 0);
            if self.moves.is_empty() {
                // Going back 1, 2, 1, 4, 1, 2, 1, 8... times a few moves backtracks to any depth in the end.
                dead_ends += 1;
                let length = self.length().saturating_sub(MIN_BACKTRACK << dead_ends.trailing_zeros());
                undone.extend(self.path[length.min(shared)..shared].iter().rev());
                shared = shared.min(length);
                self.back_to(length);
                continue;
            }
            reserved.make_room(&mut self.path, 1)?;
            let choice = self.rng.below(self.moves.len());
            self.advance(self.moves[choice].0);
            if self.length() > shared + undone.len() {
                shared = self.length();
                dead_ends = 0;
                undone.clear();
            }
        }
        self.back_to(shared);
        for step in undone.into_iter().rev() {
            self.advance(step);
        }
        Ok(())
    }

    /// Makes `steps` moves, none of which merges with the last unless it must. A move that gains is `bias` times
    /// as likely as one that does not. Returns the length of the walk where it had gained most.
    pub fn step_randomly(&mut self, steps: usize, bias: usize) -> Result<usize, Limit> {
        let mut gained = 0;
        let mut most_gained = i64::MIN;
        let mut peak = 0;
        for _ in 0..steps {
            self.list_moves()?;
            let is_new = |&(next, _): &(Move, i64)| {
                !self.path.last().is_some_and(|&last| self.task.cost.merges(last, next))
            };
            if self.moves.iter().any(is_new) {
                self.moves.retain(is_new);
            }
            let weight = |gain: i64| if gain > 0 { bias } else { 1 };
            let mut draw = self.rng.below(self.moves.iter().map(|&(_, gain)| weight(gain)).sum());
            let is_drawn = |&&(_, gain): &&(Move, i64)| {
                let is_drawn = draw < weight(gain);
                draw = draw.saturating_sub(weight(gain));
                is_drawn
            };
            let Some(&(step, gain)) = self.moves.iter().find(is_drawn) else { break };
            self.advance(step);
            gained += gain;
            if gained >= most_gained {
                most_gained = gained;
                peak = self.length();
            }
        }
        Ok(peak)
    }

    fn list_moves(&mut self) -> Result<(), Limit> {
        self.budget.deadline.check()?;
        self.moves.clear();
        let Some(crossings) = &mut self.crossings else {
            for step in self.movers.moves(self.task.graph, &self.position) {
                self.moves.push((step, self.heuristic.farther(self.position[step.from()] as usize, step)?));
            }
            return Ok(());
        };
        let mut bound = |position: &[Colour]| crossings.by_axis(position).iter().sum::<u64>() as i64;
        let before = bound(&self.position);
        let mut after = self.position.clone();
        for slide in self.task.legal_moves(&self.movers, &self.position) {
            self.budget.deadline.check()?;
            self.task.play(&mut after, slide);
            self.moves.push((slide, bound(&after) - before));
            self.task.play(&mut after, slide.reversed());
        }
        Ok(())
    }

    fn advance(&mut self, step: Move) {
        self.play(step);
        self.path.push(step);
    }

    fn play(&mut self, whole: Move) {
        for step in self.task.steps_of(whole) {
            self.movers.play(&mut self.position, step);
        }
    }
}
