use std::io::{BufRead, BufReader, Write};

use crate::{HARD, Ran, Sandbox};

const LENGTHS: [&str; 3] = ["batch", "--format", "length"];

#[test]
fn a_bad_line_is_named_and_passed() {
    let long = "1 ".repeat(600_000);
    let input =
        [b"12345678. -> 123.46758\r\n\n# note\n1234 5\n\xff\n", long.as_bytes(), b"\r21345678.\n1234567.8"]
            .concat();
    let ran = Sandbox::new().feed(&LENGTHS, input);
    assert_eq!(ran.result(), (2, "3\nerror\nerror\nerror\n-1\n1"));
    for expected in ["line 4:", "line 5:", "line 6: the line is over the limit"] {
        assert!(ran.err.contains(expected), "{}", ran.err);
    }
}

#[test]
fn the_worst_line_sets_the_exit_code() {
    let code = |input: &str| Sandbox::new().feed(&["batch", "--time-limit", "50ms"], input).code;
    assert_eq!([code(""), code("213."), code(HARD), code(&format!("{HARD}\noops"))], [0, 0, 3, 2]);
}

#[test]
fn a_header_names_the_columns() {
    let csv = "\u{feff}Goal,note,ID,Start\n123.46758,,#1,\"1,2,3,4,5,6,7,8,0\"\n,\"a \"\"b\"\"\",two,1234567.8\n,,,\nshort\n";
    let rows = Sandbox::new().with_file("b.csv", csv).run(&["batch", "b.csv", "--format", "json"]).json();
    let seen: Vec<_> = rows.iter().map(|row| (row["id"].as_str(), row["length"].as_u64())).collect();
    assert_eq!(seen, [(Some("#1"), Some(3)), (Some("two"), Some(1)), (None, None)]);
}

#[test]
fn results_keep_the_order_of_the_input() {
    let cases =
        [("8672543.1\n", "31\n"), ("1234567.8\n", "1\n"), ("21345678.\n", "-1\n"), ("1 2/0 3\n", "1\n")];
    let order = || (0..60_000usize).map(|line| cases[line * line / 7 % if line % 500 == 0 { 4 } else { 3 }]);
    let input: String = order().map(|case| case.0).collect();
    let ran = Sandbox::new().feed(&["batch", "--format", "length", "--threads", "5"], input);
    assert!(ran.out == order().map(|case| case.1).collect::<String>());
}

#[cfg(unix)]
#[test]
fn answers_come_line_by_line_until_ctrl_c() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&LENGTHS).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for (line, length) in [("1234567.8", "1"), ("8672543.1", "31")] {
        writeln!(stdin, "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), length);
    }
    writeln!(stdin, "{HARD}").unwrap();
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
        .unwrap();
    assert!(answers.all(|answer| answer.unwrap().contains("..")));
    assert_eq!(Ran::of(child).code, 3);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let sandbox = Sandbox::new().with_file("many.txt", "1234567.8\n".repeat(100_000));
    let mut child = sandbox.command(&["batch", "many.txt"]).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Ran::of(child).err, "");
}
