//! The loop of the bidirectional search. One side at a time finishes its lowest level, in [rounds](super::round).

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;

use super::closed::shard_count;
use super::growth::LevelGrowth;
use super::interface::{BidirectionalSearch, GoalSide, GoalUse};
use super::kept::{FirstStart, GoalHalf, KeptHalf};
use super::keys::{Keys, bound_of};
use super::potential::Potential;
use super::round::{Meeting, Round, RoundScratch};
use super::side::{FarEnd, Side};
use super::successors::{PackedMoves, PackedNode};
use crate::index::packing::Packing;
use crate::model::{Colour, End, Move, Task};
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Limit, lock};
use crate::search::Step;

/// The nodes of a round take about this many bytes, and the children of one batch of them at most this many, which stay in the cache.
const ROUND_BYTES: usize = 1 << 20;
const BATCH_BYTES: usize = 1 << 17;
/// A round of fewer nodes is over before a thread has started.
const MIN_PARALLEL_ROUND: usize = 1 << 12;
/// The effort of a node apart from its estimates: with one shard, which stays in the cache, and with more; and what each word adds.
const CACHED_NODE_EFFORT: f64 = 20.0;
const KEPT_NODE_EFFORT: f64 = 65.0;
const KEPT_WORD_EFFORT: f64 = 12.0;
/// For each node that is generated, the open list and the slots take about this many bytes, and this share of a node is closed.
const OPEN_BYTES_PER_NODE: f64 = 14.0;
const CLOSED_SHARE: f64 = 0.6;
/// A search whose keys pass this is given up, before they or a cost could overflow.
const MAX_KEY: i64 = 1 << 30;

/// What the goal's side begins with.
pub(super) struct NewGoalSide {
    pub potential: Potential,
    /// All the positions that the goal allows, unless there are too many.
    pub goals: Option<Vec<Vec<Colour>>>,
    pub goal_use: GoalUse,
}

pub(super) struct Bidirectional<'a, const WORDS: usize> {
    successors: PackedMoves<'a>,
    potential: Potential,
    keys: Keys,
    budget: Budget<'a>,
    /// The side whose turn it is, and the other.
    own: Side<WORDS>,
    other: Side<WORDS>,
    goal_use: GoalUse,
    closed_from_starts: usize,
    /// As in the [`KeptHalf`] that it has begun with, if any.
    first: Option<FirstStart>,
    /// The most nodes of a batch.
    batch_size: usize,
    /// The greatest cost that is still of interest: below that of the best solution, and as the caller has said.
    most: u64,
    is_exhausted: bool,
    best: Option<Vec<Move>>,
    nodes: u64,
    growth: LevelGrowth,
}

impl<'a, const WORDS: usize> Bidirectional<'a, WORDS> {
    pub fn new(
        task: Task<'a>,
        packing: Packing<'a>,
        goal: NewGoalSide,
        budget: Budget<'a>,
    ) -> Result<Self, Limit> {
        let NewGoalSide { potential, goals, goal_use } = goal;
        let keys = Keys::new(task, goals.is_none());
        let goals = goals.unwrap_or_default();
        let roots =
            Vec::from_iter(goals.iter().map(|goal| PackedNode::root(packing.pack(goal.iter().copied()))));
        let root_keys = roots.iter().map(|&root| keys.of(End::Goal, 0, potential.of(root)));
        let level = keys.level_of(root_keys.min().unwrap_or(0));
        let side = Side::new(
            End::Goal,
            FarEnd::new(task.start, &packing),
            &roots,
            level,
            shard_count(task),
            budget.memory,
        )?;
        let half = GoalHalf { potential, keys, side, closed_from_starts: 0 };
        Self::towards(half, task, packing, goal_use, LevelGrowth::new(task, 1 + goals.len()), budget)
    }

    /// A search from the start of `task` towards a `half`.
    fn towards(
        half: GoalHalf<WORDS>,
        task: Task<'a>,
        packing: Packing<'a>,
        goal_use: GoalUse,
        growth: LevelGrowth,
        budget: Budget<'a>,
    ) -> Result<Self, Limit> {
        let GoalHalf { potential, keys, side: other, closed_from_starts } = half;
        let root = PackedNode::root(packing.pack(task.start.iter().copied()));
        let level = keys.level_of(keys.of(End::Start, 0, potential.of(root)));
        let own = Side::new(
            End::Start,
            FarEnd::new(task.goal, &packing),
            &[root],
            level,
            other.shards(),
            budget.memory,
        )?;
        let mut search = Self {
            successors: PackedMoves::new(task, packing),
            potential,
            keys,
            budget,
            own,
            other,
            goal_use,
            closed_from_starts,
            first: None,
            batch_size: (BATCH_BYTES / size_of::<PackedNode<WORDS>>() / task.max_branching()).max(1),
            most: u64::MAX,
            is_exhausted: false,
            best: None,
            nodes: 0,
            growth,
        };
        search.growth.record(search.least_keys(), 0);
        Ok(search)
    }

    /// The nodes that have been closed from the end of a `side`.
    fn closed_from(&self, side: &Side<WORDS>) -> usize {
        side.closed.len() + if side.end == End::Start { self.closed_from_starts } else { 0 }
    }

    fn least_key(&self, side: &Side<WORDS>) -> i64 {
        self.keys.least_of(side.open.lowest)
    }

    fn least_keys(&self) -> i64 {
        self.least_key(&self.own) + self.least_key(&self.other)
    }

    /// Expands up to about `count` nodes of the lowest level in each shard.
    fn run_round(&mut self, count: usize) -> Result<(), Limit> {
        let shards = self.own.shards();
        let threads = self.budget.threads.only_if(shards > 1 && count * shards >= MIN_PARALLEL_ROUND);
        self.own.send(count, &self.successors, threads);
        self.own.closed.make_room(self.own.most_arrivals(), self.budget)?;
        let round = Round {
            successors: &self.successors,
            potential: &self.potential,
            keys: self.keys,
            budget: self.budget,
            end: self.own.end,
            far_end: self.own.far_end,
            level: self.own.open.lowest,
            other: &self.other.closed,
            other_key: self.least_key(&self.other),
            most: self.most.min(u32::MAX.into()) as i64,
            opens_all: self.own.end == End::Goal && self.goal_use == GoalUse::Again,
            nodes: AtomicU64::new(0),
            meeting: Mutex::new(None),
        };
        let instructions = Instructions::detect();
        let batch_size = self.batch_size;
        let Side { closed, open, arrivals, .. } = &mut self.own;
        let shards = closed.shards().zip(&mut open.shards).zip(arrivals.iter());
        let expanded = threads.for_each_with(
            shards,
            RoundScratch::default,
            |scratch, ((mut closed, open), arrivals)| {
                let mut arrivals = lock(arrivals);
                for batch in arrivals.chunks(batch_size) {
                    instructions.run(
                        #[inline(always)]
                        || round.expand(batch, &mut closed, open, scratch),
                    )?;
                }
                arrivals.clear();
                Ok::<_, Limit>(())
            },
        );
        let meeting = lock(&round.meeting).take();
        self.nodes += round.nodes.into_inner();
        expanded?;
        if let Some(meeting) = meeting {
            self.keep(meeting);
        }
        Ok(())
    }

    fn keep(&mut self, meeting: Meeting<WORDS>) {
        let there = self.own.steps_back(meeting.own, &self.successors).into_iter().rev().map(Move::reversed);
        let onward =
            meeting.other.map(|node| self.other.steps_back(node, &self.successors)).unwrap_or_default();
        let solution = self.own.end.solution(there.chain(onward).collect());
        let cost = self.successors.task.cost_of(&solution);
        self.is_exhausted = cost == 0;
        self.most = cost.saturating_sub(1);
        self.best = Some(solution);
    }

    /// Goes on from a finished level, to the lowest of the side that has closed fewer nodes.
    fn next_level(&mut self) -> Result<(), Limit> {
        self.is_exhausted = !self.own.open.rise();
        if self.least_key(&self.own) > MAX_KEY {
            return Err(Limit::Memory);
        }
        self.growth.record(self.least_keys(), self.nodes);
        let is_smaller = self.closed_from(&self.other) < self.closed_from(&self.own);
        if is_smaller && !self.keys.is_one_sided && !self.is_exhausted {
            std::mem::swap(&mut self.own, &mut self.other);
        }
        Ok(())
    }

    /// Whether every solution that costs no more than the [most](Self::most) is ruled out.
    fn is_finished(&self) -> bool {
        self.is_exhausted || bound_of(self.least_keys()) > self.most
    }
}

impl<const WORDS: usize> BidirectionalSearch for Bidirectional<'_, WORDS> {
    fn extend(&mut self, nodes: u64, most: u64) -> Result<Step, Limit> {
        self.most = self.most.min(most);
        let last = self.nodes.saturating_add(nodes);
        let branching = self.successors.task.max_branching() as u64;
        let round_size = ROUND_BYTES / size_of::<PackedNode<WORDS>>() / self.own.shards();
        while !self.is_finished() {
            let waiting = self.own.most_waiting();
            if waiting == 0 && self.own.most_arrivals() == 0 {
                self.next_level()?;
                break;
            } else if self.nodes >= last {
                break;
            }
            let count = (last - self.nodes).div_ceil(branching * self.own.shards() as u64);
            self.run_round(count.min(round_size.min(waiting) as u64) as usize)?;
        }
        let task = self.successors.task;
        let shortest = self.best.as_ref().filter(|best| task.cost_of(best) <= self.lower_bound());
        Ok(match shortest {
            Some(shortest) => Step::Found(shortest.clone()),
            None if self.is_exhausted && self.most == u64::MAX => Step::Exhausted {
                positions: self.own.closed.len() as u64,
                from_start: self.own.end == End::Start,
            },
            None => Step::Deeper,
        })
    }

    fn lower_bound(&self) -> u64 {
        match self.best.as_deref() {
            Some([]) => 0,
            _ if self.is_finished() && self.most < u64::MAX => self.most + 1,
            _ => bound_of(self.least_keys()),
        }
    }

    fn best(&self) -> Option<&[Move]> {
        self.best.as_deref()
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn node_effort(&self) -> f64 {
        let own = if self.own.shards() == 1 { CACHED_NODE_EFFORT } else { KEPT_NODE_EFFORT };
        own + KEPT_WORD_EFFORT * WORDS as f64 + self.potential.node_effort()
    }

    fn node_bytes(&self) -> f64 {
        OPEN_BYTES_PER_NODE + CLOSED_SHARE * size_of::<PackedNode<WORDS>>() as f64
    }

    fn growth(&self) -> &LevelGrowth {
        &self.growth
    }

    fn into_goal_side(self: Box<Self>, distance: u64) -> Box<dyn GoalSide> {
        debug_assert!(self.goal_use == GoalUse::Again, "the goal's side has all its nodes");
        let Self { potential, keys, own, other, closed_from_starts, first, growth, .. } = *self;
        let (start, side) = if own.end == End::Start { (own, other) } else { (other, own) };
        let half =
            GoalHalf { potential, keys, side, closed_from_starts: closed_from_starts + start.closed.len() };
        Box::new(KeptHalf { half, first: first.unwrap_or(FirstStart { distance, growth }) })
    }
}

impl<const WORDS: usize> GoalSide for KeptHalf<WORDS> {
    fn resume<'a>(
        self: Box<Self>,
        task: Task<'a>,
        most: u64,
        budget: Budget<'a>,
    ) -> Result<Option<Box<dyn BidirectionalSearch + 'a>>, Limit> {
        let Some(packing) = Packing::new(task) else { return Ok(None) };
        let root = PackedNode::root(packing.pack(task.start.iter().copied()));
        let Some(growth) = self.growth_from(root, task, most) else { return Ok(None) };
        let KeptHalf { mut half, first } = *self;
        half.side.far_end = FarEnd::new(task.start, &packing);
        let closed = half.side.closed.find(&root.position);
        let mut search = Bidirectional::towards(half, task, packing, GoalUse::Again, growth, budget)?;
        search.first = Some(first);
        search.most = most;
        // The sides meet only as one of them closes a node, and the goal's has closed this one already.
        if let Some(meeting) = closed.map(|closed| Meeting::of(root, Some(closed)))
            && meeting.cost as u64 <= most
        {
            search.keep(meeting);
        }
        Ok(Some(Box::new(search)))
    }
}
