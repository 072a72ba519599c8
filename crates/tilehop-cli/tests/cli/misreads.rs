//! Ordinary input that is easily taken for another puzzle.

use std::io::{BufRead, BufReader, Write};

use crate::reading::assert_cases;
use crate::{Ran, Sandbox, tilehop};

#[test]
fn each_gives_its_own_result_or_a_refusal() {
    assert_cases(include_str!("misreads.tsv"), "misreads");
}

#[test]
fn a_western_name_keeps_its_letters() {
    let ran =
        Sandbox::new().feed(&["batch", "--format", "json"], include_bytes!("misreads/western-name.csv"));
    assert_eq!(ran.json()[0]["id"], "Müller");
}

#[test]
fn a_file_that_is_no_text_is_refused_by_its_kind() {
    let mut workbook = b"PK\x03\x04".to_vec();
    workbook.resize(30, 0);
    workbook.extend(b"xl/workbook.xml");
    let files: [(&[u8], &str); 7] = [
        (include_bytes!("misreads/boards.parquet"), "Parquet"),
        (b"\x93NUMPY\x01\x00v\x00{'descr': '<i8'}\n", ".npy"),
        (b"\x80\x04\x95\x17\x00\x00\x00]\x94(K\x01\n", ".pkl"),
        (b"\x1f\x8b\x08\x00\x00\x00\n", ".gz"),
        (&workbook, ".xlsx"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "picture"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", "picture"),
    ];
    for (bytes, kind) in files {
        for command in ["batch", "solve"] {
            let ran = Sandbox::new().feed(&[command], bytes);
            assert!(ran.result() == (2, "") && ran.err.contains(kind), "{kind}: {}", ran.err);
            assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
        }
    }
}

/// Each answer is awaited before the next line is sent, so a line that was held back would hang this.
#[test]
fn a_whole_puzzle_is_answered_while_the_input_stays_open() {
    let dialogues: [&[(&[u8], &str)]; 8] = [
        &[(b"1 2 3 4 5 6 7 0 8\n", "1"), (b"oops\n", "error")],
        &[(b"123455780\n", "error"), (b"1 2/0 3\n", "1")],
        &[(b"1 2/0 3\r", "1"), (b"\n1203\r\n", "1")],
        &[(b"1,2,3,4,5,6,7,0,8\n", "1")],
        &[(b"{\"start\": \"1203\"}\n", "1"), (b"{\"start\": \"152483076\"}\n", "6")],
        &[(b"id,start\na,\"1,2,0,3\"\n", "1"), (b"b,152483076\n", "6")],
        &[("１２３４５６７０８\n".as_bytes(), "1")],
        &[(b"start\n123456708\n", "1")],
    ];
    for dialogue in dialogues {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command(&["batch", "--format", "length"]).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (question, answer) in dialogue {
            stdin.write_all(question).unwrap();
            assert_eq!(answers.next().unwrap().unwrap(), *answer);
        }
        drop(stdin);
        assert!(answers.next().is_none() && Ran::of(child).code != 3);
    }
}

#[test]
fn a_title_that_fits_several_problems_names_the_one_chosen() {
    let ran = Sandbox::new().feed(&["judge", "八数码"], "1 2 3 4 5 6 7 x 8\n");
    assert_eq!(ran.result(), (0, "1"));
    assert!(ran.err.contains("taken as acwing-845") && ran.err.contains("luogu-p1379"), "{}", ran.err);
    assert_eq!(tilehop(&["judge", "跳蚱蜢"]).err, "");
}
