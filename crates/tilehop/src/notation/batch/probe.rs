//! What a line would be if it were a row, for finding the layout.

use super::content::RowContent;
use crate::model::Puzzle;
use crate::notation::position::plainness::{MIN_RECTANGLE, is_plain};
use crate::notation::reader::{Extras, Notation};
use crate::notation::record::{Setup, is_whole_position};
use crate::notation::text::{Excerpt, json};

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub notation: &'a Notation,
    pub content: &'a RowContent,
}

impl<'a> Probe<'a> {
    pub fn has_games(self) -> bool {
        !matches!(self.content, RowContent::Puzzle)
    }

    pub fn setup(self) -> Setup<'a> {
        Setup { has_games: self.has_games(), ..self.notation.pairing.setup() }
    }

    pub fn knows_size(self) -> bool {
        self.notation.pairing.knows_size()
    }

    pub fn puzzle(self, line: &str) -> Option<Puzzle> {
        self.notation.fresh().line(line).ok()
    }

    /// Whether `text` is all that a row should hold.
    pub fn is_row(self, text: &str) -> bool {
        let text = json::as_field(&Excerpt::whole(text));
        self.content.read(&mut self.notation.fresh(), &text, &mut Extras::default()).is_ok()
    }

    /// The number of cells, if `line` is a puzzle.
    pub fn cells(self, line: &str) -> Option<usize> {
        self.puzzle(line).map(|puzzle| puzzle.board().cells())
    }

    pub fn is_plain(self, line: &str) -> bool {
        self.puzzle(line).is_some_and(|puzzle| is_plain(puzzle.start()))
    }

    pub fn is_position(self, field: &str) -> bool {
        is_whole_position(field, self.setup().context)
    }

    /// Whether `line` is a puzzle, and no row of a larger one. The first row of a 4x4 board is often a plain 2x2.
    pub fn is_whole_puzzle(self, line: &str) -> bool {
        let Some(puzzle) = self.puzzle(line) else { return false };
        let is_nested = line.contains("[[") && line.contains("]]");
        let is_more_than_row = is_nested || line.contains(['/', '>']) || json::is_object(line.trim_start());
        let may_be_row = self.setup().context.has_rows && !self.knows_size() && !is_more_than_row;
        puzzle.board().cells() > MIN_RECTANGLE || !may_be_row
    }
}
