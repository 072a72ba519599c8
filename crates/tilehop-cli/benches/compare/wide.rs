//! The suite of many kinds of puzzle, each from an empty cache within a time limit.

use crate::Settings;
use crate::boards::{self, Row};
use crate::process::Tilehop;

const TIME_LIMIT: &str = "10s";

/// What one build has made of all the puzzles.
#[derive(Default)]
struct Score {
    unproven: usize,
    /// The sum of each puzzle's gap between its bounds, over its upper one.
    gaps: f64,
    seconds: f64,
}

impl Score {
    /// Solves the puzzle of `row`, counts the result, and returns it as text.
    fn add(&mut self, tilehop: &Tilehop, row: &Row) -> String {
        let usual = ["solve", &row["start"], &row["goal"], "--time-limit", TIME_LIMIT, "--format", "length"];
        let run = tilehop.run(&Vec::from_iter(usual.into_iter().chain(row["flags"].split_whitespace())), "");
        let (lower, upper) = run.bounds(row);
        self.unproven += usize::from(lower < upper);
        self.gaps += (upper - lower) as f64 / upper as f64;
        self.seconds += run.seconds;
        format!("{:>12}{:>8.2} s", run.out.trim(), run.seconds)
    }
}

pub fn wide(settings: &Settings) {
    let rows = match &settings.file {
        Some(path) => Some(boards::table(path)),
        None => boards::shared("cases/wide.tsv"),
    };
    let builds = settings.builds();
    let mut scores = Vec::from_iter(builds.iter().map(|_| Score::default()));
    println!("Many kinds of puzzle, each from an empty cache within {TIME_LIMIT}");
    for row in rows.iter().flatten().take(settings.first.unwrap_or(usize::MAX)) {
        let solve =
            |(build, score): (_, &mut Score)| score.add(&Tilehop::with_empty_cache().of_build(build), row);
        let results: String = builds.iter().copied().zip(&mut scores).map(solve).collect();
        println!("  {:<28}{results}", row["kind"]);
    }
    for (build, Score { unproven, gaps, seconds }) in builds.iter().zip(scores) {
        println!(
            "{}: {unproven} unproven, relative gaps of {gaps:.2} in all, {seconds:.0} s",
            build.display()
        );
    }
}
