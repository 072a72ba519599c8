//! `tilehop solve`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::Result;
use tilehop::{Answer, Outcome, Puzzle, Solver};
use tilehop_common::status;
use tilehop_common::units::PUZZLE_TIME;

use crate::args::{Format, RunArgs, SolveArgs};
use crate::console::Console;
use crate::exit::Exit;
use crate::report::{Solutions, Style, steps};
use crate::signals;

/// Solutions that come faster than this are written together.
const PRINT_INTERVAL: Duration = Duration::from_millis(10);

pub fn run(args: &SolveArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    let mut time = run.time(PUZZLE_TIME);
    let (puzzle, style) = (args.puzzle.read(run, &mut time, console)?, Style::of(run));
    let cancel = signals::catch_signals();
    args.checkpoint.as_ref().inspect(|_| signals::catch_termination(&cancel));
    let solver = run.solver(run.options(console), time, cancel.clone(), console);
    let tally = args.count.then(|| solver.count(&puzzle)).transpose()?;
    let solutions = tally.as_ref().map(|tally| &tally.solutions);
    match solutions.filter(|_| style.format == Format::Length) {
        Some(Ok(count)) => console.note(&format!("shortest solutions: {count}")),
        Some(&Err(limit)) => console.note(&status::of_stopped_count(limit)),
        None => {}
    }
    let outcome = match &tally {
        _ if args.all && !matches!(solutions, Some(Err(_))) => {
            return list(&puzzle, &solver, solutions, style, console);
        }
        Some(tally) => tally.outcome.clone(),
        None if args.checkpoint.is_some() => solver.prove(&puzzle, args.checkpoint.as_deref(), None)?,
        None => solver.solve(&puzzle)?,
    };
    let (answer, was_cancelled) = (&outcome.answer, cancel.is_cancelled());
    let exit = if matches!(solutions, Some(Err(_))) { Exit::Bounded } else { Exit::of(answer) };
    // The picture is saved even if nobody reads the result to its end.
    let printed = print(&puzzle, &outcome, solutions, style, console);
    drop(solver);
    let stop = &signals::from_now_on(&cancel, was_cancelled);
    let exit = args
        .export
        .as_ref()
        .map_or(exit, |export| export.moves(&puzzle, answer.into(), exit, stop, run.memory_limit(), console));
    printed?;
    if let (Answer::Bounded(_), Some(path)) = (answer, &args.checkpoint) {
        console.note(&format!("the same command goes on from {}", path.display()));
    }
    match answer.solution().filter(|_| args.steps) {
        Some(_) if style.format != Format::Text => console.note("--steps draws only in --format text"),
        Some(solution) => {
            console.print(puzzle.board().shape().rectangle().map_or(&b"\n"[..], |_| b""))?;
            for row in steps::rows(&puzzle, solution.moves()) {
                if cancel.is_cancelled() && !was_cancelled {
                    return Ok(Exit::Bounded);
                }
                console.print_coloured(row.as_bytes())?;
            }
        }
        None => {}
    }
    Ok(exit)
}

fn print(
    puzzle: &Puzzle,
    outcome: &Outcome,
    solutions: Solutions,
    style: Style,
    console: &Console,
) -> Result<()> {
    console.finish();
    style.hidden_advice(&outcome.answer).inspect(|advice| console.note(advice));
    style.print(&style.page(puzzle, outcome, &console.remarks(), solutions), console)
}

fn list(
    puzzle: &Puzzle,
    solver: &Solver,
    solutions: Solutions,
    style: Style,
    console: &Console,
) -> Result<Exit> {
    let (mut out, mut listed, mut printed, mut next_print) = (Vec::new(), 0, Ok(()), Instant::now());
    let notes = console.remarks();
    let tally = solver.for_each_shortest(puzzle, |outcome| {
        listed += 1;
        style.one_of_all(&mut out, listed, puzzle, outcome, &notes, solutions);
        if Instant::now() >= next_print {
            (printed, next_print) =
                (console.print_coloured(&std::mem::take(&mut out)), Instant::now() + PRINT_INTERVAL);
        }
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    console.finish();
    printed.and_then(|()| console.print_coloured(&out))?;
    match (&tally.outcome.answer, &tally.solutions) {
        (Answer::Optimal(_), Ok(_)) => Ok(Exit::Success),
        (Answer::Optimal(_), Err(limit)) => {
            if listed == 0 {
                style.one_of_all(&mut out, 1, puzzle, &tally.outcome, &notes, solutions);
                console.print_coloured(&out)?;
            }
            console.note(&format!("there may be more shortest solutions: {limit}"));
            Ok(Exit::Bounded)
        }
        (answer, _) => print(puzzle, &tally.outcome, solutions, style, console).and(Ok(Exit::of(answer))),
    }
}
