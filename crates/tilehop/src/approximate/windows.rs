//! Solving stretches of a solution again. The positions at the ends of a stretch are a small puzzle
//! on the cells that it touches and some around them.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use super::beam::{Aim, Beam};
use super::cell_bfs::CellBfs;
use super::homes::Homes;
use super::pace::Pace;
use super::patch::{MOST_CELLS, Patch};
use super::play::Play;
use super::score::{Terrain, Weights};
use crate::model::{Colour, Component, Move, Task};
use crate::runtime::{Budget, Limit, lock};

/// A window touches no more cells than this, which leaves room for those around them.
const MOST_TOUCHED: usize = 150;
/// See [`Aim::patience`].
const PATIENCE: usize = 100;

pub(super) struct Window {
    pub range: Range<usize>,
    pub part: Component,
}

/// Cuts a solution into windows, in order.
#[derive(Clone)]
pub(super) struct Cutter<'a> {
    task: Task<'a>,
    moves: &'a [Move],
    /// The position after the moves that have been passed.
    position: Vec<Colour>,
    passed: usize,
    cell_bfs: CellBfs,
}

impl<'a> Cutter<'a> {
    pub fn new(task: Task<'a>, moves: &'a [Move]) -> Self {
        Self { task, moves, position: task.start.to_vec(), passed: 0, cell_bfs: CellBfs::new(task.cells()) }
    }

    pub fn skip_to(&mut self, end: usize) {
        self.moves[self.passed..end].iter().for_each(|step| self.position.swap(step.from(), step.to()));
        self.passed = end;
    }

    /// The next window, of at most `length` moves.
    pub fn cut(&mut self, length: usize) -> Option<Window> {
        let (first, mut touched, mut extent) = (self.passed, Vec::new(), Extent::new(self.task));
        let fits = |step: &&Move| {
            let mut wider = extent;
            let new = [step.from(), step.to()].map(|cell| Some(cell).filter(|cell| !touched.contains(cell)));
            new.iter().flatten().for_each(|&cell| wider.add(cell));
            let fits = touched.len() < MOST_TOUCHED && wider.area() <= MOST_CELLS;
            if fits {
                extent = wider;
                touched.extend(new.into_iter().flatten());
            }
            fits
        };
        let end = first + self.moves[first..].iter().take(length).take_while(fits).count();
        if end == first {
            return None;
        }
        let mut cells = extent.cells().unwrap_or_else(|| {
            let most = (3 * touched.len()).min(MOST_CELLS);
            self.cell_bfs.gather(self.task.graph, touched, most, |_| true);
            self.cell_bfs.reached.clone()
        });
        cells.sort_unstable();
        let start: Vec<Colour> = cells.iter().map(|&cell| self.position[cell]).collect();
        self.skip_to(end);
        let goal = if end == self.moves.len() { self.task.goal } else { &self.position };
        let goal: Vec<Colour> = cells.iter().map(|&cell| goal[cell]).collect();
        Some(Window { range: first..end, part: Component::new(self.task.graph, cells, &start, &goal) })
    }
}

/// On a grid, the rectangle of some cells and those around them. On another board, nothing.
#[derive(Clone, Copy)]
struct Extent {
    size: Option<(usize, usize)>,
    least: (usize, usize),
    ends: (usize, usize),
}

impl Extent {
    fn new(task: Task) -> Self {
        Self { size: task.graph.as_grid(), least: (usize::MAX, usize::MAX), ends: (0, 0) }
    }

    fn add(&mut self, cell: usize) {
        if let Some((rows, columns)) = self.size {
            let (row, column) = (cell / columns, cell % columns);
            self.least =
                (self.least.0.min(row.saturating_sub(1)), self.least.1.min(column.saturating_sub(1)));
            self.ends = (self.ends.0.max(rows.min(row + 2)), self.ends.1.max(columns.min(column + 2)));
        }
    }

    fn area(&self) -> usize {
        self.ends.0.saturating_sub(self.least.0) * self.ends.1.saturating_sub(self.least.1)
    }

    fn cells(&self) -> Option<Vec<usize>> {
        let (_, columns) = self.size?;
        Some(
            (self.least.0..self.ends.0)
                .flat_map(|row| (self.least.1..self.ends.1).map(move |column| row * columns + column))
                .collect(),
        )
    }
}

/// Shorter moves for stretches of a solution, in any order.
pub(super) type Shortcuts = Vec<(Range<usize>, Vec<Move>)>;

/// One pass over a solution.
pub(super) struct Pass {
    /// The moves in the first window, and in each other.
    pub lengths: (usize, usize),
    /// In nanoseconds for each move.
    pub effort: f64,
    pub spared: Duration,
}

impl Pass {
    /// What it found before any limit stopped it, and the nodes that it took.
    pub fn run(&self, task: Task, moves: &[Move], weights: &Weights, budget: Budget) -> (Shortcuts, u64) {
        let (mut cutter, found) = (Cutter::new(task, moves), Mutex::new((Vec::new(), 0)));
        let mut lengths = [self.lengths.0].into_iter().chain(std::iter::repeat(self.lengths.1));
        let windows = std::iter::from_fn(|| cutter.cut(lengths.next()?));
        let _ = budget.threads.for_each(windows, |Window { range, part }| {
            let length = range.len() as f64;
            let mut pace = Pace::new(budget.deadline, self.effort * length, length, self.spared);
            if pace.is_late() {
                return Err(Limit::Time);
            }
            let shorter = solve_again(&part, &moves[range.clone()], weights, &mut pace, budget);
            let (shortcuts, nodes) = &mut *lock(&found);
            *nodes += pace.nodes;
            shortcuts.extend(shorter?.map(|shorter| (range, shorter)));
            Ok(())
        });
        std::mem::take(&mut lock(&found))
    }
}

fn solve_again(
    part: &Component,
    moves: &[Move],
    weights: &Weights,
    pace: &mut Pace,
    budget: Budget,
) -> Result<Option<Vec<Move>>, Limit> {
    let task = part.task();
    let Some(terrain) = Terrain::new(task, weights, 1.0, budget)? else { return Ok(None) };
    let own = |cell: usize| part.cells.partition_point(|&other| other < cell);
    let mut homes = Homes::after(task, moves.iter().map(|step| Move::new(own(step.from()), own(step.to()))));
    let (play, cells): (_, Vec<usize>) = (Play::new(task, budget), (0..task.cells()).collect());
    homes.settle(&play, &cells, &terrain);
    let most_moves = moves.len().saturating_sub(1 + usize::from(task.parity().is_some()));
    let (patch, aim) =
        (&Patch::new(&play, &homes, cells), Aim { before: 0, most_moves, patience: PATIENCE, price: None });
    let way = Beam { patch, terrain: &terrain, aim, pace, budget, witness: None }.search()?;
    Ok(way.is_solution.then(|| way.moves.iter().map(|&step| part.lift_move(patch.lift(step))).collect()))
}

/// Puts the shortcuts in place of their stretches.
pub(super) fn splice(moves: &mut Vec<Move>, mut shortcuts: Shortcuts) {
    shortcuts.sort_unstable_by_key(|(range, _)| range.start);
    let (mut read, mut written) = (0, 0);
    for (range, shorter) in shortcuts.into_iter().chain([(moves.len()..moves.len(), Vec::new())]) {
        moves.copy_within(read..range.start, written);
        written += range.start - read;
        moves[written..][..shorter.len()].copy_from_slice(&shorter);
        (read, written) = (range.end, written + shorter.len());
    }
    moves.truncate(written);
}
