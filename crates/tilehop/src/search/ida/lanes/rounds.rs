//! The depth-first search, a round at a time. [`Worker::round_in`] is the textbook's loop.

use std::ops::Range;

use super::frontier::{MAX_ROUND_NODES, RoundNodes};
use super::nodes::Nodes;
use super::plan::{BLANKS, LanePlan, MOVE};
use super::successors::Successors;
use crate::runtime::lanes::*;

/// What shapes one iteration's tree.
#[derive(Clone, Copy)]
pub(super) struct Cutoffs {
    pub bound: u32,
    /// The nodes that the last iteration searched and its fringe covers: those of at most its `searched_bound`
    /// that are at least `searched_depth` deep. They are not searched again.
    pub searched_bound: u32,
    pub searched_depth: u32,
    /// A move that is cut joins the fringe if it starts at least this deep.
    pub fringe_depth: u32,
}

impl Cutoffs {
    /// An iteration that stands alone.
    pub fn of(bound: u64) -> Self {
        Self { bound: bound as u32, searched_bound: 0, searched_depth: u32::MAX, fringe_depth: u32::MAX }
    }
}

/// One depth-first search.
pub(super) struct StackSearch {
    pub cutoffs: Cutoffs,
    /// The moves that are yet to be tried.
    pub stack: Nodes,
    /// The moves that were cut and belong in the fringe.
    pub cut: Nodes,
    /// How many moves a round may take from the stack.
    pub width: usize,
    pub nodes: u64,
    pub deepest: u32,
    /// The trail of a goal, once one is found.
    pub goal: Option<Vec<u32>>,
    /// Its nodes' places in the present round.
    places: Range<usize>,
}

impl StackSearch {
    pub fn new(cutoffs: Cutoffs, width: usize) -> Self {
        let (stack, cut) = Default::default();
        Self { cutoffs, stack, cut, width, nodes: 0, deepest: 0, goal: None, places: 0..0 }
    }

    pub fn is_over(&self) -> bool {
        self.stack.is_empty() || self.goal.is_some()
    }
}

/// One thread's scratch space.
pub(super) struct Worker<'a> {
    pub plan: &'a LanePlan<'a>,
    round: RoundNodes,
    successors: Successors,
    /// The places of the children that go on, and the places on the stack of the moves that join the fringe.
    survivors: Vec<u32>,
    cut: Vec<u32>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a LanePlan<'a>) -> Self {
        let [survivors, cut] = [(); 2].map(|()| vec![0; MAX_ROUND_NODES + MAX_LANES]);
        Self { plan, round: RoundNodes::new(plan), successors: Successors::new(plan), survivors, cut }
    }

    /// Makes the moves of `node`, which is from [`LanePlan::node`], all that `search` has on its stack.
    pub fn start_at(&mut self, node: &[u32], search: &mut StackSearch) {
        let (plan, mut root) = (self.plan, Nodes::default());
        root.push(node);
        search.stack.set_len(0);
        search.stack.reserve(0, plan.columns(search.cutoffs.bound));
        with_lanes!(plan.form, |lanes| self.successors.push(lanes, plan, &root, &[0], &mut search.stack));
    }

    /// Takes each of `searches` one round further. They share the lanes, and their widths add up to at most
    /// [`MAX_ROUND_NODES`].
    pub fn round(&mut self, searches: &mut [StackSearch]) {
        with_lanes!(self.plan.form, |lanes| self.round_in(lanes, searches));
    }

    #[inline(always)]
    fn round_in<L: Lanes>(&mut self, lanes: L, searches: &mut [StackSearch]) {
        // 1. Pop the moves to try.
        self.round.nodes.set_len(0);
        for search in &mut *searches {
            let (first, len) = (self.round.nodes.len(), search.stack.len());
            let rest = len.saturating_sub(search.width);
            self.round.add(lanes, &search.stack, rest..len, search.cutoffs.bound);
            search.stack.set_len(rest);
            search.places = first..self.round.nodes.len();
            search.nodes += search.places.len() as u64;
        }
        // 2. Make them, and cut the children whose depth plus estimate exceeds the bound.
        self.round.evaluate(lanes, self.plan);
        for search in searches {
            // 3. Keep the moves that were cut for the next iteration.
            let (survivors, cut) = self.sort_out(lanes, search);
            search.cut.reserve(cut, search.stack.columns());
            search.cut.extend_in_order(lanes, &search.stack, (&self.cut, cut), 0..search.stack.columns());
            // 4. Stop at a goal. No solution is shorter than the bound, so only nodes at that depth can be one.
            let survivors = &self.survivors[..survivors];
            if search.deepest == search.cutoffs.bound {
                search.goal = self.trail_of_goal(survivors, search.cutoffs.bound);
            }
            // 5. Push the moves of the children that are left.
            self.successors.push(lanes, self.plan, &self.round.nodes, survivors, &mut search.stack);
        }
    }

    /// Fills `survivors` and `cut` for the children of `search`, and returns how many each has.
    ///
    /// It also drops the loose sums of a child that has no slack, which saves their reads in its subtree. A dropped
    /// sum never cuts again, so no move is cut wrongly. The sum without slack stays, so no node of that subtree can
    /// pass for one that the last iteration searched. Nodes that may join the fringe keep all their sums.
    #[inline(always)]
    fn sort_out<L: Lanes>(&mut self, lanes: L, search: &mut StackSearch) -> (usize, usize) {
        let Cutoffs { bound, searched_bound, searched_depth, fringe_depth } = search.cutoffs;
        let (round, places) = (&mut self.round, search.places.clone());
        let (mut survivors, mut cut, mut deepest) = (0, 0, lanes.splat(search.deepest));
        for at in places.clone().step_by(L::COUNT) {
            let (place, cost) = (lanes.counting_from(at), lanes.load(&round.costs, at));
            let (depth, live) = (round.nodes.load(lanes, self.plan.depth, at), round.nodes.load(lanes, self.plan.live, at));
            let (is_own, is_cut) = (place.simd_lt(places.end as u32), live.simd_eq(0));
            let survives = is_own & !is_cut & !(cost.simd_le(searched_bound) & depth.simd_ge(searched_depth));
            lanes.store(&mut self.survivors, survivors, lanes.compress(place, survives));
            survivors += lanes.count(survives);
            deepest = survives.select(deepest.max(depth), deepest);

            let joins_fringe = is_own & is_cut & depth.simd_gt(fringe_depth);
            let on_stack = lanes.counting_from(search.stack.len() + at - places.start);
            lanes.store(&mut self.cut, cut, lanes.compress(on_stack, joins_fringe));
            cut += lanes.count(joins_fringe);

            let drops = is_own & cost.simd_eq(bound) & depth.simd_lt(fringe_depth);
            let live = drops.select(live & !lanes.load(&round.loose, at), live);
            lanes.store(round.nodes.column_mut(self.plan.live), at, live);
        }
        search.deepest = deepest.reduce_max();
        (survivors, cut)
    }

    /// A child at the bound has an estimate of 0, so only what the tables do not hold is left to check.
    fn trail_of_goal(&self, children: &[u32], bound: u32) -> Option<Vec<u32>> {
        let (plan, nodes) = (self.plan, &self.round.nodes);
        children.iter().find_map(|&child| {
            let word = |column: usize| nodes.column(column)[child as usize];
            let blanks = if plan.depth > BLANKS { word(BLANKS) } else { 1 << (word(MOVE) & 31) };
            let is_goal = word(plan.depth) == bound
                && plan.wanted_blanks & !blanks == 0
                && plan.untracked.iter().zip(plan.first_untracked..).all(|(&(_, wanted), column)| wanted & !word(column) == 0);
            is_goal.then(|| (plan.first_trail..nodes.columns()).map(word).collect())
        })
    }
}
