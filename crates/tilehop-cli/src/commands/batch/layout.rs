//! How a batch is laid out, which its first lines show: as a table, as blocks, or one puzzle on each line.

use std::time::Duration;

use anyhow::{Result, bail};
use tilehop::Notation;
use tilehop::unstable::{Role, is_plain};

use super::blocks::Blocks;
use super::columns::Columns;
use super::kinds::{Numbered, has_prose, is_blank, is_comment, is_gap};
use super::lines::{Framing, LOOKAHEAD_TIMEOUT, LineReader};

/// A header is looked for among this many lines, which is more than the title of an export takes.
const MAX_HEADING_LINES: usize = 30;
/// The tallest square board has 256 rows, and may have a title.
const MAX_BLOCK_LINES: usize = 300;
/// A row of a larger board is often a plain 2x2 board too, so a line of this many cells proves little.
const CELLS_OF_2X2: usize = 4;

/// The greatest count of puzzles. A greater number has as many digits as a 2x4 board has cells, and is more likely such a board.
const MAX_COUNT: u64 = 9_999_999;

#[derive(Clone, Debug)]
pub enum BatchLayout {
    Lines,
    /// Each line begins with its puzzle's id.
    NumberedLines,
    Table(Columns),
    Blocks(Blocks),
}

/// What the first lines show.
pub struct Heading {
    pub layout: BatchLayout,
    /// How many puzzles the first line says that there are.
    pub count: Option<u64>,
    /// The notes that bear on every puzzle.
    pub remarks: Vec<String>,
    /// The notes that bear on no puzzle, such as which other columns there are.
    pub notes: Vec<String>,
}

/// Works out the layout from the first lines of a batch.
pub struct LayoutDetector<'a> {
    reader: &'a mut LineReader,
    notation: Notation,
    /// Whether the options give the board's size.
    is_sized: bool,
    /// Whether the batch must be a table with a column of moves.
    has_games: bool,
    remarks: Vec<String>,
    notes: Vec<String>,
}

impl<'a> LayoutDetector<'a> {
    pub fn new(reader: &'a mut LineReader, notation: Notation, is_sized: bool, has_games: bool) -> Self {
        Self { reader, notation, is_sized, has_games, remarks: Vec::new(), notes: Vec::new() }
    }

    /// Finds the layout, and makes the reader skip the lines that come before the first puzzle.
    pub fn read(mut self) -> Result<Heading> {
        let header = self.header();
        let below_header = header.as_ref().map_or(0, |(index, _)| index + 1);
        if self.has_games && header.is_none() {
            bail!("no header names a column `moves`; begin the table with a line such as `id,start,moves`");
        }
        let is_table =
            header.as_ref().is_some_and(|(_, columns)| columns.names().len() > 1 || self.has_games);
        let (count, below_count) = if is_table { None } else { self.count(below_header) }.unzip();
        let first = below_count.unwrap_or(below_header);
        let (first, has_ids) = if is_table { (first, false) } else { self.below_cell_names(first) };
        let layout = match header {
            Some((_, columns)) if is_table => BatchLayout::Table(self.checked(columns, first)?),
            _ if has_ids => BatchLayout::NumberedLines,
            _ if let Some(blocks) = self.blocks(first) => BatchLayout::Blocks(blocks),
            _ if self.is_numbered(first) => BatchLayout::NumberedLines,
            Some((_, columns)) => BatchLayout::Table(self.checked(columns, first)?),
            None => BatchLayout::Lines,
        };
        if !is_table {
            self.refuse_headed_goal(first)?;
        }
        for index in 0..below_header.saturating_sub(1) {
            let title = self
                .line(index, Some(LOOKAHEAD_TIMEOUT))
                .filter(|line| !is_skipped(line) && !line.contains("sep="));
            self.remarks.extend(
                title.map(|title| format!("{} is taken as a title and left out", shown(index, &title))),
            );
        }
        let framing = match &layout {
            BatchLayout::Table(columns) => {
                u8::try_from(columns.delimiter).map_or(Framing::Lines, Framing::Rows)
            }
            BatchLayout::Blocks(blocks) => {
                self.remarks.push(blocks.note());
                Framing::Blocks(*blocks)
            }
            BatchLayout::NumberedLines => {
                self.remarks.push("the number that begins each line is taken as its puzzle's id".into());
                Framing::Lines
            }
            BatchLayout::Lines => Framing::Lines,
        };
        let heading: Vec<String> =
            (0..first).filter_map(|index| self.line(index, Some(LOOKAHEAD_TIMEOUT))).collect();
        if !heading.concat().is_ascii() {
            self.remarks.extend_from_slice(self.reader.encoding_notes());
        }
        self.reader.begin(first, framing);
        // Above a block, the number may as well be its size.
        let count = count.filter(|_| !matches!(framing, Framing::Blocks(_)));
        Ok(Heading { layout, count, remarks: self.remarks, notes: self.notes })
    }

    /// The header and its index. A line is a title only if a header follows it. A header with a column
    /// `start` is taken at once, and another only if no better one follows.
    fn header(&mut self) -> Option<(usize, Columns)> {
        let (mut found, mut filled): (Option<(usize, Columns)>, _) = (None, 0);
        for index in 0.. {
            let Some(line) = self
                .line(index, (filled > 0).then_some(LOOKAHEAD_TIMEOUT))
                .filter(|_| filled < MAX_HEADING_LINES)
            else {
                break;
            };
            filled += usize::from(!is_skipped(&line));
            let columns = Columns::of_header(&line, self.has_games)
                .filter(|columns| !is_skipped(&line) || columns.is_exact && columns.delimiter != ' ');
            // The tokens of `board.` spell a name by chance.
            match columns.filter(|columns| {
                columns.is_exact || columns.names().len() > 1 || self.cells(&line).is_none()
            }) {
                Some(columns) if columns.is_exact => return Some((index, columns)),
                Some(columns)
                    if found.as_ref().is_none_or(|(_, last)| last.names().len() <= columns.names().len()) =>
                {
                    found = Some((index, columns))
                }
                None if !is_skipped(&line)
                    && !has_prose(&line)
                    && (found.is_some() || self.cells(&line).is_some()) =>
                {
                    break;
                }
                _ => {}
            }
        }
        found
    }

    /// A start and a goal under their headings are one puzzle, and would pass for two.
    fn refuse_headed_goal(&mut self, first: usize) -> Result<()> {
        let lines: Vec<String> = (first..first + MAX_HEADING_LINES)
            .map_while(|index| self.line(index, Some(Duration::ZERO)))
            .collect();
        let is_goal = |line: &String| {
            let name = line.split([':', '：']).next().unwrap_or("");
            !is_skipped(line)
                && !line.contains("->")
                && Role::of(name) == Some(Role::Goal)
                && self.cells(name).is_none()
        };
        if lines.iter().any(is_goal) {
            bail!(
                "a board is headed as a goal; solve one puzzle with `tilehop solve --file`, or put each on a \
                 line as `START -> GOAL`"
            );
        }
        Ok(())
    }

    /// Adds to `columns` a column of goals that has another name than `goal`, and notes the columns left out.
    fn checked(&mut self, mut columns: Columns, first: usize) -> Result<Columns> {
        let guesses = columns.guesses_for_goal();
        let row = if guesses.is_empty() { None } else { self.filled(first, Some(LOOKAHEAD_TIMEOUT)) };
        // A column `target` may hold a number of moves, and `end` a time.
        let is_other = |(start, goal): (&str, Option<&str>)| {
            goal.is_some_and(|goal| {
                (2 * goal.len() < start.len() || goal.contains(':'))
                    && self.notation.clone().puzzle(start, Some(goal)).is_err()
            })
        };
        let holds_goals = |with: &Columns| {
            !row.as_ref().is_some_and(|(_, row)| with.row(row).positions().is_ok_and(is_other))
        };
        let mut likely = guesses.into_iter().filter(holds_goals);
        match (likely.next(), likely.next()) {
            (Some(first), Some(second)) => {
                bail!(
                    "the columns `{}` and `{}` could both hold the goals; call one `goal`",
                    first.goal_name(),
                    second.goal_name()
                )
            }
            (only, _) => columns = only.unwrap_or(columns),
        }
        self.remarks.extend(columns.remarks());
        self.notes.extend(columns.unread());
        Ok(columns)
    }

    /// The number on the first line, and the index of the next, if it counts the puzzles as in a contest's input.
    fn count(&mut self, from: usize) -> Option<(u64, usize)> {
        let (index, line) = self.filled(from, Some(LOOKAHEAD_TIMEOUT))?;
        let digits = line.trim().trim_end_matches([',', ';']);
        let count: u64 = digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']))?;
        let as_puzzle = self.notation.clone().line(digits).ok();
        let is_number = match as_puzzle {
            Some(puzzle) if digits.len() > 2 && is_plain(puzzle.start()) => false,
            Some(_) => digits.len() < CELLS_OF_2X2 || digits.ends_with("00"),
            None => true,
        };
        let (_, next) =
            (is_number && count <= MAX_COUNT).then(|| self.filled(index + 1, Some(LOOKAHEAD_TIMEOUT)))??;
        // A number as long as the next start is a puzzle like it, perhaps mistyped.
        let next = next.split("->").next().unwrap_or("").trim();
        let is_like_next = digits.len() > 2 && next.len() <= digits.len() + 1 && !next.contains(' ');
        (!is_like_next).then(|| {
            self.remarks
                .push(format!("{} is taken to count the puzzles or to give their size", shown(index, &line)));
            (count, index + 1)
        })
    }

    /// How the blocks are set apart, if the first puzzle from line `from` on is a block of lines.
    fn blocks(&mut self, from: usize) -> Option<Blocks> {
        let (mut index, line) = self.filled(from, Some(LOOKAHEAD_TIMEOUT))?;
        let read = self.notation.clone().line(&line).ok();
        if read.as_ref().is_some_and(|puzzle| {
            is_plain(puzzle.start())
                && puzzle.board().cells() > CELLS_OF_2X2
                && line.contains(['0', '.', 'x', '_'])
        }) {
            return None;
        }
        // The writer of a line that is a puzzle may be waiting for its answer.
        let timeout = Some(if read.is_some() { Duration::ZERO } else { LOOKAHEAD_TIMEOUT });
        if has_prose(&line) && self.line(index + 1, timeout).is_some_and(|next| is_gap(&next)) {
            index = self.filled(index + 1, timeout).map_or(index, |(index, _)| index);
        }
        let lines: Vec<String> = (index..index + MAX_BLOCK_LINES)
            .map_while(|index| self.line(index, timeout).filter(|line| !is_gap(line)))
            .collect();
        Blocks::of(&lines, &self.notation, self.is_sized)
    }

    /// The index of the line after a header that names a column for each cell, or else `from`. Also
    /// whether its first column holds ids.
    fn below_cell_names(&mut self, from: usize) -> (usize, bool) {
        let Some((index, line)) = self.filled(from, Some(LOOKAHEAD_TIMEOUT)) else { return (from, false) };
        let fields = |line: &str| {
            line.split([',', ';', '\t'])
                .map(|field| field.trim_matches([' ', '"']).to_owned())
                .collect::<Vec<_>>()
        };
        let names = fields(&line);
        let counts_from = |skipped: usize| {
            names.len() > CELLS_OF_2X2
                && names.iter().skip(skipped).zip(0..).all(|(name, number)| name.parse() == Ok(number))
        };
        if counts_from(0) {
            self.notes.push(format!(
                "{} is taken as a puzzle; if it is a header, begin it with `#`",
                shown(index, &line)
            ));
            return (from, false);
        }
        let are_words = names.len() >= CELLS_OF_2X2
            && names.iter().skip(1).all(|name| name.starts_with(char::is_alphabetic))
            && self.cells(&line).is_none();
        // The header of a block is as wide as a row, which is no puzzle.
        let is_header = (names[0].is_empty() && counts_from(1) || are_words)
            && self.filled(index + 1, Some(LOOKAHEAD_TIMEOUT)).is_some_and(|(_, next)| {
                fields(&next).len() == names.len()
                    && !has_prose(&next)
                    && (names.len() > CELLS_OF_2X2 + 1 || self.is_plain(&next))
            });
        // pandas calls a lone column without a name `0`.
        let is_header = is_header
            || [&["0"][..], &["", "0"]].iter().any(|header| names == *header)
                && self
                    .filled(index + 1, Some(LOOKAHEAD_TIMEOUT))
                    .is_some_and(|(_, next)| next.trim().len() > 2);
        if !is_header {
            return (from, false);
        }
        self.remarks.push(format!("{} is taken as a header and left out", shown(index, &line)));
        (index + 1, names[0].is_empty() || names[0].eq_ignore_ascii_case("id"))
    }

    /// Whether the first puzzle has a number before it. That decides for all, since the line numbered 9 of
    /// a file of 3x3 boards is by itself ten cells.
    fn is_numbered(&mut self, from: usize) -> bool {
        let Some((mut index, mut line)) = self.filled(from, Some(LOOKAHEAD_TIMEOUT)) else { return false };
        while has_prose(&line)
            && index < from + MAX_HEADING_LINES
            && let Some(next) = self.filled(index + 1, Some(Duration::ZERO))
        {
            (index, line) = next;
        }
        let Some(numbered) = Numbered::of(&line) else { return false };
        let Some(cells) = self.cells(numbered.rest).filter(|&cells| cells > 2) else { return false };
        let mut notation = self.notation.clone();
        match notation.line(&line) {
            Ok(puzzle) if puzzle.board().cells() == cells => true,
            Ok(puzzle) => numbered.is_set_apart() && !self.is_sized && !is_plain(puzzle.start()),
            Err(_) if numbered.is_set_apart() => true,
            // Or else it is a puzzle with a cell too many.
            Err(_) => match (numbered.number.parse::<u64>(), self.filled(index + 1, Some(LOOKAHEAD_TIMEOUT)))
            {
                (Ok(number), Some((_, next))) => {
                    Numbered::of(&next).is_some_and(|next| {
                        next.number.parse() == Ok(number + 1) && self.cells(next.rest).is_some()
                    }) && (number <= 1 || self.is_plain(numbered.rest))
                }
                (number, _) => number.is_ok_and(|number| number <= 1) && self.is_plain(numbered.rest),
            },
        }
    }

    fn is_plain(&self, line: &str) -> bool {
        self.notation.clone().line(line).is_ok_and(|puzzle| is_plain(puzzle.start()))
    }

    /// The number of cells, if `line` is a puzzle.
    fn cells(&self, line: &str) -> Option<usize> {
        self.notation.clone().line(line).ok().map(|puzzle| puzzle.board().cells())
    }

    /// The first line from this index on that is no gap or comment, and its index.
    fn filled(&mut self, from: usize, timeout: Option<Duration>) -> Option<(usize, String)> {
        (from..)
            .map_while(|index| Some((index, self.line(index, timeout)?)))
            .find(|(_, line)| !is_skipped(line))
    }

    fn line(&mut self, index: usize, timeout: Option<Duration>) -> Option<String> {
        self.reader.peek(index, timeout).map(String::from)
    }
}

fn is_skipped(line: &str) -> bool {
    is_blank(line) || is_comment(line)
}

/// A note shows this much of a line, which is enough to recognise it.
const MAX_SHOWN_CHARACTERS: usize = 40;

fn shown(index: usize, line: &str) -> String {
    let line = line.trim().trim_end_matches([',', ';']);
    format!("line {}, `{}`,", index + 1, line.chars().take(MAX_SHOWN_CHARACTERS).collect::<String>())
}
