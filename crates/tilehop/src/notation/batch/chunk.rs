//! Some consecutive records of a batch, which one thread reads and solves.

use std::ops::Range;

use memchr::memchr_iter;

use super::lines::{LineBuffer, MAX_RECORD_BYTES, without_mark};
use crate::error::{BatchFault, InputError};

/// Consecutive records.
#[derive(Debug)]
pub struct RecordChunk {
    /// How many chunks came before it.
    pub index: u64,
    text: String,
    /// Where the fields of all the records are in the text.
    fields: Vec<Range<usize>>,
    records: Vec<Record>,
}

#[derive(Debug)]
pub(super) struct Record {
    pub line: u64,
    /// The numbers of its fields, or why it has none.
    pub fields: Result<Range<usize>, Box<InputError>>,
}

impl RecordChunk {
    pub(super) fn new(index: u64) -> Self {
        Self { index, text: String::new(), fields: Vec::new(), records: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    pub(super) fn records(&self) -> &[Record] {
        &self.records
    }

    #[inline]
    pub(super) fn field(&self, number: usize) -> &str {
        &self.text[self.fields[number].clone()]
    }

    #[inline]
    pub(super) fn fields(&self, numbers: Range<usize>) -> impl Iterator<Item = &str> {
        self.fields[numbers].iter().map(|field| &self.text[field.clone()])
    }

    /// The text from the first of some `fields` to the last.
    #[inline]
    pub(super) fn text_of(&self, fields: Range<usize>) -> &str {
        match &self.fields[fields] {
            [] => "",
            [only] => &self.text[only.clone()],
            [first, .., last] => &self.text[first.start..last.end],
        }
    }

    /// Adds a record whose `fields` are these parts of `text`.
    #[inline]
    pub(super) fn add(&mut self, line: u64, text: &str, fields: impl IntoIterator<Item = Range<usize>>) {
        let offset = self.text.len();
        let first = self.fields.len();
        self.text.push_str(text);
        self.fields.extend(fields.into_iter().map(|field| offset + field.start..offset + field.end));
        self.records.push(Record { line, fields: Ok(first..self.fields.len()) });
    }

    pub(super) fn refuse(&mut self, line: u64, error: InputError) {
        self.records.push(Record { line, fields: Err(Box::new(error)) });
    }

    /// Adds a record of one field, which is in the text already.
    #[inline]
    fn add_whole(&mut self, line: u64, field: Range<usize>) {
        if field.len() > MAX_RECORD_BYTES {
            return self
                .refuse(line, InputError::new(BatchFault::LongLine { mebibytes: MAX_RECORD_BYTES >> 20 }));
        }
        self.records.push(Record { line, fields: Ok(self.fields.len()..self.fields.len() + 1) });
        self.fields.push(field);
    }

    /// Takes up to `wanted` lines, each as a record of one field. `None` if there is none.
    pub(super) fn add_lines(&mut self, lines: &mut LineBuffer, wanted: usize) -> Option<()> {
        let first = lines.number(0);
        let run = lines.take_run(wanted)?;
        let offset = self.text.len();
        self.text.push_str(run);
        let mut start = 0;
        for (end, line) in memchr_iter(b'\n', run.as_bytes()).zip(first..) {
            let length = without_mark(&run[start..end]).len();
            self.add_whole(line, offset + end - length..offset + end);
            start = end + 1;
        }
        Some(())
    }

    /// Takes `height` lines as one record of one field. `None` if they are not there.
    pub(super) fn add_block(&mut self, lines: &mut LineBuffer, height: usize) -> Option<()> {
        let start = self.text.len();
        for index in 0..height {
            self.text.extend([lines.peek(index)?, "\n"]);
        }
        self.add_whole(lines.number(0), start..self.text.len());
        lines.take(height);
        Some(())
    }
}
