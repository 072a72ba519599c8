//! Whether some tokens can fill some cells of the goal, in the orders that their part of the board
//! allows. Tokens are named by the cells on which they start.

use rustc_hash::FxHashMap;

use super::Failure;
use super::obstacle::{Obstacle, Shortage};
use crate::model::{ANY, Colour, Task};

/// A goal whose open cells are being filled.
pub(super) struct Target<'a> {
    pub task: Task<'a>,
    pub goal: Vec<Colour>,
    /// Zero for every colour, between uses.
    spare: Vec<usize>,
}

impl<'a> Target<'a> {
    pub fn new(task: Task<'a>, goal: Vec<Colour>) -> Self {
        let colours = task.start.iter().chain(task.goal).filter(|&&colour| colour != ANY).max();
        Self { task, goal, spare: vec![0; colours.map_or(0, |&most| most as usize + 1)] }
    }

    /// Where there is no blank.
    pub fn unmoved(&mut self) -> Result<&'static str, Failure> {
        match (0..self.goal.len()).find(|&cell| !self.accepts(cell, cell)) {
            Some(cell) => Err(Obstacle::NoBlank(cell).into()),
            None => {
                self.task.start.clone_into(&mut self.goal);
                Ok("the start is the goal")
            }
        }
    }

    pub fn filled_in_any_order(&mut self, tokens: &[usize], cells: &[usize]) -> Result<(), Shortage> {
        let start = self.task.start;
        tokens.iter().for_each(|&token| self.spare[start[token] as usize] += 1);
        for &cell in cells.iter().filter(|&&cell| self.goal[cell] != ANY) {
            let spare = &mut self.spare[self.goal[cell] as usize];
            *spare = spare.checked_sub(1).ok_or_else(|| Shortage {
                cell,
                has: tokens.iter().filter(|&&token| start[token] == self.goal[cell]).count(),
                wants: cells.iter().filter(|&&other| self.goal[other] == self.goal[cell]).count(),
                cells: cells.to_vec(),
                tokens: tokens.to_vec(),
            })?;
        }
        let mut left = tokens.iter().map(|&token| start[token]).filter(|&colour| {
            let spare = &mut self.spare[colour as usize];
            std::mem::replace(spare, spare.saturating_sub(1)) > 0
        });
        for &cell in cells {
            if self.goal[cell] == ANY {
                self.goal[cell] = left.next().unwrap_or(ANY);
            }
        }
        Ok(())
    }

    /// Only an even number of swaps can be made. Returns whether that mattered.
    pub fn filled_evenly(&mut self, tokens: &[usize], cells: &[usize]) -> Result<bool, Failure> {
        let open: Vec<usize> = cells.iter().copied().filter(|&cell| self.goal[cell] == ANY).take(2).collect();
        self.filled_in_any_order(tokens, cells).map_err(Obstacle::Confined)?;
        let place: FxHashMap<Colour, usize> = cells.iter().map(|&cell| self.goal[cell]).zip(0..).collect();
        if place.len() < cells.len() {
            return Ok(false);
        }
        let mut homes: Vec<usize> = tokens.iter().map(|&token| place[&self.task.start[token]]).collect();
        let mut is_odd = false;
        for at in 0..homes.len() {
            while let home = homes[at]
                && home != at
            {
                homes.swap(at, home);
                is_odd = !is_odd;
            }
        }
        match open[..] {
            _ if !is_odd => {}
            [a, b] => self.goal.swap(a, b),
            _ => return Err(Obstacle::Parity { tokens: tokens.to_vec() }.into()),
        }
        Ok(open.len() < 2)
    }

    /// The tokens stand in this order around a cycle, as do the cells, and can only be rotated.
    pub fn filled_by_rotation(
        &mut self,
        tokens: &[usize],
        cells: &[usize],
        effort: &mut usize,
    ) -> Result<(), Failure> {
        let count = cells.len();
        if cells.iter().all(|&cell| self.goal[cell] != ANY) {
            let (has, wants) =
                (|at: usize| self.task.start[tokens[at % count]], |at: usize| self.goal[cells[at % count]]);
            // Each mismatch rules out, as the least rotation, every start within the greater run.
            let (mut ours, mut theirs) = (0, 0);
            while ours < count && theirs < count {
                match (0..count).find(|step| has(ours + step) != wants(theirs + step)) {
                    None => return Ok(()),
                    Some(step) if has(ours + step) > wants(theirs + step) => ours += step + 1,
                    Some(step) => theirs += step + 1,
                }
            }
        } else {
            let fixed: Vec<usize> = (0..count).filter(|&at| self.goal[cells[at]] != ANY).collect();
            for turn in 0..count {
                let token = |at: usize| tokens[(at + turn) % count];
                let Some(tried) = fixed.iter().position(|&at| !self.accepts(cells[at], token(at))) else {
                    (0..count).for_each(|at| self.goal[cells[at]] = self.task.start[token(at)]);
                    return Ok(());
                };
                *effort = effort.checked_sub(tried / 8).ok_or(Failure::Unknown)?;
            }
        }
        if count > 0 {
            self.filled_in_any_order(tokens, cells).map_err(Obstacle::Confined)?;
            return Err(Obstacle::CyclicOrder { tokens: tokens.to_vec(), cells: cells.to_vec() }.into());
        }
        Ok(())
    }

    /// The tokens can stand only in one of `orders`. Returns whether one fits.
    pub fn filled_by_one_of(&mut self, tokens: [usize; 6], cells: [usize; 6], orders: &[[usize; 6]]) -> bool {
        let fitting = orders.iter().find(|order| (0..6).all(|at| self.accepts(cells[at], tokens[order[at]])));
        fitting
            .inspect(|order| (0..6).for_each(|at| self.goal[cells[at]] = self.task.start[tokens[order[at]]]))
            .is_some()
    }

    fn accepts(&self, cell: usize, token: usize) -> bool {
        self.goal[cell] == ANY || self.goal[cell] == self.task.start[token]
    }
}
