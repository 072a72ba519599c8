//! `tilehop batch` and `review --batch`: one worker on each thread takes chunks of rows, and the results are
//! printed in order.

mod feed;
mod printer;
mod worker;

use tilehop::batches::{BatchOptions, BatchReader, RecordChunk, RowContent};
use tilehop::{Batch, Notation};
use tilehop_base::message;
use tilehop_common::failure::{Result, Within};
use tilehop_common::{encoding, files};

use self::feed::Feed;
use self::printer::Printer;
use self::worker::Worker;
use crate::args::BatchArgs;
use crate::exit::Exit;
use crate::input::Source;
use crate::task::Task;

pub fn run(task: &Task, args: &BatchArgs) -> Result<Exit> {
    answer_rows(task, args, &task.notation()?, RowContent::Puzzle)
}

/// Reviews each row.
pub fn grade(task: &Task, args: &BatchArgs) -> Result<Exit> {
    let job = &task.job;
    let has_start =
        job.start.is_some() || job.scenario.is_some() || (job.after.is_some() && job.size.is_some());
    if has_start {
        answer_rows(task, args, &Notation::new(), RowContent::MovesOn(task.ask_within(None)?.puzzle))
    } else if job.after.is_some() {
        let reason = message!(
            "conflict",
            "with --batch, --after needs a START or --size",
            "和 --batch 一起用时，--after 需要初始局面或 --size"
        );
        Err(reason.into())
    } else {
        answer_rows(task, args, &task.notation()?, RowContent::Game)
    }
}

fn answer_rows(task: &Task, args: &BatchArgs, notation: &Notation, content: RowContent) -> Result<Exit> {
    let Task { console, cancel, .. } = task;
    let has_games = !matches!(content, RowContent::Puzzle);
    let source = Source::new(args.file.as_deref());
    let unreadable = || files::unreadable(source.name());
    let (input, length) = source.open(console)?;
    let solver = task.solver();
    let encoding = encoding::named(task.job.encoding.as_deref())?;
    let feed = Feed::new(input, encoding, notation.clone(), cancel.clone()).within(unreadable)?;
    let guessed_encoding = feed.guessed_encoding.clone();
    let mut options = BatchOptions::default();
    options.has_header = args.header;
    options.content = content;
    options.length = length;
    let mut reader = match BatchReader::new(feed, notation, options) {
        Err(_) if cancel.is_cancelled() => return Ok(Exit::Bounded),
        reader => reader.within(unreadable)?.within(|| source.name())?,
    };
    for remark in reader.remarks().iter() {
        console.remark(remark);
    }
    if let Some(note) = reader.note() {
        console.note(&note);
    }
    let printer = Printer::new(console, cancel);
    let remarks = console.remarks();
    let rows = reader.row_reader();
    let new_worker = || {
        let mut rows = rows.clone();
        let mut worker = Worker {
            remarks: &remarks,
            guessed_encoding: &guessed_encoding,
            has_advised: false,
            style: task.style,
            printer: &printer,
            cancel,
        };
        let solver = &solver;
        move |batch: &mut Batch, chunk: RecordChunk| match has_games {
            false => worker.solve_chunk(batch, chunk.index, rows.rows(&chunk)),
            true => worker.grade_chunk(solver, chunk.index, rows.rows(&chunk)),
        }
    };
    solver.solve_in_chunks(|wanted| reader.next_chunk(wanted), new_worker);
    let (exit, done) = printer.finish()?;
    if !cancel.is_cancelled()
        && let Some(note) = reader.finish(done).within(unreadable)?
    {
        console.note(&note);
    }
    Ok(exit)
}
