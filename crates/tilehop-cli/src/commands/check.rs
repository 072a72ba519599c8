//! `tilehop check`.

use anyhow::Result;
use tilehop_common::results::CheckJson;
use tilehop_common::status::{self, Finding};
use tilehop_common::units::PUZZLE_TIME;

use crate::args::{CheckArgs, Format, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::{drawing, json};

pub fn run(args: &CheckArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let mut time = run.time(PUZZLE_TIME);
    let puzzle = args.puzzle.read(run, &mut time, console)?;
    let replay = |moves: &str| Ok(Finding::of_moves(&puzzle, moves, run.letters.into(), |_| ())?);
    let finding = match args.moves.read(run, console, replay)? {
        Some(finding) => finding,
        None => Finding::of_verdict(run.interruptible_solver(time, console).check(&puzzle)?),
    };
    let Finding { status, reason, .. } = &finding;
    console.finish();
    status::goal_advice(reason)
        .filter(|_| run.format == Format::Length)
        .inspect(|advice| console.note(advice));
    console.print(&match run.format {
        Format::Json => json::line(&CheckJson::of(&finding, &console.remarks())),
        Format::Length => format!("{status}\n").into_bytes(),
        Format::Text => format!("{}\n{status}: {reason}\n", drawing::finding(&puzzle, &finding)).into_bytes(),
    })?;
    Ok(Exit::of_finding(&finding))
}
