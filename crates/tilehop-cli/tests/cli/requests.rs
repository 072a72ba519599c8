//! The table of requests, which Python and the npm package are held to as well, and the two languages.

use crate::{Ran, Sandbox, tilehop};

fn in_fixtures(line: &str, more: &[&str]) -> Ran {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&line.split(' ').chain(more.iter().copied()).collect::<Vec<_>>());
    Ran::of(command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli")).spawn().unwrap())
}

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("requests.tsv").lines().skip(1).map(|row| row.split('\t').chain(["", ""]).collect())
}

/// Any two words in a row that are neither code, nor a name, nor what the user wrote.
fn english(text: &str) -> Option<String> {
    let outside_code: String = text.split('`').step_by(2).collect::<Vec<_>>().join("`");
    let words: Vec<&str> = outside_code.split([' ', '\n']).collect();
    let is_english = |word: &&str| {
        let word = word.trim_end_matches([',', '.', ':', ';']);
        word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_lowercase()) && !NAMES.contains(&word)
    };
    words.windows(2).find(|pair| pair.iter().all(is_english)).map(|pair| pair.join(" "))
}

const NAMES: [&str; 6] = ["astar", "idastar", "misplaced", "manhattan", "bfs", "graph"];

#[test]
fn each_has_its_status_and_its_code_in_both_languages() {
    for row in rows() {
        for lang in ["en", "zh"] {
            let report = in_fixtures(row[0], &["--lang", lang, "--format", "json"]).json().remove(0);
            let found = ["status", "code"].map(|key| report[key].as_str().unwrap_or_default());
            assert_eq!(found, row[1..3], "{}", row[0]);
        }
        let [english, chinese] =
            ["en", "zh"].map(|lang| in_fixtures(row[0], &["--lang", lang, "--format", "length"]));
        assert_eq!(english.result(), chinese.result(), "{}", row[0]);
    }
}

#[test]
fn chinese_text_has_no_english() {
    let others = [
        "explain 12345678. 123.46758 --trace 2",
        "explain 213.",
        "census --size 2x3",
        "census --size 3x3 --max-depth 9",
        "solve 12345678. 123.46758 --steps --all",
        "solve 12345678. 123.46758 --steps --count",
        "solve 12.3 --formt json",
        "solve --file absent",
        "batch misreads/size-column.csv",
        "judge lanqiao-grasshopper --test true",
        "judge custom --size 2x2 --test false",
        "tables list",
        "review 12.3",
    ];
    for line in rows().map(|row| row[0]).chain(others) {
        let ran = in_fixtures(line, &["--lang", "zh"]);
        let text = ran.out + &ran.err;
        assert_eq!(english(&text), None, "{line}: {text}");
        assert!(!text.is_ascii() || line.starts_with("scramble"), "{line}: {text}");
    }
}

#[test]
fn the_default_language_is_the_systems() {
    let sandbox = Sandbox::new();
    let run =
        |args: &[&str]| Ran::of(sandbox.command(args).env("LANGUAGE", "zh_CN.UTF-8").spawn().unwrap()).out;
    assert!(run(&["solve", "12.3"]).contains("1 步，已证明最短"));
    assert!(run(&["--lang", "en", "solve", "12.3"]).contains("1 move, proven shortest"));
}

#[test]
fn moves_that_are_printed_in_chinese_are_read_back() {
    for puzzle in [
        &["8672543.1"][..],
        &["12345678."],
        &["8672543.1", "--metric", "multi"],
        &["8672543.1", "--weights", "heavy"],
        &["012345678", "087654321", "--board", "ring", "--reach", "2"],
        &["W.W/.../B.B", "B.B/.../W.W", "--board", "knight"],
    ] {
        let line = puzzle.iter().take_while(|word| !word.starts_with("--")).copied().collect::<Vec<_>>();
        let flags = &puzzle[line.len()..];
        let page = tilehop(&[&["solve", "--lang", "zh"], puzzle].concat()).out;
        let row = Sandbox::new().feed(&[&["batch", "--lang", "zh"], flags].concat(), line.join(" -> ")).out;
        for printed in [page, row] {
            let check = [&["check", "--moves-file", "-", "--format", "length"], puzzle].concat();
            assert_eq!(Sandbox::new().feed(&check, &printed).result(), (0, "reached"), "{printed}");
        }
    }
}

#[test]
fn help_shows_only_the_options_that_a_command_takes() {
    for (command, shown, absent) in [
        (&["judge"][..], "--test", &["--weights", "--metric", "--letters", "--runs"][..]),
        (&["explain"], "--trace", &["--weights", "--metric", "--method"]),
        (&["census"], "--metric", &["--weights", "--heuristic", "--cache-dir"]),
        (&["tables", "list"], "--cache-dir", &["--time-limit", "--threads", "--size"]),
    ] {
        let help = tilehop(&[command, &["--help"]].concat()).out;
        let lists = |flag: &str| help.lines().any(|line| line.trim_start().starts_with(flag));
        assert!(lists(shown) && !absent.iter().any(|flag| lists(flag)), "{help}");
    }
}
