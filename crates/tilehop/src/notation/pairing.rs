//! From the texts of a start and a goal to a puzzle. The last board and goal are kept, since the next line
//! of a batch mostly has them too.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::boards::{BoardChoice, Size};
use super::cells::CellList;
use super::cells::blanks::Hints;
use super::document::{self, Parts, named_cells};
use super::goals::{self, NamedGoal};
use super::movingai::GridMap;
use super::position::plainness::is_plain;
use super::position::{Context, GoalGiven, Read, Reading, choose, choose_literally, confirm, mark_for_any};
use super::record::{self, Setup};
use super::template::Template;
use super::text::{Draft, Excerpt, json};
use crate::error::{InputError, Note, PuzzleFault, Setting, Subject};
use crate::model::{Board, Colour, Content, Goal, Mismatch, Position, Puzzle};

/// One of the ways to pick a reading.
type Chooser = for<'a> fn(&Excerpt<'a>, Context) -> Read<'a>;

/// What a position is read from.
#[derive(Clone)]
pub struct Spelled<'a> {
    text: Excerpt<'a>,
    /// The cells, if they were given as a list. The text then only holds their words.
    list: Option<&'a CellList>,
}

impl<'a> Spelled<'a> {
    pub fn of_text(text: Excerpt<'a>) -> Self {
        Self { text, list: None }
    }

    pub fn of_list(list: &'a CellList) -> Self {
        Self { text: list.excerpt(), list: Some(list) }
    }

    /// The reading of a list, or the one of a text that `choose` picks.
    fn read(&self, choose: Chooser, context: Context) -> Read<'a> {
        match self.list {
            Some(list) => Reading::of_cells(&self.text, list.layout(context.hints)?, context),
            None => choose(&self.text, context),
        }
    }

    /// This source, or if it is a text, the `draft` of its position.
    fn or_draft<'d>(&self, draft: &'d Draft) -> Spelled<'d>
    where
        'a: 'd,
    {
        self.list.map_or_else(|| Spelled::of_text(draft.excerpt()), Spelled::of_list)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pairing {
    pub boards: BoardChoice,
    /// The map that gave the fixed board, if one did.
    pub map: Option<GridMap>,
    pub default_goal: Option<Arc<str>>,
    /// Its cells, if it was given as a list.
    pub default_goal_list: Option<Arc<CellList>>,
    pub blank: Option<String>,
    pub notes: Vec<Note>,
    /// Whether its puzzles are only compared with others and never solved, so that they need no confirmation.
    pub is_trial: bool,
    last: Option<Remembered>,
}

/// A board and goal, and what they were read from.
#[derive(Clone, Debug)]
struct Remembered {
    /// `None` if no goal was given, here or in the options.
    goal_text: Option<String>,
    /// Whether that text only holds the words of a list.
    is_listed: bool,
    /// The start's rows and columns, if it showed them.
    shown: Option<(usize, usize)>,
    board: Board,
    goal: Arc<Goal>,
    /// Whether the goal was written out, and not named or assumed.
    is_written: bool,
    notes: Vec<Note>,
    /// The last start, if it was read without a note.
    template: Option<Template>,
}

impl Remembered {
    fn given(&self) -> GoalGiven<'_> {
        match self.goal_text {
            None => GoalGiven::Not,
            Some(_) if self.is_written => GoalGiven::WrittenOut(&self.goal.position),
            Some(_) => GoalGiven::ByName,
        }
    }
}

impl Pairing {
    /// Forgets the last board and goal, as is needed when the options have changed.
    pub fn forget(&mut self) {
        self.last = None;
    }

    /// A reader with the same options, which has read nothing yet.
    pub fn fresh(&self) -> Self {
        Self {
            boards: self.boards.clone(),
            map: self.map.clone(),
            default_goal: self.default_goal.clone(),
            default_goal_list: self.default_goal_list.clone(),
            blank: self.blank.clone(),
            ..Self::default()
        }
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
        Context {
            hints: Hints { cells: self.boards.cells(), blank: self.blank.as_deref() },
            shape: self.boards.rectangle(),
            has_rows: self.boards.has_rows(),
            is_board_given: self.boards.is_given(),
            start: None,
        }
    }

    /// What the options say about the records of a batch of puzzles.
    pub fn setup(&self) -> Setup<'_> {
        Setup {
            context: self.context(),
            has_goal: self.default_goal.is_some(),
            has_fixed_board: self.boards.fixed.is_some(),
            has_games: false,
        }
    }

    /// Whether the options give the size, or a goal that shows it.
    pub fn knows_size(&self) -> bool {
        self.boards.cells().is_some()
            || self.default_goal.as_deref().is_some_and(|goal| NamedGoal::of(goal).is_none())
    }

    fn confirm(&self, start: &Reading, goal: GoalGiven) -> Result<(), InputError> {
        if self.is_trial { Ok(()) } else { confirm(start, goal, self.context()) }
    }

    /// `reading` with the walls of any map.
    fn on_map<'a>(&self, mut reading: Reading<'a>, subject: Subject) -> Result<Reading<'a>, InputError> {
        let Some(map) = &self.map else { return Ok(reading) };
        map.add_walls(&mut reading.position).map_err(|cell| {
            reading.error_at(cell, PuzzleFault::TokenOnWall { subject, place: map.board.describe_cell(cell) })
        })?;
        Ok(reading)
    }

    /// The position in `source`, which may be an object that holds nothing else.
    fn position<'a>(&self, source: &Spelled<'a>) -> Result<Draft<'a>, InputError> {
        let text = source.text.clone();
        if source.list.is_some() {
            return Ok(text.into());
        }
        let listed = json::with_object(&text, |entries| match &self.boards.fixed {
            Some(board) if named_cells::are_keys(entries, board) => {
                named_cells::as_list(entries, board, self.context().hints)
            }
            _ => record::lone_position(entries, self.setup()),
        })?;
        Ok(listed.map_or(text.into(), Draft::from))
    }

    /// Reads a line of a batch. Most are seen at once to be one position or two, and the rest are split as a file is.
    pub fn line(&mut self, line: &Excerpt) -> Result<Puzzle, InputError> {
        let parts = document::split_line(line, self.context());
        if parts.goal.is_some() || json::is_object(line.trim_start()) {
            return self.pair(parts);
        }
        let noted = self.notes.len();
        let alone = self.pair(parts);
        let is_settled = |puzzle: &Puzzle| self.knows_size() || is_plain(puzzle.start());
        if self.notes.len() == noted && alone.as_ref().is_ok_and(is_settled) {
            return alone;
        }
        let parts = document::split(line, &self.boards, self.context(), self.default_goal.is_some());
        if parts.as_ref().is_ok_and(|parts| parts.goal.is_none()) {
            return alone.map_err(|error| document::blame_prose(line, error));
        }
        self.notes.truncate(noted);
        self.pair(parts?)
    }

    /// Reads a file, which holds a start and perhaps a goal.
    pub fn document(&mut self, text: &Excerpt) -> Result<Puzzle, InputError> {
        let has_goal = self.default_goal.is_some();
        let parts = match json::is_whole_object(text) {
            true => Parts::new(text.clone(), None),
            false => document::split(text, &self.boards, self.context(), has_goal)
                .map_err(|error| document::blame_prose(text, error))?,
        };
        if parts.goal.is_some() && has_goal {
            return Err(InputError::new(PuzzleFault::TwoGoals));
        }
        self.pair(parts).map_err(|error| document::blame_prose(text, error))
    }

    pub fn solved_position(&mut self, source: &Spelled) -> Result<Puzzle, InputError> {
        let text = &source.text;
        if let (Ok(Size::Rectangle(rows, columns)), None) = (text.parse(), self.boards.cells())
            && text.chars().count() == 3
        {
            return Err(InputError::new(PuzzleFault::GoalIsSize).advising(Setting::size(rows, columns)));
        }
        let written = self.position(source)?;
        let goal = source.or_draft(&written).read(choose, self.context());
        let goal = goal.map_err(|error| goals::suggest_name(text.as_str(), error.within(Subject::Goal)))?;
        let goal = self.on_map(goal, Subject::Goal)?;
        if let Some(cell) = goal.position.cells().iter().position(|content| *content == Content::Any) {
            return Err(goal.error_at(cell, PuzzleFault::AnyWithoutStart));
        }
        let board = self.boards.board_for(Subject::Goal, &goal, None, None)?;
        self.confirm(&goal, GoalGiven::WrittenOut(&goal.position))?;
        self.notes.extend(goal.notes);
        Puzzle::new(board, goal.position.clone(), goal.position)
    }

    /// The position in `text`, on no board. With no goal to confirm it, it must be plain or in the canonical form.
    pub fn position_alone(&self, text: &Excerpt) -> Result<Position, InputError> {
        let reading = Reading::new(text, self.context()).ok().filter(Reading::is_canonical);
        let reading = match reading {
            Some(canonical) => canonical,
            None => {
                let chosen = choose(text, self.context())?;
                self.confirm(&chosen, GoalGiven::ByName)?;
                chosen
            }
        };
        let columns = reading.rectangle().map(|(_, columns)| columns);
        Ok(reading.position.in_rows_of(columns))
    }

    pub fn pair(&mut self, parts: Parts) -> Result<Puzzle, InputError> {
        self.notes.extend(parts.notes);
        let goal = parts.goal.as_ref().map(|goal| Spelled::of_text(goal.excerpt()));
        self.pair_sources(&Spelled::of_text(parts.start.excerpt()), goal)
    }

    pub fn pair_sources(&mut self, start: &Spelled, goal: Option<Spelled>) -> Result<Puzzle, InputError> {
        let draft = self.position(start).map_err(|error| error.within(Subject::Start))?;
        let start = start.or_draft(&draft);
        let noted = self.notes.len();
        let chosen = self.read_pair(&start, goal.clone(), choose);
        if chosen.is_ok() && self.notes.len() == noted {
            return chosen;
        }
        let written = goal.as_ref().map(|goal| goal.text.as_str()).or(self.default_goal.as_deref());
        if written.is_none_or(|goal| NamedGoal::of(goal).is_some()) {
            return chosen;
        }
        // What looks like a header or a label is part of the board if the goal has it somewhere else. A
        // reader of its own tries that, so that the next puzzle does not get this reading of the same goal.
        let mut reader = self.fresh();
        let is_meant =
            |literal: &Puzzle| chosen.as_ref().ok().is_none_or(|chosen| moves_other_tokens(literal, chosen));
        let literal = reader.read_pair(&start, goal.clone(), choose_literally);
        let Some(literal) = literal.ok().filter(is_meant) else { return chosen };
        self.notes.splice(noted.., reader.notes);
        Ok(literal)
    }

    fn read_pair(
        &mut self,
        source: &Spelled,
        goal: Option<Spelled>,
        choose: Chooser,
    ) -> Result<Puzzle, InputError> {
        let text = &source.text;
        let start = source.read(choose, self.context()).map_err(|error| error.within(Subject::Start))?;
        let mut start = self.on_map(start, Subject::Start)?;
        let noted = self.notes.len();
        let has_goal_beside = goal.as_ref().is_some_and(|goal| !std::ptr::eq(goal.text.text, text.text));
        self.notes.append(&mut start.notes);
        let goal = goal.or(default_goal(&self.default_goal, &self.default_goal_list));
        let is_goal_listed = goal.as_ref().is_some_and(|goal| goal.list.is_some());
        let fits = |last: &&Remembered| {
            last.goal_text.as_deref() == goal.as_ref().map(|goal| goal.text.as_str())
                && last.is_listed == is_goal_listed
                && last.shown == start.shape
                && last.board.cells() == start.cell_count()
        };
        let last = self.last.as_ref().filter(fits);
        let painted = last.and_then(|last| last.goal.paint(&start.position).ok());
        let is_repeated = painted.is_some();
        let colours = match painted {
            Some(colours) => colours,
            None => {
                let read = self.read_goal(&start, goal, choose);
                // How the start was read may explain an error, but a guessed blank only repeats it.
                if read.is_err() && start.lacks_blank {
                    self.notes.truncate(noted);
                }
                let (remembered, colours) = read?;
                self.last = Some(remembered);
                colours
            }
        };
        let last = self.last.as_ref().expect("the goal was remembered, now or before");
        self.confirm(&start, last.given())?;
        // A header that stands above both positions is noted once.
        let new_notes =
            last.notes.iter().filter(|note| !self.notes[noted..].iter().any(|said| said.repeats(note)));
        let goal_notes: Vec<Note> = new_notes.map(|note| Note::OfGoal(Box::new(note.clone()))).collect();
        self.notes.extend(goal_notes);
        // A template saves time only where the goal stays the same.
        let is_simple = is_repeated
            && source.list.is_none()
            && !(is_goal_listed && has_goal_beside)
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
        source: Option<Spelled>,
        choose: Chooser,
    ) -> Result<(Remembered, Vec<Colour>), InputError> {
        let goal_text = source.as_ref().map(|source| source.text.as_str().to_owned());
        let source = source.unwrap_or(Spelled::of_text(Excerpt::whole(NamedGoal::DEFAULT)));
        let text = &source.text;
        let is_listed = source.list.is_some();
        let name = NamedGoal::of(text.as_str());
        let known = self.last.as_ref().map(|last| &last.board);
        let remember = |board: Board, position: Position, notes, written: Option<&Reading>| {
            let position = position.in_rows_of(board.columns());
            let goal = Arc::new(Goal::new(position).assumed(goal_text.is_none()));
            let colours = paint(start, &goal, &board, written)?;
            let is_written = written.is_some();
            Ok((
                Remembered {
                    goal_text,
                    is_listed,
                    shown: start.shape,
                    board,
                    goal,
                    is_written,
                    notes,
                    template: None,
                },
                colours,
            ))
        };
        if let Some(name) = name {
            let board = self.boards.board_for(Subject::Start, start, None, known)?;
            // A token that has no order may be no token at all, which is the better thing to say.
            let doubt = || self.confirm(start, GoalGiven::ByName).err();
            let position = name.arrange(&start.position, &board).map_err(|error| doubt().unwrap_or(error))?;
            return remember(board, position, Vec::new(), None);
        }
        let within = |error: InputError| goals::suggest_name(text.as_str(), error.within(Subject::Goal));
        let draft = self.position(&source).map_err(within)?;
        let written = source.or_draft(&draft);
        let read = written.read(choose, self.context().after(start)).map_err(within).and_then(|goal| {
            let goal = self.on_map(goal, Subject::Goal)?;
            let board = self.boards.board_for(Subject::Start, start, Some(&goal), known)?;
            remember(board, goal.position.clone(), goal.notes.clone(), Some(&goal))
        });
        read.map_err(|error| error.advising_all(mark_for_any(&written.text, start, self.context())))
    }
}

fn default_goal<'a>(text: &'a Option<Arc<str>>, list: &'a Option<Arc<CellList>>) -> Option<Spelled<'a>> {
    Some(Spelled { text: Excerpt::whole(text.as_deref()?), list: list.as_deref() })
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
        let fault = mismatch.fault(board, &start.position, &goal.position);
        match (mismatch, written) {
            (Mismatch::Shortage { goal_cell }, Some(goal)) => goal.error_at(goal_cell, fault),
            (Mismatch::Shortage { .. }, None) | (Mismatch::TooManyCells { .. }, _) => InputError::new(fault),
            (Mismatch::Surplus { start_cell }, _) => start.error_at(start_cell, fault),
            (Mismatch::Wall { cell } | Mismatch::AnyInStart { cell }, _) => start.error_at(cell, fault),
        }
    })
}

/// Whether `literal` has all the tokens of `chosen`, and a token that `chosen` leaves out has to move.
fn moves_other_tokens(literal: &Puzzle, chosen: &Puzzle) -> bool {
    let kept: FxHashSet<&Content> = chosen.start().cells().iter().collect();
    let mut cells = literal.start().cells().iter().zip(literal.goal().cells());
    let all: FxHashSet<&Content> = literal.start().cells().iter().collect();
    let is_other = |content: &Content| !kept.contains(content) && *content != Content::Any;
    kept.is_subset(&all) && cells.any(|(has, wants)| has != wants && is_other(has) && is_other(wants))
}
