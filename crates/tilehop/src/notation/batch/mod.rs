//! A batch: many puzzles in one text, which may be endless.
//!
//! ```text
//! pieces of text -> lines -> the heading gives a layout -> chunks of records -> rows
//! ```
//!
//! The layout depends on the text alone, and never on how it is cut into pieces or on when they come. So where a line
//! leaves the layout in doubt, the next one is awaited. A line that is a whole puzzle leaves no doubt.

mod blocks;
mod chunk;
mod content;
mod delimited;
mod header;
mod header_search;
mod heading;
mod headless;
mod json_table;
mod kinds;
mod layout;
mod lines;
mod lookahead;
mod probe;
mod rows;

use std::io;
use std::sync::Arc;

use tilehop_base::words::Message;

pub use self::chunk::RecordChunk;
pub use self::content::RowContent;
use self::heading::BatchHeading;
use self::layout::Layout;
use self::lines::LineBuffer;
use self::lookahead::Lookahead;
use self::probe::Probe;
pub use self::rows::{BatchRow, RowReader};
use super::reader::Notation;
use crate::error::{InputError, Note};

/// What the user says about a batch, besides its boards.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BatchOptions {
    /// Whether the first record names the columns.
    pub has_header: Option<bool>,
    /// What the rows hold.
    pub content: RowContent,
    /// The size of the input in bytes, if it is known.
    pub length: Option<u64>,
}

/// Cuts a batch into chunks, which [`RowReader`]s on any threads then read.
pub struct BatchReader<'a> {
    lines: LineBuffer<'a>,
    heading: BatchHeading,
    rows: RowReader,
    length: Option<u64>,
    chunks: u64,
    records: u64,
}

impl<'a> BatchReader<'a> {
    /// Reads as many of the `pieces` of a text as show its layout. The outer error is that of a piece.
    pub fn new(
        pieces: impl Iterator<Item = io::Result<String>> + Send + 'a,
        notation: &Notation,
        options: BatchOptions,
    ) -> io::Result<Result<Self, InputError>> {
        let mut lines = LineBuffer::new(Box::new(pieces));
        let probe = Probe { notation, content: &options.content };
        let heading = BatchHeading::read(&mut Lookahead { lines: &mut lines, probe }, options.has_header);
        // What is refused may only have been cut short.
        if heading.is_err()
            && let Some(failure) = lines.failure.take()
        {
            return Err(failure);
        }
        lines.end_heading();
        Ok(heading.map(|heading| {
            let rows = RowReader::new(notation.fresh(), Arc::new(heading.layout.clone()), options.content);
            Self { lines, heading, rows, length: options.length, chunks: 0, records: 0 }
        }))
    }

    /// The notes that bear on every puzzle.
    pub fn remarks(&self) -> Vec<Message> {
        self.heading.remarks.iter().cloned().map(Message::from).collect()
    }

    /// The note that bears on no puzzle: which other columns there are.
    pub fn note(&self) -> Option<Message> {
        self.heading.note.clone().map(Message::from)
    }

    /// A reader of the chunks, for one thread.
    pub fn row_reader(&self) -> RowReader {
        self.rows.clone()
    }

    /// Up to `wanted` records, and about how many more will come. It waits only for the first.
    pub fn next_chunk(&mut self, wanted: usize) -> Option<(RecordChunk, u64)> {
        let mut chunk = RecordChunk::new(self.chunks);
        while chunk.len() < wanted && self.add_records(&mut chunk, wanted).is_some() {
            self.lines.may_wait = false;
        }
        self.lines.may_wait = true;
        self.chunks += 1;
        self.records += chunk.len() as u64;
        (chunk.len() > 0).then(|| (chunk, self.records_to_come()))
    }

    /// Adds one record or more, up to the number that is `wanted` in all. `None` if there is none, or none yet.
    #[inline]
    fn add_records(&mut self, chunk: &mut RecordChunk, wanted: usize) -> Option<()> {
        if let Some(doubted) = self.heading.doubted.take() {
            chunk.refuse(doubted.line, doubted.error);
            return Some(());
        }
        match &mut self.heading.layout {
            Layout::Lines | Layout::NumberedLines => chunk.add_lines(&mut self.lines, wanted - chunk.len()),
            Layout::Table { .. } => self.heading.splitter.as_mut()?.add_row(&mut self.lines, chunk),
            Layout::Blocks(blocks) => {
                let height = blocks.extent(&mut self.lines)?;
                chunk.add_block(&mut self.lines, height)
            }
            Layout::Json => self.heading.json.add_row(chunk),
        }
    }

    fn records_to_come(&self) -> u64 {
        let taken = self.lines.bytes_taken();
        let unread = self.length.map_or(self.lines.bytes_expected(), |all| all.saturating_sub(taken));
        (unread as f64 * self.records as f64 / taken.max(1) as f64) as u64 + self.heading.json.len() as u64
    }

    /// Why the input ended early, if it did. Otherwise a note, if its first line announced another number of puzzles
    /// than were `found`.
    pub fn finish(self, found: u64) -> io::Result<Option<Message>> {
        let announced = self.heading.count.filter(|&announced| announced != found);
        let note = announced.map(|announced| Note::Miscount { announced, found }.into());
        self.lines.failure.map_or(Ok(note), Err)
    }
}
