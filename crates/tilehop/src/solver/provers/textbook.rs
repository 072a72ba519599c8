//! One of the textbook methods, alone. It gets no tables, and no share goes to the improver.

use super::prover::Prover;
use crate::error::Error;
use crate::runtime::Limit;
use crate::search::Layered;
use crate::search::heuristics::Afresh;
use crate::search::textbook::{self, Bfs, Counts, GuidedMethod, PlainAStar, Textbook, TwoSidedBfs};
use crate::solver::finding::Finding;
use crate::solver::options::Method;
use crate::solver::schedule::{Agenda, Gain, Turn};
use crate::solver::state::{Job, RunState};

#[derive(Default)]
pub struct TextbookProver<'a> {
    search: Option<Box<dyn Textbook + 'a>>,
}

impl<'a> Prover<'a> for TextbookProver<'a> {
    fn propose(&mut self, _: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        agenda.propose(0.0, Gain::Answer);
        Ok(())
    }

    /// The counts are kept up to date, even if a limit stops the search.
    fn step(&mut self, state: &mut RunState<'a>, _: Turn) -> Result<Option<Finding>, Error> {
        let Some(search) = &mut self.search else {
            state.counts = Some(Counts::default());
            let search = self.search.insert(start(state.job)?);
            state.raise(search.lower_bound());
            return Ok(None);
        };
        let found = add_layer(&mut **search, state);
        state.counts = Some(search.counts());
        Ok(found?)
    }
}

fn start(job: Job<'_>) -> Result<Box<dyn Textbook + '_>, Error> {
    let Job { task, budget, core, .. } = job;
    let guided = |method: GuidedMethod| textbook::guided(method, core.heuristic, task, budget);
    Ok(match core.method {
        Method::Auto | Method::Bfs if task.cost.is_unit() => Box::new(Bfs::new(task, budget.memory)),
        // Uniform-cost search, which is A* with no estimate.
        Method::Auto | Method::Bfs => {
            Box::new(PlainAStar::new(task, Afresh::new(task, 0.0, |_| 0), budget.memory)?)
        }
        Method::Bidirectional => Box::new(TwoSidedBfs::new(task, budget.memory)),
        Method::AStar => guided(GuidedMethod::AStar)?,
        Method::IdaStar => guided(GuidedMethod::IdaStar)?,
    })
}

/// Takes one step of a `search`, and tells the `state` what that has shown.
fn add_layer(search: &mut dyn Layered, state: &mut RunState) -> Result<Option<Finding>, Limit> {
    let before = search.nodes();
    let found = search.step(state.job.budget).map(Finding::of_step);
    state.nodes += search.nodes() - before;
    // The layer that holds a solution rules nothing out.
    if !matches!(found, Ok(Some(Finding::Shortest(_)))) {
        state.raise(search.lower_bound());
    }
    state.notify_bounds();
    found
}
