//! The choice among the readings of a position:
//!
//! 1. The text is taken as written if it is plain or canonical, or has the size that the options give.
//! 2. Or else the one other plain reading is taken, with a note. If there are several, the user is asked.
//! 3. If none is plain, the text is taken as written, but for what is evidently no part of it, with a
//!    note on anything that looks wrong.

use rustc_hash::FxHashSet;

use super::candidates::{self, CandidateReading};
use super::change::{Certainty, TextChange};
use super::plainness::{MIN_PLAIN_CELLS, is_word, tokens_run};
use super::questions::{ask_about_one, ask_about_two, refuse_number};
use super::reading::{Context, Read, Reading};
use super::{remarks, title};
use crate::error::quoted;
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{closes_brackets, has_digits};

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
    match rivals(&candidates, &written, context)[..] {
        [] => without_plain(excerpt, written, candidates, context),
        [only] if is_sure(&candidates[only], context) => {
            take(candidates.swap_remove(only), &written, context)
        }
        [only] => {
            let doubtful = candidates.swap_remove(only);
            candidates.retain(CandidateReading::is_evident);
            Err(ask_about_one(&doubtful, without_plain(excerpt, written, candidates, context), context))
        }
        [first, second, ..] => Err(ask_about_two(&candidates[first], &candidates[second], &written, context)),
    }
}

/// The reading of `excerpt` that leaves out only what is evidently no part of it.
pub fn choose_literally<'a>(excerpt: &Excerpt<'a>, context: Context) -> Read<'a> {
    let written = Reading::new(excerpt, context);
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

/// Whether `excerpt` is what printing its position gives. One column of a run is left out of this,
/// since people who put a slash after every cell far outnumber those with such a board.
fn is_canonical(excerpt: &Excerpt, written: &Reading) -> bool {
    let is_call = written.words().next().is_some_and(|first| !closes_brackets(first))
        && excerpt.trim_end_matches(['.', ' ', '\n', '\r']).ends_with(')');
    let columns = written.shape.map(|(_, columns)| columns);
    (columns != Some(1) || tokens_run(&written.position).is_none() || written.words().any(|word| word == "@"))
        && !written.lacks_blank
        && !is_call
        && !written.layout.is_compact
        && excerpt.trim().split([' ', '/']).eq(written.words())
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
    // Such a text is a board with several blanks, or one that lacks only its shape.
    let is_run =
        literal.iter().any(|reading| !reading.lacks_blank && tokens_run(&reading.position).is_some());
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

/// Whether a plain `candidate` can be taken without asking. A size in the options settles a doubt about a
/// row or a column, but not about a line that is as long as the whole board.
fn is_sure(candidate: &CandidateReading, context: Context) -> bool {
    candidate.certainty < Certainty::Doubtful
        || context.is_sized() && candidate.reading.as_ref().is_ok_and(Reading::is_in_lines)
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
        return written.map(|written| remarks::on_doubtful(written, &candidates, context));
    };
    let chosen = candidates.swap_remove(chosen);
    if let (Ok(reading), Some(written), false) = (&chosen.reading, alternative(&written, context), is_sized)
        && tokens_run(&reading.position).is_none()
        && !excerpt.filled_lines().skip(1).take(title::MAX_HEADING_LINES).any(|line| title::is_headed(&line))
    {
        // With digits in it, a line that is as long as a row may well be one.
        let titles = chosen.changes.iter().filter(|change| matches!(change, TextChange::Title(_)));
        let title =
            titles.filter_map(TextChange::place).find(|line| has_digits(line)).map(|line| (line, "a title"));
        if let Some((line, meaning)) = chosen.size_line.clone().map(|line| (line, "the size")).or(title) {
            let (without, with) = (reading.size_flag(context), written.size_flag(context));
            return Err(line.error(format!("this line may be {meaning} or a row; give {without} or {with}")));
        }
    }
    take(chosen, &written, context).map(|reading| remarks::on_doubtful(reading, &[], context))
}

/// The reading of `candidate`, with a note of its changes. A name or a size needs none, unless it could be a
/// row.
fn take<'a>(candidate: CandidateReading<'a>, written: &Read, context: Context) -> Read<'a> {
    let mut reading = candidate.reading?;
    let other = alternative(written, context);
    let is_name = |change: &TextChange| change.line_above().is_some_and(title::is_name);
    let size = candidate.size_line.filter(|_| other.is_some());
    let size = size.map(|line| format!("{} is taken as the size", quoted(line.as_str())));
    let changes = candidate.changes.iter().filter(|change| other.is_some() || !is_name(change));
    let mut clauses: Vec<String> = size.into_iter().chain(changes.map(TextChange::to_string)).collect();
    if !clauses.is_empty() {
        let flag = other.map(|written| written.size_flag(context));
        let flag = flag.filter(|flag| *flag != reading.size_flag(context));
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
