//! Whole lines, from pieces of text that may end anywhere. The lines ahead can be looked at before they are taken.

use std::collections::VecDeque;
use std::io;

use memchr::{memchr, memchr_iter, memchr2_iter, memrchr};

use crate::notation::reader::MAX_INPUT_BYTES;

/// A longer record is refused, so that input without line ends cannot fill the memory. Only a first line may be longer,
/// since it may be a whole table in JSON.
pub const MAX_RECORD_BYTES: usize = 1 << 20;
/// A piece of at least a page suggests that a pipe was full, and that more input follows.
const FULL_PIPE_BYTES: usize = 4096;

pub struct LineBuffer<'a> {
    pieces: Box<dyn Iterator<Item = io::Result<String>> + Send + 'a>,
    /// Whole lines that each end in `\n`, and then the beginning of another.
    text: String,
    /// Where the first line begins that has not been taken.
    start: usize,
    /// Where each line ends that has been looked at and not taken, after its `\n`.
    ends: VecDeque<usize>,
    /// Where the line begins that is not yet whole.
    partial: usize,
    /// A longer line is cut off after this many bytes and a few more.
    limit: usize,
    /// Whether the rest of such a line is still to be passed over.
    is_skipping: bool,
    follows_return: bool,
    has_ended: bool,
    lines_taken: u64,
    bytes_taken: u64,
    /// Whether a line that has not come yet is awaited. Otherwise there seems to be none.
    pub may_wait: bool,
    /// Why the input ended early.
    pub failure: Option<io::Error>,
}

impl<'a> LineBuffer<'a> {
    pub fn new(pieces: Box<dyn Iterator<Item = io::Result<String>> + Send + 'a>) -> Self {
        Self {
            pieces,
            text: String::new(),
            start: 0,
            ends: VecDeque::new(),
            partial: 0,
            limit: MAX_INPUT_BYTES,
            is_skipping: false,
            follows_return: false,
            has_ended: false,
            lines_taken: 0,
            bytes_taken: 0,
            may_wait: true,
            failure: None,
        }
    }

    /// Says that no further line can be a whole table.
    pub fn end_heading(&mut self) {
        self.limit = MAX_RECORD_BYTES;
    }

    /// The line that is `index` lines ahead, without its end.
    #[inline]
    pub fn peek(&mut self, index: usize) -> Option<&str> {
        while self.ends.len() <= index {
            let from = self.ends.back().copied().unwrap_or(self.start);
            match memchr(b'\n', &self.text.as_bytes()[from..self.partial]) {
                Some(end) => self.ends.push_back(from + end + 1),
                None => self.read_piece()?,
            }
        }
        let start = index.checked_sub(1).map_or(self.start, |above| self.ends[above]);
        let line = &self.text[start..self.ends[index] - 1];
        Some(without_mark(line))
    }

    /// Passes `count` lines, which have been looked at.
    #[inline]
    pub fn take(&mut self, count: usize) {
        for _ in 0..count {
            let Some(end) = self.ends.pop_front() else { return };
            self.bytes_taken += (end - self.start) as u64;
            self.lines_taken += 1;
            self.start = end;
        }
    }

    /// Up to `wanted` lines with their ends: the next one, and those that have come with it.
    pub fn take_run(&mut self, wanted: usize) -> Option<&str> {
        self.peek(0)?;
        self.ends.clear();
        let start = self.start;
        for end in memchr_iter(b'\n', &self.text.as_bytes()[start..self.partial]).take(wanted) {
            self.start = start + end + 1;
            self.lines_taken += 1;
        }
        self.bytes_taken += (self.start - start) as u64;
        Some(&self.text[start..self.start])
    }

    /// The number, from 1, of the line that is `index` lines ahead.
    pub fn number(&self, index: usize) -> u64 {
        self.lines_taken + 1 + index as u64
    }

    /// Whether a line that is not there will never come, since the input has reached its end.
    pub fn is_complete(&self) -> bool {
        self.has_ended && self.failure.is_none()
    }

    pub fn bytes_taken(&self) -> u64 {
        self.bytes_taken
    }

    /// About how many bytes will follow. A full pipe suggests as many again as have come so far.
    pub fn bytes_expected(&self) -> u64 {
        let unseen = if self.text.len() >= FULL_PIPE_BYTES && !self.has_ended { self.bytes_taken } else { 0 };
        unseen + (self.text.len() - self.start) as u64
    }

    /// `None` if there is no piece to read.
    #[cold]
    fn read_piece(&mut self) -> Option<()> {
        if self.has_ended || !self.may_wait {
            return None;
        }
        self.drop_taken();
        match self.pieces.next() {
            Some(Ok(piece)) => self.append(&piece),
            // The last line may be cut short, and is never given out.
            Some(Err(failure)) => {
                self.failure = Some(failure);
                self.has_ended = true;
            }
            None => {
                if self.partial < self.text.len() {
                    self.end_line();
                }
                self.has_ended = true;
            }
        }
        Some(())
    }

    fn drop_taken(&mut self) {
        let taken = std::mem::take(&mut self.start);
        if taken > 0 {
            self.text.drain(..taken);
            for end in self.ends.iter_mut() {
                *end -= taken;
            }
            self.partial -= taken;
        }
    }

    /// Adds `piece`, with `\n` for each `\r\n` and each lone `\r`.
    fn append(&mut self, piece: &str) {
        let is_short = self.text.len() - self.partial + piece.len() <= self.limit;
        if is_short && !self.is_skipping && !self.follows_return && memchr(b'\r', piece.as_bytes()).is_none()
        {
            self.partial =
                memrchr(b'\n', piece.as_bytes()).map_or(self.partial, |end| self.text.len() + end + 1);
            self.text.push_str(piece);
            return;
        }
        let mut start = 0;
        for end in memchr2_iter(b'\n', b'\r', piece.as_bytes()) {
            let is_return = piece.as_bytes()[end] == b'\r';
            let is_second_half = self.follows_return && !is_return && end == start;
            if !is_second_half {
                self.extend_line(&piece[start..end]);
                if !std::mem::take(&mut self.is_skipping) {
                    self.end_line();
                }
            }
            self.follows_return = is_return;
            start = end + 1;
        }
        if start < piece.len() {
            self.extend_line(&piece[start..]);
            self.follows_return = false;
        }
    }

    #[inline]
    fn extend_line(&mut self, more: &str) {
        if self.is_skipping {
            return;
        }
        self.text.push_str(more);
        // A line that is cut off stays over the limit even without a byte-order mark.
        if self.text.len() - self.partial > self.limit + '\u{feff}'.len_utf8() {
            self.end_line();
            self.is_skipping = true;
        }
    }

    #[inline]
    fn end_line(&mut self) {
        self.text.push('\n');
        self.partial = self.text.len();
    }
}

/// Where two files were joined, a line may begin with a byte-order mark.
#[inline]
pub fn without_mark(line: &str) -> &str {
    line.strip_prefix('\u{feff}').unwrap_or(line)
}
