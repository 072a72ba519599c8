//! The command line's grammar, from which its help is made too.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{ArgGroup, Args, CommandFactory, Parser, Subcommand, ValueEnum, ValueHint};
use tilehop::{GraphFormat, Metric, Size, Weights};

use tilehop_common::encoding::{self, Encoding};
use tilehop_common::methods::{HEURISTICS, METHODS, MethodChoice};
use tilehop_common::units;
use tilehop_draw::PictureFormat;
use tilehop_judge::{CUSTOM, PROBLEMS};

use crate::escaping::printable;
use crate::examples;
use crate::export::Export;

/// Finds the fewest moves in sliding-token puzzles, and says whether they are proven shortest
#[derive(Debug, Parser)]
#[command(name = "tilehop", version, after_help = examples::ALL)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub run: RunArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Solve one puzzle
    #[command(after_help = examples::SOLVE)]
    Solve(SolveArgs),
    /// Solve many puzzles, one a line, and print the results in the same order
    #[command(after_help = examples::BATCH)]
    Batch(BatchArgs),
    /// Say whether a puzzle is solvable, or whether some moves solve it
    #[command(after_help = examples::CHECK)]
    Check(CheckArgs),
    /// Show every legal move, best first, with the distance that it leaves
    #[command(after_help = examples::HINT)]
    Hint(PuzzleArgs),
    /// Show where some moves were wasted, and a solution that is no longer
    #[command(after_help = examples::REVIEW)]
    Review(ReviewArgs),
    /// Show how BFS solves a puzzle, and then every textbook method side by side
    #[command(after_help = examples::EXPLAIN)]
    Explain(ExplainArgs),
    /// Print random solvable positions, one a line
    #[command(after_help = examples::SCRAMBLE)]
    Scramble(ScrambleArgs),
    /// Count the positions at each distance from the goal, and show the farthest
    #[command(after_help = examples::CENSUS)]
    Census(CensusArgs),
    /// Answer a contest problem in its own format, or test a program for it
    #[command(after_help = examples::JUDGE)]
    Judge(JudgeArgs),
    /// Manage the cached tables
    #[command(subcommand, after_help = examples::TABLES)]
    Tables(TablesCommand),
    /// Print a script that completes tilehop's commands and options in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Debug, Args)]
pub struct SolveArgs {
    /// Count every shortest solution
    #[arg(long)]
    pub count: bool,
    /// Print one result for each shortest solution
    #[arg(long)]
    pub all: bool,
    /// Save the proof in FILE as it goes. Running the command again goes on from there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["count", "all"])]
    pub checkpoint: Option<PathBuf>,
    /// Draw every position on the way
    #[arg(long, conflicts_with = "all")]
    pub steps: bool,
    /// Save the solution as a page that plays it (.html), a strip of steps (.svg, .png) or an animation (.gif)
    #[arg(long, value_name = "FILE", conflicts_with = "all", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Export::parser(PictureFormat::for_moves))]
    pub export: Option<Export>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Debug, Args)]
pub struct BatchArgs {
    /// Lines of `START` or `START -> GOAL`, boards as blocks of lines, JSON, or a TSV or CSV with a column `start` or one
    /// for each cell, and perhaps `goal`, `id`, `size` and `board` [default: standard input]
    pub file: Option<PathBuf>,
    /// Whether the first line names the columns, where that is not clear
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no(), hide_possible_values = true)]
    pub header: Option<bool>,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub moves: MovesArgs,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("games").args(["moves", "moves_file", "batch"]).required(true))]
pub struct ReviewArgs {
    #[command(flatten)]
    pub moves: MovesArgs,
    /// Grade each row of a TSV, a CSV or JSON that has `moves`, and perhaps `id`, `start` and `goal`
    #[arg(long, value_name = "FILE")]
    pub batch: Option<PathBuf>,
    /// Whether the first line of that file names the columns, where that is not clear
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no(), hide_possible_values = true, requires = "batch")]
    pub header: Option<bool>,
    /// Save the moves, with the wasted ones marked, as a page (.html), a strip (.svg, .png) or an animation (.gif)
    #[arg(long, value_name = "FILE", conflicts_with = "batch", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Export::parser(PictureFormat::for_moves))]
    pub export: Option<Export>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Debug, Args)]
pub struct ExplainArgs {
    /// Show the first N steps of the queue, with each position's code
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub trace: usize,
    /// Save the first levels of the search tree (.svg, .png)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Export::parser(PictureFormat::for_drawing))]
    pub export: Option<Export>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Debug, Args)]
pub struct MovesArgs {
    /// The moves: letters (RDL, R2U3), tokens to push or tap (8 5 4) or cells ([[7,8],[4,7]])
    #[arg(long)]
    pub moves: Option<String>,
    /// Read the moves from FILE, which may be all that `solve` printed
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub moves_file: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct ScrambleArgs {
    /// How many positions to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// The same seed always gives the same positions [default: a new one each time]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Only positions whose shortest solution has exactly D moves. A range, such as 5..10, includes both ends
    #[arg(long, value_name = "D", value_parser = units::distances)]
    pub distance: Option<RangeInclusive<u64>>,
    /// Print no position twice
    #[arg(long)]
    pub unique: bool,
    /// Save a sheet to print (.html): the puzzles, then an answer key
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Export::parser(PictureFormat::for_sheet))]
    pub export: Option<Export>,
    #[command(flatten)]
    pub goal: GoalArgs,
}

#[derive(Debug, Args)]
pub struct CensusArgs {
    /// Count only up to D moves from the goal. This works on a board of any size
    #[arg(long, value_name = "D")]
    pub max_depth: Option<u64>,
    /// Save a chart of the counts (.svg, .png)
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(value_parser = Export::parser(PictureFormat::for_drawing))]
    pub export: Option<Export>,
    #[command(flatten)]
    pub goal: GoalArgs,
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
    #[arg(long, value_name = "S", default_value_t = 1, requires = "tests")]
    pub seed: u64,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Debug, Args)]
pub struct GoalArgs {
    /// The goal, as for --goal. A name stands for the tokens 1, 2, 3... and one blank, and needs --size or
    /// --graph
    #[arg(id = "goal_position", value_name = "GOAL", value_parser = position, conflicts_with = "goal")]
    pub goal: Option<String>,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Debug, Subcommand)]
pub enum TablesCommand {
    /// Show the cached tables
    #[command(after_help = examples::TABLES)]
    List,
    /// Build the strongest tables for a board that fit --memory
    #[command(after_help = examples::TABLES)]
    Build(Box<BoardArgs>),
    /// Check every byte of the cached tables
    #[command(after_help = examples::TABLES)]
    Verify,
    /// Delete the cached tables
    #[command(after_help = examples::TABLES)]
    Clear,
}

#[derive(Debug, Args)]
pub struct PuzzleArgs {
    /// The start, such as "1 2 3/4 5 6/7 8 0" or 12345678., with @ for a wall [default: standard input]
    #[arg(value_parser = position)]
    pub start: Option<String>,
    /// The goal, as for --goal. A ? is an open cell, which may hold anything
    #[arg(id = "goal_position", value_name = "GOAL", value_parser = position, conflicts_with = "goal")]
    pub goal: Option<String>,
    /// Read a start, then perhaps a goal, from FILE
    #[arg(long, conflicts_with = "start")]
    pub file: Option<PathBuf>,
    /// Read the start and the goal from a MovingAI scenario (.scen) for --map
    #[arg(long, value_name = "FILE", requires = "map", conflicts_with_all = ["start", "file", "goal", "blank"])]
    pub scenario: Option<PathBuf>,
    /// How many of its rows to take, as the tokens 1 to N [default: all]
    #[arg(long, value_name = "N", requires = "scenario")]
    pub agents: Option<usize>,
    /// Make these moves first. With --size and no START they are made from the goal, as a scramble
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    #[command(flatten)]
    pub board: BoardArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Board and goal")]
pub struct BoardArgs {
    /// The kind of board [default: grid]
    #[arg(long, value_name = "KIND")]
    pub board: Option<BoardKind>,
    /// Rows x columns (3x4), or the cells of a ring or line, where the position does not show it
    #[arg(long)]
    pub size: Option<Size>,
    /// On a ring or line, how many cells a token may move at once [default: 1]
    #[arg(long, value_name = "K")]
    pub reach: Option<usize>,
    /// Any board: a file with one edge, `u v`, on each line, or CSV, DOT, DIMACS, GraphML or JSON
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "size", "reach"])]
    pub graph: Option<PathBuf>,
    /// What the lines of that file are, where they could be more than one of these
    #[arg(long, value_name = "FORMAT", requires = "graph")]
    #[arg(value_parser = PossibleValuesParser::new(["edges", "adjacency", "matrix"]).try_map(|name| name.parse::<GraphFormat>()))]
    pub graph_format: Option<GraphFormat>,
    /// Read a graph that has edge weights as if it had none
    #[arg(long, requires = "graph")]
    pub unweighted: bool,
    /// A grid with walls, from a MovingAI map (.map)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["board", "size", "reach", "graph"])]
    pub map: Option<PathBuf>,
    /// A position, or blank-last, blank-first, spiral (also called snail) or in-place (each number on the cell of that
    /// number) [default: blank-last]
    #[arg(long, value_parser = position)]
    pub goal: Option<String>,
    /// What stands for a blank [default: the first of . _ * -1 x X 0 空 that occurs]
    #[arg(long, value_name = "TOKEN")]
    pub blank: Option<String>,
    /// What counts as one move. With multi, that is the slide of any run of tokens in line with a blank
    #[arg(long, default_value = "single", help_heading = "Costs")]
    #[arg(value_parser = PossibleValuesParser::new(["single", "multi"]).try_map(|name| name.parse::<Metric>()))]
    pub metric: Metric,
    /// What moving each token costs: heavy for its number, or a list such as a=3,b=5, with 1 for any other
    #[arg(long, help_heading = "Costs")]
    pub weights: Option<Weights>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Limits and output", next_display_order = 100)]
pub struct RunArgs {
    /// For each puzzle, tables included: 500ms, 10s, 2h or none [default: 30s; none for census, judge and
    /// tables]
    #[arg(long, global = true, value_name = "TIME", value_parser = time_limit)]
    pub time_limit: Option<TimeLimit>,
    /// The most threads that work at once [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,
    /// For tables and searches: 512M, 4G [default: half of what the process may use]
    #[arg(long, global = true, value_name = "SIZE", value_parser = units::memory)]
    pub memory: Option<u64>,
    /// Where tables are kept [default: $TILEHOP_CACHE, or else the platform's cache folder]
    #[arg(long, global = true, value_name = "DIR")]
    pub cache_dir: Option<PathBuf>,
    /// Of files and standard input: gbk, windows-1252, utf-16le [default: UTF-8, or else a guess]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding::named)]
    pub encoding: Option<&'static Encoding>,
    /// How to search. All but auto are as the textbooks have them, and give the same counts in every run
    #[arg(long, global = true, default_value = "auto", value_parser = METHODS.map(|(name, _)| name))]
    method: String,
    /// The estimate that astar and idastar use [default: manhattan]
    #[arg(long, global = true, value_parser = HEURISTICS.map(|(name, _)| name))]
    heuristic: Option<String>,
    /// What those two name.
    #[arg(skip)]
    pub choice: MethodChoice,
    /// Whose direction U, D, L and R name
    #[arg(long, global = true, default_value = "tile")]
    pub letters: Letters,
    /// Write letters with counts, as R3U2
    #[arg(long, global = true)]
    pub runs: bool,
    /// How to print results
    #[arg(long, global = true, default_value = "text")]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum BoardKind {
    Grid,
    Torus,
    Knight,
    Ring,
    Line,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Letters {
    Tile,
    Blank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Length,
    Json,
}

/// A time limit that was asked for, which may be to have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLimit(pub Option<Duration>);

impl Arguments {
    /// Exits if the arguments are wrong, or ask for help.
    pub fn from_process() -> Self {
        let arguments = || std::env::args_os().map(escape_leading_blank);
        Self::try_parse_from(arguments()).and_then(Self::with_choice).unwrap_or_else(|error| {
            // The error quotes arguments as they are, so it is made again from harmless ones. If those are accepted,
            // what was refused is a control character.
            let words = |argument: OsString| {
                printable(&argument.to_string_lossy().replace(|c: char| c.is_ascii_whitespace(), " "))
            };
            let refusal = || Self::command().error(error.kind(), "an argument has a control character");
            Self::try_parse_from(arguments().map(words))
                .and_then(Self::with_choice)
                .err()
                .unwrap_or_else(refusal)
                .exit()
        })
    }

    fn with_choice(mut self) -> Result<Self, clap::Error> {
        let choice = MethodChoice::named(&self.run.method, self.run.heuristic.as_deref());
        self.run.choice = choice.map_err(|why| Self::command().error(ErrorKind::ArgumentConflict, why))?;
        Ok(self)
    }
}

impl From<Letters> for tilehop::Letters {
    fn from(letters: Letters) -> Self {
        match letters {
            Letters::Tile => Self::Tile,
            Letters::Blank => Self::Blank,
        }
    }
}

/// A position may begin with the blank `-1`. A space in front keeps it from being read as a flag,
/// while a mistyped flag still gets its suggestion.
fn escape_leading_blank(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if begins_with_blank(text) => format!(" {text}").into(),
        _ => argument,
    }
}

fn begins_with_blank(text: &str) -> bool {
    text.strip_prefix("-1").is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '.'))
}

/// Removes the space that [`escape_leading_blank`] added.
fn position(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.strip_prefix(' ').filter(|rest| begins_with_blank(rest)).unwrap_or(text).to_owned())
}

fn problem_names() -> impl TypedValueParser<Value = String> {
    let names =
        PROBLEMS.iter().map(|problem| PossibleValue::new(problem.name).aliases(problem.chinese_name()));
    PossibleValuesParser::new(names.chain([PossibleValue::new(CUSTOM)])).map(|name| name.to_ascii_lowercase())
}

fn time_limit(text: &str) -> Result<TimeLimit, String> {
    units::time(text).map(TimeLimit)
}

fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grammar_is_consistent() {
        Arguments::command().debug_assert();
    }
}
