//! Random walks away from the goal.

use super::Dice;
use crate::model::{Colour, Move, Movers, Task};
use crate::runtime::{Budget, Limit};
use crate::search::ida::DistanceHeuristic;

/// The search for an outward walk gives up after so many dead ends without a longer one.
const PATIENCE: usize = 30_000;
/// The fewest moves that are taken back at a dead end.
const RETREAT: usize = 2;

pub(super) struct Walk<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
    heuristic: DistanceHeuristic<'a>,
    pub dice: Dice,
    pub position: Vec<Colour>,
    movers: Movers,
    /// The moves from the goal.
    path: Vec<Move>,
    /// The moves that were last listed, each with its *gain*: how much farther it takes its token from
    /// the nearest cell that wants it.
    moves: Vec<(Move, i64)>,
}

impl<'a> Walk<'a> {
    pub fn new(task: Task<'a>, dice: Dice, budget: Budget<'a>) -> Result<Self, Limit> {
        let heuristic = DistanceHeuristic::new(task, budget).map_err(|(limit, _)| limit)?;
        let (position, movers) = (task.goal.to_vec(), Movers::of(task.goal));
        Ok(Self { task, budget, heuristic, dice, position, movers, path: vec![], moves: vec![] })
    }

    pub fn length(&self) -> usize {
        self.path.len()
    }

    pub fn back_to(&mut self, length: usize) {
        while self.path.len() > length
            && let Some(step) = self.path.pop()
        {
            self.movers.play(&mut self.position, step.reversed());
        }
    }

    /// From the goal, looks for `wanted` moves that all gain, and makes as many as it finds. No solution
    /// is shorter than the sum of the gains, so the position is exactly that far away.
    pub fn outwards(&mut self, wanted: u64) -> Result<(), Limit> {
        // The longest walk so far is the first `shared` moves of this one, and then `parted` from its end.
        let (mut shared, mut parted, mut dead_ends) = (0, Vec::new(), 0usize);
        let mut reserved = self.budget.memory.reservation();
        while (self.length() as u64) < wanted && dead_ends < PATIENCE {
            self.list_moves()?;
            self.moves.retain(|&(_, gain)| gain > 0);
            if self.moves.is_empty() {
                // Going back 1, 2, 1, 4, 1, 2, 1, 8... times a few moves gets out of a trap of any depth.
                dead_ends += 1;
                let length = self.length().saturating_sub(RETREAT << dead_ends.trailing_zeros());
                parted.extend(self.path[length.min(shared)..shared].iter().rev());
                shared = shared.min(length);
                self.back_to(length);
                continue;
            }
            reserved.make_room(&mut self.path, 1)?;
            let choice = self.dice.below(self.moves.len());
            self.advance(self.moves[choice].0);
            if self.length() > shared + parted.len() {
                (shared, dead_ends) = (self.length(), 0);
                parted.clear();
            }
        }
        self.back_to(shared);
        parted.into_iter().rev().for_each(|step| self.advance(step));
        Ok(())
    }

    /// Makes `steps` moves, none of which undoes the last unless it must. A move that gains is `bias` times
    /// as likely as one that does not. Returns the length of the walk where it had gained most.
    pub fn wander(&mut self, steps: usize, bias: usize) -> Result<usize, Limit> {
        let (mut gained, mut peak) = (0, (i64::MIN, 0));
        for _ in 0..steps {
            self.list_moves()?;
            let undoing = self.path.last().map(|last| last.reversed()).filter(|_| self.moves.len() > 1);
            self.moves.retain(|&(step, _)| Some(step) != undoing);
            let weight = |gain: i64| if gain > 0 { bias } else { 1 };
            let mut ticket = self.dice.below(self.moves.iter().map(|&(_, gain)| weight(gain)).sum());
            let is_drawn = |&&(_, gain): &&(Move, i64)| {
                ticket.checked_sub(weight(gain)).inspect(|&rest| ticket = rest).is_none()
            };
            let Some(&(step, gain)) = self.moves.iter().find(is_drawn) else { break };
            self.advance(step);
            gained += gain;
            peak = peak.max((gained, self.length()));
        }
        Ok(peak.1)
    }

    fn list_moves(&mut self) -> Result<(), Limit> {
        self.budget.deadline.check()?;
        self.moves.clear();
        for step in self.movers.moves(self.task.graph, &self.position) {
            self.moves.push((step, self.heuristic.farther(self.position[step.from()] as usize, step)?));
        }
        Ok(())
    }

    fn advance(&mut self, step: Move) {
        self.movers.play(&mut self.position, step);
        self.path.push(step);
    }
}
