//! The lines of a graph file as rows of names, whatever separates them.

use std::borrow::Cow;

use csv_core::Reader;

use super::mentions::{Mentions, is_integer, too_many_cells};
use crate::error::InputError;
use crate::model::MAX_CELLS;
use crate::notation::text::excerpt::is_rule;
use crate::notation::text::lexer::{ascii_form, is_bar, is_delimiter, is_line_end, whole_float};
use crate::notation::text::{At, Excerpt, Watch, json};

pub struct Field<'a> {
    pub name: Cow<'a, str>,
    pub is_quoted: bool,
}

pub struct Row<'a> {
    pub place: Excerpt<'a>,
    /// The fields include the empty ones, so that each is below its header.
    pub fields: Vec<Field<'a>>,
    /// The `{'weight': 1}` with which NetworkX ends a line.
    pub attributes: Option<&'a str>,
}

impl Row<'_> {
    /// The fields that are not empty.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &*field.name).filter(|name| !name.is_empty())
    }

    /// How many names the row has.
    pub fn width(&self) -> usize {
        self.names().count()
    }

    /// The first name, or an empty one if the row has none.
    pub fn head(&self) -> &str {
        self.names().next().unwrap_or_default()
    }

    /// The names as numbers, if they all are.
    pub fn numbers(&self) -> Option<Vec<usize>> {
        self.names().map(|name| name.parse().ok()).collect()
    }

    /// Records any weight that the row's attributes give its edge.
    pub fn weigh(&self, mentions: &mut Mentions) -> Result<(), InputError> {
        let Some(attributes) = self.attributes else { return Ok(()) };
        mentions.weigh_attributes(&Excerpt::whole(&json::from_literal(attributes)), &self.place)
    }

    /// The field in this column, which is empty if the row is short.
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| &field.name)
    }
}

/// `text` without its comments, and with ASCII for what a Chinese keyboard types. What is in quotes stays.
pub fn prepared(text: &str, watch: &Watch) -> Result<String, InputError> {
    let mut out = String::with_capacity(text.len());
    let mut is_quoted = false;
    let mut is_comment = false;
    let mut line_start = 0;
    for (at, written) in text.char_indices() {
        let c = ascii_form(written);
        if is_line_end(c) {
            watch.add(at + 1 - line_start)?;
            is_comment = false;
            line_start = at + 1;
        } else if c == '"' && !is_comment {
            // An inch mark inside a name opens nothing.
            is_quoted = !is_quoted && !out.ends_with(char::is_alphanumeric);
        } else if c == '#' && !is_quoted && !is_comment {
            is_comment = !is_in_name(&text[line_start..at], &text[at + written.len_utf8()..]);
        }
        if !is_comment {
            out.push(if is_quoted && c != '"' { written } else { c });
        }
    }
    Ok(out)
}

/// Whether the `#` between `before` and `after` on a line is part of a name, as in `Room #1,Hall` or
/// `C#,D`. pandas and spreadsheets put no quotes around those.
fn is_in_name(before: &str, after: &str) -> bool {
    /// Only this many bytes on each side are looked at, so that a line full of `#` is read quickly.
    const NEAR: usize = 256;
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..];
    let after = after[..after.floor_char_boundary(NEAR)].split(is_line_end).next().unwrap_or("");
    let field = before.rsplit(is_delimiter).next().unwrap_or(before);
    let is_sharp = before.ends_with(char::is_alphabetic) && after.chars().next().is_none_or(is_delimiter);
    let is_numbered = after.starts_with(|c: char| c.is_ascii_digit())
        && (field.contains(char::is_alphabetic) || field.is_empty());
    let is_numbered_row = after.split_once(is_delimiter).is_some_and(|(_, rest)| rest.starts_with('#'));
    (before.contains(is_delimiter) || after.contains(is_delimiter))
        && (is_sharp || is_numbered && (!before.is_empty() || is_numbered_row))
}

/// The rows of a [`prepared`] text that hold any name.
pub struct Rows<'a> {
    rest: Excerpt<'a>,
    /// The delimiter of a table's header. Then no other ends a field, and `New York,` is one name even though
    /// it is alone on its line.
    delimiter: Option<char>,
    /// The reader of quoted fields, which is slow to make.
    csv: Option<Reader>,
    watch: Watch,
}

impl<'a> Rows<'a> {
    pub fn new(text: &Excerpt<'a>, delimiter: Option<char>, watch: &Watch) -> Self {
        Self { rest: text.clone(), delimiter, csv: None, watch: watch.clone() }
    }

    /// The next line, with those that follow it while a quote is open.
    fn record(&mut self) -> Result<Excerpt<'a>, InputError> {
        let text = self.rest.as_str();
        let mut open = None;
        let mut marks = text.match_indices(['"', '\n', '\r']);
        let end = marks.find(|&(at, mark)| {
            if mark == "\"" {
                open = (open.is_none() && !text[..at].ends_with(char::is_alphanumeric)).then_some(mark);
            }
            mark != "\"" && open.is_none()
        });
        let record = self.rest.head(end.map_or(text.len(), |(at, _)| at));
        self.rest.range.start = (record.range.end + 1).min(self.rest.range.end);
        self.watch.add(record.len() + 1).inspect_err(|_| self.rest.range.start = self.rest.range.end)?;
        open.map_or(Ok(record), |quote| Err(self.rest.of(quote).never_closed()))
    }

    fn row(&mut self, place: Excerpt<'a>) -> Result<Row<'a>, InputError> {
        let text = place.as_str().trim_matches(' ').trim_start_matches(is_bar);
        if let Some(delimiter) = self.delimiter.filter(|&delimiter| text.contains(delimiter)) {
            let fields = self.fields(&place.of(text), |c| c == delimiter)?;
            return Ok(Row { place, fields, attributes: None });
        }
        let is_attributes = |rest: &str| rest.ends_with('}') && (rest == "{}" || rest.contains(':'));
        let brace = text.find(" {").or(text.find(",{")).or(text.find("\t{"));
        let (text, attributes) = match brace.map(|at| (&text[..at], text[at + 1..].trim_end())) {
            Some((names, rest)) if is_attributes(rest) => (names, Some(rest)),
            _ => (text, None),
        };
        let mut fields = self.fields(&place.of(text), is_delimiter)?;
        let is_numeric = |field: &Field| {
            let mut words = field.name.split(' ').filter(|word| !word.is_empty());
            !field.is_quoted && field.name.contains(' ') && words.all(is_integer)
        };
        let named = fields.iter().filter(|field| !field.name.is_empty()).count();
        if named < 2 || fields.iter().any(is_numeric) {
            fields = self.fields(&place.of(text), |c| is_delimiter(c) || c.is_whitespace())?;
            fields.retain(|field| !field.name.is_empty());
        }
        Ok(Row { place, fields, attributes })
    }

    /// The fields between the characters that `ends_field` picks. Quotes keep a name together, as do the
    /// brackets of `(0, 1)`.
    fn fields(
        &mut self,
        line: &Excerpt<'a>,
        ends_field: impl Fn(char) -> bool,
    ) -> Result<Vec<Field<'a>>, InputError> {
        let mut rest = Some(line.as_str());
        let mut fields = Vec::new();
        while let Some(text) = rest.map(|text| text.trim_start_matches(' ')) {
            let mut depth = 0usize;
            let mut is_quoted = false;
            let has_quote = text.starts_with('"');
            let has_bracket = text.starts_with(['(', '[']);
            let end = text.char_indices().find(|&(_, c)| {
                is_quoted ^= has_quote && c == '"';
                depth = (depth + usize::from(has_bracket && "([".contains(c)))
                    .saturating_sub(usize::from(")]".contains(c)));
                !is_quoted && depth == 0 && ends_field(c)
            });
            let field = text[..end.map_or(text.len(), |(at, _)| at)].trim_end();
            rest = end.map(|(at, c)| &text[at + c.len_utf8()..]);
            if fields.len() > MAX_CELLS {
                return Err(too_many_cells()).at(line);
            } else if has_quote && field.ends_with('"') && !field.contains("\" \"") {
                fields.push(Field { name: self.unquoted(field).into(), is_quoted: true });
            } else {
                fields.push(Field { name: bare_name(field), is_quoted: false });
            }
        }
        Ok(fields)
    }

    /// What a field in quotes holds.
    fn unquoted(&mut self, field: &str) -> String {
        let reader = self.csv.get_or_insert_with(Reader::new);
        let mut name = vec![0; field.len()];
        reader.reset();
        let (_, _, length) = reader.read_field(field.as_bytes(), &mut name);
        String::from_utf8_lossy(&name[..length]).into()
    }
}

/// A name that is not in quotes is the same whether its accents are composed or not, and `3.0` is `3`,
/// as pandas writes a column of integers that has a gap.
fn bare_name(field: &str) -> Cow<'_, str> {
    match whole_float(field).filter(|_| field.ends_with(".0") || field.contains('+')) {
        Some(number) => number.to_string().into(),
        None if field.is_ascii() => field.into(),
        None => composed(field).into(),
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn composed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// JavaScript has the tables for this, which would add 50 kB to a module that every visitor downloads.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn composed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.range.is_empty() {
            let is_empty =
                |record: &Excerpt| record.content_lines().next().is_none() && !record.contains('#');
            let row = match self.record() {
                // Nearly every line of a large graph is words and spaces, to which no other rule applies.
                Ok(place)
                    if place.len() < MAX_CELLS
                        && place.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') =>
                {
                    let field = |name: &'a str| Field { name: name.into(), is_quoted: false };
                    Ok(Row {
                        fields: place.as_str().split_ascii_whitespace().map(field).collect(),
                        place,
                        attributes: None,
                    })
                }
                Ok(record) if is_empty(&record) || is_rule(&record) => continue,
                record => record.and_then(|record| self.row(record)),
            };
            if !row.as_ref().is_ok_and(|row| row.head().is_empty()) {
                return Some(row);
            }
        }
        None
    }
}
