//! One reading of a position's text: what stands on each cell, and which word is the blank.

use super::plainness::{TokenRun, letter, odd_one_out, plain_run, tokens, tokens_run};
use crate::error::{Doubt, Fault, InputError, Note, PositionFault, Remedy, Setting, Word};
use crate::model::{Colour, Content, Goal, Label, Mismatch, Position};
use crate::notation::cells::blanks::{BLANKS, Hints, LOWER_X, UPPER_X, ZERO, blank_rank};
use crate::notation::cells::{self, CellLayout, is_one_to_n};
use crate::notation::text::lexer::{closes_brackets, is_bracket, is_digits};
use crate::notation::text::{Draft, Excerpt, MAX_EDITED_BYTES, json};

/// What people write in a goal for a cell that does not matter.
const MARKS_FOR_ANY: [char; 9] = ['x', 'X', '*', '-', '_', '.', '0', '×', 'N'];

pub type Read<'a> = Result<Reading<'a>, InputError>;

/// What is known about a position before its text is read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub hints: Hints<'a>,
    /// The board's rows and columns, if the options give them.
    pub shape: Option<(usize, usize)>,
    /// Whether the board has rows at all, as a ring has not.
    pub has_rows: bool,
    /// Whether the options give the board, its kind or its size.
    pub is_board_given: bool,
    /// The start, when its goal is being read.
    pub start: Option<&'a Reading<'a>>,
}

/// A position, and where it was written.
pub struct Reading<'a> {
    /// What was read. Its text is the user's own, in which nothing has been edited.
    excerpt: Excerpt<'a>,
    pub layout: CellLayout,
    pub position: Position,
    /// The rows and columns, if the text shows them and the board has any.
    pub shape: Option<(usize, usize)>,
    /// Whether a line above the position gives its size.
    pub has_size_line: bool,
    /// Whether no cell was marked blank, and a token was taken for the blank.
    pub lacks_blank: bool,
    /// Whether the reading is of the whole text, with nothing left out or spelled in another way.
    pub is_as_written: bool,
    pub notes: Vec<Note>,
}

impl<'a> Context<'a> {
    /// The context of the goal of `start`.
    pub fn after(self, start: &'a Reading<'a>) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Whether the options give the number of cells.
    pub fn is_sized(&self) -> bool {
        self.hints.cells.is_some()
    }

    /// Whether `token` is one of the start's, when its goal is being read.
    fn is_in_start(&self, token: &Label) -> bool {
        self.start.is_some_and(|start| start.tokens().any(|label| label == token))
    }

    /// Whether `reading` has the size that the options or the start give. If they give none, whether it
    /// shows a board by itself.
    pub fn fits(&self, reading: &Reading) -> bool {
        let cells = reading.cell_count();
        let (wanted, shape) = match (self.hints.cells, self.start) {
            (Some(wanted), _) => (wanted, self.shape),
            (None, Some(start)) => (start.cell_count(), start.shape),
            (None, None) => return !self.has_rows || reading.rectangle().is_some(),
        };
        cells == wanted && reading.shape.zip(shape).is_none_or(|(shown, wanted)| shown == wanted)
    }

    /// Whether `reading` is a goal that makes a puzzle with its start. Rows of one cell may still be a slash
    /// after each cell, unless the start has them too.
    pub fn is_goal(&self, reading: &Reading) -> bool {
        self.start.is_some_and(|start| {
            start.cell_count() == reading.cell_count()
                && (start.shape.is_some() || reading.shape.is_none_or(|(_, columns)| columns > 1))
                && reading.paint(start).is_ok()
        })
    }
}

impl<'a> Reading<'a> {
    /// Takes every word of `excerpt` as a cell.
    pub fn new(excerpt: &Excerpt<'a>, context: Context) -> Result<Self, InputError> {
        Self::of_cells(excerpt, cells::find(excerpt, context.hints)?, context)
    }

    /// Takes the words of `excerpt` that `layout` points to.
    pub fn of_cells(excerpt: &Excerpt<'a>, layout: CellLayout, context: Context) -> Result<Self, InputError> {
        let advise = |error: InputError| {
            let is_blank = |word: &str| word.is_empty() || context.hints.is_blank(word);
            // A board with a pocket for its blank has a row of that cell alone.
            if layout.row_words(excerpt.text).any(|mut row| row.all(is_blank)) {
                error.advising(Remedy::WriteWallsAround)
            } else if layout.words(excerpt.text).any(is_blank) || !excerpt.trim().contains(['\n', '\r']) {
                error
            } else {
                error.advising(Remedy::SpellBlank)
            }
        };
        let mut reading = Self {
            excerpt: excerpt.clone(),
            shape: if context.has_rows { layout.shape(excerpt.text).map_err(advise)? } else { None },
            layout,
            position: Position::new(Vec::new()),
            has_size_line: false,
            lacks_blank: false,
            is_as_written: true,
            notes: Vec::new(),
        };
        let blank = reading.find_blank(context)?;
        let content =
            |label| if Some(&label) == blank.as_ref() { Content::Blank } else { Content::Token(label) };
        let mut cells = Vec::with_capacity(reading.cell_count());
        for (cell, word) in reading.words().enumerate() {
            cells.push(match word.as_bytes() {
                b"" | b"." => Content::Blank,
                b"@" => Content::Wall,
                b"?" => Content::Any,
                &[digit @ b'0'..=b'9'] => content(Label::from(u32::from(digit - b'0'))),
                _ if reading.layout.has_escapes => {
                    content(Label::new(&json::unescaped(word)).map_err(|error| reading.place(error, cell))?)
                }
                _ => content(Label::new(word).map_err(|error| reading.place(error, cell))?),
            });
        }
        reading.position = Position::new(cells);
        Ok(reading)
    }

    /// This reading of an edited draft, with its places in the `text` that the user wrote.
    pub fn placed_in(self, text: &str) -> Reading<'_> {
        let Self { excerpt, layout, position, shape, has_size_line, lacks_blank, notes, .. } = self;
        let excerpt = Excerpt { text, range: excerpt.range };
        Reading { excerpt, layout, position, shape, has_size_line, lacks_blank, is_as_written: false, notes }
    }

    pub fn cell_count(&self) -> usize {
        self.layout.cells.len()
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Label> + Clone {
        tokens(&self.position)
    }

    /// The colours that this reading, as a goal, gives to `start`.
    pub fn paint(&self, start: &Reading) -> Result<Vec<Colour>, Mismatch> {
        Goal::new(self.position.clone()).paint(&start.position)
    }

    /// The rows and columns that the text shows, or else those of a square of its cells.
    pub fn rectangle(&self) -> Option<(usize, usize)> {
        self.shape.or_else(|| square_side(self.cell_count()).map(|side| (side, side)))
    }

    /// Whether the cells are on more than one line of the text.
    pub fn spans_lines(&self) -> bool {
        self.excerpt.text.as_bytes()[self.layout.span()].iter().any(|byte| b"\n\r".contains(byte))
    }

    /// Whether the text shows rows, and they are not all on one line.
    pub fn is_in_lines(&self) -> bool {
        self.shape.is_some() && self.spans_lines()
    }

    /// The run of the tokens, if the reading is plain.
    pub fn plain_run(&self) -> Option<TokenRun> {
        plain_run(&self.position, self.shape)
    }

    pub fn is_plain(&self) -> bool {
        self.plain_run().is_some()
    }

    /// Whether the text is what printing its position gives, but for the amount of space. One column of a run is left
    /// out of this, since people who put a slash after every cell far outnumber those with such a board.
    pub fn is_canonical(&self) -> bool {
        if !self.is_as_written || self.lacks_blank || self.layout.is_compact {
            return false;
        }
        let text = self.excerpt.trim();
        let is_call = self.words().next().is_some_and(|first| !closes_brackets(first))
            && text.trim_end_matches('.').ends_with(')');
        let is_column_of_run = self.shape.is_some_and(|(_, columns)| columns == 1)
            && tokens_run(&self.position).is_some()
            && self.words().all(|word| word != "@");
        !is_call
            && !is_column_of_run
            && text.split([' ', '/']).filter(|word| !word.is_empty()).eq(self.words())
    }

    /// The size that selects this reading.
    pub fn size(&self, context: Context) -> Setting {
        match self.rectangle() {
            _ if !context.has_rows => Setting::cells(self.cell_count()),
            Some((rows, columns)) => Setting::size(rows, columns),
            None => Setting::size(1, self.cell_count()),
        }
    }

    /// The cells as they were read, in the canonical form.
    pub fn shown(&self, context: Context) -> Word {
        let columns =
            context.shape.or(self.rectangle()).filter(|_| context.has_rows).map(|(_, columns)| columns);
        Word::of_position(self.position.clone().in_rows_of(columns))
    }

    /// Whether the text is a number such as `12453786`, whose digits are all the tokens and no blank.
    pub fn may_have_lost_zero(&self) -> bool {
        let is_number = self.layout.is_compact && self.shape.is_none() && self.cell_count() > 2;
        let is_digit = |word: &str| is_digits(word) && word != "0";
        let are_digits =
            || self.lacks_blank && self.words().all(|word| is_digit(word) || !self.is_as_written);
        is_number && (are_digits() || is_one_to_n(self.words(), self.cell_count()))
    }

    fn place(&self, error: InputError, cell: usize) -> InputError {
        error.placed(self.excerpt.text, self.layout.cells[cell].clone())
    }

    pub fn error_at(&self, cell: usize, fault: impl Into<Fault>) -> InputError {
        self.place(InputError::new(fault), cell)
    }

    pub fn error(&self, fault: impl Into<Fault>) -> InputError {
        InputError::new(fault).placed(self.excerpt.text, self.layout.span())
    }

    /// The cells as the user wrote them.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + Clone + '_ {
        self.layout.cells.iter().map(|cell| self.excerpt.text.get(cell.clone()).unwrap_or(""))
    }

    /// The label that stands for a blank, besides `.` and an empty cell. What is a token of the start is
    /// no blank in its goal.
    fn find_blank(&mut self, context: Context) -> Result<Option<Label>, InputError> {
        let given = context.hints.blank;
        let label = |word: &str| Label::new(word).ok();
        if let Some(given) = given.and_then(label)
            && self.words().any(|word| label(word).as_ref() == Some(&given))
        {
            return Ok(Some(given));
        }
        // One bit for each spelling. An empty cell counts as the first, `.`.
        let mut present = self.words().fold(0u32, |present, word| {
            present | if word.is_empty() { 1 } else { blank_rank(word).map_or(0, |rank| 1 << rank) }
        });
        for (rank, spelling) in BLANKS.iter().enumerate() {
            if present >> rank & 1 == 1 && label(spelling).is_some_and(|token| context.is_in_start(&token)) {
                present &= !(1 << rank);
            }
        }
        // An empty cell beside a `0` is more likely a second blank than a reason to make 0 a token.
        let has_other_spelling = present & ((2 << ZERO) - 2) != 0;
        let has_dot = || given == Some(".") || self.words().any(|word| word == ".");
        if present & 1 == 1 && has_other_spelling && !has_dot() {
            present &= !1;
        }
        match present.trailing_zeros() as usize {
            rank @ (LOWER_X | UPPER_X) if present >> ZERO & 1 == 1 => {
                let x = BLANKS[rank];
                let cell = self.words().position(|word| word == x).unwrap_or(0);
                let [first, second] = [x, BLANKS[ZERO]].map(Word::new);
                let remedies =
                    [&first, &second].map(|blank| Remedy::Give(Setting::with_word("blank", blank.clone())));
                Err(self.error_at(cell, Doubt::XOrZero { x: first }).advising_all(remedies))
            }
            0 => Ok(None),
            ZERO => Ok(Some(Label::from(0))),
            rank if rank < ZERO => Ok(label(BLANKS[rank])),
            _ if given.is_some() || self.words().any(|word| word == "?") => Ok(None),
            rank if rank < BLANKS.len() => Ok(label(BLANKS[rank])),
            _ => self.guess_blank(context).map(Some),
        }
    }

    /// Where no cell is marked, the blank is the last of the numbers 1 to n, or the one word among them.
    fn guess_blank(&mut self, context: Context) -> Result<Label, InputError> {
        let tokens = || self.words().filter(|&word| word != "@");
        let count = tokens().count();
        let blank = if is_one_to_n(tokens(), count) {
            Label::from(count as u32)
        } else {
            let labels: Vec<Label> = tokens().map(Label::new).collect::<Result<_, _>>().unwrap_or_default();
            // A stray number or letter is as likely a slip, and a word that holds a digit a fault in the
            // layout.
            let is_mark = |odd: &Label| {
                odd.word().is_some_and(|word| !word.contains(|c: char| c.is_ascii_digit() || is_bracket(c)))
                    && (letter(odd).is_none() || labels.iter().any(|label| label.number().is_some()))
            };
            match odd_one_out(&labels).filter(|odd| !context.is_in_start(odd)) {
                Some(odd) if is_mark(odd) => odd.clone(),
                odd => return Err(self.no_blank(odd)),
            }
        };
        self.notes.push(match blank.number() {
            Some(number) => Note::LastNumberIsBlank { number },
            None => Note::MarkIsBlank { mark: Word::new(&blank) },
        });

        self.lacks_blank = true;
        Ok(blank)
    }

    /// The error for a position with no blank. A zero that the user can see is explained.
    fn no_blank(&self, odd: Option<&Label>) -> InputError {
        let words = || self.words().enumerate().filter(|&(_, word)| word != "@");
        // A token's number is not longer than the count of the cells by more than a digit.
        let is_token = |word: &str| is_digits(word) && word.len() <= self.cell_count().ilog10() as usize + 2;
        if let Some((cell, error)) = words().find_map(|(cell, word)| Some((cell, Label::new(word).err()?))) {
            self.place(error, cell)
        } else if let Some((cell, word)) = words().find(|(_, word)| blank_rank(word).is_some()) {
            self.error_at(cell, PositionFault::BlankIsToken { word: Word::new(word) })
        } else if let Some((cell, word)) = words().find(|(_, word)| word.contains('0') && !is_token(word)) {
            self.error_at(cell, PositionFault::ZeroInWord { word: Word::new(word) })
        } else {
            let name = odd.map_or(Setting::named("blank"), |odd| Setting::with_word("blank", Word::new(odd)));
            self.error(PositionFault::NoBlank).advising(Remedy::WriteBlank).advising(name)
        }
    }
}

/// The mark that `goal` has in place of `?`, if it has one: the `x` of `123/xxx/xxx`.
pub fn mark_for_any(goal: &Excerpt, start: &Reading, context: Context) -> Option<Remedy> {
    let is_partial_goal = |&mark: &char| {
        let places: Vec<_> = goal.filled_lines().flat_map(|line| line.places_of(mark)).collect();
        let is_repeated = places.len() > start.words().filter(|word| word.contains(mark)).count().max(1);
        let partial = Draft::from(goal.clone()).edited(places.into_iter().map(|place| (place, "?")));
        let context = context.after(start);
        is_repeated && Reading::new(&partial.excerpt(), context).is_ok_and(|goal| context.is_goal(&goal))
    };
    let marks = MARKS_FOR_ANY.into_iter().filter(|_| goal.text.len() <= MAX_EDITED_BYTES);
    marks
        .filter(|&mark| goal.contains(mark))
        .find(is_partial_goal)
        .map(|mark| Remedy::WriteAnyFor(Word::new(mark)))
}

/// The side of a square of this many `cells`, if there is one.
pub fn square_side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|side| side * side == cells)
}
