//! `tilehop check`.

use anyhow::{Context, Result};
use serde::Serialize;
use tilehop_common::status::{self, Finding};

use crate::args::{CheckArgs, Format, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::{drawing, json};
use crate::setup::PUZZLE_TIME;

#[derive(Serialize)]
struct CheckJson<'a> {
    status: &'a str,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

pub fn run(args: &CheckArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let mut time = run.time(PUZZLE_TIME);
    let puzzle = args.puzzle.read(run, &mut time, console)?;
    let Finding { status, reason, holds, length, end } = match &args.moves {
        Some(moves) => Finding::of_moves(&puzzle, moves, run.letters.into()).context("--moves")?,
        None => Finding::of_verdict(run.interruptible_solver(time, console).check(&puzzle)?),
    };
    console.finish();
    status::goal_advice(&reason)
        .filter(|_| run.format == Format::Length)
        .inspect(|advice| console.note(advice));
    console.print(&match run.format {
        Format::Json => json::line(&CheckJson { status, reason: &reason, length, notes: console.remarks() }),
        Format::Length => format!("{status}\n").into_bytes(),
        Format::Text => {
            let end = end.as_ref().map(|end| ("after the moves", end));
            format!("{}\n{status}: {reason}\n", drawing::puzzle(&puzzle, end)).into_bytes()
        }
    })?;
    Ok(holds.map_or(Exit::Bounded, |holds| if holds { Exit::Success } else { Exit::No }))
}
