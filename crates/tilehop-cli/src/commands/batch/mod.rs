//! `tilehop batch`: one worker on each thread solves chunks of lines, and the results are printed in order.

mod blocks;
mod columns;
mod kinds;
mod layout;
mod lines;
mod printer;
mod rows;

use std::time::Duration;

use anyhow::{Context, Result};
use tilehop::{Batch, Cancel, Error, InputError, Outcome, Puzzle};
use tilehop_common::batch::solve_in_chunks;
use tilehop_common::encoding::Decoder;
use tilehop_common::words::counted;

use self::layout::{Heading, LayoutDetector};
use self::lines::{Chunk, LineReader};
use self::printer::{ChunkState, Printer, Results};
use self::rows::{Row, RowLabel, RowReader};
use crate::args::{BatchArgs, RunArgs};
use crate::console::{Console, complaint};
use crate::exit::Exit;
use crate::input::Source;
use crate::report::{Style, Tag};
use crate::setup::PUZZLE_TIME;
use crate::signals;

/// A worker hands over its results once it has spent this long on them, so that slow puzzles print one by one.
const MAX_PRINT_DELAY: Duration = Duration::from_millis(20);

pub fn run(args: &BatchArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let (notation, source) =
        (args.board.notation(run, &mut None, console)?, Source::new(args.file.as_deref()));
    let (input, length) = source.open(console)?;
    let (cancel, options) = (signals::catch_signals(), run.options(console));
    let (threads, solver) =
        (options.threads, run.solver(options, run.time(PUZZLE_TIME), cancel.clone(), console));
    let mut reader = LineReader::new(input, length, Decoder::new(run.encoding), cancel.clone())
        .with_context(|| source.unreadable())?;
    let is_sized = args.board.size.is_some() || args.board.graph.is_some();
    let Heading { layout, count: announced, remarks, notes } =
        LayoutDetector::new(&mut reader, notation.clone(), is_sized).read()?;
    remarks.iter().for_each(|remark| console.remark(remark));
    notes.iter().for_each(|note| console.note(note));
    let (printer, remarks) = (Printer::new(console, &cancel), console.remarks());
    let next_chunk = |wanted: usize| reader.next_chunk(wanted);
    solve_in_chunks(&solver, threads, &cancel, next_chunk, || {
        let has_comments = args.board.blank.as_deref() != Some("#");
        let mut rows =
            RowReader { notation: notation.clone(), layout: &layout, has_comments, remarks: &remarks };
        let mut worker = Worker {
            remarks: &remarks,
            has_advised: false,
            style: Style::of(run),
            printer: &printer,
            cancel: &cancel,
        };
        move |batch: &mut Batch, chunk: Chunk| worker.solve_chunk(batch, &mut rows, &chunk)
    });
    let (exit, done) = printer.finish()?;
    if let Some(announced) = announced.filter(|&announced| announced != done && !cancel.is_cancelled()) {
        console.note(&format!(
            "the first line counts {}, but the batch has {done}",
            counted(announced, "puzzle")
        ));
    }
    reader.failure.map_or(Ok(exit), |cause| Err(cause).with_context(|| source.unreadable()))
}

/// What one thread needs to turn rows into results.
struct Worker<'a> {
    /// The notes that bear on every puzzle.
    remarks: &'a [String],
    /// Whether another goal has been suggested in a note.
    has_advised: bool,
    style: Style,
    printer: &'a Printer<'a>,
    cancel: &'a Cancel,
}

impl<'a> Worker<'a> {
    fn solve_chunk(&mut self, batch: &mut Batch, reader: &mut RowReader, chunk: &Chunk) {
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
