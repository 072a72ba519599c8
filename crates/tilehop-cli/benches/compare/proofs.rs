//! The suites of proofs on Korf and Felner's 5x5 boards.

use std::time::{Duration, Instant};

use crate::boards::{self, Row};
use crate::comparison::Comparison;
use crate::exact::{each_alone, on_threads};
use crate::{Settings, peers};

const BOARDS: &str = "data/korf-felner-24.tsv";
/// The largest tables, with room to spare.
const MEMORY: [&str; 2] = ["--memory", "12G"];
/// The suite `fifty` has this long for its proofs, and then this long for the estimate of each board that is left.
const PROVING_TIME: Duration = Duration::from_secs(30 * 60);
const ESTIMATING_TIME: Duration = Duration::from_secs(10);

pub fn korf_felner(ids: &[&str]) -> Option<Vec<Row>> {
    Some(boards::shared(BOARDS)?.into_iter().filter(|row| ids.contains(&&row["id"][..])).collect())
}

pub fn five(settings: &Settings) {
    let Some(rows) = korf_felner(&["38", "40", "25", "44", "37"]) else { return };
    let boards: String = rows.iter().map(|row| row["start"].clone() + "\n").collect();
    let tilehop = settings.with_tables("5x5", "8G");
    let cache = settings.tables.join("clausecker");
    if let Some(path) = settings.clausecker.as_ref() {
        drop(peers::clausecker(path, &cache, &[], ""));
    }
    let comparison = Comparison::new("Korf-Felner 38, 40, 25, 44 and 37, tables built")
        .with("tilehop, one thread", || on_threads(&tilehop, "1", &boards))
        .with("tilehop, two threads", || on_threads(&tilehop, "2", &boards))
        .peer("24puzzle", &settings.clausecker, |path| peers::clausecker(path, &cache, &[], &boards))
        .peer("24puzzle -t", &settings.clausecker, |path| peers::clausecker(path, &cache, &["-t"], &boards));
    assert_eq!(
        comparison.run(settings.rounds),
        rows.iter().map(|row| row["optimal"].parse::<i64>().unwrap()).sum::<i64>()
    );
}

pub fn ten(settings: &Settings) {
    one_by_one(settings, &["1", "4", "5", "13", "16", "22", "29", "30", "31", "36"]);
}

/// Each takes minutes, so each is reported alone.
pub fn seven(settings: &Settings) {
    for id in ["9", "10", "11", "14", "18", "33", "50"] {
        one_by_one(settings, &[id]);
    }
}

fn one_by_one(settings: &Settings, ids: &[&str]) {
    let Some(rows) = korf_felner(ids) else { return };
    let tilehop = settings.with_tables("5x5", "8G");
    Comparison::new(&format!("Korf-Felner {}, tables built, one process each", ids.join(", ")))
        .with("tilehop", || each_alone(&tilehop, &rows, &MEMORY))
        .peer("the baseline", &settings.baseline, |path| {
            each_alone(&settings.baseline_with_tables(path, "5x5"), &rows, &MEMORY)
        })
        .run(settings.rounds);
}

pub fn fifty(settings: &Settings) {
    let Some(mut rows) = boards::shared(BOARDS) else { return };
    rows.sort_by_key(|row| row["nodes"].parse::<u64>().unwrap());
    let tilehop = settings.with_tables("5x5", "8G");
    let started = Instant::now();
    let mut proven = 0;
    println!("Korf and Felner's boards, in the order of their node counts, one process each");
    for row in &rows {
        let limit =
            format!("{}ms", PROVING_TIME.saturating_sub(started.elapsed()).max(ESTIMATING_TIME).as_millis());
        let args = ["solve", &row["start"], &row["goal"], "--format", "json", "--time-limit", &limit];
        let mut run = tilehop.run(&[&args[..], &MEMORY].concat(), "");
        let answer = run.json().next().expect("an answer");
        let [lower, upper, nodes] =
            ["lower_bound", "length", "nodes"].map(|key| answer[key].as_u64().expect(key));
        assert!((lower..=upper).contains(&row["optimal"].parse().unwrap()), "{answer}");
        run.nodes = nodes;
        proven += usize::from(lower == upper && started.elapsed() <= PROVING_TIME);
        let estimate = answer["proof_seconds"].as_f64().map(|seconds| format!(", about {seconds:.0} s more"));
        println!("  {:<28}{run}  {lower}..{upper}{}", row["id"], estimate.unwrap_or_default());
    }
    println!("  {proven} of {} proven in time", rows.len());
}
