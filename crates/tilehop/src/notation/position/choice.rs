//! The choice among the readings of a position:
//!
//! 1. The text is taken as written if it is plain or canonical, or has the size that the options give.
//! 2. Or else the one other plain reading is taken, with a note. If there are several, the user is asked.
//! 3. If none is plain, the text is taken as written, but for what is evidently no part of it, with a
//!    note on anything that looks wrong.

use rustc_hash::FxHashSet;

use super::candidates::{self, Candidate};
use super::change::{Certainty, Change};
use super::plainness::{letter, tokens_run};
use super::questions::{ask_about_one, ask_about_two, refuse_number};
use super::reading::{Context, Read, Reading};
use super::{remarks, title};
use crate::error::quoted;
use crate::model::{Content, Label};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::closes_brackets;

/// A token and a blank are plain by chance.
const MIN_PLAIN_CELLS: usize = 3;

/// The reading of `excerpt` that its writer meant, or an error that says how to settle it.
pub fn choose<'a>(excerpt: &Excerpt<'a>, context: Context) -> Read<'a> {
    let written = match Reading::new(excerpt, context) {
        Ok(written) if context.fits(&written) && is_settled(&written, context) => {
            return Ok(remarks::on_settled(written, context));
        }
        Ok(written) if context.fits(&written) && is_canonical(excerpt, &written) => {
            return Ok(remarks::on_doubtful(written, &[], context));
        }
        written => written,
    };
    let mut candidates = distinct(candidates::list(excerpt, context), &written);
    let rivals = rivals(&candidates, &written, context);
    match rivals[..] {
        [] => without_plain(excerpt, written, candidates, context),
        [only] if is_sure(&candidates[only], context) => {
            take(candidates.swap_remove(only), &written, context)
        }
        [only] => {
            let doubtful = candidates.swap_remove(only);
            candidates.retain(|candidate| candidate.certainty == Certainty::Evident);
            Err(ask_about_one(&doubtful, without_plain(excerpt, written, candidates, context), context))
        }
        [first, second, ..] => Err(ask_about_two(&candidates[first], &candidates[second], &written, context)),
    }
}

/// The reading of `excerpt` that leaves out only what is evidently no part of it.
pub fn choose_literally<'a>(excerpt: &Excerpt<'a>, context: Context) -> Read<'a> {
    let written = Reading::new(excerpt, context);
    let mut candidates = distinct(candidates::list(excerpt, context), &written);
    candidates.retain(|candidate| candidate.certainty == Certainty::Evident);
    without_plain(excerpt, written, candidates, context)
}

/// Whether `written`, which fits, is plain, or has its start's tokens or the size that the options give. A
/// size does not say whether the marks in `s(1,2,3,0)` or `1.0,2,3,0` belong to the tokens.
fn is_settled(written: &Reading, context: Context) -> bool {
    let has_marks = |word: &str| word.len() > 1 && word.contains(['(', ')', '.', '+']);
    written.plain_run().is_some()
        || context.is_goal(written)
        || context.hints.cells.is_some() && !written.words().any(has_marks)
}

/// Whether `excerpt` is what printing its position gives. One column of a run is left out of this,
/// since people who put a slash after every cell far outnumber those with such a board.
fn is_canonical(excerpt: &Excerpt, written: &Reading) -> bool {
    let is_call = written.words().next().is_some_and(|first| !closes_brackets(first))
        && excerpt.as_str().trim_end_matches(['.', ' ', '\n', '\r']).ends_with(')');
    let columns = written.shape.map(|(_, columns)| columns);
    (columns != Some(1) || tokens_run(&written.position).is_none() || written.words().any(|word| word == "@"))
        && !written.lacks_blank
        && !is_call
        && !written.layout.is_compact
        && excerpt.as_str().trim().split([' ', '/']).eq(written.words())
}

/// One candidate for each position that differs from the text as written: the surest, and then the one
/// with the fewest changes.
fn distinct<'a>(mut candidates: Vec<Candidate<'a>>, written: &Read) -> Vec<Candidate<'a>> {
    let is_same = |a: &Read, b: &Read| match (a, b) {
        (Ok(a), Ok(b)) => a.position == b.position && a.rectangle() == b.rectangle(),
        _ => false,
    };
    candidates.sort_by_key(|candidate| (candidate.certainty, candidate.changes.len()));
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        if !is_same(&candidate.reading, written)
            && !kept.iter().any(|other| is_same(&other.reading, &candidate.reading))
        {
            kept.push(candidate);
        }
    }
    kept
}

/// The places of the `candidates` that are plain, and have a better claim than the text as written.
fn rivals(candidates: &[Candidate], written: &Read, context: Context) -> Vec<usize> {
    // Such a text is a board with several blanks, or one that lacks only its shape.
    let is_run = literal(candidates, written)
        .any(|reading| !reading.lacks_blank && tokens_run(&reading.position).is_some());
    let is_word = |token: &Label| token.number().is_none() && letter(token).is_none();
    let is_sound = |reading: &Reading| {
        context.fits(reading) && !reading.position.cells().iter().filter_map(Content::label).any(is_word)
    };
    let is_readable = literal(candidates, written).any(is_sound);
    let plain = |(index, candidate): (usize, &Candidate)| {
        let reading = candidate.reading.as_ref().ok()?;
        // A goal with `?` is not plain, but having its start's tokens is as good.
        let is_from_first = match reading.plain_run().filter(|_| reading.cell_count() >= MIN_PLAIN_CELLS) {
            Some(run) => run.is_from_first,
            None => context.is_goal(reading).then_some(true)?,
        };
        // If it lacks only its shape, it gets the error that says so.
        let is_unsized = context.hints.cells.is_none() && context.start.is_none();
        let keeps_every_cell = candidate.changes.iter().all(|change| change.place().is_none());
        let is_last_column = |change: &Change| matches!(change, Change::Column { is_first: false, .. });
        // A row by itself is often a small plain board, as is a ring without one of its tokens.
        let is_board = !is_readable
            || reading.shape.is_some() && reading.spans_lines() && candidate.guessed_margins() == 1;
        let has_claim = match candidate.certainty {
            Certainty::Evident => true,
            _ if is_run && reading.lacks_blank => false,
            Certainty::Likely => true,
            Certainty::Possible => is_from_first,
            Certainty::Doubtful => {
                is_from_first
                    && is_board
                    && !is_run
                    && !reading.lacks_blank
                    && !candidate.changes.iter().any(is_last_column)
            }
        };
        let starts: FxHashSet<usize> = reading.layout.cells.iter().map(|cell| cell.start).collect();
        (has_claim && (context.fits(reading) || is_unsized && keeps_every_cell && !is_run))
            .then_some((index, starts))
    };
    let plain: Vec<(usize, FxHashSet<usize>)> = candidates.iter().enumerate().filter_map(plain).collect();
    // A board whose last row is in place has a smaller plain board above that row, and the header
    // `0,1,2,3` is one by itself.
    let is_beaten = |(index, cells): &(usize, FxHashSet<usize>)| {
        let is_doubtful = candidates[*index].certainty == Certainty::Doubtful;
        plain.iter().any(|(_, other)| cells.len() < other.len() && (is_doubtful || cells.is_subset(other)))
    };
    plain.iter().filter(|rival| !is_beaten(rival)).map(|&(index, _)| index).collect()
}

/// The text as written, and without what is evidently no part of it.
fn literal<'c>(candidates: &'c [Candidate], written: &'c Read) -> impl Iterator<Item = &'c Reading<'c>> {
    let evident = candidates.iter().filter(|candidate| candidate.certainty == Certainty::Evident);
    evident.map(|candidate| &candidate.reading).chain([written]).flatten()
}

/// Whether a plain `candidate` can be taken without asking. A size in the options settles a doubt about a
/// row or a column, but not about a line that is as long as the whole board.
fn is_sure(candidate: &Candidate, context: Context) -> bool {
    let has_lines =
        candidate.reading.as_ref().is_ok_and(|reading| reading.shape.is_some() && reading.spans_lines());
    candidate.certainty < Certainty::Doubtful || context.hints.cells.is_some() && has_lines
}

/// Step 3. A size in the options or the start may still pick a candidate, if just one fits it.
fn without_plain<'a>(
    excerpt: &Excerpt,
    written: Read<'a>,
    mut candidates: Vec<Candidate<'a>>,
    context: Context,
) -> Read<'a> {
    let fits = |reading: &Read| reading.as_ref().is_ok_and(|reading| context.fits(reading));
    let is_sized = context.hints.cells.is_some() || context.start.is_some();
    let is_evident = |index: &usize| candidates[*index].certainty == Certainty::Evident;
    let fitting = || (0..candidates.len()).filter(|&index| fits(&candidates[index].reading));
    // Of a title's lines and a size line, all are left out and not just some.
    let extent = |index: &usize| {
        candidates[*index].changes.len() + usize::from(candidates[*index].size_line.is_some())
    };
    let is_marked =
        |index: &usize| candidates[*index].reading.as_ref().is_ok_and(|reading| !reading.lacks_blank);
    let sized: Vec<usize> = fitting()
        .filter(is_marked)
        .filter(|&index| is_sized && candidates[index].certainty < Certainty::Doubtful)
        .collect();
    let chosen = match (fitting().filter(is_evident).max_by_key(extent), &sized[..]) {
        (Some(evident), _) => Some(evident),
        _ if fits(&written) => None,
        (None, &[only]) => Some(only),
        (None, _) => (0..candidates.len()).filter(is_evident).max_by_key(extent),
    };
    let Some(chosen) = chosen else {
        refuse_number(excerpt, fits(&written))?;
        return written.map(|written| remarks::on_doubtful(written, &candidates, context));
    };
    let chosen = candidates.swap_remove(chosen);
    if let (Ok(reading), Some(written), false) = (&chosen.reading, alternative(&written, context), is_sized)
        && tokens_run(&reading.position).is_none()
        && !excerpt.filled_lines().skip(1).take(title::MAX_HEADING_LINES).any(|line| title::is_headed(&line))
    {
        // With digits in it, a line that is as long as a row may well be one.
        let titles = chosen
            .changes
            .iter()
            .filter(|change| matches!(change, Change::Title(_)))
            .filter_map(Change::place);
        let title = titles.map(|line| (line, "a title")).find(|(line, _)| title::has_digits(line.as_str()));
        if let Some((line, meaning)) = chosen.size_line.clone().map(|line| (line, "the size")).or(title) {
            let (without, with) = (reading.size_flag(context), written.size_flag(context));
            return Err(line.error(format!("this line may be {meaning} or a row; give {without} or {with}")));
        }
    }
    take(chosen, &written, context).map(|reading| remarks::on_doubtful(reading, &[], context))
}

/// The reading of `candidate`, with a note of its changes. A name or a size needs none, unless it could be a
/// row.
fn take<'a>(candidate: Candidate<'a>, written: &Read, context: Context) -> Read<'a> {
    let mut reading = candidate.reading?;
    let other = alternative(written, context);
    let is_name = |change: &Change| matches!(change, Change::Title(line) | Change::Header(line) if title::is_name(line));
    let size = candidate.size_line.filter(|_| other.is_some());
    let size = size.map(|line| format!("{} is taken as the size", quoted(line.as_str())));
    let changes = candidate.changes.iter().filter(|change| other.is_some() || !is_name(change));
    let mut clauses: Vec<String> = size.into_iter().chain(changes.map(Change::to_string)).collect();
    if !clauses.is_empty() {
        let flag = other
            .map(|written| written.size_flag(context))
            .filter(|flag| *flag != reading.size_flag(context));
        clauses.extend(flag.map(|flag| format!("to read the text as written, give {flag}")));
        reading.notes.insert(0, clauses.join("; "));
    }
    Ok(reading)
}

/// The text as written, if it could have been meant so. A ring may be typed on lines of any length, but a
/// line that differs from the rest is then no row of it.
fn alternative<'r, 'a>(written: &'r Read<'a>, context: Context) -> Option<&'r Reading<'a>> {
    written.as_ref().ok().filter(|written| context.fits(written) && written.layout.has_even_rows())
}
