//! `tilehop census`.

use anyhow::Result;

use crate::args::{CensusArgs, Format, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report;

pub fn run(args: &CensusArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let mut time = run.time(None);
    let puzzle = args.goal.read(run, &mut time, console)?;
    let census = run.interruptible_solver(time, console).census(&puzzle, args.max_depth)?;
    console.finish();
    console.print(&report::census::page(&puzzle, &census, &console.remarks(), run.format))?;
    if let (Format::Length, Some(limit)) = (run.format, census.limit) {
        console.note(&format!("the census is incomplete: {limit}"));
    }
    let exit = census.limit.map_or(Exit::Success, |_| Exit::Bounded);
    let chart = || tilehop_draw::chart(puzzle.board(), &census.counts, census.complete);
    Ok(args
        .export
        .as_ref()
        .map_or(exit, |export| export.document(chart(), exit, run.memory_limit(), console)))
}
