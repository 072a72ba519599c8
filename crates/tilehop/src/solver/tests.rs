//! Bounds, hints, reviews, counts and listings against plain breadth-first search.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::time::Duration;

use proptest::prelude::*;

use crate::model::{BLANK, Task};
use crate::testing::{puzzles, random, replayed, seeded, shortest, solved, walk};
use crate::{Board, Method, Move, Notation, Options, Position, Puzzle, Solution, Solver};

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

/// Mostly the usual solver, but also the plain one, and one that has no time.
fn solvers() -> impl Strategy<Value = Solver> {
    (0..8).prop_map(|kind| match kind {
        0 => Solver::new(Options::default()).with_method(Method::Bfs),
        1 => Solver::new(Options::default()).with_time_limit(Some(Duration::ZERO)),
        _ => Solver::new(Options::default()),
    })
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
    fn a_hint_has_the_distance_after_each_move(puzzle in puzzles(), solver in solvers()) {
        let (hint, distance) = (solver.hint(&puzzle).unwrap(), shortest(puzzle.task()));
        let cells = puzzle.board().cells();
        let every = (0..cells).flat_map(|from| puzzle.board().neighbours(from).map(move |to| Move::new(from, to)));
        let legal: HashSet<Move> = every.filter(|&step| distance.is_some() && puzzle.after(&[step]).is_ok()).collect();
        prop_assert_eq!(hint.next.iter().map(|next| next.step).collect::<HashSet<_>>(), legal);
        prop_assert!(hint.next.is_sorted_by_key(|next| next.length));
        for next in &hint.next {
            let after = shortest(puzzle.after(&[next.step]).unwrap().task());
            prop_assert!(Some(next.lower_bound) <= after && next.length.is_none_or(|length| after <= Some(length)));
            prop_assert!(next.best.is_none_or(|is_best| is_best == (after < distance)));
            prop_assert!(hint.limit.is_some() || next.best.is_some() && next.length == Some(next.lower_bound));
        }
        prop_assert!(hint.limit.is_none() || solver.0.time_limit.is_some());
    }

    #[test]
    fn a_review_has_the_distance_of_each_position(
        puzzle in puzzles(),
        solver in solvers(),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 0..12),
        is_finished: bool,
    ) {
        let mut moves = Vec::new();
        for choice in choices {
            let legal = puzzle.after(&moves).unwrap().legal_moves();
            moves.extend((!legal.is_empty()).then(|| *choice.get(&legal)));
        }
        let ending = Solver::new(Options::default()).solve(&puzzle.after(&moves).unwrap()).unwrap().answer;
        moves.extend(ending.solution().filter(|_| is_finished).map_or(&[][..], Solution::moves));
        let distances: Vec<_> = (0..=moves.len()).map(|made| shortest(puzzle.after(&moves[..made]).unwrap().task())).collect();
        let is_wasted = |&made: &usize| distances[made].is_some() && distances[made] >= distances[made - 1];
        let (review, wasted) = (solver.review(&puzzle, &moves).unwrap(), Vec::from_iter((1..=moves.len()).filter(is_wasted)));
        let length = review.outcome.answer.solution().map(|solution| replayed(&puzzle, solution.moves()));
        if solver.0.time_limit.is_none() {
            prop_assert_eq!((&review.distances, &review.wasted, length, review.limit), (&distances, &wasted, distances[0], None));
        }
        prop_assert!(review.distances.iter().zip(&distances).all(|(found, right)| found.is_none() || found == right));
        prop_assert!(review.wasted.iter().all(|number| wasted.contains(number)));
        prop_assert!(distances[moves.len()] != Some(0) || length.is_some_and(|length| length <= moves.len() as u64));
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
    let solver = Solver::new(Options { threads: 1, memory: 1 << 28, cache: None });
    let mut random = random();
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
    let mut batch = solver.batch();
    let mut expected = puzzles.iter();
    for (puzzle, outcome) in batch.solve_many(&puzzles) {
        let answer = outcome.unwrap().answer;
        let alone = solver.solve(puzzle).unwrap().answer;
        assert!(std::ptr::eq(puzzle, expected.next().unwrap()));
        assert_eq!(std::mem::discriminant(&answer), std::mem::discriminant(&alone));
        assert_eq!(answer.solution().map(|solution| replayed(puzzle, solution.moves())), alone.lower_bound());
    }
    assert!(expected.next().is_none());
    let parallel =
        Solver::new(Options::default().with_threads(3).with_memory(1 << 28)).solve_many(&puzzles[..100]);
    let alone = puzzles[..100].iter().map(|puzzle| solver.solve(puzzle).unwrap().answer.lower_bound());
    assert!(parallel.into_iter().map(|outcome| outcome.unwrap().answer.lower_bound()).eq(alone));
}

#[test]
fn hints_and_reviews_number_cells_as_the_board_does() {
    let solver = Solver::new(Options::default());
    // The walls cut the second board in two.
    for (start, goal) in [("@112/21.2/12@1", "@.11/1122/22@1"), ("12@a./3.@bc", ".1@.c/32@ab")] {
        let puzzle = Notation::new().puzzle(start, Some(goal)).unwrap();
        let Some(distance) = shortest(puzzle.task()) else { panic!("{start} is unsolvable") };
        for next in solver.hint(&puzzle).unwrap().next {
            let after = shortest(puzzle.after(&[next.step]).unwrap().task());
            assert_eq!(next.length, after);
            assert_eq!(solver.review(&puzzle, &[next.step]).unwrap().distances, [Some(distance), after]);
        }
    }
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
