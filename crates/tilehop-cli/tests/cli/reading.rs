//! Files as people have them, and input past the limits.

use std::path::Path;

use crate::data::shared_path;
use crate::{Ran, Sandbox, tilehop};

/// Runs a command line in a `folder` of sample files.
fn in_folder(folder: &str, line: &str, format: &str) -> Ran {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["--format", format]);
    command.args(shlex::split(line).unwrap());
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli").join(folder));
    Ran::of(command.spawn().unwrap())
}

fn among_files(line: &str, format: &str) -> Ran {
    in_folder("files", line, format)
}

/// In the `table`, `said` has parts of the notes or the error with ` & ` between them, or is `-` where nothing is to be
/// said.
pub fn assert_cases(table: &str, folder: &str) {
    for row in table.lines().skip(1) {
        let [line, printed, said] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let ran = in_folder(folder, line, "length");
        assert_eq!(ran.out.split_whitespace().collect::<Vec<_>>().join(" "), printed, "{line}: {}", ran.err);
        let is_said = if said == "-" {
            ran.err.is_empty()
        } else {
            said.split(" & ").all(|part| ran.err.contains(part))
        };
        assert!(is_said, "{line}: {}", ran.err);
        assert_eq!(ran.code == 2, printed.is_empty() || printed.contains("error"), "{line}");
    }
}

#[test]
fn each_sample_file_gives_its_result_and_its_note() {
    assert_cases(include_str!("files.tsv"), "files");
    assert!(among_files("solve --file goal-first.txt", "text").out.contains("1 5 2    1 2 3"));
    let ids: Vec<_> =
        among_files("batch batch-numbered.txt", "json").json().iter().map(|row| row["id"].clone()).collect();
    assert_eq!(ids, ["1", "2"]);
}

#[test]
fn notes_reach_json_and_are_absent_when_there_are_none() {
    for (line, said) in [
        ("solve --file header-c1.csv", "header"),
        ("solve --file header-c1.csv --all", "header"),
        ("check --file footer.txt", "footer"),
        ("census --graph graph-gephi.csv", "`Id`"),
        ("scramble --graph graph-gephi.csv", "`Id`"),
        ("batch batch-moves-column.csv", "not checked"),
        ("batch batch-point-zero.tsv", "integer"),
        ("solve --file header-c1.csv --goal 123.", "header"),
    ] {
        assert!(among_files(line, "json").json()[0]["notes"][0].as_str().unwrap().contains(said), "{line}");
    }
    let rows = Sandbox::new().feed(&["batch", "--format", "json"], "1-2-0-3\n1 2 0 3\n1-2-0-3\n").json();
    assert_eq!(rows.iter().map(|row| row.get("notes").is_some()).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(tilehop(&["solve", "123.", "--format", "json"]).json()[0].get("notes"), None);
}

#[test]
fn an_unsolvable_puzzle_without_a_goal_names_the_goals_that_it_can_reach() {
    let reason =
        |args: &[&str]| tilehop(&[args, &["--format", "json"]].concat()).json()[0]["reason"].to_string();
    assert!(reason(&["solve", "134862075"]).ends_with("with --goal spiral in 6 moves\""));
    assert!(
        reason(&["check", "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15"])
            .ends_with("--goal blank-first in 1 move\"")
    );
    for (start, nearest) in
        [("1 0 2 3/4 5 6 7", "blank-first in 1 move"), ("1 2 3 4/7 0 6 5", "spiral in 1 move")]
    {
        assert!(
            reason(&["solve", start]).contains(&format!("{nearest}, which is nearest, or with")),
            "{}",
            reason(&["solve", start])
        );
    }
    assert!(!reason(&["solve", "134862075", "blank-last"]).contains("--goal"));
    assert!(!reason(&["solve", "2130", "--board", "line"]).contains("--goal"));
    let rows = Sandbox::new().feed(&["batch", "--format", "json"], "134862075\n213456780\n").json();
    assert!(rows.iter().all(|row| row["reason"].as_str().unwrap().ends_with("--goal spiral")));
}

// Only there does a variable set the language.
#[cfg(target_os = "linux")]
#[test]
fn an_encoding_is_guessed_with_a_note_or_named() {
    let names = |file: &[u8], more: &[&str]| {
        let sandbox = Sandbox::new().with_file("b", file);
        let mut command = sandbox.command(&[&["batch", "b", "--format", "json"], more].concat());
        let rows = Ran::of(command.env("LANGUAGE", "zh_CN").spawn().unwrap()).json();
        let name = |row: &serde_json::Value| {
            serde_json::json!([row["id"], row["notes"][0].as_str().map(|note| note.contains("GBK"))])
        };
        rows.iter().map(name).collect::<Vec<_>>()
    };
    let chinese = encoding_rs::GB18030.encode("id,start\na,123.\n甲,123.\n").0;
    assert_eq!(names(&chinese, &[]), [serde_json::json!(["a", null]), serde_json::json!(["甲", true])]);
    assert_eq!(names(&chinese, &["--encoding", "gbk"])[1], serde_json::json!(["甲", null]));
    assert_eq!(
        names(b"id,start\nZ\xfcrich,123.\n", &["--encoding", "windows-1252"]),
        [serde_json::json!(["Zürich", null])]
    );
    let unmarked: Vec<u8> = "1 2\n0 3\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(Sandbox::new().feed(&["solve"], &unmarked).err.contains("--encoding utf-16le"));
    let ran = Sandbox::new().feed(&["solve", "--encoding", "utf-16le", "--format", "length"], &unmarked);
    assert_eq!(ran.result(), (0, "1"));
    assert!(tilehop(&["solve", "123.", "--encoding", "morse"]).err.contains("not an encoding"));
}

#[test]
fn the_published_files_give_their_answers() {
    let Some(folder) = shared_path("data/files") else { return };
    let answers = [
        ("princeton-puzzle04.txt", "4"),
        ("princeton-puzzle2x2-unsolvable1.txt", "-1"),
        ("princeton-puzzle3x3-31.txt", "31"),
        ("princeton-puzzle4x4-50.txt", "50"),
        ("school42-1.txt", "15"),
        ("school42-2.txt", "-1"),
        ("school42-3.txt", "-1"),
    ];
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), answers.len());
    for (name, answer) in answers {
        let path = folder.join(name);
        let goal = if name.starts_with("school42") { "spiral" } else { "blank-last" };
        let ran = Sandbox::new().run(&[
            "solve",
            "--file",
            path.to_str().unwrap(),
            "--goal",
            goal,
            "--format",
            "length",
        ]);
        assert_eq!((ran.result().1, &ran.err[..]), (answer, ""), "{name}");
    }
}

#[test]
fn a_puzzle_and_its_graph_may_be_saved_on_windows() {
    let marked =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>();
    let chinese = |text: &str| encoding_rs::GB18030.encode(text).0.into_owned();
    let graph = "起点，终点\r\n甲，乙\r\n乙，丙\r\n";
    let puzzle = "。、红、蓝\r\n红、蓝、。\r\n";
    for (graph, puzzle) in [(marked(graph), chinese(puzzle)), (chinese(graph), marked(puzzle))] {
        let ran = Sandbox::new().with_file("g", graph).feed(&["solve", "--graph", "g"], puzzle);
        assert!(ran.out.contains("2. token 蓝 from cell 丙 to cell 乙"), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn a_files_name_or_a_misnamed_column_is_not_passed_over() {
    let ran = Sandbox::new().run(&["solve", "input.txt"]);
    assert!(ran.result() == (2, "") && ran.err.contains("--file"));
    let ran = Sandbox::new().feed(&["batch"], "start,Target length\n123456780,123456078\n");
    assert!(ran.code == 2 && ran.err.contains("call it `goal`"), "{}", ran.err);
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_the_limits_is_refused_within_a_gigabyte() {
    let edges: String = (0..1500).flat_map(|a| (0..a).map(move |b| format!("{a} {b}\n"))).collect();
    let cases = [
        ("solve --file big", "1 ".repeat(33 << 20), "64 MiB"),
        ("solve --file /dev/zero", String::new(), "64 MiB"),
        ("solve --file big", "1".repeat(60 << 20), "limit of 4 MiB"),
        ("solve --file big", "1,\n".repeat(20 << 20), "limit of 1048576"),
        ("solve --file big", "[".repeat(60 << 20), "limit of 4 MiB"),
        ("solve --file big", "[".repeat(1 << 20), "limit of 8"),
        ("solve 1. --graph big", edges, "limit is 1000000"),
        ("solve 1. --graph big", (0..70_000).map(|cell| format!("{cell}\n")).collect(), "limit of 65536"),
        ("solve 1. --graph big", format!("[[{}]]", "0,".repeat(30 << 20)), "limit of 8000000"),
        ("solve 1. --graph big", format!("<graphml>{}", "< ".repeat(30 << 20)), "limit of 8000000"),
        ("solve 1. --graph big", "0 ".repeat(30 << 20), "limit of 65536"),
        ("batch big", "1 ".repeat(30 << 20), "1 MiB"),
        ("census --size 300x300", String::new(), "limit is 65536"),
    ];
    for (args, text, limit) in cases {
        let sandbox = Sandbox::new().with_file("big", text);
        let mut capped = std::process::Command::new("sh");
        capped.args([
            "-c",
            &format!("ulimit -v 1000000; exec \"$0\" {args} --threads 2"),
            env!("CARGO_BIN_EXE_tilehop"),
        ]);
        let output = capped.current_dir(sandbox.0.path()).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(limit), "{args}: {message}");
    }
}
