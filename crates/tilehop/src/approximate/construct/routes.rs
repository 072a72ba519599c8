//! Taking one token to one cell, without touching the locked ones.

use std::cmp::Reverse;

use super::Builder;
use crate::approximate::play::End;
use crate::model::FAR;

/// Locked tokens are dropped from the list of their kind at about one cell in this many.
const PRUNED_EVERY: usize = 17;
/// On a grid, a blank that is not this near is walked straight there, with no search.
const NEAR: u32 = 6;

impl Builder<'_, '_> {
    /// The unlocked token of this kind that is nearest to `target`.
    pub(super) fn nearest(&mut self, kind: u32, target: usize) -> Option<u32> {
        let (play, listed) = (&self.play, self.tokens_of.get(&kind));
        let is_end = |cell: usize| self.kind[play.token_on[cell] as usize] == kind;
        let most = listed.map_or(FAR, |tokens| tokens.len().isqrt() as u32 / 4);
        let near = self.field.find(play.graph, [target], most, |cell| !play.is_locked[cell], is_end);
        let cells = listed.into_iter().flatten().map(|&token| play.cell_of[token as usize] as usize);
        let far =
            || cells.filter(|&cell| !play.is_locked[cell]).min_by_key(|&cell| self.straight(cell, target));
        near.or_else(far).map(|cell| play.token_on[cell])
    }

    /// Gives `cell` the nearest token of the kind that it wants. Every lock must be for good.
    pub(super) fn supply(&mut self, cell: usize) -> Result<(), End> {
        let token = self.nearest(self.wanted[cell], cell).ok_or(End::Stuck)?;
        if let Some(tokens) = self.tokens_of.get_mut(&self.wanted[cell]) {
            self.play.spend(tokens.len() / 4)?;
            if cell.is_multiple_of(PRUNED_EVERY) {
                tokens.retain(|&token| !self.play.is_locked[self.play.cell_of[token as usize] as usize]);
            }
        }
        self.bring(token, cell)
    }

    /// At each step the token takes the way forward that a blank reaches first, which on a grid is
    /// a staircase. Where no blank can get in front of it, it trades places with the token there.
    pub(super) fn bring(&mut self, token: u32, target: usize) -> Result<(), End> {
        let (mut is_straight, mut ahead, mut path) = (!self.coordinates.is_empty(), Vec::new(), Vec::new());
        while let cell = self.play.cell_of[token as usize] as usize
            && cell != target
        {
            let play = &self.play;
            if !is_straight && ahead.is_empty() {
                self.field
                    .find(play.graph, [target], FAR, |cell| !play.is_locked[cell], |other| other == cell)
                    .ok_or(End::Stuck)?;
            }
            let distance =
                |cell: usize| if is_straight { self.straight(cell, target) } else { self.field.depth(cell) };
            ahead.clear();
            ahead.extend(
                play.graph
                    .neighbours(cell)
                    .filter(|&next| !play.is_locked[next] && distance(next) < distance(cell)),
            );
            if ahead.is_empty() {
                is_straight = false;
                continue;
            }
            match self.clear_one(&ahead, cell, &mut path)? {
                Some(next) => self.play.slide(cell, next)?,
                None => self.swap(cell, ahead[0])?,
            }
        }
        Ok(())
    }

    /// Brings the nearest blank to one of `cells`, without passing `spared`. Returns which.
    pub(super) fn clear_one(
        &mut self,
        cells: &[usize],
        spared: usize,
        path: &mut Vec<usize>,
    ) -> Result<Option<usize>, End> {
        let mut most = if self.coordinates.is_empty() { FAR } else { NEAR };
        loop {
            let play = &self.play;
            let is_open = |cell: usize| !play.is_locked[cell] && cell != spared;
            let blank = self
                .cell_bfs
                .find(play.graph, cells.iter().copied(), most, is_open, |cell| play.is_blank(cell));
            self.play
                .spend(std::mem::take(&mut self.cell_bfs.effort) + std::mem::take(&mut self.field.effort))?;
            match blank {
                Some(blank) => {
                    path.clear();
                    path.extend(self.cell_bfs.way_back(blank));
                    self.play.lead_blank(path)?;
                    return Ok(path.last().copied());
                }
                None if most == FAR => return Ok(None),
                None => self.approach(cells[0], spared)?,
            }
            most = FAR;
        }
    }

    /// Brings the only blank to `cell`, without passing `spared`.
    pub(super) fn clear(&mut self, cell: usize, spared: usize) -> Result<(), End> {
        self.clear_one(&[cell], spared, &mut Vec::new())?.map(drop).ok_or(End::Stuck)
    }

    /// Walks the last blank towards `target` for as long as a straight way is open. Of two ways it
    /// takes the one that brings a token nearer its home.
    fn approach(&mut self, target: usize, spared: usize) -> Result<(), End> {
        let mut blank = self.play.blank;
        while !self.play.is_locked[blank] && self.straight(blank, target) > 2 {
            let is_forward = |&next: &usize| {
                !self.play.is_locked[next]
                    && next != spared
                    && self.straight(next, target) < self.straight(blank, target)
            };
            let loss = |&next: &usize| {
                let home = self.home_of[self.kind_on(next) as usize] as usize;
                (self.straight(blank, home) > self.straight(next, home), Reverse(self.reach(next, target)))
            };
            let Some(next) = self.play.graph.neighbours(blank).filter(is_forward).min_by_key(loss) else {
                break;
            };
            self.play.lead_blank(&[blank, next])?;
            blank = next;
        }
        Ok(())
    }

    /// The rows or the columns between two cells, whichever are fewer: how often a way can choose.
    fn reach(&self, a: usize, b: usize) -> u16 {
        let (a, b) = (self.coordinates[a], self.coordinates[b]);
        a.0.abs_diff(b.0).min(a.1.abs_diff(b.1))
    }

    #[inline]
    fn straight(&self, a: usize, b: usize) -> u32 {
        let (a, b) = (self.coordinates[a], self.coordinates[b]);
        u32::from(a.0.abs_diff(b.0)) + u32::from(a.1.abs_diff(b.1))
    }
}
