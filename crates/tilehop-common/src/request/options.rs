//! The one table of options. The command's flags, Python's keywords and TypeScript's types all follow from it.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tilehop::{BoardKind, GraphFormat, Heuristic, Language, Letters, Method, Metric, Size, Weights};
use tilehop_base::words::{Coded, Interface, Phrase, Setting, Wording};

use super::given::{Document, Given};
use super::graphs::GraphValue;
use super::positions::{MovesValue, PositionValue};
use super::units::{Memory, Threads, TimeLimit};
use super::values::OptionValue;
use crate::failure::{Result, about};

/// What is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "they are the commands and the functions of these names")]
pub enum Command {
    Solve,
    Batch,
    Check,
    Hint,
    Review,
    Explain,
    Estimate,
    Scramble,
    Census,
    Judge,
    BuildTables,
    /// Listing, checking or deleting the cached tables.
    Tables,
    /// What needs no solver: a picture, or the site's editor.
    Read,
}

use Command::{
    Batch, BuildTables, Census, Check, Estimate, Explain, Hint, Judge, Read, Review, Scramble, Solve, Tables,
};

const ON_PUZZLE: &[Command] = &[Solve, Check, Hint, Review, Explain, Estimate, Read];
const ON_BOARD: &[Command] =
    &[Solve, Batch, Check, Hint, Review, Explain, Estimate, Scramble, Census, Judge, BuildTables, Read];
const WITH_WEIGHTS: &[Command] = &[Solve, Batch, Check, Hint, Review, BuildTables, Read];
const WITH_METRIC: &[Command] = &[Solve, Batch, Check, Hint, Review, Scramble, Census, BuildTables, Read];
const SEARCHING: &[Command] =
    &[Solve, Batch, Check, Hint, Review, Explain, Scramble, Census, Judge, BuildTables];
const WITH_CACHE: &[Command] =
    &[Solve, Batch, Check, Hint, Review, Explain, Scramble, Judge, BuildTables, Tables];
const WITH_METHOD: &[Command] = &[Solve, Batch, Check, Hint, Review, Census, Judge];
const WITH_HEURISTIC: &[Command] = &[Solve, Batch, Hint, Review, Estimate, Judge];
const WITH_LETTERS: &[Command] = &[Solve, Batch, Check, Hint, Review, Explain, Estimate, Scramble, Read];
const WITH_RUNS: &[Command] = &[Solve, Batch, Hint, Review, Scramble];
const SPEAKING: &[Command] =
    &[Solve, Batch, Check, Hint, Review, Explain, Estimate, Scramble, Census, Judge, BuildTables, Tables];

impl Command {
    /// Whether it is about one puzzle that has a start.
    pub fn has_start(self) -> bool {
        ON_PUZZLE.contains(&self)
    }
}

/// Which commands accept an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scope {
    /// Those on which it has an effect.
    Own,
    /// All that have a board, so that a command which counts single moves can say so.
    Board,
    /// All, so that one alias or one dictionary of options serves every command.
    Every,
}

/// Which front ends have an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    All,
    /// WebAssembly has no threads and no files.
    Native,
    Site,
}

/// A row of the table.
pub struct OptionInfo {
    /// The command's flag, without its dashes.
    pub name: &'static str,
    /// The commands on which it has an effect.
    pub commands: &'static [Command],
    scope: Scope,
    pub(crate) reach: Reach,
    /// Whether a path that is given for it names a file whose text is the value.
    pub(super) is_text: bool,
    is_given: fn(&Given) -> bool,
    set: fn(&mut Job, &Given) -> Result<(), Phrase>,
    #[cfg(test)]
    pub(crate) typescript: &'static str,
    #[cfg(test)]
    pub(crate) docs: &'static [&'static str],
}

macro_rules! options {
    ($($(#[doc = $docs:literal])+ $field:ident: $kind:ty, $name:literal, $typescript:literal, $commands:expr, $scope:ident, $reach:ident;)*) => {
        /// A request whose options have been checked. One that was not given is `None`.
        #[derive(Clone, Debug)]
        pub struct Job {
            /// What is asked.
            pub command: Command,
            /// How to word its results.
            pub wording: Wording,
            $($(#[doc = $docs])+ pub $field: Option<$kind>,)*
        }

        impl Job {
            pub(super) fn new(command: Command, wording: Wording) -> Self {
                Self { command, wording, $($field: None,)* }
            }
        }

        /// Every option.
        pub static OPTIONS: &[OptionInfo] = &[$(OptionInfo {
            name: $name,
            commands: $commands,
            scope: Scope::$scope,
            reach: Reach::$reach,
            is_text: <$kind>::IS_TEXT,
            is_given: <$kind>::is_given,
            set: |job, given| <$kind>::read(given, $name).map(|value| job.$field = Some(value)),
            #[cfg(test)]
            typescript: $typescript,
            #[cfg(test)]
            docs: &[$($docs),+],
        },)*];
    };
}

// Each row has its field and its type, its name, its type in TypeScript, where it has an effect, and who accepts it.
options! {
    /// The start.
    start: PositionValue, "start", "Position", ON_PUZZLE, Own, All;
    /// The text of a MovingAI scenario for the `map`, in place of a start and a goal.
    scenario: Document, "scenario", "string", ON_PUZZLE, Own, All;
    /// How many of its rows to take.
    agents: usize, "agents", "number", ON_PUZZLE, Own, All;
    /// Moves to make first. With a `size` and no start they are made from the goal.
    after: MovesValue, "after", "Moves", ON_PUZZLE, Own, All;

    /// A position, or `blank-last` (the default), `blank-first`, `spiral` or `in-place`.
    goal: PositionValue, "goal", "Position", ON_BOARD, Own, All;
    /// The kind of board. The default is `grid`.
    board: BoardKind, "board", r#""grid" | "torus" | "knight" | "ring" | "line""#, ON_BOARD, Own, All;
    /// Rows by columns (`"3x4"` or `[3, 4]`), or the cells of a ring or line, where the position does not show it.
    size: Size, "size", "string | number | readonly [rows: number, columns: number]", ON_BOARD, Own, All;
    /// On a ring or line, how many cells a token may move at once.
    reach: usize, "reach", "number", ON_BOARD, Own, All;
    /// Any board: a list of edges, or the text of a graph file.
    graph: GraphValue, "graph", "string | readonly (readonly [number | string, number | string])[]", ON_BOARD, Own, All;
    /// What the lines of that text are, where they could be more than one of these.
    graph_format: GraphFormat, "graph-format", r#""edges" | "adjacency" | "matrix""#, ON_BOARD, Own, All;
    /// Read a graph that has edge weights as if it had none.
    unweighted: bool, "unweighted", "boolean", ON_BOARD, Own, All;
    /// Whether the visitor has seen a drawing of the graph.
    seen: bool, "seen", "boolean", ON_BOARD, Own, Site;
    /// The text of a MovingAI map.
    map: Document, "map", "string", ON_BOARD, Own, All;
    /// What stands for a blank.
    blank: String, "blank", "string | number", ON_BOARD, Own, All;
    /// With `multi`, one move slides any run of tokens in line with a blank.
    metric: Metric, "metric", r#""single" | "multi""#, WITH_METRIC, Board, All;
    /// What moving each token costs: `"heavy"` for its number, or by label, with 1 for any other.
    weights: Weights, "weights", "string | Readonly<Record<string, number>>", WITH_WEIGHTS, Board, All;

    /// The moves to check or to review.
    moves: MovesValue, "moves", "Moves", &[Check, Review], Own, All;
    /// Whether to count every shortest solution.
    counts_solutions: bool, "count", "boolean", &[Solve], Own, All;
    /// The file in which a proof is saved.
    checkpoint: PathBuf, "checkpoint", "", &[Solve], Own, Native;
    /// How many steps of the queue to show.
    trace: usize, "trace", "", &[Explain], Own, Native;
    /// How many positions to make. The default is 1.
    count: u64, "count", "number", &[Scramble], Own, All;
    /// The same seed gives the same positions, here and in the command. Above 2 ** 53 it must be a bigint.
    seed: u64, "seed", "number | bigint", &[Scramble], Own, All;
    /// The length of each one's shortest solution, or a range with both its ends: `20`, `"5..10"` or `[5, 10]`.
    distance: RangeInclusive<u64>, "distance", "number | string | readonly [least: number, greatest: number]", &[Scramble], Own, All;
    /// Whether to give no position twice.
    unique: bool, "unique", "boolean", &[Scramble], Own, All;
    /// The greatest distance to count.
    max_depth: u64, "max-depth", "", &[Census], Own, Native;

    /// Seconds, or text such as `"500ms"`. The default is 30 seconds, and `Infinity` is no limit.
    time_limit: TimeLimit, "time-limit", "number | string", SEARCHING, Every, All;
    /// The most threads that work at once.
    threads: Threads, "threads", "", SEARCHING, Every, Native;
    /// For tables and searches: bytes, or text such as `"512M"`. The default is 160 MiB, and the most 2 GiB.
    memory: Memory, "memory", "number | string", SEARCHING, Every, All;
    /// Where tables are kept.
    cache_dir: PathBuf, "cache-dir", "", WITH_CACHE, Every, Native;
    /// The encoding of files.
    encoding: String, "encoding", "", ON_BOARD, Every, Native;
    /// How to search. All but `auto` are as the textbooks have them.
    method: Method, "method", r#""auto" | "bfs" | "bidirectional" | "astar" | "idastar""#, WITH_METHOD, Every, All;
    /// The estimate that `astar` and `idastar` use.
    heuristic: Heuristic, "heuristic", r#""misplaced" | "manhattan" | "linear-conflict""#, WITH_HEURISTIC, Every, All;
    /// Whose direction U, D, L and R name. The default is `tile`.
    letters: Letters, "letters", r#""tile" | "blank""#, WITH_LETTERS, Every, All;
    /// Whether letters are written with counts.
    runs: bool, "runs", "", WITH_RUNS, Every, Native;
    /// The language of reasons and notes. The default is the system's.
    lang: Language, "lang", r#""en" | "zh""#, SPEAKING, Every, All;
}

/// Each option, and those that cannot be given with it.
pub(super) const CONFLICTS: [(&str, &[&str]); 4] = [
    ("graph", &["board", "size", "reach"]),
    ("map", &["board", "size", "reach", "graph"]),
    ("scenario", &["start", "goal", "blank"]),
    ("checkpoint", &["count"]),
];
/// Each option, and one that it needs.
pub(super) const REQUIREMENTS: [(&str, &str); 4] =
    [("graph-format", "graph"), ("unweighted", "graph"), ("scenario", "map"), ("agents", "scenario")];

impl OptionInfo {
    /// Whether `command` accepts it, even where it has no effect.
    pub fn is_accepted(&self, command: Command, interface: Interface) -> bool {
        let is_in_scope = match self.scope {
            Scope::Own => self.commands.contains(&command),
            Scope::Board => ON_BOARD.contains(&command),
            Scope::Every => true,
        };
        is_in_scope
            && match self.reach {
                Reach::All => true,
                Reach::Native => matches!(interface, Interface::Command | Interface::Python),
                Reach::Site => interface == Interface::Site,
            }
    }

    /// Whether every command accepts it.
    pub fn is_global(&self) -> bool {
        self.scope == Scope::Every
    }

    /// Whether `spelling` is its name: `time-limit`, `time_limit` or `timeLimit`.
    pub(super) fn is_spelled(&self, spelling: &str, interface: Interface) -> bool {
        let Some((first, second)) = self.name.split_once('-') else { return self.name == spelling };
        spelling.strip_prefix(first).is_some_and(|rest| match interface {
            Interface::Command => spelling == self.name,
            Interface::Python => rest.strip_prefix('_') == Some(second),
            Interface::JavaScript | Interface::Site => spelling == Setting::named(self.name).key(),
        })
    }

    pub(super) fn is_given(&self, given: &Given) -> bool {
        (self.is_given)(given)
    }

    pub(super) fn set(&self, job: &mut Job, given: &Given) -> Result<()> {
        let refusal = |why: Phrase| about(Setting::named(self.name), why.with_code("bad-option"));
        Ok((self.set)(job, given).map_err(refusal)?)
    }
}

impl PositionValue {
    /// A position that is given outside a request, as one of many, and that messages call `name`.
    pub fn of(value: Value, name: &'static str) -> Result<Self> {
        let read = Self::read(&Given::Value(value), name);
        Ok(read.map_err(|why| about(Setting::named(name), why.with_code("bad-option")))?)
    }
}
