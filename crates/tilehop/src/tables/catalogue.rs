//! The catalogue of a goal: every sum that some tables give for it, from which a search may choose.
//!
//! A table serves each symmetric image of its pattern, so a few tables make many more partitions than the plan that
//! they were built for, and make them for other goals too. Each partition here is some disjoint images, and one more
//! pattern for the tokens that are left over. That one often needs a table of its own, which is usually small.

use super::pattern::Pattern;
use super::plan::{Planner, TableKey, TablePlan};
use crate::index::orders::MAX_ORDERS;
use crate::index::{members, set_of};
use crate::model::arrangements;
use crate::runtime::{Deadline, Limit};

/// A catalogue has no more sums and lookups than these, since a search measures each before it chooses.
const MAX_CATALOGUE_SUMS: usize = 1024;
const MAX_CATALOGUE_LOOKUPS: usize = 256;
/// No more sets of disjoint images than this are tried, so that a board with many symmetries takes little time.
const MAX_PACKINGS: usize = 20_000;
/// Finding the table of a left-over pattern compares its images under every symmetry. No more are compared than this.
const MAX_COMPARED_IMAGES: usize = 100_000;

/// Adds to `catalogue` the sums for `key` from the tables of `plan`, which is for the same tokens. A table that `plan`
/// lacks is used if `admits` allows it, which is asked once for each.
pub(super) fn extend_catalogue(
    mut catalogue: TablePlan,
    plan: &TablePlan,
    key: &TableKey,
    mut admits: impl FnMut(&Pattern) -> bool,
    deadline: &Deadline,
) -> Result<TablePlan, Limit> {
    let (planner, mut refused, mut compared) = (Planner::new(key), Vec::new(), 0);
    let mut patterns: Vec<Pattern> = plan.patterns.iter().map(|(pattern, _)| pattern.clone()).collect();
    for partition in partitions(plan, &planner) {
        deadline.check()?;
        let has_room = catalogue.sums.len() < MAX_CATALOGUE_SUMS && compared < MAX_COMPARED_IMAGES;
        let (Some(&rest), true) = (partition.last(), has_room) else { break };
        let is_new = |&&targets: &&u64| catalogue.lookups.iter().all(|lookup| lookup.targets != targets);
        if catalogue.lookups.len() + partition.iter().filter(is_new).count() > MAX_CATALOGUE_LOOKUPS {
            continue;
        }
        let ((pattern, _), _) = planner.standard_pattern(rest);
        compared += planner.frames.len();
        if !patterns.contains(&pattern) {
            let orders = arrangements(pattern.class_sizes().into_iter().map(usize::from));
            if refused.contains(&pattern) {
                continue;
            } else if orders > MAX_ORDERS || !admits(&pattern) {
                refused.push(pattern);
                continue;
            }
            patterns.push(pattern);
        }
        let mut sum: Vec<usize> =
            partition.iter().map(|&targets| planner.add_lookup(&mut catalogue, targets)).collect();
        sum.sort_unstable();
        if !catalogue.sums.contains(&sum) {
            catalogue.sums.push(sum);
        }
    }
    Ok(catalogue)
}

/// Partitions of the goal cells of the tokens that `plan` tracks. None has more or larger patterns than `plan` has, and
/// all its patterns but the last are images of those. The partitions whose last pattern is the most compact come first.
fn partitions(plan: &TablePlan, planner: &Planner) -> Vec<Vec<u64>> {
    let (key, graph) = (planner.key, &planner.key.graph);
    let colours = plan.lookups.iter().flat_map(|lookup| &lookup.colours);
    let tracked = colours.fold(0, |cells, &colour| cells | key.cells_wanting(colour));
    let largest = plan.patterns.iter().map(|(pattern, _)| pattern.tokens()).max().unwrap_or(0) as u32;
    let parts = plan.sums.iter().map(Vec::len).max().unwrap_or(0);

    let mut images = Vec::new();
    for ((pattern, _), frame) in
        plan.patterns.iter().flat_map(|own| planner.frames.iter().map(move |frame| (own, frame)))
    {
        let targets = set_of((0..frame.len()).filter(|&cell| pattern.targets >> frame[cell] & 1 == 1));
        let splits_no_class =
            || members(targets).all(|cell| key.cells_wanting(key.goal[cell]) & !targets == 0);
        if targets & !tracked == 0
            && !images.contains(&targets)
            && splits_no_class()
            && planner.standard_pattern(targets).0.0 == *pattern
        {
            images.push(targets);
        }
    }

    // Each packing is some disjoint images, the cells that they leave, and the first image that may be added.
    let (mut open, mut partitions) = (vec![(Vec::new(), tracked, 0)], Vec::new());
    for _ in 0..MAX_PACKINGS {
        let Some((packing, rest, first)) = open.pop() else { break };
        if rest != 0 && rest.count_ones() <= largest {
            partitions.push([&packing[..], &[rest]].concat());
        } else if rest.count_ones() as usize <= (parts - packing.len()) * largest as usize {
            let fitting = images.iter().enumerate().skip(first).filter(|&(_, &image)| image & !rest == 0);
            open.extend(
                fitting.map(|(at, &image)| ([&packing[..], &[image]].concat(), rest & !image, at + 1)),
            );
        }
    }
    let distances: Vec<Vec<u32>> = (0..graph.cells()).map(|cell| graph.distances([cell])).collect();
    let spread = |cells: u64| {
        members(cells)
            .flat_map(|a| members(cells).map(move |b| (a, b)))
            .map(|(a, b)| u64::from(distances[a][b]))
            .sum::<u64>()
    };
    partitions.sort_by_cached_key(|partition| partition.last().map(|&rest| spread(rest)));
    partitions
}
