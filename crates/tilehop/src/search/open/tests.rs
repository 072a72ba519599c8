//! Each method and bound for open boards against plain breadth-first search.

use proptest::prelude::*;
use proptest::test_runner::TestRng;

use super::*;
use crate::model::{BLANK, Colour, Task};
use crate::runtime::{Budget, Limit, MemoryBudget};
use crate::search::Step;
use crate::search::astar::{SparsePacking, on_open_board};
use crate::search::matching::Matching;
use crate::search::textbook::Bfs;
use crate::testing::{
    few_tokens, finish, open_puzzles, puzzles, replayed, seeded, shortest, unlimited, verdict,
};
use crate::{Answer, Notation, Options, Puzzle, Solver};

/// Token 1, perhaps a token 3, some blanks, and tokens 2 elsewhere.
fn loads(loads: usize, blanks: usize) -> impl Fn(usize, &mut TestRng) -> Vec<u32> {
    move |cells, _| {
        [1, 3][..loads].iter().copied().chain(vec![0; blanks]).chain(vec![2; cells]).take(cells).collect()
    }
}

fn described(puzzle: &Puzzle) -> String {
    format!("{} to {} on {:?}", puzzle.start(), puzzle.goal(), Vec::from_iter(puzzle.board().edges()))
}

/// The length that A* finds in slices of a few nodes, whose bounds on the way must not pass `least`.
fn by_astar(puzzle: &Puzzle, background: Colour, least: Option<u64>) -> Option<u64> {
    unlimited(|budget| {
        let mut search = on_open_board(SparsePacking::new(puzzle.task(), background), budget).unwrap();
        loop {
            match search.extend(2e3, u64::MAX).unwrap() {
                Step::Found(moves) => return Some(replayed(puzzle, &moves)),
                Step::Exhausted { .. } => return None,
                Step::Deeper => assert!(search.lower_bound() <= least.unwrap_or(u64::MAX)),
            }
        }
    })
}

#[test]
fn alike_tokens_take_their_matching() {
    let numbers = |cells: usize, random: &mut TestRng| {
        let tokens = random.random_range(1..cells);
        (0..cells).map(|cell| u32::from(cell < tokens)).collect()
    };
    for puzzle in open_puzzles(1500, 13, numbers) {
        let task = puzzle.task();
        let colour = alike::only_colour(puzzle.task()).unwrap();
        let moves = unlimited(|budget| alike::solve(task, colour, budget)).unwrap().unwrap();
        assert_eq!(Some(replayed(&puzzle, &moves)), shortest(task), "{}", described(&puzzle));
        // A matching that is cut short still gives a bound.
        for effort in [0, 100, 300] {
            let bound = unlimited(|budget| {
                let mut matching = Matching::new(task, colour, budget).unwrap();
                matching.solve(effort).unwrap();
                let heights: Vec<i64> = matching.heights().collect();
                assert!(task.graph.edges().all(|(a, b)| heights[a].abs_diff(heights[b]) <= 1));
                matching.lower_bound()
            });
            assert!(bound <= moves.len() as i64);
        }
    }
}

#[test]
fn a_load_with_one_blank_is_solved_exactly() {
    let mut solved = 0;
    let mut turns = TurnCache::default();
    for puzzle in open_puzzles(3000, 18, loads(1, 1)) {
        let task = puzzle.task();
        let least = shortest(puzzle.task());
        assert_eq!(verdict(&puzzle).is_ok(), least.is_some(), "{}", described(&puzzle));
        let Some(load) = Load::of(task) else { continue };
        let length = unlimited(|budget| load.solve(&mut turns, budget))
            .unwrap()
            .moves
            .map(|moves| replayed(&puzzle, &moves));
        assert_eq!(length, least, "{}", described(&puzzle));
        solved += usize::from(length.is_some());
    }
    assert!(solved > 1000);
}

#[test]
fn the_turns_of_one_query_serve_the_next() {
    let mut random = crate::testing::random();
    let mut turns = TurnCache::default();
    for puzzle in open_puzzles(60, 18, loads(1, 1)).into_iter().skip(1).step_by(4) {
        let mut start = puzzle.task().start.to_vec();
        for _ in 0..40 {
            for cell in 1..start.len() {
                start.swap(cell, random.random_range(0..=cell));
            }
            let task = Task { start: &start, ..puzzle.task() };
            let moves = unlimited(|budget| Load::of(task).unwrap().solve(&mut turns, budget)).unwrap().moves;
            assert_eq!(
                moves.filter(|moves| task.is_solved_by(moves)).map(|moves| moves.len() as u64),
                shortest(task)
            );
        }
    }
}

#[test]
fn more_blanks_never_make_a_load_take_longer() {
    let mut turns = TurnCache::default();
    for puzzle in open_puzzles(1200, 18, loads(1, 3)).into_iter().skip(1).step_by(4) {
        let task = puzzle.task();
        let Some(load) = Load::of(task) else { continue };
        let length = unlimited(|budget| load.solve(&mut turns, budget))
            .unwrap()
            .moves
            .map(|moves| replayed(&puzzle, &moves));
        let background = task.start.iter().max().copied().unwrap();
        for kept in task.blanks() {
            let filled = |cell: usize| {
                if cell != kept && task.start[cell] == BLANK { background } else { task.start[cell] }
            };
            let start: Vec<Colour> = (0..task.cells()).map(filled).collect();
            let with_one = shortest(Task { start: &start, ..task });
            assert!(length.unwrap_or(u64::MAX) <= with_one.unwrap_or(u64::MAX), "{}", described(&puzzle));
        }
    }
}

#[test]
fn astar_agrees_and_its_heuristic_never_overestimates() {
    let sets = [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2)]
        .map(|(count, blanks)| open_puzzles(200, 12, loads(count, blanks)));
    for puzzle in sets.into_iter().flatten().chain(open_puzzles(400, 11, few_tokens)) {
        let task = puzzle.task();
        let least = shortest(puzzle.task());
        let (_, background) = task.counts().into_iter().zip(0..).max().unwrap();
        assert_eq!(by_astar(&puzzle, background, least), least, "{}", described(&puzzle));
        assert_eq!(verdict(&puzzle).is_ok(), least.is_some(), "{}", described(&puzzle));
        let Some(least) = least.filter(|&least| least > 0) else { continue };
        unlimited(|budget| {
            let packing = SparsePacking::new(task, background);
            // A search for shorter solutions ends with the bound that says that there are none.
            let mut search = on_open_board(packing, budget).unwrap();
            assert!(search.lower_bound() <= least, "{}", described(&puzzle));
            assert_eq!(
                (search.extend(f64::INFINITY, least - 1), search.lower_bound()),
                (Ok(Step::Deeper), least)
            );
        });
    }
}

#[test]
fn astar_stops_at_the_memory_limit() {
    let start = format!("L{}{}", "b.bbbbbbbb".repeat(6), "bbb");
    let puzzle = Notation::new().puzzle(&start, Some(&format!("{}L", "?".repeat(63)))).unwrap();
    unlimited(|budget| {
        let memory = &MemoryBudget::new(100_000);
        let mut search =
            on_open_board(SparsePacking::of_open_board(puzzle.task()).unwrap(), Budget { memory, ..budget })
                .unwrap();
        assert_eq!(search.extend(f64::INFINITY, u64::MAX), Err(Limit::Memory));
        drop(search);
        assert_eq!(memory.free(), memory.limit());
    });
}

#[test]
fn groups_give_a_true_bound_that_sees_detours() {
    let mut with_detours = 0;
    let mut proven = 0;
    for puzzle in open_puzzles(900, 12, few_tokens) {
        unlimited(|budget| {
            let Some(best) = finish(&mut Bfs::new(puzzle.task(), budget.memory)) else { return };
            let mut groups = GroupBound::new(puzzle.task(), budget).unwrap();
            let least = best.len() as u64;
            let distances = groups.lower_bound;
            for effort in [1e3, 1e9] {
                groups.raise(&best, effort).unwrap();
                assert!(groups.lower_bound <= least, "{}", described(&puzzle));
            }
            with_detours += usize::from(distances < least);
            proven += usize::from(distances < least && groups.lower_bound == least);
        });
    }
    assert!(with_detours > 100 && 10 * proven > 9 * with_detours, "{proven} of {with_detours}");
}

#[test]
fn the_detours_of_separate_groups_add_up() {
    // In each of six rows two tokens trade places, which takes one of them two moves more.
    let position = |is_goal: bool| {
        let row = |row: usize| {
            let [a, b] = if is_goal { [2 * row + 2, 2 * row + 1] } else { [2 * row + 1, 2 * row + 2] };
            format!("{a} {}{b}/{}", ". ".repeat(10), ". ".repeat(12))
        };
        (0..6).map(row).collect::<Vec<_>>().join("/")
    };
    let puzzle = Notation::new().puzzle(&position(false), Some(&position(true))).unwrap();
    let Answer::Optimal(shortest) = Solver::new(Options::default()).solve(&puzzle).unwrap().answer else {
        panic!()
    };
    assert_eq!(shortest.solution().length(), 6 * (2 * 11 + 2));
}

#[test]
fn the_solver_agrees_on_open_boards() {
    let solver = Solver::new(Options::default());
    for puzzle in [open_puzzles(200, 14, few_tokens), open_puzzles(200, 16, loads(1, 2))].concat() {
        let answer = solver.solve(&puzzle).unwrap().answer;
        let length = answer.solution().map(|solution| replayed(&puzzle, solution.moves()));
        assert_eq!(
            (answer.lower_bound(), length),
            (length, shortest(puzzle.task())),
            "{}",
            described(&puzzle)
        );
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn astar_agrees_with_any_background(puzzle in puzzles()) {
        let (task, least) = (puzzle.task(), shortest(puzzle.task()));
        if task.graph.is_connected() {
            for background in [BLANK, task.start[0]] {
                prop_assert_eq!(by_astar(&puzzle, background, least), least);
            }
        }
    }
}
