//! A line as the header of a table. It is one if it names the column that is needed, or if it looks like names and stands
//! above a board.

use std::sync::Arc;

use super::delimited::{DELIMITERS, Splitter};
use super::lines::LineBuffer;
use super::lookahead::Line;
use super::probe::Probe;
use crate::error::{BatchFault, Fault, InputError};
use crate::notation::position::count_up;
use crate::notation::position::plainness::MIN_RECTANGLE;
use crate::notation::record::{ColumnRoles, Names, Naming};
use crate::notation::text::lexer::is_digits;

pub struct HeaderLine {
    /// How many lines ahead it is.
    pub index: usize,
    pub names: Arc<Names>,
    pub splitter: Splitter,
    /// Whether it has the very word `start`, or in a table of games `moves`.
    pub is_exact: bool,
    /// Whether the row below it has been seen to hold a plain board.
    pub is_above_board: bool,
    /// Whether that row begins with a field that has no name, as an index has none.
    pub is_above_index: bool,
    is_quoted: bool,
    is_indented: bool,
}

/// The first row of a table.
pub struct Sample {
    fields: Vec<String>,
    pub has_row_names: bool,
}

impl Sample {
    /// The fields that have names.
    pub fn fields(&self) -> Vec<&str> {
        self.fields.iter().skip(usize::from(self.has_row_names)).map(String::as_str).collect()
    }
}

impl HeaderLine {
    fn new(line: &Line, delimiter: char) -> Self {
        let mut splitter = Splitter::new(delimiter);
        let names = Arc::new(Names::new(splitter.split(&line.text).iter().map(String::as_str)));
        splitter.width = Some(names.len());
        Self {
            index: line.index,
            names,
            splitter,
            is_exact: false,
            is_above_board: false,
            is_above_index: false,
            is_quoted: line.text.starts_with('"'),
            is_indented: line.text.starts_with("  "),
        }
    }

    /// `line` with each delimiter that it has, and then as one name.
    fn each(line: &Line) -> impl Iterator<Item = Self> {
        let present = DELIMITERS.into_iter().filter(|&delimiter| line.text.contains(delimiter));
        let absent = DELIMITERS.into_iter().find(|&delimiter| !line.text.contains(delimiter));
        present.chain(absent).map(|delimiter| Self::new(line, delimiter))
    }

    pub fn delimiter(&self) -> char {
        self.splitter.delimiter()
    }

    /// The header that `line` is by its words, which name the starts, or the moves of games.
    pub fn named(line: &Line, probe: Probe) -> Option<Self> {
        let as_header = |header: Self| {
            let is_exact = header.names.needed_column(probe.has_games())? == Naming::Exact;
            // A title may hold the word too, and a row of puzzles may have an id such as `board`.
            let known = header.names.known();
            let is_aligned = (line.text.trim().contains("  ") || header.is_quoted) && (is_exact || known > 1);
            let is_prose = header.delimiter() == ' ' && known < header.names.len() && !is_aligned;
            let has_position =
                header.all_names().any(|name| name.matches(char::is_numeric).count() >= MIN_RECTANGLE);
            (!is_prose && (is_exact || !has_position)).then_some(Self { is_exact, ..header })
        };
        // With the wrong delimiter, `start,board` is one name of a start.
        Self::each(line)
            .filter_map(as_header)
            .min_by_key(|header| (!header.is_exact, header.names.len() == 1))
    }

    /// The header that `line` is by its form, above the row that is `below` lines ahead. pandas calls a lone column `0`,
    /// and R calls it `x`.
    pub fn by_form(line: &Line, below: usize, lines: &mut LineBuffer, probe: Probe) -> Option<Self> {
        let is_lone_name = matches!(line.text.trim(), "0" | "\"0\"" | "\"x\"");
        let mut headers = Self::each(line)
            .filter(|header| (header.names.len() > 1 || is_lone_name) && header.looks_like_names(probe));
        headers.find_map(|mut header| {
            let sample = header.sample(lines, below);
            let fields = sample.fields();
            // `c1,c2` and so on are a header even above a mistyped board, but `1,2` and so on may be a row.
            let has_stems = header.all_names().all(|name| !is_digits(name));
            let mut is_above_board = false;
            let shows_start = |columns: ColumnRoles| {
                is_above_board =
                    columns.entry(&fields).ok().is_none_or(|entry| probe.is_position(&entry.start));
                is_above_board || columns.has_cells() && has_stems
            };
            let is_unnamed =
                header.names.name(0).is_empty() && fields.first().is_some_and(|first| !first.is_empty());
            let is_above_index = sample.has_row_names || is_unnamed;
            header.fits(&fields, probe, shows_start).then_some(Self {
                is_above_board,
                is_above_index,
                ..header
            })
        })
    }

    /// The header that the user says `line` is, if it has the columns of the row that is `below` lines ahead.
    pub fn stated(line: &Line, below: usize, lines: &mut LineBuffer, probe: Probe) -> Option<Self> {
        Self::each(line).filter(|header| header.names.len() > 1).find_map(|mut header| {
            // Numbers in any order then say no more than that each column is a cell.
            if header.all_names().all(is_digits)
                && !header.all_names().is_sorted_by_key(|name| (name.len(), name))
            {
                let numbers: Vec<String> = (0..header.names.len()).map(|number| number.to_string()).collect();
                header.names = Arc::new(Names::new(numbers.iter().map(String::as_str)));
            }
            let sample = header.sample(lines, below);
            header.fits(&sample.fields(), probe, |_| true).then_some(header)
        })
    }

    /// Whether a row with these `fields` is as wide as the header, and has a start. If it has two that could be, the
    /// line is a header all the same.
    fn fits(&self, fields: &[&str], probe: Probe, shows_start: impl FnOnce(ColumnRoles) -> bool) -> bool {
        fields.len() == self.names.len()
            && self.names.roles(fields, probe.setup()).map_or_else(|error| !lacks_starts(&error), shows_start)
    }

    fn all_names(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.names.len()).map(|column| self.names.name(column))
    }

    /// A mistyped puzzle is no header: each name has a letter, or is among numbers that count up.
    fn looks_like_names(&self, probe: Probe) -> bool {
        let numbers: Vec<&str> =
            self.all_names().filter(|name| !name.is_empty() && !name.contains(char::is_alphabetic)).collect();
        let are_names = match numbers[..] {
            [] | ["0"] => true,
            ["0" | "1", ..] => numbers.len() >= MIN_RECTANGLE && count_up(numbers.iter().copied()),
            _ => false,
        };
        // A spreadsheet pads a title with empty fields.
        let is_title = 2 * self.all_names().filter(|name| name.is_empty()).count() > self.names.len();
        are_names && !is_title && !self.all_names().any(|name| probe.is_position(name))
    }

    /// The row that begins `index` lines ahead. R puts its name before it, and quotes both that and the header.
    /// pandas prints its name below an indented header.
    pub fn sample(&mut self, lines: &mut LineBuffer, index: usize) -> Sample {
        let may_have_name = self.is_quoted && lines.peek(index).is_some_and(|row| row.starts_with('"'));
        if may_have_name && self.names.len() == 1 {
            let row = lines.peek(index).unwrap_or("");
            let splits = |&delimiter: &char| Splitter::new(delimiter).split(row).len() == 2;
            if let Some(delimiter) = DELIMITERS.into_iter().find(splits) {
                self.splitter = Splitter::new(delimiter);
            }
        }
        let fields = self.splitter.peek(lines, index);
        let is_printed = self.is_indented
            && self.splitter.delimiter() == ' '
            && lines.peek(index).is_some_and(|row| !row.starts_with(' '));
        let width =
            |fields: Vec<&str>| fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let has_one_more = fields.len() == self.names.len() + 1
            && width(fields.iter().map(String::as_str).collect()) > width(self.all_names().collect());
        Sample { fields, has_row_names: (may_have_name || is_printed) && has_one_more }
    }
}

fn lacks_starts(error: &InputError) -> bool {
    matches!(error.fault(), Fault::Batch(BatchFault::NoStartColumn | BatchFault::NoMovesHeader))
}
