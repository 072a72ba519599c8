//! Moves one token or one blank to a given cell, without touching the locked cells.

use std::cmp::Reverse;

use super::Constructor;
use crate::approximate::state::Stop;
use crate::model::FAR;

/// Locked tokens are dropped from the list of their kind at one cell in this many. It is prime, so that on most
/// grids those cells do not line up in a column.
const PRUNED_EVERY: usize = 17;
/// On a grid, a blank that is not within this radius walks straight over, since a search costs the radius squared.
const BLANK_SEARCH_RADIUS: u32 = 6;
/// That walk ends this near, and a search then finds the way around the token.
const APPROACH_DISTANCE: u32 = 2;
/// Scanning this many tokens of a list is taken to cost as much as looking at one cell in a search.
const SCANS_PER_EFFORT: u32 = 4;

impl Constructor<'_, '_> {
    /// Returns the unlocked token of this kind that is nearest to `destination`. A search looks nearby, for less
    /// than a scan of the kind's list would cost, and the scan finds any other.
    pub(super) fn nearest(&mut self, kind: u32, destination: usize) -> Option<u32> {
        let (state, listed) = (&self.state, self.tokens_of.get(&kind));
        let is_end = |cell: usize| self.kind[state.token_on[cell] as usize] == kind;
        let radius = listed.map_or(FAR, |tokens| tokens.len().isqrt() as u32 / SCANS_PER_EFFORT);
        let near = self.token_bfs.find_within(radius, [destination], state.unlocked(), is_end);
        let cells = listed.into_iter().flatten().map(|&token| state.cell(token));
        let cells = cells.filter(|&cell| !state.is_locked[cell]);
        let found = near.or_else(|| cells.min_by_key(|&cell| self.manhattan(cell, destination)));
        found.map(|cell| state.token_on[cell])
    }

    /// Gives `cell` the nearest token of the kind that it wants. No locked cell may be unlocked later.
    pub(super) fn fill_cell(&mut self, cell: usize) -> Result<(), Stop> {
        let token = self.nearest(self.wanted[cell], cell).ok_or(Stop::Stuck)?;
        if let Some(tokens) = self.tokens_of.get_mut(&self.wanted[cell]) {
            self.state.spend(tokens.len() / SCANS_PER_EFFORT as usize)?;
            if cell.is_multiple_of(PRUNED_EVERY) {
                tokens.retain(|&token| !self.state.is_locked[self.state.cell(token)]);
            }
        }
        self.bring(token, cell)
    }

    /// Moves `token` to `destination`. Each step goes to the nearer cell that a blank reaches first, which on a grid
    /// makes a staircase. Where no blank can get in front of the token, it swaps with the token there.
    pub(super) fn bring(&mut self, token: u32, destination: usize) -> Result<(), Stop> {
        let (mut is_direct, mut ahead) = (!self.coordinates.is_empty(), Vec::new());
        while let cell = self.state.cell(token)
            && cell != destination
        {
            let state = &self.state;
            if !is_direct && ahead.is_empty() {
                self.token_bfs.find([destination], state.unlocked(), |at| at == cell).ok_or(Stop::Stuck)?;
            }
            let distance = |cell: usize| {
                if is_direct { self.manhattan(cell, destination) } else { self.token_bfs.depth(cell) }
            };
            ahead.clear();
            let is_nearer = |&next: &usize| !state.is_locked[next] && distance(next) < distance(cell);
            ahead.extend(state.graph.neighbours(cell).filter(is_nearer));
            if ahead.is_empty() {
                is_direct = false;
                continue;
            }
            match self.clear_one(&ahead, Some(cell))? {
                Some(next) => self.state.slide(cell, next)?,
                None => self.swap(cell, ahead[0])?,
            }
        }
        Ok(())
    }

    /// Brings the nearest blank to one of `cells`, without passing `avoided`, and returns that cell.
    fn clear_one(&mut self, cells: &[usize], avoided: Option<usize>) -> Result<Option<usize>, Stop> {
        let mut radius = if self.coordinates.is_empty() { FAR } else { BLANK_SEARCH_RADIUS };
        loop {
            let state = &self.state;
            let is_open = |cell: usize| !state.is_locked[cell] && Some(cell) != avoided;
            let is_blank = |cell| state.is_blank(cell);
            let blank = self.cell_bfs.find_within(radius, cells.iter().copied(), is_open, is_blank);
            let cleared = self.pull_blank(blank)?;
            if cleared.is_some() || radius == FAR {
                return Ok(cleared);
            }
            self.approach(cells[0], avoided)?;
            radius = FAR;
        }
    }

    /// Moves the `blank` that the last search found, if any, to the source of that search, and returns the source.
    pub(super) fn pull_blank(&mut self, blank: Option<usize>) -> Result<Option<usize>, Stop> {
        self.state
            .spend(std::mem::take(&mut self.cell_bfs.effort) + std::mem::take(&mut self.token_bfs.effort))?;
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

    /// Walks the last blank towards `destination` for as long as a direct path is open. Of two steps it
    /// prefers the one that brings a token nearer its target.
    fn approach(&mut self, destination: usize, avoided: Option<usize>) -> Result<(), Stop> {
        let mut blank = self.state.blank;
        while !self.state.is_locked[blank] && self.manhattan(blank, destination) > APPROACH_DISTANCE {
            let left = |cell| self.manhattan(cell, destination);
            let is_open = |next: usize| !self.state.is_locked[next] && Some(next) != avoided;
            let is_forward = |&next: &usize| is_open(next) && left(next) < left(blank);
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
        let (a, b) = (self.coordinates[a], self.coordinates[b]);
        (a.0.abs_diff(b.0).into(), a.1.abs_diff(b.1).into())
    }

    #[inline]
    fn manhattan(&self, a: usize, b: usize) -> u32 {
        let (rows, columns) = self.offset(a, b);
        rows + columns
    }
}
