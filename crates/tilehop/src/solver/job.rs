//! Assembling a kit on a thread of its own, so that it can outlast the puzzle that wanted it.

use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::family::{Family, Offer};
use super::{Event, Listener, Solver};
use crate::error::Error;
use crate::runtime::{Budget, Cancel, Limit, Stopwatch, Watch, lock};
use crate::tables::Reporter;

/// How often a waiting puzzle looks at its clock and its cancel flag.
const POLL: Duration = Duration::from_millis(5);

/// A kit being assembled. Dropping it stops the work.
#[derive(Debug)]
pub(super) struct Job {
    cancel: Cancel,
    done: Arc<(Mutex<bool>, Condvar)>,
    thread: Option<JoinHandle<()>>,
}

/// Wakes the waiters however the thread ends.
struct Signal(Arc<(Mutex<bool>, Condvar)>);

impl Drop for Signal {
    fn drop(&mut self) {
        *lock(&self.0.0) = true;
        self.0.1.notify_all();
    }
}

impl Job {
    /// `None` if the system has no thread to give.
    pub fn start(solver: &Solver, family: &Arc<Family>, offer: Offer) -> Option<Self> {
        let (cancel, done) = (Cancel::new(), Arc::<(Mutex<bool>, Condvar)>::default());
        let (resources, family, signal) = (solver.resources.clone(), family.clone(), Signal(done.clone()));
        let watch = Watch::new(None, cancel.clone());
        let progress = Progress::new(solver.listener.clone(), offer.price / resources.crew.size() as f64);
        let work = move || {
            let (_signal, _seat) = (signal, resources.crew.sit());
            let budget = Budget { watch: &watch, crew: &resources.crew, ledger: &resources.ledger };
            let kit = family.recipe(offer.recipe).assemble(
                &family.setting,
                &resources.store,
                false,
                budget,
                &progress,
            );
            family.finish(offer.recipe, kit);
        };
        Some(Self { cancel, done, thread: Some(thread::Builder::new().spawn(work).ok()?) })
    }

    pub fn is_done(&self) -> bool {
        *lock(&self.done.0)
    }

    pub fn wait(&self, watch: &Watch) -> Result<(), Limit> {
        let mut done = lock(&self.done.0);
        while !*done {
            watch.check()?;
            done = self.done.1.wait_timeout(done, POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(())
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel.cancel();
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join)
            && !thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }
}

/// Turns the news of a build into events.
pub(super) struct Progress {
    listener: Listener,
    started: Stopwatch,
    /// The expected time in nanoseconds, which counts until the clock has more to say.
    expected: f64,
    /// Whether a table that cannot be saved ends the work, and the first that could not.
    insists: bool,
    failure: Mutex<Option<Error>>,
}

impl Progress {
    fn new(listener: Listener, expected: f64) -> Self {
        Self { listener, started: Stopwatch::start(), expected, insists: false, failure: Mutex::new(None) }
    }

    /// For work whose whole point is the saved tables.
    pub fn insisting(listener: Listener, expected: f64) -> Self {
        Self { insists: true, ..Self::new(listener, expected) }
    }

    pub fn failure(&self) -> Option<Error> {
        lock(&self.failure).take()
    }
}

impl Reporter for Progress {
    fn progress(&self, done: f64) {
        const PRIOR: f64 = 0.05;
        let whole = (self.started.elapsed().as_secs_f64() + PRIOR * self.expected * 1e-9) / (done + PRIOR);
        let remaining = Duration::try_from_secs_f64(whole * (1.0 - done)).unwrap_or_default();
        (self.listener)(Event::Building { done, remaining });
    }

    fn note(&self, note: String) {
        (self.listener)(Event::Note(&note));
    }

    fn unsaved(&self, path: PathBuf, cause: std::io::Error) -> Result<(), Limit> {
        if self.insists {
            *lock(&self.failure) = Some(Error::Cache { path, cause });
            return Err(Limit::Cancelled);
        }
        self.note(format!("cannot save tables in {}, so they stay in memory: {cause}", path.display()));
        Ok(())
    }
}
