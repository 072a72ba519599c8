//! From the records of a chunk to puzzles.

use std::ops::Range;
use std::sync::Arc;

use tilehop_base::words::Message;

use super::chunk::RecordChunk;
use super::content::RowContent;
use super::kinds::{Numbered, headed_goal, heading_of, is_blank, is_comment, is_json_entry, is_skipped};
use super::layout::Layout;
use crate::error::{BatchFault, InputError, Setting};
use crate::model::Puzzle;
use crate::notation::reader::{Extras, Notation};
use crate::notation::record::ColumnRoles;
use crate::notation::text::roles::Role;

/// One row of a batch.
#[derive(Debug)]
#[non_exhaustive]
pub struct BatchRow {
    /// The line on which it begins, from 1.
    pub line: u64,
    /// What the user calls it.
    pub id: Option<String>,
    /// Its puzzle, or why it has none.
    pub puzzle: Result<Puzzle, InputError>,
    /// The moves of a game, as they are written.
    pub moves: String,
    /// The notes on this row alone.
    pub notes: Vec<Message>,
    /// Whether its text is the same in any encoding.
    pub is_ascii: bool,
}

/// Reads the rows of chunks.
#[derive(Clone, Debug)]
pub struct RowReader {
    notation: Notation,
    layout: Arc<Layout>,
    content: RowContent,
}

impl RowReader {
    pub(super) fn new(notation: Notation, layout: Arc<Layout>, content: RowContent) -> Self {
        Self { notation, layout, content }
    }

    /// The rows of `chunk`. Empty records and comments give none.
    pub fn rows<'a>(&'a mut self, chunk: &'a RecordChunk) -> impl Iterator<Item = BatchRow> {
        let Self { notation, layout, content } = self;
        let mut reader = RecordReader { notation, layout, content, chunk, fields: Vec::new() };
        chunk.records().iter().filter_map(move |record| {
            let mut extras = Extras::default();
            let text = record.fields.as_ref().map_or("", |fields| chunk.text_of(fields.clone()));
            let puzzle = match &record.fields {
                Ok(fields) => reader.read(fields.clone(), &mut extras),
                Err(error) => Some(Err((**error).clone())),
            };
            let notes = reader.notation.take_notes();
            let is_ascii = text.is_ascii();
            let is_undecoded = !is_ascii && text.contains(char::REPLACEMENT_CHARACTER);
            let puzzle = match puzzle? {
                _ if is_undecoded => {
                    Err(InputError::new(BatchFault::Undecoded).advising(Setting::named("encoding")))
                }
                puzzle => puzzle,
            };
            Some(BatchRow { line: record.line, id: extras.id, puzzle, moves: extras.moves, notes, is_ascii })
        })
    }
}

struct RecordReader<'a> {
    notation: &'a mut Notation,
    layout: &'a Layout,
    content: &'a RowContent,
    chunk: &'a RecordChunk,
    /// The fields of a table's row, kept for their room.
    fields: Vec<&'a str>,
}

type ReadRecord = Option<Result<Puzzle, InputError>>;

impl<'a> RecordReader<'a> {
    #[inline]
    fn read(&mut self, fields: Range<usize>, extras: &mut Extras) -> ReadRecord {
        let text = self.chunk.text_of(fields.clone());
        match self.layout {
            Layout::Table { columns, has_row_names } => {
                self.table_row(columns, *has_row_names, fields, extras)
            }
            Layout::Json => {
                let puzzle = self.content.read(self.notation, self.chunk.field(fields.start + 1), extras);
                extras.id.get_or_insert_with(|| self.chunk.field(fields.start).into());
                Some(puzzle)
            }
            Layout::Blocks(_) if text.lines().all(is_skipped) => None,
            Layout::Blocks(_) if text.lines().next().and_then(heading_of) == Some(Role::Goal) => {
                Some(Err(headed_goal()))
            }
            Layout::Blocks(_) => Some(self.notation.document(text)),
            Layout::NumberedLines if let Some(numbered) = Numbered::of(text) => {
                extras.id = Some(numbered.number.into());
                Some(self.notation.line(numbered.rest))
            }
            Layout::Lines | Layout::NumberedLines => self.line(text, extras),
        }
    }

    #[inline]
    fn line(&mut self, text: &str, extras: &mut Extras) -> ReadRecord {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return Some(self.content.read(self.notation, text, extras));
        } else if is_blank(text) {
            return None;
        } else if heading_of(text) == Some(Role::Goal) {
            return Some(Err(headed_goal()));
        } else if is_json_entry(text) {
            return Some(Err(InputError::new(BatchFault::JsonEntry)));
        }
        let is_comment = is_comment(text);
        self.unless_comment(is_comment, |reader| reader.content.read(reader.notation, text, extras))
    }

    /// Where `#` is the blank, a record that begins with it is a comment only if it is no puzzle.
    fn unless_comment(
        &mut self,
        is_comment: bool,
        read: impl FnOnce(&mut Self) -> Result<Puzzle, InputError>,
    ) -> ReadRecord {
        if is_comment && self.notation.pairing.blank.as_deref() != Some("#") {
            return None;
        }
        Some(read(self)).filter(|puzzle| puzzle.is_ok() || !is_comment)
    }

    fn table_row(
        &mut self,
        columns: &ColumnRoles,
        has_row_names: bool,
        numbers: Range<usize>,
        extras: &mut Extras,
    ) -> ReadRecord {
        let chunk = self.chunk;
        if is_blank(chunk.text_of(numbers.clone())) {
            return None;
        }
        let mut fields = std::mem::take(&mut self.fields);
        fields.clear();
        fields.extend(chunk.fields(numbers));
        let named = &fields[usize::from(has_row_names)..];
        extras.id = columns.id(named).or(fields.first().copied().filter(|_| has_row_names)).map(String::from);
        if let Some(moves) = columns.moves(named) {
            extras.moves = moves.into();
        }
        // A whole row that begins with an id like `#12` is no comment.
        let is_comment = is_comment(fields[0])
            && !(named.len() == columns.names.len() && (has_row_names || !columns.begins_with_start()));
        let puzzle = match columns.is_header(&fields) {
            true => None,
            false => self.unless_comment(is_comment, |reader| {
                reader.content.puzzle(reader.notation, &columns.entry(named)?)
            }),
        };
        self.fields = fields;
        puzzle
    }
}
