//! Verdicts against the positions that moves really connect.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::verdict;
use crate::model::Task;
use crate::testing::{puzzles, seeded, shortest};
use crate::{Board, Position, Puzzle};

type Edges = Vec<(usize, usize)>;

/// Every order of `items`, each once.
fn arrangements(mut items: Vec<u32>) -> Vec<Vec<u32>> {
    items.sort_unstable();
    let mut all = vec![items.clone()];
    while let Some(rise) = items.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let larger = items.iter().rposition(|&item| item > items[rise]).unwrap();
        items.swap(rise, larger);
        items[rise + 1..].reverse();
        all.push(items.clone());
    }
    all
}

/// The connected graphs on `cells`, one for each shape. Each is a smaller one with a cell added.
fn connected_graphs(cells: usize) -> Vec<Edges> {
    if cells == 1 {
        return vec![Vec::new()];
    }
    let (renamings, mut seen) = (arrangements((0..cells as u32).collect()), HashSet::new());
    let shape = |edges: &Edges| {
        let code = |name: &Vec<u32>| {
            edges.iter().map(|&(a, b)| 1u64 << (8 * name[a].min(name[b]) + name[a].max(name[b]))).sum::<u64>()
        };
        renamings.iter().map(code).min()
    };
    let grown = connected_graphs(cells - 1).into_iter().flat_map(|edges| {
        (1..1 << (cells - 1)).map(move |joined| {
            edges
                .iter()
                .copied()
                .chain((0..cells).filter(|cell| joined >> cell & 1 == 1).map(|cell| (cell, cells - 1)))
                .collect()
        })
    });
    grown.filter(|edges| seen.insert(shape(edges))).collect()
}

/// The positions that `start` can reach, by plain search.
fn reached(edges: &Edges, start: &[u32]) -> HashSet<Vec<u32>> {
    let (mut seen, mut stack) = (HashSet::from([start.to_vec()]), vec![start.to_vec()]);
    while let Some(position) = stack.pop() {
        for &(a, b) in edges.iter().filter(|&&(a, b)| (position[a] == 0) != (position[b] == 0)) {
            let mut next = position.clone();
            next.swap(a, b);
            if seen.insert(next.clone()) {
                stack.push(next);
            }
        }
    }
    seen
}

fn assert_verdict(board: &Board, start: &[u32], goal: &[u32], expected: bool) {
    let puzzle =
        Puzzle::new(board.clone(), Position::from_numbers(start), Position::from_numbers(goal)).unwrap();
    let edges = || board.edges().collect::<Vec<_>>();
    assert_eq!(verdict(&puzzle).unwrap().is_ok(), expected, "{start:?} to {goal:?} on {:?}", edges());
}

/// Tokens that are all different, or of a few `kinds` at random.
fn contents(cells: usize, blanks: usize, kinds: Option<u32>, random: &mut TestRng) -> Vec<u32> {
    let mut token = |number: usize| kinds.map_or(number as u32, |kinds| random.random_range(0..kinds)) + 1;
    let mut contents: Vec<u32> = (0..cells).map(|cell| if cell < blanks { 0 } else { token(cell) }).collect();
    (1..cells).for_each(|cell| contents.swap(cell, random.random_range(0..=cell)));
    contents
}

fn random() -> TestRng {
    TestRng::deterministic_rng(RngAlgorithm::ChaCha)
}

/// Every position against one goal, and within each class of connected positions one more pair.
fn assert_every_graph(cells: usize) -> usize {
    let (graphs, mut random) = (connected_graphs(cells), random());
    for edges in &graphs {
        let board = Board::from_edges(cells, edges).unwrap();
        for (blanks, kinds) in
            (0..=cells).flat_map(|blanks| [None, Some(2), Some(4)].map(|kinds| (blanks, kinds)))
        {
            let (goal, mut classed) = (contents(cells, blanks, kinds, &mut random), HashSet::new());
            let connected = reached(edges, &goal);
            for start in arrangements(goal.clone()) {
                assert_verdict(&board, &start, &goal, connected.contains(&start));
                if blanks > 0 && !classed.contains(&start) {
                    let class = reached(edges, &start);
                    assert_verdict(&board, &start, class.iter().max().unwrap(), true);
                    classed.extend(class);
                }
            }
        }
    }
    graphs.len()
}

/// Long thin trees of 8 to 10 cells with a few more edges: corridors, cut cells and small cycles.
fn assert_random_graphs(count: usize) {
    let mut random = random();
    for _ in 0..count {
        let cells = random.random_range(8..=10usize);
        let mut edges: Edges = (1..cells)
            .map(|cell| (if random.random_bool(0.6) { cell - 1 } else { random.random_range(0..cell) }, cell))
            .collect();
        for _ in 0..random.random_range(0..=2) {
            let end = random.random_range(2..cells);
            edges.push((end.saturating_sub(random.random_range(2..=5)), end));
        }
        let (board, blanks) = (Board::from_edges(cells, &edges).unwrap(), random.random_range(1..=5));
        let kinds = (cells - blanks > 6 && blanks > 1 || random.random_bool(0.3)).then_some(4);
        let goal = contents(cells, blanks, kinds, &mut random);
        let connected = reached(&edges, &goal);
        let mut sorted: Vec<_> = connected.iter().collect();
        sorted.sort_unstable();
        // A swap or two away from a solvable position is where a wrong rule would show.
        for swaps in (0..3).cycle().take(600) {
            let mut start = sorted[random.random_range(0..sorted.len())].clone();
            (0..swaps).for_each(|_| start.swap(random.random_range(0..cells), random.random_range(0..cells)));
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
    for door in [0, 1, 5, 6] {
        let edges: Edges = hexagon.into_iter().chain([(door, 7)]).collect();
        let (board, goal) = (Board::from_edges(8, &edges).unwrap(), [1, 2, 3, 4, 5, 6, 7, 0]);
        let connected = reached(&edges, &goal);
        assert_eq!(connected.len(), 120 * 8);
        for start in arrangements(goal.to_vec()).iter().step_by(7).chain(&connected) {
            assert_verdict(&board, start, &goal, connected.contains(start));
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn open_cells_and_separate_parts(puzzle in puzzles()) {
        let (task, verdict) = (puzzle.task(), verdict(&puzzle).unwrap());
        prop_assert_eq!(verdict.is_ok(), shortest(task).is_some());
        if let Ok(reachable) = verdict {
            let completed = Task { goal: &reachable.goal, ..task };
            prop_assert!(task.is_goal(&reachable.goal) && !completed.is_partial() && shortest(completed).is_some());
        }
    }
}
