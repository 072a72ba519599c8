//! How each of the schedule's actions is carried out. One that ends the run returns its finding.

use std::sync::Arc;

use tilehop_base::words::Message;

use super::outlook::Outlook;
use super::state::{BidirectionalState, Run, RunEvent};
use crate::approximate::ScoreWeights;
use crate::error::Error;
use crate::model::{End, Move};
use crate::proof::Iteration;
use crate::pruning::Pruning;
use crate::runtime::{Limit, Stopwatch};
use crate::search::Layered;
use crate::search::ida::{Approach, Halt, IdaSearch, Meter, Sampling, SearchTree};
use crate::solver::costs::{CHILDREN_PER_POSITION, ITERATION_SETUP_NODES, POSITION_COST, SAMPLED_MOVES};
use crate::solver::finding::Finding;
use crate::solver::options::Event;
use crate::solver::schedule;
use crate::tables::TableSet;

impl Run<'_, '_> {
    /// One iteration of IDA*: by `search`, or by the journal's subtrees of `split_tree` if that is given.
    pub(super) fn iterate(
        &mut self,
        (search, split_tree): (&mut dyn IdaSearch, Option<&dyn SearchTree>),
        (tables, approach): (Option<&Arc<TableSet>>, Option<&Approach>),
        max_nodes: u64,
    ) -> Result<Option<Finding>, Error> {
        let Self { lower_bound, nodes: before, task, budget, ida, .. } = *self;
        let (notify, upper_bound, started) = (self.request.notify, self.upper_bound(), Stopwatch::start());
        let time_left = self.time_left();
        let report = move |nodes| {
            let proof_time = time_left.as_ref().map(|time_left| time_left((nodes, started.elapsed())));
            notify(RunEvent::Searching { lower_bound, upper_bound, nodes: before + nodes, proof_time })
        };
        let meter = Meter::new(budget.deadline, max_nodes, &report);
        let searched = match self.journal.zip(split_tree) {
            Some((entry, tree)) => {
                self.record();
                let (cost, worth) =
                    (ida.nodes * ida.node_cost, self.proving + ida.nodes * ida.shared_node_cost);
                let end = approach.map_or(End::Start, |approach| approach.end);
                Iteration { entry, task, end, tree, bound: lower_bound, cost, worth, budget }.run(&meter)
            }
            None => self.iterate_whole(search, approach, &meter),
        };
        let generated = meter.nodes();
        drop(report);
        if let (Some(outlook), Some(_)) = (&mut self.outlook, approach) {
            outlook.add(lower_bound, (generated, started.elapsed()));
        }
        let nodes = generated as f64 + ITERATION_SETUP_NODES;
        self.nodes += generated;
        self.ida.spent += nodes * ida.shared_node_cost;
        self.spend(tables, nodes * ida.shared_node_cost);
        // Some of the subtrees may have been searched by an earlier run.
        let nodes = if split_tree.is_some() { nodes.max(ida.nodes / 2.0) } else { nodes };
        match searched {
            Ok(Some(moves)) => {
                if !matches!(self.bidirectional, BidirectionalState::Unstarted) {
                    self.upgrader.count_bidirectional(false);
                }
                return Ok(Some(Finding::Shortest(moves)));
            }
            Ok(None) => {
                self.raise(lower_bound + 1);
                self.ida.nodes = schedule::next_iteration_nodes(nodes, self.last_iteration.replace(nodes));
                approach.inspect(|approach| self.expect(approach));
            }
            // All that is known is that the iteration is larger than its part so far.
            Err(Halt::Enough) => self.ida.nodes = (2.0 * nodes).max(self.journal.map_or(0.0, |_| ida.nodes)),
            Err(Halt::Limit(limit)) => return Err(limit.into()),
            Err(Halt::Failed(error)) => return Err(*error),
        }
        self.journal.inspect(|journal| journal.record_efforts(|efforts| efforts.expected = self.ida.nodes));
        Ok(None)
    }

    fn iterate_whole(
        &self,
        search: &mut dyn IdaSearch,
        approach: Option<&Approach>,
        meter: &Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let end = approach.map_or(End::Start, |approach| approach.end);
        Ok(search.iterate(self.lower_bound, self.ida.nodes, meter)?.map(|moves| end.solution(moves)))
    }

    /// Goes by the samples of `approach` from now on.
    pub(super) fn adopt(&mut self, approach: &Approach) {
        self.raise(approach.estimate);
        self.expect(approach);
        self.outlook = Some(Outlook::new(approach, self.budget.threads.count()));
    }

    /// Takes what is expected of the next iteration from the forecast of `approach`.
    fn expect(&mut self, approach: &Approach) {
        (self.ida.nodes, self.ida.node_cost) =
            (approach.forecast.nodes(self.lower_bound), approach.forecast.node_cost);
    }

    /// The best approach that `effort` finds with `tables`, if any. It may be to go on with the `present` one. Saved subtrees keep it to their end.
    pub(super) fn choose_approach(
        &mut self,
        tables: &TableSet,
        present: Option<&Approach>,
        effort: f64,
    ) -> Result<Option<Approach>, Error> {
        let saved = self.journal.and_then(|journal| journal.saved_split());
        let ends = match &saved {
            Some((end, Pruning::Tables)) => std::slice::from_ref(end),
            _ if self.task.is_partial() => &[End::Start],
            _ => &[End::Start, End::Goal],
        };
        let (lower, step) = (self.lower_bound, self.bound_step());
        let longest = self.upper_bound().map_or(u64::MAX, |upper| upper - 1).min(*self.request.lengths.end());
        let horizon = lower + SAMPLED_MOVES.min(longest - lower) / step * step;
        let present = Some(present.map_or((End::Start, tables), |approach| (approach.end, &approach.tables)));
        let (is_whole, note) =
            (self.journal.is_none(), &|text: &Message| (self.core.listener)(Event::Note(text)));
        let sampling = Sampling { ends, is_whole, present, bounds: lower..=horizon, effort, note };
        let cost = sampling.cost(self.budget.memory);
        let approach =
            Approach::choose(self.task, tables, sampling, &self.core.resources.store, self.budget)?;
        let last_bound =
            if saved.is_some() { lower } else { approach.as_ref().map_or(u64::MAX, |_| horizon) };
        (self.ida.approach, self.proving) = (Some((effort, last_bound)), self.proving + cost);
        Ok(approach)
    }

    /// The beginning of the next iteration. If it is cut short, for whatever reason, it has shown nothing.
    pub(super) fn probe(
        &mut self,
        search: &mut dyn IdaSearch,
        approach: Option<&Approach>,
        max_nodes: u64,
    ) -> Option<Finding> {
        self.ida.probed_bound = Some(self.lower_bound);
        let meter = Meter::new(self.budget.deadline, max_nodes, &|_| ());
        let searched = self.iterate_whole(search, approach, &meter);
        self.nodes += meter.nodes();
        self.proving += meter.nodes() as f64 * self.ida.node_cost;
        if matches!(searched, Ok(None)) {
            self.raise(self.lower_bound + 1);
        }
        self.notify_bounds();
        searched.ok().flatten().map(Finding::Shortest)
    }

    /// One layer of the bidirectional search, which is dropped if it runs out of memory.
    pub(super) fn extend_bidirectional(
        &mut self,
        tables: Option<&Arc<TableSet>>,
    ) -> Result<Option<Finding>, Limit> {
        let state = std::mem::replace(&mut self.bidirectional, BidirectionalState::Over);
        let (BidirectionalState::Running(mut search), before) = (state, self.nodes) else { return Ok(None) };
        let found = self.add_layer(&mut *search);
        self.spend(tables, (self.nodes - before) as f64 * POSITION_COST / CHILDREN_PER_POSITION);
        match found {
            Ok(Some(_)) => self.upgrader.count_bidirectional(true),
            Ok(None) => self.bidirectional = BidirectionalState::Running(search),
            Err(Limit::Memory) => return Ok(None),
            Err(_) => {}
        }
        found
    }

    pub(super) fn add_layer(&mut self, search: &mut dyn Layered) -> Result<Option<Finding>, Limit> {
        let before = search.nodes();
        let found = search.step(self.budget).map(Finding::of_step);
        self.nodes += search.nodes() - before;
        // The layer that holds a solution rules nothing out.
        if !matches!(found, Ok(Some(Finding::Shortest(_)))) {
            self.raise(search.lower_bound());
        }
        self.notify_bounds();
        found
    }

    /// Constructs a first solution, unless there is no use for one or that has been done.
    pub(super) fn construct(&mut self) {
        self.has_constructed = true;
        let fewest_moves = self.fewest_moves();
        if let Some(improver) = self.request.improver.as_mut().filter(|improver| !improver.has_begun()) {
            improver.begin(self.task, fewest_moves, self.budget);
            self.notify_improvement(None);
        }
    }

    pub(super) fn improve(&mut self, has_the_rest: bool) {
        let (former, weights) =
            (self.upper_bound(), self.core.resources.weights.get_or_init(ScoreWeights::fitted));
        let fewest_moves = self.fewest_moves();
        if let Some(improver) = &mut self.request.improver {
            self.nodes += improver.improve(self.task, fewest_moves, has_the_rest, weights, self.budget);
        }
        self.notify_improvement(former);
        self.notify_bounds();
    }

    /// Counts the cost of a search, towards both the improver's share and stronger tables.
    pub(super) fn spend(&mut self, tables: Option<&Arc<TableSet>>, cost: f64) {
        self.proving += cost;
        self.upgrader.charge(tables, cost, 0);
    }
}
