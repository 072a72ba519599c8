//! Each heuristic that is kept up as a position changes, against one that is taken straight there.

use proptest::prelude::*;

use super::costs::cases;
use crate::Heuristic;
use crate::model::{Colour, Movers, Task};
use crate::search::heuristics::{
    self, BlankBound, CellWrite, DistanceHeuristic, Guided, IncrementalHeuristic, PatternHeuristic,
    WeightedPatterns,
};
use crate::tables::{TableKey, TableSet, TableSetSpec};
use crate::testing::{SMALL_PATTERNS, additive_sets, assembled, puzzles, random, seeded, unlimited};

/// A random walk from the start of a task, and back again.
struct Walk<'a>(Task<'a>);

impl<'a> Guided<'a> for Walk<'_> {
    type Search = ();

    fn by<H: IncrementalHeuristic + 'a>(self, at_start: H) {
        let Self(task) = self;
        let mut random = random();
        let mut heuristic = at_start.clone();
        let mut position = task.start.to_vec();
        let mut undoing = Vec::new();
        for _ in 0..30 {
            let moves = Vec::from_iter(task.legal_moves(&Movers::of(&position), &position));
            let Some(&next) = moves.get(random.random_range(0..moves.len().max(1))) else { break };
            let successor = heuristic.after(&mut position, next).unwrap();
            undoing.push((heuristic.estimate(), heuristic.apply(successor.change)));
            task.play(&mut position, next);
            let mut jumped = at_start.clone();
            jumped.jump(&position, &writes(task.start, &position)).unwrap();
            assert_eq!([heuristic.estimate(), jumped.estimate()], [successor.estimate; 2]);
            assert!(successor.estimate == 0 || !task.is_goal(&position));
        }
        for (estimate, change) in undoing.into_iter().rev() {
            heuristic.apply(change);
            assert_eq!(heuristic.estimate(), estimate);
        }
    }
}

fn writes(old: &[Colour], new: &[Colour]) -> Vec<CellWrite> {
    let changed = (0..old.len()).filter(|&cell| old[cell] != new[cell]);
    changed.map(|cell| CellWrite { cell, old: old[cell], new: new[cell] }).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn those_for_the_unit_cost_keep_up(puzzle in puzzles()) {
        let task = puzzle.task();
        if task.graph.is_connected() {
            unlimited(|budget| {
                heuristics::without_tables(task, budget, Walk(task)).unwrap();
                Walk(task).by(BlankBound::new(task, task.commonest_colour(), budget).unwrap());
                for tables in additive_sets(task, SMALL_PATTERNS, budget) {
                    if let Some(heuristic) = PatternHeuristic::new(tables.as_additive().unwrap(), task) {
                        Walk(task).by(heuristic.clone());
                        let distance = DistanceHeuristic::new(task, budget).unwrap();
                        let greater = distance.estimate().max(heuristic.estimate());
                        let pair = (distance, heuristic);
                        assert_eq!(pair.estimate(), greater);
                        Walk(task).by(pair);
                    }
                }
            });
        }
    }

    #[test]
    fn those_of_the_textbooks_keep_up(case in cases(1..=9u64)) {
        let task = case.puzzle.task();
        let heuristics = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
        for heuristic in heuristics.into_iter().filter(|heuristic| heuristic.check(&case.puzzle).is_ok()) {
            unlimited(|budget| heuristic.guide(task, budget, Walk(task)).unwrap());
        }
    }

    #[test]
    fn those_for_costs_keep_up(case in cases(1..=9u64)) {
        let task = case.puzzle.task();
        if task.graph.is_connected() {
            unlimited(|budget| {
                heuristics::without_tables(task, budget, Walk(task)).unwrap();
                // Which of some alike tokens is in which pattern depends on the way there.
                let are_distinct = task.counts()[1..].iter().all(|&count| count <= 1);
                for spec in TableSetSpec::all(&TableKey::of(task)).iter().take(1).filter(|_| are_distinct) {
                    if let TableSet::Weighted(tables) = assembled(spec, budget) {
                        Walk(task).by(WeightedPatterns::new(task, &tables));
                    }
                }
            });
        }
    }
}
