//! Signs that a list of edges holds more than edges, or has a slip in it. Any word can name a cell, so either would
//! give another graph.

use rustc_hash::FxHashMap;

use super::header::looks_like_header;
use super::mentions::{Mentions, is_integer};
use super::rows::{Row, Rows};
use crate::error::{GraphDoubt, InputError, Remedy, Word};
use crate::notation::text::Excerpt;

/// A shorter word is as likely a cell's name as a title, and `a` and `A` are often two cells.
const MIN_WORD: usize = 3;

/// The doubt whether the first or the last line of `text`, which has no header, is an edge.
pub fn about_margins(text: &Excerpt, mentions: &Mentions) -> Option<InputError> {
    let mut rows = Rows::new(text, None, &mentions.watch).flatten();
    let first = rows.next()?;
    rows.next()?;
    // pandas calls two columns without names `0` and `1`. On a path or a cycle these are as likely an edge.
    let is_from_pandas = first.place.trim() == "0,1" && mentions.degree("0") == 1 && mentions.degree("1") > 2;
    if is_from_pandas || looks_like_header(&first) {
        let doubt = first.place.error(GraphDoubt::EdgeOrHeader { line: first.place.shown() });
        return Some(doubt.advising(if is_from_pandas { Remedy::NameEnds } else { Remedy::CommentOut }));
    }
    let last =
        text.filled_lines().next_back().and_then(|line| Rows::new(&line, None, &mentions.watch).next()?.ok());
    let apart = [first].into_iter().chain(last).find(|row| is_apart(row, mentions))?;
    Some(apart.place.error(GraphDoubt::ApartLine { line: apart.place.shown() }).advising(Remedy::CommentOut))
}

/// Whether `row` is words that no other line of a larger graph has.
fn is_apart(row: &Row, mentions: &Mentions) -> bool {
    let words: Vec<&str> = row.names().collect();
    mentions.names().len() > words.len() + 2
        && words.iter().all(|word| mentions.has(word))
        && mentions.are_apart(&words)
        && words.iter().any(|word| !is_integer(word) && (word.len() > MIN_WORD || words.len() > 1))
}

/// The doubt whether each name was meant as a cell of its own.
pub fn about_names(mentions: &Mentions) -> Option<InputError> {
    let names = mentions.names();
    let doubt = near_twins(names).or_else(|| edge_as_name(names)).or_else(|| word_among_numbers(names))?;
    Some(InputError::new(doubt).advising(Remedy::Correct))
}

/// Two names that differ only in case or in a full stop.
fn near_twins(names: &[String]) -> Option<GraphDoubt> {
    let mut seen = FxHashMap::default();
    names.iter().filter(|name| name.len() >= MIN_WORD).find_map(|name| {
        let twin = seen.insert(name.trim_end_matches('.').to_lowercase(), name)?;
        Some(GraphDoubt::NearTwins { first: Word::new(twin), second: Word::new(name) })
    })
}

fn edge_as_name(names: &[String]) -> Option<GraphDoubt> {
    let is_edge = |name: &&String| name.split_once('-').is_some_and(|(a, b)| is_integer(a) && is_integer(b));
    names.iter().find(is_edge).map(|name| GraphDoubt::EdgeAsName { name: Word::new(name) })
}

fn word_among_numbers(names: &[String]) -> Option<GraphDoubt> {
    let mut words = names.iter().filter(|name| !is_integer(name));
    let word = words.next()?;
    let is_stray = word.len() >= MIN_WORD && words.next().is_none() && names.len() > MIN_WORD;
    is_stray.then(|| GraphDoubt::WordAmongNumbers { name: Word::new(word) })
}
