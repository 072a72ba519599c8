//! `tilehop hint`.

use anyhow::Result;
use tilehop_common::units::PUZZLE_TIME;

use crate::args::{PuzzleArgs, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::Style;

pub fn run(args: &PuzzleArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let mut time = run.time(PUZZLE_TIME);
    let (puzzle, style) = (args.read(run, &mut time, console)?, Style::of(run));
    let hint = run.interruptible_solver(time, console).hint(&puzzle)?;
    console.finish();
    style.hidden_advice(&hint.outcome.answer).inspect(|advice| console.note(advice));
    style.print(&style.hint(&puzzle, &hint, &console.remarks()), console)?;
    Ok(Exit::of(&hint.outcome.answer))
}
