//! MovingAI maps and scenarios.

use crate::Sandbox;
use crate::data::shared;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.G..\n.@T.\nS...\n";
const SCENARIO: &str =
    "version 1\n0\tmy map.map\t4\t3\t0\t0\t3\t0\t3.0\n0\tmy map.map\t4\t3\t3\t0\t0\t0\t3.0\n";

fn solve(map: &str, scenario: &str, options: &[&str]) -> crate::Ran {
    let sandbox = Sandbox::new().with_file("a.map", map).with_file("a.scen", scenario);
    sandbox
        .run(&[&["solve", "--map", "a.map", "--scenario", "a.scen", "--format", "length"], options].concat())
}

#[test]
fn a_scenario_gives_the_start_and_the_goal() {
    assert_eq!(solve(MAP, SCENARIO, &["--agents", "1"]).result(), (0, "3"));
    // The two cannot pass each other, so one goes round the walls.
    assert_eq!(solve(MAP, SCENARIO, &[]).result(), (0, "10"));
    let map = format!("\u{feff}{}\r\n", MAP.replace('\n', " \r\n"));
    for scenario in [
        SCENARIO.replace('\n', "\r\n"),
        SCENARIO.replace("my map", "map").replace('\t', " "),
        SCENARIO.replace('\t', ","),
        SCENARIO.replace('\t', ";").replace("3.0", "3,0"),
        SCENARIO.replace("version 1\n", ""),
    ] {
        assert_eq!(solve(&map, &scenario, &["--agents", "2"]).result(), (0, "10"), "{scenario}");
    }
}

#[test]
fn a_position_gets_the_walls_of_its_map() {
    let sandbox = Sandbox::new().with_file("a.map", MAP);
    let run = |args: &[&str]| sandbox.run(&[args, &["--map", "a.map", "--format", "length"]].concat());
    for start in [".a../..../....", ".a../.@@./...."] {
        assert_eq!(run(&["solve", start, "..../..../.a.."]).result(), (0, "4"));
        assert_eq!(run(&["solve", start, "????/????/?a??"]).result(), (0, "4"));
    }
    let scramble = run(&["scramble", "--distance", "0"]);
    assert_eq!(scramble.result(), (0, "1 2 3 4/5 @ @ 6/7 8 9 0"));
    let batch = sandbox.feed(
        &["batch", "--map", "a.map", "--format", "length"],
        "..../..../.a..\n".repeat(4) + "..../.a../....",
    );
    assert_eq!(batch.result(), (2, "3\n3\n3\n3\nerror"));
    assert!(
        run(&["solve", "..../.a../...."])
            .err
            .contains("a token at row 2, column 2, where the map has a wall")
    );
}

#[test]
fn a_fault_is_named_with_its_place() {
    let map = |from: &str, to: &str| solve(&MAP.replace(from, to), SCENARIO, &[]);
    let scenario = |from: &str, to: &str| solve(MAP, &SCENARIO.replacen(from, to, 1), &[]);
    for (ran, expected) in [
        (map("type octile\nheight 3\nwidth 4\nmap\n", ""), "a MovingAI map begins with"),
        (map("height 3", "height three"), "the height must be a whole number"),
        (map("height 3", "height 4"), "the height is 4, but the map has 3 rows"),
        (map("height 3", "height 2"), "the map has more rows"),
        (map("height 3", "height 99999"), "the limit is 65536"),
        (map(".@T.", ".@T"), "the width is 4, but this row has 3 cells"),
        (map("T", "#"), "`#` is not one of"),
        (scenario("4\t3", "3\t4"), "for a map 3 wide and 4 high"),
        (scenario("\t0\t0\t", "\t1\t1\t"), "agent 1 starts on a wall"),
        (scenario("\t0\t0\t", "\t4\t0\t"), "outside the map"),
        (scenario("\t0\t0\t", "\t3\t0\t"), "agent 2 starts where agent 1 does"),
        (scenario("\t0\t0\t", "\t-1\t0\t"), "the start x must be a whole number"),
        (scenario("\t3.0", ""), "nine fields"),
        (solve(MAP, SCENARIO, &["--agents", "3"]), "only 2 agents"),
        (solve(MAP, SCENARIO, &["--agents", "0"]), "at least 1"),
        (solve(SCENARIO, MAP, &[]), "a.map: a MovingAI map begins with"),
    ] {
        assert!(ran.code == 2 && ran.err.contains(expected), "{expected}: {}", ran.err);
    }
}

#[test]
fn a_hundred_agents_of_a_published_scenario() {
    let files =
        ["10.map", "10-random-1.scen"].map(|name| shared(&format!("data/movingai/random-32-32-{name}")));
    let [Some(map), Some(scenario)] = files else { return };
    assert_eq!(solve(&map, &scenario, &["--agents", "100", "--time-limit", "none"]).result(), (0, "2326"));
}

/// The sizes are those of MovingAI's den520d and w_woundedcoast.
#[test]
fn walls_do_not_count_towards_the_limit_on_cells() {
    for (height, width) in [(257, 256), (578, 642)] {
        // Every eighth row is free, and so is the first column.
        let row = |row: usize| {
            if row.is_multiple_of(8) { ".".repeat(width) } else { format!(".{}", "@".repeat(width - 1)) }
        };
        let rows: Vec<String> = (0..height).map(row).collect();
        let map = format!("type octile\nheight {height}\nwidth {width}\nmap\n{}\n", rows.join("\n"));
        let scenario =
            format!("0 a.map {width} {height} 200 0 100 256 0\n0 a.map {width} {height} 9 8 9 16 0\n");
        assert_eq!(solve(&map, &scenario, &[]).result(), (0, "582"));
        assert_eq!(solve(&map, &scenario, &["--agents", "1", "--after", "L200D56"]).result(), (0, "300"));
    }
    let refused = crate::tilehop(&["scramble", "--size", "257x256"]);
    assert!(refused.code == 2 && refused.err.contains("65792 cells that are not walls; the limit is 65536"));
}
