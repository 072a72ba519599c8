//! The flags for the options of a request. They only gather text and paths, which the request's validation then reads.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, ValueHint, value_parser};
use tilehop_base::words::Interface;
use tilehop_common::request::{Command, OPTIONS, OptionInfo, Request};

use super::own::Format;

/// The ids of the other arguments that give the options `goal` and `moves`.
pub const GOAL: &str = "goal-position";
pub const MOVES_FILE: &str = "moves-file";

const BOARD: Option<&str> = Some("Board and goal");
const COSTS: Option<&str> = Some("Costs");
const LIMITS: Option<&str> = Some("Limits and output");

/// Adds the flags that `command` accepts. Its help shows those that have an effect on it.
pub fn add(grammar: clap::Command, command: Command) -> clap::Command {
    let accepted = OPTIONS.iter().filter(|option| option.is_accepted(command, Interface::Command));
    let flags = accepted.filter_map(|option| Some(flag(option)?.hide(!option.commands.contains(&command))));
    grammar.args(flags).arg(format())
}

/// Adds the flags that every command accepts, with no help.
pub fn add_global(grammar: clap::Command) -> clap::Command {
    let flags = OPTIONS.iter().filter(|option| option.is_global()).filter_map(flag);
    grammar.args(flags.chain([format()]).map(|flag| flag.hide(true)))
}

/// Gives `request` the options that are among `matches`, apart from its start.
pub fn give(matches: &ArgMatches, request: &mut Request) {
    for id in matches.ids().map(clap::Id::as_str) {
        let name = match id {
            GOAL => "goal",
            MOVES_FILE => "moves",
            _ if id != "start" && OPTIONS.iter().any(|option| option.name == id) => id,
            _ => continue,
        };
        if let Ok(Some(text)) = matches.try_get_one::<String>(id) {
            request.set(name, text.as_str());
        } else if let Ok(Some(path)) = matches.try_get_one::<PathBuf>(id) {
            request.set_path(name, path);
        } else if matches.value_source(id) == Some(ValueSource::CommandLine) {
            request.set(name, true);
        }
    }
}

/// The flag of an option. The start has none.
fn flag(option: &OptionInfo) -> Option<Arg> {
    let name = option.name;
    let switch = || Arg::new(name).action(ArgAction::SetTrue);
    let text = |value_name| text(name, value_name);
    let one_of = |value_name, choices| Arg::new(name).value_name(value_name).value_parser(Text { choices });
    let path = |value_name, hint| {
        Arg::new(name).value_name(value_name).value_parser(value_parser!(PathBuf)).value_hint(hint)
    };
    let file = || path("FILE", ValueHint::FilePath);
    let (flag, heading, help) = match name {
        "scenario" => {
            (file(), None, "Read the start and the goal from a MovingAI scenario (.scen) for --map")
        }
        "agents" => (text("N"), None, "How many of its rows to take, as the tokens 1 to N [default: all]"),
        "after" => (
            text("MOVES"),
            None,
            "Make these moves first. With --size and no START they are made from the goal, as a scramble",
        ),
        "moves" => (
            text("MOVES"),
            None,
            "The moves: letters (RDL, R2U3), tokens to push or tap (8 5 4) or cells ([[7,8],[4,7]])",
        ),
        "count" if option.commands == [Command::Solve] => (switch(), None, "Count every shortest solution"),
        "checkpoint" => {
            (file(), None, "Save the proof in FILE as it goes. Running the command again goes on from there")
        }
        "trace" => (text("N"), None, "Show the first N steps of the queue, with each position's code"),
        "count" => (text("N"), None, "How many positions to print [default: 1]"),
        "seed" => {
            (text("S"), None, "The same seed always gives the same positions [default: a new one each time]")
        }
        "distance" => (
            text("D"),
            None,
            "Only positions whose shortest solution has exactly D moves. A range, such as 5..10, includes both ends",
        ),
        "unique" => (switch(), None, "Print no position twice"),
        "max-depth" => {
            (text("D"), None, "Count only up to D moves from the goal. This works on a board of any size")
        }

        "goal" => (
            text("GOAL"),
            BOARD,
            "A position, or blank-last, blank-first, spiral (also called snail) or in-place (each number on the cell of \
             that number) [default: blank-last]",
        ),
        "board" => (
            one_of("KIND", &["grid", "torus", "knight", "ring", "line"]),
            BOARD,
            "The kind of board [default: grid]",
        ),
        "size" => (
            text("SIZE"),
            BOARD,
            "Rows x columns (3x4), or the cells of a ring or line, where the position does not show it",
        ),
        "reach" => {
            (text("K"), BOARD, "On a ring or line, how many cells a token may move at once [default: 1]")
        }
        "graph" => (
            file(),
            BOARD,
            "Any board: a file with one edge, `u v`, on each line, or CSV, DOT, DIMACS, GraphML or JSON",
        ),
        "graph-format" => (
            one_of("FORMAT", &["edges", "adjacency", "matrix"]),
            BOARD,
            "What the lines of that file are, where they could be more than one of these",
        ),
        "unweighted" => (switch(), BOARD, "Read a graph that has edge weights as if it had none"),
        "map" => (file(), BOARD, "A grid with walls, from a MovingAI map (.map)"),
        "blank" => (
            text("TOKEN"),
            BOARD,
            "What stands for a blank [default: the first of . _ * -1 x X 0 空 that occurs]",
        ),

        "metric" => (
            one_of("METRIC", &["single", "multi"]),
            COSTS,
            "What counts as one move. With multi, that is the slide of any run of tokens in line with a blank [default: single]",
        ),
        "weights" => (
            text("WEIGHTS"),
            COSTS,
            "What moving each token costs: heavy for its number, or a list such as a=3,b=5, with 1 for any other",
        ),

        "time-limit" => (
            text("TIME"),
            LIMITS,
            "For each puzzle, tables included: 500ms, 10s, 2h or none [default: 30s; none for census, judge and tables]",
        ),
        "threads" => (text("N"), LIMITS, "The most threads that work at once [default: one for each core]"),
        "memory" => (
            text("SIZE"),
            LIMITS,
            "For tables and searches: 512M, 4G [default: half of what the process may use]",
        ),
        "cache-dir" => (
            path("DIR", ValueHint::DirPath),
            LIMITS,
            "Where tables are kept [default: $TILEHOP_CACHE, or else the platform's cache folder]",
        ),
        "encoding" => (
            text("NAME"),
            LIMITS,
            "Of files and standard input: gbk, windows-1252, utf-16le [default: UTF-8, or else a guess]",
        ),
        "method" => (
            one_of("METHOD", &["auto", "bfs", "bidirectional", "astar", "idastar"]),
            LIMITS,
            "How to search. All but auto are as the textbooks have them, and give the same counts in every run [default: auto]",
        ),
        "heuristic" => (
            one_of("HEURISTIC", &["misplaced", "manhattan", "linear-conflict"]),
            LIMITS,
            "The estimate that astar and idastar use [default: manhattan]",
        ),
        "letters" => (
            one_of("LETTERS", &["tile", "blank"]),
            LIMITS,
            "Whose direction U, D, L and R name [default: tile]",
        ),
        "runs" => (switch(), LIMITS, "Write letters with counts, as R3U2"),
        "lang" => (
            one_of("LANGUAGE", &["en", "zh"]),
            LIMITS,
            "The language of text, reasons and notes: English or 中文 [default: the system's]",
        ),
        _ => return None,
    };
    Some(flag.long(name).help_heading(heading).help(help))
}

fn format() -> Arg {
    Arg::new("format")
        .long("format")
        .value_name("FORMAT")
        .value_parser(value_parser!(Format))
        .help_heading(LIMITS)
        .help("How to print results [default: text]")
}

/// An argument that takes any text.
pub fn text(id: &'static str, value_name: &'static str) -> Arg {
    Arg::new(id).value_name(value_name).value_parser(Text { choices: &[] })
}

/// Takes any text. The `choices` are only for help and completions.
#[derive(Clone)]
struct Text {
    choices: &'static [&'static str],
}

impl TypedValueParser for Text {
    type Value = String;

    fn parse_ref(
        &self,
        grammar: &clap::Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let text = StringValueParser::new().parse_ref(grammar, arg, value)?;
        Ok(text
            .strip_prefix(' ')
            .filter(|rest| begins_with_blank(rest))
            .map_or_else(|| text.clone(), String::from))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let choices = self.choices.iter().map(PossibleValue::new);
        (!self.choices.is_empty()).then(|| Box::new(choices) as Box<_>)
    }
}

/// A position may begin with the blank `-1`. A space in front keeps it from being read as a flag, while a mistyped flag
/// still gets its suggestion. [`Text`] removes the space.
pub fn escape_leading_blank(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(text) if begins_with_blank(text) => format!(" {text}").into(),
        _ => argument,
    }
}

fn begins_with_blank(text: &str) -> bool {
    text.strip_prefix("-1").is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_of_the_command_has_a_flag() {
        let is_offered = |option: &&OptionInfo| option.is_accepted(option.commands[0], Interface::Command);
        let lacking: Vec<_> =
            OPTIONS.iter().filter(is_offered).filter(|option| flag(option).is_none()).collect();
        assert_eq!(lacking.iter().map(|option| option.name).collect::<Vec<_>>(), ["start"]);
    }
}
