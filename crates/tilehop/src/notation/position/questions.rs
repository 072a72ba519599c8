//! The errors for a text that only its writer can settle.

use super::candidates::CandidateReading;
use super::change::TextChange;
use super::reading::{Context, Read};
use crate::error::{Doubt, InputError, PositionFault, Purpose, Remedy};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::whole_float;

/// The error where the only plain reading needs a `change` that leaves out what looks like part of the board.
pub fn ask_about_one(
    candidate: &CandidateReading,
    change: &TextChange,
    written: Read,
    context: Context,
) -> InputError {
    let leave_out = match &candidate.reading {
        Ok(reading) if reading.is_in_lines() => Remedy::GiveFor(reading.size(context), Purpose::LeaveOut),
        _ => Remedy::Delete,
    };

    match (written, change.place()) {
        (Ok(written), place) => {
            let doubt = Doubt::MarginOrCells { departure: change.departure() };
            let error =
                place.map_or_else(|| written.error(doubt.clone()), |place| place.error(doubt.clone()));
            error.advising(leave_out).advising(Remedy::GiveFor(written.size(context), Purpose::Keep))
        }
        (Err(error), place) => error.advising_all(place.map(|place| Remedy::DeleteMargin(place.shown()))),
    }
}

/// The error where two readings are plain.
pub fn ask_about_two(
    first: &CandidateReading,
    second: &CandidateReading,
    written: &Read,
    context: Context,
) -> InputError {
    let doubt = Doubt::TwoReadings { either: first.departures(), or: second.departures() };
    let mut places = first.changes.iter().chain(&second.changes).filter_map(TextChange::place);
    let error =
        places.next().map_or_else(|| InputError::new(doubt.clone()), |place| place.error(doubt.clone()));
    let size = |reading: &Read| reading.as_ref().ok().map(|reading| reading.size(context));
    let error = match (size(&first.reading), size(&second.reading)) {
        (Some(first), Some(second)) if first != second => error.advising(first).advising(second),
        _ => error.advising(Remedy::DeleteMargins),
    };
    error.advising_all(size(written).map(|size| Remedy::GiveFor(size, Purpose::AsWritten)))
}

/// A spreadsheet writes a long number as `1.52483E+08` and loses the last cells, or writes `012453786` as
/// `12453786.0`. The latter is also ten cells, which count only if they `fit`.
pub fn refuse_number(excerpt: &Excerpt, fit: bool) -> Result<(), InputError> {
    let word = excerpt.trimmed();
    let has_lost_zero = word.ends_with(".0") && !fit && word.matches('0').count() == 1;
    let Some(value) = whole_float(&word).filter(|_| word.contains('+') || has_lost_zero) else {
        return Ok(());
    };
    Err(word.error(PositionFault::MadeNumber { value }))
}
