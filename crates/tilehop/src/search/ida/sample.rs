//! A weighted sample of the nodes that one iteration expands, after Knuth's and Chen's estimates of a tree's size.
//!
//! It is drawn level by level. All the children of a level are generated, and those that are not cut are thinned to
//! a quota. A node's *weight* is how many nodes of the tree it stands for. A node with more slack has a larger
//! subtree, so it is more likely to be kept.
//!
//! Sums are consistent: depth plus a sum never falls along a path. So a stronger heuristic, or a lower bound,
//! expands just those nodes that it does not cut themselves, and one sample gives the size of all those trees.

use crate::index::{members, set_of};
use crate::model::{Move, Task};
use crate::pruning::{Pruner, TableHistory};
use crate::runtime::cpu::Instructions;
use crate::runtime::lanes::MAX_LANES;
use crate::runtime::{Deadline, Limit};
use crate::tables::{Measured, PatternLookup, TableSet};

/// A subtree is taken to grow by this factor with each move of slack. On the square grids it is 2.1 to 2.4.
const GROWTH_PER_SLACK: f64 = 2.0;
/// Slack counts up to this, so that the sizes stay finite.
const MAX_COUNTED_SLACK: u64 = 64;

/// The greatest bound that is sampled. A level costs the same however thin it is, and weights must stay finite.
pub(super) const MAX_SAMPLED_BOUND: u64 = 1000;
/// A weight counts up to this, so that sums of weights fit an `f32`. No search gets near it.
const MAX_WEIGHT: f64 = 1e30;

/// How a node was reached: from which node of the level above, and by which move.
type Arrival = (u32, Move);

pub(super) struct TreeSample {
    /// The levels below the start.
    levels: Vec<Vec<Arrival>>,
    /// For each node, level by level from the start: its depth, and its weight times the number of its children.
    pub depths: Vec<u16>,
    pub children: Vec<f32>,
}

#[derive(Clone, Copy)]
struct SampledNode {
    history: TableHistory,
    blanks: u64,
    weight: f64,
}

impl TreeSample {
    /// A sample with about `quota` nodes of each depth. Every pattern of `tables` can reach its goal.
    pub fn draw(
        task: Task,
        tables: &TableSet,
        bound: u64,
        quota: usize,
        deadline: &Deadline,
    ) -> Result<Self, Limit> {
        let (plan, pruner) = (&tables.plan, tables.pruner(task.graph));
        let mut sample = Self { levels: Vec::new(), depths: Vec::new(), children: Vec::new() };
        let mut nodes =
            vec![SampledNode { history: pruner.start(task), blanks: set_of(task.blanks()), weight: 1.0 }];
        let mut measured: Vec<Vec<Measured>> = plan
            .lookups
            .iter()
            .map(|lookup| vec![tables.measure(lookup, task).unwrap_or_default()])
            .collect();
        while !nodes.is_empty() {
            deadline.check()?;
            let (depth, mut arrivals, mut children) = (sample.levels.len() as u32, Vec::new(), Vec::new());
            for (&SampledNode { history, blanks, weight }, parent) in nodes.iter().zip(0..) {
                let before = children.len();
                for to in members(blanks) {
                    for (from, neighbour) in
                        task.graph.neighbours(to).zip(0..).filter(|&(from, _)| blanks >> from & 1 == 0)
                    {
                        if let Some(history) = pruner.after(history, 0, neighbour, Move::new(from, to)) {
                            arrivals.push((parent, history.last));
                            children.push(SampledNode {
                                history,
                                blanks: blanks ^ 1 << from ^ 1 << to,
                                weight,
                            });
                        }
                    }
                }
                sample.depths.push(depth as u16);
                sample.children.push((weight * (children.len() - before) as f64) as f32);
            }
            for (lookup, measured) in plan.lookups.iter().zip(&mut measured) {
                *measured = measure_level(tables, lookup, measured, &arrivals);
            }
            let size = |(child, node): (usize, &SampledNode)| {
                let sums = plan
                    .sums
                    .iter()
                    .map(|sum| sum.iter().map(|&lookup| measured[lookup][child].1).sum::<u32>());
                let slack = bound.checked_sub(u64::from(depth + 1 + sums.max().unwrap_or(0)));
                slack.map_or(0.0, |slack| {
                    node.weight * GROWTH_PER_SLACK.powi(slack.min(MAX_COUNTED_SLACK) as i32)
                })
            };
            let kept = thin(&children.iter().enumerate().map(size).collect::<Vec<_>>(), quota);
            nodes = kept
                .iter()
                .map(|&(child, chance)| SampledNode {
                    weight: (children[child].weight / chance).min(MAX_WEIGHT),
                    ..children[child]
                })
                .collect();
            for measured in &mut measured {
                *measured = kept.iter().map(|&(child, _)| measured[child]).collect();
            }
            sample.levels.push(kept.iter().map(|&(child, _)| arrivals[child]).collect());
        }
        Ok(sample)
    }

    /// The nodes that an iteration generates if it expands those whose `costs` are within `bound`.
    pub fn nodes(&self, costs: &[u16], bound: u16) -> f64 {
        // With several totals the compiler can add vectors.
        let mut totals = [0.0; MAX_LANES];
        for (costs, children) in costs.chunks(MAX_LANES).zip(self.children.chunks(MAX_LANES)) {
            for ((total, &cost), &children) in totals.iter_mut().zip(costs).zip(children) {
                *total += children * f32::from(u8::from(cost <= bound));
            }
        }
        totals.iter().sum::<f32>().into()
    }

    /// The distance of the tokens of `lookup` at each node.
    pub fn distances(&self, task: Task, tables: &TableSet, lookup: &PatternLookup) -> Vec<u16> {
        let (mut level, mut distances) =
            (vec![tables.measure(lookup, task).unwrap_or_default()], Vec::with_capacity(self.depths.len()));
        for arrivals in &self.levels {
            distances.extend(level.iter().map(|&(_, distance)| distance as u16));
            level = measure_level(tables, lookup, &level, arrivals);
        }
        distances
    }
}

/// What `lookup` measures after each of `arrivals`, given what it measured on the level `above`.
fn measure_level(
    tables: &TableSet,
    lookup: &PatternLookup,
    above: &[Measured],
    arrivals: &[Arrival],
) -> Vec<Measured> {
    Instructions::detect().run(
        #[inline(always)]
        || {
            let (reader, image) =
                (tables.table(lookup).reader(), |cell: usize| usize::from(lookup.frame[cell]));
            let mut level: Vec<Measured> =
                arrivals.iter().map(|&(parent, _)| above[parent as usize]).collect();
            // Each read is a node and an address. Each pass prefetches what the next will read.
            let (mut reads, mut count) = (vec![(0, 0); level.len()], 0);
            for (node, ((placement, _), (_, step))) in level.iter().zip(arrivals).enumerate() {
                reads[count].0 = node;
                count += (placement.occupied >> image(step.from()) & 1) as usize;
            }
            reads.truncate(count);
            for (node, row) in &mut reads {
                let step = arrivals[*node].1;
                (level[*node].0, *row) = reader.step(level[*node].0, image(step.from()), image(step.to()));
            }
            for (node, address) in &mut reads {
                *address = reader.entry(*address, image(arrivals[*node].1.from()), level[*node].0.order);
            }
            for (node, entry) in reads {
                let (placement, distance) = &mut level[node];
                *distance = (*distance + u32::from(reader.read_change(&mut placement.phase, entry)))
                    .saturating_sub(1);
            }
            level
        },
    )
}

/// About `quota` of the nodes whose subtrees have these `sizes`, each with the chance that it had. The sampling is
/// systematic, so it needs no random numbers, and spreads evenly over the tree.
fn thin(sizes: &[f64], quota: usize) -> Vec<(usize, f64)> {
    let is_few = sizes.iter().filter(|&&size| size > 0.0).count() <= quota;
    let (scale, mut owed) =
        (if is_few { f64::INFINITY } else { quota as f64 / sizes.iter().sum::<f64>() }, 0.5);
    let chances = sizes
        .iter()
        .enumerate()
        .filter(|&(_, &size)| size > 0.0)
        .map(|(node, size)| (node, (size * scale).min(1.0)));
    let is_kept = |&(_, chance): &(usize, f64)| {
        let is_kept = owed + chance >= 1.0;
        owed += chance - f64::from(u8::from(is_kept));
        is_kept
    };
    chances.filter(is_kept).collect()
}
