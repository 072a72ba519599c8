//! Looking at the first lines of a batch without taking them.

use super::blocks::{BlockSpacing, MAX_BLOCK_LINES};
use super::kinds::{counts_up, is_gap, is_skipped};
use super::lines::{LineBuffer, MAX_RECORD_BYTES};
use super::probe::Probe;
use crate::error::Word;

/// A header is looked for among this many lines, which is more than the title of an export takes.
pub const MAX_TITLE_LINES: usize = 30;
/// The lines that are looked at stay in memory, so no more empty ones or comments than this are looked past.
pub const MAX_SKIPPED_LINES: usize = 100_000;

/// A line that has been looked at.
#[derive(Clone)]
pub struct Line {
    /// How many lines ahead it is.
    pub index: usize,
    /// Its number in the input, from 1.
    pub number: u64,
    pub text: String,
}

impl Line {
    /// The line as a message shows it, without a spreadsheet's padding.
    pub fn shown(&self) -> Word {
        Word::new(self.text.trim().trim_end_matches([',', ';']))
    }
}

pub struct Lookahead<'a, 'b> {
    pub lines: &'a mut LineBuffer<'b>,
    pub probe: Probe<'a>,
}

impl Lookahead<'_, '_> {
    /// A line that is too long says nothing of the layout, and counts as the end.
    pub fn line(&mut self, index: usize) -> Option<Line> {
        let number = self.lines.number(index);
        let text = self.lines.peek(index).filter(|line| line.len() <= MAX_RECORD_BYTES)?;
        Some(Line { index, number, text: text.into() })
    }

    /// How many lines ahead the first one is, from `from` on, that is no gap or comment.
    pub fn filled_index(&mut self, from: usize) -> Option<usize> {
        for index in from..from + MAX_SKIPPED_LINES {
            let line = self.lines.peek(index)?;
            if line.len() > MAX_RECORD_BYTES || !is_skipped(line) {
                return Some(index);
            }
        }
        None
    }

    pub fn filled(&mut self, from: usize) -> Option<Line> {
        let index = self.filled_index(from)?;
        self.line(index)
    }

    pub fn below(&mut self, line: &Line) -> Option<Line> {
        self.filled(line.index + 1)
    }

    /// Takes `line` and those above it.
    pub fn take_through(&mut self, line: &Line) {
        self.lines.take(line.index + 1);
    }

    /// The lines from `index` on that may be one block: those before a gap or a whole puzzle. A wide board may have
    /// `1 2 3 4 5 6 7 8 9` as its first row.
    pub fn block(&mut self, index: usize) -> Vec<String> {
        let probe = self.probe;
        let is_puzzle = |text: &str| probe.is_whole_puzzle(text) && probe.is_plain(text) && !counts_up(text);
        let lines = (index..index + MAX_BLOCK_LINES).map_while(|index| self.line(index));
        lines.map(|line| line.text).take_while(|text| !is_gap(text) && !is_puzzle(text)).collect()
    }

    /// How the blocks are set apart, if one begins `index` lines ahead.
    pub fn blocks(&mut self, index: usize) -> Option<BlockSpacing> {
        let block = self.block(index);
        BlockSpacing::of(&block, self.probe).or_else(|| BlockSpacing::by_form(&block, self.probe))
    }
}
