//! Lines above a position that show what they are by their own words: titles, names and sizes.

use crate::notation::cells::{list, table};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{
    closes_brackets, has_digits, is_digits, is_separator, whole_float, words,
};
use crate::notation::text::roles::Role;

/// The most lines that may stand above a position. A spreadsheet's export details take about five.
pub const MAX_HEADING_LINES: usize = 8;

/// Whether `line` holds more than numbers, the marks of blanks and walls, and what separates them.
pub fn has_words(line: &Excerpt) -> bool {
    let is_numeric = |c: char| c.is_ascii_digit() || is_separator(c) || "._*-xX×空@?\"'`[](){}".contains(c);
    // An `x` is a blank, or is in a size, but `x1` among other words is a label.
    let is_label = |word: &str| word.strip_prefix(['x', 'X']).is_some_and(is_digits);
    (!line.chars().all(is_numeric) || words(line).nth(1).is_some() && words(line).any(is_label))
        && !words(line).all(|word| whole_float(word).is_some())
        && list::find(line).is_none()
}

/// Whether `line` only names the position below it, as `Goal:` and `int a[3][3] =` do.
pub fn is_name(line: &Excerpt) -> bool {
    let text = line.trim_end();
    let after_colon = text.split_once(':').map_or("", |(_, rest)| rest);
    let has_cells = after_colon.trim_start_matches('*').contains(['.', '_', '*', '?', '@']);
    text.ends_with('=') && has_words(line) || Role::of(text).is_some() && !has_cells
}

/// Whether `line` begins with the name of a start or a goal, as `Goal` and `goal: 1 2 3` do.
pub fn is_headed(line: &Excerpt) -> bool {
    matches!(Role::of(line.split([':', '=']).next().unwrap_or("")), Some(Role::Start | Role::Goal))
}

/// How many of the first lines of `excerpt` cannot be rows: names, and words above numbers or a list.
pub fn count(excerpt: &Excerpt) -> usize {
    let top = || excerpt.filled_lines().take(MAX_HEADING_LINES);
    let titles: Vec<Excerpt> = top().take_while(|line| has_words(line) && is_title(line)).collect();
    let Some(last) = titles.last() else { return 0 };
    if top().nth(titles.len()).is_some_and(|line| is_headed(&line)) {
        return titles.len();
    }
    let below = excerpt.from(last.range.end);
    let are_numbers = below.filled_lines().any(|line| has_digits(line.as_str()))
        && !below.filled_lines().any(|line| has_words(&line));
    if are_numbers || list::find(&below).is_some() { titles.len() } else { top().take_while(is_name).count() }
}

/// Whether a line of words is neither a row with a remark or a fault in it, nor a named first row.
fn is_title(line: &Excerpt) -> bool {
    let text = line.as_str();
    if text.split(is_separator).any(|word| matches!(word, "." | "_")) || !closes_brackets(text) {
        return false;
    } else if text.trim_end().ends_with(':') {
        // No label ends with a colon.
        return true;
    } else if is_headed(line) && !is_name(line) && table::without_name(line).range != line.range {
        // `start: 152` is the first row, but `Target: 20 moves` is a title.
        return has_digits(text) && has_words(&table::without_name(line));
    } else if !has_digits(text) {
        return true;
    }
    let mut runs = text.split(|c: char| !c.is_alphabetic());
    let is_prose = runs.any(|run| run.chars().nth(1).is_some() || !run.is_ascii()) || text.contains('=');
    let lead = text.split(char::is_alphabetic).next().unwrap_or("");
    let leads_with_cells =
        lead.matches(|c: char| c.is_ascii_digit()).count() > 2 || words(lead).count() > 1 && has_digits(lead);
    let numbers = words(text).filter(|word| is_digits(word)).count();
    let is_named_row = numbers > 1 && !has_words(&table::without_name(line));
    is_prose && !leads_with_cells && !is_named_row && 2 * numbers <= words(text).count()
}

/// The numbers of a line such as `3`, `3 4` or `3x4`.
pub fn size(line: &str) -> Option<(usize, Option<usize>)> {
    let words =
        line.split(|c: char| c.is_whitespace() || ",;\"xX×*".contains(c)).filter(|word| !word.is_empty());
    let numbers: Option<Vec<usize>> =
        words.take(3).map(|word| word.parse().ok().filter(|&number| number > 0)).collect();
    match numbers?[..] {
        [side] if !line.contains(['x', 'X', '*']) => Some((side, None)),
        [rows, columns] if rows.min(columns) > 1 || line.contains(['x', 'X']) => Some((rows, Some(columns))),
        _ => None,
    }
}
