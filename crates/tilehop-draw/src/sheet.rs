//! Scrambles as a page to print: the goal and the puzzles, and then an answer key on a page of its own.

use tilehop::{Answer, Board, Position, Puzzle};
use tilehop_base::words::{Noun, Say, Wording};
use tilehop_common::lists::Spelling;
use tilehop_common::words::describe;

use crate::geometry::CELL;
use crate::page::filled;
use crate::svg::{Painter, escape};
use crate::{AnswerSummary, DrawError};

const SHEET_TEMPLATE: &str = include_str!("sheet/sheet.html");
/// Nobody prints more puzzles than this, or more cells in all.
const MAX_SHEET_PUZZLES: usize = 1000;
const MAX_SHEET_CELLS: usize = 100_000;

/// Refuses a sheet of too many puzzles, before they are drawn and solved.
pub fn check_sheet(board: &Board, count: u64) -> Result<(), DrawError> {
    let most = MAX_SHEET_PUZZLES.min(MAX_SHEET_CELLS / board.cells());
    if count > most as u64 { Err(DrawError::TooMany(most)) } else { Ok(()) }
}

/// The sheet of `puzzles`, which have the board and goal of `solved` and came from this `seed`.
pub fn sheet(solved: &Puzzle, puzzles: &[(Puzzle, Answer)], spelling: Spelling, seed: u64) -> String {
    let painter = Painter::new(solved);
    let figure = |caption: &str, position: &Position| {
        let corner = painter.layout.corner;
        let size = painter.layout.size;
        let words = escape(&position.to_string());
        format!(
            "<figure><figcaption>{caption}</figcaption><svg viewBox=\"{corner} {size}\" role=\"img\" aria-label=\"{words}\">\
             <use href=\"#backdrop\"/>{}</svg></figure>\n",
            painter.pieces(position)
        )
    };
    let numbered = || puzzles.iter().zip(1..);
    let entry = |((puzzle, answer), number): (&(Puzzle, Answer), usize)| {
        let summary = AnswerSummary::from(answer);
        let moves = summary
            .moves
            .filter(|moves| !moves.is_empty())
            .map(|moves| spelling.lists(puzzle, moves, Wording::default()));
        let lines: Vec<String> = moves.iter().flat_map(|lists| lists.lines()).map(escape).collect();
        format!(
            "<li><h3>Puzzle {number}: {}</h3><pre>{}</pre></li>\n",
            summary.verdict(puzzle),
            lines.join("\n")
        )
    };
    filled(SHEET_TEMPLATE, |name| match name {
        "title" => format!(
            "{} on a {}",
            Noun::Puzzle.count(puzzles.len()).in_english(),
            describe(solved.board()).in_english()
        ),
        "seed" => seed.to_string(),
        "cells" => format!("{:.1}", painter.layout.size.x / CELL),
        "backdrop" => painter.backdrop(),
        "goal" => figure("Goal", solved.goal()),
        "puzzles" => numbered()
            .map(|((puzzle, _), number)| figure(&format!("Puzzle {number}"), puzzle.start()))
            .collect(),
        "answers" => numbered().map(entry).collect(),
        _ => unreachable!("the template has no field `{name}`"),
    })
}
