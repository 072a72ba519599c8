//! Running the solver without the GIL, so that Ctrl-C still stops it.
//!
//! Only Python's main thread can see a signal, so it must wait while another thread works. But starting a
//! thread takes longer than an easy puzzle. So a call that can be repeated is first tried on the calling
//! thread, with a short time limit.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use tilehop::{Cancel, Event, Solver};

use crate::question::warn;

/// The time limit of that first try. Ctrl-C is not seen during it, so it is too short for a person to notice.
pub const MOMENT: Duration = Duration::from_millis(20);
/// How often the waiting thread lets Python handle signals.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A copy of `solver` that `cancel` stops, and a function that returns its notes since the previous call.
pub fn attended(solver: &Solver, cancel: &Cancel) -> (Solver, impl Fn() -> Vec<String> + Sync + use<>) {
    let notes = Arc::new(Mutex::new(Vec::new()));
    let shared = notes.clone();
    let solver = solver.clone().with_cancel(cancel.clone()).with_listener(move |event| {
        if let Event::Note(note) = event {
            shared.lock().unwrap_or_else(PoisonError::into_inner).push(note.to_owned());
        }
    });
    (solver, move || std::mem::take(&mut *notes.lock().unwrap_or_else(PoisonError::into_inner)))
}

/// Runs `work` on the calling thread. Returns `None` if it takes longer than [`MOMENT`].
pub fn briefly<R: Send>(
    py: Python,
    solver: &Solver,
    work: impl FnOnce(&Solver) -> R + Send,
) -> PyResult<Option<R>> {
    let cancel = Cancel::after(MOMENT);
    let (solver, notes) = attended(solver, &cancel);
    let result = py.detach(|| Some(work(&solver)).filter(|_| !cancel.is_cancelled()));
    warn(py, notes()).and(Ok(result))
}

/// Runs `work` on another thread. If a signal's handler raises, the work is stopped and waited for first.
pub fn patiently<R: Send>(
    py: Python,
    solver: &Solver,
    work: impl FnOnce(&Solver, &Cancel) -> R + Send,
) -> PyResult<R> {
    let cancel = Cancel::new();
    let (solver, notes) = attended(solver, &cancel);
    let result = py.detach(|| {
        std::thread::scope(|scope| {
            let ((until_dropped, end), solver, cancel) = (channel::<()>(), &solver, &cancel);
            let thread = std::thread::Builder::new()
                .spawn_scoped(scope, move || (work(solver, cancel), drop(until_dropped)).0)?;
            while end.recv_timeout(SIGNAL_POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals().and_then(|()| warn(py, notes())))
                    .inspect_err(|_| cancel.cancel())?;
            }
            Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    });
    warn(py, notes()).and(result)
}
