//! Counting and listing every shortest solution.
//!
//! The searches prune equally short solutions, so they are not asked for them. Instead a depth-first search tries
//! every move from the start, and asks them only whether the goal is still within reach. The count below each
//! position is remembered, so counting takes one step for each position on a shortest solution, however many
//! solutions there are.

mod cursor;
mod level;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use self::cursor::{Cursor, PositionKey};
use self::level::{CountBranch, CountLevel};
use super::tasks::TaskSolver;
use crate::error::Error;
use crate::model::{Cost, Move, Task};
use crate::runtime::{Deadline, Limit, Reservation};
use crate::search::heuristics::{self, Guided, IncrementalHeuristic};

/// A position that the heuristic allows, with no slack, is entered without asking a search,
/// until this many such guesses have failed beyond the number of useful positions.
const FAILED_GUESSES: usize = 200;
/// About what a remembered count takes in a hash map that has just doubled, apart from its cells and digits.
const KNOWN_ENTRY_BYTES: usize = 200;

/// A visitor is shown each solution, and its error ends the listing.
type Visitor<'a> = dyn FnMut(&[Move]) -> Result<(), Error> + 'a;

/// The number of solutions that cost as much as a `shortest` one. Those of separate components interleave freely, and without weights
/// their costs say in how many ways.
pub(super) fn count(
    tasks: &mut TaskSolver,
    task: Task,
    shortest: Vec<Move>,
    deadline: &Deadline,
    nodes: &mut u64,
) -> Result<BigUint, Error> {
    if tasks.takes_whole(task) || matches!(task.cost, Cost::Weights(_)) {
        return Exploration { tasks, task, shortest, deadline, nodes, visitor: None }.run();
    }
    let mut count = BigUint::from(1u8);
    let mut so_far = 0;
    let costs = 0..=task.cost_of(&shortest);
    for component in task.unsolved_components() {
        let task = component.task();
        let shortest = tasks.shortest_among(task, costs.clone(), deadline, nodes)?.unwrap_or_default();
        let length = task.cost_of(&shortest);
        let exploration = Exploration { tasks, task, shortest, deadline, nodes, visitor: None };
        count *= exploration.run()? * interleavings(so_far, length);
        so_far += length;
    }
    Ok(count)
}

/// As [`count`], on the whole board at once, showing each solution to any `visitor`.
pub(super) struct Exploration<'a, 'v> {
    pub tasks: &'a mut TaskSolver,
    pub task: Task<'a>,
    pub shortest: Vec<Move>,
    pub deadline: &'a Deadline,
    pub nodes: &'a mut u64,
    pub visitor: Option<&'a mut Visitor<'v>>,
}

/// The counts below the positions that are finished.
struct KnownCounts {
    counts: FxHashMap<PositionKey, BigUint>,
    reserved: Reservation,
    /// How many of the positions that were entered have had a solution below them, and how many have not.
    useful: usize,
    useless: usize,
}

impl Exploration<'_, '_> {
    pub fn run(self) -> Result<BigUint, Error> {
        let core = self.tasks.core.clone();
        heuristics::without_tables(self.task, core.budget(self.deadline), self).map_err(Limit::from)?
    }

    /// Tells the `level` what lies below its move `next`, which the `cursor` has made, with so much `left` to go.
    fn judge(
        &mut self,
        next: Move,
        cursor: &Cursor<impl IncrementalHeuristic>,
        left: u64,
        level: &mut CountLevel,
        known: &mut KnownCounts,
    ) -> Result<(), Error> {
        let estimate = cursor.heuristic.estimate();
        if estimate > left {
            return Ok(());
        }
        let key = cursor.key();
        match known.counts.get(&key) {
            Some(below) if *below == BigUint::ZERO => _ = level.failed.insert(next),
            Some(below) if self.visitor.is_none() => level.count += below,
            Some(_) => level.branches.push(CountBranch { next, rest: None }),
            None => {
                let mut rest = level.rest_after(self.task, next);
                let is_guessed =
                    left == 0 || estimate == left && known.useless < FAILED_GUESSES + known.useful;
                if rest.is_none() && !is_guessed {
                    let onward = Task { start: &cursor.position, ..self.task };
                    rest = self.tasks.shortest_among(onward, left..=left, self.deadline, self.nodes)?;
                    if rest.is_none() {
                        level.failed.insert(next);
                        return Ok(self.remember(key, BigUint::ZERO, known)?);
                    }
                }
                level.branches.push(CountBranch { next, rest });
            }
        }
        Ok(())
    }

    fn remember(&self, key: PositionKey, count: BigUint, known: &mut KnownCounts) -> Result<(), Limit> {
        let bytes = KNOWN_ENTRY_BYTES + key.bytes() + count.bits() as usize / 8;
        if known.counts.insert(key, count).is_none() && known.reserved.grow(bytes).is_err() {
            // A listing can go on without its memory. A count would take for ever.
            self.visitor.as_ref().ok_or(Limit::Memory)?;
            known.counts.clear();
            known.reserved.release();
        }
        Ok(())
    }
}

impl<'h> Guided<'h> for Exploration<'_, '_> {
    type Search = Result<BigUint, Error>;

    fn by<H: IncrementalHeuristic + 'h>(mut self, heuristic: H) -> Self::Search {
        let Self { task, deadline, .. } = self;
        let length = task.cost_of(&self.shortest);
        let mut cursor = Cursor::new(task, heuristic);
        let reserved = self.tasks.core.resources.memory.reservation();
        let mut known = KnownCounts { counts: FxHashMap::default(), reserved, useful: 0, useless: 0 };
        let mut level = CountLevel::new(cursor.moves(length), Some(std::mem::take(&mut self.shortest)));
        let mut above = Vec::new();
        loop {
            deadline.check()?;
            // 1. Judge the next move. A count judges them all first, so that the levels below know which fail. A listing does not wait.
            let is_listing_due = self.visitor.is_some() && !level.branches.is_empty();
            if let Some(next) = level.untried.pop_if(|_| !is_listing_due) {
                cursor.make(next)?;
                self.judge(next, &cursor, length - cursor.spent, &mut level, &mut known)?;
                cursor.undo();
                continue;
            }

            // 2. Go down a branch.
            if let Some(branch) = level.branches.pop() {
                cursor.make(branch.next)?;
                let below = level.below(task, branch, cursor.moves(length - cursor.spent));
                above.push(std::mem::replace(&mut level, below));
                continue;
            }

            // 3. This position has no more. Remember its count, and go back.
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
            let key = cursor.key();
            let last = cursor.undo();
            if count == BigUint::ZERO {
                known.useless += 1;
                level.failed.extend(last);
            } else {
                known.useful += 1;
            }
            self.remember(key, count, &mut known)?;
        }
    }
}

/// The ways to interleave `more` moves with `so_far` others.
fn interleavings(so_far: u64, more: u64) -> BigUint {
    (1..=more.min(so_far)).fold(BigUint::from(1u8), |ways, taken| ways * (so_far + more + 1 - taken) / taken)
}
