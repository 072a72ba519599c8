//! A* for any cost. It meets each position once, where IDA* may meet it very often: on a small or an open board, or
//! where light tokens can go round and round for less than one step of a heavy one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heuristic::CostHeuristic;
use crate::model::{Colour, Move, Movers, Task};
use crate::runtime::{Budget, Limit};
use crate::search::Step;
use crate::search::textbook::{Counts, Visited};

/// About the nanoseconds of one node apart from its estimate, and what each cell adds to that.
const STORED_NODE_COST: f64 = 150.0;
const STORED_CELL_COST: f64 = 3.0;

pub(crate) struct BestFirst<'a> {
    task: Task<'a>,
    /// With none, this is uniform-cost search.
    heuristic: Option<Box<dyn CostHeuristic + 'a>>,
    /// The position that the heuristic is at.
    position: Vec<Colour>,
    visited: Visited,
    /// The cost of the cheapest way to each position so far.
    spent: Vec<u64>,
    /// The least cost plus estimate comes first, then the greatest cost, then the latest position.
    open: BinaryHeap<(Reverse<u64>, u64, usize)>,
    /// No solution costs less.
    pub lower_bound: u64,
    counts: Counts,
}

impl<'a> BestFirst<'a> {
    pub fn new(
        task: Task<'a>,
        heuristic: Option<Box<dyn CostHeuristic + 'a>>,
        budget: Budget,
    ) -> Result<Self, Limit> {
        let mut visited = Visited::new(task.cells(), budget.memory);
        let open = BinaryHeap::from([(Reverse(0), 0, visited.add(task.start, None)?)]);
        Ok(Self {
            task,
            heuristic,
            position: task.start.to_vec(),
            visited,
            spent: vec![0],
            open,
            lower_bound: 0,
            counts: Counts::default(),
        })
    }

    pub fn counts(&self) -> Counts {
        Counts { stored: self.visited.len() as u64, ..self.counts }
    }

    pub fn node_cost(&self) -> f64 {
        let estimating = self.heuristic.as_ref().map_or(0.0, |heuristic| heuristic.node_cost());
        STORED_NODE_COST + STORED_CELL_COST * self.task.cells() as f64 + estimating
    }

    /// Goes on for about `effort` nanoseconds. After an error it must not be called again.
    pub fn advance(&mut self, effort: f64, budget: Budget) -> Result<Step, Limit> {
        let (task, until) = (self.task, self.counts.generated + (effort / self.node_cost()) as u64);
        while self.counts.generated <= until {
            let Some((Reverse(total), spent, number)) = self.open.pop() else {
                return Ok(Step::Exhausted { positions: self.visited.len() as u64, from_start: true });
            };
            self.lower_bound = self.lower_bound.max(total);
            if spent > self.spent[number] {
                continue;
            } else if task.is_goal(self.visited.get(number)) {
                let moves = self.visited.path_to(number).into_iter();
                return Ok(Step::Found(moves.flat_map(|made| task.steps_of(made)).collect()));
            }
            self.expand(number, budget)?;
        }
        Ok(Step::Deeper)
    }

    fn expand(&mut self, parent: usize, budget: Budget) -> Result<(), Limit> {
        let (task, position) = (self.task, &mut self.position);
        if let Some(heuristic) = &mut self.heuristic {
            heuristic.jump(position, self.visited.get(parent))?;
        }
        position.copy_from_slice(self.visited.get(parent));
        let moves: Vec<Move> = task.legal_moves(&Movers::of(position), position).collect();
        self.counts.expanded += 1;
        for next in moves {
            self.counts.generate(task.cells(), budget)?;
            let spent = self.spent[parent] + task.cost.weight(position[next.from()]);
            task.play(position, next);
            let number = self.visited.find(position).map_or_else(|| self.visited.add(position, None), Ok)?;
            task.play(position, next.reversed());
            if number == self.spent.len() {
                self.visited.reserved.make_room(&mut self.spent, 1)?;
                self.spent.push(u64::MAX);
            }
            if spent < self.spent[number] {
                let estimate =
                    self.heuristic.as_mut().map_or(Ok(0), |heuristic| heuristic.after(position, next))?;
                (self.spent[number], self.visited.parents[number]) = (spent, Some((parent, next)));
                if self.open.len() == self.open.capacity() {
                    self.visited.reserved.grow(size_of_val(self.open.as_slice()))?;
                }
                self.open.push((Reverse(spent + estimate), spent, number));
            }
        }
        Ok(())
    }
}
