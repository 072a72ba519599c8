//! The suites of the multi-tile metric and of weights.

use crate::boards::{self, Row};
use crate::comparison::Comparison;
use crate::process::{Run, Tilehop};
use crate::{Settings, peers};

const MULTI: [&str; 2] = ["--metric", "multi"];
/// The largest census that is quick has this many cells.
const MAX_CENSUS_CELLS: usize = 12;
const SHORT_BOARDS: usize = 20;
/// The least common multiple of 1 to 15, which makes each inverse weight a whole number.
const INVERSE_SCALE: u64 = 360_360;

/// Solves `rows` as a batch, and compares each proven cost with the published one in `column`. A lower one is reported.
fn batch(tilehop: &Tilehop, rows: &[Row], column: &str, options: &[&str]) -> Run {
    let line =
        |row: &Row| format!("{} -> {}\n", row["start"], row.get("goal").map_or("blank-last", String::as_str));
    let args = [&["batch", "--time-limit", "none", "--format", "json"], options].concat();
    let mut run = tilehop.run(&args, &rows.iter().map(line).collect::<String>());
    let results: Vec<_> = run.json().collect();
    assert_eq!(results.len(), rows.len());
    for (result, row) in results.iter().zip(rows) {
        let cost = result["cost"].as_i64().unwrap();
        let published = row[column].parse().unwrap();
        assert!(result["status"] == "optimal" && cost <= published, "{}", row["start"]);
        if cost < published {
            println!("{} costs {cost}, not the published {published}", row["start"]);
        }
        run.moves += cost;
        run.nodes += result["nodes"].as_u64().unwrap();
    }
    run
}

pub fn slides(settings: &Settings) {
    let Some(rows) = boards::shared("cases/multi-tile.tsv") else { return };
    let starts: String = rows.iter().map(|row| format!("{}\n", row["start"])).collect();
    let on = |tilehop: &Tilehop, threads| {
        batch(tilehop, &rows, "optimal", &[&MULTI[..], &["--threads", threads]].concat())
    };
    let warm = Tilehop::with_cache(settings.tables.join("slides"));
    let peers_cache = settings.tables.join("slidy");
    Comparison::new("60 random 4x4 boards in the multi-tile metric, from an empty cache")
        .with("tilehop, two threads", || on(&Tilehop::with_empty_cache(), "2"))
        .peer("baseline", &settings.baseline, |build| on(&Tilehop::with_empty_cache().of_build(build), "2"))
        .peer("slidy", &settings.slidy, |slidy| {
            let _ = std::fs::remove_dir_all(&peers_cache);
            peers::slidy_slides(slidy, &peers_cache, &starts)
        })
        .run(settings.rounds);
    println!(
        "tables are ready:  {}",
        warm.run(&[&["tables", "build", "--size", "4x4"], &MULTI[..]].concat(), "")
    );
    Comparison::new("The same, tables built")
        .with("tilehop, one thread", || on(&warm, "1"))
        .peer("baseline", &settings.baseline, |build| {
            on(&settings.baseline_with_tables(build, "slides"), "1")
        })
        .peer("slidy", &settings.slidy, |slidy| peers::slidy_slides(slidy, &peers_cache, &starts))
        .run(settings.rounds);

    println!("Published boards, each alone, tables built");
    for row in
        boards::shared("data/mtm-boards.tsv").into_iter().flatten().take(settings.first.unwrap_or(usize::MAX))
    {
        let run = batch(&warm, std::slice::from_ref(&row), "optimal_mtm", &MULTI);
        println!("  {:<28}{run}  {} slides", row["id"], run.moves);
    }
    censuses(&warm);
    short(settings);
}

fn censuses(tilehop: &Tilehop) {
    println!("Censuses");
    let cells =
        |row: &Row| row["board"].split('x').map(|side| side.parse::<usize>().unwrap()).product::<usize>();
    for row in
        boards::shared("data/mtm-census.tsv").iter().flatten().filter(|row| cells(row) <= MAX_CENSUS_CELLS)
    {
        let run = tilehop
            .run(&[&["census", "--size", &row["board"], "--format", "length"], &MULTI[..]].concat(), "");
        assert!(run.out.lines().eq(row["counts"].split(',')), "{}", row["board"]);
        println!("  {:<28}{run}", row["board"]);
    }
}

fn short(settings: &Settings) {
    let tilehop = Tilehop::with_empty_cache();
    let mut sums = [0; 2];
    for start in boards::turned(&boards::random(5, SHORT_BOARDS, settings.seed)).lines() {
        for (metric, sum) in ["multi", "single"].into_iter().zip(&mut sums) {
            let solved = tilehop
                .run(&["solve", start, "--metric", metric, "--time-limit", "1s", "--format", "json"], "");
            let check = [&["check", start, "--moves-file", "-", "--format", "json"], &MULTI[..]].concat();
            let check = tilehop.run(&check, &solved.out).json().next().unwrap();
            assert_eq!(check["status"], "reached");
            *sum += check["cost"].as_u64().unwrap();
        }
    }
    let [multi, single] = sums.map(|sum| sum as f64 / SHORT_BOARDS as f64);
    let saving = 100.0 * (1.0 - multi / single);
    println!(
        "Random 5x5 boards in 1 s\n  {multi:.1} slides, {saving:.1}% fewer than the {single:.1} of the single-tile solutions"
    );
}

pub fn weights(settings: &Settings) {
    let inverse = Vec::from_iter((1..16).map(|token| format!("{token}={}", INVERSE_SCALE / token))).join(",");
    for (file, column, weights) in [
        ("data/heavy-15.tsv", "optimal_cost", "heavy"),
        ("data/inverse-15.tsv", "cost_times_360360", &inverse),
    ] {
        let Some(rows) = boards::shared(file) else { return };
        let solve = |tilehop: Tilehop| batch(&tilehop, &rows, column, &["--weights", weights]);
        Comparison::new(&format!("The {} boards of {file}, from an empty cache", rows.len()))
            .with("tilehop", || solve(Tilehop::with_empty_cache()))
            .peer("baseline", &settings.baseline, |build| solve(Tilehop::with_empty_cache().of_build(build)))
            .run(settings.rounds);
    }
    let tilehop = Tilehop::with_empty_cache();
    let rows = boards::shared("data/korf100.tsv").unwrap_or_default();
    let solve = |row: &Row| {
        let options = ["--weights", "heavy", "--time-limit", "10s", "--format", "length"];
        tilehop.run(&[&["solve", &row["start"], &row["goal"]], &options[..]].concat(), "")
    };
    let runs: Vec<Run> = rows.iter().take(settings.first.unwrap_or(usize::MAX)).map(solve).collect();
    let proven = runs.iter().filter(|run| !run.out.contains("..")).count();
    let seconds = || runs.iter().map(|run| run.seconds);
    println!(
        "Korf's boards with heavy tiles, each alone within 10 s, with one cache that begins empty\n  \
         {proven} of {} proven, in {:.1} s in all and {:.1} s at most",
        runs.len(),
        seconds().sum::<f64>(),
        seconds().fold(0.0, f64::max)
    );
}
