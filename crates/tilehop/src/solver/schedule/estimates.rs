//! What the schedule is told, and what it answers. Costs are as in [`costs`](crate::solver::costs).

use std::sync::Arc;

use crate::pruning::Pruning;
use crate::runtime::Limit;

/// One step of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Run the next iteration of IDA*, giving up after `max_nodes`. If it `is_last`, it keeps nothing for another.
    Iterate {
        max_nodes: u64,
        by_subtrees: bool,
        is_last: bool,
    },
    /// Run only the beginning of the next iteration, which often suffices if that is the last.
    Probe {
        max_nodes: u64,
    },
    /// Sample the trees, and choose the sums and the end to search from, at about this cost.
    ChooseApproach {
        effort: f64,
    },
    StartBidirectional,
    /// Add a layer to the bidirectional search.
    ExtendBidirectional,
    /// Go on with a method for open boards, for about this cost.
    Slice {
        method: OpenMethod,
        effort: f64,
    },
    /// Work out which tables could be built, and what they would cost.
    PlanTables,
    Build(Offer),
    /// Construct a first solution.
    Construct,
    /// Spend a round on shortening the best solution. It may be told that it `has_the_rest` of the time.
    Improve {
        has_the_rest: bool,
    },
    Stop(Limit),
}

/// The methods for open boards, which run in slices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OpenMethod {
    Groups,
    AStar,
}

/// All that the next action depends on.
#[derive(Clone, Debug)]
pub struct Estimates {
    pub progress: RunProgress,
    pub ida: IdaEstimate,
    pub bidirectional: BidirectionalEstimate,
    pub tables: TableEstimate,
    /// The pruning of the next iteration's subtrees, if the journal has some.
    pub saved_pruning: Option<Pruning>,
    /// Whether those subtrees begin at the other end than the present search.
    pub is_saved_at_other_end: bool,
    /// Whether more puzzles follow, which would gain from a build that outlasts this one's time limit.
    pub is_stream: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct RunProgress {
    /// The bounds are in moves. With weights, they are costs over the mean weight.
    pub lower_bound: u64,
    pub upper_bound: Option<u64>,
    /// How much each iteration raises the bound: 2 if all solutions have one parity, or else 1.
    pub bound_step: u64,
    /// The cost so far of every kind of proving, tables included.
    pub proving: f64,
    pub improver: ImproverEstimate,
    /// The nanoseconds that have elapsed and that are left, if there is a time limit.
    pub time: Option<(f64, f64)>,
    pub threads: usize,
    pub has_journal: bool,
    /// The cost so far of each method for open boards, if it suits the task and could still raise the bound.
    pub groups: Option<f64>,
    pub astar: Option<f64>,
}

impl RunProgress {
    /// Whether a method for open boards is at work.
    pub fn is_open(&self) -> bool {
        self.groups.or(self.astar).is_some()
    }

    /// The cost that all threads together have time for, if there is a time limit.
    pub fn effort_left(&self) -> Option<f64> {
        self.time.map(|(_, left)| left * self.threads as f64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImproverEstimate {
    /// Only a shortest solution is of use.
    Absent,
    Unstarted,
    /// It has no solution to shorten, or no time for a round.
    Idle,
    /// The cost of its rounds so far, and of the next.
    Ready {
        spent: f64,
        next_round: f64,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub struct IdaEstimate {
    pub has_tables: bool,
    /// The nodes that the next iteration should take.
    pub nodes: f64,
    pub node_cost: f64,
    /// What a node costs this machine, which is less if workers with more threads do the searching.
    pub shared_node_cost: f64,
    /// The cost of the iterations so far.
    pub spent: f64,
    /// Whether an iteration has finished, or has been sampled, with the present tables.
    pub has_iterated: bool,
    /// The effort of the last choice of an approach with the present tables, and the last bound that it serves.
    pub approach: Option<(f64, u64)>,
    /// The bound of the last probe with the present tables, and whether the proof has done nothing since.
    pub probed_bound: Option<u64>,
    pub has_just_probed: bool,
}

impl IdaEstimate {
    /// Whether new tables are due in `until_tables`, or the present ones have a gain that is not yet known because no
    /// iteration has run on them.
    pub(super) fn tables_may_help(&self, until_tables: f64) -> bool {
        until_tables.is_finite() || self.has_tables && !self.has_iterated
    }
}

#[derive(Clone, Copy, Debug)]
pub enum BidirectionalEstimate {
    /// No search can store more than the `arrangements` of the tokens. It has had `losses` to IDA* in a row.
    Unstarted { arrangements: f64, losses: u32 },
    /// The `positions` are those that it must store to pass the lower bound, or `None` if they would not fit.
    Running { nodes: u64, next_layer: f64, positions: Option<f64> },
    /// It ran out of memory, or the positions are too large for it.
    Over,
}

#[derive(Clone, Debug)]
pub struct TableEstimate {
    /// The cost of the searches with the present tables, on all puzzles of this board and goal.
    pub spent: f64,
    /// How many of those puzzles are finished, and about how many are to come.
    pub puzzles: u64,
    pub to_come: u64,
    pub cells: usize,
    /// The stronger tables that fit, weakest first, or `None` until they are planned.
    pub offers: Option<Arc<[Offer]>>,
}

/// A stronger table set, and what getting it would take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    /// Its place among the sets for this board and goal.
    pub spec: usize,
    pub cost: f64,
    pub peak_bytes: f64,
    /// Its bytes over those of the present tables.
    pub growth: f64,
}
