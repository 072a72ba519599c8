//! One *load* among alike tokens. Each move of the load leaves a blank behind it, so with one blank a position that
//! matters is an arc: the load's cell, and the one that it came from. A shortest path over arcs is a shortest solution.
//!
//! With several blanks, each arc keeps those of the cheapest way to it, and a step uses the nearest. That proves
//! nothing, but it is never longer than using any one of them alone.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::alike;
use super::turns::{BoardTurns, TurnCache};
use crate::model::{BLANK, CellBfs, Colour, Distances, FAR, Move, Task};
use crate::runtime::{Budget, Limit, MAX_MOVES};
use crate::search::heuristics::{MOVES_PER_LEVEL, saving};

/// The clock is read once the searches for blanks have looked at this many edges, and never on a small board.
const EDGES_PER_CHECK: usize = 1 << 16;
/// The search takes about this many bytes for each edge of the board, and as many for each cell.
const LOAD_BYTES: usize = 128;

/// A connected task whose tokens are all alike, but for one that the goal places.
#[derive(Clone, Copy)]
pub(crate) struct Load<'a> {
    task: Task<'a>,
    cell: usize,
    target: usize,
    /// What a step costs the load, and any other token.
    own_weight: u64,
    other_weight: u64,
    pub has_one_blank: bool,
}

/// The best solution that was found, if any, and the steps of the load that were tried.
#[derive(Default)]
pub(crate) struct LoadRoute {
    pub moves: Option<Vec<Move>>,
    pub nodes: u64,
}

/// How a blank gets to a neighbour of the load: from where, and in how many moves.
#[derive(Clone, Copy)]
struct BlankWay {
    from: usize,
    moves: u32,
}

/// One step of the load, to `cell`. The first of a search is no step, and is its own parent.
#[derive(Clone, Copy)]
struct LoadStep {
    cell: u16,
    /// Where the blank that it used came from.
    blank: u16,
    parent: u32,
    /// Its index among the board's arcs.
    arc: u32,
    /// The moves up to and with it, and their cost.
    length: u32,
    cost: u64,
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
        let as_load = |colour: Colour| {
            let cell_in = |position: &[Colour]| position.iter().position(|&own| own == colour);
            let other = colours.clone().find(|&other| other != colour)?;
            Some(Self {
                task,
                cell: cell_in(task.start)?,
                target: cell_in(task.goal)?,
                own_weight: task.cost.weight(colour),
                other_weight: task.cost.weight(other),
                has_one_blank: counts[BLANK as usize] == 1,
            })
        };
        colours.clone().filter(|&colour| counts[colour as usize] == 1).find_map(as_load)
    }

    /// With one blank, and unless the moves are slides, the solution is a shortest one.
    pub fn solve(self, turns: &mut TurnCache, budget: Budget) -> Result<LoadRoute, Limit> {
        let graph = self.task.graph;
        let _reserved = budget.memory.reserve(LOAD_BYTES * (graph.cells() + graph.edge_count()))?;
        let turns = turns.on(graph);
        let arc = 2 * graph.edge_count() as u32;
        let is_blank = self.task.start.iter().map(|&has| has == BLANK);
        let steps = vec![LoadStep { cell: self.cell as u16, blank: 0, parent: 0, arc, length: 0, cost: 0 }];
        let mut search = LoadSearch {
            load: self,
            budget,
            steps,
            bfs: CellBfs::new(graph),
            is_blank: is_blank.collect(),
            turns,
        };
        let moves = search.run()?;
        Ok(LoadRoute { moves, nodes: search.steps.len() as u64 })
    }

    /// The fewest moves of other tokens that are left once the load has gone from a cell on one level to one on another.
    fn other_moves_left(&self, old_level: u32, new_level: u32) -> u32 {
        if !self.has_one_blank {
            return 0;
        }
        ((MOVES_PER_LEVEL - 1) * new_level).saturating_sub(saving(old_level, new_level))
    }

    /// The estimate after such a step. The load may make any of those other moves itself.
    fn estimate(&self, old_level: u32, new_level: u32) -> u64 {
        let lightest = self.own_weight.min(self.other_weight);
        self.own_weight * u64::from(new_level)
            + lightest * u64::from(self.other_moves_left(old_level, new_level))
    }
}

impl LoadSearch<'_> {
    /// A* over arcs. It goes on after the load's first arrival, since the blanks may end sooner from another side.
    fn run(&mut self) -> Result<Option<Vec<Move>>, Limit> {
        let load = self.load;
        let graph = load.task.graph;
        let distances = Distances::to_sets(graph, [vec![load.target]]);
        let levels = distances.to(0);
        let longest_cost = MAX_MOVES as u64 * load.own_weight.max(load.other_weight);
        let mut least = vec![u64::MAX; 2 * graph.edge_count() + 1];
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        let mut best = None;
        let mut best_cost = u64::MAX;
        let mut ways = Vec::new();
        while let Some((Reverse(bound), index)) = queue.pop()
            && bound < best_cost
        {
            let step = self.steps[index];
            let cell = usize::from(step.cell);
            if bound > longest_cost {
                return Err(Limit::Length);
            } else if step.cost > least[step.arc as usize] {
                continue;
            }
            if cell == load.target
                && let Some(moves) = self.solution(index)?
                && load.task.cost_of_steps(&moves) < best_cost
            {
                best_cost = load.task.cost_of_steps(&moves);
                best = Some(moves);
            }
            if load.has_one_blank {
                self.ways_of_the_blank(index, &mut ways);
            } else {
                self.ways_of_blanks(index, &mut ways);
            }
            for ((next, way), arc) in graph.neighbours(cell).zip(ways.drain(..)).zip(graph.first_arc(cell)..)
            {
                let Some(way) = way else { continue };
                let cost = step.cost + u64::from(way.moves) * load.other_weight + load.own_weight;
                if cost < least[arc] {
                    least[arc] = cost;
                    let estimate = load.estimate(levels.of(cell), levels.of(next));
                    queue.push((Reverse(cost + estimate), self.steps.len()));
                    self.steps.push(LoadStep {
                        cell: next as u16,
                        blank: way.from as u16,
                        parent: index as u32,
                        arc: arc as u32,
                        length: step.length.saturating_add(way.moves + 1),
                        cost,
                    });
                }
            }
            self.check_deadline()?;
        }
        Ok(best)
    }

    fn check_deadline(&mut self) -> Result<(), Limit> {
        if self.bfs.visited_edges < EDGES_PER_CHECK {
            return Ok(());
        }
        self.bfs.visited_edges = 0;
        self.budget.deadline.check()
    }

    /// Lists for each neighbour of the load after step `index` where the one blank is, and its moves to get there.
    fn ways_of_the_blank(&mut self, index: usize, ways: &mut Vec<Option<BlankWay>>) {
        let task = self.load.task;
        let step = self.steps[index];
        let cell = usize::from(step.cell);
        let first = if index == 0 { task.blanks().next() } else { None };
        let blank = first.unwrap_or(self.steps[step.parent as usize].cell.into());
        let distances = self.turns.around(cell, blank, &mut self.bfs);
        ways.extend(distances.iter().map(|&moves| (moves != FAR).then_some(BlankWay { from: blank, moves })));
        self.bfs.visited_edges += distances.len();
    }

    /// As [`Self::ways_of_the_blank`], for the nearest of several.
    fn ways_of_blanks(&mut self, index: usize, ways: &mut Vec<Option<BlankWay>>) {
        let task = self.load.task;
        let route = self.route(index);
        let changes = route.windows(2).flat_map(|pair| [(pair[1].blank, false), (pair[0].cell, true)]);
        for (cell, is_blank) in changes.clone() {
            self.is_blank[usize::from(cell)] = is_blank;
        }
        let cell = usize::from(self.steps[index].cell);
        for next in task.graph.neighbours(cell) {
            let blank = self.bfs.find([next], |other| other != cell, |other| self.is_blank[other]);
            ways.push(blank.map(|from| BlankWay { from, moves: self.bfs.depth(from) }));
        }
        for cell in changes.map(|(cell, _)| usize::from(cell)) {
            self.is_blank[cell] = task.start[cell] == BLANK;
        }
        self.bfs.visited_edges += route.len();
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
        let Load { task, target, .. } = self.load;
        let length = self.steps[index].length as usize;
        if length > MAX_MOVES {
            return Err(Limit::Length);
        }
        let _reserved = self.budget.memory.reserve(2 * length * size_of::<Move>())?;
        let mut position = task.start.to_vec();
        let mut moves = Vec::with_capacity(length);
        for pair in self.route(index).windows(2) {
            let [cell, next, blank] = [pair[0].cell, pair[1].cell, pair[1].blank].map(usize::from);
            self.bfs.find([next], |other| other != cell, |other| other == blank);
            let path: Vec<usize> = self.bfs.path_back(blank).chain([cell]).collect();
            for step in path.windows(2) {
                position.swap(step[0], step[1]);
                moves.push(Move::new(step[1], step[0]));
            }
            self.check_deadline()?;
        }
        if !task.is_goal(&position) {
            let others = (0..task.cells()).filter(|&cell| cell != target).collect();
            let rest = Task { start: &position, ..task }.restricted(others);
            let ending =
                alike::only_colour(rest.task()).map(|colour| alike::solve(rest.task(), colour, self.budget));
            let Some(ending) = ending.transpose()?.flatten() else {
                return Ok(None);
            };
            moves.extend(ending.into_iter().map(|step| rest.lift_move(step)));
        }
        Ok(Some(moves))
    }
}
