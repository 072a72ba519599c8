//! The `tilehop` command. docs/commands.md is its reference.

mod args;
mod commands;
mod console;
mod escaping;
mod exit;
mod export;
mod input;
mod report;
mod signals;
mod task;

use std::io::ErrorKind;
use std::process::ExitCode;

use tilehop_base::words::Interface;
use tilehop_common::encoding::system_language;
use tilehop_common::failure::{Cause, Failure, Result};
use tilehop_common::report::Context;
use tilehop_common::request::{Command, Request};

use crate::args::{Action, Format, Invocation};
use crate::console::Console;
use crate::exit::Exit;
use crate::task::Task;

fn main() -> ExitCode {
    tilehop_common::defaults::prepare_process();
    let Invocation { action, request, format } = Invocation::from_process();
    let command = request.command();
    let console = Console::new(request.wording(Interface::Command, system_language), format == Format::Json);
    let result = action.and_then(|action| run(&action, request, format, &console));
    console.finish();
    let exit = result.unwrap_or_else(|failure| fail(&failure, command, format, &console));
    ExitCode::from(exit as u8)
}

fn run(action: &Action, request: Request, format: Format, console: &Console) -> Result<Exit> {
    let task = &Task::new(request, format, console)?;
    match action {
        Action::Answer(export) => commands::answer::run(task, export.as_ref()),
        Action::Solve(args, export) => commands::solve::run(task, args, export.as_ref()),
        Action::Batch(args) => commands::batch::run(task, args),
        Action::Grade(args) => commands::batch::grade(task, args),
        Action::Scramble(export) => commands::scramble::run(task, export.as_ref()),
        Action::Judge(args) => commands::judge::run(task, args),
        Action::Tables(action) => commands::tables::run(task, *action),
        Action::Completions(shell) => commands::completions::run(*shell, console),
    }
}

/// Says why there is no result. If that cannot be printed either, there is nothing more to do.
fn fail(failure: &Failure, command: Command, format: Format, console: &Console) -> Exit {
    let notes = console.remarks();
    let context = Context::new(console.wording, &notes);
    match failure.cause {
        // A reader that has gone away, as `head` does, needs no explanation.
        Cause::Io(ErrorKind::BrokenPipe) => Exit::Invalid,
        Cause::Stopped(_) => {
            console.note(failure);
            let _ = console.print(&report::nothing_known(command, &failure.reason, context, format));
            Exit::Bounded
        }
        _ => {
            console.error(failure);
            let _ = console.print(&report::refusal(&failure.reason, context, format));
            Exit::Invalid
        }
    }
}
