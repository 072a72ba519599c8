//! The readings of a position's text besides the one as written. Each is the text with some lines cut
//! off and some marks edited out, which is then read as any other text is.

use super::change::{Certainty, TextChange};
use super::likeness::Comparison;
use super::reading::{Context, Read, Reading};
use super::{code, margins, respellings, title};
use crate::error::{Departure, InputError, PositionFault};
use crate::notation::text::{Draft, Excerpt, MAX_EDITED_BYTES};

/// A line that has one of these holds more than one number.
const BETWEEN_NUMBERS: [char; 4] = [' ', ',', '\t', ';'];

pub struct CandidateReading<'a> {
    /// Only a candidate that is evident may have no reading.
    pub reading: Read<'a>,
    /// The changes that the user should be told of. A line that gives the size is in `size_line` instead.
    pub changes: Vec<TextChange<'a>>,
    pub size_line: Option<Excerpt<'a>>,
    /// The certainty of the least sure change.
    pub certainty: Certainty,
    /// The one change that is doubtful, if there is one.
    pub doubt: Option<TextChange<'a>>,
}

/// The candidates for `excerpt`. Those that cut off fewer lines above the position come first.
pub fn list<'a>(excerpt: &Excerpt<'a>, context: Context) -> Vec<CandidateReading<'a>> {
    let mut candidates = Vec::new();
    for (body, changes) in margins::without_lines(excerpt) {
        let mut drafts = vec![(Draft::from(body.clone()), changes)];
        if excerpt.text.len() <= MAX_EDITED_BYTES {
            extend(&mut drafts, code::unwrapped);
            extend(&mut drafts, |draft| respellings::with_other_separators(draft, context.hints));
            extend(&mut drafts, |draft| margins::without_column(draft, &body));
            extend(&mut drafts, respellings::with_integers);
            extend(&mut drafts, |draft| respellings::with_gap_as_blank(draft, context.hints));
        }
        for (draft, changes) in drafts.into_iter().filter(|(_, changes)| !changes.is_empty()) {
            let reading =
                Reading::new(&draft.excerpt(), context).map(|reading| reading.placed_in(excerpt.text));
            candidates.extend(CandidateReading::new(reading, changes, context));
        }
    }
    candidates
}

/// Adds to `drafts` what one more kind of change makes of each.
fn extend<'a, I>(drafts: &mut Vec<(Draft<'a>, Vec<TextChange<'a>>)>, mut edit: impl FnMut(&Draft<'a>) -> I)
where
    I: IntoIterator<Item = (Draft<'a>, TextChange<'a>)>,
{
    for index in 0..drafts.len() {
        let (former, earlier) = &drafts[index];
        let with_change = |(draft, change)| (draft, earlier.iter().cloned().chain([change]).collect());
        let edited: Vec<_> = edit(former).into_iter().map(with_change).collect();
        drafts.extend(edited);
    }
}

impl<'a> CandidateReading<'a> {
    /// `None` if the `changes` give no reading that could have been meant.
    fn new(mut reading: Read<'a>, mut changes: Vec<TextChange<'a>>, context: Context) -> Option<Self> {
        let mut size_line = None;
        if let Ok(read) = &mut reading {
            // Slashes between runs of characters end rows.
            if read.layout.is_compact && separator(&changes) == Some('/') {
                return None;
            }
            size_line = take_size(read, &mut changes, context);
            if size_line.is_none() {
                reading = wrong_size(read, &changes, context).map_or(reading, Err);
            }
        }
        let certainties = match &reading {
            Ok(reading) => certainties(reading, &changes),
            // These changes are surely right, so the error is the one to report.
            Err(_) if changes.iter().all(|one| is_evident(one) || is_lone_size(one)) => Vec::new(),
            Err(_) => return None,
        };
        let certainty = certainties.iter().copied().max().unwrap_or(Certainty::Evident);
        let mut doubts = changes.iter().zip(certainties).filter(|&(_, sure)| sure == Certainty::Doubtful);
        let doubt = doubts.next().map(|(change, _)| change.clone());
        // A second doubtful change only finds a smaller board inside the real one.
        let is_only_doubt = doubts.next().is_none();
        is_only_doubt.then_some(Self { reading, changes, size_line, certainty, doubt })
    }

    /// Every way in which the candidate departs from the text.
    pub fn departures(&self) -> Vec<Departure> {
        let size = self.size_line.iter().map(|line| Departure::Size { line: line.shown() });
        size.chain(self.changes.iter().map(TextChange::departure)).collect()
    }

    pub fn is_evident(&self) -> bool {
        self.certainty == Certainty::Evident
    }

    /// How many of the lines and columns that the candidate leaves out could be part of the board.
    pub fn guessed_margins(&self) -> usize {
        self.changes.iter().filter(|change| change.place().is_some() && !is_evident(change)).count()
    }
}

/// The mark that one of `changes` takes as the separator.
fn separator(changes: &[TextChange]) -> Option<char> {
    changes
        .iter()
        .find_map(|change| if let TextChange::Separator(mark) = change { Some(*mark) } else { None })
}

/// Whether the text shows that `change` is right, whatever the position turns out to be.
fn is_evident(change: &TextChange) -> bool {
    match change {
        TextChange::Title(_) => true,
        TextChange::Header(line) => title::is_name(line),
        TextChange::Code { is_list, .. } => *is_list,
        TextChange::Numbers { is_evident, .. } => *is_evident,
        _ => false,
    }
}

/// Whether `change` leaves out a line such as `4` or `3x4`, which is too short for a row.
fn is_lone_size(change: &TextChange) -> bool {
    let TextChange::Header(line) = change else { return false };
    let line = line.trim();
    title::size(line).is_some() && !line.contains(BETWEEN_NUMBERS) && (line.len() < 3 || line.contains('x'))
}

/// The certainty of each of the `changes`.
fn certainties(reading: &Reading, changes: &[TextChange]) -> Vec<Certainty> {
    let comparison = Comparison::new(reading, separator(changes));
    let numbers_columns =
        |change: &TextChange| change.line_above().is_some_and(|line| comparison.numbers_columns(line));
    let numbers_rows = |change: &TextChange| match change {
        TextChange::Column { fields, .. } => comparison.numbers_rows(fields),
        _ => false,
    };
    // Numbers along both sides are the frame that pandas or a spreadsheet puts around a table.
    let is_index = |change: &TextChange| {
        matches!(change, TextChange::Column { is_first: true, .. }) && numbers_rows(change)
    };
    let is_framed = changes.iter().any(numbers_columns) && changes.iter().any(is_index);
    let is_top_of_frame = |change: &TextChange| {
        is_framed && change.line_above().is_some_and(has_empty_corner) && numbers_columns(change)
    };
    // One footer that is as wide as the board is common enough, but a second is another row.
    let is_wide =
        |change: &TextChange| matches!(change, TextChange::Footer(line) if comparison.is_as_wide(line));
    let first_wide = changes.iter().position(is_wide);
    let of = |(index, change): (usize, &TextChange)| match change {
        TextChange::Column { is_first: true, .. } if is_framed => Certainty::Evident,
        _ if is_top_of_frame(change) || is_evident(change) => Certainty::Evident,
        TextChange::Column { is_first: false, .. } if numbers_rows(change) => Certainty::Doubtful,
        _ if numbers_columns(change) || numbers_rows(change) => Certainty::Possible,
        _ if is_wide(change) && Some(index) != first_wide => Certainty::Doubtful,
        TextChange::Header(line) | TextChange::Footer(line) => comparison.line(line),
        // What is left is a list with one cell on each line, as only pandas numbers one.
        TextChange::Column { fields, .. } if fields.len() == reading.cell_count() => Certainty::Doubtful,
        TextChange::Column { fields, .. } => comparison.column(fields),
        // Where these marks are the only blanks that the text has, they are not its separators.
        TextChange::Separator('.' | '_') if reading.lacks_blank => Certainty::Doubtful,
        _ => Certainty::Likely,
    };
    changes.iter().enumerate().map(of).collect()
}

fn has_empty_corner(header: &Excerpt) -> bool {
    header.trim_start_matches(['|', '"', ' ']).starts_with([',', ';', '\t', '|'])
}

/// Finds the line above `reading` that gives its size, or two that give its rows and its columns. They are
/// taken out of `changes`, since they are read and not left out.
fn take_size<'a>(
    reading: &mut Reading,
    changes: &mut Vec<TextChange<'a>>,
    context: Context,
) -> Option<Excerpt<'a>> {
    let size = |index: usize| match changes.get(index)? {
        TextChange::Header(line) => title::size(line.as_str()),
        _ => None,
    };
    let cells = reading.cell_count();
    let fits = |rows: usize, columns: usize| {
        rows.checked_mul(columns) == Some(cells)
            && reading.shape.is_none_or(|shown| shown == (rows, columns) || shown == (columns, rows))
    };
    let (lines, shape) = (0..changes.len()).find_map(|at| match (size(at)?, size(at + 1)) {
        ((rows, None), Some((columns, None))) if rows > 1 && fits(rows, columns) => {
            Some((at..at + 2, Some((rows, columns))))
        }
        ((rows, Some(columns)), _) if fits(rows, columns) => Some((at..at + 1, Some((rows, columns)))),
        ((side, None), _) if fits(side, side) => Some((at..at + 1, Some((side, side)))),
        ((count, None), _) if count == cells => Some((at..at + 1, None)),
        _ => None,
    })?;
    reading.shape = reading.shape.or(shape.filter(|_| context.has_rows));
    reading.has_size_line = true;
    changes.drain(lines).next()?.place()
}

/// The error for a position whose size line does not fit it, as when a row has been lost. A `1` counts
/// the puzzles in the file, and among several lines of numbers none need be a size.
fn wrong_size(reading: &Reading, changes: &[TextChange], context: Context) -> Option<InputError> {
    let mut numeric =
        changes.iter().filter(|change| matches!(change, TextChange::Header(line) if !title::has_words(line)));
    let line = numeric.next().filter(|change| is_lone_size(change) && context.has_rows)?.place()?;
    let has_other_number = numeric.filter_map(TextChange::place).any(|line| !line.contains(BETWEEN_NUMBERS));
    let fault = PositionFault::WrongSizeLine { line: line.shown(), cells: reading.cell_count() };
    (line.as_str() != "1" && !has_other_number).then(|| line.error(fault))
}
