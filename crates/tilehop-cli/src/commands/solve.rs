//! `tilehop solve`.

use anyhow::Result;

use crate::args::{RunArgs, SolveArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::Style;

pub fn run(args: &SolveArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let puzzle = args.puzzle.read(console)?;
    let outcome = run.puzzle_solver(console).solve(&puzzle)?;
    console.finish();
    console.print(&Style::of(run).page(&puzzle, &outcome))?;
    Ok(Exit::of(&outcome.answer))
}
