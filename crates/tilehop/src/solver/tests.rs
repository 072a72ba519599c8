//! Bounds, counts and listings against plain breadth-first search.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;

use crate::model::{BLANK, Task};
use crate::testing::{puzzles, random, replayed, seeded, shortest, solved, walk};
use crate::{Board, Method, Notation, Options, Position, Puzzle, Solver};

/// The walks from the start that are at a goal after the fewest moves.
fn plain_count(task: Task) -> u64 {
    let mut layer = HashMap::from([(task.start.to_vec(), 1)]);
    for _ in 0..shortest(task).unwrap_or(0) {
        let mut next = HashMap::new();
        for (position, walks) in layer {
            for (a, b) in
                task.graph.edges().filter(|&(a, b)| (position[a] == BLANK) != (position[b] == BLANK))
            {
                let mut moved = position.clone();
                moved.swap(a, b);
                let sum: &mut u64 = next.entry(moved).or_default();
                *sum = sum.saturating_add(walks);
            }
        }
        layer = next;
    }
    layer.iter().filter(|(position, _)| task.is_goal(position)).map(|(_, walks)| walks).sum()
}

fn count(puzzle: &Puzzle) -> String {
    Solver::new(Options::default()).count(puzzle).unwrap().solutions.unwrap().to_string()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_stopped_solver_has_a_solution_and_a_true_bound(puzzle in puzzles()) {
        let solver = Solver::new(Options::default()).with_time_limit(Some(Duration::ZERO));
        let (answer, least) = (solver.solve(&puzzle).unwrap().answer, shortest(puzzle.task()));
        let length = answer.solution().map(|solution| replayed(&puzzle, solution.moves()));
        prop_assert!(answer.lower_bound() <= least && least <= length && least.is_some() == length.is_some());
    }

    #[test]
    fn counts_and_listings_agree(puzzle in puzzles(), is_plain in prop::bool::weighted(0.1)) {
        let (expected, length) = (plain_count(puzzle.task()), shortest(puzzle.task()));
        let solver = Solver::new(Options::default()).with_method(if is_plain { Method::Bfs } else { Method::Auto });
        prop_assert_eq!(solver.count(&puzzle).unwrap().solutions.unwrap().to_u64(), Some(expected));
        let mut listed = HashSet::new();
        solver.for_each_shortest(&puzzle, |outcome| {
            let moves = outcome.answer.solution().unwrap().moves();
            assert!(listed.insert(moves.to_vec()) && Some(replayed(&puzzle, moves)) == length);
            if listed.len() < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }).unwrap();
        prop_assert_eq!(listed.len() as u64, expected.min(500));
    }
}

#[test]
fn many_puzzles_get_the_answers_that_each_gets_alone() {
    let goals = [(4, 4), (3, 4)].map(|(rows, columns)| {
        solved(Board::grid(rows, columns).unwrap(), &Vec::from_iter(0..(rows * columns) as u32))
    });
    let (solver, mut random) = (Solver::new(Options { threads: 1, memory: 1 << 28, cache: None }), random());
    let puzzle = |number: usize| {
        let goal = &goals[usize::from(number % 50 == 49)];
        let mut start = walk(goal.task(), number % 61, &mut random);
        // Exchanging two tokens leaves no solution.
        if number % 37 == 36 && !start[..2].contains(&BLANK) {
            start.swap(0, 1);
        }
        Puzzle::new(goal.board().clone(), Position::from_numbers(&start), goal.goal().clone()).unwrap()
    };
    let puzzles: Vec<Puzzle> = (0..600).map(puzzle).collect();
    let (mut batch, mut expected) = (solver.batch(), puzzles.iter());
    for (puzzle, outcome) in batch.solve_many(&puzzles) {
        let (answer, alone) = (outcome.unwrap().answer, solver.solve(puzzle).unwrap().answer);
        assert!(std::ptr::eq(puzzle, expected.next().unwrap()));
        assert_eq!(std::mem::discriminant(&answer), std::mem::discriminant(&alone));
        assert_eq!(answer.solution().map(|solution| replayed(puzzle, solution.moves())), alone.lower_bound());
    }
    assert!(expected.next().is_none());
}

#[test]
fn the_hardest_eight_puzzles_have_forty_solutions() {
    assert_eq!(count(&Notation::new().puzzle("8672543.1", None).unwrap()), "40");
}

#[test]
fn counts_outgrow_a_machine_word() {
    // One token crosses an empty grid in 78 choose 39 ways.
    let with_token_on =
        |cell| Position::from_numbers(&(0..1600).map(|other| u32::from(other == cell)).collect::<Vec<_>>());
    let crossing = Puzzle::new(Board::grid(40, 40).unwrap(), with_token_on(0), with_token_on(1599)).unwrap();
    assert_eq!(count(&crossing), "27217014869199032015600");
    // Thirty tokens behind walls each make one move, in 30! orders.
    assert_eq!(
        count(
            &Notation::new()
                .with_kind(crate::BoardKind::Line)
                .puzzle(&"1.@".repeat(30), Some(&".1@".repeat(30)))
                .unwrap()
        ),
        "265252859812191058636308480000000"
    );
}
