//! The [bidirectional search](crate::search::bidirectional). It wins where the estimates are poor and positions have many ways to them:
//! with alike tokens, several blanks, slides or weights.

use super::prover::{Prover, RunEnding};
use crate::error::Error;
use crate::model::Task;
use crate::runtime::{Limit, Stopwatch};
use crate::search::Forecast;
use crate::search::bidirectional::{self, Abstractions, BidirectionalSearch, GoalUse};
use crate::solver::finding::Finding;
use crate::solver::schedule::{Agenda, FIRST_SLICE, Gain, Turn};
use crate::solver::state::{Handover, Job, KeptGoalSide, Outlook, RunState, Work};

/// About the effort of one position, with all its children.
const POSITION_EFFORT: f64 = 200.0;
/// The search waits for as long as the provers that get a share do. That wait doubles with each puzzle in a row that it
/// has not solved, up to this many times. A batch then stops paying for it, but a puzzle that takes 0.2 s still tries it.
const MAX_WAIT_DOUBLINGS: u32 = 10;
/// On a large board it waits for this effort for each cell, which is a few times that of its set-up.
const WAIT_PER_CELL: f64 = 1e4;
/// It gets this share of the lead's effort just to learn how fast it grows, which is too little to notice where the lead wins.
const TRIAL_SHARE: f64 = 0.03;
/// Once it is ahead, the lead's next step grows out of all proportion. So that counts as at most this many times the effort so far.
const MAX_TRIAL_FORESIGHT: f64 = 5.0;
/// A trial with one potential has at most this many nodes. Growth changes little after that.
const MAX_TRIAL_NODES: f64 = 1e6;
/// A step gives way once it has taken this many times its forecast. No work is lost by that.
const MAX_PASS_OVERRUN: f64 = 1.5;
/// However far it has outrun its forecast, this share of its nodes so far is taken to be still to come.
const MIN_SHARE_TO_COME: f64 = 0.3;
/// The sides often meet early in a step. So a search that has raised the bound within this effort goes on for so many times as much,
/// before the lead gets tables. Even the smallest would take as long as all of that.
const MAX_PROBED_EFFORT: f64 = 2e6;
const PROBE_GROWTH: f64 = 2.0;
/// Tables are built once the search, with its next step, takes as much effort as that would. They then have at least this many times
/// the entries of the last, and get at most this share of the time left.
const MIN_ABSTRACTION_GROWTH: f64 = 5.0;
const MAX_ABSTRACTION_SHARE: f64 = 0.35;
/// The first tables get at least this effort, since smaller ones say too little to judge the search by.
const MIN_ABSTRACTION_EFFORT: f64 = 1e7;
/// Tables of n times the entries divide the nodes by n to this power. With slides on 3x6, 40 times the entries leave a twelfth.
const ABSTRACTION_GAIN_EXPONENT: f64 = 0.65;
/// The tables, with what their build needs, take at most this share of the free memory.
const ABSTRACTION_MEMORY_SHARE: f64 = 0.5;

pub struct BidirectionalProver<'a> {
    /// The positions must be small enough to pack.
    is_suitable: bool,
    /// The lead's effort before the search is set up, for the first puzzle of a batch.
    first_wait: f64,
    /// No search can store more positions than this.
    arrangements: f64,
    search: Option<Box<dyn BidirectionalSearch + 'a>>,
    /// Whether the task is one for tables, and the entries of the present ones.
    suits_tables: bool,
    entries: f64,
    /// Its effort so far, tables included.
    spent: f64,
    /// The lower bound that it has last raised, until it has probed beyond that.
    unprobed: Option<u64>,
    /// What it has last proposed.
    planned: PlannedStep<'a>,
}

enum PlannedStep<'a> {
    Start,
    /// Going on for so many nodes, whatever the bound.
    Trial(f64),
    /// Going on until a `cost` is ruled out, which should take so many `nodes`.
    Pass {
        cost: u64,
        nodes: f64,
    },
    Restart(Abstractions<'a>),
}

impl<'a> BidirectionalProver<'a> {
    pub fn new(task: Task) -> Self {
        let arrangements = task.arrangements();
        let setup = FIRST_SLICE.max(WAIT_PER_CELL * task.cells() as f64);
        Self {
            is_suitable: true,
            first_wait: setup.min(arrangements * POSITION_EFFORT),
            arrangements,
            search: None,
            suits_tables: Abstractions::suit(task),
            entries: 0.0,
            spent: 0.0,
            unprobed: None,
            planned: PlannedStep::Start,
        }
    }

    /// Plans the next step. Returns its effort, or 0 if it is due anyway, or `None` if the nodes would not fit.
    fn plan(&mut self, state: &RunState<'a>, pace: f64) -> Option<f64> {
        let is_favoured = state.favours_rival();
        let Some(search) = &self.search else {
            self.planned = PlannedStep::Start;
            let doublings = state.job.upgrader.bidirectional_losses().min(MAX_WAIT_DOUBLINGS);
            let wait = self.first_wait * f64::from(1 << doublings);
            return Some(if pace < wait && !is_favoured { 2.0 * wait } else { 0.0 });
        };
        if is_favoured {
            // The run may have begun with a high bound. The search raises its own up to that, a move at a time.
            let cost = cost_to_pass(state, search.lower_bound());
            return self.plan_pass(state, cost, MAX_TRIAL_FORESIGHT * self.spent);
        }
        let done = search.nodes() as f64;
        let trial_effort = TRIAL_SHARE * pace.min(MAX_TRIAL_FORESIGHT * state.proving);
        let trial_nodes = (trial_effort / search.node_effort()).min(MAX_TRIAL_NODES);
        if done <= trial_nodes / 2.0 {
            self.planned = PlannedStep::Trial(trial_nodes - done);
            return Some(0.0);
        }
        self.plan_pass(state, cost_to_pass(state, state.lower_bound()), pace)
    }

    /// Plans to rule out a `cost`, with new tables of at most about the effort of the `pace` if they would help. It returns as [`Self::plan`] does.
    fn plan_pass(&mut self, state: &RunState<'a>, cost: u64, pace: f64) -> Option<f64> {
        let search = self.search.as_ref()?;
        let done = search.nodes() as f64;
        let most_nodes = self.arrangements * state.job.task.max_branching() as f64;
        let all = search.growth().nodes_to_pass(cost).min(most_nodes);
        let nodes = (all - done).max(MIN_SHARE_TO_COME * done);
        let fits = nodes * search.node_bytes() <= state.job.budget.memory.free() as f64;
        let going_on = fits.then_some(nodes * search.node_effort());
        let whole = (done + nodes) * search.node_effort();
        match self.stronger_tables(state, whole.min(pace)) {
            Some(abstractions) => {
                let growth = abstractions.entries() / self.entries.max(1.0);
                let restart = abstractions.build_effort() + whole / growth.powf(ABSTRACTION_GAIN_EXPONENT);
                self.planned = PlannedStep::Restart(abstractions);
                Some(going_on.map_or(restart, |going_on| going_on.min(restart)))
            }
            None => {
                self.planned = PlannedStep::Pass { cost, nodes };
                going_on
            }
        }
    }

    /// The abstractions that a search of this `effort` justifies, if they are far larger than the present ones.
    fn stronger_tables(&self, state: &RunState<'a>, effort: f64) -> Option<Abstractions<'a>> {
        let Job { task, budget, .. } = state.job;
        let effort = effort.min(MAX_ABSTRACTION_SHARE * budget.effort_left().unwrap_or(f64::INFINITY));
        let least_entries = MIN_ABSTRACTION_GROWTH * self.entries;
        if !self.suits_tables
            || effort < MIN_ABSTRACTION_EFFORT.max(Abstractions::effort_of(task, least_entries))
        {
            return None;
        }
        let room = ABSTRACTION_MEMORY_SHARE * budget.memory.free() as f64;
        Abstractions::within(task, effort, room)
            .filter(|abstractions| abstractions.entries() >= least_entries)
    }

    /// Goes on from the last run's search if that is of use, and otherwise begins without tables.
    fn start(&mut self, state: &mut RunState<'a>) -> Result<(), Limit> {
        let kept = state.handover.as_mut().and_then(|handover| handover.goal_side.take());
        if let Some(KeptGoalSide { side, entries }) = kept
            && let Some(search) = side.resume(state.job.task, state.most(), state.job.budget)?
        {
            self.search = Some(search);
            self.entries = entries;
            return Ok(());
        }
        self.restart(state, None)
    }

    fn restart(
        &mut self,
        state: &mut RunState<'a>,
        abstractions: Option<&Abstractions>,
    ) -> Result<(), Limit> {
        self.search = None;
        self.entries = abstractions.map_or(0.0, Abstractions::entries);
        self.spend(state, abstractions.map_or(0.0, Abstractions::build_effort));
        let goal_use = if state.handover.is_some() { GoalUse::Again } else { GoalUse::Once };
        self.search = bidirectional::search(state.job.task, abstractions, goal_use, state.job.budget)?;
        self.is_suitable = self.search.is_some();
        Ok(())
    }

    /// Goes on until a `cost` is ruled out, or for well over the `nodes` that this should take.
    fn pass(&mut self, state: &mut RunState<'a>, cost: u64, nodes: f64) -> Result<Option<Finding>, Limit> {
        state.outlook = None;
        let started = Stopwatch::start();
        let before = state.nodes;
        let found = self.extend(state, MAX_PASS_OVERRUN * nodes, cost);
        self.unprobed = Some(state.lower_bound());
        state.outlook = self.outlook(state, Work { nodes: state.nodes - before, time: started.elapsed() });
        found
    }

    /// How long the search would take to prove the best solution, after this `work`. It is `None` if its nodes would not fit.
    fn outlook(&self, state: &RunState, work: Work) -> Option<Outlook> {
        let Job { task, budget, .. } = state.job;
        let search = self.search.as_ref()?;
        let left_for = |cost: u64| (search.growth().nodes_to_pass(cost) - search.nodes() as f64).max(0.0);
        if left_for(state.most()) * search.node_bytes() > budget.memory.free() as f64 {
            return None;
        }
        let first = cost_to_pass(state, state.lower_bound());
        let stride = task.mean_weight().max(state.bound_step());
        let later = |cost: u64| left_for(cost) - if cost > first { left_for(cost - stride) } else { 0.0 };
        let forecast =
            Forecast::new(&[first, first + stride, first + 2 * stride], later, search.node_effort());
        let mut outlook = Outlook::new(forecast, budget.threads.count());
        outlook.rise = task.mean_weight();
        outlook.add(work, false);
        Some(outlook)
    }

    /// Goes on for up to so many `nodes`, or until the search has `passed` a cost.
    fn extend(
        &mut self,
        state: &mut RunState<'a>,
        nodes: f64,
        passed: u64,
    ) -> Result<Option<Finding>, Limit> {
        let Some(search) = &mut self.search else { return Ok(None) };
        let first = search.nodes();
        let last = first.saturating_add(nodes as u64).saturating_add(1);
        let finding = loop {
            let before = search.nodes();
            let step = search.extend(last - before, state.most());
            state.nodes += search.nodes() - before;
            state.raise(search.lower_bound());
            if let Some(best) = search.best().filter(|best| state.job.task.cost_of(best) <= state.most()) {
                state.offer(best.into());
            }
            state.notify_bounds();
            let finding = Finding::of_step(step?);
            if finding.is_some() || search.nodes() >= last || search.lower_bound() > passed.min(state.most())
            {
                break finding;
            }
        };
        let effort = (search.nodes() - first) as f64 * search.node_effort();
        self.spend(state, effort);
        Ok(finding)
    }

    fn node_effort(&self) -> f64 {
        self.search.as_ref().map_or(1.0, |search| search.node_effort())
    }

    fn spend(&mut self, state: &mut RunState, effort: f64) {
        self.spent += effort;
        state.spend(effort);
    }
}

/// The cost that a step is to rule out, so that a lower `bound` rises by about a move.
fn cost_to_pass(state: &RunState, bound: u64) -> u64 {
    (bound + state.job.task.mean_weight() - 1).min(state.most())
}

impl<'a> Prover<'a> for BidirectionalProver<'a> {
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        if !self.is_suitable {
            return Ok(());
        }
        // Its nodes are not saved, so with a journal a step that this run cannot finish is of no use.
        let left = state.job.journal.and_then(|_| state.job.budget.effort_left());
        if let Some(effort) = self.plan(state, agenda.pace())
            && left.is_none_or(|left| effort <= left)
        {
            let per_cost = self.search.as_ref().map_or(1.0, |search| search.growth().factor());
            let growth = per_cost.powf(state.job.task.mean_weight() as f64);
            agenda.propose(effort, Gain::Bound { spent: self.spent, is_guess: false, growth });
        }
        if self.unprobed == Some(state.lower_bound()) && self.spent <= MAX_PROBED_EFFORT {
            agenda.propose(PROBE_GROWTH * self.spent, Gain::Chance);
        }
        Ok(())
    }

    fn step(&mut self, state: &mut RunState<'a>, turn: Turn) -> Result<Option<Finding>, Error> {
        let job = state.job;
        let finding = match std::mem::replace(&mut self.planned, PlannedStep::Start) {
            _ if turn.gain == Gain::Chance => {
                self.unprobed = None;
                self.extend(
                    state,
                    turn.effort / self.node_effort(),
                    cost_to_pass(state, state.lower_bound()),
                )?
            }
            PlannedStep::Start => {
                // The puzzle counts as a loss until the search has solved it.
                job.upgrader.count_bidirectional(false);
                self.start(state)?;
                None
            }
            PlannedStep::Restart(abstractions) => {
                self.restart(state, Some(&abstractions))?;
                None
            }
            PlannedStep::Trial(nodes) => self.extend(state, nodes, u64::MAX)?,
            PlannedStep::Pass { cost, nodes } => self.pass(state, cost, nodes)?,
        };
        if finding.is_some() || state.lower_bound() > state.most() {
            job.upgrader.count_bidirectional(true);
        }
        Ok(finding)
    }

    fn release_memory(&mut self) -> bool {
        self.entries = 0.0;
        self.search.take().is_some()
    }

    fn hand_over(self: Box<Self>, handover: &mut Handover, ending: RunEnding) {
        handover.favours_rival = ending.has_won.unwrap_or(handover.favours_rival);
        if let Some(search) = self.search {
            handover.goal_side =
                Some(KeptGoalSide { side: search.into_goal_side(ending.lower_bound), entries: self.entries });
        }
    }
}
