//! A batch that was given where one puzzle is wanted. Its lines would pass for the rows of one board.

use crate::error::InputError;
use crate::notation::position::plainness::is_plain;
use crate::notation::position::{Context, Reading};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{is_delimiter, words};
use crate::notation::text::roles::Role;

/// So many lines or blocks are looked at. Some of the first may be a title, a header or a count.
const LOOKED_AT: usize = 8;
/// One token and a blank are a plain board by chance.
const MIN_CELLS: usize = 3;
/// A line with so many cells is more likely a board than a row, if the next has the same tokens.
const MIN_CELLS_IF_ALIKE: usize = 9;

/// How many boards begin `whole`, which has these `lines`: one on each line, or in each block of lines.
pub fn count(whole: &Excerpt, lines: &[Excerpt], context: Context) -> usize {
    let read = |text: &Excerpt| {
        let reading = Reading::new(text, context).ok();
        reading
            .filter(|reading| {
                context.fits(reading) && reading.cell_count() >= MIN_CELLS && !reading.lacks_blank
            })
            .map(|reading| reading.position)
    };
    let is_board = |text: &Excerpt| read(text).is_some_and(|position| is_plain(&position));
    let holds_board = |line: &&Excerpt| {
        let start = line.of(line.as_str().split("->").next().unwrap_or("")).trimmed();
        let after_id = start
            .as_str()
            .split_once(|c: char| c.is_whitespace() || is_delimiter(c))
            .map(|(_, rest)| line.of(rest));
        // What follows the first cell of a row is often a small board too.
        let is_long = |text: &Excerpt| {
            read(text)
                .is_some_and(|position| is_plain(&position) && position.cells().len() >= MIN_CELLS_IF_ALIKE)
        };
        is_board(&start)
            || after_id.as_ref().is_some_and(is_long)
            || line
                .pieces(is_delimiter)
                .chain(line.pieces(|c| c == '"'))
                .take(LOOKED_AT)
                .any(|field| is_long(&field))
    };
    let tokens = |line: &Excerpt| {
        let mut cells: Vec<_> = read(line)?.cells().iter().map(|content| content.label().cloned()).collect();
        cells.sort_unstable();
        (cells.len() >= MIN_CELLS_IF_ALIKE && cells[1].is_some()).then_some(cells)
    };
    let top = &lines[..lines.len().min(LOOKED_AT)];
    let last = top.last().and_then(tokens);
    let alike = if last.is_some() && top.iter().all(|line| tokens(line) == last) { top.len() } else { 0 };

    let span = |block: &[Excerpt]| whole.part(block[0].range.start..block[block.len() - 1].range.end);
    let is_unbroken = |above: &Excerpt, below: &Excerpt| {
        whole.text[above.range.end..below.range.start].matches('\n').count() < 2
    };
    let blocks = lines.chunk_by(is_unbroken).take(LOOKED_AT).filter(|block| is_board(&span(block))).count();
    let width = lines.last().map_or(1, |line| words(line.as_str()).take(lines.len()).count().max(1));
    let squares = lines.rchunks(width).take(LOOKED_AT).filter(|block| is_board(&span(block))).count();
    top.iter().filter(holds_board).count().max(alike).max(blocks).max(squares)
}

/// Whether one of the first `lines` is the header of a table of puzzles.
pub fn has_header(lines: &[Excerpt]) -> bool {
    lines.iter().take(LOOKED_AT).any(|line| {
        let names = || line.as_str().split(is_delimiter).filter(|name| !name.trim().is_empty());
        names().nth(1).is_some()
            && names().any(|name| Role::of(name) == Some(Role::Start))
            && !line.as_str().contains(|c: char| c.is_ascii_digit())
    })
}

/// `as_one` is the reading of the whole text as one position, if it has one.
pub fn refusal(as_one: Option<&Reading>, context: Context) -> InputError {
    let error = InputError::new("this looks like several puzzles; solve them with `tilehop batch`");
    match as_one {
        Some(reading) => {
            error.advising(&format!("if it is one position, give {}", reading.size_flag(context)))
        }
        None => error,
    }
}
