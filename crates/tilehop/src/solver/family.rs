//! A family is all the puzzles with one board and goal. They share a kit of tables, and the work
//! that they do together decides when a stronger one is worth its price.
//!
//! The rule is that of renting skis: buy when the rent paid, with the next instalment, reaches the
//! price. Work and prices are estimated nanoseconds, not measured ones, so a run on one thread with
//! no time limit does the same thing every time.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use super::Resources;
use super::job::Job;
use crate::model::Task;
use crate::runtime::{Limit, lock};
use crate::search::{Kit, Recipe};
use crate::tables::{MOST_CELLS, MOST_UNASKED_BYTES, Setting};

/// The families that are remembered, so that a batch of many goals runs in constant memory.
const MOST_FAMILIES: usize = 128;
/// The puzzles that must have used a kit before the rest of a batch is judged by them.
const FAIR_SAMPLE: u64 = 8;

/// The most recently used last.
#[derive(Debug, Default)]
pub(super) struct Families(Mutex<Vec<Arc<Family>>>);

impl Families {
    pub fn of(&self, task: Task) -> Arc<Family> {
        let new = || {
            Arc::new(Family { setting: Setting::of(task), recipes: OnceLock::new(), state: Mutex::default() })
        };
        if task.cells() > MOST_CELLS {
            return new();
        }
        let mut families = lock(&self.0);
        let family = match families.iter().rposition(|family| family.setting.covers(task)) {
            Some(index) => families.remove(index),
            None => new(),
        };
        if families.len() == MOST_FAMILIES {
            families.remove(0);
        }
        families.push(family.clone());
        family
    }

    /// Forgets other families, least recently used first, until `has_room`.
    fn make_room(&self, spared: &Family, has_room: impl Fn() -> bool) {
        lock(&self.0).retain(|family| {
            let stays = std::ptr::eq(&**family, spared) || has_room();
            if !stays {
                *lock(&family.state) = State::default();
            }
            stays
        });
    }
}

#[derive(Debug)]
pub(super) struct Family {
    pub setting: Setting,
    recipes: OnceLock<Vec<Recipe>>,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    kit: Option<Arc<Kit>>,
    /// The first recipe that is stronger than the kit.
    next: usize,
    /// The first recipe that turned out not to fit the memory.
    ceiling: Option<usize>,
    /// The work done and the puzzles finished with this kit.
    spent: f64,
    puzzles: u64,
    /// The puzzles in a row on which the two-sided search was tried, and lost to IDA*.
    lost_meetings: u32,
    /// The stronger recipes that may be used, once they have been priced.
    offers: Option<Vec<Offer>>,
    job: Weak<Job>,
}

impl State {
    fn has(&self, kit: Option<&Arc<Kit>>) -> bool {
        self.kit.as_ref().map(Arc::as_ptr) == kit.map(Arc::as_ptr)
    }
}

/// A stronger kit, and what it would take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Offer {
    pub recipe: usize,
    pub price: f64,
    pub peak_bytes: f64,
}

pub(super) enum Advice {
    /// Another thread has brought a stronger kit.
    Switch,
    Buy(Offer),
    /// Go on searching. With this much more work, ask again.
    Rent(f64),
}

impl Family {
    pub fn kit(&self) -> Option<Arc<Kit>> {
        lock(&self.state).kit.clone()
    }

    pub fn recipe(&self, index: usize) -> &Recipe {
        &self.recipes()[index]
    }

    /// Counts work that was done with `kit`, and perhaps a finished puzzle.
    pub fn charge(&self, kit: Option<&Arc<Kit>>, work: f64, puzzles: u64) {
        let mut state = lock(&self.state);
        if state.has(kit) {
            state.spent += work;
            state.puzzles += puzzles;
        }
    }

    /// Counts a puzzle on which the two-sided search was tried.
    pub fn count_meeting(&self, has_won: bool) {
        let lost = &mut lock(&self.state).lost_meetings;
        *lost = if has_won { 0 } else { lost.saturating_add(1) };
    }

    pub fn lost_meetings(&self) -> u32 {
        lock(&self.state).lost_meetings
    }

    /// Whether to get a stronger kit than `kit` before doing `next_work`, with `expected` puzzles
    /// to come. Nothing dearer than `most` is considered.
    pub fn advise(
        &self,
        kit: Option<&Arc<Kit>>,
        next_work: f64,
        expected: u64,
        most: f64,
        resources: &Resources,
    ) -> Advice {
        let mut state = lock(&self.state);
        if !state.has(kit) {
            return Advice::Switch;
        }
        let (spent, puzzles) = (state.spent, state.puzzles);
        // Planning has a price too, which an easy puzzle never pays.
        let cells = self.setting.graph.cells();
        let planning = if cells > MOST_CELLS { f64::INFINITY } else { 1e6 + 100.0 * cells.pow(3) as f64 };
        if self.recipes.get().is_none() && spent + next_work < planning {
            return Advice::Rent(planning - spent);
        }
        if state.offers.is_none() {
            state.offers = Some(self.offers(&state, resources));
        }
        let offers = || state.offers.iter().flatten().filter(|offer| offer.price <= most);
        let cheapest = offers().map(|offer| offer.price).fold(f64::INFINITY, f64::min);
        // A stronger kit changes what puzzles cost, so the rest of a batch buys one step at a time.
        let to_come =
            if puzzles < FAIR_SAMPLE { 0.0 } else { 0.5 * spent / puzzles as f64 * expected as f64 };
        let worth = (spent + next_work).max((spent + to_come).min(2.0 * cheapest));
        offers()
            .rfind(|offer| offer.price <= worth)
            .map_or(Advice::Rent(cheapest - spent), |&offer| Advice::Buy(offer))
    }

    /// The build that is under way, or else a new one for `offer`.
    pub fn job(
        &self,
        offer: Offer,
        resources: &Resources,
        start: impl FnOnce() -> Option<Job>,
    ) -> Option<Arc<Job>> {
        resources.families.make_room(self, || offer.peak_bytes <= resources.ledger.free() as f64);
        let mut state = lock(&self.state);
        let running = state.job.upgrade().filter(|job| !job.is_done());
        if running.is_some() || offer.recipe < state.next {
            return running;
        }
        let job = start().map(Arc::new);
        match &job {
            Some(job) => state.job = Arc::downgrade(job),
            None => (state.ceiling, state.offers) = (Some(offer.recipe), None),
        }
        job
    }

    pub fn finish(&self, recipe: usize, assembled: Result<Kit, Limit>) {
        let mut state = lock(&self.state);
        match assembled {
            Ok(kit) => {
                *state = State {
                    kit: Some(Arc::new(kit)),
                    next: recipe + 1,
                    ceiling: state.ceiling,
                    ..State::default()
                }
            }
            Err(Limit::Memory) => {
                (state.ceiling, state.offers, state.job) = (Some(recipe), None, Weak::new())
            }
            Err(_) => state.offers = None,
        }
    }

    fn recipes(&self) -> &[Recipe] {
        self.recipes.get_or_init(|| Recipe::all(&self.setting))
    }

    fn offers(&self, state: &State, Resources { store, ledger, .. }: &Resources) -> Vec<Offer> {
        let recipes = self.recipes();
        let held = state.next.checked_sub(1).map_or(0.0, |current| recipes[current].bytes());
        let offer = |recipe: usize| {
            let (plan, setting) = (&recipes[recipe], &self.setting);
            let is_allowed = plan.bytes() <= MOST_UNASKED_BYTES as f64 || plan.is_cached(setting, store);
            let peak_bytes = plan.peak_bytes(setting, store);
            let fits = held + peak_bytes <= ledger.limit() as f64;
            (is_allowed && fits).then(|| Offer { recipe, price: plan.price(setting, store), peak_bytes })
        };
        (state.next..state.ceiling.unwrap_or(recipes.len())).filter_map(offer).collect()
    }
}
