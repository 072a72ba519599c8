//! Candidates that leave out the margins of a table: lines above and below it, and a column beside it.

use super::change::TextChange;
use super::likeness::count_up;
use super::title::{self, MAX_HEADING_LINES};
use crate::notation::text::lexer::{self, closes_brackets, is_delimiter, is_digits, is_separator, words};
use crate::notation::text::{Draft, Excerpt};

/// The most lines that may stand below a position: a length, the moves and a time, say.
const MAX_FOOTER_LINES: usize = 4;
/// A row's label has at most this many words, as in `row no 1`.
const MAX_LABEL_WORDS: usize = 3;
/// A line with more words than this is taken for a row without looking at them.
const MAX_TITLE_WORDS: usize = 24;

/// Every candidate reads the whole text, so in a longer text than this only the likeliest are listed. A
/// margin of a board so large is told from a row easily.
const MAX_SHORT_BYTES: usize = 2048;

/// A field of a line, and the same with the delimiter that is left out together with it.
type MarginField<'a> = (Excerpt<'a>, Excerpt<'a>);

/// Each run of the lines of `excerpt` that could be the position, with the lines that it leaves out.
pub fn without_lines<'a>(excerpt: &Excerpt<'a>) -> Vec<(Excerpt<'a>, Vec<TextChange<'a>>)> {
    let titles = title::count(excerpt);
    let top = removable(excerpt.filled_lines().take(MAX_HEADING_LINES), 2);
    // `Goal:` and what follows it are no footer, even if they cannot be read.
    let is_footer = |line: &Excerpt| !title::is_headed(line);
    let bottom = removable(excerpt.filled_lines().rev().take(MAX_FOOTER_LINES).take_while(is_footer), 1);
    let mut aboves: Vec<usize> = (0..=top.len()).collect();
    let mut belows: Vec<usize> = (0..=bottom.len()).collect();
    if excerpt.len() > MAX_SHORT_BYTES
        && let Some(row) = excerpt.filled_lines().take(2 * MAX_HEADING_LINES).last()
    {
        let form = |line: &Excerpt| (words(line.as_str()).count(), title::has_words(line));
        let is_unlike = |line: &&Excerpt| form(line) != form(&row) || count_up(words(line.as_str()));
        // A first row that is in place counts up as a header does.
        let unlike = top.iter().take_while(is_unlike).count();
        aboves.retain(|above| [0, titles, unlike.saturating_sub(1), unlike].contains(above));
        let footers = bottom.iter().take_while(|line| form(line) != form(&row)).count();
        belows.retain(|below| [0, footers].contains(below));
    }
    let mut bodies = Vec::new();
    for (above, below) in aboves.iter().flat_map(|&above| belows.iter().map(move |&below| (above, below))) {
        let start = top[..above].last().map_or(excerpt.range.start, Excerpt::end_of_line);
        let end = bottom[..below].last().map_or(excerpt.range.end, |line| line.range.start);
        if start < end && excerpt.part(start..end).filled_lines().next().is_some() {
            let titled = top[..above].iter().take(titles).cloned().map(TextChange::Title);
            let headers = top[..above].iter().skip(titles).cloned().map(TextChange::Header);
            let footers = bottom[..below].iter().rev().cloned().map(TextChange::Footer);
            bodies.push((excerpt.part(start..end), titled.chain(headers).chain(footers).collect()));
        }
    }
    bodies
}

/// The first of `lines`, until that many `rows` have come or a list begins. A size or a header looks
/// like a row, but to leave out more such lines would only find a smaller board inside the real one.
fn removable<'a>(lines: impl Iterator<Item = Excerpt<'a>>, mut rows: usize) -> Vec<Excerpt<'a>> {
    let is_row = |line: &Excerpt| {
        let count = words(line.as_str()).take(MAX_TITLE_WORDS + 1).count();
        let is_cell = |word: &&str| is_digits(word) || word.len() == 1 || lexer::whole_float(word).is_some();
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
pub fn without_column<'a>(draft: &Draft<'a>, body: &Excerpt<'a>) -> Vec<(Draft<'a>, TextChange<'a>)> {
    type Finder = for<'t> fn(&Excerpt<'t>) -> Option<MarginField<'t>>;
    let finders: [(Finder, bool); 4] = [
        (first_field, true),
        (|line| first_words(line, 1), true),
        (|line| first_words(line, 2), true),
        (last_word, false),
    ];
    let is_label = |(field, _): &MarginField| {
        closes_brackets(field) && (1..=MAX_LABEL_WORDS).contains(&words(field).count())
    };
    // An empty corner is a field too, so the first word of a header is not in the column below it.
    let lead = |(field, _): &MarginField| {
        let before = field.text[..field.range.start].rsplit(['\n', '\r']).next();
        before.map_or(0, |before| before.matches([',', ';']).count())
    };
    let column = |(find, is_first): (Finder, bool)| {
        let fields = || draft.excerpt().filled_lines().map(move |line| find(&line));
        let numbers = || {
            let labels = fields().take(MAX_HEADING_LINES).map_while(|field| field);
            labels.map(|(label, _)| label.as_str().trim_matches(|c: char| !c.is_ascii_digit()))
        };
        if body.len() > MAX_SHORT_BYTES && !(is_first && numbers().nth(1).is_some() && count_up(numbers())) {
            return None;
        }
        let column: Vec<_> = fields().map(|field| field.filter(is_label)).collect::<Option<_>>()?;
        let is_aligned = || column.iter().all(|field| lead(field) == lead(&column[0]));
        (if is_first { is_aligned() } else { column.len() > 1 }).then_some((column, is_first))
    };
    let mut columns: Vec<_> = finders.into_iter().filter_map(column).collect();
    columns.dedup_by(|(a, _), (b, _)| a.iter().zip(b.iter()).all(|(a, b)| a.0.range == b.0.range));
    let without = |(column, is_first): (Vec<MarginField>, bool)| {
        let fields = column.iter().map(|(field, _)| body.part(field.range.clone())).collect();
        (
            draft.without(column.into_iter().map(|(_, taken)| taken.range)),
            TextChange::Column { fields, is_first },
        )
    };
    columns.into_iter().map(without).collect()
}

/// The first field of `line` that is not empty. A delimiter or a colon ends it.
fn first_field<'a>(line: &Excerpt<'a>) -> Option<MarginField<'a>> {
    let text = line.trim_start_matches(|c: char| is_delimiter(c) || c.is_whitespace());
    let (end, mark) = text.match_indices(|c| is_delimiter(c) || c == ':').next()?;
    Some((line.of(&text[..end]), line.of(&text[..end + mark.len()])))
}

/// The first `count` words of `line`. Two words are a label only if the first is not a number.
fn first_words<'a>(line: &Excerpt<'a>, count: usize) -> Option<MarginField<'a>> {
    let text = line.trim();
    let end = line.of(text.split_whitespace().nth(count)?).range.start;
    let label = line.part(line.of(text).range.start..end).trimmed();
    let is_label = count == 1 || text.starts_with(char::is_alphabetic);
    (is_label && !label.ends_with(is_delimiter)).then(|| (label.clone(), label))
}

fn last_word<'a>(line: &Excerpt<'a>) -> Option<MarginField<'a>> {
    let text = line.trim_end_matches(is_separator);
    let (before, word) = text.rsplit_once(is_separator)?;
    let before = before.trim_end_matches(' ');
    let kept = before.strip_suffix(is_delimiter).unwrap_or(before);
    (!word.contains(lexer::is_bracket)).then(|| (line.of(word), line.of(&text[kept.len()..])))
}
