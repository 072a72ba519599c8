//! No control character of a user's reaches the terminal.

use crate::Sandbox;

const BIDIRECTIONAL: [char; 5] = ['\u{202e}', '\u{202a}', '\u{2066}', '\u{200f}', '\u{61c}'];
const OTHERS: [char; 2] = ['\u{9b}', '\u{7}'];

#[test]
fn labels_names_ids_and_arguments_are_made_harmless() {
    for control in BIDIRECTIONAL.into_iter().chain(OTHERS) {
        let word = format!("a{control}z");
        let sandbox = Sandbox::new()
            .with_file("graph", format!("{word} b\nb c\n"))
            .with_file("batch", format!("id,start\n{word},12.3\nx,{word} b c 0\ny,{word}\n"));
        let position = format!("b {word}/0 c");
        let flag = format!("--{word}");
        let cases: [&[&str]; 12] = [
            &["solve", &position, "--steps"],
            &["solve", &position, &format!("b {word}/c 0"), "--all"],
            &["solve", "0 1 2", "--graph", "graph"],
            &["solve", "--file", &word],
            &["solve", "123.", &flag],
            &["solve", "123.", "--threads", &word],
            &["check", &position, "--moves", &word],
            &["census", &position],
            &["batch", "batch"],
            &["judge", &word],
            &["tables", "list", "--cache-dir", &word],
            &[&word],
        ];
        for args in cases {
            for format in ["text", "json"] {
                let ran = sandbox.run(&[args, &["--format", format]].concat());
                assert!(!(ran.out + &ran.err).contains(control), "{args:?} in {format}");
            }
        }
    }
}

#[test]
fn a_program_still_reads_the_text_as_it_was() {
    let sandbox = Sandbox::new();
    let id = "a\u{202e}\u{9b}z";
    let batch = serde_json::json!({"id": id, "start": "12.3"}).to_string();
    assert_eq!(sandbox.feed(&["batch", "--format", "json"], batch).json()[0]["id"], id);
    let goal = "a\u{200f}z b/c 0";
    let scrambles = sandbox.run(&["scramble", goal, "--distance", "3"]).out;
    assert_eq!(sandbox.feed(&["batch", "--goal", goal, "--format", "length"], scrambles).result(), (0, "3"));
    let json = sandbox.run(&["scramble", goal, "--distance", "0", "--format", "json"]);
    assert!(json.out.is_ascii() && json.json()[0]["position"] == goal);
}

#[test]
fn a_bad_value_gives_the_terminal_no_command() {
    for option in ["--weights", "--size", "--metric", "--time-limit", "--memory", "--encoding"] {
        let ran = crate::tilehop(&["solve", "123.", option, "\u{1b}]0;x\u{7}\u{9b}=2"]);
        assert!(ran.code == 2 && !ran.err.contains(['\u{1b}', '\u{7}', '\u{9b}']), "{option}: {:?}", ran.err);
    }
}
