//! The words that statuses share with text output and pictures.

use std::fmt::{self, Display};

use tilehop::{Board, Shape};

/// "1 move", "2 moves".
pub fn counted(count: u64, noun: &'static str) -> impl Display {
    fmt::from_fn(move |f| write!(f, "{count} {noun}{}", if count == 1 { "" } else { "s" }))
}

/// Whether the moves on `board` can be written as U, D, L and R.
pub fn has_letters(board: &Board) -> bool {
    matches!(board.shape(), Shape::Grid { .. } | Shape::Torus { .. })
}
