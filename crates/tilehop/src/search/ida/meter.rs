//! Counting an iteration's nodes, and stopping it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::error::Error;
use crate::runtime::{Deadline, Limit};

/// Why an iteration ended without an answer.
#[derive(Debug)]
pub(crate) enum Halt {
    Limit(Limit),
    /// It used up its nodes, or another thread has the answer.
    Enough,
    /// The workers that search its subtrees failed, or a result failed its check.
    Failed(Box<Error>),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

/// Counts an iteration's nodes, and tells its threads when to stop.
pub(crate) struct Meter<'a> {
    deadline: &'a Deadline,
    allowed: u64,
    report: &'a (dyn Fn(u64) + Sync),
    nodes: AtomicU64,
    is_solved: AtomicBool,
}

impl<'a> Meter<'a> {
    /// A thread calls [`Self::add`] after about this many nodes, which take under a millisecond.
    pub const STRIDE: u64 = 4096;

    /// The iteration stops after `allowed` nodes. `report` is given the running count.
    pub fn new(deadline: &'a Deadline, allowed: u64, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { deadline, allowed, report, nodes: AtomicU64::new(0), is_solved: AtomicBool::new(false) }
    }

    /// A meter that only the deadline can stop.
    pub fn unlimited(&self) -> Self {
        Self::new(self.deadline, u64::MAX, &|_| ())
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts nodes of work that is finished.
    pub fn count(&self, nodes: u64) -> u64 {
        self.nodes.fetch_add(nodes, Relaxed) + nodes
    }

    pub fn check_deadline(&self) -> Result<(), Limit> {
        self.deadline.check()
    }

    /// Stops the other threads, once one has found a solution.
    pub fn mark_solved(&self) {
        self.is_solved.store(true, Relaxed);
    }

    /// Counts nodes, and says whether to go on.
    pub fn add(&self, nodes: u64) -> Result<(), Halt> {
        let total = self.count(nodes);
        if total > self.allowed || self.is_solved.load(Relaxed) {
            return Err(Halt::Enough);
        }
        (self.report)(total);
        Ok(self.deadline.check()?)
    }
}
