//! `tilehop census`.

use serde_json::{Value, json};

use crate::data::shared;
use crate::{Sandbox, tilehop};

fn census(args: &str) -> (i32, Value) {
    let ran = tilehop(&[&["census", "--format", "json"], &args.split(' ').collect::<Vec<_>>()[..]].concat());
    (ran.code, ran.json().remove(0))
}

#[test]
fn the_published_counts() {
    let Some(table) = shared("data/census.tsv") else { return };
    for row in table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>()) {
        let (rows, columns) = row[0].split_once('x').unwrap();
        let rows: usize = rows.parse().unwrap();
        let columns: usize = columns.parse().unwrap();
        let mut goal: Vec<String> = (1..rows * columns).map(|token| token.to_string()).collect();
        goal.insert(
            [0, 1, columns + 1][["corner", "edge", "centre"].iter().position(|&at| at == row[1]).unwrap()],
            "0".into(),
        );
        let mut counts: Vec<u64> = row[2].split(',').map(|count| count.parse().unwrap()).collect();
        let mut args = format!("{} --size {}", goal.join(","), row[0]);
        if rows * columns > 12 {
            counts.truncate(if rows == 6 { 16 } else { 21 });
            args += &format!(" --max-depth {} --memory 4G", counts.len() - 1);
        }
        let (code, found) = census(&args);
        assert_eq!(
            (code, &found["counts"], &found["complete"]),
            (0, &json!(counts), &json!(rows * columns <= 12)),
            "{args}"
        );
    }
}

#[test]
fn json_has_the_counts_and_the_farthest() {
    let expected =
        json!({"counts": [1, 2, 2, 2, 2, 2, 1], "total": 12, "complete": true, "hardest": ["0 3/2 1"]});
    for args in ["--size 2x2", "12/3.", "12/3. --method bfs", "--goal 12/3. --max-depth 6"] {
        assert_eq!(census(args), (0, expected.clone()));
    }
    let (_, centre) = census("spiral --size 3x3");
    assert_eq!((&centre["counts"][30], centre["hardest"].as_array().unwrap().len()), (&json!(148), 100));
    assert_eq!(census("ab@./c.@d").1["hardest"], json!(["0 c @ d/b a @ 0"]));
}

#[test]
fn text_has_a_chart_and_says_whether_it_is_all() {
    let whole = tilehop(&["census", "--size", "3x3"]).out;
    assert!(
        whole.contains(&format!("   24     24,047  {}\n", "#".repeat(40)))
            && whole.contains("181,440 positions in all")
    );
    assert!(whole.ends_with("6 4 7/8 5 0/3 2 1\n8 6 7/2 5 4/3 0 1\n"));
    let first = tilehop(&["census", "--size", "100x100", "--max-depth", "4"]);
    assert!(first.code == 0 && first.out.contains("Incomplete: 43 positions within 4 moves"));
}

#[test]
fn what_cannot_fit_is_refused_with_a_size_that_does() {
    let refused = tilehop(&["census", "--size", "2x5", "--memory", "100K"]);
    assert_eq!(refused.result(), (2, ""));
    let needed = refused.err.split_once("needs ").unwrap().1.split_once(" of memory").unwrap().0;
    assert_eq!(census(&format!("--size 2x5 --memory {}", needed.replace(' ', ""))).1["total"], 1_814_400);
    for size in ["4x4", "6x6", "256x256"] {
        assert!(tilehop(&["census", "--size", size, "--memory", "1G"]).err.contains("--max-depth"));
    }
}

#[test]
fn a_limit_leaves_the_finished_layers() {
    let (code, found) = census("--size 4x4 --max-depth 40 --memory 1M");
    assert_eq!((code, &found["complete"], &found["counts"][10]), (3, &json!(false), &json!(1948)));
    let (code, found) = census("--size 3x4 --time-limit 0s");
    assert_eq!((code, &found["counts"], &found["complete"]), (3, &json!([1]), &json!(false)));
}

#[test]
fn a_goal_must_be_whole() {
    let open = tilehop(&["census", "12?/4?6/78."]);
    assert!(open.code == 2 && open.err.contains("(column 3)"));
    assert!(tilehop(&["census"]).err.contains("--size"));
    assert!(tilehop(&["census", "123456789AB."]).err.contains("the goal has 12 cells"));
    let on_a_graph = Sandbox::new().with_file("star", "0 1\n0 2\n0 3\n");
    assert_eq!(on_a_graph.run(&["census", "--graph", "star", "--format", "length"]).result(), (0, "1\n1\n2"));
}
