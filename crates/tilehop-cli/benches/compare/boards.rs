//! The boards to time: random ones, and published sets.

use std::collections::HashMap;
use std::path::Path;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// A row of a TSV, by the names in its header.
pub type Row = HashMap<String, String>;

/// Uniformly random square boards that can reach `blank-first`, one a line.
pub fn random(side: usize, count: usize, seed: u64) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let board = |_| {
        let mut cells: Vec<usize> = (0..side * side).collect();
        cells.shuffle(&mut random);
        let blank = cells.iter().position(|&token| token == 0).unwrap();
        let mut sorted = cells.clone();
        let mut swaps = blank / side + blank % side;
        for cell in 0..sorted.len() {
            while let token = sorted[cell]
                && token != cell
            {
                sorted.swap(cell, token);
                swaps += 1;
            }
        }
        if swaps % 2 == 1 {
            let first = if blank < 2 { 2 } else { 0 };
            cells.swap(first, first + 1);
        }
        written(&cells, side) + "\n"
    };
    (0..count).map(board).collect()
}

/// The same puzzles turned half round and relabelled, so that they go to `blank-last`.
pub fn turned(boards: &str) -> String {
    let board = |line: &str| {
        let cells: Vec<usize> = line.split([' ', '/']).map(|token| token.parse().unwrap()).collect();
        let turned: Vec<usize> =
            cells.iter().rev().map(|token| (cells.len() - token) % cells.len()).collect();
        written(&turned, cells.len().isqrt()) + "\n"
    };
    boards.lines().map(board).collect()
}

pub fn written(cells: &[usize], side: usize) -> String {
    let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    cells.chunks(side).map(row).collect::<Vec<_>>().join("/")
}

pub fn table(path: &Path) -> Vec<Row> {
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let names: Vec<String> = lines.next().unwrap().collect();
    lines.map(|fields| names.iter().cloned().zip(fields).collect()).collect()
}

/// A table in the folder that `TILEHOP_SHARED` names, or `None` after saying that it is skipped.
pub fn shared(path: &str) -> Option<Vec<Row>> {
    let folder = std::env::var_os("TILEHOP_SHARED");
    if folder.is_none() {
        println!("skipped: {path} needs TILEHOP_SHARED");
    }
    Some(table(&Path::new(&folder?).join(path)))
}
