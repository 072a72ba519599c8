//! Whatever the verdict calls solvable gets a solution.

use proptest::prelude::*;
use proptest::test_runner::TestRng;

use super::construct;
use crate::approximate::state::SolveState;
use crate::feasibility::orbit;
use crate::testing::{
    Edges, connected_graphs, contents, filled_goal, puzzles, random, replayed, seeded, thin_graph, unlimited,
    verdict,
};
use crate::{Board, Position, Puzzle};

/// The length of the solution, if there is one.
fn constructed(puzzle: &Puzzle) -> Option<u64> {
    verdict(puzzle).ok()?;
    let goal = filled_goal(puzzle.task());
    let moves = unlimited(|budget| construct(SolveState::new(puzzle.task(), budget), &goal, &mut |_| Ok(())));
    let edges = || puzzle.board().edges().collect::<Vec<_>>();
    let moves = moves
        .unwrap_or_else(|end| panic!("{end:?}: {} to {} on {:?}", puzzle.start(), puzzle.goal(), edges()));
    Some(replayed(puzzle, &moves.list))
}

/// Solves a random start that can reach the goal, and is shuffled further by swaps for as long as it stays solvable.
fn assert_solves(board: &Board, blanks: usize, kinds: Option<u32>, random: &mut TestRng) -> u64 {
    let cells = board.cells();
    let goal = contents(cells, blanks, kinds, random);
    let puzzle = |start: &[u32]| {
        Puzzle::new(board.clone(), Position::from_numbers(start), Position::from_numbers(&goal)).unwrap()
    };
    let mut start = orbit::sample(board.graph(), &goal, &mut |count| random.random_range(0..count));
    for _ in 0..cells.min(20) {
        let mut swapped = start.clone();
        for _ in 0..if random.random_bool(0.2) { cells } else { random.random_range(1..=2) } {
            swapped.swap(random.random_range(0..cells), random.random_range(0..cells));
        }
        if verdict(&puzzle(&swapped)).is_ok() {
            start = swapped;
        }
    }
    constructed(&puzzle(&start)).unwrap()
}

fn assert_every_graph(cells: usize, rounds: usize) {
    let mut random = random();
    for edges in connected_graphs(cells) {
        let board = Board::from_edges(cells, &edges).unwrap();
        for (blanks, kinds) in
            (1..cells).flat_map(|blanks| [None, Some(2), Some(5)].map(|kinds| (blanks, kinds)))
        {
            (0..rounds).for_each(|_| _ = assert_solves(&board, blanks, kinds, &mut random));
        }
    }
}

fn assert_thin_graphs(count: usize) {
    let mut random = random();
    for _ in 0..count {
        let cells = random.random_range(8..40);
        let mut edges = thin_graph(cells, cells / 3, &mut random);
        edges.extend((0..random.random_range(0..3)).map(|end| (end, cells - 1 - end)));
        let blanks = random.random_range(1..8);
        let kinds = random.random_bool(0.3).then_some(cells as u32 / 2);
        assert_solves(&Board::from_edges(cells, &edges).unwrap(), blanks, kinds, &mut random);
    }
}

#[test]
fn every_graph_of_up_to_six_cells() {
    for cells in 2..=6 {
        assert_every_graph(cells, 2);
    }
}

#[test]
fn thin_graphs() {
    assert_thin_graphs(1000);
}

#[test]
#[ignore = "takes minutes"]
fn many_more_graphs() {
    for cells in 4..=7 {
        assert_every_graph(cells, 20);
    }
    assert_thin_graphs(100_000);
}

#[test]
fn three_paths_between_two_cells_and_perhaps_an_ear() {
    let mut random = random();
    let lengths = (0..5).flat_map(|a| (a.max(1)..6).flat_map(move |b| (b..7).map(move |c| [a, b, c])));
    for (lengths, ear) in
        lengths.flat_map(|lengths| [None, Some(1), Some(2), Some(4)].map(|ear| (lengths, ear)))
    {
        let mut edges = Edges::new();
        let mut cells = 2;
        let ends = (random.random_range(0..2), random.random_range(2..4));
        for (inner, (first, last)) in
            lengths.map(|inner| (inner, (0, 1))).into_iter().chain(ear.map(|inner| (inner, ends)))
        {
            let path: Vec<usize> = [first].into_iter().chain(cells..cells + inner).chain([last]).collect();
            edges.extend(path.windows(2).map(|step| (step[0], step[1])));
            cells += inner;
        }
        let board = Board::from_edges(cells, &edges).unwrap();
        for (blanks, kinds) in [(1, None), (1, Some(3 * cells as u32)), (1, Some(2)), (2, None)] {
            assert_solves(&board, blanks, kinds, &mut random);
        }
    }
}

#[test]
fn rectangles_take_moves_in_proportion_to_cells_times_sides() {
    let mut random = random();
    for (rows, columns) in
        (1..9).flat_map(|rows| (2..9).map(move |columns| (rows, columns))).chain([(2, 40), (30, 3), (25, 25)])
    {
        let board = Board::grid(rows, columns).unwrap();
        let cells = rows * columns;
        for blanks in [1, 1, 2, 3, cells / 2, cells - 1].map(|blanks| blanks.min(cells - 1)) {
            for kinds in [None, Some(3), Some(cells as u32)] {
                let length = assert_solves(&board, blanks, kinds, &mut random) as usize;
                assert!(length <= 4 * cells * (rows + columns), "{length} moves on {rows}x{columns}");
            }
        }
    }
}

#[test]
fn trees_take_a_few_moves_for_each_step_of_a_token() {
    let cells = 1023;
    let depth = 9;
    let board =
        Board::from_edges(cells, &Vec::from_iter((1..cells).map(|cell| ((cell - 1) / 2, cell)))).unwrap();
    for (blanks, kinds) in [(3, None), (4, None), (30, None), (4, Some(5)), (500, None)] {
        let length = assert_solves(&board, blanks, kinds, &mut random()) as usize;
        assert!(length <= 12 * 2 * depth * cells, "{length} moves with {blanks} blanks");
    }
}

#[test]
fn the_other_named_boards() {
    let mut random = random();
    let boards = [
        Board::torus(4, 6),
        Board::torus(11, 11),
        Board::knight(5, 6),
        Board::knight(3, 7),
        Board::ring(30, 1),
        Board::ring(30, 2),
        Board::line(30, 3),
    ];
    for board in boards.map(Result::unwrap) {
        for (blanks, kinds) in [(1, None), (1, Some(4)), (2, None), (9, Some(3))] {
            assert_solves(&board, blanks, kinds, &mut random);
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn wildcards(puzzle in puzzles()) {
        if puzzle.task().graph.is_connected() {
            prop_assert_eq!(constructed(&puzzle).is_some(), verdict(&puzzle).is_ok());
        }
    }
}
