//! How wide a beam may be, if its solution is to be ready in time.

use std::time::Duration;

use crate::runtime::{Deadline, Stopwatch};

/// About what scoring one move costs, with its share of all else, in nanoseconds.
pub(super) const NODE_COST: f64 = 55.0;
/// The speed is taken to be as estimated until about this many nodes have shown otherwise.
const PRIOR_NODES: f64 = 1e5;
/// The end is never counted on to be nearer than this share of the solution.
const LEAST_LEFT: f64 = 0.1;

pub(super) struct Pace<'a> {
    deadline: &'a Deadline,
    started: Stopwatch,
    nodes_a_move: f64,
    /// The length that the solution should have, and the time to leave for whatever follows.
    expected: f64,
    spared: Duration,
    pub nodes: u64,
}

impl<'a> Pace<'a> {
    /// `effort` is in nanoseconds.
    pub fn new(deadline: &'a Deadline, effort: f64, expected: f64, spared: Duration) -> Self {
        let nodes_a_move = effort / NODE_COST / expected;
        Self { deadline, started: Stopwatch::start(), nodes_a_move, expected, spared, nodes: 0 }
    }

    /// Forgets the time so far, which says nothing about the speed of a beam.
    pub fn restart(&mut self) {
        self.started = Stopwatch::start();
    }

    /// The nodes that the next layer may take, after so many `moves` of the solution.
    pub fn layer(&self, moves: usize) -> f64 {
        let Some(left) = self.deadline.remaining() else { return self.nodes_a_move };
        let cost = (self.started.elapsed().as_nanos() as f64 + PRIOR_NODES * NODE_COST)
            / (self.nodes as f64 + PRIOR_NODES);
        let moves_left = (self.expected - moves as f64).max(LEAST_LEFT * self.expected);
        self.nodes_a_move.min(left.saturating_sub(self.spared).as_nanos() as f64 / cost / moves_left)
    }

    pub fn is_late(&self) -> bool {
        self.deadline.remaining().is_some_and(|left| left <= self.spared)
    }
}
