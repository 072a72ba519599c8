//! The command line's grammar, from which its help and its completions are made too.
//!
//! A command's arguments are made only once it has been chosen. Making them all takes longer than solving a 3x3.

use std::path::PathBuf;

use clap::{Arg, ArgGroup, Args, ValueHint, value_parser};
use clap_complete::Shell;
use tilehop_common::request::Command;

use super::own::{BatchArgs, JudgeArgs, SolveArgs, yes_or_no};
use super::{examples, flags};

type Grammar = clap::Command;

pub fn grammar() -> Grammar {
    let command = |name, about, examples, arguments: fn(Grammar) -> Grammar| {
        Grammar::new(name).about(about).after_help(examples).defer(arguments)
    };
    let root = Grammar::new("tilehop")
        .about("Finds the fewest moves in sliding-token puzzles, and says whether they are proven shortest")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(examples::ALL);
    above_commands(root).subcommands([
        command("solve", "Solve one puzzle", examples::SOLVE, solve),
        command(
            "batch",
            "Solve many puzzles, one a line, and print the results in the same order",
            examples::BATCH,
            batch,
        ),
        command(
            "check",
            "Say whether a puzzle is solvable, or whether some moves solve it",
            examples::CHECK,
            check,
        ),
        command(
            "hint",
            "Show every legal move, best first, with the distance that it leaves",
            examples::HINT,
            hint,
        ),
        command(
            "review",
            "Show where some moves were wasted, and a solution that is no longer",
            examples::REVIEW,
            review,
        ),
        command(
            "explain",
            "Show how BFS solves a puzzle, and then every textbook method side by side",
            examples::EXPLAIN,
            explain,
        ),
        command("scramble", "Print random solvable positions, one a line", examples::SCRAMBLE, scramble),
        command(
            "census",
            "Count the positions at each distance from the goal, and show the farthest",
            examples::CENSUS,
            census,
        ),
        command(
            "judge",
            "Answer a contest problem in its own format, or test a program for it",
            examples::JUDGE,
            judge,
        ),
        command("tables", "Manage the cached tables", examples::TABLES, tables),
        command(
            "completions",
            "Print a script that completes tilehop's commands and options in a shell",
            examples::COMPLETIONS,
            completions,
        ),
    ])
}

/// The options that every command accepts may also come before its name.
fn above_commands(grammar: Grammar) -> Grammar {
    flags::add_global(grammar).subcommand_required(true).arg_required_else_help(true)
}

fn solve(grammar: Grammar) -> Grammar {
    let help = "Save the solution as a page that plays it (.html), a strip of steps (.svg, .png) or an animation (.gif)";
    on_puzzle(SolveArgs::augment_args(grammar).arg(export(help)), Command::Solve)
}

fn batch(grammar: Grammar) -> Grammar {
    flags::add(BatchArgs::augment_args(grammar), Command::Batch)
}

fn check(grammar: Grammar) -> Grammar {
    on_puzzle(grammar, Command::Check).arg(moves_file())
}

fn hint(grammar: Grammar) -> Grammar {
    on_puzzle(grammar, Command::Hint)
}

fn review(grammar: Grammar) -> Grammar {
    let batch = file(
        "batch",
        "Grade each row of a TSV, a CSV or JSON that has `moves`, and perhaps `id`, `start` and `goal`",
    );
    let header = Arg::new("header")
        .long("header")
        .help("Whether the first line of that file names the columns, where that is not clear")
        .value_name("yes|no")
        .value_parser(yes_or_no())
        .hide_possible_values(true)
        .requires("batch");
    let help = "Save the moves, with the wasted ones marked, as a page (.html), a strip (.svg, .png) or an animation (.gif)";
    on_puzzle(grammar, Command::Review)
        .args([moves_file(), batch, header, export(help).conflicts_with("batch")])
        .group(ArgGroup::new("games").args(["moves", flags::MOVES_FILE, "batch"]).required(true))
}

fn explain(grammar: Grammar) -> Grammar {
    on_puzzle(grammar, Command::Explain).arg(export("Save the first levels of the search tree (.svg, .png)"))
}

fn scramble(grammar: Grammar) -> Grammar {
    on_goal(grammar, Command::Scramble)
        .arg(export("Save a sheet to print (.html): the puzzles, then an answer key"))
}

fn census(grammar: Grammar) -> Grammar {
    on_goal(grammar, Command::Census).arg(export("Save a chart of the counts (.svg, .png)"))
}

fn judge(grammar: Grammar) -> Grammar {
    flags::add(JudgeArgs::augment_args(grammar), Command::Judge)
}

fn tables(grammar: Grammar) -> Grammar {
    let command = |name, about, command| {
        flags::add(Grammar::new(name).about(about).after_help(examples::TABLES), command)
    };
    above_commands(grammar).subcommands([
        command("list", "Show the cached tables", Command::Tables),
        command("build", "Build the strongest tables for a board that fit --memory", Command::BuildTables),
        command("verify", "Check every byte of the cached tables", Command::Tables),
        command("clear", "Delete the cached tables", Command::Tables),
    ])
}

fn completions(grammar: Grammar) -> Grammar {
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .help("The shell")
        .required(true)
        .value_parser(value_parser!(Shell));
    flags::add_global(grammar).arg(shell)
}

fn on_puzzle(grammar: Grammar, command: Command) -> Grammar {
    let start = flags::text("start", "START").help(
        "The start, such as \"1 2 3/4 5 6/7 8 0\" or 12345678., with @ for a wall [default: standard input]",
    );
    let goal = goal("The goal, as for --goal. A ? is a wildcard, which may hold anything");
    let file = file("file", "Read a start, then perhaps a goal, from FILE").conflicts_with("start");
    flags::add(grammar.args([start, goal, file]), command)
}

fn on_goal(grammar: Grammar, command: Command) -> Grammar {
    let help = "The goal, as for --goal. A name stands for the tokens 1, 2, 3... and one blank, and needs --size or --graph";
    flags::add(grammar.arg(goal(help)), command)
}

fn goal(help: &'static str) -> Arg {
    flags::text(flags::GOAL, "GOAL").help(help).conflicts_with("goal")
}

fn moves_file() -> Arg {
    file(flags::MOVES_FILE, "Read the moves from FILE, which may be all that `solve` printed")
        .conflicts_with("moves")
}

fn export(help: &'static str) -> Arg {
    file("export", help)
}

fn file(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf))
        .value_hint(ValueHint::FilePath)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_grammar_is_consistent() {
        super::grammar().debug_assert();
    }
}
