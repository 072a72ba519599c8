//! A puzzle as the searches see it, and its pieces.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ANY, BLANK, Colour, Cost, Graph, Move, arrangements, is_odd_permutation};

/// A partial goal that allows more positions than this, or more cells in all, is not searched from, since listing
/// them would cost more than an easy proof.
const MAX_GOAL_POSITIONS: usize = 1 << 16;
const MAX_GOAL_CELLS: usize = 16 * MAX_GOAL_POSITIONS;

/// Some of a task's cells as a task of their own: a connected component of the board, the cells that are not
/// walls, or those of a window.
#[derive(Clone, Debug)]
pub(crate) struct Component {
    /// For each cell, its number in the whole.
    pub cells: Vec<usize>,
    graph: Arc<Graph>,
    start: Vec<Colour>,
    goal: Vec<Colour>,
    cost: Cost,
}

/// A puzzle as the searches see it: colours on a graph, with no labels and no walls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task<'a> {
    pub graph: &'a Arc<Graph>,
    pub start: &'a [Colour],
    /// A colour or [`ANY`] for each cell.
    pub goal: &'a [Colour],
    pub cost: &'a Cost,
}

impl Component {
    /// The puzzle on some `cells` of `graph`, given what they hold and want. Colours are numbered afresh. With
    /// slides, the cells must be ascending.
    pub fn new(graph: &Graph, cost: &Cost, cells: Vec<usize>, start: &[Colour], goal: &[Colour]) -> Self {
        Self::on(graph.restricted(&cells), cost, cells, start, goal)
    }

    /// The same, given the `graph` on those cells alone.
    pub(super) fn on(
        graph: Graph,
        cost: &Cost,
        cells: Vec<usize>,
        start: &[Colour],
        goal: &[Colour],
    ) -> Self {
        let mut numbers = FxHashMap::from_iter([(BLANK, BLANK), (ANY, ANY)]);
        let mut number = |&colour: &Colour| {
            let unused = numbers.len() as Colour - 1;
            *numbers.entry(colour).or_insert(unused)
        };
        let goal = goal.iter().map(&mut number).collect();
        let start = start.iter().map(&mut number).collect();
        let cost = cost.restricted(&cells, &numbers);
        Self { graph: Arc::new(graph), start, goal, cost, cells }
    }

    /// A move of the component as one of the whole.
    pub fn lift_move(&self, step: Move) -> Move {
        Move::new(self.cells[step.from()], self.cells[step.to()])
    }

    /// A move between two of the component's cells as one of its own. The cells must be in ascending order.
    pub fn own_move(&self, step: Move) -> Move {
        let own = |cell: usize| self.cells.partition_point(|&other| other < cell);
        Move::new(own(step.from()), own(step.to()))
    }

    /// `whole` with a position of the component on its cells. The whole's `goal` has no wildcards.
    pub fn lift_position(&self, position: &[Colour], goal: &[Colour], mut whole: Vec<Colour>) -> Vec<Colour> {
        let mut lifted = vec![BLANK; self.cells.len() + 1];
        for (&colour, &cell) in self.goal.iter().zip(&self.cells) {
            lifted[colour as usize] = goal[cell];
        }
        for (&colour, &cell) in position.iter().zip(&self.cells) {
            whole[cell] = lifted[colour as usize];
        }
        whole
    }

    pub fn task(&self) -> Task<'_> {
        Task { graph: &self.graph, start: &self.start, goal: &self.goal, cost: &self.cost }
    }
}

impl Task<'_> {
    pub fn cells(&self) -> usize {
        self.start.len()
    }

    pub fn blanks(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells()).filter(|&cell| self.start[cell] == BLANK)
    }

    /// The cells on which tokens start.
    pub fn tokens(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells()).filter(|&cell| self.start[cell] != BLANK)
    }

    /// Whether at least half of the cells are blank.
    pub fn is_mostly_blank(&self) -> bool {
        2 * self.blanks().count() >= self.cells()
    }

    /// Whether most cells hold the same thing.
    pub fn has_background(&self) -> bool {
        self.counts().into_iter().any(|count| 2 * count as usize > self.cells())
    }

    /// The cells that want a token and lack it. Each needs a move of its own.
    pub fn misplaced(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells()).filter(|&cell| ![BLANK, ANY, self.start[cell]].contains(&self.goal[cell]))
    }

    pub fn is_partial(&self) -> bool {
        self.goal.contains(&ANY)
    }

    pub fn is_goal(&self, position: &[Colour]) -> bool {
        position.iter().zip(self.goal).all(|(&has, &wants)| has == wants || wants == ANY)
    }

    /// Every position that is a goal, unless there are too many to search from.
    pub fn goal_positions(&self) -> Option<Vec<Vec<Colour>>> {
        let mut filling: Vec<Colour> = self
            .spare_counts()
            .iter()
            .zip(0..)
            .flat_map(|(&count, colour)| vec![colour; count as usize])
            .collect();
        let mut goals = Vec::new();
        while goals.len() * self.cells() < MAX_GOAL_CELLS && goals.len() < MAX_GOAL_POSITIONS {
            let mut spare = filling.iter().copied();
            goals.push(
                self.goal
                    .iter()
                    .map(|&fixed| if fixed == ANY { spare.next().unwrap_or(BLANK) } else { fixed })
                    .collect(),
            );
            // On to the next filling in lexicographic order.
            let Some(rise) = filling.windows(2).rposition(|pair| pair[0] < pair[1]) else {
                return Some(goals);
            };
            let larger = filling.iter().rposition(|&colour| colour > filling[rise])?;
            filling.swap(rise, larger);
            filling[rise + 1..].reverse();
        }
        None
    }

    /// How many of each colour, the blank included, the goal leaves to its wildcards.
    pub fn spare_counts(&self) -> Vec<u32> {
        let mut spare = self.counts();
        for &colour in self.goal.iter().filter(|&&colour| colour != ANY) {
            spare[colour as usize] -= 1;
        }
        spare
    }

    /// Where `moves` lead from the start, if each can be made.
    pub fn after(&self, moves: &[Move]) -> Option<Vec<Colour>> {
        moves.iter().try_fold(self.start.to_vec(), |mut position, step| {
            let from = step.from();
            let to = step.to();
            let is_legal =
                *position.get(from)? != BLANK && *position.get(to)? == BLANK && self.graph.joins(from, to);
            position.swap(from, to);
            is_legal.then_some(position)
        })
    }

    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.after(moves).is_some_and(|end| self.is_goal(&end))
    }

    /// How many cells of the start hold each colour, the blank included.
    pub fn counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.start.iter().max().map_or(0, |&most| most as usize) + 1];
        for &colour in self.start.iter() {
            counts[colour as usize] += 1;
        }
        counts
    }

    /// The colour that most cells hold, which may be the blank.
    pub fn commonest_colour(&self) -> Colour {
        self.counts().into_iter().zip(0..).max().map_or(BLANK, |(_, colour)| colour)
    }

    /// The ways to put the tokens on the cells, whether moves lead there or not.
    pub fn arrangements(&self) -> f64 {
        arrangements(self.counts().into_iter().map(|count| count as usize))
    }

    /// No position has more moves than this, which is at least 1.
    pub fn max_branching(&self) -> usize {
        let blanks = self.blanks().count();
        let tokens = self.cells() - blanks;
        let steps = (blanks.min(tokens) * self.graph.max_degree()).max(1);
        let Cost::Slides(places) = self.cost else { return steps };
        // A blank has a slide for each other cell of its row and its column, and a token ends at most four.
        let rows = places.iter().map(|place| place.row).max().unwrap_or(0);
        let columns = places.iter().map(|place| place.column).max().unwrap_or(0);
        (blanks * (usize::from(rows) + usize::from(columns))).min(4 * tokens).max(steps)
    }

    /// How many moves a position has on average, apart from the one back, and at least 1. It is `None` with slides or several blanks.
    pub fn onward_moves(&self) -> Option<f64> {
        let degrees = (0..self.cells()).map(|cell| self.graph.degree(cell) as f64);
        // A walk of the blank visits each cell in proportion to its neighbours.
        let onward =
            degrees.clone().map(|degree| degree * (degree - 1.0)).sum::<f64>() / degrees.sum::<f64>();
        (self.blanks().count() == 1 && !self.cost.is_slides()).then_some(onward.max(1.0))
    }

    /// Whether every solution's number of steps is odd, where all have the same parity.
    pub fn parity(&self) -> Option<bool> {
        self.parity_of_sides().or_else(|| self.parity_of_permutation())
    }

    /// On a bipartite board each move takes one blank to the other side.
    fn parity_of_sides(&self) -> Option<bool> {
        let sides = self.graph.sides()?;
        let mut unplaced = 0;
        let mut odd = false;
        for ((&has, &wants), &side) in self.start.iter().zip(self.goal).zip(sides) {
            unplaced += i32::from(has == BLANK) - i32::from(wants == BLANK);
            odd ^= side && (has == BLANK) != (wants == BLANK);
        }
        (unplaced == 0).then_some(odd)
    }

    /// On any board each move exchanges what two cells hold. That tells the parity if no two cells hold the same.
    fn parity_of_permutation(&self) -> Option<bool> {
        let mut homes: FxHashMap<Colour, usize> =
            self.goal.iter().copied().zip(0..).filter(|&(colour, _)| colour != ANY).collect();
        self.start.iter().map(|colour| homes.remove(colour)).collect::<Option<_>>().map(is_odd_permutation)
    }

    /// The least difference between the costs of two solutions: 2 if all costs have one parity, or else 1.
    pub fn bound_step(&self) -> u64 {
        1 + u64::from(self.cost.is_unit() && self.parity().is_some())
    }

    /// The connected components of the board that are not yet as the goal wants them.
    pub fn unsolved_components(&self) -> impl Iterator<Item = Component> {
        let is_unsolved = |&cell: &usize| self.goal[cell] != ANY && self.goal[cell] != self.start[cell];
        self.graph
            .components()
            .into_iter()
            .filter(move |cells| cells.iter().any(is_unsolved))
            .map(|cells| self.restricted(cells))
    }

    /// The task on `cells` alone.
    pub fn restricted(&self, cells: Vec<usize>) -> Component {
        let [start, goal] = [self.start, self.goal]
            .map(|position| cells.iter().map(|&cell| position[cell]).collect::<Vec<_>>());
        Component::new(self.graph, self.cost, cells, &start, &goal)
    }
}
