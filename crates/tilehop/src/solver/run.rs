//! The search of one connected task: the loop that asks the [`schedule`] for an action, and carries it out.
//! [`Run::follow_schedule`] is that loop, and with it the outer loop of IDA*.

mod actions;
mod costed;
mod open;
mod outlook;
mod state;
mod textbook;

use std::sync::Arc;

use self::state::BidirectionalState;
pub use self::state::{Request, Run, RunEvent};
use super::building;
use super::costs::{TREE_SETUP_PER_CELL, UPGRADE_GAIN};
use super::finding::{Finding, Searched};
use super::options::Method;
use super::schedule::{self, Action, Estimates, IdaEstimate, Offer};
use crate::error::Error;
use crate::model::End;
use crate::runtime::{Background, Limit};
use crate::search::ida::{Approach, DistanceHeuristic, NoTree, SearchTree};
use crate::search::open::TurnCosts;
use crate::search::textbook::Counts;
use crate::search::{self, bidirectional};
use crate::tables::TableSet;

/// What a run knows of the other puzzles of its batch.
#[derive(Default)]
pub struct BatchState {
    /// Whether more puzzles may follow, and about how many of this board and goal.
    pub is_stream: bool,
    pub to_come: u64,
    /// The table builds that go on for their sake.
    pub builds: Vec<Arc<Background>>,
    /// What the last load has shown of its board.
    pub turns: TurnCosts,
}

/// Why the work with one set of tables and one approach ended.
enum LoopEnd {
    Done(Finding),
    Build(Offer),
    Approach(Box<Approach>),
    /// Another thread has brought stronger tables.
    TablesReplaced,
}

impl Run<'_, '_> {
    /// A limit is a finding, and only a failure is an error.
    pub fn run(mut self, batch: &mut BatchState) -> Result<Searched, Error> {
        if let Some(shortest) = self.resume() {
            return Ok(Searched::new(Finding::Shortest(shortest), 0));
        }
        let mut counts = None;
        let result = match self.core.method {
            Method::Auto if self.task.cost.is_unit() => self.search_and_build(batch),
            Method::Auto => self.by_cost(batch),
            _ if !self.task.cost.is_unit() => self.by_uniform_cost(counts.insert(Counts::default())),
            method => self.by_textbook(method, counts.insert(Counts::default())),
        };
        let result = match result {
            Err(Error::Stopped(limit)) => Ok(self.after_limit(limit)),
            other => other,
        };
        self.record();
        if let (Ok(Finding::Shortest(moves)), Some(journal)) = (&result, self.journal) {
            journal.record(self.task.cost_of(moves), Some(moves));
        }
        Ok(Searched { result: result?, nodes: self.nodes, counts })
    }

    fn search_and_build(&mut self, batch: &mut BatchState) -> Result<Finding, Error> {
        if self.task.is_goal(self.task.start) {
            return Ok(Finding::Shortest(Vec::new()));
        }
        self.raise(1);
        let permit = self.budget.threads.permit();
        if let Some(finding) = self.begin_open(&mut batch.turns)? {
            return Ok(finding);
        }
        drop(permit);
        loop {
            let (permit, tables) = (self.budget.threads.permit(), self.upgrader.tables());
            let mut approach = None;
            self.ida.approach = None;
            let end = loop {
                match self.follow_schedule(tables.as_ref(), approach.as_deref(), batch)? {
                    LoopEnd::Approach(chosen) => approach = Some(chosen),
                    end => break end,
                }
            };
            let offer = match end {
                LoopEnd::Done(finding) => {
                    self.upgrader.charge(tables.as_ref(), 0.0, 1);
                    return Ok(finding);
                }
                LoopEnd::Build(offer) => offer,
                _ => continue,
            };
            // The build gets this thread's permit, and the memory of the bidirectional search if it needs that.
            drop((permit, tables, approach));
            let is_short = offer.peak_bytes > self.budget.memory.free() as f64;
            if is_short && matches!(self.bidirectional, BidirectionalState::Running(_)) {
                self.bidirectional = BidirectionalState::Unstarted;
            }
            self.proving += offer.cost;
            building::upgrade(self.core, self.upgrader, offer, self.budget.deadline, &mut batch.builds)?;
        }
    }

    /// Follows the schedule for as long as `tables`, or none, are the ones to search with, and the tree of the `first` approach is the one to search.
    fn follow_schedule(
        &mut self,
        tables: Option<&Arc<TableSet>>,
        first: Option<&Approach>,
        batch: &BatchState,
    ) -> Result<LoopEnd, Error> {
        if let Some(complete) = tables.filter(|tables| tables.is_complete()) {
            let moves = complete.look_up(self.task);
            self.nodes += moves.as_ref().map_or(0, Vec::len) as u64;
            return Ok(LoopEnd::Done(moves.map_or_else(Finding::not_in_table, Finding::Shortest)));
        }
        let Some(tree) = self.set_up(tables, first)? else {
            return Ok(LoopEnd::Done(Finding::not_in_table()));
        };
        let (mut search, mut renewed, arrangements) = (tree.iterations(), None, self.task.arrangements());
        loop {
            let approach = renewed.as_ref().or(first);
            if let Some(finding) = self.conclusion() {
                return Ok(LoopEnd::Done(finding));
            }
            let Some(estimates) = self.estimates((tables, approach), batch, arrangements)? else {
                return Ok(LoopEnd::TablesReplaced);
            };
            let (action, mut found) = (schedule::next(&estimates), None);
            match action {
                Action::Iterate { max_nodes, by_subtrees, is_last } => {
                    is_last.then(|| search.end_with_next());
                    found = self.iterate(
                        (&mut *search, by_subtrees.then_some(&*tree)),
                        (tables, approach),
                        max_nodes,
                    )?;
                }
                Action::Probe { max_nodes } => found = self.probe(&mut *search, approach, max_nodes),
                Action::ChooseApproach { effort } => {
                    match tables
                        .map(|tables| self.choose_approach(tables, approach, effort))
                        .transpose()?
                        .flatten()
                    {
                        Some(chosen) if chosen.is_present => self.adopt(renewed.insert(chosen)),
                        Some(chosen) => return Ok(LoopEnd::Approach(Box::new(chosen))),
                        None => {}
                    }
                }
                Action::StartBidirectional => {
                    let started = bidirectional::start(self.task, self.budget.memory);
                    self.bidirectional =
                        started.map_or(BidirectionalState::Over, BidirectionalState::Running);
                }
                Action::ExtendBidirectional => found = self.extend_bidirectional(tables)?,
                Action::Slice { method, effort } => found = self.slice(method, effort, tables)?,
                Action::PlanTables => _ = self.upgrader.specs(),
                Action::Build(offer) => return Ok(LoopEnd::Build(offer)),
                Action::Construct => self.construct(),
                Action::Improve { has_the_rest } => self.improve(has_the_rest),
                Action::Stop(limit) => return Err(limit.into()),
            }
            if let Some(finding) = found {
                return Ok(LoopEnd::Done(finding));
            }
            if matches!(action, Action::Iterate { .. } | Action::Probe { .. } | Action::ExtendBidirectional) {
                self.ida.has_just_probed = matches!(action, Action::Probe { .. });
            }
            // The other actions prepare a search, which gets its turn even if the time is up.
            if matches!(
                action,
                Action::Iterate { .. } | Action::Probe { .. } | Action::Slice { .. } | Action::Improve { .. }
            ) {
                self.budget.deadline.check()?;
            }
        }
    }

    /// What the schedule needs to know, or `None` if another thread has replaced `tables`.
    fn estimates(
        &mut self,
        (tables, approach): (Option<&Arc<TableSet>>, Option<&Approach>),
        &BatchState { is_stream, to_come, .. }: &BatchState,
        arrangements: f64,
    ) -> Result<Option<Estimates>, Error> {
        let (own, resources) =
            (self.budget.threads.count(), (&self.core.resources.store, self.budget.memory));
        let searching = self.journal.map_or(Ok(own), |journal| journal.threads(own))?.max(own);
        self.ida.shared_node_cost = self.ida.node_cost * own as f64 / searching as f64;
        let Some(tables) = self.upgrader.estimate(tables, to_come, resources) else { return Ok(None) };
        if let (Some(outlook), Some(_)) = (&mut self.outlook, approach) {
            (outlook.threads, outlook.offers) = (searching, tables.offers.clone());
        }
        let saved = self.journal.and_then(|journal| journal.saved_split());
        Ok(Some(Estimates {
            progress: self.progress(),
            ida: IdaEstimate {
                has_iterated: self.last_iteration.is_some() || approach.is_some(),
                ..self.ida
            },
            bidirectional: self.bidirectional_estimate(arrangements),
            tables,
            saved_pruning: saved.map(|(_, pruning)| pruning),
            is_saved_at_other_end: saved
                .is_some_and(|(end, _)| end != approach.map_or(End::Start, |approach| approach.end)),
            is_stream,
        }))
    }

    /// Makes the most of what is known when `limit` has stopped the proof.
    fn after_limit(&mut self, limit: Limit) -> Finding {
        self.construct();
        if limit == Limit::Memory {
            let _permit = self.budget.threads.permit();
            while let Action::Improve { has_the_rest } = schedule::after_memory_limit(&self.progress())
                && self.budget.deadline.check().is_ok()
            {
                self.improve(has_the_rest);
            }
        }
        self.conclusion().unwrap_or(Finding::Stopped {
            lower_bound: self.lower_bound,
            limit,
            proof_time: self.proof_time(),
        })
    }
}

impl<'a> Run<'a, '_> {
    /// The tree to search with `tables` and `approach`, or `None` if they show that there is no solution.
    fn set_up<'t>(
        &mut self,
        tables: Option<&'t Arc<TableSet>>,
        approach: Option<&'t Approach>,
    ) -> Result<Option<Box<dyn SearchTree + 't>>, Limit>
    where
        'a: 't,
    {
        if tables.is_none() && schedule::constructs_before(DistanceHeuristic::setup_cost(self.task)) {
            self.raise(if self.task.cost.is_slides() { 1 } else { self.task.misplaced().count() as u64 });
            self.construct();
        }
        let (end, read) = approach
            .map_or((End::Start, tables.map(Arc::as_ref)), |approach| (approach.end, Some(&approach.tables)));
        let tree = match search::tree(end.task(self.task), read, self.budget) {
            Ok(tree) => tree,
            Err(NoTree::Unsolvable) => return Ok(None),
            Err(NoTree::Stopped(limit, bound)) => {
                self.raise(bound);
                return Err(limit);
            }
        };
        self.raise(tree.estimate());
        let saved = self.journal.map_or(0.0, |journal| journal.efforts().expected);
        let (nodes, spent) = ((self.ida.nodes / UPGRADE_GAIN).max(saved).max(1.0), self.ida.spent);
        let (has_tables, node_cost) = (tables.is_some(), tree.node_cost());
        self.ida = IdaEstimate {
            has_tables,
            nodes,
            node_cost,
            spent,
            approach: self.ida.approach,
            ..IdaEstimate::default()
        };
        self.last_iteration = None;
        approach.inspect(|approach| self.adopt(approach));
        self.upgrader.charge(tables, TREE_SETUP_PER_CELL * self.task.cells() as f64, 0);
        Ok(Some(tree))
    }
}
