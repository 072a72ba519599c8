use serde_json::json;

use crate::{HARD, Sandbox, tilehop};

#[test]
fn the_contest_problems() {
    let length = |args: &[&str]| tilehop(&[&["solve", "--format", "length"], args].concat());
    for method in ["auto", "bfs"] {
        assert_eq!(length(&["12345678.", "123.46758", "--method", method]).result(), (0, "3"));
        assert_eq!(length(&["13524678.", "46758123.", "--method", method]).result(), (0, "22"));
        assert_eq!(length(&["12345678.", "21345678.", "--method", method]).result(), (1, "-1"));
    }
    let grasshoppers = tilehop(&["solve", "012345678", "087654321", "--board", "ring", "--reach", "2"]);
    assert!(grasshoppers.out.contains("20 moves, proven shortest"));
    assert_eq!(grasshoppers.out.matches(" from cell ").count(), 20);
}

#[test]
fn text_shows_the_board_the_verdict_and_the_moves() {
    let expected = "\
3x3 grid

start    goal
1 2 3    1 2 3
4 5 6    . 4 6
7 8 .    7 5 8

3 moves, proven shortest

Tokens to push: 8 5 4
Letters (the way each tile slides): RDR
";
    let ran = tilehop(&["solve", "12345678.", "123.46758"]);
    assert_eq!((&ran.out[..], &ran.err[..]), (expected, ""));
    assert!(
        tilehop(&["solve", "12345678.", "123.46758", "--letters", "blank"])
            .out
            .ends_with("blank goes): LUL\n")
    );
}

#[test]
fn json_has_the_promised_keys() {
    let solve = |args: &[&str]| {
        let ran = tilehop(&[&["solve", "--format", "json"], args].concat());
        let row = ran.json().remove(0);
        assert!(row["nodes"].is_u64() && row["seconds"].is_number());
        assert_eq!(row["reason"].is_string(), ran.code != 0);
        (ran.code, json!([row["status"], row["length"], row["lower_bound"], row["moves"]]))
    };
    assert_eq!(solve(&["12345678.", "123.46758"]), (0, json!(["optimal", 3, 3, [[7, 8], [4, 7], [3, 4]]])));
    assert_eq!(solve(&["12345678."]), (0, json!(["optimal", 0, 0, []])));
    assert_eq!(solve(&["21345678."]), (1, json!(["unsolvable", null, null, null])));
    assert_eq!(solve(&["12345"]), (2, json!(["invalid", null, null, null])));
    let (code, row) = solve(&[HARD, "--time-limit", "1ms"]);
    assert_eq!((code, &row[0]), (3, &json!("bounded")));
}

#[test]
fn a_puzzle_comes_from_arguments_a_file_or_standard_input() {
    let text = "13524678.\n46758123.\n";
    let sandbox = Sandbox::new().with_file("puzzle.txt", text).with_file("triangle.txt", "a b\nb c\nc a\n");
    assert_eq!(sandbox.run(&["solve", "--file", "puzzle.txt", "--format", "length"]).result(), (0, "22"));
    assert_eq!(sandbox.feed(&["solve", "--format", "length"], text).result(), (0, "22"));
    assert_eq!(sandbox.run(&["solve", "-1,1/3,2", "--format", "length"]).result(), (0, "2"));
    assert_eq!(
        sandbox.run(&["solve", "21.", "--graph", "triangle.txt", "--format", "length"]).result(),
        (0, "3")
    );
}

#[test]
fn bad_input_exits_2_and_says_why() {
    let cases: [(&[&str], &str); 6] = [
        (&["solve", "1 2 3/4 5/6 7 0"], "  1 2 3/4 5/6 7 0\n        ^^^\n"),
        (&["solve", "--file", "missing.txt"], "cannot read missing.txt"),
        (&["solve", "123.", "--time-limt", "1s"], "--time-limit"),
        (&["solve", "123.", "--memory", "lots"], "512M"),
        (&["solve", "123.", "12.3", "--goal", "spiral"], "--goal"),
        (&["solve", "1 2/\u{1b}[2J 0"], "\u{fffd}[2J"),
    ];
    for (args, expected) in cases {
        let ran = tilehop(args);
        assert_eq!(ran.result(), (2, ""), "{args:?}");
        assert!(ran.err.contains(expected), "{args:?}: {}", ran.err);
    }
}

#[test]
fn walls_and_wildcards() {
    let length = |start, goal| tilehop(&["solve", start, goal, "--format", "length"]).out;
    assert_eq!(length("123/4@5/67.", "412/6@3/75."), "8\n");
    assert_eq!(length("123/456/78.", "???/???/??7"), "7\n");
}

#[test]
fn shortest_solutions_are_counted_and_listed() {
    let solve = |args: &[&str]| tilehop(&[&["solve", "--format", "json"], args].concat());
    assert_eq!(solve(&["8672543.1", "--count"]).json()[0]["solutions"], "40");
    assert_eq!(solve(&["21345678.", "--count"]).json()[0]["solutions"], "0");
    let all = solve(&["8672543.1", "--all"]).json();
    assert_eq!(
        (
            all.len(),
            all.iter().map(|row| row["moves"].to_string()).collect::<std::collections::HashSet<_>>().len()
        ),
        (40, 40)
    );
    let stopped = solve(&[HARD, "--count", "--time-limit", "1ms"]);
    assert_eq!((stopped.code, stopped.json()[0].get("solutions")), (3, Some(&json!(null))));

    // Thirty tokens cross an open board: the length is proven at once, and the count outgrows any memory.
    let full = "aaaaaaaaaa/".repeat(3);
    let empty = "........../".repeat(7);
    let [start, goal] =
        [full.clone() + &empty, empty + &full].map(|rows| rows.trim_end_matches('/').to_owned());
    let stopped =
        solve(&[&start, &goal, "--count", "--memory", "2M", "--time-limit", "none"]).json().remove(0);
    assert!(stopped["status"] == "optimal" && stopped["reason"].as_str().unwrap().contains("memory limit"));
}

#[test]
fn a_limit_gives_moves_that_work_and_says_that_they_are_not_proven() {
    let ran = tilehop(&["solve", HARD, "--time-limit", "1ms"]);
    assert!(
        ran.code == 3 && ran.out.contains("not proven shortest") && ran.out.contains("A longer --time-limit")
    );
    assert_eq!(tilehop(&["check", HARD, "--moves", &ran.out, "--format", "length"]).result(), (0, "reached"));
    let ran = tilehop(&["solve", HARD, "--time-limit", "1ms", "--format", "length"]);
    let (lower, upper) = ran.out.trim().split_once("..").unwrap();
    assert!(lower.parse::<u32>().unwrap() < upper.parse().unwrap());
}

/// The estimate needs tables and a sample, so the limit is doubled until it leaves time for them.
#[test]
fn a_bounded_result_says_how_long_a_proof_would_take() {
    let sandbox = Sandbox::new();
    let solve = |seconds: u32, format: &str| {
        // The last of Korf and Felner's boards. A slow machine gets longer limits, in turn.
        let start = "23 1 12 6 16/2 20 10 21 18/14 13 17 19 22/0 15 24 3 7/4 8 5 9 11";
        let limit = format!("{seconds}s");
        sandbox.run(&["solve", start, "blank-first", "--time-limit", &limit, "--format", format])
    };
    let limits = || (0..6).map(|doublings| 1 << doublings);
    let estimate =
        limits().find_map(|seconds| solve(seconds, "json").json()[0].get("proof_seconds")?.as_f64());
    assert!(estimate.is_some_and(|seconds| seconds > 1.0), "{estimate:?}");
    assert!(limits().any(|seconds| solve(seconds, "text").out.contains("a proof would take")));
    assert_eq!(tilehop(&["solve", "8672543.1", "--format", "json"]).json()[0].get("proof_seconds"), None);
}

#[test]
fn no_wait_is_advised_for_a_proof_that_would_take_years() {
    let sandbox = Sandbox::new();
    let start = sandbox.run(&["scramble", "--size", "7x7", "--seed", "1"]).out;
    let solve = |doublings: u32| {
        sandbox.run(&["solve", start.trim(), "--time-limit", &format!("{}s", 1 << doublings)]).out
    };
    let out = (0..6).map(solve).find(|out| out.contains("years")).unwrap();
    assert!(out.contains("A longer --time-limit may find a shorter solution.\n"), "{out}");
}

#[test]
fn a_checkpoint_keeps_the_bounds_and_refuses_another_puzzle() {
    let sandbox = Sandbox::new();
    let run = |start: &str, limit: &str| {
        sandbox.run(&["solve", start, "--checkpoint", "proof", "--time-limit", limit, "--format", "json"])
    };
    let [first, again] = ["300ms", "0s"].map(|limit| run(HARD, limit).json().remove(0));
    assert!(
        again["lower_bound"].as_u64() >= first["lower_bound"].as_u64()
            && again["length"].as_u64() <= first["length"].as_u64()
    );
    let other = run("8672543.1", "none");
    assert!(other.code == 2 && other.err.contains("another board"));
}
