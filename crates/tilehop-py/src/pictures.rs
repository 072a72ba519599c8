//! What a result works out on demand: its letters and positions, what a notebook shows, and what `export` saves.

use std::path::{Path, PathBuf};

use pyo3::prelude::*;
use tilehop::{Cancel, Move, Puzzle};
use tilehop_base::words::Setting;
use tilehop_common::defaults;
use tilehop_common::failure::{Result, Within};
use tilehop_common::games::Game;
use tilehop_common::request::{Command, Job};
use tilehop_draw::{AnswerSummary, DrawError, Picture, PictureFormat, ReviewMarks, unwritten};

use crate::calls::Caller;
use crate::entries::Entry;
use crate::exceptions::{OrRaise, warn};
use crate::request::Request;

type Pairs = Vec<[usize; 2]>;

/// The attributes of a result that its picture shows. Only a review has the last two.
#[derive(FromPyObject)]
pub struct Shown {
    moves: Option<Pairs>,
    lower_bound: Option<u64>,
    #[pyo3(default)]
    distances: Vec<Option<u64>>,
    #[pyo3(default)]
    wasted: Vec<usize>,
}

/// The puzzle of a result, read again.
#[pyclass(frozen, module = "tilehop._core")]
pub struct Subject {
    request: Py<Request>,
    puzzle: Puzzle,
    reviewed: Option<Game>,
}

#[pymethods]
impl Subject {
    /// That of a `request`, or of an `entry` in its set.
    #[new]
    #[pyo3(signature = (request, entry))]
    fn new(py: Python, request: Py<Request>, entry: Option<&Entry>) -> PyResult<Self> {
        let job = &request.get().job;
        let read = || -> Result<_> {
            let Some(entry) = entry else {
                let question = job.ask(None, &Cancel::new(), &mut Vec::new())?;
                return Ok((question.puzzle, question.game.filter(|_| job.command == Command::Review)));
            };
            let mut notation = job.notation_with_goal(&Cancel::new(), &mut Vec::new())?;
            Ok((entry.read(job, &mut notation).puzzle?, None))
        };
        let (puzzle, reviewed) = py.detach(read).or_raise(py, job.wording)?;
        Ok(Self { request, puzzle, reviewed })
    }

    /// The letters of `moves`, if they are unambiguous.
    fn letters(&self, py: Python, moves: Pairs) -> PyResult<Option<String>> {
        Ok(self.job().spelling().of(&self.puzzle, &self.legal(py, &moves)?))
    }

    /// The start, and the position after each of `moves`.
    fn positions(&self, py: Python, moves: Pairs) -> PyResult<Vec<String>> {
        let mut puzzle = self.puzzle.clone();
        let mut positions = vec![puzzle.start().to_string()];
        for [from, to] in moves {
            py.check_signals()?;
            puzzle = puzzle.after(&[Move::new(from, to)]).or_raise(py, self.job().wording)?;
            positions.push(puzzle.start().to_string());
        }
        Ok(positions)
    }

    /// The steps as SVG, or just the start and the goal if the steps are too many.
    fn draw_moves(&self, py: Python, shown: Shown) -> PyResult<String> {
        let puzzle = &self.puzzle;
        self.with_summary(py, &shown, |summary| {
            tilehop_draw::strip(puzzle, summary)
                .unwrap_or_else(|_| tilehop_draw::ends(puzzle, &summary.verdict(puzzle)))
        })
    }

    fn draw_ends(&self, title: &str) -> String {
        tilehop_draw::ends(&self.puzzle, title)
    }

    fn draw_census(&self, counts: Vec<u64>, complete: bool) -> String {
        tilehop_draw::chart(self.puzzle.board(), &counts, complete)
    }

    fn draw_tree(&self, py: Python) -> PyResult<String> {
        tilehop_draw::tree(&self.puzzle).or_raise(py, self.job().wording)
    }

    fn export_moves(&self, py: Python, shown: Shown, path: PathBuf) -> PyResult<()> {
        let job = self.job();
        let format =
            PictureFormat::for_moves(&path).within(|| Setting::named("export")).or_raise(py, job.wording)?;
        let caller = Caller { wording: job.wording, watcher: None };
        let picture = self.with_summary(py, &shown, |summary| {
            caller.patiently(py, |attempt| format.moves(&self.puzzle, summary, memory(job), &attempt.cancel))
        })??;
        save(py, job, picture, &path)
    }

    fn export_drawing(&self, py: Python, svg: String, path: PathBuf) -> PyResult<()> {
        let job = self.job();
        let format = PictureFormat::for_drawing(&path)
            .within(|| Setting::named("export"))
            .or_raise(py, job.wording)?;
        save(py, job, format.document(svg, memory(job)), &path)
    }
}

impl Subject {
    fn job(&self) -> &Job {
        &self.request.get().job
    }

    /// A result's moves are an attribute, which its owner may have changed.
    fn legal(&self, py: Python, pairs: &[[usize; 2]]) -> PyResult<Vec<Move>> {
        let moves: Vec<Move> = pairs.iter().map(|&[from, to]| Move::new(from, to)).collect();
        self.puzzle.replay(&moves).or_raise(py, self.job().wording)?;
        Ok(moves)
    }

    fn with_summary<R>(
        &self,
        py: Python,
        shown: &Shown,
        draw: impl FnOnce(AnswerSummary) -> R,
    ) -> PyResult<R> {
        let Shown { lower_bound, distances, wasted, .. } = shown;
        let solution = shown.moves.as_deref().map(|pairs| self.legal(py, pairs)).transpose()?;
        let played = self.reviewed.as_ref().map(|game| &game.moves[..]);
        // A review that a limit stopped before its moves were read has no distances for them.
        let review = played.filter(|moves| self.puzzle.slides(moves).count() < distances.len());
        Ok(draw(AnswerSummary {
            moves: played.or(solution.as_deref()),
            lower_bound: *lower_bound,
            review: review.map(|_| ReviewMarks { distances, wasted }),
        }))
    }
}

/// A picture may take all the memory of its job.
pub fn memory(job: &Job) -> u64 {
    defaults::options(job).memory
}

pub fn save(py: Python, job: &Job, picture: Result<Picture, DrawError>, path: &Path) -> PyResult<()> {
    let picture = picture.within(|| unwritten(path)).or_raise(py, job.wording)?;
    warn(py, picture.note().map(|note| job.wording.text(&note)))?;
    picture.save(path).within(|| unwritten(path)).or_raise(py, job.wording)
}
