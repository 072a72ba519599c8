//! A batch that was given where one puzzle is wanted. Its lines would pass for the rows of one board.

use crate::error::{Doubt, InputError, Purpose, Remedy};
use crate::notation::position::plainness::{MIN_PLAIN_CELLS, is_plain};
use crate::notation::position::{Context, Reading};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{has_digits, is_delimiter, words};
use crate::notation::text::roles::Role;

/// This many lines, blocks or fields are looked at. Some of the first may be a title, a header or a count.
const MAX_SAMPLED_PARTS: usize = 8;
/// A line with this many cells is more likely a board than a row, if the next has the same tokens.
const MIN_CELLS_IF_ALIKE: usize = 9;

/// How many boards begin `whole`, which has these `lines`: one on each line, or in each block of lines.
pub fn count(whole: &Excerpt, lines: &[Excerpt], context: Context) -> usize {
    let is_whole =
        |one: &Reading| context.fits(one) && one.cell_count() >= MIN_PLAIN_CELLS && !one.lacks_blank;
    let read = |text: &Excerpt| Some(Reading::new(text, context).ok().filter(is_whole)?.position);
    let is_board = |text: &Excerpt| read(text).is_some_and(|position| is_plain(&position));
    // What follows the first cell of a row is often a small board too.
    let is_long = |text: Excerpt| {
        read(&text).is_some_and(|one| is_plain(&one) && one.cells().len() >= MIN_CELLS_IF_ALIKE)
    };
    let holds_board = |line: &&Excerpt| {
        let start = line.of(line.split("->").next().unwrap_or("")).trimmed();
        let after_id = start.split_once(|c: char| c.is_whitespace() || is_delimiter(c));
        let mut fields = line.pieces(is_delimiter).chain(line.pieces(|c| c == '"')).take(MAX_SAMPLED_PARTS);
        is_board(&start) || after_id.is_some_and(|(_, rest)| is_long(line.of(rest))) || fields.any(is_long)
    };
    let tokens = |line: &Excerpt| {
        let mut cells: Vec<_> = read(line)?.cells().iter().map(|content| content.label().cloned()).collect();
        cells.sort_unstable();
        (cells.len() >= MIN_CELLS_IF_ALIKE && cells[1].is_some()).then_some(cells)
    };
    let top = &lines[..lines.len().min(MAX_SAMPLED_PARTS)];
    let last = top.last().and_then(tokens);
    let alike = if last.is_some() && top.iter().all(|line| tokens(line) == last) { top.len() } else { 0 };

    let span = |block: &[Excerpt]| whole.part(block[0].range.start..block[block.len() - 1].range.end);
    let is_unbroken = |above: &Excerpt, below: &Excerpt| {
        whole.text[above.range.end..below.range.start].matches('\n').count() < 2
    };
    let blocks =
        lines.chunk_by(is_unbroken).take(MAX_SAMPLED_PARTS).filter(|block| is_board(&span(block))).count();
    let width = lines.last().map_or(1, |line| words(line.as_str()).take(lines.len()).count().max(1));
    let squares = lines.rchunks(width).take(MAX_SAMPLED_PARTS).filter(|block| is_board(&span(block))).count();
    top.iter().filter(holds_board).count().max(alike).max(blocks).max(squares)
}

/// Whether one of the first `lines` is the header of a table of puzzles.
pub fn has_header(lines: &[Excerpt]) -> bool {
    lines.iter().take(MAX_SAMPLED_PARTS).any(|line| {
        let names = || line.split(is_delimiter).filter(|name| !name.trim().is_empty());
        names().nth(1).is_some()
            && names().any(|name| Role::of(name) == Some(Role::Start))
            && !has_digits(line)
    })
}

/// `as_one` is the reading of the whole text as one position, if it has one.
pub fn refusal(as_one: Option<&Reading>, context: Context) -> InputError {
    let as_one = as_one.map(|reading| Remedy::GiveFor(reading.size(context), Purpose::OnePosition));
    InputError::new(Doubt::SeveralPuzzles).advising(Remedy::UseBatch).advising_all(as_one)
}
