//! A position in brackets, as Python, NumPy, JSON or C writes it. The innermost lists are its rows.

use super::layout::{Layout, whole_part};
use crate::error::{InputError, quoted};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{CLOSING, MAX_DEPTH, OPENING, is_quote};

/// What Rust, Java and Kotlin write before the bracket of an inner list.
const LIST_MAKERS: [&str; 6] = ["vec!", "List.of", "Arrays.asList", "listOf", "arrayOf", "intArrayOf"];

/// `excerpt` from its first bracket or call on, if it is a list. `board =` or `start:` may come before.
pub fn find<'a>(excerpt: &Excerpt<'a>) -> Option<Excerpt<'a>> {
    let line = excerpt.filled_lines().next()?.as_str().trim_start_matches([',', ';', ' ']);
    let values = [
        Some(line),
        line.split_once('=').map(|(_, value)| value),
        line.split_once(':').map(|(_, value)| value),
    ];
    let is_list = |value: &&str| {
        let call = value.trim_start_matches(is_name);
        value.starts_with(OPENING) || call.strip_prefix('(').is_some_and(|rest| rest.starts_with(OPENING))
    };
    let value = values.into_iter().flatten().map(str::trim_start).find(is_list)?;
    Some(excerpt.from(excerpt.of(value).range.start))
}

/// Where the first list of `excerpt` ends, if it begins with one.
pub fn end_of_first(excerpt: &Excerpt) -> Option<usize> {
    let mut layout = Layout::default();
    let mut parser = Parser::new(find(excerpt)?, &mut layout);
    parser.item(0).ok().map(|_| parser.rest.range.start)
}

/// Returns whether a word may be several cells, as in `["123", "456", "78."]`.
pub fn read(list: &Excerpt, layout: &mut Layout) -> Result<bool, InputError> {
    let mut parser = Parser::new(list.clone(), layout);
    loop {
        parser.item(0)?;
        while matches!(parser.peek(), Some(',' | ';')) {
            parser.take(1);
        }
        match (parser.peek(), find(&parser.rest)) {
            (None, _) => break,
            (Some(_), Some(next)) if parser.rest.as_str().starts_with(next.as_str()) => {}
            (Some(c), _) => {
                return Err(parser
                    .take(c.len_utf8())
                    .error("there is more after the position's last bracket"));
            }
        }
    }
    let Parser { rows, has_strings, .. } = parser;
    // A flat list may be laid out in rows, or only wrapped.
    if rows == 1 && layout.shape(list.text).is_err() && !layout.has_marked_rows {
        layout.forget_rows();
    }
    layout.has_marked_rows |= rows > 1;
    Ok(has_strings || layout.cells.len() <= 1 || layout.rows() == layout.cells.len())
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

struct Parser<'a, 'l> {
    rest: Excerpt<'a>,
    layout: &'l mut Layout,
    /// Whether a line has ended since the last word or mark.
    is_new_line: bool,
    /// The innermost lists so far.
    rows: usize,
    has_strings: bool,
}

/// What an item turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Cell,
    Row,
    Rows,
}

impl<'a, 'l> Parser<'a, 'l> {
    fn new(rest: Excerpt<'a>, layout: &'l mut Layout) -> Self {
        Self { rest, layout, is_new_line: false, rows: 0, has_strings: false }
    }

    /// The next character that is not space or comment.
    fn peek(&mut self) -> Option<char> {
        loop {
            let text = self.rest.as_str();
            let skipped = if text.starts_with('#') || text.starts_with("//") || text.starts_with("```") {
                text.find(['\n', '\r']).unwrap_or(text.len())
            } else if let Some(comment) = text.strip_prefix("/*") {
                comment.find("*/").map_or(text.len(), |end| end + 4)
            } else {
                text.len() - text.trim_start().len()
            };
            if skipped == 0 {
                return text.chars().next();
            }
            self.is_new_line |= text[..skipped].contains(['\n', '\r']);
            self.rest.range.start += skipped;
        }
    }

    fn take(&mut self, bytes: usize) -> Excerpt<'a> {
        self.is_new_line = false;
        self.rest.range.start += bytes;
        self.rest.part(self.rest.range.start - bytes..self.rest.range.start)
    }

    /// A list, a call, a string or a word, inside `depth` brackets.
    fn item(&mut self, depth: usize) -> Result<Item, InputError> {
        let text = self.rest.as_str();
        if text.starts_with(OPENING) {
            return self.list(depth);
        } else if let Some(quote) = text.chars().next().filter(|&c| is_quote(c)) {
            return self.string(quote);
        }
        let is_end =
            |c: char| c.is_whitespace() || ",;/#".contains(c) || OPENING.contains(&c) || CLOSING.contains(&c);
        let word = self.take(text.find(is_end).unwrap_or(text.len()));
        if self.rest.as_str().starts_with(OPENING) && LIST_MAKERS.contains(&word.as_str()) {
            return self.list(depth);
        } else if self.rest.as_str().starts_with('(') && word.as_str().starts_with(char::is_alphabetic) {
            return self.call(depth);
        }
        let length = match word.as_str() {
            "None" | "null" | "nan" | "NaN" => 0,
            "..." => return Err(word.error("the list was printed with cells left out")),
            word => whole_part(word).unwrap_or(word.len()),
        };
        self.layout.add_cell(word.of(&word.as_str()[..length])).and(Ok(Item::Cell))
    }

    /// `array([...], dtype=int8)` or `np.int64(3)` stands for its first argument.
    fn call(&mut self, depth: usize) -> Result<Item, InputError> {
        let open = self.open(depth)?;
        self.peek();
        let item = self.item(depth + 1)?;
        let mut unclosed = 1;
        let is_last = |c: char| {
            unclosed += i32::from(c == '(') - i32::from(c == ')');
            unclosed == 0
        };
        let end = self.rest.as_str().find(is_last).ok_or_else(|| never_closed(&open))?;
        match self.take(end + 1).trimmed() {
            rest if rest.as_str() == ")" || rest.as_str().contains('=') => Ok(item),
            rest => Err(rest.error("a call can hold one list or one cell, and settings such as `dtype=int`")),
        }
    }

    fn string(&mut self, quote: char) -> Result<Item, InputError> {
        let open = self.take(1);
        let length = self
            .rest
            .as_str()
            .find([quote, '\n', '\r'])
            .filter(|&end| self.rest.as_str()[end..].starts_with(quote));
        let string = self.take(length.ok_or_else(|| never_closed(&open))?).trimmed();
        self.take(1);
        self.has_strings = true;
        if !string.as_str().contains([' ', ',']) {
            return self.layout.add_cell(string).and(Ok(Item::Cell));
        }
        let mut words = string.pieces(|c| c == ' ' || c == ',').filter(|word| !word.range.is_empty());
        words.try_for_each(|word| self.layout.add_cell(word))?;
        self.layout.end_row();
        Ok(Item::Row)
    }

    fn open(&mut self, depth: usize) -> Result<Excerpt<'a>, InputError> {
        let open = self.take(1);
        if depth == MAX_DEPTH { Err(open.too_deep()) } else { Ok(open) }
    }

    fn list(&mut self, depth: usize) -> Result<Item, InputError> {
        let open = self.open(depth)?;
        let closing = CLOSING[OPENING.iter().take_while(|&&c| !open.as_str().starts_with(c)).count()];
        let (first_cell, mut kind, mut follows_item) = (self.layout.cells.len(), None, false);
        loop {
            let next = self.peek().ok_or_else(|| never_closed(&open))?;
            let here = self.rest.part(self.rest.range.start..self.rest.range.start + next.len_utf8());
            let item = match next {
                _ if next == closing => break,
                ':' if follows_item => {
                    return Err(here.error("an object cannot be part of a list, or have a title above it"));
                }
                ']' | ')' | '}' => {
                    return Err(here.error(format!("expected {}, not {}", quoted(closing), quoted(next))));
                }
                ',' | ';' | '/' => {
                    let mark = self.take(1);
                    if next != ',' {
                        self.layout.has_marked_rows = true;
                        self.layout.end_row();
                    }
                    if std::mem::take(&mut follows_item) || next != ',' {
                        continue;
                    }
                    self.layout.add_cell(mark.of(&mark.as_str()[..0])).and(Ok(Item::Cell))?
                }
                _ => {
                    // Only the lines of a list that is not itself a row can be rows.
                    if self.is_new_line && depth == 0 {
                        self.layout.end_row();
                    }
                    follows_item = true;
                    self.item(depth + 1)?
                }
            };
            match kind.replace(item) {
                Some(Item::Rows) => {
                    return Err(here.error("a position is one list of rows, and this is another"));
                }
                Some(last) if last != item => return Err(here.error("a list holds cells or rows, not both")),
                _ => {}
            }
        }
        let whole = open.part(open.range.start..self.take(1).range.end);
        if self.layout.cells.len() == first_cell {
            return Err(whole.error("this list is empty"));
        }
        self.layout.end_row();
        self.rows += usize::from(kind == Some(Item::Cell));
        Ok(if kind == Some(Item::Cell) { Item::Row } else { Item::Rows })
    }
}

fn never_closed(open: &Excerpt) -> InputError {
    open.error(format!("this {} is never closed", quoted(open.as_str())))
}
