//! Which board a position is on, from the options and from what the position shows.

use std::str::FromStr;

use super::position::{Reading, square_side};
use super::text::lexer::normalised;
use crate::error::{BoardFault, InputError, PuzzleFault, Remedy, Setting, Subject, Word};
use crate::model::{Board, Shape};

/// A family of boards. [`Shape`] describes each. It parses from its name, such as `ring`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are the shapes of the same names")]
pub enum BoardKind {
    #[default]
    Grid,
    Torus,
    Knight,
    Ring,
    Line,
}

impl FromStr for BoardKind {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match normalised(text).trim().to_ascii_lowercase().as_str() {
            "grid" => Ok(Self::Grid),
            "torus" => Ok(Self::Torus),
            "knight" => Ok(Self::Knight),
            "ring" => Ok(Self::Ring),
            "line" => Ok(Self::Line),
            _ => Err(InputError::new(BoardFault::NotKind { text: Word::new(text) })),
        }
    }
}

/// A board's size. It parses from `3x4` or `9`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// Rows and columns.
    Rectangle(usize, usize),
    /// The cells of a ring or line.
    Cells(usize),
}

impl FromStr for Size {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let number = |part: &str| part.trim().parse().ok().filter(|&number: &usize| number > 0);
        let ascii = normalised(text);
        let size = match ascii.split_once(['x', 'X', '×', '*']) {
            Some((rows, columns)) => number(rows).zip(number(columns)).map(|(a, b)| Self::Rectangle(a, b)),
            None => number(&ascii).map(Self::Cells),
        };
        size.ok_or_else(|| InputError::new(BoardFault::NotSize { text: Word::new(text) }))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct BoardChoice {
    /// Without one the board is a grid.
    pub kind: Option<BoardKind>,
    pub size: Option<Size>,
    pub reach: Option<usize>,
    pub fixed: Option<Board>,
}

impl BoardChoice {
    pub fn has_rows(&self) -> bool {
        match &self.fixed {
            Some(board) => board.shape().rectangle().is_some(),
            None => !matches!(self.kind, Some(BoardKind::Ring | BoardKind::Line)),
        }
    }

    pub fn is_given(&self) -> bool {
        self.kind.is_some() || self.size.is_some() || self.fixed.is_some()
    }

    /// The number of cells, if the options fix it.
    pub fn cells(&self) -> Option<usize> {
        match (&self.fixed, self.size) {
            (Some(board), _) => Some(board.cells()),
            (_, Some(Size::Rectangle(rows, columns))) => Some(rows.saturating_mul(columns)),
            (_, Some(Size::Cells(cells))) if !self.has_rows() => Some(cells),
            _ => None,
        }
    }

    /// The rows and columns, if the options fix them.
    pub fn rectangle(&self) -> Option<(usize, usize)> {
        match (&self.fixed, self.size) {
            (Some(board), _) => board.shape().rectangle(),
            (_, Some(Size::Rectangle(rows, columns))) => Some((rows, columns)),
            _ => None,
        }
    }

    pub fn without_position(&self) -> Result<Board, InputError> {
        if let Some(board) = &self.fixed {
            return Ok(board.clone());
        }
        let example = Remedy::GiveShape(Setting::size(4, 4));
        make(self.given_shape()?.ok_or_else(|| InputError::new(BoardFault::NoSize).advising(example))?)
    }

    /// The board of a position, which is the `name` of messages, and of its `goal`. A `known` board of the right
    /// shape is reused.
    pub fn board_for(
        &self,
        name: Subject,
        start: &Reading,
        goal: Option<&Reading>,
        known: Option<&Board>,
    ) -> Result<Board, InputError> {
        let cells = start.position.cells().len();
        let shape = match (&self.fixed, start.shape.or(goal.and_then(|goal| goal.shape))) {
            (Some(board), _) => board.shape(),
            (None, shown) => match (self.given_shape()?, shown) {
                (Some(shape), _) => shape,
                (None, Some((rows, columns))) => self.shape(rows, columns),
                (None, None) if !self.has_rows() => self.shape(1, cells),
                (None, None) => {
                    let side = square_side(cells).ok_or_else(|| shapeless(name.clone(), start))?;
                    self.shape(side, side)
                }
            },
        };
        let known = self.fixed.as_ref().or(known.filter(|board| board.shape() == shape));
        let board = known.cloned().map_or_else(|| make(shape), Ok)?;
        for (subject, reading) in [(name, start)].into_iter().chain(goal.map(|goal| (Subject::Goal, goal))) {
            let has = reading.cell_count();
            let needs = board.cells();
            if has != needs {
                let other = match subject {
                    _ if self.cells().is_some() => Subject::Board,
                    Subject::Goal if cells == needs => Subject::Start,
                    _ => Subject::Goal,
                };
                let error = reading
                    .error_at(needs.min(has - 1), PuzzleFault::CellCount { subject, has, other, needs });
                let may_have_lost_zero = has.abs_diff(needs) == 1
                    && [start].into_iter().chain(goal).any(Reading::may_have_lost_zero);
                return Err(error.advising_all(may_have_lost_zero.then_some(Remedy::RestoreZero)));
            } else if let (Some((rows, columns)), Some((board_rows, board_columns))) =
                (reading.shape, shape.rectangle())
                && (rows, columns) != (board_rows, board_columns)
            {
                return Err(reading.error(PuzzleFault::OtherShape {
                    subject,
                    rows,
                    columns,
                    board_rows,
                    board_columns,
                }));
            }
        }
        Ok(board)
    }

    fn given_shape(&self) -> Result<Option<Shape>, InputError> {
        match (self.size, self.has_rows()) {
            (_, true) if self.reach.is_some() => {
                let kinds = ["ring", "line"].map(|kind| Remedy::Give(Setting::new("board", kind)));
                Err(InputError::new(BoardFault::ReachWithRows).advising_all(kinds))
            }
            (None, _) => Ok(None),
            (Some(Size::Rectangle(rows, columns)), true) => Ok(Some(self.shape(rows, columns))),
            (Some(Size::Cells(n) | Size::Rectangle(1, n)), false) => Ok(Some(self.shape(1, n))),
            (Some(Size::Cells(n)), true) => {
                // `--size 4` more likely means 4x4 than 2x2.
                let side = square_side(n).filter(|_| n > 4).unwrap_or(n);
                let example = Remedy::GiveShape(Setting::size(side, side));
                Err(InputError::new(BoardFault::SizeNeedsRows).advising(example))
            }
            (Some(Size::Rectangle(rows, columns)), false) => {
                let example = Remedy::GiveShape(Setting::cells(rows.saturating_mul(columns)));
                Err(InputError::new(BoardFault::SizeNeedsCells).advising(example))
            }
        }
    }

    fn shape(&self, rows: usize, columns: usize) -> Shape {
        let reach = self.reach.unwrap_or(1);
        match self.kind.unwrap_or_default() {
            BoardKind::Grid => Shape::Grid { rows, columns },
            BoardKind::Torus => Shape::Torus { rows, columns },
            BoardKind::Knight => Shape::Knight { rows, columns },
            BoardKind::Ring => Shape::Ring { cells: columns, reach },
            BoardKind::Line => Shape::Line { cells: columns, reach },
        }
    }
}

fn make(shape: Shape) -> Result<Board, InputError> {
    match shape {
        Shape::Grid { rows, columns } => Board::grid(rows, columns),
        Shape::Torus { rows, columns } => Board::torus(rows, columns),
        Shape::Knight { rows, columns } => Board::knight(rows, columns),
        Shape::Ring { cells, reach } => Board::ring(cells, reach),
        Shape::Line { cells, reach } => Board::line(cells, reach),
        Shape::Graph => Err(InputError::new(BoardFault::NoEdges).advising(Setting::named("graph"))),
    }
}

fn shapeless(subject: Subject, reading: &Reading) -> InputError {
    let cells = reading.cell_count();
    let error = reading.error(PuzzleFault::Shapeless { subject, cells });
    if reading.may_have_lost_zero() && square_side(cells + 1).is_some() {
        return error.advising(Remedy::RestoreZero);
    }
    let rows = (1..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows)).unwrap_or(1);
    error
        .advising(Remedy::EndRows)
        .advising(Remedy::GiveShape(Setting::size(rows, cells / rows)))
        .advising(Setting::new("board", "line"))
}
