//! Graph files. A format with a grammar is known by how it begins. Lines of names are edges, unless they can
//! only be something else or the user names another format.

mod adjacency;
mod counts;
mod dimacs;
mod dot;
mod doubts;
mod edges;
mod format;
mod graphml;
mod header;
mod literal;
mod matrix;
mod mentions;
mod rows;

pub use self::format::GraphFormat;
use self::mentions::Mentions;
use self::rows::Rows;
use super::text::lexer::is_digits;
use super::text::{Excerpt, Watch, foreign};
use crate::error::{GraphDoubt, InputError, Note, Remedy, Word};
use crate::model::Board;
use crate::runtime::Cancel;

/// What the options say about a graph file.
#[derive(Clone, Debug, Default)]
pub struct GraphOptions {
    /// Naming a format also settles any doubt that the lines are what they seem.
    pub format: Option<GraphFormat>,
    pub is_unweighted: bool,
    /// Whether the user has seen a drawing of the graph, which settles any doubt too.
    pub is_seen: bool,
    pub cancel: Cancel,
}

/// The board of these names, which need no reading.
pub fn of_names<Name: AsRef<str>>(
    cells: impl IntoIterator<Item = Name>,
    edges: impl IntoIterator<Item = [Name; 2]>,
    options: &GraphOptions,
) -> Result<Board, InputError> {
    let mut mentions = Mentions::new(&Watch::new(&options.cancel));
    cells.into_iter().try_for_each(|name| mentions.cell(name.as_ref()).map(drop))?;
    edges.into_iter().try_for_each(|[a, b]| mentions.join(a.as_ref(), b.as_ref()))?;
    mentions.into_board()
}

pub fn read(text: &str, options: &GraphOptions, notes: &mut Vec<Note>) -> Result<Board, InputError> {
    let watch = &Watch::new(&options.cancel);
    let read = mentions(text, options.format, watch, notes);
    let mut mentions = watch.check().and(read)?;
    if let Some(name) = mentions.names().first().filter(|_| !mentions.has_edges()) {
        mentions.suspect(InputError::new(GraphDoubt::NoEdges { name: Word::new(name) }));
    }
    let weight = mentions.weight.take().filter(|_| !options.is_unweighted);
    let doubt = mentions.doubt.take().filter(|_| options.format.is_none() && !options.is_seen);
    weight.or(doubt).map_or_else(|| mentions.into_board(), Err)
}

fn mentions(
    text: &str,
    format: Option<GraphFormat>,
    watch: &Watch,
    notes: &mut Vec<Note>,
) -> Result<Mentions, InputError> {
    let whole = Excerpt::whole(text.trim_start_matches('\u{feff}'));
    if let Some(mentions) = graphml::read(&whole, watch) {
        return mentions;
    }
    foreign::refuse(&whole, Remedy::SaveGraph)?;
    refuse_lookalikes(&whole)?;
    if let Some(mentions) = dot::read(&whole, watch) {
        return mentions;
    }
    let mut comments = whole.text.match_indices('#').filter(|&(at, _)| !whole.text[..at].ends_with('"'));
    comments.try_for_each(|(at, _)| foreign::refuse_sheet_error(&whole.from(at)))?;
    let mentions = dimacs::read(&whole, watch).or_else(|| literal::read(&whole, format, watch));
    let as_lines = || lines(&Excerpt::whole(&rows::prepared(whole.text, watch)?), format, watch, notes);
    mentions.unwrap_or_else(as_lines)
}

fn lines(
    text: &Excerpt,
    format: Option<GraphFormat>,
    watch: &Watch,
    notes: &mut Vec<Note>,
) -> Result<Mentions, InputError> {
    let rows = || Rows::new(text, None, watch);
    if let Some(mentions) = adjacency::read_multiline(text, watch) {
        return mentions;
    }
    match format {
        Some(GraphFormat::Edges) => edges::read(text, true, watch, notes),
        Some(GraphFormat::Adjacency) => adjacency::read(text, watch, notes),
        Some(GraphFormat::Matrix) => matrix::read(rows, watch),
        None if adjacency::has_colons(text) => adjacency::read(text, watch, notes),
        None if matrix::shows_itself(rows) => {
            notes.push(Note::Matrix);
            matrix::read(rows, watch)
        }
        None => edges::read(text, false, watch, notes),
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
    Err(foreign::unread(name, Remedy::SaveGraph, &first))
}
