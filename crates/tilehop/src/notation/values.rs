//! Reading positions that are lists of cells already, and a position by itself.

use std::str::FromStr;
use std::sync::Arc;

use super::cells::{CellList, Written};
use super::pairing::Spelled;
use super::reader::Notation;
use super::text::Excerpt;
use crate::error::InputError;
use crate::model::{Position, Puzzle};

impl Notation {
    /// As [`Self::with_goal`], for a list of cells.
    #[must_use]
    pub fn with_goal_cells(self, goal: CellList) -> Self {
        self.with(|pairing| {
            pairing.default_goal = Some(goal.excerpt().as_str().into());
            pairing.default_goal_list = Some(Arc::new(goal));
        })
    }

    /// As [`Self::puzzle`], where the start or the goal may be a list of cells. A list is confirmed as a text is.
    ///
    /// ```
    /// use tilehop::{CellList, Notation, Written};
    ///
    /// let mut start = CellList::new();
    /// [1, 2, 0, 3].into_iter().for_each(|number| start.push_number(number));
    /// let puzzle = Notation::new().puzzle_of(Written::Cells(&start), Some(Written::Text("blank-last")))?;
    /// assert_eq!(puzzle.goal().to_string(), "1 2/3 0");
    /// # Ok::<(), tilehop::InputError>(())
    /// ```
    pub fn puzzle_of(&mut self, start: Written, goal: Option<Written>) -> Result<Puzzle, InputError> {
        let text_of = |written: Option<Written>| match written {
            Some(Written::Text(text)) => self.normalised(text).map(|text| text.into_owned()),
            _ => Ok(String::new()),
        };
        match (start, goal) {
            (Written::Text(start), None) => self.puzzle(start, None),
            (Written::Text(start), Some(Written::Text(goal))) => self.puzzle(start, Some(goal)),
            _ => {
                let start_text = text_of(Some(start))?;
                let goal_text = text_of(goal)?;
                let goal = goal.map(|goal| source(goal, &goal_text));
                let puzzle = self.pairing.pair_sources(&source(start, &start_text), goal);
                self.cost.apply(puzzle.map_err(InputError::unplaced)?)
            }
        }
    }
}

fn source<'a>(written: Written<'a>, normalised: &'a str) -> Spelled<'a> {
    match written {
        Written::Text(_) => Spelled::of_text(Excerpt::whole(normalised)),
        Written::Cells(list) => Spelled::of_list(list),
    }
}

impl FromStr for Position {
    type Err = InputError;

    /// Reads one position, whatever its board. Whatever a position displays as is read back.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let notation = Notation::new();
        notation.pairing.position_alone(&Excerpt::whole(&notation.normalised(text)?))
    }
}
