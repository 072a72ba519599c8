//! The provers that need no search, and give the answer in one step.

use super::prover::Prover;
use crate::error::Error;
use crate::model::{Colour, Task};
use crate::search::open::{Load, TurnCache, alike};
use crate::solver::finding::{Absence, Finding};
use crate::solver::schedule::{Agenda, Gain, Turn};
use crate::solver::state::{Job, RunState};

/// A direct method should take no more effort than this for each cell and edge, times the square root of the cells. That is
/// twice what the matching takes on a half-full grid, where it needs about as many passes as the grid has rows.
const DIRECT_EFFORT: f64 = 50.0;

/// A method that gives a shortest solution in polynomial time.
pub enum DirectProver<'a> {
    AtGoal,
    Alike(Colour),
    Load(Load<'a>, &'a mut TurnCache),
}

impl<'a> DirectProver<'a> {
    pub fn of(task: Task<'a>, turns: &'a mut TurnCache) -> Option<Self> {
        if task.is_goal(task.start) {
            return Some(Self::AtGoal);
        } else if task.cost.is_slides() {
            return None;
        }
        match alike::only_colour(task) {
            Some(colour) => Some(Self::Alike(colour)),
            None => Some(Self::Load(Load::of(task).filter(|load| load.has_one_blank)?, turns)),
        }
    }
}

impl<'a> Prover<'a> for DirectProver<'a> {
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        let graph = state.job.task.graph;
        let effort = match self {
            Self::AtGoal => 0.0,
            _ => DIRECT_EFFORT * (graph.cells() + graph.edge_count()) as f64 * (graph.cells() as f64).sqrt(),
        };
        agenda.propose(effort, Gain::Answer);
        Ok(())
    }

    fn step(&mut self, state: &mut RunState<'a>, _: Turn) -> Result<Option<Finding>, Error> {
        let Job { task, budget, .. } = state.job;
        let moves = match self {
            Self::AtGoal => Some(Vec::new()),
            Self::Alike(colour) => {
                alike::solve(task, *colour, budget).map_err(|stop| state.keep_bound(stop))?
            }
            Self::Load(load, turns) => {
                let route = load.solve(turns, budget)?;
                state.nodes += route.nodes;
                route.moves
            }
        };
        Ok(Some(moves.map_or(Finding::Nothing(Absence::NoRoute), Finding::Shortest)))
    }
}

/// Reads the answer off a complete table, once there is one.
pub struct TableProver;

impl<'a> Prover<'a> for TableProver {
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        if state.tables.as_ref().is_some_and(|tables| tables.as_complete().is_some()) {
            agenda.propose(0.0, Gain::Answer);
        }
        Ok(())
    }

    fn step(&mut self, state: &mut RunState<'a>, _: Turn) -> Result<Option<Finding>, Error> {
        let Some(table) = state.tables.as_ref().and_then(|tables| tables.as_complete()) else {
            return Ok(None);
        };
        let Some(moves) = table.solve(state.job.task) else { return Ok(Some(Finding::not_in_table())) };
        state.nodes += moves.len() as u64;
        Ok(Some(Finding::Shortest(moves)))
    }
}
