//! The two ends of a task. Every move can be undone, so a search may begin at either.

use super::{Move, Task};

/// Where a search begins. Only a goal without wildcards is a position to begin at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum End {
    Start,
    Goal,
}

impl End {
    #[inline]
    pub fn opposite(self) -> Self {
        if self == Self::Start { Self::Goal } else { Self::Start }
    }

    /// The task whose start is this end of `task`.
    pub fn task(self, task: Task) -> Task {
        if self == Self::Start { task } else { Task { start: task.goal, goal: task.start, ..task } }
    }

    /// The solution of the whole task, given that of [`Self::task`].
    pub fn solution(self, moves: Vec<Move>) -> Vec<Move> {
        if self == Self::Start { moves } else { moves.into_iter().rev().map(Move::reversed).collect() }
    }
}
