//! The seams to the machine: clock, threads, memory and processor. Nothing else touches them.

mod crew;
pub(crate) mod hardware;
mod memory;
mod watch;

pub(crate) use crew::Crew;
pub(crate) use memory::{Ledger, Reservation, Words};
pub use watch::{Cancel, Limit};
pub(crate) use watch::{MOST_MOVES, Stopwatch, Watch};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex whose contents stay valid if a holder panics, as all of ours do.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a long computation may use, and what tells it to stop.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    pub watch: &'a Watch,
    pub crew: &'a Crew,
    pub ledger: &'a Ledger,
}

impl Budget<'_> {
    /// The nanoseconds that all threads together have left, if there is a time limit.
    pub fn effort_left(self) -> Option<f64> {
        self.watch.remaining().map(|left| left.as_nanos() as f64 * self.crew.size() as f64)
    }
}

/// Runs `work` on two threads with no limits.
#[cfg(test)]
pub(crate) fn unlimited<R>(work: impl FnOnce(Budget) -> R) -> R {
    work(Budget { watch: &Watch::endless(), crew: &Crew::new(2), ledger: &Ledger::new(u64::MAX) })
}
