//! The suite of hints and reviews.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::comparison::Comparison;
use crate::process::{Run, Tilehop};
use crate::{Settings, boards};

const HINTED_BOARDS: usize = 200;
const REVIEWED_GAMES: usize = 20;
const GAME_MOVES: usize = 150;

pub fn games(settings: &Settings) {
    let tilehop = settings.with_tables("4x4", "2G");
    let starts = boards::turned(&boards::random(4, HINTED_BOARDS, settings.seed));
    let each = |command: &str| {
        let one = |start| tilehop.counted(&[command, start, "--time-limit", "none"], "");
        starts.lines().map(one).reduce(Run::then).unwrap()
    };
    Comparison::new("200 random 4x4 boards, each in a process of its own, tables built")
        .with("solve", || each("solve"))
        .with("hint", || each("hint"))
        .run(settings.rounds);

    let random = &mut ChaCha8Rng::seed_from_u64(settings.seed);
    let seconds = (0..REVIEWED_GAMES).map(|_| {
        let (start, moves) = walked_back(4, random);
        let (run, review) = review(&tilehop, &start, &moves, "none");
        assert!(review["distances"].as_array().unwrap().iter().all(Value::is_u64));
        assert_eq!(
            review["wasted"].as_array().unwrap().len() as u64,
            (GAME_MOVES as u64 - review["shortest"].as_u64().unwrap()) / 2
        );
        run.seconds
    });
    let (sum, slowest) =
        seconds.fold((0.0, 0f64), |(sum, slowest), seconds| (sum + seconds, slowest.max(seconds)));
    println!(
        "Reviews of 150-move 4x4 games, tables built\n  {:.3} s on average, {slowest:.3} s at most",
        sum / REVIEWED_GAMES as f64
    );

    println!("Reviews of row-by-row 10x10 games, 10 s each");
    for start in boards::turned(&boards::random(10, settings.rounds, settings.seed)).lines() {
        let moves = row_by_row(start.split([' ', '/']).map(|token| token.parse().unwrap()).collect());
        let (run, review) = review(&Tilehop::with_empty_cache(), start, &moves, "10s");
        let length = review["moves"].as_array().unwrap().len();
        let proven =
            review["distances"].as_array().unwrap().iter().filter(|distance| distance.is_u64()).count();
        let saving = 100.0 * (1.0 - length as f64 / moves.len() as f64);
        println!("  {run}  {} moves to {length}, {saving:.0}% fewer; {proven} distances proven", moves.len());
    }
}

fn review(tilehop: &Tilehop, start: &str, moves: &[[usize; 2]], limit: &str) -> (Run, Value) {
    let run = tilehop.run(
        &["review", start, "--moves-file", "-", "--time-limit", limit, "--format", "json"],
        &json!(moves).to_string(),
    );
    let review = run.json().next().unwrap();
    assert_eq!(review["status"], "reached");
    (run, review)
}

fn neighbours(cell: usize, side: usize) -> impl Iterator<Item = usize> {
    (0..side * side)
        .filter(move |other| (other / side).abs_diff(cell / side) + (other % side).abs_diff(cell % side) == 1)
}

/// The end of a random walk from the goal, and the moves that undo the walk.
fn walked_back(side: usize, random: &mut ChaCha8Rng) -> (String, Vec<[usize; 2]>) {
    let mut cells: Vec<usize> = (1..side * side).chain([0]).collect();
    let mut blanks = vec![side * side - 1];
    for _ in 0..GAME_MOVES {
        let blank = blanks[blanks.len() - 1];
        let last = blanks.iter().rev().nth(1).copied();
        let next = neighbours(blank, side).filter(|&next| Some(next) != last).choose(random).unwrap();
        cells.swap(blank, *blanks.push_mut(next));
    }
    (boards::written(&cells, side), blanks.windows(2).rev().map(|pair| [pair[0], pair[1]]).collect())
}

/// Solves a board as a person does: the rows from the top, and the last two by columns. The last two tokens of a row
/// or a column are placed together. Each placement takes the fewest moves.
fn row_by_row(mut cells: Vec<usize>) -> Vec<[usize; 2]> {
    let side = cells.len().isqrt();
    let row = |row: usize| {
        (0..side - 2)
            .map(move |column| vec![row * side + column])
            .chain([vec![row * side + side - 2, row * side + side - 1]])
    };
    let low = |column: usize| vec![(side - 2) * side + column, (side - 1) * side + column];
    let last = [low(side - 2), vec![(side - 1) * side - 1]].concat();
    let around: Vec<Vec<usize>> = (0..cells.len()).map(|cell| neighbours(cell, side).collect()).collect();
    let mut is_locked = vec![false; cells.len()];
    let mut moves = Vec::new();
    for homes in (0..side - 2).flat_map(row).chain((0..side - 2).map(low)).chain([last]) {
        // A state is the cell of the blank, and then that of each token.
        let find = |token: usize| cells.iter().position(|&other| other == token).unwrap();
        let first: Vec<usize> =
            [find(0)].into_iter().chain(homes.iter().map(|home| find(home + 1))).collect();
        let mut parents = HashMap::from([(first.clone(), None)]);
        let mut queue = VecDeque::from([first]);
        let end = loop {
            let state = queue.pop_front().unwrap();
            if state[1..] == homes {
                break state;
            }
            for &from in around[state[0]].iter().filter(|&&from| !is_locked[from]) {
                let tokens = state[1..].iter().map(|&cell| if cell == from { state[0] } else { cell });
                if let Entry::Vacant(new) = parents.entry([from].into_iter().chain(tokens).collect()) {
                    queue.push_back(new.key().clone());
                    new.insert(Some(state.clone()));
                }
            }
        };
        let blanks: Vec<usize> = std::iter::successors(Some(&end), |state| parents[*state].as_ref())
            .map(|state| state[0])
            .collect();
        for pair in blanks.windows(2).rev() {
            cells.swap(pair[0], pair[1]);
            moves.push([pair[0], pair[1]]);
        }
        for &home in homes.iter() {
            is_locked[home] = true;
        }
    }
    moves
}
