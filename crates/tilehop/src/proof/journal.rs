//! What is proven so far. The types that derive `Serialize` are the checkpoint's format: a change to
//! them needs a new version, and a reader for the old.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::deepest::DeepestSubtrees;
use super::parcel::Workers;
use super::stored::{SavedSplit, StoredMoves, key, moves, steps};
use crate::error::Error;
use crate::model::{End, Move, Task};
use crate::pruning::Pruning;
use crate::runtime::lock;

/// The state of one task: the whole puzzle or a connected component of its board, or one of those with its start and
/// goal exchanged, which holds the subtrees of a search from the goal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct TaskRecord {
    pub lower_bound: u64,
    pub best: Option<StoredMoves>,
    /// The iteration that is under way, if it has been split.
    pub split: Option<SplitIteration>,
    /// The deepest subtrees of the iteration before that one, and of that one so far.
    pub deepest: [DeepestSubtrees; 2],
    pub efforts: Efforts,
}

/// Estimates that let a resumed run plan as the first one would have. No proof rests on them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Efforts {
    /// The nodes of the iteration for the lower bound.
    pub expected: f64,
    /// The effort spent on proving and on improving, and the rounds of improving.
    pub proving: f64,
    pub improving: f64,
    pub rounds: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SplitIteration {
    pub pruning: Pruning,
    /// The subtrees that are not finished cover whatever of the iteration is left.
    pub subtrees: Vec<StoredSubtree>,
    /// The iteration's bound, where that is above the lower bound. A checkpoint has it after the body.
    #[serde(skip)]
    pub bound: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct StoredSubtree {
    /// The moves that lead to it.
    pub root: StoredMoves,
    pub state: SubtreeState,
}

impl StoredSubtree {
    pub fn waiting(root: &[Move]) -> Self {
        Self { root: steps(root), state: SubtreeState::Waiting }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum SubtreeState {
    Waiting,
    /// A subtree that a later run finds in this state may be too large for one run, and is split further.
    Begun,
    Finished,
}

pub(super) type TaskRecords = BTreeMap<u128, TaskRecord>;

pub(crate) struct Journal {
    pub(super) records: Mutex<TaskRecords>,
    pub(super) has_changed: AtomicBool,
    pub(super) workers: Option<Arc<dyn Workers>>,
}

impl Journal {
    pub fn new(workers: Option<Arc<dyn Workers>>) -> Self {
        Self { records: Mutex::default(), has_changed: AtomicBool::new(false), workers }
    }

    pub fn entry<'a>(&'a self, task: Task<'a>) -> JournalEntry<'a> {
        JournalEntry { journal: self, task, key: key(task), reversed_key: key(End::Goal.task(task)) }
    }
}

/// A handle to one task's record in a journal.
#[derive(Clone, Copy)]
pub(crate) struct JournalEntry<'a> {
    pub(super) journal: &'a Journal,
    task: Task<'a>,
    key: u128,
    reversed_key: u128,
}

impl JournalEntry<'_> {
    /// The entry of the task that begins at `end`, with the same lower bound.
    pub(super) fn at(self, end: End) -> Self {
        let reversed =
            Self { task: End::Goal.task(self.task), key: self.reversed_key, reversed_key: self.key, ..self };
        let entry = if end == End::Start { self } else { reversed };
        entry.record(self.lower_bound(), None);
        entry
    }

    pub(super) fn read<R>(self, read: impl FnOnce(&TaskRecord) -> R) -> R {
        read(lock(&self.journal.records).entry(self.key).or_default())
    }

    pub(super) fn write<R>(self, write: impl FnOnce(&mut TaskRecord) -> R) -> R {
        let mut records = lock(&self.journal.records);
        self.journal.has_changed.store(true, Relaxed);
        write(records.entry(self.key).or_default())
    }

    /// How many threads search subtrees: those of the workers, or else the solver's `own`.
    pub fn threads(self, own: usize) -> Result<usize, Error> {
        let threads = self.journal.workers.as_ref().map_or(Ok(own), |workers| workers.threads());
        Ok(threads.map_err(Error::Workers)?.max(1))
    }

    pub fn lower_bound(self) -> u64 {
        let records = lock(&self.journal.records);
        [self.key, self.reversed_key]
            .iter()
            .filter_map(|key| records.get(key))
            .map(|record| record.lower_bound)
            .max()
            .unwrap_or(0)
    }

    pub fn best(self) -> Option<Vec<Move>> {
        self.read(|record| record.best.as_deref().map(moves))
    }

    pub fn efforts(self) -> Efforts {
        self.read(|record| record.efforts)
    }

    /// The iteration that is under way, if it has been split and the lower bound has not passed it.
    pub fn saved_split(self) -> Option<SavedSplit> {
        let lower_bound = self.lower_bound();
        let records = lock(&self.journal.records);
        [(End::Goal, self.reversed_key), (End::Start, self.key)].into_iter().find_map(|(end, key)| {
            let record = records.get(&key)?;
            let split = record.split.as_ref()?;
            let bound = split.bound.max(record.lower_bound);
            (bound >= lower_bound).then_some(SavedSplit { end, pruning: split.pruning, bound })
        })
    }

    /// Keeps the bound and the solution, each if it is better than the one recorded.
    pub fn record(self, lower_bound: u64, best: Option<&[Move]>) {
        if lower_bound > self.read(|record| record.lower_bound) {
            self.write(|record| {
                record.lower_bound = lower_bound;
                record.split.take_if(|split| split.bound < lower_bound);
                record.deepest = [std::mem::take(&mut record.deepest[1]), DeepestSubtrees::default()];
            });
        }
        let cost = |known: &StoredMoves| {
            if self.task.cost.is_unit() { known.len() as u64 } else { self.task.cost_of(&moves(known)) }
        };
        let Some(best) = best else { return };
        let known_cost = self.read(|record| record.best.as_ref().map(cost));
        if known_cost.is_none_or(|known| self.task.cost_of(best) < known) {
            self.write(|record| record.best = Some(steps(best)));
        }
    }

    pub fn record_efforts(self, change: impl FnOnce(&mut Efforts)) {
        self.write(|record| change(&mut record.efforts));
    }
}
