//! The choice among the readings of a position:
//!
//! 1. The text is taken as written if it is plain or canonical, or has the size that the options give.
//! 2. Or else the one other plain reading is taken, with a note. If there are several, the user is asked.
//! 3. If none is plain, the text is taken as written, but for what is evidently no part of it. A goal or the
//!    options must then confirm it.

use rustc_hash::FxHashSet;

use super::candidates::{self, CandidateReading};
use super::change::{Certainty, TextChange};
use super::plainness::{MIN_PLAIN_CELLS, are_cell_numbers, is_word, tokens_run};
use super::questions::{ask_about_one, ask_about_two, refuse_number};
use super::reading::{Context, Read, Reading};
use super::title;
use crate::error::{Departure, Doubt, Note, Purpose, Remedy};
use crate::notation::text::Excerpt;

/// The reading of `excerpt` that its writer meant, or an error that says how to settle it.
pub fn choose<'a>(excerpt: &Excerpt<'a>, context: Context) -> Read<'a> {
    let written = match Reading::new(excerpt, context) {
        Ok(written)
            if context.fits(&written) && (is_settled(&written, context) || written.is_canonical()) =>
        {
            return Ok(written);
        }
        written => written,
    };
    let mut candidates = distinct(candidates::list(excerpt, context), &written);
    match rivals(&candidates, &written, context)[..] {
        [] => without_plain(excerpt, written, candidates, context),
        [only] => {
            let rival = candidates.swap_remove(only);
            let Some(doubt) = rival.doubt.as_ref().filter(|_| !is_settled_by_size(&rival, context)) else {
                return take(rival, &written, context);
            };
            candidates.retain(CandidateReading::is_evident);
            Err(ask_about_one(&rival, doubt, without_plain(excerpt, written, candidates, context), context))
        }
        [first, second, ..] => Err(ask_about_two(&candidates[first], &candidates[second], &written, context)),
    }
}

/// The text as written, or if that is no board, without what is evidently no part of one.
pub fn choose_literally<'a>(excerpt: &Excerpt<'a>, context: Context) -> Read<'a> {
    let written = Reading::new(excerpt, context);
    if alternative(&written, context).is_some() {
        return written;
    }
    let mut candidates = distinct(candidates::list(excerpt, context), &written);
    candidates.retain(CandidateReading::is_evident);
    without_plain(excerpt, written, candidates, context)
}

/// Whether `written`, which fits, is plain, or has its start's tokens or the size that the options give. A
/// size does not say whether the marks in `s(1,2,3,0)` or `1.0,2,3,0` belong to the tokens.
fn is_settled(written: &Reading, context: Context) -> bool {
    let has_marks = |word: &str| word.len() > 1 && word.contains(['(', ')', '.', '+']);
    written.is_plain() || context.is_goal(written) || context.is_sized() && !written.words().any(has_marks)
}

/// One candidate for each position that differs from the text as written: the surest, and then the one
/// with the fewest changes.
fn distinct<'a>(mut candidates: Vec<CandidateReading<'a>>, written: &Read) -> Vec<CandidateReading<'a>> {
    let is_same = |a: &Read, b: &Read| match (a, b) {
        (Ok(a), Ok(b)) => a.position == b.position && a.rectangle() == b.rectangle(),
        _ => false,
    };
    candidates.sort_by_key(|candidate| (candidate.certainty, candidate.changes.len()));
    let mut kept: Vec<CandidateReading> = Vec::new();
    for candidate in candidates {
        let is_kept = kept.iter().any(|other| is_same(&other.reading, &candidate.reading));
        if !is_kept && !is_same(&candidate.reading, written) {
            kept.push(candidate);
        }
    }
    kept
}

/// The indexes of the `candidates` that are plain, and are likelier than the text as written.
fn rivals(candidates: &[CandidateReading], written: &Read, context: Context) -> Vec<usize> {
    // These are the text as written, and the text without what is evidently no part of it.
    let evident = candidates.iter().filter(|candidate| candidate.is_evident());
    let literal: Vec<&Reading> =
        evident.map(|candidate| &candidate.reading).chain([written]).flatten().collect();
    // Such a text is a board with several blanks, a picture, or one that lacks only its shape.
    let is_run = literal
        .iter()
        .filter(|reading| !reading.lacks_blank)
        .any(|reading| tokens_run(&reading.position).is_some() || are_cell_numbers(&reading.position));
    let is_readable = literal.iter().any(|reading| context.fits(reading) && !reading.tokens().any(is_word));
    let is_unsized = !context.is_sized() && context.start.is_none();
    let plain = |(index, candidate): (usize, &CandidateReading)| {
        let reading = candidate.reading.as_ref().ok()?;
        // A goal with `?` is not plain, but having its start's tokens is as good.
        let is_from_first = match reading.plain_run().filter(|_| reading.cell_count() >= MIN_PLAIN_CELLS) {
            Some(run) => run.is_from_first,
            None => context.is_goal(reading).then_some(true)?,
        };
        // A reading that lacks only its shape gets the error that says so.
        let lacks_only_shape =
            is_unsized && !is_run && candidate.changes.iter().all(|change| change.place().is_none());
        let is_last_column =
            |change: &TextChange| matches!(change, TextChange::Column { is_first: false, .. });
        let keeps_last_column = !candidate.changes.iter().any(is_last_column);
        // A row by itself is often a small plain board, as is a ring without one of its tokens.
        let is_board = !is_readable || reading.is_in_lines() && candidate.guessed_margins() == 1;
        let is_likelier = match candidate.certainty {
            Certainty::Evident => true,
            _ if is_run && reading.lacks_blank => false,
            Certainty::Likely => true,
            Certainty::Possible => is_from_first,
            Certainty::Doubtful if is_run || reading.lacks_blank => false,
            Certainty::Doubtful => is_from_first && is_board && keeps_last_column,
        };
        let starts: FxHashSet<usize> = reading.layout.cells.iter().map(|cell| cell.start).collect();
        (is_likelier && (context.fits(reading) || lacks_only_shape)).then_some((index, starts))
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

/// A size in the options settles a doubt about a row or a column, but not about a line that is as long as the whole
/// board.
fn is_settled_by_size(candidate: &CandidateReading, context: Context) -> bool {
    context.is_sized() && candidate.reading.as_ref().is_ok_and(Reading::is_in_lines)
}

/// Takes step 3 of the choice. A size in the options or the start may still pick a candidate, if just one
/// fits that size.
fn without_plain<'a>(
    excerpt: &Excerpt,
    written: Read<'a>,
    mut candidates: Vec<CandidateReading<'a>>,
    context: Context,
) -> Read<'a> {
    let fits = |reading: &Read| reading.as_ref().is_ok_and(|reading| context.fits(reading));
    let is_sized = context.is_sized() || context.start.is_some();
    // Of a title's lines and a size line, all are left out and not just some.
    let extent = |one: &CandidateReading| one.changes.len() + usize::from(one.size_line.is_some());
    let evident = (0..candidates.len()).filter(|&index| candidates[index].is_evident());
    let evident = evident.max_by_key(|&index| (fits(&candidates[index].reading), extent(&candidates[index])));
    let is_picked = |one: &CandidateReading| {
        let is_marked = one.reading.as_ref().is_ok_and(|reading| !reading.lacks_blank);
        is_sized && is_marked && fits(&one.reading) && one.certainty < Certainty::Doubtful
    };
    let picked: Vec<usize> = (0..candidates.len()).filter(|&index| is_picked(&candidates[index])).collect();
    let chosen = match picked[..] {
        _ if evident.is_some_and(|index| fits(&candidates[index].reading)) => evident,
        _ if fits(&written) => None,
        [only] => Some(only),
        _ => evident,
    };
    let Some(chosen) = chosen else {
        refuse_number(excerpt, fits(&written))?;
        return written;
    };
    let chosen = candidates.swap_remove(chosen);
    if !is_sized
        && let Ok(reading) = &chosen.reading
        && title_may_be_a_row(reading, excerpt)
        && let Some(written) = alternative(&written, context)
    {
        let title = chosen.changes.iter().find(|change| matches!(change, TextChange::Title(_)));
        let size = chosen.size_line.clone().map(|line| (Departure::Size { line: line.shown() }, line));
        if let Some((departure, line)) = size.or_else(|| Some((title?.departure(), title?.place()?))) {
            return Err(line
                .error(Doubt::MarginOrCells { departure })
                .advising(Remedy::GiveFor(reading.size(context), Purpose::LeaveOut))
                .advising(Remedy::GiveFor(written.size(context), Purpose::Keep)));
        }
    }
    take(chosen, &written, context)
}

/// The reading of `candidate`, with a note of its changes. A name or a size needs none, unless it could be a
/// row.
fn take<'a>(candidate: CandidateReading<'a>, written: &Read, context: Context) -> Read<'a> {
    let mut reading = candidate.reading?;
    let other = alternative(written, context);
    let is_name = |change: &TextChange| change.line_above().is_some_and(title::is_name);
    let size =
        candidate.size_line.filter(|_| other.is_some()).map(|line| Departure::Size { line: line.shown() });
    let changes = candidate.changes.iter().filter(|change| other.is_some() || !is_name(change));
    let departures: Vec<Departure> = size.into_iter().chain(changes.map(TextChange::departure)).collect();
    if !departures.is_empty() {
        let size = other.map(|written| written.size(context)).filter(|size| *size != reading.size(context));
        let remedy = size.map(|size| Remedy::GiveFor(size, Purpose::AsWritten));
        reading.notes.insert(0, Note::Departures { departures, remedy });
    }
    Ok(reading)
}

/// The text as written, if it could have been meant so. A ring may be typed on lines of any length, but a
/// line that differs from the rest is then no row of it.
fn alternative<'r, 'a>(written: &'r Read<'a>, context: Context) -> Option<&'r Reading<'a>> {
    written.as_ref().ok().filter(|written| context.fits(written) && written.layout.has_even_rows())
}

/// Above a board that is not plain, a line that is as long as a row may well be one, as `red blue red` above `1 1 2` and
/// `3 0 3` may. It is not if a heading such as `Goal:` follows.
fn title_may_be_a_row(without_title: &Reading, excerpt: &Excerpt) -> bool {
    let is_plain = tokens_run(&without_title.position).is_some();
    let mut below = excerpt.filled_lines().skip(1).take(title::MAX_HEADING_LINES);
    !is_plain && !below.any(|line| title::is_headed(&line))
}
