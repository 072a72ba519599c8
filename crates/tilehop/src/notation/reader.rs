//! [`Notation`]: the options of reading, and the steps from a text to a puzzle.

use std::borrow::Cow;

use tilehop_base::words::Message;

use super::boards::{BoardKind, Size};
use super::cells::table::hash_as_cell;
use super::document::{Parts, comments, named_cells};
use super::goals::NamedGoal;
#[cfg(feature = "graph-files")]
use super::graph::GraphOptions;
use super::movingai::GridMap;
use super::pairing::{Pairing, Spelled};
use super::record::{ColumnRoles, KeyCache, PuzzleEntry, RowSettings, Setup};
use super::text::lexer::{is_separator, normalised};
use super::text::{Draft, Excerpt, json};
use super::weights::CostChoice;
use crate::error::{InputError, MapFault, PuzzleFault, Setting, TextFault};
use crate::model::{Board, Content, Label, MAX_AREA, Metric, Position, Puzzle, Weights};

/// The most bytes in one puzzle or graph. It bounds the time and the memory that reading takes.
pub(super) const MAX_INPUT_BYTES: usize = 64 << 20;
/// The largest board, as one word of characters of four bytes, is this long. Each way to read a longer one would take a
/// noticeable time to fail.
const MAX_WORD_BYTES: usize = 4 * MAX_AREA;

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
    pub(super) pairing: Pairing,
    pub(super) cost: CostChoice,
    #[cfg(feature = "graph-files")]
    pub(super) graph: GraphOptions,
    keys: KeyCache,
    /// The reader of the last record that had settings of its own.
    varied: Option<Box<Varied>>,
}

#[derive(Clone, Debug)]
struct Varied {
    settings: RowSettings,
    notation: Notation,
}

/// What a record says besides its puzzle.
#[derive(Default)]
pub(super) struct Extras {
    pub id: Option<String>,
    pub moves: String,
}

impl Notation {
    /// A reader of grids, whose shape the positions show, with the goal `blank-last`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the kind of board.
    #[must_use]
    pub fn with_kind(self, kind: BoardKind) -> Self {
        self.with(|pairing| pairing.boards.kind = Some(kind))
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
        self.with(|pairing| {
            pairing.boards.fixed = Some(board);
            pairing.map = None;
        })
    }

    /// Puts every puzzle on the grid of a MovingAI map. A position may show the map's walls, or leave them blank.
    pub fn with_map(self, text: &str) -> Result<Self, InputError> {
        check_length(text)?;
        let map = GridMap::read(&normalised(text))?;
        Ok(self.with_board(map.board.clone()).with(|pairing| pairing.map = Some(map)))
    }

    /// Sets the goal of puzzles that come without one: a position, `blank-last`, `blank-first`,
    /// `in-place`, or `spiral`, which is also called `snail`.
    #[must_use]
    pub fn with_goal(self, goal: &str) -> Self {
        self.with(|pairing| {
            pairing.default_goal = Some(normalised(goal).into());
            pairing.default_goal_list = None;
        })
    }

    /// Says what stands for a blank.
    #[must_use]
    pub fn with_blank(self, blank: &str) -> Self {
        self.with(|pairing| pairing.blank = Some(normalised(blank).trim().into()))
    }

    /// Sets the metric of every puzzle whose text names none.
    #[must_use]
    pub fn with_metric(mut self, metric: Metric) -> Self {
        self.cost.metric = metric;
        Self { varied: None, ..self }
    }

    /// Sets the weights of every puzzle whose text names none.
    #[must_use]
    pub fn with_weights(mut self, weights: Weights) -> Self {
        self.cost.weights = Some(weights);
        Self { varied: None, ..self }
    }

    /// Reads a start, and a goal or its name.
    pub fn puzzle(&mut self, start: &str, goal: Option<&str>) -> Result<Puzzle, InputError> {
        if let Some(puzzle) = goal.and_then(|_| self.pairing.like_last(start, goal)) {
            return self.cost.apply(puzzle);
        }
        let setup = |setup: &mut Setup| setup.has_goal |= goal.is_some();
        let record = self.record(start, setup, &mut Extras::default(), |notation, _, entry| {
            if entry.goal.is_some() && goal.is_some() {
                return Err(InputError::new(PuzzleFault::TwoGoals));
            }
            notation.entry(&PuzzleEntry { goal: entry.goal.or(goal.map(Cow::Borrowed)), ..entry })
        });
        record?.map_or_else(|| self.positions(start, goal), Ok)
    }

    /// Reads a line of a batch: `START`, `START -> GOAL`, `START GOAL`, or an object of JSON.
    pub fn line(&mut self, line: &str) -> Result<Puzzle, InputError> {
        self.line_and_extras(line, &mut Extras::default())
    }

    /// As [`Self::line`], with the `id` of an object. That is known even if the object is no puzzle.
    pub fn line_with_id(&mut self, line: &str) -> (Result<Puzzle, InputError>, Option<String>) {
        let mut extras = Extras::default();
        let puzzle = self.line_and_extras(line, &mut extras);
        (puzzle, extras.id)
    }

    #[inline]
    pub(super) fn line_and_extras(&mut self, line: &str, extras: &mut Extras) -> Result<Puzzle, InputError> {
        if let Some(puzzle) = self.pairing.like_last(line, None) {
            return self.cost.apply(puzzle);
        }
        let record = self.record(line, |_| (), extras, |notation, _, entry| notation.entry(&entry));
        record?.map_or_else(|| self.plain_line(line), Ok)
    }

    /// Reads a file: a start, then perhaps a goal.
    pub fn document(&mut self, text: &str) -> Result<Puzzle, InputError> {
        let record = self.record(
            text,
            |_| (),
            &mut Extras::default(),
            |notation, _, entry| {
                if entry.goal.is_some() && notation.pairing.default_goal.is_some() {
                    return Err(InputError::new(PuzzleFault::TwoGoals));
                }
                notation.entry(&entry)
            },
        );
        record?
            .map_or_else(|| self.minding_comments(text, None, |pairing, text, _| pairing.document(&text)), Ok)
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
        let no_map = || InputError::new(MapFault::NoMap).advising(Setting::named("map"));
        let map = self.pairing.map.as_ref().ok_or_else(no_map)?;
        self.cost.apply(map.scenario(&normalised(text), agents)?)
    }

    /// The puzzle that starts at `goal`, or at the default goal. A goal's name stands for tokens
    /// numbered from 1 and one blank, on a board whose size has been given.
    pub fn solved(&mut self, goal: Option<&str>) -> Result<Puzzle, InputError> {
        if let (None, Some(list)) = (goal, self.pairing.default_goal_list.clone()) {
            let puzzle = self.pairing.solved_position(&Spelled::of_list(&list)).map_err(InputError::unplaced);
            return self.cost.apply(puzzle?);
        }
        let default = self.pairing.default_goal.clone();
        let text = goal.or(default.as_deref()).unwrap_or(NamedGoal::DEFAULT);
        let Some(name) = NamedGoal::of(text) else {
            return self.minding_comments(text, None, |pairing, text, _| {
                pairing.solved_position(&Spelled::of_text(text))
            });
        };
        let board = self.pairing.boards.without_position()?;
        let mut cells = self.pairing.map.as_ref().map_or(vec![Content::Blank; board.cells()], GridMap::empty);
        let blanks = cells.iter_mut().filter(|content| **content == Content::Blank);
        for (content, number) in blanks.skip(1).zip(1u32..) {
            *content = Content::Token(Label::from(number));
        }
        // With no start to say which piece is missing, it is the last.
        let name = if name == NamedGoal::InPlace { NamedGoal::BlankLast } else { name };
        let goal = name.arrange(&Position::new(cells), &board)?;
        self.cost.apply(Puzzle::new(board, goal.clone(), goal)?)
    }

    /// What the user should be told about the readings since the last call, such as a header that was left out.
    #[inline]
    pub fn take_notes(&mut self) -> Vec<Message> {
        if self.pairing.notes.is_empty() {
            return Vec::new();
        }
        self.pairing.notes.drain(..).map(Message::from).collect()
    }

    /// A reader with the same options, which has read nothing yet.
    pub(super) fn fresh(&self) -> Self {
        Self { pairing: self.pairing.fresh(), cost: self.cost.clone(), ..Self::default() }
    }

    /// What `read` makes of the entry in `text`, if that is an object whose keys are columns.
    pub(super) fn record(
        &mut self,
        text: &str,
        adjust: impl FnOnce(&mut Setup),
        extras: &mut Extras,
        read: impl FnOnce(&mut Self, &ColumnRoles, PuzzleEntry) -> Result<Puzzle, InputError>,
    ) -> Result<Option<Puzzle>, InputError> {
        check_length(text)?;
        let read = |entries: &json::Entries| {
            let mut setup = self.pairing.setup();
            adjust(&mut setup);
            let fixed = self.pairing.boards.fixed.as_ref().filter(|_| !setup.has_games);
            if fixed.is_some_and(|board| named_cells::are_keys(entries, board)) {
                return Ok(None);
            }
            let values: Vec<Cow<str>> = entries.iter().map(|(_, value)| json::as_field(value)).collect();
            let fields: Vec<&str> = values.iter().map(AsRef::as_ref).collect();
            let names = self.keys.names(entries);
            extras.id = names.id(&fields, setup.has_games).map(String::from);
            let columns = names.keys(&fields, setup)?;
            extras.moves = columns.moves(&fields).unwrap_or("").into();
            self.pairing.notes.extend(columns.notes_on_keys());
            read(self, &columns, columns.entry(&fields)?).map(Some)
        };
        // A Chinese keyboard has marks of its own. JSON does not, and its ids stay as they are.
        let text = if text.starts_with("{\"") { text.into() } else { normalised(text) };
        json::with_object(&Excerpt::whole(&text), read).map(Option::flatten)
    }

    /// The puzzle of a record, on its own board and with its own cost.
    pub(super) fn entry(&mut self, entry: &PuzzleEntry) -> Result<Puzzle, InputError> {
        let Some(settings) = &entry.settings else { return self.start_and_goal(entry) };
        let mut varied = match self.varied.take() {
            Some(varied) if varied.settings == **settings => varied,
            _ => Box::new(Varied { settings: (**settings).clone(), notation: self.with_settings(settings)? }),
        };
        let puzzle = varied.notation.start_and_goal(entry);
        self.pairing.notes.append(&mut varied.notation.pairing.notes);
        self.varied = Some(varied);
        puzzle.and_then(|puzzle| settings.check_size(puzzle.board()).and(Ok(puzzle)))
    }

    fn with_settings(&self, settings: &RowSettings) -> Result<Self, InputError> {
        let mut notation = self.fresh();
        settings.apply(&mut notation.pairing.boards, &mut notation.cost)?;
        Ok(settings.blank().into_iter().fold(notation, Self::with_blank))
    }

    fn start_and_goal(&mut self, entry: &PuzzleEntry) -> Result<Puzzle, InputError> {
        let goal = entry.goal.as_deref();
        match self.pairing.like_last(&entry.start, goal) {
            Some(puzzle) => self.cost.apply(puzzle),
            None if goal.is_some() => self.positions(&entry.start, goal),
            None => self.plain_line(&entry.start),
        }
    }

    /// Reads a line that is no object.
    fn plain_line(&mut self, line: &str) -> Result<Puzzle, InputError> {
        self.minding_comments(line, None, |pairing, line, _| pairing.line(&line))
    }

    fn positions(&mut self, start: &str, goal: Option<&str>) -> Result<Puzzle, InputError> {
        self.minding_comments(start, goal, |pairing, start, goal| pairing.pair(Parts::new(start, goal)))
    }

    pub(super) fn with(mut self, set: impl FnOnce(&mut Pairing)) -> Self {
        set(&mut self.pairing);
        self.pairing.forget();
        Self { varied: None, ..self }
    }

    /// `#` begins a comment, unless it has been named as the blank.
    pub(super) fn normalised<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, InputError> {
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
        let text = self.normalised(text)?;
        let goal = goal.map(|goal| self.normalised(goal)).transpose()?;
        let in_text = comments::like_cells(&text)?;
        let in_goal = goal.as_deref().map(comments::like_cells).transpose()?.unwrap_or_default();
        let noted = self.pairing.notes.len();
        let puzzle = read(&mut self.pairing, Excerpt::whole(&text), goal.as_deref().map(Excerpt::whole));
        let puzzle = puzzle.and_then(|puzzle| self.cost.apply(puzzle));
        let Some(comment) = in_text.first().or(in_goal.first()) else { return puzzle };
        let text = comments::as_blanks(&text, &in_text);
        let goal = goal.as_deref().map(|goal| comments::as_blanks(goal, &in_goal));
        let mut trial = self.pairing.fresh();
        trial.is_trial = true;
        match (&puzzle, read(&mut trial, text.excerpt(), goal.as_ref().map(Draft::excerpt))) {
            (_, Err(_)) => puzzle,
            (Ok(without), Ok(with)) if !comments::hide_cells(without.start(), with.start()) => puzzle,
            _ => {
                self.pairing.notes.truncate(noted);
                Err(hash_as_cell(comment))
            }
        }
    }
}

pub(super) fn check_length(text: &str) -> Result<(), InputError> {
    if text.len() > MAX_INPUT_BYTES {
        return Err(InputError::new(TextFault::TooLong { mebibytes: MAX_INPUT_BYTES >> 20 }));
    }
    if text.len() > MAX_WORD_BYTES
        && let Some(word) = Excerpt::whole(text).pieces(is_separator).find(|word| word.len() > MAX_WORD_BYTES)
    {
        return Err(word.error(TextFault::LongWord { mebibytes: MAX_WORD_BYTES >> 20 }));
    }
    Ok(())
}
