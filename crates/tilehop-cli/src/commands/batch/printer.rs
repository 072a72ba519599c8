//! Printing the workers' results in the order of the input.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use tilehop::Cancel;

use crate::console::Console;
use crate::exit::Exit;

/// Results wait in memory for an earlier, slower puzzle until they are about this large.
const MOST_WAITING_BYTES: usize = 8 << 20;
/// Each different note is given once, and this many at most.
const MOST_NOTES: usize = 100;

/// What some lines gave.
#[derive(Debug, Default)]
pub struct Results {
    pub out: Vec<u8>,
    pub errors: String,
    /// Each with its line.
    pub notes: Vec<(u64, String)>,
    puzzles: u64,
    exit: Exit,
}

/// Where some results stand in their share of the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    MoreToCome,
    Finished,
    /// The rest of the share will never come, so nothing after it may be printed.
    Interrupted,
}

pub struct Printer<'a> {
    console: &'a Console,
    cancel: &'a Cancel,
    state: Mutex<State>,
    has_room: Condvar,
}

#[derive(Default)]
struct State {
    /// The share whose turn it is.
    turn: u64,
    waiting: BTreeMap<u64, Vec<(Results, Ending)>>,
    waiting_bytes: usize,
    noted: HashSet<String>,
    puzzles: u64,
    exit: Exit,
    is_closed: bool,
    failure: Option<anyhow::Error>,
}

impl Results {
    /// Counts one more puzzle.
    pub fn count(&mut self, exit: Exit) {
        (self.puzzles, self.exit) = (self.puzzles + 1, self.exit.and(exit));
    }

    fn bytes(&self) -> usize {
        let notes: usize = self.notes.iter().map(|(_, note)| note.len() + 32).sum();
        self.out.capacity() + self.errors.capacity() + notes + 512
    }
}

impl<'a> Printer<'a> {
    /// `cancel` is set if the results cannot be written.
    pub fn new(console: &'a Console, cancel: &'a Cancel) -> Self {
        Self { console, cancel, state: Mutex::default(), has_room: Condvar::new() }
    }

    /// Takes results of a share. It returns once there is room for more of them.
    pub fn add(&self, share: u64, results: Results, ending: Ending) {
        let mut state = self.lock();
        state.waiting_bytes += results.bytes();
        state.waiting.entry(share).or_default().push((results, ending));
        while let turn = state.turn
            && let Some(ready) = state.waiting.remove(&turn)
        {
            ready.into_iter().for_each(|(results, ending)| self.print(&mut state, results, ending));
            self.has_room.notify_all();
        }
        let is_full = |state: &mut State| {
            state.waiting_bytes > MOST_WAITING_BYTES && state.turn < share && !state.is_closed
        };
        drop(self.has_room.wait_while(state, is_full));
    }

    /// The exit code, and how many results were printed.
    pub fn finish(self) -> Result<(Exit, u64)> {
        let mut state = self.lock();
        let interrupted = if self.cancel.is_cancelled() { Exit::Bounded } else { Exit::Success };
        state.failure.take().map_or(Ok((interrupted.and(state.exit), state.puzzles)), Err)
    }

    fn print(&self, state: &mut State, results: Results, ending: Ending) {
        state.waiting_bytes -= results.bytes();
        if state.is_closed {
            return;
        }
        for (line, note) in results.notes {
            if state.noted.len() < MOST_NOTES && !state.noted.contains(&note) {
                let last =
                    if state.noted.len() + 1 == MOST_NOTES { " (further notes are left out)" } else { "" };
                self.console.note(&format!("line {line}: {note}{last}"));
                state.noted.insert(note);
            }
        }
        if !results.errors.is_empty() {
            self.console.tell(&results.errors);
        }
        if let Err(error) = self.console.print(&results.out) {
            state.failure = Some(error);
            self.cancel.cancel();
        }
        self.console.count_done(results.puzzles);
        (state.exit, state.puzzles) = (state.exit.and(results.exit), state.puzzles + results.puzzles);
        state.turn += u64::from(ending == Ending::Finished);
        state.is_closed = ending == Ending::Interrupted || state.failure.is_some();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
