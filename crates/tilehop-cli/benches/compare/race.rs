//! Programs run in turn on the same work, so that a noisy machine treats them alike.

use std::path::{Path, PathBuf};

use crate::process::Run;

type Entrant<'a> = (&'a str, Box<dyn Fn() -> Run + 'a>);

pub struct Race<'a> {
    title: &'a str,
    entrants: Vec<Entrant<'a>>,
}

impl<'a> Race<'a> {
    pub fn new(title: &'a str) -> Self {
        Self { title, entrants: Vec::new() }
    }

    pub fn with(mut self, name: &'a str, run: impl Fn() -> Run + 'a) -> Self {
        self.entrants.push((name, Box::new(run)));
        self
    }

    /// Enters a peer, if its path was given.
    pub fn peer(self, name: &'a str, path: &'a Option<PathBuf>, run: impl Fn(&Path) -> Run + 'a) -> Self {
        match path {
            Some(path) => self.with(name, move || run(path)),
            None => self,
        }
    }

    /// Prints each entrant's best time, also as a multiple of the first one's. Returns the sum of
    /// the answers, on which all must agree.
    pub fn run(self, rounds: usize) -> i64 {
        let runs: Vec<Vec<Run>> =
            (0..rounds.max(1)).map(|_| self.entrants.iter().map(|(_, run)| run()).collect()).collect();
        let best = |entrant: usize| {
            runs.iter().map(|round| &round[entrant]).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap()
        };
        println!("{}", self.title);
        for (entrant, (name, _)) in self.entrants.iter().enumerate() {
            println!("  {name:<28}{}  {:>8.2}x", best(entrant), best(entrant).seconds / best(0).seconds);
            assert!(
                runs.iter().all(|round| round[entrant].moves == best(0).moves),
                "{name} has other answers"
            );
        }
        best(0).moves
    }
}
