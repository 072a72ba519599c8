//! From a job to its puzzle, within its time limit.

use std::time::Duration;

use tilehop::{Cancel, InputError, Limit, Message, Notation, Puzzle, Written};
use tilehop_base::message;
use tilehop_base::words::Setting;
use web_time::Instant;

use crate::failure::{Cause, Failure, Result, Within, about};
use crate::games::{self, Game};
use crate::request::{Command, Document, GraphValue, Job, MovesValue, PositionValue};

/// What a job asks about.
#[derive(Clone, Debug)]
pub struct Question {
    /// The puzzle, once any moves of `after` are made. For a scramble, a census or tables it starts at its goal.
    pub puzzle: Puzzle,
    /// The moves to check or to review.
    pub game: Option<Game>,
    /// What the reading has left of the time limit.
    pub time_left: Option<Duration>,
}

impl Question {
    /// The game of a question that has been answered with a review.
    pub fn reviewed(&self) -> &Game {
        self.game.as_ref().expect("a review is of a game")
    }
}

impl Job {
    /// Reads the puzzle and any moves within `time`. What should be said of the reading is added to `notes`, even if it
    /// fails, since that may be what explains the failure.
    pub fn ask(&self, time: Option<Duration>, cancel: &Cancel, notes: &mut Vec<Message>) -> Result<Question> {
        let started = Instant::now();
        // Each scramble has the time limit to itself.
        let shares = self.count.map_or(1, |count| count.clamp(1, u32::MAX.into()) as u32);
        let stop = time.map_or(cancel.clone(), |time| cancel.or_after(time.saturating_mul(shares)));
        let read = self.puzzle(&stop, notes).and_then(|puzzle| {
            let game =
                self.moves.as_ref().map(|moves| self.game(&puzzle, moves, &stop, notes)).transpose()?;
            Ok(Question { puzzle, game, time_left: time.map(|time| time.saturating_sub(started.elapsed())) })
        });
        read.map_err(|failure| match failure.cause {
            Cause::Stopped(_) => unread(if cancel.is_cancelled() { Limit::Cancelled } else { Limit::Time }),
            _ => failure,
        })
    }

    /// The reader of positions on this job's board, with its cost. It has no goal yet.
    pub fn notation(&self, cancel: &Cancel, notes: &mut Vec<Message>) -> Result<Notation> {
        let mut notation = Notation::new().with_metric(self.metric.unwrap_or_default());
        if let Some(weights) = &self.weights {
            notation = notation.with_weights(weights.clone());
        }
        if let Some(kind) = self.board {
            notation = notation.with_kind(kind);
        }
        if let Some(size) = self.size {
            notation = notation.with_size(size);
        }
        if let Some(reach) = self.reach {
            notation = notation.with_reach(reach);
        }
        if let Some(blank) = &self.blank {
            notation = notation.with_blank(blank);
        }
        if let Some(graph) = &self.graph {
            notation = self.on_graph(notation.with_cancel(cancel.clone()), graph, notes)?;
        }
        if let Some(map) = &self.map {
            notation = read_document(map, notes, |text| notation.with_map(text))?;
        }
        Ok(notation)
    }

    /// The same, with this job's goal for the puzzles that have none.
    pub fn notation_with_goal(&self, cancel: &Cancel, notes: &mut Vec<Message>) -> Result<Notation> {
        self.notation(cancel, notes).map(|notation| with_goal(notation, self.goal.as_ref()))
    }

    fn on_graph(&self, notation: Notation, graph: &GraphValue, notes: &mut Vec<Message>) -> Result<Notation> {
        let is_unweighted = self.unweighted.is_some();
        let mut notation = notation.with_unweighted(is_unweighted).with_graph_seen(self.seen.is_some());
        if let Some(format) = self.graph_format {
            notation = notation.with_graph_format(format);
        }
        let document = match graph {
            GraphValue::Document(document) => Some(document),
            GraphValue::Lists { .. } => None,
        };
        notes.extend(document.and_then(Document::note));
        let mut notation = graph.give_to(notation, self.graph_format, is_unweighted)?;
        let named = |note: Message| match document {
            Some(document) => about(document.name.clone(), note),
            None => note,
        };
        notes.extend(notation.take_notes().into_iter().map(named));
        Ok(notation)
    }

    fn puzzle(&self, cancel: &Cancel, notes: &mut Vec<Message>) -> Result<Puzzle> {
        let mut notation = self.notation(cancel, notes)?;
        let goal = self.goal.as_ref();
        let starts_at_goal = self.after.is_some()
            || matches!(
                self.command,
                Command::Scramble | Command::Census | Command::BuildTables | Command::Judge | Command::Read
            );
        let puzzle = match (&self.start, &self.scenario) {
            (Some(PositionValue::Document(file)), _) => {
                notation = with_goal(notation, goal);
                read_document(file, notes, |text| notation.document(text))
            }
            (Some(start), _) => read_pair(&mut notation, start, goal, notes).map_err(Failure::from),
            (None, Some(scenario)) => {
                read_document(scenario, notes, |text| notation.scenario(text, self.agents))
            }
            (None, None) if starts_at_goal => {
                notation = with_goal(notation, goal);
                notation.solved(None).map_err(Failure::from)
            }
            (None, None) => Err(no_start()),
        };
        notes.extend(notation.take_notes());
        let puzzle = puzzle?;
        let Some(moves) = &self.after else { return Ok(puzzle) };
        read_moves(moves, "after", notes, |text| games::after(&puzzle, text, self.spelling().letters, cancel))
    }

    fn game(
        &self,
        puzzle: &Puzzle,
        moves: &MovesValue,
        cancel: &Cancel,
        notes: &mut Vec<Message>,
    ) -> Result<Game> {
        let letters = self.spelling().letters;
        read_moves(moves, "moves", notes, |text| match self.command {
            Command::Check => Game::checked(puzzle, text, letters, cancel),
            _ => Game::read(puzzle, text, letters, cancel),
        })
    }
}

/// The puzzle of a `start`, and any `goal` beside it. Text may hold a goal of its own, as a file or a line of a batch does,
/// and that must not pass in silence beside another.
pub fn read_pair(
    notation: &mut Notation,
    start: &PositionValue,
    goal: Option<&PositionValue>,
    notes: &mut Vec<Message>,
) -> Result<Puzzle, InputError> {
    let puzzle = match (start.written(), goal) {
        (Written::Text(text), None) if text.contains('\n') => notation.document(text),
        (Written::Text(text), None) => notation.line(text),
        (Written::Text(text), Some(_)) if text.contains('\n') || text.contains("->") => {
            let mut with_goal = with_goal(notation.clone(), goal);
            let puzzle = with_goal.document(text);
            notes.extend(with_goal.take_notes());
            puzzle
        }
        (start, _) => notation.puzzle_of(start, goal.map(PositionValue::written)),
    };
    notes.extend(notation.take_notes());
    puzzle
}

fn with_goal(notation: Notation, goal: Option<&PositionValue>) -> Notation {
    match goal.map(PositionValue::written) {
        Some(Written::Text(text)) => notation.with_goal(text),
        Some(Written::Cells(cells)) => notation.with_goal_cells(cells.clone()),
        None => notation,
    }
}

/// What `read` makes of a file. A failure names it.
fn read_document<T, E: Into<Failure>>(
    document: &Document,
    notes: &mut Vec<Message>,
    read: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    notes.extend(document.note());
    read(&document.text).within(|| document.name.clone())
}

fn read_moves<T>(
    moves: &MovesValue,
    option: &'static str,
    notes: &mut Vec<Message>,
    read: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    match moves {
        MovesValue::Text(text) => read(text).within(|| Setting::named(option)),
        MovesValue::Document(document) => read_document(document, notes, read),
    }
}

fn no_start() -> Failure {
    let reason = message!(
        "no-start",
        "give a start, such as \"1 2 3/4 5 6/7 0 8\"",
        "请给出初始局面，如 \"1 2 3/4 5 6/7 0 8\""
    );
    Failure::new(Cause::Usage, reason)
}

fn unread(limit: Limit) -> Failure {
    let code = games::code_of(limit);
    let reason = message!(code, [limit], "{limit} before the puzzle was read", "题目还没读完，{limit}");
    Failure::new(Cause::Stopped(limit), reason)
}
