//! Running the solver without the GIL, so that Ctrl-C still stops it.
//!
//! Only Python's main thread can see a signal, so it must wait while another thread works. But starting a
//! thread takes longer than an easy puzzle. So a call that can be repeated is first tried on the calling
//! thread, with a short time limit.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use tilehop::{Cancel, Event, Solver};

use crate::question::warn;

/// The time limit of that first try. Ctrl-C is not seen during it, so it is too short for a person to notice.
pub const MOMENT: Duration = Duration::from_millis(20);
/// How often the waiting thread lets Python handle signals and progress.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A Python function that is given a [`ProgressRow`].
pub type Watcher<'a> = Option<&'a Py<PyAny>>;

/// The fields of `tilehop.Progress`.
#[derive(Default, IntoPyObject)]
pub struct ProgressRow {
    stage: &'static str,
    done: Option<f64>,
    total: Option<f64>,
    lower_bound: Option<u64>,
    upper_bound: Option<u64>,
    seconds_left: Option<f64>,
}

impl ProgressRow {
    pub fn part(stage: &'static str, done: f64, total: f64) -> Self {
        Self { stage, done: Some(done), total: Some(total), ..Self::default() }
    }

    fn of(event: Event) -> Option<Self> {
        let searching = |lower_bound, upper_bound, left: Option<Duration>| Self {
            stage: "searching",
            lower_bound: Some(lower_bound),
            upper_bound,
            seconds_left: left.map(|left| left.as_secs_f64()),
            ..Self::default()
        };
        Some(match event {
            Event::Searching { lower_bound, upper_bound, proof_time, .. } => {
                searching(lower_bound, upper_bound, proof_time)
            }
            Event::Improved { solution, lower_bound, .. } => {
                searching(lower_bound, Some(solution.cost()), None)
            }
            Event::Building { done, remaining, .. } => {
                Self { seconds_left: Some(remaining.as_secs_f64()), ..Self::part("building", done, 1.0) }
            }
            Event::Counting { done, .. } => Self::part("counting", done, 1.0),
            Event::Solving { done, total, .. } => Self::part("solving", done as f64, total as f64),
            _ => return None,
        })
    }
}

/// What the solver's threads leave for the thread that may call Python: their notes, and the latest progress.
#[derive(Clone, Default)]
pub struct Mailbox(Arc<Mutex<(Vec<String>, Option<ProgressRow>)>>);

impl Mailbox {
    /// A copy of `solver` that `cancel` stops, and its mailbox.
    pub fn attach(solver: &Solver, cancel: &Cancel) -> (Solver, Self) {
        let mailbox = Self::default();
        let own = mailbox.clone();
        let solver = solver.clone().with_cancel(cancel.clone()).with_listener(move |event| match event {
            Event::Note(note) => own.lock().0.push(note.to_owned()),
            _ => own.lock().1 = ProgressRow::of(event),
        });
        (solver, mailbox)
    }

    pub fn post(&self, progress: ProgressRow) {
        self.lock().1 = Some(progress);
    }

    /// Issues the notes as warnings, and shows any `watcher` the progress.
    pub fn deliver(&self, py: Python, watcher: Watcher) -> PyResult<()> {
        let (notes, progress) = std::mem::take(&mut *self.lock());
        warn(py, notes)?;
        watcher.zip(progress).map_or(Ok(()), |(watcher, progress)| watcher.call1(py, (progress,)).map(drop))
    }

    /// The next of the `messages`, or `None` after the last. It must be called without the GIL.
    pub fn wait_for<T>(&self, messages: &Receiver<T>, watcher: Watcher) -> PyResult<Option<T>> {
        loop {
            match messages.recv_timeout(SIGNAL_POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals().and_then(|()| self.deliver(py, watcher)))?
                }
                message => return Ok(message.ok()),
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, (Vec<String>, Option<ProgressRow>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `work` on the calling thread. Returns `None` if it takes longer than [`MOMENT`].
pub fn briefly<R: Send>(
    py: Python,
    solver: &Solver,
    work: impl FnOnce(&Solver) -> R + Send,
) -> PyResult<Option<R>> {
    let cancel = Cancel::after(MOMENT);
    let (solver, mailbox) = Mailbox::attach(solver, &cancel);
    let result = py.detach(|| Some(work(&solver)).filter(|_| !cancel.is_cancelled()));
    mailbox.deliver(py, None).and(Ok(result))
}

/// Runs `work` on another thread, with a solver that tells the `watcher` of its progress.
pub fn patiently<R: Send>(
    py: Python,
    (solver, watcher): (&Solver, Watcher),
    work: impl FnOnce(&Solver, &Mailbox) -> R + Send,
) -> PyResult<R> {
    let cancel = Cancel::new();
    let (solver, mailbox) = Mailbox::attach(solver, &cancel);
    let result = on_another_thread(py, (&mailbox, watcher), &cancel, || work(&solver, &mailbox));
    mailbox.deliver(py, watcher.filter(|_| result.is_ok())).and(result)
}

/// The same for `work` that needs no solver, and that `cancel` stops.
pub fn interruptibly<R: Send>(py: Python, cancel: &Cancel, work: impl FnOnce() -> R + Send) -> PyResult<R> {
    on_another_thread(py, (&Mailbox::default(), None), cancel, work)
}

/// If a signal's handler or the `watcher` raises, the work is stopped and waited for first.
fn on_another_thread<R: Send>(
    py: Python,
    (mailbox, watcher): (&Mailbox, Watcher),
    cancel: &Cancel,
    work: impl FnOnce() -> R + Send,
) -> PyResult<R> {
    py.detach(|| {
        std::thread::scope(|scope| {
            let (until_dropped, end) = channel::<()>();
            let thread =
                std::thread::Builder::new().spawn_scoped(scope, move || (work(), drop(until_dropped)).0)?;
            mailbox.wait_for(&end, watcher).inspect_err(|_| cancel.cancel())?;
            Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
