//! The suite of many kinds of puzzle, each from an empty cache within a time limit.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::Settings;
use crate::boards::{self, Row};
use crate::process::Tilehop;

const TIME_LIMIT: &str = "10s";
const WALL: &str = "@";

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

/// The puzzle of `row` with a random start that can be solved. Its walls stay where they are.
fn reshuffled(row: &Row, random: &mut ChaCha8Rng) -> Row {
    let lines = Vec::from_iter(row["start"].split('/').map(|line| Vec::from_iter(line.split_whitespace())));
    let mut loose = Vec::from_iter(lines.iter().flatten().copied().filter(|&cell| cell != WALL));
    loop {
        loose.shuffle(random);
        let mut drawn = loose.iter().copied();
        let mut redrawn = |&cell| if cell == WALL { WALL } else { drawn.next().unwrap() };
        let start =
            Vec::from_iter(lines.iter().map(|line| Vec::from_iter(line.iter().map(&mut redrawn)).join(" ")))
                .join("/");
        let usual = ["check", &start, &row["goal"], "--format", "json"];
        let arguments = Vec::from_iter(usual.into_iter().chain(row["flags"].split_whitespace()));
        if Tilehop::with_empty_cache()
            .run(&arguments, "")
            .json()
            .all(|verdict| verdict["status"] == "solvable")
        {
            return row.clone().into_iter().chain([("start".into(), start)]).collect();
        }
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
    let mut random = ChaCha8Rng::seed_from_u64(settings.seed);
    for row in rows.into_iter().flatten().take(settings.first.unwrap_or(usize::MAX)) {
        let row = &if settings.reshuffle { reshuffled(&row, &mut random) } else { row };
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
