//! The two bounds on the cost of a shortest solution: the one that is proven, and that of the best solution so far.

use std::ops::RangeInclusive;

use crate::approximate::Improver;
use crate::model::{Move, Task};
use crate::runtime::Budget;
use crate::solver::finding::{Absence, Finding};

pub(super) struct RunBounds<'a> {
    pub lower: u64,
    /// A solution that costs more is of no interest.
    ceiling: u64,
    /// Whether every solution's cost is odd, if all have one parity.
    parity: Option<bool>,
    mean_weight: u64,
    /// It holds the best solution. Where there is none, a prover's is `found`.
    pub improver: Option<&'a mut Improver>,
    found: Option<FoundSolution>,
}

struct FoundSolution {
    moves: Vec<Move>,
    cost: u64,
}

impl<'a> RunBounds<'a> {
    pub fn new(
        task: Task,
        costs: RangeInclusive<u64>,
        improver: Option<&'a mut Improver>,
        uses_parity: bool,
    ) -> Self {
        Self {
            lower: *costs.start(),
            ceiling: *costs.end(),
            parity: if uses_parity && task.cost.is_unit() { task.parity() } else { None },
            mean_weight: task.mean_weight(),
            improver,
            found: None,
        }
    }

    /// Raises the lower bound to `bound`, or past it if that has the wrong parity.
    pub fn raise(&mut self, bound: u64) {
        let has_wrong_parity = self.parity.is_some_and(|is_odd| is_odd != (bound % 2 == 1));
        self.lower = self.lower.max(bound + u64::from(has_wrong_parity));
    }

    pub fn step(&self) -> u64 {
        1 + u64::from(self.parity.is_some())
    }

    pub fn upper(&self) -> Option<u64> {
        match &self.improver {
            Some(improver) => improver.best_cost(),
            None => self.found.as_ref().map(|found| found.cost),
        }
    }

    pub fn best(&self) -> Option<&[Move]> {
        match &self.improver {
            Some(improver) => improver.best(),
            None => self.found.as_ref().map(|found| &found.moves[..]),
        }
    }

    pub fn most(&self) -> u64 {
        self.upper().map_or(u64::MAX, |upper| upper.saturating_sub(self.step())).min(self.ceiling)
    }

    /// The lower bound as a rough number of moves.
    pub fn fewest_moves(&self) -> u64 {
        self.lower / self.mean_weight
    }

    /// The upper bound as a rough number of moves.
    pub fn best_moves(&self) -> Option<u64> {
        self.upper().map(|upper| upper.div_ceil(self.mean_weight))
    }

    pub fn offer(&mut self, task: Task, moves: Vec<Move>, budget: Budget) {
        let cost = task.cost_of(&moves);
        if let Some(improver) = &mut self.improver {
            improver.adopt(task, moves, budget);
        } else if self.upper().is_none_or(|upper| cost < upper) {
            self.found = Some(FoundSolution { moves, cost });
        }
    }

    pub fn conclusion(&mut self) -> Option<Finding> {
        debug_assert!(
            self.upper().is_none_or(|upper| self.lower <= upper),
            "a prover's bound is above a solution's cost"
        );
        if self.lower > self.ceiling {
            return Some(Finding::Nothing(Absence::Beyond { longest: self.ceiling }));
        } else if self.upper() != Some(self.lower) {
            return None;
        }
        let moves = match &mut self.improver {
            Some(improver) => improver.take_best(),
            None => self.found.take().map(|found| found.moves),
        };
        moves.map(Finding::Shortest)
    }
}
