//! The readings of a position's text besides the one as written. Each is the text with some lines cut
//! off and some marks edited out, which is then read as any other text is.

use super::change::{Certainty, Change};
use super::likeness::Comparison;
use super::reading::{Context, Read, Reading};
use super::{code, margins, respellings, title};
use crate::error::{InputError, counted, quoted};
use crate::model::MAX_CELLS;
use crate::notation::text::{Draft, Excerpt};

/// An edit copies the text, so none is made in a text that is longer than any start and goal need be:
/// two of the largest boards, as NumPy writes floats, with room to spare.
const MAX_EDITED_BYTES: usize = 64 * MAX_CELLS;

pub struct Candidate<'a> {
    /// Only a candidate that is evident may have no reading.
    pub reading: Read<'a>,
    /// Those that the user should be told of. A line that gives the size is in `size_line` instead.
    pub changes: Vec<Change<'a>>,
    pub size_line: Option<Excerpt<'a>>,
    /// That of its least sure change.
    pub certainty: Certainty,
    /// Which of the changes is doubtful.
    doubt: Option<usize>,
    /// Whether it leaves out a row or a column that counts 0, 1, 2 or A, B, C.
    pub has_numbering: bool,
}

/// The candidates for `excerpt`. Those that cut off fewer lines above the position come first.
pub fn list<'a>(excerpt: &Excerpt<'a>, context: Context) -> Vec<Candidate<'a>> {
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
            candidates.extend(Candidate::new(reading, changes, context));
        }
    }
    candidates
}

/// Adds to `drafts` what one more kind of change makes of each.
fn extend<'a, I>(drafts: &mut Vec<(Draft<'a>, Vec<Change<'a>>)>, mut edit: impl FnMut(&Draft<'a>) -> I)
where
    I: IntoIterator<Item = (Draft<'a>, Change<'a>)>,
{
    for index in 0..drafts.len() {
        for (draft, change) in edit(&drafts[index].0) {
            drafts.push((draft, drafts[index].1.iter().cloned().chain([change]).collect()));
        }
    }
}

impl<'a> Candidate<'a> {
    /// `None` if it is no reading at all.
    fn new(mut reading: Read<'a>, mut changes: Vec<Change<'a>>, context: Context) -> Option<Self> {
        // Slashes between runs of characters end rows.
        if reading.as_ref().is_ok_and(|reading| reading.layout.is_compact)
            && changes.iter().any(|change| matches!(change, Change::Separator('/')))
        {
            return None;
        }
        let size_line = reading.as_mut().ok().and_then(|reading| take_size(reading, &mut changes, context));
        let wrong_size = reading
            .as_ref()
            .ok()
            .filter(|_| size_line.is_none())
            .and_then(|reading| wrong_size(reading, &changes, context));
        let reading = wrong_size.map_or(reading, Err);
        let (certainties, has_numbering) = match &reading {
            Ok(reading) => certainties(reading, &changes),
            // Its error is the one to report.
            Err(_) if changes.iter().all(|change| is_evident(change) || is_lone_size(change)) => {
                (Vec::new(), false)
            }
            Err(_) => return None,
        };
        // A second doubtful change only finds a smaller board inside the real one.
        let mut doubts = (0..certainties.len()).filter(|&change| certainties[change] == Certainty::Doubtful);
        let (doubt, certainty) =
            (doubts.next(), certainties.iter().copied().max().unwrap_or(Certainty::Evident));
        doubts.next().is_none().then_some(Self {
            reading,
            changes,
            size_line,
            certainty,
            doubt,
            has_numbering,
        })
    }

    /// How many rows and columns it leaves out that are not evidently none.
    pub fn guessed_margins(&self) -> usize {
        self.changes.iter().filter(|change| change.place().is_some() && !is_evident(change)).count()
    }

    /// The change that is doubtful, if one is.
    pub fn doubtful_change(&self) -> Option<&Change<'a>> {
        self.changes.get(self.doubt?)
    }
}

/// Whether the text shows that `change` is right, whatever the position turns out to be.
fn is_evident(change: &Change) -> bool {
    match change {
        Change::Title(_) => true,
        Change::Header(line) => title::is_name(line),
        Change::Code { is_list, .. } => *is_list,
        Change::Numbers { is_evident, .. } => *is_evident,
        _ => false,
    }
}

/// Whether it leaves out a line such as `4` or `3x4`, which is too short for a row.
fn is_lone_size(change: &Change) -> bool {
    let is_lone = |line: &str| {
        title::size(line).is_some()
            && !line.contains([' ', ',', '\t', ';'])
            && (line.len() < 3 || line.contains('x'))
    };
    matches!(change, Change::Header(line) if is_lone(line.as_str().trim()))
}

/// The certainty of each of the `changes`, and whether one leaves out a numbering.
fn certainties(reading: &Reading, changes: &[Change]) -> (Vec<Certainty>, bool) {
    let separator = changes
        .iter()
        .find_map(|change| if let Change::Separator(mark) = change { Some(*mark) } else { None });
    let comparison = Comparison::new(reading, separator);
    let numbers_columns = |change: &Change| matches!(change, Change::Title(line) | Change::Header(line) if comparison.numbers_columns(line));
    let numbers_rows =
        |change: &Change| matches!(change, Change::Column { fields, .. } if comparison.numbers_rows(fields));
    // Numbers along both sides are the frame that pandas or a spreadsheet puts around a table.
    let is_framed = changes.iter().any(numbers_columns)
        && changes
            .iter()
            .any(|change| matches!(change, Change::Column { is_first: true, .. }) && numbers_rows(change));
    // One footer that is as wide as the board is common enough, but a second is another row.
    let mut footers =
        changes.iter().filter_map(|change| if let Change::Footer(line) = change { Some(line) } else { None });
    let first_wide = footers.find(|line| comparison.is_as_wide(line)).map(|line| line.range.start);
    let is_another_row = |line: &Excerpt| comparison.is_as_wide(line) && Some(line.range.start) != first_wide;
    let of = |change: &Change| match change {
        Change::Title(line) | Change::Header(line)
            if is_framed && has_empty_corner(line) && numbers_columns(change) =>
        {
            Certainty::Evident
        }
        Change::Column { is_first: true, .. } if is_framed => Certainty::Evident,
        _ if is_evident(change) => Certainty::Evident,
        Change::Column { is_first: false, fields } if comparison.numbers_rows(fields) => Certainty::Doubtful,
        _ if numbers_columns(change) || numbers_rows(change) => Certainty::Possible,
        Change::Footer(line) if is_another_row(line) => Certainty::Doubtful,
        Change::Header(line) | Change::Footer(line) => comparison.line(line),
        // What is left is a list with one cell on each line, as only pandas numbers one.
        Change::Column { fields, .. } if fields.len() == reading.cell_count() => Certainty::Doubtful,
        Change::Column { fields, .. } => comparison.column(fields),
        // Where these marks are the only blanks that the text has, they are not its separators.
        Change::Separator('.' | '_') if reading.lacks_blank => Certainty::Doubtful,
        _ => Certainty::Likely,
    };
    let has_numbering = changes.iter().any(|change| numbers_columns(change) || numbers_rows(change));
    (changes.iter().map(of).collect(), has_numbering)
}

fn has_empty_corner(header: &Excerpt) -> bool {
    header.as_str().trim_start_matches(['|', '"', ' ']).starts_with([',', ';', '\t', '|'])
}

/// Finds the line above `reading` that gives its size, or two that give its rows and its columns. They are
/// taken out of `changes`, since they are read and not left out.
fn take_size<'a>(
    reading: &mut Reading,
    changes: &mut Vec<Change<'a>>,
    context: Context,
) -> Option<Excerpt<'a>> {
    let size = |index: usize| match changes.get(index)? {
        Change::Header(line) => title::size(line.as_str()),
        _ => None,
    };
    let cells = reading.cell_count();
    let fits = |&(rows, columns): &(usize, usize)| {
        rows.checked_mul(columns) == Some(cells)
            && reading.shape.is_none_or(|shown| shown == (rows, columns) || shown == (columns, rows))
    };
    let (lines, shape) = (0..changes.len()).find_map(|index| match (size(index)?, size(index + 1)) {
        ((rows, None), Some((columns, None))) if rows > 1 && fits(&(rows, columns)) => {
            Some((index..index + 2, Some((rows, columns))))
        }
        ((rows, columns), _) if fits(&(rows, columns.unwrap_or(rows))) => {
            Some((index..index + 1, Some((rows, columns.unwrap_or(rows)))))
        }
        ((count, None), _) if count == cells => Some((index..index + 1, None)),
        _ => None,
    })?;
    reading.shape = reading.shape.or(shape.filter(|_| context.has_rows));
    reading.has_size_line = true;
    changes.drain(lines).next()?.place()
}

/// The error for a position whose size line does not fit it, as when a row has been lost. A `1` counts
/// the puzzles in the file, and among several lines of numbers none need be a size.
fn wrong_size(reading: &Reading, changes: &[Change], context: Context) -> Option<InputError> {
    let mut numeric =
        changes.iter().filter(|change| matches!(change, Change::Header(line) if !title::has_words(line)));
    let line = numeric.next().filter(|change| is_lone_size(change) && context.has_rows)?.place()?;
    let has_other_number = numeric
        .any(|change| change.place().is_some_and(|line| !line.as_str().contains([' ', ',', '\t', ';'])));
    let (size, cells) = (quoted(line.as_str()), counted(reading.cell_count(), "cell"));
    (line.as_str() != "1" && !has_other_number)
        .then(|| line.error(format!("the first line gives the size as {size}, but the position has {cells}")))
}
