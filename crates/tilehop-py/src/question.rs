//! From Python's plain values to puzzles.

use std::collections::HashSet;
use std::ffi::CString;

use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use tilehop::unstable::line_with_id;
use tilehop::{InputError, Letters, Notation, Puzzle};
use tilehop_common::arguments::{self, letters_named};
use tilehop_common::{encoding, games};

use crate::invalid;

/// The command's options of the board, the cost and the default goal: `BoardOptions` in python/tilehop/_inputs.py.
#[derive(FromPyObject)]
pub struct Board {
    kind: Option<String>,
    /// The text of a graph file, or if the format is `map`, of a map.
    graph: Option<String>,
    graph_format: Option<String>,
    /// The note on the encoding of that file.
    graph_note: Option<String>,
    unweighted: bool,
    size: Option<String>,
    reach: Option<usize>,
    blank: Option<String>,
    metric: String,
    weights: Option<String>,
    /// The goal of the puzzles in a list that have none.
    goal: Option<String>,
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

/// The puzzles of a list.
#[derive(Default)]
pub struct Puzzles {
    /// Each puzzle, or why it is none.
    pub read: Vec<Result<Puzzle, String>>,
    pub notes: Vec<Notes>,
    pub ids: Vec<Option<String>>,
}

pub fn letters(name: &str) -> PyResult<Letters> {
    letters_named(name).map_err(invalid)
}

impl Board {
    pub fn notation(&self) -> PyResult<Notation> {
        let named = |name: &'static str| move |error: InputError| invalid(format!("{name}: {error}"));
        let metric = self.metric.parse().map_err(named("metric"))?;
        let mut notation = Notation::new().with_metric(metric).with_unweighted(self.unweighted);
        if let Some(weights) = &self.weights {
            notation = notation.with_weights(weights.parse().map_err(named("weights"))?);
        }
        if let Some(kind) = &self.kind {
            let unknown = |_| {
                invalid(format!(
                    "the board `{kind}` is none of grid, torus, knight, ring and line, nor a graph"
                ))
            };
            notation = notation.with_kind(kind.parse().map_err(unknown)?);
        }
        if let Some(size) = &self.size {
            notation = notation.with_size(size.parse().map_err(invalid)?);
        }
        if let Some(reach) = self.reach {
            notation = notation.with_reach(reach);
        }
        if let Some(blank) = &self.blank {
            notation = notation.with_blank(blank);
        }
        if let Some(goal) = &self.goal {
            notation = notation.with_goal(goal);
        }
        let Some(text) = &self.graph else { return Ok(notation) };
        match self.graph_format.as_deref() {
            Some("map") => notation.with_map(text).map_err(named("map")),
            Some(format) => {
                notation.with_graph_format(format.parse().map_err(invalid)?).with_graph(text).map_err(invalid)
            }
            None => notation.with_graph(text).map_err(invalid),
        }
    }

    pub fn puzzle(&self, py: Python, positions: &Positions) -> PyResult<(Puzzle, Notes)> {
        self.read(py, |notation| positions.read(self, notation))
    }

    /// The puzzle that starts at `goal`.
    pub fn solved(&self, py: Python, goal: Option<&str>) -> PyResult<(Puzzle, Notes)> {
        self.read(py, |notation| notation.solved(goal).map_err(|error| error.to_string()))
    }

    /// The puzzle, whose notes have been given before.
    pub fn quietly(&self, positions: &Positions) -> PyResult<Puzzle> {
        positions.read(self, &mut self.notation()?).map_err(invalid)
    }

    /// Unless it `keeps_errors`, the first is raised, with the puzzle's place in the list. Each different note
    /// is a warning once.
    pub fn puzzles(&self, py: Python, list: &[Positions], keeps_errors: bool) -> PyResult<Puzzles> {
        let (mut notation, shared) = self.notation_and_notes()?;
        let mut puzzles = Puzzles::default();
        for (index, positions) in list.iter().enumerate() {
            py.check_signals()?;
            let (puzzle, id) = positions.read_with_id(self, &mut notation);
            if let (Err(error), false) = (&puzzle, keeps_errors) {
                return Err(invalid(format!("puzzles[{index}]: {error}")));
            }
            puzzles.read.push(puzzle);
            puzzles.notes.push([shared.clone(), notation.take_notes()].concat());
            puzzles.ids.push(id);
        }
        let mut warned = HashSet::new();
        warn(py, puzzles.notes.iter().flatten().filter(|&note| warned.insert(note)).cloned().collect())?;
        Ok(puzzles)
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
        let notes = self.graph_note.iter().cloned().chain(notation.take_notes()).collect();
        Ok((notation, notes))
    }
}

impl Positions {
    pub fn read(&self, board: &Board, notation: &mut Notation) -> Result<Puzzle, String> {
        let (puzzle, _) = self.read_with_id(board, notation);
        puzzle
    }

    /// The puzzle, and its id if it is a record that has one.
    fn read_with_id(
        &self,
        board: &Board,
        notation: &mut Notation,
    ) -> (Result<Puzzle, String>, Option<String>) {
        let (puzzle, id) = match self {
            // A goal of its own takes the place of the list's.
            Self::Given(start, None) if board.goal.is_some() || !start.contains('\n') => {
                line_with_id(notation, start)
            }
            Self::Given(start, goal) | Self::After(Some(start), goal, ..) => {
                (arguments::puzzle(notation, start, goal.as_deref()), None)
            }
            Self::After(None, goal, ..) => (notation.solved(goal.as_deref()), None),
        };
        (puzzle.map_err(|error| error.to_string()).and_then(|puzzle| self.after_moves(puzzle)), id)
    }

    fn after_moves(&self, puzzle: Puzzle) -> Result<Puzzle, String> {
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

/// The notes on each of the puzzles and their ids, if all can be read.
#[pyfunction]
pub fn validate(
    py: Python,
    board: Board,
    puzzles: Vec<Positions>,
) -> PyResult<(Vec<Notes>, Vec<Option<String>>)> {
    board.puzzles(py, &puzzles, false).map(|puzzles| (puzzles.notes, puzzles.ids))
}

/// The start and the goal of a scenario on the map `board`, in the canonical form.
#[pyfunction]
#[pyo3(signature = (board, text, agents))]
pub fn scenario(board: Board, text: &str, agents: Option<usize>) -> PyResult<(String, String)> {
    let puzzle =
        board.notation()?.scenario(text, agents).map_err(|error| invalid(format!("scenario: {error}")))?;
    Ok((puzzle.start().to_string(), puzzle.goal().to_string()))
}

/// The text of a file as the command reads it, and any note on its encoding.
#[pyfunction]
#[pyo3(signature = (bytes, name))]
pub fn decode(bytes: &[u8], name: Option<&str>) -> PyResult<(String, Option<String>)> {
    let encoding =
        name.map(encoding::named).transpose().map_err(|why| invalid(format!("encoding: {why}")))?;
    encoding::decode(bytes, encoding).map_err(|why| invalid(format!("cannot read the file: {why}")))
}
