//! `--metric` and `--weights`.

use serde_json::{Value, json};

use crate::data::shared;
use crate::{HARD, Sandbox, tilehop};

const ROW: &str = "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15";

fn json(args: &[&str]) -> Value {
    tilehop(&[args, &["--format", "json"]].concat()).json().remove(0)
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

#[test]
fn results_speak_of_the_cost_and_list_single_steps() {
    for (option, cost, verdict) in [
        (["--metric", "multi"], 1, "1 slide (3 single moves), proven shortest"),
        (["--weights", "heavy"], 42, "3 moves costing 42, proven cheapest"),
        (["--weights", "13 = 5，15=7"], 13, "3 moves costing 13, proven cheapest"),
    ] {
        let args = [&["solve", ROW], &option[..]].concat();
        let row = json(&args);
        assert_eq!([&row["cost"], &row["lower_bound"], &row["length"]], [cost, cost, 3]);
        assert_eq!(row["moves"], json!([[13, 12], [14, 13], [15, 14]]));
        assert_eq!(
            tilehop(&[&args[..], &["--format", "length"]].concat()).result(),
            (0, &cost.to_string()[..])
        );
        assert!(tilehop(&args).out.contains(verdict));
        let check = json(&[&["check", ROW, "--moves", "L3"], &option[..]].concat());
        assert_eq!([&check["cost"], &check["length"]], [cost, 3]);
    }
    assert_eq!(json(&["solve", ROW, "--metric", "single"]).get("cost"), None);
    assert_eq!(json(&["solve", "21345678.", "--metric", "multi"]).get("cost"), Some(&Value::Null));
}

#[test]
fn a_limit_gives_bounds_on_the_cost() {
    for option in [["--metric", "multi"], ["--weights", "heavy"]] {
        let row = json(&[&["solve", HARD, "--time-limit", "300ms"], &option[..]].concat());
        let check = json(&[&["check", HARD, "--moves", &row["moves"].to_string()], &option[..]].concat());
        assert_eq!(
            (&row["status"], &check["status"], &check["cost"]),
            (&json!("bounded"), &json!("reached"), &row["cost"])
        );
        assert!(row["lower_bound"].as_u64() < row["cost"].as_u64());
    }
}

#[test]
fn printed_slides_are_read_back() {
    for (start, goal) in [
        ("8672543.1", "12345678."),
        ("1 . 2/. 3 4", "1 2 3/4 . ."),
        ("aab/b@./cca", "baa/c@b/ca."),
        (ROW, ROW),
    ] {
        let page = tilehop(&["solve", start, goal, "--metric", "multi"]).out;
        let check = json(&["check", start, goal, "--metric", "multi", "--moves", &page]);
        let solved = json(&["solve", start, goal, "--metric", "multi"]);
        assert_eq!((&check["status"], &check["cost"]), (&json!("reached"), &solved["cost"]));
    }
    let page = tilehop(&["solve", ROW, "--metric", "multi", "--steps"]).out;
    assert!(
        ["Tokens to push: 15\n", "slides): L3\n", "1. 15 left, 3 tokens"]
            .iter()
            .all(|part| page.contains(part)),
        "{page}"
    );
}

#[test]
fn hints_and_reviews_go_by_slides() {
    let hint = json(&["hint", ROW, "--metric", "multi"]);
    assert_eq!(hint["next"].as_array().unwrap().len(), 6);
    assert_eq!(
        hint["next"][0],
        json!({"move": [15, 12], "moves": [[13, 12], [14, 13], [15, 14]], "best": true, "length": 0, "cost": 0, "lower_bound": 0})
    );
    let review = json(&["review", ROW, "--metric", "multi", "--moves", "D2U2L3"]);
    assert_eq!([&review["length"], &review["cost"], &review["shortest"]], [7, 3, 1]);
    assert_eq!((&review["distances"], &review["wasted"]), (&json!([1, 2, 1, 0]), &json!([1])));
    let class = ["review", ROW, "--weights", "heavy", "--batch", "-"];
    let graded = Sandbox::new().feed(&class, "id,moves\nada,DUL3\n");
    assert_eq!(
        graded.result(),
        (0, "ada: legal, reached, 5 moves costing 60; the cheapest costs 42; 1 move wasted")
    );
}

#[test]
fn a_picture_has_one_move_for_each_slide() {
    let sandbox = Sandbox::new();
    for file in ["x.svg", "x.gif"] {
        assert_eq!(sandbox.run(&["solve", ROW, "--metric", "multi", "--export", file]).code, 0);
    }
    let strip = std::fs::read_to_string(sandbox.0.path().join("x.svg")).unwrap();
    assert!(strip.contains("Move 1: 15 left, 3 tokens") && !strip.contains("Move 2"));
}

#[test]
fn bad_weights_and_unsupported_combinations_are_named() {
    for (args, message) in [
        ("solve 12345678. --weights 1=0", "the weight of the token `1` is 0"),
        ("solve 12345678. --weights 1=-3", "`-3`, but a weight must be a positive whole number"),
        ("solve 12345678. --weights 1=2.5", "positive whole number"),
        ("solve 12345678. --weights 9=2", "the token `9`, which the puzzle lacks"),
        ("solve 12345678. --weights 1=2,1=3", "two weights"),
        ("solve 12345678. --weights 1=1000000001", "could overflow"),
        ("solve 12345678. --weights 1=99999999999999999999999", "could overflow"),
        ("solve 12345678. --weights light", "`light` is not a token and its weight"),
        ("solve abc. --weights heavy", "`a` has none"),
        ("solve 012. --weights heavy", "the token `0` is 0"),
        ("solve 12345678. --weights heavy --metric multi", "--metric multi and --weights cannot"),
        ("solve 12345678. --board torus --metric multi", "this board is a torus"),
        ("solve 12345678. --metric multi --method bidirectional", "bidirectional counts single moves"),
        ("explain 12345678. --metric multi", "does not take --metric multi"),
        ("judge custom --size 2x2 --weights heavy", "does not take --weights"),
        ("census --size 2x2 --weights heavy", "not --weights"),
        ("scramble --size 4x4 --metric multi --distance 44", "the maximum is 43"),
    ] {
        let ran = tilehop(&Vec::from_iter(args.split(' ')));
        assert!(ran.code == 2 && ran.err.contains(message), "{args}: {}", ran.err);
    }
    let ran = Sandbox::new().feed(&["batch", "--weights", "8=5", "--format", "length"], "1234567.8\n12.3\n");
    assert_eq!(ran.result(), (2, "5\nerror"));
}

#[test]
fn published_censuses_of_slides() {
    let Some(table) = shared("data/mtm-census.tsv") else { return };
    // The benchmark has the boards of twelve cells too.
    for row in rows(&table).take_while(|row| row[0] != "3x4") {
        let census = json(&["census", "--size", row[0], "--metric", "multi"]);
        assert_eq!(census["counts"].to_string(), format!("[{}]", row[3]));
    }
    let row = rows(&table).find(|row| row[0] == "4x4").unwrap();
    let counts =
        json(&["census", "--size", "4x4", "--metric", "multi", "--max-depth", "9"])["counts"].to_string();
    assert!(row[3].starts_with(counts.trim_matches(['[', ']'])));
}

#[test]
fn tables_for_costs_are_cached_apart() {
    let sandbox = Sandbox::new();
    let start = "0 11 10 9/8 7 6 5/4 3 1 2";
    let solve =
        |option: &[&str]| sandbox.run(&[&["solve", start, "--format", "length"], option].concat()).out;
    let options = [&["--metric", "multi"][..], &["--weights", "heavy"], &["--weights", "1=9"], &[]];
    let before = options.map(solve);
    for option in &options[..3] {
        assert_eq!(
            sandbox.run(&[&["tables", "build", "--size", "3x4", "--memory", "16M"], *option].concat()).code,
            0
        );
    }
    assert_eq!((options.map(solve), sandbox.run(&["tables", "verify"]).code), (before, 0));
}

#[test]
fn one_slide_along_a_long_line_is_found_without_a_node_for_each_token() {
    let args = ["solve", "--size", "2x4000", "--after", "R3999", "--metric", "multi", "--time-limit", "none"];
    let result = &crate::tilehop(&[&args[..], &["--threads", "1", "--format", "json"]].concat()).json()[0];
    assert!(result["cost"] == 1 && result["nodes"].as_u64().unwrap() < 100, "{}", result["nodes"]);
}
