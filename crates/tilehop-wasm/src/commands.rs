//! The commands, each of which gives what the command line prints with `--format json`.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::to_string;
use tilehop::{Cancel, Error, Options, Solver};
use tilehop_common::explanation::ExplanationJson;
use tilehop_common::games::Game;
use tilehop_common::methods::MethodChoice;
use tilehop_common::results::{CheckJson, ResultJson, ReviewJson, ScrambleJson};
use tilehop_common::sets::{self, ScrambleSet};
use tilehop_common::status::{Finding, UNEVEN_SCRAMBLES};
use tilehop_common::units::{self, PUZZLE_TIME};

use crate::request::{Command, Request};
use crate::{editor, host, progress};

/// The default for tables and searches. It fits the 6-token tables of 5x5. The holes that growing arrays leave can add
/// 70%, and with those and the page's own 200 MB, a tab stays under 500 MB.
const DEFAULT_MEMORY: u64 = 160 << 20;
/// WebAssembly can address 4 GiB. This leaves half of that for the holes between arrays.
const MAX_MEMORY: u64 = 2 << 30;
/// A set of scrambles is one reply, which may have this many cells in all: some 50 MB of text.
const MAX_SCRAMBLED_CELLS: u64 = 5_000_000;

/// A limit stopped a set of scrambles.
#[derive(Debug)]
pub struct Stopped {
    reason: String,
    /// The JSON of those that were made.
    pub results: String,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

impl std::error::Error for Stopped {}

pub struct Session {
    ceiling: u64,
    /// The last solver, and its memory limit.
    solver: Option<(u64, Solver)>,
}

impl Session {
    pub fn new(ceiling: u64) -> Self {
        Self { ceiling: ceiling.min(MAX_MEMORY), solver: None }
    }

    /// The JSON of the result of a request, of whose time limit `spent` seconds are gone.
    pub fn run(&mut self, request: &str, spent: f64, notes: &mut Vec<String>) -> Result<String> {
        let request = Request::read(request)?;
        let solver = self.solver(&request, Duration::try_from_secs_f64(spent)?)?;
        Ok(match request.command {
            Command::Solve => {
                let puzzle = request.puzzle(notes)?;
                let tally = request.flag("count")?.then(|| solver.count(&puzzle)).transpose()?;
                let (outcome, solutions) = match tally {
                    Some(tally) => (tally.outcome, Some(tally.solutions)),
                    None => (solver.solve(&puzzle)?, None),
                };
                to_string(&ResultJson::of(&puzzle, &outcome, notes).with_solutions(solutions.as_ref()))
            }
            Command::Hint => {
                let puzzle = request.puzzle(notes)?;
                to_string(&ResultJson::of_hint(&puzzle, &solver.hint(&puzzle)?, notes))
            }
            Command::Review => {
                let (puzzle, moves) =
                    (request.puzzle(notes)?, request.text("moves").context("give the moves")?);
                let game = Game::read(&puzzle, moves, request.letters()?).context("--moves")?;
                to_string(&ReviewJson::of(&game, &solver.review(&puzzle, &game.moves)?, None, notes))
            }
            Command::Check => {
                let (puzzle, letters) = (request.puzzle(notes)?, request.letters()?);
                let finding = match request.text("moves") {
                    Some(moves) => Finding::of_moves(&puzzle, moves, letters, |_| ()).context("--moves")?,
                    None => Finding::of_verdict(solver.check(&puzzle)?),
                };
                to_string(&CheckJson::of(&finding, notes))
            }
            Command::Explain => {
                let explanation = solver.explain(&request.puzzle(notes)?)?;
                to_string(&ExplanationJson::of(&explanation, &[], notes))
            }
            Command::Scramble => return scramble(&request, &solver, notes),
            Command::Read => to_string(&editor::read(&request, notes)?),
            Command::Draw => to_string(&editor::draw(&request)?),
        }?)
    }

    fn solver(&mut self, request: &Request, spent: Duration) -> Result<Solver> {
        let memory = request.value("memory", units::memory)?.unwrap_or(DEFAULT_MEMORY).min(self.ceiling);
        let time = request.value("timeLimit", units::time)?.unwrap_or(PUZZLE_TIME);
        let choice = MethodChoice::named(request.text("method").unwrap_or("auto"), request.text("heuristic"));
        self.solver.take_if(|(limit, _)| *limit != memory);
        let new = || (memory, Solver::new(Options::default().with_threads(1).with_memory(memory)));
        Ok((choice.map_err(|why| anyhow!(why))?.of(self.solver.get_or_insert_with(new).1.clone()))
            .with_time_limit(time.map(|time| time.saturating_sub(spent)))
            .with_cancel(Cancel::when(host::is_cancelled))
            .with_listener(progress::listener()))
    }
}

/// A list with the JSON of each line that the command prints.
fn scramble(request: &Request, solver: &Solver, notes: &mut Vec<String>) -> Result<String> {
    let goal = request.solved(notes)?;
    let set = ScrambleSet {
        count: request.parsed("count")?.unwrap_or(1),
        seed: request.parsed("seed")?.context("give a seed")?,
        distances: request.value("distance", units::distances)?,
        is_unique: request.flag("unique")?,
    };
    let most = MAX_SCRAMBLED_CELLS / goal.board().cells() as u64;
    if set.count > most {
        bail!("one call makes up to {most} scrambles of this board");
    }
    let stopped = |error: Error, made: &[ScrambleJson]| {
        let Error::Stopped(limit) = error else { return Err(error.into()) };
        let advice = sets::advice(limit, set.distances.is_some() && made.is_empty());
        let reason = format!("{} of {} made, as {limit}{advice}", made.len(), set.count);
        Err(anyhow!(Stopped { reason, results: to_string(made)? }))
    };
    let mut scrambles = match set.scrambles(solver, &goal) {
        Ok(scrambles) => scrambles,
        Err(error) => return stopped(error, &[]),
    };
    notes.extend((!scrambles.is_uniform()).then(|| UNEVEN_SCRAMBLES.into()));
    let mut report = progress::of_set(set.count);
    let mut made = Vec::new();
    for done in 0..set.count {
        report(done);
        let position = match scrambles.draw() {
            Ok(position) => position.to_string(),
            Err(error) => return stopped(error, &made),
        };
        made.push(ScrambleJson { position, distance: scrambles.distance(), seed: set.seed, notes });
    }
    Ok(to_string(&made)?)
}
