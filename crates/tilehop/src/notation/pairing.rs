//! From the texts of a start and a goal to a puzzle. The last board and goal are kept, since the next line
//! of a batch mostly has them too.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::boards::{BoardChoice, Size};
use super::cells::blanks::Hints;
use super::document::{Parts, object};
use super::goals::{self, NamedGoal};
use super::position::{Context, Reading, choose, choose_literally};
use super::template::Template;
use super::text::Excerpt;
use crate::error::InputError;
use crate::model::{Board, Colour, Content, Goal, Mismatch, Position, Puzzle};

/// One of the ways to pick a reading.
type Chooser = for<'a> fn(&Excerpt<'a>, Context) -> Result<Reading<'a>, InputError>;

#[derive(Clone, Debug, Default)]
pub struct Pairing {
    pub boards: BoardChoice,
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
    /// For when the options have changed.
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

    pub fn context(&self) -> Context<'_> {
        let hints = Hints { cells: self.boards.cells(), blank: self.blank.as_deref() };
        Context { hints, shape: self.boards.rectangle(), has_rows: self.boards.has_rows(), start: None }
    }

    pub fn object(&self, text: &Excerpt) -> Result<Option<Parts<'static>>, InputError> {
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

    pub fn solved_position(&mut self, text: &Excerpt) -> Result<Puzzle, InputError> {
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

    pub fn pair(&mut self, parts: Parts) -> Result<Puzzle, InputError> {
        let start = self.position(parts.start.excerpt()).map_err(|error| error.within("the start"))?;
        self.notes.extend(parts.notes.into_iter().chain(start.notes));
        let (start, goal, noted) =
            (start.start.excerpt(), parts.goal.as_ref().map(|goal| goal.excerpt()), self.notes.len());
        let chosen = self.read_pair(&start, goal.clone(), choose);
        if chosen.is_ok() && self.notes.len() == noted {
            return chosen;
        }
        let default = self.default_goal.clone();
        let Some(written) = goal
            .as_ref()
            .map(Excerpt::as_str)
            .or(default.as_deref())
            .filter(|goal| NamedGoal::of(goal).is_none())
        else {
            return chosen;
        };
        // What looks like a header or a label is part of the board if the goal has it somewhere else. A
        // reader of its own tries that, so that the next puzzle does not get this reading of the same goal.
        let mut reader = Self {
            boards: self.boards.clone(),
            default_goal: default.clone(),
            blank: self.blank.clone(),
            ..Self::default()
        };
        let is_meant = |literal: &Puzzle| match &chosen {
            Ok(chosen) => moves_other_tokens(literal, chosen),
            Err(_) => !written.trim().contains(['\n', '\r']) || moves_its_margins(literal),
        };
        let Some(literal) = reader.read_pair(&start, goal.clone(), choose_literally).ok().filter(is_meant)
        else {
            return chosen;
        };
        self.notes.splice(noted.., reader.notes);
        Ok(literal)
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

/// Whether `literal` has all the tokens of `chosen`, and a token that `chosen` leaves out has to move.
fn moves_other_tokens(literal: &Puzzle, chosen: &Puzzle) -> bool {
    let kept: FxHashSet<&Content> = chosen.start().cells().iter().collect();
    let mut cells = literal.start().cells().iter().zip(literal.goal().cells());
    let all: FxHashSet<&Content> = literal.start().cells().iter().collect();
    kept.is_subset(&all)
        && cells.any(|(has, wants)| {
            has != wants
                && ![has, wants].iter().any(|content| kept.contains(content) || **content == Content::Any)
        })
}
