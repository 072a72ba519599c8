//! `--export`, `--steps` and colour.

use std::fs;

use crate::{Ran, Sandbox, tilehop};

fn read(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.0.path().join(name)).unwrap()
}

/// What a GIF shows after each of its frames.
fn pictures(bytes: &[u8]) -> Vec<Vec<u8>> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let palette = decoder.global_palette().unwrap().to_vec();
    let mut picture = vec![0; 3 * width * usize::from(decoder.height())];
    let mut pictures = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (at, &index) in
            frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent)
        {
            let row = usize::from(frame.top) + at / usize::from(frame.width);
            let column = usize::from(frame.left) + at % usize::from(frame.width);
            picture[3 * (row * width + column)..][..3]
                .copy_from_slice(&palette[3 * usize::from(index)..][..3]);
        }
        pictures.push(picture.clone());
    }
    pictures
}

#[test]
fn a_gif_ends_on_the_goal_and_draws_labels_as_text() {
    let gif = |start: &str, goal: &str| {
        let sandbox = Sandbox::new();
        assert_eq!(sandbox.run(&["solve", start, goal, "--export", "x.GIF"]).code, 0);
        pictures(&read(&sandbox, "x.GIF"))
    };
    let goal = "& <script>/红 .";
    let one = gif(". &/红 <script>", goal);
    let other = gif(". <script>/& 红", goal);
    let differing = |a: &[u8], b: &[u8]| a.iter().zip(b).filter(|(a, b)| a.abs_diff(**b) > 24).count();
    assert_eq!((one.len(), differing(&one[12], &other[12])), (13, 0));
    assert!(differing(&one[0], &other[0]) > 1000);
    assert!(differing(&one[12], &gif(". &/红 <strike>", "& <strike>/红 .")[12]) > 100);
}

#[test]
fn a_strip_numbers_its_steps_and_colours_like_tokens_alike() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["solve", "aab/b.c", "aab/.bc", "--export", "x.svg"]).code, 0);
    let svg = String::from_utf8(read(&sandbox, "x.svg")).unwrap();
    assert!(
        ["1 move, proven shortest", ">Move 1: b right<", ">Goal<"].iter().all(|words| svg.contains(words))
    );
    assert_eq!((svg.matches(">b</text>").count(), svg.matches("-1\" transform").count()), (1, 4));
}

#[test]
fn a_png_is_the_strip_at_twice_its_size() {
    let sandbox = Sandbox::new();
    for file in ["x.svg", "x.png"] {
        assert_eq!(sandbox.run(&["solve", "12345678.", "123.46758", "--export", file]).code, 0);
    }
    let svg = String::from_utf8(read(&sandbox, "x.svg")).unwrap();
    let png = read(&sandbox, "x.png");
    let [width, height] = [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()) / 2);
    assert!(png.starts_with(b"\x89PNG") && svg.contains(&format!(r#"width="{width}" height="{height}""#)));
}

#[test]
fn a_census_has_a_chart() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["census", "--size", "3x3", "--export", "x.svg"]).code, 0);
    let svg = String::from_utf8(read(&sandbox, "x.svg")).unwrap();
    assert!(
        [">Moves from the goal<", ">Positions<", ">25,000<", "31 moves: 2 positions"]
            .iter()
            .all(|words| svg.contains(words))
    );
    assert!(sandbox.run(&["census", "--size", "3x3", "--export", "x.gif"]).err.contains("must end in .svg"));
}

#[test]
fn a_failed_export_still_prints_and_harms_nothing() {
    let start = format!("a{}", ".".repeat(1200));
    let goal = format!("{}a", ".".repeat(1200));
    let sandbox = Sandbox::new().with_file("x.svg", "mine").with_file("x.gif", "mine");
    for file in ["x.svg", "x.gif", "absent/x.html"] {
        let ran =
            sandbox.run(&["solve", &start, &goal, "--board", "line", "--format", "json", "--export", file]);
        assert_eq!((ran.code, ran.json().len(), &ran.json()[0]["length"]), (2, 1, &1200.into()));
        assert!(
            ran.err.contains("is not written")
                && ran.err.contains("the solution has 1200; export to .html") == file.starts_with('x')
        );
    }
    assert_eq!(sandbox.run(&["solve", "21345678.", "--export", "x.svg"]).code, 1);
    assert_eq!(sandbox.run(&["solve", "12345678.", "--export", "x.jpg"]).result(), (2, ""));
    #[cfg(unix)]
    {
        let mut full = std::process::Command::new("sh");
        full.args([
            "-c",
            "ulimit -f 1; exec \"$0\" solve 8672543.1 --export x.svg",
            env!("CARGO_BIN_EXE_tilehop"),
        ]);
        assert_eq!(full.current_dir(sandbox.0.path()).output().unwrap().status.code(), Some(2));
    }
    assert_eq!([read(&sandbox, "x.svg"), read(&sandbox, "x.gif")], [b"mine"; 2]);
    assert_eq!(fs::read_dir(sandbox.0.path()).unwrap().count(), 2);
}

#[test]
fn steps_draw_every_position() {
    let grid = tilehop(&["solve", "1 2/. 3", "--steps"]).out;
    assert!(grid.ends_with("\nstart         1. 3 left\n1 2           1 2\n. 3           3 .\n"), "{grid}");
    let line = tilehop(&["solve", ".ab", "--board", "line", "--steps"]).out;
    assert!(line.ends_with("\n. a b    start\na . b    1. a to cell 0\na b .    2. b to cell 1\n"), "{line}");
}

#[test]
fn colour_is_only_where_it_is_wanted() {
    let is_coloured = |args: &[&str], variables: &[&str]| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(args);
        command
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(variables.iter().map(|name| (name, "1")));
        let ran = Ran::of(command.spawn().unwrap());
        (ran.out + &ran.err).contains('\x1b')
    };
    for args in [&["solve", "1234567.8", "--steps"][..], &["solve", "oops"], &["solve", "1234567.8", "--all"]]
    {
        let seen = [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]]
            .map(|variables| is_coloured(args, variables));
        assert_eq!(seen, [false, true, false], "{args:?}");
    }
}
