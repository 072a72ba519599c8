//! A search whose every count is known, for a machine whose vector instructions may be wrong.

use super::Solver;
use crate::model::{Board, Position, Puzzle};
use crate::runtime::Deadline;
use crate::search::ida::{self, Meter};
use crate::tables::{Loader, Purpose, TableKey, TableSetSpec, plans_of_size};

/// A 3x3 board, and the goal that is [`CHECKED_LENGTH`] moves from it.
const CHECKED_ENDS: [[u32; 9]; 2] = [[8, 6, 7, 2, 5, 4, 3, 0, 1], [1, 2, 3, 4, 5, 6, 7, 8, 0]];
const CHECKED_LENGTH: u64 = 31;
/// Patterns of so few placements are built at once, and the board needs several, so that the search runs in lanes.
const CHECKED_PLACEMENTS: f64 = 1500.0;
/// The nodes of the iterations before the last, which are the same in every form of vector.
const CHECKED_NODES: u64 = 7964;

impl Solver {
    /// Whether a small search in vector instructions has its known length and nodes. Browsers have compiled those
    /// instructions wrongly, and a proof that ran on them would be worthless. It takes about a millisecond.
    pub fn passes_self_check(&self) -> bool {
        self.checked_nodes() == Some(CHECKED_NODES)
    }

    fn checked_nodes(&self) -> Option<u64> {
        let [start, goal] = CHECKED_ENDS.map(|numbers| Position::from_numbers(&numbers));
        let puzzle = Puzzle::new(Board::grid(3, 3).ok()?, start, goal).ok()?;
        let task = puzzle.task();
        let deadline = Deadline::never();
        let budget = self.0.budget(&deadline);

        let key = TableKey::of(task);
        let plan = plans_of_size(&key, &[CHECKED_PLACEMENTS]).into_iter().next()?;
        let loader = Loader::new(&self.0.resources.store, Purpose::ForGoal, budget, &|_| ());
        let tables = TableSetSpec::of_patterns(plan, &key).assemble(loader).ok()?;
        let tree = ida::tree(task, Some(&tables), budget).ok()??;

        let meter = Meter::new(&deadline, u64::MAX, &|_| ());
        let mut search = tree.iterations();
        for bound in tree.estimate()..CHECKED_LENGTH {
            if search.iterate(bound, 1.0, &meter).ok()?.is_some() {
                return None;
            }
        }
        let nodes = meter.nodes();
        let moves = search.iterate(CHECKED_LENGTH, 1.0, &meter).ok()??;
        task.is_solved_by(&moves).then_some(nodes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn this_machine_has_the_known_nodes() {
        let solver = Solver::new(crate::Options::default().with_threads(1));
        assert_eq!(solver.checked_nodes(), Some(CHECKED_NODES));
        assert!(solver.passes_self_check());
    }
}
