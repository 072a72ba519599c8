use crate::tilehop;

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
