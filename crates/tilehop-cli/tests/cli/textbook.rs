//! The textbook methods, and `tilehop explain`.

use serde_json::{Value, json};

use crate::{HARD, Sandbox, tilehop};

fn result(args: &[&str]) -> (i32, Value) {
    let ran = tilehop(&[args, &["--format", "json"]].concat());
    (ran.code, ran.json().remove(0))
}

#[test]
fn the_table_has_the_counts_that_each_method_gives_alone() {
    let (code, explained) = result(&["explain", "13524678.", "46758123."]);
    let layers = explained["layers"].as_array().unwrap();
    let methods = explained["methods"].as_array().unwrap();
    assert_eq!((code, layers.len(), &layers[22], methods.len()), (0, 23, &json!(23_952), 8));
    assert_eq!(explained["estimates"], json!({"misplaced": 8, "manhattan": 18, "linear-conflict": 20}));
    let sandbox = Sandbox::new();
    for row in methods {
        let mut args = vec![
            "solve",
            "13524678.",
            "46758123.",
            "--format",
            "json",
            "--method",
            row["method"].as_str().unwrap(),
        ];
        args.extend(row["heuristic"].as_str().into_iter().flat_map(|name| ["--heuristic", name]));
        let counts =
            |row: &Value| ["length", "nodes", "expanded", "stored"].map(|key| row[key].as_u64().unwrap());
        assert_eq!(counts(&sandbox.run(&args).json()[0]), counts(row));
    }
    assert_eq!(std::fs::read_dir(sandbox.0.path()).unwrap().count(), 0);
    assert_eq!(result(&["solve", "8672543.1"]).1.get("expanded"), None);
}

#[test]
fn a_method_that_cannot_finish_says_so() {
    let (code, explained) = result(&["explain", HARD, "--time-limit", "100ms"]);
    assert_eq!((code, &explained["complete"]), (3, &json!(false)));
    assert!(
        explained["methods"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["length"].is_null() && row["status"] == "bounded")
    );
    assert_eq!(tilehop(&["explain", HARD, "--time-limit", "100ms"]).out.matches("not finished").count(), 8);
    let (code, explained) = result(&["explain", "213."]);
    assert_eq!((code, &explained["layers"]), (1, &json!([1, 2, 2, 2, 2, 2, 1])));
}

#[test]
fn a_heuristic_is_refused_where_it_does_not_apply() {
    for (args, cause) in [
        ("1.23 --board ring --method astar --heuristic linear-conflict", "needs a grid"),
        ("1.23 --board torus --method idastar --heuristic linear-conflict", "needs a grid"),
        ("1.@/234 --method astar --heuristic linear-conflict", "without walls"),
        ("1.23 --heuristic manhattan", "is for --method astar"),
    ] {
        let ran = tilehop(&[&["solve"], &args.split(' ').collect::<Vec<_>>()[..]].concat());
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(result(&["explain", "1.23", "--board", "ring"]).1["estimates"].get("linear-conflict"), None);
}

#[test]
fn the_tree_and_the_trace_number_positions_alike() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run(&[
        "explain",
        "<b> &/. 红",
        "<b> &/红 .",
        "--trace",
        "9",
        "--export",
        "x.svg",
        "--format",
        "json",
    ]);
    let trace = ran.json().remove(0)["trace"].take();
    assert_eq!((trace.as_array().unwrap().len(), &trace[0]["children"][1]["seen"]), (1, &json!(false)));
    let svg = std::fs::read_to_string(sandbox.0.path().join("x.svg")).unwrap();
    assert!(
        [">#1: &lt;b&gt; down<", ">#2: 红 left<", ">goal<"].iter().all(|words| svg.contains(words)),
        "{svg}"
    );
}
