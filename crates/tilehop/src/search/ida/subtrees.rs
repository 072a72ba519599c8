//! Splitting an iteration into subtrees, which can be searched in any order, on any thread or machine, at any time.
//!
//! Every search keeps the first shortest solution in the order of its [`Pruning`](crate::pruning::Pruning), whatever
//! its heuristic. A search of a subtree finds a solution if that one is in it. So subtrees stay valid
//! whichever tables split or search them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;

pub(crate) use super::engine::Subtree;
use super::engine::SubtreeSearcher;
use super::meter::{Halt, Meter};
use crate::runtime::{ThreadBudget, lock};

/// This many subtrees for each thread even out the threads' work, and more would only take longer to make.
const MAX_SUBTREES_PER_THREAD: f64 = 2048.0;
/// Splitting replays paths, so it gives up on a tree that stays thin to this depth.
const MAX_SPLIT_DEPTH: u64 = 128;
/// It also gives up after generating this many nodes for each subtree that is wanted.
const SPLIT_NODES_PER_SUBTREE: usize = 8;

/// How many subtrees of about `size` nodes `threads` should share an iteration of `expected` nodes in.
pub(super) fn wanted(expected: f64, size: f64, threads: &ThreadBudget) -> usize {
    (expected / size).min(MAX_SUBTREES_PER_THREAD * threads.count() as f64) as usize
}

/// About `wanted` subtrees that make up the `whole` one in the iteration for `bound`, the likely largest first.
/// The one with the most slack is split first, which evens out the sizes.
pub(crate) fn split(
    searcher: &mut dyn SubtreeSearcher,
    whole: Subtree,
    bound: u64,
    wanted: usize,
    meter: &Meter,
) -> Result<Vec<Subtree>, Halt> {
    let mut made = vec![whole];
    let mut queue = BinaryHeap::from([(0, Reverse(0))]);
    let mut pieces = Vec::new();
    // The nodes above the pieces are few, and are not counted.
    let meter = meter.unlimited();
    while let Some((_, Reverse(index))) = queue.pop() {
        let subtree = std::mem::take(&mut made[index]);
        let has_enough =
            queue.len() + pieces.len() >= wanted || made.len() >= SPLIT_NODES_PER_SUBTREE * wanted;
        if has_enough || subtree.len() as u64 >= bound.min(MAX_SPLIT_DEPTH) {
            pieces.push(subtree);
            continue;
        }
        // Going to a subtree sets up the whole board, which the few nodes below it do not show.
        meter.check_deadline()?;
        for branch in searcher.branches(&subtree, &meter)? {
            queue.push((branch.slack, Reverse(made.len())));
            made.push(branch.subtree);
        }
    }
    Ok(pieces)
}

/// Searches `subtrees` on `threads`, each with its own `searcher`, until one holds a solution.
pub(crate) fn search_in_parallel<T, S, Found: Send>(
    threads: &ThreadBudget,
    meter: &Meter,
    subtrees: impl Iterator<Item = T> + Send,
    searcher: impl Fn() -> S + Sync,
    search: impl Fn(&mut S, T) -> Result<Option<Found>, Halt> + Sync,
) -> Result<Option<Found>, Halt> {
    let solution = Mutex::new(None);
    let searched = threads.for_each_with(subtrees, searcher, |searcher, subtree| {
        if let Some(found) = search(searcher, subtree)? {
            *lock(&solution) = Some(found);
            meter.mark_solved();
        }
        meter.add(0)
    });
    lock(&solution).take().map_or(searched.map(|()| None), |found| Ok(Some(found)))
}
