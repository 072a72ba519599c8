//! Formats that we do not read. They are refused by name, since their words would pass for tokens.

use super::excerpt::Excerpt;
use crate::error::InputError;

/// How each format begins, in lower case and without spaces, and what it is called.
const SIGNATURES: [(&str, &str); 16] = [
    ("(define(problem", "PDDL"),
    ("(define(domain", "PDDL"),
    ("graph[", "GML"),
    ("creator\"", "GML"),
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    (">>graph6<<", "graph6"),
    (">>sparse6<<", "sparse6"),
    ("leda.graph", "LEDA"),
    ("%%matrixmarket", "Matrix Market"),
    ("%pdf-", "PDF"),
    ("{\\rtf", "RTF"),
    ("<!doctypehtml", "HTML"),
    ("<html>", "HTML"),
    ("<table>", "HTML"),
    ("<?xml", "XML"),
];
/// No signature has more characters.
const MAX_SIGNATURE: usize = 16;

/// An error if `text` is in one of those formats. `advice` says what to give in its place.
pub fn refuse(text: &Excerpt, advice: &str) -> Result<(), InputError> {
    // PDDL's comments begin with a semicolon.
    let Some(line) = text.lines().find(|line| !line.as_str().trim_start().starts_with(';')) else {
        return Ok(());
    };
    let characters = text.from(line.range.start).as_str().chars().filter(|c| !c.is_whitespace());
    let head: String = characters.take(MAX_SIGNATURE).map(|c| c.to_ascii_lowercase()).collect();
    match SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        Some((_, name)) => Err(unread(name, advice, &line)),
        None => Ok(()),
    }
}

pub fn unread(name: &str, advice: &str, place: &Excerpt) -> InputError {
    place.trimmed().error(format!("this is {name}, which tilehop does not read; {advice}"))
}
