//! `tilehop judge`.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::json;
use tilehop::Written;
use tilehop_base::partial::save_file;
use tilehop_base::words::{Listed, Noun, Phrase, Word};
use tilehop_base::{message, phrase, say};
use tilehop_common::encoding;
use tilehop_common::failure::{Cause, Failure, Result, Within};
use tilehop_common::request::{Job, PositionValue};
use tilehop_judge::{CUSTOM, Cases, CustomFormat, PROBLEMS, Problem, Program, Tester};

use crate::args::{Format, JudgeArgs};
use crate::exit::Exit;
use crate::input::Source;
use crate::report::judge::Failed;
use crate::report::{Style, json_line};
use crate::signals;
use crate::task::Task;

/// The time that a contestant's program gets for a case unless `--time-limit` says otherwise.
const CASE_TIME: Option<Duration> = Some(Duration::from_secs(10));
/// The time for finding the solution that a failure report shows. Where a problem caps the moves, judging
/// has not needed that solution, so it may take too long to find.
const REPORT_SOLVE_TIME: Option<Duration> = Some(Duration::from_secs(5));

pub fn run(task: &Task, args: &JudgeArgs) -> Result<Exit> {
    let is_custom = args.name.as_deref() == Some(CUSTOM);
    if has_board(&task.job) && !is_custom {
        let reason = message!(
            "conflict",
            [custom = CUSTOM],
            "the options of a board and a goal are for `judge {custom}`; the other problems have their own",
            "棋盘和目标的选项只用于 `judge {custom}`；其他题目有各自的棋盘和目标"
        );
        return Err(reason.into());
    }
    let custom = is_custom.then(|| custom(task)).transpose()?;
    let own = custom.as_ref().map(CustomFormat::problem);
    let Some(problem) = args.name.as_deref().and_then(|name| own.as_ref().or(tilehop_judge::named(name)))
    else {
        return task.console.print(&list(task.style)).and(Ok(Exit::Success));
    };
    if let Some(note) = args.name.as_deref().and_then(|name| note_on_choice(name, problem)) {
        task.console.note(&note);
    }
    let result = match (&args.test, &args.write) {
        (Some(command), _) => test(task, problem, command, args),
        (_, Some(folder)) => write(task, problem, folder, args),
        _ => answer(task, problem),
    };
    result.map_err(|failure| match failure.cause {
        Cause::Stopped(limit) => Failure::new(
            failure.cause,
            message!(failure.reason.code(), [limit], "stopped early, as {limit}", "{limit}，提前停止"),
        ),
        _ => failure,
    })
}

/// Whether any option of the board or the goal is given.
fn has_board(job: &Job) -> bool {
    job.board.is_some()
        || job.size.is_some()
        || job.reach.is_some()
        || job.graph.is_some()
        || job.map.is_some()
        || job.goal.is_some()
        || job.blank.is_some()
}

/// Which problem a title has been taken for, if other problems have a title that begins with it.
fn note_on_choice(title: &str, chosen: &Problem) -> Option<Phrase> {
    let fits = |problem: &&Problem| problem.chinese_name().is_some_and(|own| own.starts_with(title));
    let named = |problem: &Problem| format!("{}, {}", problem.name, problem.title);
    let others: Vec<String> =
        PROBLEMS.iter().filter(fits).filter(|problem| problem.name != chosen.name).map(named).collect();
    (!others.is_empty()).then(|| {
        phrase!(
            [
                title = title.to_owned(),
                chosen = named(chosen),
                others = Listed::parted_by(others, ", and ", "；")
            ],
            "{title} is taken as {chosen}; it also fits {others}, and --list shows the rest",
            "{title} 按 {chosen} 处理；同样相符的还有 {others}。--list 会列出全部题目"
        )
    })
}

/// The time limit is a contestant's, so the board is read without one.
fn custom(task: &Task) -> Result<CustomFormat> {
    let goal = match task.job.goal.as_ref().map(PositionValue::written) {
        Some(Written::Text(text)) => Some(text),
        _ => None,
    };
    Ok(CustomFormat::new(task.ask_within(None)?.puzzle, task.job.blank.as_deref(), goal))
}

fn list(style: Style) -> Vec<u8> {
    let row = |Problem { name, title, .. }: &Problem| match style.format {
        Format::Text => format!("{name:<21}{title}\n").into_bytes(),
        Format::Length => format!("{name}\n").into_bytes(),
        Format::Json => json_line(&json!({"name": name, "title": title})),
    };
    let mut page: Vec<u8> = PROBLEMS.iter().flat_map(row).collect();
    if style.format == Format::Text {
        let own = say!(
            style.wording,
            "Your own, from --goal and the options of a board",
            "你自己的题目，由 --goal 和棋盘的选项给出"
        );
        page.extend(format!("{CUSTOM:<21}{own}\n").bytes());
    }
    page
}

fn answer(task: &Task, problem: &Problem) -> Result<Exit> {
    let console = &task.console;
    let read = || Source::StandardInput.read(encoding::named(task.job.encoding.as_deref())?, console);
    let document = problem.has_input().then(read).transpose()?;
    for note in document.iter().filter_map(|document| document.note()) {
        console.remark(&note);
    }
    let input = document.as_ref().map_or("", |document| &document.text);
    let name = problem.name;
    problem
        .read(input, |_, _| Ok(()))
        .within(|| phrase!([name], "this is no input of {name}", "这不是 {name} 的输入"))?;
    let mut batch = task.solver().batch();
    let mut has_noted = false;
    problem.read(input, |number, puzzle| {
        let (answer, is_legal) = problem.answer(number, &puzzle, &mut batch)?;
        if !is_legal && !has_noted {
            has_noted = true;
            console.note(&phrase!(
                [number],
                "board {number} is unsolvable, or needs more moves than the problem's tests do",
                "第 {number} 个棋盘无解，或所需步数超出了原题数据的范围"
            ));
        }
        console.print(answer.as_bytes())
    })?;
    Ok(Exit::Success)
}

fn test(task: &Task, problem: &Problem, command: &str, args: &JudgeArgs) -> Result<Exit> {
    let console = &task.console;
    let solver = task.solver().with_time_limit(None);
    signals::catch_termination();
    let program =
        Program::new(command, task.job.time_limit.map_or(CASE_TIME, |limit| limit.0), task.cancel.clone())?;
    if let Some(word) = program.shell_word() {
        console.note(&phrase!(
            [word = Word::new(word)],
            "no shell runs the command, so {word} reaches the program as it is",
            "这条命令不经过 shell，所以 {word} 会原样传给程序"
        ));
    }
    let mut tester = Tester::new(problem, program, solver.batch());
    let mut passed = 0;
    for case in Cases::new(problem, &solver, args.seed_of_cases)?.take(args.cases as usize) {
        let case = case?;
        if let Some(mut failure) = tester.judge(case.puzzles)? {
            if let Err(why) = tilehop_judge::shrink(&mut tester, &mut failure) {
                console.note(&phrase!(
                    [why],
                    "a smaller input may fail too, but {why}",
                    "更小的输入可能也会出错，但{why}"
                ));
            }
            let outcome = solver
                .clone()
                .with_time_limit(REPORT_SOLVE_TIME)
                .solve(&failure.puzzles[failure.first_wrong])?;
            console.finish();
            console.print_coloured(&task.style.failed(Failed {
                case: &failure,
                kind: case.kind,
                passed,
                outcome: &outcome,
            }))?;
            return Ok(Exit::No);
        }
        passed += 1;
        console.count_done(1);
    }
    console.finish();
    console.print(&task.style.passed(passed, tester.slowest)).and(Ok(Exit::Success))
}

fn write(task: &Task, problem: &Problem, folder: &Path, args: &JudgeArgs) -> Result<Exit> {
    let shown = |path: &Path| path.display().to_string();
    fs::create_dir_all(folder).within(|| {
        phrase!([folder = shown(folder)], "cannot make the folder {folder}", "无法创建文件夹 {folder}")
    })?;
    let solver = task.solver();
    let mut batch = solver.batch();
    let mut written = 0;
    for case in Cases::new(problem, &solver, args.seed_of_cases)?.take(args.cases as usize) {
        let puzzles = case?.puzzles;
        written += 1;
        let texts =
            [("in", problem.input(&puzzles)), ("out", problem.answers(&puzzles, &mut batch)?.concat())];
        let files = texts.map(|(extension, text)| (folder.join(format!("{written}.{extension}")), text));
        // Neither file is written if it would stand beside another case's.
        for (path, text) in &files {
            if fs::read(path).is_ok_and(|old| old != text.as_bytes()) {
                let reason = message!(
                    "file",
                    [path = shown(path)],
                    "{path} holds another case, and is left as it is; choose an empty folder",
                    "{path} 里是另一组数据，没有改动；请选一个空文件夹"
                );
                return Err(reason.into());
            }
        }
        for (path, text) in files.iter().filter(|(path, _)| !path.is_file()) {
            save_file(path, text.as_bytes())
                .within(|| phrase!([path = shown(path)], "cannot write {path}", "无法写入 {path}"))?;
        }
        task.console.count_done(1);
    }
    task.console.finish();
    task.console.note(&phrase!(
        [cases = Noun::Case.count(written), folder = shown(folder)],
        "wrote {cases} to {folder}",
        "已把 {cases}写入 {folder}"
    ));
    Ok(Exit::Success)
}
