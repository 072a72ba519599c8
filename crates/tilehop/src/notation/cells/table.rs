//! A position in rows of words, whatever separates them: spaces, a spreadsheet's CSV, a drawn table.

use std::ops::Range;

use super::blanks::Hints;
use super::layout::{CellLayout, check_room, whole_part};
use crate::error::{Doubt, InputError, Purpose, Remedy, Setting, Word};
use crate::model::MAX_CELLS;
use crate::notation::text::Excerpt;
use crate::notation::text::excerpt::is_rule;
use crate::notation::text::lexer::{is_bar, is_delimiter, is_quote, is_separator};
use crate::notation::text::roles::Role;

/// Two of the tallest boards, with a rule below each row, have this many lines. No more are looked at.
pub const MAX_LINES: usize = 4 * MAX_CELLS;

/// A row of fields. A spreadsheet pads its rows, so the empty fields at either end are only counted
/// until it is known whether they are blanks.
struct PaddedRow<'a> {
    place: Excerpt<'a>,
    before: usize,
    /// The indexes of the row's cells among those of all rows.
    cells: Range<usize>,
    after: usize,
}

struct FieldTable<'a> {
    rows: Vec<PaddedRow<'a>>,
    cells: Vec<Excerpt<'a>>,
    /// Whether some word of the text is a blank. Then stray tabs, and empty rows and columns, are not cells.
    is_spelled: bool,
    /// The quote that is still to be closed.
    quote: Option<char>,
}

pub fn read(excerpt: &Excerpt, hints: Hints, layout: &mut CellLayout) -> Result<(), InputError> {
    let mut table = FieldTable {
        rows: Vec::new(),
        cells: Vec::new(),
        is_spelled: is_spelled(excerpt, hints),
        quote: None,
    };
    let mut lines = excerpt.content_lines().peekable();
    while let Some(line) = lines.next() {
        let is_empty_header = table.rows.is_empty()
            && line.chars().all(|c| c == '|' || c.is_whitespace())
            && lines.peek().is_some_and(|next| is_rule(next.as_str()));
        if is_rule(line.as_str()) || is_empty_header {
            continue;
        }
        let has_slash = line.contains('/');
        let after = excerpt.from(line.range.end);
        if has_slash && !line.ends_with(' ') && after.starts_with('#') {
            return Err(hash_as_cell(&after).advising(Remedy::SpaceComment));
        }
        layout.has_marked_rows = layout.has_marked_rows || has_slash;
        table.quote = None;
        without_name(&line).pieces(|c| c == '/').try_for_each(|row| table.add_rows(&row, &line))?;
    }
    table.drop_fractions();
    table.lay_out(hints.cells, layout)
}

/// The error for a `comment` whose `#` was likely meant as a cell.
pub fn hash_as_cell(comment: &Excerpt) -> InputError {
    let as_blank = Remedy::GiveFor(Setting::with_word("blank", Word::new('#')), Purpose::IsBlank);
    comment.head(1).error(Doubt::CommentOrCell).advising(Remedy::WriteWall).advising(as_blank)
}

/// `line` without a name before it, as in `start: 1 2 3`.
pub fn without_name<'a>(line: &Excerpt<'a>) -> Excerpt<'a> {
    let is_word = |name: &str| !name.is_empty() && name.chars().all(char::is_alphabetic);
    let is_heading = |name: &str| name.starts_with(char::is_alphabetic) && Role::of(name).is_some();
    let Some((name, rest)) = line.trim_start().split_once(':') else { return line.clone() };
    // Chinese leaves no space after its colon.
    let is_apart = rest.is_empty() || rest.starts_with([' ', '\t']) || !name.is_ascii();
    if is_apart && (is_word(name) || is_heading(name)) { line.of(rest) } else { line.clone() }
}

fn is_spelled(excerpt: &Excerpt, hints: Hints) -> bool {
    let is_blank =
        |word: &str| hints.is_blank(word) || whole_part(word).is_some_and(|end| hints.is_blank(&word[..end]));
    let mut has_characters = false;
    let mut are_alone = true;
    for line in excerpt.content_lines().take(MAX_LINES) {
        for (index, word) in line.words(|c| is_separator(c) || is_quote(c)).take(MAX_CELLS).enumerate() {
            if is_blank(&word) {
                return true;
            }
            has_characters = has_characters || hints.holds_blank(&word);
            are_alone &= index == 0;
        }
    }
    has_characters && are_alone
}

impl<'a> FieldTable<'a> {
    /// Bars and semicolons end rows if there are whole rows between them, and cells if not.
    fn add_rows(&mut self, rows: &Excerpt<'a>, line: &Excerpt) -> Result<(), InputError> {
        let text = rows.trim();
        let ends_word = |c: char| c.is_whitespace() || c == '"' || is_delimiter(c);
        let has_many_words =
            |piece: &str| piece.contains(',') || rows.of(piece).words(ends_word).nth(1).is_some();
        if text.contains(';') && text.split(';').any(has_many_words) {
            rows.pieces(|c| c == ';').try_for_each(|row| self.add_rows(&row, line))
        } else if !text.starts_with(is_bar) && text.contains(is_bar) && text.split(is_bar).any(has_many_words)
        {
            rows.pieces(is_bar).try_for_each(|row| self.add_rows(&row, line))
        } else {
            self.add_row(rows, line)
        }
    }

    fn add_row(&mut self, place: &Excerpt<'a>, line: &Excerpt) -> Result<(), InputError> {
        let text = place.trim();
        let first = self.cells.len();
        let is_spelled = self.is_spelled;
        let is_border = move |c: char| is_delimiter(c) && !(c == '\t' && is_spelled);
        // Between the bars of a frame every field is a cell.
        let is_framed = text.starts_with(is_bar);
        let unframed = text.strip_prefix(is_bar).map(|text| text.strip_suffix(is_bar).unwrap_or(text));
        let inside = unframed.unwrap_or(place);
        let mut before = 0;
        let mut empty = 0;
        for field in place.of(inside).pieces(is_border) {
            let start = self.cells.len();
            let nothing = field.head(0);
            for word in field.pieces(char::is_whitespace) {
                let word = self.unquoted(word, line);
                if word.is_empty() {
                    continue;
                } else if self.cells.len() == first {
                    before = std::mem::take(&mut empty);
                }
                (0..std::mem::take(&mut empty)).try_for_each(|_| self.add_cell(nothing.clone()))?;
                self.add_cell(word)?;
            }
            if self.cells.len() == start && is_framed {
                self.add_cell(nothing)?;
            } else if self.cells.len() == start {
                empty += 1;
            }
        }
        let cells = first..self.cells.len();
        if !cells.is_empty() || inside.contains(is_border) && !text.is_empty() && self.rows.len() <= MAX_CELLS
        {
            self.rows.push(PaddedRow { place: place.clone(), before, cells, after: empty });
        }
        Ok(())
    }

    /// Quotes around cells, rows or the whole are left out. One that its `line` never closes stays.
    fn unquoted(&mut self, word: Excerpt<'a>, line: &Excerpt) -> Excerpt<'a> {
        let mut text = word.as_str();
        if self.quote.is_none()
            && let Some(quote) = text.chars().next().filter(|&c| is_quote(c))
            && line.from(word.range.start + 1).contains(quote)
        {
            self.quote = Some(quote);
            text = &text[1..];
        }
        if let Some(inside) = self.quote.and_then(|quote| text.strip_suffix(quote)) {
            self.quote = None;
            text = inside;
        }
        word.of(text)
    }

    fn add_cell(&mut self, word: Excerpt<'a>) -> Result<(), InputError> {
        check_room(self.cells.len(), &word)?;
        self.cells.push(word);
        Ok(())
    }

    /// `1.0` is `1` where every cell is written so.
    fn drop_fractions(&mut self) {
        let whole = |cell: &Excerpt| whole_part(cell.as_str()).filter(|_| cell.ends_with('0'));
        if self.cells.len() > 1 && self.cells.iter().all(|cell| cell.is_empty() || whole(cell).is_some()) {
            for cell in self.cells.iter_mut() {
                *cell = cell.head(whole(cell).unwrap_or(0));
            }
        }
    }

    /// Empty rows above and below are padding, unless the `wanted` number of cells needs them.
    fn lay_out(&self, wanted: Option<usize>, layout: &mut CellLayout) -> Result<(), InputError> {
        let is_filled = |row: &PaddedRow| !row.cells.is_empty();
        let Some(first) = self.rows.iter().position(is_filled) else { return Ok(()) };
        let last = self.rows.iter().rposition(is_filled).unwrap_or(first);
        let filled = || self.rows.iter().filter(|row| is_filled(row));
        let width = self.rows[first].width();
        let is_even = filled().all(|row| row.width() == width);
        let mut margins = Margins {
            left: filled().map(|row| row.before).fold(width, usize::min),
            right: filled().map(|row| row.after).fold(width, usize::min),
        };
        let mut rows = first..last + 1;
        if self.is_spelled && !is_even {
            margins.right = usize::MAX;
        } else if !self.is_spelled {
            if !is_even || !self.are_margins_padding(&rows, width, margins, wanted)? {
                margins = Margins::default();
            }
            let needed = wanted.map_or(0, |cells| cells / (width - margins.left - margins.right));
            rows.end = rows.end.max(first + needed).min(self.rows.len());
            rows.start = first.min(rows.end.saturating_sub(needed));
        }
        for row in self.rows[rows].iter().filter(|row| is_filled(row) || !self.is_spelled) {
            let empty = |at: usize, count: usize| std::iter::repeat_n(row.place.part(at..at), count);
            let before = if is_filled(row) { row.before } else { margins.left };
            let after = if is_filled(row) { row.after } else { width - margins.left };
            empty(row.place.range.start, before - margins.left)
                .chain(self.cells[row.cells.clone()].iter().cloned())
                .chain(empty(row.place.range.end, after.saturating_sub(margins.right)))
                .try_for_each(|cell| layout.add_cell(cell))?;
            layout.end_row();
        }
        Ok(())
    }

    /// Where empty fields are the only blanks, wholly empty columns at the sides are blanks too. But
    /// if just one blank lies between them they are as likely padding, and only the size can tell.
    fn are_margins_padding(
        &self,
        rows: &Range<usize>,
        width: usize,
        margins: Margins,
        wanted: Option<usize>,
    ) -> Result<bool, InputError> {
        let height = rows.len();
        let inner = width - margins.left - margins.right;
        let tokens = self.cells.iter().filter(|cell| !cell.is_empty()).count();
        if wanted.is_some() || inner == width || height < 2 || tokens + 1 != height * inner {
            return Ok(wanted == Some(height * inner));
        }
        let sizes = [width, inner].map(|columns| Remedy::Give(Setting::size(height, columns)));
        Err(self.rows[rows.start].place.error(Doubt::EmptyColumn).advising_all(sizes))
    }
}

/// The empty columns at the sides that are padding.
#[derive(Clone, Copy, Default)]
struct Margins {
    left: usize,
    right: usize,
}

impl PaddedRow<'_> {
    fn width(&self) -> usize {
        self.before + self.cells.len() + self.after
    }
}
