//! A batch whose boards are blocks of lines, one line for each row.

use super::kinds::{is_blank, is_comment, is_gap};
use super::lines::{LineBuffer, MAX_RECORD_BYTES};
use super::probe::Probe;
use crate::error::Note;
use crate::model::Content;
use crate::notation::position::plainness::is_plain;
use crate::notation::position::title;
use crate::notation::text::lexer::whole_float;

/// Boards that are not square and have nothing between them are found up to this many rows.
const MAX_OBLONG_ROWS: usize = 8;
/// The tallest square board has 256 rows, and may have a title.
pub const MAX_BLOCK_LINES: usize = 300;

/// How the blocks are set apart. An empty line always ends one.
#[derive(Clone, Copy, Debug)]
pub struct BlockSpacing {
    /// The number of rows in a block, if no empty lines separate the blocks.
    height: Option<usize>,
}

impl BlockSpacing {
    /// How the blocks are set apart, if `lines` are one board or begin with one. None of `lines` is empty.
    pub fn of(lines: &[String], probe: Probe) -> Option<Self> {
        let rows: Vec<usize> = (0..lines.len()).filter(|&line| is_row(&lines[line])).collect();
        let is_sized = probe.knows_size();
        // The block with this `number` from 0, if each has `height` rows.
        let is_board = |height: usize, number: usize| {
            let Some(own) = rows.get(number * height..(number + 1) * height) else { return false };
            let first = if number == 0 { 0 } else { own[0] };
            let Ok(puzzle) = probe.notation.fresh().puzzle(&lines[first..=own[height - 1]].join("\n"), None)
            else {
                return false;
            };
            let blanks = puzzle.start().cells().iter().filter(|&content| *content == Content::Blank).count();
            // Every line of an ordinary batch has a blank of its own.
            let is_one_board = is_plain(puzzle.start())
                || (is_sized || blanks == 1) && !own.iter().any(|&row| probe.is_plain(&lines[row]));
            // A header of numbers is a row here, but not on the board.
            let fits =
                |shown: usize| shown == height || shown + 1 == height && height == rows.len() && !is_sized;
            // A line that is a whole board is no row of one.
            let spans_lines = puzzle.board().cells() > words(&lines[own[height - 1]]).count();
            is_one_board
                && spans_lines
                && puzzle.board().shape().rectangle().is_some_and(|(shown, _)| shown > 1 && fits(shown))
        };
        let width = words(&lines[*rows.first()?]).count();
        let heights = [rows.len(), width].into_iter().chain((2..=MAX_OBLONG_ROWS).rev());
        // The top of a board that is mistyped further down is often a board too.
        let repeats = |height: usize| {
            height == rows.len()
                || is_sized
                || is_board(height, 1)
                || height == width && rows.len().is_multiple_of(width)
        };
        let height =
            heights.filter(|&height| height > 1).find(|&height| is_board(height, 0) && repeats(height))?;
        Some(Self { height: (height < rows.len()).then_some(height) })
    }

    /// As [`Self::of`], for `lines` that have the form of boards, though the first is mistyped or is not confirmed. Taken
    /// one by one, some of their rows would pass for small puzzles.
    pub fn by_form(lines: &[String], probe: Probe) -> Option<Self> {
        let rows: Vec<&String> = lines.iter().filter(|line| is_row(line)).collect();
        let width = words(rows.get(rows.len() / 2)?).count();
        let hints = probe.setup().context.hints;
        let is_as_wide = |row: &&&String| words(row).count() == width;
        let has_blank = |row: &&String| {
            words(row).any(|word| {
                hints.is_blank(word)
                    || whole_float(word) == Some(0)
                    || word.len() > width && hints.holds_blank(word)
            })
        };
        let is_block = rows.len().min(width) > 1
            && 2 * rows.iter().filter(is_as_wide).count() > rows.len()
            && 2 * lines.iter().filter(has_blank).count() <= rows.len()
            && !rows.iter().all(|row| probe.is_plain(row))
            && !rows.iter().any(|row| row.contains(['/', '>']));
        let are_squares =
            rows.len() > width && (rows.len().is_multiple_of(width) || lines.len() == MAX_BLOCK_LINES);
        (is_block && probe.setup().context.has_rows).then_some(Self { height: are_squares.then_some(width) })
    }

    /// How many lines the next block has, or 1 for an empty line. `None` if its end is not there.
    pub fn extent(self, lines: &mut LineBuffer) -> Option<usize> {
        let mut rows = 0;
        let mut bytes = 0;
        for index in 0.. {
            let Some(line) = lines.peek(index) else {
                return (index > 0 && lines.is_complete()).then_some(index);
            };
            if line.len() <= MAX_RECORD_BYTES && is_gap(line) {
                return Some(index.max(1));
            }
            rows += usize::from(is_row(line));
            bytes += line.len();
            if Some(rows) == self.height || bytes > MAX_RECORD_BYTES {
                return Some(index + 1);
            }
        }
        None
    }

    pub fn note(self) -> Note {
        self.height.map_or(Note::Blocks, |rows| Note::BlocksOfRows { rows })
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|[]\"".contains(c)).filter(|word| !word.is_empty())
}

/// Whether `line` can be a row, and is not a title, a size or a rule.
fn is_row(line: &str) -> bool {
    let before_comment = line.split('#').next().unwrap_or(line);
    let has_word = before_comment.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() > 1);
    let is_title = has_word && line.contains([' ', ':']);
    let is_size = line.trim().len() == 1
        || line.contains(['x', '×']) && title::size(line).is_some() && words(line).count() == 1;
    !is_size && !is_title && !is_blank(line) && !is_comment(line)
}
