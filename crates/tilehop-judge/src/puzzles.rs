//! Making one puzzle from another.

use anyhow::Result;
use tilehop::{Position, Puzzle};

/// The puzzle with the board and goal of `puzzle`, and another start.
pub fn with_start(puzzle: &Puzzle, start: Position) -> Result<Puzzle> {
    Ok(Puzzle::new(puzzle.board().clone(), start, puzzle.goal().clone())?)
}
