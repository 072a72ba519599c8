//! The `tilehop` command. docs/commands.md is its reference.

mod args;
mod commands;
mod console;
mod escaping;
mod examples;
mod exit;
mod export;
mod graph_file;
mod input;
mod report;
mod setup;
mod signals;

use std::io::ErrorKind;
use std::process::ExitCode;

use crate::args::{Arguments, Command, Format};
use crate::console::Console;
use crate::exit::Exit;
use crate::graph_file::SlowGraph;

fn main() -> ExitCode {
    tilehop_common::defaults::prepare_process();
    let Arguments { command, run } = Arguments::from_process();
    let console = Console::new(run.format == Format::Json);
    let result = match &command {
        Command::Solve(args) => commands::solve::run(args, &run, &console),
        Command::Batch(args) => commands::batch::run(args, &run, &console),
        Command::Check(args) => commands::check::run(args, &run, &console),
        Command::Hint(args) => commands::hint::run(args, &run, &console),
        Command::Review(args) => commands::review::run(args, &run, &console),
        Command::Explain(args) => commands::explain::run(args, &run, &console),
        Command::Scramble(args) => commands::scramble::run(args, &run, &console),
        Command::Census(args) => commands::census::run(args, &run, &console),
        Command::Judge(args) => commands::judge::run(args, &run, &console),
        Command::Tables(command) => commands::tables::run(command, &run, &console),
        Command::Completions { shell } => commands::completions::run(*shell, &console),
    };
    console.finish();
    let exit = result.unwrap_or_else(|error| {
        if error.is::<SlowGraph>() {
            console.note(&SlowGraph.to_string());
            let _ = console.print(&report::nothing_known(&command, &SlowGraph.to_string(), run.format));
            return Exit::Bounded;
        }
        // A reader that has gone away, as `head` does, needs no explanation.
        if error.downcast_ref::<std::io::Error>().is_none_or(|cause| cause.kind() != ErrorKind::BrokenPipe) {
            console.error(&error);
            let _ = console.print(&report::failure(&error, &console.remarks(), run.format));
        }
        Exit::Invalid
    });
    ExitCode::from(exit as u8)
}
