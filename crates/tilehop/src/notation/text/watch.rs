//! Stopping the reading of a long text.

use std::cell::Cell;
use std::rc::Rc;

use crate::error::{InputError, TextFault};
use crate::runtime::Cancel;

/// The flag is looked at after this many bytes or moves, which take a few milliseconds. A usual text has fewer, so it
/// is read whole under any limit.
const READING_PER_CHECK: usize = 1 << 18;

/// Counts the work of a reading, and says when that is cancelled. Clones share the count.
#[derive(Clone, Default)]
pub struct Watch(Rc<WatchState>);

#[derive(Default)]
struct WatchState {
    cancel: Cancel,
    unchecked: Cell<usize>,
    has_stopped: Cell<bool>,
}

impl Watch {
    pub fn new(cancel: &Cancel) -> Self {
        Self(Rc::new(WatchState { cancel: cancel.clone(), ..WatchState::default() }))
    }

    /// Counts some bytes or moves. Once it has failed, it always does.
    #[inline]
    pub fn add(&self, work: usize) -> Result<(), InputError> {
        let state = &*self.0;
        state.unchecked.set(state.unchecked.get() + work);
        if state.unchecked.get() >= READING_PER_CHECK {
            state.unchecked.set(0);
            state.has_stopped.set(state.has_stopped.get() || state.cancel.is_cancelled());
        }
        self.check()
    }

    /// Fails if any part of the reading has been stopped, so that its result means nothing.
    #[inline]
    pub fn check(&self) -> Result<(), InputError> {
        if self.0.has_stopped.get() { Err(InputError::new(TextFault::Cancelled)) } else { Ok(()) }
    }
}
