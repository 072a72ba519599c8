//! One thread's work on a batch: from the rows of a chunk to their results.

use std::time::Duration;

use tilehop::{Batch, Cancel, Error, InputError, Outcome, Puzzle, Solver};
use tilehop_common::games::Game;

use super::lines::Chunk;
use super::printer::{ChunkState, Printer, Results};
use super::rows::{Row, RowLabel, RowReader};
use crate::console::complaint;
use crate::exit::Exit;
use crate::report::{Style, Tag};

/// A worker hands over its results once it has spent this long on them, so that slow puzzles print one by one.
const MAX_PRINT_DELAY: Duration = Duration::from_millis(20);

/// What one thread needs to turn rows into results.
pub struct Worker<'a> {
    /// The notes that bear on every puzzle.
    pub remarks: &'a [String],
    /// Whether another goal has been suggested in a note.
    pub has_advised: bool,
    pub style: Style,
    pub printer: &'a Printer<'a>,
    pub cancel: &'a Cancel,
}

impl<'a> Worker<'a> {
    pub fn solve_chunk(&mut self, batch: &mut Batch, reader: &mut RowReader, chunk: &Chunk) {
        let (mut results, mut held) = (Results::default(), Duration::ZERO);
        let mut rows = chunk.lines().filter_map(|line| reader.read(chunk, line));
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
                    self.printer.add(chunk.index, std::mem::take(&mut results), ChunkState::MoreToCome);
                    held = Duration::ZERO;
                }
            }
            drop(solved);
            match refused {
                _ if self.cancel.is_cancelled() => {
                    return self.printer.add(chunk.index, results, ChunkState::Interrupted);
                }
                Some(row) => self.refuse(&row.label, &row.contents.0, row.contents.1.as_ref(), &mut results),
                None => return self.printer.add(chunk.index, results, ChunkState::Finished),
            }
        }
    }

    /// Reviews the game in each row of `chunk`.
    pub fn grade_chunk(&self, solver: &Solver, reader: &mut RowReader, chunk: &Chunk) {
        for line in chunk.lines() {
            let (Some(row), mut results) = (reader.read(chunk, line), Results::default()) else { continue };
            match row {
                Ok(row) => self.grade(solver, &row, &reader.moves(line.1.unwrap_or_default()), &mut results),
                Err(row) => self.refuse(&row.label, &row.contents.0, row.contents.1.as_ref(), &mut results),
            }
            if self.cancel.is_cancelled() {
                return self.printer.add(chunk.index, Results::default(), ChunkState::Interrupted);
            }
            self.printer.add(chunk.index, results, ChunkState::MoreToCome);
        }
        self.printer.add(chunk.index, Results::default(), ChunkState::Finished);
    }

    fn grade(&self, solver: &Solver, row: &Row<Puzzle>, moves: &str, results: &mut Results) {
        let game = Game::read(&row.contents, moves, self.style.spelling.letters);
        match game.and_then(|game| Ok((solver.review(&row.contents, &game.moves)?, game))) {
            Ok((review, game)) => {
                let tag = self.tag(&row.label, results);
                self.style.review_line(&mut results.out, tag, &row.contents, &game, &review);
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
    fn report(
        &mut self,
        row: Row<Puzzle>,
        outcome: Result<Outcome, Error>,
        results: &mut Results,
    ) -> Duration {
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
        self.style.line(&mut results.out, tag, &row.contents, &outcome);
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
