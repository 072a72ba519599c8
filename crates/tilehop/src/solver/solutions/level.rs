//! What a count knows of the moves of one position on its path.
//!
//! Moves on separate cells can come in either order, which spares most searches. One that leads out of reach still does so after the
//! other. And one that is part of a known solution stays within reach if it is made first.

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::model::{Move, Task, leading_moves};

/// Each level has its own copy of a known solution, so a longer one than this is not kept.
const MAX_KEPT_STEPS: usize = 1000;

/// A move below which there may be a solution.
pub(super) struct CountBranch {
    pub next: Move,
    /// The rest of such a solution, if one is known.
    pub rest: Option<Vec<Move>>,
}

pub(super) struct CountLevel {
    /// The moves that are still to be judged, in reverse order.
    pub untried: Vec<Move>,
    /// Those that have passed, and are still to be counted.
    pub branches: Vec<CountBranch>,
    /// Those that have turned out to lead out of reach.
    pub failed: FxHashSet<Move>,
    /// The solutions so far.
    pub count: BigUint,
    /// A known solution from here, or none.
    solution: Vec<Move>,
}

impl CountLevel {
    /// The level of a position that has these `moves`, and perhaps a known `solution`.
    pub fn new(moves: Vec<Move>, solution: Option<Vec<Move>>) -> Self {
        Self {
            untried: moves,
            branches: Vec::new(),
            failed: FxHashSet::default(),
            count: BigUint::ZERO,
            solution: solution.filter(|steps| steps.len() <= MAX_KEPT_STEPS).unwrap_or_default(),
        }
    }

    /// The level below one of this one's branches, where the position has these `moves`.
    pub fn below(&self, task: Task, branch: CountBranch, moves: Vec<Move>) -> Self {
        let cells = |whole: Move| task.steps_of(whole).map(Move::from).chain([whole.to()]);
        let commutes =
            |&failed: &Move| cells(failed).all(|cell| cells(branch.next).all(|other| other != cell));
        let mut below = Self::new(moves, branch.rest);
        below.failed.extend(self.failed.iter().copied().filter(commutes));
        below.untried.retain(|next| !below.failed.contains(next));
        below
    }

    /// The rest of the known solution, if that can begin with `next`.
    pub fn rest_after(&self, task: Task, next: Move) -> Option<Vec<Move>> {
        let moves = self.solution.chunk_by(|&last, &step| task.cost.continues(last, step));
        let own = leading_moves(moves).find(|steps| Move::made_of(&self.solution[steps.clone()]) == next)?;
        Some([&self.solution[..own.start], &self.solution[own.end..]].concat())
    }
}
