//! Limits on memory and time, and signals.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::{HARD, Ran, Sandbox};

/// What docs/commands.md allows beyond `--memory`, in MiB.
const ALLOWANCE: u64 = 32;
const EIGHTY_MOVES: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

/// Starts the command with `args`, after the shell has run `before`. Signals that it leaves alone have their default effect.
fn start(sandbox: &Sandbox, before: &str, args: &[&str]) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{before}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_tilehop")]).args(args);
    command.current_dir(sandbox.0.path()).env("TILEHOP_CACHE", "cache");
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The first word of a line of the child's status, while it lives.
fn status(child: &Child, name: &str) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.into())
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    while !condition() {
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn commands_stay_within_their_memory() {
    let cases: [(&[&str], u64); 17] = [
        (&["census", "--size", "256x256", "--max-depth", "8", "--format", "json"], 16),
        (&["census", "--size", "256x256", "--max-depth", "30"], 64),
        (&["census", "--size", "5x5", "--max-depth", "30"], 512),
        (&["solve", EIGHTY_MOVES, "--time-limit", "3s"], 16),
        (&["solve", HARD, "--method", "bfs"], 256),
        (&["tables", "build", "--size", "4x4"], 32),
        (&["scramble", "--size", "4x4", "--distance", "18"], 16),
        (&["batch", "boards", "--time-limit", "100ms"], 16),
        (&["check", HARD], 16),
        (&["solve", "8672543.1", "--export", "x.png"], 1),
        (&["solve", "--size", "200x200", "--after", "R", "--export", "x.png"], 32),
        (&["solve", "--size", "70x70", "--after", "R", "--export", "x.png"], 32),
        (&["solve", "--size", "70x70", "--after", "R", "--export", "x.png"], 256),
        (&["solve", "--size", "48x48", "--after", "R9D9", "--export", "x.gif"], 16),
        (&["check", "123456780", "--moves-file", "letters"], 16),
        (&["check", "123456780", "--moves-file", "tokens"], 16),
        (&["judge", "lanqiao-jiugong", "--write", "cases"], 16),
    ];
    for (args, memory) in cases {
        let boards = format!("8672543.1\n{EIGHTY_MOVES}\n{HARD}\n").repeat(5);
        let sandbox = Sandbox::new().with_file("boards", boards);
        let sandbox =
            sandbox.with_file("letters", "RL".repeat(2 << 20)).with_file("tokens", "8 ".repeat(2 << 20));
        let limit = format!("{memory}M");
        let mut child =
            start(&sandbox, "exec >out", &[args, &["--threads", "2", "--memory", &limit]].concat());
        let mut peak = 0;
        wait_until(|| {
            peak = status(&child, "VmHWM:").map_or(peak, |kib| kib.parse::<u64>().unwrap() >> 10);
            child.try_wait().unwrap().is_some()
        });
        let ran = Ran::of(child);
        let is_refused_picture = ran.code == 2 && ran.err.contains("too large for a PNG") && memory == 32;
        assert!(
            (matches!(ran.code, 0 | 3) || is_refused_picture) && peak <= memory + ALLOWANCE,
            "{args:?}: {peak} MiB"
        );
    }
}

#[test]
fn a_small_address_space_is_a_limit_like_any_other() {
    let sandbox = Sandbox::new().with_file("boards", "8672543.1\n".repeat(20_000));
    let cases: [(u64, &[&str]); 4] = [
        (150_000, &["census", "--size", "5x5", "--max-depth", "30"]),
        (150_000, &["census", "--size", "5x5", "--max-depth", "30", "--memory", "4G", "--threads", "4"]),
        (150_000, &["batch", "boards"]),
        (100_000, &["solve", EIGHTY_MOVES, "--time-limit", "3s"]),
    ];
    for (kib, args) in cases {
        let ran = Ran::of(start(&sandbox, &format!("ulimit -v {kib}"), args));
        assert!(matches!(ran.code, 0 | 3), "{args:?}: {}", ran.err);
        assert_eq!(ran.err.contains("ulimit leaves room"), args.contains(&"4G"));
    }
}

#[test]
fn the_tables_of_many_goals_take_no_descriptors_and_leave_no_locks() {
    // Each goal has another pair of alike tokens.
    let start_position = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    let line = |(a, b): (u32, u32)| {
        let written =
            |tokens: [u32; 16]| tokens.map(|token| if token == b { a } else { token }.to_string()).join(" ");
        format!("{} -> {}\n", written(start_position), written(std::array::from_fn(|cell| cell as u32)))
    };
    let lines: String = (1..4).flat_map(|a| (8..16).map(move |b| (a, b))).map(line).collect();
    let sandbox = Sandbox::new().with_file("boards", lines);
    let ran = Ran::of(start(
        &sandbox,
        "ulimit -n 24",
        &["batch", "boards", "--threads", "2", "--time-limit", "none"],
    ));
    assert_eq!((ran.code, &ran.err[..]), (0, ""));
    let files: Vec<_> =
        fs::read_dir(sandbox.0.path().join("cache")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() > 24 && files.iter().all(|path| path.extension().unwrap() == "table"), "{files:?}");
}

#[test]
fn a_signal_saves_the_checkpoint_unless_it_was_ignored() {
    for signal in [Signal::HUP, Signal::INT, Signal::TERM] {
        for is_ignored in [false, true] {
            let sandbox = Sandbox::new();
            let number = signal.as_raw();
            let before = if is_ignored { format!("trap '' {number}") } else { ":".into() };
            let child =
                start(&sandbox, &before, &["solve", HARD, "--checkpoint", "proof", "--time-limit", "none"]);
            wait_until(|| sandbox.0.path().join("proof").exists());
            let ignored = u64::from_str_radix(&status(&child, "SigIgn:").unwrap(), 16).unwrap();
            let other = if signal == Signal::TERM { Signal::HUP } else { Signal::TERM };
            kill_process(Pid::from_child(&child), if is_ignored { other } else { signal }).unwrap();
            assert_eq!(
                (Ran::of(child).code, ignored >> (number - 1) & 1 == 1),
                (3, is_ignored),
                "{signal:?}"
            );
        }
    }
}

#[test]
fn a_checkpoint_serves_one_live_process_and_a_killed_one_leaves_nothing() {
    let sandbox = Sandbox::new();
    let again = || sandbox.run(&["solve", HARD, "--checkpoint", "proof", "--time-limit", "0s"]);
    let mut first = start(&sandbox, ":", &["solve", HARD, "--checkpoint", "proof", "--time-limit", "none"]);
    wait_until(|| sandbox.0.path().join("proof").exists());
    for _ in 0..5 {
        let second = again();
        assert!(second.code == 2 && second.err.contains("another process is using it"), "{}", second.err);
    }
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(again().code, 3);
    assert_eq!(sandbox.shell("ls -A | grep -v cache").result(), (0, "proof"));
}

/// A limit of 0 on the size of files stands for a full disk.
#[test]
fn a_full_disk_spoils_neither_a_finished_checkpoint_nor_the_next_try() {
    let sandbox = Sandbox::new();
    let on_full_disk = |args: &[&str]| Ran::of(start(&sandbox, "ulimit -f 0", args));
    for (start, length) in [("8672543.1", "31"), ("12345678.", "0"), ("21345678.", "-1")] {
        let file = format!("proof{length}");
        let solve = ["solve", start, "--checkpoint", &file, "--format", "length"];
        assert_eq!(sandbox.run(&solve).result().1, length);
        let ran = on_full_disk(&solve);
        assert!(ran.result().1 == length && !ran.err.contains("checkpoint"), "{}", ran.err);
    }
    let write = ["judge", "lanqiao-jiugong", "--write", "cases", "--cases", "2"];
    assert_eq!(on_full_disk(&write).code, 2);
    assert_eq!(sandbox.shell("ls -A cases").result(), (0, ""));
    assert_eq!(sandbox.run(&write).code, 0);
}

#[test]
fn the_first_ctrl_c_stops_a_gif_and_spares_the_old_file() {
    // One token goes down a corridor of 900 cells, which winds through a board of 41x43.
    let row = |row: usize| match row % 4 {
        1 => "@".repeat(42) + ".",
        3 => ".".to_owned() + &"@".repeat(42),
        _ => ".".repeat(43),
    };
    let empty = (0..41).map(row).collect::<Vec<_>>().join("/");
    let first = format!("a{}", &empty[1..]);
    let last = format!("{}a", &empty[..empty.len() - 1]);
    let sandbox = Sandbox::new().with_file("x.gif", "mine");
    let mut child =
        start(&sandbox, ":", &["solve", &first, &last, "--format", "length", "--export", "x.gif"]);
    // The result is printed before the picture is begun.
    let length = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let ran = Ran::of(child);
    assert!(
        length == "922" && ran.code == 3 && ran.err.contains("x.gif is not written"),
        "{length}: {}",
        ran.err
    );
    assert_eq!(fs::read(sandbox.0.path().join("x.gif")).unwrap(), b"mine");
}

#[test]
fn the_time_limit_covers_the_reading_of_a_large_graph() {
    let edges: String = (0..1000).flat_map(|a| (0..a).map(move |b| format!("{a} {b}\n"))).collect();
    let sandbox = Sandbox::new().with_file("graph", edges);
    let position = format!("0{}", " a".repeat(999));
    for (command, length, status) in [("solve", "0..", "bounded"), ("check", "unknown", "unknown")] {
        let run = |limit: &str, format: &str| {
            sandbox.run(&[command, &position, "--graph", "graph", "--time-limit", limit, "--format", format])
        };
        assert_eq!(run("0s", "length").result(), (3, length));
        let row = run("0s", "json").json().remove(0);
        assert!(
            row["status"] == status && row["reason"].as_str().unwrap().contains("before the puzzle was read")
        );
        assert_eq!(run("1h", "length").code, 0);
    }
}

#[test]
fn a_suspended_builder_holds_nobody_up() {
    let sandbox = Sandbox::new();
    let args = [
        "solve",
        "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3",
        "blank-first",
        "--threads",
        "1",
        "--format",
        "length",
    ];
    assert_eq!(sandbox.run(&args).result(), (0, "57"));
    let files = || fs::read_dir(sandbox.0.path().join("cache")).unwrap().map(|entry| entry.unwrap().path());
    let tables: Vec<_> = files().collect();
    assert!(!tables.is_empty() && tables.iter().all(|path| path.extension().unwrap() == "table"));

    let hold = |table: &std::path::PathBuf| {
        fs::remove_file(table).unwrap();
        fs::File::create(table.with_extension("table.lock")).inspect(|lock| lock.lock().unwrap()).unwrap()
    };
    let _locks: Vec<_> = tables.iter().map(hold).collect();
    let ran = sandbox.run(&[&args[..], &["--time-limit", "none"]].concat());
    assert_eq!((ran.result(), ran.err.matches("stops waiting").count()), ((0, "57"), 1));
    assert!(tables.iter().all(|table| table.exists()));
}
