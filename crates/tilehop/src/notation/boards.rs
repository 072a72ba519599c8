//! Which board a position is on, from the options and from what the position shows.

use std::str::FromStr;

use super::position::{Reading, square_side};
use super::text::lexer::normalised;
use crate::error::{InputError, counted, quoted};
use crate::model::{Board, Shape};

/// A family of boards. [`Shape`] describes each.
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
        let wanted = "a size such as 3x4 (rows x columns) or 9 (cells)";
        size.ok_or_else(|| InputError::new(format!("{} is not {wanted}", quoted(text))))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct BoardChoice {
    pub kind: BoardKind,
    pub size: Option<Size>,
    pub reach: Option<usize>,
    pub fixed: Option<Board>,
}

impl BoardChoice {
    pub fn has_rows(&self) -> bool {
        match &self.fixed {
            Some(board) => board.shape().rectangle().is_some(),
            None => !matches!(self.kind, BoardKind::Ring | BoardKind::Line),
        }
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
        let message = "there is no position to show the board's size; give --size, such as --size 4x4";
        make(self.given_shape()?.ok_or_else(|| InputError::new(message))?)
    }

    /// The board of a position, which messages call `name`, and of its `goal`. A `known` board of the right
    /// shape is reused.
    pub fn board_for(
        &self,
        (name, start): (&str, &Reading),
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
                    let side = square_side(cells).ok_or_else(|| shapeless(name, start))?;
                    self.shape(side, side)
                }
            },
        };
        let known = self.fixed.as_ref().or(known.filter(|board| board.shape() == shape));
        let board = known.cloned().map_or_else(|| make(shape), Ok)?;
        for (subject, reading) in [(name, start)].into_iter().chain(goal.map(|goal| ("goal", goal))) {
            let (has, needs) = (reading.cell_count(), board.cells());
            if has != needs {
                let other = match subject {
                    _ if self.cells().is_some() => "the board",
                    "goal" if cells == needs => "the start",
                    _ => "the goal",
                };
                let message = format!("the {subject} has {}, but {other} has {needs}", counted(has, "cell"));
                let error = reading.error_at(needs.min(has - 1), message);
                let advice =
                    start.lost_zero().or_else(|| goal?.lost_zero()).filter(|_| has.abs_diff(needs) == 1);
                return Err(advice.into_iter().fold(error, InputError::advising));
            } else if let (Some((rows, columns)), Some((height, width))) = (reading.shape, shape.rectangle())
                && (rows, columns) != (height, width)
            {
                return Err(reading.error(format!(
                    "the {subject} is {rows}x{columns}, but the board is {height}x{width} (rows x columns)"
                )));
            }
        }
        Ok(board)
    }

    fn given_shape(&self) -> Result<Option<Shape>, InputError> {
        let message = match (self.size, self.has_rows()) {
            (_, true) if self.reach.is_some() => "--reach needs --board ring or --board line".into(),
            (None, _) => return Ok(None),
            (Some(Size::Rectangle(rows, columns)), true) => return Ok(Some(self.shape(rows, columns))),
            (Some(Size::Cells(n) | Size::Rectangle(1, n)), false) => return Ok(Some(self.shape(1, n))),
            (Some(Size::Cells(n)), true) => {
                // `--size 4` more likely means 4x4 than 2x2.
                let side = square_side(n).filter(|_| n > 4).unwrap_or(n);
                format!("this board's size is rows x columns, such as --size {side}x{side}")
            }
            (Some(_), false) => "the size of a ring or line is its cells, such as --size 9".into(),
        };
        Err(InputError::new(message))
    }

    fn shape(&self, rows: usize, columns: usize) -> Shape {
        let reach = self.reach.unwrap_or(1);
        match self.kind {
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
        Shape::Graph => Err(InputError::new("a graph needs its edges; give --graph")),
    }
}

fn shapeless(name: &str, reading: &Reading) -> InputError {
    let cells = reading.cell_count();
    let error =
        reading.error(format!("the {name} has {cells} cells and no rows, and {cells} is not a square"));
    if let Some(advice) = reading.lost_zero().filter(|_| square_side(cells + 1).is_some()) {
        return error.advising(advice);
    }
    let rows = (1..=cells.isqrt()).rfind(|&rows| cells.is_multiple_of(rows)).unwrap_or(1);
    let flags = format!("--size {rows}x{} or --board line", cells / rows);
    error.advising(&format!("end each row with `/`, or give the shape, such as {flags}"))
}
