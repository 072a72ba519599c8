//! How many nodes each layer of a beam may take, if the solution is to be ready in time.

use std::time::Duration;

use crate::runtime::{Deadline, Stopwatch};

/// The effort of scoring one move, with its share of the rest of the search.
pub const NODE_EFFORT: f64 = 55.0;
/// That estimate counts as much as this many timed nodes, so that the first few layers do not set the width.
const PRIOR_NODES: f64 = 1e5;
/// At least this share of the expected moves is assumed to remain, so that a long solution still has time to end.
const MIN_SHARE_LEFT: f64 = 0.1;

pub struct NodeQuota<'a> {
    deadline: &'a Deadline,
    started: Stopwatch,
    nodes_per_move: f64,
    /// The expected length of the solution, and the time to leave before the deadline for whatever follows.
    expected: f64,
    margin: Duration,
    pub nodes: u64,
}

impl<'a> NodeQuota<'a> {
    /// Spreads `effort` evenly over the `expected` moves.
    pub fn new(deadline: &'a Deadline, effort: f64, expected: f64, margin: Duration) -> Self {
        let nodes_per_move = effort / NODE_EFFORT / expected;
        Self { deadline, started: Stopwatch::start(), nodes_per_move, expected, margin, nodes: 0 }
    }

    /// Forgets the time so far, which says nothing about the speed of a beam.
    pub fn restart(&mut self) {
        self.started = Stopwatch::start();
    }

    /// Returns the nodes that the next layer may take, after so many `moves` of the solution.
    pub fn layer(&self, moves: usize) -> f64 {
        let Some(left) = self.deadline.remaining() else { return self.nodes_per_move };
        let node_time = (self.started.elapsed().as_nanos() as f64 + PRIOR_NODES * NODE_EFFORT)
            / (self.nodes as f64 + PRIOR_NODES);
        let moves_left = (self.expected - moves as f64).max(MIN_SHARE_LEFT * self.expected);
        self.nodes_per_move.min(left.saturating_sub(self.margin).as_nanos() as f64 / node_time / moves_left)
    }

    pub fn is_late(&self) -> bool {
        self.deadline.remaining().is_some_and(|left| left <= self.margin)
    }
}
