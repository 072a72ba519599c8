//! Brings a blank to a given cell, without touching the locked cells.

use std::cmp::Reverse;

use super::Constructor;
use crate::approximate::state::Stop;

/// On a grid, a blank that is not within this radius walks straight over, since a search costs the radius squared.
const BLANK_SEARCH_RADIUS: u32 = 6;
/// That walk ends this near, and a search then finds the way around the token.
const APPROACH_DISTANCE: u32 = 2;
/// On any other board a blank is *near* if it is among this many cells, which covers the way round a token on a grid with walls.
pub(super) const NEAR_CELLS: usize = 48;

/// The cells that a blank may pass.
#[derive(Clone, Copy)]
pub(super) enum Passage<'a> {
    Unlocked { avoided: Option<usize> },
    AllBut(&'a [usize]),
}

impl Constructor<'_, '_> {
    /// Brings the nearest blank to one of `cells`, without passing `avoided`, and returns that cell.
    pub(super) fn clear_one(
        &mut self,
        cells: &[usize],
        avoided: Option<usize>,
    ) -> Result<Option<usize>, Stop> {
        if !self.coordinates.is_empty() {
            let state = &self.state;
            let is_passable = |cell: usize| !state.is_locked[cell] && Some(cell) != avoided;
            let is_blank = |cell| state.is_blank(cell);
            let blank =
                self.cell_bfs.find_within(BLANK_SEARCH_RADIUS, cells.iter().copied(), is_passable, is_blank);
            if let Some(cleared) = self.pull_blank(blank)? {
                return Ok(Some(cleared));
            }
            self.approach(cells[0], avoided)?;
        }
        let blank = self.find_blank(cells, Passage::Unlocked { avoided }, &[]);
        self.pull_blank(blank)
    }

    /// Searches from `cells` for the nearest blank that is not `held`. It looks nearby for about as long as listing
    /// the blanks would take, and then searches from them too.
    pub(super) fn find_blank(&mut self, cells: &[usize], passage: Passage, held: &[usize]) -> Option<usize> {
        let state = &self.state;
        let count = NEAR_CELLS + self.blanks.len();
        let is_passable = |cell: usize| match passage {
            Passage::Unlocked { avoided } => !state.is_locked[cell] && Some(cell) != avoided,
            Passage::AllBut(closed) => !closed.contains(&cell),
        };
        let sources = cells.iter().copied();
        let is_end = |cell: usize| state.is_blank(cell) && !held.contains(&cell);
        self.cell_bfs.find_among(count, sources.clone(), is_passable, is_end).or_else(|| {
            let ends = self
                .blanks
                .iter()
                .map(|&blank| state.cell(blank))
                .filter(|&cell| is_passable(cell) && is_end(cell));
            let has_given_up = self.cell_bfs.reached.len() >= count;
            has_given_up.then(|| self.cell_bfs.meet(sources, is_passable, &mut self.back_bfs, ends))?
        })
    }

    /// Moves the `blank` that the last search found, if any, to the source of that search, and returns the source.
    pub(super) fn pull_blank(&mut self, blank: Option<usize>) -> Result<Option<usize>, Stop> {
        self.state.spend(
            std::mem::take(&mut self.cell_bfs.visited_edges)
                + std::mem::take(&mut self.token_bfs.visited_edges),
        )?;
        let Some(blank) = blank else { return Ok(None) };
        self.buffer.clear();
        self.buffer.extend(self.cell_bfs.path_back(blank));
        self.state.move_blank(&self.buffer)?;
        Ok(self.buffer.last().copied())
    }

    /// Brings a blank to `cell`, without passing `avoided`.
    pub(super) fn clear(&mut self, cell: usize, avoided: Option<usize>) -> Result<(), Stop> {
        self.clear_one(&[cell], avoided)?.map(drop).ok_or(Stop::Stuck)
    }

    /// Walks the last blank towards `destination` for as long as a direct path is passable. Of two steps it
    /// prefers the one that brings a token nearer its target.
    fn approach(&mut self, destination: usize, avoided: Option<usize>) -> Result<(), Stop> {
        let mut blank = self.state.blank;
        while !self.state.is_locked[blank] && self.manhattan(blank, destination) > APPROACH_DISTANCE {
            let left = |cell| self.manhattan(cell, destination);
            let is_passable = |next: usize| !self.state.is_locked[next] && Some(next) != avoided;
            let is_forward = |&next: &usize| is_passable(next) && left(next) < left(blank);
            let loss = |&next: &usize| {
                let target = self.target_of[self.kind_on(next) as usize] as usize;
                let is_farther = self.manhattan(blank, target) > self.manhattan(next, target);
                // The fewer of the rows and the columns that are left is how often the path still has a choice.
                let (rows, columns) = self.offset(next, destination);
                (is_farther, Reverse(rows.min(columns)))
            };
            let Some(next) = self.state.graph.neighbours(blank).filter(is_forward).min_by_key(loss) else {
                break;
            };
            self.state.move_blank(&[blank, next])?;
            blank = next;
        }
        Ok(())
    }

    /// Returns the number of rows and of columns between two cells.
    #[inline]
    fn offset(&self, a: usize, b: usize) -> (u32, u32) {
        let a = self.coordinates[a];
        let b = self.coordinates[b];
        (a.row.abs_diff(b.row).into(), a.column.abs_diff(b.column).into())
    }

    #[inline]
    pub(super) fn manhattan(&self, a: usize, b: usize) -> u32 {
        let (rows, columns) = self.offset(a, b);
        rows + columns
    }
}
