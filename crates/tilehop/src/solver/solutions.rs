//! Counting and listing every shortest solution.
//!
//! The searches prune equally short solutions, so they are not asked for them. Instead a depth-first search tries
//! every move from the start, and asks them only whether the goal is still within reach. The count below each
//! position is remembered, so counting takes one step for each position on a shortest solution, however many
//! solutions there are.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::tasks::TaskSolver;
use crate::error::Error;
use crate::model::{Colour, Cost, Move, Movers, Task};
use crate::runtime::{Deadline, Limit};
use crate::search::heuristics::{self, Guided, IncrementalHeuristic};

/// A position that the heuristic allows, with no slack, is entered without asking a search,
/// until this many such guesses have failed beyond the number of useful positions.
const FAILED_GUESSES: usize = 200;
/// About what a remembered count takes in a hash map that has just doubled, apart from its cells and digits.
const KNOWN_ENTRY_BYTES: usize = 200;

/// A visitor is shown each solution, and its error ends the listing.
type Visitor<'a> = dyn FnMut(&[Move]) -> Result<(), Error> + 'a;

#[derive(PartialEq, Eq, Hash)]
struct PositionKey {
    /// The cells that differ from the start.
    changed: Vec<(usize, Colour)>,
    spent: u64,
}

/// A position, and the moves that led to it from the start.
struct Cursor<'a, H: IncrementalHeuristic> {
    task: Task<'a>,
    position: Vec<Colour>,
    changed: BTreeMap<usize, Colour>,
    movers: Movers,
    heuristic: H,
    /// Each move, and the change to the heuristic that takes it back.
    path: Vec<(Move, H::Change)>,
    spent: u64,
}

/// The start or a position on the path: the moves that are still to be tried, and the solutions so far.
#[derive(Default)]
struct CountLevel {
    untried: Vec<Move>,
    count: BigUint,
}

/// The number of solutions that cost `length`, where none costs less. Those of separate components interleave freely,
/// and without weights their costs say in how many ways.
pub(super) fn count(
    tasks: &mut TaskSolver,
    task: Task,
    length: u64,
    deadline: &Deadline,
    nodes: &mut u64,
) -> Result<BigUint, Error> {
    if tasks.takes_whole(task) || matches!(task.cost, Cost::Weights(_)) {
        return Exploration { tasks, task, length, deadline, nodes, visitor: None }.run();
    }
    let mut count = BigUint::from(1u8);
    let mut so_far = 0;
    for component in task.unsolved_components() {
        let length = tasks.distance(component.task(), 0..=length, deadline, nodes)?.unwrap_or(0);
        let exploration =
            Exploration { tasks, task: component.task(), length, deadline, nodes, visitor: None };
        count *= exploration.run()? * interleavings(so_far, length);
        so_far += length;
    }
    Ok(count)
}

/// As [`count`], on the whole board at once, showing each solution to any `visitor`.
pub(super) struct Exploration<'a, 'v> {
    pub tasks: &'a mut TaskSolver,
    pub task: Task<'a>,
    pub length: u64,
    pub deadline: &'a Deadline,
    pub nodes: &'a mut u64,
    pub visitor: Option<&'a mut Visitor<'v>>,
}

impl Exploration<'_, '_> {
    pub fn run(self) -> Result<BigUint, Error> {
        let core = self.tasks.core.clone();
        heuristics::without_tables(self.task, core.budget(self.deadline), self).map_err(Limit::from)?
    }

    /// Whether a search finds a solution from the `cursor` that costs exactly what is left.
    fn is_within_reach(&mut self, cursor: &Cursor<impl IncrementalHeuristic>) -> Result<bool, Error> {
        let left = self.length - cursor.spent;
        let rest = Task { start: &cursor.position, ..self.task };
        Ok(self.tasks.distance(rest, left..=left, self.deadline, self.nodes)?.is_some())
    }
}

impl<'h> Guided<'h> for Exploration<'_, '_> {
    type Search = Result<BigUint, Error>;

    fn by<H: IncrementalHeuristic + 'h>(mut self, heuristic: H) -> Self::Search {
        let Self { task, length, deadline, .. } = self;
        let mut cursor = Cursor::new(task, heuristic);
        let mut known = FxHashMap::<PositionKey, BigUint>::default();
        let mut reserved = self.tasks.core.resources.memory.reservation();
        let mut useful = 0;
        let mut failed = 0;
        let mut level = CountLevel { untried: cursor.moves(length), count: BigUint::ZERO };
        let mut above = Vec::new();
        loop {
            deadline.check()?;
            // 1. Make the next move. Go on from there if a solution may lie below that is still to be counted or shown.
            if let Some(next) = level.untried.pop() {
                cursor.make(next)?;
                let left = length - cursor.spent;
                let estimate = cursor.heuristic.estimate();
                let goes_on = match (estimate <= left).then(|| known.get(&cursor.key())) {
                    None => false,
                    Some(Some(below)) if self.visitor.is_some() => *below != BigUint::ZERO,
                    Some(Some(below)) => {
                        level.count += below;
                        false
                    }
                    Some(None) if left == 0 || estimate == left && failed < FAILED_GUESSES + useful => true,
                    Some(None) => self.is_within_reach(&cursor)?,
                };
                if goes_on {
                    let below = CountLevel { untried: cursor.moves(left), count: BigUint::ZERO };
                    above.push(std::mem::replace(&mut level, below));
                } else {
                    cursor.undo();
                }
                continue;
            }
            // 2. This position has no more moves. Remember its count, and go back.
            let mut count = level.count;
            if cursor.spent == length && task.is_goal(&cursor.position) {
                count += 1u8;
                if let Some(visit) = &mut self.visitor {
                    visit(&cursor.steps())?;
                }
            }
            let Some(parent) = above.pop() else { return Ok(count) };
            level = parent;
            level.count += &count;
            if count == BigUint::ZERO {
                failed += 1;
            } else {
                useful += 1;
            }
            let cell_bytes = cursor.changed.len() * size_of::<(usize, Colour)>();
            let bytes = KNOWN_ENTRY_BYTES + cell_bytes + count.bits() as usize / 8;
            if known.insert(cursor.key(), count).is_none() && reserved.grow(bytes).is_err() {
                // A listing can go on without its memory. A count would take for ever.
                self.visitor.as_ref().ok_or(Limit::Memory)?;
                known.clear();
                reserved.release();
            }
            cursor.undo();
        }
    }
}

impl<'a, H: IncrementalHeuristic> Cursor<'a, H> {
    fn new(task: Task<'a>, heuristic: H) -> Self {
        let position = task.start.to_vec();
        let movers = Movers::of(task.start);
        Self { task, position, changed: BTreeMap::new(), movers, heuristic, path: Vec::new(), spent: 0 }
    }

    fn key(&self) -> PositionKey {
        let changed = self.changed.iter().map(|(&cell, &colour)| (cell, colour)).collect();
        PositionKey { changed, spent: self.spent }
    }

    /// The moves worth trying with `left` to go, in reverse order.
    fn moves(&self, left: u64) -> Vec<Move> {
        let is_worth_trying = |&next: &Move| {
            self.task.cost.weight(self.position[next.from()]) <= left
                && !self.path.last().is_some_and(|&(last, _)| self.task.cost.merges(last, next))
        };
        let mut moves: Vec<Move> =
            self.task.legal_moves(&self.movers, &self.position).filter(is_worth_trying).collect();
        moves.reverse();
        moves
    }

    fn steps(&self) -> Vec<Move> {
        self.path.iter().flat_map(|&(made, _)| self.task.steps_of(made)).collect()
    }

    fn make(&mut self, next: Move) -> Result<(), Limit> {
        let change = self.heuristic.after(&mut self.position, next)?.change;
        self.path.push((next, self.heuristic.apply(change)));
        self.spent += self.task.cost.weight(self.position[next.from()]);
        self.slide(next);
        Ok(())
    }

    fn undo(&mut self) {
        let Some((last, change)) = self.path.pop() else { return };
        self.heuristic.apply(change);
        self.spent -= self.task.cost.weight(self.position[last.to()]);
        self.slide(last.reversed());
    }

    fn slide(&mut self, whole: Move) {
        for step in self.task.steps_of(whole) {
            self.movers.play(&mut self.position, step);
            for cell in [step.from(), step.to()] {
                if self.position[cell] == self.task.start[cell] {
                    self.changed.remove(&cell);
                } else {
                    self.changed.insert(cell, self.position[cell]);
                }
            }
        }
    }
}

/// The ways to interleave `more` moves with `so_far` others.
fn interleavings(so_far: u64, more: u64) -> BigUint {
    (1..=more.min(so_far)).fold(BigUint::from(1u8), |ways, taken| ways * (so_far + more + 1 - taken) / taken)
}
