//! The whole solver against plain breadth-first search.

mod costs;
mod heuristics;

use proptest::prelude::*;

use crate::testing::{puzzles, replayed, seeded, shortest};
use crate::{Options, Solver};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_solver_agrees_alone_and_in_a_batch(puzzle in puzzles()) {
        let (solver, length) = (Solver::new(Options::default()), shortest(puzzle.task()));
        prop_assert_eq!(solver.solve(&puzzle).unwrap().answer.lower_bound(), length);
        let mut batch = solver.batch();
        batch.expect(1_000_000);
        for _ in 0..30 {
            let answer = batch.solve(&puzzle).unwrap().answer;
            prop_assert_eq!(answer.solution().map(|solution| replayed(&puzzle, solution.moves())), length);
        }
    }
}
