//! Any word can be a token, so almost any text is some puzzle. A start is therefore solved only if something confirms
//! its reading, and nothing casts doubt on it:
//!
//! | What confirms it | What casts doubt, unless it is in the canonical form |
//! |---|---|
//! | It is plain | Two spellings of the blank |
//! | A goal is written out, and has its tokens | A mark or a word among numbers, which the goal does not move |
//! | Its shape is stated, by the options or by its form | A first row or column that counts up, and stays in place |
//!
//! A missing or a doubled number casts doubt in any form, until a goal is given.

use rustc_hash::FxHashSet;

use super::likeness::count_up;
use super::plainness::{
    MIN_RECTANGLE, are_cell_numbers, is_word, letter, odd_one_out, run_of, tokens, tokens_run,
};
use super::reading::{Context, Reading};
use crate::error::{Doubt, InputError, Purpose, Remedy, Repeat, Setting, Word};
use crate::model::{Content, Label, Position};

/// With fewer numbers or letters than this, a word among them is not out of place. A shorter row or column counts up
/// by chance too often.
const MIN_USUAL: usize = 3;
/// A refusal names this many of the numbers that are missing or doubled, which is enough to find the slip.
const SHOWN_NUMBERS: usize = 4;

/// A row with more cells than this beside a board is taken for a row of one wide board.
const MAX_FIELDS_BESIDE: usize = 4;

/// How the user gave the goal.
#[derive(Clone, Copy)]
pub enum GoalGiven<'a> {
    Not,
    ByName,
    /// It has the tokens of the start.
    WrittenOut(&'a Position),
}

/// An error unless `start` can be trusted to be the position that was meant.
pub fn confirm(start: &Reading, goal: GoalGiven, context: Context) -> Result<(), InputError> {
    let run = start.plain_run();
    let check = Confirmation { start, goal, context };
    if run.is_some() {
        check.count_or_token()?;
        check.lost_zero()?;
    } else if !check.is_canonical() {
        check.empty_and_spelled_blank()?;
        check.other_blank()?;
        check.rows_are_boards()?;
        check.numbering()?;
        check.stray()?;
        check.anything_confirms()?;
    }
    if run.is_some_and(|run| run.is_from_first) { Ok(()) } else { check.misnumbered() }
}

struct Confirmation<'a> {
    start: &'a Reading<'a>,
    goal: GoalGiven<'a>,
    context: Context<'a>,
}

impl Confirmation<'_> {
    fn read(&self) -> Word {
        self.start.shown(self.context)
    }

    fn cells(&self) -> &[Content] {
        self.start.position.cells()
    }

    fn blanks(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.start.words().enumerate().filter(|&(cell, _)| self.cells()[cell] == Content::Blank)
    }

    /// On a board with rows, the canonical form states nothing unless it shows them.
    fn is_canonical(&self) -> bool {
        let shows_shape = self.start.shape.is_some() || self.context.is_board_given;
        shows_shape && self.start.is_canonical()
    }

    fn stays(&self, cell: usize) -> bool {
        let GoalGiven::WrittenOut(goal) = self.goal else { return true };
        [&self.cells()[cell], &Content::Any].contains(&&goal.cells()[cell])
    }

    fn anything_confirms(&self) -> Result<(), InputError> {
        let is_stated =
            self.context.is_board_given || self.start.has_size_line || self.start.layout.is_nested;
        // The goal's name settles these, so that is what the user is asked for.
        let has_slips = || Slips::of(&self.start.position).is_some_and(|slips| slips.are_few_for(self.start));
        if is_stated || matches!(self.goal, GoalGiven::WrittenOut(_)) || has_slips() {
            return Ok(());
        }
        let error = self.start.error(Doubt::Unconfirmed { read: self.read() });
        Err(error
            .advising(Remedy::GiveFor(self.start.size(self.context), Purpose::Confirm))
            .advising(Remedy::GiveGoal))
    }

    fn misnumbered(&self) -> Result<(), InputError> {
        let GoalGiven::Not = self.goal else { return Ok(()) };
        let Some(Slips { mut missing, mut repeated }) = Slips::of(&self.start.position) else {
            return Ok(());
        };
        missing.truncate(SHOWN_NUMBERS);
        repeated.truncate(SHOWN_NUMBERS);
        let error = self.start.error(Doubt::Misnumbered { read: self.read(), repeated, missing });
        let in_place = Remedy::GiveFor(Setting::new("goal", "in-place"), Purpose::InPlace);
        Err(error
            .advising(Remedy::Correct)
            .advising_all(are_cell_numbers(&self.start.position).then_some(in_place))
            .advising(Remedy::GiveFor(Setting::new("goal", "blank-last"), Purpose::Ascending)))
    }

    /// An empty cell beside a `0` may be a second blank, the only one, or no part of the board.
    fn empty_and_spelled_blank(&self) -> Result<(), InputError> {
        if self.context.hints.blank.is_some() || !self.blanks().any(|(_, word)| word.is_empty()) {
            return Ok(());
        }
        let Some((cell, word)) = self.blanks().find(|(_, word)| !word.is_empty()) else { return Ok(()) };
        let as_token =
            Remedy::GiveFor(Setting::with_word("blank", Word::new('.')), Purpose::IsToken(Word::new(word)));
        let error = self
            .start
            .error_at(cell, Doubt::EmptyAndSpelledBlank { read: self.read(), word: Word::new(word) });
        Err(error
            .advising(Remedy::WriteWallsAround)
            .advising_all((word != ".").then_some(as_token))
            .advising(Remedy::GiveFor(Setting::with_word("blank", Word::new(word)), Purpose::BothAreBlanks)))
    }

    /// The position would be plain if its blank were a token, and one of its tokens the blank.
    fn other_blank(&self) -> Result<(), InputError> {
        if self.context.hints.blank.is_some() || self.blanks().nth(1).is_some() {
            return Ok(());
        }
        let Some((cell, word)) = self.blanks().next() else { return Ok(()) };
        let Ok(blank) = Label::new(word) else { return Ok(()) };
        let labels: Vec<Label> = self.start.tokens().chain([&blank]).cloned().collect();
        // The last piece of a picture has the number of the last cell.
        let is_no_piece =
            |odd: &&Label| odd.number().is_none_or(|number| number as usize > self.cells().len());
        let Some(odd) = odd_one_out(&labels).filter(|&odd| *odd != blank).filter(is_no_piece) else {
            return Ok(());
        };
        let [first, second] = [&blank, odd].map(Word::new);
        let remedies = [
            Remedy::Give(Setting::with_word("blank", first.clone())),
            Remedy::Give(Setting::with_word("blank", second.clone())),
            Remedy::WriteWallFor(second.clone()),
        ];
        Err(self
            .start
            .error_at(cell, Doubt::TwoBlanks { read: self.read(), first, second })
            .advising_all(remedies))
    }

    /// A list of boards has the same tokens in each row, and so has a list of their goals.
    fn rows_are_boards(&self) -> Result<(), InputError> {
        let Some((_, columns)) = self.start.shape.filter(|_| !self.context.is_sized()) else { return Ok(()) };
        let is_board = |cells: &[Content]| {
            let labels = cells.iter().filter_map(Content::label);
            labels.clone().count() + 1 == cells.len() && run_of(labels).is_some_and(|run| run.is_from_first)
        };
        // A row of a table may have an id or a length beside its board.
        let side = columns.isqrt();
        let may_have_extras = side > 2 && columns - side * side <= MAX_FIELDS_BESIDE;
        let holds_board =
            |row: &[Content]| is_board(row) || may_have_extras && row.windows(side * side).any(is_board);
        if columns < MIN_RECTANGLE || !self.cells().chunks(columns).all(holds_board) {
            return Ok(());
        }
        let as_one = Remedy::GiveFor(self.start.size(self.context), Purpose::OnePosition);
        Err(self.start.error(Doubt::SeveralPuzzles).advising(Remedy::UseBatch).advising(as_one))
    }

    /// A header or row labels are the same above a start and its goal, so the goal does not show them up.
    fn numbering(&self) -> Result<(), InputError> {
        let Some((rows, columns)) = self.start.shape.filter(|_| !self.context.is_sized()) else {
            return Ok(());
        };
        let first_row: Vec<usize> = (0..columns).collect();
        let first_column: Vec<usize> = (0..rows * columns).step_by(columns).collect();
        let (is_row, without) = if self.is_numbering(&first_row) {
            (true, Setting::size(rows - 1, columns))
        } else if columns > 1 && self.is_numbering(&first_column) {
            (false, Setting::size(rows, columns - 1))
        } else {
            return Ok(());
        };
        let error = self.start.error_at(0, Doubt::Numbering { read: self.read(), is_row });
        Err(error
            .advising(Remedy::GiveFor(without, Purpose::LeaveOut))
            .advising(Remedy::GiveFor(self.start.size(self.context), Purpose::Keep)))
    }

    /// Whether the cells of a `margin` are like `0 1 2`, `A B C` or `c1 c2 c3`, and are no part of a run with the other
    /// cells: those have most of the same words, or none of the same kind.
    fn is_numbering(&self, margin: &[usize]) -> bool {
        let words: Vec<&str> = self.start.words().collect();
        let stem = stem_of(words[0]);
        let ordinals = || margin.iter().map(|&cell| words[cell].strip_prefix(stem).unwrap_or(""));
        let is_from_first = matches!(ordinals().next(), Some("0" | "1" | "a" | "A"));
        if margin.len() < MIN_USUAL || !is_from_first || !count_up(ordinals()) {
            return false;
        }
        let in_margin: FxHashSet<&usize> = margin.iter().collect();
        let other_cells = (0..words.len()).filter(|cell| !in_margin.contains(cell));
        let others: FxHashSet<&str> = other_cells.map(|cell| words[cell]).collect();
        let recurring = margin.iter().filter(|&&cell| others.contains(words[cell])).count();
        let kind = |word: &str| word.chars().next().map(|first| (first.is_numeric(), first.is_uppercase()));
        let is_same_kind =
            |word: &&str| stem_of(word) == stem && kind(word) == kind(words[0]) && *word != "0";
        margin.iter().all(|&cell| self.stays(cell))
            && (2 * recurring > margin.len() || !others.iter().any(is_same_kind))
    }

    /// A token that is unlike the others may be a wall, the blank or a remark, unless the goal moves it.
    fn stray(&self) -> Result<(), InputError> {
        let numbers = self.start.tokens().filter(|token| token.number().is_some()).count();
        let letters = self.start.tokens().filter(|token| letter(token).is_some()).count();
        let among_numbers = numbers >= letters;
        let is_stray = |token: &&Label| if among_numbers { token.number().is_none() } else { is_word(token) };
        let strays: FxHashSet<&Label> = self.start.tokens().filter(is_stray).collect();
        if numbers.max(letters) < MIN_USUAL.max(strays.len() / 2)
            || tokens_run(&self.start.position).is_some()
        {
            return Ok(());
        }
        let moved: FxHashSet<&Label> = match self.goal {
            GoalGiven::WrittenOut(goal) => {
                let changed = goal.cells().iter().zip(self.cells()).filter(|(wants, has)| wants != has);
                changed.filter_map(|(wants, _)| wants.label()).collect()
            }
            _ => FxHashSet::default(),
        };
        // Words are tokens if the size leaves no room for a remark, or if any of them moves. A mark may still be a wall.
        let are_words_tokens = self.context.is_sized() || !strays.is_disjoint(&moved);
        let is_mark = |token: &Label| token.word().is_some_and(|word| !word.contains(char::is_alphanumeric));
        let is_doubtful = |token: &Label| {
            strays.contains(token) && !moved.contains(token) && (is_mark(token) || !are_words_tokens)
        };
        let Some(cell) = self.cells().iter().position(|content| content.label().is_some_and(is_doubtful))
        else {
            return Ok(());
        };
        let word = Word::new(&self.cells()[cell]);
        let error =
            self.start.error_at(cell, Doubt::Stray { read: self.read(), word: word.clone(), among_numbers });
        Err(error.advising_all([
            Remedy::WriteWallFor(word.clone()),
            Remedy::GiveFor(Setting::with_word("blank", word), Purpose::IsBlank),
            Remedy::WriteCanonical,
        ]))
    }

    /// On a ring, a first line that counts the cells below it would also complete their run.
    fn count_or_token(&self) -> Result<(), InputError> {
        let below = self.cells().len() - 1;
        let is_alone = self.start.layout.rows() > 1 && self.start.layout.first_row_length() == 1;
        let is_count = is_alone && self.start.words().next().is_some_and(|first| first.parse() == Ok(below));
        if self.context.has_rows || self.context.is_sized() || !is_count {
            return Ok(());
        }
        Err(self
            .start
            .error_at(0, Doubt::CountOrToken { read: self.read() })
            .advising(Remedy::GiveFor(Setting::cells(below), Purpose::LeaveOut))
            .advising(Remedy::GiveFor(Setting::cells(below + 1), Purpose::Keep)))
    }

    /// A ring may have any number of cells, so `12345678` is as likely `012345678` after a spreadsheet has had it.
    fn lost_zero(&self) -> Result<(), InputError> {
        let is_any_size = !self.context.has_rows && !self.context.is_sized();
        if !is_any_size || !self.start.lacks_blank || !self.start.may_have_lost_zero() {
            return Ok(());
        }
        let last =
            Remedy::GiveFor(Setting::with_word("blank", Word::new(self.cells().len())), Purpose::Confirm);
        Err(self
            .start
            .error(Doubt::LostZero { read: self.read() })
            .advising(Remedy::RestoreZero)
            .advising(last))
    }
}

/// The `c` of `c12`. A number or a letter has none.
fn stem_of(word: &str) -> &str {
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem.len() < word.len() { stem } else { "" }
}

/// How the tokens of a position differ from the numbers 1 to n, where they seem meant as those.
struct Slips {
    missing: Vec<usize>,
    repeated: Vec<Repeat>,
}

impl Slips {
    /// `None` if the tokens are a run from the first number, or are too far from that, as colours are.
    fn of(position: &Position) -> Option<Self> {
        let total = tokens(position).count();
        let mut counts = vec![0; total + 1];
        for number in tokens(position).filter_map(Label::number) {
            if let Some(count) = counts.get_mut(number as usize) {
                *count += 1;
            }
        }
        let missing: Vec<usize> = (1..=total).filter(|&number| counts[number] == 0).collect();
        let repeats = (1..=total).map(|number| Repeat { number, times: counts[number] });
        let repeated: Vec<Repeat> = repeats.filter(|repeat| repeat.times > 1).collect();
        let is_near_run = 3 * missing.len() <= total;
        // A start above its goal has each number as often as it has blanks.
        let blanks = position.cells().iter().filter(|&content| *content == Content::Blank).count();
        let is_stack = repeated.len() >= MIN_USUAL && repeated.len() * blanks == total;
        let is_run = missing.is_empty() || tokens_run(position).is_some_and(|run| run.is_from_first);
        (!is_run && (is_near_run || is_stack)).then_some(Self { missing, repeated })
    }

    /// Whether there are fewer than another row or column would bring, and nothing but numbers.
    fn are_few_for(&self, start: &Reading) -> bool {
        let side = start.rectangle().map_or(0, |(rows, columns)| rows.min(columns));
        self.missing.len() < side && start.tokens().all(|token| token.number().is_some())
    }
}
