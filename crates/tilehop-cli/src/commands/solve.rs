//! `tilehop solve`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use tilehop::{Answer, Puzzle, Solver, Tally};

use crate::args::{Format, RunArgs, SolveArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::{Solutions, Style};

/// Solutions that come faster than this are written together.
const PRINT_EVERY: Duration = Duration::from_millis(10);

pub fn run(args: &SolveArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let (puzzle, style) = (args.puzzle.read(console)?, Style::of(run));
    let solver = run.puzzle_solver(console);
    let tally = args.count.then(|| solver.count(&puzzle)).transpose()?;
    let solutions = tally.as_ref().map(|tally| &tally.solutions);
    if let (Format::Length, Some(Ok(count))) = (style.format, solutions) {
        console.note(&format!("shortest solutions: {count}"));
    }
    match &tally {
        Some(tally) if !args.all || tally.solutions.is_err() => {
            print_tally(&puzzle, tally, solutions, style, console)
        }
        _ if args.all => list(&puzzle, &solver, solutions, style, console),
        _ => {
            let outcome = solver.solve(&puzzle)?;
            console.finish();
            console.print(&style.page(&puzzle, &outcome, None))?;
            Ok(Exit::of(&outcome.answer))
        }
    }
}

fn print_tally(
    puzzle: &Puzzle,
    tally: &Tally,
    solutions: Solutions,
    style: Style,
    console: &Console,
) -> Result<Exit> {
    console.finish();
    console.print(&style.page(puzzle, &tally.outcome, solutions))?;
    Ok(if tally.solutions.is_err() { Exit::Bounded } else { Exit::of(&tally.outcome.answer) })
}

fn list(
    puzzle: &Puzzle,
    solver: &Solver,
    solutions: Solutions,
    style: Style,
    console: &Console,
) -> Result<Exit> {
    let (mut out, mut listed, mut printed, mut next_print) = (Vec::new(), 0, Ok(()), Instant::now());
    let tally = solver.for_each_shortest(puzzle, |outcome| {
        listed += 1;
        style.one_of_all(&mut out, listed, puzzle, outcome, solutions);
        if Instant::now() >= next_print {
            (printed, next_print) = (console.print(&std::mem::take(&mut out)), Instant::now() + PRINT_EVERY);
        }
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    console.finish();
    printed.and_then(|()| console.print(&out))?;
    match (&tally.outcome.answer, &tally.solutions) {
        (Answer::Optimal(_), Ok(_)) => Ok(Exit::Success),
        (Answer::Optimal(_), Err(limit)) => {
            if listed == 0 {
                style.one_of_all(&mut out, 1, puzzle, &tally.outcome, solutions);
                console.print(&out)?;
            }
            console.note(&format!("there may be more shortest solutions: {limit}"));
            Ok(Exit::Bounded)
        }
        _ => print_tally(puzzle, &tally, solutions, style, console),
    }
}
