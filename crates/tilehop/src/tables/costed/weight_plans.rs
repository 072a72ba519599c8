//! Choosing the patterns for weighted tokens. They are compact, as those for the unit cost are: drawing heavy tokens
//! together left more nodes.

use super::plan::{CostPattern, CostPlan};
use super::weights::WeightedPattern;
use crate::index::{MAX_SET_CELLS, members};
use crate::model::{ANY, BLANK, Colour};
use crate::tables::partition::Partitioner;
use crate::tables::plan::TableKey;

/// The most entries in a table of each plan, and the partitions that it has. On 4x4 they are for 3 to 6 tokens.
const WEIGHTED_PLAN_SIZES: [(usize, usize); 6] =
    [(1 << 12, 2), (1 << 16, 2), (1 << 20, 1), (1 << 20, 3), (1 << 24, 1), (1 << 24, 3)];

pub(super) fn plans(key: &TableKey) -> Vec<CostPlan> {
    let cells = key.graph.cells();
    if cells > MAX_SET_CELLS || key.blanks() == 0 {
        return Vec::new();
    }
    let homes = (1..key.counts.len()).map(|colour| (key.cells_wanting(colour as Colour), key.counts[colour]));
    let classes: Vec<u64> = homes
        .filter(|&(homes, count)| count > 0 && homes.count_ones() == count)
        .map(|(homes, _)| homes)
        .collect();
    let blank = Some(key.cells_wanting(BLANK)).filter(|&cells| cells != 0).unwrap_or(key.cells_wanting(ANY));
    let distances: Vec<Vec<u32>> = (0..cells).map(|cell| key.graph.distances([cell])).collect();
    let partitioner = Partitioner::new(classes, blank, &distances);
    let pattern = |targets: u64| {
        let colours: Vec<Colour> = members(targets).map(|cell| key.goal[cell]).collect();
        let tokens =
            colours.iter().map(|&colour| (key.cost.weight(colour), key.cells_wanting(colour))).collect();
        WeightedPattern {
            graph: key.graph.clone(),
            colours,
            tokens,
            blank: if key.blanks() == 1 { blank } else { 0 },
        }
    };
    let (mut plans, mut last) = (Vec::new(), Vec::new());
    for (entries, wanted) in WEIGHTED_PLAN_SIZES {
        let fits = |sets: &[u64]| sets.iter().sum::<u64>().count_ones() <= entries.ilog(cells.max(2));
        let partitions = partitioner.partitions(wanted, &fits);
        let mut targets = partitions.concat();
        targets.sort_unstable();
        targets.dedup();
        let number = |own: &u64| targets.partition_point(|other| other < own);
        let sums = partitions.iter().map(|partition| partition.iter().map(number).collect()).collect();
        if targets != last {
            let patterns = targets.iter().map(|&targets| CostPattern::Weighted(pattern(targets))).collect();
            plans.push(CostPlan { patterns, sums, lookups: Vec::new() });
            last = targets;
        }
    }
    plans
}
