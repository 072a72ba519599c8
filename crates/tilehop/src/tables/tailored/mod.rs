//! Partitions that are made for one search.
//!
//! The nodes of a tree have much in common, so the same few tokens are in each other's way in most of them. A partition that keeps
//! those tokens together has a greater sum there than a compact one, though it is worse on other positions.
//!
//! [`interplay`] measures every set of two to four tokens on some nodes of the tree, and [`annealing`] looks for the partition
//! whose patterns hold the sets that are most in their own way.

mod annealing;
mod interplay;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use self::annealing::best_partition;
pub(crate) use self::interplay::MEASURED_POSITIONS;
use self::interplay::{Interplay, InterplayNeeds};
use super::additive::AdditiveTables;
use super::key::TableKey;
use super::loader::{Loader, room_aside};
use super::needs::TableNeeds;
use super::planner::{Planner, fits_table};
use crate::error::Error;
use crate::index::{MAX_SET_CELLS, members, set_of};
use crate::model::{Colour, Task};
use crate::runtime::{Budget, SeededRng};

/// On a board of up to so many cells two patterns can hold all the tokens, so the goal's own tables miss little, and are kept for the
/// next puzzle. Partitions that are made for one search take longer there than they save.
const MAX_UNTAILORED_CELLS: usize = 16;
/// A pattern has no more placements than this, which from 5x5 to 6x6 is six tokens. Seven add little, for twenty times the effort.
const MAX_TAILORED_PLACEMENTS: f64 = 1.5e9;
/// It has at most this many more tokens than the largest of the search that is sampled for it, whose nodes are otherwise too unlike.
const MAX_ADDED_TOKENS: usize = 2;
/// A size is skipped only for so many partitions of the next. Fewer are no better than many of the smaller size.
const PARTITIONS_TO_SKIP_A_SIZE: usize = 3;
/// Patterns that are no larger than those gain less, and get these shares of the effort.
const SAME_SIZE_SHARE: f64 = 0.5;
const SMALLER_SIZE_SHARE: f64 = 0.25;
/// The sets that are measured have as many tokens as this share of the effort allows, up to the most. Pairs are enough only for
/// patterns of up to the usual number, and larger patterns need sets of that.
const USUAL_MEASURED_TOKENS: usize = 3;
const MOST_MEASURED_TOKENS: usize = 4;
const MEASURING_SHARE: f64 = 0.35;
/// No more partitions than this are made at a time. Later ones seldom cut a node that the others leave.
const MAX_TAILORED_PARTITIONS: usize = 12;
/// The score of a set that a pattern already holds counts by this factor, so that the next partition is another.
const HELD_SET_DISCOUNT: f32 = 0.7;

/// How many partitions can be made for a search, and how.
pub(crate) struct TailoringPlan {
    key: TableKey,
    /// The goal cells of the tokens, and how many of them a pattern and a measured set have.
    targets: u64,
    pattern_tokens: usize,
    measured_tokens: usize,
    pub partitions: usize,
    /// The effort of measuring the sets, and of the tables of one partition.
    pub measuring_effort: f64,
    pub partition_effort: f64,
}

/// The maker of partitions for some positions.
pub(crate) struct Tailor {
    plan: TailoringPlan,
    interplay: Interplay,
    /// For each set, the factor by which its score counts.
    discounts: Vec<f32>,
    random: SeededRng,
}

/// Whether partitions that are made for one search can pay on a board of so many `cells`.
pub(crate) fn suits_tailoring(cells: usize) -> bool {
    (MAX_UNTAILORED_CELLS + 1..=MAX_SET_CELLS).contains(&cells)
}

/// Whether one search for `key` does better with partitions of its own than with the goal's next tables. Those of the usual goal of
/// 5x5 have been chosen with far more care than the general rule's, and are needed again.
pub(crate) fn prefers_tailoring(key: &TableKey) -> bool {
    key.has_distinct_tokens()
        && key.cost.is_unit()
        && suits_tailoring(key.graph.cells())
        && Planner::new(key).known_steps().is_none()
}

/// The tokens that the partitions of a search are made of.
pub(crate) struct TailoredTokens {
    key: TableKey,
    /// Their goal cells.
    targets: u64,
    /// How many of them the largest pattern of the search has now.
    present_tokens: usize,
}

impl TailoredTokens {
    /// Those of the `tables` of a search of `task`. It is `None` unless those are partitions of distinct tokens.
    pub fn of(tables: &AdditiveTables, task: Task) -> Option<Self> {
        let plan = &tables.plan;
        let first = Vec::from_iter(plan.sums.first()?.iter().map(|&lookup| &plan.lookups[lookup]));
        let are_distinct =
            first.iter().all(|lookup| lookup.colours.len() == lookup.targets.count_ones() as usize);
        let targets = first.iter().map(|lookup| lookup.targets).sum();
        let present_tokens = plan.lookups.iter().map(|lookup| lookup.colours.len()).max()?;
        (first.len() > 1 && are_distinct).then(|| Self { key: TableKey::of(task), targets, present_tokens })
    }

    /// How many tokens the largest pattern of the search has.
    pub fn largest_pattern(&self) -> usize {
        self.present_tokens
    }

    /// The least effort that gives a partition of larger patterns than the search has. It is infinite if there is none.
    pub fn effort_for_larger(&self) -> f64 {
        let tokens = self.present_tokens + 1;
        let Some(partition) = self.partition_needs(tokens) else { return f64::INFINITY };
        partition.build_effort + InterplayNeeds::of(&self.key, self.targets, fewest_measured(tokens)).effort
    }

    /// What the tables of one partition into patterns of so many `tokens` need, if those are not too large.
    fn partition_needs(&self, tokens: usize) -> Option<TableNeeds> {
        let fits = (1..self.targets.count_ones() as usize).contains(&tokens)
            && fits_table(self.key.graph.cells(), &vec![1; tokens], MAX_TAILORED_PLACEMENTS);
        if !fits {
            return None;
        }
        let planner = Planner::new(&self.key);
        let mut all = TableNeeds::default();
        for group in in_groups(self.targets, tokens) {
            let pattern = planner.standard_pattern(group).pattern;
            let needs = pattern.needs();
            all.build_effort += pattern.crowding() * needs.build_effort;
            all.bytes += needs.bytes;
            all.scratch_bytes = all.scratch_bytes.max(needs.scratch_bytes);
        }
        Some(all)
    }

    /// What an `effort` can add to the search: as many partitions as it allows, of the largest patterns that it allows.
    pub fn plan(&self, effort: f64, budget: Budget) -> Option<TailoringPlan> {
        // Smaller patterns than the search has are made only if its own are too large to be made.
        let smallest = self.present_tokens - usize::from(self.partition_needs(self.present_tokens).is_none());
        let plan_of_size = |pattern_tokens: usize| {
            let share = match pattern_tokens.cmp(&self.present_tokens) {
                Ordering::Greater => 1.0,
                Ordering::Equal => SAME_SIZE_SHARE,
                Ordering::Less => SMALLER_SIZE_SHARE,
            };
            let skips_a_size = pattern_tokens > self.present_tokens + 1;
            let plan = self.plan_of_size(pattern_tokens, share * effort, budget)?;
            (!skips_a_size || plan.partitions >= PARTITIONS_TO_SKIP_A_SIZE).then_some(plan)
        };
        (smallest..=self.present_tokens + MAX_ADDED_TOKENS).rev().find_map(plan_of_size)
    }

    /// It is `None` if the `effort` or the memory allows not even one partition into patterns of so many tokens.
    fn plan_of_size(&self, pattern_tokens: usize, effort: f64, budget: Budget) -> Option<TailoringPlan> {
        let scratch_room = budget.memory.free() as f64 / 2.0;
        let partition =
            self.partition_needs(pattern_tokens).filter(|needs| needs.scratch_bytes <= scratch_room)?;
        let fewest = fewest_measured(pattern_tokens);
        let spare_effort = effort - partition.build_effort;
        let measuring = |tokens: usize| InterplayNeeds::of(&self.key, self.targets, tokens);
        let can_measure = |&tokens: &usize| {
            let needs = measuring(tokens);
            let is_in_proportion = tokens == fewest || needs.effort <= MEASURING_SHARE * effort;
            let fits = needs.thread_bytes * budget.threads.count() as f64 <= scratch_room;
            needs.effort <= spare_effort && is_in_proportion && fits
        };
        let measured_tokens = (fewest..=MOST_MEASURED_TOKENS.min(pattern_tokens)).rfind(can_measure)?;
        let measuring_effort = measuring(measured_tokens).effort;
        let affordable = (effort - measuring_effort) / partition.build_effort;
        let fitting = room_aside(budget.memory) / partition.bytes;
        let partitions = (affordable.min(fitting) as usize).min(MAX_TAILORED_PARTITIONS);
        (partitions > 0).then(|| TailoringPlan {
            key: self.key.clone(),
            targets: self.targets,
            pattern_tokens,
            measured_tokens,
            partitions,
            measuring_effort,
            partition_effort: partition.build_effort,
        })
    }
}

/// The fewest tokens in the sets that are measured for patterns of so many.
fn fewest_measured(pattern_tokens: usize) -> usize {
    if pattern_tokens <= USUAL_MEASURED_TOKENS { 2 } else { USUAL_MEASURED_TOKENS }
}

/// The `cells` in groups of this `size`, of which the last may be smaller.
fn in_groups(cells: u64, size: usize) -> Vec<u64> {
    Vec::from_iter(members(cells)).chunks(size).map(|group| set_of(group.iter().copied())).collect()
}

impl Tailor {
    /// Measures the sets on `positions`.
    pub fn new(plan: TailoringPlan, positions: &[&[Colour]], loader: &Loader) -> Result<Self, Error> {
        let interplay = Interplay::measure(&plan.key, plan.targets, plan.measured_tokens, positions, loader)?;
        let discounts = vec![1.0; interplay.sets().count()];
        Ok(Self { plan, interplay, discounts, random: SeededRng::new(0, 0) })
    }

    /// `tables` with one more sum, which is made for the positions that are `wanted`.
    pub fn add_sum(
        &mut self,
        tables: &AdditiveTables,
        wanted: &[bool],
        loader: &mut Loader,
    ) -> Result<AdditiveTables, Error> {
        let mut scores = self.interplay.total_excesses(wanted);
        for (score, discount) in scores.iter_mut().zip(&self.discounts) {
            *score *= discount;
        }
        let groups = in_groups(self.plan.targets, self.plan.pattern_tokens);
        let groups = best_partition(groups, &self.interplay, &scores, &mut self.random);
        for (set, discount) in self.interplay.sets().zip(&mut self.discounts) {
            if groups.iter().any(|group| set & !group == 0) {
                *discount *= HELD_SET_DISCOUNT;
            }
        }
        tables.with_partition(&self.plan.key, &groups, loader)
    }
}
