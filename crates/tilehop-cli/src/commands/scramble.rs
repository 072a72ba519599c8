//! `tilehop scramble`.

use std::io::Write;

use tilehop::{Position, Puzzle, Solver};
use tilehop_common::failure::{Cause, Result};
use tilehop_common::scrambles::{self, ScrambleSet};

use crate::args::{Export, Format};
use crate::exit::Exit;
use crate::report::append_json;
use crate::task::Task;

/// Positions that take no search are written this many bytes at a time, to save system calls.
const OUTPUT_BUFFER_BYTES: usize = 1 << 16;

pub fn run(task: &Task, export: Option<&Export>) -> Result<Exit> {
    let goal = task.ask()?.puzzle;
    let Some(export) = export else {
        return print(task, &task.solver(), &goal, |_| ()).and(Ok(Exit::Success));
    };
    tilehop_draw::check_sheet(goal.board(), task.job.count.unwrap_or(1))?;
    match sheet(task, &goal) {
        Ok(page) => Ok(export.sheet(task, page)),
        Err(failure) => {
            if let Cause::Stopped(limit) = failure.cause {
                export.skip(task, limit);
            }
            Err(failure)
        }
    }
}

/// Prints the positions, and returns the page that has them and their answers.
fn sheet(task: &Task, goal: &Puzzle) -> Result<String> {
    let solver = task.solver();
    let mut starts = Vec::new();
    let seed = print(task, &solver, goal, |position| starts.push(position))?;
    let puzzles = scrambles::solved(&solver, goal, starts)?;
    Ok(tilehop_draw::sheet(goal, &puzzles, task.style.spelling, seed))
}

/// Prints each position, and then hands it to `keep`. Returns their seed.
fn print(task: &Task, solver: &Solver, goal: &Puzzle, mut keep: impl FnMut(Position)) -> Result<u64> {
    let console = &task.console;
    let mut set = ScrambleSet::new(&task.job, solver, goal)?;
    let mut drawn = set.draw();
    let note = set.note().filter(|_| matches!(drawn, Ok(Some(_)))).inspect(|note| console.remark(note));
    let takes_search = note.is_some();
    let notes = console.remarks();
    let mut out = Vec::new();
    while let Ok(Some(position)) = drawn {
        match task.style.format {
            Format::Json => append_json(&mut out, &set.report(&position, &notes)),
            Format::Text | Format::Length => writeln!(out, "{position}")?,
        }
        keep(position);
        console.count_done(1);
        if takes_search || out.len() >= OUTPUT_BUFFER_BYTES {
            console.print_positions(&std::mem::take(&mut out))?;
        }
        drawn = set.draw();
    }
    console.print_positions(&out)?;
    drawn.and(Ok(set.seed))
}
