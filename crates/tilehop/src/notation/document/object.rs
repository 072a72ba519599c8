//! Objects of JSON or Python: `{"start": ..., "goal": ...}`, or the token on each named cell of a graph.

use rustc_hash::FxHashMap;

use super::parts::Parts;
use crate::error::{InputError, quoted};
use crate::model::{Board, Shape};
use crate::notation::cells::blanks::Hints;
use crate::notation::text::json::{self, Entries, Json};
use crate::notation::text::lexer::{is_quote, normalised};
use crate::notation::text::roles::Role;
use crate::notation::text::{Draft, Excerpt, foreign};

/// A note names at most this many of the keys that are left out, so that it stays on one line.
const SHOWN_KEYS: usize = 5;

/// The start and any goal of `text`, if it is an object. `board` is the one that the options give.
pub fn parts<'a>(
    text: &Excerpt,
    board: Option<&Board>,
    hints: Hints,
) -> Result<Option<Parts<'a>>, InputError> {
    let Some(literal) = text.find('{').and_then(|_| json::literal_in(text)) else { return Ok(None) };
    if literal.strip_prefix('[').is_some_and(|items| is_object(items.trim_start())) {
        let advice = "for several puzzles, put each object on a line of its own and use `tilehop batch`";
        return Err(foreign::unread("a list of objects", advice, &literal));
    } else if !is_object(literal.as_str()) {
        return Ok(None);
    }
    let json = json::in_place(&literal);
    let is_several = json.lines().filter(|line| line.starts_with('{')).nth(1).is_some();
    let object = Json::parse(&Excerpt::whole(&json));
    let object = object.map_err(|error| {
        if is_several { error.advising("solve several puzzles with `tilehop batch`") } else { error }
    })?;
    let Json::Object(entries) = object else { return Ok(None) };
    let is_cell = |(_, value): &(String, Excerpt)| !value.starts_with(['[', '{']) && !value.contains(' ');
    match board.filter(|board| board.shape() == Shape::Graph) {
        Some(board) if entries.iter().all(is_cell) && !names_position(&entries, board) => {
            Ok(Some(Parts { start: by_cell(&entries, board, hints)?.into(), goal: None, notes: Vec::new() }))
        }
        _ => by_role(&entries).map(Some),
    }
}

/// Whether `text` begins with a brace, a key and a colon. C has braces around lists.
fn is_object(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('{').map(str::trim_start) else { return false };
    let after_key = match inside.chars().next() {
        Some(quote) if is_quote(quote) => inside[1..].split_once(quote).map(|(_, rest)| rest),
        Some('(') => inside.split_once(')').map(|(_, rest)| rest),
        _ => Some(inside.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '-')),
    };
    after_key.is_some_and(|rest| rest.trim_start().starts_with(':'))
}

/// Whether a key such as `start` gives a position, since the graph has no cell of that name.
fn names_position(entries: &Entries, board: &Board) -> bool {
    let key = entries.iter().find(|(key, _)| matches!(Role::of(key), Some(Role::Start | Role::Position)));
    key.is_some_and(|(key, _)| (0..board.cells()).all(|cell| board.cell_name(cell) != *key))
}

fn by_role(entries: &Entries) -> Result<Parts<'static>, InputError> {
    // `"solved": false` and `"target": 20` hold no position.
    let is_position = |value: &str| value.len() > 3 && !matches!(value, "true" | "false" | "null");
    let with_role = |role: Role| {
        let mut found =
            entries.iter().filter(|(key, value)| Role::of(key) == Some(role) && is_position(value));
        let Some(first) = found.next() else { return Ok(None) };
        let Some((second, value)) = found.next() else { return Ok(Some(first)) };
        let (first, second) = (quoted(&first.0), quoted(second));
        Err(value.error(format!("both {first} and {second} could hold this position; keep one")))
    };
    let start = with_role(Role::Start)?.map_or_else(|| with_role(Role::Position), |start| Ok(Some(start)))?;
    let no_start = "the object has no key `start`; to give the token on each named cell, give a graph too";
    let start = start.ok_or_else(|| InputError::new(no_start))?;
    let goal = with_role(Role::Goal)?;
    let find = |names: &[&str]| {
        entries.iter().find(|(key, _)| names.iter().any(|name| name.eq_ignore_ascii_case(key)))
    };
    let size = match (find(&["rows", "height"]), find(&["columns", "cols", "width"])) {
        (Some(rows), Some(columns)) => vec![rows, columns],
        _ => find(&["size"]).into_iter().collect(),
    };
    let sides = size.iter().flat_map(|(_, value)| value.words(|c| !c.is_ascii_digit()));
    let sides: Vec<&str> = sides.map(|side| side.as_str()).collect();
    let used: Vec<&String> =
        [start].into_iter().chain(goal).chain(find(&["id"])).chain(size).map(|(key, _)| key).collect();
    let unused = entries.iter().map(|(key, _)| key).filter(|key| !used.contains(key));
    let left_out: Vec<String> = unused.take(SHOWN_KEYS).map(quoted).collect();
    let note = format!("of the object's keys, these are left out: {}", left_out.join(", "));
    // The size goes on a line above the start, as in a file.
    let has_size = !sides.is_empty() && !start.1.starts_with('{');
    let above = if has_size { sides.join("x") + "\n" } else { String::new() };
    Ok(Parts {
        start: (above + &position_text(&start.1)?).into(),
        goal: goal.map(|(_, value)| position_text(value).map(Draft::from)).transpose()?,
        notes: (!left_out.is_empty()).then_some(note).into_iter().collect(),
    })
}

fn position_text(value: &Excerpt) -> Result<String, InputError> {
    Ok(match Json::parse(value)? {
        Json::Text(text) => normalised(&text).into(),
        _ => value.as_str().into(),
    })
}

/// The list of what `entries` put on the cells of `board`. A cell that they leave out is blank.
fn by_cell(entries: &Entries, board: &Board, hints: Hints) -> Result<String, InputError> {
    let names: Vec<String> = (0..board.cells()).map(|cell| board.cell_name(cell)).collect();
    let cell_of: FxHashMap<String, usize> =
        names.iter().map(|name| normalised(name).into()).zip(0..).collect();
    let mut tokens: Vec<Option<&str>> = vec![None; names.len()];
    for (name, token) in entries {
        let Some(&cell) = cell_of.get(name) else {
            return Err(token.error(format!("the graph has no cell {}", quoted(name))));
        };
        if tokens[cell].replace(token.as_str()).is_some() {
            return Err(token.error(format!("the cell {} is given twice", quoted(name))));
        }
    }
    let is_blank =
        |token: &&str| hints.is_blank(token.trim_matches('"')) || matches!(*token, "null" | "\"\"");
    let spelled = tokens.iter().flatten().copied().find(is_blank).filter(|_| hints.blank != Some("."));
    if let (Some(blank), Some(cell)) = (spelled, tokens.iter().position(Option::is_none)) {
        let (cell, blank) = (quoted(&names[cell]), quoted(blank));
        let error = InputError::new(format!("the cell {cell} is left out, although {blank} marks a blank"));
        return Err(error.advising("give every cell, or leave out all the blanks"));
    }
    Ok(format!("[{}]", tokens.iter().map(|token| token.unwrap_or("null")).collect::<Vec<_>>().join(", ")))
}
