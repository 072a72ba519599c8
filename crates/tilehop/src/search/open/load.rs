//! One *load* among alike tokens. Each move of the load leaves a blank behind it, so with one blank a position that
//! matters is an arc: the load's cell, and the one that it came from. A shortest path over arcs is a shortest solution.
//!
//! With several blanks, each arc keeps those of the cheapest way to it, and a step uses the nearest. That proves
//! nothing, but it is never longer than using any one of them alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::alike;
use super::estimate::{MOVES_PER_LEVEL, saving};
use super::turns::{BoardTurns, TurnCosts};
use crate::model::{BLANK, CellBfs, Colour, FAR, Move, Task};
use crate::runtime::{Budget, Limit, MAX_MOVES};

/// The clock is read once the searches for blanks have looked at this many edges, and never on a small board.
const EDGES_PER_CHECK: usize = 1 << 16;
/// The search takes about this many bytes for each edge of the board, and as many for each cell.
const LOAD_BYTES: usize = 96;

/// A connected task whose tokens are all alike, but for one that the goal places.
#[derive(Clone, Copy)]
pub(crate) struct Load<'a> {
    task: Task<'a>,
    cell: usize,
    target: usize,
    pub has_one_blank: bool,
}

/// One step of the load, to `cell`. The first of a search is no step, and is its own parent.
#[derive(Clone, Copy)]
struct LoadStep {
    cell: u16,
    /// Where the blank that it used came from.
    blank: u16,
    parent: u32,
    /// Its index among the board's arcs, and the moves up to and with it.
    arc: u32,
    cost: u32,
}

struct LoadSearch<'a> {
    load: Load<'a>,
    budget: Budget<'a>,
    steps: Vec<LoadStep>,
    bfs: CellBfs<'a>,
    /// The start's blanks. They change for as long as one step is expanded.
    is_blank: Vec<bool>,
    turns: &'a mut BoardTurns,
}

impl<'a> Load<'a> {
    pub fn of(task: Task<'a>) -> Option<Self> {
        let counts = task.counts();
        let colours = (1..counts.len() as Colour).filter(|&colour| counts[colour as usize] > 0);
        if counts[BLANK as usize] == 0 || colours.clone().count() != 2 {
            return None;
        }
        colours.filter(|&colour| counts[colour as usize] == 1).find_map(|colour| {
            let [cell, target] =
                [task.start, task.goal].map(|cells| cells.iter().position(|&own| own == colour));
            Some(Self { task, cell: cell?, target: target?, has_one_blank: counts[BLANK as usize] == 1 })
        })
    }

    /// The best solution, if one is found, and the steps that were tried.
    pub fn solve(self, turns: &mut TurnCosts, budget: Budget) -> Result<(Option<Vec<Move>>, u64), Limit> {
        let graph = self.task.graph;
        let _reserved = budget.memory.reserve(LOAD_BYTES * (graph.cells() + graph.edge_count()))?;
        let turns = turns.on(graph);
        let (arc, is_blank) =
            (2 * graph.edge_count() as u32, self.task.start.iter().map(|&has| has == BLANK));
        let steps = vec![LoadStep { cell: self.cell as u16, blank: 0, parent: 0, arc, cost: 0 }];
        let mut search = LoadSearch {
            load: self,
            budget,
            steps,
            bfs: CellBfs::new(graph),
            is_blank: is_blank.collect(),
            turns,
        };
        Ok((search.run()?, search.steps.len() as u64))
    }
}

impl LoadSearch<'_> {
    /// A* over arcs. It goes on after the load's first arrival, since the blanks may end sooner from another side.
    fn run(&mut self) -> Result<Option<Vec<Move>>, Limit> {
        let Load { task, target, has_one_blank, .. } = self.load;
        let (levels, mut least) =
            (task.graph.distances([target]), vec![FAR; 2 * task.graph.edge_count() + 1]);
        let (mut open, mut best, mut ways) =
            (BinaryHeap::from([(Reverse(0), 0)]), None::<Vec<Move>>, Vec::new());
        while let Some((Reverse(bound), index)) = open.pop()
            && best.as_ref().is_none_or(|best| best.len() > bound as usize)
        {
            let LoadStep { cell, arc, cost, .. } = self.steps[index];
            let cell = usize::from(cell);
            if bound as usize > MAX_MOVES {
                return Err(Limit::Length);
            } else if cost > least[arc as usize] {
                continue;
            } else if cell == target {
                best = best.into_iter().chain(self.solution(index)?).min_by_key(Vec::len);
            }
            if has_one_blank {
                self.ways_of_the_blank(index, &mut ways)
            } else {
                self.ways_of_blanks(index, &mut ways)
            }
            for ((next, way), arc) in
                task.graph.neighbours(cell).zip(ways.drain(..)).zip(task.graph.first_arc(cell)..)
            {
                let Some((blank, cost)) = way.map(|(blank, moves)| (blank as u16, cost + moves + 1)) else {
                    continue;
                };
                if cost < least[arc] {
                    let left = levels[next];
                    let estimate = match has_one_blank {
                        true => (MOVES_PER_LEVEL * left).saturating_sub(saving(levels[cell], left)),
                        false => left,
                    };
                    least[arc] = cost;
                    open.push((Reverse(cost + estimate), self.steps.len()));
                    self.steps.push(LoadStep {
                        cell: next as u16,
                        blank,
                        parent: index as u32,
                        arc: arc as u32,
                        cost,
                    });
                }
            }
            if self.bfs.effort >= EDGES_PER_CHECK {
                self.bfs.effort = 0;
                self.budget.deadline.check()?;
            }
        }
        Ok(best)
    }

    /// Lists for each neighbour of the load after step `index` where the one blank is, and its moves to get there.
    fn ways_of_the_blank(&mut self, index: usize, ways: &mut Vec<Option<(usize, u32)>>) {
        let (task, step) = (self.load.task, self.steps[index]);
        let (cell, first) = (usize::from(step.cell), if index == 0 { task.blanks().next() } else { None });
        let blank = first.unwrap_or(self.steps[step.parent as usize].cell.into());
        let distances = self.turns.around(cell, blank, &mut self.bfs);
        ways.extend(distances.iter().map(|&moves| (moves != FAR).then_some((blank, moves))));
        self.bfs.effort += distances.len();
    }

    /// As [`Self::ways_of_the_blank`], for the nearest of several.
    fn ways_of_blanks(&mut self, index: usize, ways: &mut Vec<Option<(usize, u32)>>) {
        let (task, route) = (self.load.task, self.route(index));
        let changes = route.windows(2).flat_map(|pair| [(pair[1].blank, false), (pair[0].cell, true)]);
        changes.clone().for_each(|(cell, is_blank)| self.is_blank[usize::from(cell)] = is_blank);
        let cell = usize::from(self.steps[index].cell);
        for next in task.graph.neighbours(cell) {
            let blank = self.bfs.find([next], |other| other != cell, |other| self.is_blank[other]);
            ways.push(blank.map(|blank| (blank, self.bfs.depth(blank))));
        }
        changes
            .map(|(cell, _)| usize::from(cell))
            .for_each(|cell| self.is_blank[cell] = task.start[cell] == BLANK);
        self.bfs.effort += route.len();
    }

    /// The steps up to that of `index`, the first of the search included.
    fn route(&self, index: usize) -> Vec<LoadStep> {
        let indices =
            std::iter::successors(Some(index), |&at| (at > 0).then(|| self.steps[at].parent as usize));
        let mut route: Vec<LoadStep> = indices.map(|at| self.steps[at]).collect();
        route.reverse();
        route
    }

    /// The moves up to step `index`, which brings the load home, and then the fewest that finish with the load still.
    fn solution(&mut self, index: usize) -> Result<Option<Vec<Move>>, Limit> {
        let (Load { task, target, .. }, length) = (self.load, self.steps[index].cost as usize);
        let _reserved = self.budget.memory.reserve(2 * length * size_of::<Move>())?;
        let (mut position, mut moves) = (task.start.to_vec(), Vec::with_capacity(length));
        for pair in self.route(index).windows(2) {
            let [cell, next, blank] = [pair[0].cell, pair[1].cell, pair[1].blank].map(usize::from);
            self.bfs.find([next], |other| other != cell, |other| other == blank);
            let path: Vec<usize> = self.bfs.path_back(blank).chain([cell]).collect();
            for step in path.windows(2) {
                position.swap(step[0], step[1]);
                moves.push(Move::new(step[1], step[0]));
            }
            if std::mem::take(&mut self.bfs.effort) >= EDGES_PER_CHECK {
                self.budget.deadline.check()?;
            }
        }
        if !task.is_goal(&position) {
            let others = (0..task.cells()).filter(|&cell| cell != target).collect();
            let rest = Task { start: &position, ..task }.restricted(others);
            let ending =
                alike::only_colour(rest.task()).map(|colour| alike::solve(rest.task(), colour, self.budget));
            let Some(ending) = ending.transpose().map_err(|(limit, _)| limit)?.flatten() else {
                return Ok(None);
            };
            moves.extend(ending.into_iter().map(|step| rest.lift_move(step)));
        }
        Ok(Some(moves))
    }
}
