//! Finding the start and the goal in a text that may hold both. It holds both if it falls into two
//! halves that make a puzzle.

pub mod comments;
mod cuts;
mod halves;
pub mod object;
mod order;
mod parts;
mod several;

use self::cuts::Cut;
use self::halves::{Examiner, Finding, Split};
pub use self::parts::Parts;
use super::boards::BoardChoice;
use super::cells::table;
use super::goals::NamedGoal;
use super::position::{Context, Reading, choose};
use super::text::lexer::ARROWS;
use super::text::{Excerpt, foreign};
use crate::model::MAX_CELLS;

/// Two of the tallest boards, and a rule below each row. Anything longer is refused as one position.
const MAX_LINES: usize = 4 * MAX_CELLS;
/// Cutting a text down the middle copies it, so that is tried only up to a size that two boards can have.
const MAX_SIDE_BY_SIDE_BYTES: usize = 64 * MAX_CELLS;

/// A line of a batch: `START` or `START -> GOAL`.
pub fn split_line<'a>(line: &Excerpt<'a>, context: Context) -> Parts<'a> {
    if let Some((start, goal)) = cuts::at_arrow(line, ARROWS[0]) {
        return Parts::new(start, Some(goal));
    }
    let halves = at_other_arrow(line, context);
    halves.map_or_else(|| Parts::new(line.clone(), None), |(start, goal)| Parts::new(start, Some(goal)))
}

/// An arrow other than `->` could be a token, so it counts only between two positions of one size.
fn at_other_arrow<'a>(whole: &Excerpt<'a>, context: Context) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    let (first, second) = ARROWS[1..].iter().find_map(|arrow| cuts::at_arrow(whole, arrow))?;
    let start = choose(&first, context)
        .ok()
        .filter(|start| context.hints.cells.is_none_or(|_| context.fits(start)))?;
    let is_goal = |goal: Reading| goal.cell_count() == start.cell_count();
    (NamedGoal::of(second.as_str()).is_some() || choose(&second, context.after(&start)).is_ok_and(is_goal))
        .then_some((first, second))
}

/// A file: a start, and perhaps a goal.
pub fn split<'a>(whole: &Excerpt<'a>, boards: &BoardChoice, context: Context) -> Split<'a> {
    foreign::refuse(whole, "give the position as rows of tokens, such as `1 2 3/4 5 6/7 8 0`")?;
    let mut lines: Vec<Excerpt> = whole.filled_lines().take(MAX_LINES).collect();
    let alone = choose(whole, context).or_else(|_| Reading::new(whole, context)).ok();
    let one = || Ok(Parts::new(whole.clone(), None));
    let is_sized = |alone: &Reading| context.hints.cells == Some(alone.cell_count());
    if alone
        .as_ref()
        .is_some_and(|alone| alone.is_as_written && (is_sized(alone) || alone.plain_run().is_some()))
        && !whole.as_str().contains(ARROWS[0])
    {
        return one();
    }
    let is_one_line = lines.len() == 1;
    if is_one_line {
        let words: Vec<Excerpt> =
            lines[0].pieces(char::is_whitespace).filter(|word| !word.range.is_empty()).take(3).collect();
        lines = if words.len() == 2 { words } else { lines };
    }
    if let Some(parts) = with_named_goal(whole, &lines) {
        return Ok(parts);
    }
    let boards_in_it = several::count(whole, &lines, context);
    let is_plain = alone.as_ref().is_some_and(|alone| alone.plain_run().is_some() || alone.has_size_line);
    let has_pairs =
        boards_in_it > 1 && lines.iter().filter(|line| line.as_str().contains(ARROWS[0])).count() > 1;
    if (boards_in_it > 2 || has_pairs) && !alone.as_ref().is_some_and(|alone| alone.has_size_line) {
        return Err(several::refusal(alone.as_ref(), context));
    }

    let examiner = Examiner { alone: alone.as_ref(), has_several: boards_in_it > 1, boards, context };
    // A plain board has no token twice, so it is not two boards.
    let may_be_beside = !is_plain
        && whole.text.len() <= MAX_SIDE_BY_SIDE_BYTES
        && !(is_one_line && alone.as_ref().is_some_and(|alone| context.fits(alone)));
    let beside = if may_be_beside { cuts::down_the_middle(whole, &lines) } else { Vec::new() };
    let (marked, unmarked): (Vec<Cut>, Vec<Cut>) = beside.into_iter().partition(|cut| cut.is_marked);
    let arrow = cuts::at_arrow(whole, ARROWS[0]).or_else(|| at_other_arrow(whole, context));
    let findings = (arrow.into_iter().map(|(first, second)| examiner.at_arrow(first, second)))
        .chain(marked.into_iter().map(|cut| examiner.side_by_side(cut)))
        .chain(cuts::between_lines(whole, &lines).into_iter().map(|cut| examiner.between_lines(cut)))
        .chain(unmarked.into_iter().map(|cut| examiner.side_by_side(cut)));
    let mut suspect = None;
    for finding in findings {
        match finding {
            Finding::Pair(pair) => return pair,
            Finding::Suspect(split) => suspect = suspect.or(Some(split)),
            Finding::Nothing => {}
        }
    }
    match suspect {
        _ if is_plain && boards_in_it < 2 => one(),
        None if alone.as_ref().is_some_and(is_sized) && boards_in_it < 2 => one(),
        Some(Err(error)) => Err(error),
        _ if boards_in_it > 1 && !(suspect.is_some() && lines.len() == 2)
            || several::has_header(&lines) && suspect.is_none() =>
        {
            Err(several::refusal(alone.as_ref(), context))
        }
        suspect => suspect.unwrap_or_else(one),
    }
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
