//! One thread's work on a batch: from the rows of a chunk to their results.

use std::borrow::Borrow;
use std::sync::OnceLock;
use std::time::Duration;

use tilehop::unstable::Row;
use tilehop::{Batch, Cancel, Error, InputError, Outcome, Puzzle, Solver};
use tilehop_common::games::Game;

use super::printer::{ChunkState, Printer, Results};

use crate::console::complaint;
use crate::exit::Exit;
use crate::report::{Style, Tag};

/// A worker hands over its results once it has spent this long on them, so that slow puzzles print one by one.
const MAX_PRINT_DELAY: Duration = Duration::from_millis(20);

/// What tells one row's result from the others.
struct RowLabel {
    line: u64,
    id: Option<String>,
    /// The notes on every puzzle and then the row's own, or none if it has none of its own.
    notes: Vec<String>,
}

/// A row that is a puzzle.
struct Accepted {
    label: RowLabel,
    puzzle: Puzzle,
}

struct Refused {
    label: RowLabel,
    error: InputError,
}

impl Borrow<Puzzle> for Accepted {
    fn borrow(&self) -> &Puzzle {
        &self.puzzle
    }
}

/// Sorts `row`, and gives it the `remarks` and the note on the encoding if it has notes of its own.
#[inline]
fn labelled(
    row: Row,
    remarks: &[String],
    encoding_note: &OnceLock<String>,
) -> Result<Accepted, Box<Refused>> {
    let Row { line, id, puzzle, mut notes, is_ascii, .. } = row;
    if !is_ascii {
        notes.extend(encoding_note.get().cloned());
    }
    if !notes.is_empty() {
        notes.splice(..0, remarks.iter().cloned());
    }
    let label = RowLabel { line, id, notes };
    match puzzle {
        Ok(puzzle) => Ok(Accepted { label, puzzle }),
        Err(error) => Err(Box::new(Refused { label, error })),
    }
}

/// What one thread needs to turn rows into results.
pub struct Worker<'a> {
    /// The notes that bear on every puzzle.
    pub remarks: &'a [String],
    /// The note that bears on each row that is not ASCII.
    pub encoding_note: &'a OnceLock<String>,
    /// Whether another goal has been suggested in a note.
    pub has_advised: bool,
    pub style: Style,
    pub printer: &'a Printer<'a>,
    pub cancel: &'a Cancel,
}

impl<'a> Worker<'a> {
    /// Solves the `rows` of the chunk with this `index`.
    pub fn solve_chunk(&mut self, batch: &mut Batch, index: u64, rows: impl Iterator<Item = Row>) {
        let mut results = Results::default();
        let mut held = Duration::ZERO;
        let Self { remarks, encoding_note, .. } = *self;
        let mut rows = rows.map(|row| labelled(row, remarks, encoding_note));
        // Each turn solves the puzzles up to a row that is refused.
        loop {
            let mut refused = None;
            let puzzles = rows.by_ref().map_while(|row| row.map_err(|row| refused = Some(row)).ok());
            let mut solved = batch.solve_many(puzzles);
            while !self.cancel.is_cancelled()
                && let Some((row, outcome)) = solved.next()
            {
                held += self.report(row, outcome, &mut results);
                if held > MAX_PRINT_DELAY {
                    self.printer.add(index, std::mem::take(&mut results), ChunkState::MoreToCome);
                    held = Duration::ZERO;
                }
            }
            drop(solved);
            match refused {
                _ if self.cancel.is_cancelled() => {
                    return self.printer.add(index, results, ChunkState::Interrupted);
                }
                Some(row) => self.refuse(&row.label, row.error.message(), Some(&row.error), &mut results),
                None => return self.printer.add(index, results, ChunkState::Finished),
            }
        }
    }

    /// Reviews the game in each of the `rows` of the chunk with this `index`.
    pub fn grade_chunk(&self, solver: &Solver, index: u64, rows: impl Iterator<Item = Row>) {
        for mut row in rows {
            let mut results = Results::default();
            let moves = std::mem::take(&mut row.moves);
            match labelled(row, self.remarks, self.encoding_note) {
                Ok(row) => self.grade(solver, &row, &moves, &mut results),
                Err(row) => self.refuse(&row.label, row.error.message(), Some(&row.error), &mut results),
            }
            if self.cancel.is_cancelled() {
                return self.printer.add(index, Results::default(), ChunkState::Interrupted);
            }
            self.printer.add(index, results, ChunkState::MoreToCome);
        }
        self.printer.add(index, Results::default(), ChunkState::Finished);
    }

    fn grade(&self, solver: &Solver, row: &Accepted, moves: &str, results: &mut Results) {
        let game = Game::read(&row.puzzle, moves, self.style.spelling.letters);
        match game.and_then(|game| Ok((solver.review(&row.puzzle, &game.moves)?, game))) {
            Ok((review, game)) => {
                let tag = self.tag(&row.label, results);
                self.style.review_line(&mut results.out, tag, &row.puzzle, &game, &review);
                results.count(Exit::Success);
            }
            Err(error) => {
                let cause = error.downcast_ref::<InputError>();
                let reason = cause.map_or(error.to_string(), |cause| cause.message().into());
                self.refuse(&row.label, &format!("the moves: {reason}"), cause, results);
            }
        }
    }

    /// Adds a puzzle's outcome to `results`, and returns the time that it took.
    fn report(&mut self, row: Accepted, outcome: Result<Outcome, Error>, results: &mut Results) -> Duration {
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(error) => {
                self.refuse(&row.label, &error.to_string(), None, results);
                return Duration::ZERO;
            }
        };
        let tag = self.tag(&row.label, results);
        if !self.has_advised
            && let Some(advice) = self.style.hidden_advice(&outcome.answer)
        {
            self.has_advised = true;
            results.notes.push((tag.line, advice));
        }
        self.style.line(&mut results.out, tag, &row.puzzle, &outcome);
        results.count(Exit::of(&outcome.answer));
        outcome.elapsed
    }

    fn refuse(&self, label: &RowLabel, reason: &str, error: Option<&InputError>, results: &mut Results) {
        let tag = self.tag(label, results);
        results.errors +=
            &complaint(&format!("line {}: {reason}", tag.line), error.and_then(InputError::place));
        self.style.invalid_line(&mut results.out, tag, reason);
        results.count(Exit::Invalid);
    }

    /// What a row's result is marked with. The row's own notes are added to `results`.
    fn tag<'r>(&self, RowLabel { line, id, notes }: &'r RowLabel, results: &mut Results) -> Tag<'r>
    where
        'a: 'r,
    {
        results.notes.extend(notes.iter().skip(self.remarks.len()).map(|note| (*line, note.clone())));
        Tag { line: *line, id: id.as_deref(), notes: if notes.is_empty() { self.remarks } else { notes } }
    }
}
