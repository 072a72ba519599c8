//! Cuts a solution into windows. A window's puzzle has the cells that its moves touch, and some around them.

use std::ops::Range;

use crate::approximate::beam::MAX_SUBTASK_CELLS;
use crate::model::{CellBfs, Colour, Component, Move, Task};

/// A window touches no more cells than this, which leaves room in a subtask for those around them.
const MAX_TOUCHED: usize = 150;
/// On a board that is no grid, a window has up to this many cells for each that it touches, as room for detours.
const CELLS_PER_TOUCHED: usize = 3;

#[derive(Clone)]
pub struct WindowSplitter<'a> {
    task: Task<'a>,
    moves: &'a [Move],
    /// The position after the moves that have been passed.
    position: Vec<Colour>,
    passed: usize,
    cell_bfs: CellBfs<'a>,
}

impl<'a> WindowSplitter<'a> {
    pub fn new(task: Task<'a>, moves: &'a [Move]) -> Self {
        Self { task, moves, position: task.start.to_vec(), passed: 0, cell_bfs: CellBfs::new(task.graph) }
    }

    pub fn skip_to(&mut self, end: usize) {
        for step in self.moves[self.passed..end].iter() {
            self.position.swap(step.from(), step.to());
        }
        self.passed = end;
    }

    /// Returns the range and the puzzle of the next window, which has at most `length` moves.
    pub fn cut(&mut self, length: usize) -> Option<(Range<usize>, Component)> {
        let first = self.passed;
        let mut touched = Vec::new();
        let mut bounds = BoundingBox::new(self.task);
        let fits = |step: &&Move| {
            let mut wider = bounds;
            let new = [step.from(), step.to()].map(|cell| Some(cell).filter(|cell| !touched.contains(cell)));
            for &cell in new.iter().flatten() {
                wider.add(cell);
            }
            let fits = touched.len() < MAX_TOUCHED && wider.area() <= MAX_SUBTASK_CELLS;
            if fits {
                bounds = wider;
                touched.extend(new.into_iter().flatten());
            }
            fits
        };
        let end = first + self.moves[first..].iter().take(length).take_while(fits).count();
        if end == first {
            return None;
        }
        let mut cells = bounds.cells().unwrap_or_else(|| {
            let count = (CELLS_PER_TOUCHED * touched.len()).min(MAX_SUBTASK_CELLS);
            self.cell_bfs.gather(count, &touched, |_| true);
            self.cell_bfs.reached.clone()
        });
        cells.sort_unstable();
        let start: Vec<Colour> = cells.iter().map(|&cell| self.position[cell]).collect();
        self.skip_to(end);
        let goal = if end == self.moves.len() { self.task.goal } else { &self.position };
        let goal: Vec<Colour> = cells.iter().map(|&cell| goal[cell]).collect();
        Some((first..end, Component::new(self.task.graph, self.task.cost, cells, &start, &goal)))
    }
}

/// On a grid, the least rectangle that holds some cells and all those around them. On another board it is empty.
#[derive(Clone, Copy)]
struct BoundingBox {
    size: Option<(usize, usize)>,
    rows: BoxSide,
    columns: BoxSide,
}

/// The first row or column, and the one after the last.
#[derive(Clone, Copy)]
struct BoxSide {
    first: usize,
    end: usize,
}

impl BoxSide {
    const EMPTY: Self = Self { first: usize::MAX, end: 0 };

    /// Takes in the line `at` and those beside it, of which the grid has `count` in all.
    fn add(&mut self, at: usize, count: usize) {
        self.first = self.first.min(at.saturating_sub(1));
        self.end = self.end.max(count.min(at + 2));
    }

    fn lines(self) -> Range<usize> {
        self.first..self.end
    }
}

impl BoundingBox {
    fn new(task: Task) -> Self {
        Self { size: task.graph.as_grid(), rows: BoxSide::EMPTY, columns: BoxSide::EMPTY }
    }

    fn add(&mut self, cell: usize) {
        if let Some((rows, columns)) = self.size {
            self.rows.add(cell / columns, rows);
            self.columns.add(cell % columns, columns);
        }
    }

    fn area(&self) -> usize {
        self.rows.lines().len() * self.columns.lines().len()
    }

    fn cells(&self) -> Option<Vec<usize>> {
        let (_, columns) = self.size?;
        let cells_of = |row: usize| self.columns.lines().map(move |column| row * columns + column);
        Some(self.rows.lines().flat_map(cells_of).collect())
    }
}
