//! A lower bound that sees tokens in each other's way, after Standley's independence detection.
//!
//! Taking tokens off the board never makes a solution longer. So a *group* of colours needs at least the moves that it
//! would need alone. What that is beyond each colour's own moves is the group's *detour*, and the detours of groups
//! that share no colour add up. Every group with a detour has a colour that takes one in the best solution, so groups
//! are grown from those.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alike;
use super::astar::{AStar, CHILD_COST};
use super::sparse::SparsePacking;
use crate::model::{ANY, BLANK, Colour, Move, Task};
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::Step;

/// A* cannot finish a group of more tokens than this, unless the board is so small that it could take them all.
const MAX_GROUP_TOKENS: u32 = 6;
/// One group may take this share of the effort for its first colour, so that a hard one leaves some to the others.
const GROUP_SHARE: f64 = 0.25;
/// Setting A* up costs about this many nanoseconds for each cell and token.
const GROUP_SETUP_COST: f64 = 20.0;
/// No more groups than this grow from one colour. The smallest come first, and the rest seldom add to the bound.
const MAX_GROUPS: usize = 10_000;
/// A plan takes about this many bytes for each move, and as many for each of a few more.
const PLAN_BYTES_PER_MOVE: usize = 24;
const PLAN_OVERHEAD_MOVES: usize = 8;

/// Its colours are in ascending order.
type Group = Vec<Colour>;

/// A shortest solution of some colours alone.
#[derive(Clone, Default)]
struct GroupPlan {
    length: u64,
    /// The cells that it uses.
    cells: FxHashSet<usize>,
}

pub(crate) struct GroupBound<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
    counts: Vec<u32>,
    /// For each colour, its plan, and the cells on which it starts and must end.
    plans: Vec<GroupPlan>,
    ends: Vec<Vec<usize>>,
    solved: FxHashMap<Group, GroupPlan>,
    /// The length of the solution for which no more effort could raise the bound.
    pub exhausted_for: Option<u64>,
    pub lower_bound: u64,
    /// The positions generated so far.
    pub generated: u64,
    reserved: Reservation,
}

impl<'a> GroupBound<'a> {
    /// The task is connected and solvable.
    pub fn new(task: Task<'a>, budget: Budget<'a>) -> Result<Self, Limit> {
        let (counts, mut reserved) = (task.counts(), budget.memory.reservation());
        let (mut plans, mut ends) = (vec![GroupPlan::default()], vec![Vec::new(); counts.len()]);
        for (cell, &colour) in task.start.iter().enumerate().chain(task.goal.iter().enumerate()) {
            ends.get_mut(colour as usize)
                .filter(|_| colour != BLANK)
                .into_iter()
                .for_each(|own| own.push(cell));
        }
        for colour in 1..counts.len() {
            budget.deadline.check()?;
            let moves = alike::solve(task, colour as Colour, budget).map_err(|(limit, _)| limit)?;
            plans.push(GroupPlan::of(&moves.unwrap_or_default(), &mut reserved)?);
        }
        let (lower_bound, solved) = (plans.iter().map(|plan| plan.length).sum(), FxHashMap::default());
        Ok(Self {
            task,
            budget,
            counts,
            plans,
            ends,
            solved,
            exhausted_for: None,
            lower_bound,
            generated: 0,
            reserved,
        })
    }

    /// Spends about `effort` on groups that explain the detours of the `best` solution.
    pub fn raise(&mut self, best: &[Move], effort: f64) -> Result<(), Limit> {
        let mut detours: Vec<i64> = self.plans.iter().map(|plan| -(plan.length as i64)).collect();
        let mut position = self.task.start.to_vec();
        for step in best {
            detours[position[step.from()] as usize] += 1;
            position.swap(step.from(), step.to());
        }
        let seeds = (1..detours.len())
            .filter(|&colour| detours[colour] > 0 && self.counts[colour] < MAX_GROUP_TOKENS);
        let seeds: Vec<usize> = seeds.collect();
        let (mut is_taken, mut is_exhausted) = (vec![false; detours.len()], true);
        let mut bound = self.plans.iter().map(|plan| plan.length).sum();
        for &seed in &seeds {
            if !is_taken[seed] {
                let share = effort / seeds.len() as f64;
                let (detour, group) = self.grow(seed, (&detours, &is_taken), share, &mut is_exhausted)?;
                group.iter().for_each(|&colour| is_taken[colour as usize] = true);
                bound += detour;
                self.lower_bound = self.lower_bound.max(bound);
            }
        }
        self.exhausted_for = is_exhausted.then_some(best.len() as u64);
        Ok(())
    }

    /// The greatest detour among the groups that grow from `seed`, smallest first, and its group, which is empty if
    /// there is no detour. It stops at a group that explains all of its colours' `detours`.
    fn grow(
        &mut self,
        seed: usize,
        (detours, is_taken): (&[i64], &[bool]),
        effort: f64,
        is_exhausted: &mut bool,
    ) -> Result<(u64, Group), Limit> {
        let (mut queue, mut seen) = (VecDeque::from([vec![seed as Colour]]), FxHashSet::default());
        let (mut best, mut left) = ((0, Group::new()), effort);
        while let Some(group) = queue.pop_front() {
            let Some(plan) = self.plan(&group, GROUP_SHARE * effort, &mut left)? else {
                *is_exhausted = false;
                if left > 0.0 { continue } else { break }
            };
            let colours = || group.iter().map(|&colour| colour as usize);
            let detour = plan.length - colours().map(|colour| self.plans[colour].length).sum::<u64>();
            if detour > best.0 {
                best = (detour, group.clone());
                if detour as i64 >= colours().map(|colour| detours[colour]).sum::<i64>() {
                    break;
                }
            }
            // Another colour can add to the detour only if one stands in the way of the other, at first or at last.
            let room = MAX_GROUP_TOKENS - colours().map(|colour| self.counts[colour]).sum::<u32>();
            let is_in_the_way = |&other: &usize| {
                let mut own_ends = colours().flat_map(|colour| &self.ends[colour]);
                self.ends[other].iter().any(|cell| plan.cells.contains(cell))
                    || own_ends.any(|cell| self.plans[other].cells.contains(cell))
            };
            let others = (1..is_taken.len()).filter(|&other| !is_taken[other] && self.counts[other] <= room);
            for other in others
                .filter(is_in_the_way)
                .map(|other| other as Colour)
                .filter(|other| !group.contains(other))
            {
                let mut larger = group.clone();
                larger.insert(group.partition_point(|&colour| colour < other), other);
                if seen.len() < MAX_GROUPS && seen.insert(larger.clone()) {
                    queue.push_back(larger);
                }
            }
        }
        Ok(best)
    }

    /// The plan of `group`, unless it takes more than `effort`. What it takes is subtracted from what is `left`.
    fn plan(&mut self, group: &Group, effort: f64, left: &mut f64) -> Result<Option<GroupPlan>, Limit> {
        self.budget.deadline.check()?;
        if let [colour] = group[..] {
            return Ok(Some(self.plans[colour as usize].clone()));
        } else if self.solved.contains_key(group) || *left <= 0.0 {
            return Ok(self.solved.get(group).cloned());
        }
        let start = self.task.start.iter().map(|has| if group.contains(has) { *has } else { BLANK });
        let goal = self
            .task
            .goal
            .iter()
            .map(|&wants| if wants == ANY || group.contains(&wants) { wants } else { BLANK });
        let (start, goal): (Vec<Colour>, Vec<Colour>) = (start.collect(), goal.collect());
        let mut search = AStar::new(
            SparsePacking::new(Task { start: &start, goal: &goal, ..self.task }, BLANK),
            self.budget,
        )?;
        let step = search.extend((effort / CHILD_COST) as u64, u64::MAX);
        self.generated += search.generated;
        *left -= search.generated as f64 * CHILD_COST + GROUP_SETUP_COST * (start.len() * group.len()) as f64;
        let Step::Found(moves) = step? else { return Ok(None) };
        Ok(Some(
            self.solved.entry(group.clone()).or_insert(GroupPlan::of(&moves, &mut self.reserved)?).clone(),
        ))
    }
}

impl GroupPlan {
    fn of(moves: &[Move], reserved: &mut Reservation) -> Result<Self, Limit> {
        reserved.grow(PLAN_BYTES_PER_MOVE * (moves.len() + PLAN_OVERHEAD_MOVES))?;
        Ok(Self {
            length: moves.len() as u64,
            cells: moves.iter().flat_map(|step| [step.from(), step.to()]).collect(),
        })
    }
}
