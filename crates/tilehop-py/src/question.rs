//! From Python's plain values to puzzles.

use std::collections::HashSet;
use std::ffi::CString;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use tilehop::unstable::Role;
use tilehop::{BoardKind, InputError, Letters, Metric, Notation, Puzzle, Weights};
use tilehop_common::arguments::{self, BOARD_KINDS, letters_named};
use tilehop_common::{costs, encoding, games, methods};

use crate::invalid;

/// The command's `--board` or else its `--graph-format`, its `--graph`, and its `--size`, `--reach` and
/// `--blank`. If the first is `map`, the second is the text of its `--map`. Then come its `--metric` and
/// `--weights`, which Python leaves out for the unit cost.
pub struct Board(
    String,
    Option<GraphText>,
    Option<String>,
    Option<usize>,
    Option<String>,
    Metric,
    Option<Weights>,
);

/// The items of a board without a cost.
const PLAIN_BOARD_ITEMS: usize = 5;

impl<'py> FromPyObject<'_, 'py> for Board {
    type Error = PyErr;

    fn extract(items: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let items = items.cast::<PyTuple>()?;
        let (kind, graph, size, reach, blank) = items.get_slice(0, PLAIN_BOARD_ITEMS).extract()?;
        if items.len() == PLAIN_BOARD_ITEMS {
            return Ok(Self(kind, graph, size, reach, blank, Metric::Single, None));
        }
        let (metric, weights): (String, Option<String>) =
            items.get_slice(PLAIN_BOARD_ITEMS, items.len()).extract()?;
        let weights =
            weights.map(|text| text.parse()).transpose().map_err(|why| invalid(format!("weights: {why}")))?;
        Ok(Self(kind, graph, size, reach, blank, costs::metric_named(&metric).map_err(invalid)?, weights))
    }
}

/// The text of a graph, and perhaps notes on how it was made.
#[derive(FromPyObject)]
enum GraphText {
    Text(String),
    Noted(String, Vec<String>),
}

/// The notes on one puzzle.
pub type Notes = Vec<String>;

/// A start and perhaps a goal, and perhaps the moves that are made first with the meaning of their letters. Without
/// a start those are made from the goal.
#[derive(FromPyObject)]
pub enum Positions {
    Given(String, Option<String>),
    After(Option<String>, Option<String>, String, String),
}

/// Each puzzle of a list, or why it is none.
type Puzzles = Vec<Result<Puzzle, String>>;

pub fn letters(name: &str) -> PyResult<Letters> {
    letters_named(name).map_err(invalid)
}

impl Board {
    pub fn notation(&self) -> PyResult<Notation> {
        let Self(kind, graph, size, reach, blank, ..) = self;
        let unknown = |_| {
            invalid(format!("the board `{kind}` is none of grid, torus, knight, ring and line, nor a graph"))
        };
        let mut notation = Notation::new().with_kind(match graph {
            Some(_) => BoardKind::Grid,
            None => methods::named("board", &BOARD_KINDS, kind).map_err(unknown)?,
        });
        if let Some(size) = size {
            notation = notation.with_size(size.parse().map_err(invalid)?);
        }
        if let Some(reach) = reach {
            notation = notation.with_reach(*reach);
        }
        if let Some(blank) = blank {
            notation = notation.with_blank(blank);
        }
        let Some(GraphText::Text(text) | GraphText::Noted(text, _)) = graph else { return Ok(notation) };
        if kind == "map" {
            return notation.with_map(text).map_err(|error| invalid(format!("map: {error}")));
        } else if kind != "grid" {
            notation = notation.with_graph_format(kind.parse().map_err(invalid)?);
        }
        notation.with_graph(text).map_err(invalid)
    }

    pub fn puzzle(&self, py: Python, positions: &Positions) -> PyResult<(Puzzle, Notes)> {
        self.read(py, |notation| positions.read(self, notation))
    }

    /// The puzzle that starts at `goal`.
    pub fn solved(&self, py: Python, goal: Option<&str>) -> PyResult<(Puzzle, Notes)> {
        self.read(py, |notation| self.with_cost(notation.solved(goal)))
    }

    fn with_cost(&self, read: Result<Puzzle, InputError>) -> Result<Puzzle, String> {
        read.and_then(|puzzle| costs::with_cost(puzzle, self.5, self.6.as_ref()))
            .map_err(|error| error.to_string())
    }

    /// The puzzle, whose notes have been given before.
    pub fn quietly(&self, positions: &Positions) -> PyResult<Puzzle> {
        positions.read(self, &mut self.notation()?).map_err(invalid)
    }

    /// Unless it `keeps_errors`, the first is raised, with the puzzle's place in the list. Each different note
    /// is a warning once.
    pub fn puzzles(
        &self,
        py: Python,
        list: &[Positions],
        keeps_errors: bool,
    ) -> PyResult<(Puzzles, Vec<Notes>)> {
        let (mut notation, shared) = self.notation_and_notes()?;
        let read = |(index, positions): (usize, &Positions)| {
            py.check_signals()?;
            match positions.read(self, &mut notation) {
                Err(error) if !keeps_errors => Err(invalid(format!("puzzles[{index}]: {error}"))),
                puzzle => Ok((puzzle, [shared.clone(), notation.take_notes()].concat())),
            }
        };
        let (puzzles, notes): (_, Vec<Notes>) = list.iter().enumerate().map(read).collect::<PyResult<_>>()?;
        let mut warned = HashSet::new();
        warn(py, notes.iter().flatten().filter(|&note| warned.insert(note)).cloned().collect())?;
        Ok((puzzles, notes))
    }

    fn read(
        &self,
        py: Python,
        read: impl FnOnce(&mut Notation) -> Result<Puzzle, String>,
    ) -> PyResult<(Puzzle, Notes)> {
        let (mut notation, mut notes) = self.notation_and_notes()?;
        let puzzle = read(&mut notation);
        notes.extend(notation.take_notes());
        // How the start was read may be what explains an error.
        let puzzle = puzzle
            .map_err(|error| invalid([error].iter().chain(&notes).cloned().collect::<Vec<_>>().join("; ")))?;
        warn(py, notes.clone()).and(Ok((puzzle, notes)))
    }

    /// The reader, and the notes on the graph.
    fn notation_and_notes(&self) -> PyResult<(Notation, Notes)> {
        let mut notation = self.notation()?;
        let given = if let Some(GraphText::Noted(_, notes)) = &self.1 { notes.clone() } else { Vec::new() };
        let notes = [given, notation.take_notes()].concat();
        Ok((notation, notes))
    }
}

impl Positions {
    pub fn read(&self, board: &Board, notation: &mut Notation) -> Result<Puzzle, String> {
        let puzzle = match self {
            Self::Given(start, goal) | Self::After(Some(start), goal, ..) => {
                arguments::puzzle(notation, start, goal.as_deref())
            }
            Self::After(None, goal, ..) => notation.solved(goal.as_deref()),
        };
        let puzzle = board.with_cost(puzzle)?;
        let Self::After(_, _, moves, letters) = self else { return Ok(puzzle) };
        games::after(&puzzle, moves, letters_named(letters)?).map_err(|error| format!("--after: {error}"))
    }
}

/// Issues as warnings what the command would print as notes. The warnings point at the caller of the
/// package's function.
pub fn warn(py: Python, notes: Vec<String>) -> PyResult<()> {
    notes.into_iter().try_for_each(|note| {
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note.replace('\0', " "))?, 2)
    })
}

/// The notes on each of the puzzles, if all can be read.
#[pyfunction]
pub fn validate(py: Python, board: Board, puzzles: Vec<Positions>) -> PyResult<Vec<Notes>> {
    board.puzzles(py, &puzzles, false).map(|(_, notes)| notes)
}

/// The start and the goal of a scenario on the map `board`, in the canonical form.
#[pyfunction]
#[pyo3(signature = (board, text, agents))]
pub fn scenario(board: Board, text: &str, agents: Option<usize>) -> PyResult<(String, String)> {
    let puzzle =
        board.notation()?.scenario(text, agents).map_err(|error| invalid(format!("scenario: {error}")))?;
    Ok((puzzle.start().to_string(), puzzle.goal().to_string()))
}

/// The text of a file as the command reads it, and the notes on its encoding.
#[pyfunction]
#[pyo3(signature = (bytes, name))]
pub fn decode(bytes: &[u8], name: Option<&str>) -> PyResult<(String, Notes)> {
    let encoding =
        name.map(encoding::named).transpose().map_err(|why| invalid(format!("encoding: {why}")))?;
    encoding::decode(bytes, encoding).map_err(|why| invalid(format!("cannot read the file: {why}")))
}

/// `start`, `goal` or `position` if a key or a column of this name holds one.
#[pyfunction]
pub fn role(name: &str) -> Option<&'static str> {
    Role::of(name).map(|role| match role {
        Role::Start => "start",
        Role::Goal => "goal",
        Role::Position => "position",
    })
}
