//! `tilehop scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;
use tilehop::Error;
use tilehop_common::results::ScrambleJson;
use tilehop_common::sets::{self, ScrambleSet};
use tilehop_common::status::UNEVEN_SCRAMBLES;
use tilehop_common::units::PUZZLE_TIME;

use crate::args::{Format, RunArgs, ScrambleArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::{Style, json};

/// Positions that take no search are written this many bytes at a time, to save system calls.
const OUTPUT_BUFFER_BYTES: usize = 1 << 16;

pub fn run(args: &ScrambleArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let puzzle = args.goal.read(run, &mut None, console)?;
    if args.export.is_some() {
        tilehop_draw::check_sheet(puzzle.board(), args.count)?;
    }
    let solver = run.interruptible_solver(run.time(PUZZLE_TIME), console);
    // A seed of 53 bits stays exact in readers that parse JSON numbers as doubles.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 11);
    let set =
        ScrambleSet { count: args.count, seed, distances: args.distance.clone(), is_unique: args.unique };
    let mut scrambles = match set.scrambles(&solver, &puzzle) {
        Ok(scrambles) => scrambles,
        Err(error) => return stopped(error, 0, args, console),
    };
    let (is_uniform, mut out, mut notes) = (scrambles.is_uniform(), Vec::new(), console.remarks());
    let mut kept = Vec::new();
    for done in 0..args.count {
        let position = match scrambles.draw() {
            Ok(position) => position,
            Err(error) => {
                return console.print_positions(&out).and_then(|()| stopped(error, done, args, console));
            }
        };
        if done == 0 && !is_uniform {
            console.note(UNEVEN_SCRAMBLES);
            notes.push(UNEVEN_SCRAMBLES.into());
        }
        match run.format {
            Format::Json => out.extend(json::line(&ScrambleJson {
                position: position.to_string(),
                distance: scrambles.distance(),
                seed,
                notes: &notes,
            })),
            Format::Text | Format::Length => writeln!(out, "{position}")?,
        }
        kept.extend(args.export.as_ref().map(|_| position));
        console.count_done(1);
        if !is_uniform || out.len() >= OUTPUT_BUFFER_BYTES {
            console.print_positions(&std::mem::take(&mut out))?;
        }
    }
    console.print_positions(&out)?;
    let Some(export) = &args.export else { return Ok(Exit::Success) };
    match sets::solved(&solver, &puzzle, kept) {
        Ok(puzzles) => {
            let sheet = tilehop_draw::sheet(&puzzle, &puzzles, Style::of(run).spelling, seed);
            Ok(export.document(sheet, Exit::Success, run.memory_limit(), console))
        }
        Err(error) => stopped(error, args.count, args, console),
    }
}

/// Says why only `done` positions were printed.
fn stopped(error: Error, done: u64, args: &ScrambleArgs, console: &Console) -> Result<Exit> {
    let Error::Stopped(limit) = error else { return Err(error.into()) };
    let advice = sets::advice(limit, args.distance.is_some() && done == 0);
    console.finish();
    console.note(&format!("{done} of {} printed, as {limit}{advice}", args.count));
    args.export.as_ref().inspect(|export| export.skip(&limit.to_string(), console));
    Ok(Exit::Bounded)
}
