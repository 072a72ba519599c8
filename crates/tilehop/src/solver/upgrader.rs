//! The tables of one board and goal. All its puzzles share them, and the effort of their searches together decides
//! when the [`schedule`](super::schedule) asks for stronger ones.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::schedule::{Offer, TableEstimate};
use crate::error::Error;
use crate::index::MAX_SET_CELLS;
use crate::model::{Colour, Task};
use crate::runtime::{Background, Limit, MemoryBudget, lock};
use crate::tables::{MAX_UNASKED_BYTES, Store, TableKey, TableSet, TableSetSpec};

/// Only this many are remembered, so that a batch of many goals runs in constant memory.
const MAX_UPGRADERS: usize = 128;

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
        Self { key, specs: OnceLock::new(), state: Mutex::default() }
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
                let is_allowed = spec.bytes() <= MAX_UNASKED_BYTES as f64 || spec.is_cached(store);
                let fits = held + peak_bytes <= memory.limit() as f64;
                (is_allowed && fits).then(|| Offer {
                    rank: index,
                    effort: spec.effort(store),
                    peak_bytes,
                    growth: spec.bytes() / held.max(1.0),
                })
            };
            state.offers =
                Some((state.next..state.ceiling.unwrap_or(specs.len())).filter_map(offer).collect());
        }
        let cells = self.key.graph.cells();
        let offers = state.offers.clone();
        Some(TableEstimate { spent: state.spent, puzzles: state.puzzles, to_come, cells, offers })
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
