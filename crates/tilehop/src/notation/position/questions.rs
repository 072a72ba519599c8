//! The errors for a text that only its writer can settle.

use super::candidates::CandidateReading;
use super::change::TextChange;
use super::reading::{Context, Read};
use crate::error::{InputError, quoted};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::whole_float;

/// The error where the only plain reading leaves out what looks like part of the board.
pub fn ask_about_one(candidate: &CandidateReading, written: Read, context: Context) -> InputError {
    let Some((change, place)) = candidate.doubt.as_ref().and_then(|change| Some((change, change.place()?)))
    else {
        return InputError::new("the position can be read in two ways; give --size");
    };
    let (subject, meaning) = change.subject_and_meaning();
    let cure = match &candidate.reading {
        Ok(reading) if reading.is_in_lines() => format!("give {}", reading.size_flag(context)),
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
pub fn ask_about_two(
    first: &CandidateReading,
    second: &CandidateReading,
    written: &Read,
    context: Context,
) -> InputError {
    let clauses = |candidate: &CandidateReading| {
        let size = candidate.size_line.iter().map(|line| format!("{} is the size", quoted(line.as_str())));
        let changes = candidate.changes.iter().map(TextChange::subject_and_meaning);
        let changes = changes.map(|(subject, meaning)| format!("{subject} is {meaning}"));
        size.chain(changes).collect::<Vec<_>>().join(" and ")
    };
    let flag = |reading: &Read| reading.as_ref().ok().map(|reading| reading.size_flag(context));
    let cure = match (flag(&first.reading), flag(&second.reading)) {
        (Some(first), Some(second)) if first != second => format!("give {first} or {second}"),
        _ => "delete what is no part of the board".into(),
    };
    let whole = flag(written).map_or(String::new(), |flag| format!(", or give {flag} to read it as written"));
    let (either, or) = (clauses(first), clauses(second));
    let message = format!("this can be read in two ways: either {either}, or {or}; {cure}{whole}");
    let mut places = first.changes.iter().chain(&second.changes).filter_map(TextChange::place);
    places.next().map_or_else(|| InputError::new(&message), |place| place.error(&message))
}

/// A spreadsheet writes a long number as `1.52483E+08` and loses the last cells, or writes `012453786` as
/// `12453786.0`. The latter is also ten cells, which count only if they `fit`.
pub fn refuse_number(excerpt: &Excerpt, fit: bool) -> Result<(), InputError> {
    let word = excerpt.trimmed();
    let has_lost_zero = word.ends_with(".0") && !fit && word.matches('0').count() == 1;
    let Some(value) = whole_float(&word).filter(|_| word.contains('+') || has_lost_zero) else {
        return Ok(());
    };
    Err(word.error(format!(
        "a spreadsheet has made the position a number, {value}, and may have rounded it or dropped a leading 0; \
         store the column as text"
    )))
}
