//! What a caller gives a solver, and the events that it gets back.

use std::time::Duration;

use tilehop_base::words::Message;

use crate::model::Solution;
use crate::runtime::ThreadBudget;
use crate::tables::Cache;

/// The resources of a [`Solver`](crate::Solver), which its clones share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The most threads that work at once. The default is one for each core.
    pub threads: usize,
    /// The most bytes that tables and searches hold at once. The default is 2 GiB.
    pub memory: u64,
    /// Where tables are kept between runs. The default is nowhere.
    pub cache: Option<Cache>,
}

impl Default for Options {
    fn default() -> Self {
        Self { threads: ThreadBudget::cores(), memory: 2 << 30, cache: None }
    }
}

impl Options {
    /// Sets [`Self::threads`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets [`Self::memory`].
    #[must_use]
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Sets [`Self::cache`].
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }
}

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whatever is fastest.
    #[default]
    Auto,
    /// Plain breadth-first search and nothing else, which for a puzzle with a cost is uniform-cost search. Like the methods below, it is as the textbooks have it: on one
    /// thread, with no tables, and with the same counts in every run. Those first ask whether there is any solution.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// A*, with the solver's [`Heuristic`](crate::Heuristic).
    AStar,
    /// IDA*, with the solver's heuristic.
    IdaStar,
}

impl Method {
    pub(super) fn has_heuristic(self) -> bool {
        matches!(self, Self::AStar | Self::IdaStar)
    }
}

/// News of long work. It may come often, and from any thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A search is under way.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter than this.
        lower_bound: u64,
        /// The cost of the best solution so far.
        upper_bound: Option<u64>,
        /// The positions generated so far.
        nodes: u64,
        /// As [`Bounds::proof_time`](crate::Bounds::proof_time).
        proof_time: Option<Duration>,
    },
    /// A solution has been found that is shorter than any before. A puzzle that is proven quickly
    /// has no such news, and the answer may be shorter still.
    #[non_exhaustive]
    Improved {
        /// The solution, which is not proven shortest.
        solution: &'a Solution,
        /// No solution is shorter than this.
        lower_bound: u64,
    },
    /// Tables are being built or loaded.
    #[non_exhaustive]
    Building {
        /// The share that is done, from 0 to 1.
        done: f64,
        /// An estimate of the time still needed.
        remaining: Duration,
    },
    /// A census has finished a layer.
    #[non_exhaustive]
    Counting {
        /// That layer's distance from the goal.
        depth: u64,
        /// The share of the positions that are counted, from 0 to 1. Under a greatest depth it is an estimate.
        done: f64,
    },
    /// Many positions are being solved: a set of puzzles, or those of a hint or a review. Their own bounds are not told.
    #[non_exhaustive]
    Solving {
        /// How many are finished.
        done: u64,
        /// How many there are.
        total: u64,
    },
    /// Something that the user should hear once, such as that a damaged table is being rebuilt.
    Note(&'a Message),
}
