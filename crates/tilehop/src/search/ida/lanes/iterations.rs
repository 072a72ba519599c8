//! Whole iterations in lanes. Each searches, depth first:
//!
//! 1. below the last iteration's [`Fringe`], deepest first;
//! 2. if that fringe lacks its shallow moves, below the last fringe that was complete, for whatever is left.
//!
//! The moves of a fringe have about the same slack, so they also split the iteration evenly among threads.

use std::sync::Mutex;

use super::fringe::Fringe;
use super::plan::{MOVE, move_of};
use super::rounds::{Cutoffs, StackSearch, Worker, width_for};
use super::tree::LaneTree;
use crate::model::Move;
use crate::pruning::mirrored_first_moves;
use crate::runtime::lock;
use crate::search::ida::engine::{IdaSearch, SearchTree};
use crate::search::ida::meter::{Halt, Meter};
use crate::search::ida::plain::PlainTree;
use crate::search::ida::subtrees::{self, search_in_parallel};

/// A fringe has room for one node in this many, so that keeping it costs little beside the search.
const NODES_PER_FRINGE_NODE: f64 = 200.0;
/// It has no more room than this, since only its deepest moves help.
const MAX_FRINGE_BYTES: f64 = 1e8;
/// A thread collects this many cut moves before it locks the shared fringe to add them.
const FRINGE_BUFFER_MOVES: usize = 512;
/// An iteration of more nodes than this is worth starting threads for.
const MIN_PARALLEL_NODES: f64 = 100_000.0;
/// Threads take groups of moves with about this many nodes below them, beside which a group's last rounds, in which
/// lanes are idle, cost little.
const GROUP_NODES: f64 = 200_000.0;
/// A group has at most this many moves, so that the stack that they begin on stays in the cache.
const MAX_GROUP_MOVES: usize = 4096;
/// An iteration is guessed to have this many times the nodes of the last, where the caller makes no guess.
const GUESSED_GROWTH: f64 = 6.0;

pub(super) struct LaneSearch<'a> {
    tree: &'a LaneTree<'a>,
    /// The calling thread's scratch space.
    scratch: LaneScratch<'a>,
    last: Option<FinishedIteration>,
    is_ending: bool,
    /// The last fringe that was complete. Before there is one, it is the moves of the start, without those that a symmetry makes needless.
    complete: Fringe,
    /// The fringe of the last iteration, if that is not the complete one.
    deepest: Option<Fringe>,
}

#[derive(Clone, Copy)]
struct FinishedIteration {
    bound: u64,
    nodes: u64,
}

/// What one thread searches with.
struct LaneScratch<'a> {
    worker: Worker<'a>,
    search: StackSearch,
}

impl<'a> LaneScratch<'a> {
    fn new(tree: &'a LaneTree<'a>) -> Self {
        Self { worker: Worker::new(&tree.plan), search: StackSearch::new(Cutoffs::of(0)) }
    }
}

impl<'a> LaneSearch<'a> {
    pub fn new(tree: &'a LaneTree<'a>) -> Self {
        let LaneScratch { mut worker, mut search } = LaneScratch::new(tree);
        worker.start_at(&tree.root(), &mut search);
        let plan = &tree.plan;
        let PlainTree { task, heuristic, budget, .. } = &tree.plain;
        let mirrored = mirrored_first_moves(*task, &heuristic.tables.symmetries);
        let is_needed =
            |&number: &u32| !mirrored.contains(&move_of(search.stack.column(MOVE)[number as usize]).from());
        let mut complete = Fringe::new(0, 0, budget.memory);
        complete.moves.extend(
            plan,
            &search.stack,
            &Vec::from_iter((0..search.stack.len() as u32).filter(is_needed)),
        );
        Self {
            tree,
            scratch: LaneScratch { worker, search },
            last: None,
            is_ending: false,
            complete,
            deepest: None,
        }
    }

    /// A guess of the nodes of the next iteration.
    fn grown_nodes(&self) -> f64 {
        GUESSED_GROWTH * self.last.map_or(0, |last| last.nodes) as f64
    }

    /// The iteration after the last. It returns the trail of a goal, if there is one at `bound`.
    fn next_iteration(
        &mut self,
        bound: u64,
        expected: f64,
        keeps_fringe: bool,
        meter: &Meter,
    ) -> Result<Option<Vec<u32>>, Halt> {
        let tree = self.tree;
        let budget = self.tree.plain.budget;
        let nodes_before = meter.nodes();
        let columns = tree.plan.columns(bound as u32);
        let move_bytes = 4.0 * columns as f64;
        let least = tree.min_fringe_bytes * budget.threads.count() as f64;
        let bytes = (expected / NODES_PER_FRINGE_NODE * move_bytes).min(MAX_FRINGE_BYTES).max(least);
        let room = if keeps_fringe { bytes.min(budget.memory.free() as f64 / 8.0) / move_bytes } else { 0.0 };
        let fringe = Mutex::new(Fringe::new(room as usize, columns, budget.memory));

        let mut cutoffs = Cutoffs::of(bound);
        if let Some(last) = self.last
            && let Some(deepest) = &self.deepest
        {
            cutoffs.searched_bound = last.bound as u32;
            cutoffs.searched_depth = deepest.shallowest;
        }
        let is_parallel = budget.threads.count() > 1 && expected > MIN_PARALLEL_NODES;
        let groups = subtrees::wanted(expected, GROUP_NODES, budget.threads).max(if is_parallel {
            4 * budget.threads.count()
        } else {
            1
        });
        let width = width_for(expected as u64);
        for moves in self.deepest.iter().chain([&self.complete]).map(|fringe| &fringe.moves) {
            let search_below = |scratch: &mut LaneScratch, group: &[u32]| {
                let search = &mut scratch.search;
                search.cutoffs = cutoffs;
                search.width = width;
                search.deepest = 0;
                search.start_with(&tree.plan, moves, group);
                search_with_fringe(tree, scratch, &fringe, meter)
            };
            let order = moves.by_depth();
            let groups = order.rchunks(order.len().div_ceil(groups).clamp(1, MAX_GROUP_MOVES));
            let trail = match is_parallel {
                true => search_in_parallel(
                    budget.threads,
                    meter,
                    groups,
                    || LaneScratch::new(tree),
                    search_below,
                )?,
                // A small group ends without asking the meter, so it is asked between groups.
                false => groups
                    .enumerate()
                    .find_map(|(number, group)| {
                        let may_go_on = if number == 0 { Ok(()) } else { meter.add(0) };
                        may_go_on.and_then(|()| search_below(&mut self.scratch, group)).transpose()
                    })
                    .transpose()?,
            };
            if trail.is_some() {
                return Ok(trail);
            }
        }

        self.last = Some(FinishedIteration { bound, nodes: meter.nodes() - nodes_before });
        let fringe = fringe.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        match fringe.shallowest {
            0 => {
                self.complete = fringe;
                self.deepest = None;
            }
            _ => self.deepest = Some(fringe),
        }
        Ok(None)
    }
}

/// Runs `search` to its end, adding the moves that it cuts to `fringe`.
fn search_with_fringe(
    tree: &LaneTree,
    scratch: &mut LaneScratch,
    fringe: &Mutex<Fringe>,
    meter: &Meter,
) -> Result<Option<Vec<u32>>, Halt> {
    let LaneScratch { worker, search } = scratch;
    let hand_over = |search: &mut StackSearch| {
        let mut fringe = lock(fringe);
        fringe.add(&mut search.cut);
        search.cutoffs.fringe_depth = fringe.shallowest;
    };
    search.cut.clear();
    hand_over(search);
    let trail = worker.finish(search, tree.plain.budget, meter, |search| {
        if search.cut.len() >= FRINGE_BUFFER_MOVES {
            hand_over(search);
        }
    })?;
    hand_over(search);
    Ok(trail)
}

impl IdaSearch for LaneSearch<'_> {
    /// Any iterations between the last and this one are run first. They cost little beside it, and leave it a fringe.
    fn iterate(&mut self, bound: u64, mut expected: f64, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let task = self.tree.plain.task;
        if bound == 0 {
            return Ok(task.is_goal(task.start).then(Vec::new));
        }
        let step = task.bound_step();
        loop {
            let least = self.last.map_or(self.tree.estimate().max(1), |last| last.bound + 1);
            let next = bound - bound.saturating_sub(least) / step * step;
            let own = if next == bound { expected } else { self.grown_nodes() };
            let trail = self.next_iteration(next, own, next < bound || !self.is_ending, meter)?;
            if trail.is_some() || next == bound {
                return Ok(trail.map(|trail| self.tree.plan.solution(task, &trail, next as u32)));
            }
            // The caller has guessed without knowing this iteration.
            expected = expected.max(self.grown_nodes());
        }
    }

    fn end_with_next(&mut self) {
        self.is_ending = true;
    }
}
