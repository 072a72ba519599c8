//! The words around the lists of moves that the command prints. The library finds the moves by them again.

use std::fmt::{self, Formatter};

use super::wording::{Language, Say, Wording};
use crate::write_in;

/// Those words, in one language. Their marks are ASCII, which is what the reader turns any others into.
#[allow(missing_docs, reason = "their English explains them")]
pub struct ListWords {
    pub language: Language,
    /// The headings on a page, and then the same in the middle of a line.
    pub tokens_heading: &'static str,
    pub letters_heading: &'static str,
    pub cells_heading: &'static str,
    pub tokens: &'static str,
    pub cells: &'static str,
    pub way_of_tiles: &'static str,
    pub way_of_blank: &'static str,
    pub no_moves: &'static str,
    /// What comes after a sentence's number, after its token and between its cells.
    pub token: &'static str,
    pub from: &'static str,
    pub to: &'static str,
    /// The verdicts on a puzzle that is already solved, as the reader sees them.
    pub solved: [&'static str; 2],
}

impl ListWords {
    /// The words of each language.
    pub const ALL: [&Self; 2] = [&ENGLISH, &CHINESE];

    /// The words for a `wording`.
    pub fn of(wording: Wording) -> &'static Self {
        wording.pick(&ENGLISH, &CHINESE)
    }
}

const ENGLISH: ListWords = ListWords {
    language: Language::English,
    tokens_heading: "Tokens to push:",
    letters_heading: "Letters (",
    cells_heading: "Cells, from and to:",
    tokens: "tokens to push:",
    cells: "cells, from and to:",
    way_of_tiles: "the way each tile slides",
    way_of_blank: "the way the blank goes",
    no_moves: "no moves",
    token: ". token ",
    from: " from ",
    to: " to ",
    solved: ["0 moves, proven shortest", "0 moves, proven cheapest"],
};

const CHINESE: ListWords = ListWords {
    language: Language::Chinese,
    tokens_heading: "依次推动的棋子:",
    letters_heading: "字母 (",
    cells_heading: "每步的起止格子:",
    tokens: "依次推动的棋子:",
    cells: "每步的起止格子:",
    way_of_tiles: "棋子滑动的方向",
    way_of_blank: "空格移动的方向",
    no_moves: "无需移动",
    token: ". 棋子 ",
    from: " 从 ",
    to: " 到 ",
    solved: ["0 步,已证明最短", "0 步,已证明代价最小"],
};

/// What a move calls a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CellName {
    /// Its row and column, from 1.
    #[allow(missing_docs)]
    InRows { row: usize, column: usize },
    /// Its name in a graph file, or its number.
    Named(String),
}

impl CellName {
    /// The name of `cell` on a board that has so many `columns`, or that has none and calls it `name`.
    pub fn new(cell: usize, columns: Option<usize>, name: impl FnOnce() -> String) -> Self {
        match columns {
            Some(columns) => Self::InRows { row: cell / columns + 1, column: cell % columns + 1 },
            None => Self::Named(name()),
        }
    }
}

impl Say for CellName {
    fn say(&self, wording: Wording, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::InRows { row, column } => {
                write_in!(f, wording, [row, column], "row {row} column {column}", "第 {row} 行第 {column} 列")
            }
            Self::Named(name) => write_in!(f, wording, [name], "cell {name}", "格子 {name}"),
        }
    }
}
