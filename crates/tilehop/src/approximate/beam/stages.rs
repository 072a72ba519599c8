//! A whole solution by a series of beam searches. Each works on the cells around the blank, and the next goes on
//! from the best position that it found. Where they stall, construction locks some cells, so the work always ends.

use super::quota::NodeQuota;
use super::score::Scorer;
use super::search::{Beam, BeamLimits};
use super::subtask::MAX_SUBTASK_CELLS;
use super::targets::Targets;
use crate::approximate::state::{SolveState, Stop};
use crate::model::{CellBfs, Graph};

/// Where the unlocked cells are too many for one subtask, a stage takes this many, which fit arrays of 128
/// entries. It ends after this many moves, so that the next can be centred on the blank again.
const STAGE_CELLS: usize = 126;
const STAGE_MOVES: usize = 200;
/// See [`BeamLimits::max_stall`]. Stalling is cheap to recover from, since construction takes over.
pub const MAX_STAGE_STALL: usize = 60;
/// See [`BeamLimits::min_gain`]. Construction brings tokens about a quarter of a step nearer with each move, which a
/// tour must beat, and far less once they are all near.
const MIN_TOUR_GAIN: f32 = 0.3;
const MIN_STAGE_GAIN: f32 = 0.2;
/// A tour ends when a whole pass, with the blank's travel between stages, gains less than this for each move.
const MIN_PASS_GAIN: f64 = 0.1;
/// A pass has a stage for every so many cells, so that the stages overlap and cover each cell several times.
const CELLS_PER_STAGE: usize = 30;
/// The next stage starts on one of this many nearest cells, which reach somewhat beyond the last stage.
const NEXT_STAGE_CHOICES: usize = 200;
/// Searches that find no more moves than this have stalled, and are not worth setting up again at once.
const STALLED_MOVES: usize = 8;
/// After each stall the searches back off for twice as many steps of construction, up to this many.
const MAX_BACKOFF: usize = 64;

pub struct Stages<'a, 'b> {
    scorer: &'a Scorer<'a>,
    targets: Targets,
    quota: &'a mut NodeQuota<'b>,
    cell_bfs: CellBfs<'a>,
    has_toured: bool,
    /// The steps of construction that remain before the next search, and how many there were to begin with.
    backoff: usize,
    last_backoff: usize,
}

impl<'a, 'b> Stages<'a, 'b> {
    pub fn new(graph: &'a Graph, targets: Targets, scorer: &'a Scorer, quota: &'a mut NodeQuota<'b>) -> Self {
        let cell_bfs = CellBfs::new(graph);
        Self { scorer, targets, quota, cell_bfs, has_toured: false, backoff: 0, last_backoff: 0 }
    }

    /// Runs searches until they stall. Construction calls this before each of its steps.
    pub fn run(&mut self, state: &mut SolveState) -> Result<(), Stop> {
        if self.backoff > 0 {
            self.backoff -= 1;
            return Ok(());
        }
        let before = state.moves.len();
        if !std::mem::replace(&mut self.has_toured, true) {
            self.tour(state)?;
        }
        while self.can_go_on(state)
            && self.run_stage(state, MIN_STAGE_GAIN)?.is_some_and(|moves| moves > STALLED_MOVES)
        {}
        let has_stalled = state.moves.len() <= before + STALLED_MOVES;
        self.last_backoff = if has_stalled { (2 * self.last_backoff + 1).min(MAX_BACKOFF) } else { 0 };
        self.backoff = self.last_backoff;
        Ok(())
    }

    fn can_go_on(&self, state: &SolveState) -> bool {
        !state.is_locked[state.blank] && !self.quota.is_late()
    }

    /// A search soon sorts the tokens around the blank, and then finds no gain nearby. So on a large board the blank
    /// *tours*: it moves on to the nearby cell that it visited least recently, while that beats construction.
    fn tour(&mut self, state: &mut SolveState) -> Result<(), Stop> {
        let open = state.is_locked.iter().filter(|&&is_locked| !is_locked).count();
        let (mut visits, mut gain) = (vec![0; state.task.cells()], f64::INFINITY);
        while open > MAX_SUBTASK_CELLS && gain > MIN_PASS_GAIN {
            let (first, distance) = (state.moves.len(), self.targets.distance(state, self.scorer));
            for _ in 0..open / CELLS_PER_STAGE {
                let before = state.moves.len();
                if !self.can_go_on(state) {
                    return Ok(());
                }
                let moves = self.run_stage(state, MIN_TOUR_GAIN)?;
                (before..state.moves.len()).for_each(|at| visits[state.moves[at].from()] = at);
                if moves < Some(STAGE_MOVES / 2) {
                    self.cell_bfs.gather(NEXT_STAGE_CHOICES, &[state.blank], state.unlocked());
                    let last_visit =
                        |&&cell: &&usize| state.graph.neighbours(cell).map(|cell| visits[cell]).max();
                    let next = self.cell_bfs.reached.iter().min_by_key(last_visit).ok_or(Stop::Stuck)?;
                    let path = self.cell_bfs.path_between(state.blank, *next);
                    state.move_blank(&path)?;
                    path.iter().for_each(|&cell| visits[cell] = state.moves.len());
                }
            }
            gain = (distance - self.targets.distance(state, self.scorer))
                / (state.moves.len() - first).max(1) as f64;
        }
        Ok(())
    }

    /// Makes the moves of one beam search. Returns their number, unless the search had all the unlocked cells.
    fn run_stage(&mut self, state: &mut SolveState, min_gain: f32) -> Result<Option<usize>, Stop> {
        self.cell_bfs.gather(MAX_SUBTASK_CELLS + 1, &[state.blank], state.unlocked());
        let (before, is_whole) = (state.moves.len(), self.cell_bfs.reached.len() <= MAX_SUBTASK_CELLS);
        let (cells, moves) =
            if is_whole { (MAX_SUBTASK_CELLS, usize::MAX) } else { (STAGE_CELLS, STAGE_MOVES) };
        self.cell_bfs.reached.truncate(cells);
        let subtask = &self.targets.subtask(state, self.cell_bfs.reached.clone(), self.scorer);
        let max_moves = moves.min(state.max_moves - before);
        let limits = BeamLimits { before, max_moves, max_stall: MAX_STAGE_STALL, min_gain: Some(min_gain) };
        let (scorer, budget) = (self.scorer, state.budget);
        let path = Beam { subtask, scorer, limits, quota: self.quota, budget, observer: None }.search()?;
        state.make(path.moves.iter().map(|&step| subtask.lift(step)))?;
        Ok(Some(path.moves.len()).filter(|_| !is_whole))
    }
}
