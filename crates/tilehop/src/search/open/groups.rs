//! A lower bound that sees tokens in each other's way, after Standley's independence detection.
//!
//! Taking tokens off the board never makes a solution dearer. So a *group* of colours costs at least what it
//! would cost alone. What that is beyond each colour's own cost is the group's *detour*, and the detours of groups
//! that share no colour add up. Every group with a detour has a colour that takes one in the best solution, so groups
//! are grown from those.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::alike;
use crate::model::{ANY, BLANK, Colour, Move, Task};
use crate::runtime::{Budget, Limit, Reservation};
use crate::search::Step;
use crate::search::astar::{self, SparsePacking};

/// A* cannot finish a group of more tokens than this, unless the board is so small that it could take them all.
const MAX_GROUP_TOKENS: u32 = 6;
/// One group may take this share of the effort for its first colour, so that a hard one leaves some to the others.
const GROUP_SHARE: f64 = 0.25;
/// The effort of setting A* up, for each cell and token.
const GROUP_SETUP_EFFORT: f64 = 20.0;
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
    cost: u64,
    /// The cells that it uses.
    cells: FxHashSet<usize>,
}

/// A group, and its detour.
#[derive(Default)]
struct Detour {
    cost: u64,
    group: Group,
}

/// One attempt to explain the detours of a solution.
struct GroupPass {
    /// For each colour, what it costs in that solution beyond its plan, and whether it is in a group by now.
    detours: Vec<i64>,
    is_taken: Vec<bool>,
    /// Whether some group was too hard, so that more effort could raise the bound.
    has_given_up: bool,
}

pub(crate) struct GroupBound<'a> {
    task: Task<'a>,
    budget: Budget<'a>,
    counts: Vec<u32>,
    /// For each colour, its plan, and the cells on which it starts and must end.
    plans: Vec<GroupPlan>,
    ends: Vec<Vec<usize>>,
    solved: FxHashMap<Group, GroupPlan>,
    /// The cost of the solution for which no more effort could raise the bound.
    pub exhausted_for: Option<u64>,
    pub lower_bound: u64,
    /// The positions generated so far.
    pub nodes: u64,
    reserved: Reservation,
}

impl<'a> GroupBound<'a> {
    /// The task is connected and solvable, and its moves are single steps.
    pub fn new(task: Task<'a>, budget: Budget<'a>) -> Result<Self, Limit> {
        let counts = task.counts();
        let mut ends = vec![Vec::new(); counts.len()];
        for (cell, &colour) in task.start.iter().enumerate().chain(task.goal.iter().enumerate()) {
            if colour != BLANK && colour != ANY {
                ends[colour as usize].push(cell);
            }
        }
        let mut reserved = budget.memory.reservation();
        let mut plans = vec![GroupPlan::default()];
        for colour in 1..counts.len() as Colour {
            budget.deadline.check()?;
            let moves = alike::solve(task, colour, budget)?.unwrap_or_default();
            let cost = moves.len() as u64 * task.cost.weight(colour);
            plans.push(GroupPlan::new(&moves, cost, &mut reserved)?);
        }
        Ok(Self {
            task,
            budget,
            counts,
            lower_bound: plans.iter().map(|plan| plan.cost).sum(),
            plans,
            ends,
            solved: FxHashMap::default(),
            exhausted_for: None,
            nodes: 0,
            reserved,
        })
    }

    /// Spends about `effort` on groups that explain the detours of the `best` solution.
    pub fn raise(&mut self, best: &[Move], effort: f64) -> Result<(), Limit> {
        let detours = self.detours(best);
        let is_seed = |&colour: &usize| detours[colour] > 0 && self.counts[colour] < MAX_GROUP_TOKENS;
        let seeds: Vec<usize> = (1..detours.len()).filter(is_seed).collect();
        let mut pass = GroupPass { is_taken: vec![false; detours.len()], detours, has_given_up: false };
        let mut bound = self.plans.iter().map(|plan| plan.cost).sum();
        for &seed in &seeds {
            if pass.is_taken[seed] {
                continue;
            }
            let detour = self.grow(seed as Colour, &mut pass, effort / seeds.len() as f64)?;
            for colour in detour.group {
                pass.is_taken[colour as usize] = true;
            }
            bound += detour.cost;
            self.lower_bound = self.lower_bound.max(bound);
        }
        self.exhausted_for = (!pass.has_given_up).then(|| self.task.cost_of(best));
        Ok(())
    }

    fn detours(&self, solution: &[Move]) -> Vec<i64> {
        let mut detours: Vec<i64> = self.plans.iter().map(|plan| -(plan.cost as i64)).collect();
        let mut position = self.task.start.to_vec();
        for step in solution {
            let colour = position[step.from()];
            detours[colour as usize] += self.task.cost.weight(colour) as i64;
            position.swap(step.from(), step.to());
        }
        detours
    }

    /// The greatest detour among the groups that grow from `seed`, smallest first. Its group is empty if there is no
    /// detour. It stops at a group that explains all that its colours have in the solution.
    fn grow(&mut self, seed: Colour, pass: &mut GroupPass, effort: f64) -> Result<Detour, Limit> {
        let mut queue = VecDeque::from([vec![seed]]);
        let mut seen = FxHashSet::default();
        let mut greatest = Detour::default();
        let mut left = effort;
        while let Some(group) = queue.pop_front() {
            let Some(plan) = self.plan(&group, GROUP_SHARE * effort, &mut left)? else {
                pass.has_given_up = true;
                if left > 0.0 { continue } else { break }
            };
            let colours = || group.iter().map(|&colour| colour as usize);
            let detour = plan.cost - colours().map(|colour| self.plans[colour].cost).sum::<u64>();
            if detour > greatest.cost {
                greatest = Detour { cost: detour, group: group.clone() };
                if detour as i64 >= colours().map(|colour| pass.detours[colour]).sum::<i64>() {
                    break;
                }
            }
            let room = MAX_GROUP_TOKENS - colours().map(|colour| self.counts[colour]).sum::<u32>();
            for other in
                (1..self.counts.len()).filter(|&other| !pass.is_taken[other] && self.counts[other] <= room)
            {
                let Err(place) = group.binary_search(&(other as Colour)) else { continue };
                if seen.len() < MAX_GROUPS && self.is_in_the_way(other, &group, &plan) {
                    let mut larger = group.clone();
                    larger.insert(place, other as Colour);
                    if seen.insert(larger.clone()) {
                        queue.push_back(larger);
                    }
                }
            }
        }
        Ok(greatest)
    }

    /// Another colour can add to the detour of a group only if one stands in the way of the other, at first or at last.
    fn is_in_the_way(&self, other: usize, group: &Group, plan: &GroupPlan) -> bool {
        let mut own_ends = group.iter().flat_map(|&colour| &self.ends[colour as usize]);
        self.ends[other].iter().any(|cell| plan.cells.contains(cell))
            || own_ends.any(|cell| self.plans[other].cells.contains(cell))
    }

    /// The plan of `group`, unless it takes more than `effort`. What it takes is subtracted from what is `left`.
    fn plan(&mut self, group: &Group, effort: f64, left: &mut f64) -> Result<Option<GroupPlan>, Limit> {
        self.budget.deadline.check()?;
        if let [colour] = group[..] {
            return Ok(Some(self.plans[colour as usize].clone()));
        } else if self.solved.contains_key(group) || *left <= 0.0 {
            return Ok(self.solved.get(group).cloned());
        }
        let kept = |&colour: &Colour| if colour == ANY || group.contains(&colour) { colour } else { BLANK };
        let start: Vec<Colour> = self.task.start.iter().map(kept).collect();
        let goal: Vec<Colour> = self.task.goal.iter().map(kept).collect();
        let alone = Task { start: &start, goal: &goal, ..self.task };
        let mut search = astar::on_open_board(SparsePacking::new(alone, BLANK), self.budget)?;
        let step = search.extend(effort, u64::MAX);
        self.nodes += search.nodes();
        *left -= search.nodes() as f64 * search.node_effort();
        *left -= GROUP_SETUP_EFFORT * (start.len() * group.len()) as f64;
        let Step::Found(moves) = step? else { return Ok(None) };
        let plan = GroupPlan::new(&moves, alone.cost_of(&moves), &mut self.reserved)?;
        self.solved.insert(group.clone(), plan.clone());
        Ok(Some(plan))
    }
}

impl GroupPlan {
    fn new(moves: &[Move], cost: u64, reserved: &mut Reservation) -> Result<Self, Limit> {
        reserved.grow(PLAN_BYTES_PER_MOVE * (moves.len() + PLAN_OVERHEAD_MOVES))?;
        Ok(Self { cost, cells: moves.iter().flat_map(|step| [step.from(), step.to()]).collect() })
    }
}
