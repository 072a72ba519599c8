//! `tilehop review`.

use anyhow::{Context, Result};
use tilehop_common::games::Game;
use tilehop_common::units::PUZZLE_TIME;
use tilehop_draw::AnswerSummary;

use super::batch;
use crate::args::{ReviewArgs, RunArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::Style;
use crate::signals;

pub fn run(args: &ReviewArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    if let Some(file) = &args.batch {
        return batch::grade(file, args, run, console);
    }
    let mut time = run.time(PUZZLE_TIME);
    let (puzzle, style) = (args.puzzle.read(run, &mut time, console)?, Style::of(run));
    let game = args.moves.read(run, console, |moves| Game::read(&puzzle, moves, run.letters.into()))?;
    let (game, cancel) = (game.context("give the moves with --moves")?, signals::catch_signals());
    let review =
        run.solver(run.options(console), time, cancel.clone(), console).review(&puzzle, &game.moves)?;
    let stop = signals::from_now_on(&cancel, cancel.is_cancelled());
    console.finish();
    style.hidden_advice(&review.outcome.answer).inspect(|advice| console.note(advice));
    // The picture is saved even if nobody reads the result to its end.
    let printed = style.print(&style.review(&puzzle, &game, &review, &console.remarks()), console);
    let (exit, summary) = (Exit::of_finding(&game.finding), AnswerSummary::of_review(&game.moves, &review));
    printed.and(Ok(args
        .export
        .as_ref()
        .map_or(exit, |export| export.moves(&puzzle, summary, exit, &stop, run.memory_limit(), console))))
}
