//! `tilehop batch` and `review --batch`: one worker on each thread takes chunks of lines, and the results are
//! printed in order.

mod blocks;
mod columns;
mod kinds;
mod layout;
mod lines;
mod printer;
mod rows;
mod worker;

use std::path::Path;

use anyhow::{Context, Result, bail};
use tilehop::unstable::solve_in_chunks;
use tilehop::{Batch, Puzzle};
use tilehop_common::encoding::Decoder;
use tilehop_common::units::PUZZLE_TIME;
use tilehop_common::words::counted;

use self::layout::{BatchLayout, Heading, LayoutDetector};
use self::lines::{Chunk, LineReader};
use self::printer::Printer;
use self::rows::RowReader;
use self::worker::Worker;
use crate::args::{BatchArgs, BoardArgs, PuzzleArgs, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::input::Source;
use crate::report::Style;
use crate::signals;

/// What is done with each row.
#[derive(Clone, Copy)]
enum BatchJob<'a> {
    Solve,
    /// Its moves are reviewed, on its own puzzle or on the one that the arguments give.
    Grade(Option<&'a Puzzle>),
}

pub fn run(args: &BatchArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    run_job(BatchJob::Solve, &Source::new(args.file.as_deref()), &args.board, run, console)
}

/// Reviews each row of `file`.
pub fn grade(file: &Path, args: &PuzzleArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    if args.after.is_some() && !args.has_start() {
        bail!("with --batch, --after needs a START or --size");
    }
    let given = args.has_start().then(|| args.read(run, &mut None, console)).transpose()?;
    run_job(BatchJob::Grade(given.as_ref()), &Source::new(Some(file)), &args.board, run, console)
}

fn run_job(
    job: BatchJob,
    source: &Source,
    board: &BoardArgs,
    run: &RunArgs,
    console: &Console,
) -> Result<Exit> {
    let (has_games, given) = if let BatchJob::Grade(given) = job { (true, given) } else { (false, None) };
    // A puzzle that is given has been read with the board, whose notes should not come twice.
    let notation =
        given.map_or_else(|| board.notation(run, &mut None, console), |_| Ok(Default::default()))?;
    let ((input, length), cancel) = (source.open(console)?, signals::catch_signals());
    let solver = run.solver(run.options(console), run.time(PUZZLE_TIME), cancel.clone(), console);
    let mut reader = LineReader::new(input, length, Decoder::new(run.encoding), cancel.clone())
        .with_context(|| source.unreadable())?;
    let is_sized = board.size.is_some() || board.graph.is_some();
    let heading = LayoutDetector::new(&mut reader, notation.clone(), is_sized, has_games).read();
    // A header that is not found may be one that could not be read.
    reader.failure.take_if(|_| heading.is_err()).map_or(Ok(()), Err).with_context(|| source.unreadable())?;
    let Heading { layout, count: announced, remarks, notes } = heading?;
    check_starts(job, &layout)?;
    remarks.iter().for_each(|remark| console.remark(remark));
    notes.iter().for_each(|note| console.note(note));
    let (printer, remarks) = (Printer::new(console, &cancel), console.remarks());
    let next_chunk = |wanted: usize| reader.next_chunk(wanted);
    solve_in_chunks(&solver, next_chunk, || {
        let (has_comments, solver) = (board.blank.as_deref() != Some("#"), &solver);
        let mut rows = RowReader {
            notation: notation.clone(),
            board,
            layout: &layout,
            has_comments,
            remarks: &remarks,
            given,
        };
        let mut worker = Worker {
            remarks: &remarks,
            has_advised: false,
            style: Style::of(run),
            printer: &printer,
            cancel: &cancel,
        };
        move |batch: &mut Batch, chunk: Chunk| match job {
            BatchJob::Solve => worker.solve_chunk(batch, &mut rows, &chunk),
            BatchJob::Grade(_) => worker.grade_chunk(solver, &mut rows, &chunk),
        }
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

/// The puzzles of a table of games come from its columns or from the arguments, and not from both.
fn check_starts(job: BatchJob, layout: &BatchLayout) -> Result<()> {
    match (job, layout) {
        (BatchJob::Grade(None), BatchLayout::Table(columns)) if !columns.has_start() => {
            bail!("the table has no column `start`; add one, or give the START that all the rows share")
        }
        (BatchJob::Grade(Some(_)), BatchLayout::Table(columns))
            if columns.has_start() || columns.has_goal() =>
        {
            bail!("the table has starts or goals, and the arguments give a puzzle too; drop one of them")
        }
        _ => Ok(()),
    }
}
