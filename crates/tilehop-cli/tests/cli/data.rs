//! Boards with known answers. The published sets are not in the repository: `TILEHOP_SHARED`
//! names the folder that holds them.

use std::io::Write;

use crate::Sandbox;

/// A file of the shared folder, or `None` after saying that its test is skipped.
pub fn shared(path: &str) -> Option<String> {
    let Some(folder) = std::env::var_os("TILEHOP_SHARED") else {
        // Written directly, since the test harness would swallow `eprintln!`.
        let _ = writeln!(std::io::stderr(), "skipped: {path} needs TILEHOP_SHARED");
        return None;
    };
    Some(std::fs::read_to_string(std::path::Path::new(&folder).join(path)).unwrap())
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
    shared("data/korf100.tsv").inspect(|table| assert_optimal(table));
}
