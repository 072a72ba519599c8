//! The tables of one board and goal. All its puzzles share them, and the effort of their searches together decides
//! when the [`schedule`](super::schedule) asks for stronger ones.

use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::schedule::{Offer, TableEstimate};
use crate::error::Error;
use crate::index::MAX_SET_CELLS;
use crate::model::{Colour, Task};
use crate::runtime::{Background, Limit, MemoryBudget, lock};
use crate::tables::{
    MAX_UNASKED_BYTES, OtherEnds, Store, TableKey, TableSet, TableSetSpec, prefers_tailoring, room_aside,
};

/// Only this many are remembered, so that a batch of many goals runs in constant memory.
const MAX_UPGRADERS: usize = 128;
/// The other ends get further tables once this many puzzles have shared a goal. A few long searches choose their own.
const MIN_PUZZLES_FOR_OTHER_ENDS: u64 = 16;
/// Those tables get this share of the searches' effort, which is less than they save.
const OTHER_ENDS_SHARE: f64 = 0.1;
/// They wait until that is this much, which loads them from the cache, and are made again when it has grown so many times.
const MIN_OTHER_ENDS_ALLOWANCE: f64 = 1e7;
const OTHER_ENDS_GROWTH: f64 = 4.0;

/// A solver's upgraders, with the most recently used last.
#[derive(Debug, Default)]
pub(super) struct Upgraders(Mutex<Vec<Arc<TableUpgrader>>>);

impl Upgraders {
    pub fn of(&self, task: Task) -> Arc<TableUpgrader> {
        let new = || Arc::new(TableUpgrader::new(TableKey::of(task)));
        if task.cells() > MAX_SET_CELLS {
            return new();
        }
        let mut all = lock(&self.0);
        let known = all.iter().rposition(|upgrader| upgrader.key.covers(task));
        let upgrader = known.map_or_else(new, |index| all.remove(index));
        if all.len() == MAX_UPGRADERS {
            all.remove(0);
        }
        all.push_mut(upgrader).clone()
    }

    /// The tables that there are already for `task`.
    pub fn tables_for(&self, task: Task) -> Option<Arc<TableSet>> {
        lock(&self.0).iter().rfind(|upgrader| upgrader.key.covers(task))?.tables()
    }

    /// Drops the tables of all but the `spared` upgrader, least recently used first, until `has_room`.
    pub fn make_room(&self, spared: &TableUpgrader, has_room: impl Fn() -> bool) {
        lock(&self.0).retain(|upgrader| {
            let stays = std::ptr::eq(&**upgrader, spared) || has_room();
            if !stays {
                *lock(&upgrader.state) = UpgradeState::default();
            }
            stays
        });
    }
}

#[derive(Debug)]
pub(super) struct TableUpgrader {
    pub key: TableKey,
    specs: OnceLock<Vec<TableSetSpec>>,
    /// Whether the goal's tables were worth having before its first puzzle here, and whether that one is finished.
    is_familiar: OnceLock<bool>,
    has_finished_any: AtomicBool,
    state: Mutex<UpgradeState>,
}

#[derive(Debug, Default)]
struct UpgradeState {
    tables: Option<Arc<TableSet>>,
    /// The first spec that is stronger than the tables.
    next: usize,
    /// The first spec that turned out not to fit the memory.
    ceiling: Option<usize>,
    /// The effort of the searches with these tables, and the puzzles that they have finished.
    spent: f64,
    puzzles: u64,
    /// The puzzles in a row that the bidirectional search was tried on, and has not solved.
    bidirectional_losses: u32,
    offers: Option<Arc<[Offer]>>,
    build: Weak<Background>,
    chosen: Option<ChosenSums>,
    other_ends: Option<Arc<OtherEnds>>,
    /// The greatest allowance that those have had for further tables.
    other_ends_allowance: f64,
}

/// The tables of a goal's other ends, or the effort that they may take.
pub(super) enum OtherEndsDue {
    Keep(Arc<OtherEnds>),
    Make { allowance: f64 },
}

/// What a worker keeps from one parcel of a proof for the next.
#[derive(Debug)]
struct ChosenSums {
    start: Vec<Colour>,
    goal: Vec<Colour>,
    effort: f64,
    tables: Arc<TableSet>,
}

impl UpgradeState {
    fn has(&self, tables: Option<&Arc<TableSet>>) -> bool {
        self.tables.as_ref().map(Arc::as_ptr) == tables.map(Arc::as_ptr)
    }
}

impl TableUpgrader {
    fn new(key: TableKey) -> Self {
        Self {
            key,
            specs: OnceLock::new(),
            is_familiar: OnceLock::new(),
            has_finished_any: false.into(),
            state: Mutex::default(),
        }
    }

    pub fn tables(&self) -> Option<Arc<TableSet>> {
        lock(&self.state).tables.clone()
    }

    /// The place of the present tables among the [specs](Self::specs).
    pub fn rank(&self) -> usize {
        lock(&self.state).next.saturating_sub(1)
    }

    /// The stronger tables that the last [estimate](Self::estimate) has offered.
    pub fn offers(&self) -> Option<Arc<[Offer]>> {
        lock(&self.state).offers.clone()
    }

    /// The table sets that could be made, weakest first. The first call plans them.
    pub fn specs(&self) -> &[TableSetSpec] {
        self.specs.get_or_init(|| TableSetSpec::all(&self.key))
    }

    /// Counts the `effort` of a search with `tables`, and the `puzzles` that it finished.
    pub fn charge(&self, tables: Option<&Arc<TableSet>>, effort: f64, puzzles: u64) {
        let mut state = lock(&self.state);
        self.has_finished_any.fetch_or(puzzles > 0, Relaxed);
        if state.has(tables) {
            state.spent += effort;
            state.puzzles += puzzles;
        }
    }

    /// The puzzles that the present tables have finished, or 0 if there are no tables.
    pub fn puzzles_with_tables(&self) -> u64 {
        let state = lock(&self.state);
        state.tables.as_ref().map_or(0, |_| state.puzzles)
    }

    /// The sums that a worker last chose from the present tables, unless they are for another task than `rooted`, or
    /// had less than this `effort`.
    pub fn chosen(&self, rooted: Task, effort: f64) -> Option<Arc<TableSet>> {
        let state = lock(&self.state);
        let chosen = state.chosen.as_ref().filter(|chosen| chosen.effort >= effort)?;
        (chosen.start == rooted.start && chosen.goal == rooted.goal).then(|| chosen.tables.clone())
    }

    pub fn keep_chosen(&self, rooted: Task, effort: f64, tables: Arc<TableSet>) {
        lock(&self.state).chosen =
            Some(ChosenSums { start: rooted.start.into(), goal: rooted.goal.into(), effort, tables });
    }

    /// Whether to make the tables for the other ends now, with at `most` so much effort. Only one thread is given each allowance.
    pub fn other_ends(&self, most: f64) -> OtherEndsDue {
        let mut state = lock(&self.state);
        let allowance = (OTHER_ENDS_SHARE * state.spent).min(most);
        let least = MIN_OTHER_ENDS_ALLOWANCE.max(OTHER_ENDS_GROWTH * state.other_ends_allowance);
        if state.puzzles >= MIN_PUZZLES_FOR_OTHER_ENDS && allowance >= least {
            state.other_ends_allowance = allowance;
            return OtherEndsDue::Make { allowance };
        }
        state.other_ends.clone().map_or(OtherEndsDue::Make { allowance: 0.0 }, OtherEndsDue::Keep)
    }

    /// Keeps the `other_ends` that were made for `tables`, unless it has more.
    pub fn keep_other_ends(&self, tables: &Arc<TableSet>, other_ends: Arc<OtherEnds>) {
        let mut state = lock(&self.state);
        let has_more =
            state.other_ends.as_ref().is_some_and(|kept| kept.goals.len() > other_ends.goals.len());
        if state.has(Some(tables)) && !has_more {
            state.other_ends = Some(other_ends);
        }
    }

    /// Counts a puzzle on which the bidirectional search was tried.
    pub fn count_bidirectional(&self, has_won: bool) {
        let losses = &mut lock(&self.state).bidirectional_losses;
        *losses = if has_won { 0 } else { losses.saturating_add(1) };
    }

    pub fn bidirectional_losses(&self) -> u32 {
        lock(&self.state).bidirectional_losses
    }

    /// What the schedule needs to know, with about `to_come` puzzles left. It is `None` if another thread has
    /// replaced `tables`.
    pub fn estimate(
        &self,
        tables: Option<&Arc<TableSet>>,
        to_come: u64,
        store: &Store,
        memory: &MemoryBudget,
    ) -> Option<TableEstimate> {
        let mut state = Some(lock(&self.state)).filter(|state| state.has(tables))?;
        if let (None, Some(specs)) = (&state.offers, self.specs.get()) {
            let held = state.next.checked_sub(1).map_or(0.0, |current| specs[current].bytes());
            let offer = |index: usize| {
                let spec = &specs[index];
                let peak_bytes = spec.peak_bytes(store);
                let fits = held + peak_bytes <= memory.limit() as f64;
                fits.then(|| Offer {
                    rank: index,
                    effort: spec.effort(store),
                    saving: spec.saving,
                    peak_bytes,
                    is_saved: spec.bytes() <= MAX_UNASKED_BYTES as f64 || spec.is_cached(store),
                    growth: spec.bytes() / held.max(1.0),
                })
            };
            state.offers =
                Some((state.next..state.ceiling.unwrap_or(specs.len())).filter_map(offer).collect());
        }
        let cells = self.key.graph.cells();
        let offers = state.offers.clone();
        let own_table_bytes = self.is_one_off(store).then(|| room_aside(memory));
        Some(TableEstimate {
            spent: state.spent,
            puzzles: state.puzzles,
            to_come,
            cells,
            offers,
            own_table_bytes,
        })
    }

    /// Whether the goal has had no puzzle before, in this process or the cache, and its search can make partitions of its own instead
    /// of getting the goal's.
    fn is_one_off(&self, store: &Store) -> bool {
        let Some(specs) = self.specs.get().filter(|_| !self.has_finished_any.load(Relaxed)) else {
            return false;
        };
        let is_familiar =
            || !prefers_tailoring(&self.key) || specs.iter().any(|spec| spec.has_cached_file(store));
        !*self.is_familiar.get_or_init(is_familiar)
    }

    /// The build that is under way, or else the one that `start` begins for the set of this `rank`. It is `None` if the tables
    /// are that strong already.
    pub fn join_or_start(
        &self,
        rank: usize,
        start: impl FnOnce() -> io::Result<Background>,
    ) -> io::Result<Option<Arc<Background>>> {
        let mut state = lock(&self.state);
        let running = state.build.upgrade().filter(|build| !build.is_done());
        if running.is_some() || rank < state.next {
            return Ok(running);
        }
        let build = Arc::new(start()?);
        state.build = Arc::downgrade(&build);
        Ok(Some(build))
    }

    /// Takes the result of building the set of this `rank`.
    pub fn finish(&self, rank: usize, assembled: Result<TableSet, Error>) {
        let mut state = lock(&self.state);
        match assembled {
            Ok(tables) if rank >= state.next => {
                let tables = Some(Arc::new(tables));
                let ceiling = state.ceiling;
                *state = UpgradeState { tables, next: rank + 1, ceiling, ..UpgradeState::default() };
            }
            Err(Error::Stopped(Limit::Memory)) => {
                state.ceiling = Some(rank);
                state.offers = None;
                state.build = Weak::new();
            }
            _ => state.offers = None,
        }
    }
}
