//! What the site needs besides the commands: text as cells, and cells as a drawing.
//!
//! A cell is a token's label, or `.` for a blank, `@` for a wall and `?` for a wildcard. No label is one of those.

use serde::Serialize;
use tilehop::{Board, Cancel, Content, Diagnosis, Label, Notation, Position, Puzzle, Written};
use tilehop_base::words::{Noun, Phrase};
use tilehop_base::{message, phrase};
use tilehop_common::failure::{Result, Within, about};
use tilehop_common::request::{Job, PositionValue};
use tilehop_draw::Scene;

use crate::reply::Reply;

/// The site has an element for every cell and a path for every edge, and beyond these a phone would be slow.
const MAX_SHOWN_CELLS: usize = 2_500;
const MAX_SHOWN_EDGES: usize = 20_000;

/// A puzzle as it was read.
#[derive(Serialize)]
pub struct Reading {
    /// The board's `size` option, unless it is a graph.
    size: String,
    start: Vec<String>,
    goal: Vec<String>,
    /// Whether the text had a goal.
    has_goal: bool,
    notes: Vec<String>,
}

#[derive(Serialize)]
pub struct Drawing {
    scene: Scene,
    /// The cells that were drawn, with each label in its canonical spelling.
    start: Vec<String>,
    goal: Vec<String>,
    /// The name of the goal, if it has one.
    order: Option<&'static str>,
    /// Why the start and the goal make no puzzle.
    mismatch: Option<String>,
    unsolvable: Option<Unsolvable>,
    /// If it is unsolvable: the names of the goals that the start can reach.
    other_orders: Vec<&'static str>,
}

/// A [`Diagnosis`], in words.
#[derive(Serialize)]
struct Unsolvable {
    /// The code of the reason.
    rule: &'static str,
    cells: Vec<usize>,
    swap: Option<[usize; 2]>,
    reason: String,
}

/// Reads a start in any notation, or without one, a goal.
pub fn read(job: &Job, reply: &mut Reply) -> Result<Reading> {
    let (puzzle, has_goal) = read_puzzle(job, reply)?;
    let board = shown(puzzle.board())?;
    let rectangle = board.shape().rectangle().map(|(rows, columns)| format!("{rows}x{columns}"));
    let size = rectangle.unwrap_or_else(|| board.cells().to_string());
    let chosen = notation(job)?.with_size(size.parse()?).solved(None)?;
    if chosen.board().shape() != board.shape() || chosen.has_cost() != puzzle.has_cost() {
        let reason = message!(
            "conflict",
            "the text has a board or a cost of its own; choose that in the settings, and give the position alone",
            "这段文本自带棋盘或计步方式；请在设置里选好，再只给出局面"
        );
        return Err(reason.into());
    }
    Ok(Reading {
        size,
        start: cells(puzzle.start()),
        goal: cells(puzzle.goal()),
        has_goal,
        notes: reply.worded_notes(),
    })
}

/// The puzzle, and whether the job has its goal. A start with a missing or a doubled number is read too, since the
/// editor points at those cells.
fn read_puzzle(job: &Job, reply: &mut Reply) -> Result<(Puzzle, bool)> {
    match (job.ask(None, &Cancel::new(), &mut reply.notes), job.start.as_ref().map(PositionValue::written)) {
        (Ok(question), start) => {
            let has_goal = start.is_none() || !question.puzzle.has_default_goal();
            Ok((question.puzzle, has_goal))
        }
        (Err(failure), Some(Written::Text(start))) if job.goal.is_none() => {
            let ascending = notation(job)?.with_goal("blank-last").document(start);
            Ok((ascending.map_err(|_| failure)?, false))
        }
        (Err(failure), _) => Err(failure),
    }
}

/// Draws the cells of a start and a goal. They need not fit each other, and a `?` in the start is a cell that is still to
/// be entered.
pub fn draw(job: &Job, start: &[String], goal: &[String]) -> Result<Drawing> {
    let numbered = notation(job)?.solved(None)?;
    let board = shown(numbered.board())?;
    let start = position(start, phrase!("the start", "初始局面"), board)?;
    let goal = position(goal, phrase!("the goal", "目标"), board)?;
    let puzzle = Puzzle::new(board.clone(), start.clone(), goal.clone());
    let painted = puzzle.clone().or_else(|_| stand_in(board, &start, &goal))?;
    let unsolvable =
        puzzle.as_ref().ok().and_then(Puzzle::diagnose).map(|Diagnosis { cells, swap, reason, .. }| {
            let reason = reason.message();
            Unsolvable { rule: reason.code(), cells, swap, reason: job.wording.text(&reason) }
        });
    let other_orders = unsolvable.iter().flat_map(|_| with_named_goals(board, &start));
    Ok(Drawing {
        scene: Scene::with_every_step(&painted, &start, &goal),
        start: cells(&start),
        goal: cells(&goal),
        order: with_named_goals(board, &goal).find(|(_, named)| *named.goal() == goal).map(|(name, _)| name),
        other_orders: other_orders
            .filter(|(_, named)| named.diagnose().is_none())
            .map(|(name, _)| name)
            .collect(),
        unsolvable,
        mismatch: puzzle.err().map(|error| job.wording.text(&error)),
    })
}

fn notation(job: &Job) -> Result<Notation> {
    job.notation(&Cancel::new(), &mut Vec::new())
}

/// A puzzle with the walls of `start` and the tokens of `goal`, whose colours stay the same while a start is entered.
fn stand_in(board: &Board, start: &Position, goal: &Position) -> Result<Puzzle> {
    let content = |(has, wants): (&Content, &Content)| match (has, wants) {
        (Content::Wall, _) => Content::Wall,
        (_, Content::Token(_)) => wants.clone(),
        _ => Content::Blank,
    };
    let position = Position::new(start.cells().iter().zip(goal.cells()).map(content).collect());
    Ok(Puzzle::new(board.clone(), position.clone(), position)?)
}

/// Each name of a goal that suits `start`, and the puzzle with that goal.
fn with_named_goals(board: &Board, start: &Position) -> impl Iterator<Item = (&'static str, Puzzle)> {
    let mut notation = Notation::new().with_board(board.clone()).with_blank(".");
    let text = cells(start).join(" ");
    let names = ["blank-last", "blank-first", "spiral"].into_iter();
    names.filter_map(move |name| Some((name, notation.puzzle(&text, Some(name)).ok()?)))
}

fn shown(board: &Board) -> Result<&Board> {
    if board.cells() > MAX_SHOWN_CELLS || board.edges().nth(MAX_SHOWN_EDGES).is_some() {
        let reason = message!(
            "too-large",
            [cells = MAX_SHOWN_CELLS, edges = MAX_SHOWN_EDGES],
            "the site shows boards of up to {cells} cells and {edges} edges",
            "网站只能显示不超过 {cells} 个格子、{edges} 条边的棋盘"
        );
        return Err(reason.into());
    }
    Ok(board)
}

fn cells(position: &Position) -> Vec<String> {
    position.cells().iter().map(ToString::to_string).collect()
}

/// The position of these `words`, which messages call `name`.
fn position(words: &[String], name: Phrase, board: &Board) -> Result<Position> {
    if words.len() != board.cells() {
        let reason = message!(
            "bad-position",
            [given = Noun::Cell.count(words.len()), needed = board.cells()],
            "it has {given}, but the board has {needed}",
            "有 {given}，但棋盘有 {needed} 个"
        );
        return Err(about(name, reason).into());
    }
    let content = |word: &String| match word.as_str() {
        "." => Ok(Content::Blank),
        "@" => Ok(Content::Wall),
        "?" => Ok(Content::Any),
        label => Label::new(label).map(Content::Token),
    };
    words.iter().map(content).collect::<Result<_, _>>().map(Position::new).within(|| name)
}
