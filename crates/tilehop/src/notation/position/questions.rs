//! The errors for a text that only its writer can settle.

use super::candidates::Candidate;
use super::change::Change;
use super::reading::{Context, Read};
use crate::error::{InputError, quoted};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::whole_float;

/// The error where the only plain reading leaves out what looks like part of the board.
pub fn ask_about_one(candidate: &Candidate, written: Read, context: Context) -> InputError {
    let Some((change, place)) =
        candidate.doubtful_change().and_then(|change| Some((change, change.place()?)))
    else {
        return InputError::new("the position can be read in two ways; give --size");
    };
    let (subject, meaning) = change.subject_and_meaning();
    let cure = match &candidate.reading {
        Ok(reading) if reading.shape.is_some() && reading.spans_lines() => {
            format!("give {}", reading.size_flag(context))
        }
        _ => "delete it".into(),
    };
    match written {
        Ok(written) => place.error(format!(
            "{subject} may be {meaning} or part of the board; {cure} to leave it out, or give {} to keep it",
            written.size_flag(context)
        )),
        Err(error) => error.advising(&format!("if {subject} is {meaning}, {cure}")),
    }
}

/// The error where two readings are plain.
pub fn ask_about_two(first: &Candidate, second: &Candidate, written: &Read, context: Context) -> InputError {
    let clauses = |candidate: &Candidate| {
        let size = candidate.size_line.iter().map(|line| format!("{} is the size", quoted(line.as_str())));
        let changes = candidate.changes.iter().map(Change::subject_and_meaning);
        size.chain(changes.map(|(subject, meaning)| format!("{subject} is {meaning}")))
            .collect::<Vec<_>>()
            .join(" and ")
    };
    let flags = [first, second]
        .map(|candidate| candidate.reading.as_ref().ok().map(|reading| reading.size_flag(context)));
    let cure = match flags {
        [Some(first), Some(second)] if first != second => format!("give {first} or {second}"),
        _ => "delete what is no part of the board".into(),
    };
    let whole = written.as_ref().map_or(String::new(), |written| {
        format!(", or give {} to read it as written", written.size_flag(context))
    });
    let message = format!(
        "this can be read in two ways: either {}, or {}; {cure}{whole}",
        clauses(first),
        clauses(second)
    );
    let mut places = first.changes.iter().chain(&second.changes).filter_map(Change::place);
    places.next().map_or_else(|| InputError::new(&message), |place| place.error(&message))
}

/// A spreadsheet writes a long number as `1.52483E+08` and loses the last cells, or writes `012453786` as
/// `12453786.0`. The latter is also ten cells, which count only if they `fit`.
pub fn refuse_number(excerpt: &Excerpt, fit: bool) -> Result<(), InputError> {
    let word = excerpt.trimmed();
    match whole_float(word.as_str()).filter(|_| word.as_str().contains('+') || word.as_str().ends_with(".0") && !fit && word.as_str().matches('0').count() == 1) {
        Some(value) => Err(word.error(format!(
            "a spreadsheet has made the position a number, {value}, and may have rounded it or dropped a leading 0; \
             store the column as text"
        ))),
        None => Ok(()),
    }
}
