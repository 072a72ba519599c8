//! A kit: everything that the search by tables needs for one goal, loaded and ready.

use std::sync::Arc;

use super::automaton::Automaton;
use super::fringe::Spares;
use super::shortcuts::Shortcuts;
use crate::model::{BLANK, Move, Task};
use crate::runtime::hardware::Instructions;
use crate::runtime::{Budget, Limit};
use crate::tables::{
    Keep, MOST_CELLS, Part, Placement, Plan, Reporter, Setting, Store, Table, members, plans,
};

/// What comparing one walk costs in all, in nanoseconds, and at worst in bytes.
const WALK_COST: f64 = 70.0;
const WALK_BYTES: f64 = 8.0;
/// The share of the tables' building time that goes to finding duplicate moves.
const PRUNING_SHARE: f64 = 0.25;
const MOST_WALKS: f64 = 3e8;
/// What builds faster than this, in nanoseconds, is not worth a file unless one is asked for.
const WORTH_KEEPING: f64 = 2e6;
/// A thread and fresh memory, which even the smallest kit needs.
const STARTING_COST: f64 = 1e6;

/// A kit that has not been assembled.
#[derive(Debug)]
pub(crate) struct Recipe {
    plan: Plan,
    /// The effort to spend on duplicate moves, where there is one blank.
    walks: Option<u64>,
}

/// One file's worth of a recipe.
struct Item {
    build: f64,
    load: f64,
    is_cached: bool,
}

impl Item {
    fn price(&self) -> f64 {
        if self.is_cached { self.load } else { self.build }
    }
}

impl Recipe {
    /// The recipes for `setting`, weakest first.
    pub fn all(setting: &Setting) -> Vec<Self> {
        plans(setting).into_iter().map(|plan| Self::new(plan, setting)).collect()
    }

    pub(super) fn new(plan: Plan, setting: &Setting) -> Self {
        let walks = plan.patterns.iter().map(|(_, cost)| cost.build).sum::<f64>() * PRUNING_SHARE / WALK_COST;
        // Powers of 4, so that a board's goals share few automata.
        let walks = 1 << (walks.clamp(1024.0, MOST_WALKS).log2() as u32 & !1);
        Self { walks: (setting.blanks() == 1 && !plan.is_complete).then_some(walks), plan }
    }

    /// About how many bytes the kit keeps.
    pub fn bytes(&self) -> f64 {
        self.plan.patterns.iter().map(|(_, cost)| cost.bytes).sum::<f64>()
            + self.walks.unwrap_or(0) as f64 * 0.3
    }

    /// About how many bytes assembling it takes at the peak.
    pub fn peak_bytes(&self, setting: &Setting, store: &Store) -> f64 {
        let scratch = self
            .plan
            .patterns
            .iter()
            .map(|(_, cost)| cost.scratch)
            .chain(self.walks.map(|n| n as f64 * WALK_BYTES));
        let unbuilt = scratch.zip(self.items(setting, store)).filter(|(_, item)| !item.is_cached);
        self.bytes() + unbuilt.map(|(scratch, _)| scratch).fold(0.0, f64::max)
    }

    /// About what assembling the kit would take now, in nanoseconds on one core.
    pub fn price(&self, setting: &Setting, store: &Store) -> f64 {
        STARTING_COST + self.items(setting, store).iter().map(Item::price).sum::<f64>()
    }

    pub fn is_cached(&self, setting: &Setting, store: &Store) -> bool {
        self.items(setting, store).iter().all(|item| item.is_cached || item.build < WORTH_KEEPING)
    }

    /// The tables, then the automaton.
    fn items(&self, setting: &Setting, store: &Store) -> Vec<Item> {
        let tables = self.plan.patterns.iter().map(|(pattern, cost)| {
            let is_loaded = store.is_loaded(pattern);
            let is_cached = is_loaded || store.is_cached(&pattern.identity());
            Item { build: cost.build, load: if is_loaded { 0.0 } else { cost.load }, is_cached }
        });
        let automaton = self.walks.map(|walks| {
            let is_cached = store.is_cached(&Automaton::identity(&setting.graph, walks));
            Item { build: walks as f64 * WALK_COST, load: 5e4 + walks as f64 * 0.1, is_cached }
        });
        tables.chain(automaton).collect()
    }

    /// Loads or builds everything. If the tables were `asked_for`, even the smallest are cached.
    pub fn assemble(
        &self,
        setting: &Setting,
        store: &Store,
        asked_for: bool,
        budget: Budget,
        reporter: &dyn Reporter,
    ) -> Result<Kit, Limit> {
        let items = self.items(setting, store);
        let total: f64 = items.iter().map(Item::price).sum::<f64>().max(1.0);
        let share = |index: usize| {
            let before: f64 = items[..index].iter().map(Item::price).sum();
            reporter.progress(before / total);
            let is_worth_a_file = items[index].is_cached || items[index].build >= WORTH_KEEPING;
            let keep = if asked_for {
                Keep::Asked
            } else if is_worth_a_file {
                Keep::Unasked
            } else {
                Keep::No
            };
            (keep, Share { whole: reporter, before: before / total, size: items[index].price() / total })
        };
        let mut tables = Vec::new();
        for (index, (pattern, _)) in self.plan.patterns.iter().enumerate() {
            let (keep, share) = share(index);
            tables.push(store.table(pattern, keep, budget, &share)?);
        }
        let graph = &setting.graph;
        let automaton = self.walks.map(|walks| {
            let (keep, share) = share(tables.len());
            let build = || Automaton::build(graph, walks, budget, &|done| share.progress(done));
            let fits = |words: &[u64]| Automaton::fits(graph, words);
            store.words(&Automaton::identity(graph, walks), keep, budget, &share, fits, build)
        });
        let automaton = automaton.transpose()?.map(|words| Automaton::new(graph, words));
        let shortcuts = || Shortcuts::new(tables[0].entries(), graph, budget.ledger);
        let shortcuts = (self.plan.is_complete && setting.blanks() == 1).then(shortcuts).flatten();
        Ok(Kit { plan: self.plan.clone(), tables, automaton, shortcuts, spares: Spares::default() })
    }
}

/// Reports one item's progress as a part of the whole.
struct Share<'a> {
    whole: &'a dyn Reporter,
    before: f64,
    size: f64,
}

impl Reporter for Share<'_> {
    fn progress(&self, share: f64) {
        self.whole.progress(self.before + self.size * share);
    }

    fn note(&self, note: String) {
        self.whole.note(note);
    }

    fn unsaved(&self, path: std::path::PathBuf, cause: std::io::Error) -> Result<(), Limit> {
        self.whole.unsaved(path, cause)
    }
}

#[derive(Debug)]
pub(crate) struct Kit {
    pub(super) plan: Plan,
    tables: Vec<Arc<Table>>,
    pub(super) automaton: Option<Automaton>,
    shortcuts: Option<Shortcuts>,
    pub(super) spares: Spares,
}

impl Kit {
    /// Whether [`Self::look_up`] answers without search.
    pub fn is_complete(&self) -> bool {
        self.plan.is_complete
    }

    /// A shortest solution from a complete table, or `None` if there is none.
    pub fn look_up(&self, task: Task) -> Option<Vec<Move>> {
        Instructions::detect().run(
            #[inline(always)]
            || {
                let part = &self.plan.parts[0];
                let (table, (placement, blank)) = (self.table(part), self.place(part, task));
                let way_from = |entry: usize| self.shortcuts.as_ref()?.way(entry);
                let cell = |image: usize| usize::from(part.cells[image]);
                let (mut entry, mut blank) = (table.entry(placement, blank), blank);
                let (mut passed, mut moves) = (Vec::new(), Vec::with_capacity(32));
                let mut way = way_from(entry);
                if way.is_none() {
                    table.descend(placement, blank, |from, to, next| {
                        moves.push(Move::new(cell(from), cell(to)));
                        passed.push(entry);
                        (entry, blank, way) = (next, from, way_from(next));
                        way.is_none()
                    })?;
                }
                if let Some(shortcuts) = &self.shortcuts {
                    shortcuts.follow(way.unwrap_or(1), cell(blank), task.graph, &mut moves);
                    if !passed.is_empty() {
                        shortcuts.remember(&passed, &moves, task.graph);
                    }
                }
                Some(moves)
            },
        )
    }

    pub(super) fn table(&self, part: &Part) -> &Table {
        &self.tables[part.pattern]
    }

    /// Where the tokens of `part` stand at the start, and a blank's cell, in the table's frame.
    #[inline(always)]
    pub(super) fn place(&self, part: &Part, task: Task) -> (Placement, usize) {
        let (mut classes, mut occupied, mut blank) = ([0; MOST_CELLS], 0, 0);
        for (&colour, &image) in task.start.iter().zip(&part.frame) {
            let class = part.classes[colour as usize];
            classes[usize::from(image) % MOST_CELLS] = class.unwrap_or(0);
            occupied |= u64::from(class.is_some()) << image;
            blank = if colour == BLANK { image.into() } else { blank };
        }
        (self.table(part).place(occupied, members(occupied).map(|cell| classes[cell]), blank), blank)
    }
}
