//! Boards on which the usual wrong A* programs give too long an answer.
//!
//! Such a program is wrong on only one or two random boards in a hundred, and which boards those are depends
//! on how it breaks ties. So each bug is simulated on many boards with several tie-breaking rules, and the
//! boards on which the most rules give a wrong answer are kept.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use tilehop::{Content, Position, Puzzle, Shape};

/// The distance of the boards: far enough for a mistake, and near enough to follow by hand.
pub const DISTANCE: u64 = 18;
/// The boards that are tried. About a hundred of them give a wrong answer under one rule.
pub const CANDIDATES: usize = 8000;
/// A few boards for each bug leave most of a short test to the other kinds of case.
const KEPT_FOR_EACH_BUG: usize = 4;
/// The tie-breaking rules that are simulated: deepest first, shallowest first, and six pseudorandom orders.
const TIE_RULES: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum AStarBug {
    /// The sum of distances includes the blank's.
    CountsTheBlank,
    /// A position is closed when it is first seen, and the heuristic counts misplaced tiles.
    ClosesEarly,
}

/// Four bits for each cell: the goal cell of what stands on it.
type PackedGrid = u64;

struct Grid {
    cells: usize,
    columns: usize,
    /// The blank's goal cell.
    blank: usize,
}

/// The best counterexamples among `starts`, which are [`DISTANCE`] moves from the goal of a [suitable](suits)
/// puzzle.
pub fn choose(puzzle: &Puzzle, starts: Vec<Position>) -> Vec<Position> {
    let goal = puzzle.goal().cells();
    let columns = puzzle.board().shape().rectangle().map_or(1, |(_, columns)| columns);
    let grid = Grid {
        cells: goal.len(),
        columns,
        blank: goal.iter().take_while(|content| content.label().is_some()).count(),
    };
    let pack = |start: &Position| {
        let homes =
            start.cells().iter().map(|content| goal.iter().take_while(|&other| other != content).count());
        homes.rfold(0, |packed, home| packed << 4 | home as PackedGrid)
    };
    let mut counterexamples = Vec::new();
    let mut taken = HashSet::new();
    for (bug, tried) in [(AStarBug::CountsTheBlank, starts.len()), (AStarBug::ClosesEarly, starts.len() / 32)]
    {
        let is_wrong = |start: &Position, rule: u64| grid.length(pack(start), bug, rule) > DISTANCE;
        let mut wrong: Vec<&Position> = starts[..tried].iter().filter(|start| is_wrong(start, 0)).collect();
        wrong.sort_by_cached_key(|start| {
            Reverse((1..TIE_RULES).filter(|&rule| is_wrong(start, rule)).count())
        });
        counterexamples.extend(
            wrong.into_iter().filter(|start| taken.insert(pack(start))).take(KEPT_FOR_EACH_BUG).cloned(),
        );
    }
    counterexamples
}

/// Whether `puzzle` is on a grid of up to 16 cells, and has no wall and no two tokens alike.
pub fn suits(puzzle: &Puzzle) -> bool {
    let goal = puzzle.goal().cells();
    matches!(puzzle.board().shape(), Shape::Grid { .. })
        && goal.len() <= 16
        && !goal.contains(&Content::Wall)
        && goal.iter().collect::<HashSet<_>>().len() == goal.len()
}

impl Grid {
    /// The length that A* with this `bug` finds. `rule` chooses among the [`TIE_RULES`].
    fn length(&self, start: PackedGrid, bug: AStarBug, rule: u64) -> u64 {
        let home = |position: PackedGrid, cell: usize| (position >> (4 * cell) & 15) as usize;
        let estimate = |position: PackedGrid| -> usize {
            let distances = (0..self.cells).map(|cell| self.manhattan_distance(cell, home(position, cell)));
            distances
                .map(|distance| if bug == AStarBug::CountsTheBlank { distance } else { distance.min(1) })
                .sum()
        };
        let entry = |position: PackedGrid, moves: u64| {
            let tie = match rule {
                0 => !moves,
                1 => moves,
                _ => (position ^ rule).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(8 * rule as u32),
            };
            Reverse((moves + estimate(position) as u64, tie, moves, position))
        };
        let mut queue = BinaryHeap::from([entry(start, 0)]);
        let mut closed = HashSet::new();
        while let Some(Reverse((rank, _, moves, position))) = queue.pop() {
            if rank == moves {
                return moves;
            } else if !closed.insert(position) && bug == AStarBug::CountsTheBlank {
                continue;
            }
            let blank = (0..self.cells).take_while(|&cell| home(position, cell) != self.blank).count();
            for cell in (0..self.cells).filter(|&cell| self.manhattan_distance(cell, blank) == 1) {
                let change = (home(position, cell) ^ self.blank) as PackedGrid;
                let next = position ^ change << (4 * cell) ^ change << (4 * blank);
                if bug == AStarBug::CountsTheBlank || closed.insert(next) {
                    queue.push(entry(next, moves + 1));
                }
            }
        }
        0
    }

    fn manhattan_distance(&self, a: usize, b: usize) -> usize {
        (a / self.columns).abs_diff(b / self.columns) + (a % self.columns).abs_diff(b % self.columns)
    }
}
