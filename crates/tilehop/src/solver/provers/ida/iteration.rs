//! Running the next iteration, whole or by subtrees, and foreseeing the size of the one after it.

use super::rise::Rise;
use super::tree::OwnedSearch;
use crate::error::Error;
use crate::model::{End, Move};
use crate::proof::{Iteration, Journal, JournalEntry};
use crate::pruning::Pruning;
use crate::runtime::Stopwatch;
use crate::search::Forecast;
use crate::search::ida::{Halt, Meter, SearchTree};
use crate::solver::finding::Finding;
use crate::solver::schedule::{FIRST_SLICE, MAX_COUNTED_ITERATIONS, MAX_OVERRUN, Turn, USUAL_GROWTH};
use crate::solver::state::{Job, Outlook, RunEvent, RunState, Work};

/// Stronger tables are expected to divide an iteration's nodes by this, which is about one iteration's growth.
const UPGRADE_GAIN: f64 = 5.0;
/// Starting an iteration takes as much effort as this many nodes, so that empty iterations are not free.
const ITERATION_SETUP_NODES: f64 = 10.0;
/// No more nodes than this are expected, so that efforts stay finite however far other provers raise the bound.
const MAX_EXPECTED_NODES: f64 = 1e30;
/// With a journal, an iteration of more effort goes by subtrees. The first that does has no order for its subtrees, so
/// it must be short. One that was expected to be shorter may take up to twice this without being recorded.
const LONG_ITERATION: f64 = 5e7;
/// So does one of more effort than this whose tree uses only one thread. Splitting it takes up to a millisecond.
const MAX_UNSPLIT_EFFORT: f64 = 5e6;

pub(super) struct Iterations {
    /// Their effort so far, with all tables.
    pub spent: f64,
    rise: Rise,
    /// The nodes that the next one should take, and those that it has taken in turns whose subtrees are kept.
    expected: f64,
    begun: f64,
    /// The lower bound for which that is expected, and how many times as many each later iteration should take.
    expected_at: u64,
    growth: f64,
    /// The same for each move of the bound, until the tree is sampled.
    usual_growth_per_move: f64,
    /// Whether another prover has raised the bound since the last turn on an iteration.
    is_overtaken: bool,
    /// The last one that finished with the present tree.
    pub last: Option<PastIteration>,
    /// There is one if the present tree has been sampled.
    forecast: Option<Forecast>,
    node_effort: f64,
    /// The share of that which falls to this machine. It is less than 1 if workers with more threads do the searching.
    own_share: f64,
    /// It keeps the subtrees that the job's journal does not.
    scratch: Journal,
}

#[derive(Clone, Copy)]
pub(super) struct PastIteration {
    pub bound: u64,
    nodes: f64,
    pub effort: f64,
}

/// Where an iteration keeps its finished subtrees.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Splitting {
    /// It has none, so an iteration that is cut short begins again.
    Whole,
    InScratch,
    InJournal,
}

/// One turn's work on an iteration.
#[derive(Clone, Copy)]
struct IterationTurn {
    bound: u64,
    splitting: Splitting,
    max_nodes: u64,
}

impl Iterations {
    pub fn new(state: &RunState) -> Self {
        let mut rise = Rise::of(state.job.task);
        // Subtrees that an earlier run has saved are for a bound of its choice.
        if let Some(saved) = state.job.saved_split() {
            rise.width = (saved.bound + 1).saturating_sub(state.lower_bound()).max(1);
        }
        Self {
            spent: 0.0,
            expected: 0.0,
            expected_at: 0,
            growth: rise.usual_growth,
            usual_growth_per_move: state.job.task.onward_moves().unwrap_or(USUAL_GROWTH.sqrt()),
            is_overtaken: false,
            rise,
            begun: 0.0,
            last: None,
            forecast: None,
            node_effort: 0.0,
            own_share: 1.0,
            scratch: Journal::new(None),
        }
    }

    /// Goes on with another `tree`, which should be smaller. It may be very much smaller, so until it is searched or sampled it
    /// is not taken to need more effort than the run has had.
    pub fn begin_tree(&mut self, state: &RunState, tree: &dyn SearchTree) {
        let saved = state.job.journal.map_or(0.0, |journal| journal.efforts().expected);
        let guess = (self.expected / UPGRADE_GAIN).min(state.proving / tree.node_effort());
        self.expected = guess.max(saved).max(1.0);
        self.expected_at = state.lower_bound();
        self.begun = 0.0;
        self.last = None;
        self.forecast = None;
        self.node_effort = tree.node_effort();
    }

    /// Goes on with another `tree`, which has repeated the last iteration in so many `nodes`.
    pub fn change_tree(&mut self, tree: &dyn SearchTree, nodes: f64) {
        let nodes = nodes + ITERATION_SETUP_NODES;
        self.node_effort = tree.node_effort();
        self.begun = 0.0;
        if let Some(last) = &mut self.last {
            self.expected *= nodes / last.nodes;
            *last = PastIteration { nodes, effort: nodes * self.node_effort, ..*last };
        }
    }

    /// Goes by a `forecast` for the present tree from now on.
    pub fn follow(&mut self, forecast: Forecast, state: &mut RunState) {
        self.expected = forecast.nodes(self.bound(state));
        self.expected_at = state.lower_bound();
        self.node_effort = forecast.node_effort;
        self.forecast = Some(forecast);
        if !self.is_overtaken {
            self.lead_outlook(state);
        }
    }

    /// Makes the run's outlook that of these iterations.
    fn lead_outlook(&self, state: &mut RunState) {
        state.outlook =
            self.forecast.clone().map(|forecast| Outlook::new(forecast, state.job.budget.threads.count()));
    }

    /// The run's outlook, if it is that of the present tree.
    fn own_outlook<'s>(&self, state: &'s mut RunState) -> Option<&'s mut Outlook> {
        state.outlook.as_mut().filter(|_| self.forecast.is_some() && !self.is_overtaken)
    }

    /// Looks again at what changes by itself: the lower bound, the workers, and the tables that could be had. The search
    /// `can_tailor` if it can still make larger patterns of its own.
    pub fn update(&mut self, state: &mut RunState, can_tailor: bool) -> Result<(), Error> {
        let Job { budget, journal, upgrader, .. } = state.job;
        if state.lower_bound() > self.expected_at {
            self.is_overtaken = true;
            let iterations = (state.lower_bound() - self.expected_at) as f64
                / self.rise.width.max(state.bound_step()) as f64;
            self.expect(
                state,
                self.expected * self.growth.powf(iterations.min(MAX_COUNTED_ITERATIONS as f64)),
            );
        }
        let own = budget.threads.count();
        let searching = journal.map_or(Ok(own), |journal| journal.threads(own))?.max(own);
        self.own_share = own as f64 / searching as f64;
        let tailored_effort = can_tailor.then_some(state.proving);
        if let Some(outlook) = self.own_outlook(state) {
            outlook.tailored_effort = tailored_effort;
            outlook.rise = self.rise.width;
            outlook.threads = searching;
            outlook.offers = upgrader.offers();
        }
        Ok(())
    }

    /// The effort of the next iteration on this machine.
    pub fn next_effort(&self) -> f64 {
        self.expected * self.node_effort * self.own_share
    }

    /// The effort so far and of the next iteration. While another prover has raised the bound instead, it is no more than the run's.
    pub fn pace(&self, state: &RunState) -> f64 {
        let own = self.spent + self.next_effort();
        if self.is_overtaken { own.min(state.proving) } else { own }
    }

    /// How many times larger an iteration is when its bound is a move higher.
    pub fn growth_per_move(&self, state: &RunState) -> f64 {
        let task = state.job.task;
        let sampled = self.forecast.as_ref().map(|forecast| forecast.growth.powf(task.mean_weight() as f64));
        sampled.unwrap_or(self.usual_growth_per_move)
    }

    /// Whether no iteration of the present tree has finished or been sampled.
    pub fn is_guess(&self) -> bool {
        self.last.is_none() && self.forecast.is_none()
    }

    fn bound(&self, state: &RunState) -> u64 {
        (state.lower_bound() + self.rise.width - 1).min(state.most()).max(state.lower_bound())
    }

    /// The most nodes that may be searched without being recorded.
    fn max_unrecorded(&self, job: Job) -> u64 {
        job.journal.map_or(u64::MAX, |_| (2.0 * LONG_ITERATION / self.node_effort) as u64)
    }

    /// The beginning of the next iteration. If it is cut short, for whatever reason, it has shown nothing.
    pub fn probe(&mut self, search: &mut OwnedSearch, state: &mut RunState, effort: f64) -> Option<Finding> {
        let max_nodes = ((effort / self.node_effort) as u64).min(self.max_unrecorded(state.job));
        let meter = Meter::new(state.job.budget.deadline, max_nodes, &|_| ());
        let searched = search.iterate(state.lower_bound(), self.expected, false, &meter);
        state.nodes += meter.nodes();
        state.proving += meter.nodes() as f64 * self.node_effort;
        if matches!(searched, Ok(None)) {
            state.raise(state.lower_bound() + 1);
            self.expect(state, self.expected * self.growth);
        }
        state.notify_bounds();
        searched.ok().flatten().map(Finding::Shortest)
    }

    /// Goes on with the next iteration, for as long as the `turn` allows.
    pub fn iterate(
        &mut self,
        search: &mut OwnedSearch,
        state: &mut RunState,
        turn: Turn,
    ) -> Result<Option<Finding>, Error> {
        if std::mem::take(&mut self.is_overtaken) {
            self.lead_outlook(state);
        }
        let planned = self.plan(search.tree(), state, turn);
        let started = Stopwatch::start();
        let (searched, generated) = self.search(search, state, planned, &started);
        self.count(state, planned, Work { nodes: generated, time: started.elapsed() }, &searched);
        match searched {
            Ok(Some(moves)) if state.job.task.cost_of(&moves) <= state.lower_bound() => {
                return Ok(Some(Finding::Shortest(moves)));
            }
            Ok(Some(moves)) => {
                self.rise.width = planned.bound + 1 - state.lower_bound();
                state.offer(moves);
            }
            Ok(None) => self.finish(state, planned),
            Err(Halt::Enough) => self.give_way(generated as f64 + ITERATION_SETUP_NODES),
            Err(Halt::Limit(limit)) => {
                // These nodes are lost, so the next run is to take the iteration as longer, and in the end save its subtrees.
                if let Some(journal) = state.job.journal.filter(|_| planned.splitting != Splitting::InJournal)
                {
                    journal.record_efforts(|efforts| efforts.expected = self.expected + generated as f64);
                }
                return Err(limit.into());
            }
            Err(Halt::Failed(error)) => return Err(*error),
        }
        if let Some(journal) = state.job.journal {
            journal.record_efforts(|efforts| efforts.expected = self.expected);
        }
        Ok(None)
    }

    fn plan(&self, tree: &dyn SearchTree, state: &RunState, turn: Turn) -> IterationTurn {
        let job = state.job;
        let effort = self.expected * self.node_effort;
        let is_recorded = match job.saved_split() {
            // The saved subtrees need tables, and this run has none yet. Keep them, unless it never will have.
            Some(saved)
                if state.tables.is_none() && (saved.pruning == Pruning::Tables || saved.end == End::Goal) =>
            {
                !turn.expects_tables
            }
            Some(_) => true,
            None => job.journal.is_some() && effort > LONG_ITERATION,
        };
        let splitting = match is_recorded {
            true => Splitting::InJournal,
            false if !tree.has_parallel_iterations() && effort > MAX_UNSPLIT_EFFORT => Splitting::InScratch,
            false => Splitting::Whole,
        };
        let mut allowance = turn.allowance;
        if !tree.has_parallel_iterations() {
            // Such an iteration is split if it turns out to be long, and then loses little when it gives way. So it
            // does that early, which also shows when a width was a poor guess.
            allowance = allowance.min(self.spent).max(MAX_OVERRUN * self.next_effort()).max(FIRST_SLICE);
            if splitting == Splitting::Whole {
                allowance = allowance.min(MAX_OVERRUN * MAX_UNSPLIT_EFFORT * self.own_share);
            }
        }
        let max_nodes = (allowance / (self.node_effort * self.own_share)) as u64;
        let max_nodes = if is_recorded { max_nodes } else { max_nodes.min(self.max_unrecorded(job)) };
        IterationTurn { bound: self.bound(state), splitting, max_nodes }
    }

    /// What the search has found, and its nodes. It tells the run's listener how it is going.
    fn search(
        &self,
        search: &mut OwnedSearch,
        state: &RunState,
        planned: IterationTurn,
        started: &Stopwatch,
    ) -> (Result<Option<Vec<Move>>, Halt>, u64) {
        let Job { task, budget, notify, .. } = state.job;
        let lower_bound = state.lower_bound();
        let upper_bound = state.upper_bound();
        let earlier_nodes = state.nodes;
        let time_left = state
            .outlook
            .as_ref()
            .zip(state.iterations_left())
            .map(|(outlook, left)| outlook.time_left(left));
        let report = |nodes| {
            let proof_time =
                time_left.as_ref().and_then(|time_left| time_left(Work { nodes, time: started.elapsed() }));
            notify(RunEvent::Searching {
                lower_bound,
                upper_bound,
                nodes: earlier_nodes + nodes,
                proof_time,
            });
        };
        let meter = Meter::new(budget.deadline, planned.max_nodes, &report);
        let searched = match self.entry(state.job, planned.splitting) {
            Some(entry) => {
                state.record();
                entry.record(lower_bound, None);
                let iteration = Iteration {
                    entry,
                    task,
                    end: search.end(),
                    tree: search.tree(),
                    bound: planned.bound,
                    effort: self.expected * self.node_effort,
                    worth: state.proving + self.next_effort(),
                    budget,
                };
                iteration.run(&meter)
            }
            None => {
                let is_last = upper_bound.is_some_and(|upper| upper <= planned.bound + state.bound_step());
                search.iterate(planned.bound, self.expected, is_last, &meter)
            }
        };
        (searched, meter.nodes())
    }

    fn entry<'e>(&'e self, job: Job<'e>, splitting: Splitting) -> Option<JournalEntry<'e>> {
        match splitting {
            Splitting::Whole => None,
            Splitting::InScratch => Some(self.scratch.entry(job.task)),
            Splitting::InJournal => job.journal,
        }
    }

    fn count(
        &mut self,
        state: &mut RunState,
        planned: IterationTurn,
        work: Work,
        searched: &Result<Option<Vec<Move>>, Halt>,
    ) {
        let nodes = work.nodes as f64 + ITERATION_SETUP_NODES;
        let effort = nodes * self.node_effort * self.own_share;
        let is_split = planned.splitting != Splitting::Whole;
        self.begun = if is_split { self.begun + nodes } else { nodes };
        self.spent += effort;
        state.nodes += work.nodes;
        state.spend(effort);
        if let Some(outlook) = self.own_outlook(state) {
            let is_kept = match searched {
                Ok(None) => false,
                Err(Halt::Limit(_)) => true,
                _ => is_split,
            };
            outlook.add(work, is_kept);
        }
    }

    /// The iteration has found no solution.
    fn finish(&mut self, state: &mut RunState, planned: IterationTurn) {
        state.raise(planned.bound + 1);
        let mut nodes = std::mem::take(&mut self.begun);
        if planned.splitting == Splitting::InJournal {
            // Some of the subtrees may have been searched by an earlier run.
            nodes = nodes.max(self.expected / 2.0);
        }
        let finished = PastIteration { bound: planned.bound, nodes, effort: nodes * self.node_effort };
        let growth = self.last.replace(finished).map(|before| nodes / before.nodes);
        self.growth = self.rise.after_growth(growth);
        self.expect(state, nodes * self.growth);
    }

    /// Expects what the forecast says of the iteration for the present lower bound, or without one so many `nodes`.
    fn expect(&mut self, state: &RunState, nodes: f64) {
        let expected = self.forecast.as_ref().map_or(nodes, |forecast| forecast.nodes(self.bound(state)));
        self.expected = expected.min(MAX_EXPECTED_NODES);
        self.expected_at = state.lower_bound();
    }

    /// The iteration has used up the `nodes` of its turn.
    fn give_way(&mut self, nodes: f64) {
        if self.rise.is_adaptive && self.rise.width > 1 && self.begun > MAX_OVERRUN * self.expected {
            self.rise.width /= 2;
            self.begun = 0.0;
        } else {
            // All that is known is that it is larger than its part so far.
            self.expected = self.expected.max(2.0 * nodes);
        }
    }
}
