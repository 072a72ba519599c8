//! A run for a cost other than the unit one.
//!
//! An iteration asks whether some solution costs no more than its bound. If one does, it becomes the best, and the
//! iteration goes on with a bound just below its cost. If none does, the lower bound passes the iteration's.

use std::sync::Arc;

use super::state::{Run, RunEvent};
use super::{BatchState, LoopEnd};
use crate::error::Error;
use crate::model::{End, Move};
use crate::proof::{Iteration, Journal};
use crate::runtime::Limit;
use crate::search::costed::{self, BestFirst};
use crate::search::ida::{Halt, Meter, SearchTree};
use crate::search::textbook::Counts;
use crate::solver::building;
use crate::solver::costs::*;
use crate::solver::finding::Finding;
use crate::solver::schedule::{self, Action};
use crate::tables::TableSet;

/// What such a run knows besides.
struct CostedRun<'a> {
    /// It keeps the subtrees of the iterations that the caller's journal does not.
    journal: &'a Journal,
    /// The next iteration is for this many costs from the lower bound on.
    rise: u64,
    /// The nodes of the iteration that is under way.
    begun: f64,
    /// The cheapest solution that an iteration has found, and its cost.
    found: Option<(u64, Vec<Move>)>,
    astar: Option<BestFirst<'a>>,
    /// The cost of A* so far over its share. It is `None` once that has run out of memory.
    astar_spent: Option<f64>,
}

impl<'a> Run<'a, '_> {
    /// Uniform-cost search and nothing else. `counts` are kept up to date, even if a limit stops it.
    pub(super) fn by_uniform_cost(&mut self, counts: &mut Counts) -> Result<Finding, Error> {
        let mut search = BestFirst::new(self.task, None, self.budget)?;
        loop {
            let found = self.advance(&mut search, HEAD_START);
            *counts = search.counts();
            if let Some(finding) = found?.or_else(|| self.conclusion()) {
                return Ok(finding);
            }
        }
    }

    pub(super) fn by_cost(&mut self, batch: &mut BatchState) -> Result<Finding, Error> {
        if self.task.is_goal(self.task.start) {
            return Ok(Finding::Shortest(Vec::new()));
        }
        self.raise(1);
        let (task, journal) = (self.task, &Journal::new(None));
        let lightest = task.tokens().map(|cell| task.cost.weight(task.start[cell])).min().unwrap_or(1);
        // Subtrees that an earlier run has saved are for a bound of its choice.
        let saved = self.journal.and_then(|entry| entry.saved_bound());
        let rise = saved.map_or(lightest, |bound| bound - self.lower_bound + 1);
        let mut own =
            CostedRun { journal, rise, begun: 0.0, found: None, astar: None, astar_spent: Some(0.0) };
        loop {
            let (permit, tables) = (self.budget.threads.permit(), self.upgrader.tables());
            match self.follow_costed_schedule(&mut own, tables.as_ref(), batch)? {
                LoopEnd::Done(finding) => {
                    self.upgrader.charge(tables.as_ref(), 0.0, 1);
                    return Ok(finding);
                }
                LoopEnd::Build(offer) => {
                    drop((permit, tables));
                    own.astar.take_if(|_| offer.peak_bytes > self.budget.memory.free() as f64);
                    self.proving += offer.cost;
                    building::upgrade(
                        self.core,
                        self.upgrader,
                        offer,
                        self.budget.deadline,
                        &mut batch.builds,
                    )?;
                }
                _ => {}
            }
        }
    }

    fn follow_costed_schedule<'j>(
        &mut self,
        own: &mut CostedRun<'j>,
        tables: Option<&Arc<TableSet>>,
        batch: &BatchState,
    ) -> Result<LoopEnd, Error>
    where
        'a: 'j,
    {
        let Some(tree) = self.set_up(tables, None)? else {
            return Ok(LoopEnd::Done(Finding::not_in_table()));
        };
        let arrangements = self.task.arrangements();
        let astar_share = match tables {
            Some(_) if self.task.cost.is_slides() => 0.0,
            Some(_) if arrangements > MAX_STORED_ARRANGEMENTS => ASTAR_SHARE_BESIDE_TABLES,
            _ => 1.0,
        };
        loop {
            let cheapest = own.found.take_if(|(cost, _)| *cost <= self.lower_bound);
            if let Some(finding) =
                cheapest.map(|(_, moves)| Finding::Shortest(moves)).or_else(|| self.conclusion())
            {
                return Ok(LoopEnd::Done(finding));
            }
            let Some(estimates) = self.estimates((tables, None), batch, arrangements)? else {
                return Ok(LoopEnd::TablesReplaced);
            };
            match schedule::next_by_cost(&estimates, own.astar_spent.filter(|_| astar_share > 0.0)) {
                Action::PlanTables => _ = self.upgrader.specs(),
                Action::Build(offer) => return Ok(LoopEnd::Build(offer)),
                Action::Construct => self.construct(),
                Action::Stop(limit) => return Err(limit.into()),
                action => {
                    match action {
                        Action::Iterate { max_nodes, by_subtrees, .. } => {
                            self.iterate_by_cost(own, (&*tree, tables), max_nodes, by_subtrees)?;
                        }
                        Action::Slice { effort, .. } => {
                            own.astar_spent = own.astar_spent.map(|spent| spent + effort);
                            self.spend(tables, astar_share * effort);
                            if let Some(finding) = self.go_on_with_astar(own, astar_share * effort)? {
                                return Ok(LoopEnd::Done(finding));
                            }
                        }
                        _ => self.improve(action == Action::Improve { has_the_rest: true }),
                    }
                    self.budget.deadline.check()?;
                }
            }
        }
    }

    /// A* is dropped if it runs out of memory.
    fn go_on_with_astar<'j>(&mut self, own: &mut CostedRun<'j>, effort: f64) -> Result<Option<Finding>, Limit>
    where
        'a: 'j,
    {
        let (task, budget) = (self.task, self.budget);
        let start = || BestFirst::new(task, Some(costed::plain_heuristic(task, budget)?), budget);
        match own
            .astar
            .take()
            .map_or_else(start, Ok)
            .and_then(|search| self.advance(own.astar.insert(search), effort))
        {
            Err(Limit::Memory) => {
                (own.astar, own.astar_spent) = (None, None);
                Ok(None)
            }
            found => found,
        }
    }

    fn advance(&mut self, search: &mut BestFirst, effort: f64) -> Result<Option<Finding>, Limit> {
        let before = search.counts().generated;
        let found = search.advance(effort, self.budget).map(Finding::of_step);
        self.nodes += search.counts().generated - before;
        self.raise(search.lower_bound);
        self.notify_bounds();
        found
    }

    /// Goes on with the present iteration for up to `max_nodes`.
    fn iterate_by_cost(
        &mut self,
        own: &mut CostedRun,
        (tree, tables): (&dyn SearchTree, Option<&Arc<TableSet>>),
        mut max_nodes: u64,
        by_subtrees: bool,
    ) -> Result<(), Error> {
        let Self { lower_bound, nodes: before, task, budget, ida, .. } = *self;
        let (cost, saved) = (ida.nodes * ida.node_cost, self.journal.and_then(|entry| entry.saved_bound()));
        let recorded = self.journal.filter(|_| cost > LONG_ITERATION || saved.is_some());
        if recorded.is_none() && self.journal.is_some() {
            max_nodes = max_nodes.min((2.0 * LONG_ITERATION / ida.node_cost) as u64);
        }
        let upper_bound =
            self.upper_bound().into_iter().chain(own.found.as_ref().map(|&(cost, _)| cost)).min();
        let highest = upper_bound.map_or(u64::MAX, |upper| upper - 1).min(*self.request.lengths.end());
        let bound = (lower_bound + own.rise - 1).min(highest);

        let notify = self.request.notify;
        let report = move |nodes| {
            notify(RunEvent::Searching { lower_bound, upper_bound, nodes: before + nodes, proof_time: None })
        };
        let meter = Meter::new(budget.deadline, max_nodes, &report);
        let searched = if by_subtrees {
            self.record();
            let (entry, worth) = (
                recorded.unwrap_or(own.journal.entry(task)),
                self.proving + ida.nodes * ida.shared_node_cost,
            );
            entry.record(lower_bound, None);
            Iteration { entry, task, end: End::Start, tree, bound, cost, worth, budget }.run(&meter)
        } else {
            tree.iterations().iterate(bound, ida.nodes, &meter)
        };
        let nodes = meter.nodes() as f64 + ITERATION_SETUP_NODES;
        (self.nodes, own.begun) = (before + meter.nodes(), own.begun + nodes);
        self.ida.spent += nodes * ida.shared_node_cost;
        self.spend(tables, nodes * ida.shared_node_cost);
        match searched {
            Ok(Some(moves)) => {
                let former = self.upper_bound();
                if let Some(improver) = &mut self.request.improver {
                    improver.adopt(task, moves.clone(), Default::default(), budget);
                }
                self.notify_improvement(former);
                own.found = Some((task.cost_of(&moves), moves));
                own.rise = own.rise.min(bound - lower_bound + 1);
            }
            Ok(None) => {
                self.raise(bound + 1);
                // Some of the subtrees may have been searched by an earlier run.
                let nodes = std::mem::take(&mut own.begun).max(saved.map_or(0.0, |_| ida.nodes / 2.0));
                let growth =
                    self.last_iteration.replace(nodes).map_or(USUAL_COSTED_GROWTH, |last| nodes / last);
                own.rise = if task.cost.is_slides() { 1 } else { schedule::next_rise(own.rise, growth) };
                self.ida.nodes = nodes * USUAL_COSTED_GROWTH;
            }
            Err(Halt::Enough) if own.rise > 1 && own.begun > MAX_OVERRUN * ida.nodes => {
                (own.rise, own.begun) = (own.rise / 2, 0.0)
            }
            Err(Halt::Enough) => self.ida.nodes = ida.nodes.max(2.0 * nodes),
            // A* may have left too little memory for the path.
            Err(Halt::Limit(Limit::Memory)) if own.astar.is_some() => {
                (own.astar, own.astar_spent) = (None, None)
            }
            Err(Halt::Limit(limit)) => return Err(limit.into()),
            Err(Halt::Failed(error)) => return Err(*error),
        }
        self.journal.inspect(|journal| journal.record_efforts(|efforts| efforts.expected = self.ida.nodes));
        Ok(())
    }
}
