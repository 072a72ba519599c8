//! The textbook estimates of the moves that a position still needs. None is ever too high: each counts only moves
//! that any solution must make, and none counts the blank, which travels for free.

use tilehop_base::message;

use crate::error::Error;
use crate::model::{ANY, BLANK, Colour, Move, Puzzle, Shape, Task};
use crate::runtime::{Budget, Reservation};

/// An estimate of the moves that are left, for [`Method::AStar`](crate::Method::AStar) and
/// [`Method::IdaStar`](crate::Method::IdaStar). None is ever too high, and each is at least the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tokens that are not on a cell where the goal allows them.
    Misplaced,
    /// The sum of each token's distance from the nearest such cell, which on a grid is its rows and columns.
    #[default]
    Manhattan,
    /// That sum, and 2 for each token that must leave its goal row or column so that others can pass. It is only
    /// for a grid without walls.
    LinearConflict,
}

impl Heuristic {
    /// Refuses a puzzle on which the heuristic could be too high.
    pub(crate) fn check(self, puzzle: &Puzzle) -> Result<(), Error> {
        let is_grid = matches!(puzzle.board().shape(), Shape::Grid { .. })
            && puzzle.task().cells() == puzzle.board().cells();
        if self == Self::LinearConflict && !is_grid {
            return Err(Error::Refused(message!(
                "unsupported",
                "linear-conflict needs a grid without walls; manhattan suits any board",
                "linear-conflict 需要没有墙的方格棋盘；manhattan 适用于任何棋盘"
            )));
        }
        Ok(())
    }
}

/// The terms of a board of up to this many cells fit the processor's first cache.
const MAX_TABULATED_CELLS: usize = 64;

/// Where the tokens of one colour may end.
enum Homes {
    /// On one cell of a grid, with this row and column.
    At(u16, u16),
    /// Each cell's distance from the nearest place.
    Distances(Vec<u16>),
}

/// A heuristic for one board and goal.
pub(crate) struct Estimator {
    heuristic: Heuristic,
    /// For each colour.
    homes: Vec<Homes>,
    /// On a small board, what each colour adds to the estimate on each cell, worked out beforehand.
    terms: Vec<[u8; MAX_TABULATED_CELLS]>,
    /// On a grid: its rows and columns, and those of each cell.
    size: (usize, usize),
    coordinates: Vec<(u16, u16)>,
    /// Scratch space for [`Self::conflicts`].
    tails: Vec<u16>,
    _reserved: Reservation,
}

/// A row or a column of a grid.
#[derive(Clone, Copy)]
enum GridLine {
    Row(u16),
    Column(u16),
}

impl Estimator {
    pub fn new(heuristic: Heuristic, task: Task, budget: Budget) -> Result<Self, Error> {
        let (spare, coordinates, mut reserved) =
            (task.spare_counts(), task.graph.coordinates(), budget.memory.reservation());
        let (mut cells_of, mut open) = (vec![Vec::new(); spare.len()], Vec::new());
        for (cell, &colour) in task.goal.iter().enumerate() {
            if colour == ANY { open.push(cell) } else { cells_of[colour as usize].push(cell) }
        }
        let homes = cells_of.into_iter().zip(spare).map(|(mut cells, spare)| {
            cells.extend(open.iter().filter(|_| spare > 0));
            if let ([cell], false) = (&cells[..], coordinates.is_empty()) {
                return Ok(Homes::At(coordinates[*cell].0, coordinates[*cell].1));
            }
            budget.deadline.check().and_then(|()| reserved.grow(size_of::<u16>() * task.cells()))?;
            let narrow = |distance: u32| distance.try_into().unwrap_or(u16::MAX);
            Ok(Homes::Distances(task.graph.distances(cells).into_iter().map(narrow).collect()))
        });
        let (homes, size) = (homes.collect::<Result<_, Error>>()?, task.graph.as_grid().unwrap_or_default());
        let mut estimator = Self {
            heuristic,
            homes,
            terms: Vec::new(),
            size,
            coordinates,
            tails: Vec::new(),
            _reserved: reserved,
        };
        let term = |colour, cell| {
            if cell < task.cells() { estimator.term(colour, cell).min(u8::MAX.into()) as u8 } else { 0 }
        };
        let colours = (0..estimator.homes.len() as Colour).filter(|_| task.cells() <= MAX_TABULATED_CELLS);
        estimator.terms = colours.map(|colour| std::array::from_fn(|cell| term(colour, cell))).collect();
        Ok(estimator)
    }

    pub fn estimate(&mut self, position: &[Colour]) -> u64 {
        let tokens = position.iter().enumerate().filter(|&(_, &colour)| colour != BLANK);
        let sum: u64 = tokens.map(|(cell, &colour)| self.term(colour, cell)).sum();
        if self.heuristic != Heuristic::LinearConflict {
            return sum;
        }
        let rows = (0..self.size.0).map(|row| GridLine::Row(row as u16));
        let lines = rows.chain((0..self.size.1).map(|column| GridLine::Column(column as u16)));
        sum + lines.map(|line| self.conflicts(line, |cell| position[cell])).sum::<u64>()
    }

    /// The estimate after `step`, given that of the `position` before it. Only the token that moves is looked at.
    #[inline(always)]
    pub fn after(&mut self, position: &[Colour], estimate: u64, step: Move) -> u64 {
        let colour = position[step.from()];
        let estimate = estimate + self.term(colour, step.to()) - self.term(colour, step.from());
        if self.heuristic == Heuristic::LinearConflict {
            self.with_new_conflicts(position, estimate, step)
        } else {
            estimate
        }
    }

    /// The same as [`Self::after`] with nothing to decide at each step, if a table of the terms is all that it needs.
    pub fn tabulated(&self) -> Option<impl Fn(&[Colour], u64, Move) -> u64> {
        let terms = Some(&self.terms[..])
            .filter(|terms| !terms.is_empty() && self.heuristic != Heuristic::LinearConflict)?;
        Some(move |position: &[Colour], estimate: u64, step: Move| {
            let term =
                |cell: usize| u64::from(terms[position[step.from()] as usize][cell % MAX_TABULATED_CELLS]);
            estimate + term(step.to()) - term(step.from())
        })
    }

    /// `estimate`, with the conflicts after `step` in place of those before it.
    #[inline(never)]
    fn with_new_conflicts(&mut self, position: &[Colour], estimate: u64, step: Move) -> u64 {
        let (from, to, colour) = (step.from(), step.to(), position[step.from()]);
        let Homes::At(row, column) = self.homes[colour as usize] else { return estimate };
        // Conflicts change only where the token enters or leaves its goal row or column.
        let (old, new) = (self.coordinates[from], self.coordinates[to]);
        let line = if (old.0 == row) != (new.0 == row) {
            GridLine::Row(row)
        } else if (old.1 == column) != (new.1 == column) {
            GridLine::Column(column)
        } else {
            return estimate;
        };
        let moved = |cell: usize| {
            if cell == from {
                BLANK
            } else if cell == to {
                colour
            } else {
                position[cell]
            }
        };
        estimate + self.conflicts(line, moved) - self.conflicts(line, |cell| position[cell])
    }

    /// What a token of `colour` on `cell` adds to the estimate.
    #[inline(always)]
    fn term(&self, colour: Colour, cell: usize) -> u64 {
        if let Some(terms) = self.terms.get(colour as usize) {
            return terms[cell % MAX_TABULATED_CELLS].into();
        }
        let distance = match &self.homes[colour as usize] {
            Homes::At(row, column) => {
                let here = self.coordinates[cell];
                u64::from(here.0.abs_diff(*row)) + u64::from(here.1.abs_diff(*column))
            }
            Homes::Distances(distances) => distances[cell].into(),
        };
        if self.heuristic == Heuristic::Misplaced { distance.min(1) } else { distance }
    }

    /// The extra moves of the tokens that stand in `line` and have their goals in it. Those that stay in it keep
    /// their order, so all but a longest increasing subsequence must step out and back. Counting 2 for every pair
    /// in the wrong order would be too much: in the row `3 1 2`, moving the 3 aside settles both its conflicts.
    fn conflicts(&mut self, line: GridLine, colour_on: impl Fn(usize) -> Colour) -> u64 {
        let (rows, columns) = self.size;
        let (first, stride, length) = match line {
            GridLine::Row(row) => (usize::from(row) * columns, 1, columns),
            GridLine::Column(column) => (column.into(), columns, rows),
        };
        let tokens = (first..).step_by(stride).take(length).map(colour_on).filter(|&colour| colour != BLANK);
        let places = tokens.filter_map(|colour| match (line, &self.homes[colour as usize]) {
            (GridLine::Row(own), &Homes::At(row, column)) if row == own => Some(column),
            (GridLine::Column(own), &Homes::At(row, column)) if column == own => Some(row),
            _ => None,
        });
        // `tails[k]` is the least place on which an increasing subsequence of k + 1 tokens can end.
        self.tails.clear();
        let mut leaving = 0;
        for place in places {
            match self.tails.partition_point(|&tail| tail < place) {
                at if at == self.tails.len() => self.tails.push(place),
                at => (self.tails[at], leaving) = (place, leaving + 1),
            }
        }
        2 * leaving
    }
}
