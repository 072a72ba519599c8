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
use crate::search::costed::{CostHeuristic, plain_heuristic};

/// A position that the heuristic allows, with no slack, is entered without asking a search,
/// until this many such guesses have failed beyond the number of useful positions.
const FAILED_GUESSES: usize = 200;
/// About what a remembered count takes in a hash map that has just doubled, apart from its cells and digits.
const KNOWN_ENTRY_BYTES: usize = 200;

/// A visitor is shown each solution, and its error ends the listing.
type Visitor<'a> = dyn FnMut(&[Move]) -> Result<(), Error> + 'a;

/// The cells that differ from the start, and the cost so far.
type PositionKey = (Vec<(usize, Colour)>, u64);

/// A position, and the moves that led to it from the start.
struct Cursor<'a> {
    task: Task<'a>,
    position: Vec<Colour>,
    changed: BTreeMap<usize, Colour>,
    movers: Movers,
    heuristic: Box<dyn CostHeuristic + 'a>,
    path: Vec<Move>,
    spent: u64,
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
        return explore(tasks, (task, length), deadline, nodes, None);
    }
    let (mut count, mut so_far) = (BigUint::from(1u8), 0);
    for component in task.unsolved_components() {
        let length = tasks.distance(component.task(), 0..=length, deadline, nodes)?.unwrap_or(0);
        count *= explore(tasks, (component.task(), length), deadline, nodes, None)?
            * interleavings(so_far, length);
        so_far += length;
    }
    Ok(count)
}

/// As [`count`], on the whole board at once, showing each solution to any `visitor`.
pub(super) fn explore(
    tasks: &mut TaskSolver,
    (task, length): (Task, u64),
    deadline: &Deadline,
    nodes: &mut u64,
    mut visitor: Option<&mut Visitor>,
) -> Result<BigUint, Error> {
    let core = tasks.core.clone();
    let (budget, position, movers) = (core.budget(deadline), task.start.to_vec(), Movers::of(task.start));
    let heuristic = plain_heuristic(task, budget)?;
    let mut cursor =
        Cursor { task, position, changed: BTreeMap::new(), movers, heuristic, path: Vec::new(), spent: 0 };
    let (mut known, mut reserved) =
        (FxHashMap::<PositionKey, BigUint>::default(), budget.memory.reservation());
    let (mut useful, mut failed) = (0, 0);
    // For the start and each position on the path: the moves still to try, and the solutions so far.
    let mut levels = vec![(cursor.moves(length), BigUint::ZERO)];
    loop {
        deadline.check()?;
        let (mut untried, mut count) = levels.pop().unwrap_or_default();
        if let Some(step) = untried.pop() {
            cursor.make(step)?;
            let (left, estimate) = (length - cursor.spent, cursor.heuristic.estimate(&cursor.position));
            let is_open = match (estimate <= left).then(|| known.get(&cursor.key())) {
                None => false,
                Some(Some(below)) if visitor.is_some() => *below != BigUint::ZERO,
                Some(Some(below)) => {
                    count += below;
                    false
                }
                Some(None) if left == 0 || estimate == left && failed < FAILED_GUESSES + useful => true,
                Some(None) => tasks
                    .distance(Task { start: &cursor.position, ..task }, left..=left, deadline, nodes)?
                    .is_some(),
            };
            levels.push((untried, count));
            if is_open {
                levels.push((cursor.moves(left), BigUint::ZERO));
            } else {
                cursor.undo()?;
            }
            continue;
        }
        if cursor.spent == length && task.is_goal(&cursor.position) {
            count += 1u8;
            visitor.as_mut().map_or(Ok(()), |visit| visit(&cursor.steps()))?;
        }
        let Some((_, above)) = levels.last_mut() else { return Ok(count) };
        *above += &count;
        *(if count == BigUint::ZERO { &mut failed } else { &mut useful }) += 1;
        let bytes = KNOWN_ENTRY_BYTES
            + cursor.changed.len() * size_of::<(usize, Colour)>()
            + count.bits() as usize / 8;
        if known.insert(cursor.key(), count).is_none() && reserved.grow(bytes).is_err() {
            // A listing can go on without its memory. A count would take for ever.
            visitor.as_ref().ok_or(Limit::Memory)?;
            known.clear();
            reserved.release();
        }
        cursor.undo()?;
    }
}

impl Cursor<'_> {
    fn key(&self) -> PositionKey {
        (self.changed.iter().map(|(&cell, &colour)| (cell, colour)).collect(), self.spent)
    }

    /// The moves worth trying with `left` to go, in reverse order.
    fn moves(&self, left: u64) -> Vec<Move> {
        let is_worth_trying = |&next: &Move| {
            self.task.cost.weight(self.position[next.from()]) <= left
                && !self.path.last().is_some_and(|&last| self.task.cost.merges(last, next))
        };
        let mut moves: Vec<Move> =
            self.task.legal_moves(&self.movers, &self.position).filter(is_worth_trying).collect();
        moves.reverse();
        moves
    }

    fn steps(&self) -> Vec<Move> {
        self.path.iter().flat_map(|&made| self.task.steps_of(made)).collect()
    }

    fn make(&mut self, next: Move) -> Result<(), Limit> {
        self.path.push(next);
        self.spent += self.task.cost.weight(self.position[next.from()]);
        self.slide(next)
    }

    fn undo(&mut self) -> Result<(), Limit> {
        let Some(last) = self.path.pop() else { return Ok(()) };
        self.spent -= self.task.cost.weight(self.position[last.to()]);
        self.slide(last.reversed())
    }

    fn slide(&mut self, whole: Move) -> Result<(), Limit> {
        self.heuristic.follow(&self.position, whole)?;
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
        Ok(())
    }
}

/// The ways to interleave `more` moves with `so_far` others.
fn interleavings(so_far: u64, more: u64) -> BigUint {
    (1..=more.min(so_far)).fold(BigUint::from(1u8), |ways, taken| ways * (so_far + more + 1 - taken) / taken)
}
