//! A puzzle: a board, a start and a goal that have been checked against each other.

use std::borrow::Borrow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ANY, BLANK, Board, Colour, Content, Goal, Graph, Mismatch, Move, Position, WALL, arrangements};
use crate::error::{InputError, counted, quoted};

/// A board, a start and a goal with the same tokens.
#[derive(Clone, Debug)]
pub struct Puzzle {
    board: Board,
    start: Position,
    goal: Arc<Goal>,
    colours: Vec<Colour>,
    without_walls: Option<Box<Part>>,
}

/// Some of a puzzle's cells, as a puzzle of their own.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// The cell of the whole that each cell of the part is.
    pub cells: Vec<usize>,
    graph: Arc<Graph>,
    start: Vec<Colour>,
    goal: Vec<Colour>,
}

/// A puzzle as the engines see it: colours on a graph, with no labels and no walls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Task<'a> {
    pub graph: &'a Arc<Graph>,
    pub start: &'a [Colour],
    /// A colour or [`ANY`] for each cell.
    pub goal: &'a [Colour],
}

impl Puzzle {
    /// Checks that the positions fit the board, and have the same tokens, blanks and walls.
    pub fn new(board: Board, start: Position, goal: Position) -> Result<Self, InputError> {
        for (subject, position) in [("start", &start), ("goal", &goal)] {
            if position.cells().len() != board.cells() {
                let (has, needs) = (counted(position.cells().len(), "cell"), board.cells());
                return Err(InputError::new(format!("the {subject} has {has}, but the board has {needs}")));
            }
        }
        let goal = Arc::new(Goal::new(goal.in_rows_of(columns(&board))));
        match goal.paint(&start) {
            Ok(colours) => Ok(Self::painted(board, start, goal, colours)),
            Err(mismatch) => Err(InputError::new(mismatch.explain(&board, &start, &goal.position))),
        }
    }

    /// `colours` is what `goal` painted `start` as.
    pub(crate) fn painted(board: Board, start: Position, goal: Arc<Goal>, colours: Vec<Colour>) -> Self {
        let without_walls = colours.contains(&WALL).then(|| {
            let open = (0..colours.len()).filter(|&cell| colours[cell] != WALL).collect();
            Box::new(Task { graph: board.graph(), start: &colours, goal: &goal.colours }.part(open))
        });
        Self { start: start.in_rows_of(columns(&board)), board, goal, colours, without_walls }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The goal.
    pub fn goal(&self) -> &Position {
        &self.goal.position
    }

    /// Whether `position` is the goal, or one of the goals that its `?` cells allow.
    pub fn is_goal(&self, position: &Position) -> bool {
        self.is_reached_by(position.cells())
    }

    #[inline]
    pub(super) fn is_reached_by(&self, cells: &[impl Borrow<Content>]) -> bool {
        let goal = self.goal().cells();
        cells.len() == goal.len()
            && cells.iter().zip(goal).all(|(has, wants)| has.borrow() == wants || *wants == Content::Any)
    }

    /// The goal, if it is the default one only because none was given.
    pub(crate) fn assumed_goal(&self) -> Option<&Arc<Goal>> {
        self.goal.is_assumed.then_some(&self.goal)
    }

    pub(crate) fn task(&self) -> Task<'_> {
        match &self.without_walls {
            Some(part) => part.task(),
            None => Task { graph: self.board.graph(), start: &self.colours, goal: &self.goal.colours },
        }
    }

    /// Renumbers moves of [`Self::task`].
    #[inline]
    pub(crate) fn number_as_board(&self, moves: &mut [Move]) {
        if let Some(part) = &self.without_walls {
            moves.iter_mut().for_each(|step| *step = part.lift_move(*step));
        }
    }

    /// The task that starts at the goal, which must have no open cells.
    pub(crate) fn solved_task(&self) -> Option<Task<'_>> {
        let task = self.task();
        (!task.is_partial()).then_some(Task { start: task.goal, ..task })
    }

    /// The position that has these colours of [`Self::solved_task`].
    pub(crate) fn position_of(&self, colours: &[Colour]) -> Position {
        let (goal, mut position) = (self.task().goal, self.goal().clone());
        let mut home = vec![0; goal.len() + 1];
        goal.iter().enumerate().for_each(|(cell, &colour)| home[colour as usize] = self.board_cell(cell));
        for (cell, &colour) in colours.iter().enumerate() {
            position.cells_mut()[self.board_cell(cell)] = self.goal().cells()[home[colour as usize]].clone();
        }
        position
    }

    /// The board's number for a cell of [`Self::task`].
    pub(crate) fn board_cell(&self, task_cell: usize) -> usize {
        self.without_walls.as_ref().map_or(task_cell, |part| part.cells[task_cell])
    }
}

fn columns(board: &Board) -> Option<usize> {
    board.shape().rectangle().map(|(_, columns)| columns)
}

impl Part {
    /// The puzzle on some `cells` of `graph`, given what they hold and want. Colours are numbered afresh.
    pub fn new(graph: &Graph, cells: Vec<usize>, start: &[Colour], goal: &[Colour]) -> Self {
        let mut numbers = FxHashMap::from_iter([(BLANK, BLANK), (ANY, ANY)]);
        let mut number = |&colour: &Colour| {
            let unused = numbers.len() as Colour - 1;
            *numbers.entry(colour).or_insert(unused)
        };
        let (goal, start) = (goal.iter().map(&mut number).collect(), start.iter().map(&mut number).collect());
        Self { graph: Arc::new(graph.restricted(&cells)), start, goal, cells }
    }

    /// A move of the part as one of the whole.
    pub fn lift_move(&self, step: Move) -> Move {
        Move::new(self.cells[step.from()], self.cells[step.to()])
    }

    /// `whole` with a position of the part on the part's cells. The whole's `goal` has no open cells.
    pub fn lift_position(&self, position: &[Colour], goal: &[Colour], mut whole: Vec<Colour>) -> Vec<Colour> {
        let mut lifted = vec![BLANK; self.cells.len() + 1];
        self.goal.iter().zip(&self.cells).for_each(|(&colour, &cell)| lifted[colour as usize] = goal[cell]);
        position.iter().zip(&self.cells).for_each(|(&colour, &cell)| whole[cell] = lifted[colour as usize]);
        whole
    }

    pub fn task(&self) -> Task<'_> {
        Task { graph: &self.graph, start: &self.start, goal: &self.goal }
    }
}

impl Task<'_> {
    pub fn cells(&self) -> usize {
        self.start.len()
    }

    pub fn blanks(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.cells()).filter(|&cell| self.start[cell] == BLANK)
    }

    /// The cells from which moves are best found: those of the blanks, or of the tokens if they are
    /// fewer. Also whether they are the blanks'.
    pub fn movers(&self) -> (Vec<usize>, bool) {
        let are_blanks = self.blanks().count() * 2 <= self.cells();
        ((0..self.cells()).filter(|&cell| (self.start[cell] == BLANK) == are_blanks).collect(), are_blanks)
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

    /// Where `moves` lead from the start, if each can be made.
    pub fn after(&self, moves: &[Move]) -> Option<Vec<Colour>> {
        moves.iter().try_fold(self.start.to_vec(), |mut position, step| {
            let (from, to) = (step.from(), step.to());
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
        self.start.iter().for_each(|&colour| counts[colour as usize] += 1);
        counts
    }

    /// The ways to put the tokens on the cells, whether moves lead there or not.
    pub fn arrangements(&self) -> f64 {
        arrangements(self.counts().into_iter().map(|count| count as usize))
    }

    /// No position has more moves than this, which is at least 1.
    pub fn most_moves(&self) -> usize {
        let blanks = self.blanks().count();
        (blanks.min(self.cells() - blanks) * self.graph.max_degree()).max(1)
    }

    /// Whether every solution's length is odd, where all have the same parity. On a bipartite
    /// board each move takes one blank to the other side.
    pub fn parity(&self) -> Option<bool> {
        let sides = self.graph.sides()?;
        let (mut unplaced, mut odd) = (0, false);
        for ((&has, &wants), &side) in self.start.iter().zip(self.goal).zip(sides) {
            unplaced += i32::from(has == BLANK) - i32::from(wants == BLANK);
            odd ^= side && (has == BLANK) != (wants == BLANK);
        }
        (unplaced == 0).then_some(odd)
    }

    /// The connected parts of the board that are not yet as the goal wants them.
    pub fn unsolved_parts(&self) -> impl Iterator<Item = Part> {
        let is_unsolved = |&cell: &usize| self.goal[cell] != ANY && self.goal[cell] != self.start[cell];
        self.graph
            .components()
            .into_iter()
            .filter(move |cells| cells.iter().any(is_unsolved))
            .map(|cells| self.part(cells))
    }

    /// The task on `cells` alone.
    pub fn part(&self, cells: Vec<usize>) -> Part {
        let [start, goal] = [self.start, self.goal]
            .map(|position| cells.iter().map(|&cell| position[cell]).collect::<Vec<_>>());
        Part::new(self.graph, cells, &start, &goal)
    }
}

impl Mismatch {
    pub fn explain(&self, board: &Board, start: &Position, goal: &Position) -> String {
        let compare = |content: &Content| {
            let count =
                |position: &Position| position.cells().iter().filter(|&other| other == content).count();
            match (content, count(start), count(goal)) {
                (Content::Blank, has, wants) => {
                    format!("the start has {}, but the goal has {wants}", counted(has, "blank"))
                }
                (_, _, 0) => format!("the start has the token {}, which the goal lacks", quoted(content)),
                (_, 0, _) => format!("the goal has the token {}, which the start lacks", quoted(content)),
                (_, has, wants) => {
                    format!("the start has {has} of the token {}, but the goal has {wants}", quoted(content))
                }
            }
        };
        match *self {
            Self::Surplus { start_cell } => compare(&start.cells()[start_cell]),
            Self::Shortage { goal_cell } => compare(&goal.cells()[goal_cell]),
            Self::Wall { cell } => {
                let only = if start.cells()[cell] == Content::Wall { "start" } else { "goal" };
                format!("only the {only} has a wall at {}; walls do not move", board.describe_cell(cell))
            }
            Self::AnyInStart { cell } => {
                format!(
                    "the start has `?` at {}; only a goal may leave a cell open",
                    board.describe_cell(cell)
                )
            }
        }
    }
}
