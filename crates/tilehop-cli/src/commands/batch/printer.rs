//! Printing the workers' results in the order of the input.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use tilehop::Cancel;
use tilehop_base::phrase;
use tilehop_common::failure::{Failure, Result};

use crate::console::Console;
use crate::exit::Exit;

/// Results wait in memory for an earlier, slower puzzle until they are about this large.
const MAX_WAITING_BYTES: usize = 8 << 20;
/// Each different note is given once, and this many at most.
const MAX_NOTES: usize = 100;

/// The output, errors and notes of some consecutive lines.
#[derive(Debug, Default)]
pub struct Results {
    pub out: Vec<u8>,
    pub errors: String,
    /// The notes, each with the number of its line.
    pub notes: Vec<(u64, String)>,
    puzzles: u64,
    exit: Exit,
}

/// How far a chunk has got when some of its results are handed over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChunkState {
    MoreToCome,
    Finished,
    /// The rest of the chunk will never come, so nothing after it may be printed.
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
    /// The index of the chunk that is printed next.
    turn: u64,
    waiting: BTreeMap<u64, Vec<(Results, ChunkState)>>,
    waiting_bytes: usize,
    noted: HashSet<String>,
    puzzles: u64,
    exit: Exit,
    is_closed: bool,
    failure: Option<Failure>,
}

impl Results {
    /// Counts one more puzzle.
    pub fn count(&mut self, exit: Exit) {
        self.puzzles += 1;
        self.exit = self.exit.and(exit);
    }

    /// About how much memory these results take. The added numbers allow for the containers.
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

    /// Takes results of the chunk with this index, and prints all that are now in order. Blocks while too many
    /// results wait for an earlier chunk.
    pub fn add(&self, chunk: u64, results: Results, chunk_state: ChunkState) {
        let mut state = self.lock();
        state.waiting_bytes += results.bytes();
        state.waiting.entry(chunk).or_default().push((results, chunk_state));
        while let turn = state.turn
            && let Some(ready) = state.waiting.remove(&turn)
        {
            for (results, chunk_state) in ready {
                self.print(&mut state, results, chunk_state);
            }
            self.has_room.notify_all();
        }
        let is_full = |state: &mut State| {
            state.waiting_bytes > MAX_WAITING_BYTES && state.turn < chunk && !state.is_closed
        };
        drop(self.has_room.wait_while(state, is_full));
    }

    /// The exit code, and how many results were printed.
    pub fn finish(self) -> Result<(Exit, u64)> {
        let mut state = self.lock();
        let interrupted = if self.cancel.is_cancelled() { Exit::Bounded } else { Exit::Success };
        state.failure.take().map_or(Ok((interrupted.and(state.exit), state.puzzles)), Err)
    }

    fn print(&self, state: &mut State, results: Results, chunk_state: ChunkState) {
        state.waiting_bytes -= results.bytes();
        if state.is_closed {
            return;
        }
        for (line, note) in results.notes {
            if state.noted.len() < MAX_NOTES && !state.noted.contains(&note) {
                let is_last = state.noted.len() + 1 == MAX_NOTES;
                let ending =
                    is_last.then(|| phrase!(" (further notes are left out)", "（之后的提示不再显示）"));
                self.console.note(&phrase!(
                    [line, note = note.clone(), ending],
                    "line {line}: {note}{ending}",
                    "第 {line} 行：{note}{ending}"
                ));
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
        state.exit = state.exit.and(results.exit);
        state.puzzles += results.puzzles;
        state.turn += u64::from(chunk_state == ChunkState::Finished);
        state.is_closed = chunk_state == ChunkState::Interrupted || state.failure.is_some();
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
