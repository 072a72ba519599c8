//! A table set: all the tables of one plan, with the automaton that prunes moves, loaded and ready to search.

use std::sync::Arc;

use super::cache::Identity;
use super::catalogue::extend_catalogue;
use super::costed::{CostPlan, CostTables, cost_plans};
use super::memo::SolutionMemo;
use super::pattern::Pattern;
use super::plan::{PatternLookup, TableKey, TablePlan, plans};
use super::store::{BuildEvent, Keep, MAX_UNASKED_BYTES, Store, Wanted};
use super::table::{Measured, Placement, Table};
use crate::error::Error;
use crate::index::{MAX_SET_CELLS, members};
use crate::model::{BLANK, End, Graph, Move, Task, automorphisms};
use crate::pruning::commuting::EdgeMoves;
use crate::pruning::{Automaton, TablePruner, duplicates};
use crate::runtime::Budget;
use crate::runtime::cpu::Instructions;

/// For each walk that is compared to find duplicates: about the nanoseconds that it takes, the bytes that it
/// needs during the build, and the bytes that it adds to the automaton.
const WALK_COST: f64 = 70.0;
const WALK_SCRATCH_BYTES: f64 = 8.0;
const WALK_BYTES: f64 = 0.3;
/// The automaton gets this share of the time that the tables take to build, so both grow together.
const PRUNING_SHARE: f64 = 0.25;
/// The most walks that are compared, which take about 20 s and 2 GiB.
const MAX_WALKS: f64 = 3e8;
/// What builds in fewer nanoseconds than this is not worth a file, unless one is asked for.
const MIN_CACHED_COST: f64 = 2e6;
/// A catalogue may add hundreds of small tables, so of those it saves only the ones that take this long to build.
const MIN_CACHED_CATALOGUE_COST: f64 = 1e8;
/// The tables that one catalogue adds take at most this share of the free memory. The other end may have one too.
const CATALOGUE_MEMORY_SHARE: f64 = 0.125;
/// The nanoseconds to start a thread and get fresh memory, which even the smallest set needs.
const STARTING_COST: f64 = 1e6;

/// A [`TableSet`] that has not been loaded or built.
#[derive(Debug)]
pub(crate) struct TableSetSpec {
    key: TableKey,
    /// One of the two plans is empty, as the key's cost decides.
    plan: TablePlan,
    costed: CostPlan,
    /// How many walks to compare for the automaton. There is none with several blanks or a complete table.
    walks: Option<u64>,
}

/// What it takes to get one table or automaton.
struct FileCost {
    /// The nanoseconds to load it if it is cached, or else to build it.
    time: f64,
    /// The bytes that its build needs for a while. They are 0 if it is cached.
    scratch: f64,
    is_cached: bool,
}

impl FileCost {
    fn new(is_cached: bool, load: f64, build: f64, scratch: f64) -> Self {
        let (time, scratch) = if is_cached { (load, 0.0) } else { (build, scratch) };
        Self { time, scratch, is_cached }
    }
}

impl TableSetSpec {
    /// The sets that can be made for `key`, weakest first.
    pub fn all(key: &TableKey) -> Vec<Self> {
        if key.cost.is_unit() {
            return plans(key).into_iter().map(|plan| Self::new(plan, key)).collect();
        }
        let spec = |costed| Self { key: key.clone(), plan: TablePlan::default(), costed, walks: None };
        cost_plans(key).into_iter().map(spec).collect()
    }

    pub fn new(plan: TablePlan, key: &TableKey) -> Self {
        let walks = plan.patterns.iter().map(|(_, cost)| cost.build).sum::<f64>() * PRUNING_SHARE / WALK_COST;
        // It is rounded to a power of 4, so that a board's goals share few automata.
        let walks = 1 << (walks.clamp(1024.0, MAX_WALKS).log2() as u32 & !1);
        let walks = (key.blanks() == 1 && !plan.is_complete).then_some(walks);
        Self { key: key.clone(), plan, costed: CostPlan::default(), walks }
    }

    /// About how many bytes the set keeps.
    pub fn bytes(&self) -> f64 {
        let tables: f64 = self.plan.patterns.iter().map(|(_, cost)| cost.bytes).sum();
        let costed: f64 = self.costed.patterns.iter().map(|pattern| pattern.cost().bytes).sum();
        tables + costed + self.walks.unwrap_or(0) as f64 * WALK_BYTES
    }

    /// About how many bytes assembling it takes at the peak.
    pub fn peak_bytes(&self, store: &Store) -> f64 {
        self.bytes() + self.files(store).iter().map(|file| file.scratch).fold(0.0, f64::max)
    }

    /// About what assembling it would take now, in nanoseconds on one core.
    pub fn cost(&self, store: &Store) -> f64 {
        STARTING_COST + self.files(store).iter().map(|file| file.time).sum::<f64>()
    }

    pub fn is_cached(&self, store: &Store) -> bool {
        self.files(store).iter().all(|file| file.is_cached || file.time < MIN_CACHED_COST)
    }

    /// The costs of the tables, and then of the automaton.
    fn files(&self, store: &Store) -> Vec<FileCost> {
        let tables = self.plan.patterns.iter().map(|(pattern, cost)| {
            let is_loaded = store.is_loaded(pattern);
            let is_cached = is_loaded || store.is_cached(&pattern.identity());
            FileCost::new(is_cached, if is_loaded { 0.0 } else { cost.load }, cost.build, cost.scratch)
        });
        let automaton = self.walks.map(|walks| {
            let (is_cached, walks) =
                (store.is_cached(&automaton_identity(&self.key.graph, walks)), walks as f64);
            FileCost::new(is_cached, 5e4 + walks * 0.1, walks * WALK_COST, walks * WALK_SCRATCH_BYTES)
        });
        let costed = self.costed.patterns.iter().map(|pattern| {
            let (identity, cost) = (pattern.identity(), pattern.cost());
            let is_loaded = store.has_costed(&identity);
            let is_cached = is_loaded || store.is_cached(&identity);
            FileCost::new(is_cached, if is_loaded { 0.0 } else { cost.load }, cost.build, cost.scratch)
        });
        tables.chain(costed).chain(automaton).collect()
    }

    /// Loads or builds everything. If the tables were `asked_for`, even the smallest are cached.
    pub fn assemble(
        &self,
        store: &Store,
        asked_for: bool,
        budget: Budget,
        report: &dyn Fn(BuildEvent),
    ) -> Result<TableSet, Error> {
        let (files, graph) = (&self.files(store), &self.key.graph);
        let time_before = |index: usize| files[..index].iter().map(|file| file.time).sum::<f64>();
        let total = time_before(files.len()).max(1.0);
        // This gives whether to cache a file, and a reporter that scales its progress to that of the whole.
        let begin = |index: usize| {
            let (before, file) = (time_before(index), &files[index]);
            report(BuildEvent::Progress(before / total));
            let keep = match (asked_for, file.is_cached || file.time >= MIN_CACHED_COST) {
                (true, _) => Keep::Asked,
                (false, true) => Keep::Unasked,
                (false, false) => Keep::No,
            };
            (keep, move |event| match event {
                BuildEvent::Progress(done) => {
                    report(BuildEvent::Progress((before + done * file.time) / total))
                }
                note => report(note),
            })
        };
        let mut tables = Vec::new();
        for (index, (pattern, _)) in self.plan.patterns.iter().enumerate() {
            let (keep, report) = begin(index);
            tables.push(store.table(pattern, keep, budget, &report)?);
        }
        let costed = self.costed.patterns.iter().enumerate().map(|(index, pattern)| {
            let (keep, report) = begin(index);
            store.costed(pattern, keep, budget, &report)
        });
        let costed = Arc::new(self.costed.with_tables(costed.collect::<Result<_, _>>()?));
        let automaton = self.walks.map(|walks| {
            let (keep, report) = begin(tables.len());
            let build =
                || duplicates::automaton(graph, walks, budget, &|done| report(BuildEvent::Progress(done)));
            let fits = |words: &[u64]| Automaton::fits(graph, words);
            let (identity, build_cost) = (automaton_identity(graph, walks), walks as f64 * WALK_COST);
            store.words(&Wanted { identity, keep, build_cost, report: &report }, budget, fits, build)
        });
        let automaton = automaton.transpose()?.map(|words| Arc::new(Automaton::new(graph, words)));
        let memo = || SolutionMemo::new(tables[0].entries(), graph, budget.memory);
        let memo = (self.plan.is_complete && self.key.blanks() == 1).then(memo).flatten();
        let symmetries = if self.plan.is_complete { Vec::new() } else { automorphisms(graph) }.into();
        Ok(TableSet { plan: self.plan.clone(), symmetries, tables, automaton, memo, costed })
    }
}

fn automaton_identity(graph: &Graph, walks: u64) -> Identity {
    Identity::new("pruner", graph, walks.to_le_bytes(), &format!("duplicate moves, from up to {walks} walks"))
}

#[derive(Debug)]
pub(crate) struct TableSet {
    pub plan: TablePlan,
    /// Those of the board, or some of them.
    pub symmetries: Arc<[Vec<u8>]>,
    tables: Vec<Arc<Table>>,
    automaton: Option<Arc<Automaton>>,
    memo: Option<SolutionMemo>,
    /// With a cost other than the unit one, these are the only tables.
    pub costed: Arc<CostTables>,
}

impl TableSet {
    /// Whether [`Self::look_up`] answers without search.
    pub fn is_complete(&self) -> bool {
        self.plan.is_complete
    }

    /// A shortest solution from a complete table, or `None` if there is none.
    pub fn look_up(&self, task: Task) -> Option<Vec<Move>> {
        Instructions::detect().run(
            #[inline(always)]
            || {
                let lookup = &self.plan.lookups[0];
                let (table, (placement, blank)) = (self.table(lookup), self.place(lookup, task));
                let way_from = |entry: usize| self.memo.as_ref()?.way(entry);
                let cell = |image: usize| usize::from(lookup.cells[image]);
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
                if let Some(memo) = &self.memo {
                    memo.follow(way.unwrap_or(1), cell(blank), task.graph, &mut moves);
                    if !passed.is_empty() {
                        memo.remember(&passed, &moves, task.graph);
                    }
                }
                Some(moves)
            },
        )
    }

    /// The [catalogue](super::catalogue) of these tables, which are not complete, for a search of `task` from `end`.
    /// The tables that it adds take about `allowance` nanoseconds at most.
    pub fn catalogue(
        &self,
        task: Task,
        end: End,
        mut allowance: f64,
        store: &Store,
        budget: Budget,
        report: &dyn Fn(BuildEvent),
    ) -> Result<Self, Error> {
        let mut room = (CATALOGUE_MEMORY_SHARE * budget.memory.free() as f64).min(MAX_UNASKED_BYTES as f64);
        let admits = |pattern: &Pattern| {
            let cost = pattern.cost();
            let time = match cost.build {
                _ if store.is_loaded(pattern) => 0.0,
                MIN_CACHED_CATALOGUE_COST.. if store.is_cached(&pattern.identity()) => cost.load,
                build => build,
            };
            let fits =
                time <= allowance && cost.bytes <= room && cost.scratch <= budget.memory.free() as f64 / 2.0;
            if fits {
                (allowance, room) = (allowance - time, room - cost.bytes);
            }
            fits
        };
        let own = if end == End::Start { self.plan.clone() } else { TablePlan::default() };
        let plan = extend_catalogue(own, &self.plan, &TableKey::of(end.task(task)), admits, budget.deadline)?;
        let tables = plan.patterns.iter().map(|(pattern, cost)| {
            let keep = if cost.build >= MIN_CACHED_CATALOGUE_COST { Keep::Unasked } else { Keep::No };
            store.table(pattern, keep, budget, report)
        });
        Ok(Self {
            tables: tables.collect::<Result<_, _>>()?,
            plan,
            symmetries: self.symmetries.clone(),
            automaton: self.automaton.clone(),
            memo: None,
            costed: self.costed.clone(),
        })
    }

    /// These tables, with only some of their `sums`.
    pub fn with_sums(&self, sums: &[usize]) -> Self {
        let (tables, automaton) = (self.tables.clone(), self.automaton.clone());
        Self {
            plan: self.plan.with_sums(sums),
            symmetries: self.symmetries.clone(),
            tables,
            automaton,
            memo: None,
            costed: self.costed.clone(),
        }
    }

    /// Where the tokens of `lookup` stand at the start, and their distance. It is `None` if they cannot reach their goal.
    pub fn measure(&self, lookup: &PatternLookup, task: Task) -> Option<Measured> {
        Instructions::detect().run(
            #[inline(always)]
            || {
                let (placement, blank) = self.place(lookup, task);
                Some((placement, self.table(lookup).descend(placement, blank, |_, _, _| true)?))
            },
        )
    }

    /// The pruning that goes with these tables, which are not complete, on their `graph`.
    pub fn pruner(&self, graph: &Graph) -> TablePruner<'_> {
        self.automaton
            .as_deref()
            .map_or_else(|| TablePruner::SeveralBlanks(EdgeMoves::of(graph)), TablePruner::OneBlank)
    }

    pub fn table(&self, lookup: &PatternLookup) -> &Table {
        &self.tables[lookup.pattern]
    }

    /// Where the tokens of `lookup` stand at the start, and a blank's cell, in the table's frame.
    #[inline(always)]
    pub fn place(&self, lookup: &PatternLookup, task: Task) -> (Placement, usize) {
        let (mut classes, mut occupied, mut blank) = ([0; MAX_SET_CELLS], 0, 0);
        for (&colour, &image) in task.start.iter().zip(&lookup.frame) {
            let class = lookup.classes[colour as usize];
            classes[usize::from(image) % MAX_SET_CELLS] = class.unwrap_or(0);
            occupied |= u64::from(class.is_some()) << image;
            blank = if colour == BLANK { image.into() } else { blank };
        }
        (self.table(lookup).place(occupied, members(occupied).map(|cell| classes[cell]), blank), blank)
    }
}
