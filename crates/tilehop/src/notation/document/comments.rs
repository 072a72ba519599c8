//! A `#` that was meant as a cell: a blank, a wall, or a spreadsheet's error. As a comment it would take
//! the rest of its row away, and what is left may be a board too.

use rustc_hash::FxHashSet;

use crate::error::InputError;
use crate::model::{MAX_CELLS, Position};
use crate::notation::position::plainness::tokens;
use crate::notation::text::lexer::is_line_end;
use crate::notation::text::{Draft, Excerpt, foreign};

/// With more comments than this the text is not read again. Each row of the tallest board may have one.
const MAX_COMMENTS: usize = MAX_CELLS;

/// The comments of `text` in which no word has more than one letter, so that they could be cells.
pub fn like_cells(text: &str) -> Result<Vec<Excerpt<'_>>, InputError> {
    let lines = text.find('#').into_iter().flat_map(|_| Excerpt::whole(text).pieces(is_line_end));
    let mut found = Vec::new();
    for comment in lines.filter_map(|line| Some(line.from(line.range.start + line.find('#')?))) {
        foreign::refuse_sheet_error(&comment)?;
        let is_prose = comment.split(|c: char| !c.is_alphabetic()).any(|run| run.len() > 1);
        found.extend((!is_prose).then_some(comment));
        if found.len() > MAX_COMMENTS {
            return Ok(Vec::new());
        }
    }
    Ok(found)
}

/// `text` with a blank for each `#` in those `comments`.
pub fn as_blanks<'a>(text: &'a str, comments: &[Excerpt]) -> Draft<'a> {
    let marks = comments.iter().flat_map(|comment| comment.places_of('#'));
    Draft::from(Excerpt::whole(text)).edited(marks.map(|place| (place, ".")))
}

/// Whether the start that is read `with` those blanks is likelier than the one that is read `without`.
pub fn hide_cells(without: &Position, with: &Position) -> bool {
    let are_numbered = |position: &Position| {
        let mut seen = FxHashSet::default();
        let cells = position.cells().len();
        tokens(position).all(|token| seen.insert(token) && token.number().is_none_or(|n| n as usize <= cells))
    };
    // A `0` that was the blank is a token beside a `.`, which adds none.
    let count = |position: &Position| tokens(position).filter(|token| token.number() != Some(0)).count();
    with.cells().len() > without.cells().len()
        && count(with) > count(without)
        && (are_numbered(with) || !are_numbered(without))
}
