//! A sample of any tree. Each node is a subtree, whose path is replayed to expand it.

use super::sample::{LevelChildren, SampleFrontier, SampledChild, TreeSample};
use crate::model::Task;
use crate::runtime::{Deadline, Limit};
use crate::search::Forecast;
use crate::search::ida::engine::{SearchTree, SubtreeSearcher};
use crate::search::ida::meter::{Halt, Meter};
use crate::search::ida::subtrees::Subtree;

/// Replaying a move takes as much effort as this many nodes, since no other reads overlap with its own.
const NODES_PER_REPLAYED_MOVE: f64 = 10.0;
/// The least and the most nodes of each depth. With the most, the counts are good to about a fifth.
const MIN_PATH_QUOTA: usize = 32;
const MAX_PATH_QUOTA: usize = 1000;
/// A sample is given up at this many times its effort. Light tokens can make paths far longer than the mean weight suggests.
const MAX_SAMPLE_OVERRUN: f64 = 8.0;

/// The forecast for the iterations of some ascending `bounds`, unless it would take far more than `effort`.
pub(super) fn forecast(
    task: Task,
    tree: &dyn SearchTree,
    bounds: &[u64],
    effort: f64,
    deadline: &Deadline,
) -> Result<Option<Forecast>, Limit> {
    let Some(&horizon) = bounds.last() else { return Ok(None) };
    let mean_weight = task.mean_weight();
    let replayed_moves = effort / (NODES_PER_REPLAYED_MOVE * tree.node_effort());
    let depth = (horizon / mean_weight) as f64;
    let quota = (2.0 * replayed_moves / (depth * depth)) as usize;
    let start = PathNode { subtree: Subtree::new(), bound: tree.estimate() };
    let mut frontier = PathFrontier {
        searcher: tree.subtree_searcher(horizon),
        meter: Meter::new(deadline, u64::MAX, &|_| ()),
        horizon,
        mean_weight,
        moves_left: MAX_SAMPLE_OVERRUN * replayed_moves,
        depth: 0,
        nodes: vec![start],
        bounds: Vec::new(),
    };
    let sample = TreeSample::draw(task, &mut frontier, quota.clamp(MIN_PATH_QUOTA, MAX_PATH_QUOTA))?;
    let nodes_for = |bound: u64| sample.nodes(&frontier.bounds, bound);
    Ok((frontier.moves_left > 0.0).then(|| Forecast::new(bounds, nodes_for, tree.node_effort())))
}

#[derive(Default)]
struct PathNode {
    subtree: Subtree,
    /// The greatest cost plus estimate along its path.
    bound: u64,
}

struct PathFrontier<'a> {
    searcher: Box<dyn SubtreeSearcher + 'a>,
    meter: Meter<'a>,
    /// The bound of the iteration that is sampled.
    horizon: u64,
    mean_weight: u64,
    /// How many more moves may be replayed. Once there are none, no node has children.
    moves_left: f64,
    depth: u32,
    /// The nodes of the frontier, or after an expansion their children.
    nodes: Vec<PathNode>,
    /// Those of all the nodes that have been expanded.
    bounds: Vec<u64>,
}

impl SampleFrontier for PathFrontier<'_> {
    fn expand(&mut self) -> Result<LevelChildren, Limit> {
        let mut expansion = LevelChildren::default();
        self.moves_left -= f64::from(self.depth) * self.nodes.len() as f64;
        if self.moves_left <= 0.0 {
            return Ok(expansion);
        }
        for (node, parent) in std::mem::take(&mut self.nodes).into_iter().zip(0..) {
            self.meter.check_deadline()?;
            let before = self.meter.nodes();
            let branches = match self.searcher.branches(&node.subtree, &self.meter) {
                Err(Halt::Limit(limit)) => return Err(limit),
                branches => branches.unwrap_or_default(),
            };
            self.bounds.push(node.bound);
            expansion.generated.push((self.meter.nodes() - before) as u32);
            // A subtree that cannot be split is its own branch.
            for branch in branches.into_iter().filter(|branch| branch.subtree.len() > node.subtree.len()) {
                let bound = node.bound.max(self.horizon - branch.slack);
                let slack = self.horizon.checked_sub(bound).map(|slack| slack / self.mean_weight);
                expansion.children.push(SampledChild { parent, slack });
                self.nodes.push(PathNode { subtree: branch.subtree, bound });
            }
        }
        Ok(expansion)
    }

    fn descend(&mut self, kept: &[usize]) {
        self.nodes = kept.iter().map(|&child| std::mem::take(&mut self.nodes[child])).collect();
        self.depth += 1;
    }
}
