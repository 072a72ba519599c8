//! The position that a count has come to.

use std::collections::BTreeMap;

use crate::model::{Colour, Move, Movers, Task};
use crate::runtime::Limit;
use crate::search::heuristics::IncrementalHeuristic;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct PositionKey {
    /// The cells that differ from the start.
    changed: Vec<(usize, Colour)>,
    spent: u64,
}

impl PositionKey {
    /// The bytes of its cells.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.changed[..])
    }
}

/// A position, and the moves that led to it from the start.
pub(super) struct Cursor<'a, H: IncrementalHeuristic> {
    task: Task<'a>,
    pub position: Vec<Colour>,
    changed: BTreeMap<usize, Colour>,
    movers: Movers,
    pub heuristic: H,
    /// Each move, and the change to the heuristic that takes it back.
    path: Vec<(Move, H::Change)>,
    pub spent: u64,
}

impl<'a, H: IncrementalHeuristic> Cursor<'a, H> {
    pub fn new(task: Task<'a>, heuristic: H) -> Self {
        let position = task.start.to_vec();
        let movers = Movers::of(task.start);
        Self { task, position, changed: BTreeMap::new(), movers, heuristic, path: Vec::new(), spent: 0 }
    }

    pub fn key(&self) -> PositionKey {
        let changed = self.changed.iter().map(|(&cell, &colour)| (cell, colour)).collect();
        PositionKey { changed, spent: self.spent }
    }

    /// The moves worth trying with `left` to go, in reverse order.
    pub fn moves(&self, left: u64) -> Vec<Move> {
        let is_worth_trying = |&next: &Move| {
            self.task.cost.weight(self.position[next.from()]) <= left
                && !self.path.last().is_some_and(|&(last, _)| self.task.cost.merges(last, next))
        };
        let mut moves: Vec<Move> =
            self.task.legal_moves(&self.movers, &self.position).filter(is_worth_trying).collect();
        moves.reverse();
        moves
    }

    pub fn steps(&self) -> Vec<Move> {
        self.path.iter().flat_map(|&(made, _)| self.task.steps_of(made)).collect()
    }

    pub fn make(&mut self, next: Move) -> Result<(), Limit> {
        let change = self.heuristic.after(&mut self.position, next)?.change;
        self.path.push((next, self.heuristic.apply(change)));
        self.spent += self.task.cost.weight(self.position[next.from()]);
        self.slide(next);
        Ok(())
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let (last, change) = self.path.pop()?;
        self.heuristic.apply(change);
        self.spent -= self.task.cost.weight(self.position[last.to()]);
        self.slide(last.reversed());
        Some(last)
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
