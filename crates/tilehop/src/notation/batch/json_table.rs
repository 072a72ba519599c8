//! One JSON text that holds a whole table: a list of boards or of objects, or any of the forms that pandas writes.

use std::collections::VecDeque;

use serde_json::value::RawValue;

use super::chunk::RecordChunk;
use super::lines::LineBuffer;
use super::probe::Probe;
use crate::error::{BatchFault, InputError, Note, Purpose, Remedy, Setting, Word};
use crate::notation::position::plainness::MIN_RECTANGLE;
use crate::notation::reader::{MAX_INPUT_BYTES, check_length};
use crate::notation::record::Names;
use crate::notation::text::Excerpt;
use crate::notation::text::json::{self, Entries, Json};
use crate::notation::text::lexer::is_digits;

/// A form is tried on this many rows, so that a mistyped first one does not hide it.
const MAX_TRIED_ROWS: usize = 3;
/// An object with more keys than this is no wrapper around a list, and trying each would take long.
const MAX_WRAPPER_KEYS: usize = 32;

/// The rows that have not been taken yet.
#[derive(Default)]
pub struct JsonTable {
    rows: VecDeque<JsonRow>,
    /// The entries that stand beside the list of rows and hold for each of them, such as a goal. Each ends with a comma.
    shared: String,
    /// The keys beside that list that mean nothing.
    left_out: Vec<Word>,
}

struct JsonRow {
    line: u64,
    /// Its key, or else its number in the list from 1, since all the rows may be on one line.
    id: String,
    value: String,
}

/// A row, and the value in the text that it begins with.
struct Found<'a> {
    place: Excerpt<'a>,
    key: Option<String>,
    value: String,
}

impl<'a> Found<'a> {
    fn of(place: &Excerpt<'a>, key: Option<&str>) -> Self {
        Self { place: place.clone(), key: key.map(String::from), value: place.as_str().into() }
    }

    /// The object that has these `values` under these `names`.
    fn object<'b>(
        names: impl Iterator<Item = &'b str>,
        values: &[Excerpt<'a>],
        key: Option<&str>,
    ) -> Option<Self> {
        let entries: Vec<String> = names.zip(values).map(|(name, value)| entry(name, value)).collect();
        Some(Self { value: format!("{{{}}}", entries.join(",")), ..Self::of(values.first()?, key) })
    }
}

impl JsonTable {
    /// Whether one `line` holds a table, and not a row of one.
    pub fn is_line(line: &str, probe: Probe) -> Result<bool, InputError> {
        check_length(line)?;
        Ok(Self::default().rows_of(&Excerpt::whole(&as_json(line)), probe)?.is_some())
    }

    /// Takes all the `lines` as a table.
    pub fn read(lines: &mut LineBuffer, probe: Probe) -> Result<Self, InputError> {
        // Errors keep their line numbers.
        let mut text = "\n".repeat(lines.number(0) as usize - 1);
        while text.len() <= MAX_INPUT_BYTES
            && let Some(line) = lines.peek(0)
        {
            text.extend([line, "\n"]);
            lines.take(1);
        }
        check_length(&text)?;
        let mut table = Self::default();
        table.add_values(&as_json(&text), probe)?;
        Ok(table)
    }

    /// Adds the rows of each value of `json`. There are several where indented objects follow each other.
    fn add_values(&mut self, json: &str, probe: Probe) -> Result<(), InputError> {
        let whole = Excerpt::whole(json);
        let mut counted = 0;
        let mut line = 1;
        for value in serde_json::Deserializer::from_str(json).into_iter::<&RawValue>() {
            let value = whole.of(value.map_err(|error| json::refusal(&whole, json, &error))?.get());
            let had_shared = !self.shared.is_empty();
            let rows = self.rows_of(&value, probe)?.unwrap_or_else(|| vec![Found::of(&value, None)]);
            if !self.rows.is_empty() && (had_shared || !self.shared.is_empty()) {
                return Err(value.head(1).error(BatchFault::SecondTable));
            }
            for Found { place, key, value } in rows {
                line += json[counted..place.range.start.max(counted)].matches('\n').count() as u64;
                counted = place.range.start.max(counted);
                let id = key.unwrap_or_else(|| (self.rows.len() + 1).to_string());
                self.rows.push_back(JsonRow { line, id, value });
            }
        }
        Ok(())
    }

    /// The rows of `value`, unless it is one row itself.
    fn rows_of<'a>(
        &mut self,
        value: &Excerpt<'a>,
        probe: Probe,
    ) -> Result<Option<Vec<Found<'a>>>, InputError> {
        match Json::parse(value) {
            Ok(Json::List(items)) => rows_of_list(value, &items, probe),
            Ok(Json::Object(entries)) if !probe.is_row(value) => Ok(self.rows_of_object(&entries, probe)),
            _ => Ok(None),
        }
    }

    /// Tries each form in which an object holds rows. The right one has a puzzle in one of its first rows.
    fn rows_of_object<'a>(&mut self, entries: &Entries<'a>, probe: Probe) -> Option<Vec<Found<'a>>> {
        let forms = [by_columns, split, by_keys].into_iter().filter_map(|form| form(entries));
        let mut tables = forms.filter(|rows| has_row(rows, probe));
        tables.next().or_else(|| self.wrapped(entries, probe))
    }

    /// `{"goal": ..., "puzzles": [...]}`.
    fn wrapped<'a>(&mut self, entries: &Entries<'a>, probe: Probe) -> Option<Vec<Found<'a>>> {
        let names = Names::new(entries.iter().map(|(key, _)| key.as_str()));
        let table = |list: usize| {
            let others = (0..entries.len()).filter(|&other| other != list && names.bears_on_puzzles(other));
            let shared: String =
                others.map(|other| &entries[other]).map(|(key, value)| entry(key, value) + ",").collect();
            let (_, listed) = &entries[list];
            let rows: Vec<Found> = items(listed)?.iter().map(|item| Found::of(item, None)).collect();
            let is_row = |row: &Found| probe.is_row(&with_shared(&shared, &row.value));
            rows.iter().take(MAX_TRIED_ROWS).any(is_row).then_some((list, shared, rows))
        };
        let mut tables = (0..entries.len()).filter(|_| entries.len() <= MAX_WRAPPER_KEYS).filter_map(table);
        let (list, shared, rows) = tables.next().filter(|_| tables.next().is_none())?;
        let left_out = (0..entries.len()).filter(|&other| other != list && !names.bears_on_puzzles(other));
        self.left_out = left_out.map(|other| Word::new(names.name(other))).collect();
        self.shared = shared;
        Some(rows)
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn note(&self) -> Option<Note> {
        (!self.left_out.is_empty()).then(|| Note::KeysLeftOut { names: self.left_out.clone() })
    }

    /// Takes the next row. `None` if there is none.
    pub fn add_row(&mut self, chunk: &mut RecordChunk) -> Option<()> {
        let JsonRow { line, id, value } = self.rows.pop_front()?;
        let text = id.clone() + &with_shared(&self.shared, &value);
        chunk.add(line, &text, [0..id.len(), id.len()..text.len()]);
        Some(())
    }
}

fn as_json(literal: &str) -> String {
    json::from_literal(literal.trim_end().trim_end_matches([';', ',']))
}

fn has_row(rows: &[Found], probe: Probe) -> bool {
    rows.iter().take(MAX_TRIED_ROWS).any(|row| probe.is_row(&row.value))
}

fn entry(key: &str, value: &str) -> String {
    format!("{}:{value}", json::string(key))
}

/// The text of a row that has this `value`, with the `shared` entries.
fn with_shared(shared: &str, value: &str) -> String {
    match value.strip_prefix('{') {
        _ if shared.is_empty() => json::as_field(&Excerpt::whole(value)).into(),
        Some(entries) => format!("{{{shared}{entries}"),
        None => format!("{{{shared}{}}}", entry("start", value)),
    }
}

fn items<'a>(value: &Excerpt<'a>) -> Option<Vec<Excerpt<'a>>> {
    let Ok(Json::List(items)) = Json::parse(value) else { return None };
    Some(items)
}

/// The `items` of a `list`, unless they are the cells or the rows of one board.
fn rows_of_list<'a>(
    list: &Excerpt,
    items: &[Excerpt<'a>],
    probe: Probe,
) -> Result<Option<Vec<Found<'a>>>, InputError> {
    let sample = || items.iter().take(MAX_TRIED_ROWS).map(json::as_field);
    let has_objects = items.is_empty() || items[0].starts_with('{');
    let has_boards = sample().any(|item| probe.is_plain(&item) && probe.cells(&item) > Some(MIN_RECTANGLE));
    let is_table = has_objects
        || probe.puzzle(list).is_none() && sample().any(|item| probe.is_row(&item))
        || has_boards && !probe.is_plain(list);
    if is_table && !has_objects && items.len() == 2 && !probe.setup().has_goal {
        let [start, goal] = [&items[0], &items[1]].map(json::as_field);
        if probe.notation.fresh().puzzle(&start, Some(&goal)).is_ok() {
            return Err(list
                .head(1)
                .error(BatchFault::PairsOrPuzzles)
                .advising(Remedy::GiveFor(Setting::new("goal", "blank-last"), Purpose::TwoPuzzles))
                .advising(Remedy::WriteObject));
        }
    }
    Ok(is_table.then(|| items.iter().map(|item| Found::of(item, None)).collect()))
}

/// `{"start": {"0": ..., "1": ...}, ...}`, which pandas writes by default, or `{"start": [...], ...}`.
fn by_columns<'a>(entries: &Entries<'a>) -> Option<Vec<Found<'a>>> {
    let column = |value: &Excerpt<'a>| match Json::parse(value).ok()? {
        Json::Object(cells) => Some(cells.into_iter().map(|(key, cell)| (Some(key), cell)).unzip()),
        Json::List(cells) => Some((vec![None; cells.len()], cells)),
        _ => None,
    };
    let columns: Vec<(Vec<Option<String>>, Vec<Excerpt>)> =
        entries.iter().map(|(_, value)| column(value)).collect::<Option<_>>()?;
    let (keys, _) = columns.first().filter(|(keys, _)| columns.iter().all(|(others, _)| others == keys))?;
    let row = |(row, key): (usize, &Option<String>)| {
        let values: Vec<Excerpt> = columns.iter().map(|(_, cells)| cells[row].clone()).collect();
        Found::object(entries.iter().map(|(name, _)| name.as_str()), &values, key.as_deref())
    };
    keys.iter().enumerate().map(row).collect()
}

/// `{"columns": [...], "index": [...], "data": [[...], ...]}`.
fn split<'a>(entries: &Entries<'a>) -> Option<Vec<Found<'a>>> {
    let list = |wanted: &str| items(&entries.iter().find(|(key, _)| key == wanted)?.1);
    let names = list("columns")?;
    let names: Vec<_> = names.iter().map(json::as_field).collect();
    let index = list("index").unwrap_or_default();
    let row = |(row, values): (usize, &Excerpt<'a>)| {
        let values = items(values).filter(|values| values.len() == names.len())?;
        Found::object(names.iter().map(AsRef::as_ref), &values, index.get(row).map(json::as_field).as_deref())
    };
    list("data")?.iter().enumerate().map(row).collect()
}

/// `{"0": ..., "1": ...}`, with a row under each id. Boards under words may be a start and a goal.
fn by_keys<'a>(entries: &Entries<'a>) -> Option<Vec<Found<'a>>> {
    let names = Names::new(entries.iter().take(MAX_WRAPPER_KEYS).map(|(key, _)| key.as_str()));
    let is_row = |(key, value): &(String, Excerpt)| is_digits(key) || is_record(value);
    let are_rows = entries.iter().all(is_row) && (0..names.len()).all(|key| !names.bears_on_puzzles(key));
    let first_byte = |(_, value): &(String, Excerpt)| value.as_bytes().first().copied();
    let is_alike = |entry| first_byte(entry) == first_byte(&entries[0]);
    (are_rows && entries.iter().all(is_alike))
        .then(|| entries.iter().map(|(key, value)| Found::of(value, Some(key))).collect())
}

/// Whether `value` is an object of columns or of cells, and not a column with a board under the number of each row.
fn is_record(value: &Excerpt) -> bool {
    let is_field = |(key, field): &(String, Excerpt)| !is_digits(key) || field.len() < MIN_RECTANGLE;
    matches!(Json::parse(value), Ok(Json::Object(entries)) if entries.iter().any(is_field))
}
