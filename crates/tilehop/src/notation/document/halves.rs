//! Whether the two halves of a cut are a start and a goal.

use rustc_hash::FxHashSet;

use super::cuts::Cut;
use super::order::{self, Heading};
use super::parts::Parts;
use crate::error::{Doubt, InputError, Note, Purpose, Remedy, Subject};
use crate::model::Content;
use crate::notation::boards::BoardChoice;
use crate::notation::goals::NamedGoal;
use crate::notation::position::plainness::MIN_RECTANGLE;
use crate::notation::position::title::is_headed;
use crate::notation::position::{Context, Read, Reading, choose, choose_literally, mark_for_any};
use crate::notation::text::Excerpt;
use crate::notation::text::lexer::is_delimiter;

pub type Split<'a> = Result<Parts<'a>, InputError>;

/// What a cut gives.
pub enum CutResult<'a> {
    /// A start and a goal.
    Pair(Split<'a>),
    /// Two halves that were likely meant as a start and a goal, or the question whether they were. This
    /// result is used unless there is a better reading.
    Suspect(Split<'a>),
    Nothing,
}

pub struct Examiner<'j> {
    /// The whole text as one position, if it can be read so.
    pub alone: Option<&'j Reading<'j>>,
    /// Whether more than one line of the text is a board by itself.
    pub has_several: bool,
    pub boards: &'j BoardChoice,
    pub context: Context<'j>,
}

impl Examiner<'_> {
    /// An arrow that leaves the text readable as one position, but not its first half, stands in a title.
    pub fn at_arrow<'a>(&self, first: Excerpt<'a>, second: Excerpt<'a>) -> CutResult<'a> {
        let halves = Ok(Parts::new(first.clone(), Some(second.clone())));
        let Ok(start) = choose(&first, self.context) else {
            return if self.alone.is_none() { CutResult::Suspect(halves) } else { CutResult::Nothing };
        };
        let cut = Cut { first: first.clone().into(), second: second.clone().into(), is_marked: true };
        match choose(&second, self.context.after(&start)) {
            Ok(goal) if are_pair(&start, &goal) => CutResult::Pair(in_order(&cut, &start, Some(&goal))),
            _ if start.lacks_blank && self.alone.is_some() => CutResult::Nothing,
            _ if NamedGoal::of(second.as_str()).is_some() => CutResult::Pair(halves),
            _ => CutResult::Suspect(halves),
        }
    }

    /// Two boards side by side must be plain, unless the text shows the cut.
    pub fn side_by_side<'a>(&self, cut: Cut<'a>) -> CutResult<'a> {
        let first = cut.first.excerpt();
        let second = cut.second.excerpt();
        let is_board = |half: &Reading| {
            let is_column = half.spans_lines() && half.layout.rows() == half.cell_count();
            let is_large = !self.context.has_rows || half.cell_count() >= MIN_RECTANGLE;
            self.context.fits(half) && !is_column && is_large
        };
        let is_plain = |half: &Reading| is_board(half) && is_plain_from_first(half);
        // Where one board is plain, a fault in the other is reported as such.
        let fault = |error: InputError, other: Option<&Reading>, subject: Subject| match other {
            Some(other) if cut.is_marked && is_plain(other) && other.spans_lines() => {
                CutResult::Suspect(Err(error.within(subject)))
            }
            _ => CutResult::Nothing,
        };
        let start = match read(&first, self.context) {
            Ok(start) => start,
            Err(error) => {
                return fault(error, choose(&second, self.context).ok().as_ref(), Subject::LeftBoard);
            }
        };
        let goal = match read(&second, self.context.after(&start)) {
            Ok(goal) => goal,
            Err(error) => return fault(error, Some(&start), Subject::RightBoard),
        };
        let is_uncut = start.layout.cells.iter().zip(&goal.layout.cells).any(|(left, right)| left == right);
        let split = || {
            let mut parts = in_order(&cut, &start, Some(&goal))?;
            parts.notes.insert(0, Note::SideBySide);
            Ok(parts)
        };
        match (is_plain(&start) || is_plain(&goal), are_pair(&start, &goal)) {
            _ if !is_board(&start) || is_uncut || start.cell_count() != goal.cell_count() => {
                CutResult::Nothing
            }
            (true, true) => CutResult::Pair(split()),
            (false, true) if cut.is_marked && !self.has_several => CutResult::Pair(split()),
            (true, false) if cut.is_marked => CutResult::Suspect(split()),
            _ => CutResult::Nothing,
        }
    }

    pub fn between_lines<'a>(&self, cut: Cut<'a>) -> CutResult<'a> {
        let context = self.context;
        let first = cut.first.excerpt();
        let second = cut.second.excerpt();
        // Two headings say that there are two positions, whatever is wrong with them.
        let is_headed = first.filled_lines().any(|line| is_headed(&line))
            && second.filled_lines().next().is_some_and(|line| is_headed(&line));
        let start = match read(&first, context) {
            // A line such as `1` or `1 2` is a count or a header.
            Ok(start) if start.lacks_blank && start.cell_count() < MIN_RECTANGLE => {
                return CutResult::Nothing;
            }
            Ok(start) if context.hints.cells.is_none_or(|cells| cells == start.cell_count()) => start,
            // A fault in the first of two boards is reported as such, and does not make them one board.
            Err(error) if is_headed || cut.is_marked && self.is_faulty_twin(&first, &second) => {
                return CutResult::Suspect(Err(error.within(Subject::FirstPosition)));
            }
            _ => return CutResult::Nothing,
        };
        let goal = read(&second, context.after(&start));
        // A row or a column that only looks like a margin may be what keeps them from being a pair.
        if !start.is_as_written
            && !goal.as_ref().is_ok_and(|goal| are_pair(&start, goal))
            && cut.is_marked
            && let (Ok(start), Ok(goal)) =
                (choose_literally(&first, context), choose_literally(&second, context))
            && are_pair(&start, &goal)
        {
            return CutResult::Pair(in_order(&cut, &start, Some(&goal)));
        }
        let is_sized = context.is_sized() || start.has_size_line && context.fits(&start);
        let halves = || in_order(&cut, &start, goal.as_ref().ok());
        let ask = |error: InputError| {
            let as_one = self.alone.map(|alone| Remedy::GiveFor(alone.size(context), Purpose::OnePosition));
            CutResult::Suspect(Err(error.advising_all(as_one)))
        };
        let alike = goal.as_ref().ok().filter(|goal| goal.cell_count() == start.cell_count());
        if let Some(goal) = alike.filter(|goal| are_pair(&start, goal)) {
            return if is_header_row(&first, &start, goal, context) {
                CutResult::Pair(Err(start
                    .error(Doubt::HeaderOrStart)
                    .advising(Remedy::Delete)
                    .advising(Remedy::WriteArrow)))
            } else if cut.is_marked && !context.fits(&start) && goal.shape.is_none() {
                // Two rows may have the same tokens by chance.
                CutResult::Suspect(halves())
            } else if cut.is_marked || is_sized {
                CutResult::Pair(halves())
            } else {
                ask(goal.error_at(0, Doubt::RepeatedHalf).advising(Remedy::SeparateGoal))
            };
        }
        let is_partial = |half: &Reading| half.position.cells().contains(&Content::Any);
        let is_twice =
            |alone: &Reading| repeats(alone, start.cell_count()) || self.is_faulty_twin(&second, &first);
        let is_suspect = match alike {
            _ if is_sized || is_headed => true,
            _ if !cut.is_marked || start.lacks_blank => false,
            // Only a goal has wildcards.
            Some(goal) if is_partial(&start) || is_partial(goal) => true,
            Some(goal) if start.shape.is_some() || goal.cell_count() > 1 && goal.rectangle().is_some() => {
                let board = self.boards.board_for(Subject::Start, &start, Some(goal), None);
                if let (Ok(board), Err(mismatch)) = (board, goal.paint(&start)) {
                    let error = goal.error_at(0, mismatch.fault(&board, &start.position, &goal.position));
                    return ask(error
                        .within(Subject::Pair)
                        .advising_all(mark_for_any(&second, &start, context)));
                }
                true
            }
            Some(_) => false,
            // What cannot be one position was meant as two, and gets its error as such.
            None if self.alone.is_none() => goal.is_ok() || start.is_plain(),
            // The goal may have lost its blank, or be readable in two ways.
            None => goal.is_err() && start.shape.is_some() && self.alone.is_some_and(is_twice),
        };
        if is_suspect { CutResult::Suspect(halves()) } else { CutResult::Nothing }
    }

    /// Whether `faulty`, which cannot be read, has about as many lines as `other`, which is a plain board.
    fn is_faulty_twin(&self, faulty: &Excerpt, other: &Excerpt) -> bool {
        let has_rows = |(rows, _): (usize, usize)| faulty.filled_lines().nth(rows - 1).is_some();
        choose(other, self.context)
            .is_ok_and(|other| is_plain_from_first(&other) && other.shape.is_some_and(has_rows))
    }
}

fn is_plain_from_first(half: &Reading) -> bool {
    half.plain_run().is_some_and(|run| run.is_from_first)
}

/// A half that can be read in two ways is still a half. The question is put when the puzzle is read.
fn read<'a>(half: &Excerpt<'a>, context: Context) -> Read<'a> {
    choose(half, context)
        .or_else(|error| choose_literally(half, context).ok().filter(|half| context.fits(half)).ok_or(error))
}

/// Whether the two make a puzzle, in either order.
fn are_pair(first: &Reading, second: &Reading) -> bool {
    first.cell_count() == second.cell_count() && (second.paint(first).is_ok() || first.paint(second).is_ok())
}

/// The halves of `cut`, which are read as `first` and `second`, with the start first.
fn in_order<'a>(cut: &Cut<'a>, first: &Reading, second: Option<&Reading>) -> Split<'a> {
    let second = second.and_then(|second| Heading::of(&cut.second.excerpt(), second));
    let note = order::goal_first(Heading::of(&cut.first.excerpt(), first), second)?;
    let (start, goal) = if note.is_some() { (&cut.second, &cut.first) } else { (&cut.first, &cut.second) };
    Ok(Parts { start: start.clone(), goal: Some(goal.clone()), notes: note.into_iter().collect() })
}

/// Whether `start` is the `0,1,2,...` that pandas writes above a board that is saved as one row.
fn is_header_row(text: &Excerpt, start: &Reading, goal: &Reading, context: Context) -> bool {
    let between = &text.text[text.text.floor_char_boundary(start.layout.span().end)
        ..text.text.floor_char_boundary(goal.layout.span().start)];
    context.has_rows
        && start.shape.is_none()
        && start.words().enumerate().all(|(cell, word)| word.parse() == Ok(cell))
        && text.contains(is_delimiter)
        && between.matches('\n').count() < 2
        && !between.contains(|c: char| c.is_alphabetic() || c == '[' || c == '(' || c == '{')
}

/// Whether `whole` has twice `half` cells, and its second half only tokens of its first.
fn repeats(whole: &Reading, half: usize) -> bool {
    let (first, second) = whole.position.cells().split_at(half.min(whole.cell_count()));
    let tokens: FxHashSet<&Content> = first.iter().collect();
    second.len() == half && tokens.len() == half && second.iter().all(|content| tokens.contains(content))
}
