//! Getting a table from wherever is cheapest: memory, then the cache, then a build.

use std::hash::Hash;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use rustc_hash::FxHashMap;

use super::blocks::Blocks;
use super::build::build;
use super::file::Fault;
use super::orders::Orders;
use super::pattern::Pattern;
use super::table::Layout;
use super::{Cache, Identity, Payload, Table};
use crate::model::Graph;
use crate::runtime::hardware::Instructions;
use crate::runtime::{Budget, Limit, Words, lock};

/// The most bytes of tables that are built for one board without being asked for.
pub(crate) const MOST_UNASKED_BYTES: u64 = 1 << 30;

/// Whether a table goes through the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keep {
    No,
    /// It is saved while its board has room under [`MOST_UNASKED_BYTES`].
    Unasked,
    Asked,
}

/// Hears how getting a table is going.
pub(crate) trait Reporter {
    /// The share of the current table that is built.
    fn progress(&self, share: f64);
    /// Something that the user should know, though the work goes on.
    fn note(&self, note: String);
    /// A table could not be saved. It stays in memory, unless this returns a reason to stop.
    fn unsaved(&self, path: PathBuf, cause: std::io::Error) -> Result<(), Limit>;
}

/// Values that are shared for as long as anyone uses them.
#[derive(Debug)]
pub(crate) struct Shared<K, V>(Mutex<FxHashMap<K, Weak<V>>>);

impl<K, V> Default for Shared<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V> Shared<K, V> {
    fn get(&self, key: &K) -> Option<Arc<V>> {
        lock(&self.0).get(key).and_then(Weak::upgrade)
    }

    fn get_or_make(&self, key: K, make: impl FnOnce() -> Result<V, Limit>) -> Result<Arc<V>, Limit> {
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
    blocks: Shared<(Arc<Graph>, usize, bool), Blocks>,
    orders: Shared<(Vec<u8>, usize), Orders>,
    tables: Shared<Pattern, Table>,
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
        self.cache.as_ref().is_some_and(|cache| cache.path(identity).is_file())
    }

    pub fn table(
        &self,
        pattern: &Pattern,
        keep: Keep,
        budget: Budget,
        reporter: &dyn Reporter,
    ) -> Result<Arc<Table>, Limit> {
        self.tables.get_or_make(pattern.clone(), || {
            let layout = self.layout(pattern, budget)?;
            let build = || build(&layout, Instructions::detect(), budget, &|share| reporter.progress(share));
            let fits = |words: &[u64]| words.len() == layout.words();
            let words = self.words(&pattern.identity(), keep, budget, reporter, fits, build)?;
            Ok(Table { layout, home: pattern.home, words })
        })
    }

    pub(super) fn layout(&self, pattern: &Pattern, budget: Budget) -> Result<Layout, Limit> {
        let (tokens, aware) = (pattern.tokens(), pattern.is_zero_aware());
        let make_blocks = || Blocks::new(&pattern.graph, tokens, aware, budget);
        let blocks = self.blocks.get_or_make((pattern.graph.clone(), tokens, aware), make_blocks)?;
        let (sizes, span) = (pattern.class_sizes(), pattern.span());
        let orders = self.orders.get_or_make((sizes.clone(), span), || Ok(Orders::new(&sizes, span)))?;
        Ok(Layout::new(pattern, blocks, orders))
    }

    /// The cached words of `identity` if they are whole and `fit`, or else what `build` makes.
    pub fn words(
        &self,
        identity: &Identity,
        keep: Keep,
        budget: Budget,
        reporter: &dyn Reporter,
        fit: impl Fn(&[u64]) -> bool,
        build: impl FnOnce() -> Result<Words, Limit>,
    ) -> Result<Payload, Limit> {
        let Some(cache) = self.cache.as_ref().filter(|_| keep != Keep::No) else {
            return build().map(Payload::Built);
        };
        let load = || match cache.load(identity, budget) {
            Ok(Some(words)) if !fit(&words) => Err(Fault::Damaged("its contents have the wrong shape")),
            other => other,
        };
        match load() {
            Ok(Some(words)) => return Ok(words),
            Err(Fault::Stopped(limit)) => return Err(limit),
            Ok(None) | Err(_) => {}
        }
        let _claim = cache.claim(identity, budget.watch)?;
        // Another process may have built it while we waited.
        match load() {
            Ok(Some(words)) => return Ok(words),
            Ok(None) => {}
            Err(Fault::Stopped(limit)) => return Err(limit),
            Err(fault) => {
                reporter.note(format!(
                    "rebuilding the damaged table {}: {fault}",
                    cache.path(identity).display()
                ));
            }
        }
        let words = build()?;
        let has_room = || cache.unasked_bytes(identity) + size_of_val(&*words) as u64 <= MOST_UNASKED_BYTES;
        if keep == Keep::Asked || !self.read_only.load(Relaxed) && has_room() {
            match cache.save(identity, &words, keep == Keep::Asked, budget) {
                Err(Fault::Stopped(limit)) => return Err(limit),
                Err(Fault::Io(cause)) => {
                    reporter.unsaved(cache.folder().to_owned(), cause)?;
                    self.read_only.store(true, Relaxed);
                }
                _ => {}
            }
        }
        Ok(Payload::Built(words))
    }
}
