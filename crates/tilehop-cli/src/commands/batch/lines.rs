//! Reading a batch on a thread of its own, so that Ctrl-C is heard while the input is silent, and
//! cutting its lines into chunks for the workers.

use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use memchr::{memchr, memchr_iter, memrchr};
use tilehop::Cancel;
use tilehop_common::encoding::Decoder;

use super::blocks::Blocks;
use super::columns::{Extent, extent};

/// A longer line is refused, so that input without line ends cannot fill the memory.
const MAX_LINE_BYTES: usize = 1 << 20;
/// The size of one read. It holds thousands of lines, so that a line costs little in system calls.
const READ_BYTES: usize = 1 << 18;
/// A read of at least a page suggests that the pipe was full, and that more input follows.
const FULL_PIPE_BYTES: usize = 4096;
/// How often a wait for input checks for Ctrl-C: too often for a person to notice the delay.
const CANCEL_CHECK_INTERVAL: Duration = Duration::from_millis(10);
/// How long a line is held to see what follows it. It is short because the writer may be waiting for the answer.
pub const LOOKAHEAD_TIMEOUT: Duration = Duration::from_millis(500);

/// The decoded text of one read.
#[derive(Default)]
struct Buffer {
    /// Whole lines, each ending in `\n`. An empty text stands for one line that is too long.
    text: String,
    /// The notes on the encoding, which bear on the lines that are not ASCII.
    notes: Vec<String>,
}

/// Where one puzzle's text ends.
#[derive(Clone, Copy)]
pub enum Framing {
    Lines,
    /// At the end of a row of a table with this delimiter. A quoted field may hold line ends.
    Rows(u8),
    Blocks(Blocks),
}

/// Consecutive lines that one worker solves.
pub struct Chunk {
    /// How many chunks came before it.
    pub index: u64,
    first_line: u64,
    buffer: Arc<Buffer>,
    range: Range<usize>,
    /// Whether its lines are one puzzle.
    is_one_puzzle: bool,
}

impl Chunk {
    /// Each line's number, and its text or why it has none.
    pub fn lines(&self) -> impl Iterator<Item = (u64, Result<&str, &'static str>)> {
        let (text, mut start) = (&self.buffer.text[self.range.clone()], 0);
        let ends =
            memchr_iter(b'\n', text.as_bytes()).filter(|end| !self.is_one_puzzle || end + 1 == text.len());
        let lines = ends.map(move |end| Ok(without_mark(&text[std::mem::replace(&mut start, end + 1)..end])));
        let too_long = self.buffer.text.is_empty().then_some(Err("the line is over the limit of 1 MiB"));
        (self.first_line..).zip(lines.chain(too_long))
    }

    /// The notes on the encoding that bear on `line`.
    pub fn encoding_notes(&self, line: &str) -> &[String] {
        if self.buffer.notes.is_empty() || line.is_ascii() { &[] } else { &self.buffer.notes }
    }
}

/// Where two files were joined, a line may begin with a byte-order mark.
fn without_mark(line: &str) -> &str {
    line.strip_prefix('\u{feff}').unwrap_or(line)
}

/// The input of a batch. Its first lines can be peeked at, and then all are taken in chunks.
pub struct LineReader {
    buffers: Receiver<io::Result<Buffer>>,
    cancel: Cancel,
    /// The current buffer, and how many of its bytes are in chunks already.
    buffer: Arc<Buffer>,
    taken: usize,
    next: Option<Buffer>,
    framing: Framing,
    /// Whether the writer seems to be waiting for an answer.
    is_writer_waiting: bool,
    /// Where each line ends that has been peeked at.
    peeked: Vec<usize>,
    /// The input's size if it is known, and the bytes, lines and chunks taken so far.
    length: Option<u64>,
    bytes: u64,
    lines: u64,
    chunks: u64,
    /// Why the input ended early.
    pub failure: Option<io::Error>,
}

impl LineReader {
    pub fn new(
        input: Box<dyn Read + Send>,
        length: Option<u64>,
        decoder: Decoder,
        cancel: Cancel,
    ) -> io::Result<Self> {
        let (sender, buffers) = sync_channel(2);
        // The thread is left to end with the process: it may be waiting for input that never comes.
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = read_buffers(input, decoder, &sender) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self {
            buffers,
            cancel,
            buffer: Arc::default(),
            taken: 0,
            next: None,
            framing: Framing::Lines,
            is_writer_waiting: false,
            peeked: Vec::new(),
            length,
            bytes: 0,
            lines: 0,
            chunks: 0,
            failure: None,
        })
    }

    /// The line with this index, or `None` if it does not come within `timeout`. No chunk may have been taken yet.
    pub fn peek(&mut self, index: usize, timeout: Option<Duration>) -> Option<&str> {
        while self.peeked.len() <= index {
            let start = self.peeked.last().copied().unwrap_or(0);
            match memchr(b'\n', &self.buffer.text.as_bytes()[start..]) {
                Some(end) => self.peeked.push(start + end + 1),
                None => self.extend(timeout).then_some(())?,
            }
        }
        let start = index.checked_sub(1).map_or(0, |above| self.peeked[above]);
        Some(without_mark(&self.buffer.text[start..self.peeked[index] - 1]))
    }

    /// The notes on the encoding of the lines that have been peeked at.
    pub fn encoding_notes(&self) -> &[String] {
        &self.buffer.notes
    }

    /// Makes the first chunk begin at the line with this index. The lines before it must have been peeked at.
    pub fn begin(&mut self, index: usize, framing: Framing) {
        self.taken = index.checked_sub(1).map_or(0, |above| self.peeked[above]);
        (self.bytes, self.lines, self.framing) = (self.taken as u64, index as u64, framing);
    }

    /// Up to `wanted` lines, and about how many more will come. `None` at the end of the input or after Ctrl-C.
    pub fn next_chunk(&mut self, wanted: usize) -> Option<(Chunk, u64)> {
        if self.taken == self.buffer.text.len() {
            self.wait_for_buffer(None);
            (self.buffer, self.taken) = (Arc::new(self.next.take()?), 0);
        }
        let (size, is_one_puzzle) = match self.framing {
            Framing::Lines => (self.length_of_lines(wanted), false),
            Framing::Rows(delimiter) => self.length_of_rows(wanted, delimiter),
            Framing::Blocks(blocks) => (self.length_of_block(blocks), true),
        };
        let rest = &self.buffer.text.as_bytes()[self.taken..];
        let count = memchr_iter(b'\n', &rest[..size]).count() as u64;
        let (range, first_line, index) = (self.taken..self.taken + size, self.lines + 1, self.chunks);
        self.taken += size;
        self.bytes += size as u64;
        self.lines += u64::max(count, 1);
        self.chunks += 1;
        // A full read from a pipe suggests as much again as has come so far.
        let unseen = if self.buffer.text.len() >= FULL_PIPE_BYTES { self.bytes } else { 0 };
        let unread =
            self.length.map_or(unseen + (rest.len() - size) as u64, |all| all.saturating_sub(self.bytes));
        let to_come = (unread as f64 * self.lines as f64 / self.bytes.max(1) as f64) as u64;
        Some((Chunk { index, first_line, buffer: self.buffer.clone(), range, is_one_puzzle }, to_come))
    }

    fn rest(&self) -> &str {
        &self.buffer.text[self.taken..]
    }

    /// The length in bytes of up to `wanted` lines.
    fn length_of_lines(&self, wanted: usize) -> usize {
        memchr_iter(b'\n', self.rest().as_bytes()).take(wanted).last().map_or(0, |end| end + 1)
    }

    /// The length of up to `wanted` rows of a table, and whether it is that of one row with line ends in quotes.
    fn length_of_rows(&mut self, wanted: usize, delimiter: u8) -> (usize, bool) {
        let lines = &self.rest()[..self.length_of_lines(wanted)];
        if memchr(b'"', lines.as_bytes()).is_none() {
            return (lines.len(), false);
        }
        let is_closed = |line: &&str| memchr_iter(b'"', line.as_bytes()).count().is_multiple_of(2);
        if let size @ 1.. = lines.split_inclusive('\n').take_while(is_closed).map(str::len).sum() {
            return (size, false);
        }
        loop {
            match extent(self.rest().as_bytes(), delimiter) {
                Extent::Row(size) if size <= MAX_LINE_BYTES => return (size, true),
                Extent::Unknown if self.extend(Some(LOOKAHEAD_TIMEOUT)) => {}
                _ => return (self.length_of_lines(1), false),
            }
        }
    }

    /// The length of the next block. The end of the input ends a block too.
    fn length_of_block(&mut self, blocks: Blocks) -> usize {
        loop {
            match blocks.extent(self.rest()) {
                Some(size) => return size,
                None if self.extend(None) => {}
                None => return self.rest().len(),
            }
        }
    }

    /// Adds the next buffer to what is left of this one, up to the limit of a line. Returns whether it did.
    fn extend(&mut self, timeout: Option<Duration>) -> bool {
        if self.rest().len() >= MAX_LINE_BYTES || !self.wait_for_buffer(timeout) {
            return false;
        }
        let Some(more) = self.next.take_if(|next| !next.text.is_empty()) else { return false };
        (self.buffer, self.taken) =
            (Arc::new(Buffer { text: [self.rest(), &more.text].concat(), ..more }), 0);
        true
    }

    /// Returns whether there is a next buffer.
    fn wait_for_buffer(&mut self, timeout: Option<Duration>) -> bool {
        // A file is never waiting for an answer, however slow it is.
        let (started, timeout) = (Instant::now(), timeout.filter(|_| self.length.is_none()));
        while self.next.is_none() && !self.cancel.is_cancelled() {
            // One timeout shows that the writer is waiting for an answer, so it is not kept waiting again.
            let left = timeout.map(|timeout| {
                if self.is_writer_waiting {
                    Duration::ZERO
                } else {
                    timeout.saturating_sub(started.elapsed())
                }
            });
            match self
                .buffers
                .recv_timeout(left.map_or(CANCEL_CHECK_INTERVAL, |left| left.min(CANCEL_CHECK_INTERVAL)))
            {
                Ok(Ok(buffer)) => (self.next, self.is_writer_waiting) = (Some(buffer), false),
                Ok(Err(error)) => self.failure = Some(error),
                Err(RecvTimeoutError::Timeout) if left == Some(Duration::ZERO) => {
                    self.is_writer_waiting |= timeout != Some(Duration::ZERO);
                    break;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.next.is_some()
    }
}

/// Sends the lines of each read at once, so that a program can wait for the answer to a line.
fn read_buffers(
    mut input: impl Read,
    mut decoder: Decoder,
    sender: &SyncSender<io::Result<Buffer>>,
) -> io::Result<()> {
    let (mut bytes, mut partial) = (vec![0; READ_BYTES], String::new());
    let (mut is_skipping, mut follows_return) = (false, false);
    loop {
        let count = match input.read(&mut bytes) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => count?,
        };
        let decoded = unify_line_ends(decoder.decode(&bytes[..count], count == 0)?, &mut follows_return);
        let send = |text: String| {
            sender
                .send(Ok(Buffer { text, notes: decoder.notes() }))
                .map_err(|_| io::Error::from(ErrorKind::BrokenPipe))
        };
        let mut text = &decoded[..];
        if count == 0 {
            return if is_skipping || partial.is_empty() && text.is_empty() {
                Ok(())
            } else {
                send(partial + text + "\n")
            };
        }
        let first_end = memchr(b'\n', text.as_bytes());
        if !is_skipping && partial.len() + first_end.unwrap_or(text.len()) > MAX_LINE_BYTES {
            (is_skipping, partial) = (true, String::new());
            send(String::new())?;
        }
        if is_skipping {
            let Some(end) = first_end else { continue };
            (is_skipping, text) = (false, &text[end + 1..]);
        }
        let (whole, rest) = text.split_at(memrchr(b'\n', text.as_bytes()).map_or(0, |end| end + 1));
        if !whole.is_empty() {
            send(std::mem::take(&mut partial) + whole)?;
        }
        partial.push_str(rest);
    }
}

/// Turns `\r\n` and a lone `\r` into `\n`.
fn unify_line_ends(mut text: String, follows_return: &mut bool) -> String {
    let ends_with_return = if text.is_empty() { *follows_return } else { text.ends_with('\r') };
    if std::mem::replace(follows_return, ends_with_return) && text.starts_with('\n') {
        text.remove(0);
    }
    let mut lines = text.split('\r');
    let Some(first) = lines.next().filter(|first| first.len() < text.len()) else { return text };
    let mut unified = String::with_capacity(text.len());
    unified.push_str(first);
    lines.for_each(|line| unified.extend(["\n", line.strip_prefix('\n').unwrap_or(line)]));
    unified
}
