//! JSON, read one level at a time so that every value keeps its place in the text.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use super::excerpt::Excerpt;
use super::lexer::{OPENING, closing_quote, is_bracket, is_comment, is_line_end, is_quote};
use crate::error::{Doubt, InputError, Remedy, TextFault};
use crate::model::MAX_EDGES;

/// The parts of a JSON or XML text are held in memory, so their number is limited before it is parsed.
/// This allows a graph at the limit of edges, with a few attributes on each.
pub const MAX_PARTS: usize = 8 * MAX_EDGES;

/// The keys and values of an object in their order, with any repeats.
pub type Entries<'a> = [(String, Excerpt<'a>)];

pub enum Json<'a> {
    Null,
    /// A string without its quotes and escapes.
    Text(String),
    /// A number, `true` or `false`.
    Word(&'a str),
    List(Vec<Excerpt<'a>>),
    Object(Vec<(String, Excerpt<'a>)>),
}

impl<'a> Json<'a> {
    pub fn parse(value: &Excerpt<'a>) -> Result<Self, InputError> {
        let text = value.as_str().trim();
        let place = |raw: &RawValue| value.of(raw.get());
        if text.len() > MAX_PARTS && text.matches(',').count() > MAX_PARTS {
            return Err(InputError::new(TextFault::TooManyValues { limit: MAX_PARTS }));
        }
        let parsed = match text.bytes().next() {
            Some(b'"') => serde_json::from_str(text).map(Self::Text),
            Some(b'[') => serde_json::from_str::<Vec<&RawValue>>(text)
                .map(|items| Self::List(items.into_iter().map(place).collect())),
            Some(b'{') => {
                let mut parser = serde_json::Deserializer::from_str(text);
                let entries = parser.deserialize_map(EntriesVisitor(value));
                entries.and_then(|entries| parser.end().and(Ok(Self::Object(entries))))
            }
            _ if text == "null" => Ok(Self::Null),
            _ => Ok(Self::Word(text)),
        };
        parsed.map_err(|error| refusal(value, text, &error))
    }
}

/// The `error` of parsing `json`, which is a slice of the text of `excerpt`, in its place.
pub fn refusal(excerpt: &Excerpt, json: &str, error: &serde_json::Error) -> InputError {
    let line = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(json);
    let fault = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause);
    excerpt.of(&fault[..fault.ceil_char_boundary(1)]).error(TextFault::NotJson { cause: cause.into() })
}

/// Collects the entries of the object that is in this excerpt.
struct EntriesVisitor<'e, 'a>(&'e Excerpt<'a>);

impl<'a> Visitor<'a> for EntriesVisitor<'_, 'a> {
    type Value = Vec<(String, Excerpt<'a>)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let placed = |(key, raw): (String, &RawValue)| (key, self.0.of(raw.get()));
        std::iter::from_fn(|| map.next_entry().transpose()).map(|entry| entry.map(placed)).collect()
    }
}

/// A literal of Python or JavaScript as JSON, on the same lines: tuples and sets become lists, bare words
/// and keys become strings, and comments and last commas go. JSON itself stays as it is.
pub fn from_literal(literal: &str) -> String {
    let mut json = Vec::with_capacity(literal.len());
    let mut rest = literal;
    // Where each open bracket is in `json`, and whether a colon has shown it to begin an object.
    let mut open: Vec<(usize, bool)> = Vec::new();
    // Where the last value or comma began in `json`.
    let mut last = 0;
    while let Some(first) = rest.chars().next() {
        // NumPy prints no commas.
        let follows_value = json.get(last).is_some_and(|byte| !b",:".contains(byte))
            && open.last().is_some_and(|&(opening, _)| opening != last);
        if follows_value && !first.is_whitespace() && !",:]})".contains(first) && !is_comment(rest) {
            json.push(b',');
        }
        let start = json.len();
        let length = token_length(rest, first);
        let token = &rest[..length];
        rest = &rest[length..];
        match first {
            _ if first.is_whitespace() => {
                json.push(if first.is_ascii() { first as u8 } else { b' ' });
                continue;
            }
            _ if is_comment(token) => continue,
            '[' | '(' | '{' if open.len() < MAX_PARTS => {
                open.push((start, false));
                json.push(if first == '{' { b'{' } else { b'[' });
            }
            ']' | ')' | '}' => {
                if json.get(last) == Some(&b',') {
                    json[last] = b' ';
                }
                let (opening, has_keys) = open.pop().unwrap_or((start, false));
                let is_object = first == '}' && (has_keys || last == opening);
                if first == '}' && !is_object && opening < start {
                    json[opening] = b'[';
                }
                json.push(if is_object { b'}' } else { b']' });
                last = opening;
                continue;
            }
            ':' => {
                if json.get(last).is_some_and(|byte| !b"\"{:,".contains(byte)) {
                    let key = json.split_off(last);
                    let key = String::from_utf8_lossy(&key).trim().replace('[', "(").replace(']', ")");
                    json.extend(string(&key).bytes());
                }
                if let Some((_, has_keys)) = open.last_mut() {
                    *has_keys = true;
                }
                last = json.len();
                json.push(b':');
                continue;
            }
            '\'' if length > 1 && token.ends_with('\'') => {
                json.extend(string(&token[1..length - 1].replace("\\'", "'").replace("\\\\", "\\")).bytes());
            }
            _ => json.extend(word_as_json(token).bytes()),
        }
        last = start;
    }
    String::from_utf8(json).expect("only ASCII bytes were changed")
}

/// A word, a comma or a string in double quotes, as JSON spells it.
fn word_as_json(word: &str) -> Cow<'_, str> {
    match word {
        "None" | "NaN" | "nan" => "null".into(),
        "True" | "False" => word.to_ascii_lowercase().into(),
        "null" | "true" | "false" | "," => word.into(),
        _ if word.starts_with('"') || word.parse::<serde_json::Number>().is_ok() => word.into(),
        _ => string(word).into(),
    }
}

/// The text of a string of JSON or Python, given without its quotes. An escape that JSON lacks stays as it is.
pub fn unescaped(inside: &str) -> Cow<'_, str> {
    serde_json::from_str::<String>(&format!("\"{}\"", inside.replace("\\'", "'")))
        .map_or(inside.into(), Cow::Owned)
}

/// `text` as a string of JSON.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The bytes of the comment, string, word or mark that begins `text` with the character `first`.
fn token_length(text: &str, first: char) -> usize {
    let is_mark = |c: char| c.is_whitespace() || ",:".contains(c) || is_bracket(c);
    let end = match first {
        _ if is_comment(text) => text.find(is_line_end),
        '"' | '\'' => closing_quote(text).map(|at| at + 1),
        _ if is_mark(first) => Some(first.len_utf8()),
        _ => text.find(is_mark),
    };
    end.unwrap_or(text.len())
}

/// `text` from its first bracket on, if only comments and a name such as `edges =` come before that.
pub fn literal_in<'a>(text: &Excerpt<'a>) -> Option<Excerpt<'a>> {
    let line = text.content_lines().map(|line| line.as_str().trim()).find(|line| !is_comment(line))?;
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == ' ');
    let value = line.split_once('=').filter(|(name, _)| is_name(name));
    let value = value.map_or(line, |(_, value)| value.trim_start());
    let rest = text.from(text.of(value).range.start);
    // Python prints a call, such as `EdgeView([...])`.
    let call = rest.trim_end().split_once('(').filter(|(name, _)| !name.is_empty() && is_name(name));
    match call.and_then(|(_, rest)| rest.strip_suffix(')')).filter(|inside| inside.starts_with(['[', '{'])) {
        Some(inside) => Some(text.of(inside)),
        None => value.starts_with(OPENING).then_some(rest),
    }
}

/// Whether `text` begins with a brace, a key and a colon. C has braces around lists.
pub fn is_object(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('{').map(str::trim_start) else { return false };
    let after_key = match inside.chars().next() {
        Some(quote) if is_quote(quote) => inside[1..].split_once(quote).map(|(_, rest)| rest),
        Some('(') => inside.split_once(')').map(|(_, rest)| rest),
        _ => Some(inside.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '-')),
    };
    after_key.is_some_and(|rest| rest.trim_start().starts_with(':'))
}

/// Whether `text` is an object, below any comments.
pub fn is_whole_object(text: &Excerpt) -> bool {
    text.contains('{') && literal_in(text).is_some_and(|literal| is_object(&literal))
}

/// What `read` makes of the entries of `text`, if that is an object of JSON, Python or JavaScript.
pub fn with_object<T>(
    text: &Excerpt,
    read: impl FnOnce(&Entries) -> Result<T, InputError>,
) -> Result<Option<T>, InputError> {
    if !text.contains('{') {
        return Ok(None);
    }
    if text.starts_with("{\"")
        && let Ok(Json::Object(entries)) = Json::parse(text)
    {
        return read(&entries).map(Some);
    }
    let Some(literal) = literal_in(text) else { return Ok(None) };
    if literal.strip_prefix('[').is_some_and(|items| is_object(items.trim_start())) {
        return Err(literal.head(1).error(Doubt::SeveralPuzzles).advising(Remedy::UseBatch));
    } else if !is_object(&literal) {
        return Ok(None);
    }
    let json = in_place(&literal);
    let is_several = json.lines().filter(|line| line.starts_with('{')).nth(1).is_some();
    match Json::parse(&Excerpt::whole(&json)) {
        Ok(Json::Object(entries)) => read(&entries).map(Some),
        Ok(_) => Ok(None),
        Err(error) => Err(error.advising_all(is_several.then_some(Remedy::UseBatch))),
    }
}

/// A `value` as a field of a table would hold it: a string has no quotes, and `null` is empty.
pub fn as_field<'a>(value: &Excerpt<'a>) -> Cow<'a, str> {
    let text = value.as_str();
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if !inside.contains('\\') => inside.into(),
        Some(inside) => serde_json::from_str::<String>(text).map_or(inside.into(), Cow::Owned),
        None if text == "null" => "".into(),
        None => text.into(),
    }
}

/// `literal` as JSON, below as many line ends as come before it, so that errors keep their line numbers.
pub fn in_place(literal: &Excerpt) -> String {
    let above = "\n".repeat(literal.text[..literal.range.start].matches('\n').count());
    above + &from_literal(literal.trim_end().trim_end_matches(';'))
}

#[cfg(test)]
mod tests {
    use super::from_literal;

    #[test]
    fn literals_become_json() {
        let literals = [
            (r#"{"a": [1, -2.5e3, null], "b\"": {}}"#, r#"{"a": [1, -2.5e3, null], "b\"": {}}"#),
            ("[(1, 'it\\'s'), (None, True),] # so", r#"[[1, "it's"], [null, true] ] "#),
            ("{1: {2, 3}, (0, 1): [b], c: {}}", r#"{"1": [2, 3], "(0, 1)": ["b"], "c": {}}"#),
            ("[[0 1] [1 0]]", "[[0 ,1] ,[1 ,0]]"),
            ("{{}, {1}}", "[{}, [1]]"),
        ];
        for (literal, json) in literals {
            assert_eq!(from_literal(literal), json);
        }
    }
}
