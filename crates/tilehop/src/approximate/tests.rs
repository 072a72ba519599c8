//! Scores against computing them afresh, and improvements against the plain search.

use proptest::prelude::*;

use super::beam::{NO_TOKEN, Score, ScoreWeights, Scorer, Subtask, Targets, WEIGHT_COUNT};
use super::{Guides, Improver};
use crate::feasibility::orbit;
use crate::tables::AdditiveTables;
use crate::testing::{additive_sets, contents, puzzles, random, seeded, shortest, unlimited};
use crate::{Board, Content, Notation, Position, Puzzle};

/// A solvable puzzle, with a goal whose first cells are so many `wildcards`.
fn shuffled(board: &Board, blanks: usize, kinds: Option<u32>, wildcards: usize) -> Puzzle {
    let mut random = random();
    let goal = contents(board.cells(), blanks, kinds, &mut random);
    let mut partial = Position::from_numbers(&goal).cells().to_vec();
    partial[..wildcards].fill(Content::Any);
    let start = orbit::sample(board.graph(), &goal, &mut |count| random.random_range(0..count));
    Puzzle::new(board.clone(), Position::from_numbers(&start), Position::new(partial)).unwrap()
}

/// The length of the first solution, and of the best after each round.
fn lengths(puzzle: &Puzzle, rounds: usize) -> Vec<u64> {
    lengths_with(puzzle, rounds, None)
}

fn lengths_with(puzzle: &Puzzle, rounds: usize, tables: Option<&AdditiveTables>) -> Vec<u64> {
    let task = puzzle.task();
    let weights = ScoreWeights::fitted();
    let mut improver = Improver::default();
    unlimited(|budget| {
        improver.begin(task, 0, budget);
        let length = |improver: &Improver| {
            let best = improver.best().unwrap();
            assert!(task.is_solved_by(best));
            best.len() as u64
        };
        let mut lengths = vec![length(&improver)];
        for _ in 0..rounds {
            improver.improve(task, lengths[0] / 3, false, Guides { weights: &weights, tables }, budget);
            lengths.push(length(&improver));
        }
        lengths
    })
}

fn assert_changes_add_up<S: Score<64>>(
    score: &S,
    subtask: &Subtask,
    scorer: &Scorer,
    weights: &ScoreWeights,
) {
    let mut position = score.position(&subtask.start);
    let cells = subtask.cells.len();
    let mut random = random();
    let afresh = |token_on: &[u8]| weights.sum(scorer.terms(subtask, &token_on[..cells]));
    for _ in 0..2000 {
        let to = random.random_range(0..cells) as u8;
        let from = subtask.adjacent(to)[random.random_range(0..subtask.adjacent(to).len())];
        if S::tokens(&position)[to] == NO_TOKEN && S::tokens(&position)[from] != NO_TOKEN {
            let before = afresh(&S::tokens(&position).0);
            let change = score.change(&mut position, from, to);
            score.make(&mut position, from, to, change.symbol);
            let target = subtask.targets[usize::from(S::tokens(&position)[to])];
            let distance = |cell: u8| scorer.total_distance([cell.into()].into_iter(), &[target]) as i8;
            assert_eq!(change.farther, distance(to) - distance(from));
            // Each cost is rounded.
            assert!((afresh(&S::tokens(&position).0) - before - change.score as f32).abs() < 6.0);
        }
    }
}

#[test]
fn scores_that_are_kept_up_equal_those_computed_afresh() {
    let mut random = random();
    let weights = ScoreWeights::new((0..WEIGHT_COUNT).map(|_| random.random_range(-200..200)).collect());
    for board in
        [Board::grid(5, 7), Board::torus(4, 5), Board::knight(5, 5), Board::ring(12, 5)].map(Result::unwrap)
    {
        for (blanks, wildcards) in [(1, 0), (3, 0), (1, 6)] {
            let puzzle = shuffled(&board, blanks, None, wildcards);
            let mut improver = Improver::default();
            unlimited(|budget| {
                let task = puzzle.task();
                improver.begin(task, 0, budget);
                let scorer = &Scorer::new(task, &weights, 1.0, budget).unwrap().unwrap();
                let mut targets = Targets::after(task, improver.best().unwrap().iter().copied());
                let subtask = &targets.whole_task(task, scorer, budget);
                match scorer {
                    Scorer::Grid(grid) => assert_changes_add_up(&grid.on(subtask), subtask, scorer, &weights),
                    Scorer::Graph(graph) => {
                        assert_changes_add_up(&graph.on(subtask), subtask, scorer, &weights)
                    }
                }
            });
        }
    }
}

#[test]
fn rounds_shorten_solutions_on_every_kind_of_board() {
    let boards = [
        Board::grid(6, 6),
        Board::grid(17, 17),
        Board::grid(3, 30),
        Board::torus(6, 5),
        Board::knight(6, 6),
        Board::ring(24, 2),
    ];
    for board in boards.map(Result::unwrap) {
        for (blanks, kinds, wildcards) in
            [(1, None, 0), (1, Some(3), 0), (3, None, 0), (12, Some(5), 0), (1, None, 15)]
        {
            let lengths = lengths(&shuffled(&board, blanks, kinds, wildcards), 4);
            let has_improved = lengths.is_sorted_by(|a, b| a >= b) && lengths[4] < lengths[0];
            assert!(has_improved, "{lengths:?} on {:?}", board.shape());
        }
    }
}

#[test]
fn a_large_board_is_swept_wherever_its_blank_starts() {
    let side = 36;
    let board = Board::grid(36, 36).unwrap();
    let goal: Vec<u32> = (1..=side * side).map(|number| number % (side * side)).collect();
    let mut random = random();
    let last = goal.len() - 1;
    let mut start = orbit::sample(board.graph(), &goal, &mut |count| random.random_range(0..count));
    // In a corner every move takes a token farther from its target.
    while let Some(blank) = start.iter().position(|&token| token == 0).filter(|&blank| blank != last) {
        start.swap(blank, if blank + (side as usize) <= last { blank + side as usize } else { blank + 1 });
    }
    let puzzle = Puzzle::new(board, Position::from_numbers(&start), Position::from_numbers(&goal)).unwrap();
    let lengths = lengths(&puzzle, 1);
    assert!(4 * lengths[1] < 3 * lengths[0], "{lengths:?}");
}

#[test]
fn the_fitted_weights_come_near_the_optimum() {
    // The first of Korf's hundred, which takes 57 moves.
    let puzzle =
        crate::Notation::new().puzzle("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", Some("blank-first")).unwrap();
    assert!((57..=59).contains(&lengths(&puzzle, 10)[10]));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_solution_is_shorter_than_the_shortest(puzzle in puzzles()) {
        if let Some(least) = shortest(puzzle.task()).filter(|_| puzzle.task().graph.is_connected()) {
            let lengths = lengths(&puzzle, if least == 0 { 0 } else { 4 });
            prop_assert!(lengths.is_sorted_by(|a, b| a >= b) && lengths.iter().all(|&length| length >= least));
        }
    }
}

#[test]
fn tables_guide_a_beam_among_walls() {
    let start = "11 4 2 12 1/21 @ 23 @ 8/18 20 24 13 16/3 @ 14 @ 22/15 5 . 10 6";
    let goal = "1 2 3 4 5/6 @ 8 @ 10/11 12 13 14 15/16 @ 18 @ 20/21 22 23 24 .";
    let puzzle = Notation::new().puzzle(start, Some(goal)).unwrap();
    let tables = unlimited(|budget| additive_sets(puzzle.task(), &[2e5], budget).next().unwrap());
    let guided = lengths_with(&puzzle, 7, tables.as_additive());
    assert!(guided.last() < lengths(&puzzle, 7).last(), "{guided:?}");
}

#[test]
fn a_turned_board_is_solved_by_taking_its_rings_round() {
    let turned = Position::from_numbers(&Vec::from_iter([0].into_iter().chain((1..25).rev())));
    let goal = Position::from_numbers(&Vec::from_iter((1..25).chain([0])));
    let puzzle = Puzzle::new(Board::grid(5, 5).unwrap(), turned, goal).unwrap();
    assert!(lengths(&puzzle, 9).last() <= Some(&160));
}
