//! The textbook methods and heuristics against a plain search of the whole space.

use std::collections::HashMap;

use proptest::prelude::*;

use super::Heuristic;
use super::visited::moves_from;
use crate::model::Task;
use crate::testing::{distances, puzzles, replayed, seeded, shortest, unlimited};
use crate::{Limit, Method, Notation, Options, Puzzle, Solver};

const HEURISTICS: [Heuristic; 3] = [Heuristic::Misplaced, Heuristic::Manhattan, Heuristic::LinearConflict];
/// IDA* meets a position once for each path to it, so it is given only puzzles that are this near their goals.
const MAX_IDA_LENGTH: u64 = 11;

/// Checks that the estimates fall to 0 at a goal, change by at most 1 in a move, and so are never too high.
fn assert_admissible(puzzle: &Puzzle) {
    let task = puzzle.task();
    let mut weaker = HashMap::new();
    for heuristic in HEURISTICS.into_iter().filter(|heuristic| heuristic.check(puzzle).is_ok()) {
        let measure =
            |start: &[u32]| unlimited(|budget| heuristic.at_start(Task { start, ..task }, budget).unwrap());
        let positions = distances(Task { goal: task.start, ..task }).into_keys();
        let estimates =
            HashMap::<_, _>::from_iter(positions.map(|position| (position.clone(), measure(&position))));
        for (position, &estimate) in &estimates {
            assert!(estimate == 0 || !task.is_goal(position));
            for step in moves_from(task, position) {
                let after = estimates[&Task { start: position, ..task }.after(&[step]).unwrap()];
                assert!(after.abs_diff(estimate) <= 1);
            }
            assert!(weaker.insert(position.clone(), estimate) <= Some(estimate));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_method_finds_the_length_of_plain_bfs(puzzle in puzzles()) {
        let length = shortest(puzzle.task());
        for method in [Method::Bidirectional, Method::AStar, Method::IdaStar] {
            let is_tried = |heuristic: &Heuristic| heuristic.check(&puzzle).is_ok() && (method != Method::IdaStar || length <= Some(MAX_IDA_LENGTH));
            for heuristic in HEURISTICS.into_iter().filter(is_tried) {
                let solver = Solver::new(Options::default()).with_method(method).with_heuristic(heuristic);
                let answer = solver.solve(&puzzle).unwrap().answer;
                prop_assert_eq!(answer.solution().map(|solution| replayed(&puzzle, solution.moves())), length);
                prop_assert_eq!(answer.lower_bound(), length);
                prop_assert!(length.is_none_or(|length| solver.estimate(&puzzle).unwrap() <= length));
            }
        }
    }

    #[test]
    fn no_heuristic_overestimates(puzzle in puzzles()) {
        assert_admissible(&puzzle);
    }
}

#[test]
fn linear_conflict_counts_tokens_and_not_pairs() {
    let estimate = |heuristic, start: &str| {
        let solver = Solver::new(Options::default()).with_heuristic(heuristic);
        solver.estimate(&Notation::new().puzzle(start, None).unwrap()).ok()
    };
    for (start, values) in [
        ("312/456/78.", [Some(3), Some(4), Some(6)]),
        ("321/456/78.", [Some(2), Some(4), Some(8)]),
        ("2143/567.", [Some(4), Some(4), Some(8)]),
        ("21@/34.", [Some(2), Some(2), None]),
    ] {
        assert_eq!(HEURISTICS.map(|heuristic| estimate(heuristic, start)), values, "{start}");
    }
    for (start, goal) in [
        ("123/456/78.", None),
        ("1 2 3 4/5 . 6 .", None),
        ("1234/567.", Some("43?1/????")),
        ("a a b/c d .", None),
    ] {
        assert_admissible(&Notation::new().puzzle(start, goal).unwrap());
    }
}

#[test]
fn every_method_stops_at_its_limits() {
    let puzzle = Notation::new().puzzle("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0", None).unwrap();
    for method in [Method::Bfs, Method::Bidirectional, Method::AStar, Method::IdaStar] {
        let solver = Solver::new(Options::default().with_memory(1 << 20)).with_method(method);
        let timed = solver.clone().with_time_limit(Some(std::time::Duration::ZERO)).solve(&puzzle).unwrap();
        assert_eq!(timed.answer.limit(), Some(Limit::Time));
        if method != Method::IdaStar {
            let outcome = solver.solve(&puzzle).unwrap();
            assert!(outcome.answer.limit() == Some(Limit::Memory) && outcome.stored > Some(1000));
        }
    }
}
