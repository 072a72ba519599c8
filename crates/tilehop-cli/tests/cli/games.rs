//! `tilehop hint` and `review`, `--after` and `--runs`.

use serde_json::{Value, json};

use crate::{HARD, Sandbox, tilehop};

fn result(args: &[&str]) -> (i32, Value) {
    let ran = tilehop(&[args, &["--format", "json"]].concat());
    (ran.code, ran.json().remove(0))
}

#[test]
fn a_hint_has_the_statuses_of_solve() {
    let (code, hint) = result(&["hint", "12345678.", "123.46758"]);
    let next = json!([
        {"move": [7, 8], "best": true, "length": 2, "lower_bound": 2},
        {"move": [5, 8], "best": false, "length": 4, "lower_bound": 4},
    ]);
    assert_eq!(
        (code, &hint["status"], &hint["length"], &hint["next"]),
        (0, &json!("optimal"), &json!(3), &next)
    );
    let (code, hint) = result(&["hint", "21345678."]);
    assert_eq!((code, &hint["status"], &hint["next"]), (1, &json!("unsolvable"), &json!([])));

    let (code, hint) = result(&["hint", HARD, "--time-limit", "1ms"]);
    assert_eq!((code, &hint["status"], &hint["next"][0]["move"]), (3, &json!("bounded"), &hint["moves"][0]));
    assert!(hint["next"].as_array().unwrap().iter().all(|next| next["best"].is_null()));
    assert!(
        tilehop(&["hint", HARD, "--time-limit", "1ms"]).out.contains("of that solution, not proven best")
    );
}

#[test]
fn a_review_has_the_statuses_of_check() {
    let review = |start: &str, moves: &str| {
        let (code, row) = result(&["review", start, "123.46758", "--moves", moves]);
        json!([
            code,
            row["status"],
            row["length"],
            row["distances"],
            row["wasted"],
            row["moves"].as_array().map(Vec::len)
        ])
    };
    assert_eq!(review("12345678.", "DURDR"), json!([0, "reached", 5, [3, 4, 3, 2, 1, 0], [1], 3]));
    assert_eq!(review("12345678.", "RR"), json!([1, "not-reached", 2, [3, 2, 3], [2], 3]));
    assert_eq!(review("12345678.", "DL"), json!([1, "illegal", 1, [3, 4], [1], 3]));
    assert_eq!(review("12345678.", ""), json!([1, "not-reached", 0, [3], [], 3]));
    assert_eq!(review("21345678.", "R"), json!([1, "not-reached", 1, [null, null], [], null]));
    assert_eq!(review("12345678.", "RXZ"), json!([2, "invalid", null, null, null, null]));
}

#[test]
fn a_game_that_cannot_be_proven_is_never_made_longer() {
    let (_, solved) = result(&["solve", HARD, "--time-limit", "300ms"]);
    for limit in ["0s", "200ms"] {
        let (code, review) = result(&["review", HARD, "--moves", &solved.to_string(), "--time-limit", limit]);
        let distances = review["distances"].as_array().unwrap();
        assert_eq!((code, &review["shortest"], distances.last()), (0, &Value::Null, Some(&json!(0))));
        assert_eq!(distances.len() as u64, solved["length"].as_u64().unwrap() + 1);
        assert!(review["moves"].as_array().unwrap().len() < distances.len());
        assert_eq!(result(&["check", HARD, "--moves", &review.to_string()]).0, 0);
    }
}

#[test]
fn a_class_is_graded_row_by_row() {
    let table = "id,start,goal,moves\nada,12345678.,123.46758,DURDR\nbo,1234567.8,,\"8,8\"\ncy,12345678.,,L\ndi,12345678.,,?\ned,1234567.8,,\n";
    let sandbox =
        Sandbox::new().with_file("class.csv", table).with_file("same.tsv", "姓名\t走法\n小明\t右下右\n");
    let ran = sandbox.run(&["review", "--batch", "class.csv", "--format", "json"]);
    let rows: Vec<_> = ran
        .json()
        .iter()
        .map(|row| json!([row["id"], row["status"], row["length"], row["shortest"]]))
        .collect();
    let expected = json!([
        ["ada", "reached", 5, 3],
        ["bo", "not-reached", 2, 1],
        ["cy", "illegal", 0, 0],
        ["di", "invalid", null, null],
        ["ed", "not-reached", 0, 1],
    ]);
    assert_eq!((ran.code, json!(rows)), (2, expected));
    assert!(ran.err.contains("line 5: the moves:"), "{}", ran.err);

    let ran = sandbox.run(&["review", "12345678.", "123.46758", "--batch", "same.tsv"]);
    assert_eq!(ran.result(), (0, "小明: legal, reached, 3 moves; the shortest has 3; 0 moves wasted"));
    for (args, input, cause) in [
        (&["--batch", "same.tsv"][..], "", "no column `start`"),
        (&["12345678.", "--batch", "class.csv"], "", "drop one of them"),
        (&["--batch", "-"], "id,start\na,12345678.\n", "no header names a column `moves`"),
    ] {
        let ran = sandbox.feed(&[&["review"], args].concat(), input);
        assert!(ran.result() == (2, "") && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn moves_are_made_first_and_written_as_runs() {
    assert_eq!(result(&["solve", "12345678.", "123.46758", "--after", "8"]).1["length"], 2);
    assert_eq!(result(&["hint", "--size", "3x3", "--goal", "blank-first", "--after", "L2"]).1["length"], 2);
    assert!(
        tilehop(&["solve", "--size", "4x4", "--after", "D2R3", "--runs"]).out.ends_with("slides): L3U2\n")
    );
    let ran = tilehop(&["solve", "--size", "3x3", "--after", "LU"]);
    assert!(
        ran.code == 2
            && ran.err.contains("--after: move 1 is illegal")
            && ran.err.contains("--letters blank")
    );
}
