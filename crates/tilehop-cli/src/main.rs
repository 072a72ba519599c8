//! The `tilehop` command. docs/commands.md is its reference.

mod args;
mod commands;
mod console;
mod examples;
mod exit;
mod export;
mod input;
mod report;
mod setup;
mod signals;

use std::io::ErrorKind;
use std::process::ExitCode;

use crate::args::{Arguments, Command};
use crate::console::Console;
use crate::exit::Exit;

fn main() -> ExitCode {
    let Arguments { command, run } = Arguments::from_process();
    let console = Console::new();
    let result = match &command {
        Command::Solve(args) => commands::solve::run(args, &run, &console),
        Command::Batch(args) => commands::batch::run(args, &run, &console),
        Command::Check(args) => commands::check::run(args, &run, &console),
        Command::Scramble(args) => commands::scramble::run(args, &run, &console),
        Command::Census(args) => commands::census::run(args, &run, &console),
        Command::Judge(args) => commands::judge::run(args, &run, &console),
        Command::Tables(command) => commands::tables::run(command, &run, &console),
        Command::Completions { shell } => commands::completions::run(*shell, &console),
    };
    console.finish();
    let exit = result.unwrap_or_else(|error| {
        // A reader that has gone away, as `head` does, needs no explanation.
        if error.downcast_ref::<std::io::Error>().is_none_or(|cause| cause.kind() != ErrorKind::BrokenPipe) {
            console.error(&error);
            let _ = console.print(&report::failure(&error, &console.remarks(), run.format));
        }
        Exit::Invalid
    });
    ExitCode::from(exit as u8)
}
