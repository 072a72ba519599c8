use crate::{Sandbox, tilehop};

fn status(args: &[&str]) -> (i32, String) {
    let ran = tilehop(&[&["check", "--format", "json"], args].concat());
    (ran.code, ran.json()[0]["status"].as_str().unwrap().to_owned())
}

#[test]
fn solvability_depends_on_the_goal() {
    assert_eq!(status(&[crate::HARD]), (0, "solvable".into()));
    assert_eq!(status(&["12345678.", "spiral"]), (1, "unsolvable".into()));
    assert_eq!(status(&["21345678.", "spiral"]), (0, "solvable".into()));
    assert_eq!(status(&[crate::HARD, "--method", "bfs", "--memory", "1M"]), (3, "unknown".into()));
}

#[test]
fn moves_are_replayed() {
    let replay = |moves| status(&["12345678.", "123.46758", "--moves", moves]);
    assert_eq!(replay("RDR"), (0, "reached".into()));
    assert_eq!(replay("8 5"), (1, "not-reached".into()));
    assert_eq!(replay("8 1"), (1, "illegal".into()));
    assert_eq!(replay("RDZ"), (2, "invalid".into()));
}

#[test]
fn the_other_convention_is_suggested() {
    let ran = tilehop(&["check", "12345678.", "123.46758", "--moves", "LUL"]);
    assert!(ran.out.contains("move 1 is illegal") && ran.out.contains("--letters blank"), "{}", ran.out);
}

#[test]
fn the_position_is_where_the_legal_moves_end() {
    let end = |moves| tilehop(&["check", "12345678.", "--moves", moves, "--format", "json"]).json().remove(0);
    assert_eq!((&end("RRR")["position"], &end("RRR")["length"]), (&"1 2 3/4 5 6/0 7 8".into(), &2.into()));
    assert_eq!(end("RL")["position"], "1 2 3/4 5 6/7 8 0");
    // A tap on a distant token makes a move for each token that it pushes.
    assert_eq!((&end("7 1")["position"], &end("7 1")["length"]), (&"0 2 3/1 5 6/4 7 8".into(), &4.into()));
}

/// The whole output, each list with and without its heading, and the sentences alone.
fn printed_forms(printed: &str) -> Vec<String> {
    let is_heading =
        |line: &&str| ["Tokens to", "Letters", "Cells,"].iter().any(|word| line.starts_with(word));
    let mut forms = vec![printed.to_owned()];
    for heading in printed.lines().filter(is_heading) {
        let below =
            printed.split_once(heading).unwrap().1.lines().skip(1).take_while(|line| line.starts_with(' '));
        let list = [heading].into_iter().chain(below).collect::<Vec<_>>().join("\n");
        let bare = list.split_once(':').unwrap().1;
        forms.extend([bare.to_owned(), bare.replace('\n', " "), list.clone()]);
    }
    let sentences: Vec<&str> = printed.lines().filter(|line| line.contains(". token ")).collect();
    forms.extend((!sentences.is_empty()).then(|| sentences.join("\n")));
    forms
}

#[test]
fn whatever_solve_prints_is_read_back() {
    let sandbox = Sandbox::new().with_file("g", "graph { a -- \"b to cell a\" -- 蓝 -- a -- d }");
    let puzzles: [&[&str]; 12] = [
        &["1 . 2/. 3 4", "1 2 3/4 . ."],
        &["12345678."],
        &["8672543.1", "--runs"],
        &["8672543.1", "--letters", "blank"],
        &["14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", "blank-first", "--runs"],
        &["aab/b.c/cdd", "ddc/c.b/baa"],
        &["abc/de./f..", "..f/.ed/cba"],
        &["U . L/R D x", "U L ./R D x"],
        &[".23/451/786", "--board", "torus"],
        &["012345678", "087654321", "--board", "ring", "--reach", "2"],
        &["W.W/.../B.B", "B.B/.../W.W", "--board", "knight"],
        &["21..", "--graph", "g"],
    ];
    for puzzle in puzzles {
        let run = |args: &[&str]| sandbox.run(&[args, puzzle].concat()).out;
        let mut forms = printed_forms(&run(&["solve"]));
        forms.extend([run(&["solve", "--steps"]), run(&["solve", "--format", "json"])]);
        // With more blanks there are millions of shortest solutions.
        if puzzle[0].len() < 12 && puzzle[0].matches('.').count() <= 2 {
            forms.push(run(&["solve", "--all"]).lines().last().unwrap().into());
        }
        for moves in forms {
            let ran = sandbox
                .feed(&[&["check", "--moves-file", "-", "--format", "length"], puzzle].concat(), &moves);
            assert_eq!(ran.result(), (0, "reached"), "{puzzle:?}: {moves}\n{}", ran.err);
        }
    }
    // A heading says whose direction its letters name.
    let line = sandbox.feed(&["batch", "--letters", "blank"], "8672543.1").out;
    assert_eq!(status(&["8672543.1", "--moves", &line]), (0, "reached".into()));
}

#[test]
fn a_full_stop_after_a_token_is_not_taken_for_a_number() {
    for moves in ["8. 5. 4.", "1. 2. 3."] {
        assert_eq!(status(&["12345678.", "--moves", moves]), (2, "invalid".into()), "{moves}");
    }
    assert_eq!(status(&["123456078", "--moves", "7 8."]), (0, "reached".into()));
}

#[test]
fn a_wrong_parity_is_counted_in_inversions_and_names_the_swap_that_was_made() {
    for (start, count, swap) in [
        ("21345678.", "has 1 inversion ", "`2` and `1`"),
        ("18345672.", "has 11 inversions", "`8` and `2`"),
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0", "1 + 4 and 0 + 4", "`15` and `14`"),
        ("2 1 3 4/5 6 7 0/9 10 11 8/13 14 15 12", "7 + 2 and 0 + 4", "`2` and `1`"),
        ("2 1 3 4/5 6 7 8/9 10 @ 0", "have 1 inversion ", "`2` and `1`"),
    ] {
        let out = tilehop(&["check", start]).out;
        assert!([count, swap, "逆序数"].iter().all(|words| out.contains(words)), "{out}");
    }
}
