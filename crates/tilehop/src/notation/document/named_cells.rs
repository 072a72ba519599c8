//! An object that gives the token on each named cell of a graph: `{"a": 1, "c": 2}`.

use rustc_hash::FxHashMap;

use crate::error::{InputError, PositionFault, Word};
use crate::model::{Board, Shape};
use crate::notation::cells::blanks::Hints;
use crate::notation::text::Excerpt;
use crate::notation::text::json::Entries;
use crate::notation::text::lexer::normalised;
use crate::notation::text::roles::Role;

/// Whether the keys of an object are cells of `board`, and not columns such as `start`.
pub fn are_keys(entries: &Entries, board: &Board) -> bool {
    let is_token = |(_, value): &(String, Excerpt)| !value.starts_with(['[', '{']) && !value.contains(' ');
    let is_cell = |key: &str| (0..board.cells()).any(|cell| board.cell_name(cell) == key);
    let start =
        || entries.iter().find(|(key, _)| matches!(Role::of(key), Some(Role::Start | Role::Position)));
    board.shape() == Shape::Graph
        && entries.iter().all(is_token)
        && start().is_none_or(|(key, _)| is_cell(key))
}

/// The list of what `entries` put on the cells of `board`. A cell that they leave out is blank.
pub fn as_list(entries: &Entries, board: &Board, hints: Hints) -> Result<String, InputError> {
    let names: Vec<String> = (0..board.cells()).map(|cell| board.cell_name(cell)).collect();
    let cell_of: FxHashMap<String, usize> =
        names.iter().map(|name| normalised(name).into()).zip(0..).collect();
    let mut tokens: Vec<Option<&str>> = vec![None; names.len()];
    for (name, token) in entries {
        let Some(&cell) = cell_of.get(name) else {
            return Err(token.error(PositionFault::UnknownCell { name: Word::new(name) }));
        };
        if tokens[cell].replace(token.as_str()).is_some() {
            return Err(token.error(PositionFault::CellGivenTwice { name: Word::new(name) }));
        }
    }
    let is_blank =
        |token: &&str| hints.is_blank(token.trim_matches('"')) || matches!(*token, "null" | "\"\"");
    let spelled = tokens.iter().flatten().copied().find(is_blank).filter(|_| hints.blank != Some("."));
    if let (Some(blank), Some(cell)) = (spelled, tokens.iter().position(Option::is_none)) {
        return Err(InputError::new(PositionFault::CellLeftOut {
            name: Word::new(&names[cell]),
            blank: Word::new(blank),
        }));
    }
    Ok(format!("[{}]", tokens.iter().map(|token| token.unwrap_or("null")).collect::<Vec<_>>().join(", ")))
}
