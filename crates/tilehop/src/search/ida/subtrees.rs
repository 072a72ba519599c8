//! Splitting an iteration into subtrees, which can be searched in any order, on any thread or machine, at any time.
//!
//! Every search keeps the first shortest solution in the order of its [`Pruning`](crate::pruning::Pruning), whatever
//! its heuristic. A search of a subtree finds a solution if that one is in it. So subtrees stay valid
//! whichever tables split or search them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Mutex;

use super::engine::SubtreeSearcher;
use super::meter::{Halt, Meter};
use crate::model::Move;
use crate::runtime::{ThreadBudget, lock};

/// This many subtrees for each thread even out the threads' work, and more would only take longer to make.
const MAX_SUBTREES_PER_THREAD: f64 = 2048.0;
/// Splitting replays paths, so it gives up on a tree that stays thin to this depth.
const MAX_SPLIT_DEPTH: u64 = 128;
/// It also gives up after generating this many nodes for each subtree that is wanted.
const SPLIT_NODES_PER_SUBTREE: usize = 8;

/// A subtree in the form that can be stored and sent: the moves that lead to its root.
pub(crate) type Subtree = Vec<Move>;

/// How many subtrees of about `size` nodes `threads` should share an iteration of `expected` nodes in.
pub(super) fn wanted(expected: f64, size: f64, threads: &ThreadBudget) -> usize {
    (expected / size).min(MAX_SUBTREES_PER_THREAD * threads.count() as f64) as usize
}

/// The roots of about `wanted` subtrees that make up the tree below `root`, the likely largest first.
/// `children` gives a node's children with their slacks. The node with the most slack is split first, which
/// evens out the sizes.
pub(super) fn split<N>(
    root: N,
    (bound, wanted): (u64, usize),
    depth: impl Fn(&N) -> u64,
    mut children: impl FnMut(&N) -> Result<Vec<(N, u64)>, Halt>,
) -> Result<Vec<N>, Halt> {
    let (mut nodes, mut open, mut roots) =
        (vec![Some(root)], BinaryHeap::from([(0, Reverse(0))]), Vec::new());
    while let Some(node) = open.pop().and_then(|(_, Reverse(index))| nodes[index].take()) {
        let has_enough =
            open.len() + roots.len() >= wanted || nodes.len() >= SPLIT_NODES_PER_SUBTREE * wanted;
        if has_enough || depth(&node) >= bound.min(MAX_SPLIT_DEPTH) {
            roots.push(node);
            continue;
        }
        for (child, slack) in children(&node)? {
            open.push((slack, Reverse(nodes.len())));
            nodes.push(Some(child));
        }
    }
    Ok(roots)
}

/// As [`split`], for subtrees that are named by their moves.
pub(crate) fn split_by_moves(
    searcher: &mut dyn SubtreeSearcher,
    whole: Subtree,
    bound_and_wanted: (u64, usize),
    meter: &Meter,
) -> Result<Vec<Subtree>, Halt> {
    let branches = |path: &Subtree| {
        // Going to a subtree sets up the whole board, which the few nodes below it do not show.
        meter.check_deadline()?;
        searcher.branches(path, meter)
    };
    split(whole, bound_and_wanted, |path| path.len() as u64, branches)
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
