//! One thread's work on a batch: from the rows of a chunk to their results.

use std::borrow::{Borrow, Cow};
use std::sync::OnceLock;
use std::time::Duration;

use tilehop::batches::BatchRow;
use tilehop::{Batch, Cancel, Error, Message, Outcome, Place, Puzzle, Solver};
use tilehop_base::phrase;
use tilehop_common::failure::about;
use tilehop_common::games::Game;
use tilehop_common::report::{Context, worded};
use tilehop_common::request::Document;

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
    /// It bears on each row that is not ASCII.
    pub guessed_encoding: &'a OnceLock<&'static str>,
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
        let mut rows = rows.map(Box::new);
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
        let game = Game::read(puzzle, &row.moves, self.style.spelling.letters, self.cancel);
        match game.and_then(|game| Ok((solver.review(puzzle, &game.moves)?, game))) {
            Ok((review, game)) => {
                let notes = self.notes(row, results);
                self.style.review_line(&mut results.out, self.tag(row, &notes), puzzle, &game, &review);
                results.count(Exit::Success);
            }
            Err(failure) => {
                let reason = about(phrase!("the moves", "走法"), failure.without_place());
                self.refuse(row, &reason, failure.place(), results);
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
                self.refuse(row, &error.reason(), None, results);
                return Duration::ZERO;
            }
        };
        let notes = self.notes(row, results);
        if !self.has_advised
            && let Some(advice) = self.style.other_goals(&outcome.answer)
        {
            self.has_advised = true;
            results.notes.push((row.line, self.style.wording.text(&advice)));
        }
        self.style.line(&mut results.out, self.tag(row, &notes), accepted.borrow(), &outcome);
        results.count(Exit::of(&outcome.answer));
        outcome.elapsed
    }

    fn refuse_unread(&self, row: &BatchRow, results: &mut Results) {
        if let Err(error) = &row.puzzle {
            self.refuse(row, &error.reason(), error.place(), results);
        }
    }

    fn refuse(&self, row: &BatchRow, reason: &Message, place: Option<&Place>, results: &mut Results) {
        let notes = self.notes(row, results);
        let tag = self.tag(row, &notes);
        results.errors += &complaint(&tag.at_line(reason), place, self.style.wording);
        self.style.invalid_line(&mut results.out, tag, reason);
        results.count(Exit::Invalid);
    }

    /// All the notes that bear on `row`. Its own are added to `results`.
    #[inline]
    fn notes(&self, row: &BatchRow, results: &mut Results) -> Cow<'a, [String]> {
        let encoding = if row.is_ascii { None } else { self.guessed_encoding.get() };
        if row.notes.is_empty() && encoding.is_none() {
            return self.remarks.into();
        }
        let wording = self.style.wording;
        let mut own = worded(&row.notes, wording);
        own.extend(encoding.map(|name| wording.text(&Document::note_on_encoding(name))));
        results.notes.extend(own.iter().map(|note| (row.line, note.clone())));
        [self.remarks, &own].concat().into()
    }

    fn tag<'r>(&self, row: &'r BatchRow, notes: &'r [String]) -> Tag<'r> {
        Tag { line: row.line, context: Context { wording: self.style.wording, notes, id: row.id.as_deref() } }
    }
}
