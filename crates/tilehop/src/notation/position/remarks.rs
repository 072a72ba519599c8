//! Notes on what looks wrong in a position that is solved as it is written.

use rustc_hash::FxHashSet;

use super::candidates::Candidate;
use super::change::{Certainty, Change};
use super::plainness::{letter, odd_one_out, tokens_run};
use super::reading::{Context, Reading};
use crate::error::quoted;
use crate::model::{Content, Label};

/// With fewer numbers or letters than this, a word among them is not out of place. A shorter row or column
/// counts up by chance too often to be worth a note.
const MIN_USUAL: usize = 3;

/// For a reading that is plain, or that the options have settled.
pub fn on_settled<'a>(mut reading: Reading<'a>, context: Context) -> Reading<'a> {
    if context.hints.cells.is_some() && context.start.is_none() && reading.plain_run().is_none() {
        reading.notes.extend(other_blank(&reading, context));
    } else if context.hints.cells.is_none() && !context.has_rows {
        reading.notes.extend(count_on_first_line(&reading));
    }
    reading
}

/// For a reading that is not plain. `candidates` are the others, none of which is plain either.
pub fn on_doubtful<'a>(mut reading: Reading<'a>, candidates: &[Candidate], context: Context) -> Reading<'a> {
    // A goal must have the tokens of its start, which has had any note on them.
    if context.start.is_none() && reading.plain_run().is_none() {
        let note = (reading.cell_count() == 1 && context.hints.cells.is_none())
            .then(|| "this is taken as a board of one cell".into())
            .or_else(|| other_blank(&reading, context))
            .or_else(|| one_column(&reading).filter(|_| context.hints.cells.is_none()))
            .or_else(|| empty_column(&reading).filter(|_| context.hints.cells.is_none()))
            .or_else(|| stray_word(&reading))
            .or_else(|| numbering(&reading, candidates, context));
        reading.notes.extend(note);
    }
    reading
}

/// Another blank would make the position plain.
fn other_blank(reading: &Reading, context: Context) -> Option<String> {
    let cells = || reading.position.cells().iter().zip(reading.words());
    let blanks: Vec<&str> =
        cells().filter(|(content, _)| **content == Content::Blank).map(|(_, word)| word).collect();
    let blank = match blanks[..] {
        _ if context.hints.blank.is_some() || reading.lacks_blank => return None,
        ["", "0"] | ["0", ""] => {
            return Some(
                "both `0` and the empty cell are taken as blanks; if 0 is a token, give --blank .".into(),
            );
        }
        [blank] => Label::new(blank).ok()?,
        _ => return None,
    };
    let labels: Vec<Label> =
        cells().filter_map(|(content, _)| content.label()).chain([&blank]).cloned().collect();
    let odd = odd_one_out(&labels).filter(|&odd| *odd != blank)?;
    Some(format!(
        "{} is taken as the blank and {} as a token; if it is the other way round, give --blank {odd}",
        quoted(&blank),
        quoted(odd)
    ))
}

fn one_column(reading: &Reading) -> Option<String> {
    let (rows, _) = reading.shape.filter(|&(rows, columns)| columns == 1 && rows > MIN_USUAL)?;
    Some(format!(
        "each cell is a row of its own, so the board is {rows}x1; put spaces between the cells of a row"
    ))
}

/// A comma after each row of the numbers 1 to n, of which n was meant as the blank.
fn empty_column(reading: &Reading) -> Option<String> {
    let (rows, columns) = reading.shape?;
    let is_only_blanks =
        reading.words().enumerate().all(|(cell, word)| word.is_empty() == (cell % columns + 1 == columns));
    (is_only_blanks && tokens_run(&reading.position).is_some()).then(|| {
        format!(
            "the empty last column is taken as blanks; if it is padding, give --size {rows}x{}",
            columns - 1
        )
    })
}

/// A word among numbers or among letters.
fn stray_word(reading: &Reading) -> Option<String> {
    let tokens = || reading.position.cells().iter().filter_map(Content::label);
    let numbers = tokens().filter(|token| token.number().is_some()).count();
    let letters = tokens().filter(|token| letter(token).is_some()).count();
    let is_stray =
        |token: &&Label| token.number().is_none() && (numbers >= letters || letter(token).is_none());
    let strays: FxHashSet<&Label> = tokens().filter(is_stray).collect();
    let (first, usual) = (tokens().find(is_stray)?, if numbers >= letters { "numbers" } else { "letters" });
    (numbers.max(letters) >= MIN_USUAL.max(strays.len() / 2) && tokens_run(&reading.position).is_none()).then(
        || {
            format!(
                "{} stands among {usual}, and is taken as a token; if it is no part of the board, delete it",
                quoted(first)
            )
        },
    )
}

/// A first row or column that counts up, as a header or row labels do.
fn numbering(reading: &Reading, candidates: &[Candidate], context: Context) -> Option<String> {
    if tokens_run(&reading.position).is_some() {
        return None;
    }
    candidates
        .iter()
        .filter(|candidate| candidate.has_numbering && candidate.certainty < Certainty::Doubtful)
        .find_map(|candidate| {
            let other = candidate
                .reading
                .as_ref()
                .ok()
                .filter(|other| reading.cell_count().saturating_sub(other.cell_count()) >= MIN_USUAL)?;
            let (subject, meaning) = candidate.changes.first().map(Change::subject_and_meaning)?;
            Some(format!(
                "{subject} is taken as part of the board; if it is {meaning}, give {}",
                other.size_flag(context)
            ))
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
