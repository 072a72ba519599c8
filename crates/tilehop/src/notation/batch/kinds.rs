//! The kinds of line in a batch, as far as their characters show.

use crate::error::{BatchFault, InputError, Remedy};
use crate::notation::position::count_up;
use crate::notation::text::lexer::{normalised, whole_float, words};
use crate::notation::text::roles::Role;

/// Whether `line` is empty, or an empty row of a spreadsheet.
pub fn is_gap(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"，；\u{1a}".contains(c))
}

/// Whether `line` is a gap, or a rule or a fence of Markdown.
#[inline]
pub fn is_blank(line: &str) -> bool {
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    line.chars().all(|c| c.is_whitespace() || ",;|\"-=+:，；\u{1a}".contains(c)) || line.starts_with("```")
}

/// Whether `line` is a comment. A spreadsheet's error, such as `#REF!` or `#N/A`, is not one: it stands for a
/// puzzle that was lost.
#[inline]
pub fn is_comment(line: &str) -> bool {
    if line.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let line = line.trim_start();
    line.starts_with("//") || line.strip_prefix(['#', '＃']).is_some_and(|rest| !is_error(rest))
}

pub fn is_skipped(line: &str) -> bool {
    is_blank(line) || is_comment(line)
}

/// The role that `line` gives to the board on it or below it, as `Goal` and `Start: 123.` do.
pub fn heading_of(line: &str) -> Option<Role> {
    let name = line.split([':', '：']).next().unwrap_or("");
    // The tokens of `end.` spell a name by chance.
    let is_name = !is_skipped(line) && !line.contains("->") && !name.contains(['.', '_', '*', '{']);
    is_name.then(|| Role::of(name)).flatten()
}

/// Whether `line` is like `"start": "123.",`. The rest of its object, with any goal, is on other lines.
pub fn is_json_entry(line: &str) -> bool {
    line.trim_start()
        .strip_prefix('"')
        .and_then(|rest| rest.split_once('"'))
        .is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// The error for a board that is headed as a goal, and so belongs to another one.
pub fn headed_goal() -> InputError {
    InputError::new(BatchFault::HeadedGoal).advising(Remedy::UseSolve).advising(Remedy::WriteArrow)
}

/// Whether `rest`, which follows a `#`, begins with the code of such an error.
fn is_error(rest: &str) -> bool {
    let field = rest.split([',', ';', '\t']).next().unwrap_or(rest).trim_end();
    let is_code = |code: &str| {
        !code.is_empty() && code.bytes().all(|byte| byte.is_ascii_uppercase() || b"/0".contains(&byte))
    };
    field == "N/A" || field.strip_suffix(['!', '?']).is_some_and(is_code)
}

/// Whether `line` has a word of three letters or more before any arrow. Reading the line does not tell a title
/// from a puzzle, since words may be tokens and a spreadsheet pads a title with what look like blanks.
pub fn has_prose(line: &str) -> bool {
    let start = line.split("->").next().unwrap_or(line);
    start.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 2)
}

/// Whether `line` is like `,a,b,c`, `t1 t2 t3 t4` or `0,1,2,3`, the last perhaps among words such as `id`.
pub fn counts_up(line: &str) -> bool {
    let as_integer = |word: &str| whole_float(word).map_or(word.into(), |number| number.to_string());
    let line = &*normalised(line);
    let spelled: Vec<String> = words(line).map(as_integer).collect();
    let words = || spelled.iter().map(String::as_str);
    let counts = |words: Vec<&str>| {
        let stem = words.first().and_then(|first| first.strip_suffix(['0', '1', 'a', 'A']));
        words.len() > 2
            && stem
                .is_some_and(|stem| count_up(words.iter().map(|word| word.strip_prefix(stem).unwrap_or(""))))
    };
    // The `x` of `1 2 3 x` is a blank.
    let is_name = |word: &&str| word.contains(char::is_alphabetic) && !word.eq_ignore_ascii_case("x");
    !line.contains(['/', '[', '(', '{'])
        && (counts(words().collect()) || counts(words().filter(|word| !is_name(word)).collect()))
}

/// Whether `line` can be nothing but a puzzle, right or wrong, so that no other line need be awaited.
pub fn is_meant_as_puzzle(line: &str) -> bool {
    let line = line.trim();
    let is_compact = line.len() > MAX_COUNT_DIGITS
        && line.bytes().all(|byte| byte.is_ascii_digit() || b"._x".contains(&byte));
    let has_rows = line.contains('/') && line.contains(' ');
    !has_prose(line) && (is_compact || has_rows || line.contains("->"))
}

/// No batch counts or numbers its lines with more digits, and a longer number may be a 2x4 board.
pub const MAX_COUNT_DIGITS: usize = 7;

/// A line that begins with a number, as in `12  1 5 2...` or `12. 152483076`.
pub struct Numbered<'a> {
    pub number: &'a str,
    /// What is between the number and the rest.
    pub gap: &'a str,
    pub rest: &'a str,
}

impl<'a> Numbered<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let line = line
            .strip_prefix('(')
            .filter(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(") "))
            .unwrap_or(line);
        let (number, after) = line.split_at(
            line.find(|c: char| !c.is_ascii_digit()).filter(|end| (1..=MAX_COUNT_DIGITS).contains(end))?,
        );
        // A full stop is also a blank, so it is a mark only before a space.
        let unmarked = after
            .strip_prefix([')', ':', ',', ';', '、'])
            .or(after.strip_prefix(". "))
            .or(after.strip_prefix(".\t"));
        let rest = unmarked.unwrap_or(after).trim_start();
        (rest.len() < after.len() && !rest.is_empty() && !rest.starts_with("->")).then(|| Self {
            number,
            gap: &after[..after.len() - rest.len()],
            rest,
        })
    }

    /// Whether the gap after the number is unlike those between the cells.
    pub fn is_set_apart(&self) -> bool {
        !self.rest.contains(self.gap) && self.gap != " "
    }
}
