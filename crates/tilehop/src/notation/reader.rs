//! [`Notation`]: the options of reading, and the steps from a text to a puzzle.

use std::borrow::Cow;
use std::sync::Arc;

use super::boards::{BoardChoice, BoardKind, Size};
use super::cells::blanks::Hints;
use super::document::{self, Parts, comments, object};
use super::goals::{self, NamedGoal};
use super::graph::{self, GraphFormat};
use super::position::{Context, Reading, choose, choose_literally};
use super::template::Template;
use super::text::Excerpt;
use super::text::lexer::normalised;
use crate::error::InputError;
use crate::model::{Board, Colour, Content, Goal, Label, Mismatch, Position, Puzzle};

/// The most bytes in one puzzle or graph.
const MAX_BYTES: usize = 64 << 20;

/// One of the ways to pick a reading.
type Chooser = for<'a> fn(&Excerpt<'a>, Context) -> Result<Reading<'a>, InputError>;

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
    boards: BoardChoice,
    default_goal: Option<Arc<str>>,
    blank: Option<String>,
    graph_format: Option<GraphFormat>,
    notes: Vec<String>,
    last: Option<Remembered>,
}

/// A board and goal, and what they were read from.
#[derive(Clone, Debug)]
struct Remembered {
    /// `None` if no goal was given, here or in the options.
    goal_text: Option<String>,
    /// The start's rows and columns, if it showed them.
    shown: Option<(usize, usize)>,
    board: Board,
    goal: Arc<Goal>,
    /// Whether the goal was given by its name. Then the notes are on the start's tokens.
    is_named: bool,
    notes: Vec<String>,
    /// The last start, if it was read without a note.
    template: Option<Template>,
}

impl Notation {
    /// A reader of grids, whose shape the positions show, with the goal `blank-last`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the kind of board.
    #[must_use]
    pub fn with_kind(self, kind: BoardKind) -> Self {
        Self { boards: BoardChoice { kind, ..self.boards }, last: None, ..self }
    }

    /// Sets the board's size, for positions that do not show it.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { boards: BoardChoice { size: Some(size), ..self.boards }, last: None, ..self }
    }

    /// Sets how far a token moves on a ring or line.
    #[must_use]
    pub fn with_reach(self, reach: usize) -> Self {
        Self { boards: BoardChoice { reach: Some(reach), ..self.boards }, last: None, ..self }
    }

    /// Puts every puzzle on `board`, whatever the kind, size and reach.
    #[must_use]
    pub fn with_board(self, board: Board) -> Self {
        Self { boards: BoardChoice { fixed: Some(board), ..self.boards }, last: None, ..self }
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
        let board = graph::read(text, self.graph_format, &mut self.notes)?;
        Ok(self.with_board(board))
    }

    /// Sets the goal of puzzles that come without one: a position, `blank-last`, `blank-first` or
    /// `spiral`, which is also called `snail`.
    #[must_use]
    pub fn with_goal(self, goal: &str) -> Self {
        Self { default_goal: Some(normalised(goal).into()), last: None, ..self }
    }

    /// Says what stands for a blank.
    #[must_use]
    pub fn with_blank(self, blank: &str) -> Self {
        Self { blank: Some(normalised(blank).trim().into()), last: None, ..self }
    }

    /// Reads a start, and a goal or its name.
    pub fn puzzle(&mut self, start: &str, goal: Option<&str>) -> Result<Puzzle, InputError> {
        if let Some(puzzle) = goal.and_then(|_| self.like_last(start, goal)) {
            return Ok(puzzle);
        }
        self.minding_comments(start, goal, |notation, start, goal| notation.pair(Parts::new(start, goal)))
    }

    /// Reads a line of a batch: `START` or `START -> GOAL`.
    pub fn line(&mut self, line: &str) -> Result<Puzzle, InputError> {
        if let Some(puzzle) = self.like_last(line, None) {
            return Ok(puzzle);
        }
        self.minding_comments(line, None, |notation, line, _| {
            let parts =
                notation.object(&line)?.unwrap_or_else(|| document::split_line(&line, notation.context()));
            notation.pair(parts)
        })
    }

    /// Reads a file: a start, then perhaps a goal.
    pub fn document(&mut self, text: &str) -> Result<Puzzle, InputError> {
        self.minding_comments(text, None, |notation, text, _| {
            let parts = match notation.object(&text)? {
                Some(parts) => parts,
                None => document::split(&text, &notation.boards, notation.context())?,
            };
            if parts.goal.is_some() && notation.default_goal.is_some() {
                return Err(InputError::new(
                    "the input holds a goal, and --goal gives another; drop one of them",
                ));
            }
            notation.pair(parts)
        })
    }

    /// The puzzle that starts at `goal`, or at the default goal. A goal's name stands for tokens
    /// numbered from 1 and one blank, on a board whose size has been given.
    pub fn solved(&mut self, goal: Option<&str>) -> Result<Puzzle, InputError> {
        let default = self.default_goal.clone();
        let text = goal.or(default.as_deref()).unwrap_or(NamedGoal::DEFAULT);
        let Some(name) = NamedGoal::of(text) else {
            return self.minding_comments(text, None, |notation, text, _| notation.solved_position(&text));
        };
        let board = self.boards.without_position()?;
        let tokens = (1..board.cells() as u32).map(|number| Content::Token(Label::from(number)));
        let goal = name.arrange(&Position::new(tokens.chain([Content::Blank]).collect()), &board)?;
        Puzzle::new(board, goal.clone(), goal)
    }

    /// What the user should be told about the readings since the last call: guesses and warnings.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// The puzzle of `text` and the `goal` beside it, if they fit the last one's template.
    #[inline]
    fn like_last(&self, text: &str, goal: Option<&str>) -> Option<Puzzle> {
        let last = self.last.as_ref()?;
        let has_goal =
            |template: &&Template| goal == last.goal_text.as_deref().filter(|_| template.has_goal_beside);
        let (start, colours) = last.template.as_ref().filter(has_goal)?.read(text)?;
        Some(Puzzle::painted(last.board.clone(), start, last.goal.clone(), colours))
    }

    fn context(&self) -> Context<'_> {
        let hints = Hints { cells: self.boards.cells(), blank: self.blank.as_deref() };
        Context { hints, shape: self.boards.rectangle(), has_rows: self.boards.has_rows(), start: None }
    }

    fn object(&self, text: &Excerpt) -> Result<Option<Parts<'static>>, InputError> {
        object::parts(text, self.boards.fixed.as_ref(), self.context().hints)
    }

    /// `#` begins a comment, unless it has been named as the blank.
    fn normalised<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, InputError> {
        check_length(text)?;
        Ok(if self.blank.as_deref() == Some("#") {
            normalised(text).replace('#', ".").into()
        } else {
            normalised(text)
        })
    }

    /// What `read` makes of `text` and any `goal`, unless a `#` in them was meant as a cell.
    fn minding_comments(
        &mut self,
        text: &str,
        goal: Option<&str>,
        read: impl Fn(&mut Self, Excerpt, Option<Excerpt>) -> Result<Puzzle, InputError>,
    ) -> Result<Puzzle, InputError> {
        let (text, goal) = (self.normalised(text)?, goal.map(|goal| self.normalised(goal)).transpose()?);
        let in_text = comments::like_cells(&text)?;
        let in_goal = goal.as_deref().map(comments::like_cells).transpose()?.unwrap_or_default();
        let noted = self.notes.len();
        let puzzle = read(self, Excerpt::whole(&text), goal.as_deref().map(Excerpt::whole));
        let Some(comment) = in_text.first().or(in_goal.first()) else { return puzzle };
        let (text, goal) = (
            comments::as_blanks(&text, &in_text),
            goal.as_deref().map(|goal| comments::as_blanks(goal, &in_goal)),
        );
        match read(&mut self.clone(), text.excerpt(), goal.as_ref().map(|goal| goal.excerpt())) {
            Ok(other)
                if puzzle
                    .as_ref()
                    .ok()
                    .is_none_or(|puzzle| comments::hide_cells(puzzle.start(), other.start())) =>
            {
                self.notes.truncate(noted);
                Err(comments::refusal(comment))
            }
            _ => puzzle,
        }
    }

    /// The position in `text`, which may be an object that holds nothing else.
    fn position<'a>(&self, text: Excerpt<'a>) -> Result<Parts<'a>, InputError> {
        match self.object(&text)? {
            Some(Parts { goal: Some(_), .. }) => {
                Err(InputError::new("the object holds a start and a goal, where one position is wanted"))
            }
            object => Ok(object.unwrap_or_else(|| Parts::new(text, None))),
        }
    }

    fn solved_position(&mut self, text: &Excerpt) -> Result<Puzzle, InputError> {
        if let (Ok(Size::Rectangle(rows, columns)), None) = (text.as_str().parse(), self.boards.cells())
            && text.as_str().chars().count() == 3
        {
            return Err(InputError::new(format!(
                "the goal looks like a size; write --size {rows}x{columns}"
            )));
        }
        let written = self.position(text.clone())?;
        let goal = choose(&written.start.excerpt(), self.context());
        let goal = goal.map_err(|error| goals::suggest_name(text.as_str(), error.within("the goal")))?;
        if let Some(cell) = goal.position.cells().iter().position(|content| *content == Content::Any) {
            let message = "with no start, the goal must show every token; in place of `?`, give one label to those that do not matter";
            return Err(goal.error_at(cell, message));
        }
        let board = self.boards.board_for(("goal", &goal), None, None)?;
        self.notes.extend(written.notes.iter().cloned().chain(goal.notes));
        Puzzle::new(board, goal.position.clone(), goal.position)
    }

    fn pair(&mut self, parts: Parts) -> Result<Puzzle, InputError> {
        let start = self.position(parts.start.excerpt()).map_err(|error| error.within("the start"))?;
        self.notes.extend(parts.notes.into_iter().chain(start.notes));
        let (start, goal, noted) =
            (start.start.excerpt(), parts.goal.as_ref().map(|goal| goal.excerpt()), self.notes.len());
        self.read_pair(&start, goal.clone(), choose).or_else(|error| {
            // What looks like a header or a label is part of the board if the goal has it somewhere else.
            let notes = self.notes.split_off(noted);
            let is_written = |goal: &str| NamedGoal::of(goal).is_none();
            let has_goal =
                goal.as_ref().map(Excerpt::as_str).or(self.default_goal.as_deref()).is_some_and(is_written);
            let literal = has_goal.then(|| self.read_pair(&start, goal, choose_literally).ok()).flatten();
            // The next puzzle may have the same goal, but must not get this reading of it.
            self.last.take_if(|_| literal.is_some());
            literal.filter(moves_its_margins).ok_or_else(|| {
                self.notes.splice(noted.., notes);
                error
            })
        })
    }

    fn read_pair(
        &mut self,
        text: &Excerpt,
        goal: Option<Excerpt>,
        choose: Chooser,
    ) -> Result<Puzzle, InputError> {
        let mut start = choose(text, self.context()).map_err(|error| error.within("the start"))?;
        let (noted, has_goal_beside) =
            (self.notes.len(), goal.as_ref().is_some_and(|goal| !std::ptr::eq(goal.text, text.text)));
        self.notes.append(&mut start.notes);
        let goal = goal.or(self.default_goal.as_deref().map(Excerpt::whole));
        let fits = |last: &&Remembered| {
            last.goal_text.as_deref() == goal.as_ref().map(Excerpt::as_str)
                && last.shown == start.shape
                && last.board.cells() == start.cell_count()
        };
        let painted = self
            .last
            .as_ref()
            .filter(fits)
            .and_then(|last| Some((last, last.goal.paint(&start.position).ok()?)));
        let is_repeated = painted.is_some();
        let (last, colours) = match painted {
            Some(painted) => painted,
            None => {
                let read = self.read_goal(&start, goal, choose);
                // How the start was read may explain an error, but a guessed blank only repeats it.
                let (new, colours) = read.inspect_err(|_| {
                    if start.lacks_blank {
                        self.notes.truncate(noted)
                    }
                })?;
                (&*self.last.insert(new), colours)
            }
        };
        // A header that stands above both positions is noted once.
        let is_new = |note: &&String| !self.notes[noted..].iter().any(|said| said.starts_with(*note));
        let goal_notes: Vec<String> = last
            .notes
            .iter()
            .filter(is_new)
            .map(|note| if last.is_named { note.clone() } else { format!("the goal: {note}") })
            .collect();
        self.notes.extend(goal_notes);
        // A template pays only where the goal stays the same.
        let is_simple = is_repeated
            && self.notes.len() == noted
            && !last.goal_text.as_ref().is_some_and(|goal| goal.contains('#'));
        let template =
            is_simple.then(|| Template::of(text.text, &start, &colours, has_goal_beside)).flatten();
        let puzzle = Puzzle::painted(last.board.clone(), start.position, last.goal.clone(), colours);
        if let Some(last) = &mut self.last {
            last.template = template;
        }
        Ok(puzzle)
    }

    fn read_goal(
        &self,
        start: &Reading,
        text: Option<Excerpt>,
        choose: Chooser,
    ) -> Result<(Remembered, Vec<Colour>), InputError> {
        let goal_text = text.as_ref().map(|text| text.as_str().to_owned());
        let text = text.unwrap_or(Excerpt::whole(NamedGoal::DEFAULT));
        let name = NamedGoal::of(text.as_str());
        let known = self.last.as_ref().map(|last| &last.board);
        let remembered = |board: Board, position: Position, notes: Vec<String>| {
            let position = position.in_rows_of(board.shape().rectangle().map(|(_, columns)| columns));
            let goal = Arc::new(Goal::new(position).assumed(goal_text.is_none()));
            Remembered {
                goal_text,
                shown: start.shape,
                board,
                goal,
                is_named: name.is_some(),
                notes,
                template: None,
            }
        };
        if let Some(name) = name {
            let board = self.boards.board_for(("start", start), None, known)?;
            let position = name.arrange(&start.position, &board)?;
            return painted(
                remembered(board, position, goals::typo_warning(&start.position).into_iter().collect()),
                start,
                None,
            );
        }
        let within = |error: InputError| goals::suggest_name(text.as_str(), error.within("the goal"));
        let written = self.position(text.clone()).map_err(within)?;
        let goal = choose(&written.start.excerpt(), self.context().after(start)).map_err(within)?;
        let board = self.boards.board_for(("start", start), Some(&goal), known)?;
        let notes = written.notes.iter().chain(&goal.notes).cloned().collect();
        painted(remembered(board, goal.position.clone(), notes), start, Some(&goal))
    }
}

/// `new` and the colours that its goal gives to `start`, or an error at the cell in which they disagree.
fn painted(
    new: Remembered,
    start: &Reading,
    written: Option<&Reading>,
) -> Result<(Remembered, Vec<Colour>), InputError> {
    let colours = new.goal.paint(&start.position).map_err(|mismatch| {
        let message = mismatch.explain(&new.board, &start.position, &new.goal.position);
        match (mismatch, written) {
            (Mismatch::Shortage { goal_cell }, Some(goal)) => goal.error_at(goal_cell, message),
            (Mismatch::Shortage { .. }, None) => InputError::new(message),
            (
                Mismatch::Surplus { start_cell: cell }
                | Mismatch::Wall { cell }
                | Mismatch::AnyInStart { cell },
                _,
            ) => start.error_at(cell, message),
        }
    })?;
    Ok((new, colours))
}

/// Whether a goal that is written out differs from its start in the first row, the last row and the first
/// column. A header, a footer or row labels would be the same in both.
fn moves_its_margins(puzzle: &Puzzle) -> bool {
    let Some((rows, columns)) = puzzle.board().shape().rectangle() else { return false };
    let differs = |first: usize, step: usize, count: usize| {
        (first..)
            .step_by(step)
            .take(count)
            .any(|cell| puzzle.start().cells()[cell] != puzzle.goal().cells()[cell])
    };
    differs(0, 1, columns) && differs((rows - 1) * columns, 1, columns) && differs(0, columns, rows)
}

fn check_length(text: &str) -> Result<(), InputError> {
    if text.len() > MAX_BYTES {
        Err(InputError::new("the input is over the limit of 64 MiB"))
    } else {
        Ok(())
    }
}
