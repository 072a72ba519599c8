//! Which of the first lines is the header, if any is. A line is a title only if a header follows it.

use super::blocks::BlockSpacing;
use super::header::HeaderLine;
use super::kinds::{counts_up, has_prose, is_meant_as_puzzle, is_skipped};
use super::lookahead::{Line, Lookahead, MAX_SKIPPED_LINES, MAX_TITLE_LINES};
use crate::error::{BatchFault, InputError, Setting};
use crate::notation::position::plainness::MIN_RECTANGLE;
use crate::notation::text::lexer::{is_digits, words};

impl Lookahead<'_, '_> {
    /// The header. One with a column `start` is taken at once, and one with another usual word only if no better one
    /// follows. `is_stated` says that the user has promised a header.
    pub fn header(&mut self, is_stated: bool) -> Result<Option<HeaderLine>, InputError> {
        let mut named: Option<HeaderLine> = None;
        let mut filled = 0;
        // Below a row of numbers, a line that counts up is one more row.
        let mut are_titles_above = true;
        for index in 0..MAX_SKIPPED_LINES {
            let Some(line) = self.line(index).filter(|_| filled < MAX_TITLE_LINES) else { break };
            let is_puzzle = self.probe.puzzle(&line.text).is_some();
            match HeaderLine::named(&line, self.probe) {
                // NumPy writes its header as a comment.
                Some(header) if header.is_exact && (header.delimiter() != ' ' || !is_skipped(&line.text)) => {
                    return Ok(Some(header));
                }
                _ if is_skipped(&line.text) => continue,
                // The tokens of `board.` spell a name by chance.
                Some(header) if header.names.len() == 1 && is_puzzle => break,
                Some(header) if named.as_ref().is_none_or(|last| last.names.len() <= header.names.len()) => {
                    named = Some(header);
                    filled += 1;
                    continue;
                }
                _ => filled += 1,
            }
            let is_title = !is_puzzle && has_prose(&line.text);
            let has_columns = named.as_ref().is_some_and(|header| header.names.len() > 1);
            if are_titles_above && !has_columns {
                let by_form = if is_stated {
                    self.stated_header(&line)
                } else {
                    self.header_by_form(&line, is_puzzle)?
                };
                if by_form.is_some() {
                    return Ok(by_form);
                }
            }
            are_titles_above &= is_title;
            if is_puzzle || is_meant_as_puzzle(&line.text) || named.is_some() && !is_title {
                break;
            }
        }
        Ok(named)
    }

    fn stated_header(&mut self, line: &Line) -> Option<HeaderLine> {
        let row = self.below(line)?;
        HeaderLine::stated(line, row.index, self.lines, self.probe)
    }

    /// The header that `line` is by its form and by the row below it. If it `is_puzzle` too, the user may have to say.
    fn header_by_form(&mut self, line: &Line, is_puzzle: bool) -> Result<Option<HeaderLine>, InputError> {
        // Single spaces are no table's default, and many a list of boards begins with `0 1 2 3`.
        let is_delimited = line.text.contains([',', ';', '\t', '"']);
        let is_spaced_from_zero = !is_delimited && line.text.starts_with('0') && !line.text.contains("  ");
        if is_meant_as_puzzle(&line.text) || is_puzzle && (is_spaced_from_zero || !counts_up(&line.text)) {
            return Ok(None);
        }
        let Some(row) = self.below(line) else { return Ok(None) };
        let header = HeaderLine::by_form(line, row.index, self.lines, self.probe);
        let is_in_doubt = match &header {
            Some(header) => {
                is_puzzle
                    && header.names.known() == 0
                    && !header.is_above_index
                    && have_same_tokens(&line.text, &row.text)
            }
            None => self.probe.is_whole_puzzle(&line.text) && self.probe.puzzle(&row.text).is_none(),
        };
        let may_be_block = (header.is_some() || is_in_doubt) && !self.probe.is_whole_puzzle(&row.text);
        if may_be_block && self.is_top_of_block(line, header.as_ref()) {
            Ok(None)
        } else if !is_in_doubt {
            Ok(header)
        } else if header.is_some() && !is_delimited {
            Ok(None)
        } else {
            let error = InputError::new(BatchFault::HeaderOrPuzzle { line: line.number, text: line.shown() });
            Err(error.advising(Setting::new("header", "yes")).advising(Setting::new("header", "no")))
        }
    }

    /// Whether `line` is the first row of a block or the header of one, and not that `header` of a table.
    fn is_top_of_block(&mut self, line: &Line, header: Option<&HeaderLine>) -> bool {
        match header {
            Some(header) if header.names.len() == 1 => false,
            // A header and a few boards have the form of a block too.
            Some(header) if header.is_above_board && self.block(line.index + 1).len() < MIN_RECTANGLE => {
                BlockSpacing::of(&self.block(line.index), self.probe).is_some()
            }
            _ => self.blocks(line.index).is_some(),
        }
    }
}

/// Whether two lines have the same numbers, or if the first has none, the same words.
fn have_same_tokens(first: &str, second: &str) -> bool {
    let has_numbers = words(first).any(is_digits);
    let [first, second] = [first, second].map(|line| {
        let mut tokens: Vec<&str> = words(line).filter(|word| !has_numbers || is_digits(word)).collect();
        tokens.sort_unstable();
        tokens
    });
    first == second
}
