//! The words that pictures share with text output.

use tilehop::{Board, Content, Letters, Move, Shape};
use tilehop_common::words::counted;

/// "1 position", "181,440 positions".
pub fn positions(count: u64) -> String {
    format!("{} position{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// "181,440".
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// "3x3 grid".
pub fn describe(board: &Board) -> String {
    match board.shape() {
        Shape::Grid { rows, columns } => format!("{rows}x{columns} grid"),
        Shape::Torus { rows, columns } => format!("{rows}x{columns} torus"),
        Shape::Knight { rows, columns } => format!("{rows}x{columns} board of knight's moves"),
        Shape::Ring { cells, reach } => format!("ring of {}, reach {reach}", counted(cells as u64, "cell")),
        Shape::Line { cells, reach } => format!("line of {}, reach {reach}", counted(cells as u64, "cell")),
        _ => {
            let (cells, edges) = (board.cells() as u64, board.edges().count() as u64);
            format!("graph of {} and {}", counted(cells, "cell"), counted(edges, "edge"))
        }
    }
}

/// Where a token goes: "left", or "to cell 3".
pub(crate) fn destination(board: &Board, step: Move) -> String {
    match (Letters::Tile.of(board, step), board.shape().rectangle()) {
        (Some('U'), _) => "up".into(),
        (Some('D'), _) => "down".into(),
        (Some('L'), _) => "left".into(),
        (Some(_), _) => "right".into(),
        (None, Some((_, columns))) => {
            format!("to row {} column {}", step.to() / columns + 1, step.to() % columns + 1)
        }
        (None, None) => format!("to cell {}", board.cell_name(step.to())),
    }
}

/// Where the tokens of a move go: "left", or "left, 3 tokens" for a slide of several.
pub fn way(board: &Board, slide: &[Move]) -> String {
    let destination = destination(board, slide[0]);
    if slide.len() == 1 { destination } else { format!("{destination}, {} tokens", slide.len()) }
}

/// A label that is short enough for a caption.
pub(crate) fn brief(content: &Content) -> String {
    cut(&content.to_string(), 12)
}

pub(crate) fn cut(text: &str, max_characters: usize) -> String {
    if text.chars().nth(max_characters).is_some() {
        text.chars().take(max_characters - 1).chain(['…']).collect()
    } else {
        text.into()
    }
}
