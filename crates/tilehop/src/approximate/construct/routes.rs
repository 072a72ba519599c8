//! Moves one token to a given cell, without touching the locked cells.

use super::Constructor;
use crate::approximate::state::Stop;
use crate::model::FAR;

/// Locked tokens are dropped from the list of their kind at one cell in this many. It is prime, so that on most
/// grids those cells do not line up in a column.
const PRUNED_EVERY: usize = 17;
/// Scanning this many tokens of a list is taken to cost as much as looking at one cell in a search.
const SCANS_PER_EFFORT: u32 = 4;

impl Constructor<'_, '_> {
    /// Returns the unlocked token of this kind that is nearest to `destination`. A search looks nearby, for less
    /// than a scan of the kind's list would cost, and the scan finds any other. On a board that is no grid, a
    /// search from the listed tokens takes the place of the scan.
    pub(super) fn nearest(&mut self, kind: u32, destination: usize) -> Option<u32> {
        let state = &self.state;
        let listed = self.tokens_of.get(&kind);
        let is_end = |cell: usize| self.kind[state.token_on[cell] as usize] == kind;
        let cells = listed.into_iter().flatten().map(|&token| state.cell(token));
        let cells = cells.filter(|&cell| !state.is_locked[cell]);
        if self.coordinates.is_empty() {
            let near = self.token_bfs.find_among(
                listed.map_or(usize::MAX, Vec::len),
                [destination],
                state.unlocked(),
                is_end,
            );
            let found = near
                .or_else(|| self.token_bfs.meet([destination], state.unlocked(), &mut self.back_bfs, cells));
            return found.map(|cell| state.token_on[cell]);
        }
        let radius = listed.map_or(FAR, |tokens| tokens.len().isqrt() as u32 / SCANS_PER_EFFORT);
        let near = self.token_bfs.find_within(radius, [destination], state.unlocked(), is_end);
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
        let mut is_direct = !self.coordinates.is_empty();
        let mut ahead = Vec::new();
        while let cell = self.state.cell(token)
            && cell != destination
        {
            let state = &self.state;
            if !is_direct && ahead.is_empty() {
                self.token_bfs
                    .meet([destination], state.unlocked(), &mut self.back_bfs, [cell])
                    .ok_or(Stop::Stuck)?;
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
            if self.coordinates.is_empty() && self.blanks.len() > 1 && self.step_locally(cell, &ahead)? {
                continue;
            }
            match self.clear_one(&ahead, Some(cell))? {
                Some(next) => self.state.slide(cell, next)?,
                None => self.swap(cell, ahead[0])?,
            }
        }
        Ok(())
    }
}
