//! Finding the start and the goal in a text that may hold both. It holds both if it falls into two
//! halves that make a puzzle.

pub mod comments;
mod cuts;
mod halves;
pub mod named_cells;
mod order;
mod parts;
mod several;

use self::cuts::Cut;
use self::halves::{CutResult, Examiner, Split};
pub use self::parts::Parts;
use super::boards::BoardChoice;
use super::cells::table::{self, MAX_LINES};
use super::goals::NamedGoal;
use super::position::plainness::MIN_RECTANGLE;
use super::position::title::has_words;
use super::position::{Context, Reading, choose};
use super::text::lexer::{ARROWS, is_delimiter};
use super::text::{Excerpt, MAX_EDITED_BYTES, foreign};
use crate::error::{Fault, InputError, PositionFault, PuzzleFault, Remedy};

/// Splits a line of a batch, if it is evidently `START -> GOAL` or `START GOAL`. Any other may still need [`split`].
pub fn split_line<'a>(line: &Excerpt<'a>, context: Context) -> Parts<'a> {
    let halves = at_any_arrow(line, context).or_else(|| two_words_alike(line, context));
    halves.map_or_else(|| Parts::new(line.clone(), None), |(start, goal)| Parts::new(start, Some(goal)))
}

/// The two words of `line`, if they have the same characters and are not the two rows of the size that is given.
fn two_words_alike<'a>(line: &Excerpt<'a>, context: Context) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    let mut words = line.words(|c| c == ' ' || is_delimiter(c));
    let first = words.next().filter(|first| first.len() >= MIN_RECTANGLE)?;
    let second = words.next().filter(|second| second.len() == first.len())?;
    let sorted = |word: &str| {
        let mut bytes = word.as_bytes().to_vec();
        bytes.sort_unstable();
        bytes
    };
    let is_size = context.hints.cells == Some(2 * first.chars().count());
    (words.next().is_none() && !is_size && sorted(&first) == sorted(&second)).then_some((first, second))
}

/// The text before and after an arrow. One other than `->` could be a token, so it counts only between two
/// positions of one size.
fn at_any_arrow<'a>(whole: &Excerpt<'a>, context: Context) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    if let Some(halves) = cuts::at_arrow(whole, ARROWS[0]) {
        return Some(halves);
    }
    let (first, second) = ARROWS[1..].iter().find_map(|arrow| cuts::at_arrow(whole, arrow))?;
    let start = choose(&first, context).ok().filter(|start| !context.is_sized() || context.fits(start))?;
    let is_goal = |goal: Reading| goal.cell_count() == start.cell_count();
    (NamedGoal::of(second.as_str()).is_some() || choose(&second, context.after(&start)).is_ok_and(is_goal))
        .then_some((first, second))
}

/// Splits a file, which holds a start and perhaps a goal. `has_goal` says that the options give one.
pub fn split<'a>(whole: &Excerpt<'a>, boards: &BoardChoice, context: Context, has_goal: bool) -> Split<'a> {
    foreign::refuse(whole, Remedy::FollowExample)?;
    let lines = lines_or_two_words(whole);
    if let [line] = &whole.filled_lines().take(2).collect::<Vec<_>>()[..]
        && let Some((start, goal)) = two_words_alike(line, context)
    {
        return Ok(Parts::new(start, Some(goal)));
    }
    // Step 3 would end with a lone line's `START -> GOAL`, and on a large board the other steps take longer.
    if let ([_], Some((start, goal))) = (&lines[..], cuts::at_arrow(whole, ARROWS[0]))
        && NamedGoal::of(&goal).is_none()
        && let CutResult::Pair(pair) =
            (Examiner { alone: None, has_several: false, boards, context }).at_arrow(start, goal)
    {
        return pair;
    }
    let alone = choose(whole, context).or_else(|_| Reading::new(whole, context)).ok();
    let alone = alone.as_ref();
    let one = || Ok(Parts::new(whole.clone(), None));
    let is_plain = alone.is_some_and(Reading::is_plain);
    let is_sized = alone.is_some_and(|alone| context.hints.cells == Some(alone.cell_count()));
    let has_size_line = alone.is_some_and(|alone| alone.has_size_line);

    // 1. A settled board that leaves out too little to be another is the only one.
    let is_all = |alone: &Reading| {
        alone.is_as_written || is_plain && whole.len() - alone.layout.span().len() < alone.cell_count()
    };
    if (is_plain || is_sized) && alone.is_some_and(is_all) && !whole.contains(ARROWS[0]) {
        return one();
    }
    if let Some(parts) = with_named_goal(whole, &lines) {
        return Ok(parts);
    }

    // 2. Three boards are a batch. The rows of a plain board may be small boards too, and do not count.
    let has_rows =
        is_plain && alone.is_some_and(|alone| alone.spans_lines() && lines.len() < 2 * alone.layout.rows());
    let count = if has_rows { 0 } else { several::count(whole, &lines, context) };
    let has_header = several::has_header(&lines);
    let batch = || Err(several::refusal(alone, context));
    let arrows = lines.iter().filter(|line| line.contains(ARROWS[0])).count();
    if !has_size_line && (count > 2 || count == 2 && (has_header || arrows > 1)) {
        return batch();
    }

    // 3. Two halves that make a puzzle are a start and a goal.
    let examiner = Examiner { alone, has_several: count > 1, boards, context };
    match best_cut(whole, &lines, &examiner, has_goal) {
        CutResult::Pair(pair) => pair,
        _ if (is_plain || has_size_line) && count < 2 => one(),
        CutResult::Suspect(Ok(_)) if count > 1 && lines.len() > 2 => batch(),
        CutResult::Suspect(suspect) => suspect,
        CutResult::Nothing if count > 1 || has_header && !is_sized => batch(),
        CutResult::Nothing
            if alone.is_none()
                && let Some(error) = refuse_wrapped(&lines) =>
        {
            Err(error)
        }
        CutResult::Nothing => one(),
    }
}

/// The error for rows of numbers between two lines of words, such as `START` and `END`.
fn refuse_wrapped(lines: &[Excerpt]) -> Option<InputError> {
    let [first, rows @ .., last] = lines else { return None };
    let is_wrapped = rows.len() > 1 && has_words(first) && has_words(last) && !rows.iter().any(has_words);
    let fault = PositionFault::Wrapped { first: first.shown(), last: last.shown() };
    is_wrapped.then(|| first.error(fault).advising(Remedy::DeleteMargins))
}

/// `error`, or one that says that `text` is no position at all, if it is mostly words and its layout is at fault.
pub fn blame_prose(text: &str, error: InputError) -> InputError {
    use PositionFault::{BadLabel, MixedList, MoreAfterList, NoBlank, SecondList, UnevenRows, ZeroInWord};
    let is_of_layout = matches!(
        error.fault(),
        Fault::Puzzle(PuzzleFault::Shapeless { .. })
            | Fault::Position(
                UnevenRows { .. }
                    | BadLabel { .. }
                    | NoBlank
                    | ZeroInWord { .. }
                    | MoreAfterList
                    | SecondList
                    | MixedList
            )
    );
    // Tokens that are words have none of these marks, which a link, YAML and code have.
    let is_prose = || {
        text.contains([':', '='])
            && text.matches(char::is_alphabetic).count() > 2 * text.matches(char::is_numeric).count()
    };
    if is_of_layout && is_prose() { error.of_no_position() } else { error }
}

/// The lines that say anything. A lone line of two words may be a start and a goal, so those count as lines.
fn lines_or_two_words<'a>(whole: &Excerpt<'a>) -> Vec<Excerpt<'a>> {
    let lines: Vec<Excerpt> = whole.filled_lines().take(MAX_LINES).collect();
    let [line] = &lines[..] else { return lines };
    let words: Vec<Excerpt> = line.words(char::is_whitespace).take(3).collect();
    if words.len() == 2 { words } else { lines }
}

/// What the first cut gives that makes a pair, or else the first that is suspect. Cuts that the text shows
/// come first.
fn best_cut<'a>(
    whole: &Excerpt<'a>,
    lines: &[Excerpt],
    examiner: &Examiner,
    has_goal: bool,
) -> CutResult<'a> {
    let arrow = at_any_arrow(whole, examiner.context);
    let at_arrow = arrow.map_or(CutResult::Nothing, |(first, second)| examiner.at_arrow(first, second));
    // A plain board has no token twice, and a lone line that is a board shows no middle.
    let is_lone_line = whole.filled_lines().nth(1).is_none();
    let is_one =
        |one: &Reading| one.is_plain() || one.has_size_line || is_lone_line && examiner.context.fits(one);
    let may_be_beside = whole.text.len() <= MAX_EDITED_BYTES && !examiner.alone.is_some_and(is_one);
    let beside = if may_be_beside { cuts::down_the_middle(whole, lines) } else { Vec::new() };
    let (marked, unmarked): (Vec<Cut>, Vec<Cut>) = beside.into_iter().partition(|cut| cut.is_marked);
    // An arrow between two blocks rules out any other place between their lines.
    let between =
        if matches!(at_arrow, CutResult::Nothing) { cuts::between_lines(whole, lines) } else { Vec::new() };
    let findings = std::iter::once(at_arrow)
        .chain(marked.into_iter().map(|cut| examiner.side_by_side(cut)))
        .chain(between.into_iter().map(|cut| examiner.between_lines(cut)))
        .chain(unmarked.into_iter().filter(|_| !has_goal).map(|cut| examiner.side_by_side(cut)));
    let mut best = CutResult::Nothing;
    for finding in findings {
        match (&finding, &best) {
            (CutResult::Pair(_), _) => return finding,
            (_, CutResult::Nothing) => best = finding,
            _ => {}
        }
    }
    best
}

/// A goal's name may stand on the last line, or on the first if it is headed as the goal.
fn with_named_goal<'a>(whole: &Excerpt<'a>, lines: &[Excerpt<'a>]) -> Option<Parts<'a>> {
    let name = |line: &Excerpt<'a>| {
        Some(table::without_name(line)).filter(|name| NamedGoal::of(name.as_str()).is_some())
    };
    let ([first, _, ..], [.., before, last]) = (lines, lines) else { return None };
    match (name(last), name(first).filter(|name| name.range != first.range)) {
        (Some(name), _) => Some(Parts::new(whole.part(0..before.range.end), Some(name))),
        (_, name) => Some(Parts::new(whole.from(first.end_of_line()), Some(name?))),
    }
}
