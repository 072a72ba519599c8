//! Bidirectional search: breadth-first from the start and from the goal, until the two meet.

use super::layer::Layer;
use super::{Layered, Step};
use crate::index::packing::{MAX_PACKED_WORDS, Packed, Packing};
use crate::model::{Colour, Move, Task};
use crate::runtime::{Budget, Limit, MemoryBudget};

/// A bidirectional search that can also say what going on would take.
pub(crate) trait BidirectionalSearch: Layered {
    /// About how many more positions must be stored to find a solution of `length` moves, or to
    /// rule one out, and their size in bytes.
    fn forecast(&self, length: u64) -> (f64, f64);
}

/// A search of `task`, or `None` if its positions are too large to pack.
pub(crate) fn start<'a>(task: Task<'a>, memory: &MemoryBudget) -> Option<Box<dyn BidirectionalSearch + 'a>> {
    let packing = Packing::new(task)?;
    Some(match packing.words() {
        1 => Box::new(Bidirectional::<1>::new(task, packing, memory)),
        2 => Box::new(Bidirectional::<2>::new(task, packing, memory)),
        3..=8 => Box::new(Bidirectional::<8>::new(task, packing, memory)),
        _ => Box::new(Bidirectional::<MAX_PACKED_WORDS>::new(task, packing, memory)),
    })
}

struct Bidirectional<'a, const WORDS: usize> {
    packing: Packing<'a>,
    /// The layers around the start and around the goal. The goal has none if it allows too many positions.
    sides: [Vec<Layer<Packed<WORDS>>>; 2],
    /// The goal's fixed fields, and what they hold.
    goal: (Packed<WORDS>, Packed<WORDS>),
    /// An upper bound on the moves from one position.
    max_branching: usize,
    is_started: bool,
    nodes: u64,
}

impl<'a, const WORDS: usize> Bidirectional<'a, WORDS> {
    fn new(task: Task<'a>, packing: Packing<'a>, memory: &MemoryBudget) -> Self {
        let first = |positions: Vec<Packed<WORDS>>| Layer::first(positions, memory);
        let start = vec![first(vec![packing.pack(task.start.iter().copied())])];
        let pack = |goals: Vec<Vec<Colour>>| goals.into_iter().map(|goal| packing.pack(goal)).collect();
        let goals = task.goal_positions().map(pack).map(first).into_iter().collect();
        let goal = (packing.fixed(task.goal), packing.pack(task.goal.iter().copied()));
        let max_branching = task.max_branching();
        Self { packing, sides: [start, goals], goal, max_branching, is_started: false, nodes: 0 }
    }

    /// The side whose last layer is smaller.
    fn cheaper_side(&self) -> usize {
        let size = |side: usize| self.sides[side].last().map_or(usize::MAX, |layer| layer.size);
        usize::from(size(1) < size(0))
    }

    /// A position in the last layer of both sides.
    fn meeting_point(&self) -> Option<Packed<WORDS>> {
        let forward = self.sides[0].last()?;
        let Some(backward) = self.sides[1].last() else {
            let (fixed, wanted) = self.goal;
            let is_goal = |position: &Packed<WORDS>| {
                (0..WORDS).all(|word| position[word] & fixed[word] == wanted[word])
            };
            return forward.iter().copied().find(is_goal);
        };
        forward.common(backward).copied()
    }

    /// The moves from `position`, in a side's last layer, back to its first.
    fn walk_back(&self, side: usize, mut position: Packed<WORDS>) -> Vec<Move> {
        let mut moves = Vec::new();
        for layer in self.sides[side].iter().rev().skip(1) {
            let mut back = None;
            self.packing.for_each_move(position, |step, next| {
                if layer.contains(&next) {
                    back = Some((step, next));
                }
            });
            let Some((step, next)) = back else { break };
            moves.push(step);
            position = next;
        }
        moves
    }
}

impl<const WORDS: usize> Layered for Bidirectional<'_, WORDS> {
    fn step(&mut self, budget: Budget) -> Result<Step, Limit> {
        if std::mem::replace(&mut self.is_started, true) {
            let side = self.cheaper_side();
            if self.sides[side].last().is_some_and(|last| last.is_crowded(self.max_branching)) {
                self.sides.iter_mut().flatten().for_each(Layer::split);
            }
            let layer = Layer::after(
                &self.sides[side],
                self.max_branching,
                |&parent, children| {
                    self.packing.for_each_move(parent, |_, child| children.push(child));
                    Ok(())
                },
                &mut self.nodes,
                budget,
            )?;
            if layer.size == 0 {
                let positions = self.sides[side].iter().map(|layer| layer.size as u64).sum();
                return Ok(Step::Exhausted { positions, from_start: side == 0 });
            }
            self.sides[side].push(layer);
        }
        Ok(self.meeting_point().map_or(Step::Deeper, |middle| {
            let there = self.walk_back(0, middle).into_iter().rev().map(Move::reversed);
            Step::Found(there.chain(self.walk_back(1, middle)).collect())
        }))
    }

    fn lower_bound(&self) -> u64 {
        let depth = self.sides[0].len() - 1 + self.sides[1].len().saturating_sub(1);
        if self.is_started { depth as u64 + 1 } else { 0 }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl<const WORDS: usize> BidirectionalSearch for Bidirectional<'_, WORDS> {
    fn forecast(&self, length: u64) -> (f64, f64) {
        let mut ends = self.sides.each_ref().map(|layers| match &layers[..] {
            [] => (f64::INFINITY, 1.0),
            [.., before, _, last] => {
                (last.size as f64, (last.size as f64 / before.size as f64).sqrt().max(1.0))
            }
            [.., last] => (last.size as f64, self.max_branching as f64),
        });
        let steps = (length + 1).saturating_sub(self.lower_bound());
        let mut positions = 0.0;
        for _ in 0..steps.min(1000) {
            let (size, growth) = &mut ends[usize::from(ends[1].0 < ends[0].0)];
            *size *= *growth;
            positions += *size + 30.0;
        }
        positions *= (steps as f64 / 1000.0).max(1.0) * WORDS.isqrt() as f64;
        (positions, positions * 16.0 * WORDS.isqrt() as f64)
    }
}
