//! What the site needs besides the commands: text as cells, and cells as a drawing.
//!
//! A cell is a token's label, or `.` for a blank, `@` for a wall and `?` for an open cell. No label is one of those.

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use tilehop::unstable::{Diagnosis, diagnose, has_assumed_goal};
use tilehop::{Board, Content, Label, Notation, Position, Puzzle};
use tilehop_draw::Scene;

use crate::request::Request;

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
    unsolvable: Option<Diagnosis>,
    /// If it is unsolvable: the names of the goals that the start can reach.
    other_orders: Vec<&'static str>,
}

/// Reads a start in any notation, or without one, a goal.
pub fn read(request: &Request, notes: &mut Vec<String>) -> Result<Reading> {
    let (puzzle, has_goal) = match request.text("start") {
        Some(start) => read_start(request, start, notes)?,
        None => (request.solved(notes)?, true),
    };
    let board = shown(puzzle.board())?;
    let rectangle = board.shape().rectangle().map(|(rows, columns)| format!("{rows}x{columns}"));
    let size = rectangle.unwrap_or_else(|| board.cells().to_string());
    let chosen = request.notation(&mut Vec::new())?.with_size(size.parse()?).solved(None)?;
    ensure!(
        chosen.board().shape() == board.shape() && chosen.has_cost() == puzzle.has_cost(),
        "the text has a board or a cost of its own; choose that in the settings, and give the position alone"
    );
    Ok(Reading {
        size,
        start: cells(puzzle.start()),
        goal: cells(puzzle.goal()),
        has_goal,
        notes: notes.clone(),
    })
}

/// The puzzle, and whether the request has its goal. A start with a missing or a doubled number is read too, since the
/// editor points at those cells.
fn read_start(request: &Request, start: &str, notes: &mut Vec<String>) -> Result<(Puzzle, bool)> {
    match request.puzzle(notes) {
        Ok(puzzle) => {
            let has_goal = !has_assumed_goal(&puzzle);
            Ok((puzzle, has_goal))
        }
        Err(error) if request.text("goal").is_some() => Err(error),
        Err(error) => {
            let ascending = request.notation(&mut Vec::new())?.with_goal("blank-last").document(start);
            Ok((ascending.map_err(|_| error)?, false))
        }
    }
}

/// Draws a start and a goal that are lists of cells, in JSON. They need not fit each other, and a `?` in the start is
/// a cell that is still to be entered.
pub fn draw(request: &Request) -> Result<Drawing> {
    let numbered = request.notation(&mut Vec::new())?.solved(None)?;
    let board = shown(numbered.board())?;
    let (start, goal) = (position(request, "start", board)?, position(request, "goal", board)?);
    let puzzle = Puzzle::new(board.clone(), start.clone(), goal.clone());
    let painted = puzzle.clone().or_else(|_| stand_in(board, &start, &goal))?;
    let unsolvable = puzzle.as_ref().ok().and_then(diagnose);
    let other_orders = unsolvable.iter().flat_map(|_| with_named_goals(board, &start));
    Ok(Drawing {
        scene: Scene::with_every_step(&painted, &start, &goal),
        start: cells(&start),
        goal: cells(&goal),
        order: with_named_goals(board, &goal).find(|(_, named)| *named.goal() == goal).map(|(name, _)| name),
        other_orders: other_orders
            .filter(|(_, named)| diagnose(named).is_none())
            .map(|(name, _)| name)
            .collect(),
        unsolvable,
        mismatch: puzzle.err().map(|error| error.to_string()),
    })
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
    let (mut notation, text) =
        (Notation::new().with_board(board.clone()).with_blank("."), cells(start).join(" "));
    let names = ["blank-last", "blank-first", "spiral"].into_iter();
    names.filter_map(move |name| Some((name, notation.puzzle(&text, Some(name)).ok()?)))
}

fn shown(board: &Board) -> Result<&Board> {
    if board.cells() > MAX_SHOWN_CELLS || board.edges().nth(MAX_SHOWN_EDGES).is_some() {
        bail!("the site shows boards of up to {MAX_SHOWN_CELLS} cells and {MAX_SHOWN_EDGES} edges");
    }
    Ok(board)
}

fn cells(position: &Position) -> Vec<String> {
    position.cells().iter().map(ToString::to_string).collect()
}

fn position(request: &Request, name: &str, board: &Board) -> Result<Position> {
    let words: Vec<String> = serde_json::from_str(request.text(name).unwrap_or_default())?;
    ensure!(
        words.len() == board.cells(),
        "the {name} has {} cells, but the board has {}",
        words.len(),
        board.cells()
    );
    let content = |word: &String| {
        Ok(match word.as_str() {
            "." => Content::Blank,
            "@" => Content::Wall,
            "?" => Content::Any,
            label => Content::Token(Label::new(label).with_context(|| format!("the {name}"))?),
        })
    };
    words.iter().map(content).collect::<Result<_>>().map(Position::new)
}
