//! Notes on what looks wrong in a position that is solved as it is written.

use rustc_hash::FxHashSet;

use super::candidates::CandidateReading;
use super::change::Certainty;
use super::plainness::{is_word, letter, odd_one_out, tokens_run};
use super::reading::{Context, Reading};
use crate::error::quoted;
use crate::model::{Content, Label};

/// With fewer numbers or letters than this, a word among them is not out of place. A shorter row or column
/// counts up by chance too often to be worth a note.
const MIN_USUAL: usize = 3;

/// Adds any note to a reading that is plain, or that the options have settled.
pub fn on_settled<'a>(mut reading: Reading<'a>, context: Context) -> Reading<'a> {
    if context.is_sized() && context.start.is_none() && !reading.is_plain() {
        reading.notes.extend(other_blank(&reading, context));
    } else if !context.is_sized() && !context.has_rows {
        reading.notes.extend(count_on_first_line(&reading));
    }
    reading
}

/// Adds any note to a reading that is not plain. `candidates` are the others, none of which is plain.
pub fn on_doubtful<'a>(
    mut reading: Reading<'a>,
    candidates: &[CandidateReading],
    context: Context,
) -> Reading<'a> {
    // A goal must have the tokens of its start, which has had any note on them.
    if context.start.is_none() && !reading.is_plain() {
        let is_unsized = !context.is_sized();
        let note = (reading.cell_count() == 1 && is_unsized)
            .then(|| "this is taken as a board of one cell".into())
            .or_else(|| other_blank(&reading, context))
            .or_else(|| one_column(&reading).or_else(|| empty_column(&reading)).filter(|_| is_unsized))
            .or_else(|| stray_word(&reading))
            .or_else(|| numbering(&reading, candidates, context));
        reading.notes.extend(note);
    }
    reading
}

/// A note if another blank would make the position plain.
fn other_blank(reading: &Reading, context: Context) -> Option<String> {
    let cells = reading.position.cells().iter().zip(reading.words());
    let blanks = cells.filter(|(content, _)| **content == Content::Blank).map(|(_, word)| word);
    let blank = match blanks.collect::<Vec<_>>()[..] {
        _ if context.hints.blank.is_some() || reading.lacks_blank => return None,
        ["", "0"] | ["0", ""] => {
            let note = "both `0` and the empty cell are taken as blanks; if 0 is a token, give --blank .";
            return Some(note.into());
        }
        [blank] => Label::new(blank).ok()?,
        _ => return None,
    };
    let labels: Vec<Label> = reading.tokens().chain([&blank]).cloned().collect();
    let odd = odd_one_out(&labels).filter(|&odd| *odd != blank)?;
    let taken = format!("{} is taken as the blank and {} as a token", quoted(&blank), quoted(odd));
    Some(format!("{taken}; if it is the other way round, give --blank {odd}"))
}

fn one_column(reading: &Reading) -> Option<String> {
    let (rows, _) = reading.shape.filter(|&(rows, columns)| columns == 1 && rows > MIN_USUAL)?;
    let advice = "put spaces between the cells of a row";
    Some(format!("each cell is a row of its own, so the board is {rows}x1; {advice}"))
}

/// A note if a comma follows each row of the numbers 1 to n, of which n was meant as the blank.
fn empty_column(reading: &Reading) -> Option<String> {
    let (rows, columns) = reading.shape?;
    let is_only_blanks =
        reading.words().enumerate().all(|(cell, word)| word.is_empty() == (cell % columns + 1 == columns));
    let size = format!("{rows}x{}", columns - 1);
    (is_only_blanks && tokens_run(&reading.position).is_some())
        .then(|| format!("the empty last column is taken as blanks; if it is padding, give --size {size}"))
}

/// A note on a word among numbers or among letters.
fn stray_word(reading: &Reading) -> Option<String> {
    let numbers = reading.tokens().filter(|token| token.number().is_some()).count();
    let letters = reading.tokens().filter(|token| letter(token).is_some()).count();
    let is_stray =
        |token: &&Label| if numbers >= letters { token.number().is_none() } else { is_word(token) };
    let strays: FxHashSet<&Label> = reading.tokens().filter(is_stray).collect();
    if numbers.max(letters) < MIN_USUAL.max(strays.len() / 2) || tokens_run(&reading.position).is_some() {
        return None;
    }
    let first = quoted(reading.tokens().find(is_stray)?);
    let usual = if numbers >= letters { "numbers" } else { "letters" };
    Some(format!(
        "{first} stands among {usual}, and is taken as a token; if it is no part of the board, delete it"
    ))
}

/// A note on a first row or column that counts up, as a header or row labels do.
fn numbering(reading: &Reading, candidates: &[CandidateReading], context: Context) -> Option<String> {
    if tokens_run(&reading.position).is_some() {
        return None;
    }
    let is_smaller = |other: &&Reading| other.cell_count() + MIN_USUAL <= reading.cell_count();
    let mut numbered =
        candidates.iter().filter(|one| one.has_numbering && one.certainty < Certainty::Doubtful);
    numbered.find_map(|candidate| {
        let flag = candidate.reading.as_ref().ok().filter(is_smaller)?.size_flag(context);
        let (subject, meaning) = candidate.changes.first()?.subject_and_meaning();
        Some(format!("{subject} is taken as part of the board; if it is {meaning}, give {flag}"))
    })
}

/// On a ring, a first line that counts the cells below it would also complete their run.
fn count_on_first_line(reading: &Reading) -> Option<String> {
    let count = reading.cell_count() - 1;
    let is_alone = reading.layout.rows() > 1 && reading.layout.first_row_length() == 1;
    (is_alone && reading.words().next()?.parse() == Ok(count)).then(|| {
        format!("the first line, `{count}`, is taken as a token; if it counts the cells, give --size {count}")
    })
}
