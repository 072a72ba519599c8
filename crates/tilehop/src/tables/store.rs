//! Getting a table from wherever is cheapest: memory, then the cache, then a build.

use std::hash::Hash;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use rustc_hash::FxHashMap;
use tilehop_base::message;
use tilehop_base::words::{Bytes, Coded, Message, Tool};

use super::blocks::Blocks;
use super::cache::{Cache, Claim, Damage, FileFault, Identity};
use super::pattern::Pattern;
use super::table::TableLayout;
use crate::error::Error;
use crate::index::orders::Orders;
use crate::model::Graph;
use crate::runtime::{Budget, HAS_THREADS_AND_FILES, Limit, Payload, ThreadBudget, Words, lock};

/// The most bytes of tables in the cache that nobody asked for. It has room for
/// the 7-8 tables of 4x4, and will not fill a disk by surprise.
pub(crate) const MAX_UNASKED_BYTES: u64 = 1 << 30;
/// Another process gets this many times a build's estimate to finish it, since the estimate is rough.
const PATIENCE_PER_ESTIMATE: f64 = 1.5;
/// It gets this long besides, for a busy machine, until one has been found overdue.
const PATIENCE_MARGIN: Duration = Duration::from_millis(500);

/// Whether a table goes through the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    No,
    /// It is saved, and may be evicted to keep the cache under [`MAX_UNASKED_BYTES`].
    Unasked,
    /// The user asked for it, so a failure to save it is an error.
    Asked,
}

/// A table or an automaton that is wanted.
pub(super) struct Wanted<'a> {
    pub identity: Identity,
    pub keep: Keep,
    /// The effort of building it.
    pub build_effort: f64,
    pub report: &'a dyn Fn(BuildEvent),
}

/// News of the loading or building of tables.
#[derive(Debug)]
pub(crate) enum BuildEvent {
    /// The share of the work that is done, from 0 to 1.
    Progress(f64),
    /// Something that the user should know, though the work goes on.
    Note(Message),
}

/// Values that are shared for as long as anyone uses them.
#[derive(Debug)]
struct WeakMap<K, V>(Mutex<FxHashMap<K, Weak<V>>>);

impl<K, V> Default for WeakMap<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> WeakMap<K, V> {
    fn get(&self, key: &K) -> Option<Arc<V>> {
        lock(&self.0).get(key).and_then(Weak::upgrade)
    }

    fn get_or_make(&self, key: K, make: impl FnOnce() -> Result<V, Error>) -> Result<Arc<V>, Error> {
        if let Some(value) = self.get(&key) {
            return Ok(value);
        }
        let value = Arc::new(make()?);
        let mut values = lock(&self.0);
        values.retain(|_, value| value.strong_count() > 0);
        values.insert(key, Arc::downgrade(&value));
        Ok(value)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Store {
    cache: Option<Cache>,
    /// Set once a save has failed, so that a full disk is not filled again by each table.
    read_only: AtomicBool,
    /// Set once the user has been told that a lock was overdue or failed, or that the cache had no room.
    has_lost_lock: AtomicBool,
    has_been_full: AtomicBool,
    blocks: WeakMap<(Arc<Graph>, usize, bool), Blocks>,
    orders: WeakMap<(Vec<u8>, usize), Orders>,
    /// The tables that are in memory, by the names of their files.
    loaded: WeakMap<String, Payload>,
    /// The names of the files that threads of this store have claimed.
    claimed: WeakMap<String, ()>,
}

impl Store {
    pub fn new(cache: Option<Cache>) -> Self {
        Self { cache, ..Self::default() }
    }

    pub fn cache(&self) -> Option<&Cache> {
        self.cache.as_ref().filter(|_| HAS_THREADS_AND_FILES)
    }

    pub fn is_loaded(&self, identity: &Identity) -> bool {
        self.loaded.get(&identity.file_name()).is_some()
    }

    pub fn is_cached(&self, identity: &Identity) -> bool {
        self.cache().is_some_and(|cache| cache.has(identity))
    }

    pub(super) fn layout(&self, pattern: &Pattern, budget: Budget) -> Result<TableLayout, Error> {
        let tokens = pattern.tokens();
        let aware = pattern.is_zero_aware();
        let make_blocks = || Ok(Blocks::new(&pattern.graph, tokens, aware, budget)?);
        let blocks = self.blocks.get_or_make((pattern.graph.clone(), tokens, aware), make_blocks)?;
        let sizes = pattern.class_sizes();
        let span = pattern.span();
        let orders = self.orders.get_or_make((sizes.clone(), span), || Ok(Orders::new(&sizes, span)))?;
        Ok(TableLayout::new(pattern, blocks, orders))
    }

    /// The words that are in memory, or else as for [`Self::load_or_build`].
    pub(super) fn words(
        &self,
        wanted: &Wanted,
        budget: Budget,
        fit: impl Fn(&[u64]) -> bool,
        build: impl FnOnce() -> Result<Words, Limit>,
    ) -> Result<Arc<Payload>, Error> {
        let name = wanted.identity.file_name();
        // A table that is in memory need not be in the cache, or not as one that was asked for.
        if wanted.keep != Keep::Asked
            && let Some(words) = self.loaded.get(&name)
        {
            return Ok(words);
        }
        let words = self.load_or_build(wanted, budget, fit, build)?;
        self.loaded.get_or_make(name, || Ok(words))
    }

    /// The cached words if they are whole and `fit`, or else what `build` makes.
    fn load_or_build(
        &self,
        wanted: &Wanted,
        budget: Budget,
        fit: impl Fn(&[u64]) -> bool,
        build: impl FnOnce() -> Result<Words, Limit>,
    ) -> Result<Payload, Error> {
        let Wanted { identity, keep, report, .. } = wanted;
        let Some(cache) = self.cache().filter(|_| *keep != Keep::No) else {
            return Ok(Payload::Built(build()?));
        };
        let load = || match cache.load(identity, budget) {
            Ok(Some(words)) if !fit(&words) => Err(FileFault::Damaged(Damage::Shape)),
            // One that was asked for is never evicted.
            Ok(Some(words)) if *keep == Keep::Asked && !cache.was_asked_for(identity) => {
                cache.mark_asked_for(identity, &words, budget).map(|()| Some(words))
            }
            other => other,
        };
        match load() {
            Ok(Some(words)) => return Ok(words),
            Err(FileFault::Stopped(limit)) => return Err(limit.into()),
            Ok(None) | Err(_) => {}
        }
        let claim = self.claim(cache, wanted, budget)?;
        // The lock is dropped before the record of it.
        let _claim = (claim, self.claimed.get_or_make(identity.file_name(), || Ok(()))?);
        // Another process may have built it while we waited.
        let is_damaged = match load() {
            Ok(Some(words)) => return Ok(words),
            Ok(None) => false,
            Err(FileFault::Stopped(limit)) => return Err(limit.into()),
            Err(FileFault::Io(cause)) if *keep == Keep::Asked && cache.hold(identity).is_ok() => {
                return Err(Error::Cache { path: cache.folder().to_owned(), cause });
            }
            Err(fault) => {
                let path = cache.path(identity).display().to_string();
                report(BuildEvent::Note(message!(
                    "cache",
                    [path, fault],
                    "rebuilding the damaged table {path}: {fault}",
                    "正在重建损坏的表 {path}：{fault}"
                )));
                true
            }
        };
        let words = build()?;
        // A table that another process has saved meanwhile stays, since that process may have mapped it.
        if is_damaged || !cache.has(identity) {
            self.save(cache, wanted, &words, budget)?;
        }
        if *keep == Keep::Asked && !cache.was_asked_for(identity) {
            match cache.mark_asked_for(identity, &words, budget) {
                Err(FileFault::Stopped(limit)) => return Err(limit.into()),
                marked => marked.map_err(|fault| Error::Cache {
                    path: cache.path(identity),
                    cause: std::io::Error::other(fault.with_code("cache")),
                })?,
            }
        }
        Ok(match cache.hold(identity) {
            Ok(header) => Payload::Saved { words, _header: header },
            Err(_) => Payload::Built(words),
        })
    }

    /// Waits for the lock on building what is `wanted`, and tells the user the first time that it cannot be had.
    fn claim(&self, cache: &Cache, wanted: &Wanted, budget: Budget) -> Result<Claim, Limit> {
        let estimate = wanted.build_effort * 1e-9 / budget.threads.count().min(ThreadBudget::cores()) as f64;
        let margin = if self.has_lost_lock.load(Relaxed) { Duration::ZERO } else { PATIENCE_MARGIN };
        // A thread of this store is not suspended, however slow it is.
        let patience = || match self.claimed.get(&wanted.identity.file_name()) {
            Some(_) => Duration::MAX,
            None => margin + Duration::from_secs_f64(PATIENCE_PER_ESTIMATE * estimate),
        };
        let claim = cache.claim(&wanted.identity, patience, budget.deadline)?;
        let folder = cache.folder().display().to_string();
        let note = match &claim {
            Claim::Held(_) | Claim::Unwritable => return Ok(claim),
            Claim::Overdue => message!(
                "cache",
                [folder],
                "another process has held a lock in {folder} for longer than its table should take, so this one \
                 stops waiting and builds it too",
                "另一个进程在 {folder} 里持锁的时间超过了建表所需，所以不再等待，自己来建"
            ),
            Claim::Failed(cause) => message!(
                "cache",
                [folder, cause = cause.to_string()],
                "cannot lock files in {folder}, so processes may build the same table at once: {cause}",
                "无法锁定 {folder} 里的文件，多个进程可能同时建同一张表：{cause}"
            ),
        };
        if !self.has_lost_lock.swap(true, Relaxed) {
            (wanted.report)(BuildEvent::Note(note));
        }
        Ok(claim)
    }

    /// Saves the `words` that were built. A failure is an error if they were asked for, and otherwise a note.
    fn save(&self, cache: &Cache, wanted: &Wanted, words: &[u64], budget: Budget) -> Result<(), Error> {
        let Wanted { identity, keep, report, .. } = wanted;
        let is_asked = *keep == Keep::Asked;
        let folder = cache.folder().display().to_string();
        // A table that was asked for once stays so when it is rebuilt.
        let is_kept = is_asked || cache.was_asked_for(identity);
        if !is_asked && self.read_only.load(Relaxed) {
            return Ok(());
        } else if !is_kept && !cache.make_room(size_of_val(words) as u64, MAX_UNASKED_BYTES) {
            if !self.has_been_full.swap(true, Relaxed) {
                report(BuildEvent::Note(message!(
                    "cache",
                    [folder, room = Bytes::about(MAX_UNASKED_BYTES), build = Tool::BuildTables],
                    "the tables in {folder} are in use and fill their {room}, so a new one stays in memory; \
                     {build} saves tables beyond that",
                    "{folder} 里的表都在使用中，已占满 {room}，所以新表只留在内存里；{build} 可以保存更多的表"
                )));
            }
            return Ok(());
        }
        match cache.save(identity, words, is_kept, budget) {
            Err(FileFault::Stopped(limit)) => return Err(limit.into()),
            Err(FileFault::Io(cause)) if is_asked => {
                return Err(Error::Cache { path: cache.folder().to_owned(), cause });
            }
            Err(FileFault::Io(cause)) => {
                report(BuildEvent::Note(message!(
                    "cache",
                    [folder, cause],
                    "cannot save tables in {folder}, so they stay in memory: {cause}",
                    "无法在 {folder} 里保存表，它们只留在内存里：{cause}"
                )));
                self.read_only.store(true, Relaxed);
            }
            _ => {}
        }
        Ok(())
    }
}
