//! How much a margin that a candidate leaves out looks like more of the board.

use rustc_hash::FxHashSet;

use super::change::Certainty;
use super::plainness::letter;
use super::reading::Reading;
use crate::model::Label;
use crate::notation::cells::blanks::blank_rank;
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{ends_word, is_delimiter, is_digits, whole_float};

/// Compares margins with the board that is left without them.
pub struct Comparison<'r> {
    reading: &'r Reading<'r>,
    tokens: FxHashSet<&'r Label>,
    has_numbers: bool,
    has_letters: bool,
    /// How many cells are in one row of the board.
    width: usize,
    /// What separates the board's cells, besides what always does.
    separator: Option<char>,
}

/// What a cell of a margin would be on the board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    Unlike,
    Blank,
    /// A token that the board has, a wall or a `?`.
    Known,
    /// A token that the board lacks, but that would continue its run.
    Next,
}

impl<'r> Comparison<'r> {
    pub fn new(reading: &'r Reading<'r>, separator: Option<char>) -> Self {
        let tokens: FxHashSet<&Label> = reading.tokens().collect();
        Self {
            has_numbers: tokens.iter().any(|token| token.number().is_some()),
            has_letters: tokens.iter().any(|token| letter(token).is_some()),
            width: reading.rectangle().map_or(reading.cell_count(), |(_, columns)| columns),
            reading,
            tokens,
            separator,
        }
    }

    /// How sure it is that `line` is no row.
    pub fn line(&self, line: &Excerpt) -> Certainty {
        let cells = self.cells(line.as_str());
        match self.margin(&cells, self.width) {
            Certainty::Possible if cells.len() >= self.reading.cell_count() => Certainty::Doubtful,
            certainty => certainty,
        }
    }

    /// Whether `line` has as many cells as a row.
    pub fn is_as_wide(&self, line: &Excerpt) -> bool {
        [self.width, self.reading.cell_count()].contains(&self.cells(line.as_str()).len())
    }

    /// Whether `line` numbers the columns from 0, 1 or `a`, perhaps after the name of a column of labels.
    pub fn numbers_columns(&self, line: &Excerpt) -> bool {
        let cells = self.cells(line.as_str());
        let numbers = &cells[usize::from(cells.first().is_some_and(|corner| ordinal(corner).is_none()))..];
        [self.width, self.reading.cell_count()].contains(&numbers.len())
            && numbers.first().is_some_and(|first| matches!(*first, "0" | "1" | "a" | "A"))
            && count_up(numbers.iter().copied())
    }

    /// How sure it is that `fields` are no column.
    pub fn column(&self, fields: &[Excerpt]) -> Certainty {
        let cells: Vec<&str> = fields.iter().flat_map(|field| self.cells(field.as_str())).collect();
        // A lone `7.` or `7)` is how a list numbers its lines, but `13524678.` is a board like the rest.
        let is_marked = |field: &Excerpt| {
            let number = field.strip_suffix(['.', ')']).unwrap_or("");
            is_digits(number) && number.len() + 1 < self.reading.cell_count() && self.separator != Some('/')
        };
        let is_split = |field: &Excerpt| self.separator.is_some_and(|mark| field.contains(mark));
        let is_lone_number = fields.len() == 1 && cells.iter().all(|cell| is_digits(cell));
        if fields.len() < 2 && fields.iter().all(is_marked) {
            Certainty::Likely
        } else if is_lone_number || fields.iter().any(is_split) {
            Certainty::Doubtful
        } else {
            self.margin(&cells, fields.len())
        }
    }

    /// Whether `fields` number the rows, downwards or as a chessboard does.
    pub fn numbers_rows(&self, fields: &[Excerpt]) -> bool {
        let labels = || fields.iter().map(|field| field.trim_matches(|c: char| !c.is_alphanumeric()));
        fields.len() > 1
            && (count_up(labels()) || labels().next_back() == Some("1") && count_up(labels().rev()))
    }

    /// How sure it is that `cells` are a margin. As part of the board they would fill `room` cells.
    fn margin(&self, cells: &[&str], room: usize) -> Certainty {
        let likeness: Vec<Likeness> = cells.iter().map(|cell| self.likeness(cell)).collect();
        let alike = likeness.iter().filter(|&&likeness| likeness != Likeness::Unlike).count();
        let is_short_row = alike == cells.len() && 2 * alike >= room && likeness.contains(&Likeness::Next);
        let holds_a_blank =
            (self.reading.lacks_blank || cells.len() == room) && likeness.contains(&Likeness::Blank);
        if 2 * alike > room.max(cells.len()) || is_short_row || holds_a_blank {
            Certainty::Doubtful
        } else if alike > 0 {
            Certainty::Possible
        } else {
            Certainty::Likely
        }
    }

    /// The cells that `text` would be. A word is split if the board's are, or if it could be a whole board.
    fn cells<'t>(&self, text: &'t str) -> Vec<&'t str> {
        // Among commas `n/a` is one cell.
        let has_rows = !text.contains(is_delimiter);
        let ends_cell = |c: char| ends_word(c) && (c != '/' || has_rows) || Some(c) == self.separator;
        let words: Vec<&str> = text.split(ends_cell).filter(|word| !word.is_empty()).collect();
        let is_board = |word: &&str| {
            word.len() + 1 >= self.reading.cell_count() && word.len() > 2 && whole_float(word).is_none()
        };
        let is_short =
            |token: &&Label| token.number().is_some_and(|number| number < 10) || letter(token).is_some();
        let is_alike = self.has_letters || !text.contains(char::is_alphabetic);
        if self.reading.layout.is_compact
            || is_alike && words.iter().all(is_board) && self.tokens.iter().all(is_short)
        {
            return words.into_iter().flat_map(|word| word.matches(|_| true)).collect();
        }
        words
    }

    fn likeness(&self, cell: &str) -> Likeness {
        let whole = whole_float(cell).map(|value| value.to_string());
        let cell = whole.as_deref().unwrap_or(cell);
        let label = Label::new(cell).ok();
        // One more row would bring the run this far.
        let cells = self.reading.cell_count();
        let reach = (cells + self.width.max(cells / self.width)) as u32;
        let is_next = |label: &Label| match (label.number(), letter(label).and_then(|c| c.to_digit(36))) {
            (Some(number), _) => self.has_numbers && number <= reach,
            (_, Some(digit)) => self.has_letters && digit - if self.has_numbers { 0 } else { 10 } <= reach,
            _ => false,
        };
        let is_letter_x = cell.eq_ignore_ascii_case("x") && !self.reading.lacks_blank;
        if matches!(cell, "@" | "?") || label.as_ref().is_some_and(|label| self.tokens.contains(label)) {
            Likeness::Known
        } else if blank_rank(cell).is_some() && !is_letter_x {
            Likeness::Blank
        } else if label.as_ref().is_some_and(is_next) {
            Likeness::Next
        } else {
            Likeness::Unlike
        }
    }
}

/// The value of a number, or the code of a lone letter.
fn ordinal(word: &str) -> Option<u64> {
    match word.as_bytes() {
        &[letter] if letter.is_ascii_alphabetic() => Some(1 << 32 | u64::from(letter)),
        _ => word.parse::<u32>().ok().map(u64::from),
    }
}

/// Whether each of `words` is the number or the letter after the one before it.
pub fn count_up<'t>(words: impl Iterator<Item = &'t str>) -> bool {
    let ordinals: Option<Vec<u64>> = words.map(ordinal).collect();
    ordinals.is_some_and(|ordinals| ordinals.windows(2).all(|pair| pair[0] + 1 == pair[1]))
}
