//! Progress through many positions: a set of puzzles, or those of a hint or a review.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::core::Listener;
use super::options::Event;

/// Clones share the count.
#[derive(Clone)]
pub(super) struct SolvedCounter {
    listener: Listener,
    done: Arc<AtomicU64>,
    total: u64,
}

impl SolvedCounter {
    pub fn new(listener: &Listener, total: usize) -> Self {
        Self { listener: listener.clone(), done: Arc::default(), total: total as u64 }
    }

    /// Counts `more` positions as finished, and tells the listener.
    pub fn add(&self, more: u64) {
        (self.listener)(Event::Solving {
            done: self.done.fetch_add(more, Relaxed) + more,
            total: self.total,
        });
    }

    pub fn left(&self) -> u64 {
        self.total.saturating_sub(self.done.load(Relaxed))
    }

    /// The listener to solve the positions with. It gives the count in place of their bounds, which would pass
    /// for those of the caller's puzzle.
    pub fn listener(&self) -> Listener {
        let counter = self.clone();
        Arc::new(move |event| match event {
            Event::Searching { .. } | Event::Improved { .. } => counter.add(0),
            other => (counter.listener)(other),
        })
    }
}
