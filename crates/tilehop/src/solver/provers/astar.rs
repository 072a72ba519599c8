//! [A*](crate::search::astar), wherever IDA* may meet the same positions very often.

use super::prover::{Prover, Slices, open_share};
use crate::error::Error;
use crate::model::Task;
use crate::search::astar::{self, BestFirst, SparsePacking};
use crate::search::bidirectional;
use crate::solver::finding::Finding;
use crate::solver::schedule::{Agenda, Turn};
use crate::solver::state::{Job, RunState};
use crate::tables::TableSet;

/// With a cost, A* gets this share of the lead's effort. Its slices double, and the lead's next step counts too, so that
/// makes the two about level.
const COSTED_SHARE: f64 = 0.3;
/// It gets only this share where the tokens have more arrangements than this, and there are tables or the moves are slides on a
/// crowded board. It then wins only if IDA* goes round in circles.
const OUTSIDER_SHARE: f64 = 0.01;
const MAX_STORED_ARRANGEMENTS: f64 = 1e7;

pub struct AStarProver<'a> {
    is_on_open_board: bool,
    /// Off an open board, the bidirectional search does the same with fewer nodes. With the unit cost IDA* needs neither.
    has_better_rival: bool,
    slices: Slices,
    search: Option<Box<dyn BestFirst + 'a>>,
}

impl AStarProver<'_> {
    pub fn new(task: Task) -> Self {
        let is_on_open_board = SparsePacking::of_open_board(task).is_some();
        let has_better_rival = task.cost.is_unit() || bidirectional::suits(task);
        Self { is_on_open_board, has_better_rival, slices: Slices::default(), search: None }
    }

    fn share(&self, state: &RunState) -> Option<f64> {
        let task = state.job.task;
        match state.tables.as_deref() {
            Some(TableSet::Additive(tables)) if tables.counts_every_move() && self.is_on_open_board => {
                Some(OUTSIDER_SHARE)
            }
            _ if self.is_on_open_board => Some(open_share(task)),
            _ if self.has_better_rival => None,
            _ if task.arrangements() <= MAX_STORED_ARRANGEMENTS => Some(COSTED_SHARE),
            Some(_) => Some(OUTSIDER_SHARE),
            None if task.cost.is_slides() && !task.has_background() => Some(OUTSIDER_SHARE),
            None => Some(COSTED_SHARE),
        }
    }
}

impl<'a> Prover<'a> for AStarProver<'a> {
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error> {
        if let Some(share) = self.share(state) {
            self.slices.propose(agenda, share, self.is_on_open_board && share > OUTSIDER_SHARE);
        }
        Ok(())
    }

    fn step(&mut self, state: &mut RunState<'a>, turn: Turn) -> Result<Option<Finding>, Error> {
        let Job { task, budget, .. } = state.job;
        self.slices.spend(state, turn);
        let search = match &mut self.search {
            Some(search) => search,
            none => none.insert(match SparsePacking::of_open_board(task) {
                Some(packing) => astar::on_open_board(packing, budget)?,
                None => astar::on_any_board(task, budget)?,
            }),
        };
        let before = search.nodes();
        let step = search.extend(turn.effort, state.most());
        state.nodes += search.nodes() - before;
        state.raise(search.lower_bound());
        state.notify_bounds();
        Ok(Finding::of_step(step?))
    }

    fn release_memory(&mut self) -> bool {
        self.search.take().is_some()
    }
}
