//! The words for boards, moves and times, which text shares with pictures.

use std::fmt;
use std::time::Duration;

use tilehop::{Board, Letters, Move, Shape};
use tilehop_base::words::{CellName, Noun, Phrase, Say, Wording};
use tilehop_base::{phrase, write_in};

/// An estimate of a time, as "about 40 minutes". It is given in the largest unit of which there are two.
#[derive(Clone, Copy, Debug)]
pub struct Roughly(pub Duration);

impl Say for Roughly {
    fn say(&self, wording: Wording, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [(f64, Noun); 4] = [
            (365.25 * 86_400.0, Noun::Year),
            (86_400.0, Noun::Day),
            (3600.0, Noun::Hour),
            (60.0, Noun::Minute),
        ];
        let seconds = self.0.as_secs_f64();
        let (size, unit) =
            UNITS.into_iter().find(|&(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, Noun::Second));
        let count = match seconds / size {
            1000.0.. => return write_in!(f, wording, [], "more than a thousand years", "一千多年"),
            count @ 100.0.. => (count / 10.0).round() * 10.0,
            count @ 20.0.. => (count / 5.0).round() * 5.0,
            count => count.round().max(1.0),
        };
        write_in!(f, wording, [time = unit.count(count as u64)], "about {time}", "约 {time}")
    }
}

/// Whether the moves on `board` can be written as U, D, L and R.
pub fn has_letters(board: &Board) -> bool {
    matches!(board.shape(), Shape::Grid { .. } | Shape::Torus { .. })
}

/// "3x3 grid".
pub fn describe(board: &Board) -> Phrase {
    let cells = Noun::Cell.count(board.cells());
    match board.shape() {
        Shape::Grid { rows, columns } => {
            phrase!([rows, columns], "{rows}x{columns} grid", "{rows}x{columns} 方格")
        }
        Shape::Torus { rows, columns } => {
            phrase!([rows, columns], "{rows}x{columns} torus", "{rows}x{columns} 环面")
        }
        Shape::Knight { rows, columns } => {
            phrase!(
                [rows, columns],
                "{rows}x{columns} board of knight's moves",
                "{rows}x{columns} 棋盘，按马步移动"
            )
        }
        Shape::Ring { reach, .. } => {
            phrase!([cells, reach], "ring of {cells}, reach {reach}", "{cells}的环，一步最远 {reach} 格")
        }
        Shape::Line { reach, .. } => {
            phrase!([cells, reach], "line of {cells}, reach {reach}", "{cells}的直线，一步最远 {reach} 格")
        }
        _ => phrase!(
            [cells, edges = Noun::Edge.count(board.edges().count())],
            "graph of {cells} and {edges}",
            "{cells}、{edges}的图"
        ),
    }
}

/// "row 3 column 2", or "cell 7".
pub fn place(board: &Board, cell: usize) -> CellName {
    CellName::new(cell, board.shape().rectangle().map(|(_, columns)| columns), || board.cell_name(cell))
}

/// Where a token goes: "left", or "to cell 3".
pub fn destination(board: &Board, step: Move) -> Phrase {
    match Letters::Tile.of(board, step) {
        Some('U') => phrase!("up", "向上"),
        Some('D') => phrase!("down", "向下"),
        Some('L') => phrase!("left", "向左"),
        Some(_) => phrase!("right", "向右"),
        None => phrase!([cell = place(board, step.to())], "to {cell}", "到{cell}"),
    }
}

/// Where the tokens of a move go: "left", or "left, 3 tokens" for a slide of several.
pub fn way(board: &Board, slide: &[Move]) -> Phrase {
    let destination = destination(board, slide[0]);
    match slide.len() {
        1 => destination,
        tokens => phrase!(
            [destination, tokens = Noun::Token.count(tokens)],
            "{destination}, {tokens}",
            "{destination}，{tokens}"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_rounded_to_what_an_estimate_can_tell() {
        let cases = [
            (0, "about 1 second"),
            (93, "about 95 seconds"),
            (2290, "about 40 minutes"),
            (30_000_000, "about 350 days"),
        ];
        for (seconds, words) in cases {
            assert_eq!(Roughly(Duration::from_secs(seconds)).in_english(), words);
        }
        assert_eq!(Roughly(Duration::MAX).in_english(), "more than a thousand years");
    }
}
