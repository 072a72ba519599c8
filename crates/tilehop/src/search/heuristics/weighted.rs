//! The heuristic for weights that reads tables: each token's weight times its distance, plus the greatest sum of the
//! patterns' excesses over that.

use std::sync::Arc;

use super::interface::{CellWrite, IncrementalHeuristic, Successor};
use crate::index::MAX_SET_CELLS;
use crate::model::{BLANK, Colour, Distances, Move, Task};
use crate::runtime::Limit;
use crate::tables::WeightedTables;

/// The effort of one node, and what each sum adds to that.
const WEIGHTED_NODE_EFFORT: f64 = 25.0;
const WEIGHTED_SUM_EFFORT: f64 = 12.0;

/// Tokens are named by the cells on which they start.
#[derive(Clone)]
pub(crate) struct WeightedPatterns<'a> {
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
    /// Its digit in each sum.
    digits: Vec<TokenDigit>,
}

/// A token's pattern, and what each number of its cell adds to that one's entry.
#[derive(Clone, Copy)]
struct TokenDigit {
    read: usize,
    stride: usize,
}

#[derive(Clone, Copy)]
struct PatternRead<'a> {
    table: &'a [u8],
    unit: u64,
    entry: usize,
    excess: u64,
}

impl PatternRead<'_> {
    #[inline(always)]
    fn at(self, entry: usize) -> Self {
        Self { entry, excess: u64::from(self.table[entry]) * self.unit, ..self }
    }

    /// The read after a step of the token with this `stride`.
    #[inline(always)]
    fn after(self, step: Move, stride: usize) -> Self {
        self.at(self.entry + step.to() * stride - step.from() * stride)
    }
}

impl<'a> WeightedPatterns<'a> {
    pub fn new(task: Task, tables: &'a WeightedTables) -> Self {
        let to_goal = Distances::to_goal(task);
        let left_out = TokenDigit { read: tables.sums.iter().map(Vec::len).sum(), stride: 0 };
        let terms = |&colour: &Colour| {
            let mut distances = [0; MAX_SET_CELLS];
            if colour != BLANK {
                let map = to_goal.to(colour as usize);
                for (cell, own) in distances[..task.cells()].iter_mut().enumerate() {
                    *own = u64::from(map.of(cell)) * task.cost.weight(colour);
                }
            }
            TokenTerms { colour, distances, digits: vec![left_out; tables.sums.len()] }
        };
        let mut tokens: Vec<TokenTerms> = task.start.iter().map(terms).collect();
        let mut reads = Vec::new();
        for (sum, patterns) in tables.sums.iter().enumerate() {
            for table in patterns.iter().map(|&pattern| &tables.tables[pattern]) {
                for (&colour, digit) in table.colours.iter().zip(0..) {
                    let is_next =
                        |token: &&mut TokenTerms| token.colour == colour && token.digits[sum].stride == 0;
                    if let Some(token) = tokens.iter_mut().find(is_next) {
                        token.digits[sum] = TokenDigit { read: reads.len(), stride: task.cells().pow(digit) };
                    }
                }
                reads.push(PatternRead { table: table.entries(), unit: table.unit, entry: 0, excess: 0 });
            }
        }
        reads.push(PatternRead { table: &[0], unit: 0, entry: 0, excess: 0 });
        let sums = vec![0; tables.sums.len()];
        let mut heuristic =
            Self { tokens: tokens.into(), token_on: [0; MAX_SET_CELLS], reads, distances: 0, sums };
        heuristic.measure(task.start);
        heuristic
    }

    /// Works everything out afresh for `position`.
    fn measure(&mut self, position: &[Colour]) {
        let mut unplaced = u64::MAX;
        self.distances = 0;
        for read in &mut self.reads {
            read.entry = 0;
        }
        for (cell, &colour) in position.iter().enumerate() {
            let is_next = |&token: &usize| unplaced >> token & 1 == 1 && self.tokens[token].colour == colour;
            let token = (0..position.len()).find(is_next).unwrap_or(0);
            self.token_on[cell] = token as u8;
            unplaced &= !(1 << token);
            self.distances += self.tokens[token].distances[cell];
            for digit in &self.tokens[token].digits {
                self.reads[digit.read].entry += cell * digit.stride;
            }
        }
        for read in &mut self.reads {
            *read = read.at(read.entry);
        }
        for (sum, total) in self.sums.iter_mut().enumerate() {
            // Each pattern has one token in its lowest digit.
            let lowest = self.tokens.iter().map(|token| token.digits[sum]).filter(|digit| digit.stride == 1);
            *total = lowest.map(|digit| self.reads[digit.read].excess).sum();
        }
    }
}

impl IncrementalHeuristic for WeightedPatterns<'_> {
    /// The step itself. Its entries are still in the cache when it is made.
    type Change = Move;

    fn node_effort(&self) -> f64 {
        WEIGHTED_NODE_EFFORT + WEIGHTED_SUM_EFFORT * self.sums.len() as f64
    }

    fn estimate(&self) -> u64 {
        self.distances + self.sums.iter().max().unwrap_or(&0)
    }

    /// No sum is skipped, so that the reads of all of them wait for memory together.
    #[inline(always)]
    fn after(&mut self, _: &mut [Colour], step: Move) -> Result<Successor<Move>, Limit> {
        let token = &self.tokens[usize::from(self.token_on[step.from()])];
        let mut greatest = 0;
        for (digit, &total) in token.digits.iter().zip(&self.sums) {
            let read = self.reads[digit.read];
            greatest = (total - read.excess + read.after(step, digit.stride).excess).max(greatest);
        }
        let distances = self.distances + token.distances[step.to()] - token.distances[step.from()];
        Ok(Successor { estimate: distances + greatest, change: step })
    }

    #[inline(always)]
    fn apply(&mut self, step: Move) -> Move {
        let token = &self.tokens[usize::from(self.token_on[step.from()])];
        self.token_on.swap(step.from(), step.to());
        self.distances = self.distances + token.distances[step.to()] - token.distances[step.from()];
        for (digit, total) in token.digits.iter().zip(&mut self.sums) {
            let read = &mut self.reads[digit.read];
            *total -= read.excess;
            *read = read.after(step, digit.stride);
            *total += read.excess;
        }
        step.reversed()
    }

    fn jump(&mut self, position: &[Colour], _: &[CellWrite]) -> Result<(), Limit> {
        self.measure(position);
        Ok(())
    }
}
