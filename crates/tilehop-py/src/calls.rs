//! Running the solver without the GIL, so that Ctrl-C still stops it.
//!
//! Only Python's main thread can see a signal, so it must wait while another thread works. But starting a
//! thread takes longer than an easy puzzle. So a call that can be repeated is first tried on the calling
//! thread, with a short time limit.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tilehop::{Cancel, Event, Message, Solver};
use tilehop_base::words::Wording;
use tilehop_common::report::{Progress, Stage, worded};

use crate::exceptions::warn;

/// The time limit of that first try. Ctrl-C is not seen during it, so it is too short for a person to notice.
const MOMENT: Duration = Duration::from_millis(20);
/// How often the waiting thread lets Python handle signals and progress.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What the solver's threads leave for the thread that may call Python.
#[derive(Clone, Default)]
pub struct Mailbox(Arc<Mutex<News>>);

#[derive(Default)]
struct News {
    notes: Vec<Message>,
    progress: Progress,
    /// Whether the progress has changed since it was last delivered.
    has_changed: bool,
}

impl Mailbox {
    pub fn post(&self, change: impl FnOnce(Progress) -> Progress) {
        let mut news = self.lock();
        news.progress = change(news.progress);
        news.has_changed = true;
    }

    fn lock(&self) -> MutexGuard<'_, News> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One try at some work: what stops it, and where its news goes.
#[derive(Clone, Default)]
pub struct Attempt {
    pub cancel: Cancel,
    pub mailbox: Mailbox,
}

impl Attempt {
    /// `solver`, as a part of this attempt.
    pub fn attach(&self, solver: Solver) -> Solver {
        let mailbox = self.mailbox.clone();
        solver.with_cancel(self.cancel.clone()).with_listener(move |event| match event {
            Event::Note(note) => mailbox.lock().notes.push(note.clone()),
            _ => mailbox.post(|progress| progress.after(event)),
        })
    }
}

/// Whom a call is for.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub wording: Wording,
    /// A Python function that is given the fields of a `tilehop.Progress`.
    pub watcher: Option<&'a Py<PyAny>>,
}

impl Caller<'_> {
    /// Runs `work`, which must be safe to repeat: first for a [`MOMENT`] on this thread, and if that is too short, from the
    /// beginning on a thread of its own. It is told how much of the `time` is left.
    pub fn repeatably<R: Send>(
        self,
        py: Python,
        time: Option<Duration>,
        work: impl Fn(&Attempt, Option<Duration>) -> R + Sync,
    ) -> PyResult<R> {
        let started = Instant::now();
        // A first try that is thrown away would use up too much of so short a limit.
        if time.is_none_or(|time| time >= 10 * MOMENT || time <= MOMENT / 2) {
            let attempt = Attempt { cancel: Cancel::after(MOMENT), mailbox: Mailbox::default() };
            let result = py.detach(|| Some(work(&attempt, time)).filter(|_| !attempt.cancel.is_cancelled()));
            self.unwatched().deliver(py, &attempt.mailbox)?;
            if let Some(result) = result {
                return Ok(result);
            }
        }
        self.patiently(py, |attempt| work(attempt, time.map(|time| time.saturating_sub(started.elapsed()))))
    }

    /// Runs `work` on a thread of its own. If a signal's handler or the watcher raises, it is stopped and waited for first.
    pub fn patiently<R: Send>(self, py: Python, work: impl FnOnce(&Attempt) -> R + Send) -> PyResult<R> {
        let attempt = &Attempt::default();
        let result: PyResult<R> = py.detach(|| {
            std::thread::scope(|scope| {
                let (until_dropped, end) = channel::<()>();
                let thread = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let _until_dropped = until_dropped;
                    work(attempt)
                })?;
                self.wait_for(&end, &attempt.mailbox).inspect_err(|_| attempt.cancel.cancel())?;
                Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        });
        let caller = if result.is_ok() { self } else { self.unwatched() };
        caller.deliver(py, &attempt.mailbox).and(result)
    }

    /// The next of the `messages`, or `None` after the last. It must be called without the GIL.
    pub fn wait_for<T>(self, messages: &Receiver<T>, mailbox: &Mailbox) -> PyResult<Option<T>> {
        loop {
            match messages.recv_timeout(SIGNAL_POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {
                    Python::attach(|py| py.check_signals().and_then(|()| self.deliver(py, mailbox)))?
                }
                message => return Ok(message.ok()),
            }
        }
    }

    /// Issues the notes as warnings, and shows any watcher the progress.
    pub fn deliver(self, py: Python, mailbox: &Mailbox) -> PyResult<()> {
        let mut news = mailbox.lock();
        let notes = std::mem::take(&mut news.notes);
        let progress = std::mem::take(&mut news.has_changed).then_some(news.progress);
        drop(news);
        warn(py, worded(&notes, self.wording))?;
        let Some((watcher, progress)) = self.watcher.zip(progress) else { return Ok(()) };
        watcher.call1(py, (ProgressFields::of(py, progress)?,)).map(drop)
    }

    pub fn unwatched(self) -> Self {
        Self { watcher: None, ..self }
    }
}

/// The fields of `tilehop.Progress`, which has only what belongs to its stage.
#[derive(IntoPyObject)]
struct ProgressFields<'py> {
    stage: Bound<'py, PyAny>,
    done: Option<f64>,
    total: Option<f64>,
    lower_bound: Option<u64>,
    upper_bound: Option<u64>,
    seconds_left: Option<f64>,
}

impl<'py> ProgressFields<'py> {
    fn of(py: Python<'py>, progress: Progress) -> PyResult<Self> {
        let is_searching = progress.stage == Stage::Searching;
        let share = progress.done.map(|done| [done, 1.0]);
        let part = progress.counts.map(|counts| counts.map(|count| count as f64)).or(share);
        let building_seconds = progress.building_time.map(|time| time.as_secs_f64());
        Ok(Self {
            stage: pythonize::pythonize(py, &progress.stage)?,
            done: part.map(|[done, _]| done),
            total: part.map(|[_, total]| total),
            lower_bound: progress.lower_bound.filter(|_| is_searching),
            upper_bound: progress.upper_bound.filter(|_| is_searching),
            seconds_left: if is_searching { progress.proof_seconds } else { building_seconds },
        })
    }
}
