//! The budget of threads that all the searches and table builds of one solver share.
//!
//! Each working thread holds a permit, and a parallel loop starts a helper for each permit that is free.
//! So a batch runs one puzzle on each thread, and a puzzle that outlasts the others takes over their
//! threads as they fall idle.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::HAS_THREADS_AND_FILES;

/// Locks a mutex whose contents stay valid if a holder panics, as all of ours do.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on the calling thread, and on others up to `count` in all. They hold no permits.
pub(crate) fn on_threads(count: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        // A thread that cannot be started is one worker fewer.
        let others: Vec<_> =
            (1..count).flat_map(|_| thread::Builder::new().spawn_scoped(scope, &work)).collect();
        work();
        // Joining by hand keeps the message of a panic, which the scope would replace by its own.
        for other in others {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

#[derive(Debug)]
pub(crate) struct ThreadBudget {
    permits: usize,
    taken: AtomicUsize,
}

/// One thread's share of a [`ThreadBudget`], which is returned when this is dropped.
pub(crate) struct Permit<'a>(&'a ThreadBudget);

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.taken.fetch_sub(1, Relaxed);
    }
}

impl ThreadBudget {
    pub fn new(permits: usize) -> Self {
        Self { permits: permits.max(1), taken: AtomicUsize::new(0) }
    }

    /// The cores that this process may use.
    pub fn cores() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    pub fn count(&self) -> usize {
        self.permits
    }

    /// This budget if the work `is_large` enough to gain from threads, or else the calling thread alone.
    pub fn only_if(&self, is_large: bool) -> &Self {
        static ALONE: ThreadBudget = ThreadBudget { permits: 1, taken: AtomicUsize::new(0) };
        if is_large { self } else { &ALONE }
    }

    /// A permit for the calling thread. If none is free it still gets one, and a helper stops to make room.
    pub fn permit(&self) -> Permit<'_> {
        self.taken.fetch_add(1, Relaxed);
        Permit(self)
    }

    fn free_permit(&self) -> Option<Permit<'_>> {
        let take = |taken: usize| (taken < self.permits).then_some(taken + 1);
        self.taken.fetch_update(Relaxed, Relaxed, take).ok().map(|_| Permit(self))
    }

    /// Does `work` on each item, starting them in order, on the calling thread (which should hold a permit)
    /// and on any helpers. The first error ends the loop, once the items under way are done.
    pub fn for_each<T, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        self.for_each_with(items, || (), |(), item| work(item))
    }

    /// As [`Self::for_each`], where each thread makes its own `scratch` space.
    pub fn for_each_with<T, S, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        if self.permits == 1 || !HAS_THREADS_AND_FILES {
            let mut scratch = scratch();
            return items.into_iter().try_for_each(|item| work(&mut scratch, item));
        }
        let queue = Mutex::new(WorkQueue { items, error: None });
        let next = || lock(&queue).next();
        let run = |scratch: &mut S, item: T| {
            if let Err(error) = work(scratch, item) {
                lock(&queue).error.get_or_insert(error);
            }
        };
        let help = |_permit: Permit| {
            let mut scratch = scratch();
            while self.taken.load(Relaxed) <= self.permits
                && let Some(item) = next()
            {
                run(&mut scratch, item);
            }
        };
        thread::scope(|scope| {
            let mut scratch = scratch();
            while let Some(item) = next() {
                let helpers = if lock(&queue).may_have_more() { self.permits - 1 } else { 0 };
                for permit in std::iter::from_fn(|| self.free_permit()).take(helpers) {
                    // A thread that cannot be started is one helper fewer.
                    let _ = thread::Builder::new().spawn_scoped(scope, || help(permit));
                }
                run(&mut scratch, item);
            }
        });
        lock(&queue).error.take().map_or(Ok(()), Err)
    }
}

/// The items of a parallel loop that no thread has taken, and the first error.
struct WorkQueue<I, E> {
    items: I,
    error: Option<E>,
}

impl<I: Iterator, E> WorkQueue<I, E> {
    fn next(&mut self) -> Option<I::Item> {
        if self.error.is_some() { None } else { self.items.next() }
    }

    fn may_have_more(&self) -> bool {
        let (_, most) = self.items.size_hint();
        most != Some(0)
    }
}
