//! The kinds of line in a batch that hold no puzzle, and the number before one that does.

/// Whether `line` is empty, or an empty row of a spreadsheet.
pub fn is_gap(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"，；\u{1a}".contains(c))
}

/// Whether `line` is a gap, or a rule or a fence of Markdown.
pub fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;|\"-=+:，；\u{1a}".contains(c)) || line.starts_with("```")
}

/// Whether `line` is a comment. A spreadsheet's error, such as `#REF!` or `#N/A`, is not one: it stands for a
/// puzzle that was lost.
#[inline]
pub fn is_comment(line: &str) -> bool {
    !line.starts_with(|c: char| c.is_ascii_digit())
        && line.trim_start().strip_prefix(['#', '＃']).is_some_and(|rest| !is_error(rest))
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

/// No batch numbers its lines with more digits, and a longer number may be a 2x4 board.
const MAX_DIGITS: usize = 7;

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
        let (number, after) = line
            .split_at(line.find(|c: char| !c.is_ascii_digit()).filter(|end| (1..=MAX_DIGITS).contains(end))?);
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
