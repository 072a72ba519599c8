//! One iteration of IDA*: is there a solution of exactly `bound` moves, given that none is shorter?
//!
//! The tree of moves is cut wherever moves made plus a lower bound on moves to go exceed the bound.
//! What is left over is a node's *slack*. A large iteration is split into *units*, the subtrees
//! below some paths from the start, which threads search independently.

use std::collections::BinaryHeap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::model::Move;
use crate::runtime::{Budget, Limit, Watch, lock};

/// An iteration is split into units of about this many nodes, and not into very few or very many.
const NODES_A_UNIT: f64 = 40_000.0;
const FEWEST_UNITS: f64 = 8.0;
const MOST_UNITS_A_THREAD: f64 = 2048.0;
/// Splitting replays paths, so it gives up on a tree that stays thin for this long.
const DEEPEST_UNIT: usize = 128;

/// The moves from a start, with an estimate that never exceeds the moves still needed.
pub(crate) trait Tree: Sync {
    /// The estimate at the start.
    fn estimate(&self) -> u64;
    /// Scratch space for one thread.
    fn walker(&self) -> Box<dyn Walker + '_>;
    /// About what one node costs, in nanoseconds.
    fn node_cost(&self) -> f64;
}

/// `path` always leads from the start through branches that this tree gave for the same bound.
pub(crate) trait Walker {
    /// The moves after `path` that are not cut, each with its slack.
    fn branches(&mut self, path: &[Move], bound: u64, meter: &Meter) -> Result<Vec<(Move, u64)>, Halt>;
    /// A solution of `bound` moves that begins with `path`.
    fn search(&mut self, path: &[Move], bound: u64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt>;
}

/// Why an iteration ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Limit(Limit),
    /// It used up its nodes, or another thread has the answer.
    Enough,
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// Counts an iteration's nodes, and tells its threads when to stop.
pub(crate) struct Meter<'a> {
    watch: &'a Watch,
    allowed: u64,
    report: &'a (dyn Fn(u64) + Sync),
    nodes: AtomicU64,
    is_solved: AtomicBool,
}

impl<'a> Meter<'a> {
    /// How many nodes a walker may count up before it calls `add`.
    pub const STRIDE: u64 = 4096;

    /// `report` hears the running count.
    pub fn new(watch: &'a Watch, allowed: u64, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { watch, allowed, report, nodes: AtomicU64::new(0), is_solved: AtomicBool::new(false) }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts nodes of work that is finished.
    pub fn count(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    /// Counts nodes, and says whether to go on.
    pub fn add(&self, nodes: u64) -> Result<(), Halt> {
        let total = self.count(nodes);
        if total > self.allowed || self.is_solved.load(Relaxed) {
            return Err(Halt::Enough);
        }
        (self.report)(total);
        Ok(self.watch.check()?)
    }
}

/// Searches the whole tree within `bound`, which is expected to take about `expected` nodes.
pub(crate) fn iterate(
    tree: &dyn Tree,
    walker: &mut dyn Walker,
    (bound, expected): (u64, f64),
    meter: &Meter,
    budget: Budget,
) -> Result<Option<Vec<Move>>, Halt> {
    let wanted = (expected / NODES_A_UNIT).min(MOST_UNITS_A_THREAD * budget.crew.size() as f64);
    if budget.crew.size() == 1 || wanted < FEWEST_UNITS {
        return walker.search(&[], bound, meter);
    }
    let units = split(walker, bound, wanted as usize, meter)?;
    let solution = Mutex::new(None);
    let searched = budget.crew.for_each(
        units.iter(),
        || tree.walker(),
        |walker, unit| {
            if let Some(moves) = walker.search(unit, bound, meter)? {
                *lock(&solution) = Some(moves);
                meter.is_solved.store(true, Relaxed);
            }
            meter.add(0)
        },
    );
    lock(&solution).take().map_or(searched.map(|()| None), |moves| Ok(Some(moves)))
}

/// About `wanted` paths whose subtrees make up the tree. The one with the most slack is split
/// first, which evens out their sizes.
fn split(walker: &mut dyn Walker, bound: u64, wanted: usize, meter: &Meter) -> Result<Vec<Vec<Move>>, Halt> {
    let mut paths = vec![Vec::new()];
    let mut open = BinaryHeap::from([(0, std::cmp::Reverse(0))]);
    let mut units = Vec::new();
    while let Some((_, std::cmp::Reverse(index))) = open.pop() {
        let path: Vec<Move> = std::mem::take(&mut paths[index]);
        let is_last = path.len() as u64 == bound || path.len() == DEEPEST_UNIT;
        if is_last || open.len() + units.len() >= wanted || paths.len() >= 8 * wanted {
            units.push(path);
            continue;
        }
        for (step, slack) in walker.branches(&path, bound, meter)? {
            open.push((slack, std::cmp::Reverse(paths.len())));
            paths.push([&path[..], &[step]].concat());
        }
    }
    Ok(units)
}
