//! One thread's work on a batch: from the rows of a chunk to their results.

use std::borrow::Borrow;
use std::sync::OnceLock;
use std::time::Duration;

use tilehop::unstable::BatchRow;
use tilehop::{Batch, Cancel, Error, InputError, Outcome, Puzzle, Solver};
use tilehop_common::games::Game;

use super::printer::{ChunkState, Printer, Results};

use crate::console::complaint;
use crate::exit::Exit;
use crate::report::{Style, Tag};

/// A worker hands over its results once it has spent this long on them, so that slow puzzles print one by one.
const MAX_PRINT_DELAY: Duration = Duration::from_millis(20);

/// A row that has a puzzle. It is boxed because it is handed on several times, and a row is large.
struct Accepted(Box<BatchRow>);

impl Borrow<Puzzle> for Accepted {
    fn borrow(&self) -> &Puzzle {
        self.0.puzzle.as_ref().expect("only a row that has a puzzle is accepted")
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
    pub fn solve_chunk(&mut self, batch: &mut Batch, index: u64, rows: impl Iterator<Item = BatchRow>) {
        let mut results = Results::default();
        let mut held = Duration::ZERO;
        let Self { remarks, encoding_note, .. } = *self;
        let mut rows = rows.map(|row| with_all_notes(Box::new(row), remarks, encoding_note));
        // Each turn solves the puzzles up to a row that is refused.
        loop {
            let mut refused = None;
            let puzzles = rows.by_ref().map_while(|row| match row.puzzle {
                Ok(_) => Some(Accepted(row)),
                Err(_) => {
                    refused = Some(row);
                    None
                }
            });
            let mut solved = batch.solve_many(puzzles);
            while !self.cancel.is_cancelled()
                && let Some((row, outcome)) = solved.next()
            {
                held += self.report(&row, outcome, &mut results);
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
                Some(row) => self.refuse_unread(&row, &mut results),
                None => return self.printer.add(index, results, ChunkState::Finished),
            }
        }
    }

    /// Reviews the game in each of the `rows` of the chunk with this `index`.
    pub fn grade_chunk(&self, solver: &Solver, index: u64, rows: impl Iterator<Item = BatchRow>) {
        for row in rows {
            let row = with_all_notes(Box::new(row), self.remarks, self.encoding_note);
            let mut results = Results::default();
            match &row.puzzle {
                Ok(puzzle) => self.grade(solver, &row, puzzle, &mut results),
                Err(_) => self.refuse_unread(&row, &mut results),
            }
            if self.cancel.is_cancelled() {
                return self.printer.add(index, Results::default(), ChunkState::Interrupted);
            }
            self.printer.add(index, results, ChunkState::MoreToCome);
        }
        self.printer.add(index, Results::default(), ChunkState::Finished);
    }

    fn grade(&self, solver: &Solver, row: &BatchRow, puzzle: &Puzzle, results: &mut Results) {
        let game = Game::read(puzzle, &row.moves, self.style.spelling.letters);
        match game.and_then(|game| Ok((solver.review(puzzle, &game.moves)?, game))) {
            Ok((review, game)) => {
                let tag = self.tag(row, results);
                self.style.review_line(&mut results.out, tag, puzzle, &game, &review);
                results.count(Exit::Success);
            }
            Err(error) => {
                let cause = error.downcast_ref::<InputError>();
                let reason = cause.map_or(error.to_string(), |cause| cause.message().into());
                self.refuse(row, &format!("the moves: {reason}"), cause, results);
            }
        }
    }

    /// Adds a puzzle's outcome to `results`, and returns the time that it took.
    fn report(
        &mut self,
        accepted: &Accepted,
        outcome: Result<Outcome, Error>,
        results: &mut Results,
    ) -> Duration {
        let row = &*accepted.0;
        let outcome = match outcome {
            Ok(outcome) => outcome,
            Err(error) => {
                self.refuse(row, &error.to_string(), None, results);
                return Duration::ZERO;
            }
        };
        let tag = self.tag(row, results);
        if !self.has_advised
            && let Some(advice) = self.style.hidden_advice(&outcome.answer)
        {
            self.has_advised = true;
            results.notes.push((tag.line, advice));
        }
        self.style.line(&mut results.out, tag, accepted.borrow(), &outcome);
        results.count(Exit::of(&outcome.answer));
        outcome.elapsed
    }

    fn refuse_unread(&self, row: &BatchRow, results: &mut Results) {
        if let Err(error) = &row.puzzle {
            self.refuse(row, error.message(), Some(error), results);
        }
    }

    fn refuse(&self, row: &BatchRow, reason: &str, error: Option<&InputError>, results: &mut Results) {
        let tag = self.tag(row, results);
        results.errors +=
            &complaint(&format!("line {}: {reason}", tag.line), error.and_then(InputError::place));
        self.style.invalid_line(&mut results.out, tag, reason);
        results.count(Exit::Invalid);
    }

    /// What a row's result is marked with. The row's own notes are added to `results`.
    fn tag<'r>(&self, BatchRow { line, id, notes, .. }: &'r BatchRow, results: &mut Results) -> Tag<'r>
    where
        'a: 'r,
    {
        results.notes.extend(notes.iter().skip(self.remarks.len()).map(|note| (*line, note.clone())));
        Tag { line: *line, id: id.as_deref(), notes: if notes.is_empty() { self.remarks } else { notes } }
    }
}

/// Gives `row` the note on the encoding if that bears on it. If it has any notes of its own, the `remarks` go before them.
#[inline]
fn with_all_notes(
    mut row: Box<BatchRow>,
    remarks: &[String],
    encoding_note: &OnceLock<String>,
) -> Box<BatchRow> {
    if !row.is_ascii {
        row.notes.extend(encoding_note.get().cloned());
    }
    if !row.notes.is_empty() {
        row.notes.splice(..0, remarks.iter().cloned());
    }
    row
}
