//! The suite of textbook IDA*, beside the counts that Korf published.

use crate::comparison::Comparison;
use crate::exact::each_alone;
use crate::process::Tilehop;
use crate::{Settings, boards};

const EASIEST: usize = 10;
/// The counts differ from Korf's only by the order of the last iteration's moves.
const MAX_COUNT_RATIO: f64 = 2.0;

pub fn textbook(settings: &Settings) {
    let Some(mut rows) = boards::shared("data/korf100.tsv") else { return };
    let published = |row: &boards::Row| row["nodes"].parse::<u64>().unwrap();
    rows.sort_by_key(published);
    rows.truncate(EASIEST);
    let tilehop = Tilehop::with_empty_cache();
    let theirs = rows.iter().map(published).sum::<u64>();
    let solve = |heuristic| each_alone(&tilehop, &rows, &["--method", "idastar", "--heuristic", heuristic]);
    let ratio = solve("manhattan").nodes as f64 / theirs as f64;
    assert!((1.0 / MAX_COUNT_RATIO..MAX_COUNT_RATIO).contains(&ratio));
    Comparison::new(&format!(
        "IDA* on Korf's ten easiest boards; with Manhattan distance, {ratio:.3}x his {theirs} nodes"
    ))
    .with("manhattan", || solve("manhattan"))
    .with("linear-conflict", || solve("linear-conflict"))
    .run(settings.rounds);
}
