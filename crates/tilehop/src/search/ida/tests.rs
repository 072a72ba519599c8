//! IDA* with each heuristic against plain breadth-first search, and the order of moves that checkpoints rely on.

use proptest::prelude::*;

use super::patterns::PatternHeuristic;
use super::plain::PlainTree;
use super::sample::TreeSample;
use super::{Approach, Meter, Sampling, SearchTree, tree};
use crate::model::{End, Move, Movers, Task};
use crate::pruning::{Pruning, mirrored_first_moves};
use crate::runtime::Deadline;
use crate::search::bidirectional;
use crate::tables::Store;
use crate::testing::{
    SMALL_PATTERNS, distances, finish, puzzles, random, seeded, shortest, solved, table_sets, unlimited, walk,
};
use crate::{Board, Notation};

/// An iteration is split among threads if it is expected to have the second of these numbers of nodes.
pub const EXPECTED_NODES: &[f64] = &[1.0, 1e6];

/// The length of the solution that IDA* finds, and its nodes.
pub fn deepen(tree: &dyn SearchTree, task: Task, expected: f64) -> (u64, u64) {
    let (mut search, deadline) = (tree.iterations(), Deadline::never());
    let meter = Meter::new(&deadline, u64::MAX, &|_| ());
    let moves =
        (tree.estimate()..).find_map(|bound| search.iterate(bound, expected, &meter).unwrap()).unwrap();
    assert!(task.is_solved_by(&moves));
    (moves.len() as u64, meter.nodes())
}

/// The first shortest solution in the order of `pruning`, as docs/checkpoints.md defines it.
fn first_solution(task: Task, pruning: Pruning) -> Vec<Move> {
    let (distances, mut position, mut movers) =
        (distances(task), task.start.to_vec(), Movers::of(task.start));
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
            unlimited(|budget| assert_eq!(deepen(&*tree(task, None, budget).unwrap(), task, expected).0, length));
        }
    }

    #[test]
    fn the_plain_form_finds_the_shortest_with_tables(puzzle in puzzles(), expected in prop::sample::select(EXPECTED_NODES)) {
        let task = puzzle.task();
        let Some(length) = shortest(task) else { return Ok(()) };
        unlimited(|budget| {
            for tables in table_sets(task, SMALL_PATTERNS, budget).filter(|tables| !tables.is_complete()) {
                let heuristic = PatternHeuristic::new(&tables, task).unwrap();
                let tree = PlainTree::new(task, heuristic, tables.pruner(task.graph), budget);
                assert_eq!(deepen(&tree, task, expected).0, length);
            }
        });
    }

    #[test]
    fn the_chosen_approach_finds_the_shortest(
        puzzle in puzzles(),
        ends in prop::sample::select(vec![&[End::Start][..], &[End::Goal], &[End::Start, End::Goal]]),
        horizon in 1..30u64,
    ) {
        let task = puzzle.task();
        let Some(length) = shortest(task).filter(|&length| length > 0 && task.graph.is_connected()) else { return Ok(()) };
        let ends = if task.is_partial() { &[End::Start] } else { ends };
        unlimited(|budget| {
            for tables in table_sets(task, SMALL_PATTERNS, budget).filter(|tables| !tables.is_complete()) {
                let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
                let sampling = Sampling { ends, is_whole: true, present: None, bounds: horizon..=horizon, effort: 1e7, note: &|_| () };
                let Some(approach) = Approach::choose(task, &tables, sampling, &Store::new(None), budget).unwrap() else {
                    assert_eq!(ends, [End::Goal], "the start always has the sums of its plan");
                    continue;
                };
                let tree = tree(approach.end.task(task), Some(&approach.tables), budget).unwrap();
                let mut search = tree.iterations();
                let iterate = |bound: u64| search.iterate(bound, 1.0, &meter).unwrap();
                let moves = approach.end.solution((approach.estimate.max(1)..).find_map(iterate).unwrap());
                assert!(task.is_solved_by(&moves) && moves.len() as u64 == length);
            }
        });
    }

    #[test]
    fn the_first_shortest_solution_is_never_pruned(puzzle in puzzles()) {
        let task = puzzle.task();
        prop_assume!(!task.is_partial() && task.graph.is_connected() && shortest(task).is_some());
        unlimited(|budget| {
            let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
            let sets: Vec<_> = table_sets(task, SMALL_PATTERNS, budget).filter(|tables| !tables.is_complete()).collect();
            for tables in sets.iter().map(Some).chain([None]) {
                let tree = tree(task, tables, budget).unwrap();
                let first = first_solution(task, tree.pruning());
                let mut searcher = tree.subtree_searcher(first.len() as u64);
                for (made, next) in first.iter().enumerate() {
                    let branches = searcher.branches(&first[..made], &meter).unwrap();
                    assert!(branches.iter().any(|(longer, _)| longer.last() == Some(next)), "move {made} of {first:?} is pruned");
                }
            }
        });
    }
}

/// Checks the ends of random walks of `length` moves on `board`, with distinct tokens and so many `blanks`. The
/// blanks begin on the last cells, whose edges have the highest numbers.
fn assert_exact_after_walks(board: Board, blanks: u32, length: usize) {
    let goal: Vec<u32> = (1..=board.cells() as u32).rev().map(|cell| cell.saturating_sub(blanks)).collect();
    let (puzzle, mut random) = (solved(board, &goal), random());
    unlimited(|budget| {
        let tables = table_sets(puzzle.task(), &[2e5], budget).next().unwrap();
        for &expected in EXPECTED_NODES.iter().cycle().take(12) {
            let task = Task { start: &walk(puzzle.task(), length, &mut random), ..puzzle.task() };
            let shortest = finish(&mut *bidirectional::start(task, budget.memory).unwrap()).unwrap();
            assert_eq!(
                deepen(&*tree(task, Some(&tables), budget).unwrap(), task, expected).0,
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
            (position[0], position[at]) = (".", "1");
            position.join(" ")
        });
        let puzzle = notation.puzzle(&start, Some(&goal)).unwrap();
        let (task, length) = (puzzle.task(), shortest(puzzle.task()).unwrap());
        unlimited(|budget| {
            let tables = table_sets(task, &[1e3], budget).next().unwrap();
            let tree = tree(task, Some(&tables), budget).unwrap();
            assert!(length > tree.estimate() + 127);
            EXPECTED_NODES.iter().for_each(|&expected| assert_eq!(deepen(&*tree, task, expected).0, length));
        });
    }
}

#[test]
fn a_sample_counts_a_small_tree_exactly_and_a_large_one_closely() {
    let puzzle = Notation::new().puzzle("1 6 5 13/3 2 9 14/0 7 10 11/4 8 12 15", None).unwrap();
    unlimited(|budget| {
        let (task, bound) = (puzzle.task(), 58);
        let tables = table_sets(task, &[], budget).nth(1).unwrap().with_sums(&[0]);
        let meter = Meter::new(budget.deadline, u64::MAX, &|_| ());
        assert!(
            tree(task, Some(&tables), budget)
                .unwrap()
                .subtree_searcher(bound)
                .search(&[], &meter)
                .unwrap()
                .is_none()
        );
        let [exact, thinned] = [usize::MAX, 1000].map(|quota| {
            let sample = TreeSample::draw(task, &tables, bound, quota, budget.deadline).unwrap();
            (sample.nodes(&sample.depths, bound as u16) / meter.nodes() as f64, sample.depths.len())
        });
        assert!((exact.0 - 1.0).abs() < 1e-4 && (thinned.0 - 1.0).abs() < 0.3, "{exact:?} {thinned:?}");
        assert!(thinned.1 < exact.1 / 2, "{exact:?} {thinned:?}");
    });
}

/// Every start that has a symmetry is tried, since random ones hardly ever have one.
#[test]
fn a_symmetric_start_keeps_a_shortest_solution() {
    for board in [Board::ring(7, 2), Board::grid(3, 3), Board::ring(8, 3)].map(Result::unwrap) {
        let goal = Vec::from_iter(0..board.cells() as u32);
        let puzzle = solved(board, &goal);
        unlimited(|budget| {
            let (tables, mut symmetric) =
                (table_sets(puzzle.task(), SMALL_PATTERNS, budget).next().unwrap(), 0);
            for (start, distance) in distances(puzzle.task()) {
                let task = Task { start: &start, ..puzzle.task() };
                if !mirrored_first_moves(task, &tables.symmetries).is_empty() {
                    symmetric += 1;
                    assert_eq!(
                        deepen(&*tree(task, Some(&tables), budget).unwrap(), task, 1.0).0,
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
