//! A whole solution by a series of beam searches. Each works on the cells around the blank, and the next goes on
//! from the best position that it found. Where they stall, construction locks some cells, so the work always ends.

use super::quota::NodeQuota;
use super::score::Scorer;
use super::search::{Beam, BeamLimits};
use super::subtask::MAX_SUBTASK_CELLS;
use super::targets::Targets;
use crate::approximate::state::{SolveState, Stop};
use crate::model::{CellBfs, Graph};
use crate::tables::AdditiveTables;

/// Where the unlocked cells are too many for one subtask, a stage takes this many, which fit arrays of 128
/// entries. It ends after this many moves, so that the next can be centred on the blank again.
const STAGE_CELLS: usize = 126;
const STAGE_MOVES: usize = 200;
/// See [`BeamLimits::max_stall`]. Stalling is cheap to recover from, since construction takes over.
pub const MAX_STAGE_STALL: usize = 60;
/// See [`BeamLimits::min_gain`]. Construction brings tokens about a quarter of a step nearer with each move, and far
/// less once they are all near.
const MIN_STAGE_GAIN: f32 = 0.2;
/// A stage of a sweep has up to this many moves, and covers this many of the cells nearest to its centre. So a sweep
/// moves each token a few times, which is too little to use up the gain in any one place.
const SWEEP_STAGE_MOVES: usize = 80;
const COVERED_CELLS: usize = 85;
/// The blank's walk to the next stage gains nothing, so it ends this many steps from the centre: on a grid, at the rim.
const WALK_ENDS_WITHIN: usize = 6;
/// First the stages of a sweep take any gain, and then only a good one. Each kind of sweep is repeated until a whole one,
/// with the blank's walks, gains less than the second figure for each move.
const SWEEP_GAINS: [(f32, f64); 2] = [(0.0, 0.35), (0.3, 0.1)];
/// Searches that find no more moves than this have stalled, and are not worth setting up again at once.
const STALLED_MOVES: usize = 8;
/// After each stall the searches back off for twice as many steps of construction, up to this many.
const MAX_BACKOFF: usize = 64;

pub struct Stages<'a, 'b> {
    scorer: &'a Scorer<'a>,
    tables: Option<&'a AdditiveTables>,
    targets: Targets,
    quota: &'a mut NodeQuota<'b>,
    cell_bfs: CellBfs<'a>,
    has_swept: bool,
    /// The steps of construction that remain before the next search, and how many there were to begin with.
    backoff: usize,
    last_backoff: usize,
}

impl<'a, 'b> Stages<'a, 'b> {
    pub fn new(
        graph: &'a Graph,
        targets: Targets,
        scorer: &'a Scorer,
        tables: Option<&'a AdditiveTables>,
        quota: &'a mut NodeQuota<'b>,
    ) -> Self {
        let cell_bfs = CellBfs::new(graph);
        Self { scorer, tables, targets, quota, cell_bfs, has_swept: false, backoff: 0, last_backoff: 0 }
    }

    /// Runs searches until they stall. Construction calls this before each of its steps.
    pub fn run(&mut self, state: &mut SolveState) -> Result<(), Stop> {
        if self.backoff > 0 {
            self.backoff -= 1;
            return Ok(());
        }
        let before = state.moves.len();
        if !std::mem::replace(&mut self.has_swept, true) {
            self.sweep_while_gaining(state)?;
        }
        while self.can_go_on(state) && self.run_stage(state)?.is_some_and(|moves| moves > STALLED_MOVES) {}
        let has_stalled = state.moves.len() <= before + STALLED_MOVES;
        self.last_backoff = if has_stalled { (2 * self.last_backoff + 1).min(MAX_BACKOFF) } else { 0 };
        self.backoff = self.last_backoff;
        Ok(())
    }

    fn can_go_on(&self, state: &SolveState) -> bool {
        !state.is_locked[state.blank] && !self.quota.is_late()
    }

    /// Left to itself, the blank stays where the gain is greatest. That settles the middle of a large board first,
    /// and then all other tokens must push through it. A *sweep* works evenly on every part instead.
    fn sweep_while_gaining(&mut self, state: &mut SolveState) -> Result<(), Stop> {
        let is_large = state.is_locked.iter().filter(|&&is_locked| !is_locked).count() > MAX_SUBTASK_CELLS;
        for (stage_gain, sweep_gain) in SWEEP_GAINS.into_iter().filter(|_| is_large) {
            while self.can_go_on(state) {
                let first = state.moves.len();
                let distance = self.targets.distance(state, self.scorer);
                self.sweep(state, stage_gain)?;
                if distance - self.targets.distance(state, self.scorer)
                    <= sweep_gain * (state.moves.len() - first) as f64
                {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Each stage is centred on the cell nearest to the last centre that no stage has covered.
    fn sweep(&mut self, state: &mut SolveState, min_gain: f32) -> Result<(), Stop> {
        let mut is_covered = vec![false; state.task.cells()];
        let mut centre = state.blank;
        while self.can_go_on(state)
            && let Some(next) = self.cell_bfs.find([centre], state.unlocked(), |cell| !is_covered[cell])
        {
            centre = next;
            self.cell_bfs.gather(STAGE_CELLS, &[centre], state.unlocked());
            let cells = self.cell_bfs.reached.clone();
            for &cell in cells.iter().take(COVERED_CELLS) {
                is_covered[cell] = true;
            }
            self.cell_bfs.find([centre], state.unlocked(), |cell| cell == state.blank).ok_or(Stop::Stuck)?;
            let path: Vec<usize> = self.cell_bfs.path_back(state.blank).collect();
            let is_near = |cell: &usize| {
                self.cell_bfs.depth(*cell) as usize <= WALK_ENDS_WITHIN && cells.contains(cell)
            };
            state.move_blank(&path[..=path.iter().position(is_near).ok_or(Stop::Stuck)?])?;
            self.search(state, cells, SWEEP_STAGE_MOVES, min_gain)?;
        }
        Ok(())
    }

    /// Searches the cells around the blank. Returns the number of moves, unless those were all the unlocked cells.
    fn run_stage(&mut self, state: &mut SolveState) -> Result<Option<usize>, Stop> {
        self.cell_bfs.gather(MAX_SUBTASK_CELLS + 1, &[state.blank], state.unlocked());
        let is_whole = self.cell_bfs.reached.len() <= MAX_SUBTASK_CELLS;
        let (cells, moves) =
            if is_whole { (MAX_SUBTASK_CELLS, usize::MAX) } else { (STAGE_CELLS, STAGE_MOVES) };
        self.cell_bfs.reached.truncate(cells);
        let made = self.search(state, self.cell_bfs.reached.clone(), moves, MIN_STAGE_GAIN)?;
        Ok(Some(made).filter(|_| !is_whole))
    }

    /// Makes the moves of one beam search on `cells`, at most so many, and returns their number.
    fn search(
        &mut self,
        state: &mut SolveState,
        cells: Vec<usize>,
        moves: usize,
        min_gain: f32,
    ) -> Result<usize, Stop> {
        let subtask = &self.targets.subtask(state, cells, self.scorer);
        let before = state.moves.len();
        let max_moves = moves.min(state.max_moves - before);
        let limits = BeamLimits { before, max_moves, max_stall: MAX_STAGE_STALL, min_gain: Some(min_gain) };
        let scorer = self.scorer;
        let budget = state.budget;
        let tables = self.tables.filter(|_| subtask.cells.len() == state.task.cells());
        let path =
            Beam { subtask, scorer, tables, limits, quota: self.quota, budget, observer: None }.search()?;
        state.make(path.moves.iter().map(|&step| subtask.lift(step)))?;
        Ok(path.moves.len())
    }
}
