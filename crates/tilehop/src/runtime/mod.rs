//! The seams to the machine: clock, threads, memory and processor. Nothing else touches them.

mod crew;
pub(crate) mod hardware;
mod memory;
mod watch;

pub(crate) use crew::Crew;
pub(crate) use memory::{Ledger, Reservation, Words};
pub use watch::{Cancel, Limit};
pub(crate) use watch::{Stopwatch, Watch};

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

/// Runs `work` on two threads with no limits.
#[cfg(test)]
pub(crate) fn unlimited<R>(work: impl FnOnce(Budget) -> R) -> R {
    work(Budget {
        watch: &Watch::new(None, Cancel::new()),
        crew: &Crew::new(2),
        ledger: &Ledger::new(u64::MAX),
    })
}
