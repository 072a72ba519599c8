//! Whether some tokens can fill some cells of the goal, in the orders that their block or class allows.
//! Tokens are named by the cells on which they start.

use rustc_hash::FxHashMap;

use super::obstacle::{Failure, Obstacle, Shortage};
use super::parity::OddToken;
use super::solvability::Solvability;
use crate::model::{ANY, Colour, Task, is_odd_permutation};

/// About this many comparisons along a cycle are taken to cost as much as looking at one cell elsewhere.
const COMPARISONS_PER_EFFORT: usize = 8;

/// A goal whose wildcards are being filled.
pub(super) struct GoalFiller<'a> {
    pub task: Task<'a>,
    pub goal: Vec<Colour>,
    /// Scratch space that counts the unused tokens of each colour. It is all zeros between calls.
    spare: Vec<usize>,
}

impl<'a> GoalFiller<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let colours = task.start.iter().chain(task.goal).filter(|&&colour| colour != ANY).max();
        Self { task, goal: task.goal.to_vec(), spare: vec![0; colours.map_or(0, |&most| most as usize + 1)] }
    }

    /// Fills the goal on a board with no blank, where nothing can move.
    pub fn unmoved(&mut self) -> Result<Solvability, Failure> {
        match (0..self.goal.len()).find(|&cell| !self.accepts(cell, cell)) {
            Some(cell) => Err(Obstacle::NoBlank(cell).into()),
            None => {
                self.task.start.clone_into(&mut self.goal);
                Ok(Solvability::Solved)
            }
        }
    }

    pub fn fill_in_any_order(&mut self, tokens: &[usize], cells: &[usize]) -> Result<(), Obstacle> {
        let start = self.task.start;
        for &token in tokens.iter() {
            self.spare[start[token] as usize] += 1;
        }
        for &cell in cells.iter().filter(|&&cell| self.goal[cell] != ANY) {
            let spare = &mut self.spare[self.goal[cell] as usize];
            *spare = spare.checked_sub(1).ok_or_else(|| {
                let has = tokens.iter().filter(|&&token| start[token] == self.goal[cell]).count();
                let wants = cells.iter().filter(|&&other| self.goal[other] == self.goal[cell]).count();
                Obstacle::Confined(Shortage {
                    cell,
                    has,
                    wants,
                    cells: cells.to_vec(),
                    tokens: tokens.to_vec(),
                })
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

    /// Fills `cells` by an even permutation of `tokens`. Returns whether the parity mattered.
    pub fn fill_evenly(&mut self, tokens: &[usize], cells: &[usize]) -> Result<bool, Failure> {
        let wildcards: Vec<usize> =
            cells.iter().copied().filter(|&cell| self.goal[cell] == ANY).take(2).collect();
        self.fill_in_any_order(tokens, cells)?;
        let place: FxHashMap<Colour, usize> = cells.iter().map(|&cell| self.goal[cell]).zip(0..).collect();
        if place.len() < cells.len() {
            return Ok(false);
        }
        let order = || tokens.iter().map(|&token| place[&self.task.start[token]]);
        let is_odd = is_odd_permutation(order().collect());
        match wildcards[..] {
            _ if !is_odd => {}
            [a, b] => self.goal.swap(a, b),
            _ => {
                let ends = tokens.iter().zip(cells).zip(order());
                let tokens = ends
                    .map(|((&start, &cell), place)| OddToken { start, cell, home: cells[place] })
                    .collect();
                return Err(Obstacle::Parity(tokens).into());
            }
        }
        Ok(wildcards.len() < 2)
    }

    /// Fills `cells` by rotating `tokens`. Both are given in their order around a cycle.
    pub fn fill_by_rotation(
        &mut self,
        tokens: &[usize],
        cells: &[usize],
        effort: &mut usize,
    ) -> Result<(), Failure> {
        let count = cells.len();
        if cells.iter().all(|&cell| self.goal[cell] != ANY) {
            let has = |at: usize| self.task.start[tokens[at % count]];
            let wants = |at: usize| self.goal[cells[at % count]];
            // Each mismatch rules out, as the least rotation, every start within the greater run.
            let mut ours = 0;
            let mut theirs = 0;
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
                    for (at, &cell) in cells.iter().enumerate() {
                        self.goal[cell] = self.task.start[token(at)];
                    }
                    return Ok(());
                };
                *effort = effort.checked_sub(tried / COMPARISONS_PER_EFFORT).ok_or(Failure::Unknown)?;
            }
        }
        if count > 0 {
            self.fill_in_any_order(tokens, cells)?;
            return Err(Obstacle::CyclicOrder { tokens: tokens.to_vec(), cells: cells.to_vec() }.into());
        }
        Ok(())
    }

    /// Fills `cells` with `tokens` in the first of `orders` that fits. Returns whether any does.
    pub fn fill_by_one_of(&mut self, tokens: [usize; 6], cells: [usize; 6], orders: &[[usize; 6]]) -> bool {
        let fitting = orders.iter().find(|order| (0..6).all(|at| self.accepts(cells[at], tokens[order[at]])));
        let Some(order) = fitting else { return false };
        for (cell, &at) in cells.into_iter().zip(order) {
            self.goal[cell] = self.task.start[tokens[at]];
        }
        true
    }

    fn accepts(&self, cell: usize, token: usize) -> bool {
        self.goal[cell] == ANY || self.goal[cell] == self.task.start[token]
    }
}
