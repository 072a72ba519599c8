//! The suites of many kinds of puzzle, each from an empty cache within a time limit.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::Settings;
use crate::boards::{self, Row};
use crate::process::{Run, Tilehop};

const TIME_LIMIT: &str = "10s";
/// A forecast is judged on a puzzle that is proven within this limit, after these shares of the time that the proof takes.
const PROOF_LIMIT: &str = "15s";
const SHARES_BEFORE_FORECAST: [f64; 2] = [0.25, 0.5];
/// A quicker proof is over before anyone would read a forecast.
const MIN_FORECAST_SECONDS: f64 = 0.5;
/// A forecast counts as right within this factor.
const FORECAST_TOLERANCE: f64 = 3.0;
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
        let run = solve(tilehop, row, TIME_LIMIT, "length");
        let (lower, upper) = run.bounds(row);
        self.unproven += usize::from(lower < upper);
        self.gaps += (upper - lower) as f64 / upper as f64;
        self.seconds += run.seconds;
        format!("{:>12}{:>8.2} s", run.out.trim(), run.seconds)
    }
}

fn solve(tilehop: &Tilehop, row: &Row, limit: &str, format: &str) -> Run {
    let usual = ["solve", &row["start"], &row["goal"], "--time-limit", limit, "--format", format];
    tilehop.run(&Vec::from_iter(usual.into_iter().chain(row["flags"].split_whitespace())), "")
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

fn puzzles(settings: &Settings) -> impl Iterator<Item = Row> {
    let rows = match &settings.file {
        Some(path) => Some(boards::table(path)),
        None => boards::shared("cases/wide.tsv"),
    };
    let mut random = ChaCha8Rng::seed_from_u64(settings.seed);
    let chosen = rows.into_iter().flatten().take(settings.first.unwrap_or(usize::MAX));
    chosen.map(move |row| if settings.reshuffle { reshuffled(&row, &mut random) } else { row })
}

pub fn wide(settings: &Settings) {
    let builds = settings.builds();
    let mut scores = Vec::from_iter(builds.iter().map(|_| Score::default()));
    println!("Many kinds of puzzle, each from an empty cache within {TIME_LIMIT}");
    for row in puzzles(settings) {
        let solve =
            |(build, score): (_, &mut Score)| score.add(&Tilehop::with_empty_cache().of_build(build), &row);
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

pub fn forecasts(settings: &Settings) {
    println!(
        "`proof_seconds` over the time that the proof still takes, after {SHARES_BEFORE_FORECAST:?} of its time"
    );
    let mut ratios = Vec::new();
    for row in puzzles(settings) {
        let report =
            |limit: &str| solve(&Tilehop::with_empty_cache(), &row, limit, "json").json().next().unwrap();
        let whole = report(PROOF_LIMIT);
        let seconds = whole["seconds"].as_f64().unwrap();
        if whole["status"] != "optimal" || seconds < MIN_FORECAST_SECONDS {
            continue;
        }
        let ratio = |share: f64| {
            let forecast = report(&format!("{:.3}s", share * seconds))["proof_seconds"].as_f64()?;
            Some(forecast / ((1.0 - share) * seconds))
        };
        let own = SHARES_BEFORE_FORECAST.map(ratio);
        let shown = own.map(|ratio| ratio.map_or(format!("{:>10}", "-"), |ratio| format!("{ratio:>10.2}")));
        println!("  {:<28}{seconds:>6.1} s{}", row["kind"], shown.concat());
        ratios.extend(own);
    }
    let is_right = |ratio: &&f64| (FORECAST_TOLERANCE.recip()..=FORECAST_TOLERANCE).contains(*ratio);
    let given = ratios.iter().flatten().count();
    let right = ratios.iter().flatten().filter(is_right).count();
    println!("{given} of {} are given, and {right} of those are within {FORECAST_TOLERANCE}x", ratios.len());
}
