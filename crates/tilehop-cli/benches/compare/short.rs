//! The suite of answers within a time limit: how short they are, and how punctual.

use crate::Settings;
use crate::boards::{self, Row};
use crate::process::Tilehop;

/// The random boards of each size.
const RANDOM_BOARDS: usize = 5;
/// Those that get only a moment.
const BRIEF_BOARDS: usize = 50;

pub fn short(settings: &Settings) {
    let tilehop = Tilehop::with_cache(settings.tables.join("unasked"));
    // These leave in the cache whatever tables the default limit would.
    tilehop
        .run(&["batch", "--goal", "blank-first", "--format", "length"], &boards::random(5, 2, settings.seed));
    let published = [
        ("korf-felner-24", "optimal", 1),
        ("korf-felner-24", "optimal", 10),
        ("deepcubea-35", "deepcubea_length", 10),
        ("deepcubea-48", "deepcubea_length", 10),
    ];
    for (name, column, seconds) in published {
        if let Some(mut rows) = boards::shared(&format!("data/{name}.tsv")) {
            rows.truncate(settings.first.unwrap_or(usize::MAX));
            let theirs =
                rows.iter().map(|row| row[column].parse::<f64>().unwrap()).sum::<f64>() / rows.len() as f64;
            let ours = mean_length(&tilehop, name, &rows, seconds);
            println!("  {:+.2}% on {column}, {theirs:.2}", 100.0 * (ours / theirs - 1.0));
        }
    }
    for (side, seconds) in [(10, 10), (20, 10), (100, 2), (100, 30)] {
        let starts =
            boards::random(side, RANDOM_BOARDS.min(settings.first.unwrap_or(usize::MAX)), settings.seed);
        let row =
            |start: &str| Row::from([("start".into(), start.into()), ("goal".into(), "blank-first".into())]);
        mean_length(
            &tilehop,
            &format!("random {side}x{side}"),
            &starts.lines().map(row).collect::<Vec<_>>(),
            seconds,
        );
    }
}

pub fn brief(settings: &Settings) {
    let starts = boards::random(5, BRIEF_BOARDS, settings.seed);
    let turned = boards::written(&Vec::from_iter((0..25).rev()), 5);
    let length = |build, start: &str, limit: &str| {
        let arguments = ["solve", "--goal", "blank-first", "--time-limit", limit, "--format", "length"];
        Tilehop::with_empty_cache().of_build(build).run(&arguments, start).bounds(&Row::new()).1
    };
    let builds = settings.builds();
    let best_known = Vec::from_iter(starts.lines().map(|start| length(builds[0], start, "1s")));
    for build in builds {
        let excess =
            |(start, &best): (&str, &i64)| 100.0 * (length(build, start, "50ms") as f64 / best as f64 - 1.0);
        let excesses = Vec::from_iter(starts.lines().zip(&best_known).map(excess));
        let mean = excesses.iter().sum::<f64>() / excesses.len() as f64;
        let worst = excesses.into_iter().fold(0.0, f64::max);
        println!("{}, from an empty cache", build.display());
        println!(
            "  {BRIEF_BOARDS} random 5x5 boards in 50 ms: {mean:.1}% longer than in 1 s, and at most {worst:.1}%"
        );
        println!("  the turned 5x5 board in 1 s: {} moves", length(build, &turned, "1s"));
    }
}

/// Solves each row in a process of its own, which replays its solution. The bounds must hold `optimal`.
fn mean_length(tilehop: &Tilehop, name: &str, rows: &[Row], seconds: u32) -> f64 {
    let mut sums = (0, 0);
    let mut proven = 0;
    let mut slowest = 0.0;
    let mut peak_bytes = 0;
    for row in rows {
        let limit = format!("{seconds}s");
        let run = tilehop.run(
            &["solve", "--goal", &row["goal"], "--time-limit", &limit, "--format", "length"],
            &row["start"],
        );
        let (lower, upper) = run.bounds(row);
        assert!(upper < i64::MAX, "no solution for {}", row["start"]);
        sums = (sums.0 + lower, sums.1 + upper);
        proven += usize::from(lower == upper);
        slowest = run.seconds.max(slowest);
        peak_bytes = run.peak_bytes.max(peak_bytes);
    }
    let [lower, upper] = [sums.0, sums.1].map(|sum| sum as f64 / rows.len() as f64);
    println!("{name}, {} boards, {seconds} s each", rows.len());
    println!(
        "  {upper:.2} moves, at least {lower:.2}; {proven} proven; at most {slowest:.3} s and {} MB",
        peak_bytes / 1_000_000
    );
    upper
}
