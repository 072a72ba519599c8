//! Routed solutions against plain breadth-first search.

use super::RoutingRound;
use crate::approximate::Improver;
use crate::testing::{few_tokens, open_puzzles, replayed, shortest, unlimited};

#[test]
fn routes_are_solutions_and_mostly_shortest() {
    let mut solvable = 0;
    let mut optimal = 0;
    for puzzle in open_puzzles(600, 14, few_tokens) {
        let task = puzzle.task();
        let Some(least) = shortest(task) else { continue };
        unlimited(|budget| {
            let mut improver = Improver::default();
            improver.begin(task, 0, budget);
            let mut best = improver.take_best().unwrap();
            for round in 0..3 {
                let routed = RoutingRound { task, budget, round, effort: 4e5, lower_bound: least }
                    .run(&best)
                    .0
                    .unwrap();
                assert!((least..=best.len() as u64).contains(&replayed(&puzzle, &routed)));
                best = routed;
            }
            solvable += 1;
            optimal += usize::from(best.len() as u64 == least);
        });
    }
    assert!(solvable > 300 && 10 * optimal > 8 * solvable, "{optimal} of {solvable}");
}
