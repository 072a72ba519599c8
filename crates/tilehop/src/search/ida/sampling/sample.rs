//! A weighted sample of the nodes that one iteration expands, after Knuth's and Chen's estimates of a tree's size.
//!
//! It is drawn level by level. All the children of a level are generated, and those that are not cut are thinned to
//! a quota. A node's *weight* is how many nodes of the tree it stands for. A node with more slack has a larger
//! subtree, so it is more likely to be kept.
//!
//! A node's *bound* is the least for which an iteration expands it. Given those, one sample gives the size of the tree
//! for any lower bound, and for any stronger heuristic.

use crate::model::Task;
use crate::runtime::Limit;
use crate::runtime::lanes::MAX_LANES;

/// A subtree is taken to grow with each move of slack by as many times as the blank has ways onward, but at most by this factor. On the
/// square grids it is 2.1 to 2.4. Among walls it is far less, and the sample would miss the many nodes that have little slack.
const MAX_GROWTH_PER_SLACK: f64 = 2.0;
/// Slack counts up to so many moves, so that the sizes stay finite.
const MAX_COUNTED_SLACK: u64 = 64;
/// A weight counts up to this, so that sums of weights fit an `f32`. No search gets near it.
const MAX_WEIGHT: f64 = 1e30;

/// The sampled nodes of one depth. The first is the start alone.
pub(super) trait SampleFrontier {
    /// Generates the children of every node.
    fn expand(&mut self) -> Result<LevelChildren, Limit>;
    /// Goes one level down, to the children with these ascending numbers in the last expansion.
    fn descend(&mut self, kept: &[usize]);
}

#[derive(Default)]
pub(super) struct LevelChildren {
    /// For each node of the frontier, how many children it has generated.
    pub generated: Vec<u32>,
    pub children: Vec<SampledChild>,
}

#[derive(Clone, Copy)]
pub(super) struct SampledChild {
    pub parent: u32,
    /// About how many moves it has to spare, or `None` if it is cut.
    pub slack: Option<u64>,
}

/// The nodes come level by level, from the start.
#[derive(Default)]
pub(super) struct TreeSample {
    pub depths: Vec<u16>,
    /// Each node's weight times the number of its children.
    children: Vec<f32>,
}

impl TreeSample {
    /// A sample of a tree of `task`, with about `quota` nodes of each depth.
    pub fn draw(task: Task, frontier: &mut dyn SampleFrontier, quota: usize) -> Result<Self, Limit> {
        let growth =
            task.onward_moves().map_or(MAX_GROWTH_PER_SLACK, |moves| moves.min(MAX_GROWTH_PER_SLACK));
        let mut sample = Self::default();
        let mut weights = vec![1.0];
        let mut depth = 0;
        while !weights.is_empty() {
            let LevelChildren { generated, children } = frontier.expand()?;
            for (weight, count) in weights.iter().zip(generated) {
                sample.depths.push(depth);
                sample.children.push((weight * f64::from(count)) as f32);
            }
            let weight_of = |child: &SampledChild| weights[child.parent as usize];
            let size_of = |child: &SampledChild| match child.slack {
                Some(slack) => weight_of(child) * growth.powi(slack.min(MAX_COUNTED_SLACK) as i32),
                None => 0.0,
            };
            let kept = thin(&Vec::from_iter(children.iter().map(size_of)), quota);
            frontier.descend(&Vec::from_iter(kept.iter().map(|kept| kept.number)));
            weights = kept
                .iter()
                .map(|kept| (weight_of(&children[kept.number]) / kept.chance).min(MAX_WEIGHT))
                .collect();
            depth = depth.saturating_add(1);
        }
        Ok(sample)
    }

    /// About `count` nodes that stand for equal shares of the iteration for `bound`, given the `bounds` of all.
    pub fn typical_nodes(&self, bounds: &[u16], bound: u16, count: usize) -> Vec<usize> {
        let size = |(&own, &children): (&u16, &f32)| if own <= bound { children.into() } else { 0.0 };
        let sizes = Vec::from_iter(bounds.iter().zip(&self.children).map(size));
        thin(&sizes, count).iter().map(|kept| kept.number).collect()
    }

    /// The nodes that the iteration for `bound` generates, given the `bounds` of the sample's nodes.
    pub fn nodes<Bound: Copy + Ord>(&self, bounds: &[Bound], bound: Bound) -> f64 {
        // With several totals the compiler can add vectors.
        let mut totals = [0.0; MAX_LANES];
        for (bounds, children) in bounds.chunks(MAX_LANES).zip(self.children.chunks(MAX_LANES)) {
            for ((total, &own), &children) in totals.iter_mut().zip(bounds).zip(children) {
                *total += children * f32::from(u8::from(own <= bound));
            }
        }
        totals.iter().sum::<f32>().into()
    }
}

/// A node that stays in the sample, and the chance that it had.
struct KeptNode {
    number: usize,
    chance: f64,
}

/// About `quota` of the nodes whose subtrees have these `sizes`. The sampling is systematic, so it needs no random
/// numbers, and spreads evenly over the tree.
fn thin(sizes: &[f64], quota: usize) -> Vec<KeptNode> {
    let is_few = sizes.iter().filter(|&&size| size > 0.0).count() <= quota;
    let scale = if is_few { f64::INFINITY } else { quota as f64 / sizes.iter().sum::<f64>() };
    let mut kept = Vec::new();
    let mut owed = 0.5;
    for (number, &size) in sizes.iter().enumerate().filter(|&(_, &size)| size > 0.0) {
        let chance = (size * scale).min(1.0);
        owed += chance;
        if owed >= 1.0 {
            owed -= 1.0;
            kept.push(KeptNode { number, chance });
        }
    }
    kept
}
