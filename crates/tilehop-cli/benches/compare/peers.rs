//! How each peer is run, and its answers read. Boards go to `blank-first`.

use std::path::Path;
use std::process::Command;

use crate::boards;
use crate::process::Run;

/// A program that prints one number.
pub fn contestant(program: &Path, input: &str) -> Run {
    Run::of(&mut Command::new(program), input).summing(|line| line.trim().parse().ok())
}

/// slidy keeps its tables under `cache`, and prints moves such as `LD2R`.
pub fn slidy(program: &Path, cache: &Path, boards: &str) -> Run {
    let times = |digits: &str| if digits.is_empty() { Some(1) } else { digits.parse().ok() };
    Run::of(Command::new(program).arg("solve").env("XDG_CACHE_HOME", cache), &boards::turned(boards))
        .summing(|moves| moves.split(['U', 'D', 'L', 'R']).skip(1).map(times).sum())
}

/// In the multi-tile metric each letter is one move. These boards go to `blank-last`.
pub fn slidy_slides(program: &Path, cache: &Path, boards: &str) -> Run {
    Run::of(Command::new(program).args(["solve", "-m", "mtm"]).env("XDG_CACHE_HOME", cache), boards)
        .summing(|moves| Some(moves.matches(char::is_alphabetic).count() as i64))
}

/// The first 3x4 board makes slidy count every position, and save their distances.
pub fn slidy_census(program: &Path) -> Run {
    let cache = tempfile::tempdir().unwrap();
    let mut command = Command::new(program);
    let run =
        Run::of(command.arg("solve").env("XDG_CACHE_HOME", cache.path()), "1 2 3 4/5 6 7 8/9 10 0 11\n");
    let total = run.err.lines().rev().find_map(|line| line.split_once(" total ")).expect("slidy's counts").1;
    Run { moves: total.parse().unwrap(), ..run }
}

/// Runs 24puzzle on one thread, with its seven-partition catalogue, the automaton `pruner.fsm` of the checkout, and
/// any other `flags`. It builds any table that `cache` lacks.
pub fn clausecker(checkout: &Path, cache: &Path, flags: &[&str], boards: &str) -> Run {
    let file = cache.join("boards.txt");
    std::fs::create_dir_all(cache)
        .and_then(|()| std::fs::write(&file, boards.replace([' ', '/'], ",")))
        .unwrap();
    let mut command = Command::new(checkout.join("cmd/parsearch"));
    command.args(["-j", "1"]).args(flags);
    command.arg("-m").arg(checkout.join("pruner.fsm"));
    command.arg("-d").arg(cache);
    command.arg(checkout.join("catalogues/small-compound.cat")).arg(file);
    Run::of(&mut command, "").summing(|line| line.split_whitespace().nth(1)?.parse().ok())
}
