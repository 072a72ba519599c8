//! The clock, time limits and cancellation.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

// This is the standard library's own type, except in WebAssembly, where that has no clock.
use web_time::Instant;

use super::Limit;

/// A flag that stops a [`Solver`](crate::Solver) from another thread or a signal handler.
/// Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
    is_asked: Option<fn() -> bool>,
}

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// A flag that sets itself after `wait`. Unlike a time limit, that does not change how the solver plans its work.
    pub fn after(wait: Duration) -> Self {
        Self::new().or_after(wait)
    }

    /// A flag that is set when this one is, or else after `wait`.
    #[must_use]
    pub fn or_after(&self, wait: Duration) -> Self {
        let deadline = Instant::now().checked_add(wait).into_iter().chain(self.deadline).min();
        Self { deadline, ..self.clone() }
    }

    /// A flag that counts as set while `is_asked` says so. In WebAssembly there is no other thread to set one.
    pub fn when(is_asked: fn() -> bool) -> Self {
        Self { is_asked: Some(is_asked), ..Self::default() }
    }

    /// Sets the flag, for good.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is set.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.is_asked.is_some_and(|is_asked| is_asked())
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

/// A time limit and a cancel flag. Every long loop checks one about once a millisecond.
#[derive(Debug)]
pub(crate) struct Deadline {
    started: Stopwatch,
    allowed: Option<Duration>,
    cancel: Cancel,
}

impl Deadline {
    pub fn new(allowed: Option<Duration>, cancel: Cancel) -> Self {
        Self { started: Stopwatch::start(), allowed, cancel }
    }

    /// A deadline that never stops anything.
    pub fn never() -> Self {
        Self::new(None, Cancel::new())
    }

    /// This deadline, as if it had started `time` earlier.
    pub fn having_spent(self, time: Duration) -> Self {
        Self { started: self.started.0.checked_sub(time).map_or(self.started, Stopwatch), ..self }
    }

    /// A deadline that starts now, and runs out after `longest` or with this one.
    pub fn slice(&self, longest: Duration) -> Self {
        Self::new(Some(self.remaining().map_or(longest, |left| left.min(longest))), self.cancel.clone())
    }

    /// A deadline that starts now, and has this `share` of the time that is left.
    pub fn share(&self, share: f64) -> Self {
        let part = |left: Duration| Duration::try_from_secs_f64(left.as_secs_f64() * share).unwrap_or(left);
        Self::new(self.remaining().map(part), self.cancel.clone())
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn remaining(&self) -> Option<Duration> {
        self.allowed.map(|allowed| allowed.saturating_sub(self.elapsed()))
    }

    pub fn check(&self) -> Result<(), Limit> {
        if self.cancel.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.remaining() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}

/// Pauses a thread that polls for something outside the process.
pub(crate) fn sleep(time: Duration) {
    std::thread::sleep(time);
}
