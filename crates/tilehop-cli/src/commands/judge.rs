//! `tilehop judge`.

use std::fs;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tilehop::unstable::save_file;
use tilehop::{Cancel, Error, Solver};
use tilehop_judge::{CUSTOM, Cases, CustomFormat, PROBLEMS, Problem, Program, Tester};

use crate::args::{BoardArgs, Format, JudgeArgs, RunArgs};
use crate::console::Console;
use crate::escaping::printable;
use crate::exit::Exit;
use crate::input::Source;
use crate::report::{self, text};
use crate::signals;

/// The time that a contestant's program gets for a case unless `--time-limit` says otherwise.
const CASE_TIME: Option<Duration> = Some(Duration::from_secs(10));
/// The time for finding the solution that a failure report shows. Where a problem caps the moves, judging
/// has not needed that solution, so it may take too long to find.
const REPORT_SOLVE_TIME: Option<Duration> = Some(Duration::from_secs(5));

pub fn run(args: &JudgeArgs, run: &RunArgs, console: &Console) -> Result<Exit> {
    args.board.refuse_costs("judge")?;
    let is_custom = args.name.as_deref() == Some(CUSTOM);
    if args.board.is_given() && !is_custom {
        bail!(
            "the options of a board and a goal are for `judge {CUSTOM}`; the other problems have their own"
        );
    }
    let custom = is_custom.then(|| custom(&args.board, run, console)).transpose()?;
    let own = custom.as_ref().map(CustomFormat::problem);
    let Some(problem) = args.name.as_deref().and_then(|name| own.as_ref().or(tilehop_judge::named(name)))
    else {
        return console.print(&list(run.format)).and(Ok(Exit::Success));
    };
    args.name.as_deref().and_then(|name| note_on_choice(name, problem)).inspect(|note| console.note(note));
    // Until the input has come, Ctrl-C should just end the program.
    let answers_input = args.test.is_none() && args.write.is_none();
    let input = if answers_input && problem.has_input() {
        Source::StandardInput.read(run.encoding, console)?
    } else {
        String::new()
    };
    let cancel = signals::catch_signals();
    let solver = run.solver(run.options(console), run.time(None), cancel.clone(), console);
    let result = match (&args.test, &args.write) {
        (Some(command), _) => {
            test(problem, command, (args, run), (&solver.with_time_limit(None), cancel), console)
        }
        (_, Some(folder)) => write(problem, folder, args, &solver, console),
        _ => answer(problem, &input, &solver, console),
    };
    console.finish();
    match result.as_ref().map_err(|error| error.downcast_ref()) {
        Err(Some(Error::Stopped(limit))) => {
            console.note(&format!("stopped early, as {limit}"));
            Ok(Exit::Bounded)
        }
        _ => result,
    }
}

/// Which problem a title has been taken for, if other problems have a title that begins with it.
fn note_on_choice(title: &str, chosen: &Problem) -> Option<String> {
    let fits = |problem: &&Problem| problem.chinese_name().is_some_and(|own| own.starts_with(title));
    let others = PROBLEMS.iter().filter(fits).filter(|problem| problem.name != chosen.name);
    let others: Vec<String> = others.map(|other| format!("{}, {}", other.name, other.title)).collect();
    let note = format!(
        "{title} is taken as {}, {}; it also fits {}",
        chosen.name,
        chosen.title,
        others.join(", and ")
    );
    (!others.is_empty()).then(|| note + ", and --list shows the rest")
}

fn custom(args: &BoardArgs, run: &RunArgs, console: &Console) -> Result<CustomFormat> {
    let mut notation = args.notation(run, &mut None, console)?;
    let solved = notation.solved(None)?;
    notation.take_notes().iter().for_each(|note| console.note(note));
    Ok(CustomFormat::new(solved, args.blank.as_deref(), args.goal.as_deref()))
}

fn list(format: Format) -> Vec<u8> {
    let row = |Problem { name, title, .. }: &Problem| match format {
        Format::Text => format!("{name:<21}{title}\n").into_bytes(),
        Format::Length => format!("{name}\n").into_bytes(),
        Format::Json => report::json::line(&json!({"name": name, "title": title})),
    };
    let own = (format == Format::Text)
        .then(|| format!("{CUSTOM:<21}Your own, from --goal and the options of a board\n"));
    PROBLEMS.iter().flat_map(row).chain(own.into_iter().flat_map(String::into_bytes)).collect()
}

fn answer(problem: &Problem, input: &str, solver: &Solver, console: &Console) -> Result<Exit> {
    problem.read(input, |_, _| Ok(())).with_context(|| format!("this is no input of {}", problem.name))?;
    let (mut batch, mut has_noted) = (solver.batch(), false);
    problem.read(input, |number, puzzle| {
        let (answer, is_legal) = problem.answer(number, &puzzle, &mut batch)?;
        if !is_legal && !std::mem::replace(&mut has_noted, true) {
            console.note(&format!(
                "board {number} is unsolvable, or needs more moves than the problem's tests do"
            ));
        }
        console.print(answer.as_bytes())
    })?;
    Ok(Exit::Success)
}

fn test(
    problem: &Problem,
    command: &str,
    (args, run): (&JudgeArgs, &RunArgs),
    (solver, cancel): (&Solver, Cancel),
    console: &Console,
) -> Result<Exit> {
    signals::catch_termination(&cancel);
    let program = Program::new(command, run.time(CASE_TIME), cancel)?;
    if let Some(word) = program.shell_word() {
        console.note(&format!("no shell runs the command, so `{word}` reaches the program as it is"));
    }
    let (mut tester, mut passed) = (Tester::new(problem, program, solver.batch()), 0);
    for case in Cases::new(problem, solver, args.seed)?.take(args.cases as usize) {
        let case = case?;
        if let Some(mut failure) = tester.judge(case.puzzles)? {
            if let Err(error) = tilehop_judge::shrink(&mut tester, &mut failure) {
                console.note(&format!("a smaller input may fail too, but {error:#}"));
            }
            let outcome = solver
                .clone()
                .with_time_limit(REPORT_SOLVE_TIME)
                .solve(&failure.puzzles[failure.first_wrong])?;
            console.finish();
            console.print_coloured(&report::judge::failure(
                &failure,
                &outcome,
                (passed, case.kind),
                run.format,
            ))?;
            return Ok(Exit::No);
        }
        passed += 1;
        console.count_done(1);
    }
    console.finish();
    console.print(&report::judge::success(passed, tester.slowest, run.format)).and(Ok(Exit::Success))
}

fn write(
    problem: &Problem,
    folder: &Path,
    args: &JudgeArgs,
    solver: &Solver,
    console: &Console,
) -> Result<Exit> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    let (mut batch, mut written) = (solver.batch(), 0);
    for case in Cases::new(problem, solver, args.seed)?.take(args.cases as usize) {
        let puzzles = case?.puzzles;
        written += 1;
        let texts =
            [("in", problem.input(&puzzles)), ("out", problem.answers(&puzzles, &mut batch)?.concat())];
        let files = texts.map(|(extension, text)| (folder.join(format!("{written}.{extension}")), text));
        // Neither file is written if it would stand beside another case's.
        for (path, text) in &files {
            if fs::read(path).is_ok_and(|old| old != text.as_bytes()) {
                bail!("{} holds another case, and is left as it is; choose an empty folder", path.display());
            }
        }
        for (path, text) in files.iter().filter(|(path, _)| !path.is_file()) {
            save_file(path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
        }
        console.count_done(1);
    }
    console.finish();
    console.note(&format!(
        "wrote {} to {}",
        text::counted(written, "case"),
        printable(&folder.display().to_string())
    ));
    Ok(Exit::Success)
}
