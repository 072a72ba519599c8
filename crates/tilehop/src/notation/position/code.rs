//! A position inside a line of a program: `new int[]{...};`, `start([...]).`, `(setq s '(...))`.

use std::ops::Range;

use super::change::TextChange;
use super::plainness::MIN_RECTANGLE;
use crate::notation::text::lexer::{self, CLOSING, MAX_DEPTH, OPENING, is_bracket, is_line_end, words};
use crate::notation::text::{Draft, Excerpt};

/// A type such as `[[u8; 4]; 4]` has at most this many digits. More would be the cells of another position.
const MAX_DIGITS: usize = 6;
/// What Lisp writes inside the bracket of a list that is not quoted.
const LISP_MAKERS: [&str; 2] = ["list ", "vector "];

/// `draft` without the code around its position, if it has any.
pub fn unwrapped<'a>(draft: &Draft<'a>) -> Option<(Draft<'a>, TextChange<'a>)> {
    let excerpt = draft.excerpt();
    let first = excerpt.filled_lines().next()?.trimmed();
    let code = excerpt.from(first.range.start);
    let list = innermost_list(&code);
    let value =
        list.clone().or_else(|| assigned(&first).filter(|_| excerpt.filled_lines().nth(1).is_none()))?;
    let before = code.part(code.range.start..value.start);
    let inside = code.text[value.clone()].strip_prefix('(').unwrap_or("");
    let maker = LISP_MAKERS.iter().find(|maker| inside.starts_with(*maker));
    let maker = maker.map(|maker| value.start + 1..value.start + maker.len());
    if value.start > first.range.end || !is_code(&before) || before.is_empty() && maker.is_none() {
        return None;
    }
    let after = code.from(value.end).pieces(is_line_end).map(|line| line.range);
    let end = maker.as_ref().map_or(value.start, |maker| maker.end);
    let shown = code.text[before.range.start..end].trim().to_owned();
    let edited = draft.without([before.range].into_iter().chain(maker).chain(after));
    Some((edited, TextChange::Code { before: shown, is_list: list.is_some() }))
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
        let Some(inner) = last_brackets(&inside).filter(is_passed_on) else { break };
        list = inner;
    }
    let text = &code.text[list.clone()];
    // Brackets around fewer words than a board has are a type's, or part of a label.
    (words(text).count() >= MIN_RECTANGLE || text.contains(lexer::is_quote)).then_some(list)
}

/// The pair of brackets that ends `code`, but for the end of a statement and a comment.
fn last_brackets(code: &Excerpt) -> Option<Range<usize>> {
    let mut depth = 0usize;
    let mut start = 0;
    for bracket in code.matches(is_bracket) {
        let at = code.of(bracket).range.start;
        if bracket.starts_with(OPENING) {
            start = if depth == 0 { at } else { start };
            depth += 1;
            continue;
        }
        depth = depth.checked_sub(1)?;
        if depth > 0 {
            continue;
        }
        let rest = code.text[at + 1..code.range.end]
            .trim_start_matches(|c: char| c.is_whitespace() || ";.".contains(c));
        let is_comment = lexer::is_comment(rest) || rest.starts_with('%');
        if rest.is_empty() || is_comment && !rest.trim_end().contains(is_line_end) {
            return Some(start..at + 1);
        }
    }
    None
}

/// What follows the `=` of `line`, without the end of the statement.
fn assigned(line: &Excerpt) -> Option<Range<usize>> {
    let (_, value) = line.split_once('=')?;
    Some(line.of(value.trim_end_matches(';')).range)
}

/// Whether `before` can be a declaration or a call, and holds no cells of its own.
fn is_code(before: &str) -> bool {
    let mut lists = before.split(OPENING).skip(1).filter_map(|rest| rest.split_once(CLOSING));
    let has_list = lists.any(|(inside, _)| words(inside).count() >= MIN_RECTANGLE);
    let has_cells = before.split(lexer::is_separator).any(|word| matches!(word, "." | "_" | "0"))
        || before.contains([',', '/']) && !before.contains('=');
    !has_list
        && !has_cells
        && !before.starts_with(|c: char| c.is_ascii_digit())
        && !before.contains('"')
        && before.matches(|c: char| c.is_ascii_digit()).count() <= MAX_DIGITS
}
