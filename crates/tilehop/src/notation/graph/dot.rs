//! Undirected DOT. Only names and edges matter, so this is one pass over the tokens: a full parser
//! would build a tree of attributes for up to 64 MiB, and lose the place of an error.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::mentions::{Mentions, is_weight_name, too_many_edges};
use crate::error::{GraphFault, InputError, TextFault, Word};
use crate::model::MAX_EDGES;
use crate::notation::text::lexer::{MAX_DEPTH, after_comments, closing_bracket, closing_quote};
use crate::notation::text::{At, Excerpt, Watch};

/// An edge between subgraphs stands for many edges, so a short text could take very long to read. This
/// limit counts the repeats, and allows 20 of each edge in the largest graph.
const MAX_STATED_EDGES: usize = 20 * MAX_EDGES;

#[derive(Clone, Debug, Default, PartialEq)]
enum DotToken<'a> {
    /// A name without quotes, which may be a keyword.
    Word(&'a str),
    Quoted(Cow<'a, str>),
    Edge,
    Mark(char),
    #[default]
    End,
}

#[derive(Default)]
struct DotParser<'a> {
    token: DotToken<'a>,
    /// Where the token is in the text.
    place: Excerpt<'a>,
    mentions: Mentions,
    stated_edges: usize,
}

/// `None` if the text does not begin as DOT does.
pub fn read(text: &Excerpt, watch: &Watch) -> Option<Result<Mentions, InputError>> {
    let mut parser =
        DotParser { place: text.head(0), mentions: Mentions::new(watch), ..DotParser::default() };
    parser.advance().ok()?;
    parser.keyword("strict").ok()?;
    let kind = parser.place.clone();
    let is_directed = parser.keyword("digraph").ok()?;
    if !is_directed && !parser.keyword("graph").ok()? || !text.contains('{') {
        return None;
    } else if is_directed {
        return Some(Err(kind.error(GraphFault::DirectedGraph)));
    }
    Some(parser.graph().map(|()| parser.mentions))
}

impl<'a> DotParser<'a> {
    fn graph(&mut self) -> Result<(), InputError> {
        self.name()?;
        self.body(1)?;
        if self.token != DotToken::End {
            return Err(self.place.error(GraphFault::MoreAfterEnd));
        }
        Ok(())
    }

    /// Reads `{ ... }`, and returns the cells in it.
    fn body(&mut self, depth: usize) -> Result<Vec<usize>, InputError> {
        if depth > MAX_DEPTH {
            return Err(self.place.too_deep());
        } else if !self.mark('{')? {
            return Err(self.unexpected(Some('{')));
        }
        let mut cells = FxHashSet::default();
        while !self.mark('}')? {
            if self.mark(';')? {
                continue;
            }
            let mut is_about_edges = self.keyword("edge")?;
            if !(is_about_edges || self.keyword("graph")? || self.keyword("node")?) {
                let mut ends = self.ends(depth)?;
                cells.extend(&ends);
                while self.token == DotToken::Edge {
                    is_about_edges = true;
                    let edge = self.place.clone();
                    self.advance()?;
                    let others = self.ends(depth)?;
                    self.join(&ends, &others).at(&edge)?;
                    cells.extend(&others);
                    ends = others;
                }
            }
            while self.mark('[')? {
                while !self.mark(']')? {
                    if matches!(self.token, DotToken::End | DotToken::Mark('}')) {
                        return Err(self.unexpected(Some(']')));
                    }
                    match self.name()? {
                        Some(key) if is_about_edges && is_weight_name(&key) && self.mark('=')? => {
                            let place = self.place.clone();
                            let weight = self.name()?.unwrap_or_default();
                            self.mentions.weigh(&weight, &place);
                        }
                        Some(_) => {}
                        None => self.advance()?,
                    }
                }
            }
        }
        Ok(cells.into_iter().collect())
    }

    /// Reads a subgraph or some names, and returns their cells. A setting such as `rankdir=LR` has none.
    fn ends(&mut self, depth: usize) -> Result<Vec<usize>, InputError> {
        if self.keyword("subgraph")? || self.token == DotToken::Mark('{') {
            self.name()?;
            return self.body(depth + 1);
        }
        let mut cells = Vec::new();
        loop {
            let place = self.place.clone();
            let name = self.name()?.ok_or_else(|| self.unexpected(None))?;
            if self.mark('=')? {
                return self.name()?.map(|_| cells).ok_or_else(|| self.unexpected(None));
            }
            cells.push(self.mentions.cell(&name).at(&place)?);
            while self.mark(':')? {
                self.name()?;
            }
            if !self.mark(',')? {
                return Ok(cells);
            }
        }
    }

    fn join(&mut self, ends: &[usize], others: &[usize]) -> Result<(), InputError> {
        self.stated_edges += ends.len() * others.len();
        if self.stated_edges > MAX_STATED_EDGES {
            return Err(too_many_edges());
        }
        ends.iter().try_for_each(|&a| others.iter().try_for_each(|&b| self.mentions.edge(a, b)))
    }

    fn name(&mut self) -> Result<Option<Cow<'a, str>>, InputError> {
        let mut name = match &self.token {
            DotToken::Word(word) => Cow::Borrowed(*word),
            DotToken::Quoted(name) => name.clone(),
            _ => return Ok(None),
        };
        self.advance()?;
        while self.mark('+')? {
            let DotToken::Quoted(more) = &self.token else { return Err(self.unexpected(Some('"'))) };
            name.to_mut().push_str(more);
            self.advance()?;
        }
        Ok(Some(name))
    }

    fn keyword(&mut self, keyword: &str) -> Result<bool, InputError> {
        self.advance_if(matches!(self.token, DotToken::Word(word) if word.eq_ignore_ascii_case(keyword)))
    }

    fn mark(&mut self, mark: char) -> Result<bool, InputError> {
        self.advance_if(self.token == DotToken::Mark(mark))
    }

    fn advance_if(&mut self, is_wanted: bool) -> Result<bool, InputError> {
        if is_wanted { self.advance().map(|()| true) } else { Ok(false) }
    }

    fn advance(&mut self) -> Result<(), InputError> {
        let after = &self.place.text[self.place.range.end..];
        let rest = after_comments(after, |text| text.starts_with('#') || text.starts_with("//"));
        self.place = self.place.of(&rest[..0]);
        let is_negative =
            rest.starts_with('-') && rest[1..].starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let is_name = |c: char| {
            c.is_ascii_alphanumeric() || c == '_' || c == '.' || !c.is_ascii() && !c.is_whitespace()
        };
        let (token, length) = match rest.chars().next() {
            None => (DotToken::End, 0),
            _ if rest.starts_with("--") => (DotToken::Edge, 2),
            _ if rest.starts_with("->") => {
                return Err(self.place.of(&rest[..2]).error(GraphFault::DirectedEdge));
            }
            Some(open @ ('"' | '<')) => {
                let html_end = || closing_bracket(&rest[1..], '<', '>').map(|at| at + 1);
                let end = if open == '"' { closing_quote(rest) } else { html_end() };
                let end =
                    end.ok_or_else(|| self.place.error(TextFault::NeverClosed { mark: Word::new(open) }))?;
                let inside = &rest[1..end];
                let unescaped =
                    || inside.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "").into();
                (DotToken::Quoted(if inside.contains('\\') { unescaped() } else { inside.into() }), end + 1)
            }
            Some(first) if is_name(first) || is_negative => {
                let length = rest.len() - rest[first.len_utf8()..].trim_start_matches(is_name).len();
                (DotToken::Word(&rest[..length]), length)
            }
            Some(mark) => (DotToken::Mark(mark), mark.len_utf8()),
        };
        self.token = token;
        self.place = self.place.of(&rest[..length]);
        Ok(())
    }

    /// The error for the token, where a `mark` was expected, or else a name.
    fn unexpected(&self, mark: Option<char>) -> InputError {
        let found = Word::new(self.place.as_str());
        self.place.error(match mark {
            _ if self.token == DotToken::End => GraphFault::EarlyEnd,
            Some(mark) => GraphFault::NotMark { wanted: Word::new(mark), found },
            None => GraphFault::NotName { found },
        })
    }
}
