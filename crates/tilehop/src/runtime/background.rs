//! Work on a thread of its own: a table build, or the saving of a checkpoint.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Cancel, Deadline, HAS_THREADS_AND_FILES, Limit, lock};

/// A thread that waits for background work checks its deadline this often, so that Ctrl-C feels immediate.
const WAIT_POLL: Duration = Duration::from_millis(5);

/// Work that can outlast the caller that started it. Dropping this cancels the work and waits for it.
#[derive(Debug)]
pub(crate) struct Background {
    cancel: Cancel,
    done: Arc<DoneFlag>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Debug, Default)]
struct DoneFlag {
    is_set: Mutex<bool>,
    changed: Condvar,
}

/// Wakes the waiters when it is dropped, so even if the work panics.
struct DoneSignal(Arc<DoneFlag>);

impl Drop for DoneSignal {
    fn drop(&mut self) {
        *lock(&self.0.is_set) = true;
        self.0.changed.notify_all();
    }
}

impl Background {
    /// Starts `work`, which should stop at the deadline that it is given. It fails if no thread can be had.
    pub fn start(work: impl FnOnce(&Deadline) + Send + 'static) -> io::Result<Self> {
        if !HAS_THREADS_AND_FILES {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let cancel = Cancel::new();
        let done = Arc::<DoneFlag>::default();
        let deadline = Deadline::new(None, cancel.clone());
        let signal = DoneSignal(done.clone());
        let thread = thread::Builder::new().spawn(move || {
            work(&deadline);
            drop(signal);
        })?;
        Ok(Self { cancel, done, thread: Some(thread) })
    }

    pub fn is_done(&self) -> bool {
        *lock(&self.done.is_set)
    }

    pub fn wait(&self, deadline: &Deadline) -> Result<(), Limit> {
        let mut done = lock(&self.done.is_set);
        while !*done {
            deadline.check()?;
            done = self.done.changed.wait_timeout(done, WAIT_POLL).unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(())
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.cancel.cancel();
        if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join)
            && !thread::panicking()
        {
            std::panic::resume_unwind(panic);
        }
    }
}

/// Runs `work`, while another thread calls `tick` after each `pause`, and once more at the end. `tick`
/// returns the next pause. It fails, before any work, if no thread can be had.
pub(crate) fn alongside<R>(
    mut pause: Duration,
    mut tick: impl FnMut() -> Duration + Send,
    work: impl FnOnce() -> R,
) -> io::Result<R> {
    thread::scope(|scope| {
        let (_until_dropped, end) = mpsc::channel::<()>();
        thread::Builder::new().spawn_scoped(scope, move || {
            while end.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                pause = tick();
            }
            tick();
        })?;
        Ok(work())
    })
}
