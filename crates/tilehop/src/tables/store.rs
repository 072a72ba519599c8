//! Getting a table from wherever is cheapest: memory, then the cache, then a build.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::build::build;
use super::cache::{Cache, Fault, Identity};
use super::pattern::Pattern;
use super::table::{Table, TableLayout};
use crate::error::Error;
use crate::index::orders::Orders;
use crate::model::Graph;
use crate::runtime::cpu::Instructions;
use crate::runtime::{Budget, Limit, Payload, Words, lock};

/// The most bytes of tables in one set, and saved for one board, without being asked for. It has room for
/// the 7-8 tables of 4x4, and will not fill a disk by surprise.
pub(crate) const MAX_UNASKED_BYTES: u64 = 1 << 30;

/// Whether a table goes through the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keep {
    No,
    /// It is saved while its board has room under [`MAX_UNASKED_BYTES`].
    Unasked,
    /// The user asked for it, so a failure to save it is an error.
    Asked,
}

/// News of the loading or building of tables.
#[derive(Debug)]
pub(crate) enum BuildEvent {
    /// The share of the work that is done, from 0 to 1.
    Progress(f64),
    /// Something that the user should know, though the work goes on.
    Note(String),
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

#[derive(Debug)]
pub(crate) struct Store {
    cache: Option<Cache>,
    /// Set once a save has failed, so that a full disk is not filled again by each table.
    read_only: AtomicBool,
    blocks: WeakMap<(Arc<Graph>, usize, bool), Blocks>,
    orders: WeakMap<(Vec<u8>, usize), Orders>,
    tables: WeakMap<Pattern, Table>,
}

impl Store {
    pub fn new(cache: Option<Cache>) -> Self {
        let (blocks, orders, tables) = Default::default();
        Self { cache, read_only: AtomicBool::new(false), blocks, orders, tables }
    }

    pub fn cache(&self) -> Option<&Cache> {
        self.cache.as_ref()
    }

    pub fn is_loaded(&self, pattern: &Pattern) -> bool {
        self.tables.get(pattern).is_some()
    }

    pub fn is_cached(&self, identity: &Identity) -> bool {
        self.cache.as_ref().is_some_and(|cache| cache.has(identity))
    }

    pub(super) fn table(
        &self,
        pattern: &Pattern,
        keep: Keep,
        budget: Budget,
        report: &dyn Fn(BuildEvent),
    ) -> Result<Arc<Table>, Error> {
        self.tables.get_or_make(pattern.clone(), || {
            let layout = self.layout(pattern, budget)?;
            let build =
                || build(&layout, Instructions::detect(), budget, &|done| report(BuildEvent::Progress(done)));
            let fits = |words: &[u64]| words.len() == layout.words();
            let words = self.words(&pattern.identity(), keep, budget, report, fits, build)?;
            Ok(Table { layout, targets: pattern.targets, words })
        })
    }

    pub(super) fn layout(&self, pattern: &Pattern, budget: Budget) -> Result<TableLayout, Error> {
        let (tokens, aware) = (pattern.tokens(), pattern.is_zero_aware());
        let make_blocks = || Ok(Blocks::new(&pattern.graph, tokens, aware, budget)?);
        let blocks = self.blocks.get_or_make((pattern.graph.clone(), tokens, aware), make_blocks)?;
        let (sizes, span) = (pattern.class_sizes(), pattern.span());
        let orders = self.orders.get_or_make((sizes.clone(), span), || Ok(Orders::new(&sizes, span)))?;
        Ok(TableLayout::new(pattern, blocks, orders))
    }

    /// The cached words of `identity` if they are whole and `fit`, or else what `build` makes.
    pub(super) fn words(
        &self,
        identity: &Identity,
        keep: Keep,
        budget: Budget,
        report: &dyn Fn(BuildEvent),
        fit: impl Fn(&[u64]) -> bool,
        build: impl FnOnce() -> Result<Words, Limit>,
    ) -> Result<Payload, Error> {
        let Some(cache) = self.cache.as_ref().filter(|_| keep != Keep::No) else {
            return Ok(Payload::Built(build()?));
        };
        let load = || match cache.load(identity, budget) {
            Ok(Some(words)) if !fit(&words) => Err(Fault::Damaged("its contents have the wrong shape")),
            other => other,
        };
        match load() {
            Ok(Some(words)) => return Ok(words),
            Err(Fault::Stopped(limit)) => return Err(limit.into()),
            Ok(None) | Err(_) => {}
        }
        let _claim = cache.claim(identity, budget.deadline)?;
        // Another process may have built it while we waited.
        match load() {
            Ok(Some(words)) => return Ok(words),
            Ok(None) => {}
            Err(Fault::Stopped(limit)) => return Err(limit.into()),
            Err(fault) => {
                let path = cache.path(identity);
                report(BuildEvent::Note(format!("rebuilding the damaged table {}: {fault}", path.display())));
            }
        }
        let words = build()?;
        let has_room = || cache.unasked_bytes(identity) + size_of_val(&*words) as u64 <= MAX_UNASKED_BYTES;
        if keep == Keep::Asked || !self.read_only.load(Relaxed) && has_room() {
            match cache.save(identity, &words, keep == Keep::Asked, budget) {
                Err(Fault::Stopped(limit)) => return Err(limit.into()),
                Err(Fault::Io(cause)) if keep == Keep::Asked => {
                    return Err(Error::Cache { path: cache.folder().to_owned(), cause });
                }
                Err(Fault::Io(cause)) => {
                    let folder = cache.folder().display();
                    report(BuildEvent::Note(format!(
                        "cannot save tables in {folder}, so they stay in memory: {cause}"
                    )));
                    self.read_only.store(true, Relaxed);
                }
                _ => {}
            }
        }
        Ok(Payload::Built(words))
    }
}
