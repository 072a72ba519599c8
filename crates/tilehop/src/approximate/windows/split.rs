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
        self.moves[self.passed..end].iter().for_each(|step| self.position.swap(step.from(), step.to()));
        self.passed = end;
    }

    /// Returns the range and the puzzle of the next window, which has at most `length` moves.
    pub fn cut(&mut self, length: usize) -> Option<(Range<usize>, Component)> {
        let (first, mut touched, mut bounds) = (self.passed, Vec::new(), BoundingBox::new(self.task));
        let fits = |step: &&Move| {
            let mut wider = bounds;
            let new = [step.from(), step.to()].map(|cell| Some(cell).filter(|cell| !touched.contains(cell)));
            new.iter().flatten().for_each(|&cell| wider.add(cell));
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
        Some((first..end, Component::new((self.task.graph, self.task.cost), cells, &start, &goal)))
    }
}

/// On a grid, the least rectangle that holds some cells and all those around them. On another board it is empty.
#[derive(Clone, Copy)]
struct BoundingBox {
    size: Option<(usize, usize)>,
    /// The first row or column, and the one after the last.
    rows: (usize, usize),
    columns: (usize, usize),
}

impl BoundingBox {
    fn new(task: Task) -> Self {
        Self { size: task.graph.as_grid(), rows: (usize::MAX, 0), columns: (usize::MAX, 0) }
    }

    fn add(&mut self, cell: usize) {
        let widened = |(first, end): (usize, usize), at: usize, size: usize| {
            (first.min(at.saturating_sub(1)), end.max(size.min(at + 2)))
        };
        if let Some((rows, columns)) = self.size {
            self.rows = widened(self.rows, cell / columns, rows);
            self.columns = widened(self.columns, cell % columns, columns);
        }
    }

    fn area(&self) -> usize {
        (self.rows.0..self.rows.1).len() * (self.columns.0..self.columns.1).len()
    }

    fn cells(&self) -> Option<Vec<usize>> {
        let (_, columns) = self.size?;
        let row = |row: usize| row * columns + self.columns.0..row * columns + self.columns.1;
        Some((self.rows.0..self.rows.1).flat_map(row).collect())
    }
}
