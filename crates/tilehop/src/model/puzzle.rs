//! A puzzle: a board, a start and a goal that have been checked against each other.

use std::borrow::Borrow;
use std::sync::Arc;

use tilehop_base::message;
use tilehop_base::words::Setting;

use super::metric::{CostRule, is_same_slide};
use super::{
    BLANK, Board, Colour, Component, Content, Cost, Goal, Graph, MAX_CELLS, Metric, Mismatch, Move, Position,
    Task, WALL, Weights, legal_moves,
};
use crate::error::{CostFault, Error, InputError, PuzzleFault, Subject, Word};

/// A board, a start and a goal with the same tokens. Each move costs 1, unless it is given a metric or weights.
#[derive(Clone, Debug)]
pub struct Puzzle {
    board: Board,
    start: Position,
    goal: Arc<Goal>,
    colours: Vec<Colour>,
    without_walls: Option<Box<Component>>,
    /// There is none if each move costs 1.
    pub(super) cost: Option<Arc<PuzzleCost>>,
}

/// What moves cost, as the user has it and as the searches do.
#[derive(Debug)]
pub(super) struct PuzzleCost {
    pub rule: Arc<CostRule>,
    of_colours: Cost,
}

impl Puzzle {
    /// Checks that the positions fit the board, and have the same tokens, blanks and walls.
    pub fn new(board: Board, start: Position, goal: Position) -> Result<Self, InputError> {
        check_size(Subject::Start, &start, &board)?;
        check_size(Subject::Goal, &goal, &board)?;
        let goal = Arc::new(Goal::new(goal.in_rows_of(board.columns())));
        Self::checked(board, start, goal)
    }

    /// The puzzle with this board, goal and cost, and another start, which is checked as [`Self::new`] does.
    pub fn with_start(&self, start: Position) -> Result<Self, InputError> {
        check_size(Subject::Start, &start, &self.board)?;
        let puzzle = Self::checked(self.board.clone(), start, self.goal.clone())?;
        match &self.cost {
            Some(cost) => puzzle.ruled_by(cost.rule.clone()),
            None => Ok(puzzle),
        }
    }

    /// This puzzle in a `metric`. [`Metric::Multi`] needs a grid, and cannot be had together with weights.
    ///
    /// ```
    /// # use tilehop::{Metric, Notation, Options, Solver};
    /// let puzzle = Notation::new().puzzle("1 2 3/4 5 6/0 7 8", None)?.with_metric(Metric::Multi)?;
    /// let outcome = Solver::new(Options::default()).solve(&puzzle)?;
    /// assert_eq!(outcome.answer.solution().map(|solution| (solution.cost(), solution.length())), Some((1, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_metric(self, metric: Metric) -> Result<Self, InputError> {
        match (metric, self.metric()) {
            (Metric::Multi, Metric::Single) if self.has_cost() => Err(both_costs()),
            (Metric::Multi, Metric::Single) => self.ruled_by(Arc::new(CostRule::Slides)),
            (Metric::Single, Metric::Multi) => {
                Ok(Self::painted(self.board, self.start, self.goal, self.colours))
            }
            _ => Ok(self),
        }
    }

    /// This puzzle with `weights`, in place of any that it had. They must suit the tokens of the start.
    pub fn with_weights(self, weights: &Weights) -> Result<Self, InputError> {
        if self.metric() == Metric::Multi {
            return Err(both_costs());
        }
        self.ruled_by(Arc::new(CostRule::Weights(weights.clone())))
    }

    fn ruled_by(mut self, rule: Arc<CostRule>) -> Result<Self, InputError> {
        let cost = rule.apply(&self.board, &self.start, &mut self.colours, self.goal.spare())?;
        Ok(Self { cost: Some(Arc::new(PuzzleCost { rule, of_colours: cost })), ..self }.with_walls_removed())
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        if self.whole_cost().is_slides() { Metric::Multi } else { Metric::Single }
    }

    /// Whether it has weights or the multi-tile metric, so that a solution's cost may differ from its length.
    #[inline]
    pub fn has_cost(&self) -> bool {
        self.cost.is_some()
    }

    /// Legal `steps` in the runs that each count as one move. Only a slide of the multi-tile metric has more than one.
    pub fn slides<'a>(&self, steps: &'a [Move]) -> impl Iterator<Item = &'a [Move]> + use<'a> {
        let is_multi = self.metric() == Metric::Multi;
        steps.chunk_by(move |&last, &next| is_multi && is_same_slide(last, next))
    }

    /// The steps of a legal move that is given, as a hint does, by the cell that it leaves and the blank that it fills.
    pub fn steps_of(&self, slide: Move) -> Vec<Move> {
        let from = slide.from();
        let to = slide.to();
        let is_on_board = from.max(to) < self.board.cells();
        let stride = match self.board.columns().filter(|_| is_on_board && self.metric() == Metric::Multi) {
            Some(columns) if from / columns == to / columns => 1,
            Some(columns) if from % columns == to % columns => columns,
            _ => return vec![slide],
        };
        let along = |steps: usize| if from < to { to - steps * stride } else { to + steps * stride };
        (0..from.abs_diff(to) / stride).map(|made| Move::new(along(made + 1), along(made))).collect()
    }

    fn checked(board: Board, start: Position, goal: Arc<Goal>) -> Result<Self, InputError> {
        match goal.paint(&start) {
            Ok(colours) => Ok(Self::painted(board, start, goal, colours)),
            Err(mismatch) => Err(InputError::new(mismatch.fault(&board, &start, &goal.position))),
        }
    }

    /// The puzzle from the `start` to which legal `moves` have led.
    pub(super) fn moved(&self, start: Position, moves: &[Move]) -> Self {
        let mut colours = self.colours.clone();
        for step in moves.iter() {
            colours.swap(step.from(), step.to());
        }
        let board = self.board.clone();
        let goal = self.goal.clone();
        let cost = self.cost.clone();
        Self { board, start, goal, colours, without_walls: None, cost }.with_walls_removed()
    }

    /// Every single step that can be made from the start, in the order of the blanks that they fill.
    pub fn legal_moves(&self) -> Vec<Move> {
        let task = self.task();
        let mut moves: Vec<Move> =
            legal_moves(task.graph, task.blanks(), |cell| task.start[cell] == BLANK).collect();
        self.number_as_board(&mut moves);
        moves
    }

    /// `colours` are those that [`Goal::paint`] gave for `start`.
    pub(crate) fn painted(board: Board, start: Position, goal: Arc<Goal>, colours: Vec<Colour>) -> Self {
        Self {
            start: start.in_rows_of(board.columns()),
            board,
            goal,
            colours,
            without_walls: None,
            cost: None,
        }
        .with_walls_removed()
    }

    #[inline]
    fn with_walls_removed(mut self) -> Self {
        if self.colours.contains(&WALL) {
            self.without_walls = Some(Box::new(self.free_cells()));
        }
        self
    }

    /// The task on the cells that are not walls.
    fn free_cells(&self) -> Component {
        let cells: Vec<usize> = (0..self.colours.len()).filter(|&cell| self.colours[cell] != WALL).collect();
        let graph = Graph::among(&cells, |cell| self.board.neighbours(cell));
        let [start, goal] = [&self.colours, &self.goal.colours]
            .map(|colours| cells.iter().map(|&cell| colours[cell]).collect::<Vec<_>>());
        Component::on(graph, self.whole_cost(), cells, &start, &goal)
    }

    /// What moves cost on the whole board.
    #[inline]
    fn whole_cost(&self) -> &Cost {
        self.cost.as_ref().map_or(&Cost::Unit, |cost| &cost.of_colours)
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

    /// Whether the text that this was read from had no goal, so that it has the default one.
    pub fn has_default_goal(&self) -> bool {
        self.goal.is_assumed
    }

    /// The goal, if it is the default one only because none was given.
    pub(crate) fn assumed_goal(&self) -> Option<&Arc<Goal>> {
        self.goal.is_assumed.then_some(&self.goal)
    }

    pub(crate) fn task(&self) -> Task<'_> {
        match &self.without_walls {
            Some(free_cells) => free_cells.task(),
            None => Task {
                graph: self.board.graph(),
                start: &self.colours,
                goal: &self.goal.colours,
                cost: self.whole_cost(),
            },
        }
    }

    /// Renumbers moves of [`Self::task`].
    #[inline]
    pub(crate) fn number_as_board(&self, moves: &mut [Move]) {
        if let Some(free_cells) = &self.without_walls {
            for step in moves.iter_mut() {
                *step = free_cells.lift_move(*step);
            }
        }
    }

    /// Renumbers legal moves of the board as those of [`Self::task`].
    pub(crate) fn number_as_task(&self, moves: &mut [Move]) {
        if let Some(free_cells) = &self.without_walls {
            for step in moves.iter_mut() {
                *step = free_cells.own_move(*step);
            }
        }
    }

    /// The task that starts at the goal, which must have no wildcards.
    pub(crate) fn solved_task(&self) -> Result<Task<'_>, Error> {
        let task = self.task();
        if matches!(task.cost, Cost::Weights(_)) {
            return Err(Error::Refused(message!(
                "unsupported",
                [metric = Setting::named("metric"), weights = Setting::named("weights")],
                "a census and a scramble count moves, so they take {metric} but not {weights}",
                "普查和打乱数的是步数，所以可以指定 {metric}，不能指定 {weights}"
            )));
        }
        if task.is_partial() {
            return Err(Error::Refused(message!(
                "unsupported",
                "the goal must show every token; in place of `?`, give one label to those that do not matter",
                "目标必须写出每个棋子；请不用 `?`，而给无关紧要的棋子起同一个名字"
            )));
        }
        Ok(Task { start: task.goal, ..task })
    }

    /// For each colour of a goal without wildcards, a cell of the board that wants it.
    pub(crate) fn targets(&self) -> Vec<usize> {
        let mut targets = vec![0; self.board.cells() + 1];
        for (cell, &colour) in (0..).zip(self.task().goal) {
            targets[colour as usize] = self.board_cell(cell);
        }
        targets
    }

    /// The position that has these colours of [`Self::solved_task`].
    pub(crate) fn position_of(&self, colours: &[Colour]) -> Position {
        let goal = self.goal().cells();
        let targets = self.targets();
        let mut position = self.goal().clone();
        for (cell, &colour) in colours.iter().enumerate() {
            position.cells_mut()[self.board_cell(cell)] = goal[targets[colour as usize]].clone();
        }
        position
    }

    /// The board's number for a cell of [`Self::task`].
    pub(crate) fn board_cell(&self, task_cell: usize) -> usize {
        self.without_walls.as_ref().map_or(task_cell, |free_cells| free_cells.cells[task_cell])
    }
}

fn both_costs() -> InputError {
    InputError::new(CostFault::SlidesAndWeights)
}

fn check_size(subject: Subject, position: &Position, board: &Board) -> Result<(), InputError> {
    let has = position.cells().len();
    if has != board.cells() {
        return Err(InputError::new(PuzzleFault::CellCount {
            subject,
            has,
            other: Subject::Board,
            needs: board.cells(),
        }));
    }
    Ok(())
}

impl Mismatch {
    pub fn fault(&self, board: &Board, start: &Position, goal: &Position) -> PuzzleFault {
        let compare = |content: &Content| {
            let count =
                |position: &Position| position.cells().iter().filter(|&other| other == content).count();
            let token = Word::new(content);
            match (count(start), count(goal)) {
                (has, wants) if *content == Content::Blank => PuzzleFault::BlankCount { has, wants },
                (_, 0) => PuzzleFault::OnlyInStart { token },
                (0, _) => PuzzleFault::OnlyInGoal { token },
                (has, wants) => PuzzleFault::TokenCount { token, has, wants },
            }
        };
        match *self {
            Self::Surplus { start_cell } => compare(&start.cells()[start_cell]),
            Self::Shortage { goal_cell } => compare(&goal.cells()[goal_cell]),
            Self::Wall { cell } => {
                let subject =
                    if start.cells()[cell] == Content::Wall { Subject::Start } else { Subject::Goal };
                PuzzleFault::LoneWall { subject, place: board.describe_cell(cell) }
            }
            Self::AnyInStart { cell } => PuzzleFault::AnyInStart { place: board.describe_cell(cell) },
            Self::TooManyCells { cells } => PuzzleFault::TooManyCells { cells, limit: MAX_CELLS },
        }
    }
}
