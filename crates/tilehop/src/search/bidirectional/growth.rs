//! How a search has grown with its keys so far, and so how many nodes a higher bound will take.

use num_integer::gcd;

use crate::model::Task;

/// Growth is measured over this many moves, in which each side has taken a level or more.
const MEASURED_MOVES: u64 = 2;
/// Finishing a level takes as long as this many nodes, however few it has.
const LEVEL_OVERHEAD_NODES: f64 = 100.0;

/// The sum of the two sides' least keys when a level was finished, and the nodes up to then.
#[derive(Clone, Copy)]
struct LevelMark {
    keys: i64,
    nodes: f64,
}

pub(crate) struct LevelGrowth {
    marks: Vec<LevelMark>,
    /// The keys over which growth is measured.
    span: i64,
    /// The keys have only risen by multiples of this: 2 where all solutions have one parity.
    stride: i64,
    /// The children of the roots. A search takes at least these, which with wildcards may be many.
    first_nodes: f64,
    /// The factor for each key until it has been measured.
    first_guess: f64,
    /// No forecast is greater.
    pub(super) max_nodes: f64,
}

impl LevelGrowth {
    /// That of a search whose sides have so many `roots` in all.
    pub(super) fn new(task: Task, roots: usize) -> Self {
        // A move raises one side's key by twice its cost.
        let keys_per_move = 2 * task.mean_weight();
        let first_nodes = (roots * task.max_branching()) as f64;
        let first_guess = (task.max_branching() as f64).powf(1.0 / keys_per_move as f64);
        Self {
            marks: Vec::new(),
            span: (MEASURED_MOVES * keys_per_move) as i64,
            stride: 0,
            first_nodes,
            first_guess,
            max_nodes: f64::INFINITY,
        }
    }

    pub(super) fn record(&mut self, keys: i64, nodes: u64) {
        let nodes = self.first_nodes.max(nodes as f64) + LEVEL_OVERHEAD_NODES * (self.marks.len() + 1) as f64;
        if let Some(last) = self.marks.last() {
            self.stride = gcd(self.stride, keys - last.keys);
        }
        self.marks.push(LevelMark { keys, nodes });
    }

    /// The factor by which the nodes grow when the lower bound rises by 1.
    pub fn factor(&self) -> f64 {
        let last = self.marks[self.marks.len() - 1];
        let earlier = self.marks.iter().rfind(|mark| mark.keys <= last.keys - self.span);
        let since = |mark: &LevelMark| (last.nodes / mark.nodes).powf(1.0 / (last.keys - mark.keys) as f64);
        earlier.map_or(self.first_guess, since).powi(2)
    }

    /// About how many nodes the search will have taken in all, once it has ruled out a solution of this `cost`.
    pub fn nodes_to_pass(&self, cost: u64) -> f64 {
        let last = self.marks[self.marks.len() - 1];
        let keys_left = (2.0 * cost as f64 + 1.0 - last.keys as f64).max(0.0);
        let stride = self.stride.max(1) as f64;
        let keys_left = (keys_left / stride).ceil() * stride;
        self.max_nodes.min(last.nodes * self.factor().powf(keys_left / 2.0))
    }
}
