//! How to search for one task's proof: from which end, and with which tables. Samples of the trees decide.

use std::ops::RangeInclusive;
use std::sync::Arc;

use tilehop_base::words::Message;

use super::by_paths;
use super::choice::{SumChoice, SumChooser};
use super::tailoring::{TailoredSums, tailor};
use crate::error::Error;
use crate::model::{End, Task};
use crate::pruning::mirrored_first_moves;
use crate::runtime::{Budget, Limit};
use crate::search::Forecast;
use crate::search::ida::lanes::lane_node_effort;
use crate::tables::{
    AdditiveTables, BuildEvent, Loader, Purpose, Store, TableKey, TableSet, TableSetSpec, TailoredTokens,
};

/// The most moves in a bound that is sampled. A level takes the same effort however thin it is, and weights must stay finite.
const MAX_SAMPLED_MOVES: u64 = 1000;
/// Samples of one end get no more effort than this, after which their counts are good enough.
const MAX_SAMPLING_EFFORT: f64 = 4e9;
/// Samples hold about this many bytes for each unit of effort, and at most this share of the free memory.
const SAMPLE_BYTES_PER_EFFORT: f64 = 0.15;
const SAMPLE_MEMORY_SHARE: f64 = 0.25;
/// The further tables of one end get its whole effort up to this, which builds the small ones, and this share of
/// the rest. A large table adds only a few sums to a catalogue of many.
const SMALL_TABLES_EFFORT: f64 = 3e8;
const LARGE_TABLES_SHARE: f64 = 0.05;
/// Saved subtrees need tables for their end, so those may have this many times their allowance, in turn.
const NEEDED_TABLES_FACTORS: [f64; 6] = [1.0, 8.0, 64.0, 512.0, 4096.0, f64::INFINITY];
/// Partitions that are made for a tree take at most this share of the effort that is forecast for it.
const TAILORING_SHARE_OF_FORECAST: f64 = 0.5;
/// A larger automaton gets this share of their effort besides.
const LARGER_PRUNER_SHARE: f64 = 0.4;
/// A new tree must be this many times cheaper than the present one, since it repeats the last iteration for its fringe.
const MIN_SWITCHING_GAIN: f64 = 1.25;
/// The sample of the present tree gets this share of what those of one end get, since it chooses nothing.
const PRESENT_SAMPLE_SHARE: f64 = 0.25;
/// Patterns of up to so many tokens say little about which end will be the cheaper, so both ends get partitions of their own.
const MAX_TOKENS_FOR_BOTH_ENDS: usize = 3;

pub(crate) struct Approach {
    /// The end that an iteration begins at, and its tables.
    pub end: End,
    pub tables: Arc<TableSet>,
    /// Whether those are the present ones, so that their search goes on.
    pub is_present: bool,
    /// A lower bound, from all the tables that were measured.
    pub estimate: u64,
    pub forecast: Forecast,
}

impl Approach {
    /// The least effort of tailoring that would give this search of `task` larger patterns.
    pub fn effort_for_larger(&self, task: Task) -> f64 {
        self.tailored_tokens(task).map_or(f64::INFINITY, |tokens| tokens.effort_for_larger())
    }

    fn tailored_tokens(&self, task: Task) -> Option<TailoredTokens> {
        TailoredTokens::of(self.tables.as_additive()?, self.end.task(task))
    }

    /// Either way it keeps the greater estimate.
    fn replace_if_cheaper(&mut self, other: Self) {
        let estimate = self.estimate.max(other.estimate);
        if other.handicap() < self.handicap() {
            *self = other;
        }
        self.estimate = estimate;
    }

    /// The effort by which approaches are compared.
    fn handicap(&self) -> f64 {
        self.forecast.effort() / if self.is_present { MIN_SWITCHING_GAIN } else { 1.0 }
    }
}

/// The best approach, and that from the other end if a later choice should go on from there too.
pub(crate) struct ApproachChoice {
    pub best: Approach,
    pub runner_up: Option<Approach>,
}

/// What to choose among, and what for.
pub(crate) struct Sampling<'a> {
    pub task: Task<'a>,
    /// The tables of the task's goal, and their place among those that [`TableSetSpec::all`] lists.
    pub tables: &'a Arc<TableSet>,
    pub rank: usize,
    /// The ends that may be searched from.
    pub ends: &'a [End],
    /// Whether iterations are searched whole. Only those may leave out mirrored first moves.
    pub is_whole: bool,
    /// The end and the tables of a search that could go on.
    pub present: Option<(End, &'a Arc<TableSet>)>,
    /// Those of earlier approaches. Sums that were made for them may still be the best.
    pub earlier: &'a [(End, Arc<TableSet>)],
    /// The bounds of the iterations to come. The choice is for the last.
    pub bounds: RangeInclusive<u64>,
    /// About the effort to spend on samples, and at most as much on further tables.
    pub effort: f64,
    /// The effort that may go into partitions that are made for a tree.
    pub tailoring_effort: f64,
    pub store: &'a Store,
    pub budget: Budget<'a>,
    /// What is told anything that the user should know about those tables.
    pub note: &'a (dyn Fn(&Message) + Sync),
}

/// The effort that one end gets.
#[derive(Clone, Copy)]
struct Allowance {
    samples: f64,
    tables: f64,
}

impl Sampling<'_> {
    fn allowance(&self) -> Allowance {
        let ends = self.ends.len() as f64;
        let effort = self.effort / ends;
        let room = SAMPLE_MEMORY_SHARE * self.budget.memory.free() as f64 / ends;
        Allowance {
            samples: effort.min(MAX_SAMPLING_EFFORT).min(room / SAMPLE_BYTES_PER_EFFORT),
            tables: effort.min(SMALL_TABLES_EFFORT + LARGE_TABLES_SHARE * effort),
        }
    }

    /// The approach with the least effort. It is `None` if no tree could be sampled. It adds about its own effort to what is `spent`.
    pub fn choose(&self, spent: &mut f64) -> Result<Option<ApproachChoice>, Error> {
        let allowance = self.allowance();
        // Most of a large allowance finds no use.
        *spent += self.effort.min(self.ends.len() as f64 * (allowance.samples + allowance.tables));
        if self.bounds.end() / self.task.mean_weight() > MAX_SAMPLED_MOVES {
            return Ok(None);
        }
        let sample_bytes = (SAMPLE_BYTES_PER_EFFORT * allowance.samples) as usize;
        let _samples = self.budget.memory.reserve(sample_bytes * self.ends.len());
        let mut leaders = Vec::from_iter(self.ends.iter().map(|_| None));
        self.budget.threads.for_each(self.ends.iter().zip(&mut leaders), |(&end, leader)| {
            *leader = self.best_from(end, allowance)?;
            Ok::<_, Error>(())
        })?;
        let mut leaders = Vec::from_iter(leaders.into_iter().flatten());
        leaders.sort_by(|a, b| a.handicap().total_cmp(&b.handicap()));
        let Some(estimate) = leaders.iter().map(|leader| leader.estimate).max() else { return Ok(None) };
        let tokens = leaders[0].tailored_tokens(self.task);
        if tokens.is_none_or(|tokens| tokens.largest_pattern() > MAX_TOKENS_FOR_BOTH_ENDS) {
            leaders.truncate(1);
        }

        let mut efforts = vec![0.0; leaders.len()];
        self.budget.threads.for_each(leaders.iter_mut().zip(&mut efforts), |(leader, effort)| {
            match self.tailored(leader, allowance, effort) {
                Ok(Some(tailored)) => leader.replace_if_cheaper(tailored),
                Ok(None) | Err(Error::Stopped(Limit::Memory)) => {}
                Err(error) => return Err(error),
            }
            Ok(())
        })?;
        *spent += efforts.iter().sum::<f64>();
        leaders.sort_by(|a, b| a.handicap().total_cmp(&b.handicap()));
        let estimate = leaders.iter().map(|leader| leader.estimate).fold(estimate, u64::max);
        let best = Approach { estimate, ..leaders.remove(0) };
        Ok(Some(ApproachChoice { best, runner_up: leaders.pop() }))
    }

    /// The cheapest search from `end`: a new one, the present one, or an earlier one.
    fn best_from(&self, end: End, allowance: Allowance) -> Result<Option<Approach>, Error> {
        let effort = PRESENT_SAMPLE_SHARE * allowance.samples;
        let mut approaches = Vec::from_iter(self.new_approach(end, allowance)?);
        if let Some((_, tables)) = self.present.filter(|&(own, _)| own == end) {
            let present = self.sample(end, tables, effort)?;
            approaches.extend(present.map(|approach| Approach { is_present: true, ..approach }));
        }
        for (_, tables) in self.earlier.iter().filter(|&&(own, _)| own == end) {
            approaches.extend(self.sample(end, tables, effort)?);
        }
        Ok(cheapest(approaches))
    }

    /// The best choice among the sums of `approach` and some that are made for its tree, with a larger automaton, if the effort
    /// allows either.
    fn tailored(
        &self,
        approach: &Approach,
        allowance: Allowance,
        spent: &mut f64,
    ) -> Result<Option<Approach>, Error> {
        let Some(tables) = approach.tables.as_additive() else { return Ok(None) };
        let end = approach.end;
        let task = end.task(self.task);
        let to_come = approach.forecast.effort();
        let effort = self.tailoring_effort.min(TAILORING_SHARE_OF_FORECAST * to_come);
        let report = |event| self.report(event);
        let mut loader = Loader::new(self.store, Purpose::ForStart, self.budget, &report);
        let pruned = tables.with_larger_pruner(LARGER_PRUNER_SHARE * effort, spent, &mut loader)?;
        let mut loader = Loader::new(self.store, Purpose::ForSearch, self.budget, &report);
        let tokens = TailoredTokens::of(tables, task);
        let Some(plan) = tokens.and_then(|tokens| tokens.plan(effort, self.budget)) else {
            let Some(pruned) = pruned else { return Ok(None) };
            let tables = Arc::new(TableSet::Additive(pruned));
            return Ok(self.sample(end, &tables, PRESENT_SAMPLE_SHARE * allowance.samples)?);
        };
        let tables = pruned.as_ref().unwrap_or(tables);
        let sampled = self.choose_sums(end, tables, |chooser| chooser.all(allowance.samples))?;
        let Some(choice) = sampled else { return Ok(None) };
        let TailoredSums { catalogue, effort } =
            tailor(plan, choice, task, *self.bounds.end(), to_come, &mut loader)?;
        *spent += effort;
        let choice = self.choose_sums(end, &catalogue, |chooser| chooser.best(allowance.samples))?;
        Ok(choice.map(|choice| self.approach_of(end, choice)))
    }

    fn report(&self, event: BuildEvent) {
        if let BuildEvent::Note(text) = event {
            (self.note)(&text);
        }
    }

    /// The best search from `end` other than the present one.
    fn new_approach(&self, end: End, allowance: Allowance) -> Result<Option<Approach>, Error> {
        let report = |event| self.report(event);
        let factors = if self.ends == [End::Goal] { &NEEDED_TABLES_FACTORS[..] } else { &[1.0] };
        for factor in factors {
            let allowance = Allowance { tables: factor * allowance.tables, ..allowance };
            let loader = Loader::new(self.store, Purpose::ForStart, self.budget, &report);
            let approach = match self.tables.as_additive() {
                Some(tables) => self.with_chosen_sums(end, tables, allowance, loader),
                None => self.with_like_tables(end, allowance, loader),
            };
            match approach {
                Ok(None) => {}
                Err(Error::Stopped(Limit::Memory)) => break,
                approach => return approach,
            }
        }
        Ok(None)
    }

    fn with_chosen_sums(
        &self,
        end: End,
        tables: &AdditiveTables,
        allowance: Allowance,
        mut loader: Loader,
    ) -> Result<Option<Approach>, Error> {
        let catalogue = tables.catalogue(self.task, end, allowance.tables, &mut loader)?;
        // A board without symmetries has no table that serves both ends.
        if catalogue.plan.sums.is_empty() {
            return self.with_like_tables(end, allowance, loader);
        }
        // Beside a sum of several patterns, tables that count every move may cost a tree more than they save it.
        let is_optional =
            catalogue.counts_every_move() && catalogue.plan.sums.iter().all(|sum| sum.len() > 1);
        let mut catalogues = Vec::from_iter(is_optional.then(|| catalogue.without_every_move()));
        catalogues.push(catalogue);
        let effort = allowance.samples / catalogues.len() as f64;
        let mut approaches = Vec::new();
        for catalogue in &catalogues {
            let choice = self.choose_sums(end, catalogue, |chooser| chooser.best(effort))?;
            approaches.extend(choice.map(|choice| self.approach_of(end, choice)));
        }
        Ok(cheapest(approaches))
    }

    /// Where there is no catalogue, a search from the goal gets a set of the same rank for the start.
    fn with_like_tables(
        &self,
        end: End,
        allowance: Allowance,
        loader: Loader,
    ) -> Result<Option<Approach>, Error> {
        if self.present.is_some_and(|(present, _)| present == end) {
            return Ok(None);
        }
        let tables = match end {
            End::Start => self.tables.clone(),
            End::Goal => {
                let specs = TableSetSpec::all(&TableKey::of(end.task(self.task)));
                let Some(spec) = specs.get(self.rank).or(specs.last()) else { return Ok(None) };
                let fits = spec.peak_bytes(self.store) <= self.budget.memory.free() as f64;
                if !fits || spec.effort(self.store) > allowance.tables {
                    return Ok(None);
                }
                Arc::new(spec.assemble(loader)?)
            }
        };
        Ok(self.sample(end, &tables, PRESENT_SAMPLE_SHARE * allowance.samples)?)
    }

    /// The search from `end` with all of `tables`.
    fn sample(&self, end: End, tables: &Arc<TableSet>, effort: f64) -> Result<Option<Approach>, Limit> {
        if let Some(tables) = tables.as_additive() {
            let choice = self.choose_sums(end, tables, |chooser| chooser.all(effort))?;
            return Ok(choice.map(|choice| self.approach_of(end, choice)));
        }
        let task = end.task(self.task);
        let Some(tree) = crate::search::ida::tree(task, Some(tables), self.budget)? else { return Ok(None) };
        let forecast =
            by_paths::forecast(task, &*tree, &self.sampled_bounds(), effort, self.budget.deadline)?;
        let estimate = tree.estimate();
        Ok(forecast.map(|forecast| Approach {
            end,
            tables: tables.clone(),
            is_present: false,
            estimate,
            forecast,
        }))
    }

    /// The sums of `catalogue` that `choose` gives for a search from `end`. It is `None` if a pattern cannot reach its goal.
    fn choose_sums(
        &self,
        end: End,
        catalogue: &AdditiveTables,
        choose: impl FnOnce(SumChooser) -> Result<Option<SumChoice>, Limit>,
    ) -> Result<Option<SumChoice>, Limit> {
        let task = end.task(self.task);
        let Some(at_start) = &catalogue.measure(task.start) else { return Ok(None) };
        let chooser = SumChooser {
            task,
            catalogue,
            at_start,
            bound: *self.bounds.end(),
            deadline: self.budget.deadline,
        };
        choose(chooser)
    }

    fn approach_of(&self, end: End, choice: SumChoice) -> Approach {
        let SumChoice { tables, estimate, sample, bounds } = choice;
        let node_effort = lane_node_effort(tables.plan.reads(), self.task.cells());
        let share = if self.is_whole { searched_share(end.task(self.task), &tables) } else { 1.0 };
        let nodes_for = |bound: u64| share * sample.tree.nodes(&bounds, bound as u16);
        let forecast = Forecast::new(&self.sampled_bounds(), nodes_for, node_effort);
        Approach { end, tables: Arc::new(TableSet::Additive(tables)), is_present: false, estimate, forecast }
    }

    /// The bounds that a forecast has, about a move apart. One is below those to come, to give a rate of growth.
    fn sampled_bounds(&self) -> Vec<u64> {
        let step = self.task.bound_step() * self.task.mean_weight();
        let lowest = (self.bounds.start() + 1).saturating_sub(2 * step);
        let mut bounds = Vec::from_iter((lowest..=*self.bounds.end()).rev().step_by(step as usize));
        bounds.reverse();
        bounds
    }
}

fn cheapest(approaches: Vec<Approach>) -> Option<Approach> {
    approaches.into_iter().reduce(|mut best, other| {
        best.replace_if_cheaper(other);
        best
    })
}

/// The share of the first moves that whole iterations search.
fn searched_share(task: Task, tables: &AdditiveTables) -> f64 {
    let moves: usize = task.blanks().map(|blank| task.graph.neighbours(blank).count()).sum();
    let mirrored = mirrored_first_moves(task, &tables.symmetries).len();
    1.0 - mirrored as f64 / moves.max(1) as f64
}
