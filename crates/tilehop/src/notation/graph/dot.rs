//! Undirected DOT. Only names and edges matter, so this is one pass over the tokens: a full parser
//! would build a tree of attributes for up to 64 MiB, and lose the place of an error.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::mentions::{DIRECTED, DIRECTED_GRAPH, Mentions, is_unit_weight, is_weight_name};
use crate::error::{InputError, quoted};
use crate::model::{Board, MAX_EDGES};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::MAX_DEPTH;

#[derive(Clone, Debug, PartialEq)]
enum Token<'a> {
    /// A name without quotes, which may be a keyword.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    Edge,
    Mark(char),
    End,
}

struct Parser<'a> {
    text: &'a str,
    token: Token<'a>,
    place: Range<usize>,
    mentions: Mentions,
    /// Edges between subgraphs multiply, so repeats too must end somewhere.
    edges_left: usize,
    has_weights: bool,
}

/// `None` if the text does not begin as DOT does.
pub fn read(text: &str, notes: &mut Vec<String>) -> Option<Result<Board, InputError>> {
    let mut parser = Parser {
        text,
        token: Token::End,
        place: 0..0,
        mentions: Mentions::default(),
        edges_left: 20 * MAX_EDGES,
        has_weights: false,
    };
    parser.advance().ok()?;
    parser.keyword("strict").ok()?;
    let kind = parser.place.clone();
    let is_directed = parser.keyword("digraph").ok()?;
    if !is_directed && !parser.keyword("graph").ok()? || !text.contains('{') {
        return None;
    } else if is_directed {
        let message = format!("{DIRECTED_GRAPH}; write `graph` and `--`");
        return Some(Err(InputError::at(message, text, kind)));
    }
    let read = parser.graph();
    // In DOT a weight is mostly a hint for the drawing, so it is no reason to refuse the graph.
    notes.extend(
        parser.has_weights.then(|| "the weights of the edges are left out; every move counts as one".into()),
    );
    Some(read.and_then(|()| parser.mentions.into_board(notes)))
}

impl<'a> Parser<'a> {
    fn graph(&mut self) -> Result<(), InputError> {
        self.name()?;
        self.body(1)?;
        if self.token == Token::End {
            Ok(())
        } else {
            Err(self.fail("there is more after the graph's closing `}`"))
        }
    }

    /// `{ ... }`, and the cells in it.
    fn body(&mut self, depth: usize) -> Result<Vec<usize>, InputError> {
        if depth > MAX_DEPTH {
            return Err(Excerpt { text: self.text, range: self.place.clone() }.too_deep());
        }
        self.expect('{')?;
        let mut cells = FxHashSet::default();
        while !self.mark('}')? {
            if self.mark(';')? {
                continue;
            }
            if !(self.keyword("graph")? || self.keyword("node")? || self.keyword("edge")?) {
                let mut ends = self.ends(depth)?;
                cells.extend(&ends);
                while self.token == Token::Edge {
                    let edge = self.place.clone();
                    self.advance()?;
                    let others = self.ends(depth)?;
                    self.join(&ends, &others).map_err(|message| InputError::at(message, self.text, edge))?;
                    cells.extend(&others);
                    ends = others;
                }
            }
            while self.mark('[')? {
                while !self.mark(']')? {
                    if matches!(self.token, Token::End | Token::Mark('}')) {
                        return Err(self.unexpected("`]`"));
                    }
                    match self.name()? {
                        Some(key) if is_weight_name(&key) && self.mark('=')? => {
                            self.has_weights |= self.name()?.is_some_and(|weight| !is_unit_weight(&weight));
                        }
                        Some(_) => {}
                        None => self.advance()?,
                    }
                }
            }
        }
        Ok(cells.into_iter().collect())
    }

    /// A subgraph or some names; or a setting, which has no cells.
    fn ends(&mut self, depth: usize) -> Result<Vec<usize>, InputError> {
        if self.keyword("subgraph")? || self.token == Token::Mark('{') {
            self.name()?;
            return self.body(depth + 1);
        }
        let mut cells = Vec::new();
        loop {
            let place = self.place.clone();
            let name = self.name()?.ok_or_else(|| self.unexpected("a name"))?;
            if self.mark('=')? {
                return self.name()?.map(|_| cells).ok_or_else(|| self.unexpected("a value"));
            }
            cells.push(
                self.mentions.cell(&name).map_err(|message| InputError::at(message, self.text, place))?,
            );
            while self.mark(':')? {
                self.name()?;
            }
            if !self.mark(',')? {
                return Ok(cells);
            }
        }
    }

    fn join(&mut self, ends: &[usize], others: &[usize]) -> Result<(), String> {
        let left = self.edges_left.checked_sub(ends.len() * others.len());
        self.edges_left =
            left.ok_or_else(|| format!("the graph has more edges than the limit of {MAX_EDGES}"))?;
        ends.iter().try_for_each(|&a| others.iter().try_for_each(|&b| self.mentions.edge(a, b)))
    }

    fn name(&mut self) -> Result<Option<Cow<'a, str>>, InputError> {
        let mut name = match &self.token {
            Token::Word(word) => Cow::Borrowed(*word),
            Token::Quoted(name) => name.clone(),
            _ => return Ok(None),
        };
        self.advance()?;
        while self.mark('+')? {
            let Token::Quoted(more) = &self.token else { return Err(self.unexpected("a quoted name")) };
            name.to_mut().push_str(more);
            self.advance()?;
        }
        Ok(Some(name))
    }

    fn keyword(&mut self, keyword: &str) -> Result<bool, InputError> {
        self.advance_if(matches!(self.token, Token::Word(word) if word.eq_ignore_ascii_case(keyword)))
    }

    fn mark(&mut self, mark: char) -> Result<bool, InputError> {
        self.advance_if(self.token == Token::Mark(mark))
    }

    fn expect(&mut self, mark: char) -> Result<(), InputError> {
        if self.mark(mark)? { Ok(()) } else { Err(self.unexpected(&quoted(mark))) }
    }

    fn advance_if(&mut self, is_wanted: bool) -> Result<bool, InputError> {
        if is_wanted { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn advance(&mut self) -> Result<(), InputError> {
        let mut rest = self.text[self.place.end..].trim_start();
        while rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("/*") {
            let end = match rest.strip_prefix("/*") {
                Some(inside) => inside.find("*/").map(|at| at + 4),
                None => rest.find(['\n', '\r']),
            };
            rest = rest[end.unwrap_or(rest.len())..].trim_start();
        }
        let start = self.text.len() - rest.len();
        self.place = start..start;
        let is_name = |c: char| {
            c.is_ascii_alphanumeric() || c == '_' || c == '.' || !c.is_ascii() && !c.is_whitespace()
        };
        let (token, length) = match rest.chars().next() {
            None => (Token::End, 0),
            _ if rest.starts_with("--") => (Token::Edge, 2),
            _ if rest.starts_with("->") => return Err(InputError::at(DIRECTED, self.text, start..start + 2)),
            Some(open @ ('"' | '<')) => {
                let end = closing(rest)
                    .ok_or_else(|| self.fail(format!("this {} is never closed", quoted(open))))?;
                let inside = &rest[1..end];
                let unescaped =
                    || inside.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into();
                (Token::Quoted(if inside.contains('\\') { unescaped() } else { inside.into() }), end + 1)
            }
            Some(first)
                if is_name(first)
                    || first == '-' && rest[1..].starts_with(|c: char| c.is_ascii_digit() || c == '.') =>
            {
                let length =
                    rest.char_indices().skip(1).find(|&(_, c)| !is_name(c)).map_or(rest.len(), |(at, _)| at);
                (Token::Word(&rest[..length]), length)
            }
            Some(mark) => (Token::Mark(mark), mark.len_utf8()),
        };
        (self.token, self.place) = (token, start..start + length);
        Ok(())
    }

    fn unexpected(&self, wanted: &str) -> InputError {
        match self.token {
            Token::End => self.fail("the graph ends before its closing `}`"),
            _ => self.fail(format!("expected {wanted}, not {}", quoted(&self.text[self.place.clone()]))),
        }
    }

    fn fail(&self, message: impl Into<String>) -> InputError {
        InputError::at(message, self.text, self.place.clone())
    }
}

/// Where the `"` or `<` that begins `text` is closed.
fn closing(text: &str) -> Option<usize> {
    let (is_html, mut depth, mut is_escaped) = (text.starts_with('<'), 1, false);
    let closes = |&(_, byte): &(usize, u8)| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        if is_html { depth == 0 } else { byte == b'"' && !was_escaped }
    };
    text.bytes().enumerate().skip(1).find(closes).map(|(at, _)| at)
}
