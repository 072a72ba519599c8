//! Threads, shared among everything that one solver does at once.
//!
//! There are as many seats as threads allowed. Whoever works holds one, and a parallel loop hires
//! helpers for the seats that are free. So a batch runs one puzzle on each thread, and a puzzle
//! that outlasts the others takes over their threads as they fall idle.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::lock;

#[derive(Debug)]
pub(crate) struct Crew {
    seats: usize,
    taken: AtomicUsize,
}

/// A thread's claim on a core, given up when dropped.
pub(crate) struct Seat<'a>(&'a Crew);

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.taken.fetch_sub(1, Relaxed);
    }
}

impl Crew {
    pub fn new(seats: usize) -> Self {
        Self { seats: seats.max(1), taken: AtomicUsize::new(0) }
    }

    /// The cores that this process may use.
    pub fn cores() -> usize {
        thread::available_parallelism().map_or(1, usize::from)
    }

    pub fn size(&self) -> usize {
        self.seats
    }

    /// Seats the calling thread, even if all seats are taken: helpers then leave to make room.
    pub fn sit(&self) -> Seat<'_> {
        self.taken.fetch_add(1, Relaxed);
        Seat(self)
    }

    fn free_seat(&self) -> Option<Seat<'_>> {
        let take = |taken: usize| (taken < self.seats).then_some(taken + 1);
        self.taken.fetch_update(Relaxed, Relaxed, take).ok().map(|_| Seat(self))
    }

    /// Does `work` on each item, starting them in order, on the calling thread (which should be
    /// seated) and on any helpers. Each thread makes its own scratch space. The first error ends
    /// the loop, once the items under way are done.
    pub fn for_each<T, S, E: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        if self.seats == 1 {
            let mut scratch = scratch();
            return items.into_iter().try_for_each(|item| work(&mut scratch, item));
        }
        let queue = Mutex::new((items, Ok(())));
        let next = || match &mut *lock(&queue) {
            (items, Ok(())) => items.next().map(|item| (item, items.size_hint().1 != Some(0))),
            (_, Err(_)) => None,
        };
        let run = |scratch: &mut S, item: T| {
            if let Err(error) = work(scratch, item) {
                let result = &mut lock(&queue).1;
                if result.is_ok() {
                    *result = Err(error);
                }
            }
        };
        let help = |_seat: Seat| {
            let mut scratch = scratch();
            while self.taken.load(Relaxed) <= self.seats
                && let Some((item, _)) = next()
            {
                run(&mut scratch, item);
            }
        };
        thread::scope(|scope| {
            let mut scratch = scratch();
            while let Some((item, more)) = next() {
                for seat in
                    std::iter::from_fn(|| self.free_seat()).take(if more { self.seats - 1 } else { 0 })
                {
                    // A thread that cannot be started is one helper fewer.
                    let _ = thread::Builder::new().spawn_scoped(scope, || help(seat));
                }
                run(&mut scratch, item);
            }
        });
        std::mem::replace(&mut lock(&queue).1, Ok(()))
    }
}
