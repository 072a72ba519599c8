//! Reading a judge's input by words, characters or lines.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Error, Result, anyhow};

pub struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
}

/// An array's brackets and commas only separate its words, and old files end with Ctrl-Z.
fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '[' | ']' | ',' | '\u{1a}')
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.chars().all(is_gap)
    }

    /// Where the next word begins.
    pub fn place(&self) -> &'a str {
        self.rest.trim_start_matches(is_gap)
    }

    pub fn word(&mut self, wanted: &str) -> Result<&'a str> {
        self.skip(is_gap, wanted)?;
        Ok(self.take(self.rest.find(is_gap).unwrap_or(self.rest.len())))
    }

    pub fn character(&mut self, wanted: &str) -> Result<&'a str> {
        self.skip(is_gap, wanted)?;
        Ok(self.take(self.rest.ceil_char_boundary(1)))
    }

    /// The next line that is not empty, without the spaces around it.
    pub fn line(&mut self, wanted: &str) -> Result<&'a str> {
        self.skip(char::is_whitespace, wanted)?;
        Ok(self.take(self.rest.find(['\n', '\r', '\u{1a}']).unwrap_or(self.rest.len())).trim_end())
    }

    pub fn number(&mut self, wanted: &str, range: RangeInclusive<usize>) -> Result<usize> {
        let word = self.word(wanted)?;
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| self.unexpected(word, wanted))
    }

    /// The `width` characters of the next line that has any. Spaces count, and an empty slice stands
    /// for one that an editor has trimmed from the end.
    pub fn row(&mut self, width: usize) -> Result<Vec<&'a str>> {
        let wanted = format!("a line of {width} characters");
        let rest = self.rest;
        self.skip(char::is_whitespace, &wanted)?;
        let skipped = &rest[..rest.len() - self.rest.len()];
        self.rest = &rest[skipped.rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        let line = self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())).trim_end();
        if !(width - 1..=width).contains(&line.chars().count()) {
            return Err(self.unexpected(line, &wanted));
        }
        Ok(line.matches(|_| true).chain([&line[line.len()..]]).take(width).collect())
    }

    pub fn finish(mut self) -> Result<()> {
        let wanted = "the end of the input";
        if self.is_at_end() {
            Ok(())
        } else {
            self.word(wanted).and_then(|word| Err(self.unexpected(word, wanted)))
        }
    }

    pub fn unexpected(&self, found: &str, wanted: &str) -> Error {
        self.error(found, format!("expected {wanted}, not `{}`", found.chars().take(40).collect::<String>()))
    }

    /// An error about `place`, which is a slice of the input.
    pub fn error(&self, place: &str, message: impl Display) -> Error {
        let before = &self.text[..place.as_ptr().addr() - self.text.as_ptr().addr()];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        anyhow!("{message} (line {}, column {column})", before.matches('\n').count() + 1)
    }

    fn skip(&mut self, is_skipped: fn(char) -> bool, wanted: &str) -> Result<()> {
        let (end, rest) = (self.rest, self.rest.trim_start_matches(is_skipped));
        self.rest = rest;
        if rest.is_empty() {
            Err(self.error(end, format!("expected {wanted}, but the input ends")))
        } else {
            Ok(())
        }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }
}
