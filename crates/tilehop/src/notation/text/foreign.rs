//! Formats that we do not read. They are refused by name, since their words would pass for tokens.

use super::excerpt::Excerpt;
use crate::error::{InputError, Remedy, TextFault, Word};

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

/// A spreadsheet writes one of these in place of a value. Each begins as a comment does.
const SHEET_ERRORS: [&str; 8] =
    ["#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

/// An error if `text` is in one of those formats. `remedy` says what to give in its place.
pub fn refuse(text: &Excerpt, remedy: Remedy) -> Result<(), InputError> {
    // PDDL's comments begin with a semicolon.
    let Some(line) = text.content_lines().find(|line| !line.trim_start().starts_with(';')) else {
        return Ok(());
    };
    let characters = text.from(line.range.start).as_str().chars().filter(|c| !c.is_whitespace());
    let head: String = characters.take(MAX_SIGNATURE).map(|c| c.to_ascii_lowercase()).collect();
    let format = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
    format.map_or(Ok(()), |(_, name)| Err(unread(name, remedy, &line)))
}

pub fn unread(format: &'static str, remedy: Remedy, place: &Excerpt) -> InputError {
    place.trimmed().error(TextFault::Foreign { format }).advising(remedy)
}

/// An error if `comment` is a spreadsheet's error code, which would take the rest of its row away.
pub fn refuse_sheet_error(comment: &Excerpt) -> Result<(), InputError> {
    let Some(code) = SHEET_ERRORS.iter().find(|code| comment.starts_with(*code)) else { return Ok(()) };
    Err(comment.head(code.len()).error(TextFault::SheetError { code: Word::new(code) }))
}
