//! Candidates that leave out the margins of a table: lines above and below it, and a column beside it.
//! Also how much such a margin looks like more of the board.

use rustc_hash::FxHashSet;

use super::change::{Certainty, Change};
use super::plainness::letter;
use super::reading::Reading;
use super::title::{self, MAX_HEADING_LINES};
use crate::model::{Content, Label};
use crate::notation::cells::blanks::blank_rank;
use crate::notation::text::lexer::{
    closes_brackets, is_bracket, is_delimiter, is_digits, is_quote, is_separator, whole_float, words,
};
use crate::notation::text::{Draft, Excerpt};

/// The most lines that may stand below a position: a length, the moves and a time, say.
const MAX_FOOTER_LINES: usize = 4;
/// The most words in a row's label, as in `row no 1`.
const MAX_LABEL_WORDS: usize = 3;
/// A line with more words than this is taken for a row without looking at them.
const MAX_TITLE_WORDS: usize = 24;

/// Each run of the lines of `excerpt` that could be the position, with the lines that it leaves out.
pub fn without_lines<'a>(excerpt: &Excerpt<'a>) -> Vec<(Excerpt<'a>, Vec<Change<'a>>)> {
    let titles = title::count(excerpt);
    let top = removable(excerpt.filled_lines().take(MAX_HEADING_LINES), 2);
    // `Goal:` and what follows it are no footer, even if they cannot be read.
    let is_footer = |line: &Excerpt| !title::is_headed(line);
    let bottom = removable(excerpt.filled_lines().rev().take(MAX_FOOTER_LINES).take_while(is_footer), 1);
    let mut bodies = Vec::new();
    for (above, below) in
        (0..=top.len()).flat_map(|above| (0..=bottom.len()).map(move |below| (above, below)))
    {
        let start = top[..above].last().map_or(excerpt.range.start, Excerpt::end_of_line);
        let end = bottom[..below].last().map_or(excerpt.range.end, |line| line.range.start);
        if start < end && excerpt.part(start..end).filled_lines().next().is_some() {
            let heading = |(index, line): (usize, &Excerpt<'a>)| {
                if index < titles { Change::Title(line.clone()) } else { Change::Header(line.clone()) }
            };
            let footers = bottom[..below].iter().rev().cloned().map(Change::Footer);
            bodies.push((
                excerpt.part(start..end),
                top[..above].iter().enumerate().map(heading).chain(footers).collect(),
            ));
        }
    }
    bodies
}

/// The first of `lines`, up to where so many `rows` have come or a list begins. A size or a header looks
/// like a row, but to leave out more such lines would only find a smaller board inside the real one.
fn removable<'a>(lines: impl Iterator<Item = Excerpt<'a>>, mut rows: usize) -> Vec<Excerpt<'a>> {
    let is_row = |line: &Excerpt| {
        let count = words(line.as_str()).take(MAX_TITLE_WORDS + 1).count();
        let is_cell = |word: &&str| is_digits(word) || word.len() == 1 || whole_float(word).is_some();
        count > MAX_TITLE_WORDS || count > 1 && 2 * words(line.as_str()).filter(is_cell).count() > count
    };
    let may_go = |line: &Excerpt| {
        let may_go = rows > 0 && closes_brackets(line.as_str());
        rows -= usize::from(may_go && is_row(line));
        may_go
    };
    lines.take_while(may_go).collect()
}

/// A `draft` of `body` without its first or its last column, for each way in which one could be set apart.
pub fn without_column<'a>(draft: &Draft<'a>, body: &Excerpt<'a>) -> Vec<(Draft<'a>, Change<'a>)> {
    type Finder = for<'t> fn(&Excerpt<'t>) -> Option<(Excerpt<'t>, Excerpt<'t>)>;
    let finders: [(Finder, bool); 4] = [
        (first_field, true),
        (|line| first_words(line, 1), true),
        (|line| first_words(line, 2), true),
        (last_word, false),
    ];
    let mut columns: Vec<(Vec<_>, bool)> = Vec::new();
    for (find, is_first) in finders {
        let is_label = |(field, _): &(Excerpt, Excerpt)| {
            closes_brackets(field.as_str()) && (1..=MAX_LABEL_WORDS).contains(&words(field.as_str()).count())
        };
        let column: Option<Vec<_>> =
            draft.excerpt().filled_lines().map(|line| find(&line).filter(is_label)).collect();
        // An empty corner is a field too, so the first word of a header is not in the column below it.
        let lead = |(field, _): &(Excerpt, Excerpt)| {
            let before = field.text[..field.range.start].rsplit(['\n', '\r']).next();
            before.map_or(0, |before| before.matches([',', ';']).count())
        };
        let column =
            column.filter(|column| !is_first || column.iter().all(|field| lead(field) == lead(&column[0])));
        columns.extend(column.filter(|column| is_first || column.len() > 1).map(|column| (column, is_first)));
    }
    columns.dedup_by(|(a, _), (b, _)| a.iter().zip(b.iter()).all(|(a, b)| a.0.range == b.0.range));
    let without = |(column, is_first): (Vec<(Excerpt, Excerpt)>, bool)| {
        let fields = column.iter().map(|(field, _)| body.part(field.range.clone())).collect();
        (draft.without(column.into_iter().map(|(_, taken)| taken.range)), Change::Column { fields, is_first })
    };
    columns.into_iter().map(without).collect()
}

/// The first field of `line` that is not empty, and the same with the delimiter or colon that ends it.
fn first_field<'a>(line: &Excerpt<'a>) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    let text = line.as_str().trim_start_matches(|c: char| is_delimiter(c) || c.is_whitespace());
    let (end, mark) = text.match_indices(|c| is_delimiter(c) || c == ':').next()?;
    Some((line.of(&text[..end]), line.of(&text[..end + mark.len()])))
}

/// The first `count` words of `line`. Two words are a label only if the first is not a number.
fn first_words<'a>(line: &Excerpt<'a>, count: usize) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    let text = line.as_str().trim();
    let end = line.of(text.split_whitespace().nth(count)?).range.start;
    let label = line.part(line.of(text).range.start..end).trimmed();
    let is_label = count == 1 || text.starts_with(char::is_alphabetic);
    (is_label && !label.as_str().ends_with(is_delimiter)).then(|| (label.clone(), label))
}

/// The last word of `line`, and the same with the delimiter before it.
fn last_word<'a>(line: &Excerpt<'a>) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    let text = line.as_str().trim_end_matches(is_separator);
    let (before, word) = text.rsplit_once(is_separator)?;
    let before = before.trim_end_matches(' ');
    let kept = before.strip_suffix(is_delimiter).unwrap_or(before);
    (!word.contains(is_bracket)).then(|| (line.of(word), line.of(&text[kept.len()..])))
}

/// Compares margins with the board that is left without them.
pub struct Comparison<'r> {
    reading: &'r Reading<'r>,
    tokens: FxHashSet<&'r Label>,
    has_numbers: bool,
    has_letters: bool,
    /// The cells in one of its rows.
    width: usize,
    /// What separates its cells, besides what always does.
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
        let tokens: FxHashSet<&Label> = reading.position.cells().iter().filter_map(Content::label).collect();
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
        // A lone `7.` or `7)` is how a list numbers its lines.
        let is_marked = |field: &Excerpt| {
            fields.len() == 1
                && field
                    .as_str()
                    .strip_suffix(['.', ')'])
                    .is_some_and(|number| is_digits(number) && number.len() < self.reading.cell_count())
                && self.separator != Some('/')
        };
        let is_split = |field: &Excerpt| self.separator.is_some_and(|mark| field.as_str().contains(mark));
        if fields.iter().all(is_marked) {
            Certainty::Likely
        } else if fields.len() == 1 && cells.iter().all(|cell| is_digits(cell)) || fields.iter().any(is_split)
        {
            Certainty::Doubtful
        } else {
            self.margin(&cells, fields.len())
        }
    }

    /// Whether `fields` number the rows, downwards or as a chessboard does.
    pub fn numbers_rows(&self, fields: &[Excerpt]) -> bool {
        let labels =
            || fields.iter().map(|field| field.as_str().trim_matches(|c: char| !c.is_alphanumeric()));
        fields.len() > 1
            && (count_up(labels()) || labels().next_back() == Some("1") && count_up(labels().rev()))
    }

    /// `room` is how many cells the margin would have as part of the board.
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
        let ends_cell = |c: char| {
            is_separator(c) && c != '/' || is_quote(c) || is_bracket(c) || Some(c) == self.separator
        };
        let has_rows = !text.contains(is_delimiter);
        let mut words: Vec<&str> = text.split(|c| ends_cell(c) || has_rows && c == '/').collect();
        words.retain(|word| !word.is_empty());
        let is_board = |word: &&str| {
            word.len() + 1 >= self.reading.cell_count() && word.len() > 2 && whole_float(word).is_none()
        };
        if self.reading.layout.is_compact
            || words.iter().all(is_board)
                && self.are_tokens_short()
                && (self.has_letters || !text.contains(char::is_alphabetic))
        {
            words.into_iter().flat_map(|word| word.matches(|_| true)).collect()
        } else {
            words
        }
    }

    fn are_tokens_short(&self) -> bool {
        self.tokens
            .iter()
            .all(|token| token.number().is_some_and(|number| number < 10) || letter(token).is_some())
    }

    fn likeness(&self, cell: &str) -> Likeness {
        let whole = whole_float(cell).map(|value| value.to_string());
        let cell = whole.as_deref().unwrap_or(cell);
        let label = Label::new(cell).ok();
        // One more row would bring the run this far.
        let reach =
            (self.reading.cell_count() + self.width.max(self.reading.cell_count() / self.width)) as u32;
        let is_next =
            |label: &Label| match (label.number(), letter(label).and_then(|letter| letter.to_digit(36))) {
                (Some(number), _) => self.has_numbers && number <= reach,
                (_, Some(digit)) => {
                    self.has_letters && digit - if self.has_numbers { 0 } else { 10 } <= reach
                }
                _ => false,
            };
        if matches!(cell, "@" | "?") || label.as_ref().is_some_and(|label| self.tokens.contains(label)) {
            Likeness::Known
        } else if blank_rank(cell).is_some() && (self.reading.lacks_blank || !cell.eq_ignore_ascii_case("x"))
        {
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
fn count_up<'t>(words: impl Iterator<Item = &'t str>) -> bool {
    let ordinals: Option<Vec<u64>> = words.map(ordinal).collect();
    ordinals.is_some_and(|ordinals| ordinals.windows(2).all(|pair| pair[0] + 1 == pair[1]))
}
