//! Programs run in turn on the same work, so that a noisy machine treats them alike.

use std::path::{Path, PathBuf};

use crate::process::Run;

type Program<'a> = (&'a str, Box<dyn Fn() -> Run + 'a>);

pub struct Comparison<'a> {
    title: &'a str,
    programs: Vec<Program<'a>>,
}

impl<'a> Comparison<'a> {
    pub fn new(title: &'a str) -> Self {
        Self { title, programs: Vec::new() }
    }

    pub fn with(mut self, name: &'a str, run: impl Fn() -> Run + 'a) -> Self {
        self.programs.push((name, Box::new(run)));
        self
    }

    /// Adds a peer, if its path was given.
    pub fn peer(self, name: &'a str, path: &'a Option<PathBuf>, run: impl Fn(&Path) -> Run + 'a) -> Self {
        match path {
            Some(path) => self.with(name, move || run(path)),
            None => self,
        }
    }

    /// Prints each program's best time, also as a multiple of the first one's. Returns the sum of
    /// the answers, on which all must agree.
    pub fn run(self, rounds: usize) -> i64 {
        let runs: Vec<Vec<Run>> =
            (0..rounds.max(1)).map(|_| self.programs.iter().map(|(_, run)| run()).collect()).collect();
        let best = |program: usize| {
            runs.iter().map(|round| &round[program]).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
        };
        println!("{}", self.title);
        for (program, (name, _)) in self.programs.iter().enumerate() {
            println!("  {name:<28}{}  {:>8.2}x", best(program), best(program).seconds / best(0).seconds);
            assert!(
                runs.iter().all(|round| round[program].moves == best(0).moves),
                "{name} has other answers"
            );
        }
        best(0).moves
    }
}
