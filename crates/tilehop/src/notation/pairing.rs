//! From the texts of a start and a goal to a puzzle. The last board and goal are kept, since the next line
//! of a batch mostly has them too.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::boards::{BoardChoice, Size};
use super::cells::blanks::Hints;
use super::document::{self, Parts, object};
use super::goals::{self, NamedGoal};
use super::movingai::GridMap;
use super::position::{Context, Read, Reading, choose, choose_literally};
use super::template::Template;
use super::text::{Draft, Excerpt};
use crate::error::InputError;
use crate::model::{Board, Colour, Content, Goal, Mismatch, Position, Puzzle};

/// One of the ways to pick a reading.
type Chooser = for<'a> fn(&Excerpt<'a>, Context) -> Read<'a>;

#[derive(Clone, Debug, Default)]
pub struct Pairing {
    pub boards: BoardChoice,
    /// The map that gave the fixed board, if one did.
    pub map: Option<GridMap>,
    pub default_goal: Option<Arc<str>>,
    pub blank: Option<String>,
    pub notes: Vec<String>,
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

impl Pairing {
    /// Forgets the last board and goal, as is needed when the options have changed.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// The puzzle of `text` and the `goal` beside it, if they fit the last one's template.
    #[inline(always)]
    pub fn like_last(&self, text: &str, goal: Option<&str>) -> Option<Puzzle> {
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

    /// `reading` with the walls of any map.
    fn on_map<'a>(&self, mut reading: Reading<'a>, subject: &str) -> Result<Reading<'a>, InputError> {
        let Some(map) = &self.map else { return Ok(reading) };
        map.add_walls(&mut reading.position).map_err(|cell| {
            let place = map.board.describe_cell(cell);
            reading.error_at(cell, format!("the {subject} has a token at {place}, where the map has a wall"))
        })?;
        Ok(reading)
    }

    fn object(&self, text: &Excerpt) -> Result<Option<Parts<'static>>, InputError> {
        object::parts(text, self.boards.fixed.as_ref(), self.context().hints)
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

    /// Reads a line of a batch.
    pub fn line(&mut self, line: &Excerpt) -> Result<Puzzle, InputError> {
        self.pair(self.object(line)?.unwrap_or_else(|| document::split_line(line, self.context())))
    }

    /// Reads a file, which holds a start and perhaps a goal.
    pub fn document(&mut self, text: &Excerpt) -> Result<Puzzle, InputError> {
        let has_goal = self.default_goal.is_some();
        let split = || document::split(text, &self.boards, self.context(), has_goal);
        let parts = self.object(text)?.map_or_else(split, Ok)?;
        if parts.goal.is_some() && has_goal {
            return Err(InputError::new(
                "the input holds a goal, and --goal gives another; drop one of them",
            ));
        }
        self.pair(parts)
    }

    pub fn solved_position(&mut self, text: &Excerpt) -> Result<Puzzle, InputError> {
        if let (Ok(Size::Rectangle(rows, columns)), None) = (text.parse(), self.boards.cells())
            && text.chars().count() == 3
        {
            return Err(InputError::new(format!(
                "the goal looks like a size; write --size {rows}x{columns}"
            )));
        }
        let written = self.position(text.clone())?;
        let goal = choose(&written.start.excerpt(), self.context());
        let goal = goal.map_err(|error| goals::suggest_name(text.as_str(), error.within("the goal")))?;
        let goal = self.on_map(goal, "goal")?;
        if let Some(cell) = goal.position.cells().iter().position(|content| *content == Content::Any) {
            let message = "with no start, the goal must show every token; in place of `?`, give one label to those that do not matter";
            return Err(goal.error_at(cell, message));
        }
        let board = self.boards.board_for(("goal", &goal), None, None)?;
        self.notes.extend(written.notes.iter().cloned().chain(goal.notes));
        Puzzle::new(board, goal.position.clone(), goal.position)
    }

    pub fn pair(&mut self, parts: Parts) -> Result<Puzzle, InputError> {
        let start = self.position(parts.start.excerpt()).map_err(|error| error.within("the start"))?;
        self.notes.extend(parts.notes.into_iter().chain(start.notes));
        let (start, goal) = (start.start.excerpt(), parts.goal.as_ref().map(Draft::excerpt));
        let noted = self.notes.len();
        let chosen = self.read_pair(&start, goal.clone(), choose);
        if chosen.is_ok() && self.notes.len() == noted {
            return chosen;
        }
        let written = goal.as_deref().or(self.default_goal.as_deref());
        let Some(written) = written.filter(|goal| NamedGoal::of(goal).is_none()) else { return chosen };
        // What looks like a header or a label is part of the board if the goal has it somewhere else. A
        // reader of its own tries that, so that the next puzzle does not get this reading of the same goal.
        let (boards, default_goal) = (self.boards.clone(), self.default_goal.clone());
        let mut reader = Self {
            boards,
            map: self.map.clone(),
            default_goal,
            blank: self.blank.clone(),
            ..Self::default()
        };
        let is_meant = |literal: &Puzzle| match &chosen {
            Ok(chosen) => moves_other_tokens(literal, chosen),
            Err(_) => !written.trim().contains(['\n', '\r']) || moves_its_margins(literal),
        };
        let literal = reader.read_pair(&start, goal.clone(), choose_literally);
        let Some(literal) = literal.ok().filter(is_meant) else { return chosen };
        self.notes.splice(noted.., reader.notes);
        Ok(literal)
    }

    fn read_pair(
        &mut self,
        text: &Excerpt,
        goal: Option<Excerpt>,
        choose: Chooser,
    ) -> Result<Puzzle, InputError> {
        let mut start =
            self.on_map(choose(text, self.context()).map_err(|error| error.within("the start"))?, "start")?;
        let (noted, has_goal_beside) =
            (self.notes.len(), goal.as_ref().is_some_and(|goal| !std::ptr::eq(goal.text, text.text)));
        self.notes.append(&mut start.notes);
        let goal = goal.or(self.default_goal.as_deref().map(Excerpt::whole));
        let fits = |last: &&Remembered| {
            last.goal_text.as_deref() == goal.as_ref().map(Excerpt::as_str)
                && last.shown == start.shape
                && last.board.cells() == start.cell_count()
        };
        let last = self.last.as_ref().filter(fits);
        let painted = last.and_then(|last| Some((last, last.goal.paint(&start.position).ok()?)));
        let is_repeated = painted.is_some();
        let (last, colours) = match painted {
            Some(painted) => painted,
            None => {
                let read = self.read_goal(&start, goal, choose);
                // How the start was read may explain an error, but a guessed blank only repeats it.
                if read.is_err() && start.lacks_blank {
                    self.notes.truncate(noted);
                }
                read.map(|(new, colours)| (&*self.last.insert(new), colours))?
            }
        };
        // A header that stands above both positions is noted once.
        let is_new = |note: &&String| !self.notes[noted..].iter().any(|said| said.starts_with(*note));
        let shown = |note: &String| if last.is_named { note.clone() } else { format!("the goal: {note}") };
        let goal_notes: Vec<String> = last.notes.iter().filter(is_new).map(shown).collect();
        self.notes.extend(goal_notes);
        // A template saves time only where the goal stays the same.
        let is_simple = is_repeated
            && self.map.is_none()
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
        let remember = |board: Board, position: Position, notes, written: Option<&Reading>| {
            let position = position.in_rows_of(board.columns());
            let goal = Arc::new(Goal::new(position).assumed(goal_text.is_none()));
            let colours = paint(start, &goal, &board, written)?;
            let (shown, is_named) = (start.shape, name.is_some());
            Ok((Remembered { goal_text, shown, board, goal, is_named, notes, template: None }, colours))
        };
        if let Some(name) = name {
            let board = self.boards.board_for(("start", start), None, known)?;
            let position = name.arrange(&start.position, &board)?;
            return remember(board, position, Vec::from_iter(goals::typo_warning(&start.position)), None);
        }
        let within = |error: InputError| goals::suggest_name(text.as_str(), error.within("the goal"));
        let written = self.position(text.clone()).map_err(within)?;
        let goal = choose(&written.start.excerpt(), self.context().after(start)).map_err(within)?;
        let goal = self.on_map(goal, "goal")?;
        let board = self.boards.board_for(("start", start), Some(&goal), known)?;
        let notes = written.notes.iter().chain(&goal.notes).cloned().collect();
        remember(board, goal.position.clone(), notes, Some(&goal))
    }
}

/// The colours that `goal` gives to `start`, or an error at the cell in which they disagree. `written` is the
/// reading of a goal that was not given by its name.
fn paint(
    start: &Reading,
    goal: &Goal,
    board: &Board,
    written: Option<&Reading>,
) -> Result<Vec<Colour>, InputError> {
    goal.paint(&start.position).map_err(|mismatch| {
        let message = mismatch.explain(board, &start.position, &goal.position);
        match (mismatch, written) {
            (Mismatch::Shortage { goal_cell }, Some(goal)) => goal.error_at(goal_cell, message),
            (Mismatch::Shortage { .. }, None) => InputError::new(message),
            (Mismatch::Surplus { start_cell }, _) => start.error_at(start_cell, message),
            (Mismatch::Wall { cell } | Mismatch::AnyInStart { cell }, _) => start.error_at(cell, message),
        }
    })
}

/// Whether a goal that is written out differs from its start in the first row, the last row and the first
/// column. A header, a footer or row labels would be the same in both.
fn moves_its_margins(puzzle: &Puzzle) -> bool {
    let Some((rows, columns)) = puzzle.board().shape().rectangle() else { return false };
    let differs = |cell: usize| puzzle.start().cells()[cell] != puzzle.goal().cells()[cell];
    let (last_row, mut first_column) = ((rows - 1) * columns, (0..rows).map(|row| row * columns));
    (0..columns).any(differs) && (last_row..last_row + columns).any(differs) && first_column.any(differs)
}

/// Whether `literal` has all the tokens of `chosen`, and a token that `chosen` leaves out has to move.
fn moves_other_tokens(literal: &Puzzle, chosen: &Puzzle) -> bool {
    let kept: FxHashSet<&Content> = chosen.start().cells().iter().collect();
    let mut cells = literal.start().cells().iter().zip(literal.goal().cells());
    let all: FxHashSet<&Content> = literal.start().cells().iter().collect();
    let is_other = |content: &Content| !kept.contains(content) && *content != Content::Any;
    kept.is_subset(&all) && cells.any(|(has, wants)| has != wants && is_other(has) && is_other(wants))
}
