//! A batch whose boards are blocks of lines, one line for each row.

use tilehop::unstable::is_plain;
use tilehop::{Content, Notation};

use super::kinds::{is_blank, is_comment, is_gap};

/// Boards that are not square and have nothing between them are found up to this many rows.
const MAX_OBLONG_ROWS: usize = 8;

/// How the blocks are set apart. An empty line always ends one.
#[derive(Clone, Copy, Debug)]
pub struct Blocks {
    /// The number of rows in a block, if no empty lines separate the blocks.
    pub height: Option<usize>,
}

impl Blocks {
    /// How the blocks are set apart, if `lines` are one board or begin with one. None of `lines` is empty.
    /// `is_sized` says that the options give the board's size.
    pub fn of(lines: &[String], notation: &Notation, is_sized: bool) -> Option<Self> {
        let rows: Vec<usize> = (0..lines.len()).filter(|&line| is_row(&lines[line])).collect();
        let is_board = |&height: &usize| {
            let Some(&last) = rows.get(height - 1) else { return false };
            let Ok(puzzle) = notation.clone().puzzle(&lines[..=last].join("\n"), None) else { return false };
            let blanks = puzzle.start().cells().iter().filter(|&content| *content == Content::Blank).count();
            let is_puzzle = |&row: &usize| {
                notation.clone().line(&lines[row]).is_ok_and(|puzzle| is_plain(puzzle.start()))
            };
            // Every line of an ordinary batch has a blank of its own.
            let is_one_board = is_plain(puzzle.start())
                || (is_sized || blanks == 1) && !rows[..height].iter().any(is_puzzle);
            // A header of numbers is a row here, but not on the board.
            let fits = |(shown, _): (usize, usize)| {
                shown == height || shown + 1 == height && height == rows.len() && !is_sized
            };
            is_one_board && puzzle.board().shape().rectangle().is_some_and(|shape| shape.0 > 1 && fits(shape))
        };
        let width = words(&lines[*rows.first()?]).count();
        let heights = [rows.len(), width].into_iter().chain((2..=MAX_OBLONG_ROWS).rev());
        let height = heights.filter(|&height| height > 1).find(is_board)?;
        Some(Self { height: (height < rows.len()).then_some(height) })
    }

    /// The length in bytes of the block or the empty line that begins `text`, if it ends within the text.
    pub fn extent(self, text: &str) -> Option<usize> {
        let (mut size, mut rows) = (0, 0);
        for line in text.split_inclusive('\n') {
            if is_gap(line) {
                return Some(if size == 0 { line.len() } else { size });
            }
            (size, rows) = (size + line.len(), rows + usize::from(is_row(line)));
            if Some(rows) == self.height {
                return Some(size);
            }
        }
        None
    }

    pub fn note(self) -> String {
        match self.height {
            Some(height) => format!("every {height} rows are taken as one board"),
            None => "each block of lines is taken as one board".into(),
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;|".contains(c)).filter(|word| !word.is_empty())
}

/// Whether `line` can be a row, and is not a title, a size or a rule.
fn is_row(line: &str) -> bool {
    let is_size = line.trim().len() == 1;
    let is_title = line
        .split('#')
        .next()
        .unwrap_or(line)
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().count() > 1)
        && line.contains([' ', ':']);
    !is_size && !is_title && !is_blank(line) && !is_comment(line)
}
