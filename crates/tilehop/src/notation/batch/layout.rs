//! How a batch is laid out, and what its rows hold.

use super::blocks::Blocks;
use crate::error::{BatchFault, InputError, Word};
use crate::model::Puzzle;
use crate::notation::reader::{Extras, Notation};
use crate::notation::record::{Columns, Entry};

#[derive(Clone, Debug, Default)]
pub enum Layout {
    #[default]
    Lines,
    /// Each line begins with its puzzle's id.
    NumberedLines,
    Table {
        columns: Columns,
        /// Whether each row begins with a name for which the header has no field, as R writes it.
        has_row_names: bool,
    },
    Blocks(Blocks),
    /// One JSON text holds all the rows. A record is an id and a value.
    Json,
}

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
    pub(super) fn check(&self, columns: &Columns) -> Result<(), InputError> {
        match (self, columns.of_puzzle()) {
            (Self::MovesOn(_), Some(name)) => {
                Err(InputError::new(BatchFault::GivenTwice { name: Word::new(name) }))
            }
            (Self::Game, _) if !columns.has_start() => Err(InputError::new(BatchFault::NoStartForGames)),
            _ => Ok(()),
        }
    }

    #[inline]
    pub(super) fn puzzle(&self, notation: &mut Notation, entry: &Entry) -> Result<Puzzle, InputError> {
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
