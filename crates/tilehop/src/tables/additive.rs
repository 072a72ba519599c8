//! Additive tables for the unit cost, with the automaton that prunes moves.

use std::sync::Arc;

use super::catalogue::{CatalogueLimits, MAX_CATALOGUE_SUMS, extend_catalogue};
use super::descent::{self, AdditiveDescent};
use super::every_move::{EveryMoveTable, FullDescent, Totals, estimate_with_detours};
use super::key::TableKey;
use super::loader::{Loader, Plan, TableFile, room_aside};
use super::plan::{MAX_LOOKUPS, PatternLookup, PlannedPattern, TablePlan};
use super::planner::Planner;
use super::pruner_file::{LoadedPruner, PrunerFile};
use super::table::{Placement, Table};
use crate::error::Error;
use crate::model::{Colour, End, Graph, Task, automorphisms};
use crate::pruning::commuting::EdgeMoves;
use crate::pruning::{AlikePruner, TablePruner};
use crate::runtime::cpu::Instructions;

/// The automaton gets this share of the effort of building the tables, so both grow together.
const PRUNING_SHARE: f64 = 0.25;
/// The share of a search's effort that is saved if each lookup of its sums also counts every move. On 4x4 a third of the nodes are
/// left, and each takes twice as long.
const EVERY_MOVE_SAVING: f64 = 0.3;
/// The same on a board that is not bipartite. On rings from a quarter to a twentieth of the nodes are left.
const ODD_CYCLES_SAVING: f64 = 0.8;

pub(super) struct AdditivePlan {
    graph: Arc<Graph>,
    plan: TablePlan,
    /// There is none with several blanks.
    pruner: Option<PrunerFile>,
}

impl AdditivePlan {
    pub fn new(plan: TablePlan, key: &TableKey) -> Self {
        let build_effort: f64 = plan.patterns.iter().map(|planned| planned.needs.build_effort).sum();
        let pruner =
            (key.blanks() == 1).then(|| PrunerFile::built_with(&key.graph, PRUNING_SHARE * build_effort));
        Self { graph: key.graph.clone(), plan, pruner }
    }
}

impl Plan for AdditivePlan {
    type Tables = AdditiveTables;

    fn files(&self) -> Vec<TableFile> {
        let automaton = self.pruner.as_ref().map(PrunerFile::file);
        let every_move = self.plan.every_move.iter().map(|planned| planned.pattern.file());
        self.plan.patterns.iter().map(PlannedPattern::file).chain(automaton).chain(every_move).collect()
    }

    fn saving(&self) -> f64 {
        let TablePlan { lookups, sums, .. } = &self.plan;
        let counted = lookups.iter().filter(|lookup| lookup.every_move.is_some()).count();
        // Overlapping patterns have nothing but their full distances.
        if counted == 0 || sums.iter().all(|sum| sum.len() == 1) {
            return 1.0;
        }
        let saving = if self.graph.sides().is_some() { EVERY_MOVE_SAVING } else { ODD_CYCLES_SAVING };
        saving * counted as f64 / lookups.len() as f64
    }

    fn assemble(&self, loader: &mut Loader) -> Result<AdditiveTables, Error> {
        let pruner = self.pruner.as_ref().map(|file| file.load(loader)).transpose()?;
        let empty = AdditiveTables {
            plan: TablePlan::default(),
            symmetries: automorphisms(&self.graph).into(),
            detour: if self.graph.sides().is_some() { 2 } else { 1 },
            tables: Vec::new(),
            every_move: Vec::new(),
            pruner: pruner.map(Arc::new),
        };
        empty.with_plan(self.plan.clone(), loader)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct AdditiveTables {
    pub plan: TablePlan,
    /// Those of the board, or some of them.
    pub symmetries: Arc<[Vec<u8>]>,
    /// The fewest moves by which a pattern's own can exceed its distance.
    pub detour: u32,
    tables: Vec<Arc<Table>>,
    every_move: Vec<Arc<EveryMoveTable>>,
    pruner: Option<Arc<LoadedPruner>>,
}

/// Where the tokens of one lookup stand, and their distance from the goal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Measured {
    pub placement: Placement,
    pub distance: u32,
    /// They are 0 unless the lookup has a table that counts every move.
    pub totals: Totals,
}

/// Where the tokens of a lookup and a blank stand, in the frame of its table.
struct PlacedLookup<'a> {
    lookup: &'a PatternLookup,
    placement: Placement,
    blank: usize,
}

impl AdditiveTables {
    /// The [catalogue](super::catalogue) of these tables, for a search of `task` from `end`. The tables that it adds take
    /// at most an `allowance` of effort.
    pub fn catalogue(
        &self,
        task: Task,
        end: End,
        allowance: f64,
        loader: &mut Loader,
    ) -> Result<Self, Error> {
        let own = if end == End::Start { self.plan.clone() } else { TablePlan::default() };
        let mut limits = CatalogueLimits::new(allowance, MAX_CATALOGUE_SUMS, loader);
        self.catalogue_for(&TableKey::of(end.task(task)), own, &mut limits, loader)
    }

    /// The sums of `plan`, and more from the catalogue of these tables for `key`, within the `limits`.
    pub(super) fn catalogue_for(
        &self,
        key: &TableKey,
        plan: TablePlan,
        limits: &mut CatalogueLimits,
        loader: &mut Loader,
    ) -> Result<Self, Error> {
        self.with_plan(extend_catalogue(plan, &self.plan, key, limits, loader)?, loader)
    }

    /// The tables of another `plan`. It loads only those that are not among these.
    fn with_plan(&self, plan: TablePlan, loader: &mut Loader) -> Result<Self, Error> {
        let mut tables = Vec::new();
        for planned in &plan.patterns {
            tables.push(match self.plan.patterns.iter().position(|held| held.pattern == planned.pattern) {
                Some(held) => self.tables[held].clone(),
                None => Arc::new(planned.load(loader)?),
            });
        }
        let mut every_move = Vec::new();
        for planned in &plan.every_move {
            every_move.push(
                match self.plan.every_move.iter().position(|held| held.pattern == planned.pattern) {
                    Some(held) => self.every_move[held].clone(),
                    None => Arc::new(EveryMoveTable::load(
                        &planned.pattern,
                        tables[planned.additive].clone(),
                        loader,
                    )?),
                },
            );
        }
        Ok(Self { plan, tables, every_move, ..self.clone() })
    }

    /// These tables of `key`, with one more sum of these `groups` of goal cells.
    pub(super) fn with_partition(
        &self,
        key: &TableKey,
        groups: &[u64],
        loader: &mut Loader,
    ) -> Result<Self, Error> {
        let mut plan = self.plan.clone();
        Planner::new(key).add_sum(&mut plan, groups);
        self.with_plan(plan, loader)
    }

    /// These tables with the largest automaton that an `allowance` of effort gets, if that is larger than theirs. It adds the effort to
    /// what is `spent`.
    pub fn with_larger_pruner(
        &self,
        allowance: f64,
        spent: &mut f64,
        loader: &mut Loader,
    ) -> Result<Option<Self>, Error> {
        let sizes = self.pruner.iter().flat_map(|pruner| pruner.file.larger());
        let fitting = sizes.filter_map(|size| {
            Some((loader.effort_aside(&size.file(), room_aside(loader.budget.memory))?, size))
        });
        let Some((effort, largest)) = fitting.filter(|&(effort, _)| effort <= allowance).last() else {
            return Ok(None);
        };
        *spent += effort;
        Ok(Some(Self { pruner: Some(Arc::new(largest.load(loader)?)), ..self.clone() }))
    }

    pub fn counts_every_move(&self) -> bool {
        !self.every_move.is_empty()
    }

    /// Only the additive ones of these tables.
    pub fn without_every_move(&self) -> Self {
        let mut plan = TablePlan { every_move: Vec::new(), ..self.plan.clone() };
        for lookup in &mut plan.lookups {
            lookup.every_move = None;
        }
        Self { plan, every_move: Vec::new(), ..self.clone() }
    }

    /// These tables, with only some of their `sums`.
    pub fn with_sums(&self, sums: &[usize]) -> Self {
        Self { plan: self.plan.with_sums(sums), ..self.clone() }
    }

    /// For each lookup, where its tokens stand in `position`, and their distance. It is `None` if some cannot reach their goal.
    pub fn measure(&self, position: &[Colour]) -> Option<Vec<Measured>> {
        self.measure_each(&[position]).pop()?
    }

    /// As [`Self::measure`] for each of `positions`, which is far quicker than one after another.
    pub fn measure_each(&self, positions: &[&[Colour]]) -> Vec<Option<Vec<Measured>>> {
        let lookups = &self.plan.lookups;
        Instructions::detect().run(
            #[inline(always)]
            || {
                let mut placed = Vec::with_capacity(positions.len() * lookups.len());
                for position in positions {
                    for lookup in lookups {
                        let (placement, blank) = lookup.place(self.table(lookup), position);
                        placed.push(PlacedLookup { lookup, placement, blank });
                    }
                }
                let additive = placed
                    .iter()
                    .map(|own| AdditiveDescent::new(self.table(own.lookup), own.placement, own.blank));
                let full = placed.iter().filter_map(|own| {
                    Some(FullDescent::new(self.every_move(own.lookup)?, own.placement, own.blank))
                });
                let mut full = descent::distances(full).into_iter();
                let measure = |(own, distance): (&PlacedLookup, Option<u32>)| {
                    let totals = match self.every_move(own.lookup) {
                        Some(table) => table.totals(own.placement, own.blank, full.next()??),
                        None => Totals::default(),
                    };
                    Some(Measured { placement: own.placement, distance: distance?, totals })
                };
                let measured = Vec::from_iter(placed.iter().zip(descent::distances(additive)).map(measure));
                let of_position = |number: usize| {
                    measured[number * lookups.len()..][..lookups.len()].iter().copied().collect()
                };
                (0..positions.len()).map(of_position).collect()
            },
        )
    }

    /// The greatest of the sums, given the `distance` and the `totals` of each lookup.
    #[inline(always)]
    pub fn estimate(&self, distance: impl Fn(usize) -> u32, totals: impl Fn(usize) -> Totals) -> u32 {
        let of_sum = |lookups: &Vec<usize>| {
            let sum = lookups.iter().map(|&lookup| distance(lookup)).sum();
            match self.every_move.is_empty() {
                true => sum,
                false => self.raised(sum, lookups.iter().map(|&lookup| totals(lookup))),
            }
        };
        self.plan.sums.iter().map(of_sum).max().unwrap_or(0)
    }

    /// The lower bound that a `sum` gives with the `totals` of its lookups.
    pub fn raised(&self, sum: u32, totals: impl Iterator<Item = Totals>) -> u32 {
        let mut own_optimal = [0; MAX_LOOKUPS];
        let mut count = 0;
        let mut full = 0;
        for totals in totals.filter(|totals| u32::from(totals.own_optimal) > sum) {
            full = totals.full.max(full);
            own_optimal[count] = totals.own_optimal.into();
            count += 1;
        }
        estimate_with_detours((), sum, &mut own_optimal[..count], self.detour).max(full.into())
    }

    /// The pruning that goes with these tables, for any task with the board and the tokens of `task`.
    pub fn pruner(&self, task: Task) -> TablePruner<'_> {
        match &self.pruner {
            Some(pruner) => {
                TablePruner::OneBlank { automaton: &pruner.automaton, alike: AlikePruner::of(task) }
            }
            None => TablePruner::SeveralBlanks(EdgeMoves::of(task.graph)),
        }
    }

    pub fn table(&self, lookup: &PatternLookup) -> &Table {
        &self.tables[lookup.pattern]
    }

    pub fn every_move(&self, lookup: &PatternLookup) -> Option<&EveryMoveTable> {
        lookup.every_move.map(|table| &*self.every_move[table])
    }
}
