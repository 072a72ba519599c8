//! The suite of open boards, each from an empty cache.

use std::io::Write;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Settings;
use crate::boards::{self, Row};
use crate::process::Tilehop;

pub fn open(settings: &Settings) {
    println!("Open boards, each from nothing");
    let random = &mut ChaCha8Rng::seed_from_u64(settings.seed);
    for mut row in boards::shared("cases/open-boards.tsv").unwrap_or_default() {
        row.retain(|_, value| !value.is_empty());
        solve(
            settings,
            &row["id"],
            &format!("{} -> {}", row["start"], row["goal"]),
            &["--time-limit", "5s"],
            &row,
        );
    }
    loads(settings, random);
    weighted_load(settings);
    scenarios(settings);
    tree(settings, random);
    queries(random);
}

/// Prints the result of each build, and returns the bounds of this one.
fn solve(settings: &Settings, name: &str, input: &str, options: &[&str], row: &Row) -> (i64, i64) {
    let mut bounds = Vec::new();
    for (build, name) in settings.builds().into_iter().zip([name, "  the baseline"]) {
        let args = [&["solve", "--format", "length"], options].concat();
        let run = Tilehop::with_empty_cache().of_build(build).run(&args, input);
        println!("  {name:<28}{run}  {}", run.out.trim());
        bounds.push(run.bounds(row));
    }
    bounds[0]
}

/// A load goes from corner to corner of 32x32. The first blank is on its target, and the others are at random.
fn loads(settings: &Settings, random: &mut ChaCha8Rng) {
    let mut others: Vec<usize> = (1..1023).collect();
    let mut with_one = None;
    others.shuffle(random);
    for blanks in [1, 2, 10, 200] {
        let start: String =
            (1..1023).map(|cell| if others[..blanks - 1].contains(&cell) { '.' } else { 'b' }).collect();
        let name = format!("32x32 load, {blanks} blank");
        let input = format!("L{start}. -> {}L", "?".repeat(1023));
        let (_, length) = solve(settings, &name, &input, &["--time-limit", "1s"], &Row::new());
        assert!(length <= *with_one.get_or_insert(length));
    }
}

fn weighted_load(settings: &Settings) {
    let input = format!("L{}. -> {}L", "b".repeat(40 * 40 - 2), "?".repeat(40 * 40 - 1));
    solve(
        settings,
        "40x40 load of weight 2",
        &input,
        &["--weights", "L=2", "--time-limit", "1s"],
        &Row::new(),
    );
}

fn scenarios(settings: &Settings) {
    let Ok(folder) = std::env::var("TILEHOP_SHARED") else { return };
    let [map, scenario] =
        [".map", "-random-1.scen"].map(|end| format!("{folder}/data/movingai/random-32-32-10{end}"));
    for agents in ["100", "200", "400"] {
        let options = ["--map", &map, "--scenario", &scenario, "--agents", agents, "--time-limit", "5s"];
        solve(settings, &format!("MovingAI, {agents} agents"), "", &options, &Row::new());
    }
}

/// Four blanks are the fewest with which any order can be reached on a binary tree.
fn tree(settings: &Settings, random: &mut ChaCha8Rng) {
    let cells = 16_383;
    let mut graph = tempfile::NamedTempFile::new().unwrap();
    graph
        .write_all(
            (1..cells).map(|cell| format!("{} {cell}\n", (cell - 1) / 2)).collect::<String>().as_bytes(),
        )
        .unwrap();
    let mut tokens: Vec<String> = (0..cells).map(|cell: usize| cell.saturating_sub(3).to_string()).collect();
    tokens.shuffle(random);
    let options = ["--graph", graph.path().to_str().unwrap(), "--time-limit", "1s"];
    solve(settings, "a tree of 16,383 cells", &tokens.join(" "), &options, &Row::new());
}

/// The largest input of `luogu-p1979`, with more and more of the cells fixed.
fn queries(random: &mut ChaCha8Rng) {
    for share in [0.0, 0.1, 0.25] {
        let free: Vec<usize> = (0..900).filter(|_| !random.random_bool(share)).collect();
        let mut input = (0..900).fold("30 30 500\n".to_owned(), |input, cell| {
            input + if free.contains(&cell) { "1 " } else { "0 " }
        });
        for _ in 0..500 {
            input.extend(free.sample(random, 3).map(|cell| format!("{} {}\n", cell / 30 + 1, cell % 30 + 1)));
        }
        let run = Tilehop::with_empty_cache().run(&["judge", "luogu-p1979"], &input);
        assert_eq!(run.out.lines().count(), 500);
        println!("  {:<28}{run}", format!("luogu-p1979, {:.0}% fixed", 100.0 * share));
    }
}
