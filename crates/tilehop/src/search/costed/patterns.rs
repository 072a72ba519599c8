//! The heuristic for weights that reads tables: each token's weight times its distance, plus the greatest sum of the
//! patterns' excesses over that.

use std::sync::Arc;

use super::heuristic::CostHeuristic;
use crate::index::MAX_SET_CELLS;
use crate::model::{BLANK, Colour, FAR, Move, Task};
use crate::runtime::Limit;
use crate::tables::CostTables;

/// About the nanoseconds of a node, and what each sum adds to that.
const WEIGHTED_NODE_COST: f64 = 25.0;
const WEIGHTED_SUM_COST: f64 = 12.0;

/// Tokens are named by the cells on which they start.
#[derive(Clone)]
pub(super) struct WeightedPatterns<'a> {
    tokens: Arc<[TokenTerms]>,
    token_on: [u8; MAX_SET_CELLS],
    /// Each pattern of each sum. The last stands in for the tokens that a sum leaves out, and is always 0.
    reads: Vec<PatternRead<'a>>,
    distances: u64,
    sums: Vec<u64>,
}

struct TokenTerms {
    colour: Colour,
    /// Its weight times its distance from each cell.
    distances: [u64; MAX_SET_CELLS],
    /// For each sum, the token's pattern, and what each number of its cell adds to that one's entry.
    digits: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
struct PatternRead<'a> {
    table: &'a [u8],
    unit: u64,
    entry: usize,
    excess: u64,
}

impl PatternRead<'_> {
    /// The entry and the excess after a step of the token with this `stride`.
    #[inline(always)]
    fn after(&self, step: Move, stride: usize) -> (usize, u64) {
        let entry = self.entry + step.to() * stride - step.from() * stride;
        (entry, u64::from(self.table[entry]) * self.unit)
    }
}

impl<'a> WeightedPatterns<'a> {
    pub fn new(task: Task, tables: &'a CostTables) -> Self {
        let (spare, count) = (task.spare_counts(), tables.sums.iter().map(Vec::len).sum::<usize>());
        let terms = |&colour: &Colour| {
            let (homes, mut distances) =
                ((0..task.cells()).filter(|&cell| task.goal[cell] == colour), [0; MAX_SET_CELLS]);
            if colour != BLANK && spare[colour as usize] == 0 {
                for (own, steps) in distances.iter_mut().zip(task.graph.distances(homes)) {
                    *own = if steps == FAR { 0 } else { u64::from(steps) * task.cost.weight(colour) };
                }
            }
            TokenTerms { colour, distances, digits: vec![(count, 0); tables.sums.len()] }
        };
        let (mut tokens, mut reads): (Vec<TokenTerms>, _) =
            (task.start.iter().map(terms).collect(), Vec::new());
        for (sum, patterns) in tables.sums.iter().enumerate() {
            for (pattern, words) in patterns.iter().map(|&pattern| &tables.weighted[pattern]) {
                for (&colour, digit) in pattern.colours.iter().zip(0..) {
                    if let Some(token) =
                        tokens.iter_mut().find(|token| token.colour == colour && token.digits[sum].1 == 0)
                    {
                        token.digits[sum] = (reads.len(), task.cells().pow(digit));
                    }
                }
                reads.push(PatternRead {
                    table: bytemuck::cast_slice(words),
                    unit: pattern.unit(),
                    entry: 0,
                    excess: 0,
                });
            }
        }
        reads.push(PatternRead { table: &[0], unit: 0, entry: 0, excess: 0 });
        let (tokens, sums) = (tokens.into(), vec![0; tables.sums.len()]);
        let mut heuristic = Self { tokens, token_on: [0; MAX_SET_CELLS], reads, distances: 0, sums };
        heuristic.measure(task.start);
        heuristic
    }

    /// Works everything out afresh for `position`.
    fn measure(&mut self, position: &[Colour]) {
        let mut unplaced = u64::MAX;
        self.distances = 0;
        self.reads.iter_mut().for_each(|read| (read.entry, read.excess) = (0, 0));
        for (cell, &colour) in position.iter().enumerate() {
            let is_next = |&token: &usize| unplaced >> token & 1 == 1 && self.tokens[token].colour == colour;
            let token = (0..position.len()).find(is_next).unwrap_or(0);
            (self.token_on[cell], unplaced) = (token as u8, unplaced & !(1 << token));
            self.distances += self.tokens[token].distances[cell];
            self.tokens[token]
                .digits
                .iter()
                .for_each(|&(read, stride)| self.reads[read].entry += cell * stride);
        }
        for (sum, total) in self.sums.iter_mut().enumerate() {
            *total = 0;
            // Each pattern has one token in its lowest digit.
            for (read, _) in
                self.tokens.iter().map(|token| token.digits[sum]).filter(|&(_, stride)| stride == 1)
            {
                let read = &mut self.reads[read];
                read.excess = u64::from(read.table[read.entry]) * read.unit;
                *total += read.excess;
            }
        }
    }
}

impl CostHeuristic for WeightedPatterns<'_> {
    fn node_cost(&self) -> f64 {
        WEIGHTED_NODE_COST + WEIGHTED_SUM_COST * self.sums.len() as f64
    }

    fn estimate(&mut self, _: &[Colour]) -> u64 {
        self.distances + self.sums.iter().max().unwrap_or(&0)
    }

    /// No sum is skipped, so that the reads of all of them wait for memory together.
    #[inline(always)]
    fn after(&mut self, _: &mut [Colour], step: Move) -> Result<u64, Limit> {
        let token = &self.tokens[usize::from(self.token_on[step.from()])];
        let mut greatest = 0;
        for (&(read, stride), &total) in token.digits.iter().zip(&self.sums) {
            let read = &self.reads[read];
            greatest = (total - read.excess + read.after(step, stride).1).max(greatest);
        }
        Ok(self.distances + token.distances[step.to()] - token.distances[step.from()] + greatest)
    }

    #[inline(always)]
    fn follow(&mut self, _: &[Colour], step: Move) -> Result<(), Limit> {
        let token = &self.tokens[usize::from(self.token_on[step.from()])];
        self.token_on.swap(step.from(), step.to());
        self.distances = self.distances + token.distances[step.to()] - token.distances[step.from()];
        for (&(read, stride), total) in token.digits.iter().zip(&mut self.sums) {
            let read = &mut self.reads[read];
            *total -= read.excess;
            (read.entry, read.excess) = read.after(step, stride);
            *total += read.excess;
        }
        Ok(())
    }

    fn jump(&mut self, _: &[Colour], other: &[Colour]) -> Result<(), Limit> {
        self.measure(other);
        Ok(())
    }
}
