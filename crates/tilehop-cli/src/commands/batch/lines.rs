//! Reading a batch on a thread of its own, so that Ctrl-C is heard while the input is silent, and
//! dealing its lines to the workers.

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

const MOST_LINE_BYTES: usize = 1 << 20;
const READ_BYTES: usize = 1 << 18;
const POLL: Duration = Duration::from_millis(10);
/// How long a line is held to see what follows it. Its writer may be waiting for the answer.
pub const SOON: Duration = Duration::from_millis(500);

/// What one read gave.
#[derive(Default)]
struct Chunk {
    /// Whole lines, each ending in `\n`. No text stands for one line that is too long.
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

/// Some lines in a row.
pub struct Share {
    /// How many shares came before it.
    pub index: u64,
    first_line: u64,
    chunk: Arc<Chunk>,
    range: Range<usize>,
    /// Whether its lines are one puzzle.
    is_one: bool,
    /// About how many lines are still to come.
    pub to_come: u64,
}

impl Share {
    /// Each line's number, and its text or why it has none.
    pub fn lines(&self) -> impl Iterator<Item = (u64, Result<&str, &'static str>)> {
        let (text, mut start) = (&self.chunk.text[self.range.clone()], 0);
        let ends = memchr_iter(b'\n', text.as_bytes()).filter(|end| !self.is_one || end + 1 == text.len());
        let lines = ends.map(move |end| Ok(without_mark(&text[std::mem::replace(&mut start, end + 1)..end])));
        let too_long = self.chunk.text.is_empty().then_some(Err("the line is over the limit of 1 MiB"));
        (self.first_line..).zip(lines.chain(too_long))
    }

    /// The notes on the encoding that bear on `line`.
    pub fn encoding_notes(&self, line: &str) -> &[String] {
        if self.chunk.notes.is_empty() || line.is_ascii() { &[] } else { &self.chunk.notes }
    }
}

/// Where two files were joined, a line may begin with a byte-order mark.
fn without_mark(line: &str) -> &str {
    line.strip_prefix('\u{feff}').unwrap_or(line)
}

pub struct Dealer {
    chunks: Receiver<io::Result<Chunk>>,
    cancel: Cancel,
    chunk: Arc<Chunk>,
    dealt: usize,
    next: Option<Chunk>,
    framing: Framing,
    /// Whether the writer seems to be waiting for an answer.
    is_awaited: bool,
    /// Where each line ends that has been peeked at.
    peeked: Vec<usize>,
    /// The input's size if it is known, and the bytes, lines and shares dealt so far.
    length: Option<u64>,
    bytes: u64,
    lines: u64,
    shares: u64,
    /// Why the input ended early.
    pub failure: Option<io::Error>,
}

impl Dealer {
    pub fn new(
        input: Box<dyn Read + Send>,
        length: Option<u64>,
        decoder: Decoder,
        cancel: Cancel,
    ) -> io::Result<Self> {
        let (sender, chunks) = sync_channel(2);
        // The thread is left to end with the process: it may be waiting for input that never comes.
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = read_chunks(input, decoder, &sender) {
                let _ = sender.send(Err(error));
            }
        })?;
        Ok(Self {
            chunks,
            cancel,
            chunk: Arc::default(),
            dealt: 0,
            next: None,
            framing: Framing::Lines,
            is_awaited: false,
            peeked: Vec::new(),
            length,
            bytes: 0,
            lines: 0,
            shares: 0,
            failure: None,
        })
    }

    /// The line of this index, before any is dealt, unless it takes longer to come than one has `patience`.
    pub fn peek(&mut self, index: usize, patience: Option<Duration>) -> Option<&str> {
        while self.peeked.len() <= index {
            let start = self.peeked.last().copied().unwrap_or(0);
            match memchr(b'\n', &self.chunk.text.as_bytes()[start..]) {
                Some(end) => self.peeked.push(start + end + 1),
                None => self.extend(patience).then_some(())?,
            }
        }
        let start = index.checked_sub(1).map_or(0, |above| self.peeked[above]);
        Some(without_mark(&self.chunk.text[start..self.peeked[index] - 1]))
    }

    /// The notes on the encoding of the lines that have been peeked at.
    pub fn encoding_notes(&self) -> &[String] {
        &self.chunk.notes
    }

    /// Dealing will begin at the line of this index. Those before it have been peeked at.
    pub fn begin(&mut self, index: usize, framing: Framing) {
        self.dealt = index.checked_sub(1).map_or(0, |above| self.peeked[above]);
        (self.bytes, self.lines, self.framing) = (self.dealt as u64, index as u64, framing);
    }

    /// Up to `wanted` lines, or `None` at the end of the input or after Ctrl-C.
    pub fn deal(&mut self, wanted: usize) -> Option<Share> {
        if self.dealt == self.chunk.text.len() {
            self.wait_for_chunk(None);
            (self.chunk, self.dealt) = (Arc::new(self.next.take()?), 0);
        }
        let (size, is_one) = match self.framing {
            Framing::Lines => (self.measure_lines(wanted), false),
            Framing::Rows(delimiter) => self.measure_rows(wanted, delimiter),
            Framing::Blocks(blocks) => (self.measure_block(blocks), true),
        };
        let rest = &self.chunk.text.as_bytes()[self.dealt..];
        let count = memchr_iter(b'\n', &rest[..size]).count() as u64;
        let (range, first_line, index) = (self.dealt..self.dealt + size, self.lines + 1, self.shares);
        self.dealt += size;
        self.bytes += size as u64;
        self.lines += u64::max(count, 1);
        self.shares += 1;
        // A full read from a pipe suggests as much again as has come so far.
        let unseen = if self.chunk.text.len() >= 4096 { self.bytes } else { 0 };
        let unread =
            self.length.map_or(unseen + (rest.len() - size) as u64, |all| all.saturating_sub(self.bytes));
        let to_come = (unread as f64 * self.lines as f64 / self.bytes.max(1) as f64) as u64;
        Some(Share { index, first_line, chunk: self.chunk.clone(), range, is_one, to_come })
    }

    fn rest(&self) -> &str {
        &self.chunk.text[self.dealt..]
    }

    /// The bytes of up to `wanted` lines.
    fn measure_lines(&self, wanted: usize) -> usize {
        memchr_iter(b'\n', self.rest().as_bytes()).take(wanted).last().map_or(0, |end| end + 1)
    }

    /// The same, and whether they are one row with line ends in a quoted field.
    fn measure_rows(&mut self, wanted: usize, delimiter: u8) -> (usize, bool) {
        let lines = &self.rest()[..self.measure_lines(wanted)];
        if memchr(b'"', lines.as_bytes()).is_none() {
            return (lines.len(), false);
        }
        let is_closed = |line: &&str| memchr_iter(b'"', line.as_bytes()).count().is_multiple_of(2);
        if let size @ 1.. = lines.split_inclusive('\n').take_while(is_closed).map(str::len).sum() {
            return (size, false);
        }
        loop {
            match extent(self.rest().as_bytes(), delimiter) {
                Extent::Row(size) if size <= MOST_LINE_BYTES => return (size, true),
                Extent::Unknown if self.extend(Some(SOON)) => {}
                _ => return (self.measure_lines(1), false),
            }
        }
    }

    /// The bytes of the next block. The end of the input ends it too.
    fn measure_block(&mut self, blocks: Blocks) -> usize {
        loop {
            match blocks.extent(self.rest()) {
                Some(size) => return size,
                None if self.extend(None) => {}
                None => return self.rest().len(),
            }
        }
    }

    /// Adds the next chunk to what is left of this one, up to the limit of a line. Returns whether it did.
    fn extend(&mut self, patience: Option<Duration>) -> bool {
        if self.rest().len() >= MOST_LINE_BYTES || !self.wait_for_chunk(patience) {
            return false;
        }
        let Some(more) = self.next.take_if(|next| !next.text.is_empty()) else { return false };
        (self.chunk, self.dealt) = (Arc::new(Chunk { text: [self.rest(), &more.text].concat(), ..more }), 0);
        true
    }

    /// Returns whether there is a next chunk.
    fn wait_for_chunk(&mut self, patience: Option<Duration>) -> bool {
        // A file is never waiting for an answer, however slow it is.
        let (started, patience) = (Instant::now(), patience.filter(|_| self.length.is_none()));
        while self.next.is_none() && !self.cancel.is_cancelled() {
            // One wait in vain shows that the writer is waiting, and it is not kept waiting again.
            let left = patience.map(|patience| {
                if self.is_awaited { Duration::ZERO } else { patience.saturating_sub(started.elapsed()) }
            });
            match self.chunks.recv_timeout(left.map_or(POLL, |left| left.min(POLL))) {
                Ok(Ok(chunk)) => (self.next, self.is_awaited) = (Some(chunk), false),
                Ok(Err(error)) => self.failure = Some(error),
                Err(RecvTimeoutError::Timeout) if left == Some(Duration::ZERO) => {
                    self.is_awaited |= patience != Some(Duration::ZERO);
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
fn read_chunks(
    mut input: impl Read,
    mut decoder: Decoder,
    sender: &SyncSender<io::Result<Chunk>>,
) -> io::Result<()> {
    let (mut buffer, mut partial) = (vec![0; READ_BYTES], String::new());
    let (mut is_skipping, mut follows_return) = (false, false);
    loop {
        let count = match input.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => count?,
        };
        let decoded = unify_line_ends(decoder.decode(&buffer[..count], count == 0)?, &mut follows_return);
        let send = |text: String| {
            sender
                .send(Ok(Chunk { text, notes: decoder.notes() }))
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
        if !is_skipping && partial.len() + first_end.unwrap_or(text.len()) > MOST_LINE_BYTES {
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
