//! What the rows of a batch hold.

use crate::error::{BatchFault, InputError, Word};
use crate::model::Puzzle;
use crate::notation::reader::{Extras, Notation};
use crate::notation::record::{ColumnRoles, PuzzleEntry};

/// What each row of a batch holds.
#[derive(Clone, Debug, Default)]
pub enum RowContent {
    /// A puzzle.
    #[default]
    Puzzle,
    /// A puzzle, and moves to review.
    Game,
    /// Moves to review, all on this puzzle.
    MovesOn(Puzzle),
}

impl RowContent {
    /// The puzzles of a table of games come from its columns or from the arguments, and not from both.
    pub(super) fn check(&self, columns: &ColumnRoles) -> Result<(), InputError> {
        match (self, columns.of_puzzle()) {
            (Self::MovesOn(_), Some(name)) => {
                Err(InputError::new(BatchFault::GivenTwice { name: Word::new(name) }))
            }
            (Self::Game, _) if !columns.has_start() => Err(InputError::new(BatchFault::NoStartForGames)),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn puzzle(&self, notation: &mut Notation, entry: &PuzzleEntry) -> Result<Puzzle, InputError> {
        match self {
            Self::MovesOn(puzzle) => Ok(puzzle.clone()),
            _ => notation.entry(entry),
        }
    }

    /// The puzzle of a record that is one `text`. A game must be an object.
    #[inline]
    pub(super) fn read(
        &self,
        notation: &mut Notation,
        text: &str,
        extras: &mut Extras,
    ) -> Result<Puzzle, InputError> {
        if let Self::Puzzle = self {
            return notation.line_and_extras(text, extras);
        }
        let game = notation.record(
            text,
            |setup| setup.has_games = true,
            extras,
            |notation, columns, entry| {
                self.check(columns)?;
                self.puzzle(notation, &entry)
            },
        );
        game?.ok_or_else(|| InputError::new(BatchFault::NoMovesHeader))
    }
}
