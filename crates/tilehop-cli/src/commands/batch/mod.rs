//! `tilehop batch` and `review --batch`: one worker on each thread takes chunks of rows, and the results are
//! printed in order.

mod feed;
mod printer;
mod worker;

use std::path::Path;

use anyhow::{Context, Result, bail};
use tilehop::unstable::{BatchOptions, BatchReader, RecordChunk, RowContent, solve_in_chunks};
use tilehop::{Batch, Notation};
use tilehop_common::units::PUZZLE_TIME;

use self::feed::Feed;
use self::printer::Printer;
use self::worker::Worker;
use crate::args::{BatchArgs, ReviewArgs, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::input::Source;
use crate::report::Style;
use crate::signals;

pub fn run(args: &BatchArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let notation = args.board.notation(run, &mut None, console)?;
    let options = BatchOptions { has_header: args.header, ..BatchOptions::default() };
    answer_rows(&Source::new(args.file.as_deref()), &notation, options, run, console)
}

/// Reviews each row of `file`.
pub fn grade(file: &Path, args: &ReviewArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let puzzle = &args.puzzle;
    let (notation, content) = if puzzle.has_start() {
        (Notation::new(), RowContent::MovesOn(puzzle.read(run, &mut None, console)?))
    } else if puzzle.after.is_some() {
        bail!("with --batch, --after needs a START or --size");
    } else {
        (puzzle.board.notation(run, &mut None, console)?, RowContent::Game)
    };
    let options = BatchOptions { has_header: args.header, content, ..BatchOptions::default() };
    answer_rows(&Source::new(Some(file)), &notation, options, run, console)
}

fn answer_rows(
    source: &Source,
    notation: &Notation,
    options: BatchOptions,
    run: &RunArgs,
    console: &Console,
) -> Result<Exit> {
    let has_games = !matches!(options.content, RowContent::Puzzle);
    let (input, length) = source.open(console)?;
    let cancel = signals::catch_signals();
    let solver = run.solver(run.options(console), run.time(PUZZLE_TIME), cancel.clone(), console);
    let feed = Feed::new(input, run.encoding, notation.clone(), cancel.clone())
        .with_context(|| source.unreadable())?;
    let encoding_note = feed.encoding_note.clone();
    let mut reader = match BatchReader::new(feed, notation, BatchOptions { length, ..options }) {
        Err(_) if cancel.is_cancelled() => return Ok(Exit::Bounded),
        reader => reader.with_context(|| source.unreadable())?.with_context(|| source.to_string())?,
    };
    reader.remarks().iter().for_each(|remark| console.remark(remark));
    reader.note().inspect(|note| console.note(note));
    let printer = Printer::new(console, &cancel);
    let remarks = console.remarks();
    let rows = reader.row_reader();
    let new_worker = || {
        let mut rows = rows.clone();
        let mut worker = Worker {
            remarks: &remarks,
            encoding_note: &encoding_note,
            has_advised: false,
            style: Style::of(run),
            printer: &printer,
            cancel: &cancel,
        };
        let solver = &solver;
        move |batch: &mut Batch, chunk: RecordChunk| match has_games {
            false => worker.solve_chunk(batch, chunk.index, rows.rows(&chunk)),
            true => worker.grade_chunk(solver, chunk.index, rows.rows(&chunk)),
        }
    };
    solve_in_chunks(&solver, |wanted| reader.next_chunk(wanted), new_worker);
    let (exit, done) = printer.finish()?;
    if !cancel.is_cancelled() {
        reader.finish(done).with_context(|| source.unreadable())?.inspect(|note| console.note(note));
    }
    Ok(exit)
}
