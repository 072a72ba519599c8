//! `tilehop solve`.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tilehop::{Answer, Cancel, Puzzle, Solution, Solver};
use tilehop_base::phrase;
use tilehop_common::answer::{Answered, Solutions};
use tilehop_common::failure::Result;
use tilehop_common::question::Question;
use tilehop_common::report::Context;

use super::answer::deliver;
use crate::args::{Export, Format, SolveArgs};
use crate::exit::Exit;
use crate::report::steps;
use crate::signals;
use crate::task::Task;

/// Solutions that come faster than this are written together.
const PRINT_INTERVAL: Duration = Duration::from_millis(10);

pub fn run(task: &Task, args: &SolveArgs, export: Option<&Export>) -> Result<Exit> {
    let question = task.ask()?;
    if args.all {
        return count_and_list(task, &question);
    }
    if task.job.checkpoint.is_some() {
        signals::catch_termination();
    }
    let answered = task.answer(&question)?;
    let stop = signals::from_now_on(&task.cancel);
    let exit = deliver(task, &question, &answered, export)?;
    let Answered::Solve { outcome, .. } = &answered else { return Ok(exit) };
    if let (Answer::Bounded(_), Some(path)) = (&outcome.answer, &task.job.checkpoint) {
        let path = path.display().to_string();
        task.console.note(&phrase!(
            [path],
            "the same command goes on from {path}",
            "再运行同一条命令，会从 {path} 继续"
        ));
    }
    match outcome.answer.solution().filter(|_| args.steps) {
        Some(solution) => draw_steps(task, &question.puzzle, solution, exit, &stop),
        None => Ok(exit),
    }
}

fn draw_steps(task: &Task, puzzle: &Puzzle, solution: &Solution, exit: Exit, stop: &Cancel) -> Result<Exit> {
    if task.style.format != Format::Text {
        task.console
            .note(&phrase!("--steps draws only in --format text", "--steps 只在 --format text 下才画图"));
        return Ok(exit);
    }
    task.console.print(puzzle.board().shape().rectangle().map_or(&b"\n"[..], |_| b""))?;
    for row in steps::rows(puzzle, solution.moves(), task.job.wording) {
        if stop.is_cancelled() {
            return Ok(Exit::Bounded);
        }
        task.console.print_coloured(row.as_bytes())?;
    }
    Ok(exit)
}

/// `--all`. With `--count` the solutions are listed only if they could be counted.
fn count_and_list(task: &Task, question: &Question) -> Result<Exit> {
    let solver = task.solver().with_time_limit(question.time_left);
    if task.job.counts_solutions.is_none() {
        return list(task, question, &solver, None);
    }
    let counted = task.job.answer(question, &solver, None)?;
    match &counted {
        Answered::Solve { outcome, solutions: Some(solutions @ Ok(_)) }
            if matches!(outcome.answer, Answer::Optimal(_)) =>
        {
            for note in task.style.left_out(&counted).iter() {
                task.console.note(note);
            }
            list(task, question, &solver, Some(solutions))
        }
        _ => deliver(task, question, &counted, None),
    }
}

fn list(task: &Task, question: &Question, solver: &Solver, solutions: Option<&Solutions>) -> Result<Exit> {
    let Task { console, style, .. } = task;
    let puzzle = &question.puzzle;
    let notes = console.remarks();
    let context = Context::new(style.wording, &notes);
    let mut out = Vec::new();
    let mut listed = 0;
    let mut printed = Ok(());
    let mut next_print = Instant::now();
    let tally = solver.for_each_shortest(puzzle, |outcome| {
        listed += 1;
        style.one_of_all(&mut out, listed, puzzle, outcome, solutions, context);
        if Instant::now() >= next_print {
            printed = console.print_coloured(&std::mem::take(&mut out));
            next_print = Instant::now() + PRINT_INTERVAL;
        }
        if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    console.finish();
    printed.and_then(|()| console.print_coloured(&out))?;
    match (&tally.outcome.answer, tally.solutions) {
        (Answer::Optimal(_), Ok(_)) => Ok(Exit::Success),
        (Answer::Optimal(_), Err(limit)) => {
            if listed == 0 {
                style.one_of_all(&mut out, 1, puzzle, &tally.outcome, solutions, context);
                console.print_coloured(&out)?;
            }
            console.note(&phrase!(
                [limit],
                "there may be more shortest solutions: {limit}",
                "可能还有别的最短解：{limit}"
            ));
            Ok(Exit::Bounded)
        }
        _ => deliver(
            task,
            question,
            &Answered::Solve { outcome: tally.outcome, solutions: solutions.cloned() },
            None,
        ),
    }
}
