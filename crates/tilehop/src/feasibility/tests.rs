//! Verdicts against the positions that moves really connect.

use std::collections::HashSet;

use proptest::prelude::*;

use crate::model::Task;
use crate::testing::{
    Edges, arrangements, connected_graphs, contents, distances, filled_goal, puzzles, random, seeded,
    shortest, thin_graph, verdict,
};
use crate::{Board, Position, Puzzle};

/// Returns the positions that `start` can reach, by plain search.
fn reached(board: &Board, start: &[u32]) -> HashSet<Vec<u32>> {
    distances(Task { graph: board.graph(), start, goal: start, cost: &crate::model::Cost::Unit })
        .into_keys()
        .collect()
}

fn assert_verdict(board: &Board, start: &[u32], goal: &[u32], expected: bool) {
    let puzzle =
        Puzzle::new(board.clone(), Position::from_numbers(start), Position::from_numbers(goal)).unwrap();
    let edges = || board.edges().collect::<Vec<_>>();
    assert_eq!(verdict(&puzzle).is_ok(), expected, "{start:?} to {goal:?} on {:?}", edges());
}

/// Every position against one goal, and within each class of connected positions one more pair.
fn assert_every_graph(cells: usize) -> usize {
    let graphs = connected_graphs(cells);
    let mut random = random();
    for edges in &graphs {
        let board = Board::from_edges(cells, edges).unwrap();
        for (blanks, kinds) in
            (0..=cells).flat_map(|blanks| [None, Some(2), Some(4)].map(|kinds| (blanks, kinds)))
        {
            let goal = contents(cells, blanks, kinds, &mut random);
            let mut classed = HashSet::new();
            let connected = reached(&board, &goal);
            for start in arrangements(goal.clone()) {
                assert_verdict(&board, &start, &goal, connected.contains(&start));
                if blanks > 0 && !classed.contains(&start) {
                    let class = reached(&board, &start);
                    assert_verdict(&board, &start, class.iter().max().unwrap(), true);
                    classed.extend(class);
                }
            }
        }
    }
    graphs.len()
}

fn assert_random_graphs(count: usize) {
    let mut random = random();
    for _ in 0..count {
        let cells = random.random_range(8..=10usize);
        let edges = thin_graph(cells, 2, &mut random);
        let board = Board::from_edges(cells, &edges).unwrap();
        let blanks = random.random_range(1..=5);
        let kinds = (cells - blanks > 6 && blanks > 1 || random.random_bool(0.3)).then_some(4);
        let goal = contents(cells, blanks, kinds, &mut random);
        let connected = reached(&board, &goal);
        let mut sorted: Vec<_> = connected.iter().collect();
        sorted.sort_unstable();
        // A swap or two away from a solvable position is where a wrong rule would show.
        for swaps in (0..3).cycle().take(600) {
            let mut start = sorted[random.random_range(0..sorted.len())].clone();
            for _ in 0..swaps {
                start.swap(random.random_range(0..cells), random.random_range(0..cells));
            }
            assert_verdict(&board, &start, &goal, connected.contains(&start));
        }
    }
}

#[test]
fn every_graph_of_up_to_six_cells() {
    assert_eq!([1, 2, 3, 4, 5, 6].map(assert_every_graph), [1, 1, 2, 6, 21, 112]);
}

#[test]
#[ignore = "takes minutes"]
fn every_graph_of_seven_cells() {
    assert_eq!(assert_every_graph(7), 853);
}

#[test]
fn some_larger_graphs() {
    assert_random_graphs(100);
}

#[test]
#[ignore = "takes minutes"]
fn many_larger_graphs() {
    assert_random_graphs(5000);
}

#[test]
fn the_hexagon_wherever_the_blank_enters_it() {
    let hexagon = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (0, 6), (3, 6)];
    for entrance in [0, 1, 5, 6] {
        let edges: Edges = hexagon.into_iter().chain([(entrance, 7)]).collect();
        let board = Board::from_edges(8, &edges).unwrap();
        let goal = [1, 2, 3, 4, 5, 6, 7, 0];
        let connected = reached(&board, &goal);
        assert_eq!(connected.len(), 120 * 8);
        for start in arrangements(goal.to_vec()).iter().step_by(7).chain(&connected) {
            assert_verdict(&board, start, &goal, connected.contains(start));
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn wildcards_and_separate_components(puzzle in puzzles()) {
        let (task, verdict) = (puzzle.task(), verdict(&puzzle));
        prop_assert_eq!(verdict.is_ok(), shortest(task).is_some());
        if verdict.is_ok() && task.graph.is_connected() {
            let goal = filled_goal(task);
            let completed = Task { goal: &goal, ..task };
            prop_assert!(task.is_goal(&goal) && !completed.is_partial() && shortest(completed).is_some());
        }
    }
}

#[test]
fn a_diagnosis_has_a_swap_whenever_one_mends_the_puzzle() {
    let mut random = random();
    let mut mended = 0;
    for edges in connected_graphs(5) {
        let board = Board::from_edges(5, &edges).unwrap();
        for blanks in 0..3 {
            let goal = contents(5, blanks, None, &mut random);
            let connected = reached(&board, &goal);
            for start in arrangements(goal.clone()) {
                let [from, to] = [&start, &goal].map(|numbers| Position::from_numbers(numbers));
                let diagnosis = Puzzle::new(board.clone(), from, to).unwrap().diagnose();
                assert_eq!(diagnosis.is_none(), connected.contains(&start));
                let Some(diagnosis) = diagnosis else { continue };
                let mends = |[a, b]: [usize; 2]| {
                    let mut swapped = start.clone();
                    swapped.swap(a, b);
                    connected.contains(&swapped)
                };
                let can_be_mended = diagnosis.cells.iter().any(|&a| (0..5).any(|b| mends([a, b])));
                assert_eq!(
                    diagnosis.swap.map(mends),
                    can_be_mended.then_some(true),
                    "{start:?} on {edges:?}"
                );
                mended += usize::from(can_be_mended);
            }
        }
    }
    assert!(mended > 500, "{mended}");
}
