//! Candidates that keep every cell, but take some marks in another way: separators, numbers and gaps.

use std::ops::Range;

use super::change::TextChange;
use crate::notation::cells::blanks::Hints;
use crate::notation::cells::list;
use crate::notation::text::lexer::{ends_word, is_digits, is_separator, whole_float, words};
use crate::notation::text::{Draft, Excerpt};

/// What people put between cells that can also be a token or part of one.
const SEPARATORS: [char; 12] = ['-', '–', '—', '&', ':', '.', '_', '+', '·', '•', '~', '\\'];

/// This many lines, and words of each, are enough to show whether a mark could be the separator.
const MAX_SAMPLES: usize = 16;

type Respelled<'a> = (Draft<'a>, TextChange<'a>);

/// `draft` with spaces for each mark that could be its separator.
pub fn with_other_separators<'a>(draft: &Draft<'a>, hints: Hints) -> Vec<Respelled<'a>> {
    let excerpt = draft.excerpt();
    // In a list the commas have settled it.
    let is_list = list::find(&excerpt).is_some();
    let marks = SEPARATORS.into_iter().filter(|_| !is_list);
    let marks = marks.filter(|&mark| !hints.blank.is_some_and(|blank| blank.chars().eq([mark])));
    let top: Vec<Excerpt> = excerpt.filled_lines().take(MAX_SAMPLES).collect();
    // A separator is on most lines, and is no part of a float.
    let is_common = |&mark: &char| {
        let is_split = |word: &str| word.contains(mark) && word.parse::<f64>().is_err();
        let has_mark = |line: &&Excerpt| line.contains(mark) && words(line).take(MAX_SAMPLES).any(is_split);
        2 * top.iter().filter(has_mark).count() >= top.len()
    };
    let with_mark = |mark: char| {
        let places: Vec<_> = excerpt.filled_lines().flat_map(|line| between_cells(&line, mark)).collect();
        // A mark that can be a blank separates only if nothing else does.
        let has_other = |line: Excerpt| line.split([mark, '/']).any(|piece| words(piece).nth(1).is_some());
        let is_blank = places.len() > 1 && matches!(mark, '.' | '_') && excerpt.filled_lines().any(has_other);
        (places.len() > 1 && !is_blank).then(|| (draft.without(places), TextChange::Separator(mark)))
    };
    marks.filter(is_common).filter_map(with_mark).chain(with_slashes_between_cells(draft)).collect()
}

/// Where `mark` has a cell on each side, with a space on both sides or on neither. A row of LaTeX also
/// ends with `\\`.
fn between_cells(line: &Excerpt, mark: char) -> Vec<Range<usize>> {
    let text = line.as_str();
    let is_cell = |c: char| c != mark && !is_separator(c);
    let is_between = |&(at, found): &(usize, &str)| {
        let left = &text[..at];
        let right = &text[at + found.len()..];
        left.ends_with(' ') == right.starts_with(' ')
            && left.trim_end().ends_with(is_cell)
            && (right.trim_start().starts_with(is_cell) || right.trim_start().starts_with("-1"))
    };
    let marks = text.match_indices(mark).filter(is_between).map(|(_, found)| found);
    let row_end = text.trim_end().rmatches("\\\\").next().filter(|_| mark == '&');
    let mut places: Vec<_> = marks.chain(row_end).map(|found| line.of(found).range).collect();
    places.sort_by_key(|place| place.start);
    places
}

/// A slash ends a row, but one after every cell would make a single column.
fn with_slashes_between_cells<'a>(draft: &Draft<'a>) -> Option<Respelled<'a>> {
    let excerpt = draft.excerpt();
    let is_cell = |row: Excerpt| words(row.rsplit([':', '=']).next().unwrap_or("")).count() < 2;
    let slashes = excerpt.filled_lines().flat_map(|line| line.places_of('/'));
    (excerpt.contains('/') && !excerpt.contains('"') && pieces(&excerpt, |c| c == '/').all(is_cell))
        .then(|| (draft.without(slashes), TextChange::Separator('/')))
}

/// The pieces of each filled line of `text`, between the characters that `splits` picks.
fn pieces<'a>(text: &Excerpt<'a>, splits: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = Excerpt<'a>> {
    text.filled_lines().flat_map(move |line| line.pieces(splits))
}

/// `draft` with integers for its whole floats and its hexadecimal numbers.
pub fn with_integers<'a>(draft: &Draft<'a>) -> Option<Respelled<'a>> {
    let excerpt = draft.excerpt();
    // Where a comma is the decimal mark, semicolons or tabs separate the cells.
    let is_decimal = |field: Excerpt| field.trim().is_empty() || with_decimal_comma(field.trim()).is_some();
    let has_commas =
        excerpt.contains([';', '\t']) && pieces(&excerpt, |c| c == ';' || c == '\t').all(is_decimal);
    let ends_cell = |c: char| ends_word(c) && !(has_commas && c == ',');
    let cells = || pieces(&excerpt, ends_cell).filter(|word| !word.is_empty());
    let is_alone = cells().nth(1).is_none();
    // The `12.` of `12./34.` is a row that ends with a blank.
    let are_rows = !is_alone && pieces(&excerpt, |c| c == '/').all(|row| words(&row).count() < 2);
    let integer = |word: &str| match word.strip_prefix("0x") {
        _ if are_rows && word.ends_with('.') => None,
        // Each digit of a lone number is a cell.
        Some(hex) if is_alone => hex.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| format!("  {hex}")),
        Some(hex) => u32::from_str_radix(hex, 16).ok().map(|value| value.to_string()),
        None if word.contains(',') => with_decimal_comma(word).map(String::from),
        None => whole_float(word).map(|value| value.to_string()),
    };
    let edit =
        |word: Excerpt| integer(&word).filter(|new| new.len() <= word.len()).map(|new| (word.range, new));
    let edits: Vec<(Range<usize>, String)> = cells().filter_map(edit).collect();
    let first = excerpt.text[edits.first()?.0.clone()].to_owned();
    // pandas writes `1.0` in a column that has a gap, and `1` in the others.
    let is_number = |word: Excerpt| whole_float(&word).is_some() || is_digits(&word) || word.len() < 3;
    let is_evident = !is_alone
        && first.contains('.')
        && (first.contains('+') || !are_rows && first.ends_with(".0") && cells().all(is_number));
    Some((draft.edited(edits), TextChange::Numbers { first, is_evident }))
}

/// The `3` of `3,0`.
fn with_decimal_comma(word: &str) -> Option<&str> {
    let (whole, zeros) = word.split_once(',')?;
    (is_digits(whole) && is_digits(zeros) && zeros.bytes().all(|byte| byte == b'0')).then_some(whole)
}

/// `draft` with a `.` in its one gap, if it has no other blank and the spaces show where that is.
pub fn with_gap_as_blank<'a>(draft: &Draft<'a>, hints: Hints) -> Option<Respelled<'a>> {
    let excerpt = draft.excerpt();
    let lines: Vec<Excerpt> = excerpt.filled_lines().collect();
    if lines.iter().any(|line| words(line).any(|word| hints.is_blank(word)) || line.contains('\t')) {
        return None;
    }
    let gap = gap_among_words(&lines).or_else(|| gap_among_characters(&lines, hints))?;
    let is_space = excerpt.text.as_bytes().get(gap) == Some(&b' ');
    is_space.then(|| (draft.edited([(gap..gap + 1, ".")]), TextChange::Gap))
}

/// The place of the missing word in the one short line, where the other words stand in columns. If that
/// line ends before the gap, its leading spaces may have been lost as well, and there is no telling.
fn gap_among_words(lines: &[Excerpt]) -> Option<usize> {
    let spans = |line: &Excerpt| -> Vec<Range<usize>> {
        let words = line.words(|c| c == ' ');
        words.map(|word| word.range.start - line.range.start..word.range.end - line.range.start).collect()
    };
    let mut rows: Vec<Vec<Range<usize>>> = lines.iter().map(spans).collect();
    let short = (0..rows.len()).min_by_key(|&row| rows[row].len())?;
    let cells = rows.swap_remove(short);
    let mut columns = rows.first()?.clone();
    for row in &rows {
        (row.len() == cells.len() + 1).then_some(())?;
        for (column, span) in columns.iter_mut().zip(row) {
            *column = column.start.min(span.start)..column.end.max(span.end);
        }
    }
    let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    let gap = columns.iter().position(|column| !cells.iter().any(|cell| overlap(cell, column)))?;
    let missing = columns.remove(gap);
    let is_aligned = columns.iter().zip(&cells).all(|(column, cell)| overlap(column, cell));
    // A space must be left on each side of the new cell.
    let is_apart = |at: &usize| cells.iter().all(|cell| *at + 1 < cell.start || *at > cell.end);
    let at = missing.rev().filter(|&at| at < lines[short].len()).find(is_apart)?;
    is_aligned.then_some(lines[short].range.start + at)
}

/// The place of the only space among cells that are run together, as in `152/4 3/786`. A space at the
/// end of a text without rows is more likely a stray one.
fn gap_among_characters(lines: &[Excerpt], hints: Hints) -> Option<usize> {
    let mut spaces = lines.iter().flat_map(|line| line.places_of(' ')).map(|space| space.start);
    let gap = spaces.next()?;
    let last = lines.last()?;
    let has_rows = lines.len() > 1 || last.contains('/');
    let is_only = spaces.next().is_none() && !lines.iter().any(|line| hints.holds_blank(line.as_str()));
    (is_only && (has_rows || gap + 1 < last.range.end)).then_some(gap)
}
