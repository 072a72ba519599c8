//! Keeps the best solution of one task, and spends rounds of growing effort on a shorter one.

use std::time::Duration;

use super::construct::construct;
use super::finish::finish;
use super::pace::NODE_COST;
use super::play::{End, Moves, Play};
use super::race::{Race, scattered};
use super::score::Weights;
use super::windows::{Pass, splice};
use crate::feasibility;
use crate::model::{Colour, Move, Task};
use crate::runtime::{Budget, Deadline, Limit, Stopwatch};

/// The first round's nodes for each move of its solution.
const FIRST_NODES_A_MOVE: f64 = 24.0;
/// A round of whole solutions, and one of windows, takes this many times the effort so far.
const FRESH_GROWTH: f64 = 3.0;
const WINDOWS_GROWTH: f64 = 0.5;
/// Whole solutions leave this share of the time for windows, and windows spend this share of their
/// effort on the exact finish.
const WINDOWS_SHARE: f32 = 0.15;
const FINISH_SHARE: f64 = 0.02;
/// The moves in the windows of each pass.
const WINDOW_LENGTHS: [usize; 3] = [60, 120, 240];

#[derive(Default)]
pub(crate) struct Improver {
    best: Option<Moves>,
    /// The time that the first solution took, or why there is none. `None` until it is tried.
    first: Option<Result<Duration, End>>,
    /// The goal, with its open cells filled.
    goal: Vec<Colour>,
    pub rounds: u32,
    /// The effort of the last round of whole solutions.
    last_fresh: f64,
    /// The estimated nanoseconds that the rounds have taken.
    pub spent: f64,
}

impl Improver {
    pub fn best(&self) -> Option<&[Move]> {
        self.best.as_ref().map(|best| &best.list[..])
    }

    pub fn take_best(&mut self) -> Option<Vec<Move>> {
        self.best.take().map(|best| best.list)
    }

    /// The limit that the first solution would have passed, other than that of time.
    pub fn obstacle(&self) -> Option<Limit> {
        match self.first {
            Some(Err(End::Limit(limit))) => Some(limit),
            _ => None,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.first.is_some()
    }

    /// Constructs the first solution of a solvable, connected task, unless that has been tried.
    pub fn begin(&mut self, task: Task, lower_bound: u64, budget: Budget) {
        if self.has_begun() {
            return;
        }
        let (started, play) = (Stopwatch::start(), Play::new(task, budget));
        let constructed = if lower_bound > play.most_moves as u64 {
            Err(End::Limit(Limit::Length))
        } else if let Some(goal) = feasibility::filled_goal(task, budget.deadline) {
            self.goal = goal;
            construct(play, &self.goal, &mut |_| Ok(()))
        } else {
            return;
        };
        match constructed {
            Ok(moves) => {
                self.best =
                    self.best.take().filter(|best| best.list.len() < moves.list.len()).or(Some(moves));
                self.first = Some(Ok(started.elapsed()));
            }
            Err(End::Limit(Limit::Time | Limit::Cancelled)) => {}
            Err(end) => {
                debug_assert_ne!(end, End::Stuck);
                self.first = Some(Err(end));
            }
        }
    }

    /// Goes on from a solution that an earlier run found, with the effort and the rounds that it had spent.
    pub fn adopt(&mut self, moves: Vec<Move>, (spent, rounds): (f64, u32), budget: Budget) {
        if self.best().is_none_or(|best| moves.len() < best.len()) {
            self.best = Some(Moves::of(moves, budget));
        }
        (self.spent, self.rounds) = (spent.max(self.spent), rounds.max(self.rounds));
    }

    /// Whether a round could achieve anything before the time is up.
    pub fn has_time(&self, deadline: &Deadline) -> bool {
        self.has_time_for(0.5, deadline)
    }

    fn has_time_for(&self, constructions: f32, deadline: &Deadline) -> bool {
        matches!(self.first, Some(Ok(first)) if deadline.remaining().is_none_or(|left| left > first.mul_f32(constructions)))
    }

    /// About what the next round will take, in nanoseconds.
    pub fn next_effort(&self, lower_bound: u64) -> f64 {
        let growth = if self.rounds.is_multiple_of(2) { FRESH_GROWTH } else { WINDOWS_GROWTH };
        (growth * self.spent).max(FIRST_NODES_A_MOVE * NODE_COST * self.expected_length(lower_bound))
    }

    /// Beams do far better than construction, so its length says little about theirs.
    fn expected_length(&self, lower_bound: u64) -> f64 {
        let best = self.best().map_or(1, <[Move]>::len) as f64;
        if self.rounds == 0 { best.min(3.0 * lower_bound as f64 + 20.0) } else { best }
    }

    /// One round: whole solutions and windows in turn. If it `has_the_rest` of the time and that
    /// is too little for two more rounds, it makes the most of this one. Returns its nodes.
    pub fn improve(
        &mut self,
        task: Task,
        lower_bound: u64,
        has_the_rest: bool,
        weights: &Weights,
        budget: Budget,
    ) -> u64 {
        let left = budget.effort_left().unwrap_or(f64::INFINITY);
        let mut effort = self.next_effort(lower_bound);
        // A narrower beam than the last would hardly do better.
        let is_fresh = self.rounds.is_multiple_of(2)
            && self.has_time_for(4.0, budget.deadline)
            && left > self.last_fresh / 2.0;
        let nodes = if is_fresh {
            effort = if has_the_rest && 8.0 * effort > left { left } else { effort };
            self.last_fresh = effort;
            self.solve_afresh(task, self.expected_length(lower_bound), effort, weights, budget)
        } else {
            effort = effort.min(left / 2.0);
            self.shorten(task, effort, weights, budget)
        };
        self.rounds += 1;
        self.spent += effort;
        nodes
    }

    fn solve_afresh(
        &mut self,
        task: Task,
        expected: f64,
        effort: f64,
        weights: &Weights,
        budget: Budget,
    ) -> u64 {
        let (Some(best), Some(Ok(first))) = (self.best(), self.first) else { return 0 };
        let spared = 2 * first
            + budget.deadline.remaining().map_or(Duration::ZERO, |left| left.mul_f32(WINDOWS_SHARE));
        let race = Race { task, goal: &self.goal, best, round: self.rounds / 2, effort, expected, spared };
        let (shorter, nodes) = race.run(weights, budget);
        self.best = shorter.or(self.best.take());
        nodes
    }

    /// The exact finish, then passes of windows of a few lengths.
    fn shorten(&mut self, task: Task, effort: f64, weights: &Weights, budget: Budget) -> u64 {
        let (Some(Moves { list: moves, .. }), Some(Ok(first))) = (&mut self.best, self.first) else {
            return 0;
        };
        let (shortcut, mut nodes) = finish(task, moves, (FINISH_SHARE * effort / NODE_COST) as u64, budget);
        splice(moves, shortcut);
        for (length, pass) in WINDOW_LENGTHS.into_iter().zip(3 * self.rounds..) {
            let length = length.min(moves.len() * 3 / 4 + 1);
            let lengths = (1 + (scattered(pass) * length as f64) as usize, length);
            let pass = Pass { lengths, effort: effort / 3.0 / moves.len().max(1) as f64, spared: first / 2 };
            let (shortcuts, spent) = pass.run(task, moves, weights, budget);
            splice(moves, shortcuts);
            nodes += spent;
        }
        nodes
    }
}
