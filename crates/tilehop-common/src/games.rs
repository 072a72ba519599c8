//! A user's own moves: those that are made first, and those that are reviewed.

use anyhow::{Result, bail};
use tilehop::{Answer, Letters, Move, MoveList, Puzzle, Review};

use crate::status::{Finding, of_unproven_distances, opposite};

/// The moves of a game are kept, and more than this would not fit an ordinary memory together with their distances.
const MAX_GAME_MOVES: usize = 10_000_000;

/// The puzzle that is left after `moves`, all of which must be legal.
pub fn after(puzzle: &Puzzle, moves: &str, letters: Letters) -> Result<Puzzle> {
    let (list, (other, name)) = (MoveList::read(moves, puzzle)?, opposite(letters));
    match list.play(letters)? {
        Ok(position) => Ok(puzzle.with_start(position)?),
        Err(illegal) if matches!(list.play(other), Ok(Ok(_))) => {
            bail!("{illegal}; with --letters {name} all the moves are legal")
        }
        Err(illegal) => Err(illegal.into()),
    }
}

/// Some moves that were read, and what `check` finds of them.
pub struct Game {
    /// The moves up to the first that is illegal.
    pub moves: Vec<Move>,
    /// Whether they reach the goal.
    pub finding: Finding,
}

impl Game {
    /// Reads `text` and makes its moves.
    pub fn read(puzzle: &Puzzle, text: &str, letters: Letters) -> Result<Self> {
        let mut moves = Vec::new();
        let finding = Finding::of_moves(puzzle, text, letters, |step| {
            if moves.len() <= MAX_GAME_MOVES {
                moves.push(step);
            }
        })?;
        if moves.len() > MAX_GAME_MOVES {
            bail!("there are more moves than the limit of {MAX_GAME_MOVES} for a review");
        }
        Ok(Self { moves, finding })
    }

    /// The reason of the finding, and why the `review` lacks any distances.
    pub fn reason(&self, review: &Review) -> String {
        match (&review.outcome.answer, review.limit) {
            (Answer::Unsolvable(why), _) => {
                format!("{}; the puzzle is unsolvable: {why}", self.finding.reason)
            }
            (_, Some(limit)) => format!("{}; {}", self.finding.reason, of_unproven_distances(limit)),
            (_, None) => self.finding.reason.clone(),
        }
    }
}
