//! Bidirectional search: breadth-first from the start and from the goal, until the two meet.

use super::layer::Branching;
use super::layer::Layer;
use super::{Layered, Step};
use crate::index::packing::{MAX_PACKED_WORDS, Packed, Packing};
use crate::model::{Colour, Move, Task};
use crate::runtime::{Budget, Limit, MemoryBudget};

/// A bidirectional search that can also say what going on would take.
pub(crate) trait BidirectionalSearch: Layered {
    /// About what more must be stored to find a solution of `length` moves, or to rule one out.
    fn forecast(&self, length: u64) -> LayerForecast;
}

pub(crate) struct LayerForecast {
    pub positions: f64,
    pub bytes: f64,
}

/// A forecast follows so many layers one by one, and takes any more to be as large as those are on average.
const MAX_FORECAST_LAYERS: u64 = 1000;
/// Making a layer takes as long as storing this many positions, however few it has.
const LAYER_OVERHEAD_POSITIONS: f64 = 30.0;
/// A position of one word takes this many bytes while its layer is sorted.
const BYTES_PER_POSITION: f64 = 16.0;

/// The size of a side's last layer, and the factor by which its layers grow.
struct SideGrowth {
    size: f64,
    factor: f64,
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
    fixed: Packed<WORDS>,
    wanted: Packed<WORDS>,
    branching: Branching,
    is_started: bool,
    nodes: u64,
}

impl<'a, const WORDS: usize> Bidirectional<'a, WORDS> {
    fn new(task: Task<'a>, packing: Packing<'a>, memory: &MemoryBudget) -> Self {
        let first = |positions: Vec<Packed<WORDS>>| Layer::first(positions, memory);
        let start = vec![first(vec![packing.pack(task.start.iter().copied())])];
        let pack = |goals: Vec<Vec<Colour>>| goals.into_iter().map(|goal| packing.pack(goal)).collect();
        let goals = task.goal_positions().map(pack).map(first).into_iter().collect();
        let fixed = packing.fixed(task.goal);
        let wanted = packing.pack(task.goal.iter().copied());
        let branching = Branching::of(task);
        Self { packing, sides: [start, goals], fixed, wanted, branching, is_started: false, nodes: 0 }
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
            let is_goal = |position: &Packed<WORDS>| {
                (0..WORDS).all(|word| position[word] & self.fixed[word] == self.wanted[word])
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
            if self.sides[side].last().is_some_and(|last| last.is_crowded(self.branching)) {
                for layer in self.sides.iter_mut().flatten() {
                    layer.split();
                }
            }
            let layer = Layer::after(
                &self.sides[side],
                self.branching,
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
    fn forecast(&self, length: u64) -> LayerForecast {
        let mut sides = self.sides.each_ref().map(|layers| match &layers[..] {
            [] => SideGrowth { size: f64::INFINITY, factor: 1.0 },
            [.., before, _, last] => {
                let factor = (last.size as f64 / before.size as f64).sqrt().max(1.0);
                SideGrowth { size: last.size as f64, factor }
            }
            [.., last] => SideGrowth { size: last.size as f64, factor: self.branching.most as f64 },
        });
        let layers = (length + 1).saturating_sub(self.lower_bound());
        let mut positions = 0.0;
        for _ in 0..layers.min(MAX_FORECAST_LAYERS) {
            let smaller = &mut sides[usize::from(sides[1].size < sides[0].size)];
            smaller.size *= smaller.factor;
            positions += smaller.size + LAYER_OVERHEAD_POSITIONS;
        }
        positions *= (layers as f64 / MAX_FORECAST_LAYERS as f64).max(1.0);
        // A position of several words counts as several positions, though fewer than it has words.
        let width = WORDS.isqrt() as f64;
        LayerForecast { positions: positions * width, bytes: positions * width * width * BYTES_PER_POSITION }
    }
}
