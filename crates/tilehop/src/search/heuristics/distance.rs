//! How far tokens are from cells on which they may end, times their weights. For distinct tokens on a grid it is the
//! Manhattan distance.
//!
//! For each colour it is the greater of two terms, each of which changes by at most 1 in a step. One adds up each
//! token's distance to the nearest such cell. That misses tokens which must make way for alike ones, so the
//! other term adds up a *height* for each cell, from the dual of the cheapest [`Matching`].

use std::sync::Arc;

use super::interface::{CellWrite, IncrementalHeuristic, Successor, Unfinished};
use crate::model::{BLANK, Colour, Distances, Move, Task};
use crate::runtime::{Budget, Limit};
use crate::search::matching::Matching;

/// The effort of one node.
const DISTANCE_NODE_EFFORT: f64 = 20.0;
/// The effort of a breadth-first search of the board, for each cell and edge.
const MAPPING_EFFORT: f64 = 4.0;
/// With so few misplaced tokens, it is not worth counting which of them need a map.
const FEW_MISPLACED: usize = 64;
/// The arcs that the matchings of all colours may visit, which bounds the set-up on a large board, and its memory.
const MAX_MATCHING_ARCS: usize = 10_000_000;

#[derive(Clone)]
pub(crate) struct DistanceHeuristic<'a> {
    goal: Arc<GoalMaps<'a>>,
    terms: Vec<ColourTerms>,
    estimate: i64,
}

/// What the heuristic knows of the board and the goal.
struct GoalMaps<'a> {
    budget: Budget<'a>,
    distances: Distances<'a>,
    /// For each colour, each cell's height, or none if the colour has no matching.
    heights: Vec<Vec<i32>>,
}

/// Both terms are costs: each step counts with the colour's `weight`.
#[derive(Clone, Copy, Default)]
struct ColourTerms {
    weight: i64,
    /// The distances of its tokens.
    near: i64,
    /// Their heights below those of its goal cells.
    below: i64,
}

impl ColourTerms {
    #[inline(always)]
    fn greater(self) -> i64 {
        self.near.max(self.below)
    }
}

/// A colour, and its new terms.
#[derive(Clone, Copy)]
pub(crate) struct DistanceChange {
    colour: usize,
    near: i64,
    below: i64,
}

impl<'a> DistanceHeuristic<'a> {
    /// The heuristic at the start.
    pub fn new(task: Task<'a>, budget: Budget<'a>) -> Result<Self, Unfinished> {
        let mut tokens = vec![Vec::new(); task.counts().len()];
        for cell in task.tokens() {
            tokens[task.start[cell] as usize].push(cell);
        }
        let mut goal = GoalMaps { budget, distances: Distances::to_goal(task), heights: Vec::new() };
        let mut terms = Vec::new();
        let mut estimate = 0;
        let mut arcs_left = MAX_MATCHING_ARCS;
        let mut searches = None;
        for (cells, colour) in tokens.iter().zip(0..) {
            let unfinished = |limit| Unfinished { limit, lower_bound: estimate as u64 };
            let weight = task.cost.weight(colour) as i64;
            let mut own = ColourTerms { weight, near: 0, below: 0 };
            let heights = goal.heights.push_mut(Vec::new());
            if cells.iter().any(|&cell| task.goal[cell] != colour) {
                // Without the memory for a matching, the distances are the only term.
                if cells.len() > 1
                    && arcs_left > 0
                    && let Ok(mut matching) = Matching::new(task, colour, budget)
                {
                    matching.solve(arcs_left).map_err(unfinished)?;
                    arcs_left = arcs_left.saturating_sub(matching.visited_arcs);
                    heights.extend(matching.heights().map(|height| height as i32));
                    own.below = weight * matching.lower_bound();
                }
                let total = goal.distances.total(colour as usize, cells, &mut searches, &budget);
                own.near = weight * total.map_err(unfinished)? as i64;
            }
            estimate += own.greater();
            terms.push(own);
        }
        Ok(Self { goal: Arc::new(goal), terms, estimate })
    }

    /// The effort of [`Self::new`]: a breadth-first search of the board for each misplaced colour, unless that is a
    /// single token on a grid.
    pub fn setup_effort(task: Task) -> f64 {
        let mut maps = task.misplaced().count();
        if maps > FEW_MISPLACED && task.graph.as_grid().is_some() {
            maps = task.counts().iter().filter(|&&count| count > 1).count();
        }
        MAPPING_EFFORT * maps as f64 * (task.cells() + task.graph.edge_count()) as f64
    }

    /// How much farther `step` takes a token of `colour` from the nearest cell on which it may end.
    #[inline(always)]
    pub fn farther(&self, colour: usize, step: Move) -> Result<i64, Limit> {
        let map = self.goal.distances.within(colour, &self.goal.budget)?;
        Ok(i64::from(map.of(step.to())) - i64::from(map.of(step.from())))
    }

    #[inline(always)]
    fn height(&self, colour: usize, cell: usize) -> i64 {
        self.goal.heights[colour].get(cell).map_or(0, |&height| height.into())
    }

    /// Counts so many more `tokens` of `colour` on `cell`.
    fn add(&mut self, colour: Colour, cell: usize, tokens: i64) -> Result<(), Limit> {
        if colour == BLANK {
            return Ok(());
        }
        let colour = colour as usize;
        let old = self.terms[colour];
        let distance = self.goal.distances.within(colour, &self.goal.budget)?.of(cell);
        let near = old.near + tokens * old.weight * i64::from(distance);
        let below = old.below - tokens * old.weight * self.height(colour, cell);
        self.apply(DistanceChange { colour, near, below });
        Ok(())
    }
}

impl IncrementalHeuristic for DistanceHeuristic<'_> {
    type Change = DistanceChange;

    fn node_effort(&self) -> f64 {
        DISTANCE_NODE_EFFORT
    }

    #[inline(always)]
    fn estimate(&self) -> u64 {
        self.estimate as u64
    }

    #[inline(always)]
    fn after(&mut self, position: &mut [Colour], step: Move) -> Result<Successor<DistanceChange>, Limit> {
        let colour = position[step.from()] as usize;
        let old = self.terms[colour];
        let near = old.near + old.weight * self.farther(colour, step)?;
        let below =
            old.below + old.weight * (self.height(colour, step.from()) - self.height(colour, step.to()));
        let estimate = self.estimate + near.max(below) - old.greater();
        Ok(Successor { estimate: estimate as u64, change: DistanceChange { colour, near, below } })
    }

    #[inline(always)]
    fn apply(&mut self, change: DistanceChange) -> DistanceChange {
        let terms = &mut self.terms[change.colour];
        let old = *terms;
        terms.near = change.near;
        terms.below = change.below;
        self.estimate += terms.greater() - old.greater();
        DistanceChange { colour: change.colour, near: old.near, below: old.below }
    }

    fn jump(&mut self, _: &[Colour], writes: &[CellWrite]) -> Result<(), Limit> {
        for write in writes {
            self.add(write.old, write.cell, -1)?;
            self.add(write.new, write.cell, 1)?;
        }
        Ok(())
    }
}
