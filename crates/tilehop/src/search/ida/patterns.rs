//! The heuristic of pattern tables, for one position at a time: the greatest of the sums of a table set.

use std::sync::Arc;

use super::heuristic::IncrementalHeuristic;
use crate::index::{MAX_SET_CELLS, members, place_in};
use crate::model::{Colour, Move, Task};
use crate::runtime::Limit;
use crate::tables::{MAX_SUMS, Measured, TableReader, TableSet};

/// About what one node costs in nanoseconds, and what each sum adds to that.
const PATTERN_NODE_COST: f64 = 40.0;
const PATTERN_SUM_COST: f64 = 20.0;

pub(super) fn plain_node_cost(sums: usize) -> f64 {
    PATTERN_NODE_COST + PATTERN_SUM_COST * sums as f64
}

#[derive(Clone)]
pub(super) struct PatternHeuristic<'a> {
    pub tables: &'a TableSet,
    readers: Arc<[TableReader<'a>]>,
    /// For each colour, the set of the lookups that hold it. There is at most one from each sum.
    holders: Arc<[u64; MAX_SET_CELLS]>,
    pub lookups: Vec<Measured>,
    estimate: u32,
}

#[derive(Clone, Copy)]
pub(super) struct PatternChange {
    /// The set of the lookups that change, and what they become.
    moved: u64,
    lookups: [Measured; MAX_SUMS],
    estimate: u32,
}

impl<'a> PatternHeuristic<'a> {
    /// It is `None` if some pattern cannot reach its goal, so that the task is unsolvable.
    pub fn new(tables: &'a TableSet, task: Task) -> Option<Self> {
        let (mut lookups, mut holders) = (Vec::new(), [0; MAX_SET_CELLS]);
        for (index, lookup) in tables.plan.lookups.iter().enumerate() {
            lookups.push(tables.measure(lookup, task)?);
            lookup.colours.iter().for_each(|&colour| holders[colour as usize] |= 1 << index);
        }
        let readers = tables.plan.lookups.iter().map(|lookup| tables.table(lookup).reader()).collect();
        let estimate = greatest_sum(tables, |index| lookups[index].1);
        Some(Self { tables, readers, holders: Arc::new(holders), lookups, estimate })
    }
}

#[inline(always)]
fn greatest_sum(tables: &TableSet, distance: impl Fn(usize) -> u32) -> u32 {
    tables.plan.sums.iter().map(|sum| sum.iter().map(|&index| distance(index)).sum()).max().unwrap_or(0)
}

impl IncrementalHeuristic for PatternHeuristic<'_> {
    type Change = PatternChange;

    fn node_cost(&self) -> f64 {
        plain_node_cost(self.tables.plan.sums.len())
    }

    fn estimate(&self) -> i64 {
        self.estimate.into()
    }

    #[inline(always)]
    fn change(&self, position: &[Colour], step: Move) -> Result<(PatternChange, i64), Limit> {
        let moved = self.holders[position[step.from()] as usize];
        let (mut lookups, mut entries) = ([Measured::default(); MAX_SUMS], [0; MAX_SUMS]);
        // All the entries are prefetched before any is read.
        for ((index, lookup), entry) in members(moved).zip(&mut lookups).zip(&mut entries) {
            let (frame, (placement, distance)) =
                (&self.tables.plan.lookups[index].frame, self.lookups[index]);
            let (from, to) = (frame[step.from()].into(), frame[step.to()].into());
            let (placement, row) = self.readers[index].step(placement, from, to);
            (*lookup, *entry) =
                ((placement, distance), self.readers[index].entry(row, from, placement.order));
        }
        for ((index, (placement, distance)), entry) in members(moved).zip(&mut lookups).zip(entries) {
            *distance =
                *distance + u32::from(self.readers[index].read_change(&mut placement.phase, entry)) - 1;
        }
        let estimate = greatest_sum(self.tables, |index| match moved >> index & 1 {
            0 => self.lookups[index].1,
            _ => lookups[place_in(moved, index)].1,
        });
        Ok((PatternChange { moved, lookups, estimate }, i64::from(estimate) - self.estimate()))
    }

    #[inline(always)]
    fn apply(&mut self, mut change: PatternChange) -> PatternChange {
        for (index, lookup) in members(change.moved).zip(&mut change.lookups) {
            std::mem::swap(&mut self.lookups[index], lookup);
        }
        std::mem::swap(&mut self.estimate, &mut change.estimate);
        change
    }
}
