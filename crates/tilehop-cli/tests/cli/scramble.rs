//! `tilehop scramble`.

use std::path::Path;

use crate::{Ran, Sandbox, tilehop};

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

/// The positions in the table were printed by the first release, and must never change. Its rows cover
/// each way of drawing a position, and each rule of solvability. The Python tests read the table too.
#[test]
fn a_seed_always_gives_the_same_positions() {
    let sandbox = Sandbox::new();
    for line in include_str!("scrambles.tsv").lines() {
        let (args, expected) = line.split_once('\t').unwrap();
        for options in ["--threads 1 --memory 200M", "--threads 3"] {
            let line = format!("scramble --seed 2026 --count 2 --time-limit none {args} {options}");
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli");
            let ran = Ran::of(sandbox.command(&words(&line)).current_dir(folder).spawn().unwrap());
            assert_eq!(ran.result(), (0, &expected.replace('\t', "\n")[..]), "{args}");
        }
    }
}

#[test]
fn scrambles_pipe_into_batch_at_their_distance() {
    for (board, distance) in [
        ("--size 3x3", "31"),
        ("--size 4x4 --goal spiral", "35"),
        ("--size 9x9", "120"),
        ("--board ring --reach 2 --size 11", "25"),
        ("--goal aab./x@cc/dde.", "12"),
    ] {
        let sandbox = Sandbox::new();
        let scrambles = sandbox.run(&words(&format!(
            "scramble {board} --distance {distance} --count 4 --seed 1 --time-limit none"
        )));
        let solved =
            sandbox.feed(&words(&format!("batch {board} --format length --time-limit none")), scrambles.out);
        assert_eq!(words(&solved.out), [distance; 4], "{board}");
    }
}

#[test]
fn any_board_gets_solvable_scrambles() {
    for board in [
        "--size 30x40",
        "--board knight --size 3x3",
        "--board ring --size 50",
        "--board line --size 40 --reach 2",
    ] {
        let scrambles = tilehop(&words(&format!("scramble {board} --count 5 --seed 1")));
        assert_eq!((scrambles.out.lines().count(), &scrambles.err[..]), (5, ""));
        for start in scrambles.out.lines() {
            assert_eq!(tilehop(&[&["check", start], &words(board)[..]].concat()).code, 0);
        }
    }
}

#[test]
fn an_impossible_distance_is_refused_with_the_maximum() {
    for (args, maximum) in [
        ("--size 3x3 --distance 32", "maximum is 31"),
        ("--size 2x5 --distance 18446744073709551615", "maximum is 55"),
        ("--size 3x4 --distance 54", "maximum is 53"),
        ("--size 4x4 --distance 81", "maximum is 80"),
        ("--size 5x5 --distance 300", "at most 205"),
        ("1@./@@@/.@2 --distance 1", "maximum is 0"),
    ] {
        let ran = tilehop(&words(&format!("scramble --time-limit none {args}")));
        assert!(ran.result() == (2, "") && ran.err.contains(maximum), "{args}: {}", ran.err);
    }
}

#[test]
fn a_limit_and_a_non_uniform_draw_are_noted() {
    let stopped = tilehop(&words("scramble --size 4x4 --distance 79 --time-limit 0s"));
    assert!(stopped.result() == (3, "") && stopped.err.contains("0 of 1 made"));
    assert!(tilehop(&words("scramble --size 4x4 --distance 30")).err.contains("some are likelier"));
    let unseeded = tilehop(&words("scramble --size 5x5 --format json")).json().remove(0);
    let again = tilehop(&words(&format!("scramble --size 5x5 --seed {}", unseeded["seed"])));
    assert_eq!(unseeded["position"], again.result().1);
}

#[test]
fn a_range_has_each_distance_in_turn() {
    let sandbox = Sandbox::new();
    let run = |args: &str| sandbox.run(&words(&format!("scramble --size 3x3 --seed 4 --count 12 {args}")));
    let rows = run("--distance 5..10 --format json").json();
    let solved = sandbox.feed(&words("batch --format length"), run("--distance 5..10").out).out;
    assert_eq!(rows.iter().map(|row| row["distance"].to_string()).collect::<Vec<_>>(), words(&solved));
    for round in words(&solved).chunks_mut(6) {
        round.sort_unstable();
        assert_eq!(round, ["10", "5", "6", "7", "8", "9"]);
    }
    assert_eq!(run("--distance 7..7").out, run("--distance 7").out);
    for (distance, cause) in
        [("9..5", "smaller distance first"), ("5..32", "maximum is 31"), ("5..", "such as 5..10")]
    {
        let ran = run(&format!("--distance {distance}"));
        assert!(ran.result() == (2, "") && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn unique_positions_are_all_found_or_their_number_is_given() {
    for (args, supply) in [
        ("--size 2x3", 360),
        ("--size 3x3 --distance 31", 2),
        ("--size 3x3 --distance 0..4", 31),
        ("--size 2x5 --distance 55", 2),
    ] {
        let run = |count: usize| {
            tilehop(&words(&format!("scramble {args} --unique --seed 1 --time-limit none --count {count}")))
        };
        let all = run(supply);
        let more = run(supply + 1);
        assert_eq!(all.out.lines().collect::<std::collections::HashSet<_>>().len(), supply, "{args}");
        assert!(all.out.starts_with(&run(supply / 2).out));
        assert!(more.result() == (2, "") && more.err.contains(&format!("only {supply}\n")), "{}", more.err);
    }
}
