//! What a run asks of a prover.

use crate::error::Error;
use crate::index::MAX_SET_CELLS;
use crate::model::Task;
use crate::solver::finding::Finding;
use crate::solver::schedule::{Agenda, FIRST_SLICE, Gain, Turn};
use crate::solver::state::{Handover, RunState};

/// A method that owns its state, says what its next step would take and gain, and takes it when its turn comes.
///
/// The task is connected, and is `state.job.task`. **Whatever a prover passes to [`RunState::raise`] or returns as a
/// finding is taken as proven**, in the task's own cost. Only the moves are checked again.
pub trait Prover<'a> {
    /// Puts the steps that it could take next on the `agenda`, or none if it has nothing to offer. It is asked before
    /// every step of the run, so it should be quick.
    fn propose(&mut self, state: &mut RunState<'a>, agenda: &mut Agenda) -> Result<(), Error>;

    /// Takes one of those steps, and returns the finding if that ends the run. It tells the `state` what it has proven,
    /// its nodes and its effort. It keeps to the job's budget: at the limit on memory it is dropped, unless it is the lead.
    fn step(&mut self, state: &mut RunState<'a>, turn: Turn) -> Result<Option<Finding>, Error>;

    /// Lets go of the tables, since stronger ones are to replace them.
    fn release_tables(&mut self) {}

    /// Gives back what memory it can, even if it must then begin again. Returns whether it had any.
    fn release_memory(&mut self) -> bool {
        false
    }

    /// The run has ended with a finding. The prover may leave what would help a run from a start nearby.
    fn hand_over(self: Box<Self>, _handover: &mut Handover, _ending: RunEnding) {}
}

/// How a run has ended, for one of its provers.
#[derive(Clone, Copy)]
pub struct RunEnding {
    pub lower_bound: u64,
    /// Whether it was the last to raise the bound, or found the answer. It is `None` if no prover did, or the run was too short to compare them.
    pub has_won: Option<bool>,
}

/// What a method for open boards gets for each unit of the lead's effort, on a board that is too large for tables and on
/// one that is not. Without tables IDA* seldom wins on an open board, and with them it often does.
const OPEN_SHARE: f64 = 16.0;
const OPEN_SHARE_BESIDE_TABLES: f64 = 1.0;

pub fn open_share(task: Task) -> f64 {
    if task.cells() > MAX_SET_CELLS { OPEN_SHARE } else { OPEN_SHARE_BESIDE_TABLES }
}

/// The effort so far of a prover that cannot tell its gain. Each of its slices doubles that.
#[derive(Default)]
pub struct Slices {
    spent: f64,
}

impl Slices {
    /// Proposes the next slice. The other parameters are those of [`Gain::Unknown`].
    pub fn propose(&self, agenda: &mut Agenda, share: f64, is_favourite: bool) {
        agenda.propose(self.spent.max(FIRST_SLICE), Gain::Unknown { spent: self.spent, share, is_favourite });
    }

    /// Counts the slice of this `turn`.
    pub fn spend(&mut self, state: &mut RunState, turn: Turn) {
        self.spent += turn.effort;
        state.spend(turn.effort);
    }
}
