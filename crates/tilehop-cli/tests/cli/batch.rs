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
    use std::io::{BufRead, BufReader, Write};

    let sandbox = Sandbox::new();
    let mut child = sandbox.command(&LENGTHS).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let stdout = child.stdout.take().unwrap();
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

#[test]
fn a_table_is_read_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let clean = "id,start,goal\n甲,12345678.,123.46758\nb,1 2 3/4 5 6/7 0 8,\n";
    let files: [Vec<u8>; 9] = [
        utf16(&format!("\u{feff}{}", clean.replace(',', "\t").replace('\n', "\r\n"))),
        encoding_rs::GB18030.encode(&clean.replace(',', "，")).0.into(),
        format!("sep=;\nStart positions here;;\nExport;;;\nMade on 2026-12-25;;\n;;\n{}\n;;\n", clean.replace(',', ";")).into(),
        format!("```csv\n{clean}ID,Start,Goal\n```").into(),
        "| ID | **Start** | Goal |\n|---|---|---|\n| 甲 | `12345678.` | 123.46758 |\n| b | １２３４５６７０８ | |".into(),
        "id  start              goal\n甲  12345678.          123.46758\nb   1 2 3/4 5 6/7 0 8  blank-last".into(),
        "id start goal\n甲 12345678. 123.46758\nb \"1 2 3/4 5 6/7 0 8\" blank-last".into(),
        "id, start, goal\n甲, \"[[1,2,3],[4,5,6],[7,8,0]]\", 123.46758\nb, 1234567.8, ".into(),
        "id,start,goal\r甲,\"1 2 3\r4 5 6\r\r7 8 0\",\"123\r.46\r758\"\rb,\"1,2,3\r4,5,6\r7,,8\",".into(),
    ];
    for file in files {
        let ran = Sandbox::new().feed(&["batch", "--format", "json"], &file);
        let seen: Vec<_> = ran.json().iter().map(|row| format!("{} {}", row["id"], row["length"])).collect();
        assert_eq!(
            (ran.code, seen.join(" ")),
            (0, r#""甲" 3 "b" 1"#.into()),
            "{}: {}",
            String::from_utf8_lossy(&file),
            ran.err
        );
    }
}

#[test]
fn a_stray_quote_or_a_bad_first_line_spoils_only_itself() {
    let ran = Sandbox::new()
        .feed(&LENGTHS, "id,start\na,\"1,2,3\nb,1234567.8\nc,\"1,2,0,3\"\nd,\"12\n3.\"\ne,oops\n");
    assert!(
        ran.result() == (2, "error\n1\n1\n0\nerror") && ran.err.contains("line 7:"),
        "{}{}",
        ran.out,
        ran.err
    );
    assert_eq!(Sandbox::new().feed(&LENGTHS, "oops\n\n1234567.8\n").result(), (2, "error\n1"));
    let long = format!("id,start\n{}", "a,\"123\n456\n7.8\"\n".repeat(40_000));
    assert!(
        Sandbox::new().with_file("long.csv", long).run(&["batch", "long.csv", "--format", "length"]).out
            == "1\n".repeat(40_000)
    );
}

#[test]
fn the_first_lines_show_the_layout() {
    let six = "1 5 2\n4 8 3\n0 7 6\n";
    let one = "1 2 3\n4 5 6\n7 0 8\n";
    let files = [
        format!("2\n{six}{one}"),
        format!("3\n{six}\n3\n{one}"),
        format!("Case 1:\n{six}Case 2:\n{one}"),
        "152\n483\n076\n\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15".into(),
        "(1) 152483076\n(2) 123456708".into(),
        ",0\n0,152483076\n1,123456708".into(),
        "0\n152483076\n123456708".into(),
        "1. 152483076\n2. 123456708".into(),
        "9 1 5 2 4 8 3 0 7 6\n10 1 2 3 4 5 6 7 0 8".into(),
        "2\n\n152483076\n123456708".into(),
        ",0,1,2,3,4,5,6,7,8\n0,1,5,2,4,8,3,0,7,6\n1,1,2,3,4,5,6,7,0,8".into(),
        "id,a,b,c,d,e,f,g,h,i\n7,1,5,2,4,8,3,0,7,6\n3,1,2,3,4,5,6,7,0,8".into(),
        "编号,初始状态,目标状态\n1,152483076,123456780\n2,123456780,123456708".into(),
        "Puzzles\nboard\ttarget\n152483076\t6\n123456708\t1".into(),
        "from,to\n1.52483076E+08,123456780.0\n\"=\"\"012453786\"\"\",102453786".into(),
        "{\"start\": \"152483076\"}\n{\"initial\": [1, 2, 3, 0], \"final\": [1, 2, 0, 3]}".into(),
    ];
    for file in files {
        let ran = Sandbox::new().feed(&LENGTHS, &file);
        assert_eq!(ran.result(), (0, "6\n1"), "{file}: {}", ran.err);
    }
    let words = Sandbox::new()
        .feed(&["batch", "--format", "length", "--board", "line"], "pos. -> .pos\nend. -> en.d\n");
    assert_eq!(words.result(), (0, "3\n1"));
    let many = format!("{six}\n").repeat(30_000);
    let ran = Sandbox::new().with_file("many", many).run(&["batch", "many", "--format", "length"]);
    assert!(ran.out == "6\n".repeat(30_000));
}

#[test]
fn a_batch_that_could_be_misread_gets_a_message() {
    for (file, said) in [
        ("152483076,6\n123456708,1\n", "begin the table with a header"),
        ("2x8\n1 2 3 4 5 6 7 0 9 10 11 12 13 14 15 8\n", "--size 2x8"),
        ("start,wanted\n152483076,123456708\n", "call it `goal`"),
        ("[\"152483076\", \"123456708\"]", "two puzzles, or a start and a goal"),
        ("1 5 2 4 8 3 0 7 6 6\n1 2 3 4 5 6 7 0 8 1\n", "10 cells"),
        ("start,target,final\n152483076,123456708,123456708\n", "call one `goal`"),
        ("Start\n1 5 2\n4 8 3\n0 7 6\n\nGoal\n1 2 3\n4 5 6\n7 0 8\n", "solve --file"),
        ("Start: 152483076\nGoal: 123456708\n", "solve --file"),
        (",0E+00,1,2,3,4,5,6,7,8\n0,4E+00,1,3,7,2,6,0,5,8\n", "--header"),
        ("start\n#REF!\n", "spreadsheet's error"),
        ("start\n1.52483E+08\n", "rounded"),
        ("start\n12453786.0\n", "leading 0"),
        ("start,goal\n152483076,12345678\n", "leading 0"),
    ] {
        let ran = Sandbox::new().feed(&LENGTHS, file);
        assert!(
            ran.code == 2 && ran.err.contains(said) && !ran.out.contains(char::is_numeric),
            "{file}: {}",
            ran.err
        );
    }
    assert!(
        Sandbox::new().feed(&LENGTHS, "5\n152483076\n").err.contains("counts 5 puzzles, but the batch has 1")
    );
    let ran = Sandbox::new().feed(&["batch", "--format", "length", "--blank", "#"], "#213\n# a note\n12#3\n");
    assert_eq!(ran.result(), (0, "2\n1"));
}
