//! Reading one line of a batch as a puzzle.

use std::borrow::Borrow;

use serde_json::Value;
use tilehop::{InputError, Notation, Puzzle};

use super::kinds::{Numbered, is_blank, is_comment};
use super::layout::BatchLayout;
use super::lines::Chunk;
use crate::args::BoardArgs;

/// What tells one row's result from the others.
pub struct RowLabel {
    pub line: u64,
    pub id: Option<String>,
    /// The notes on every puzzle and then the row's own, or none if it has none of its own.
    pub notes: Vec<String>,
}

pub struct Row<T> {
    pub label: RowLabel,
    pub contents: T,
}

impl Borrow<Puzzle> for Row<Puzzle> {
    fn borrow(&self) -> &Puzzle {
        &self.contents
    }
}

/// Why a row is no puzzle, and the notation's error if it was that.
pub type RowRefusal = (String, Option<InputError>);

pub struct RowReader<'a> {
    pub notation: Notation,
    /// They give the metric and the weights.
    pub board: &'a BoardArgs,
    pub layout: &'a BatchLayout,
    /// Whether `#` begins a comment, and has not been named as the blank.
    pub has_comments: bool,
    /// The notes that bear on every puzzle.
    pub remarks: &'a [String],
    /// The puzzle of every row, in a table of games that has no starts.
    pub given: Option<&'a Puzzle>,
}

impl RowReader<'_> {
    /// The moves in a `line` of a table of games.
    pub fn moves(&self, line: &str) -> String {
        if let BatchLayout::Table(columns) = self.layout {
            columns.row(line).moves().into()
        } else {
            String::new()
        }
    }

    /// The row of a numbered line of `chunk`, unless that is blank or a comment.
    pub fn read(
        &mut self,
        chunk: &Chunk,
        (line, text): (u64, Result<&str, &str>),
    ) -> Option<Result<Row<Puzzle>, Row<RowRefusal>>> {
        let mut label = RowLabel { line, id: None, notes: Vec::new() };
        let text = match text {
            Ok(text) if is_blank(text) => return None,
            Ok(text) => text,
            Err(reason) => return Some(Err(Row { label, contents: (reason.into(), None) })),
        };
        let read = match self.layout {
            BatchLayout::Table(columns) => {
                let row = columns.row(text);
                label.id = row.id().map(String::from);
                match row.positions() {
                    _ if row.is_skipped() && (self.has_comments || !is_comment(text)) => return None,
                    Ok(_) if let Some(given) = self.given => Ok(given.clone()),
                    Ok((start, None)) => self.notation.line(start),
                    Ok((start, goal)) => self.notation.puzzle(start, goal),
                    Err(reason) => return Some(Err(Row { label, contents: (reason, None) })),
                }
            }
            BatchLayout::Blocks(_) if text.lines().all(|line| is_blank(line) || is_comment(line)) => {
                return None;
            }
            BatchLayout::Blocks(_) => self.notation.document(text),
            _ if is_comment(text) && self.has_comments => return None,
            BatchLayout::NumberedLines => {
                let numbered = Numbered::of(text);
                label.id = numbered.as_ref().map(|numbered| numbered.number.into());
                self.notation.line(numbered.map_or(text, |numbered| numbered.rest))
            }
            BatchLayout::Lines => {
                label.id = id_of_object(text);
                self.notation.line(text)
            }
        };
        let mut own = self.notation.take_notes();
        // Where `#` is the blank, a line that begins with it is a comment only if it is no puzzle.
        if read.is_err()
            && is_comment(text)
            && label.id.is_none()
            && !matches!(self.layout, BatchLayout::Blocks(_))
        {
            return None;
        }
        own.extend(chunk.encoding_notes(text).iter().filter(|note| !self.remarks.contains(note)).cloned());
        if !own.is_empty() {
            label.notes = [self.remarks, &own].concat();
        }
        Some(match read.and_then(|puzzle| self.board.with_cost(puzzle)) {
            Ok(puzzle) => Ok(Row { label, contents: puzzle }),
            Err(error) => Err(Row { label, contents: (error.message().into(), Some(error)) }),
        })
    }
}

/// The `id` of a line that is an object in JSON.
fn id_of_object(line: &str) -> Option<String> {
    let object: Value = serde_json::from_str(line.starts_with('{').then_some(line)?).ok()?;
    object
        .get("id")
        .filter(|id| !id.is_null())
        .map(|id| id.as_str().map_or_else(|| id.to_string(), String::from))
}
