//! Pattern tables for weighted tokens.
//!
//! Each token costs at least its weight times its distance from the nearest cell that wants it. A table holds the
//! *excess* of a pattern's cost over that, which is small enough for a byte. Its index has each token's cell as one
//! digit, so a step changes it by one product. The distance is the least over the cells that the blank could be on.

use std::sync::Arc;

use num_integer::gcd;
use tilehop_base::words::{Noun, Say};

use crate::index::{MAX_SET_CELLS, members, set_of};
use crate::model::{Colour, FAR, Graph};
use crate::runtime::{Budget, Limit, Words};
use crate::tables::blocks::Adjacency;
use crate::tables::cache::Identity;
use crate::tables::pattern::TableCost;

/// An entry's unit is at most this many times finer than the lightest detour, so that a byte has room for heavy ones.
const UNITS_PER_DETOUR: u64 = 12;
/// About the nanoseconds that a build takes for each token of each placement.
const TOKEN_COST: f64 = 50.0;
/// The clock is read after this many placements, which take about a millisecond.
const PLACEMENTS_PER_CHECK: usize = 1 << 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WeightedPattern {
    pub(super) graph: Arc<Graph>,
    /// The colour of the token of each digit, from the lowest.
    pub colours: Vec<Colour>,
    /// Each one's weight, and the cells that want it.
    pub(super) tokens: Vec<(u64, u64)>,
    /// The cells on which the one blank may end, or none where there are several blanks.
    pub(super) blank: u64,
}

impl WeightedPattern {
    pub(super) fn identity(&self) -> Identity {
        let numbers = self.tokens.iter().flat_map(|&(weight, homes)| [weight, homes]).chain([self.blank]);
        let weights: Vec<String> = self.tokens.iter().map(|(weight, _)| weight.to_string()).collect();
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

    pub(super) fn cost(&self) -> TableCost {
        let placements: f64 =
            (0..self.tokens.len()).map(|token| (self.graph.cells() - token) as f64).product();
        let (bytes, build) =
            (self.entries() as f64, 1e5 + TOKEN_COST * self.tokens.len() as f64 * placements);
        let scratch = bytes * self.marks() as f64 / 8.0 + 3.0 * size_of::<u32>() as f64 * placements;
        TableCost { bytes, scratch, build, load: 5e4 + 0.2 * bytes }
    }

    /// The cost that 1 in an entry stands for. Each step's excess is rounded down to a multiple of it.
    pub fn unit(&self) -> u64 {
        // On a bipartite board a step that brings its token no nearer takes it farther.
        let steps = if self.graph.sides().is_some() { 2 } else { 1 };
        let detours = || self.tokens.iter().map(|&(weight, _)| steps * weight);
        detours().fold(0, gcd).max(detours().min().unwrap_or(1) / UNITS_PER_DETOUR)
    }

    /// A build keeps this many bits for each entry: one for each cell of the blank, if that is followed.
    fn marks(&self) -> usize {
        if self.blank == 0 { 1 } else { self.graph.cells().next_power_of_two() }
    }

    /// For each token and each step from a cell to another, its excess in units.
    fn excesses(&self) -> Vec<[[u8; MAX_SET_CELLS]; MAX_SET_CELLS]> {
        let unit = self.unit();
        let of_token = |&(weight, homes): &(u64, u64)| {
            let (distances, mut excesses) =
                (self.graph.distances(members(homes)), [[0; MAX_SET_CELLS]; MAX_SET_CELLS]);
            for (from, to) in
                self.graph.edges().flat_map(|(a, b)| [(a, b), (b, a)]).filter(|&(a, _)| distances[a] != FAR)
            {
                let excess = weight * u64::from(1 + distances[to] - distances[from]) / unit;
                excesses[from][to] = excess.min(u8::MAX.into()) as u8;
            }
            excesses
        };
        self.tokens.iter().map(of_token).collect()
    }

    /// Each placement of the tokens on cells that want them, as its entry and its occupied cells.
    fn goals(&self) -> Vec<(usize, u64)> {
        self.tokens.iter().rfold(vec![(0, 0)], |goals, &(_, homes)| {
            let with_token = |(entry, occupied): (usize, u64)| {
                members(homes & !occupied)
                    .map(move |cell| (entry * self.graph.cells() + cell, occupied | 1 << cell))
            };
            goals.into_iter().flat_map(with_token).collect()
        })
    }

    /// Dijkstra's search back from the goals, with a bucket for each excess. A state is an entry and a cell of the
    /// blank, which stands for all the cells that the blank can reach without moving the pattern's tokens.
    pub(super) fn build(&self, budget: Budget, progress: &dyn Fn(f64)) -> Result<Words, Limit> {
        let (board, cells, marks) = (Adjacency::new(&self.graph), self.graph.cells() as u32, self.marks());
        let (excesses, placements) =
            (self.excesses(), self.cost().build / TOKEN_COST / self.tokens.len() as f64);
        let mut words = Words::zeroed(self.words(), budget.memory)?;
        let mut settled = Words::zeroed((self.entries() * marks).div_ceil(64), budget.memory)?;
        let (table, mut reserved) =
            (bytemuck::cast_slice_mut::<u64, u8>(&mut words), budget.memory.reservation());
        table.fill(u8::MAX);
        let state = |entry: usize, blank: usize| entry * marks + (blank & (marks - 1));
        let mut buckets = vec![Vec::<u32>::new(); u8::MAX.into()];
        for (entry, occupied) in self.goals() {
            let blanks = if self.blank == 0 { 1 } else { self.blank & !occupied };
            buckets[0].extend(members(blanks).map(|blank| state(entry, blank) as u32));
        }
        let (mut done, mut places) = (0, vec![0; self.tokens.len()]);
        for excess in 0..buckets.len() {
            while let Some(at) = buckets[excess].pop().map(|at| at as usize) {
                if settled[at / 64] >> (at % 64) & 1 == 1 {
                    continue;
                }
                let (entry, blank) = (at >> marks.ilog2(), at & (marks - 1));
                places
                    .iter_mut()
                    .fold(entry as u32, |rest, place| (*place = (rest % cells) as usize, rest / cells).1);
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
