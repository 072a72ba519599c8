//! Which of two positions is the start: the first, unless their headings say otherwise.

use crate::error::{Doubt, InputError, Note};
use crate::notation::position::Reading;
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::{OPENING, has_digits, is_line_end, starts_ignoring_case};
use crate::notation::text::roles::Role;

/// A heading that begins with one of these is a goal's, whatever follows.
const GOAL_PREFIXES: [&str; 3] = ["goal", "target", "目标"];

/// These may head a goal, but as often head a list of moves.
const GOAL_HINTS: [&str; 6] = ["solution", "result", "output", "expected", "答案", "结果"];

/// What is written above a position, or before it, about its role.
pub struct Heading<'a> {
    role: Role,
    /// Whether the heading says nothing else. `Final exam` only mentions a role.
    is_sure: bool,
    place: Excerpt<'a>,
}

impl<'a> Heading<'a> {
    /// The heading of `reading`, which was read from `half`. The nearest counts, and a comment after the
    /// first row is nearest of all.
    pub fn of(half: &Excerpt<'a>, reading: &Reading) -> Option<Self> {
        let first_cell = half.text.floor_char_boundary(reading.layout.span().start);
        let row = half.part(first_cell..half.part(first_cell..first_cell).end_of_line().min(half.range.end));
        let comment = row.find('#').or(row.find("//")).map(|at| row.from(first_cell + at));
        let above = half.part(half.range.start..first_cell).pieces(is_line_end).rev();
        let headings = comment.into_iter().chain(above).filter_map(|line| Self::of_line(line.trimmed()));
        headings.min_by_key(|heading| !heading.is_sure)
    }

    fn of_line(place: Excerpt<'a>) -> Option<Self> {
        let text = place.trim_start_matches(['#', ' ']);
        let role = |name: &str| Role::of(name).filter(|&role| role != Role::Position);
        let begins = |prefix: &&str| starts_ignoring_case(text, prefix);
        let sure = if text.contains('=') || text.ends_with(OPENING) {
            // In code the name comes last, after any type. Java has `final` among those.
            let declared = text.split('=').next().unwrap_or(text).trim_start().trim_start_matches("final ");
            declared.rsplit(|c: char| !c.is_alphanumeric() && c != '_').find_map(role)
        } else {
            role(text).or((GOAL_PREFIXES.iter().any(begins) && !has_digits(text)).then_some(Role::Goal))
        };
        let hinted = || Role::mentioned_in(text).or(GOAL_HINTS.iter().any(begins).then_some(Role::Goal));
        let role = sure.or_else(|| hinted().filter(|_| !text.contains('=')))?;
        Some(Self { role, is_sure: sure.is_some(), place })
    }
}

/// A note if the headings put the goal first, or an error if they leave that in doubt.
pub fn goal_first(first: Option<Heading>, second: Option<Heading>) -> Result<Option<Note>, InputError> {
    let reason = match (first, second) {
        (Some(first), Some(second)) if first.role != second.role => {
            Some(first).filter(|first| first.role == Role::Goal)
        }
        (Some(first), Some(second)) if first.is_sure && second.is_sure => {
            return Err(second.place.error(Doubt::SameHeading));
        }
        (Some(heading @ Heading { role: Role::Goal, is_sure: true, .. }), _)
        | (_, Some(heading @ Heading { role: Role::Start, is_sure: true, .. })) => Some(heading),
        (Some(Heading { role: Role::Goal, place, .. }), None)
        | (None, Some(Heading { role: Role::Start, place, .. }))
            if !place.starts_with('#') =>
        {
            return Err(place.error(Doubt::GoalFirst));
        }
        _ => None,
    };
    Ok(reason.map(|heading| Note::GoalFirst { heading: heading.place.shown() }))
}
