//! The first lines of a batch, which show its layout: as JSON, as a table, as blocks, or one puzzle on each line.

use super::blocks::BlockSpacing;
use super::delimited::Splitter;
use super::header::HeaderLine;
use super::json_table::JsonTable;
use super::kinds::{headed_goal, is_skipped};
use super::layout::Layout;
use super::lookahead::Lookahead;
use crate::error::{BatchFault, InputError, Note, Remedy};
use crate::notation::text::json;
use crate::notation::text::lexer::closes_brackets;
use crate::notation::text::roles::Role;

/// What the first lines show.
#[derive(Default)]
pub struct BatchHeading {
    pub layout: Layout,
    /// What splits the rows of a table.
    pub splitter: Option<Splitter>,
    /// The rows of a JSON text.
    pub json: JsonTable,
    /// A first line that is refused, although it would be a puzzle elsewhere.
    pub doubted: Option<DoubtedLine>,
    /// How many puzzles the first line says that there are.
    pub count: Option<u64>,
    /// The notes that bear on every puzzle.
    pub remarks: Vec<Note>,
    /// The note that bears on no puzzle.
    pub note: Option<Note>,
}

pub struct DoubtedLine {
    pub line: u64,
    pub error: InputError,
}

impl BatchHeading {
    /// Finds the layout, and takes the lines that come before the first record.
    pub fn read(ahead: &mut Lookahead, has_header: Option<bool>) -> Result<Self, InputError> {
        // 1. JSON names its own columns.
        if let Some(heading) = Self::of_json(ahead)? {
            return Ok(heading);
        }

        // 2. A header makes a table, unless it has one name: anything may stand below `Boards`.
        let mut heading = Self::default();
        let mut header = if has_header == Some(false) { None } else { ahead.header(has_header.is_some())? };
        if let Some(header) = &mut header {
            heading.take_titles_and(header, ahead);
        } else if ahead.probe.has_games() {
            return Err(
                InputError::new(BatchFault::NoMovesHeader).advising(Remedy::AddHeader("id,start,moves"))
            );
        } else if has_header == Some(true)
            && let Some(line) = ahead.filled(0)
        {
            heading.remarks.push(Note::HeaderLine { line: line.number, text: line.shown() });
            ahead.take_through(&line);
        }
        let is_table = header.as_mut().is_some_and(|header| {
            let first = ahead.filled_index(0).unwrap_or(0);
            header.names.len() > 1
                || ahead.probe.has_games()
                || header.sample(ahead.lines, first).has_row_names
        });

        // 3. Otherwise the first puzzle shows the layout.
        if !is_table {
            // `start` is what a program writes above puzzles whose answers it awaits.
            let is_heading = |name: &str| name != "start" && Role::of(name) == Some(Role::Start);
            let is_below_start = header.as_ref().is_some_and(|header| is_heading(header.names.name(0)));
            heading.read_headless(ahead, is_below_start, has_header.is_none() && header.is_none())?;
        }
        if let (Some(header), Layout::Lines) = (header, &heading.layout) {
            heading.make_table(header, ahead)?;
        }
        Ok(heading)
    }

    /// The heading of JSON Lines, or of one JSON text that holds a table.
    fn of_json(ahead: &mut Lookahead) -> Result<Option<Self>, InputError> {
        let Some(index) = ahead.filled_index(0) else { return Ok(None) };
        let first = ahead.lines.peek(index).unwrap_or("").trim();
        if !first.starts_with(['[', '{']) {
            return Ok(None);
        }
        let is_object = json::is_object(first);
        let is_whole = closes_brackets(first);
        let is_table = match (is_whole, is_object) {
            (true, _) => JsonTable::is_line(first, ahead.probe)?,
            // A line that has lost its end is followed by one that has not.
            (false, true) => !ahead
                .lines
                .peek(index + 1)
                .is_some_and(|next| json::is_object(next) && closes_brackets(next)),
            // NumPy prints a board on several lines.
            (false, false) => BlockSpacing::of(&ahead.block(index), ahead.probe).is_none(),
        };
        if !is_table {
            return Ok(is_object.then(Self::default));
        }
        ahead.lines.take(index);
        let json = JsonTable::read(ahead.lines, ahead.probe)?;
        Ok(Some(Self { layout: Layout::Json, note: json.note(), json, ..Self::default() }))
    }

    fn take_titles_and(&mut self, header: &HeaderLine, ahead: &mut Lookahead) {
        let above = (0..header.index).filter_map(|index| ahead.line(index));
        let titles = above.filter(|line| !is_skipped(&line.text) && !line.text.contains("sep="));
        self.remarks.extend(titles.map(|title| Note::TitleLine { line: title.number, text: title.shown() }));
        ahead.lines.take(header.index + 1);
    }

    /// `may_doubt` says that nothing has shown the first line to be a puzzle.
    fn read_headless(
        &mut self,
        ahead: &mut Lookahead,
        is_below_start: bool,
        may_doubt: bool,
    ) -> Result<(), InputError> {
        if let Some(line) = ahead.filled(0) {
            self.count = ahead.count(&line);
            if self.count.is_some() || ahead.is_size(&line)? {
                self.remarks.push(Note::CountLine { line: line.number, text: line.shown() });
                ahead.take_through(&line);
            }
        }
        let Some(first) = ahead.filled(0) else { return Ok(()) };
        self.layout = ahead.layout(&first)?;
        if ahead.has_headed_goal(&first, &self.layout, is_below_start) {
            return Err(headed_goal());
        }
        match self.layout {
            Layout::Blocks(blocks) => {
                // Above a block, a count may as well be its size.
                self.count = None;
                self.remarks.push(blocks.note());
            }
            Layout::NumberedLines => self.remarks.push(Note::NumberedLines),
            _ if may_doubt && ahead.may_be_counts(&first) => {
                let error = InputError::new(BatchFault::RowsOrCounts { text: first.shown() });
                let error = error.advising(Remedy::EndRows).advising(Remedy::Delete);
                self.doubted = Some(DoubtedLine { line: first.number, error });
                ahead.take_through(&first);
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives roles to the columns of `header`, by the first row.
    fn make_table(&mut self, mut header: HeaderLine, ahead: &mut Lookahead) -> Result<(), InputError> {
        let first = ahead.filled_index(0).unwrap_or(0);
        let sample = header.sample(ahead.lines, first);
        let columns = header.names.roles(&sample.fields(), ahead.probe.setup())?;
        ahead.probe.content.check(&columns)?;
        self.remarks.extend(columns.remarks());
        self.note = columns.note_on_columns();
        self.splitter = Some(header.splitter);
        self.layout = Layout::Table { columns, has_row_names: sample.has_row_names };
        Ok(())
    }
}
