//! [`Notation`]: the options of reading, and the steps from a text to a puzzle.

use std::borrow::Cow;

use super::boards::{BoardKind, Size};
use super::document::{Parts, comments};
use super::goals::NamedGoal;
use super::graph::{self, GraphFormat};
use super::movingai::GridMap;
use super::pairing::Pairing;
use super::text::lexer::normalised;
use super::text::{Draft, Excerpt};
use crate::error::InputError;
use crate::model::{Board, Content, Label, Position, Puzzle};

/// The most bytes in one puzzle or graph. It bounds the time and the memory that reading takes.
const MAX_INPUT_BYTES: usize = 64 << 20;

/// Reads puzzles from text, as the command line does.
///
/// It remembers its last board and goal, so one reader gets through a batch quickly.
///
/// ```
/// use tilehop::{BoardKind, Notation};
///
/// let mut notation = Notation::new().with_kind(BoardKind::Ring).with_reach(2);
/// let puzzle = notation.puzzle("012345678", Some("087654321"))?;
/// assert_eq!(puzzle.goal().to_string(), "0 8 7 6 5 4 3 2 1");
/// # Ok::<(), tilehop::InputError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Notation {
    pairing: Pairing,
    graph_format: Option<GraphFormat>,
}

impl Notation {
    /// A reader of grids, whose shape the positions show, with the goal `blank-last`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the kind of board.
    #[must_use]
    pub fn with_kind(self, kind: BoardKind) -> Self {
        self.with(|pairing| pairing.boards.kind = kind)
    }

    /// Sets the board's size, for positions that do not show it.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        self.with(|pairing| pairing.boards.size = Some(size))
    }

    /// Sets how far a token moves on a ring or line.
    #[must_use]
    pub fn with_reach(self, reach: usize) -> Self {
        self.with(|pairing| pairing.boards.reach = Some(reach))
    }

    /// Puts every puzzle on `board`, whatever the kind, size and reach.
    #[must_use]
    pub fn with_board(self, board: Board) -> Self {
        self.with(|pairing| (pairing.boards.fixed, pairing.map) = (Some(board), None))
    }

    /// Says how to take the lines of names or numbers that a later [`Self::with_graph`] is given.
    #[must_use]
    pub fn with_graph_format(self, format: GraphFormat) -> Self {
        Self { graph_format: Some(format), ..self }
    }

    /// Puts every puzzle on the board that `text` describes: a list or a table of edges, adjacency lists,
    /// an adjacency matrix, DOT, DIMACS, GraphML or JSON.
    pub fn with_graph(mut self, text: &str) -> Result<Self, InputError> {
        check_length(text)?;
        let board = graph::read(text, self.graph_format, &mut self.pairing.notes)?;
        Ok(self.with_board(board))
    }

    /// Puts every puzzle on the grid of a MovingAI map. A position may show the map's walls, or leave them blank.
    pub fn with_map(self, text: &str) -> Result<Self, InputError> {
        check_length(text)?;
        let map = GridMap::read(&normalised(text))?;
        Ok(self.with_board(map.board.clone()).with(|pairing| pairing.map = Some(map)))
    }

    /// Sets the goal of puzzles that come without one: a position, `blank-last`, `blank-first` or
    /// `spiral`, which is also called `snail`.
    #[must_use]
    pub fn with_goal(self, goal: &str) -> Self {
        self.with(|pairing| pairing.default_goal = Some(normalised(goal).into()))
    }

    /// Says what stands for a blank.
    #[must_use]
    pub fn with_blank(self, blank: &str) -> Self {
        self.with(|pairing| pairing.blank = Some(normalised(blank).trim().into()))
    }

    /// Reads a start, and a goal or its name.
    pub fn puzzle(&mut self, start: &str, goal: Option<&str>) -> Result<Puzzle, InputError> {
        if let Some(puzzle) = goal.and_then(|_| self.pairing.like_last(start, goal)) {
            return Ok(puzzle);
        }
        self.minding_comments(start, goal, |pairing, start, goal| pairing.pair(Parts::new(start, goal)))
    }

    /// Reads a line of a batch: `START` or `START -> GOAL`.
    pub fn line(&mut self, line: &str) -> Result<Puzzle, InputError> {
        if let Some(puzzle) = self.pairing.like_last(line, None) {
            return Ok(puzzle);
        }
        self.minding_comments(line, None, |pairing, line, _| pairing.line(&line))
    }

    /// Reads a file: a start, then perhaps a goal.
    pub fn document(&mut self, text: &str) -> Result<Puzzle, InputError> {
        self.minding_comments(text, None, |pairing, text, _| pairing.document(&text))
    }

    /// Reads a MovingAI scenario on the [map](Self::with_map). Its first `agents` rows, or else all, become the
    /// tokens from 1 up.
    ///
    /// ```
    /// let mut notation = tilehop::Notation::new().with_map("type octile\nheight 2\nwidth 3\nmap\n...\n.@.")?;
    /// let puzzle = notation.scenario("version 1\n0 small.map 3 2 0 1 2 1 4", Some(1))?;
    /// assert_eq!(puzzle.goal().to_string(), "0 0 0/0 @ 1");
    /// # Ok::<(), tilehop::InputError>(())
    /// ```
    pub fn scenario(&mut self, text: &str, agents: Option<usize>) -> Result<Puzzle, InputError> {
        check_length(text)?;
        let map = self
            .pairing
            .map
            .as_ref()
            .ok_or_else(|| InputError::new("a scenario needs its map; give --map"))?;
        map.scenario(&normalised(text), agents)
    }

    /// The puzzle that starts at `goal`, or at the default goal. A goal's name stands for tokens
    /// numbered from 1 and one blank, on a board whose size has been given.
    pub fn solved(&mut self, goal: Option<&str>) -> Result<Puzzle, InputError> {
        let default = self.pairing.default_goal.clone();
        let text = goal.or(default.as_deref()).unwrap_or(NamedGoal::DEFAULT);
        let Some(name) = NamedGoal::of(text) else {
            return self.minding_comments(text, None, |pairing, text, _| pairing.solved_position(&text));
        };
        let board = self.pairing.boards.without_position()?;
        let mut cells = self.pairing.map.as_ref().map_or(vec![Content::Blank; board.cells()], GridMap::empty);
        let open = cells.iter_mut().filter(|content| **content == Content::Blank);
        open.skip(1).zip(1u32..).for_each(|(content, number)| *content = Content::Token(Label::from(number)));
        let goal = name.arrange(&Position::new(cells), &board)?;
        Puzzle::new(board, goal.clone(), goal)
    }

    /// What the user should be told about the readings since the last call: guesses and warnings.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.pairing.notes)
    }

    fn with(mut self, set: impl FnOnce(&mut Pairing)) -> Self {
        set(&mut self.pairing);
        self.pairing.forget();
        self
    }

    /// `#` begins a comment, unless it has been named as the blank.
    fn normalised<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, InputError> {
        check_length(text)?;
        let is_hash_blank = self.pairing.blank.as_deref() == Some("#");
        Ok(if is_hash_blank { normalised(text).replace('#', ".").into() } else { normalised(text) })
    }

    /// What `read` makes of `text` and any `goal`, unless a `#` in them was meant as a cell.
    fn minding_comments(
        &mut self,
        text: &str,
        goal: Option<&str>,
        read: impl Fn(&mut Pairing, Excerpt, Option<Excerpt>) -> Result<Puzzle, InputError>,
    ) -> Result<Puzzle, InputError> {
        let (text, goal) = (self.normalised(text)?, goal.map(|goal| self.normalised(goal)).transpose()?);
        let in_text = comments::like_cells(&text)?;
        let in_goal = goal.as_deref().map(comments::like_cells).transpose()?.unwrap_or_default();
        let noted = self.pairing.notes.len();
        let puzzle = read(&mut self.pairing, Excerpt::whole(&text), goal.as_deref().map(Excerpt::whole));
        let Some(comment) = in_text.first().or(in_goal.first()) else { return puzzle };
        let text = comments::as_blanks(&text, &in_text);
        let goal = goal.as_deref().map(|goal| comments::as_blanks(goal, &in_goal));
        match (&puzzle, read(&mut self.pairing.clone(), text.excerpt(), goal.as_ref().map(Draft::excerpt))) {
            (_, Err(_)) => puzzle,
            (Ok(without), Ok(with)) if !comments::hide_cells(without.start(), with.start()) => puzzle,
            _ => {
                self.pairing.notes.truncate(noted);
                Err(comments::refusal(comment))
            }
        }
    }
}

fn check_length(text: &str) -> Result<(), InputError> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(InputError::new("the input is over the limit of 64 MiB"));
    }
    Ok(())
}
