//! The ways to cut a text into two positions: at an arrow, between blocks of lines, or down the middle.

use std::ops::Range;

use crate::notation::cells::list;
use crate::notation::position::title::{has_words, is_headed};
use crate::notation::text::excerpt::is_rule;
use crate::notation::text::lexer::{ARROWS, is_bar, is_separator};
use crate::notation::text::{Draft, Excerpt};

/// The most gaps, and the most lines of a heading, that are tried in looking for the goal. Each try
/// reads the whole text.
const MAX_TRIES: usize = 3;

pub struct Cut<'a> {
    pub first: Draft<'a>,
    pub second: Draft<'a>,
    /// Whether the text itself shows it, as an empty line does.
    pub is_marked: bool,
}

/// The text before and after the first `arrow` outside the comments.
pub fn at_arrow<'a>(whole: &Excerpt<'a>, arrow: &str) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    let in_line = |line: Excerpt| line.as_str().find(arrow).map(|at| line.range.start + at);
    // Few lines of a batch hold an arrow, and one character is quicker to look for.
    let at = whole.as_str().find(arrow.chars().next_back()?).and_then(|_| whole.lines().find_map(in_line))?;
    Some((whole.part(whole.range.start..at), whole.from(at + arrow.len())))
}

/// The likeliest first: between two lists, at a second title, at the widest gaps, and in the middle.
pub fn between_lines<'a>(whole: &Excerpt<'a>, lines: &[Excerpt]) -> Vec<Cut<'a>> {
    let mut places: Vec<(usize, bool)> =
        between_lists(whole, lines).map(|at| (at, true)).into_iter().collect();
    // A comment at the end of a line belongs to that line.
    let after = |line: usize| lines[line].end_of_line().min(lines[line + 1].range.start);
    let pairs = || 0..lines.len().saturating_sub(1);
    places.extend(pairs().rfind(|&line| is_headed(&lines[line + 1])).map(|line| (after(line), true)));

    let gap = |pair: &[Excerpt]| {
        let between = &whole.text[pair[0].range.end..pair[1].range.start];
        between.matches('\n').count().max(between.matches('\r').count())
    };
    let gaps: Vec<usize> = lines.windows(2).map(gap).collect();
    let (narrowest, widest) = (gaps.iter().min(), gaps.iter().max());
    let widest = pairs().filter(|&line| Some(&gaps[line]) == widest && widest > narrowest);
    places.extend(widest.take(MAX_TRIES).map(|line| (after(line), true)));
    let titled = pairs().find(|&line| !has_words(&lines[line]) && has_words(&lines[line + 1]));
    places.extend(titled.map(|line| (after(line), true)));

    for heading in (0..=MAX_TRIES)
        .filter(|heading| heading + 2 <= lines.len() && (lines.len() - heading).is_multiple_of(2))
    {
        let (half, last) = ((lines.len() - heading) / 2, (lines.len() + heading) / 2 - 1);
        // Below a heading, one line is a block only if the heading is not more rows.
        let is_marked = half == 1 && lines[..heading].iter().all(has_words) || Some(&gaps[last]) > narrowest;
        places.push((after(last), is_marked));
    }
    let cut = |(at, is_marked): (usize, bool)| Cut {
        first: whole.part(0..at).into(),
        second: whole.from(at).into(),
        is_marked,
    };
    places.into_iter().map(cut).collect()
}

/// Where the first list ends, if the text is two of them.
fn between_lists(whole: &Excerpt, lines: &[Excerpt]) -> Option<usize> {
    let first = lines.iter().take(MAX_TRIES).find(|line| list::find(line).is_some())?;
    let end = list::end_of_first(&whole.from(first.range.start))?;
    let second = whole.from(end).filled_lines().take(MAX_TRIES).find(|line| list::find(line).is_some())?;
    let rest = whole.from(list::end_of_first(&whole.from(second.range.start))?);
    let is_on_own_line = whole.text[end..second.range.start].contains(['\n', '\r']);
    rest.filled_lines()
        .next()
        .is_none()
        .then(|| if is_on_own_line { whole.part(end..end).end_of_line() } else { end })
}

/// The cuts of two boards side by side: between the words of each line, and between its fields.
pub fn down_the_middle<'a>(whole: &Excerpt<'a>, lines: &[Excerpt]) -> Vec<Cut<'a>> {
    let cut = |middle: fn(&Excerpt) -> Option<Middle>| {
        let middles: Vec<(&Excerpt, Middle)> =
            lines.iter().filter_map(|line| Some((line, middle(line)?))).collect();
        // A line that has no middle, such as the size, goes with both boards.
        let draft = Draft::from(whole.clone());
        (!middles.is_empty()).then(|| Cut {
            first: draft.without(middles.iter().map(|(line, middle)| middle.place.start..line.range.end)),
            second: draft.without(middles.iter().map(|(line, middle)| line.range.start..middle.place.end)),
            is_marked: middles.iter().any(|(_, middle)| middle.has_arrow)
                || middles.iter().all(|(line, middle)| middle.is_wide || has_words(line))
                    && middles.iter().any(|(_, middle)| middle.is_wide),
        })
    };
    [middle_of_words, middle_of_fields].into_iter().filter_map(cut).collect()
}

/// What lies between the two boards on one line.
struct Middle {
    place: Range<usize>,
    has_arrow: bool,
    /// Whether it is wider than any gap between the cells.
    is_wide: bool,
}

/// At an arrow, or after half of the words, or at the widest gap if they are an odd number.
fn middle_of_words(line: &Excerpt) -> Option<Middle> {
    let is_arrow = |word: &Excerpt| {
        ARROWS.iter().any(|arrow| word.as_str().ends_with(arrow))
            && !word.as_str().contains(char::is_alphanumeric)
            || is_rule(word.as_str())
    };
    let words: Vec<Excerpt> =
        line.pieces(|c| is_separator(c) && c != '/').filter(|word| !word.range.is_empty()).collect();
    if let Some(arrow) = words.iter().find(|word| is_arrow(word)) {
        return Some(Middle { place: arrow.range.clone(), has_arrow: true, is_wide: true });
    }
    let gaps: Vec<Range<usize>> =
        words.windows(2).map(|pair| pair[0].range.end..pair[1].range.start).collect();
    let width = |gap: &Range<usize>| {
        line.text[gap.clone()].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum::<usize>()
    };
    let widest = gaps.iter().map(width).max()?;
    let widest = Some(gaps.iter().filter(|gap| width(gap) == widest).collect::<Vec<_>>())
        .filter(|all| all.len() == 1)
        .map(|all| all[0]);
    let place = if words.len().is_multiple_of(2) {
        &gaps[gaps.len() / 2]
    } else {
        widest.unwrap_or(&gaps[gaps.len() / 2])
    };
    // The commas of empty cells stay with their board, on either side of the spaces.
    let spaces = line.text[place.clone()].find("  ").map(|at| place.start + at..place.start + at + 1);
    Some(Middle {
        place: spaces.unwrap_or(place.clone()),
        has_arrow: false,
        is_wide: widest == Some(place) && width(place) > 1,
    })
}

/// After half of the fields, of which some may be empty. An empty one in the very middle is a gap.
fn middle_of_fields(line: &Excerpt) -> Option<Middle> {
    let fields: Vec<Excerpt> = line.pieces(|c| matches!(c, ',' | ';' | '\t') || is_bar(c)).collect();
    let has_gap = fields.len() > 2
        && fields.len() % 2 == 1
        && !fields[fields.len() / 2].as_str().contains(char::is_alphanumeric);
    let (left, right) =
        (fields.get((fields.len() / 2).checked_sub(1)?)?, &fields[fields.len() / 2 + usize::from(has_gap)]);
    Some(Middle { place: left.range.end..right.range.start, has_arrow: false, is_wide: has_gap })
}
