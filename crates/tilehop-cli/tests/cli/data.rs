//! Boards with known answers. The published sets are not in the repository: `TILEHOP_SHARED`
//! names the folder that holds them.

use std::io::Write;
use std::path::PathBuf;

use crate::Sandbox;

/// A path in the shared folder, or `None` after saying that its test is skipped.
pub fn shared_path(path: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("TILEHOP_SHARED");
    if folder.is_none() {
        skip(&format!("{path} needs TILEHOP_SHARED"));
    }
    Some(std::path::absolute(folder?).unwrap().join(path))
}

pub fn shared(path: &str) -> Option<String> {
    shared_path(path).map(|path| std::fs::read_to_string(path).unwrap())
}

/// Says that the calling test is skipped. In CI, where every test must run, it fails that test instead.
pub fn skip(why: &str) {
    assert!(
        std::env::var_os("CI").is_none_or(|value| value != "true"),
        "no test may be skipped in CI: {why}"
    );
    // Written directly, since the test harness would swallow `eprintln!`.
    let _ = writeln!(std::io::stderr(), "skipped: {why}");
}

/// Solves a TSV as a batch, and compares with its `optimal` column.
fn assert_optimal(table: &str) {
    let mut rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let column = rows.next().unwrap().iter().position(|&name| name == "optimal").unwrap();
    let expected: Vec<_> = rows.map(|row| row[column]).collect();
    let ran = Sandbox::new().feed(&["batch", "--format", "length", "--time-limit", "none"], table);
    assert_eq!(ran.result(), (0, &expected.join("\n")[..]));
}

#[test]
fn boards_that_other_solvers_got_wrong() {
    assert_optimal(include_str!("pitfalls.tsv"));
}

#[test]
fn korfs_hundred() {
    if let Some(table) = shared("data/korf100.tsv") {
        assert_optimal(&table);
    }
}

#[test]
fn open_boards_are_proven() {
    let Some(table) = shared("cases/open-boards.tsv") else { return };
    let ran = Sandbox::new().feed(&["batch", "--format", "json", "--time-limit", "none"], &table);
    assert_eq!((ran.code, ran.json().len()), (0, table.lines().count() - 1));
    for (line, result) in table.lines().skip(1).zip(ran.json()) {
        let [id, _, _, optimal, at_least] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let length = result["length"].as_i64().unwrap_or(-1);
        // Where the table has no length, a solution that meets its sum of distances is shortest. One row needs a detour,
        // which on a grid is two moves.
        let detour = if id == "few-32x32-100" { 2 } else { 0 };
        let expected = optimal.parse().unwrap_or_else(|_| at_least.parse::<i64>().unwrap() + detour);
        assert_eq!(length, expected, "{id}");
    }
}

/// On one thread with no time limit the search is the same on every machine. A change to it changes
/// these numbers, and so is never an accident: update them, and say why in the commit.
#[test]
fn the_node_count_signature() {
    let few_tokens =
        ["12345.../@@@@.@@@/......../........", "54321.../@@@@.@@@/......../........"].join(" -> ");
    let rows: [(&str, &[&str], [u64; 2]); 11] = [
        ("8672543.1 -> 12345678.", &[], [31, 17568]),
        ("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3 -> blank-first", &[], [57, 1001577]),
        ("13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6 -> blank-first", &[], [55, 417014]),
        ("4 3 1 2/3 4 4 3/2 1 1 1/3 0 2 2", &[], [44, 706065]),
        ("0 11 4 9/2 0 8 1/5 10 3 7/6 12 14 13", &[], [43, 442201]),
        ("2 7 3 5 9/1 12 8 14 4/17 6 23 19 10/11 21 0 13 15/22 16 18 24 20", &[], [41, 689554]),
        ("8 2 11 4/5 0 1 7/10 9 3 6", &["--metric", "multi"], [22, 137880]),
        ("8 2 11 4/5 0 1 7/10 9 3 6", &["--weights", "heavy"], [187, 51371]),
        (&few_tokens, &[], [44, 3962890]),
        ("Lbbbbb/bbb.bb/bbbbbb/b.bbbb/bbbb.b -> ??????/??????/??????/??????/?????L", &[], [24, 45076]),
        ("aaa.../aa..a./...@../.@.... -> ....../...a../..a@aa/.@..aa", &[], [25, 0]),
    ];
    let run = |&(puzzle, options, _): &(&str, &[&str], _)| {
        let usual =
            ["solve", puzzle, "--threads", "1", "--time-limit", "none", "--memory", "1G", "--format", "json"];
        let result = &Sandbox::new().run(&[&usual, options].concat()).json()[0];
        ["lower_bound", "nodes"].map(|key| result[key].as_u64().unwrap_or_else(|| panic!("{result}")))
    };
    assert_eq!(rows.each_ref().map(run), rows.map(|(.., expected)| expected));
}
