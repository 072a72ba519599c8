//! What the schedule is told, and what it answers.

use std::sync::Arc;

use super::agenda::{Agenda, Turn};
use crate::runtime::Limit;

/// One step of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Let a prover take a step that it has proposed.
    Take(Turn),
    /// Work out which tables could be built, and with what effort.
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

/// All that the next action depends on.
#[derive(Debug)]
pub struct Situation<'a> {
    pub progress: RunProgress,
    pub agenda: &'a Agenda,
    pub tables: TableEstimate,
    /// Whether more puzzles follow, which would gain from a build that outlasts this one's time limit.
    pub is_stream: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct RunProgress {
    /// The bounds are in moves. With weights, they are costs over the mean weight.
    pub lower_bound: u64,
    pub upper_bound: Option<u64>,
    /// The effort so far of every kind of proving, tables included.
    pub proving: f64,
    pub improver: ImproverEstimate,
    /// There is none without a time limit.
    pub time: Option<RunTime>,
    pub threads: usize,
    pub has_tables: bool,
    /// Whether the lead has lost to its rival on a start nearby.
    pub favours_rival: bool,
    pub has_journal: bool,
}

/// In nanoseconds.
#[derive(Clone, Copy, Debug)]
pub struct RunTime {
    pub elapsed: f64,
    pub left: f64,
}

impl RunProgress {
    /// The effort that all threads together have time for, if there is a time limit.
    pub fn effort_left(&self) -> Option<f64> {
        self.time.map(|time| time.left * self.threads as f64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ImproverEstimate {
    /// Only a shortest solution is of use.
    Absent,
    Unstarted,
    /// It has no solution to shorten, or no time for a round.
    Idle,
    /// The effort of its rounds so far, and of the next; and whether its solutions usually come within a move or two of the shortest.
    Ready {
        spent: f64,
        next_round: f64,
        is_accurate: bool,
    },
}

#[derive(Clone, Debug)]
pub struct TableEstimate {
    /// The effort of the searches with the present tables, on all puzzles of this board and goal.
    pub spent: f64,
    /// How many of those puzzles are finished, and about how many are to come.
    pub puzzles: u64,
    pub to_come: u64,
    pub cells: usize,
    /// If this is the first puzzle that the goal has ever had, and its search can make tables of its own: the room for those.
    pub own_table_bytes: Option<f64>,
    /// The stronger tables that fit, weakest first, or `None` until they are planned.
    pub offers: Option<Arc<[Offer]>>,
}

/// A stronger table set, and what getting it would take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    /// Its place among the sets for this board and goal.
    pub rank: usize,
    pub effort: f64,
    /// The share of the searches' effort that it would save.
    pub saving: f64,
    pub peak_bytes: f64,
    /// Whether the cache has it, or may keep it. Otherwise it serves this process alone.
    pub is_saved: bool,
    /// Its bytes over those of the present tables.
    pub growth: f64,
}
