//! A position in brackets, as Python, NumPy, JSON or C writes it. The innermost lists are its rows.

use super::layout::{CellLayout, whole_part};
use crate::error::{InputError, PositionFault, TextFault, Word};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{self, CLOSING, MAX_DEPTH, OPENING, is_bracket, is_line_end, is_quote};

/// What Rust, Java and Kotlin write before the bracket of an inner list.
const LIST_MAKERS: [&str; 6] = ["vec!", "List.of", "Arrays.asList", "listOf", "arrayOf", "intArrayOf"];

/// `excerpt` from its first bracket or call on, if it is a list. `board =` or `start:` may come before.
pub fn find<'a>(excerpt: &Excerpt<'a>) -> Option<Excerpt<'a>> {
    let line = excerpt.filled_lines().next()?.as_str().trim_start_matches([',', ';', ' ']);
    let after = |mark: char| line.split_once(mark).map(|(_, value)| value);
    let is_list = |value: &&str| {
        let call = value.trim_start_matches(is_name);
        value.starts_with(OPENING) || call.strip_prefix('(').is_some_and(|rest| rest.starts_with(OPENING))
    };
    let value =
        [Some(line), after('='), after(':')].into_iter().flatten().map(str::trim_start).find(is_list)?;
    Some(excerpt.from(excerpt.of(value).range.start))
}

/// Where the first list of `excerpt` ends, if it begins with one.
pub fn end_of_first(excerpt: &Excerpt) -> Option<usize> {
    let mut layout = CellLayout::default();
    let mut parser = ListParser::new(find(excerpt)?, &mut layout);
    parser.item(0).ok().map(|_| parser.rest.range.start)
}

/// Reads `list` into `layout`. Returns whether a word may be several cells, as in `["123", "456", "78."]`.
pub fn read(list: &Excerpt, layout: &mut CellLayout) -> Result<bool, InputError> {
    let mut parser = ListParser::new(list.clone(), layout);
    let mut is_nested = false;
    loop {
        is_nested |= parser.item(0)? == ItemKind::Rows;
        while matches!(parser.peek(), Some(',' | ';')) {
            parser.take(1);
        }
        let Some(next) = parser.peek() else { break };
        if !find(&parser.rest).is_some_and(|list| parser.rest.starts_with(list.as_str())) {
            return Err(parser.take(next.len_utf8()).error(PositionFault::MoreAfterList));
        }
    }
    let ListParser { rows, has_strings, .. } = parser;
    // A flat list may be laid out in rows, or only wrapped.
    if rows == 1 && layout.shape(list.text).is_err() && !layout.has_marked_rows {
        layout.forget_rows();
    }
    layout.has_marked_rows |= rows > 1;
    layout.is_nested = is_nested;
    Ok(has_strings || layout.cells.len() <= 1 || layout.rows() == layout.cells.len())
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '.'
}

struct ListParser<'a, 'l> {
    rest: Excerpt<'a>,
    layout: &'l mut CellLayout,
    /// Whether a line has ended since the last word or mark.
    is_new_line: bool,
    /// How many innermost lists have been read.
    rows: usize,
    has_strings: bool,
}

/// What an item turned out to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ItemKind {
    Cell,
    Row,
    Rows,
}

impl<'a, 'l> ListParser<'a, 'l> {
    fn new(rest: Excerpt<'a>, layout: &'l mut CellLayout) -> Self {
        Self { rest, layout, is_new_line: false, rows: 0, has_strings: false }
    }

    /// The next character that is not space or comment.
    fn peek(&mut self) -> Option<char> {
        let rest = self.rest.of(lexer::after_comments(&self.rest, lexer::is_comment));
        self.is_new_line |= self.rest[..self.rest.len() - rest.len()].contains(is_line_end);
        self.rest = rest;
        self.rest.chars().next()
    }

    fn take(&mut self, bytes: usize) -> Excerpt<'a> {
        self.is_new_line = false;
        self.rest.range.start += bytes;
        self.rest.part(self.rest.range.start - bytes..self.rest.range.start)
    }

    /// Reads a list, a call, a string or a word, inside `depth` brackets.
    fn item(&mut self, depth: usize) -> Result<ItemKind, InputError> {
        let text = self.rest.as_str();
        if text.starts_with(OPENING) {
            return self.list(depth);
        } else if text.starts_with(is_quote) {
            return self.string();
        }
        let is_end = |c: char| c.is_whitespace() || ",;/#".contains(c) || is_bracket(c);
        let word = self.take(text.find(is_end).unwrap_or(text.len()));
        if self.rest.starts_with(OPENING) && LIST_MAKERS.contains(&word.as_str()) {
            return self.list(depth);
        } else if self.rest.starts_with('(') && word.starts_with(char::is_alphabetic) {
            return self.call(depth);
        }
        let length = match word.as_str() {
            "None" | "null" | "nan" | "NaN" => 0,
            "..." => return Err(word.error(PositionFault::Ellipsis)),
            word => whole_part(word).unwrap_or(word.len()),
        };
        self.layout.add_cell(word.head(length)).and(Ok(ItemKind::Cell))
    }

    /// `array([...], dtype=int8)` or `np.int64(3)` stands for its first argument.
    fn call(&mut self, depth: usize) -> Result<ItemKind, InputError> {
        let open = self.open(depth)?;
        self.peek();
        let item = self.item(depth + 1)?;
        let end = lexer::closing_bracket(&self.rest, '(', ')').ok_or_else(|| open.never_closed())?;
        match self.take(end + 1).trimmed() {
            rest if rest.as_str() == ")" || rest.contains('=') => Ok(item),
            rest => Err(rest.error(PositionFault::CallArguments)),
        }
    }

    fn string(&mut self) -> Result<ItemKind, InputError> {
        let closing = lexer::closing_quote(&self.rest).filter(|&end| !self.rest[..end].contains(is_line_end));
        let open = self.take(1);
        let string = self.take(closing.ok_or_else(|| open.never_closed())? - 1).trimmed();
        self.layout.has_escapes |= string.contains('\\');
        self.take(1);
        self.has_strings = true;
        if !string.contains([' ', ',']) {
            return self.layout.add_cell(string).and(Ok(ItemKind::Cell));
        }
        string.words(|c| c == ' ' || c == ',').try_for_each(|word| self.layout.add_cell(word))?;
        self.layout.end_row();
        Ok(ItemKind::Row)
    }

    fn open(&mut self, depth: usize) -> Result<Excerpt<'a>, InputError> {
        let open = self.take(1);
        if depth == MAX_DEPTH { Err(open.too_deep()) } else { Ok(open) }
    }

    fn list(&mut self, depth: usize) -> Result<ItemKind, InputError> {
        let open = self.open(depth)?;
        let closing = CLOSING[OPENING.iter().take_while(|&&c| !open.starts_with(c)).count()];
        let first_cell = self.layout.cells.len();
        let mut kind = None;
        let mut follows_item = false;
        loop {
            let next = self.peek().ok_or_else(|| open.never_closed())?;
            let here = self.rest.head(next.len_utf8());
            let item = match next {
                _ if next == closing => break,
                ':' if follows_item => {
                    return Err(here.error(PositionFault::ObjectInList));
                }
                ']' | ')' | '}' => {
                    return Err(here.error(TextFault::WrongBracket {
                        wanted: Word::new(closing),
                        found: Word::new(next),
                    }));
                }
                ';' | '/' => {
                    self.take(1);
                    self.layout.has_marked_rows = true;
                    follows_item = false;
                    self.layout.end_row();
                    continue;
                }
                ',' => {
                    self.take(1);
                    if std::mem::take(&mut follows_item) {
                        continue;
                    }
                    self.layout.add_cell(here.head(0)).and(Ok(ItemKind::Cell))?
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
                Some(ItemKind::Rows) => {
                    return Err(here.error(PositionFault::SecondList));
                }
                Some(last) if last != item => return Err(here.error(PositionFault::MixedList)),
                _ => {}
            }
        }
        let whole = open.part(open.range.start..self.take(1).range.end);
        if self.layout.cells.len() == first_cell {
            return Err(whole.error(PositionFault::EmptyList));
        }
        self.layout.end_row();
        self.rows += usize::from(kind == Some(ItemKind::Cell));
        Ok(if kind == Some(ItemKind::Cell) { ItemKind::Row } else { ItemKind::Rows })
    }
}
