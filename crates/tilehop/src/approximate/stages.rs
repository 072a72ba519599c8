//! A whole solution by beams. Each works on the patch around the blank, and the next goes on from
//! the best position that it found. Where they stall, construction takes over and locks some cells,
//! so the work always ends.

use super::beam::{Aim, Beam};
use super::cell_bfs::CellBfs;
use super::construct::construct;
use super::homes::Homes;
use super::pace::Pace;
use super::patch::{MOST_CELLS, Patch};
use super::play::{End, Moves, Play};
use super::score::Terrain;
use crate::model::Colour;

/// Where the unlocked cells are too many for one patch: the cells of each, and the most moves on it.
const PATCH_CELLS: usize = 126;
const PATCH_MOVES: usize = 200;
/// See [`Aim`]. Construction brings tokens about a quarter of a step nearer with each move, and far
/// less once they are all near.
const PATIENCE: usize = 60;
const TOUR_PRICE: f32 = 0.3;
const PRICE: f32 = 0.2;
/// A tour ends when a lap brings tokens less near than this with each move.
const LEAST_RATE: f64 = 0.1;
/// A lap has a stop for every so many cells. The next stop is among this many nearest cells.
const CELLS_A_STOP: usize = 30;
const STOP_CHOICES: usize = 200;
/// Beams that find no more moves than this have stalled.
const FEW_MOVES: usize = 8;
/// The most steps that construction takes before the beams get another turn.
const LONGEST_REST: usize = 64;

struct Stages<'a, 'b> {
    terrain: &'a Terrain<'a>,
    homes: Homes,
    pace: &'a mut Pace<'b>,
    cell_bfs: CellBfs,
    has_toured: bool,
    /// The steps of construction before the next turn, and how many there were after the last.
    rest: usize,
    last_rest: usize,
}

/// Plays on to the goal, or to [`Play::most_moves`]. `goal` is as for [`construct`].
pub(super) fn solve(
    play: Play,
    goal: &[Colour],
    homes: Homes,
    terrain: &Terrain,
    pace: &mut Pace,
) -> Result<Moves, End> {
    let cell_bfs = CellBfs::new(goal.len());
    let mut stages = Stages { terrain, homes, pace, cell_bfs, has_toured: false, rest: 0, last_rest: 0 };
    construct(play, goal, &mut |play| stages.take_turn(play))
}

impl Stages<'_, '_> {
    fn take_turn(&mut self, play: &mut Play) -> Result<(), End> {
        if self.rest > 0 {
            self.rest -= 1;
            return Ok(());
        }
        let before = play.moves.len();
        if !std::mem::replace(&mut self.has_toured, true) {
            self.tour(play)?;
        }
        while self.can_go_on(play) && self.advance(play, PRICE)?.is_some_and(|moves| moves > FEW_MOVES) {}
        let has_stalled = play.moves.len() <= before + FEW_MOVES;
        self.last_rest = if has_stalled { (2 * self.last_rest + 1).min(LONGEST_REST) } else { 0 };
        self.rest = self.last_rest;
        Ok(())
    }

    fn can_go_on(&self, play: &Play) -> bool {
        !play.is_locked[play.blank] && !self.pace.is_late()
    }

    /// A beam soon sorts the tokens around it, and is then walled in. So on a large board the blank
    /// is led on to wherever it has not been for longest, while that beats construction.
    fn tour(&mut self, play: &mut Play) -> Result<(), End> {
        let open = play.is_locked.iter().filter(|&&is_locked| !is_locked).count();
        let (mut visits, mut rate) = (vec![0; play.task.cells()], f64::INFINITY);
        while open > MOST_CELLS && rate > LEAST_RATE {
            let (first, distance) = (play.moves.len(), self.distance(play));
            for _ in 0..open / CELLS_A_STOP {
                let before = play.moves.len();
                if !self.can_go_on(play) {
                    return Ok(());
                }
                let moves = self.advance(play, TOUR_PRICE)?;
                (before..play.moves.len()).for_each(|at| visits[play.moves[at].from()] = at);
                if moves < Some(PATCH_MOVES / 2) {
                    self.cell_bfs
                        .gather(play.graph, [play.blank], STOP_CHOICES, |cell| !play.is_locked[cell]);
                    let last_visit =
                        |&cell: &usize| play.graph.neighbours(cell).map(|cell| visits[cell]).max();
                    let stop =
                        self.cell_bfs.reached.iter().copied().min_by_key(last_visit).ok_or(End::Stuck)?;
                    let way = self.cell_bfs.way_between(play.blank, stop);
                    play.lead_blank(&way)?;
                    way.iter().for_each(|&cell| visits[cell] = play.moves.len());
                }
            }
            rate = (distance - self.distance(play)) / (play.moves.len() - first).max(1) as f64;
        }
        Ok(())
    }

    /// The sum of the tokens' distances from home.
    fn distance(&self, play: &Play) -> f64 {
        let distance = |(&cell, home): (&u32, &Option<u16>)| {
            home.map_or(0, |home| self.terrain.distance(cell as usize, home.into()))
        };
        play.cell_of.iter().zip(&self.homes.of).map(distance).map(f64::from).sum()
    }

    /// Follows one beam. Returns its moves, unless it had all the unlocked cells to work on.
    fn advance(&mut self, play: &mut Play, price: f32) -> Result<Option<usize>, End> {
        self.cell_bfs.gather(play.graph, [play.blank], MOST_CELLS + 1, |cell| !play.is_locked[cell]);
        let (before, is_whole) = (play.moves.len(), self.cell_bfs.reached.len() <= MOST_CELLS);
        let (cells, moves) = if is_whole { (MOST_CELLS, usize::MAX) } else { (PATCH_CELLS, PATCH_MOVES) };
        self.cell_bfs.reached.truncate(cells);
        self.homes.settle(play, &self.cell_bfs.reached, self.terrain);
        let patch = &Patch::new(play, &self.homes, self.cell_bfs.reached.clone());
        let aim = Aim {
            before,
            most_moves: moves.min(play.most_moves - before),
            patience: PATIENCE,
            price: Some(price),
        };
        let way =
            Beam { patch, terrain: self.terrain, aim, pace: self.pace, budget: play.budget, witness: None }
                .search()?;
        play.make(way.moves.iter().map(|&step| patch.lift(step)))?;
        Ok(Some(way.moves.len()).filter(|_| !is_whole))
    }
}
