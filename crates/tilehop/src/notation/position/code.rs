//! A position inside a line of a program: `new int[]{...};`, `start([...]).`, `(setq s '(...))`.

use std::ops::Range;

use super::change::Change;
use crate::notation::text::lexer::{CLOSING, MAX_DEPTH, OPENING, is_quote, is_separator, words};
use crate::notation::text::{Draft, Excerpt};

/// A type such as `[[u8; 4]; 4]` has so many digits at most. More would be the cells of another position.
const MAX_DIGITS: usize = 6;
/// A 2x2 board has so many cells. Brackets around fewer words are a type's, or part of a label.
const MIN_CELLS: usize = 4;
/// What Lisp writes inside the bracket of a list that is not quoted.
const LISP_MAKERS: [&str; 2] = ["list ", "vector "];

/// `draft` without the code around its position, if it has any.
pub fn unwrapped<'a>(draft: &Draft<'a>) -> Option<(Draft<'a>, Change<'a>)> {
    let excerpt = draft.excerpt();
    let first = excerpt.filled_lines().next()?.trimmed();
    let code = excerpt.from(first.range.start);
    let list = innermost_list(&code);
    let value =
        list.clone().or_else(|| assigned(&first).filter(|_| excerpt.filled_lines().nth(1).is_none()))?;
    let before = code.part(code.range.start..value.start);
    let inside = &code.text[value.start..value.end];
    let maker = LISP_MAKERS
        .iter()
        .find(|maker| inside.strip_prefix('(').is_some_and(|rest| rest.starts_with(*maker)));
    let maker = maker.map(|maker| value.start + 1..value.start + maker.len());
    if value.start > first.range.end
        || !is_code(before.as_str())
        || before.range.is_empty() && maker.is_none()
    {
        return None;
    }
    let after = code.from(value.end).pieces(|c| c == '\n' || c == '\r').map(|line| line.range);
    let shown = code.text[before.range.start..maker.as_ref().map_or(value.start, |maker| maker.end)]
        .trim()
        .to_owned();
    let edited = draft.without([before.range].into_iter().chain(maker).chain(after));
    Some((edited, Change::Code { before: shown, is_list: list.is_some() }))
}

/// The last list of `code`, inside any calls that only pass it on.
fn innermost_list(code: &Excerpt) -> Option<Range<usize>> {
    let mut list = last_brackets(code)?;
    for _ in 0..MAX_DEPTH {
        let inside = code.part(list.start + 1..list.end - 1).trimmed();
        let is_passed_on = |inner: &Range<usize>| {
            let head = &code.text[inside.range.start..inner.start];
            head.starts_with(|c: char| c.is_alphabetic() || c == '\'') && !head.contains(',') && is_code(head)
        };
        match last_brackets(&inside).filter(is_passed_on) {
            Some(inner) => list = inner,
            None => break,
        }
    }
    let text = &code.text[list.clone()];
    (words(text).count() >= MIN_CELLS || text.contains(is_quote)).then_some(list)
}

/// The pair of brackets that ends `code`, but for the end of a statement and a comment.
fn last_brackets(code: &Excerpt) -> Option<Range<usize>> {
    let (mut depth, mut start) = (0usize, 0);
    for (at, bracket) in code.as_str().match_indices(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        let at = code.range.start + at;
        if bracket.starts_with(OPENING) {
            start = if depth == 0 { at } else { start };
            depth += 1;
            continue;
        }
        depth = depth.checked_sub(1)?;
        if depth > 0 {
            continue;
        }
        let rest =
            code.from(at + 1).as_str().trim_start_matches(|c: char| c.is_whitespace() || ";.".contains(c));
        let is_comment = ["//", "#", "%", "```"].iter().any(|mark| rest.starts_with(mark));
        if rest.is_empty() || is_comment && !rest.trim_end().contains(['\n', '\r']) {
            return Some(start..at + 1);
        }
    }
    None
}

/// What follows the `=` of `line`, without the end of the statement.
fn assigned(line: &Excerpt) -> Option<Range<usize>> {
    let (_, value) = line.as_str().split_once('=')?;
    Some(line.of(value.trim_end_matches(';')).range)
}

/// Whether `before` can be a declaration or a call, and holds no cells of its own.
fn is_code(before: &str) -> bool {
    let has_list = before
        .split(OPENING)
        .skip(1)
        .any(|rest| rest.split_once(CLOSING).is_some_and(|(inside, _)| words(inside).count() >= MIN_CELLS));
    let has_cells = before.split(is_separator).any(|word| matches!(word, "." | "_" | "0"))
        || before.contains([',', '/']) && !before.contains('=');
    !has_list
        && !has_cells
        && !before.starts_with(|c: char| c.is_ascii_digit())
        && !before.contains('"')
        && before.matches(|c: char| c.is_ascii_digit()).count() <= MAX_DIGITS
}
