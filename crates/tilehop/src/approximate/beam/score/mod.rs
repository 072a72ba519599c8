//! The beam's heuristic: a sum of fitted weights, in which lower is better. It is not a lower bound.
//!
//! Each token adds a term that grows faster than its distance from its target, so that no token is left behind,
//! and faster still if its target is far from the blank's. Each pair of neighbours adds a term for whether they
//! are in each other's way or can travel together.

mod drift;
mod graph;
mod grid;
mod incremental;
mod pairs;
mod penalties;
mod tabled;
mod weights;

pub use self::drift::drift;
use self::graph::GraphScorer;
use self::grid::GridScorer;
pub use self::incremental::{MoveDelta, Score};
use self::penalties::GoalInfo;
pub use self::tabled::{ScoredSum, TabledScore};
pub use self::weights::*;
use crate::model::Task;
use crate::runtime::{Budget, Limit};

/// What two neighbours add to a [cohesive](Scorer::cohesive) score, for each step by which their targets are not neighbours.
const COHESION: i16 = 256;

/// The tables from which the [`Score`] of any subtask of one task is made.
pub enum Scorer<'a> {
    Grid(GridScorer<'a>),
    Graph(GraphScorer<'a>),
}

impl<'a> Scorer<'a> {
    /// Returns `None` if the board is too large to keep all its distances. For `emphasis` see [`GoalInfo::new`].
    pub fn new(
        task: Task<'a>,
        weights: &'a ScoreWeights,
        emphasis: f32,
        budget: Budget,
    ) -> Result<Option<Self>, Limit> {
        let goal = GoalInfo::new(task, emphasis);
        Ok(match task.graph.as_grid() {
            Some((_, columns)) => Some(Self::Grid(GridScorer::new(task.graph, columns, goal, weights))),
            None => GraphScorer::new(task.graph, goal, weights, 0, budget)?.map(Self::Graph),
        })
    }

    /// A score that keeps tokens together whose targets are. Where the start is the goal turned or mirrored, the shortest solutions
    /// take whole rings of tokens round, though that is a detour for many of them.
    pub fn cohesive(
        task: Task<'a>,
        weights: &'a ScoreWeights,
        budget: Budget,
    ) -> Result<Option<Self>, Limit> {
        Ok(GraphScorer::new(task.graph, GoalInfo::new(task, 0.0), weights, COHESION, budget)?
            .map(Self::Graph))
    }

    /// Returns the share of the [`drift()`] that counts towards the score.
    pub fn drift_share(&self) -> f32 {
        let (Self::Grid(GridScorer { weights, .. }) | Self::Graph(GraphScorer { weights, .. })) = self;
        weights.sum([self.drift_term(1.0)])
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        match self {
            Self::Grid(grid) => grid.distance(a, b),
            Self::Graph(graph) => graph.distance(a, b),
        }
    }

    /// Returns the sum of the distances from some cells to their targets, where they have one.
    pub fn total_distance(&self, cells: impl Iterator<Item = usize>, targets: &[Option<u16>]) -> u64 {
        cells
            .zip(targets)
            .filter_map(|(cell, &target)| Some(u64::from(self.distance(cell, target?.into()))))
            .sum()
    }

    /// Returns the term for a [`drift()`] of this size.
    pub fn drift_term(&self, drift: f32) -> Term {
        (DRIFT_WEIGHT + if let Self::Grid(_) = self { 0 } else { GRID_WEIGHTS }, drift / UNIT)
    }

    /// Lists the terms of a position's score, computed from scratch.
    #[cfg(any(test, feature = "unstable-fit"))]
    pub fn terms(&self, subtask: &super::subtask::Subtask, token_on: &[u8]) -> Vec<Term> {
        match self {
            Self::Grid(grid) => grid.terms(subtask, token_on),
            Self::Graph(graph) => graph.terms(subtask, token_on),
        }
    }
}
