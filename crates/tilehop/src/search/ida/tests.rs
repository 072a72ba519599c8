//! IDA* with each heuristic against plain breadth-first search, and the order of moves that checkpoints rely on.

use proptest::prelude::*;

use super::plain::PlainTree;
use super::{Meter, SearchTree, tree};
use crate::model::{Move, Movers, Task};
use crate::pruning::{Pruning, mirrored_first_moves};
use crate::runtime::Deadline;
use crate::search::bidirectional;
use crate::search::heuristics::PatternHeuristic;
use crate::tables::TableSet;
use crate::testing::{
    SMALL_PATTERNS, additive_sets, distances, puzzles, random, seeded, shortest, solved, table_sets,
    unlimited, walk,
};
use crate::{Board, Notation};

/// An iteration is split among threads if it is expected to have the second of these numbers of nodes.
pub const EXPECTED_NODES: &[f64] = &[1.0, 1e6];

/// The length of the solution that IDA* finds, and its nodes.
pub fn deepen(tree: &dyn SearchTree, task: Task, expected: f64) -> (u64, u64) {
    let mut search = tree.iterations();
    let deadline = Deadline::never();
    let meter = Meter::new(&deadline, u64::MAX, &|_| ());
    let moves =
        (tree.estimate()..).find_map(|bound| search.iterate(bound, expected, &meter).unwrap()).unwrap();
    assert!(task.is_solved_by(&moves));
    (moves.len() as u64, meter.nodes())
}

/// The first shortest solution in the order of `pruning`, as docs/architecture.md defines it.
fn first_solution(task: Task, pruning: Pruning) -> Vec<Move> {
    let distances = distances(task);
    let mut position = task.start.to_vec();
    let mut movers = Movers::of(task.start);
    let mut moves = Vec::new();
    while position != task.goal {
        let is_closer = |step: &Move| {
            let mut next = position.clone();
            next.swap(step.from(), step.to());
            distances[&next] < distances[&position]
        };
        let rank = |step: &Move| match pruning {
            Pruning::Tables => (step.from().min(step.to()), step.from().max(step.to())),
            Pruning::Plain | Pruning::Costs => (0, 0),
        };
        let step = movers.moves(task.graph, &position).filter(is_closer).min_by_key(rank).unwrap();
        position.swap(step.from(), step.to());
        // A mover keeps its place in the order wherever it goes.
        *movers.cells.iter_mut().find(|cell| [step.from(), step.to()].contains(cell)).unwrap() ^=
            step.from() ^ step.to();
        moves.push(step);
    }
    moves
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_distance_heuristic_finds_the_shortest(puzzle in puzzles(), expected in prop::sample::select(EXPECTED_NODES)) {
        let task = puzzle.task();
        if let Some(length) = shortest(task) {
            unlimited(|budget| assert_eq!(deepen(&*tree(task, None, budget).unwrap().unwrap(), task, expected).0, length));
        }
    }

    #[test]
    fn the_plain_form_finds_the_shortest_with_tables(puzzle in puzzles(), expected in prop::sample::select(EXPECTED_NODES)) {
        let task = puzzle.task();
        let Some(length) = shortest(task) else { return Ok(()) };
        unlimited(|budget| {
            for tables in additive_sets(task, SMALL_PATTERNS, budget) {
                let tables = tables.as_additive().unwrap();
                let heuristic = PatternHeuristic::new(tables, task).unwrap();
                let tree = PlainTree::new(task, heuristic, tables.pruner(task), budget);
                assert_eq!(deepen(&tree, task, expected).0, length);
            }
        });
    }

    #[test]
    fn the_first_shortest_solution_is_never_pruned(puzzle in puzzles()) {
        let task = puzzle.task();
        prop_assume!(!task.is_partial() && task.graph.is_connected() && shortest(task).is_some());
        unlimited(|budget| {
            let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
            let sets: Vec<_> = additive_sets(task, SMALL_PATTERNS, budget).collect();
            for tables in sets.iter().map(Some).chain([None]) {
                let tree = tree(task, tables, budget).unwrap().unwrap();
                let first = first_solution(task, tree.pruning());
                let mut searcher = tree.subtree_searcher(first.len() as u64);
                for (made, next) in first.iter().enumerate() {
                    let branches = searcher.branches(&first[..made], &meter).unwrap();
                    assert!(branches.iter().any(|branch| branch.subtree.last() == Some(next)), "move {made} of {first:?} is pruned");
                }
            }
        });
    }
}

/// Checks the ends of random walks of `length` moves on `board`, with distinct tokens and so many `blanks`. The
/// blanks begin on the last cells, whose edges have the highest numbers.
fn assert_exact_after_walks(board: Board, blanks: u32, length: usize) {
    let goal: Vec<u32> = (1..=board.cells() as u32).rev().map(|cell| cell.saturating_sub(blanks)).collect();
    let puzzle = solved(board, &goal);
    let mut random = random();
    unlimited(|budget| {
        let tables = table_sets(puzzle.task(), &[2e5], budget).next().unwrap();
        for &expected in EXPECTED_NODES.iter().cycle().take(12) {
            let task = Task { start: &walk(puzzle.task(), length, &mut random), ..puzzle.task() };
            let mut search =
                bidirectional::search(task, None, bidirectional::GoalUse::Once, budget).unwrap().unwrap();
            let shortest = bidirectional::finish(&mut *search).unwrap().unwrap();
            assert_eq!(
                deepen(&*tree(task, Some(&tables), budget).unwrap().unwrap(), task, expected).0,
                shortest.len() as u64
            );
        }
    });
}

#[test]
fn boards_of_32_cells_and_above_are_exact() {
    assert_exact_after_walks(Board::grid(4, 8).unwrap(), 1, 24);
    assert_exact_after_walks(Board::ring(32, 2).unwrap(), 1, 20);
    assert_exact_after_walks(Board::grid(6, 6).unwrap(), 1, 24);
    assert_exact_after_walks(Board::grid(8, 8).unwrap(), 1, 22);
    assert_exact_after_walks(Board::ring(40, 2).unwrap(), 1, 20);
}

#[test]
fn boards_above_64_edges_are_exact() {
    let pairs: Vec<_> = (0..13).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    assert_exact_after_walks(Board::from_edges(13, &pairs).unwrap(), 1, 7);
    assert_exact_after_walks(Board::from_edges(13, &pairs).unwrap(), 2, 6);
    assert_exact_after_walks(Board::ring(40, 2).unwrap(), 2, 12);
    assert_exact_after_walks(Board::torus(6, 6).unwrap(), 3, 9);
}

#[test]
fn a_slack_above_127_is_exact() {
    // The blank goes round the whole ring for each step of the token, which no sum counts.
    for cells in [30, 40] {
        let mut notation = Notation::new().with_board(Board::ring(cells, 1).unwrap());
        let [start, goal] = [(1, "2"), (8, "?")].map(|(at, other)| {
            let mut position = vec![other; cells];
            position[0] = ".";
            position[at] = "1";
            position.join(" ")
        });
        let puzzle = notation.puzzle(&start, Some(&goal)).unwrap();
        let task = puzzle.task();
        let length = shortest(puzzle.task()).unwrap();
        unlimited(|budget| {
            let tables = table_sets(task, &[1e3], budget).next().unwrap();
            let tables = TableSet::Additive(tables.as_additive().unwrap().without_every_move());
            let tree = tree(task, Some(&tables), budget).unwrap().unwrap();
            assert!(length > tree.estimate() + 127);
            for &expected in EXPECTED_NODES.iter() {
                assert_eq!(deepen(&*tree, task, expected).0, length);
            }
        });
    }
}

/// Every start that has a symmetry is tried, since random ones hardly ever have one.
#[test]
fn a_symmetric_start_keeps_a_shortest_solution() {
    for board in [Board::ring(7, 2), Board::grid(3, 3), Board::ring(8, 3)].map(Result::unwrap) {
        let goal = Vec::from_iter(0..board.cells() as u32);
        let puzzle = solved(board, &goal);
        unlimited(|budget| {
            let tables = table_sets(puzzle.task(), SMALL_PATTERNS, budget).next().unwrap();
            let mut symmetric = 0;
            for (start, distance) in distances(puzzle.task()) {
                let task = Task { start: &start, ..puzzle.task() };
                if !mirrored_first_moves(task, &tables.as_additive().unwrap().symmetries).is_empty() {
                    symmetric += 1;
                    assert_eq!(
                        deepen(&*tree(task, Some(&tables), budget).unwrap().unwrap(), task, 1.0).0,
                        distance as u64
                    );
                }
            }
            assert!(symmetric > 20, "{symmetric}");
        });
    }
}

#[test]
fn distinct_tokens_give_lengths_one_parity_on_any_board() {
    for (goal, has_parity) in
        [([0, 1, 2, 3, 4, 5], true), ([0, 1, 1, 2, 3, 4], false), ([0, 0, 1, 2, 3, 4], false)]
    {
        let puzzle = solved(Board::ring(6, 2).unwrap(), &goal);
        for (start, distance) in distances(puzzle.task()) {
            assert_eq!(
                Task { start: &start, ..puzzle.task() }.parity(),
                has_parity.then_some(distance % 2 == 1)
            );
        }
    }
}

/// Checkpoints rely on this for goals with wildcards too, where the rule for alike tokens prunes most.
#[test]
fn walks_among_alike_tokens_keep_the_first_shortest_solution() {
    let mut random = random();
    for (whole, goal) in [
        ("1 2 3 4/5 6 7 8/9 10 11 0", "1 2 ? ?/? ? ? ?/? ? ? ?"),
        ("1 2 3 4/5 @ 7 8/9 10 11 0", "? ? ? 4/? @ ? ?/9 ? ? 0"),
        ("a b c c/c c c c/c c c 0", "a b c c/c c c c/c c c 0"),
    ] {
        let puzzle = Notation::new().puzzle(whole, Some(goal)).unwrap();
        let solved = Task { goal: puzzle.task().start, ..puzzle.task() };
        unlimited(|budget| {
            let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
            let sets = Vec::from_iter(additive_sets(puzzle.task(), &[300.0], budget));
            assert!(!sets.is_empty());
            for _ in 0..12 {
                let task = Task { start: &walk(solved, 200, &mut random), ..puzzle.task() };
                let length = shortest(task).unwrap();
                let mut first = Vec::new();
                for left in (0..length).rev() {
                    let position = task.after(&first).unwrap();
                    let is_closer = |step: &Move| {
                        let start = &Task { start: &position, ..task }.after(&[*step]).unwrap();
                        shortest(Task { start, ..task }) == Some(left)
                    };
                    first.extend(
                        Movers::of(&position)
                            .moves(task.graph, &position)
                            .filter(is_closer)
                            .min_by_key(|step| step.from()),
                    );
                }
                for tables in &sets {
                    assert!(tables.as_additive().unwrap().pruner(task).alike().is_some());
                    let tree = tree(task, Some(tables), budget).unwrap().unwrap();
                    let mut searcher = tree.subtree_searcher(length);
                    for (made, next) in first.iter().enumerate() {
                        let branches = searcher.branches(&first[..made], &meter).unwrap();
                        assert!(
                            branches.iter().any(|branch| branch.subtree.last() == Some(next)),
                            "{first:?}"
                        );
                        assert!(searcher.search(&first[..made], &meter).unwrap().is_some(), "{first:?}");
                    }
                }
            }
        });
    }
}
