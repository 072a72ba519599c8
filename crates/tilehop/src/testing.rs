//! Random small puzzles and the plain answers to them, for the property tests.

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::model::Task;
use crate::runtime::{Limit, unlimited};
use crate::search::bfs::Bfs;
use crate::search::{Layered, Step};
use crate::tables::Reporter;
use crate::{Board, Content, Move, Position, Puzzle};

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::default() }
}

/// Boards of 2 to 8 cells, sparse and dense, and the named shapes.
pub fn boards() -> impl Strategy<Value = Board> {
    let random = (2..=8usize, 0.2..0.8).prop_flat_map(|(cells, density)| {
        prop::collection::vec(prop::bool::weighted(density), cells * (cells - 1) / 2).prop_map(move |kept| {
            let pairs = (0..cells).flat_map(|b| (0..b).map(move |a| (a, b)));
            let edges: Vec<_> = pairs.zip(kept).filter_map(|(edge, kept)| kept.then_some(edge)).collect();
            Board::from_edges(cells, &edges).unwrap()
        })
    });
    let shapes = [
        Board::grid(2, 3),
        Board::grid(2, 4),
        Board::grid(4, 2),
        Board::torus(2, 4),
        Board::ring(8, 2),
        Board::line(7, 2),
    ];
    prop_oneof![3 => random, 1 => prop::sample::select(shapes.map(Result::unwrap).to_vec())]
}

/// Puzzles with up to three blanks, often repeated tokens, and sometimes open cells in the goal.
pub fn puzzles() -> impl Strategy<Value = Puzzle> {
    let blanks = prop_oneof![2 => Just(1usize), 1 => 2..=3usize];
    let open = prop_oneof![3 => Just(0u8), 1 => any::<u8>()];
    (boards(), blanks, 1..=12u32, open).prop_flat_map(|(board, blanks, kinds, open)| {
        let tokens = (0..board.cells().saturating_sub(blanks) as u32).map(|token| token % kinds + 1);
        let numbers: Vec<u32> = tokens.chain(std::iter::repeat(0)).take(board.cells()).collect();
        (Just(numbers.clone()).prop_shuffle(), Just(numbers).prop_shuffle()).prop_map(move |(start, goal)| {
            let mut goal = Position::from_numbers(&goal).cells().to_vec();
            (0..goal.len()).filter(|cell| open >> cell & 1 == 1).for_each(|cell| goal[cell] = Content::Any);
            Puzzle::new(board.clone(), Position::from_numbers(&start), Position::new(goal)).unwrap()
        })
    })
}

/// Steps a search to its end.
pub fn finish(search: &mut dyn Layered) -> Option<Vec<Move>> {
    unlimited(|budget| {
        loop {
            match search.step(budget).unwrap() {
                Step::Found(moves) => return Some(moves),
                Step::Exhausted { .. } => return None,
                Step::Deeper => {}
            }
        }
    })
}

/// The length of a shortest solution, by plain breadth-first search.
pub fn shortest(task: Task) -> Option<u64> {
    unlimited(|budget| finish(&mut Bfs::new(task, budget.ledger))).map(|moves| moves.len() as u64)
}

/// The length of `moves`, which must solve `puzzle`.
pub fn replayed(puzzle: &Puzzle, moves: &[Move]) -> u64 {
    assert!(puzzle.is_goal(&puzzle.replay(moves).unwrap()), "{moves:?} do not solve it");
    moves.len() as u64
}

pub struct Silent;

impl Reporter for Silent {
    fn progress(&self, _: f64) {}

    fn note(&self, note: String) {
        panic!("unexpected note: {note}");
    }

    fn unsaved(&self, _: PathBuf, cause: std::io::Error) -> Result<(), Limit> {
        panic!("unexpected failure to save: {cause}");
    }
}
