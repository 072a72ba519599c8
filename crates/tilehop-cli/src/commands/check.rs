//! `tilehop check`.

use anyhow::Result;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
}

pub fn run(args: &CheckArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let mut time = run.time(PUZZLE_TIME);
    let puzzle = args.puzzle.read(run, &mut time, console)?;
    let replay = |moves: &str| Ok(Finding::of_moves(&puzzle, moves, run.letters.into(), |_| ())?);
    let finding = match args.moves.read(run, console, replay)? {
        Some(finding) => finding,
        None => Finding::of_verdict(run.interruptible_solver(time, console).check(&puzzle)?),
    };
    let Finding { status, reason, length, cost, end, .. } = &finding;
    console.finish();
    status::goal_advice(reason)
        .filter(|_| run.format == Format::Length)
        .inspect(|advice| console.note(advice));
    console.print(&match run.format {
        Format::Json => {
            let position = end.as_ref().map(ToString::to_string);
            json::line(&CheckJson {
                status,
                reason,
                length: *length,
                cost: *cost,
                position,
                notes: console.remarks(),
            })
        }
        Format::Length => format!("{status}\n").into_bytes(),
        Format::Text => format!("{}\n{status}: {reason}\n", drawing::finding(&puzzle, &finding)).into_bytes(),
    })?;
    Ok(Exit::of_finding(&finding))
}
