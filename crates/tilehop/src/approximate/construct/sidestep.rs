//! One step of a token on a tree or a sparse graph, with no search of the board. There a blank cannot go round the token,
//! or only by a long way. So a few blanks travel with it: it backs into a side branch, and one of them goes past.

use super::Constructor;
use super::blanks::{NEAR_CELLS, Passage};
use crate::approximate::state::Stop;

/// At most this many blanks travel with a token. Three will do where hubs are side by side, and each cell of a
/// corridor takes one more.
pub(super) const MAX_ESCORT: usize = 12;

impl Constructor<'_, '_> {
    /// Moves the token on `cell` to one of the cells `ahead`, unless the blanks cannot make way for it nearby.
    /// Returns whether it has moved.
    pub(super) fn step_locally(&mut self, cell: usize, ahead: &[usize]) -> Result<bool, Stop> {
        for _ in 0..MAX_ESCORT {
            let state = &self.state;
            let is_passable = |other: usize| !state.is_locked[other] && other != cell;
            let is_blank = |other| state.is_blank(other);
            let blank = self.cell_bfs.find_among(NEAR_CELLS, ahead.iter().copied(), is_passable, is_blank);
            if let Some(next) = self.pull_blank(blank)? {
                return self.state.slide(cell, next).map(|()| true);
            }
            let state = &self.state;
            self.cell_bfs
                .gather(1 + MAX_ESCORT, &[cell], |other| !state.is_locked[other] && state.is_blank(other));
            let escort = self.cell_bfs.reached.clone();
            if self.sidestep(&escort, ahead[0])? {
                return Ok(true);
            } else if escort.len() > MAX_ESCORT {
                break;
            }
            // The nearest other blank joins the escort, or else comes to stand ahead.
            let Some(blank) = self.find_blank(&[cell], Passage::Unlocked { avoided: None }, &escort) else {
                break;
            };
            let path: Vec<usize> =
                self.cell_bfs.path_back(blank).take_while(|&other| other != cell).collect();
            self.state.move_blank(&path)?;
        }
        Ok(false)
    }

    /// Moves a token to `next`, if the blanks behind it reach a hub and can fill two more of its neighbours. The last
    /// search went from the token through those blanks, and reached the cells of `escort`.
    fn sidestep(&mut self, escort: &[usize], next: usize) -> Result<bool, Stop> {
        let cell = escort[0];
        let graph = self.state.graph;
        let mark = self.state.moves.len();
        let state = &self.state;
        let bfs = &self.cell_bfs;
        let sides_of = |hub: usize| {
            let is_side =
                move |&side: &usize| !state.is_locked[side] && side != next && side != bfs.parent(hub);
            let with = move |is_blank| {
                graph.neighbours(hub).filter(is_side).filter(move |&side| state.is_blank(side) == is_blank)
            };
            let mut sides = with(true).chain(with(false));
            Some((hub, [sides.next()?, sides.next()?]))
        };
        let Some((hub, [pocket, passing])) = escort[1..].iter().find_map(|&hub| sides_of(hub)) else {
            return Ok(false);
        };
        let mut route: Vec<usize> = [pocket].into_iter().chain(bfs.path_back(hub)).collect();
        for side in [pocket, passing] {
            let state = &self.state;
            if !state.is_blank(side) {
                let is_passable = |other: usize| !state.is_locked[other] && state.is_blank(other);
                let is_spare = |other: usize| other != side && other != passing && !route.contains(&other);
                let blank = self.cell_bfs.find([side], is_passable, is_spare);
                if self.pull_blank(blank)?.is_none() {
                    self.state.rewind(mark);
                    return Ok(false);
                }
            }
        }
        debug_assert_eq!(route.last(), Some(&cell));
        route.windows(2).rev().try_for_each(|step| self.state.slide(step[1], step[0]))?;
        route.push(next);
        route[0] = passing;
        self.state.move_blank(&route)?;
        route[0] = pocket;
        route.windows(2).try_for_each(|step| self.state.slide(step[0], step[1])).map(|()| true)
    }
}
