//! What turns a node's estimates into its key, and that into its level.

use super::potential::Estimates;
use crate::model::{End, Task};

/// With weights a level holds several keys, so that it has more nodes for a round: up to this many times the lightest weight, and half the mean one.
/// In a wider one, light tokens would reach the same positions again and again, each time a little more cheaply.
const LEVEL_WIDTH_PER_WEIGHT: u64 = 2;

#[derive(Clone, Copy)]
pub(super) struct Keys {
    /// A goal that allows too many positions has no side. The search is then A*, and a key is twice the cost and the estimate.
    pub is_one_sided: bool,
    /// A level holds 2 to this power of keys.
    level_bits: u32,
}

impl Keys {
    pub fn new(task: Task, is_one_sided: bool) -> Self {
        let width = (LEVEL_WIDTH_PER_WEIGHT * task.lightest_weight()).min(task.mean_weight() / 2);
        Self { is_one_sided, level_bits: width.max(1).ilog2() }
    }

    /// The key of a node of the side at `end`.
    #[inline(always)]
    pub fn of(self, end: End, cost: u32, estimates: Estimates) -> i64 {
        let ahead = estimates.ahead_of(end);
        let behind = if self.is_one_sided { -ahead } else { estimates.ahead_of(end.opposite()) };
        2 * i64::from(cost) + ahead - behind
    }

    #[inline(always)]
    pub fn level_of(self, key: i64) -> i64 {
        key >> self.level_bits
    }

    pub fn least_of(self, level: i64) -> i64 {
        level << self.level_bits
    }
}

/// The lower bound that the two sides give, if their least keys add up to `keys`.
pub(super) fn bound_of(keys: i64) -> u64 {
    (keys.max(0) as u64).div_ceil(2)
}
