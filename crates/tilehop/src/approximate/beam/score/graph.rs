//! The score on a board that is no whole grid, from distances alone. Seen along an edge, a token's *symbol* is its
//! distance from its target, up to 3, and whether the edge leads nearer or farther. There is a weight for each
//! two symbols on an edge and each distance between their targets, up to 4.

use super::incremental::{Basis, MoveDelta, Score};
use super::penalties::{GoalInfo, Penalties, PenaltyTerms};
use super::weights::{GRID_WEIGHTS, PENALTY_WEIGHTS, ScoreWeights, TARGET_DISTANCES};
use crate::approximate::beam::subtask::{ByteMap, NO_TOKEN, OUTSIDE, Subtask};
use crate::model::{Distances, Graph};
use crate::runtime::{Budget, Limit};

/// The table of all distances takes 32 MiB at this many cells. Building it takes a step for each cell and edge.
const MAX_SCORED_CELLS: usize = 4096;
const MAX_DISTANCE_STEPS: usize = 100_000_000;
/// A cell with more neighbours has too many pairs to sum, and too many ways out for them to matter.
const MAX_PAIRED_DEGREE: usize = 8;

/// The symbols of a blank, and of a token with no target. They follow the twelve of other tokens.
const BLANK_EDGE_SYMBOL: usize = 12;
const FREE_EDGE_SYMBOL: usize = 13;
/// Longer distances share one correction, as the smooth terms should describe them well enough.
const MAX_GRAPH_CLASS: usize = 7;

fn penalty_terms(steps: usize, goal: &GoalInfo) -> PenaltyTerms {
    goal.terms(GRID_WEIGHTS, steps as f32, steps as f32, steps.min(MAX_GRAPH_CLASS))
}

fn pair_weight(apart: usize, a: usize, b: usize) -> usize {
    GRID_WEIGHTS + PENALTY_WEIGHTS + (apart * 16 + a.min(b)) * 16 + a.max(b)
}

pub struct GraphScorer<'a> {
    goal: GoalInfo,
    pub weights: &'a ScoreWeights,
    /// All its maps are made.
    distances: Distances<'a>,
    penalties: Vec<Penalties>,
    /// By the distance between targets and the two symbols: the weight, less what it would be if the
    /// first were a blank.
    pairs: Box<[[[i16; 16]; 16]; 8]>,
}

impl<'a> GraphScorer<'a> {
    /// Two neighbours add the `cohesion` for each step, up to three, by which their targets are farther apart than they are.
    pub fn new(
        graph: &'a Graph,
        goal: GoalInfo,
        weights: &'a ScoreWeights,
        cohesion: i16,
        budget: Budget,
    ) -> Result<Option<Self>, Limit> {
        let cells = graph.cells();
        let is_small = cells <= MAX_SCORED_CELLS && cells * graph.edge_count() <= MAX_DISTANCE_STEPS;
        if !is_small || (size_of::<u16>() * cells * cells) as u64 > budget.memory.free() {
            return Ok(None);
        }
        let distances = Distances::between_cells(graph);
        let mut farthest = 0;
        for target in 0..cells {
            let map = distances.within(target, &budget)?;
            farthest = (0..cells).map(|cell| map.of(cell) as usize).fold(farthest, usize::max);
        }
        let penalties =
            (0..=farthest).map(|steps| Penalties::new(weights, penalty_terms(steps, &goal))).collect();
        let weight = |apart: usize, a, b| weights.all[pair_weight(apart.min(TARGET_DISTANCES - 1), a, b)];
        let parting = |apart: usize| cohesion * apart.saturating_sub(1) as i16;
        let pair = |apart, a, b| weight(apart, a, b) - weight(0, BLANK_EDGE_SYMBOL, b) + parting(apart);
        let pairs =
            std::array::from_fn(|apart| std::array::from_fn(|a| std::array::from_fn(|b| pair(apart, a, b))));
        Ok(Some(Self { goal, weights, distances, penalties, pairs: Box::new(pairs) }))
    }

    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        self.distances.to(b).of(a)
    }

    pub fn on<'p, const N: usize>(&'p self, subtask: &'p Subtask) -> GraphScore<'p, N> {
        let mut steps = vec![ByteMap([0; N]); N];
        let mut apart = vec![ByteMap([0; N]); N];
        let mut fixed_symbols = ByteMap([0; N]);
        fixed_symbols[NO_TOKEN] = BLANK_EDGE_SYMBOL as u8;
        for (token, target) in subtask.targets.iter().enumerate() {
            let Some(target) = target.map(usize::from) else {
                fixed_symbols.0[token] = FREE_EDGE_SYMBOL as u8;
                continue;
            };
            let steps_from = |cell| self.distance(cell, target) as usize;
            steps[token] = subtask.by_cell(|cell| steps_from(cell) as u16);
            apart[token] = subtask.by_target(|other| steps_from(other).min(TARGET_DISTANCES - 1) as u8);
        }
        let blank_penalty = |cell: usize| {
            self.goal
                .blank_target
                .map_or(0, |target| self.penalties[self.distance(cell, target) as usize].blank)
        };
        let basis = |(&cell, own): (&usize, u8)| {
            let sum: f32 =
                steps.iter().map(|steps| f32::from(steps[own]) * f32::from(steps[own]).sqrt()).sum();
            [sum / N as f32, self.goal.remoteness[cell] as f32, 0.0, 0.0]
        };
        GraphScore {
            basis: ByteMap::new(subtask.cells.iter().zip(0..).map(basis), [0.0; 4]),
            scorer: self,
            subtask,
            has_pairs: (0..subtask.cells.len() as u8)
                .all(|at| subtask.adjacent(at).len() <= MAX_PAIRED_DEGREE),
            steps,
            apart,
            fixed_symbols,
            remoteness: subtask.by_target(|target| self.goal.remoteness[target]),
            blank_penalties: subtask.by_cell(blank_penalty),
        }
    }

    #[cfg(any(test, feature = "unstable-fit"))]
    pub fn terms(&self, subtask: &Subtask, token_on: &[u8]) -> Vec<super::weights::Term> {
        let score = self.on::<256>(subtask);
        let mut terms = Vec::new();
        for (&token, cell) in token_on.iter().zip(0..) {
            for &next in subtask.adjacent(cell).iter().filter(|&&next| score.has_pairs && next > cell) {
                let other = token_on[usize::from(next)];
                let apart = score.apart[usize::from(token)][other].into();
                let weight =
                    pair_weight(apart, score.symbol(token, cell, next), score.symbol(other, next, cell));
                terms.push((weight, 1.0));
            }
            let steps = |target| self.distance(subtask.cells[usize::from(cell)], target) as usize;
            let target = subtask.targets.get(usize::from(token));
            terms.extend(self.goal.list(target, |target| penalty_terms(steps(target), &self.goal)));
        }
        terms
    }
}

pub struct GraphScore<'a, const N: usize> {
    scorer: &'a GraphScorer<'a>,
    subtask: &'a Subtask,
    has_pairs: bool,
    /// For each token, the distance from its target to each cell, and to each other token's target.
    steps: Vec<ByteMap<N, u16>>,
    apart: Vec<ByteMap<N>>,
    /// The symbol of a blank or of a token with no target, and 0 for other tokens.
    fixed_symbols: ByteMap<N>,
    remoteness: ByteMap<N, i32>,
    blank_penalties: ByteMap<N, i32>,
    basis: ByteMap<N, Basis>,
}

impl<const N: usize> GraphScore<'_, N> {
    #[inline(always)]
    fn symbol(&self, token: u8, cell: u8, towards: u8) -> usize {
        let steps = &self.steps[usize::from(token) % N];
        let own = 3 * steps[cell].min(3) + steps[towards] + 1 - steps[cell];
        usize::from(own).max(self.fixed_symbols[token].into()) % 16
    }

    /// Sums the weights of the pairs that `token` makes on `cell`, with a blank on `empty`.
    #[inline(always)]
    fn pairs(&self, position: &ByteMap<N>, token: u8, cell: u8, empty: u8) -> i32 {
        let apart = &self.apart[usize::from(token) % N];
        let pair = |&next: &u8| {
            let other = if next == empty { NO_TOKEN } else { position[next] };
            let weights = &self.scorer.pairs[usize::from(apart[other]) % 8];
            i32::from(weights[self.symbol(token, cell, next)][self.symbol(other, next, cell)])
        };
        self.subtask.adjacent(cell).iter().map(pair).sum()
    }
}

impl<const N: usize> Score<N> for GraphScore<'_, N> {
    type Position = ByteMap<N>;

    fn position(&self, token_on: &[u8]) -> ByteMap<N> {
        ByteMap::new(token_on.iter().copied(), OUTSIDE)
    }

    #[inline(always)]
    fn tokens(position: &ByteMap<N>) -> &ByteMap<N> {
        position
    }

    #[inline(always)]
    fn penalty(&self, token: u8, cell: u8) -> i32 {
        self.scorer.penalties[usize::from(self.steps[usize::from(token) % N][cell])]
            .of_token(self.remoteness[token])
    }

    fn basis(&self) -> &ByteMap<N, Basis> {
        &self.basis
    }

    #[inline(always)]
    fn change(&self, position: &mut ByteMap<N>, from: u8, to: u8) -> MoveDelta {
        let token = position[from];
        let steps = &self.steps[usize::from(token) % N];
        let penalty = |cell: u8| self.penalty(token, cell) - self.blank_penalties[cell];
        let pairs = if self.has_pairs {
            self.pairs(position, token, to, from) - self.pairs(position, token, from, to)
        } else {
            0
        };
        let farther = steps[to].wrapping_sub(steps[from]) as i8;
        MoveDelta { score: penalty(to) - penalty(from) + pairs, farther, symbol: 0 }
    }

    #[inline(always)]
    fn make(&self, position: &mut ByteMap<N>, from: u8, to: u8, _: u8) {
        position[to] = std::mem::replace(&mut position[from], NO_TOKEN);
    }
}
