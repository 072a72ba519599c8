//! The search with tables against breadth-first search, at each size of node and past each limit of a word.

use proptest::prelude::*;

use super::TableTree;
use super::batched::BatchedSearch;
use crate::model::{Colour, Movers, Task};
use crate::runtime::Budget;
use crate::runtime::cpu::Instructions;
use crate::search::bidirectional;
use crate::search::ida::tests::{EXPECTED_NODES, deepen};
use crate::search::ida::{Meter, SearchTree};
use crate::tables::{MAX_LOOKUPS, TableSet};
use crate::testing::{
    SMALL_PATTERNS, finish, puzzles, random, seeded, shortest, solved, table_sets, unlimited,
};
use crate::{Board, Notation};

fn tree<'a>(tables: &'a TableSet, task: Task<'a>, budget: Budget<'a>) -> TableTree<'a> {
    TableTree::new(tables, task, Instructions::detect(), budget).unwrap()
}

/// Where a random walk from the goal ends. It takes no move straight back.
fn walk(task: Task, length: usize, random: &mut impl Rng) -> Vec<Colour> {
    let (mut position, mut movers, mut back) = (task.goal.to_vec(), Movers::of(task.goal), None);
    for _ in 0..length {
        let moves: Vec<_> = movers.moves(task.graph, &position).filter(|&step| Some(step) != back).collect();
        let step = moves[random.random_range(0..moves.len())];
        movers.play(&mut position, step);
        back = Some(step.reversed());
    }
    position
}

/// Checks the ends of random walks of `length` moves on `board`, with distinct tokens and so many `blanks`. The
/// blanks begin on the last cells, whose edges have the highest numbers.
fn assert_exact_after_walks(board: Board, blanks: u32, length: usize) {
    let goal: Vec<u32> = (1..=board.cells() as u32).rev().map(|cell| cell.saturating_sub(blanks)).collect();
    let (puzzle, mut random) = (solved(board, &goal), random());
    unlimited(|budget| {
        let tables = &table_sets(puzzle.task(), &[2e5], budget).next().unwrap();
        for &expected in EXPECTED_NODES.iter().cycle().take(12) {
            let task = Task { start: &walk(puzzle.task(), length, &mut random), ..puzzle.task() };
            let shortest = finish(&mut *bidirectional::start(task, budget.memory).unwrap()).unwrap();
            assert_eq!(deepen(&tree(tables, task, budget), task, expected).0, shortest.len() as u64);
        }
    });
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn tables_find_the_shortest(
        puzzle in puzzles(),
        expected in prop::sample::select(EXPECTED_NODES),
        min_fringe_bytes in prop::sample::select(vec![0.0, 2e3, 2e4, 1e6]),
    ) {
        let (task, length) = (puzzle.task(), shortest(puzzle.task()));
        unlimited(|budget| {
            for tables in table_sets(task, SMALL_PATTERNS, budget) {
                if tables.is_complete() {
                    let moves = tables.look_up(task).inspect(|moves| assert!(task.is_solved_by(moves)));
                    assert_eq!(moves.map(|moves| moves.len() as u64), length);
                } else if let Some(length) = length {
                    let tree = TableTree { min_fringe_bytes, ..tree(&tables, task, budget) };
                    assert_eq!(deepen(&tree, task, expected).0, length);
                }
            }
        });
    }
}

#[test]
fn boards_above_32_cells_are_exact() {
    assert_exact_after_walks(Board::grid(6, 6).unwrap(), 1, 24);
    assert_exact_after_walks(Board::grid(8, 8).unwrap(), 1, 22);
    assert_exact_after_walks(Board::ring(40, 2).unwrap(), 1, 20);
}

#[test]
fn boards_above_64_edges_are_exact_with_several_blanks() {
    let pairs: Vec<_> = (0..13).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
    assert_exact_after_walks(Board::from_edges(13, &pairs).unwrap(), 2, 6);
    assert_exact_after_walks(Board::ring(40, 2).unwrap(), 2, 12);
    assert_exact_after_walks(Board::torus(6, 6).unwrap(), 3, 9);
}

#[test]
fn a_slack_above_127_is_exact() {
    // The blank goes round the whole ring for each step of the token, which no sum counts.
    let mut notation = Notation::new().with_board(Board::ring(40, 1).unwrap());
    let [start, goal] = [1, 8].map(|at| {
        let cell = |cell| {
            if cell == 0 {
                "."
            } else if cell == at {
                "1"
            } else {
                "2"
            }
        };
        (0..40).map(cell).collect::<Vec<_>>().join(" ")
    });
    let puzzle = notation.puzzle(&start, Some(&goal.replace('2', "?"))).unwrap();
    let (task, length) = (puzzle.task(), shortest(puzzle.task()).unwrap());
    unlimited(|budget| {
        let tables = &table_sets(task, &[1e3], budget).next().unwrap();
        let tree = tree(tables, task, budget);
        assert!(length > tree.estimate() + 127);
        EXPECTED_NODES.iter().for_each(|&expected| assert_eq!(deepen(&tree, task, expected).0, length));
    });
}

/// This is the invariant of [`Node::live`](super::node::Node::live).
#[test]
fn live_sums_are_exact_and_dropped_ones_never_cut_too_soon() {
    let puzzle = Notation::new().puzzle("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", None).unwrap();
    unlimited(|budget| {
        let (task, meter) = (puzzle.task(), Meter::new(budget.deadline, u64::MAX, &|_| ()));
        let tables = &table_sets(task, &[], budget).nth(1).unwrap();
        let start = tree(tables, task, budget);
        let bound = start.estimate() + 6;
        let (root, context) = start.root::<u32, 16, MAX_LOOKUPS>(bound, &meter);
        let (mut search, mut stack, mut dropped) =
            (BatchedSearch::new(task, &start.plan, start.instructions), vec![root], 0);
        while let Some(node) = stack.pop() {
            let position = node.colours.map(Colour::from);
            for (sum, afresh) in
                tree(tables, Task { start: &position, ..task }, budget).sums.into_iter().enumerate()
            {
                let (slack, exact) =
                    (i64::from(node.slack[sum]), (bound - u64::from(node.depth)) as i64 - afresh as i64);
                let is_live = node.live >> sum & 1 == 1;
                assert!(if is_live { slack == exact } else { slack >= exact && node.least_slack() == 0 });
                dropped += usize::from(!is_live);
            }
            stack.extend(search.children(&context, node));
        }
        assert!(dropped > 100, "only {dropped} sums were dropped");
    });
}

#[test]
fn the_portable_search_visits_the_same_nodes_as_the_vector_one() {
    for side in [4, 5] {
        let puzzle = Notation::new().with_board(Board::grid(side, side).unwrap()).solved(None).unwrap();
        let task = Task { start: &walk(puzzle.task(), 40, &mut random()), ..puzzle.task() };
        unlimited(|budget| {
            let tables = &table_sets(task, &[], budget).next().unwrap();
            let portable = TableTree { instructions: Instructions::PORTABLE, ..tree(tables, task, budget) };
            assert_eq!(deepen(&portable, task, 1.0), deepen(&tree(tables, task, budget), task, 1.0));
        });
    }
}
