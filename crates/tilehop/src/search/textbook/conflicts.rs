//! Linear conflict: the moves that tokens in their goal row or column need to pass each other, beyond their Manhattan distance.

use std::sync::Arc;

use super::homes::{GoalHomes, Homes};
use crate::model::{BLANK, Colour, Move};
use crate::runtime::Limit;
use crate::search::heuristics::{CellWrite, IncrementalHeuristic, Successor};

/// A *line* is a row or a column of a whole grid. The rows are numbered first.
#[derive(Clone)]
pub(super) struct LineConflicts {
    goal: Arc<GoalHomes>,
    /// For each colour, the row and the column of its one goal cell, as lines.
    home_lines: Vec<[usize; 2]>,
    /// Scratch space for [`Self::of_line`].
    tails: Vec<usize>,
}

/// The home lines of a colour that has no one goal cell.
const NO_LINES: [usize; 2] = [usize::MAX; 2];

impl LineConflicts {
    pub fn new(goal: Arc<GoalHomes>) -> Self {
        let lines = |homes: &Homes| match homes {
            Homes::At(home) => [home.row.into(), goal.rows + usize::from(home.column)],
            Homes::Distances(_) => NO_LINES,
        };
        let mut home_lines = Vec::from_iter(goal.homes.iter().map(lines));
        home_lines[BLANK as usize] = NO_LINES;
        Self { goal, home_lines, tails: Vec::new() }
    }

    pub fn of_each_line(&mut self, position: &[Colour]) -> impl Iterator<Item = u64> {
        (0..self.goal.rows + self.goal.columns).map(|line| self.of_line(line, position))
    }

    /// The extra cost of the tokens that stand in `line` and have their goals in it. Those that stay in it keep
    /// their order, so all but a longest increasing subsequence must step out and back. Counting 2 for every pair
    /// in the wrong order would be too much: in the row `3 1 2`, moving the 3 aside settles both its conflicts.
    fn of_line(&mut self, line: usize, position: &[Colour]) -> u64 {
        let GoalHomes { rows, columns, lightest, .. } = *self.goal;
        let axis = usize::from(line >= rows);
        let colours = match line.checked_sub(rows) {
            None => position[line * columns..][..columns].iter().step_by(1),
            Some(column) => position[column..].iter().step_by(columns),
        };
        // `tails[k]` is the least place on which an increasing subsequence of k + 1 tokens can end.
        self.tails.clear();
        let mut leaving = 0;
        for lines in
            colours.map(|&colour| self.home_lines[colour as usize]).filter(|lines| lines[axis] == line)
        {
            let place = lines[1 - axis];
            match self.tails.partition_point(|&tail| tail < place) {
                at if at == self.tails.len() => self.tails.push(place),
                at => {
                    self.tails[at] = place;
                    leaving += 1;
                }
            }
        }
        2 * leaving * lightest
    }

    #[inline(always)]
    fn lines_of(&self, cell: usize) -> [usize; 2] {
        let place = self.goal.places[cell];
        [place.row.into(), self.goal.rows + usize::from(place.column)]
    }

    /// The one line whose conflicts a `step` of a token of `colour` can change: a home line that it enters or leaves.
    #[inline(always)]
    fn crossed_line(&self, colour: Colour, step: Move) -> Option<usize> {
        let homes = self.home_lines[colour as usize];
        let old = self.lines_of(step.from());
        let new = self.lines_of(step.to());
        let axis = usize::from(old[0] == new[0]);
        (old[axis] == homes[axis] || new[axis] == homes[axis]).then_some(homes[axis])
    }
}

/// Manhattan distance, plus the conflicts of every line.
#[derive(Clone)]
pub(super) struct LinearConflict<H> {
    manhattan: H,
    conflicts: LineConflicts,
    by_line: Vec<u64>,
    total: u64,
    /// Scratch space for the lines that a jump changes.
    changed: Vec<usize>,
}

/// The change to the Manhattan distance, and the new conflicts of one line.
#[derive(Clone, Copy)]
pub(super) struct ConflictChange<Change> {
    manhattan: Change,
    line: usize,
    conflicts: u64,
}

impl<H> LinearConflict<H> {
    pub fn new(manhattan: H, mut conflicts: LineConflicts, position: &[Colour]) -> Self {
        let by_line = Vec::from_iter(conflicts.of_each_line(position));
        Self { manhattan, conflicts, total: by_line.iter().sum(), by_line, changed: Vec::new() }
    }

    /// Returns the line's former conflicts.
    #[inline(always)]
    fn set(&mut self, line: usize, conflicts: u64) -> u64 {
        let former = std::mem::replace(&mut self.by_line[line], conflicts);
        self.total = self.total + conflicts - former;
        former
    }
}

impl<H: IncrementalHeuristic> IncrementalHeuristic for LinearConflict<H> {
    type Change = ConflictChange<H::Change>;

    fn node_effort(&self) -> f64 {
        self.manhattan.node_effort()
    }

    fn estimate(&self) -> u64 {
        self.manhattan.estimate() + self.total
    }

    #[inline(always)]
    fn after(&mut self, position: &mut [Colour], step: Move) -> Result<Successor<Self::Change>, Limit> {
        let manhattan = self.manhattan.after(position, step)?;
        let mut change = ConflictChange { manhattan: manhattan.change, line: 0, conflicts: self.by_line[0] };
        if let Some(line) = self.conflicts.crossed_line(position[step.from()], step) {
            position.swap(step.from(), step.to());
            change.line = line;
            change.conflicts = self.conflicts.of_line(line, position);
            position.swap(step.from(), step.to());
        }
        let estimate = manhattan.estimate + self.total + change.conflicts - self.by_line[change.line];
        Ok(Successor { estimate, change })
    }

    #[inline(always)]
    fn apply(&mut self, change: Self::Change) -> Self::Change {
        let manhattan = self.manhattan.apply(change.manhattan);
        ConflictChange { manhattan, line: change.line, conflicts: self.set(change.line, change.conflicts) }
    }

    fn jump(&mut self, position: &[Colour], writes: &[CellWrite]) -> Result<(), Limit> {
        for write in writes {
            for (axis, line) in self.conflicts.lines_of(write.cell).into_iter().enumerate() {
                let is_home = |colour: Colour| self.conflicts.home_lines[colour as usize][axis] == line;
                if (is_home(write.old) || is_home(write.new)) && !self.changed.contains(&line) {
                    self.changed.push(line);
                }
            }
        }
        while let Some(line) = self.changed.pop() {
            let conflicts = self.conflicts.of_line(line, position);
            self.set(line, conflicts);
        }
        self.manhattan.jump(position, writes)
    }
}
