//! A batch without a table's header. Its first puzzle shows whether it is in lines, numbered lines or blocks.

use super::kinds::{MAX_COUNT_DIGITS, Numbered, has_prose, heading_of, is_gap, is_meant_as_puzzle};
use super::layout::Layout;
use super::lookahead::{Line, Lookahead, MAX_TITLE_LINES};
use crate::error::{BatchFault, InputError, Remedy, Setting};
use crate::notation::position::plainness::{MIN_RECTANGLE, is_plain};
use crate::notation::position::title;
use crate::notation::record::plain_stretches;
use crate::notation::text::lexer::{is_digits, words};
use crate::notation::text::roles::Role;

/// What separates the fields of a table, and not only the cells of a board.
const FIELD_ENDS: [char; 3] = [',', ';', '\t'];

impl Lookahead<'_, '_> {
    /// The number that `line` is, if it counts the puzzles, as in a contest's input.
    pub fn count(&mut self, line: &Line) -> Option<u64> {
        let digits = line.text.trim().trim_end_matches([',', ';']);
        let is_number = is_digits(digits) && digits.len() <= MAX_COUNT_DIGITS && !digits.starts_with('0');
        let is_puzzle = || match self.probe.puzzle(digits) {
            Some(puzzle) if digits.len() > 2 && is_plain(puzzle.start()) => true,
            Some(_) => digits.len() >= MIN_RECTANGLE && !digits.ends_with("00"),
            None => false,
        };
        if !is_number || is_puzzle() {
            return None;
        }
        // A number as long as the next start is a puzzle like it, perhaps mistyped.
        let next = self.below(line)?;
        let start = next.text.split("->").next().unwrap_or("").trim();
        let is_like_next = digits.len() > 2 && start.len() <= digits.len() + 1 && !start.contains(' ');
        digits.parse().ok().filter(|_| !is_like_next)
    }

    /// Whether `line` gives the size that the lines below it show. Above a block, a size is read with that block.
    pub fn is_size(&mut self, line: &Line) -> Result<bool, InputError> {
        let Some((rows, Some(columns))) = title::size(&line.text) else { return Ok(false) };
        let Some(next) = self.below(line) else { return Ok(false) };
        if !self.probe.is_whole_puzzle(&next.text)
            && words(&next.text).count() != rows.saturating_mul(columns)
        {
            return Ok(false);
        }
        let shown = self.probe.puzzle(&next.text).and_then(|puzzle| puzzle.board().shape().rectangle());
        if shown != Some((rows, columns)) {
            let error = InputError::new(BatchFault::SizeLine { line: line.number, text: line.shown() });
            return Err(error.advising(Setting::size(rows, columns)).advising(Remedy::Delete));
        }
        Ok(true)
    }

    /// The layout of the batch whose `first` line this is.
    pub fn layout(&mut self, first: &Line) -> Result<Layout, InputError> {
        if !self.probe.is_whole_puzzle(&first.text) && !is_meant_as_puzzle(&first.text) {
            let is_title =
                has_prose(&first.text) && self.line(first.index + 1).is_some_and(|next| is_gap(&next.text));
            let top = if is_title { self.filled_index(first.index + 1) } else { None };
            if let Some(blocks) = self.blocks(top.unwrap_or(first.index)) {
                return Ok(Layout::Blocks(blocks));
            }
        }
        let is_numbered = self.is_numbered(first);
        if self.is_row_of_table(first, is_numbered) {
            let error = InputError::new(BatchFault::NoHeader { line: first.number, text: first.shown() });
            return Err(error.advising(Remedy::AddHeader("id,start,goal,length")));
        } else if !is_numbered && self.is_unknown_header(first) {
            return Err(InputError::new(BatchFault::NoStartColumn));
        }
        Ok(if is_numbered { Layout::NumberedLines } else { Layout::Lines })
    }

    /// Whether `line` has a board among other fields, which could be anything.
    fn is_row_of_table(&self, line: &Line, is_numbered: bool) -> bool {
        let fields: Vec<&str> =
            line.text.split(FIELD_ENDS).map(|field| field.trim_matches([' ', '"'])).collect();
        let columns: Vec<usize> = (0..fields.len()).filter(|&column| !fields[column].is_empty()).collect();
        let mut stretches = plain_stretches(&fields, &columns, self.probe.setup().context);
        if is_numbered || self.probe.puzzle(&line.text).is_some() {
            // In `easy,3,0,8,4,1,5,6,7,2,3` the board is before the last 3 or after the first.
            return line.text.contains(char::is_alphabetic) && stretches.nth(1).is_some();
        }
        let has_several_fields = columns.len() > 1 && !line.text.contains(['[', '(', '{', '>']);
        has_several_fields
            && (stretches.next().is_some() || fields.iter().any(|field| self.probe.is_position(field)))
    }

    /// Whether `line` names columns, and nothing in the row below it shows which hold the starts.
    fn is_unknown_header(&mut self, line: &Line) -> bool {
        let probe = self.probe;
        let width = line.text.split(FIELD_ENDS).count();
        let is_row =
            |next: Line| next.text.split(FIELD_ENDS).count() == width && probe.puzzle(&next.text).is_none();
        let has_names =
            width > 1 && line.text.split(FIELD_ENDS).all(|name| name.contains(char::is_alphabetic));
        has_names && probe.puzzle(&line.text).is_none() && self.below(line).is_some_and(is_row)
    }

    /// Whether the first puzzle has a number before it. That decides for all, since the line numbered 9 of
    /// a file of 3x3 boards is by itself ten cells.
    fn is_numbered(&mut self, first: &Line) -> bool {
        let probe = self.probe;
        let mut line = first.clone();
        while has_prose(&line.text)
            && probe.puzzle(&line.text).is_none()
            && line.index < MAX_TITLE_LINES
            && let Some(next) = self.below(&line)
        {
            line = next;
        }
        let Some(numbered) = Numbered::of(&line.text) else { return false };
        let Some(cells) = probe.cells(numbered.rest).filter(|&cells| cells > 2) else { return false };
        match probe.puzzle(&line.text) {
            Some(puzzle) if puzzle.board().cells() == cells => true,
            Some(puzzle) => numbered.is_set_apart() && !probe.knows_size() && !is_plain(puzzle.start()),
            None => numbered.is_set_apart() || self.numbers_go_on(&line, &numbered),
        }
    }

    /// Whether the number before `line` begins a count. Otherwise it is a puzzle with a cell too many, or with its
    /// length after it.
    fn numbers_go_on(&mut self, line: &Line, numbered: &Numbered) -> bool {
        let probe = self.probe;
        let Ok(number) = numbered.number.parse::<u64>() else { return false };
        let ends_with_extra = |line: &Line| {
            let parts = line.text.trim_end().rsplit_once([' ', ',', ';', '\t']);
            parts.is_some_and(|(head, _)| probe.is_plain(head))
        };
        let Some(next) = self.below(line) else {
            return number <= 1 && probe.is_plain(numbered.rest) && !ends_with_extra(line);
        };
        let follows =
            |next: Numbered| next.number.parse() == Ok(number + 1) && probe.cells(next.rest).is_some();
        Numbered::of(&next.text).is_some_and(follows)
            && (number <= 1 || probe.is_plain(numbered.rest))
            && !(ends_with_extra(line) && ends_with_extra(&next))
    }

    /// `412 503 678` is three rows or three counts, and only another puzzle below it shows which.
    pub fn may_be_counts(&mut self, line: &Line) -> bool {
        let probe = self.probe;
        let groups = || line.text.split_whitespace();
        groups().nth(1).is_some()
            && groups().all(|group| is_digits(group) && group.len() > 2)
            && !probe.knows_size()
            && probe.cells(&line.text) == Some(groups().map(str::len).sum())
            && self.below(line).is_some_and(|next| probe.puzzle(&next.text).is_none())
    }

    /// Whether the batch is a start and a goal under their headings, which would pass for two puzzles. `is_below_start`
    /// says that such a heading has been taken for a header.
    pub fn has_headed_goal(&mut self, first: &Line, layout: &Layout, is_below_start: bool) -> bool {
        let is_goal = |line: &Line| heading_of(&line.text) == Some(Role::Goal);
        if !is_below_start && heading_of(&first.text) != Some(Role::Start) {
            is_goal(first)
        } else if let Layout::Blocks(_) = layout {
            (0..MAX_TITLE_LINES).map_while(|index| self.line(index)).any(|line| is_goal(&line))
        } else {
            self.below(first).is_some_and(|next| is_goal(&next))
        }
    }
}
