//! A goal, and the colours that it gives to tokens.
//!
//! Searches never see labels. Each label becomes a colour, numbered from 1 in the order in which
//! the goal first shows it. So all goals of distinct tokens with the same blank cells look alike,
//! and share their tables.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Content, Label, MAX_CELLS, Position};

/// A kind of token, or one of the constants below.
pub(crate) type Colour = u32;

pub(crate) const BLANK: Colour = 0;
pub(crate) const ANY: Colour = Colour::MAX;
pub(crate) const WALL: Colour = Colour::MAX - 1;

#[derive(Debug)]
pub(crate) struct Goal {
    pub position: Position,
    pub colours: Vec<Colour>,
    colour_of: FxHashMap<Label, Colour>,
    /// How many cells ask for each colour. The last colour is the spare one, which every token
    /// that the goal does not name takes, and which no cell asks for.
    wanted: Vec<u32>,
    is_partial: bool,
    /// Whether the user gave no goal, so that this is the default one.
    pub is_assumed: bool,
}

/// Why a start cannot be paired with a goal.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Mismatch {
    /// The start has more of what stands on this cell than the goal has room for.
    Surplus { start_cell: usize },
    /// The start has too few of what the goal wants on this cell.
    Shortage { goal_cell: usize },
    /// Only one of the two has a wall on this cell.
    Wall { cell: usize },
    /// The start has a `?` on this cell.
    AnyInStart { cell: usize },
    /// The walls leave so many cells, which is more than a search can number.
    TooManyCells { cells: usize },
}

impl Goal {
    pub fn new(position: Position) -> Self {
        let mut colour_of = FxHashMap::with_capacity_and_hasher(position.cells().len(), FxBuildHasher);
        let colour = |content: &Content| match content {
            Content::Blank => BLANK,
            Content::Wall => WALL,
            Content::Any => ANY,
            Content::Token(label) => {
                let unused = colour_of.len() as Colour + 1;
                *colour_of.entry(label.clone()).or_insert(unused)
            }
        };
        let colours: Vec<Colour> = position.cells().iter().map(colour).collect();
        let mut wanted = vec![0; colour_of.len() + 2];
        for &colour in colours.iter().filter(|&&colour| colour < WALL) {
            wanted[colour as usize] += 1;
        }
        Self { is_partial: colours.contains(&ANY), position, colours, colour_of, wanted, is_assumed: false }
    }

    pub fn assumed(self, is_assumed: bool) -> Self {
        Self { is_assumed, ..self }
    }

    /// The colour of the tokens that the goal does not name.
    pub fn spare(&self) -> Colour {
        self.wanted.len() as Colour - 1
    }

    /// The colours of `start`, which has as many cells as the goal.
    pub fn paint(&self, start: &Position) -> Result<Vec<Colour>, Mismatch> {
        if self.colours.len() > MAX_CELLS {
            let cells = start.cells().iter().filter(|content| **content != Content::Wall).count();
            if cells > MAX_CELLS {
                return Err(Mismatch::TooManyCells { cells });
            }
        }
        let spare = self.spare();
        let mut missing = self.wanted.clone();
        let mut colours = Vec::with_capacity(self.colours.len());
        let mut surplus = None;
        for (cell, (content, &wanted)) in start.cells().iter().zip(&self.colours).enumerate() {
            let colour = match content {
                Content::Any => return Err(Mismatch::AnyInStart { cell }),
                Content::Wall if wanted >= WALL => WALL,
                Content::Wall => return Err(Mismatch::Wall { cell }),
                _ if wanted == WALL => return Err(Mismatch::Wall { cell }),
                Content::Blank => BLANK,
                Content::Token(label) => self.colour_of.get(label).copied().unwrap_or(spare),
            };
            match missing.get_mut(colour as usize) {
                // A surplus token says more than a surplus blank.
                Some(0) if surplus.is_none() || colour != BLANK => surplus = Some(cell),
                Some(0) | None => {}
                Some(left) => *left -= 1,
            }
            colours.push(colour);
        }
        let is_missing = |&colour: &Colour| missing.get(colour as usize).is_some_and(|&left| left > 0);
        match surplus {
            None => Ok(colours),
            Some(start_cell) if !self.is_partial && colours[start_cell] != BLANK => {
                Err(Mismatch::Surplus { start_cell })
            }
            Some(_) => match self.colours.iter().rposition(is_missing) {
                Some(goal_cell) => Err(Mismatch::Shortage { goal_cell }),
                None => Ok(colours),
            },
        }
    }
}
