//! What every kind of table has in common: files, which are planned, and then loaded or built one after another.

use std::sync::Arc;

use super::cache::Identity;
use super::needs::TableNeeds;
use super::store::{BuildEvent, Keep, MAX_UNASKED_BYTES, Store, Wanted};
use crate::error::Error;
use crate::runtime::{Budget, Limit, MemoryBudget, Payload, Words};

/// A file that is built with less effort than this is not worth saving, unless it is asked for.
pub(super) const MIN_SAVED_EFFORT: f64 = 2e6;
/// Tables that serve one start are many and seldom needed again, so only those of this much effort are saved.
const MIN_SAVED_ASIDE_EFFORT: f64 = 1e8;
/// Those that are added at one time take at most this share of the free memory. The other end may have as many.
const ASIDE_MEMORY_SHARE: f64 = 0.125;

/// The bytes that may be added to the tables of a goal, for one start.
pub(crate) fn room_aside(memory: &MemoryBudget) -> f64 {
    (ASIDE_MEMORY_SHARE * memory.free() as f64).min(MAX_UNASKED_BYTES as f64)
}

/// A choice of tables of one kind, for one board and goal.
pub(super) trait Plan: Send + Sync + 'static {
    /// What a search reads.
    type Tables;

    fn files(&self) -> Vec<TableFile>;
    /// The share of a search's effort that these tables save over weaker ones. Larger patterns save nearly all.
    fn saving(&self) -> f64 {
        1.0
    }
    /// Gets each of those files from the `loader`.
    fn assemble(&self, loader: &mut Loader) -> Result<Self::Tables, Error>;
}

/// A table, or the automaton that goes with some.
#[derive(Debug)]
pub(super) struct TableFile {
    pub identity: Identity,
    pub needs: TableNeeds,
}

/// What getting a file would take now.
pub(super) struct Fetch {
    pub effort: f64,
    pub scratch_bytes: f64,
    pub needs_build: bool,
}

impl TableFile {
    pub fn fetch(&self, store: &Store) -> Fetch {
        if store.is_loaded(&self.identity) {
            Fetch { effort: 0.0, scratch_bytes: 0.0, needs_build: false }
        } else if store.is_cached(&self.identity) {
            Fetch { effort: self.needs.load_effort, scratch_bytes: 0.0, needs_build: false }
        } else {
            Fetch {
                effort: self.needs.build_effort,
                scratch_bytes: self.needs.scratch_bytes,
                needs_build: true,
            }
        }
    }
}

/// Why tables are wanted, which decides which of them are saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The user asked for them.
    Asked,
    /// They serve any puzzle of their goal.
    ForGoal,
    /// They were chosen for one start.
    ForStart,
    /// They were made for one search, or are too large to keep, and would only push others out of the cache.
    ForSearch,
}

/// Gets the files of one plan, and tells how far that is.
pub(crate) struct Loader<'a> {
    pub(super) store: &'a Store,
    pub(super) budget: Budget<'a>,
    purpose: Purpose,
    report: &'a dyn Fn(BuildEvent),
    /// The effort of all the files, and of those that it has got.
    total: f64,
    done: f64,
}

impl<'a> Loader<'a> {
    pub fn new(
        store: &'a Store,
        purpose: Purpose,
        budget: Budget<'a>,
        report: &'a dyn Fn(BuildEvent),
    ) -> Self {
        Self { store, budget, purpose, report, total: 1.0, done: 0.0 }
    }

    /// The effort of getting a `file` for one start, unless it needs more than this `room`, or too much memory for its build.
    pub(super) fn effort_aside(&self, file: &TableFile, room: f64) -> Option<f64> {
        let fetch = file.fetch(self.store);
        let fits = file.needs.bytes <= room && fetch.scratch_bytes <= self.budget.memory.free() as f64 / 2.0;
        fits.then_some(fetch.effort)
    }

    /// Says which `files` are to come, so that progress can be told as a share of them.
    pub(super) fn expect(&mut self, files: &[TableFile]) {
        self.total = files.iter().map(|file| file.fetch(self.store).effort).sum::<f64>().max(1.0);
        self.done = 0.0;
    }

    /// The words of `file` from memory, or from the cache if they `fit`, or else from `build`, which tells its progress.
    pub(super) fn words(
        &mut self,
        file: TableFile,
        fit: impl Fn(&[u64]) -> bool,
        build: impl FnOnce(Budget, &dyn Fn(f64)) -> Result<Words, Limit>,
    ) -> Result<Arc<Payload>, Error> {
        let fetch = file.fetch(self.store);
        let is_worth_saving = |least: f64| !fetch.needs_build || fetch.effort >= least;
        let keep = match self.purpose {
            Purpose::Asked => Keep::Asked,
            Purpose::ForGoal if is_worth_saving(MIN_SAVED_EFFORT) => Keep::Unasked,
            Purpose::ForStart if is_worth_saving(MIN_SAVED_ASIDE_EFFORT) => Keep::Unasked,
            Purpose::ForSearch if !fetch.needs_build => Keep::Unasked,
            _ => Keep::No,
        };
        let progress = |share: f64| {
            let done = (self.done + share * fetch.effort) / self.total;
            (self.report)(BuildEvent::Progress(done.min(1.0)));
        };
        progress(0.0);
        let wanted = Wanted {
            identity: file.identity,
            keep,
            build_effort: file.needs.build_effort,
            report: self.report,
        };
        let words = self.store.words(&wanted, self.budget, fit, || build(self.budget, &progress))?;
        self.done += fetch.effort;
        Ok(words)
    }
}
