//! Counting and listing every shortest solution.
//!
//! The searches prune equally short solutions, so they are not asked for them. Instead a walk goes
//! from the start through every move, and asks them only whether the goal is still within reach.
//! What lies below a position is remembered, so counting takes one step for each position on a
//! shortest solution, however many solutions there are.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::model::{BLANK, Colour, Move, Task};
use crate::runtime::{Budget, Limit};
use crate::search::homing::{Homing, Sums, estimate};

/// A position that the cheap estimate allows, with no slack, is entered without asking a search,
/// until this many such guesses have failed beyond the number of useful positions.
const FAILED_GUESSES: usize = 200;

/// Whether the goal can be reached from a position in this many moves. It cannot in fewer.
pub(super) type Oracle<'a> = dyn FnMut(&[Colour], u64) -> Result<bool, Limit> + 'a;
pub(super) type Visitor<'a, T> = dyn FnMut(&T) -> ControlFlow<()> + 'a;

/// The cells that differ from the start, and the moves made.
type Key = (Vec<(usize, Colour)>, usize);

struct Walk<'a> {
    task: Task<'a>,
    position: Vec<Colour>,
    changed: BTreeMap<usize, Colour>,
    /// The cells of the blanks, or of the tokens if those are fewer.
    movers: BTreeSet<usize>,
    homing: Homing<'a>,
    sums: Vec<Sums>,
    estimate: i64,
    path: Vec<Move>,
}

/// The number of solutions of `length` moves, where none is shorter. With a `visitor`, which hears
/// each of them, it is `Limit::Cancelled` if that has had enough.
pub(super) fn explore(
    task: Task,
    length: u64,
    budget: Budget,
    oracle: &mut Oracle,
    mut visitor: Option<&mut Visitor<[Move]>>,
) -> Result<BigUint, Limit> {
    let mut walk = Walk::new(task, budget)?;
    let (mut known, mut paid) = (FxHashMap::<Key, BigUint>::default(), budget.ledger.empty());
    let (mut useful, mut failed) = (0, 0);
    // For the start and each position on the path: the moves still to try, and the solutions so far.
    let mut levels = vec![(walk.moves(length), BigUint::ZERO)];
    loop {
        budget.watch.check()?;
        let (mut untried, mut count) = levels.pop().unwrap_or_default();
        if let Some(step) = untried.pop() {
            walk.make(step)?;
            let left = length - walk.path.len() as u64;
            let is_open = match (walk.estimate <= left as i64).then(|| known.get(&walk.key())) {
                None => false,
                Some(Some(below)) if visitor.is_some() => *below != BigUint::ZERO,
                Some(Some(below)) => {
                    count += below;
                    false
                }
                Some(None)
                    if left == 0 || walk.estimate == left as i64 && failed < FAILED_GUESSES + useful =>
                {
                    true
                }
                Some(None) => oracle(&walk.position, left)?,
            };
            levels.push((untried, count));
            if is_open {
                levels.push((walk.moves(left), BigUint::ZERO));
            } else {
                walk.undo()?;
            }
            continue;
        }
        if walk.path.len() as u64 == length && task.is_goal(&walk.position) {
            count += 1u8;
            if visitor.as_mut().is_some_and(|visit| visit(&walk.path).is_break()) {
                return Err(Limit::Cancelled);
            }
        }
        let Some((_, above)) = levels.last_mut() else { return Ok(count) };
        *above += &count;
        *(if count == BigUint::ZERO { &mut failed } else { &mut useful }) += 1;
        let bytes = 200 + walk.changed.len() * size_of::<(usize, Colour)>() + count.bits() as usize / 8;
        if known.insert(walk.key(), count).is_none() && paid.grow(bytes).is_err() {
            // A listing can go on without its memory. A count would take for ever.
            visitor.as_ref().ok_or(Limit::Memory)?;
            known.clear();
            paid.release();
        }
        walk.undo()?;
    }
}

impl<'a> Walk<'a> {
    fn new(task: Task<'a>, budget: Budget<'a>) -> Result<Self, Limit> {
        let homing = Homing::new(task, budget).map_err(|(limit, _)| limit)?;
        Ok(Self {
            task,
            position: task.start.to_vec(),
            changed: BTreeMap::new(),
            movers: task.movers().0.into_iter().collect(),
            sums: homing.start.clone(),
            estimate: homing.start_estimate() as i64,
            homing,
            path: Vec::new(),
        })
    }

    fn key(&self) -> Key {
        (self.changed.iter().map(|(&cell, &colour)| (cell, colour)).collect(), self.path.len())
    }

    /// The moves worth trying with `left` to go, the first last.
    fn moves(&self, left: u64) -> Vec<Move> {
        let back = self.path.last().map(|last| Move::new(last.to(), last.from()));
        let pairs = self
            .movers
            .iter()
            .flat_map(|&cell| self.task.graph.neighbours(cell).map(move |other| (cell, other)));
        let moves = pairs.filter_map(|(a, b)| match (self.position[a] == BLANK, self.position[b] == BLANK) {
            (true, false) => Some(Move::new(b, a)),
            (false, true) => Some(Move::new(a, b)),
            _ => None,
        });
        let mut moves: Vec<Move> = moves.filter(|&step| left > 0 && Some(step) != back).collect();
        moves.reverse();
        moves
    }

    fn make(&mut self, step: Move) -> Result<(), Limit> {
        self.path.push(step);
        self.slide(step.from(), step.to())
    }

    fn undo(&mut self) -> Result<(), Limit> {
        self.path.pop().map_or(Ok(()), |step| self.slide(step.to(), step.from()))
    }

    fn slide(&mut self, from: usize, to: usize) -> Result<(), Limit> {
        let colour = self.position[from] as usize;
        let sums = self.homing.after(self.sums[colour], colour, from, to)?;
        self.estimate += estimate(sums) - estimate(std::mem::replace(&mut self.sums[colour], sums));
        self.position.swap(from, to);
        for cell in [from, to] {
            if !self.movers.remove(&cell) {
                self.movers.insert(cell);
            }
            if self.position[cell] == self.task.start[cell] {
                self.changed.remove(&cell);
            } else {
                self.changed.insert(cell, self.position[cell]);
            }
        }
        Ok(())
    }
}

/// The ways to interleave `more` moves with `so_far` others.
pub(super) fn interleavings(so_far: u64, more: u64) -> BigUint {
    (1..=more.min(so_far)).fold(BigUint::from(1u8), |ways, taken| ways * (so_far + more + 1 - taken) / taken)
}
