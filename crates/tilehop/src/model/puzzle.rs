//! A puzzle: a board, a start and a goal that have been checked against each other.

use std::borrow::Borrow;
use std::sync::Arc;

use super::{
    BLANK, Board, Colour, Component, Content, Goal, Mismatch, Move, Position, Task, WALL, legal_moves,
};
use crate::error::{Error, InputError, counted, quoted};

/// A board, a start and a goal with the same tokens.
#[derive(Clone, Debug)]
pub struct Puzzle {
    board: Board,
    start: Position,
    goal: Arc<Goal>,
    colours: Vec<Colour>,
    without_walls: Option<Box<Component>>,
}

impl Puzzle {
    /// Checks that the positions fit the board, and have the same tokens, blanks and walls.
    pub fn new(board: Board, start: Position, goal: Position) -> Result<Self, InputError> {
        check_size("start", &start, &board)?;
        check_size("goal", &goal, &board)?;
        let goal = Arc::new(Goal::new(goal.in_rows_of(board.columns())));
        Self::checked(board, start, goal)
    }

    /// The puzzle with this board and goal, and another start, which is checked as [`Self::new`] does.
    pub fn with_start(&self, start: Position) -> Result<Self, InputError> {
        check_size("start", &start, &self.board)?;
        Self::checked(self.board.clone(), start, self.goal.clone())
    }

    fn checked(board: Board, start: Position, goal: Arc<Goal>) -> Result<Self, InputError> {
        match goal.paint(&start) {
            Ok(colours) => Ok(Self::painted(board, start, goal, colours)),
            Err(mismatch) => Err(InputError::new(mismatch.explain(&board, &start, &goal.position))),
        }
    }

    /// The puzzle from the `start` to which legal `moves` have led.
    pub(super) fn moved(&self, start: Position, moves: &[Move]) -> Self {
        let mut colours = self.colours.clone();
        moves.iter().for_each(|step| colours.swap(step.from(), step.to()));
        Self::painted(self.board.clone(), start, self.goal.clone(), colours)
    }

    /// Every move that can be made from the start, in the order of the blanks that they fill.
    pub fn legal_moves(&self) -> Vec<Move> {
        let task = self.task();
        let mut moves: Vec<Move> =
            legal_moves(task.graph, task.blanks(), |cell| task.start[cell] == BLANK).collect();
        self.number_as_board(&mut moves);
        moves
    }

    /// `colours` are those that [`Goal::paint`] gave for `start`.
    pub(crate) fn painted(board: Board, start: Position, goal: Arc<Goal>, colours: Vec<Colour>) -> Self {
        let without_walls = colours.contains(&WALL).then(|| {
            let open = (0..colours.len()).filter(|&cell| colours[cell] != WALL).collect();
            Box::new(Task { graph: board.graph(), start: &colours, goal: &goal.colours }.restricted(open))
        });
        Self { start: start.in_rows_of(board.columns()), board, goal, colours, without_walls }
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
            Some(open_cells) => open_cells.task(),
            None => Task { graph: self.board.graph(), start: &self.colours, goal: &self.goal.colours },
        }
    }

    /// Renumbers moves of [`Self::task`].
    #[inline]
    pub(crate) fn number_as_board(&self, moves: &mut [Move]) {
        if let Some(open_cells) = &self.without_walls {
            moves.iter_mut().for_each(|step| *step = open_cells.lift_move(*step));
        }
    }

    /// Renumbers legal moves of the board as those of [`Self::task`].
    pub(crate) fn number_as_task(&self, moves: &mut [Move]) {
        if let Some(open_cells) = &self.without_walls {
            moves.iter_mut().for_each(|step| *step = open_cells.own_move(*step));
        }
    }

    /// The task that starts at the goal, which must have no open cells.
    pub(crate) fn solved_task(&self) -> Result<Task<'_>, Error> {
        let task = self.task();
        let why =
            "the goal must show every token; in place of `?`, give one label to those that do not matter";
        (!task.is_partial())
            .then_some(Task { start: task.goal, ..task })
            .ok_or_else(|| Error::Refused(why.into()))
    }

    /// For each colour of a goal without open cells, a cell of the board that wants it.
    pub(crate) fn targets(&self) -> Vec<usize> {
        let mut targets = vec![0; self.board.cells() + 1];
        (0..)
            .zip(self.task().goal)
            .for_each(|(cell, &colour)| targets[colour as usize] = self.board_cell(cell));
        targets
    }

    /// The position that has these colours of [`Self::solved_task`].
    pub(crate) fn position_of(&self, colours: &[Colour]) -> Position {
        let (goal, targets, mut position) = (self.goal().cells(), self.targets(), self.goal().clone());
        for (cell, &colour) in colours.iter().enumerate() {
            position.cells_mut()[self.board_cell(cell)] = goal[targets[colour as usize]].clone();
        }
        position
    }

    /// The board's number for a cell of [`Self::task`].
    pub(crate) fn board_cell(&self, task_cell: usize) -> usize {
        self.without_walls.as_ref().map_or(task_cell, |open_cells| open_cells.cells[task_cell])
    }
}

fn check_size(subject: &str, position: &Position, board: &Board) -> Result<(), InputError> {
    if position.cells().len() != board.cells() {
        let (has, needs) = (counted(position.cells().len(), "cell"), board.cells());
        return Err(InputError::new(format!("the {subject} has {has}, but the board has {needs}")));
    }
    Ok(())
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
