//! What one record says, once its columns have roles, and the notes on those roles.

use std::borrow::Cow;

use super::columns::{ColumnRoles, PositionSource, filled, list_of_cells, unread_goal};
use super::names::Meaning;
use super::settings::RowSettings;
use crate::error::{BatchFault, ColumnUse, InputError, Note, Remedy, Word};
use crate::notation::position::plainness::MIN_RECTANGLE;
use crate::notation::text::lexer::ascii_form;

/// A note names at most this many of the columns that are left out, so that it stays short.
const SHOWN_NAMES: usize = 12;

/// The texts of a puzzle.
pub struct PuzzleEntry<'a> {
    pub start: Cow<'a, str>,
    pub goal: Option<Cow<'a, str>>,
    /// Few records have any.
    pub settings: Option<Box<RowSettings>>,
}

impl PositionSource {
    fn text<'a>(&self, fields: &[&'a str]) -> Option<Cow<'a, str>> {
        match self {
            Self::Column(column) => filled(fields, *column).map(Cow::Borrowed),
            Self::Cells(columns) if let Some(digits) = digits_of_cells(fields, columns) => {
                Some(digits.into())
            }
            Self::Cells(columns) if columns.iter().all(|&column| filled(fields, column).is_none()) => None,
            Self::Cells(columns) => Some(list_of_cells(fields, columns).into()),
        }
    }
}

impl ColumnRoles {
    #[inline]
    pub fn entry<'a>(&self, fields: &[&'a str]) -> Result<PuzzleEntry<'a>, InputError> {
        self.check_length(fields)?;
        let start = self.start.as_ref().and_then(|start| start.text(fields)).unwrap_or_default();
        let is_goal =
            |&&column: &&usize| filled(fields, column).is_some_and(|field| has_same_tokens(field, &start));
        if let Some(&column) = self.left_out.iter().filter(|_| self.lacks_goal).find(is_goal) {
            return Err(unread_goal(self.names.name(column)));
        }
        let settings =
            self.settings.iter().filter_map(|&(name, column)| Some((name, filled(fields, column)?.into())));
        let settings = RowSettings(settings.collect());
        Ok(PuzzleEntry {
            start,
            goal: self.goal.as_ref().and_then(|goal| goal.text(fields)),
            settings: (!settings.0.is_empty()).then(|| Box::new(settings)),
        })
    }

    /// A row may have lost the empty fields at its end, or be padded with more, but must have its positions.
    fn check_length(&self, fields: &[&str]) -> Result<(), InputError> {
        let needs = self.names.len();
        if fields.len() == needs {
            return Ok(());
        }
        let error = || InputError::new(BatchFault::FieldCount { has: fields.len(), needs });
        if fields.iter().skip(needs).any(|extra| !extra.trim().is_empty()) {
            return Err(error().advising(Remedy::QuoteField));
        }
        let mut positions = self.start.iter().chain(&self.goal).flat_map(PositionSource::columns);
        // A row that has lost one of its cells has the next column's value in place of the last.

        if fields.len() < needs && (self.has_cells() || positions.any(|&column| column >= fields.len())) {
            Err(error())
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn id<'a>(&self, fields: &[&'a str]) -> Option<&'a str> {
        super::names::id_in(fields, self.id?)
    }

    #[inline]
    pub fn moves<'a>(&self, fields: &[&'a str]) -> Option<&'a str> {
        filled(fields, self.moves?)
    }

    /// Whether `fields` are the header again, as where two files were joined. Numbers would be a puzzle.
    #[inline]
    pub fn is_header(&self, fields: &[&str]) -> bool {
        self.names.has_words && self.names.are(fields.iter().copied())
    }

    pub fn begins_with_start(&self) -> bool {
        self.start.as_ref().map_or(self.moves == Some(0), |start| start.columns().contains(&0))
    }

    /// Whether the start has a column for each cell.
    pub fn has_cells(&self) -> bool {
        matches!(self.start, Some(PositionSource::Cells(_)))
    }

    pub fn has_start(&self) -> bool {
        self.start.is_some()
    }

    /// The name of a column that describes a puzzle, if there is one.
    pub fn of_puzzle(&self) -> Option<&str> {
        let positions = self.start.iter().chain(&self.goal).map(|source| source.columns()[0]);
        positions
            .chain(self.settings.iter().map(|&(_, column)| column))
            .next()
            .map(|column| self.names.name(column))
    }

    /// The notes that bear on every result: which columns are read under other names than their own.
    pub fn remarks(&self) -> Vec<Note> {
        let name = |column: usize| Word::new(self.names.name(column));
        let note = |source: &PositionSource, role: ColumnUse| match (source, source.columns()) {
            (PositionSource::Cells(_), &[first, .., last]) => {
                Some(Note::ColumnsHoldCells { first: name(first), last: name(last), role })
            }
            (_, &[column, ..]) => match self.names.meanings[column] {
                Meaning::Position { is_exact: true, .. } | Meaning::Moves { rank: 0 } => None,
                _ => Some(Note::ColumnHolds { name: name(column), role }),
            },
            _ => None,
        };
        let mut notes = Vec::new();
        notes.extend(self.start.as_ref().and_then(|start| note(start, ColumnUse::Start)));
        notes.extend(self.goal.as_ref().and_then(|goal| note(goal, ColumnUse::Goal)));
        notes.extend(self.moves.and_then(|column| note(&PositionSource::Column(column), ColumnUse::Moves)));
        let unchecked = self.left_out.iter().filter(|&&column| self.has_unchecked_moves(column));
        notes.extend(unchecked.map(|&column| Note::MovesLeftOut { name: name(column) }));
        notes
    }

    fn has_unchecked_moves(&self, column: usize) -> bool {
        self.moves.is_none() && matches!(self.names.meanings[column], Meaning::Moves { .. })
    }

    fn names_left_out(&self, is_wanted: impl Fn(usize) -> bool) -> Option<Vec<Word>> {
        let names =
            self.left_out.iter().filter(|&&column| is_wanted(column)).map(|&column| self.names.name(column));
        let names: Vec<Word> =
            names.filter(|name| !name.is_empty()).take(SHOWN_NAMES).map(Word::new).collect();
        (!names.is_empty()).then_some(names)
    }

    /// The note on the other columns of a table, which bears on no result.
    pub fn note_on_columns(&self) -> Option<Note> {
        self.names_left_out(|column| !self.has_unchecked_moves(column))
            .map(|names| Note::ColumnsLeftOut { names })
    }

    /// The note on an object's keys.
    pub fn notes_on_keys(&self) -> Option<Note> {
        self.names_left_out(|_| true).map(|names| Note::KeysLeftOut { names })
    }
}

/// The cells in these `columns` as one word, if each is a digit and one is 0. That is the quickest form to read.
#[inline]
fn digits_of_cells(fields: &[&str], columns: &[usize]) -> Option<String> {
    let mut digits = String::with_capacity(columns.len());
    for &column in columns {
        let &[digit @ b'0'..=b'9'] = fields.get(column)?.as_bytes() else { return None };
        digits.push(digit.into());
    }
    digits.contains('0').then_some(digits)
}

/// Whether two texts have the same letters, digits and blanks, in any order and with any marks between them.
fn has_same_tokens(field: &str, start: &str) -> bool {
    fn characters(text: &str) -> impl Iterator<Item = char> {
        let as_zero = |c: char| if matches!(c, '.' | '_' | '*' | 'x' | 'X') { '0' } else { c };
        text.chars().map(ascii_form).map(as_zero).filter(|c| c.is_alphanumeric())
    }
    let sorted = |text: &str| {
        let mut sorted: Vec<char> = characters(text).collect();
        sorted.sort_unstable();
        sorted
    };
    // Every row comes here for each column that is left out, and this tells most of them apart at once.
    let digits = |text: &str| text.bytes().filter(|byte| (b'1'..=b'9').contains(byte)).count();
    if field.len() < MIN_RECTANGLE || digits(field) != digits(start) && field.is_ascii() && start.is_ascii() {
        return false;
    }
    characters(field).count() == characters(start).count() && sorted(field) == sorted(start)
}
