//! The search of one connected task. Its loop asks the [`provers`] what they could do next, asks the [`schedule`] which
//! of that to do, and does it. It ends when the lower bound meets the cost of a solution, or at a limit.

use std::sync::Arc;

use super::building;
use super::core::Resources;
use super::finding::{Finding, Searched};
use super::provers::{self, Prover, RunEnding};
use super::schedule::{self, Action, Agenda, Offer, Situation, Turn};
use super::state::RunState;
use crate::error::Error;
use crate::runtime::{Background, Limit};
use crate::search::open::TurnCache;

/// Steps that only prepare a search let it have its turn even if the time is up, unless more than so many come in a row.
const MAX_PREPARING_STEPS: u32 = 8;
/// A run of less effort than this says too little about which prover is the better.
const MIN_DECISIVE_EFFORT: f64 = 1e7;

/// What a run knows of the other puzzles of its batch.
#[derive(Default)]
pub struct BatchState {
    /// Whether more puzzles may follow, and about how many of this board and goal.
    pub is_stream: bool,
    pub to_come: u64,
    /// The table builds that go on for their sake.
    pub builds: Vec<Arc<Background>>,
    /// What the last load has shown of its board.
    pub turns: TurnCache,
}

struct Run<'s, 'a> {
    state: &'s mut RunState<'a>,
    provers: Vec<Box<dyn Prover<'a> + 'a>>,
    /// What the provers have last proposed.
    agenda: Agenda,
    /// The steps since the last that searched.
    preparing_steps: u32,
    /// The prover that has last raised the bound or found the answer.
    winner: Option<usize>,
}

/// A limit is a finding, and only a failure is an error.
pub fn run<'a>(mut state: RunState<'a>, batch: &'a mut BatchState) -> Result<Searched, Error> {
    if let Some(shortest) = state.resume() {
        return Ok(Searched::new(Finding::Shortest(shortest), 0));
    }
    let result = match prove(&mut state, batch) {
        Err(Error::Stopped(limit)) => Ok(after_limit(&mut state, limit)),
        other => other,
    };
    state.record();
    let result = result?;
    if let Finding::Shortest(moves) = &result {
        state.record_shortest(moves);
    }
    Ok(Searched { result, nodes: state.nodes, counts: state.counts })
}

fn prove<'a>(state: &mut RunState<'a>, batch: &'a mut BatchState) -> Result<Finding, Error> {
    let job = state.job;
    let Resources { store, memory, .. } = &*job.core.resources;
    let provers = provers::for_job(state, &mut batch.turns);
    let mut run = Run { state, provers, agenda: Agenda::default(), preparing_steps: 0, winner: None };
    let mut permit = job.budget.threads.permit();
    let finding = loop {
        if let Some(finding) = run.state.conclusion() {
            break finding;
        }
        let Some(tables) = job.upgrader.estimate(run.state.tables.as_ref(), batch.to_come, store, memory)
        else {
            // There are stronger tables by now, from this run's build or from another thread's.
            run.release_tables();
            run.state.tables = job.upgrader.tables();
            continue;
        };
        run.gather_proposals()?;
        let progress = run.state.progress();
        match schedule::next(&Situation { progress, agenda: &run.agenda, tables, is_stream: batch.is_stream })
        {
            Action::Take(turn) => {
                if let Some(finding) = run.take(turn)? {
                    break finding;
                }
            }
            Action::PlanTables => _ = job.upgrader.specs(),
            Action::Build(offer) => {
                // The build gets this thread's permit.
                drop(permit);
                run.build(offer, &mut batch.builds)?;
                permit = job.budget.threads.permit();
            }
            Action::Construct => run.state.construct(),
            Action::Improve { has_the_rest } => {
                run.state.improve(has_the_rest);
                job.budget.deadline.check()?;
            }
            Action::Stop(limit) => return Err(limit.into()),
        }
    };
    job.upgrader.charge(run.state.tables.as_ref(), 0.0, 1);
    run.hand_over();
    Ok(finding)
}

impl Run<'_, '_> {
    fn gather_proposals(&mut self) -> Result<(), Error> {
        self.agenda.clear();
        for prover in &mut self.provers {
            prover.propose(self.state, &mut self.agenda)?;
            self.agenda.next_prover();
        }
        Ok(())
    }

    fn take(&mut self, turn: Turn) -> Result<Option<Finding>, Error> {
        let lower_bound = self.state.lower_bound();
        let finding = match self.provers[turn.prover].step(self.state, turn) {
            Err(Error::Stopped(Limit::Memory)) => self.go_on_with_less_memory(turn.prover).map(|()| None)?,
            stepped => stepped?,
        };
        if finding.is_some() || self.state.lower_bound() > lower_bound {
            self.winner = Some(turn.prover);
        }
        self.preparing_steps = if turn.gain.is_search() { 0 } else { self.preparing_steps + 1 };
        if finding.is_none() && (turn.gain.is_search() || self.preparing_steps > MAX_PREPARING_STEPS) {
            self.state.job.budget.deadline.check()?;
        }
        Ok(finding)
    }

    /// A prover has run out of memory. It is dropped, unless it is the lead. Then the others are, if they hold any.
    fn go_on_with_less_memory(&mut self, prover: usize) -> Result<(), Limit> {
        if Some(prover) != self.agenda.lead_prover() {
            self.provers.remove(prover);
            self.winner = None;
            return Ok(());
        }
        let mut others = self.provers.split_off(prover + 1);
        let has_released = self.release_handover() || others.iter_mut().any(|other| other.release_memory());
        if has_released { Ok(()) } else { Err(Limit::Memory) }
    }

    /// Returns whether the last run had left anything.
    fn release_handover(&mut self) -> bool {
        self.state.handover.as_mut().is_some_and(|handover| handover.release_memory())
    }

    fn hand_over(self) {
        let lower_bound = self.state.lower_bound();
        let winner = self.winner.filter(|_| self.state.proving >= MIN_DECISIVE_EFFORT);
        let Some(handover) = &mut self.state.handover else { return };
        for (number, prover) in self.provers.into_iter().enumerate() {
            prover.hand_over(
                handover,
                RunEnding { lower_bound, has_won: winner.map(|winner| winner == number) },
            );
        }
    }

    fn release_tables(&mut self) {
        self.state.tables = None;
        if let Some(handover) = &mut self.state.handover {
            handover.tables = None;
            handover.favours_rival = false;
        }
        for prover in &mut self.provers {
            prover.release_tables();
        }
    }

    fn build(&mut self, offer: Offer, builds: &mut Vec<Arc<Background>>) -> Result<(), Limit> {
        let job = self.state.job;
        self.release_tables();
        if offer.peak_bytes > job.budget.memory.free() as f64 {
            self.release_handover();
            for prover in &mut self.provers {
                prover.release_memory();
            }
        }
        self.state.proving += offer.effort;
        building::upgrade(job.core, job.upgrader, offer, job.budget.deadline, builds)
    }
}

/// Makes the most of what is known when `limit` has stopped the proof.
fn after_limit(state: &mut RunState, limit: Limit) -> Finding {
    let budget = state.job.budget;
    state.construct();
    if limit == Limit::Memory {
        let _permit = budget.threads.permit();
        while let Action::Improve { has_the_rest } = schedule::after_memory_limit(&state.progress())
            && budget.deadline.check().is_ok()
        {
            state.improve(has_the_rest);
        }
    }
    let stopped =
        Finding::Stopped { lower_bound: state.lower_bound(), limit, proof_time: state.proof_time() };
    state.conclusion().unwrap_or(stopped)
}
