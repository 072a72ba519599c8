//! Whole iterations with tables. Each searches, depth first:
//!
//! 1. below the nodes of the last iteration's [`Fringe`], deepest first;
//! 2. from the start, for whatever lies above the shallowest of them.

use std::sync::Mutex;

use super::batched::BatchedSearch;
use super::expand::BATCH_NODES;
use super::flat::{SumBytes, each};
use super::fringe::Fringe;
use super::node::{AlreadySearched, CellSet, Node};
use super::start::{MIN_FRINGE_BYTES, TableTree};
use crate::model::Move;
use crate::runtime::cpu::prefetch;
use crate::runtime::lock;
use crate::search::ida::engine::IdaSearch;
use crate::search::ida::meter::{Halt, Meter};
use crate::search::ida::subtrees::{self, split};

/// A fringe has room for one node in this many, so that keeping it costs little beside the search.
const NODES_PER_FRINGE_NODE: f64 = 200.0;
/// It has no more room than this, since only its deepest nodes help.
const MAX_FRINGE_BYTES: f64 = 2e8;
/// An iteration of more nodes than this is worth starting threads for.
const MIN_PARALLEL_NODES: f64 = 50_000.0;
/// Threads take groups of subtrees of about this many nodes in all, which last about a millisecond.
const GROUP_NODES: f64 = 10_000.0;
/// The tree above the fringe is split into this many subtrees for each group, to even out their sizes.
const SUBTREES_PER_GROUP: usize = 4;

pub(super) struct TableSearch<'a, Set: CellSet, const CELLS: usize, const LOOKUPS: usize> {
    tree: &'a TableTree<'a>,
    /// The calling thread's scratch space.
    searcher: BatchedSearch<'a, Set, CELLS, LOOKUPS>,
    /// The bound of the last iteration, if it finished.
    last_bound: Option<u64>,
    is_ending: bool,
    /// The fringe of the last iteration, and the one that is being filled.
    old: Fringe<Node<Set, CELLS, LOOKUPS>>,
    new: Mutex<Fringe<Node<Set, CELLS, LOOKUPS>>>,
}

impl<'a, Set: CellSet, const CELLS: usize, const LOOKUPS: usize> TableSearch<'a, Set, CELLS, LOOKUPS> {
    pub fn new(tree: &'a TableTree<'a>) -> Self {
        let fringe = || {
            let spare = lock(&tree.tables.spare_buffers).pop().and_then(|spare| spare.downcast().ok());
            spare.map_or_else(|| Fringe::new(tree.budget.memory), |spare| *spare)
        };
        let searcher = BatchedSearch::new(tree.task, &tree.plan, tree.instructions);
        Self { tree, searcher, last_bound: None, is_ending: false, old: fringe(), new: Mutex::new(fringe()) }
    }

    /// The [`Node::choices`] of a goal at the end of `bound` moves, if there is one.
    fn find_goal(&mut self, bound: u64, expected: f64, meter: &Meter) -> Result<Option<u128>, Halt> {
        let (tree, budget) = (self.tree, self.tree.budget);
        let (root, mut context) = tree.root(bound, meter);
        // A fringe is of use only while every slack fits its byte.
        let is_exact = context.cutoffs.ignored == SumBytes::default();
        let rise = self.last_bound.take().filter(|_| is_exact).map(|last| (bound - last) as i8);
        let depth = self.old.shallowest();
        let done = rise.map_or(AlreadySearched::NOTHING, |slack| AlreadySearched { slack, depth });
        let node_bytes = size_of_val(&root) as f64;
        let bytes =
            (expected / NODES_PER_FRINGE_NODE * node_bytes).clamp(tree.min_fringe_bytes, MAX_FRINGE_BYTES);
        let room = bytes.min(budget.memory.free() as f64 / 4.0) / node_bytes;
        lock(&self.new).reset(if is_exact && !self.is_ending { room as usize } else { 0 });
        (context.cutoffs.done, context.fringe) = (done, Some(&self.new));
        let is_parallel = budget.threads.count() > 1 && expected > MIN_PARALLEL_NODES;
        let groups = if is_parallel { subtrees::wanted(expected, GROUP_NODES, budget.threads) } else { 1 };

        // 1. Search below the fringe, whose slacks rise with the bound.
        if let Some(rise) = rise {
            let (nodes, order) = (self.old.nodes(), self.old.order());
            let rises: SumBytes = std::array::from_fn(|sum| if sum < tree.sums.len() { rise } else { 0 });
            let node = |at: usize| {
                order.get(at + BATCH_NODES).inspect(|&&later| prefetch(nodes, later as usize));
                let node = &nodes[order[at] as usize];
                Node { slack: each(node.slack, rises, i8::wrapping_add), ..*node }
            };
            let goal = self.searcher.in_parallel(&context, (order.len(), groups), node, budget)?;
            if goal.is_some() || done.depth == 0 {
                return Ok(goal);
            }
        }

        // 2. Search from the start. The roots of the subtrees may take half the memory of the stacks.
        let max_roots = context.max_stack * budget.threads.count() / 2;
        let wanted = if is_parallel { (SUBTREES_PER_GROUP * groups).min(max_roots) } else { 0 };
        let children = |node: &Node<Set, CELLS, LOOKUPS>| {
            let children = self.searcher.children(&context, *node);
            meter.add(children.len() as u64)?;
            Ok(children.iter().map(|child| (*child, child.least_slack())).collect())
        };
        let roots = split(root, (bound, wanted), |node| node.depth.into(), children)?;
        self.searcher.in_parallel(&context, (roots.len(), groups), |at| roots[at], budget)
    }
}

impl<Set: CellSet, const CELLS: usize, const LOOKUPS: usize> IdaSearch
    for TableSearch<'_, Set, CELLS, LOOKUPS>
{
    fn iterate(&mut self, bound: u64, expected: f64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let Some(choices) = self.find_goal(bound, expected, meter)? else {
            std::mem::swap(&mut self.old, &mut lock(&self.new));
            self.last_bound = Some(bound);
            return Ok(None);
        };
        let meter = meter.unlimited();
        let (root, context) = self.tree.root(bound, &meter);
        self.searcher.retrace(&context, root, choices).map(Some)
    }

    fn end_with_next(&mut self) {
        self.is_ending = true;
    }
}

/// Small fringes are kept for the next puzzle.
impl<Set: CellSet, const CELLS: usize, const LOOKUPS: usize> Drop for TableSearch<'_, Set, CELLS, LOOKUPS> {
    fn drop(&mut self) {
        for fringe in [&mut self.old, &mut lock(&self.new)] {
            let fringe = std::mem::replace(fringe, Fringe::new(self.tree.budget.memory));
            if fringe.bytes() as f64 <= 2.0 * MIN_FRINGE_BYTES {
                lock(&self.tree.tables.spare_buffers).push(Box::new(fringe));
            }
        }
    }
}
