//! What a run leaves for the next, if that is for the same goal and a start nearby: in a hint, a review, a count or a scramble.

use std::sync::Arc;

use crate::search::bidirectional::GoalSide;
use crate::tables::TableSet;

#[derive(Default)]
pub struct Handover {
    /// The tables that IDA* has chosen or made for its tree. The next tree is much the same.
    pub tables: Option<Arc<TableSet>>,
    pub goal_side: Option<KeptGoalSide>,
    /// Whether the bidirectional search has beaten the lead since the goal last got stronger tables.
    pub favours_rival: bool,
}

/// What the bidirectional search has done from the goal, and the entries of its tables.
pub struct KeptGoalSide {
    pub side: Box<dyn GoalSide>,
    pub entries: f64,
}

impl Handover {
    /// Returns whether it has held anything.
    pub fn release_memory(&mut self) -> bool {
        let Self { tables, goal_side, .. } = std::mem::take(self);
        tables.is_some() || goal_side.is_some()
    }
}
