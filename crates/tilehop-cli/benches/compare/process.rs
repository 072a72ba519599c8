//! Timing a process.

use std::fmt;
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;
use wait4::Wait4;

use crate::boards::Row;

pub struct Run {
    pub seconds: f64,
    /// The system's figure includes the memory that this process held when it started the child.
    pub peak_bytes: u64,
    pub out: String,
    pub err: String,
    /// The sum of the answers, and of the nodes where they are known.
    pub moves: i64,
    pub nodes: u64,
}

impl Run {
    pub fn of(command: &mut Command, input: &str) -> Self {
        Self::allowing(command, input, |_| false)
    }

    /// The command may fail if its standard error `is_expected`. The streams are files, so that this process takes no
    /// core while the other runs.
    fn allowing(command: &mut Command, input: &str, is_expected: impl Fn(&str) -> bool) -> Self {
        let [mut stdin, mut stdout, mut stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let share = |file: &std::fs::File| Stdio::from(file.try_clone().unwrap());
        command.stdin(stdin).stdout(share(&stdout)).stderr(share(&stderr));
        let started = Instant::now();
        let usage = command
            .spawn()
            .and_then(|child| child.wait4())
            .unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let seconds = started.elapsed().as_secs_f64();
        let [out, err] = [&mut stdout, &mut stderr].map(|file| {
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
            text
        });
        let has_answered = matches!(usage.status.code(), Some(0 | 1 | 3));
        assert!(has_answered || is_expected(&err), "{command:?} failed: {err}");
        Self { seconds, peak_bytes: usage.rusage.maxrss, out, err, moves: 0, nodes: 0 }
    }

    /// Sums what `length` reads from each line of the output.
    pub fn summing(self, length: impl Fn(&str) -> Option<i64>) -> Self {
        let read = |line| length(line).unwrap_or_else(|| panic!("no proven length in {line:?}"));
        Self { moves: self.out.lines().map(read).sum(), out: String::new(), ..self }
    }

    /// The one answer, which was printed as a length. It must agree with any `optimal` in `row`.
    pub fn bounds(&self, row: &Row) -> (i64, i64) {
        let answer = self.out.trim();
        let (lower, upper) = answer.split_once("..").unwrap_or((answer, answer));
        let lower = lower.parse().unwrap();
        let upper = upper.parse().unwrap_or(i64::MAX);
        if let Some(optimal) = row.get("optimal") {
            assert!((lower..=upper).contains(&optimal.parse().unwrap()), "{answer} is not {optimal}");
        }
        (lower, upper)
    }

    /// The two as one, as if they had run one after the other.
    pub fn then(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
            moves: self.moves + other.moves,
            nodes: self.nodes + other.nodes,
            ..other
        }
    }

    pub fn json(&self) -> impl Iterator<Item = serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap())
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>10.4} s{:>7} MB", self.seconds, self.peak_bytes / 1_000_000)?;
        match self.nodes {
            0 => write!(f, "{:28}", ""),
            nodes => write!(f, "{nodes:>13} nodes{:>6.0} ns", self.seconds * 1e9 / nodes as f64),
        }
    }
}

pub struct Tilehop {
    program: PathBuf,
    cache: PathBuf,
    _temporary: Option<TempDir>,
}

impl Tilehop {
    pub fn with_cache(cache: PathBuf) -> Self {
        Self { program: env!("CARGO_BIN_EXE_tilehop").into(), cache, _temporary: None }
    }

    pub fn with_empty_cache() -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let tilehop = Self::with_cache(folder.path().into());
        Self { _temporary: Some(folder), ..tilehop }
    }

    /// Another build of the command, with this cache.
    pub fn of_build(self, program: &Path) -> Self {
        Self { program: program.into(), ..self }
    }

    pub fn run(&self, args: &[&str], input: &str) -> Run {
        Run::of(Command::new(&self.program).args(args).env("TILEHOP_CACHE", &self.cache), input)
    }

    /// The most that the command has resident. GNU time starts it, so that the memory of this process does not count.
    /// It may refuse work that does not fit its memory.
    pub fn peak_bytes(&self, args: &[&str], input: &str) -> u64 {
        let mut command = Command::new("time");
        command.args(["--format", "%M"]).arg(&self.program).args(args).env("TILEHOP_CACHE", &self.cache);
        1024 * Run::allowing(&mut command, input, |err| err.contains("does not fit the memory limit"))
            .err
            .lines()
            .last()
            .and_then(|kib| kib.parse::<u64>().ok())
            .unwrap()
    }

    /// A command whose every answer must be proven.
    pub fn lengths(&self, args: &[&str], input: &str) -> Run {
        self.run(&[args, &["--format", "length"]].concat(), input).summing(|line| line.parse().ok())
    }

    /// The same, with its nodes.
    pub fn counted(&self, args: &[&str], input: &str) -> Run {
        let mut run = self.run(&[args, &["--format", "json"]].concat(), input);
        for row in Vec::from_iter(run.json()) {
            assert_eq!(row["status"], "optimal");
            run.moves += row["length"].as_i64().unwrap();
            run.nodes += row["nodes"].as_u64().unwrap();
        }
        run
    }
}
