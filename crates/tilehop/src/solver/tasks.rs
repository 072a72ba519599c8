//! Tasks one after another on one thread, each with the tables of its board and goal.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::building::other_ends;
use super::core::SolverCore;
use super::finding::{Finding, Searched};
use super::options::{Event, Method};
use super::provers::TREE_SETUP_PER_CELL;
use super::run::{BatchState, run};
use super::state::{Handover, Job, Question, RunEvent, RunState};
use super::upgrader::TableUpgrader;
use crate::error::Error;
use crate::model::{Move, Task};
use crate::proof::Journal;
use crate::runtime::Deadline;
use crate::runtime::lanes::LaneForm;
use crate::search::ida::{self, Attempt, SpareSearches};
use crate::tables::{TableKey, TableSet};

/// After n puzzles in a row of one board and goal, at most this times n squared more are expected. So a long
/// batch is believed after a few dozen.
const TO_COME_PER_SQUARED_STREAK: u64 = 16;
/// At most this many puzzles of a batch are searched together, which is many times those that are under way at once.
const MAX_TOGETHER: u64 = 512;

pub(super) struct TaskSolver {
    pub core: SolverCore,
    pub journal: Option<Arc<Journal>>,
    /// About how many puzzles the caller says are to come, of any board and goal.
    pub expected: u64,
    pub batch: BatchState,
    /// Whether each run leaves a [`Handover`] for the next.
    pub hands_over: bool,
    last: Option<LastTables>,
    /// How many tasks in a row have had those tables.
    streak: u64,
    spare: SpareSearches,
}

/// The tables of the last task.
struct LastTables {
    /// A copy of the upgrader's key, with this thread's own graph. Comparing every puzzle of a batch with another
    /// thread's graph would read memory that that thread keeps writing, and take a third of the time on 3x3.
    key: TableKey,
    upgrader: Arc<TableUpgrader>,
    complete: Option<Arc<TableSet>>,
    handover: Handover,
}

impl TaskSolver {
    /// If it `is_stream`, more puzzles follow the first.
    pub fn new(core: SolverCore, is_stream: bool) -> Self {
        let batch = BatchState { is_stream, ..BatchState::default() };
        Self {
            core,
            journal: None,
            expected: 0,
            batch,
            hands_over: false,
            last: None,
            streak: 0,
            spare: SpareSearches::default(),
        }
    }

    /// A shortest solution from the last task's complete table, if that serves this task. A task that comes alone may use
    /// the table of an earlier call.
    #[inline]
    pub fn look_up(&self, task: Task) -> Option<Vec<Move>> {
        let Some(last) = &self.last else {
            let may_share =
                !self.batch.is_stream && self.journal.is_none() && self.core.method == Method::Auto;
            let tables = may_share.then(|| self.core.resources.upgraders.tables_for(task))??;
            return tables.as_complete()?.solve(task);
        };
        last.complete.as_ref().filter(|_| last.key.covers(task))?.as_complete()?.solve(task)
    }

    /// Whether `task` is searched as a whole. Otherwise each connected component is a task of its own.
    pub fn takes_whole(&self, task: Task) -> bool {
        task.graph.is_connected() || self.core.method != Method::Auto
    }

    /// The cost of [`Self::shortest_among`].
    pub fn distance(
        &mut self,
        task: Task,
        costs: RangeInclusive<u64>,
        deadline: &Deadline,
    ) -> Result<Option<u64>, Error> {
        Ok(self.shortest_among(task, costs, deadline, &mut 0)?.map(|moves| task.cost_of(&moves)))
    }

    /// A shortest solution, if its cost is among `costs`, which begin with a known lower bound.
    pub fn shortest_among(
        &mut self,
        task: Task,
        costs: RangeInclusive<u64>,
        deadline: &Deadline,
        nodes: &mut u64,
    ) -> Result<Option<Vec<Move>>, Error> {
        let searched = self.search(task, costs.clone(), deadline)?;
        *nodes += searched.nodes;
        match searched.result {
            Finding::Shortest(moves) => Ok(costs.contains(&task.cost_of(&moves)).then_some(moves)),
            Finding::Nothing(_) => Ok(None),
            Finding::Stopped { limit, .. } => Err(limit.into()),
        }
    }

    /// Looks for a shortest solution among `costs`, and for no other solution.
    pub fn search(
        &mut self,
        task: Task,
        costs: RangeInclusive<u64>,
        deadline: &Deadline,
    ) -> Result<Searched, Error> {
        let listener = self.core.listener.clone();
        let notify = &|event: RunEvent| {
            if let RunEvent::Searching { lower_bound, upper_bound, nodes, proof_time } = event {
                listener(Event::Searching { lower_bound, upper_bound, nodes, proof_time });
            }
        };
        if self.takes_whole(task) {
            return self.run(task, Question { costs, improver: None, notify }, deadline);
        }
        let mut moves = Vec::new();
        let mut nodes = 0;
        let mut components = task.unsolved_components();
        let mut cost = 0;
        while let Some(component) = components.next() {
            let costs = 0..=costs.end().saturating_sub(cost);
            let searched =
                self.run(component.task(), Question { costs, improver: None, notify }, deadline)?;
            nodes += searched.nodes;
            let result = match searched.result {
                Finding::Shortest(found) => {
                    cost += component.task().cost_of(&found);
                    moves.extend(found.into_iter().map(|step| component.lift_move(step)));
                    continue;
                }
                Finding::Nothing(why) => Finding::Nothing(why),
                // Each component that is left needs at least one move.
                Finding::Stopped { lower_bound, limit, .. } => Finding::Stopped {
                    lower_bound: lower_bound + cost + components.count() as u64,
                    limit,
                    proof_time: None,
                },
            };
            return Ok(Searched::new(result, nodes));
        }
        Ok(Searched::new(Finding::Shortest(moves), nodes))
    }

    /// How many tasks could now be searched together. It grows with the puzzles that the last task's tables have
    /// served, since the schedule is not asked about stronger ones meanwhile.
    pub fn room_together(&self) -> usize {
        match &self.last {
            Some(LastTables { upgrader, complete: None, .. })
                if self.core.method == Method::Auto && upgrader.key.cost.is_unit() =>
            {
                upgrader.puzzles_with_tables().min(MAX_TOGETHER) as usize
            }
            _ => 0,
        }
    }

    /// Whether the last task's tables serve `task` as a whole.
    pub fn shares_tables(&self, task: Task) -> bool {
        self.last.as_ref().is_some_and(|last| last.key.covers(task)) && task.graph.is_connected()
    }

    /// Searches solvable `tasks` that share the last task's tables, for as long as they are easy.
    pub fn search_together(&mut self, tasks: &[Task], deadline: &Deadline) -> Option<Vec<Attempt>> {
        let upgrader = &self.last.as_ref()?.upgrader;
        let budget = self.core.budget(deadline);
        let _permit = budget.threads.permit();
        let tables = upgrader.tables()?;
        let other_ends = other_ends(&self.core, upgrader, &tables, budget)?;
        let form = LaneForm::fastest();
        let attempts =
            ida::search_together(tasks, tables.as_additive()?, &other_ends, form, &mut self.spare, budget)?;
        let solved = attempts.iter().filter(|attempt| attempt.moves.is_some()).count() as u64;
        let effort: f64 = attempts.iter().map(|attempt| attempt.effort).sum();
        let setup = TREE_SETUP_PER_CELL * (tasks.len() * upgrader.key.graph.cells()) as f64;
        upgrader.charge(Some(&tables), setup + effort, solved);
        self.streak += solved;
        Some(attempts)
    }

    /// Searches `task` as a whole.
    pub fn run(&mut self, task: Task, question: Question, deadline: &Deadline) -> Result<Searched, Error> {
        let core = &self.core;
        let LastTables { upgrader, complete, handover, .. } = match &mut self.last {
            Some(last) if last.key.covers(task) => last,
            last => {
                self.streak = 0;
                let upgrader = core.resources.upgraders.of(task);
                last.insert(LastTables {
                    key: TableKey::of(task),
                    upgrader,
                    complete: None,
                    handover: Handover::default(),
                })
            }
        };
        self.streak += 1;
        // In a mixed batch few of the puzzles to come share these tables, so the guess grows with the streak.
        self.batch.to_come =
            self.expected.min(self.streak.saturating_pow(2).saturating_mul(TO_COME_PER_SQUARED_STREAK));
        let journal = self.journal.as_ref().map(|journal| journal.entry(task));
        let job =
            Job { task, core, upgrader, budget: core.budget(deadline), journal, notify: question.notify };
        let mut state = RunState::new(job, question.costs, question.improver);
        state.handover = self.hands_over.then_some(handover);
        let searched = run(state, &mut self.batch);
        *complete =
            upgrader.tables().filter(|tables| tables.as_complete().is_some() && core.method == Method::Auto);
        searched
    }
}
