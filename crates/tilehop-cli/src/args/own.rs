//! The arguments that only the command has, and that are no part of a request.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, ValueEnum};
use tilehop_judge::{CUSTOM, PROBLEMS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Length,
    Json,
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Print one result for each shortest solution
    #[arg(long, conflicts_with_all = ["checkpoint", "steps", "export"])]
    pub all: bool,
    /// Draw every position on the way
    #[arg(long)]
    pub steps: bool,
}

#[derive(Debug, Args)]
pub struct BatchArgs {
    /// Lines of `START` or `START -> GOAL`, boards as blocks of lines, JSON, or a TSV or CSV with a column `start` or one
    /// for each cell, and perhaps `goal`, `id`, `size` and `board` [default: standard input]
    pub file: Option<PathBuf>,
    /// Whether the first line names the columns, where that is not clear
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no(), hide_possible_values = true)]
    pub header: Option<bool>,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("tests").args(["test", "write"]))]
pub struct JudgeArgs {
    /// The problem, by its name or its Chinese title, or `custom` for one with the board and goal below. Its input
    /// is read from standard input
    #[arg(required_unless_present = "list", value_parser = problem_names(), ignore_case = true, hide_possible_values = true)]
    pub name: Option<String>,
    /// List the problems
    #[arg(long, conflicts_with_all = ["name", "tests"])]
    pub list: bool,
    /// Run this program on seeded cases until it fails, each within --time-limit [default: 10s]. No shell
    /// runs
    #[arg(long, value_name = "COMMAND")]
    pub test: Option<String>,
    /// Save those cases in DIR, as 1.in, 1.out and so on
    #[arg(long, value_name = "DIR")]
    pub write: Option<PathBuf>,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 100, requires = "tests", value_parser = clap::value_parser!(u32).range(1..))]
    pub cases: u32,
    /// The seed of the cases
    #[arg(long = "seed", value_name = "S", default_value_t = 1, requires = "tests")]
    pub seed_of_cases: u64,
}

fn problem_names() -> impl TypedValueParser<Value = String> {
    let names =
        PROBLEMS.iter().map(|problem| PossibleValue::new(problem.name).aliases(problem.chinese_name()));
    PossibleValuesParser::new(names.chain([PossibleValue::new(CUSTOM)])).map(|name| name.to_ascii_lowercase())
}

pub fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes")
}
