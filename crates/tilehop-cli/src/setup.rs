//! From arguments to the library's readers and solvers.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use indicatif::HumanBytes;
use tilehop::{Cache, Cancel, Metric, Notation, Options, Puzzle, Solver};
use tilehop_common::{arguments, defaults, games};

use crate::args::{BoardArgs, BoardKind, GoalArgs, MovesArgs, PuzzleArgs, RunArgs};
use crate::console::Console;
use crate::input::Source;
use crate::{graph_file, signals};

impl BoardArgs {
    /// Whether any option of the board or the goal is given.
    pub fn is_given(&self) -> bool {
        let Self {
            board,
            size,
            reach,
            graph,
            graph_format: _,
            unweighted: _,
            map,
            goal,
            blank,
            metric: _,
            weights: _,
        } = self;
        board.is_some()
            || size.is_some()
            || reach.is_some()
            || graph.is_some()
            || map.is_some()
            || goal.is_some()
            || blank.is_some()
    }

    /// Refuses a metric or weights, for a `command` that counts single moves.
    pub fn refuse_costs(&self, command: &str) -> Result<()> {
        match (self.metric, &self.weights) {
            (Metric::Single, None) => Ok(()),
            (Metric::Single, _) => bail!("{command} counts single moves, so it does not take --weights"),
            _ => bail!("{command} counts single moves, so it does not take --metric multi"),
        }
    }

    /// The reader. The reading of a graph counts against any `time`.
    pub fn notation(
        &self,
        run: &RunArgs,
        time: &mut Option<Duration>,
        console: &Console,
    ) -> Result<Notation> {
        let mut notation = Notation::new().with_metric(self.metric).with_unweighted(self.unweighted);
        if let Some(weights) = &self.weights {
            notation = notation.with_weights(weights.clone());
        }
        if let Some(kind) = self.board {
            notation = notation.with_kind(match kind {
                BoardKind::Grid => tilehop::BoardKind::Grid,
                BoardKind::Torus => tilehop::BoardKind::Torus,
                BoardKind::Knight => tilehop::BoardKind::Knight,
                BoardKind::Ring => tilehop::BoardKind::Ring,
                BoardKind::Line => tilehop::BoardKind::Line,
            });
        }
        if let Some(size) = self.size {
            notation = notation.with_size(size);
        }
        if let Some(reach) = self.reach {
            notation = notation.with_reach(reach);
        }
        if let Some(goal) = &self.goal {
            notation = notation.with_goal(goal);
        }
        if let Some(blank) = &self.blank {
            notation = notation.with_blank(blank);
        }
        if let Some(format) = self.graph_format {
            notation = notation.with_graph_format(format);
        }
        if let Some(path) = &self.graph {
            let source = Source::new(Some(path));
            notation = graph_file::read(notation, source.read(run.encoding, console)?, time)
                .with_context(|| source.to_string())?;
            notation.take_notes().iter().for_each(|note| console.remark(&format!("{source}: {note}")));
        }
        if let Some(path) = &self.map {
            let source = Source::new(Some(path));
            notation = notation
                .with_map(&source.read(run.encoding, console)?)
                .with_context(|| source.to_string())?;
        }
        Ok(notation)
    }
}

impl PuzzleArgs {
    /// The puzzle, once any moves of `--after` are made.
    pub fn read(&self, run: &RunArgs, time: &mut Option<Duration>, console: &Console) -> Result<Puzzle> {
        let puzzle = self.read_as_given(run, time, console)?;
        let Some(moves) = &self.after else { return Ok(puzzle) };
        games::after(&puzzle, moves, run.letters.into()).context("--after")
    }

    /// Whether the start is named by the arguments, or else would come from standard input.
    pub fn has_start(&self) -> bool {
        self.start.is_some() || self.file.is_some() || self.scenario.is_some() || self.starts_at_goal()
    }

    fn starts_at_goal(&self) -> bool {
        self.after.is_some() && self.board.size.is_some() && self.start.is_none() && self.file.is_none()
    }

    fn read_as_given(&self, run: &RunArgs, time: &mut Option<Duration>, console: &Console) -> Result<Puzzle> {
        let mut notation = self.board.notation(run, time, console)?;
        if let Some(path) = &self.scenario {
            let source = Source::new(Some(path));
            return notation
                .scenario(&source.read(run.encoding, console)?, self.agents)
                .with_context(|| source.to_string());
        }
        let puzzle = match self.start.as_deref().filter(|&start| start != "-") {
            Some(start) if is_file_name(start) => {
                bail!("`{start}` looks like a file's name, not a position; read a file with --file")
            }
            // As in a file, a goal after the start must not silently take the place of the option's.
            Some(start) if self.board.goal.is_some() => notation.document(start).map_err(Into::into),
            Some(start) => arguments::puzzle(&mut notation, start, self.goal.as_deref()).map_err(Into::into),
            None if self.starts_at_goal() => notation.solved(None).map_err(Into::into),
            None => {
                if let Some(goal) = &self.goal {
                    notation = notation.with_goal(goal);
                }
                let source = Source::new(self.file.as_deref());
                notation.document(&source.read(run.encoding, console)?).with_context(|| source.to_string())
            }
        };
        // How the start was read may be what explains an error.
        notation.take_notes().iter().for_each(|note| console.remark(note));
        puzzle
    }
}

impl MovesArgs {
    /// What `read` makes of the moves, if any are given. An error names where they came from.
    pub fn read<R>(
        &self,
        run: &RunArgs,
        console: &Console,
        read: impl FnOnce(&str) -> Result<R>,
    ) -> Result<Option<R>> {
        let Some(path) = &self.moves_file else {
            return self.moves.as_deref().map(read).transpose().context("--moves");
        };
        let source = Source::new(Some(path));
        read(&source.read(run.encoding, console)?).map(Some).with_context(|| source.to_string())
    }
}

/// `input.txt` is nine cells with one blank, too.
fn is_file_name(argument: &str) -> bool {
    let has_extension =
        [".txt", ".csv", ".tsv", ".json", ".in"].iter().any(|extension| argument.ends_with(extension));
    has_extension || Path::new(argument).is_file()
}

impl GoalArgs {
    /// The puzzle that starts at the goal.
    pub fn read(&self, run: &RunArgs, time: &mut Option<Duration>, console: &Console) -> Result<Puzzle> {
        let mut notation = self.board.notation(run, time, console)?;
        let puzzle = notation.solved(self.goal.as_deref())?;
        notation.take_notes().iter().for_each(|note| console.remark(note));
        Ok(puzzle)
    }
}

impl RunArgs {
    pub fn cache(&self) -> Option<Cache> {
        defaults::cache(self.cache_dir.clone())
    }

    pub fn options(&self, console: &Console) -> Options {
        let options = defaults::options(self.threads.map(usize::from), self.memory, self.cache_dir.clone());
        if self.memory.is_some_and(|given| given > options.memory) {
            console.note(&format!("ulimit leaves room for only {} of --memory", HumanBytes(options.memory)));
        }
        options
    }

    pub fn memory_limit(&self) -> u64 {
        defaults::options(None, self.memory, None).memory
    }

    /// The time limit of a command that has this `default`.
    pub fn time(&self, default: Option<Duration>) -> Option<Duration> {
        self.time_limit.map_or(default, |limit| limit.0)
    }

    pub fn solver(
        &self,
        options: Options,
        time: Option<Duration>,
        cancel: Cancel,
        console: &Console,
    ) -> Solver {
        let console = console.clone();
        self.choice
            .of(Solver::new(options))
            .with_time_limit(time)
            .with_cancel(cancel)
            .with_listener(move |event| console.on_event(event))
    }

    /// The solver for a command that works until Ctrl-C.
    pub fn interruptible_solver(&self, time: Option<Duration>, console: &Console) -> Solver {
        self.solver(self.options(console), time, signals::catch_signals(), console)
    }
}
