//! Graph files. A format with a grammar is known by how it begins. Lines of names are edges, unless they can
//! only be something else or the user names another format.

mod adjacency;
mod counts;
mod dimacs;
mod dot;
mod edges;
mod format;
mod graphml;
mod header;
mod literal;
mod matrix;
mod mentions;
mod rows;

pub use self::format::GraphFormat;
use self::mentions::{ADVICE, Mentions};
use self::rows::Rows;
use super::text::lexer::is_digits;
use super::text::{Excerpt, foreign};
use crate::error::InputError;
use crate::model::Board;

pub fn read(text: &str, format: Option<GraphFormat>, notes: &mut Vec<String>) -> Result<Board, InputError> {
    let whole = Excerpt::whole(text.trim_start_matches('\u{feff}'));
    if let Some(mentions) = graphml::read(&whole) {
        return mentions?.into_board(notes);
    }
    foreign::refuse(&whole, ADVICE)?;
    refuse_lookalikes(&whole)?;
    if let Some(mentions) = dot::read(&whole, notes) {
        return mentions?.into_board(notes);
    }
    let mut comments = whole.text.match_indices('#').filter(|&(at, _)| !whole.text[..at].ends_with('"'));
    comments.try_for_each(|(at, _)| foreign::refuse_sheet_error(&whole.from(at)))?;
    let mentions = dimacs::read(&whole, notes).or_else(|| literal::read(&whole, format));
    let as_lines = || lines(&Excerpt::whole(&rows::prepared(whole.text)), format, notes);
    mentions.unwrap_or_else(as_lines)?.into_board(notes)
}

fn lines(
    text: &Excerpt,
    format: Option<GraphFormat>,
    notes: &mut Vec<String>,
) -> Result<Mentions, InputError> {
    let rows = || Rows::new(text, None);
    if let Some(mentions) = adjacency::read_multiline(text) {
        return mentions;
    }
    match format {
        Some(GraphFormat::Edges) => edges::read(text, true, notes),
        Some(GraphFormat::Adjacency) => adjacency::read(text, notes),
        Some(GraphFormat::Matrix) => matrix::read(rows),
        None if adjacency::has_colons(text) => adjacency::read(text, notes),
        None if matrix::shows_itself(rows) => {
            let note = "the lines are taken as an adjacency matrix; give --graph-format matrix to say so";
            notes.push(note.into());
            matrix::read(rows)
        }
        None => edges::read(text, false, notes),
    }
}

/// Two formats that we do not read have no signature of their own, and their lines would pass for edges.
fn refuse_lookalikes(text: &Excerpt) -> Result<(), InputError> {
    let Some(first) = text.filled_lines().next() else { return Ok(()) };
    let words: Vec<&str> = first.split_whitespace().take(3).collect();
    let is_numbered = |line: &str| {
        line.split_once(' ').is_some_and(|(id, label)| is_digits(id) && label.contains(char::is_alphabetic))
    };
    // Numbered labels stand above a line that holds only `#`.
    let rule = || text.lines().position(|line| line.trim() == "#");
    let has_labels = || rule().is_some_and(|rule| rule > 0 && text.lines().take(rule).all(is_numbered));
    let name = match words[..] {
        ["graph" | "flowchart", "TD" | "TB" | "LR" | "RL" | "BT"] if !text.contains('{') => "Mermaid",
        ["0" | "1", ..] if has_labels() => "Trivial Graph Format",
        _ => return Ok(()),
    };
    Err(foreign::unread(name, ADVICE, &first))
}
