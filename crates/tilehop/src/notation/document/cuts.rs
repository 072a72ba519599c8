//! The ways to cut a text into two positions: at an arrow, between blocks of lines, or down the middle.

use std::ops::Range;

use crate::notation::cells::list;
use crate::notation::position::title::{has_words, is_headed};
use crate::notation::text::excerpt::is_rule;
use crate::notation::text::lexer::{ARROWS, is_delimiter, is_separator};
use crate::notation::text::{Draft, Excerpt};

/// The most gaps, and the most lines of a heading, that are tried in looking for the goal. Each try
/// reads the whole text.
const MAX_TRIES: usize = 3;
/// A tab is as wide as this many spaces, as in most editors.
const TAB_WIDTH: usize = 4;

pub struct Cut<'a> {
    pub first: Draft<'a>,
    pub second: Draft<'a>,
    /// Whether the text itself shows the cut, as an empty line does.
    pub is_marked: bool,
}

/// The text before and after the first `arrow` outside the comments.
pub fn at_arrow<'a>(whole: &Excerpt<'a>, arrow: &str) -> Option<(Excerpt<'a>, Excerpt<'a>)> {
    let in_line = |line: Excerpt| line.find(arrow).map(|at| line.range.start + at);
    // Few lines of a batch hold an arrow, and one character is quicker to look for.
    let at = whole.find(arrow.chars().next_back()?).and_then(|_| whole.content_lines().find_map(in_line))?;
    Some((whole.part(whole.range.start..at), whole.from(at + arrow.len())))
}

/// The cuts between `lines`, with the likeliest first: between two lists, at a second title, at the widest
/// gaps, and in the middle.
pub fn between_lines<'a>(whole: &Excerpt<'a>, lines: &[Excerpt]) -> Vec<Cut<'a>> {
    let mut places = Vec::from_iter(between_lists(whole, lines).map(|at| (at, true)));
    // A comment at the end of a line belongs to that line.
    let after = |line: usize| lines[line].end_of_line().min(lines[line + 1].range.start);
    let pairs = || 0..lines.len().saturating_sub(1);
    places.extend(pairs().rfind(|&line| is_headed(&lines[line + 1])).map(|line| (after(line), true)));

    let gap = |pair: &[Excerpt]| {
        let between = &whole.text[pair[0].range.end..pair[1].range.start];
        between.matches('\n').count().max(between.matches('\r').count())
    };
    let gaps: Vec<usize> = lines.windows(2).map(gap).collect();
    let narrowest = gaps.iter().min();
    let widest = gaps.iter().max();
    let widest = pairs().filter(|&line| Some(&gaps[line]) == widest && widest > narrowest);
    places.extend(widest.take(MAX_TRIES).map(|line| (after(line), true)));
    let titled = pairs().find(|&line| !has_words(&lines[line]) && has_words(&lines[line + 1]));
    places.extend(titled.map(|line| (after(line), true)));

    let leaves_two_halves =
        |heading: &usize| heading + 2 <= lines.len() && (lines.len() - heading).is_multiple_of(2);
    for heading in (0..=MAX_TRIES).filter(leaves_two_halves) {
        let half = (lines.len() - heading) / 2;
        let last = (lines.len() + heading) / 2 - 1;
        // Below a heading, one line is a block only if the heading is not more rows.
        let is_marked = half == 1 && lines[..heading].iter().all(has_words) || Some(&gaps[last]) > narrowest;
        places.push((after(last), is_marked));
    }
    let cut =
        |(at, is_marked)| Cut { first: whole.part(0..at).into(), second: whole.from(at).into(), is_marked };
    places.into_iter().map(cut).collect()
}

/// Where the first list ends, if the text is two of them.
fn between_lists(whole: &Excerpt, lines: &[Excerpt]) -> Option<usize> {
    let first = lines.iter().take(MAX_TRIES).find(|line| list::find(line).is_some())?;
    let end = list::end_of_first(&whole.from(first.range.start))?;
    let second = whole.from(end).filled_lines().take(MAX_TRIES).find(|line| list::find(line).is_some())?;
    let rest = whole.from(list::end_of_first(&whole.from(second.range.start))?);
    let is_on_own_line = whole.text[end..second.range.start].contains(['\n', '\r']);
    let at = if is_on_own_line { whole.part(end..end).end_of_line() } else { end };
    rest.filled_lines().next().is_none().then_some(at)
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
    /// Whether the middle is wider than any gap between the cells.
    is_wide: bool,
}

/// The middle is at an arrow, or after half of the words, or at the widest gap if they are an odd number.
fn middle_of_words(line: &Excerpt) -> Option<Middle> {
    let is_arrow = |word: &Excerpt| {
        let has_arrow = ARROWS.iter().any(|arrow| word.ends_with(arrow));
        has_arrow && !word.contains(char::is_alphanumeric) || is_rule(word)
    };
    let words: Vec<Excerpt> = line.words(|c| is_separator(c) && c != '/').collect();
    if let Some(arrow) = words.iter().find(|word| is_arrow(word)) {
        return Some(Middle { place: arrow.range.clone(), has_arrow: true, is_wide: true });
    }
    let gaps: Vec<Excerpt> =
        words.windows(2).map(|pair| line.part(pair[0].range.end..pair[1].range.start)).collect();
    let width = |gap: &Excerpt| gap.chars().map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum::<usize>();
    let widest = gaps.iter().max_by_key(|gap| width(gap))?;
    let is_unique = gaps.iter().filter(|gap| width(gap) == width(widest)).count() == 1;
    let gap = if is_unique && !words.len().is_multiple_of(2) { widest } else { &gaps[gaps.len() / 2] };
    // The commas of empty cells stay with their board, on either side of the spaces.
    let place = gap.find("  ").map_or(gap.range.clone(), |at| gap.of(&gap[at..=at]).range);
    Some(Middle {
        place,
        has_arrow: false,
        is_wide: is_unique && gap.range == widest.range && width(gap) > 1,
    })
}

/// The middle is after half of the fields, of which some may be empty. An empty one in the centre is a gap.
fn middle_of_fields(line: &Excerpt) -> Option<Middle> {
    let fields: Vec<Excerpt> = line.pieces(is_delimiter).collect();
    let half = fields.len() / 2;
    let has_gap = fields.len() % 2 == 1 && !fields[half].contains(char::is_alphanumeric);
    let left = &fields[half.checked_sub(1)?];
    let right = &fields[half + usize::from(has_gap)];
    Some(Middle { place: left.range.end..right.range.start, has_arrow: false, is_wide: has_gap })
}
