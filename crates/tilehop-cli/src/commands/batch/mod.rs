//! `tilehop batch`: one worker on each thread solves chunks of lines, and the results are printed in order.

mod blocks;
mod columns;
mod kinds;
mod layout;
mod lines;
mod printer;

use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;
use tilehop::{Batch, Cancel, InputError, Notation, Puzzle};
use tilehop_common::batch::solve_in_chunks;
use tilehop_common::encoding::Decoder;
use tilehop_common::words::counted;

use self::kinds::{Numbered, is_blank, is_comment};
use self::layout::{BatchLayout, Heading, LayoutDetector};
use self::lines::{Chunk, LineReader};
use self::printer::{ChunkState, Printer, Results};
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
    let (notation, source) = (args.board.notation(run, console)?, Source::new(args.file.as_deref()));
    let (input, length) = source.open(console)?;
    let (cancel, options) = (signals::catch_signals(), run.options());
    let (threads, solver) = (options.threads, run.solver(options, PUZZLE_TIME, cancel.clone(), console));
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
        let mut worker = Worker {
            notation: notation.clone(),
            layout: &layout,
            has_comments: args.board.blank.as_deref() != Some("#"),
            remarks: &remarks,
            has_advised: false,
            style: Style::of(run),
            printer: &printer,
            cancel: &cancel,
        };
        move |batch: &mut Batch, chunk: Chunk| worker.solve_chunk(batch, &chunk)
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

/// What one thread needs to turn lines into results.
struct Worker<'a> {
    notation: Notation,
    layout: &'a BatchLayout,
    /// Whether `#` begins a comment, and has not been named as the blank.
    has_comments: bool,
    /// The notes that bear on every puzzle.
    remarks: &'a [String],
    /// Whether another goal has been suggested in a note.
    has_advised: bool,
    style: Style,
    printer: &'a Printer<'a>,
    cancel: &'a Cancel,
}

impl Worker<'_> {
    fn solve_chunk(&mut self, batch: &mut Batch, chunk: &Chunk) {
        let (mut results, mut held, mut state) = (Results::default(), Duration::ZERO, ChunkState::Finished);
        for (number, line) in chunk.lines() {
            if self.cancel.is_cancelled() {
                state = ChunkState::Interrupted;
                break;
            }
            held += match line {
                Ok(text) => self.solve_line(batch, number, text, chunk.encoding_notes(text), &mut results),
                Err(reason) => self.refuse(
                    Tag { line: number, id: None, notes: self.remarks },
                    reason,
                    None,
                    &mut results,
                ),
            };
            if held > MAX_PRINT_DELAY {
                self.printer.add(chunk.index, std::mem::take(&mut results), ChunkState::MoreToCome);
                held = Duration::ZERO;
            }
        }
        self.printer.add(chunk.index, results, state);
    }

    /// Reads and solves one line, and adds to `results`. Returns the time that the solver took.
    fn solve_line(
        &mut self,
        batch: &mut Batch,
        line: u64,
        text: &str,
        encoding_notes: &[String],
        results: &mut Results,
    ) -> Duration {
        if is_blank(text) {
            return Duration::ZERO;
        }
        let (row, object_id);
        let mut tag = Tag { line, id: None, notes: self.remarks };
        let read = match self.layout {
            BatchLayout::Table(columns) => {
                row = columns.row(text);
                tag.id = row.id();
                match row.positions() {
                    _ if row.is_skipped() && (self.has_comments || !is_comment(text)) => {
                        return Duration::ZERO;
                    }
                    Ok((start, None)) => self.notation.line(start),
                    Ok((start, goal)) => self.notation.puzzle(start, goal),
                    Err(reason) => return self.refuse(tag, &reason, None, results),
                }
            }
            BatchLayout::Blocks(_) if text.lines().all(|line| is_blank(line) || is_comment(line)) => {
                return Duration::ZERO;
            }
            BatchLayout::Blocks(_) => self.notation.document(text),
            _ if is_comment(text) && self.has_comments => return Duration::ZERO,
            BatchLayout::NumberedLines => {
                let numbered = Numbered::of(text);
                tag.id = numbered.as_ref().map(|numbered| numbered.number);
                self.notation.line(numbered.map_or(text, |numbered| numbered.rest))
            }
            BatchLayout::Lines => {
                object_id = id_of_object(text);
                tag.id = object_id.as_deref();
                self.notation.line(text)
            }
        };
        // Where `#` is the blank, a line that begins with it is a comment only if it is no puzzle.
        if read.is_err()
            && is_comment(text)
            && tag.id.is_none()
            && !matches!(self.layout, BatchLayout::Blocks(_))
        {
            self.notation.take_notes();
            return Duration::ZERO;
        }
        let (mut own, all) = (self.notation.take_notes(), &mut Vec::new());
        if !own.is_empty() || !encoding_notes.is_empty() {
            own.extend(encoding_notes.iter().filter(|note| !self.remarks.contains(note)).cloned());
            *all = [self.remarks, &own].concat();
            tag.notes = all;
            results.notes.extend(own.into_iter().map(|note| (line, note)));
        }
        match read {
            Ok(puzzle) => self.solve(batch, tag, &puzzle, results),
            Err(error) => self.refuse(tag, error.message(), Some(&error), results),
        }
    }

    fn solve(&mut self, batch: &mut Batch, tag: Tag, puzzle: &Puzzle, results: &mut Results) -> Duration {
        match batch.solve(puzzle) {
            Ok(outcome) => {
                if !self.has_advised
                    && let Some(advice) = self.style.hidden_advice(&outcome.answer)
                {
                    self.has_advised = true;
                    results.notes.push((tag.line, advice));
                }
                self.style.line(&mut results.out, tag, puzzle, &outcome);
                results.count(Exit::of(&outcome.answer));
                outcome.elapsed
            }
            Err(error) => self.refuse(tag, &error.to_string(), None, results),
        }
    }

    fn refuse(&self, tag: Tag, reason: &str, error: Option<&InputError>, results: &mut Results) -> Duration {
        results.errors +=
            &complaint(&format!("line {}: {reason}", tag.line), error.and_then(InputError::place));
        self.style.invalid_line(&mut results.out, tag, reason);
        results.count(Exit::Invalid);
        Duration::ZERO
    }
}

/// The `id` of a line that is an object in JSON.
fn id_of_object(line: &str) -> Option<String> {
    let object: Value = serde_json::from_str(line.starts_with('{').then_some(line)?).ok()?;
    object
        .get("id")
        .filter(|id| !id.is_null())
        .map(|id| id.as_str().map_or_else(|| id.to_string(), String::from))
}
