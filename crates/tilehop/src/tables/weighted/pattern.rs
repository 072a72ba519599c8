//! Pattern tables for weighted tokens.
//!
//! Each token costs at least its weight times its distance from the nearest cell that wants it. A table holds the
//! *excess* of a pattern's cost over that, which is small enough for a byte. Its index has each token's cell as one
//! digit, so a step changes it by one product. The distance is the least over the cells that the blank could be on.

use std::sync::Arc;

use num_integer::gcd;
use tilehop_base::words::{Noun, Say};

use crate::index::{MAX_SET_CELLS, members, set_of};
use crate::model::{Colour, Distances, Graph};
use crate::runtime::{Budget, Limit, Words};
use crate::tables::blocks::Adjacency;
use crate::tables::cache::Identity;
use crate::tables::loader::TableFile;
use crate::tables::needs::TableNeeds;

/// An entry's unit is at most this many times finer than the lightest detour, so that a byte has room for heavy ones.
const UNITS_PER_DETOUR: u64 = 12;
/// The effort that a build takes for each token of each placement.
const TOKEN_EFFORT: f64 = 50.0;
/// It takes this many times as long once the marks of its settled states are more than these bytes, and so miss the cache.
const UNCACHED_SLOWDOWN: f64 = 2.5;
const MAX_CACHED_MARKS: f64 = 8e6;
/// The buckets of a build hold up to about three states for each placement.
const QUEUED_BYTES_PER_PLACEMENT: f64 = 12.0;
/// The clock is read after this many placements, which take about a millisecond.
const PLACEMENTS_PER_CHECK: usize = 1 << 12;

pub(super) struct WeightedToken {
    pub colour: Colour,
    pub weight: u64,
    /// The cells that want it.
    pub homes: u64,
}

pub(super) struct WeightedPattern {
    pub(super) graph: Arc<Graph>,
    /// The token of each digit, from the lowest.
    pub(super) tokens: Vec<WeightedToken>,
    /// The cells on which the one blank may end, or none where there are several blanks.
    pub(super) blank: u64,
}

impl WeightedPattern {
    pub(super) fn file(&self) -> TableFile {
        TableFile { identity: self.identity(), needs: self.needs() }
    }

    fn identity(&self) -> Identity {
        let numbers = self.tokens.iter().flat_map(|token| [token.weight, token.homes]).chain([self.blank]);
        let weights: Vec<String> = self.tokens.iter().map(|token| token.weight.to_string()).collect();
        let subject = format!(
            "{} with weights {}",
            Noun::Token.count(self.tokens.len()).in_english(),
            weights.join(",")
        );
        Identity::new("weights", &self.graph, numbers.flat_map(u64::to_le_bytes), &subject)
    }

    fn entries(&self) -> usize {
        self.graph.cells().pow(self.tokens.len() as u32)
    }

    pub(super) fn words(&self) -> usize {
        self.entries().div_ceil(8)
    }

    fn placements(&self) -> f64 {
        (0..self.tokens.len()).map(|token| (self.graph.cells() - token) as f64).product()
    }

    fn needs(&self) -> TableNeeds {
        let bytes = self.entries() as f64;
        let mark_bytes = bytes * self.marks() as f64 / 8.0;
        let slowdown = if mark_bytes > MAX_CACHED_MARKS { UNCACHED_SLOWDOWN } else { 1.0 };
        TableNeeds {
            bytes,
            scratch_bytes: mark_bytes + QUEUED_BYTES_PER_PLACEMENT * self.placements(),
            build_effort: 1e5 + slowdown * TOKEN_EFFORT * self.tokens.len() as f64 * self.placements(),
            load_effort: 5e4 + 0.2 * bytes,
        }
    }

    /// The cost that 1 in an entry stands for. Each step's excess is rounded down to a multiple of it.
    pub fn unit(&self) -> u64 {
        // On a bipartite board a step that brings its token no nearer takes it farther.
        let steps = if self.graph.sides().is_some() { 2 } else { 1 };
        let detours = || self.tokens.iter().map(|token| steps * token.weight);
        detours().fold(0, gcd).max(detours().min().unwrap_or(1) / UNITS_PER_DETOUR)
    }

    /// A build keeps this many bits for each entry: one for each cell of the blank, if that is followed.
    fn marks(&self) -> usize {
        if self.blank == 0 { 1 } else { self.graph.cells().next_power_of_two() }
    }

    /// For each token and each step from a cell to another, its excess in units.
    fn excesses(&self) -> Vec<[[u8; MAX_SET_CELLS]; MAX_SET_CELLS]> {
        let unit = self.unit();
        let distances =
            Distances::to_sets(&self.graph, self.tokens.iter().map(|token| members(token.homes).collect()));
        let of_token = |(number, token): (usize, &WeightedToken)| {
            let map = distances.to(number);
            let mut excesses = [[0; MAX_SET_CELLS]; MAX_SET_CELLS];
            for (from, row) in excesses[..self.graph.cells()].iter_mut().enumerate() {
                for to in self.graph.neighbours(from) {
                    let excess = token.weight * u64::from(1 + map.of(to) - map.of(from)) / unit;
                    row[to] = excess.min(u8::MAX.into()) as u8;
                }
            }
            excesses
        };
        self.tokens.iter().enumerate().map(of_token).collect()
    }

    /// Each placement of the tokens on cells that want them, as its entry and its occupied cells.
    fn goals(&self) -> Vec<(usize, u64)> {
        self.tokens.iter().rfold(vec![(0, 0)], |goals, token| {
            let with_token = |(entry, occupied): (usize, u64)| {
                members(token.homes & !occupied)
                    .map(move |cell| (entry * self.graph.cells() + cell, occupied | 1 << cell))
            };
            goals.into_iter().flat_map(with_token).collect()
        })
    }

    /// Dijkstra's search back from the goals, with a bucket for each excess. A state is an entry and a cell of the
    /// blank, which stands for all the cells that the blank can reach without moving the pattern's tokens.
    pub(super) fn build(&self, budget: Budget, progress: &dyn Fn(f64)) -> Result<Words, Limit> {
        let board = Adjacency::new(&self.graph);
        let cells = self.graph.cells() as u32;
        let marks = self.marks();
        let excesses = self.excesses();
        let placements = self.placements();
        let mut words = Words::zeroed(self.words(), budget.memory)?;
        let mut settled = Words::zeroed((self.entries() * marks).div_ceil(64), budget.memory)?;
        let table = bytemuck::cast_slice_mut::<u64, u8>(&mut words);
        let mut reserved = budget.memory.reservation();
        table.fill(u8::MAX);
        let state = |entry: usize, blank: usize| entry * marks + (blank & (marks - 1));
        let mut buckets = vec![Vec::<u32>::new(); u8::MAX.into()];
        for (entry, occupied) in self.goals() {
            let blanks = if self.blank == 0 { 1 } else { self.blank & !occupied };
            buckets[0].extend(members(blanks).map(|blank| state(entry, blank) as u32));
        }
        let mut done = 0;
        let mut places = vec![0; self.tokens.len()];
        for excess in 0..buckets.len() {
            while let Some(at) = buckets[excess].pop().map(|at| at as usize) {
                if settled[at / 64] >> (at % 64) & 1 == 1 {
                    continue;
                }
                let entry = at >> marks.ilog2();
                let blank = at & (marks - 1);
                let mut digits = entry as u32;
                for place in &mut places {
                    *place = (digits % cells) as usize;
                    digits /= cells;
                }
                let free = board.everywhere & !set_of(places.iter().copied());
                let region = if self.blank == 0 { free } else { board.reach(1 << blank, free) };
                settled[at / 64] |= if self.blank == 0 { 1 } else { region } << ((at - blank) % 64);
                let mut stride = 1;
                for (&to, excesses) in places.iter().zip(&excesses) {
                    for from in members(board.neighbours[to] & region) {
                        let before = state(entry - to * stride + from * stride, to);
                        if settled[before / 64] >> (before % 64) & 1 == 0
                            && let Some(bucket) = buckets.get_mut(excess + usize::from(excesses[from][to]))
                        {
                            reserved.make_room(bucket, 1)?;
                            bucket.push(before as u32);
                        }
                    }
                    stride *= cells as usize;
                }
                done += usize::from(table[entry] == u8::MAX);
                table[entry] = table[entry].min(excess as u8);
                if done % PLACEMENTS_PER_CHECK == 0 {
                    budget.deadline.check()?;
                    progress((done as f64 / placements).min(1.0));
                }
            }
            buckets[excess] = Vec::new();
        }
        Ok(words)
    }
}
