//! The characters that have a meaning in the notation, and the words that can be labels.

use std::borrow::Cow;

use crate::error::{InputError, LabelFault, PositionFault, Word};
use crate::model::Label;

/// The brackets of a list. Each is closed by the one at the same index of [`CLOSING`].
pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];
/// The most brackets that may be open at once. No real input comes near it, and it bounds recursion.
pub const MAX_DEPTH: usize = 8;
/// What may stand between a start and its goal. Only the first can never be part of a label.
pub const ARROWS: [&str; 6] = ["->", "=>", "→", "⇒", "⟶", "-》"];

/// Whether `c` ends a cell in a position's text.
pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '/' | '|' | '\u{2500}'..='\u{257f}')
}

pub fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`')
}

pub fn is_bracket(c: char) -> bool {
    OPENING.contains(&c) || CLOSING.contains(&c)
}

/// Whether `c` is an upright line of a Markdown or box-drawn table.
pub fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Whether `c` ends a field of a table, which may hold spaces or be empty.
pub fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '\t') || is_bar(c)
}

pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub fn starts_ignoring_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|head| head.eq_ignore_ascii_case(prefix))
}

/// Whether `text` begins with a comment that runs to the end of its line, or with a Markdown fence.
pub fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//") || text.starts_with("```")
}

/// `text` without the spaces, the `/* */` comments and the line comments that begin it.
pub fn after_comments(text: &str, is_line_comment: impl Fn(&str) -> bool) -> &str {
    let mut rest = text.trim_start();
    loop {
        let end = match rest.strip_prefix("/*") {
            Some(inside) => inside.find("*/").map(|at| at + "/**/".len()),
            None if is_line_comment(rest) => rest.find(is_line_end),
            None => return rest,
        };
        rest = rest[end.unwrap_or(rest.len())..].trim_start();
    }
}

/// Where the quote that begins `text` is closed. A backslash escapes the character after it.
pub fn closing_quote(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at)
}

/// Where a bracket is closed that was opened just before `text`.
pub fn closing_bracket(text: &str, open: char, close: char) -> Option<usize> {
    let mut depth = 1;
    text.find(|c| {
        depth += i32::from(c == open) - i32::from(c == close);
        depth == 0
    })
}

/// Whether `text` closes every bracket that it opens.
pub fn closes_brackets(text: &str) -> bool {
    text.matches(OPENING).count() <= text.matches(CLOSING).count()
}

pub fn ends_word(c: char) -> bool {
    is_separator(c) || is_quote(c) || is_bracket(c)
}

/// The words of `text`, without any quotes and brackets around them.
pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(ends_word).filter(|word| !word.is_empty())
}

/// The value of a whole number that is written as a float: `3.`, `3.0` or `3.000e+00`.
pub fn whole_float(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_float = digits.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['.', '+']);
    // Up to here every whole number has a float of its own.
    let is_exact = |value: &f64| value.fract() == 0.0 && value.abs() < (1u64 << f64::MANTISSA_DIGITS) as f64;
    is_float.then(|| word.parse().ok())?.filter(is_exact).map(|value| value as i64)
}

/// The ASCII character in whose place a Chinese keyboard or a word processor types `c`, or else `c`.
/// Unicode's NFKC would leave `、` and `。`.
pub fn ascii_form(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xfee0) as u8),
        '。' | '｡' => '.',
        '、' | '､' => ',',
        '【' => '[',
        '】' => ']',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '−' => '-',
        '\u{3000}' | '\u{a0}' | '\u{200b}' | '\u{feff}' => ' ',
        _ => c,
    }
}

/// `text` in [`ascii_form`]. One character becomes one, so lines and columns stay as they were.
pub fn normalised(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().all(|c| ascii_form(c) == c) {
        text.into()
    } else {
        text.chars().map(ascii_form).collect()
    }
}

impl Label {
    /// The label spelled `word`. Leading zeros and full width do not count: `07` and `７` are `7`.
    ///
    /// A label cannot be `.`, `@` or `?`, nor anything else that would read as part of a position's
    /// notation: a separator, `#`, `->`, the start of a list, a call or a quotation, or a word and a colon.
    pub fn new(word: &str) -> Result<Self, InputError> {
        if is_digits(word) {
            let spelled = |_| Self::of_word(word.trim_start_matches('0'));
            return Ok(word.parse::<u32>().map_or_else(spelled, Self::from));
        } else if let Cow::Owned(word) = normalised(word) {
            return Self::new(&word);
        }
        let opens_list = |(at, _): (usize, &str)| !word[..at].ends_with(char::is_alphanumeric);
        let why = if matches!(word, "" | "." | "@" | "?") {
            LabelFault::Reserved
        } else if word.contains(char::is_control) {
            LabelFault::Control
        } else if word.contains(|c| is_separator(c) || c == '#') || word.contains("->") {
            LabelFault::Separator
        } else if word.starts_with(is_quote) {
            LabelFault::Quote
        } else if word.match_indices(OPENING).any(opens_list) {
            LabelFault::Bracket
        } else if word.rfind(OPENING) > word.rfind(CLOSING) || !closes_brackets(word) {
            LabelFault::OpenBracket
        } else if word.len() > 1 && word.ends_with(':')
            || word.split_once(':').is_some_and(|(name, _)| !name.is_ascii())
        {
            LabelFault::Name
        } else {
            return Ok(Self::of_word(word));
        };
        Err(InputError::new(PositionFault::BadLabel { word: Word::new(word), why }))
    }
}
